// Intel's block reads and writes, built for one type T whose functions end in SUFFIX. A partial sub-group may not
// call them, so a work-group that has one does not. Each work-item has 16 elements of data.
#include "frame.h"

#define JOIN(a, b, c) a##b##c
#define NAME(a, b, c) JOIN(a, b, c)
#define READ(n) NAME(intel_sub_group_block_read, SUFFIX, n)
#define WRITE(n) NAME(intel_sub_group_block_write, SUFFIX, n)

#ifdef WIDTH
#define AT_WIDTH(n) if (WIDTH == n && whole)
#else
#define AT_WIDTH(n) if (width == n && whole)
#endif

#ifdef HAS_16
#define IF_16(statement) AT_WIDTH(16) statement;
#else
#define IF_16(statement)
#endif

#define READS(place)                                                                       \
  AT_WIDTH(1) *mine = READ()(place);                                                       \
  AT_WIDTH(2) vstore2(READ(2)(place), 0, mine);                                            \
  AT_WIDTH(4) vstore4(READ(4)(place), 0, mine);                                            \
  AT_WIDTH(8) vstore8(READ(8)(place), 0, mine);                                            \
  IF_16(vstore16(READ(16)(place), 0, mine))
#define WRITES(place)                                                                      \
  AT_WIDTH(1) WRITE()(place, *mine);                                                       \
  AT_WIDTH(2) WRITE(2)(place, vload2(0, mine));                                            \
  AT_WIDTH(4) WRITE(4)(place, vload4(0, mine));                                            \
  AT_WIDTH(8) WRITE(8)(place, vload8(0, mine));                                            \
  IF_16(WRITE(16)(place, vload16(0, mine)))

// first counts the work-items in the sub-groups before this one.
#define BLOCK_KERNEL(name, parameter, ACCESS)                                              \
  kernel void name(parameter, global T *data, global uint4 *seats, int width, int shift) { \
    IN_SUB_GROUP                                                                           \
    bool whole = get_local_size(0) % most == 0;                                            \
    global T *mine = data + 16 * ITEM;                                                     \
    int first = get_group_id(0) * get_local_size(0) + get_sub_group_id() * most;           \
    ACCESS                                                                                 \
  }

#ifdef IMAGE
#define IMAGE_AND_CORNER image, (int2)(8 * first + shift, 1 + (int)get_group_id(0))
BLOCK_KERNEL(block_read, read_only image2d_t image, READS(IMAGE_AND_CORNER))
BLOCK_KERNEL(block_write, write_only image2d_t image, WRITES(IMAGE_AND_CORNER))
#else
#define START memory + 16 * first + shift / sizeof(T)
BLOCK_KERNEL(block_read, global const T *memory, READS(START))
BLOCK_KERNEL(block_write, global T *memory, WRITES(START))
#endif
