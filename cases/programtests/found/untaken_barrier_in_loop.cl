/*!
[config]
name: a loop whose count differs between work-items may hold a barrier that none reaches

[test]
name: run
kernel_name: test
global_size: 9
local_size: 9
arg_out: 0 buffer uint[9] repeat 1
arg_in: 1 int 0
!*/

kernel void test(global uint *out, int in) {
  for (int i = 0; i < get_local_id(0); i++) {
    if (in)
      barrier(CLK_GLOBAL_MEM_FENCE);
  }
  out[get_global_id(0)] = 1u;
}
