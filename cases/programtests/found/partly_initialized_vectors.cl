/*!
[config]
name: an array of vectors may have fewer initializers than elements

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer int[1] 1
!*/

kernel void test(global int *out) {
  int4 v[4] = {(int4)(1)};
  out[0] = v[0u].x;
}
