/*!
[config]
name: x > y ? x - y : 0 is 0 where the difference, which is not evaluated, would overflow

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 uint 0
arg_in: 1 buffer int[1] 1
arg_out: 1 buffer int[1] 0
!*/

kernel void test(uint u, global int *out) {
  out[0] = (-1653832137 ^ (int)u) > as_int(0x32c827bfu | (int)get_local_id(0)) ? (-1653832137 ^ (int)u) - as_int(0x32c827bfu | (int)get_local_id(0)) : 0;
}
