// Each case passes, and shows how the porter writes something.
#include "utest_helper.hpp"
#include <pthread.h>
#include <sys/time.h>

// How often a macro that has left no Go would print.
#define UNUSED(n) printf("%d", n)

static char program_text[] =
  "kernel void add(global int *p, int n) {\n"
  "  p[n] += n;\n"
  "}\n";
static cl_kernel shared_kernel;

static void *launch_one(void *arg)
{
  int n = *(int *)arg;
  size_t one = 1;
  cl_int status = clSetKernelArg(shared_kernel, 1, sizeof n, &n);
  OCL_ASSERT(status == CL_SUCCESS);
  OCL_CALL(clEnqueueNDRangeKernel, queue, shared_kernel, 1, NULL, &one, NULL, 0, NULL, NULL);
  return NULL;
}

static void threads()
{
  pthread_t workers[4];
  int i, values[4] = {};
  cl_int status;
  const char *text = program_text;
  size_t length = sizeof program_text;
  cl_program own = clCreateProgramWithSource(ctx, 1, &text, &length, &status);
  OCL_ASSERT(status == CL_SUCCESS);
  OCL_CALL(clBuildProgram, own, 1, &device, NULL, NULL, NULL);
  shared_kernel = clCreateKernel(own, "add", NULL);
  OCL_ASSERT(shared_kernel != NULL);
  cl_mem memory = clCreateBuffer(ctx, CL_MEM_COPY_HOST_PTR, sizeof values, values, &status);
  OCL_CALL(clSetKernelArg, shared_kernel, 0, sizeof memory, &memory);
  for (i = 0; i < 4; i++) {
    pthread_create(&workers[i], NULL, launch_one, &i);
    pthread_join(workers[i], NULL);
  }
  clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL);
  cl_uint references;
  OCL_CALL(clGetMemObjectInfo, memory, CL_MEM_REFERENCE_COUNT, sizeof references, &references, NULL);
  OCL_ASSERT(values[3] == 3 && references > 0);
}
MAKE_UTEST_FROM_FUNCTION(threads);

enum operation { HALVE, SHIFT };

template <class T, operation op> static void reduce_in(T value, T want)
{
  const int bits = sizeof(T) * 8;
  if (op == HALVE) value /= 2;
  else value = value >> (bits - 1);
  if (std::numeric_limits<T>::is_signed) value = -value;
  OCL_ASSERT(value == want);
}

static void templates()
{
  reduce_in<int8_t, HALVE>(-128, 64);
  reduce_in<uint16_t, SHIFT>(0x8000, 1);
  reduce_in<int64_t, SHIFT>(-5, 1);
  reduce_in<uint32_t, HALVE>(0xffffffff, 0x7fffffff);
}
MAKE_UTEST_FROM_FUNCTION(templates);

