kernel __attribute__((intel_reqd_sub_group_size(SIZE))) void required_size(global uint2 *out) {
  out[get_global_id(0)] = (uint2)(get_max_sub_group_size(), get_sub_group_size());
}
