/*!
[config]
name: a loop takes the min of negated loads

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer int[5] repeat -30869
arg_in: 1 buffer int[1] 1
arg_out: 1 buffer int[1] 0
!*/

kernel void test(global const int *table, global int *out) {
  int v = 0;
  int i = 5u;
  while (i) {
    i--;
    v = min(v, -table[i]);
  }
  out[0] = v;
}
