kernel void store_constant(global uint *out) { *out = 42; }

kernel void store_id(global uint *out) { out[get_global_id(0)] = get_global_id(0); }

kernel void add_scalar(global const uint *in, uint addend, global uint *out) {
  out[get_global_id(0)] = in[get_global_id(0)] + addend;
}
