#include "language/shapes.cl"

#define COPY(name, T) kernel void name(UNARY(T, T)) { out[ID] = a[ID]; }
COPY(compiler_copy_buffer, float)
COPY(compiler_uint2_copy, uint2)
COPY(compiler_uint3_copy, uint3)
COPY(compiler_uint8_copy, uint8)
COPY(compiler_uint16_copy, uint16)

kernel void compiler_uint3_unaligned_copy(UNARY(uint, uint)) { vstore3(vload3(ID, a), ID, out); }

kernel void compiler_copy_buffer_row(BINARY(uint, uint, uint)) {
  for (uint i = ID; i < b[1]; i += b[0])
    out[i] = a[i];
}

// Neighbouring bytes belong to different work-items, and some to none.
#define SCATTER(name, T) kernel void name(BINARY(uint, T, T)) { out[a[ID]] = b[ID]; }
SCATTER(compiler_byte_scatter, char)
SCATTER(compiler_short_scatter, short)

#define FILL(name, T) kernel void name(global T *out) { out[ID] = ID % 125 + 2; }
FILL(compiler_write_only, int)
FILL(compiler_write_only_bytes, char)
FILL(compiler_write_only_shorts, short)

kernel void compiler_array4(global const uint4 *in, int ahead, global uint4 *out) {
  in += ID + ahead;
  out += ID + ahead;
  int back = ID % 4 - 4 * ahead;
  ((global uint *)out)[back] = ((global const uint *)in)[back];
}

kernel void compiler_mixed_pointer(TERNARY(uint, uint, uchar, uint)) {
  global const uint *from;
  switch (c[ID] % 5) {
  case 0:
  case 3: from = a; break;
  default: from = b;
  }
  out[ID] = from[ID];
}

kernel void compiler_mixed_pointer1(global const uint *in, global uint *odd, global uint *even) {
  global uint *to = in[ID] & 1 ? odd : even;
  to[ID] = in[ID];
}

kernel void compiler_function_constant(constant short *table, int offset, global int *out) {
  out[ID] = table[ID % 69] + offset;
}

kernel void compiler_function_constant0(constant uint *words, constant char *bytes, uint offset, global uint *out) {
  out[ID] = words[ID % 69] + bytes[0] + bytes[ID % 7] + offset;
}

typedef struct {
  char tag;
  int value;
  short pair[2];
} padded;

typedef struct {
  char name[7];
  int4 lanes;
} named;

constant int answer = 42;
constant int primes[5] = {2, 3, 5, 7, 11};
constant int4 corner = (int4)(-1, 20, -300, 4000);
constant int3 triples[2] = {(int3)(1, 2, 3), (int3)(-4, -5, -6)};
constant char4 quads[3] = {(char4)(1, -2, 3, -4), (char4)(5), (char4)(-128, 127, 0, 9)};
constant padded records[3] = {{'a', -100000, {1, -2}}, {'b', 200000, {3, -4}}, {'c', 7}};
constant named people[2] = {{"kernel", (int4)(1, 2, 3, 4)}, {"cl", (int4)(-5, -6, -7, -8)}};
constant int zeros[6] = {0};
constant padded blank[2] = {{0}};

kernel void compiler_global_constant(UNARY(uint, int8)) {
  uint i = a[ID];
  out[ID] = (int8)(answer, primes[3], primes[i % 5], corner.z, corner);
}

kernel void compiler_global_constant1(UNARY(uint, int8)) {
  uint i = a[ID];
  out[ID] = (int8)(triples[i % 2], triples[1].z, convert_int4(quads[i % 3]));
}

kernel void compiler_global_constant2(UNARY(uint, int8)) {
  uint i = a[ID];
  padded copy = records[i % 3];
  out[ID] = (int8)(copy.tag, copy.value, records[i % 3].pair[i / 4 % 2], people[i % 2].name[i % 7], people[i % 2].lanes);
}

kernel void compiler_global_constant3(UNARY(uint, int4)) {
  uint i = a[ID];
  out[ID] = (int4)(zeros[i % 6], blank[i % 2].tag, blank[i % 2].pair[i / 2 % 2], blank[1].value) + primes[i % 5];
}

constant short shorts[3] = {-32768, 258, 32767};

kernel void compiler_global_constant_2(BINARY(uint, short, int2)) {
  out[ID] = (int2)(primes[a[ID] % 5], shorts[a[ID] % 3]) + b[ID];
}

#ifdef HAS_LONG
constant long longs[3] = {-2, 0x123456789abL, -0x7000000000000001L};

kernel void compiler_global_constant_2_long(BINARY(uint, int, long)) { out[ID] = longs[a[ID] % 3] + b[ID]; }
#endif
