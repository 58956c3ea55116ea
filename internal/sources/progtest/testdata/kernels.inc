// One program for all the tests, since compiling is their cost.

// Copies bytes, starting at an offset of the target. The tests choose what the driver "computes".
kernel void copy(global uchar *to, global const uchar *from, int offset, int count) {
  for (int i = 0; i < count; i++)
    to[offset + i] = from[i];
}

kernel void local_sum(global int *sum, local volatile int *first, local volatile int *second) {
  for (int i = 0; i < 1000; i++) {
    first[i] = 1;
    second[i] = 2;
  }
  *sum = 0;
  for (int i = 0; i < 1000; i++)
    *sum += first[i] + second[i];
}

kernel void shape(global uint *out) {
  if (get_global_id(0) == get_global_offset(0) && get_global_id(1) == get_global_offset(1))
    vstore4((uint4)(get_work_dim(), get_global_size(1), get_local_size(0), get_global_offset(1)), 0, out);
}

kernel void version(global int *out) { *out = __OPENCL_C_VERSION__; }
