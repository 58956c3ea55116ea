// OpenCL C lets a member of a union be read as another: the bytes are those of the last store.
#include "language/shapes.cl"

typedef union {
  uint4 vector;
  uint words[4];
  ushort8 shorts;
  uchar bytes[16];
  struct {
    uint first;
    ushort2 second;
    uchar4 third;
    uint fourth;
  } fields;
} overlay;

kernel void float_bits(UNARY(float, uint2)) {
  union {
    float f;
    uint u;
  } both;
  both.f = a[ID];
  uint bits = both.u;
  both.u = (bits & 0x807fffff) | 0x3f800000;
  both.f *= 2.0f;
  out[ID] = (uint2)(bits, both.u);
}

kernel void lanes_as_array(BINARY(uint4, uint, uint4)) {
  overlay o;
  o.vector = a[ID];
  o.words[b[ID] % 4] = o.words[b[ID] / 4 % 4] + 1;
  out[ID] = o.vector;
}

// Bytes go in through one member, and come out through each of the others.
#define THROUGH_MEMBERS(o)                                                                                             \
  for (uint i = 0; i < 16; i++)                                                                                        \
    o.bytes[i] = a[16 * ID + i];                                                                                       \
  overlay result;                                                                                                      \
  result.words[0] = o.vector.x;                                                                                        \
  result.fields.second = o.shorts.s23;                                                                                 \
  result.fields.third = o.fields.third;                                                                                \
  result.fields.fourth = o.words[3];                                                                                   \
  out[ID] = result;

kernel void in_private_memory(UNARY(uchar, overlay)) {
  overlay o;
  THROUGH_MEMBERS(o)
}

kernel void in_global_memory(UNARY(uchar, overlay)) { THROUGH_MEMBERS(out[ID]) }

kernel void in_local_memory(global const uchar *a, local overlay *shared, global overlay *out) {
  THROUGH_MEMBERS(shared[LID])
}

// A copy must move the bytes that are padding to the first member, and those beyond it.
typedef union {
  struct {
    uchar tag;
    uint value;
  } padded;
  uchar bytes[12];
} uneven;

uneven copied(uneven u) { return u; }

kernel void copied_whole(UNARY(uneven, uneven)) {
  uneven u = copied(a[ID]);
  out[ID] = u;
}
