kernel void store_int(global int *dst, int x) { dst[get_global_id(0)] = x; }

kernel void store_short(global int *dst, short x) { dst[get_global_id(0)] = x; }

kernel void store_sum(global int *dst, char c, short s, int i) { dst[get_global_id(0)] = c + s + i; }

kernel void store_component(global uint *dst, float3 v) {
  size_t i = get_global_id(0);
  dst[i] = (uint)(i % 3 == 0 ? v.x : i % 3 == 1 ? v.y : v.z);
}
