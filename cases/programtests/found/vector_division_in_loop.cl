/*!
[config]
name: two lanes are updated in a loop by the quotient of two literal vectors
require_device_features: __opencl_c_int64

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 1
!*/

kernel void test(global uint *out) {
  long4 a;
  for (int v = 0; v < 2; v++) {
    a = (long4)(1L);
    a.xz ^= convert_long2((int2)(0)) / (long2)(10L);
  }
  out[0] = a.x;
}
