#include "language/shapes.cl"

typedef struct { uint first, second; } two;
typedef struct { uint first, second, third; } three;
typedef struct { uint offset, cells[16]; } table;
typedef struct { float a, b, c, d, e, f, g, h; } eight;
typedef struct { ushort x0, x1, y0, y1; } box;

kernel void compiler_argument_structure(two s, global uint *out) { out[ID] = FOLD(s.first, s.second) + ID; }

kernel void compiler_argument_structure_indirect(table s, global uint *out) { out[ID] = s.cells[ID % 16] + s.offset; }

kernel void compiler_argument_structure_select(three s, global uint *out) {
  if (ID == 0)
    out[ID] = s.first;
  else
    out[ID] = ID % 3 ? s.second : s.third;
}

kernel void compiler_function_argument3(eight s, global eight *out) {
  out += 3 * ID;
  out[0] = s;
  out[1] = (eight){s.h, s.g, s.f, s.e, 12.0f, s.c, s.b, ID};
  out[2] = out[1];
  out[2].e = s.a;
}

kernel void compiler_group_size4(global const box *bounds, uint width, global uint *out) {
  for (uint y = bounds[ID].y0; y < bounds[ID].y1; y++)
    for (uint x = bounds[ID].x0; x < bounds[ID].x1; x++)
      out[y * width + x] = y << 16 | x;
}

kernel void flatten_ids(global uint *out) {
  size_t x = get_group_id(0) * get_local_size(0) + get_local_id(0);
  size_t y = get_group_id(1) * get_local_size(1) + get_local_id(1);
  size_t z = get_group_id(2) * get_local_size(2) + get_local_id(2);
  size_t width = get_global_size(0), height = get_global_size(1);
  out[(z * height + y) * width + x] = (get_global_id(2) * height + get_global_id(1)) * width + get_global_id(0);
}
