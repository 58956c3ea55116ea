// Stands in for beignet's test headers: each macro becomes a call that the porter knows by name.
// It takes their include guards, so that the real ones beside a test are passed over.
#ifndef __UTEST_HELPER_HPP__
#define __UTEST_HELPER_HPP__
#define __UTEST_UTEST_HPP__
#define __UTEST_EXCEPTION_HPP__
#define __UTEST_ERROR_H__
#define __UTEST_FILE_MAP_HPP__
#define __OCL_ASSERT_HPP__

// A header that is precompiled stays out of the dump. <math.h> and <stdlib.h> must not be among them: they bring
// the overloads of std into the global namespace, which changes the sin or abs that a test calls.
#include "prelude.h"
#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <limits>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// glibc has these as enumerators too, whose names reach the porter.
#ifdef __GLIBC__
#undef FP_NAN
#undef FP_INFINITE
#undef FP_ZERO
#undef FP_SUBNORMAL
#undef FP_NORMAL
#endif

void utest_case(const char *name, bool issue, bool keep);
void utest_benchmark(const char *name, const char *unit, bool keep);
void utest_assert(bool);
void utest_assertm(bool, const char *);
void utest_call(int status);
void utest_map(int slot);
void utest_map_image(int slot);
void utest_unmap(int slot);
void utest_check_image(const int *, int, int, const char *);
void utest_create_kernel(const char *file, const char *kernel);
void utest_ndrange(int dimensions);
void utest_opengl(...);
extern cl_int *utest_must_succeed;

#define UTEST_STUB(F, ...) static void __ANON__##F##__() { __VA_ARGS__; F(); }
#define MAKE_UTEST_FROM_FUNCTION(F) UTEST_STUB(F, utest_case(#F, false, false))
#define MAKE_UTEST_FROM_FUNCTION_WITH_ISSUE(F) UTEST_STUB(F, utest_case(#F, true, false))
#define MAKE_UTEST_FROM_FUNCTION_KEEP_PROGRAM(F, keep) UTEST_STUB(F, utest_case(#F, false, keep))
#define MAKE_BENCHMARK_FROM_FUNCTION(F, unit) UTEST_STUB(F, utest_benchmark(#F, unit, false))
#define MAKE_BENCHMARK_FROM_FUNCTION_KEEP_PROGRAM(F, keep, unit) UTEST_STUB(F, utest_benchmark(#F, unit, keep))
#define UTEST_REGISTER(F) MAKE_UTEST_FROM_FUNCTION(F)
#define BANDWIDTH(bytes, ms) (double(bytes) / ((ms) * 1e6));

#define OCL_ASSERT(condition) utest_assert(!!(condition))
#define OCL_ASSERTM(condition, message) utest_assertm(!!(condition), message)
#define OCL_THROW_ERROR(f, status) utest_assertm(false, #f " failed")
#define OCL_CHECK_IMAGE(...) utest_check_image(__VA_ARGS__)
#define OCL_CALL(f, ...) utest_call(f(__VA_ARGS__))
#define OCL_CALL2(f, result, ...) result = f(__VA_ARGS__, utest_must_succeed)

#define OCL_CREATE_KERNEL(name) utest_create_kernel(name, name)
#define OCL_CREATE_KERNEL_FROM_FILE(file, name) utest_create_kernel(file, name)
#define OCL_DESTROY_KERNEL_KEEP_PROGRAM(keep) cl_kernel_destroy(!(keep))
#define OCL_SET_ARG(...) OCL_CALL(clSetKernelArg, kernel, __VA_ARGS__)
#define OCL_NDRANGE(dimensions) utest_ndrange(dimensions)
#define OCL_FLUSH() OCL_CALL(clFlush, queue)
#define OCL_FINISH() OCL_CALL(clFinish, queue)

