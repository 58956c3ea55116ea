/*!
[config]
name: only the low bits of a literal mask count in shuffle

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer int8[1] 1 1 1 1 1 1 1 1
arg_out: 0 buffer int8[1] 0 0 0 0 0 0 0 0
!*/

kernel void test(global int8 *out) {
  out[0] = shuffle((int8)(0), (uint8)(10));
}
