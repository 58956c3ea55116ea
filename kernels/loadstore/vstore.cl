#include "access.h"

#define STORE(f, n, offset, p) v##f##n(u.v##n, offset, p);
#define ACCESS(offset, p) EACH_VECTOR(STORE, store, offset, p)
#define TYPE(name, T) STORE_KERNEL(name, ACCESS, T, T, T)

TYPE(vstore_of_char, char)
TYPE(vstore_of_uchar, uchar)
TYPE(vstore_of_short, short)
TYPE(vstore_of_ushort, ushort)
TYPE(vstore_of_int, int)
TYPE(vstore_of_uint, uint)
TYPE(vstore_of_float, float)
#ifdef HAS_INT64
TYPE(vstore_of_long, long)
TYPE(vstore_of_ulong, ulong)
#endif
#ifdef cl_khr_fp16
TYPE(vstore_of_half, half)
#endif
#ifdef cl_khr_fp64
TYPE(vstore_of_double, double)
#endif
