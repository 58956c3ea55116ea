kernel void divide(global const int *x, global const int *y, global int *out) {
  size_t i = get_global_id(0);
  out[i] = x[i] / y[i];
}

kernel void local_row(global uint *out) { out[get_global_id(1) * get_global_size(0) + get_global_id(0)] = get_local_id(1); }

kernel void scale(global float *data, float factor) { data[get_global_id(0)] *= factor; }
