#pragma OPENCL FP_CONTRACT OFF

// What an undefined macro stores.
#define ABSENT 77

__kernel_exec(1, uint4) void macros(global uint *dst) {
  dst[0] = __OPENCL_VERSION__;
  dst[1] = __OPENCL_C_VERSION__;
  dst[2] = CL_VERSION_1_0;
  dst[3] = CL_VERSION_1_1;
  dst[4] = CL_VERSION_1_2;
  dst[5] = dst[6] = dst[7] = dst[8] = ABSENT;
#ifdef __ENDIAN_LITTLE__
  dst[5] = __ENDIAN_LITTLE__;
#endif
#ifdef __IMAGE_SUPPORT__
  dst[6] = __IMAGE_SUPPORT__;
#endif
#ifdef __EMBEDDED_PROFILE__
  dst[7] = __EMBEDDED_PROFILE__;
#endif
#ifdef __FAST_RELAXED_MATH__
  dst[8] = __FAST_RELAXED_MATH__;
#endif
#line 500 "name"
  dst[9] = __LINE__;
  dst[10] = sizeof(__FILE__);
}
