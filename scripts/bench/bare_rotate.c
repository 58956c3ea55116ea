// Makes the OpenCL calls of compiler_rotate, guard zones included, with no harness. Usage: bare_rotate KERNEL.cl
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

enum { N = 8192, GUARD = 4096, SIZE = N * sizeof(cl_int) };

int main(int argc, char **argv) {
  static char text[1 << 16], data[GUARD + SIZE + GUARD];
  FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (!file || !fread(text, 1, sizeof text - 1, file)) return 2;
  cl_platform_id platform;
  cl_device_id device;
  if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 3;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &(const char *){text}, NULL, NULL);
  cl_int failed = clBuildProgram(program, 1, &device, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "compiler_rotate", NULL);
  cl_mem whole[3], inner[3];
  for (int i = 0; i < 3; i++) {
    whole[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof data, data, NULL);
    inner[i] = clCreateSubBuffer(whole[i], 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){GUARD, SIZE}, NULL);
    failed |= clSetKernelArg(kernel, i, sizeof inner[i], &inner[i]);
  }
  failed |= clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){N}, &(size_t){16}, 0, NULL, NULL);
  void *mapped = clEnqueueMapBuffer(queue, inner[1], CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, SIZE, 0, NULL, NULL, NULL);
  failed |= clEnqueueUnmapMemObject(queue, inner[1], mapped, 0, NULL, NULL);
  for (int i = 0; i < 3; i++) {
    failed |= clEnqueueReadBuffer(queue, whole[i], CL_TRUE, 0, GUARD, data, 0, NULL, NULL);
    failed |= clEnqueueReadBuffer(queue, whole[i], CL_TRUE, GUARD + SIZE, GUARD, data, 0, NULL, NULL);
    failed |= clReleaseMemObject(inner[i]) | clReleaseMemObject(whole[i]);
  }
  failed |= clReleaseKernel(kernel) | clReleaseProgram(program) | clReleaseCommandQueue(queue) | clReleaseContext(context);
  return failed != 0;
}
