// Each work-item folds every get_global_size(0)-th of n words.
kernel void fold_constant(global uint *dst, constant uint *src, uint n) {
  uint sum = 0;
  for (uint i = get_global_id(0); i < n; i += get_global_size(0))
    sum = sum * 31 + src[i];
  dst[get_global_id(0)] = sum;
}

// The same through local memory, which the one work-group fills from the other end.
kernel void fold_local(global uint *dst, global const uint *src, uint n, local uint *copy) {
  for (uint i = get_global_id(0); i < n; i += get_global_size(0))
    copy[n - 1 - i] = src[n - 1 - i];
  barrier(CLK_LOCAL_MEM_FENCE);
  uint sum = 0;
  for (uint i = get_global_id(0); i < n; i += get_global_size(0))
    sum = sum * 31 + copy[i];
  dst[get_global_id(0)] = sum;
}
