/*!
[config]
name: a value that is loaded before a barrier does not change with a store after it

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 1
!*/

kernel void test(global uint *out) {
  local uint tile[1];
  tile[0u] = 1u;
  uint v = tile[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  tile[0u] = 6831u;
  out[0u] = v;
}
