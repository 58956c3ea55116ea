/*!
[config]
name: a loop with a barrier runs as often as a product with the local size says

[test]
name: run
kernel_name: test
global_size: 8
local_size: 8
arg_in: 0 buffer int[8] repeat 1
arg_out: 0 buffer int[8] repeat 0
!*/

kernel void test(global int *out) {
  local uint tile[8];
  size_t lid = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * 8 + get_local_id(0);
  for (uint d = 1; d < 8 * get_local_size(1); d *= 2) {
    if (lid % d == 0)
      tile[lid] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = tile[0];
}
