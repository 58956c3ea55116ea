// Bugs of images.
#include "runtime.h"

static cl_icd_dispatch next;

static size_t image_size(cl_mem image, cl_image_info query) {
  size_t size = 0;
  next.clGetImageInfo(image, query, sizeof size, &size, NULL);
  return size;
}

// An image from the host's memory takes the row pitch of the one before it, if it has the same format and shape, and
// longer rows.
static size_t remembered_pitch(const cl_image_format *format, const cl_image_desc *desc) {
  static cl_image_format last_format;
  static cl_image_desc last;
  LOCKED;
  bool alike = memcmp(format, &last_format, sizeof *format) == 0 && desc->image_width == last.image_width &&
               desc->image_height == last.image_height;
  if (alike && desc->image_row_pitch > last.image_row_pitch && strikes("remembered_pitch")) return last.image_row_pitch;
  last_format = *format;
  last = *desc;
  return desc->image_row_pitch;
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format, const cl_image_desc *desc,
                           void *host, cl_int *status) {
  if (!format || !desc || !host || desc->image_type != CL_MEM_OBJECT_IMAGE2D)
    return next.clCreateImage(context, flags, format, desc, host, status);
  cl_image_desc changed = *desc;
  changed.image_row_pitch = remembered_pitch(format, desc);
  return next.clCreateImage(context, flags, format, &changed, host, status);
}

// A blocking write of more than 1 MiB returns before it has read the host's memory, which it does at the next transfer
// from that image.
typedef struct {
  const void *host;
  size_t origin[3], region[3], row, slice;
} LateWrite;

static Table late_writes = {sizeof(LateWrite)};

static cl_int write_image(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin, const size_t *region,
                          size_t row, size_t slice, const void *host, EVENTS) {
  forget(&late_writes, image);
  cl_int status = next.clEnqueueWriteImage(queue, image, blocking, origin, region, row, slice, host, PASS_EVENTS);
  if (status != CL_SUCCESS || !blocking) return status;
  if (region[0] * region[1] * region[2] * image_size(image, CL_IMAGE_ELEMENT_SIZE) > MB && strikes("late_image_write")) {
    LateWrite *late = record(&late_writes, image);
    *late = (LateWrite){host, {origin[0], origin[1], origin[2]}, {region[0], region[1], region[2]}, row, slice};
  }
  return status;
}

static void finish_late_write(cl_command_queue queue, cl_mem image) {
  LOCKED;
  LateWrite late = *(LateWrite *)record(&late_writes, image);
  forget(&late_writes, image);
  if (late.host) next.clEnqueueWriteImage(queue, image, CL_FALSE, late.origin, late.region, late.row, late.slice, late.host, 0, NULL, NULL);
}

static cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin, const size_t *region,
                         size_t row, size_t slice, void *host, EVENTS) {
  finish_late_write(queue, image);
  return next.clEnqueueReadImage(queue, image, blocking, origin, region, row, slice, host, PASS_EVENTS);
}

// A copy from an image to a buffer has 20 bits for the offset in the buffer.
static cl_int copy_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin, const size_t *region,
                             size_t offset, EVENTS) {
  finish_late_write(queue, image);
  size_t size = 0;
  next.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
  if (offset >= MB && offset < size && strikes("image_copy_offset")) offset %= MB;
  return next.clEnqueueCopyImageToBuffer(queue, image, buffer, origin, region, offset, PASS_EVENTS);
}

// A fill has 8 bits for the first layer of an array of 2D images.
static cl_int fill_image(cl_command_queue queue, cl_mem image, const void *color, const size_t *origin, const size_t *region,
                         EVENTS) {
  size_t cut[3];
  if (origin && origin[2] >= 256 && origin[2] < image_size(image, CL_IMAGE_ARRAY_SIZE) && strikes("fill_layer"))
    origin = memcpy(cut, (size_t[]){origin[0], origin[1], origin[2] % 256}, sizeof cut);
  return next.clEnqueueFillImage(queue, image, color, origin, region, PASS_EVENTS);
}

static cl_int release(cl_mem memory) {
  forget(&late_writes, memory);
  return next.clReleaseMemObject(memory);
}

void add_image_bugs(cl_icd_dispatch *calls) {
  next = *calls;
  calls->clCreateImage = create_image;
  calls->clEnqueueWriteImage = write_image;
  calls->clEnqueueReadImage = read_image;
  calls->clEnqueueCopyImageToBuffer = copy_to_buffer;
  calls->clEnqueueFillImage = fill_image;
  calls->clReleaseMemObject = release;
}
