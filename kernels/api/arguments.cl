// The chars make each wider argument need padding before it.
#define BY_VALUE(name, T)                                                                                  \
  kernel void name(global T *dst, char c0, T v1, char c1, T##2 v2, char c2, T##3 v3, char c3, T##4 v4,     \
                   char c4, T##8 v8, char c5, T##16 v16) {                                                 \
    dst[0] = c0, dst[1] = v1;                                                                              \
    dst[2] = c1, vstore2(v2, 0, dst + 3);                                                                  \
    dst[5] = c2, vstore3(v3, 0, dst + 6);                                                                  \
    dst[9] = c3, vstore4(v4, 0, dst + 10);                                                                 \
    dst[14] = c4, vstore8(v8, 0, dst + 15);                                                                \
    dst[23] = c5, vstore16(v16, 0, dst + 24);                                                              \
  }

BY_VALUE(by_value_char, char)
BY_VALUE(by_value_uchar, uchar)
BY_VALUE(by_value_short, short)
BY_VALUE(by_value_ushort, ushort)
BY_VALUE(by_value_int, int)
BY_VALUE(by_value_uint, uint)
BY_VALUE(by_value_float, float)
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
BY_VALUE(by_value_long, long)
BY_VALUE(by_value_ulong, ulong)
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
BY_VALUE(by_value_double, double)
#endif

kernel void read_unless_null(global uint *dst, global const uint *g, constant uint *c) {
  dst[0] = g ? g[0] : 1;
  dst[1] = c ? c[0] : 2;
}

kernel void skip_unused(global uint *unused_buffer, uint a, local uint *unused_local, uint4 unused_vector,
                        global uint *dst, uint b) {
  dst[0] = a;
  dst[1] = b;
}

// Fills three local arguments and an array, and only then reads them: any overlap shows.
kernel void share_local(global uint *dst, local uchar *bytes, local uint4 *vectors, local ushort *shorts, uint n) {
  local uint fixed[5];
  uint id = get_local_id(0), group = get_group_id(0);
  for (uint i = id; i < n; i += get_local_size(0)) {
    bytes[i] = i + group;
    vectors[i] = (uint4)(1, 2, 3, 4) * (i + group);
    shorts[i] = 1000 + i;
  }
  for (uint i = id; i < 5; i += get_local_size(0))
    fixed[i] = 77 * i + group;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint sum = (size_t)vectors % sizeof(uint4) + (size_t)shorts % sizeof(ushort);
  for (uint i = 0; i < n; i++)
    sum = sum * 31 + bytes[i] + vectors[i].x + vectors[i].w + shorts[i] + fixed[(i + id) % 5];
  dst[get_global_id(0)] = sum;
}

// optional has n elements: one for each work-item, or none.
kernel void optional_local(global uint *dst, local uint *before, local uint *optional, local uint *after, uint n) {
  uint id = get_local_id(0), opposite = get_local_size(0) - 1 - id, mine = get_global_id(0);
  before[id] = mine;
  if (n)
    optional[id] = n * mine;
  after[id] = 1000 * mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  dst[mine] = before[opposite] + (n ? optional[opposite] : 0) + after[opposite];
}
