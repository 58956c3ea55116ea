/*!
[config]
kernel_name: num_groups

[test]
name: one group
global_size: 4
local_size: 4
arg_out: 0 buffer uint[4] repeat 1

[test]
name: 1D
global_size: 20
local_size: 4
arg_out: 0 buffer uint[20] repeat 5

[test]
name: 2D
dimensions: 2
global_size: 8 3
local_size: 4 1
arg_out: 0 buffer uint2[24] repeat 2 3

[test]
name: 3D
dimensions: 3
global_size: 4 3 10
local_size: 2 1 2
arg_out: 0 buffer uint[360] repeat 2 3 5
!*/

// Each work-item stores the count for every dimension in use.
kernel void num_groups(global uint *counts) {
  uint dimensions = get_work_dim();
  size_t item = 0;
  for (uint d = 0; d < dimensions; d++)
    item = item * get_global_size(d) + get_global_id(d);
  for (uint d = 0; d < dimensions; d++)
    counts[item * dimensions + d] = get_num_groups(d);
}
