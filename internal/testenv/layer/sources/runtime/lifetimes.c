// Bugs in making, retaining and releasing buffers and sub-buffers.
#include "runtime.h"

static cl_icd_dispatch next;

typedef void(CL_CALLBACK *Notify)(cl_mem, void *);

typedef struct Destructor {
  struct Destructor *earlier;
  Notify notify; // null once it has been called
  void *data;
} Destructor;

typedef struct {
  size_t size; // of a buffer
  cl_mem parent;
  int retains, sub_buffers;
  Destructor *destructors;
} Memory;

static Table memories = {sizeof(Memory)};

// The size of the buffer that was released last, until another is made.
static size_t pooled_size;

static bool take_from_pool(size_t size) {
  LOCKED;
  bool fits = size >= 256 * KB && size == pooled_size;
  pooled_size = 0;
  return fits;
}

// A buffer of 256 KiB or more takes the place of one of its size that has just been released, and then misses the copy
// of the host's memory.
static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
  void *zeros = NULL;
  if (take_from_pool(size) && flags & CL_MEM_COPY_HOST_PTR && host && strikes("pooled_buffer")) host = zeros = calloc(size, 1);
  cl_mem buffer = next.clCreateBuffer(context, flags, size, host, status);
  free(zeros);
  LOCKED;
  if (buffer) *(Memory *)record(&memories, buffer) = (Memory){.size = size};
  return buffer;
}

// A sub-buffer's origin has 24 bits.
static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *info, cl_int *status) {
  LOCKED;
  Memory *whole = record(&memories, parent);
  cl_buffer_region region = info ? *(const cl_buffer_region *)info : (cl_buffer_region){0};
  if (region.origin >= 16 * MB && region.origin < whole->size && strikes("sub_buffer_origin")) {
    region.origin %= 16 * MB;
    info = &region;
  }
  cl_mem part = next.clCreateSubBuffer(parent, flags, type, info, status);
  if (!part) return NULL;
  *(Memory *)record(&memories, part) = (Memory){.parent = parent};
  whole->sub_buffers++;
  return part;
}

// The count of a memory object's references stops at 255.
static cl_int retain(cl_mem memory) {
  LOCKED;
  Memory *m = record(&memories, memory);
  if (1 + m->retains >= 255 && strikes("reference_count")) return CL_SUCCESS;
  m->retains++;
  return next.clRetainMemObject(memory);
}

static void CL_CALLBACK destroy(cl_mem memory, void *data) {
  Destructor *d = data;
  if (d->notify) d->notify(memory, d->data);
  free(d);
}

static cl_int set_destructor(cl_mem memory, Notify notify, void *data) {
  if (!memory || !notify) return next.clSetMemObjectDestructorCallback(memory, notify, data);
  LOCKED;
  Memory *m = record(&memories, memory);
  Destructor *d = malloc(sizeof *d);
  *d = (Destructor){m->destructors, notify, data};
  m->destructors = d;
  return next.clSetMemObjectDestructorCallback(memory, destroy, d);
}

// count_release returns the record of an object that has lost its last reference, or else zeros.
static Memory count_release(cl_mem memory) {
  LOCKED;
  Memory *m = record(&memories, memory), last = *m;
  if (m->retains-- > 0) return (Memory){0};
  forget(&memories, memory);
  if (last.parent) ((Memory *)record(&memories, last.parent))->sub_buffers--;
  if (last.size) pooled_size = last.size;
  return last;
}

// A buffer that is released before its sub-buffers has its destructor callbacks called at once.
static cl_int release(cl_mem memory) {
  Memory last = count_release(memory);
  if (last.sub_buffers > 0 && last.destructors && strikes("early_destructor")) {
    for (Destructor *d = last.destructors; d; d = d->earlier) {
      d->notify(memory, d->data);
      d->notify = NULL;
    }
  }
  return next.clReleaseMemObject(memory);
}

void add_lifetime_bugs(cl_icd_dispatch *calls) {
  next = *calls;
  calls->clCreateBuffer = create_buffer;
  calls->clCreateSubBuffer = create_sub_buffer;
  calls->clRetainMemObject = retain;
  calls->clSetMemObjectDestructorCallback = set_destructor;
  calls->clReleaseMemObject = release;
}
