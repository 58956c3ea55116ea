/*!
[config]
name: a loop takes the min of a counter less the local id

[test]
name: run
kernel_name: test
global_size: 2
local_size: 2
arg_in: 0 buffer int[2] 1 0
arg_out: 0 buffer int[2] 0 -1
!*/

kernel void test(global int *out) {
  int v = get_local_id(0);
  for (int i = 0; i < 70; i += 2)
    v = min(v, i - convert_int((uint)get_local_id(0)));
  out[get_local_id(0)] = v;
}
