kernel void float_to_int(global const float *src, global int *dst) {
  size_t i = get_global_id(0);
  dst[i] = (int)src[i];
}

kernel void weigh(global const uint *a, uint a_weight, global uint *dst, global const uint *b, uint b_weight) {
  size_t i = get_global_id(0);
  dst[i] = a[i] * a_weight - b[i] * b_weight;
}

kernel void sum_constants(constant int *a, constant int *b, global int *dst) {
  size_t i = get_global_id(0);
  dst[i] = a[i] + b[i];
}

typedef struct {
  int A, B;
} pair;

kernel void sum_fields(global const pair *src, global int *dst) {
  size_t i = get_global_id(0);
  dst[i] = src[i].A + src[i].B;
}

constant int addend = 1024;

kernel void add_program_constant(global const int *src, global int *dst) {
  size_t i = get_global_id(0);
  dst[i] = src[i] + addend;
}
