// Bugs of kernels, their arguments and their launches.
#include "runtime.h"

static cl_icd_dispatch next;

enum { ARGUMENTS = 256, COMPARED = 64 };

typedef struct {
  size_t size; // zero for local memory
  char start[COMPARED];
} Argument;

typedef struct {
  Argument arguments[ARGUMENTS];
  cl_ulong local_memory; // as it was first reported
  cl_uint dims;          // of its last launch, like the two below
  size_t offset[3], global[3];
} Kernel;

static Table kernels = {sizeof(Kernel)};

// A value of more than 64 bytes does not replace one that begins with the same 64.
static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  if (index >= ARGUMENTS) return next.clSetKernelArg(kernel, index, size, value);
  LOCKED;
  Argument *a = &((Kernel *)record(&kernels, kernel))->arguments[index];
  if (value && size > COMPARED && size == a->size && memcmp(value, a->start, COMPARED) == 0 && strikes("replaced_value"))
    return CL_SUCCESS;
  cl_int status = next.clSetKernelArg(kernel, index, size, value);
  if (status != CL_SUCCESS) return status;
  a->size = value ? size : 0;
  if (value) memcpy(a->start, value, size < COMPARED ? size : COMPARED);
  return status;
}

// A clone has the first 16 arguments, and zeros for the rest.
static cl_kernel clone_kernel(cl_kernel kernel, cl_int *status) {
  cl_kernel clone = next.clCloneKernel(kernel, status);
  LOCKED;
  Kernel *k = record(&kernels, kernel);
  for (cl_uint i = 16; clone && i < ARGUMENTS; i++) {
    if (!k->arguments[i].size || !strikes("cloned_arguments")) continue;
    void *zeros = calloc(k->arguments[i].size, 1);
    next.clSetKernelArg(clone, i, k->arguments[i].size, zeros);
    free(zeros);
  }
  return clone;
}

// The size of a kernel's local memory is worked out once, though its arguments change.
static cl_int work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query, size_t room, void *answer,
                              size_t *size) {
  cl_int status = next.clGetKernelWorkGroupInfo(kernel, device, query, room, answer, size);
  if (status != CL_SUCCESS || query != CL_KERNEL_LOCAL_MEM_SIZE || !answer) return status;
  LOCKED;
  Kernel *k = record(&kernels, kernel);
  cl_ulong *local_memory = answer;
  if (k->local_memory && k->local_memory != *local_memory && strikes("kept_local_size")) *local_memory = k->local_memory;
  k->local_memory = *local_memory;
  return status;
}

// A launch without an offset keeps that of the kernel's last launch, if it has the same global size.
static const size_t *kept_offset(cl_kernel kernel, cl_uint dims, const size_t *offset, const size_t *global) {
  LOCKED;
  Kernel *k = record(&kernels, kernel);
  size_t bytes = dims * sizeof *global;
  bool had_offset = k->offset[0] || k->offset[1] || k->offset[2];
  if (!offset && had_offset && dims == k->dims && memcmp(global, k->global, bytes) == 0 && strikes("kept_offset")) return k->offset;
  k->dims = dims;
  memcpy(k->global, global, bytes);
  memset(k->offset, 0, sizeof k->offset);
  if (offset) memcpy(k->offset, offset, bytes);
  return offset;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dims, const size_t *offset, const size_t *global,
                     const size_t *local, EVENTS) {
  if (!global || dims > 3) return next.clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, PASS_EVENTS);
  offset = kept_offset(kernel, dims, offset, global);

  // At most 65535 work-groups run in each dimension after the first.
  size_t cut[3];
  memcpy(cut, global, dims * sizeof *global);
  for (cl_uint d = 1; local && d < dims; d++)
    if (local[d] && global[d] / local[d] > 65535 && strikes("group_count")) cut[d] = 65535 * local[d];
  return next.clEnqueueNDRangeKernel(queue, kernel, dims, offset, cut, local, PASS_EVENTS);
}

static cl_int release(cl_kernel kernel) {
  forget(&kernels, kernel);
  return next.clReleaseKernel(kernel);
}

void add_kernel_bugs(cl_icd_dispatch *calls) {
  next = *calls;
  calls->clSetKernelArg = set_argument;
  calls->clCloneKernel = clone_kernel;
  calls->clGetKernelWorkGroupInfo = work_group_info;
  calls->clEnqueueNDRangeKernel = launch;
  calls->clReleaseKernel = release;
}