#define OCL_CREATE_BUFFER(b, ...) OCL_CALL2(clCreateBuffer, b, ctx, __VA_ARGS__)
#define OCL_CREATE_IMAGE(m, ...) OCL_CALL2(clCreateImage, m, ctx, __VA_ARGS__)
#define OCL_CREATE_SAMPLER(s, ...) OCL_CALL2(clCreateSampler, s, ctx, false, __VA_ARGS__)
#define OCL_CREATE_USER_EVENT(e) OCL_CALL2(clCreateUserEvent, e, ctx)
#define OCL_SET_USER_EVENT_STATUS(...) OCL_CALL(clSetUserEventStatus, __VA_ARGS__)
#define UTEST_PIXELS(f, m, origin, region, data) OCL_CALL(f, queue, m, true, origin, region, 0, 0, data, 0, 0, 0)
#define OCL_READ_IMAGE(...) UTEST_PIXELS(clEnqueueReadImage, __VA_ARGS__)
#define OCL_WRITE_IMAGE(...) UTEST_PIXELS(clEnqueueWriteImage, __VA_ARGS__)
#define OCL_MAP_BUFFER(slot) utest_map(slot)
#define OCL_MAP_BUFFER_GTT(slot) utest_map_image(slot)
#define OCL_UNMAP_BUFFER(slot) utest_unmap(slot)
#define OCL_UNMAP_BUFFER_GTT(slot) utest_unmap(slot)

#define OCL_CREATE_GL_IMAGE(...) utest_opengl()
#define OCL_ENQUEUE_ACQUIRE_GL_OBJECTS(...) utest_opengl()
#define OCL_ENQUEUE_RELEASE_GL_OBJECTS(...) utest_opengl()
#define OCL_SWAP_EGL_BUFFERS() utest_opengl();

extern cl_platform_id platform;
extern cl_device_id device;
extern cl_context ctx;
extern cl_command_queue queue;
extern cl_program program;
extern cl_kernel kernel;
extern cl_mem buf[MAX_BUFFER_N];
extern void *buf_data[MAX_BUFFER_N];
extern size_t globals[3], locals[3];
extern float ULPSIZE_FAST_MATH;
extern const char *err_msg[];
extern cl_int (*utestclGetKernelSubGroupInfoKHR)(cl_kernel, cl_device_id, cl_uint, size_t, const void *, size_t,
                                                 void *, size_t *);

int cl_ocl_init(), cl_test_init(const char *, const char *, int);
int cl_kernel_init(const char *, const char *, int, const char *);
int cl_kernel_compile(const char *, const char *, const char *);
int cl_kernel_link(const char *, const char *, const char *);
void cl_kernel_destroy(bool program = true);
void cl_buffer_destroy(), cl_ocl_destroy(), cl_test_destroy(), cl_report_perf_counters(cl_mem);

int cl_check_double(), cl_check_half(), cl_check_beignet(), cl_check_ocl20(bool or_beignet = true);
int cl_check_subgroups(), cl_check_subgroups_short(), cl_check_reqd_subgroup(), cl_check_media_block_io();
int cl_check_motion_estimation(), cl_check_device_side_avc_motion_estimation();

int *cl_read_bmp(const char *, int *, int *);
void cl_write_bmp(const int *, int, int, const char *);
int cl_check_image(const int *, int, int, const char *);
char *cl_do_kiss_path(const char *, cl_device_id);
cl_file_map_t *cl_file_map_new();
int cl_file_map_open(cl_file_map_t *, const char *);
const char *cl_file_map_begin(cl_file_map_t *);
size_t cl_file_map_size(cl_file_map_t *);
void cl_file_map_delete(cl_file_map_t *);

float cl_FLT_ULP(float), select_ulpsize(float, float), as_float(uint32_t);
int cl_INT_ULP(int);
uint32_t as_uint(float), __half_to_float(uint16_t, bool *infinite = 0, bool *positive = 0);
uint16_t __float_to_half(uint32_t);
double time_subtract(timeval *, timeval *, timeval *);

#endif
