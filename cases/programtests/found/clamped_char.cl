/*!
[config]
name: a conditional may clamp a converted char

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 uint 0
arg_in: 1 buffer int[1] 1
arg_out: 1 buffer int[1] 0
!*/

kernel void test(uint limit, global int *out) {
  out[0] = (char)limit > 63 ? 63 : (char)limit;
}
