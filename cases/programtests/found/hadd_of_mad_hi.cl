/*!
[config]
name: the hadd of a sum with a mad_hi

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer int2[1] 0 0
arg_in: 1 int2 0 0
arg_in: 2 buffer uchar4[1] 1 1 0 1
arg_out: 2 buffer uchar4[1] 0 0 126 0
arg_in: 3 uint2 0 1929171707
!*/

kernel void test(global const int2 *in, int2 in2, global uchar4 *out, uint2 in3) {
  out[0] = convert_uchar4(hadd(as_uint2(in[0u]) + as_uint2(as_int2(mad_hi(convert_uint2(in[0u].xx), (uint2)((uint)get_group_id(2)), in3)) ^ in2), (uint2)(1u)).xxyx);
}
