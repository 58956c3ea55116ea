/*!
[config]
name: a uint that is widened to long and multiplied keeps its zero extension
require_device_features: __opencl_c_int64

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 int -3
arg_out: 1 buffer long[1] 34359738344
!*/

kernel void test(int in, global long *out) {
  out[0] = 8L * convert_long((uint)in);
}
