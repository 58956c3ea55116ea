/*!
[config]
name: a uint that is loaded, widened to long and shifted left keeps its zero extension
require_device_features: __opencl_c_int64

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer uint[1] 4294901760
arg_out: 1 buffer ulong[1] 144112989052600320
!*/

kernel void test(global const uint *same, global ulong *out) {
  out[0] = convert_long(same[0u]) << 25L;
}
