// The C types that a legacy test may name. The porter reads these declarations too, for their sizes.
#pragma once
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/time.h>
#include <sys/types.h>

union uint32_cast { uint32_t _uint; float _float; };
typedef struct { unsigned mantissa : 23, exponent : 8, sign : 1; } FLOAT;
typedef union { float f; unsigned i; FLOAT spliter; } SF;
typedef struct cl_file_map cl_file_map_t;

enum { SOURCE, LLVM, BIN, MAX_BUFFER_N = 16 };
enum { CL_FILE_MAP_SUCCESS, CL_FILE_MAP_FILE_NOT_FOUND, CL_FILE_MAP_FAILED_TO_MMAP };
