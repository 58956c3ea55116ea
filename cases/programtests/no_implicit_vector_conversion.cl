/*!
[config]
expect_build_fail: true
!*/

// OpenCL C disallows implicit conversions between built-in vector types.
kernel void widen(global float4 *to, global const short4 *from) { *to = *from; }
