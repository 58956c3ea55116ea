/*!
[config]
name: rows of three-lane vectors are zero past their initializers
require_device_features: __opencl_c_int64

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 ulong3 0 0 0
arg_in: 1 buffer ulong[1] 1
arg_out: 1 buffer ulong[1] 0
!*/

kernel void test(ulong3 in, global ulong *out) {
  ulong3 v[3][3] = {{(ulong3)(0UL)}, {(ulong3)(0UL)}, {(ulong3)(4UL), (ulong3)(1UL), in}};
  out[0] = v[0][0].z;
}
