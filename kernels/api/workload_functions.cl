#include "workload_header.cl"

constant uint primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

state unpack(uint x) {
  state s = {x & 3, x >> 16, (uint4)(x, x >> 3, ~x, x * x)};
  return s;
}

void stir(state *s, uint rounds) {
  for (uint i = 0; i < rounds; i++) {
    switch ((s->kind + i) % 5) {
    case 0:
      s->lanes = s->lanes.yzwx + s->salt;
      break;
    case 1:
      s->lanes = rotate(s->lanes, (uint4)(primes[i]));
      break;
    case 2:
      s->lanes.lo ^= mul_hi(s->lanes.hi, (uint2)(0x9e3779b9u));
      break;
    default:
      // Whole numbers this small are exact in a float, whatever the math options.
      s->lanes.x += (uint)((float)(s->lanes.y & 1023) * (float)primes[i] + 8.0f);
    }
  }
}

// The work-item functions must work outside the kernel's own unit, and where nothing is inlined.
uint gather(local const uint *values, uint count) {
  return values[(get_local_id(0) + count) % get_local_size(0)] + (uint)get_group_id(0);
}
