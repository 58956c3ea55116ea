/*!
[config]

[test]
name: local memory
kernel_name: reverse_each_group
global_size: 8
local_size: 4
arg_out: 0 buffer int[8]  4 3 2 1  8 7 6 5
arg_in:  0 buffer int[8]  1 2 3 4  5 6 7 8
arg_in:  1 buffer int[4]  NULL

[test]
name: null and not null
kernel_name: are_null
arg_out: 0 buffer int[2]   1 0
arg_in:  1 buffer int[16]  NULL
arg_in:  2 buffer int[16]  random
!*/

kernel void reverse_each_group(global int *values, local int *scratch) {
  size_t id = get_local_id(0);
  scratch[id] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  values[get_global_id(0)] = scratch[get_local_size(0) - 1 - id];
}

kernel void are_null(global int *answers, global const int *first, global const int *second) {
  answers[0] = first == 0;
  answers[1] = second == 0;
}
