/*!
[config]
name: a call of a function that asks for the local id changes no memory, without optimisation
build_options: -cl-opt-disable

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 1
!*/

uint f11(void) {
  return (uint)get_local_id(0);
}
kernel void test(global uint *out_7) {
  out_7[0] = 1u;
  f11();
}
