kernel void get_num_groups_of_item(global int *out) {
  size_t item = get_global_id(0) + get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2));
  for (uint d = 0; d < 3; d++)
    out[3 * item + d] = get_num_groups(d);
}
