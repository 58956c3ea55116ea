kernel void example(global const uint *x, global const uint *y, global uint *out) {
  size_t i = get_global_id(0);
  out[i] = hadd(x[i], y[i]);
}
