/*!
[config]
name: a choice between values of a local argument depends on all() of one of them

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer uint[1] NULL
arg_in: 1 buffer uint[1] 0
arg_out: 1 buffer uint[1] 0
arg_in: 2 char2 0 0
!*/

kernel void test(local uint *tile, global uint *out, char2 in) {
  tile[(uint)get_local_id(0)] = in.x;
  tile[0u] = all(convert_int2((uint2)(tile[(uint)get_local_id(0)]))) ? tile[(uint)get_local_id(0)] : 16u;
}
