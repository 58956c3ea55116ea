#define SATURATE(name, function, T)                                       \
  kernel void name(global const T *x, global const T *y, global T *out) { \
    size_t i = get_global_id(0);                                          \
    out[i] = function(x[i], y[i]);                                        \
  }

SATURATE(add_char, add_sat, char)
SATURATE(sub_char, sub_sat, char)
SATURATE(add_uchar, add_sat, uchar)
SATURATE(sub_uchar, sub_sat, uchar)
SATURATE(add_short, add_sat, short)
SATURATE(sub_short, sub_sat, short)
SATURATE(add_ushort, add_sat, ushort)
SATURATE(sub_ushort, sub_sat, ushort)
SATURATE(add_int, add_sat, int)
SATURATE(sub_int, sub_sat, int)
SATURATE(add_uint, add_sat, uint)
SATURATE(sub_uint, sub_sat, uint)
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
SATURATE(add_long, add_sat, long)
SATURATE(sub_long, sub_sat, long)
SATURATE(add_ulong, add_sat, ulong)
SATURATE(sub_ulong, sub_sat, ulong)
#endif
