/*!
[config]
name: a vector of small values is divided by a literal

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 uint 1
arg_in: 1 ushort2 0 0
arg_in: 2 buffer uint[1] 1
arg_out: 2 buffer uint[1] 0
!*/

kernel void test(uint u, ushort2 in, global uint *out) {
  uint3 v = (uint3)(16u);
  if (u)
    v.yz = upsample((ushort2)(0), in) % (uint2)(5u);
  out[0] = v.y;
}
