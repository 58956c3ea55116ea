#include "access.h"

// Conversions are slow to compile. Outside global memory each width has one rounding mode, and together they have all.
#define STORE(f, n, offset, p)                          \
  switch (here == GLOBAL ? rounding : (n + here) % 5) { \
    case 0: v##f##n(u.v##n, offset, p); break;          \
    case 1: v##f##n##_rte(u.v##n, offset, p); break;    \
    case 2: v##f##n##_rtz(u.v##n, offset, p); break;    \
    case 3: v##f##n##_rtp(u.v##n, offset, p); break;    \
    case 4: v##f##n##_rtn(u.v##n, offset, p); break;    \
  }
#define PACKED(offset, p)                               \
  if (width == 1) { STORE(store_half, , offset, p) }    \
  EACH_VECTOR(STORE, store_half, offset, p)
#define ALIGNED(offset, p) EACH_VECTOR(STORE, storea_half, offset, p)

STORE_KERNEL(vstore_half_of_float, PACKED, half, ushort, float)
STORE_KERNEL(vstorea_half_of_float, ALIGNED, half, ushort, float)
#ifdef cl_khr_fp64
STORE_KERNEL(vstore_half_of_double, PACKED, half, ushort, double)
STORE_KERNEL(vstorea_half_of_double, ALIGNED, half, ushort, double)
#endif
