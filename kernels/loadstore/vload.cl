#include "access.h"

#define ACCESS(offset, p) EACH_VECTOR(LOAD, load, offset, p)
#define TYPE(name, T) LOAD_KERNEL(name, ACCESS, T, T, T)

TYPE(vload_of_char, char)
TYPE(vload_of_uchar, uchar)
TYPE(vload_of_short, short)
TYPE(vload_of_ushort, ushort)
TYPE(vload_of_int, int)
TYPE(vload_of_uint, uint)
TYPE(vload_of_float, float)
#ifdef HAS_INT64
TYPE(vload_of_long, long)
TYPE(vload_of_ulong, ulong)
#endif
#ifdef cl_khr_fp16
TYPE(vload_of_half, half)
#endif
#ifdef cl_khr_fp64
TYPE(vload_of_double, double)
#endif
