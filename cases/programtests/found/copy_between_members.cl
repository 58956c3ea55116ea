/*!
[config]
name: a copy between members of a struct survives a store to its source
require_device_features: __opencl_c_int64

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer long[1] 1
!*/

typedef struct { int m0; long m1; } S;
typedef struct { S m1; S m2; S m3; } S2;
kernel void test(global long *out) {
  S2 v = {{0}, {0, 1L}, {0}};
  v.m3 = v.m2;
  v.m2.m1 = 1L;
  out[0] = v.m3.m1;
}
