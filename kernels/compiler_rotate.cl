kernel void compiler_rotate(global const int *src, global int *dst, global const int *count) {
  size_t i = get_global_id(0);
  dst[i] = rotate(src[i], count[i]);
}
