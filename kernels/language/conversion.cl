// An assignment converts as a cast does, and by other code in a compiler than convert_T. Some work-items sit out.
#include "language/shapes.cl"

// The labels are the values of the host's element.Kind.
#define TO(T, label) case label: ((global T *)out)[ID] = in[ID]; break;
#define TO_NARROW TO(char, 0) TO(uchar, 1) TO(short, 2) TO(ushort, 3) TO(int, 4) TO(uint, 5) TO(float, 9)
#ifdef HAS_LONG
#define TO_LONGS TO(long, 6) TO(ulong, 7)
#else
#define TO_LONGS
#endif
#ifdef HAS_DOUBLE
#define TO_DOUBLE TO(double, 10)
#else
#define TO_DOUBLE
#endif

#define FROM(name, From)                                                                                               \
  kernel void name(global const From *in, int to, global void *out) {                                                  \
    if (ID % 7 != 3)                                                                                                   \
      switch (to) { TO_NARROW TO_LONGS TO_DOUBLE }                                                                     \
  }

FROM(from_char, char)
FROM(from_uchar, uchar)
FROM(from_short, short)
FROM(from_ushort, ushort)
FROM(from_int, int)
FROM(from_uint, uint)
FROM(from_float, float)
#ifdef HAS_LONG
FROM(from_long, long)
FROM(from_ulong, ulong)
#endif
#ifdef HAS_DOUBLE
FROM(from_double, double)
#endif
