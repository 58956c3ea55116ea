// The atomic_ functions of OpenCL C 1.1, and the atom_ ones of the extensions.
#include "frame.h"

#ifdef cl_khr_global_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#endif
#ifdef cl_khr_global_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#endif
#ifdef cl_khr_local_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#endif
#ifdef cl_khr_local_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#endif

#define USUAL_VARIANT 0
#define SET_CELL(p, value) *(p) = value
#define GET_CELL(p) *(p)

#define STEP(f, g, p) f(p)
#define UPDATE(f, g, p) f(p, x)
#define CMPXCHG(f, g, p) f(p, guess, x)
