kernel void get_num_groups_of_item(global int *out) {
  size_t item = get_global_id(0) + get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2));
  out[3 * item + 0] = get_num_groups(0);
  out[3 * item + 1] = get_num_groups(1);
  out[3 * item + 2] = get_num_groups(2);
}
