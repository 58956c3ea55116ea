#include "language/shapes.cl"

#define WORDS BINARY(uint, uint, uint)

kernel void break_and_continue(WORDS) {
  uint x = a[ID], y = b[ID], hash = 0;
  for (uint i = 0; i < 8; i++) {
    if (x >> i & 1)
      continue;
    for (uint j = 0; j < 8; j++) {
      if ((y >> (i + j) & 3) == 3)
        break;
      if ((x >> (8 + j) & 1) == 0)
        continue;
      hash = FOLD(hash, i * 8 + j);
    }
    if ((y >> (16 + i) & 7) == 0)
      break;
    hash = FOLD(hash, 100);
  }
  out[ID] = hash;
}

// continue goes to the test, which here has an effect.
kernel void do_while(WORDS) {
  uint left = a[ID] % 9, hash = b[ID];
  do {
    if (hash & 4)
      continue;
    hash = FOLD(hash, left);
  } while (hash += 3, left-- > 0);
  out[ID] = hash;
}

kernel void switch_fallthrough(WORDS) {
  uint hash = b[ID];
  switch (a[ID] % 8) {
  case 5: hash = FOLD(hash, 5);
  case 1: hash = FOLD(hash, 1); break;
  case 2: hash = FOLD(hash, 2);
  default: hash = FOLD(hash, 9);
  case 0:
  case 7: hash = FOLD(hash, 7);
  }
  out[ID] = hash;
}

// A compiler may turn this into a table, which has a hole and starts below zero.
kernel void switch_table(UNARY(char, int)) {
  int r = -1;
  switch (a[ID]) {
  case -3: r = 70; break;
  case -2: r = -9; break;
  case -1: r = 1000; break;
  case 0: r = 4; break;
  case 2: r = 65536; break;
  case 3: r = 8; break;
  case 4: r = 0; break;
  }
  out[ID] = r;
}

#ifdef HAS_LONG
// The labels are equal in their low halves.
kernel void switch_long(BINARY(uchar, uchar, int)) {
  switch ((ulong)(a[ID] % 4) << 32 | b[ID] % 2) {
  case 0x000000001UL: out[ID] = 1; break;
  case 0x100000001UL: out[ID] = 2; break;
  case 0x300000001UL: out[ID] = 3; break;
  case 0x200000000UL: out[ID] = 4; break;
  default: out[ID] = 0;
  }
}
#endif

// break leaves the switch, and continue the turn of the loop.
kernel void switch_in_loop(WORDS) {
  uint hash = b[ID];
  for (uint code = a[ID]; code != 0; code >>= 2) {
    switch (code & 3) {
    case 0: continue;
    case 1: hash ^= code; break;
    case 2: hash += 77;
    default: hash = ~hash;
    }
    hash = FOLD(hash, 1);
  }
  out[ID] = hash;
}

bool noted(uint *trace, uint mark, bool value) {
  *trace = FOLD(*trace, mark);
  return value;
}

kernel void short_circuit(UNARY(uchar, uint)) {
  uint x = a[ID], trace = 0;
  bool r = (noted(&trace, 1, x & 1) && noted(&trace, 2, x & 2)) ||
           (!noted(&trace, 3, x & 4) && (noted(&trace, 4, x & 8) || noted(&trace, 5, x & 16)));
  r = r ? noted(&trace, 6, x & 32) : noted(&trace, 7, x & 64);
  out[ID] = trace * 2 + r;
}

uint find_pair(uint x, uint y) {
  for (uint i = 0; i < 8; i++)
    for (uint j = 0; j < 8; j++) {
      if ((x >> 4 * i & 15) != (y >> 4 * j & 15))
        continue;
      if (i != j)
        return i * 8 + j;
    }
  return 64;
}

kernel void return_from_loops(WORDS) { out[ID] = FOLD(find_pair(a[ID], b[ID]), find_pair(b[ID], ~a[ID])); }

kernel void goto_out_of_loops(WORDS) {
  uint i, j;
  for (i = 0; i < 8; i++)
    for (j = 0; j < 8; j++)
      if ((a[ID] >> 4 * i & 15) == (b[ID] >> 4 * j & 15) && i != j)
        goto found;
  j = 0;
found:
  out[ID] = i * 8 + j;
}

kernel void goto_backwards(WORDS) {
  uint x = a[ID], y = b[ID], rest;
again:
  if (y == 0)
    goto done;
  rest = x % y;
  x = y;
  y = rest;
  goto again;
done:
  out[ID] = x;
}

// The values change places at once, and one is used after the loop has moved on from it.
kernel void loop_carried_swap(BINARY(uint, uint, uint4)) {
  uint x = a[ID], y = b[ID], z = 7, last = 0;
  for (uint i = 0; i < b[ID] % 11; i++) {
    last = x;
    x = y;
    y = z;
    z = last + i;
  }
  out[ID] = (uint4)(x, y, z, last);
}

// Inside the loop, i and power are equal in all work-items. After it they are not.
kernel void divergent_exit(BINARY(uint, uint, uint2)) {
  uint i = 0, power = 1;
  bool odd;
  while (odd = power & 2, (a[ID] >> i & 1) != (b[ID] & 1) && i < 31) {
    i++;
    power *= 3;
  }
  out[ID] = (uint2)(i + 100 * odd, power);
}

kernel void wrapping_counter(BINARY(uchar, uchar, uint)) {
  uint hash = 0;
  for (uchar i = a[ID]; i != b[ID]; i += 37)
    hash = FOLD(hash, i);
  out[ID] = hash;
}

// A compiler may replace the loop by polynomials, whose terms overflow where the sums only wrap.
kernel void closed_form(BINARY(uint, uchar, uint4)) {
  uint4 sums = 0;
  for (uint i = a[ID], n = 0; n < b[ID]; i++, n++) {
    sums.x += i;
    sums.y += i * i;
    sums.z += i * i * i;
    sums.w += sums.x;
  }
  out[ID] = sums;
}

// Neither the division nor the load may be moved ahead of its test.
kernel void guarded_operations(BINARY(int, int, int2)) {
  int x = a[ID], y = b[ID];
  out[ID] = (int2)(y != 0 && (y != -1 || x != INT_MIN) ? x / y : 7, y == 0 ? a[ID + (size_t)y * 4096] : 9);
}

// Called from another kernel, a kernel is an ordinary function.
kernel void called_kernel(global const uint *a, uint salt, global uint *out) { out[ID] = FOLD(a[ID], salt); }

kernel void kernel_calls_kernel(WORDS) {
  called_kernel(a, 5, out);
  if (b[ID] & 1)
    called_kernel(out, b[ID], out);
}

// An unrolled or vectorized loop needs a remainder, for every count.
kernel void trip_counts(global const uint *in, global uint2 *out) {
  uint sum = 0, hash = 0;
  for (uint i = 0; i < ID; i++)
    sum += in[i] ^ i;
  for (int i = ID; i >= 3; i -= 3)
    hash = FOLD(hash, in[i]);
  out[ID] = (uint2)(sum, hash);
}
