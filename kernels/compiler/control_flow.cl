#include "language/shapes.cl"

kernel void compiler_assignment_operation_in_if(BINARY(int3, uint, int3)) {
  int3 v = a[ID];
  if (b[ID] % 5 == 0)
    v.x = v.y;
  else if (b[ID] & 8)
    v.zy = v.xz;
  out[ID] = v;
}

kernel void compiler_bool_cross_basic_block(BINARY(uint, uint, uint)) {
  uint x = a[ID], y = b[ID], hash = 0;
  bool outer = x & 16, inner = y & 16;
  for (uint i = 0; i < x % 7; i++) {
    outer = !outer;
    for (uint j = 0; j < y % 5; j++) {
      inner = !inner;
      if (outer && inner)
        hash = FOLD(hash, i * 8 + j + 1);
    }
  }
  out[ID] = hash * 4 + outer * 2 + inner;
}

kernel void displacement_map_element(global const uint *pixels, global const int2 *moves, global uint *out) {
  int width = get_global_size(0), height = get_global_size(1);
  int i = get_global_id(1) * width + get_global_id(0);
  int x = (int)get_global_id(0) + moves[i].x, y = (int)get_global_id(1) + moves[i].y;
  out[i] = x >= 0 && x < width && y >= 0 && y < height ? pixels[y * width + x] : 0;
}

kernel void compiler_load_bool_imm(global const uint *in, uint count, local uint *rows, global uint *out) {
  for (uint i = 0; i < count; i++)
    rows[LID * count + i] = in[ID] + i;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = 0; i < count; i++)
    out[ID * count + i] = rows[(SIZE - 1 - LID) * count + i];
}

// The kernels below branch on the signs of two values. They may also read the values of the next work-item.
#define SIGNS global const int *a, global const int *b, global uint *out

kernel void compiler_if_else(SIGNS) {
  if (a[ID] >= 0)
    out[ID] = a[ID + 1];
  else
    out[ID] = (uint)b[ID] - 1;
}

kernel void compiler_lower_return0(SIGNS) {
  out[ID] = ID;
  if (a[ID] >= 0)
    return;
  out[ID] = b[ID];
}

kernel void compiler_lower_return1(SIGNS) {
  out[ID] = ID;
  if (ID % 16 < 11 && (a[ID] >= 0 || b[ID + 1] < 0))
    return;
  out[ID] = a[ID];
}

kernel void compiler_lower_return2(SIGNS) {
  uint limit = b[ID] & 15;
  out[ID] = a[ID] & 63;
  while (out[ID] > limit) {
    if (a[ID] < 0 && out[ID] % 16 == 9)
      return;
    out[ID]--;
  }
  out[ID] += 200;
}

kernel void compiler_switch(SIGNS) {
  switch ((ID + (a[ID] < 0)) % 32) {
  case 0: out[ID] = a[ID + 1]; break;
  case 1: out[ID] = b[ID + 1]; break;
  case 2: out[ID] = a[0]; break;
  case 6: out[ID] = b[6]; break;
  case 7: out[ID] = ~a[ID]; break;
  case 19: out[ID] = ~b[ID]; break;
  case 30: out[ID] = 30; break;
  default: out[ID] = b[ID];
  }
}

kernel void compiler_unstructured_branch1(SIGNS) {
  uint hash = ID;
  if (a[ID] >= 0)
    goto first;
  hash = FOLD(hash, 1);
  if (b[ID] >= 0)
    goto second;
first:
  hash = FOLD(hash, 2);
second:
  out[ID] = FOLD(hash, 3);
}

kernel void compiler_unstructured_branch2(SIGNS) {
  uint hash = ID;
  if (a[ID] < 0 && b[ID] < 0)
    goto third;
  if (a[ID] < 0)
    goto first;
  if (b[ID] < 0)
    goto second;
  hash -= 7;
first:
  hash += a[ID];
second:
  hash *= 5;
third:
  out[ID] = hash;
}

kernel void compiler_unstructured_branch3(SIGNS) {
  out[ID] = ID;
  if (a[ID] >= 0)
    goto first;
  out[ID] = FOLD(out[ID], 1);
  if (b[ID] >= 0)
    goto second;
  out[ID] = FOLD(out[ID], 2);
first:
  out[ID] = FOLD(out[ID], 3);
second:
  out[ID] = FOLD(out[ID], 4);
}

#ifdef __IMAGE_SUPPORT__
// The coordinate has no value before the loop, and gets it one component at a time.
kernel void compiler_movforphi_undef(read_only image2d_t image, sampler_t sampler, global uint4 *out) {
  int width = get_global_size(0);
  int2 at;
  for (int step = 0; step < 4; step++) {
    if (step == 0)
      at.y = get_global_id(1);
    at.x = (get_global_id(0) + step) % width;
    uint4 pixel = read_imageui(image, sampler, at);
    if (step == (get_global_id(0) + get_global_id(1)) % 4)
      out[get_global_id(1) * width + get_global_id(0)] = pixel;
  }
}
#endif
