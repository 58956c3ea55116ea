// Bugs of the commands on buffers.
#include "runtime.h"

static cl_icd_dispatch next;

static size_t size_of(cl_mem buffer) {
  size_t size = 0;
  next.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
  return size;
}

static cl_mem parent_of(cl_mem buffer) {
  cl_mem parent = NULL;
  next.clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, NULL);
  return parent;
}

// The last blocking read of a buffer, if it is small, is kept on the host. A transfer to a sub-buffer does not discard it.
typedef struct {
  size_t offset, size;
  bool stale;
  char bytes[4 * KB];
} KeptRead;

static Table kept_reads = {sizeof(KeptRead)};

static void note_transfer_to(cl_mem buffer) {
  LOCKED;
  forget(&kept_reads, buffer);
  cl_mem parent = parent_of(buffer);
  if (parent) ((KeptRead *)record(&kept_reads, parent))->stale = true;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void *host,
                          EVENTS) {
  cl_int status = next.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, host, PASS_EVENTS);
  if (status != CL_SUCCESS || !blocking || size > 4 * KB) return status;
  LOCKED;
  KeptRead *kept = record(&kept_reads, buffer);
  if (kept->stale && kept->offset == offset && kept->size == size && strikes("kept_read")) memcpy(host, kept->bytes, size);
  *kept = (KeptRead){offset, size};
  memcpy(kept->bytes, host, size);
  return status;
}

// A write of more than 2 MiB is made in whole words, and loses the bytes that are left over.
static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, const void *host,
                           EVENTS) {
  note_transfer_to(buffer);
  if (size > 2 * MB && size % 4 && offset + size <= size_of(buffer) && strikes("write_tail")) size -= size % 4;
  return next.clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host, PASS_EVENTS);
}

// A fill with a pattern of more than 16 bytes repeats it at most 65535 times.
static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset,
                          size_t size, EVENTS) {
  note_transfer_to(buffer);
  if (pattern_size > 16 && size / pattern_size > 65535 && strikes("fill_count")) size = 65535 * pattern_size;
  return next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, PASS_EVENTS);
}

// A copy that writes where the last one between the same buffers ended is merged with it, wherever it should read.
static size_t merged_source(cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size) {
  static struct Copy {
    cl_mem from, to;
    size_t from_end, to_end;
  } last;
  LOCKED;
  bool continues = from != to && from == last.from && to == last.to && to_offset == last.to_end;
  if (continues && from_offset != last.from_end && last.from_end + size <= size_of(from) && strikes("merged_copies"))
    from_offset = last.from_end;
  last = (struct Copy){from, to, from_offset + size, to_offset + size};
  return from_offset;
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size,
                          EVENTS) {
  note_transfer_to(to);
  from_offset = merged_source(from, to, from_offset, to_offset, size);
  return next.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, PASS_EVENTS);
}

// A copy of a rectangle stops after 2048 slices.
static cl_int copy_rect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin, const size_t *to_origin,
                        const size_t *region, size_t from_row, size_t from_slice, size_t to_row, size_t to_slice, EVENTS) {
  size_t cut[3];
  if (region && region[2] > 2048 && strikes("rect_slices"))
    region = memcpy(cut, (size_t[]){region[0], region[1], 2048}, sizeof cut);
  return next.clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region, from_row, from_slice, to_row, to_slice,
                                      PASS_EVENTS);
}

// A read of a rectangle packs the rows on the host when their pitch there does not fit in 16 bits.
static cl_int read_rect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin, const size_t *host_origin,
                        const size_t *region, size_t row, size_t slice, size_t host_row, size_t host_slice, void *host, EVENTS) {
  if (region && region[1] > 1 && host_row > 65535 && host_row > region[0] && strikes("rect_pitch")) {
    host_row = 0;
    host_slice = 0;
  }
  return next.clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, row, slice, host_row, host_slice, host,
                                      PASS_EVENTS);
}

// A map for reading, at the offset of a shorter one that is still there, brings only as many bytes as that one did.
typedef struct {
  void *pointer;
  size_t offset, size;
  void *short_copy, *short_copy_of;
} Mapping;

static Table last_mappings = {sizeof(Mapping)};

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset, size_t size,
                        EVENTS, cl_int *status) {
  void *pointer = next.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, PASS_EVENTS, status);
  if (!pointer || flags != CL_MAP_READ) return pointer;
  LOCKED;
  Mapping *last = record(&last_mappings, buffer);
  if (last->short_copy) return pointer;
  if (blocking && last->pointer && last->offset == offset && last->size < size && strikes("longer_map")) {
    last->short_copy = memcpy(calloc(size, 1), pointer, last->size);
    last->short_copy_of = pointer;
    return last->short_copy;
  }
  *last = (Mapping){pointer, offset, size};
  return pointer;
}

// end_mapping returns the driver's pointer for one that the application has.
static void *end_mapping(cl_mem memory, void *pointer) {
  LOCKED;
  Mapping *last = record(&last_mappings, memory);
  if (pointer == last->pointer) last->pointer = NULL;
  if (!pointer || pointer != last->short_copy) return pointer;
  free(last->short_copy);
  last->short_copy = NULL;
  return last->short_copy_of;
}

static cl_int unmap(cl_command_queue queue, cl_mem memory, void *pointer, EVENTS) {
  return next.clEnqueueUnmapMemObject(queue, memory, end_mapping(memory, pointer), PASS_EVENTS);
}

// A migration moves the contents of its first 16 objects only.
static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects, cl_mem_migration_flags flags, EVENTS) {
  if (objects && count > 16 && strikes("migration_list")) {
    for (cl_uint i = 16; i < count; i++)
      next.clEnqueueFillBuffer(queue, objects[i], "", 1, 0, size_of(objects[i]), waits, wait_list, NULL);
  }
  return next.clEnqueueMigrateMemObjects(queue, count, objects, flags, PASS_EVENTS);
}

static cl_int release(cl_mem memory) {
  forget(&kept_reads, memory);
  forget(&last_mappings, memory);
  return next.clReleaseMemObject(memory);
}

void add_buffer_bugs(cl_icd_dispatch *calls) {
  next = *calls;
  calls->clEnqueueReadBuffer = read_buffer;
  calls->clEnqueueWriteBuffer = write_buffer;
  calls->clEnqueueFillBuffer = fill_buffer;
  calls->clEnqueueCopyBuffer = copy_buffer;
  calls->clEnqueueCopyBufferRect = copy_rect;
  calls->clEnqueueReadBufferRect = read_rect;
  calls->clEnqueueMapBuffer = map_buffer;
  calls->clEnqueueUnmapMemObject = unmap;
  calls->clEnqueueMigrateMemObjects = migrate;
  calls->clReleaseMemObject = release;
}
