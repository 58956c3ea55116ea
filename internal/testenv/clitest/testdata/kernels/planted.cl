kernel void twice(global const uint *x, global uint *out) { out[get_global_id(0)] = 2 * x[get_global_id(0)]; }

kernel void wrong_once(global const uint *x, global uint *out) {
  size_t i = get_global_id(0);
  out[i] = 2 * x[i] + (x[i] == 0x80000000u);
}

kernel void never_writes(global const uint *x, global uint *out) {}

kernel void store_at(global int *out, long index) { out[index] = 7; }

kernel void endless(volatile global int *flag) {
  while (*flag == 0) {}
}

kernel void talk(global int *out) {
  printf("hello from the kernel\n");
  *out = 1;
}
