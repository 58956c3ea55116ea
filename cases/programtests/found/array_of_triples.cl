/*!
[config]
name: an initialised private array of three-lane vectors is indexed at run time

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 1
arg_in: 1 uint 3
!*/

kernel void test(global uint *out, uint in) {
  uint3 c[4] = {(uint3)(1u), (uint3)(15u), (uint3)(1u), (uint3)(1u)};
  out[0] = c[in].x;
}
