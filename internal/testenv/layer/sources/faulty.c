// A loader layer that makes a good driver misbehave on demand.
//
//   FAULT_AT     an entry point of the list at the end, "load" or "exit"
//   FAULT        what happens there: see commit()
//   FAULT_AFTER  how many such calls of each process go well first
//   FAULT_ONCE   a file: the fault happens only in the process that creates it
//   FAULT_TEXT   with clBuildProgram: only a program whose text holds each of these words, separated by spaces
//   FAULT_LOST   a file: while it exists, every call but the listing of devices fails
//   FAULT_ZERO   a query of clGetDeviceInfo, as a number, whose answer becomes zeros
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

static cl_icd_dispatch ours;
static const cl_icd_dispatch *next;

static const char *setting(const char *name) { return getenv(name) ? getenv(name) : ""; }

static int created(const char *path) {
  int file = open(path, O_CREAT | O_EXCL | O_WRONLY, 0666);
  return file >= 0 && close(file) == 0;
}

static void *store_through_null(void *unused) {
  *(volatile int *)8 = 1;
  return unused;
}

static void flush_subnormals(void) {
#ifdef __x86_64__
  _mm_setcsr(_mm_getcsr() | 0x8040);
#else
  __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1 << 24);
#endif
}

// commit returns the status that the call should give, or CL_SUCCESS to let it through.
static cl_int commit(const char *fault) {
#define IS(name) (strcmp(fault, name) == 0)
  if (IS("error")) return CL_OUT_OF_HOST_MEMORY;
  if (IS("refuse")) return CL_BUILD_PROGRAM_FAILURE;
  if (IS("lose")) return created(setting("FAULT_LOST")) ? CL_OUT_OF_RESOURCES : CL_DEVICE_NOT_AVAILABLE;
  if (IS("crash")) store_through_null(NULL);
  if (IS("crash_in_thread")) {
    pthread_t thread;
    pthread_create(&thread, NULL, store_through_null, NULL);
    pthread_join(thread, NULL);
  }
  if (IS("leave_daemon") && fork() == 0) { // it keeps the worker's pipes open
    setsid();
    sleep(20);
    _exit(0);
  }
  if (IS("abort") || IS("leave_daemon")) {
    fputs("faulty.c: Assertion `planted' failed.\n", stderr);
    abort();
  }
  while (IS("hang")) pause();
  if (IS("sleep")) sleep(1);
  if (IS("exit")) exit(0);
  if (IS("report_leaks")) {
    fputs("the sanitizer has found leaks\n", stderr);
    _exit(23);
  }
  if (IS("write_to_pipes")) {
    for (int file = 3; file < 5; file++) dprintf(file, "{}");
  }
  if (IS("chdir") && chdir("/") != 0) abort();
  if (IS("flush_subnormals")) flush_subnormals();
  if (IS("round_up")) fesetround(FE_UPWARD);
  return CL_SUCCESS;
}

static cl_int arrive(const char *at) {
  static int arrivals;
  int lists_devices = strncmp(at, "clGetPlatform", 13) == 0 || strncmp(at, "clGetDevice", 11) == 0;
  if (!lists_devices && access(setting("FAULT_LOST"), F_OK) == 0) return CL_OUT_OF_RESOURCES;
  if (strcmp(at, setting("FAULT_AT")) != 0) return CL_SUCCESS;
  if (__atomic_fetch_add(&arrivals, 1, __ATOMIC_RELAXED) < atoi(setting("FAULT_AFTER"))) return CL_SUCCESS;
  if (*setting("FAULT_ONCE") && !created(setting("FAULT_ONCE"))) return CL_SUCCESS;
  return commit(setting("FAULT"));
}

static int holds_every_word(cl_program program) {
  static char text[1 << 20];
  char words[256];
  snprintf(words, sizeof words, "%s", setting("FAULT_TEXT"));
  if (*words) next->clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, NULL);
  for (char *rest = words, *word; (word = strtok_r(rest, " ", &rest));) {
    if (!strstr(text, word)) return 0;
  }
  return 1;
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                    void (*notify)(cl_program, void *), void *data) {
  cl_int status = holds_every_word(program) ? arrive("clBuildProgram") : CL_SUCCESS;
  return status ? status : next->clBuildProgram(program, count, devices, options, notify, data);
}

