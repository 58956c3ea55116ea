/*!
[config]
name: a union is written as a uchar2, and read both as that and as a short

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer uint[1] 1
arg_in: 1 buffer uint[1] 1
arg_out: 1 buffer uint[1] 0
arg_out: 2 buffer uint[1] 1
arg_in: 3 int 0
!*/

typedef union { uchar2 m0; short m1; } S;
kernel void test(global const uint *same, global uint *out, global uint *out2, int in) {
  S v = {convert_uchar2((uint2)(same[0u]))};
  out[0u] = select((uint)get_local_id(0), convert_uint(v.m0.y), in);
  out2[0u] = as_char2(convert_uchar2((short2)(v.m1))).y;
}
