kernel void collective(global int *p) { *p = work_group_reduce_add(1); }
