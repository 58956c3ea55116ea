// Each case runs a kernel or calls the driver, and passes.
#include "utest_helper.hpp"
#include <string.h>

template <typename T> static void cpu(T *p, int n) { while (n--) *p++ *= 2; }

template <typename T> static void twice(const char *name)
{
  const size_t n = 16;
  T want[n];
  OCL_CREATE_KERNEL_FROM_FILE("shapes", name);
  buf_data[0] = malloc(sizeof want);
  for (size_t i = 0; i < n; i++) want[i] = ((T *)buf_data[0])[i] = 1 + rand() % 50;
  OCL_CREATE_BUFFER(buf[0], CL_MEM_COPY_HOST_PTR, n * sizeof(T), buf_data[0]);
  free(buf_data[0]);
  OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
  globals[0] = locals[0] = n;
  OCL_NDRANGE(1);
  cpu(want, n);
  OCL_MAP_BUFFER(0);
  OCL_ASSERT(!memcmp(buf_data[0], want, sizeof want));
}

#define STAMP(TYPE, NAME) \
  static void twice_##NAME(void) { \
    /* One case for each type. */ \
    twice<TYPE>("twice_" #NAME); \
  } \
  MAKE_UTEST_FROM_FUNCTION_KEEP_PROGRAM(twice_##NAME, true)

STAMP(int8_t, char)
STAMP(uint16_t, ushort)
STAMP(int64_t, long)
STAMP(float, float)

struct record { char tag; cl_float4 weights; short last; };

static void struct_argument()
{
  record r = {1, {{0, 0, 0, 20}}, 300};
  float sum = 0;
  OCL_CALL(cl_kernel_init, "shapes.cl", "unpack", SOURCE, NULL);
  OCL_CREATE_BUFFER(buf[0], 0, sizeof sum, NULL);
  OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
  OCL_SET_ARG(1, sizeof r, &r);
  OCL_SET_ARG(2, sizeof(int), NULL);
  const size_t one = 1;
  OCL_CALL(clEnqueueNDRangeKernel, queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, buf[0], CL_TRUE, 0, sizeof sum, &sum, 0, NULL, NULL);
  OCL_ASSERT(sum == 321);
}
MAKE_UTEST_FROM_FUNCTION(struct_argument);

static void prepare(int slot)
{
  OCL_CREATE_BUFFER(buf[slot], 0, 16 * sizeof(int), NULL);
  OCL_MAP_BUFFER(slot);
  for (int i = 0; i < 16; i++) ((int *)buf_data[slot])[i] = slot + i;
  OCL_UNMAP_BUFFER(slot);
  globals[0] = locals[0] = 16;
}

static void shared_globals()
{
  OCL_CREATE_KERNEL_FROM_FILE("shapes", "twice_int");
  for (int slot = 1; slot < 3; slot++) {
    prepare(slot);
    OCL_SET_ARG(0, sizeof(cl_mem), &buf[slot]);
    OCL_NDRANGE(1);
    OCL_MAP_BUFFER(slot);
    if (((int *)buf_data[slot])[5] != 2 * (slot + 5)) {
      printf("slot %d is wrong\n", slot);
      OCL_ASSERT(0);
    }
  }
}
MAKE_UTEST_FROM_FUNCTION(shared_globals);

static void launch_while_mapped()
{
  int ones[16] = {1};
  OCL_CREATE_KERNEL_FROM_FILE("shapes", "twice_int");
  OCL_CREATE_BUFFER(buf[0], CL_MEM_COPY_HOST_PTR, sizeof ones, ones);
  OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
  globals[0] = locals[0] = 16;
  for (int round = 1; round <= 3; round++) {
    OCL_NDRANGE(1);
    OCL_MAP_BUFFER(0);
    OCL_ASSERT(*(int *)buf_data[0] == 1 << round);
  }
}
MAKE_UTEST_FROM_FUNCTION(launch_while_mapped);

static void picture()
{
  cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
  cl_image_desc desc;
  memset(&desc, 0, sizeof desc);
  desc.image_type = CL_MEM_OBJECT_IMAGE2D;
  desc.image_width = desc.image_height = 4;
  OCL_CREATE_KERNEL_FROM_FILE("shapes", "paint");
  OCL_CREATE_IMAGE(buf[0], 0, &format, &desc, NULL);
  OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
  globals[0] = globals[1] = locals[0] = locals[1] = 4;
  OCL_NDRANGE(2);
  size_t origin[3] = {}, region[3] = {4, 4, 1};
  int pixels[16];
  OCL_READ_IMAGE(buf[0], origin, region, pixels);
  OCL_CHECK_IMAGE(pixels, 4, 4, "painted.bmp");
  OCL_MAP_BUFFER_GTT(0);
  OCL_ASSERT(((uint32_t *)buf_data[0])[5] == 0xffc81010);
  OCL_UNMAP_BUFFER_GTT(0);
}
MAKE_UTEST_FROM_FUNCTION(picture);

static void direct_calls()
{
  cl_int status;
  std::vector<char> bytes(8192, 7);
  OCL_CREATE_BUFFER(buf[0], CL_MEM_COPY_HOST_PTR, bytes.size(), &bytes[0]);
  cl_buffer_region region = {4096, 64};
  cl_mem part = clCreateSubBuffer(buf[0], 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  OCL_ASSERT(status == CL_SUCCESS); // which a buffer with guard zones would not give
  cl_event gate, done;
  OCL_CREATE_USER_EVENT(gate);
  const char fill = 9;
  OCL_CALL(clEnqueueFillBuffer, queue, part, &fill, 1, 0, 64, 1, &gate, &done);
  OCL_SET_USER_EVENT_STATUS(gate, CL_COMPLETE);
  OCL_ASSERT(clWaitForEvents(1, &done) == CL_SUCCESS);
  char *p = (char *)clEnqueueMapBuffer(queue, buf[0], CL_TRUE, CL_MAP_READ, 4095, 2, 0, NULL, NULL, NULL);
  OCL_ASSERT(p[0] == 7 && p[1] == 9);
  clEnqueueUnmapMemObject(queue, buf[0], p, 0, NULL, NULL);
  clReleaseMemObject(part);

  OCL_ASSERT(clCreateBuffer(ctx, 0, 0, NULL, &status) == NULL && status == CL_INVALID_BUFFER_SIZE);
  char version[256];
  OCL_CALL(clGetDeviceInfo, device, CL_DEVICE_VERSION, sizeof version, version, NULL);
  OCL_ASSERT(strstr(version, "OpenCL") != NULL);
}
MAKE_UTEST_FROM_FUNCTION(direct_calls);

static void copy_past_the_end()
{
  OCL_CREATE_BUFFER(buf[0], 0, 64, NULL);
  OCL_CREATE_BUFFER(buf[1], 0, 64, NULL);
  OCL_ASSERT(clEnqueueCopyBuffer(queue, buf[0], buf[1], 1, 0, 64, 0, NULL, NULL) == CL_INVALID_VALUE);
}
MAKE_UTEST_FROM_FUNCTION(copy_past_the_end);

static void own_program()
{
  const char *text = "kernel void seven(global int *p) { *p = 7; }";
  cl_int status;
  program = clCreateProgramWithSource(ctx, 1, &text, NULL, &status);
  OCL_CALL(clBuildProgram, program, 1, &device, NULL, NULL, NULL);
  kernel = clCreateKernel(program, "seven", &status);
  buf[0] = clCreateBuffer(ctx, 0, sizeof(int), NULL, &status);
  OCL_MAP_BUFFER(0);
  *(int *)buf_data[0] = 0;
  OCL_UNMAP_BUFFER(0);
  OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
  globals[0] = locals[0] = 1;
  OCL_NDRANGE(1);
  OCL_MAP_BUFFER(0);
  OCL_ASSERT(*(int *)buf_data[0] == 7);
  OCL_UNMAP_BUFFER(0);
}
MAKE_UTEST_FROM_FUNCTION(own_program);
