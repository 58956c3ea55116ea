// Bugs of samplers. Their queries are right, but a kernel is given another sampler.
#include "runtime.h"

static cl_icd_dispatch next;

enum { SLOTS = 64, MOST = 1 << 16 };

// The samplers that the application holds, oldest first.
static cl_sampler live[MOST];
static size_t live_count;

static long position_of(cl_sampler sampler) {
  for (size_t i = 0; i < live_count; i++)
    if (live[i] == sampler) return i;
  return -1;
}

static cl_sampler add(cl_sampler sampler) {
  LOCKED;
  if (sampler && live_count < MOST) live[live_count++] = sampler;
  return sampler;
}

static cl_sampler create(cl_context context, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter,
                         cl_int *status) {
  return add(next.clCreateSampler(context, normalized, addressing, filter, status));
}

static cl_sampler create_with_properties(cl_context context, const cl_sampler_properties *properties, cl_int *status) {
  return add(next.clCreateSamplerWithProperties(context, properties, status));
}

static cl_int release(cl_sampler sampler) {
  LOCKED;
  long i = position_of(sampler);
  if (i >= 0) memmove(live + i, live + i + 1, (--live_count - i) * sizeof *live);
  return next.clReleaseSampler(sampler);
}

static cl_uint property(cl_sampler sampler, cl_sampler_info query) {
  cl_uint value = 0;
  next.clGetSamplerInfo(sampler, query, sizeof value, &value, NULL);
  return value;
}

static bool differ_in_addressing_alone(cl_sampler a, cl_sampler b) {
  return property(a, CL_SAMPLER_NORMALIZED_COORDS) == property(b, CL_SAMPLER_NORMALIZED_COORDS) &&
         property(a, CL_SAMPLER_FILTER_MODE) == property(b, CL_SAMPLER_FILTER_MODE) &&
         property(a, CL_SAMPLER_ADDRESSING_MODE) != property(b, CL_SAMPLER_ADDRESSING_MODE);
}

typedef cl_sampler Arguments[32];

static Table kernels = {sizeof(Arguments)};

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  LOCKED;
  cl_sampler sampler = NULL;
  if (value && size == sizeof sampler) memcpy(&sampler, value, size);
  long position = position_of(sampler);
  if (position < 0 || index >= sizeof(Arguments) / sizeof sampler) return next.clSetKernelArg(kernel, index, size, value);

  // The device has 64 slots for samplers, and later ones share them.
  if (position >= SLOTS && strikes("sampler_slots")) sampler = live[position % SLOTS];

  // A sampler does not replace one that differs from it in its addressing mode alone.
  cl_sampler *set = (cl_sampler *)record(&kernels, kernel) + index;
  if (position_of(*set) >= 0 && differ_in_addressing_alone(*set, sampler) && strikes("replaced_sampler")) sampler = *set;
  *set = sampler;
  return next.clSetKernelArg(kernel, index, size, &sampler);
}

static cl_int release_kernel(cl_kernel kernel) {
  forget(&kernels, kernel);
  return next.clReleaseKernel(kernel);
}

void add_sampler_bugs(cl_icd_dispatch *calls) {
  next = *calls;
  calls->clCreateSampler = create;
  calls->clCreateSamplerWithProperties = create_with_properties;
  calls->clReleaseSampler = release;
  calls->clSetKernelArg = set_argument;
  calls->clReleaseKernel = release_kernel;
}
