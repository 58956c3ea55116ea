/*!
[config]
name: a loop sums the mul_hi of a vector and a negative literal

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 uint 5
arg_in: 1 int2 1 1
arg_out: 2 buffer int[1] -5
!*/

kernel void test(uint limit, int2 in, global int *out) {
  int2 tile = (int2)(0);
  for (int i = 0; i < limit; i++)
    tile = as_int2(as_uint2(tile) + as_uint2(mul_hi(in, (int2)(-932736232))));
  out[0] = tile.x;
}
