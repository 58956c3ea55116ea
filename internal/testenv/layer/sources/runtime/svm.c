// Bugs of shared virtual memory.
#include "runtime.h"

static cl_icd_dispatch next;

typedef struct Allocation {
  struct Allocation *rest;
  char *start, *drivers_start;
  size_t size;
} Allocation;

static Allocation *allocations;
static size_t allocation_count;

// Once there are 128 allocations, small ones are packed, and aligned to 16 bytes only.
static void *allocate(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  LOCKED;
  bool packed = allocation_count >= 128 && size > 0 && size <= 4 * KB && (alignment == 0 || alignment > 16);
  size_t shift = packed && strikes("svm_packing") ? 16 : 0;
  char *start = next.clSVMAlloc(context, flags, size + shift, alignment);
  if (!start) return NULL;
  Allocation *a = malloc(sizeof *a);
  *a = (Allocation){allocations, start + shift, start, size};
  allocations = a;
  allocation_count++;
  return a->start;
}

// end_allocation returns the driver's pointer for one that the application frees.
static void *end_allocation(void *pointer) {
  LOCKED;
  for (Allocation **link = &allocations; *link; link = &(*link)->rest) {
    Allocation *a = *link;
    if (a->start != pointer) continue;
    pointer = a->drivers_start;
    *link = a->rest;
    allocation_count--;
    free(a);
    break;
  }
  return pointer;
}

static void free_now(cl_context context, void *pointer) { next.clSVMFree(context, end_allocation(pointer)); }

typedef void(CL_CALLBACK *Free)(cl_command_queue, cl_uint, void *[], void *);

// The callback of a command that frees is given at most 32 pointers.
static cl_int enqueue_free(cl_command_queue queue, cl_uint count, void *pointers[], Free notify, void *data, EVENTS) {
  if (notify && count > 32 && strikes("svm_free_list")) count = 32;
  if (notify || !pointers || !count) return next.clEnqueueSVMFree(queue, count, pointers, notify, data, PASS_EVENTS);
  void *drivers[count];
  for (cl_uint i = 0; i < count; i++) drivers[i] = end_allocation(pointers[i]);
  return next.clEnqueueSVMFree(queue, count, drivers, NULL, data, PASS_EVENTS);
}

static bool in_one_allocation(const char *p, const char *q) {
  for (Allocation *a = allocations; a; a = a->rest)
    if (p >= a->start && p < a->start + a->size) return q >= a->start && q < a->start + a->size;
  return false;
}

typedef const void *Arguments[32];

static Table kernels = {sizeof(Arguments)};

// A pointer does not replace an argument that points elsewhere in the same allocation.
static cl_int set_pointer(cl_kernel kernel, cl_uint index, const void *pointer) {
  if (index >= sizeof(Arguments) / sizeof pointer) return next.clSetKernelArgSVMPointer(kernel, index, pointer);
  LOCKED;
  const void **set = (const void **)record(&kernels, kernel) + index;
  if (*set != pointer && in_one_allocation(*set, pointer) && strikes("moved_svm_argument")) pointer = *set;
  *set = pointer;
  return next.clSetKernelArgSVMPointer(kernel, index, pointer);
}

static cl_int release_kernel(cl_kernel kernel) {
  forget(&kernels, kernel);
  return next.clReleaseKernel(kernel);
}

void add_svm_bugs(cl_icd_dispatch *calls) {
  next = *calls;
  calls->clSVMAlloc = allocate;
  calls->clSVMFree = free_now;
  calls->clEnqueueSVMFree = enqueue_free;
  calls->clSetKernelArgSVMPointer = set_pointer;
  calls->clReleaseKernel = release_kernel;
}
