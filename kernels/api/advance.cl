// Launches with different keys do not commute, so the result tells which ran, how often and in what order.
kernel void advance(global uint *data, uint key) {
  size_t i = get_global_id(0);
  data[i] = data[i] * 31u + key;
}
