#include "parts/twice.h"

TWICE(char) TWICE(ushort) TWICE(int) TWICE(long) TWICE(float)

typedef struct { char tag; float4 weights; short last; } record;

kernel void unpack(global float *dst, record r, local int *scratch) {
  scratch[0] = r.tag;
  dst[0] = scratch[0] + r.weights.w + r.last;
}

kernel void paint(write_only image2d_t image) {
  int x = get_global_id(0), y = get_global_id(1);
  write_imageui(image, (int2)(x, y), (uint4)(16 * x, 16 * y, 200, 255));
}
