kernel void divide(global const int *x, global const int *y, global int *out) {
  size_t i = get_global_id(0);
  out[i] = x[i] / y[i];
}

kernel void root(global const float *x, global float *out) { out[get_global_id(0)] = sqrt(x[get_global_id(0)]); }

kernel void local_id(global uint *out) { out[get_global_id(0)] = get_local_id(0); }

kernel void scale(global float *data, float factor) { data[get_global_id(0)] *= factor; }
