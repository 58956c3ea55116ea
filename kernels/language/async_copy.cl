// A work-group copies a tile in, reverses it and copies it out. The counts are not multiples of the group's size.
#include "language/shapes.cl"

#define COUNT 21
#define GATHER 3
#define SCATTER 2

#define PLAIN_IN(to, from, event) async_work_group_copy(to, from + GROUP * COUNT, COUNT, event)
#define PLAIN_OUT(to, from, event) async_work_group_copy(to + GROUP * COUNT, from, COUNT, event)
#define STRIDED_IN(to, from, event)                                                                                    \
  async_work_group_strided_copy(to, from + GROUP * COUNT * GATHER, COUNT, GATHER, event)
#define STRIDED_OUT(to, from, event)                                                                                   \
  async_work_group_strided_copy(to + GROUP * COUNT * SCATTER, from, COUNT, SCATTER, event)

#define WIDTHS(STEP, T, FORM)                                                                                          \
  STEP(T, 0, FORM) STEP(T##2, 1, FORM) STEP(T##3, 2, FORM) STEP(T##4, 3, FORM) STEP(T##8, 4, FORM) STEP(T##16, 5, FORM)
#define PARAMETERS(V, k, FORM) , global const V *in##k, global V *out##k
#define DECLARE(V, k, FORM) local V tile##k[COUNT], reversed##k[COUNT];
#define COPY_IN(V, k, FORM)                                                                                            \
  prefetch(in##k + GROUP * COUNT, COUNT);                                                                              \
  events[k] = FORM##_IN(tile##k, in##k, 0);
#define REVERSE(V, k, FORM) reversed##k[count - 1 - i] = tile##k[i];
#define COPY_OUT(V, k, FORM) events[k] = FORM##_OUT(out##k, reversed##k, 0);

#define COPIES(name, T, FORM)                                                                                          \
  kernel void name(uint count WIDTHS(PARAMETERS, T, FORM)) {                                                           \
    WIDTHS(DECLARE, T, FORM)                                                                                           \
    event_t events[6];                                                                                                 \
    WIDTHS(COPY_IN, T, FORM)                                                                                           \
    wait_group_events(6, events);                                                                                      \
    for (uint i = LID; i < count; i += SIZE) {                                                                         \
      WIDTHS(REVERSE, T, FORM)                                                                                         \
    }                                                                                                                  \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                                      \
    WIDTHS(COPY_OUT, T, FORM)                                                                                          \
    wait_group_events(6, events);                                                                                      \
  }

COPIES(plain_char, char, PLAIN)
COPIES(plain_uchar, uchar, PLAIN)
COPIES(plain_short, short, PLAIN)
COPIES(plain_ushort, ushort, PLAIN)
COPIES(plain_int, int, PLAIN)
COPIES(plain_uint, uint, PLAIN)
COPIES(plain_float, float, PLAIN)
COPIES(strided_char, char, STRIDED)
COPIES(strided_uchar, uchar, STRIDED)
COPIES(strided_short, short, STRIDED)
COPIES(strided_ushort, ushort, STRIDED)
COPIES(strided_int, int, STRIDED)
COPIES(strided_uint, uint, STRIDED)
COPIES(strided_float, float, STRIDED)
#ifdef HAS_LONG
COPIES(plain_long, long, PLAIN)
COPIES(plain_ulong, ulong, PLAIN)
COPIES(strided_long, long, STRIDED)
COPIES(strided_ulong, ulong, STRIDED)
#endif
#ifdef HAS_DOUBLE
COPIES(plain_double, double, PLAIN)
COPIES(strided_double, double, STRIDED)
#endif
#ifdef cl_khr_fp16
COPIES(plain_half, half, PLAIN)
COPIES(strided_half, half, STRIDED)
#endif

// The kernels below reverse tiles of count words.

kernel void shared_event(global const uint *in, uint count, local uint *tile, global uint *out) {
  uint some = count / 3;
  event_t both = async_work_group_copy(tile, in + GROUP * count, some, 0);
  both = async_work_group_copy(tile + some, in + GROUP * count + some, count - some, both);
  wait_group_events(1, &both);
  for (uint i = LID; i < count; i += SIZE)
    out[GROUP * count + i] = tile[count - 1 - i];
}

// The next piece is on its way while the work-items use this one.
kernel void pipelined(global const uint *in, uint count, local uint *tile, global uint *out) {
  const uint piece = 8;
  in += GROUP * count;
  event_t coming = async_work_group_copy(tile, in, min(piece, count), 0);
  for (uint start = 0; start < count; start += piece) {
    wait_group_events(1, &coming);
    uint next = start + piece;
    if (next < count)
      coming = async_work_group_copy(tile + next, in + next, min(piece, count - next), 0);
    for (uint i = start + LID; i < min(next, count); i += SIZE)
      out[GROUP * count + count - 1 - i] = tile[i];
  }
}

// Every work-item of the group shares in the copy, not only those of its first row.
kernel void in_three_dimensions(global const uint *in, uint count, local uint *tile, global uint *out) {
  uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  uint lid = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  event_t copied = async_work_group_copy(tile, in + GROUP * count, count, 0);
  wait_group_events(1, &copied);
  for (uint i = lid; i < count; i += size)
    out[GROUP * count + i] = tile[count - 1 - i];
}
