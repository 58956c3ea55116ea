constant uint plain_table[2] = {3, 5};
__constant uint prefixed_table[2] = {7, 11};

// Each value passes through every address space, in both spellings, and changes work-item in local memory.
__kernel void address_spaces(global const uint *plain_src, __global uint *prefixed_dst, constant uint *plain_factor,
                             __constant uint *prefixed_factor, local uint *plain_given, __local uint *prefixed_given) {
  local uint plain_own[4];
  __local uint prefixed_own[4];
  private uint id = get_local_id(0);
  __private uint x = plain_src[get_global_id(0)];
  private uint *plain_pointer = &x;
  __private uint *prefixed_pointer = plain_pointer;
  plain_own[id] = *plain_pointer * plain_table[id % 2];
  prefixed_own[id] = *prefixed_pointer * prefixed_table[id % 2];
  plain_given[id] = x * plain_factor[0];
  prefixed_given[id] = x * prefixed_factor[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  prefixed_dst[get_global_id(0)] =
      plain_own[(id + 1) % 4] + prefixed_own[(id + 2) % 4] + plain_given[(id + 3) % 4] + prefixed_given[id];
}

#define SIZES(T)                                                                                               \
  *dst++ = sizeof(T), *dst++ = sizeof(T##2), *dst++ = sizeof(T##3), *dst++ = sizeof(T##4), *dst++ = sizeof(T##8), \
  *dst++ = sizeof(T##16)

kernel void type_sizes(global uint *dst) {
  SIZES(char), SIZES(uchar), SIZES(short), SIZES(ushort), SIZES(int), SIZES(uint), SIZES(float);
  *dst++ = sizeof(size_t), *dst++ = sizeof(ptrdiff_t), *dst++ = sizeof(intptr_t), *dst++ = sizeof(uintptr_t);
  bool truth = 256;
  *dst++ = truth;
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
  SIZES(long), SIZES(ulong);
#endif
}

kernel void selectors(global const uint16 *src, global uint8 *dst) {
  uint16 v = src[0];
  dst[0] = v.lo;
  dst[1] = v.hi;
  dst[2] = v.even;
  dst[3] = v.odd;
  dst[4] = (uint8)(v.s0aF, v.s7, v.hi.odd.wzyx);
}
