// A loader layer that gives a good driver one bug of each kind that a reproducer of recorded calls can show. It has no
// settings.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdlib.h>
#include <string.h>

static cl_icd_dispatch ours;
static const cl_icd_dispatch *next;

// A copy leaves out its last byte.
static cl_int copy(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size, cl_uint count,
                   const cl_event *wait, cl_event *event) {
  return next->clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size - 1, count, wait, event);
}

// A fill hides its errors.
static cl_int fill(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset, size_t size,
                   cl_uint count, const cl_event *wait, cl_event *event) {
  next->clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, count, wait, event);
  return CL_SUCCESS;
}

// A marker waits for nothing.
static cl_int marker(cl_command_queue queue, cl_uint count, const cl_event *wait, cl_event *event) {
  cl_int status = next->clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
  return status ? status : next->clFinish(queue);
}

// A memory object has no context.
static cl_int memory_info(cl_mem memory, cl_mem_info query, size_t room, void *answer, size_t *size) {
  cl_int status = next->clGetMemObjectInfo(memory, query, room, answer, size);
  if (!status && answer && query == CL_MEM_CONTEXT) memset(answer, 0, room);
  return status;
}

// No link succeeds.
static cl_program link(cl_context context, cl_uint device_count, const cl_device_id *devices, const char *options, cl_uint count,
                       const cl_program *programs, void (*notify)(cl_program, void *), void *data, cl_int *status) {
  if (status) *status = CL_LINK_PROGRAM_FAILURE;
  return NULL;
}

// A migration of no objects is not refused, but crashes.
static cl_int migrate(cl_command_queue queue, cl_uint object_count, const cl_mem *objects, cl_mem_migration_flags flags, cl_uint count,
                      const cl_event *wait, cl_event *event) {
  if (!object_count) abort();
  return next->clEnqueueMigrateMemObjects(queue, object_count, objects, flags, count, wait, event);
}

#include "layer_info.h"

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries, const cl_icd_dispatch **table) {
  next = target;
  ours.clEnqueueCopyBuffer = copy;
  ours.clEnqueueFillBuffer = fill;
  ours.clEnqueueMarkerWithWaitList = marker;
  ours.clGetMemObjectInfo = memory_info;
  ours.clLinkProgram = link;
  ours.clEnqueueMigrateMemObjects = migrate;
  *our_entries = sizeof ours / sizeof(void *);
  *table = &ours;
  return CL_SUCCESS;
}
