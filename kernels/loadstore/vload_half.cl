#include "access.h"

#define PACKED(offset, p)                              \
  if (width == 1) u.v = vload_half(offset, p);         \
  EACH_VECTOR(LOAD, vload_half, offset, p)
#define ALIGNED(offset, p) EACH_VECTOR(LOAD, vloada_half, offset, p)

LOAD_KERNEL(vload_half_of_float, PACKED, half, ushort, float)
LOAD_KERNEL(vloada_half_of_float, ALIGNED, half, ushort, float)
