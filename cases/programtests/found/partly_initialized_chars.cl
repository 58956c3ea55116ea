/*!
[config]
name: an array of chars is zero past its initializers

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer char[1] 1
arg_out: 0 buffer char[1] 0
!*/

kernel void test(global char *out) {
  char v[3] = {6};
  out[0] = v[2];
}
