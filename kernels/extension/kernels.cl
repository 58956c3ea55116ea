// Each work-item says which launch it is part of.
kernel void stamp(global uint4 *out, uint key) {
  out[get_global_id(0)] = (uint4)(key, get_global_offset(0), get_global_size(0), get_local_size(0));
}

// Each work-item fills its share of the scratch, and sums that of the item opposite. If the scratch has kept an earlier,
// smaller size, it overlaps the array beside it.
kernel void mirror(global uint *data, local uint *scratch, uint words, local uint *beside) {
  size_t i = get_local_id(0), n = get_local_size(0);
  for (size_t k = i; k < words; k += n)
    scratch[k] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  beside[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint sum = beside[n - 1 - i];
  for (size_t k = n - 1 - i; k < words; k += n)
    sum += scratch[k];
  data[get_global_id(0)] = sum;
}

// The kernel of advance.cl, for memory that is no argument.
kernel void advance_at(global const uintptr_t *address, uint key) {
  global uint *data = (global uint *)*address;
  size_t i = get_global_id(0);
  data[i] = data[i] * 31u + key;
}

kernel void address_of(global uintptr_t *out, global uint *data) { *out = (uintptr_t)data; }

// The first work-item is in a full group, even where the last group is smaller.
kernel void local_size(global uint *out) {
  for (uint d = 0; d < 3; d++)
    if (get_global_id(d) != get_global_offset(d))
      return;
  for (uint d = 0; d < get_work_dim(); d++)
    out[d] = get_local_size(d);
}
