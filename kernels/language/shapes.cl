// What the kernels under compiler/ and language/ share.
#pragma once

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define HAS_DOUBLE
#endif
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
#define HAS_LONG
#endif

#define ID ((uint)get_global_id(0))
#define LID ((uint)get_local_id(0))
#define GROUP ((uint)get_group_id(0))
#define SIZE ((uint)get_local_size(0))

// The parameters of an element-wise kernel.
#define UNARY(A, R) global const A *a, global R *out
#define BINARY(A, B, R) global const A *a, global const B *b, global R *out
#define TERNARY(A, B, C, R) global const A *a, global const B *b, global const C *c, global R *out

// A running hash of unsigned values.
#define FOLD(hash, value) ((hash) * 31u + (value))
