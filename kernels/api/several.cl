uint not_a_kernel(uint x) { return x + 1; }

// The names are prefixes of each other, for a driver that compares too little of them.
kernel void store(global uint *dst) { dst[0] = not_a_kernel(10); }

kernel void store_more(global uint *dst) { dst[1] = not_a_kernel(20); }

kernel void store_more_still(global uint *dst) {
  store(dst + 2);
  dst[3] = 33;
}
