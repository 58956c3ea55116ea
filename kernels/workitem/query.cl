// The work-item functions. The host gives the launch's offset and size, so that only get_global_id has a say in where
// a result goes, and an id that is out of range writes nothing.

// In the order of the functions and forms in cases/builtin/workitem.
enum {
  GLOBAL_SIZE, GLOBAL_ID, LOCAL_SIZE, LOCAL_ID, NUM_GROUPS, GROUP_ID, GLOBAL_OFFSET, ENQUEUED_LOCAL_SIZE,
  WORK_DIM, GLOBAL_LINEAR_ID, LOCAL_LINEAR_ID
};
enum { LITERAL, UNIFORM, PER_ITEM };

// A size_t cannot cross to the host, and not every device has ulong: it goes as its low and high words.
#define WORDS(value) (uint2)((uint)(value), (uint)((value) >> 16 >> 16))
#define WIDE(words) ((size_t)(words).y << 16 << 16 | (words).x)

// linear_index returns -1 for a work-item that the launch does not have. size.w is the number of dimensions.
int linear_index(uint8 offset, uint4 size) {
  size_t x = get_global_id(0) - WIDE(offset.s01);
  size_t y = size.w > 1 ? get_global_id(1) - WIDE(offset.s23) : 0;
  size_t z = size.w > 2 ? get_global_id(2) - WIDE(offset.s45) : 0;
  return x < size.x && y < size.y && z < size.z ? (int)(x + size.x * (y + size.y * z)) : -1;
}

#define ASK(label, f, a, b, c)                                                                                     \
  case label:                                                                                                      \
    if (form == UNIFORM) answer = f(indices[0]);                                                                   \
    else if (form == PER_ITEM) answer = f(indices[i % count]);                                                     \
    else if (indices[0] == a) answer = f(a);                                                                       \
    else if (indices[0] == b) answer = f(b);                                                                       \
    else answer = f(c);                                                                                            \
    break;

#if __OPENCL_C_VERSION__ >= 200
#define ASK_2_0(a, b, c)                                                                                           \
  ASK(ENQUEUED_LOCAL_SIZE, get_enqueued_local_size, a, b, c)                                                       \
  case GLOBAL_LINEAR_ID: answer = get_global_linear_id(); break;                                                   \
  case LOCAL_LINEAR_ID: answer = get_local_linear_id(); break;
#else
#define ASK_2_0(a, b, c)
#endif

// a, b and c are the indices that the kernel has as literals.
#define QUERY(name, a, b, c)                                                                                       \
  kernel void name(global uint2 *out, uint8 offset, uint4 size, global const uint *indices, int count,             \
                   int function, int form) {                                                                       \
    int i = linear_index(offset, size);                                                                            \
    if (i < 0) return;                                                                                             \
    size_t answer = 0;                                                                                             \
    switch (function) {                                                                                            \
      ASK(GLOBAL_SIZE, get_global_size, a, b, c)                                                                   \
      ASK(GLOBAL_ID, get_global_id, a, b, c)                                                                       \
      ASK(LOCAL_SIZE, get_local_size, a, b, c)                                                                     \
      ASK(LOCAL_ID, get_local_id, a, b, c)                                                                         \
      ASK(NUM_GROUPS, get_num_groups, a, b, c)                                                                     \
      ASK(GROUP_ID, get_group_id, a, b, c)                                                                         \
      ASK(GLOBAL_OFFSET, get_global_offset, a, b, c)                                                               \
      ASK_2_0(a, b, c)                                                                                             \
      case WORK_DIM: answer = get_work_dim(); break;                                                               \
    }                                                                                                              \
    out[i] = WORDS(answer);                                                                                        \
  }

QUERY(query, 0, 1, 2)
QUERY(query_beyond, 3, 4, 0xffffffff)

#define RECORD(d)                                                                                                  \
  out[12 * i + d] = get_local_size(d);                                                                             \
  out[12 * i + 3 + d] = get_local_id(d);                                                                           \
  out[12 * i + 6 + d] = get_num_groups(d);                                                                         \
  out[12 * i + 9 + d] = get_group_id(d);

// The driver may choose another local size at each launch, so one launch records all that depends on it.
kernel void grouping(global uint *out, uint8 offset, uint4 size) {
  int i = linear_index(offset, size);
  if (i < 0) return;
  RECORD(0) RECORD(1) RECORD(2)
}

// The index is a loop's counter, which the compiler may unroll or leave.
#define IN_LOOP(name, f)                                                                                           \
  kernel void name(global uint *out) {                                                                             \
    size_t i = get_global_id(0) + get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2)); \
    for (uint d = 0; d < 3; d++) out[3 * i + d] = f(d);                                                            \
  }

IN_LOOP(loop_get_global_size, get_global_size)
IN_LOOP(loop_get_global_id, get_global_id)
IN_LOOP(loop_get_local_size, get_local_size)
IN_LOOP(loop_get_local_id, get_local_id)
IN_LOOP(loop_get_num_groups, get_num_groups)
IN_LOOP(loop_get_group_id, get_group_id)
IN_LOOP(loop_get_global_offset, get_global_offset)
