// Only the first work-item stores, so a launch that should have been refused does no harm.
kernel void probe(global uint *mark, local uint *scratch, uint value) {
  if (get_global_id(0) == get_global_offset(0) && get_global_id(1) == get_global_offset(1)) {
    scratch[0] = value;
    mark[0] = scratch[0];
  }
}

__attribute__((reqd_work_group_size(1, 1, 1))) kernel void alone(global uint *mark, local uint *scratch, uint value) {
  if (get_global_id(0) == 0)
    mark[0] = value;
}

kernel void idle(void) {}