static cl_int device_info(cl_device_id device, cl_device_info query, size_t room, void *answer, size_t *size) {
  cl_int status = arrive("clGetDeviceInfo");
  if (!status) status = next->clGetDeviceInfo(device, query, room, answer, size);
  if (!status && answer && query == strtoul(setting("FAULT_ZERO"), NULL, 0)) memset(answer, 0, room);
  return status;
}

// Every argument of these calls is a machine word, so one shape of function passes any of them on.
typedef uintptr_t word;
#define PARAMETERS word a, word b, word c, word d, word e, word f, word g, word h, word i, word j, word k, word l
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l
typedef word any_call(PARAMETERS);

// A call that returns an object stores its status through the argument at this position, counted from 0.
#define CALLS(RETURNS_STATUS, RETURNS_OBJECT) \
  RETURNS_STATUS(clGetPlatformIDs) \
  RETURNS_STATUS(clGetPlatformInfo) \
  RETURNS_STATUS(clGetDeviceIDs) \
  RETURNS_OBJECT(clCreateContext, 5) \
  RETURNS_STATUS(clReleaseContext) \
  RETURNS_OBJECT(clCreateCommandQueue, 3) \
  RETURNS_STATUS(clReleaseCommandQueue) \
  RETURNS_OBJECT(clCreateBuffer, 4) \
  RETURNS_OBJECT(clCreateSubBuffer, 4) \
  RETURNS_STATUS(clReleaseMemObject) \
  RETURNS_OBJECT(clCreateProgramWithSource, 4) \
  RETURNS_STATUS(clReleaseProgram) \
  RETURNS_OBJECT(clCreateKernel, 2) \
  RETURNS_STATUS(clGetKernelInfo) \
  RETURNS_STATUS(clGetKernelWorkGroupInfo) \
  RETURNS_STATUS(clSetKernelArg) \
  RETURNS_STATUS(clReleaseKernel) \
  RETURNS_STATUS(clEnqueueNDRangeKernel) \
  RETURNS_STATUS(clEnqueueReadBuffer) \
  RETURNS_STATUS(clEnqueueWriteBuffer) \
  RETURNS_OBJECT(clEnqueueMapBuffer, 9) \
  RETURNS_STATUS(clEnqueueUnmapMemObject) \
  RETURNS_STATUS(clGetSupportedImageFormats) \
  RETURNS_OBJECT(clCreateImage, 5) \
  RETURNS_STATUS(clEnqueueReadImage) \
  RETURNS_STATUS(clEnqueueWriteImage) \
  RETURNS_OBJECT(clEnqueueMapImage, 11) \
  RETURNS_OBJECT(clCreateSampler, 4) \
  RETURNS_STATUS(clReleaseSampler) \
  RETURNS_OBJECT(clCreateUserEvent, 1) \
  RETURNS_STATUS(clGetEventInfo) \
  RETURNS_STATUS(clSetUserEventStatus) \
  RETURNS_STATUS(clReleaseEvent) \
  RETURNS_STATUS(clEnqueueSVMMap) \
  RETURNS_STATUS(clEnqueueSVMUnmap) \
  RETURNS_STATUS(clCompileProgram) \
  RETURNS_OBJECT(clLinkProgram, 8) \
  RETURNS_STATUS(clGetCommandQueueInfo) \
  RETURNS_STATUS(clFlush) \
  RETURNS_STATUS(clFinish)

#define DEFINE_STATUS_CALL(name) \
  static word faulty_##name(PARAMETERS) { \
    cl_int status = arrive(#name); \
    return status ? (word)status : ((any_call *)(void *)next->name)(ARGUMENTS); \
  }
#define DEFINE_OBJECT_CALL(name, position) \
  static word faulty_##name(PARAMETERS) { \
    cl_int status = arrive(#name), *stored = (cl_int *)(word[]){ARGUMENTS}[position]; \
    if (status && stored) *stored = status; \
    return status ? 0 : ((any_call *)(void *)next->name)(ARGUMENTS); \
  }
CALLS(DEFINE_STATUS_CALL, DEFINE_OBJECT_CALL)

static void at_exit(void) { arrive("exit"); }

#include "layer_info.h"

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries, const cl_icd_dispatch **table) {
  next = target;
#define INSTALL(name, ...) ours.name = (void *)faulty_##name;
  CALLS(INSTALL, INSTALL)
  ours.clBuildProgram = build;
  ours.clGetDeviceInfo = device_info;
  *our_entries = sizeof ours / sizeof(void *);
  *table = &ours;
  atexit(at_exit);
  arrive("load");
  return CL_SUCCESS;
}
