#include "access.h"

#define PACKED(offset, p)                      \
  if (width == 1) u.v = vload_half(offset, p); \
  EACH_VECTOR(LOAD, load_half, offset, p)
#define ALIGNED(offset, p) EACH_VECTOR(LOAD, loada_half, offset, p)

LOAD_KERNEL(vload_half_of_float, PACKED, half, ushort, float)
LOAD_KERNEL(vloada_half_of_float, ALIGNED, half, ushort, float)
