#include "language/shapes.cl"

kernel void builtin_shuffle(UNARY(float2, float2)) { out[ID] = shuffle(a[ID], (uint2)(1, 0)); }

kernel void builtin_shuffle2(BINARY(float2, float16, float8)) {
  out[ID] = (float8)(shuffle2(a[ID], b[ID].s9c, (uint4)(1, 0, 3, 2)),
                     shuffle2(b[ID], (float16)(b[ID].odd, b[ID].s0123, b[ID].s45, a[ID]), (uint4)(31, 30, 16, 15)));
}

// One stage of a bitonic network: each lane meets its partner, and keeps the greater value where upper is true.
float4 exchange(float4 v, uint4 partner, int4 upper) {
  float4 other = shuffle(v, partner);
  return shuffle(v, select((uint4)(0, 1, 2, 3), partner, select(other < v, other > v, upper)));
}

float4 merge4(float4 v) {
  v = exchange(v, (uint4)(2, 3, 0, 1), (int4)(0, 0, -1, -1));
  return exchange(v, (uint4)(1, 0, 3, 2), (int4)(0, -1, 0, -1));
}

float4 sort4(float4 v) { return merge4(exchange(v, (uint4)(1, 0, 3, 2), (int4)(0, -1, -1, 0))); }

kernel void compiler_bsort(UNARY(short8, float8)) {
  float8 v = convert_float8(a[ID]);
  float4 up = sort4(v.lo), down = sort4(v.hi).wzyx;
  uint4 mask = (uint4)(0, 1, 2, 3) + (as_uint4(down < up) & 4u);
  out[ID] = (float8)(merge4(shuffle2(up, down, mask)), merge4(shuffle2(up, down, mask ^ 4u)));
}

float3 powers(float3 base, float3 exponent) {
  union {
    float3 vector;
    float cells[3];
  } x, y, result;
  x.vector = base;
  y.vector = exponent;
  for (int i = 0; i < 3; i++)
    result.cells[i] = pow(x.cells[i], y.cells[i]);
  return result.vector;
}

kernel void compiler_constant_expr(UNARY(float, float)) {
  vstore3(powers(vload3(ID, a), (float3)(1.0f, 2.0f, 3.0f)), ID, out);
}

kernel void compiler_function_argument2(char8 c, uchar8 uc, short8 s, ushort8 us, int8 i, uint8 ui, float8 f,
                                        global int8 *out) {
  out[0] = convert_int8(c);
  out[1] = convert_int8(uc);
  out[2] = convert_int8(s);
  out[3] = convert_int8(us);
  out[4] = i;
  out[5] = as_int8(ui);
  out[6] = as_int8(f);
}

kernel void compiler_insert_to_constant(UNARY(int, int4)) {
  int4 v = (int4)(10, -20, 30, -40);
  v.z = a[ID];
  out[ID] = v;
}

kernel void compiler_insert_vector(BINARY(int4, int, int4)) {
  int4 v = (int4)(1, 2, 3, 4);
  if (b[ID] & 1) {
    v = a[ID];
    v.w = b[ID];
  } else {
    v.y = a[ID].x;
  }
  out[ID] = v;
}

kernel void compiler_vector_inc(BINARY(char, uchar, char)) {
  char2 v = vload2(ID, a), seen;
  switch (b[ID] % 4) {
  case 0: seen = ++v; break;
  case 1: seen = v++; break;
  case 2: seen = --v; break;
  default: seen = v--;
  }
  vstore2(v, 2 * ID, out);
  vstore2(seen, 2 * ID + 1, out);
}

// Only the low bits of a mask count. A compiler that folds a constant mask must drop the others too.
kernel void shuffle_by_large_constants(BINARY(uchar4, uchar4, uchar8)) {
  out[ID] = (uchar8)(shuffle(a[ID], (uchar4)(5, 255, 8, 2)), shuffle2(a[ID], b[ID], (uchar4)(12, 9, 135, 2)));
}
