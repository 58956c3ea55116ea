#include "language/shapes.cl"

#pragma OPENCL FP_CONTRACT OFF

kernel void compiler_fdiv2rcp(UNARY(float, float4)) {
  float x = a[ID];
  out[ID] = (float4)(1.0f / x, 2.0f / x, 3.0f / x, (ID + 1) / x);
}

// The root is stored too, so that each quotient can be judged by the root that the device found.
kernel void compiler_sqrt_div(global const float *in, global float *roots, global float4 *out) {
  float root = sqrt(in[ID]);
  roots[ID] = root;
  out[ID] = (float4)(1.0f / root, 2.0f / root, (ID + 1) / root, root + in[ID]);
}

kernel void compiler_remove_negative_add(UNARY(float, float2)) {
  out[ID] = (float2)(exp2(-a[ID]), exp2(0.0f - a[ID]));
}

kernel void compiler_insn_selection_masked_min_max(TERNARY(float, float, uint, float)) {
  if (c[ID] % 16 > 5)
    out[ID] = max(a[ID], b[ID]);
  else
    out[ID] = min(a[ID], b[ID]);
}

kernel void compiler_math_constants(global float *out) {
  const float constants[] = {
      MAXFLOAT, HUGE_VALF, INFINITY,   NAN,      FLT_MAX,  FLT_MIN,  FLT_EPSILON,
      M_E_F,    M_LOG2E_F, M_LOG10E_F, M_LN2_F,  M_LN10_F, M_PI_F,   M_PI_2_F,
      M_PI_4_F, M_1_PI_F,  M_2_PI_F,   M_2_SQRTPI_F, M_SQRT2_F, M_SQRT1_2_F,
  };
  out[ID] = constants[ID];
}

#ifdef HAS_DOUBLE
kernel void double_constants(global double *out) {
  const double constants[] = {
      DBL_MAX, HUGE_VAL, INFINITY, NAN,        DBL_MAX, DBL_MIN,   DBL_EPSILON,
      M_E,     M_LOG2E,  M_LOG10E, M_LN2,      M_LN10,  M_PI,      M_PI_2,
      M_PI_4,  M_1_PI,   M_2_PI,   M_2_SQRTPI, M_SQRT2, M_SQRT1_2,
  };
  out[ID] = constants[ID];
}

kernel void compiler_double(BINARY(double, uint, double)) {
  const double k = 1.234567890123456789;
  if (b[ID] % 8 == 0)
    out[ID] = 0.1;
  else
    out[ID] = (a[ID] + k) * k;
}

kernel void compiler_double_3(UNARY(uint, double)) { out[ID] = a[ID] & 1 ? 0.1f : 16777217; }

kernel void compiler_double_div(TERNARY(double, double, uint, double)) {
  if (c[ID] % 4 != 0)
    out[ID] = a[ID] / b[ID];
  else
    out[ID] = b[ID] / a[ID];
}

kernel void compiler_double_div_uniform(double x, double y, global double *out) { out[ID] = x / y; }

kernel void double_precision_check(UNARY(double, float)) {
  out[ID] = (a[ID] + 1.2345678912345678) - (a[ID] + 1.2345678901234567);
}
#endif