#define CLAMPS(TYPE, LIMIT) \
  static void clamps_##TYPE() { \
    int sum = 0; \
    for (int i = 0; i < 300; i++) sum += i; \
    TYPE clamped = sum; \
    if (sum > LIMIT) clamped = LIMIT; \
    OCL_ASSERT(clamped == LIMIT); \
  } \
  MAKE_UTEST_FROM_FUNCTION(clamps_##TYPE)
CLAMPS(char, 127)
CLAMPS(short, 32767)

static void leftovers()
{
  int i, *mapped;
  OCL_CREATE_KERNEL_FROM_FILE("shapes", "twice_int");
  buf_data[0] = calloc(4, sizeof(int));
  OCL_CREATE_BUFFER(buf[0], CL_MEM_COPY_HOST_PTR, 4 * sizeof(int), buf_data[0]);

  // Give the memory back.
  free(buf_data[0]);
  buf_data[0] = NULL;

  OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
  globals[0] = 4;
  locals[0] = 2;
  OCL_NDRANGE(1);
  // OCL_FINISH();
  OCL_MAP_BUFFER(0);
  mapped = (int *)buf_data[0];
  for (i = 0; i < 4; i++) OCL_ASSERT(mapped[i] == 0);
  OCL_ASSERT(((unsigned *)mapped)[1] == 0);
  OCL_UNMAP_BUFFER(1);
}
MAKE_UTEST_FROM_FUNCTION(leftovers);

static void newer_language()
{
  OCL_CREATE_KERNEL("linear");
  OCL_CREATE_BUFFER(buf[0], 0, 4 * sizeof(int), NULL);
  OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
  globals[0] = locals[0] = 4;
  OCL_NDRANGE(1);
  OCL_MAP_BUFFER(0);
  OCL_ASSERT(((int *)buf_data[0])[3] == 3);
}
MAKE_UTEST_FROM_FUNCTION(newer_language);

static void only_prints()
{
  OCL_CREATE_KERNEL("greet");
  globals[0] = locals[0] = 2;
  OCL_NDRANGE(1);
}
MAKE_UTEST_FROM_FUNCTION(only_prints);

// The running maximum.
template <class T>
static void peaks(T *values, size_t count)
{
  for (uint32_t i = 1; i < count; i++) values[i] = std::max(values[i], values[i - 1]);
  T last = count > 0 ? *(values + 2) : 0;
  OCL_ASSERT(last == 5);
}

static void plain_forms()
{
  int whole[] = {1, 5, 2};
  float real[] = {5, 1, 2};
  peaks(whole, 3);
  peaks(real, 3);
  uint16_t three = __float_to_half(as_uint(as_float(__half_to_float(0x4000)) + 1));
  OCL_ASSERT(three == 0x4200);
  OCL_ASSERT(std::fpclassify(real[0] * 1e-40f) == FP_SUBNORMAL);
}
MAKE_UTEST_FROM_FUNCTION(plain_forms);

static void skip_sub_groups()
{
  if (!cl_check_subgroups()) return;
  OCL_CREATE_KERNEL("linear");
  size_t size = 0;
  locals[0] = 4;
  OCL_CALL(utestclGetKernelSubGroupInfoKHR, kernel, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR, sizeof(size_t),
           locals, sizeof size, &size, NULL);
  OCL_ASSERT(size > 0);
}
MAKE_UTEST_FROM_FUNCTION(skip_sub_groups);

static void no_buffer()
{
  std::vector<char> name(256);
  OCL_CALL(clGetPlatformInfo, platform, CL_PLATFORM_NAME, 256, name.empty() ? NULL : &name.front(), NULL);
  OCL_CREATE_KERNEL("linear");
  OCL_SET_ARG(0, sizeof(cl_mem), NULL);
  OCL_CREATE_BUFFER(buf[0], 0, sizeof(int), NULL);
  OCL_CREATE_BUFFER(buf[1], 0, sizeof(int), NULL);
  OCL_SET_ARG(0, sizeof(cl_mem), &buf[1]);
  globals[0] = locals[0] = 1;
  OCL_NDRANGE(1);
  OCL_MAP_BUFFER(0);
  OCL_MAP_BUFFER(1);
  ((int *)buf_data[0])[0] = !name[0];
  OCL_ASSERT(((int *)buf_data[0])[0] == ((int *)buf_data[1])[0]);
}
MAKE_UTEST_FROM_FUNCTION(no_buffer);

static size_t length_of(const char *file)
{
  char *path = cl_do_kiss_path(file, device);
  cl_file_map_t *text = cl_file_map_new();
  int status = cl_file_map_open(text, path);
  OCL_ASSERT(status == 0);
  return cl_file_map_size(text);
}

static void own_handles()
{
  size_t length = length_of("linear.cl");
  buf[0] = clCreateBuffer(ctx, 0, 4, NULL, NULL);
  OCL_ASSERT(buf[0] != NULL);
  OCL_MAP_BUFFER(0);
  OCL_UNMAP_BUFFER(0);
  OCL_ASSERT(length > 0);
}
MAKE_UTEST_FROM_FUNCTION(own_handles);

// Café in Latin-1.
