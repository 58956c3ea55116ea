#include "language/shapes.cl"

// Numbers of four words, the least significant first. A carry is found by comparing a sum with one of its terms.
#define ADD_WORD(T, s)                                                                                                 \
  sum.s = x.s + y.s;                                                                                                   \
  next = sum.s < x.s;                                                                                                  \
  sum.s += carry;                                                                                                      \
  carry = next | (sum.s < carry);
#define SUB_WORD(T, s)                                                                                                 \
  sum.s = x.s - y.s;                                                                                                   \
  next = (x.s < y.s) | (sum.s < carry);                                                                                \
  sum.s -= carry;                                                                                                      \
  carry = next;
#define MULTIWORD(name, T, STEP)                                                                                       \
  kernel void name(BINARY(T##4, T##4, T##4)) {                                                                         \
    T##4 x = a[ID], y = b[ID], sum;                                                                                    \
    T carry = 0, next;                                                                                                 \
    STEP(T, s0) STEP(T, s1) STEP(T, s2) STEP(T, s3)                                                                    \
    out[ID] = sum;                                                                                                     \
  }

MULTIWORD(compiler_overflow_add_uchar4, uchar, ADD_WORD)
MULTIWORD(compiler_overflow_add_ushort4, ushort, ADD_WORD)
MULTIWORD(compiler_overflow_add_uint4, uint, ADD_WORD)
MULTIWORD(compiler_overflow_sub_uint4, uint, SUB_WORD)

// as_T between types with different numbers of lanes is implementation-defined, so its result is stored but not
// compared. A union must keep the bytes.
#define BITCAST(name, From, To)                                                                                        \
  kernel void name(global const From *in, global To *unspecified, global To *out) {                                    \
    union {                                                                                                            \
      From from;                                                                                                       \
      To to;                                                                                                           \
    } both;                                                                                                            \
    both.from = in[ID];                                                                                                \
    out[ID] = both.to;                                                                                                 \
    unspecified[ID] = as_##To(in[ID]);                                                                                 \
  }

#ifdef cl_khr_fp16
BITCAST(compiler_half_as_char2, half, char2)
BITCAST(compiler_half2_as_int, half2, int)
#endif

#ifdef HAS_LONG
MULTIWORD(compiler_overflow_add_ulong4, ulong, ADD_WORD)

BITCAST(compiler_bitcast_char8_to_long, char8, ulong)
BITCAST(compiler_bitcast_long_to_char8, ulong, uchar8)
BITCAST(compiler_bitcast_int2_to_long, int2, ulong)
BITCAST(compiler_bitcast_long_to_int2, ulong, uint2)
BITCAST(compiler_bitcast_short4_to_long, short4, ulong)
BITCAST(compiler_bitcast_long_to_short4, ulong, ushort4)

// Compilers know these patterns, and replace them by one instruction.
ushort swap16(ushort x) { return x << 8 | x >> 8; }
uint swap32(uint x) { return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24; }
ulong swap64(ulong x) {
  x = (x & 0x00ff00ff00ff00ffUL) << 8 | (x >> 8 & 0x00ff00ff00ff00ffUL);
  x = (x & 0x0000ffff0000ffffUL) << 16 | (x >> 16 & 0x0000ffff0000ffffUL);
  return x << 32 | x >> 32;
}

kernel void compiler_bswap(global const ulong *in, ulong uniform, global ulong4 *out) {
  ulong x = in[ID];
  if (x % 3 == 0)
    out[ID] = (ulong4)(swap16(uniform), swap32(uniform), swap64(uniform), x);
  else
    out[ID] = (ulong4)(swap16(x), swap32(x), swap64(x), swap32(x >> 24));
}

kernel void compiler_long(TERNARY(long, long, uint, long)) {
  if (c[ID] & 1)
    out[ID] = a[ID] + b[ID];
  else
    out[ID] = a[ID] - b[ID];
}

kernel void compiler_long_2(TERNARY(long, long, uint, long)) {
  switch (c[ID] % 5) {
  case 0: out[ID] = -0x0123456789abcdefL; break;
  case 1: out[ID] = a[ID] & b[ID]; break;
  case 2: out[ID] = a[ID] | b[ID]; break;
  case 3: out[ID] = a[ID] ^ b[ID]; break;
  default: out[ID] = a[ID] ? 0x1122334455667788L : -0x100000000L;
  }
}

#define SHIFT(name, T, op)                                                                                             \
  kernel void name(BINARY(T, uchar, T)) {                                                                              \
    if (b[ID] < 192)                                                                                                   \
      out[ID] = a[ID] op b[ID];                                                                                        \
    else                                                                                                               \
      out[ID] = ~a[ID];                                                                                                \
  }

SHIFT(compiler_long_asr, long, >>)
SHIFT(compiler_long_shr, ulong, >>)
SHIFT(compiler_long_shl, ulong, <<)

kernel void compiler_long_mult(BINARY(ulong, ulong, ulong2)) {
  if (b[ID] % 8 == 3)
    out[ID] = a[ID] + b[ID];
  else
    out[ID] = (ulong2)(a[ID] * b[ID], a[ID] * 0x9e3779b97f4a7c15UL);
}
#endif
