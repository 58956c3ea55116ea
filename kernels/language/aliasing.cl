// Without restrict, two pointers may lead to the same memory. Each kernel is run with two buffers, and with one
// buffer as both p and q. A work-item keeps to its own SPAN words, so there is no race either way.
#include "language/shapes.cl"

#define SPAN 16
#define OWN                                                                                                            \
  p += SPAN * ID;                                                                                                      \
  q += SPAN * ID

kernel void load_after_store(global uint *p, global uint *q) {
  OWN;
  p[0] = 1;
  q[0] = 2;
  p[1] = p[0];
}

// const says what this pointer may do, not that the memory stays as it is.
kernel void const_pointer(global uint *p, global const uint *q) {
  OWN;
  uint before = q[0];
  p[0] = ~before;
  p[1] = FOLD(before, q[0]);
}

kernel void store_that_seems_dead(global uint *p, global uint *q) {
  OWN;
  p[0] = 5;
  q[1] = q[0];
  p[0] = 6;
}

kernel void sum_in_memory(global uint *p, global const uint *q) {
  OWN;
  for (uint i = 0; i < SPAN; i++)
    p[3] += q[i];
}

// With one buffer, each turn needs the one before it, so the loop is neither a memcpy nor a vector operation.
kernel void overlapping_copy(global uint *p, global const uint *q) {
  OWN;
  for (uint i = 0; i + 3 < SPAN; i++)
    p[i + 3] = q[i];
}

kernel void neighbouring_statements(global uint *p, global const uint *q) {
  OWN;
  p[1] = q[0] + 1;
  p[2] = q[1] + 1;
  p[3] = q[2] + 1;
  p[4] = q[3] + 1;
}

kernel void vector_load_and_store(global uint *p, global const uint *q) {
  OWN;
  vstore4(vload4(0, q).wzyx, 0, p + 1);
  vstore4(vload4(0, q + 2), 2, p);
}

// A pointer to a character type may lead into any object.
kernel void through_bytes(global uint *p, global uchar *q) {
  p += SPAN * ID;
  q += sizeof(uint) * SPAN * ID;
  p[0] = 0;
  for (uint i = 0; i < sizeof(uint); i++)
    q[i] = 0x5a;
  p[1] = p[0];
}

kernel void pointers_compared(global uint *p, global uint *q) {
  OWN;
  p[0] = p == q;
  q[1] = p + 1 != q + 1;
}

kernel void pointers_swapped_in_loop(global uint *p, global uint *q) {
  OWN;
  for (uint i = 0, n = p[SPAN - 1] % 8; i < n; i++) {
    p[i + 1] = FOLD(q[i], p[i]);
    global uint *was = p;
    p = q;
    q = was;
  }
}

kernel void pointers_in_array(global uint *p, global uint *q) {
  OWN;
  global uint *choices[3] = {p, q, p + 1};
  uint x = p[SPAN - 1];
  *choices[x % 3] = 1;
  *choices[x / 3 % 3] += 2;
  p[2] = *choices[x / 9 % 3];
}

// The work-item that stores is not the one that loads.
kernel void across_barrier(global uint *p, global const uint *q) {
  uint mirror = ID - LID + SIZE - 1 - LID, before = q[SPAN * mirror];
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[SPAN * ID] = ~before;
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[SPAN * ID + 1] = q[SPAN * mirror];
}

// Pointers with restrict may share memory that none of them changes, and one buffer may be in two address spaces.
kernel void never_written(global const uint *restrict p, global const uint *restrict q, constant uint *r,
                      global uint *restrict out) {
  out[ID] = FOLD(FOLD(p[ID], q[ID ^ 1]), r[ID ^ 2]);
}
