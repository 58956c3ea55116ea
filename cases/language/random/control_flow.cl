kernel void control_flow_00(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong2 a = ((global const ulong2 *)(in + 0))[ID];
  long b = ((global const long *)(in + 6144))[ID];
  uchar2 c = ((global const uchar2 *)(in + 9216))[ID];
  ulong d = ((global const ulong *)(in + 9984))[ID];
  long e = ((global const long *)(in + 13056))[ID];
  uint u = ((global const uint *)(in + 16128))[GROUP * SIZE];
  for (uint i6 = 0, i6_end = (u % 4u); i6 < i6_end; i6++) {
    for (uint i7 = 0, i7_end = 2u; i7 < i7_end; i7++) {
      b ^= (~((long)i6));
      if (((convert_short((convert_short(a.y) & ((short)(1)))) == ((short)(0))) || (convert_short(e) >= convert_short(u)))) {
        if ((as_char(c.y) > as_char(c.x))) continue;
        b ^= e;
        c += (c - c.yy);
      }
      switch ((((uint)b) % 5u)) {
      case 3:
        a.xy += ((ulong2)(a.x, as_ulong(b)));
        break;
      case 1:
        e ^= ((long)c.y);
        break;
      case 4:
        a -= (a.xx ^ convert_ulong2((convert_short2(((ulong2)(d))) < convert_short2(((long2)(e))))));
      }
    }
  }
  e = as_long((as_ulong(e) - as_ulong((((long)as_int(u)) + ((long)as_int(u))))));
  if (any(((convert_long2_sat(convert_short2(((ulong2)(d)))) & ((long2)(1L))) != ((long2)(0L))))) {
    for (uint i8 = 0, i8_end = (u % 4u); i8 < i8_end; i8++) {
      c += mul_hi(c.xy, convert_uchar2(((uint2)(i8))));
      c += rotate(c, convert_uchar2(((long2)(b))));
    }
    for (uint i9 = 0, i9_end = 3u; i9 < i9_end; i9++) {
      d += (as_ulong(e) >> a.y);
      if ((convert_char((convert_char(i9) & ((char)(2)))) != ((char)(0)))) continue;
    }
    a.xy += mul_hi(as_ulong2(((long2)(b))), as_ulong2(((long2)(b))));
  }
  for (uint i10 = 0, i10_end = 2u; i10 < i10_end; i10++) {
    for (uint i11 = 0, i11_end = 2u; i11 < i11_end; i11++) {
      if (((~i11) > (u << u))) {
        c.x = ((uchar)(c.x - c.y));
        a.x += (as_ulong(e) + a.x);
      }
      if ((((u & 4u) == 0u) && (u < i11))) {
        if (((((ushort)c.x) >= ((ushort)b)) && (((i11 >> ((uint)d)) % 4u) == 0u))) goto done;
        d -= abs_diff(as_ulong(b), d);
        e = as_long((as_ulong(e) - as_ulong((e & as_long(a.x)))));
      } else {
        a.x += (((ulong)i11) + d);
        a.yx = a.xy;
        a.y -= convert_ulong_sat(((ushort)i10));
      }
      c += (convert_uchar2(((long2)(b))) << convert_uchar2(((uint2)(i11))));
    }
    if (((((long)i10) & 3L) != 0L)) break;
    for (uint i12 = 0, i12_end = 2u; i12 < i12_end; i12++) {
      a.y += (d / ((d & 288230376151711743UL) | 1UL));
      for (uint i13 = 0, i13_end = (i12 % 4u); i13 < i13_end; i13++) {
        if (any(((convert_ulong2(((uint2)(u))) & ((ulong2)(3UL))) == ((ulong2)(0UL))))) continue;
      }
    }
  }
  done:
  ((global ulong2 *)(out + 0))[ID] = a;
  ((global long *)(out + 6144))[ID] = b;
  ((global uchar2 *)(out + 9216))[ID] = c;
  ((global ulong *)(out + 9984))[ID] = d;
  ((global long *)(out + 13056))[ID] = e;
}

kernel void control_flow_01(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong a = ((global const ulong *)(in + 0))[ID];
  long b = ((global const long *)(in + 3072))[ID];
  uint c = ((global const uint *)(in + 6144))[ID];
  uint d = ((global const uint *)(in + 7680))[ID];
  int2 e = ((global const int2 *)(in + 9216))[ID];
  uint u = ((global const uint *)(in + 12288))[GROUP * SIZE];
  switch ((u % 5u)) {
  case 2:
    a += sub_sat(18446744073709551614UL, a);
    break;
  case 0:
    if ((((b & 4L) != 0L) || ((b & 1L) != 0L))) {
      for (uint i6 = 0, i6_end = (((uint)as_ulong(b)) % 4u); i6 < i6_end; i6++) {
        e.x ^= (any((((uint4)(u)) < ((uint4)(c)))) ? as_int(d) : convert_int(b));
      }
      for (uint i7 = 0, i7_end = ((as_uint(e.y) * as_uint(e.x)) % 4u); i7 < i7_end; i7++) {
        d += (i7 << c);
      }
      d ^= ((convert_short(u) >= convert_short(a)) ? c : u);
    }
    break;
  case 1:
    d -= (~d);
    break;
  }
  if (all(((convert_char4_sat(as_int4(((uint4)(d)))) & ((char4)(1))) != ((char4)(0))))) {
    for (uint i8 = 0, i8_end = ((c + as_uint(e.y)) % 4u); i8 < i8_end; i8++) {
      switch (((d | 0u) % 5u)) {
      case 1:
        a ^= (a ^ as_ulong(b));
      case 4:
        if ((convert_short((convert_short(u) & ((short)(4)))) == ((short)(0)))) continue;
        break;
      case 0:
        if (any((convert_ushort4(((uint4)(c))) <= convert_ushort4(((uint4)(u)))))) continue;
      }
      if ((((ushort)d) >= ((ushort)u))) {
        b ^= ((d <= as_uint(e.x)) ? b : b);
        c ^= as_uint(as_int(c));
      } else {
        if (any(((convert_uchar4(((uint4)(c))) & ((uchar4)(3))) != ((uchar4)(0))))) break;
        b = as_long((as_ulong(b) + as_ulong((any((e.yyxx <= as_int4(((uint4)(u))))) ? ((long)e.y) : (-4241593L)))));
      }
      c += (c ^ 3u);
    }
    for (uint i9 = 0, i9_end = (u % 4u); i9 < i9_end; i9++) {
      if ((convert_char((convert_char(b) - convert_char((i9 > 4294944105u)))) < convert_char(i9))) {
        d ^= (~c);
      }
      if (((as_ulong(b) + ((ulong)(convert_char((convert_char(i9) & ((char)(3)))) != ((char)(0))))) <= 15327980429594556598UL)) {
        b = as_long((as_ulong(b) + as_ulong(clz(b))));
      } else {
        b ^= as_long4(((ulong4)(a))).w;
        b = as_long((as_ulong(b) + as_ulong(clz(((long)c)))));
        e.yx = as_int2((as_uint2(e.yx) - as_uint2(as_int2((as_uint2(e.xx) - as_uint((-663768138)))))));
      }
    }
    for (uint i10 = 0, i10_end = (as_uint(e.y) % 4u); i10 < i10_end; i10++) {
      if (all((abs_diff(convert_uchar2(((long2)(b))), convert_uchar2(((uint2)(c)))) < ((uchar2)(240, 128))))) {
        d ^= (c + as_uint(e.y));
        b = as_long((as_ulong(b) - as_ulong((as_long(a) ^ ((long)(((ushort)(((ushort)e.y) & ((ushort)(1)))) == ((ushort)(0))))))));
        d -= convert_uint_sat(((uchar)e.x));
      }
      if ((((uchar)(convert_uchar_sat(convert_short(c)) & ((uchar)(1)))) == ((uchar)(0)))) {
        b ^= add_sat(741143737001L, b);
        if ((all((convert_ushort2(((uint2)(i10))) <= convert_ushort2(((uint2)(c))))) && ((rhadd(c, i10) % 4u) == 0u))) goto done;
      } else {
        if ((((uchar)u) >= ((uchar)a))) break;
      }
    }
  }
  for (uint i11 = 0, i11_end = 2u; i11 < i11_end; i11++) {
    e.x = as_int((as_uint(e.x) - as_uint((e.x | 755373403))));
    e.xy = as_int2((as_uint2(e.xy) - as_uint2((((as_int2(((uint2)(c))) & ((int2)(2))) == ((int2)(0))) ? as_int2(((uint2)(i11))) : as_int2(((uint2)(i11)))))));
  }
  for (uint i12 = 0, i12_end = (c % 4u); i12 < i12_end; i12++) {
    if (((rotate(b, 8306254310143425055L) & 3L) != 0L)) {
      for (uint i13 = 0, i13_end = (bitselect(as_uint(e.x), 2568u, i12) % 4u); i13 < i13_end; i13++) {
        a ^= (((ulong)i13) + a);
        e = e.yx;
        if (((convert_short((convert_short(e.y) & ((short)(2)))) != ((short)(0))) && (((u + as_uint((convert_short(i12) >= convert_short(d)))) % 4u) == 0u))) goto done;
      }
      b ^= as_long(abs(b));
    }
  }
  done:
  ((global ulong *)(out + 0))[ID] = a;
  ((global long *)(out + 3072))[ID] = b;
  ((global uint *)(out + 6144))[ID] = c;
  ((global uint *)(out + 7680))[ID] = d;
  ((global int2 *)(out + 9216))[ID] = e;
}

kernel void control_flow_02(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong a = ((global const ulong *)(in + 0))[ID];
  ushort b = ((global const ushort *)(in + 3072))[ID];
  uint c = ((global const uint *)(in + 3840))[ID];
  ulong d = ((global const ulong *)(in + 5376))[ID];
  ulong4 e = ((global const ulong4 *)(in + 8448))[ID];
  uint u = ((global const uint *)(in + 20736))[GROUP * SIZE];
  if ((convert_short((any(((convert_ulong2(((ushort2)(b))) & ((ulong2)(4UL))) == ((ulong2)(0UL)))) ? convert_short(a) : convert_short(d))) < ((short)(2449)))) {
    for (uint i6 = 0, i6_end = 3u; i6 < i6_end; i6++) {
      for (uint i7 = 0, i7_end = ((i6 * u) % 4u); i7 < i7_end; i7++) {
        if (((u & 2u) != 0u)) continue;
        b = ((ushort)(b - ((ushort)u)));
      }
      for (uint i8 = 0, i8_end = (u % 4u); i8 < i8_end; i8++) {
        b = ((ushort)(b - b));
        d -= (e.z | e.x);
      }
    }
    if (all(((((ushort2)(b)) * convert_ushort2(((uint2)(u)))) >= ((ushort2)(b))))) {
      if ((convert_char(b) <= convert_char(a))) {
        a ^= d;
        if ((any((convert_char4(((uint4)(u))) >= convert_char4(((ushort4)(b))))) && ((c % 4u) == 0u))) goto done;
        if (((((uchar)b) >= ((uchar)c)) && ((c % 4u) == 0u))) goto done;
      }
      switch ((u % 5u)) {
      case 2:
        a -= convert_ulong_sat(b);
        break;
      case 4:
        d ^= (a + e.w);
        break;
      case 3:
        c ^= abs(u);
      }
      if ((rotate(d, d) <= d)) {
        if ((all(((convert_ushort4(((uint4)(c))) & ((ushort4)(2))) != ((ushort4)(0)))) && ((((uint4)(c)).x % 4u) == 0u))) goto done;
        if (((convert_char((convert_char(b) & ((char)(1)))) == ((char)(0))) && ((c % 4u) == 0u))) goto done;
        b = ((ushort)(b + ((ushort)(all(((convert_uchar2(e.yw) & ((uchar2)(4))) != ((uchar2)(0)))) ? b : ((ushort)d)))));
      } else {
        e.wyz = e.wzy;
        b = ((ushort)(b - ((ushort)convert_char(d))));
        e.xw -= convert_ulong2_sat(((uint2)(u)));
      }
    }
  }
  if (((((uint)b) & 3u) == 0u)) {
    if (((convert_char(a) > convert_char(b)) && ((c % 4u) == 0u))) goto done;
  } else {
    e.wyz ^= (convert_ulong3(((uint3)(u))) * convert_ulong3(((uint3)(u))));
  }
  if (all(((((((uint2)(c)) >= ((uint2)(u))) ? ((uint2)(u)) : ((uint2)(u))) & ((uint2)(4u))) == ((uint2)(0u))))) {
    if (all((((convert_int4(as_short4(((ushort4)(b)))) + convert_int4(as_short4(((ushort4)(b))))) & ((int4)(2))) != ((int4)(0))))) {
      for (uint i9 = 0, i9_end = (u % 4u); i9 < i9_end; i9++) {
        a ^= as_ulong(((long)b));
      }
      for (uint i10 = 0, i10_end = (u % 4u); i10 < i10_end; i10++) {
        d += (e.y << 15371608616183757756UL);
        c -= hadd(1073741825u, u);
        if ((as_long(d) <= as_long(e.x))) break;
      }
      for (uint i11 = 0, i11_end = 2u; i11 < i11_end; i11++) {
        if (((((uchar)(((uchar)u) & ((uchar)(4)))) != ((uchar)(0))) && ((u % 4u) == 0u))) goto done;
      }
    } else {
      if (all(((((ushort2)(b)) >= convert_ushort2(((ulong2)(a)))) && ((convert_ushort2(((ulong2)(d))) & ((ushort2)(3))) != ((ushort2)(0)))))) {
        b = ((ushort)(b - bitselect(((ushort)d), ((ushort)c), b)));
        b ^= ((ushort)(((ushort)c) - ((ushort)((as_int(u) & 2) != 0))));
        if (((((ushort)(b & ((ushort)(4)))) == ((ushort)(0))) && (((u | c) % 4u) == 0u))) goto done;
      } else {
        e.zxyw += ((ulong4)(e.y));
        d -= (e.z | d);
      }
      if (any(((convert_long2(convert_char2(e.ww)) & ((long2)(2L))) == ((long2)(0L))))) {
        a -= (d & 8002694409140466814UL);
        c ^= (c << 2147483648u);
      } else {
        e += (((ulong4)(d)) ^ a);
      }
      if (((((ushort)u) < b) || (((ushort)(b & ((ushort)(3)))) == ((ushort)(0))))) {
        d -= (e.y >> d);
        a ^= e.xw.x;
        if (((e.z <= 1UL) && ((c % 4u) == 0u))) goto done;
      }
    }
    if (any(((as_short2((as_ushort2(as_short2(((ushort2)(b)))) - as_ushort2(convert_short2((((ulong2)(a)) > ((ulong2)(d))))))) & ((short2)(2))) != ((short2)(0))))) {
      if (((((uchar)(((uchar)d) & ((uchar)(4)))) == ((uchar)(0))) && ((((uint)e.z) % 4u) == 0u))) goto done;
      if (((convert_short((as_short(b) & ((short)(2)))) == ((short)(0))) && ((((uint)d) % 4u) == 0u))) goto done;
    } else {
      c -= (((uint)e.z) << 312402770u);
    }
    for (uint i12 = 0, i12_end = 3u; i12 < i12_end; i12++) {
      if (any(((as_short4((as_ushort4(as_short4(((ushort4)(b)))) + as_ushort4(((convert_ushort4(((uint4)(c))) & ((ushort4)(1))) != ((ushort4)(0)))))) & ((short4)(2))) != ((short4)(0))))) {
        c -= convert_uint_sat(((ushort)a));
        e.zw += (convert_ulong2(((uint2)(c))) + convert_ulong2(((uint2)(u))));
      }
    }
  } else {
    switch ((u % 5u)) {
    case 2:
      for (uint i13 = 0, i13_end = (abs(u) % 4u); i13 < i13_end; i13++) {
        e += (convert_ulong4(((uint4)(u))) - convert_ulong4(((uint4)(i13))));
        a -= min(((ulong)c), e.y);
      }
      break;
    case 1:
      for (uint i14 = 0, i14_end = 2u; i14 < i14_end; i14++) {
        b = ((ushort)(b + ((ushort)((b < ((ushort)u)) ? ((ushort)d) : ((ushort)i14)))));
        c ^= (all((convert_char4(((ushort4)(b))) < convert_char4(((uint4)(c))))) ? u : i14);
      }
      break;
    case 3:
      b = ((ushort)(b + ((ushort)(((ushort)((uchar)u)) + ((ushort)((uchar)a))))));
      break;
    }
    for (uint i15 = 0, i15_end = (((uint)a) % 4u); i15 < i15_end; i15++) {
      for (uint i16 = 0, i16_end = (i15 % 4u); i16 < i16_end; i16++) {
        c ^= popcount(u);
        e.ywx -= (((ulong3)(d)) + d);
      }
    }
    for (uint i17 = 0, i17_end = (c % 4u); i17 < i17_end; i17++) {
      for (uint i18 = 0, i18_end = (c % 4u); i18 < i18_end; i18++) {
        c ^= ((uint4)(i17)).x;
        e.yx -= mul_hi(((ulong2)(a)), ((ulong2)(18446744073709551551UL)));
      }
    }
  }
  d ^= ((ulong)((uchar)c));
  done:
  ((global ulong *)(out + 0))[ID] = a;
  ((global ushort *)(out + 3072))[ID] = b;
  ((global uint *)(out + 3840))[ID] = c;
  ((global ulong *)(out + 5376))[ID] = d;
  ((global ulong4 *)(out + 8448))[ID] = e;
}

kernel void control_flow_03(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uchar a = ((global const uchar *)(in + 0))[ID];
  uint2 b = ((global const uint2 *)(in + 384))[ID];
  long c = ((global const long *)(in + 3456))[ID];
  short d = ((global const short *)(in + 6528))[ID];
  uchar e = ((global const uchar *)(in + 7296))[ID];
  uint u = ((global const uint *)(in + 7680))[GROUP * SIZE];
  switch ((b.x % 5u)) {
  case 0:
    switch ((convert_uint_sat(u) % 5u)) {
    case 2:
      if ((((uchar)(~((uchar)u))) <= ((uchar)(((uint)e) << ((uint)a))))) {
        a = ((uchar)(a + ((uchar)(e + ((uchar)(((long)d) >= c))))));
        c = as_long((as_ulong(c) - as_ulong(as_long((as_ulong(((long)e)) << as_ulong(c))))));
        d ^= convert_short((d | ((short)(-6614))));
      } else {
        a ^= ((uchar)(((((uint)c) & 1u) != 0u) ? e : ((uchar)u)));
        a = ((uchar)(a + hadd(a, e)));
      }
      break;
    case 3:
      if ((((c & 1L) == 0L) && ((c & 4L) != 0L))) {
        b.y += ((convert_short(c) < d) ? u : b.y);
        d = convert_short((d + convert_short_sat(d)));
        b.y -= (~u);
      }
    case 1:
      for (uint i6 = 0, i6_end = 2u; i6 < i6_end; i6++) {
        c ^= min(c, 4294967295L);
        e = ((uchar)(e + a));
      }
    }
    break;
  case 2:
    for (uint i7 = 0, i7_end = 3u; i7 < i7_end; i7++) {
      if ((((as_ulong(c) & ((ulong)u)) & 4UL) == 0UL)) {
        b.y -= (u >> u);
        if ((((ushort)(as_ushort(d) & ((ushort)(4)))) == ((ushort)(0)))) continue;
      }
    }
    break;
  case 1:
    switch (((u * u) % 5u)) {
    case 1:
      for (uint i8 = 0, i8_end = (b.y % 4u); i8 < i8_end; i8++) {
        if ((all(((convert_short4(((uint4)(i8))) & ((short4)(3))) != ((short4)(0)))) && ((u % 4u) == 0u))) goto done;
      }
    case 2:
      if ((((((uint)d) & 3u) == 0u) && ((b.y % 4u) == 0u))) goto done;
      break;
    case 4:
      for (uint i9 = 0, i9_end = ((b.x + ((uint)d)) % 4u); i9 < i9_end; i9++) {
        if (((as_ulong(c) & 2UL) == 0UL)) break;
        c = as_long((as_ulong(c) - as_ulong(convert_long_sat(((ushort)c)))));
        d = convert_short((d - convert_short(((((short)e) < ((short)a)) ? convert_short(u) : convert_short(c)))));
      }
      break;
    }
    break;
  }
  for (uint i10 = 0, i10_end = (u % 4u); i10 < i10_end; i10++) {
    c = as_long((as_ulong(c) + as_ulong(as_long(abs(c)))));
    b.y += (i10 ^ as_uint((((uint)d) < u)));
    for (uint i11 = 0, i11_end = (b.x % 4u); i11 < i11_end; i11++) {
      for (uint i12 = 0, i12_end = (i10 % 4u); i12 < i12_end; i12++) {
        e = ((uchar)(e + convert_uchar2(((uint2)(u))).x));
        e = ((uchar)(e - rhadd(((uchar)i10), ((uchar)(17)))));
      }
      if (any(((as_int2(((uint2)(i10))) <= ((int2)(-63))) || ((as_int2(((uint2)(i10))) & ((int2)(1))) == ((int2)(0)))))) {
        c = as_long((as_ulong(c) - as_ulong(as_long((as_ulong(((long)e)) - as_ulong(((long)(((uchar)(a & ((uchar)(4)))) == ((uchar)(0))))))))));
      } else {
        d ^= convert_short((~convert_short(b.y)));
      }
    }
  }
  e = ((uchar)(e - a));
  e = ((uchar)(e + ((uchar)(e - ((uchar)(3))))));
  done:
  ((global uchar *)(out + 0))[ID] = a;
  ((global uint2 *)(out + 384))[ID] = b;
  ((global long *)(out + 3456))[ID] = c;
  ((global short *)(out + 6528))[ID] = d;
  ((global uchar *)(out + 7296))[ID] = e;
}

kernel void control_flow_04(global const uchar *in, global uchar *out) {
  local uint shared[48];
  long4 a = ((global const long4 *)(in + 0))[ID];
  short2 b = ((global const short2 *)(in + 12288))[ID];
  ulong c = ((global const ulong *)(in + 13824))[ID];
  ushort2 d = ((global const ushort2 *)(in + 16896))[ID];
  char4 e = ((global const char4 *)(in + 18432))[ID];
  uint u = ((global const uint *)(in + 19968))[GROUP * SIZE];
  if ((((ushort)(((ushort)(all((d.xxxy <= as_ushort4(b.yyxx))) ? d.y : as_ushort(b.x))) & ((ushort)(2)))) == ((ushort)(0)))) {
    for (uint i6 = 0, i6_end = (((uint)c) % 4u); i6 < i6_end; i6++) {
      for (uint i7 = 0, i7_end = (i6 % 4u); i7 < i7_end; i7++) {
        b.y ^= convert_short((as_short(d.x) + ((short)(0))));
        b.y = convert_short((b.y + mul_hi(as_short(d.y), as_short(d.x))));
      }
    }
  } else {
    a.z = as_long((as_ulong(a.z) - as_ulong(mul_hi(a.w, a.x))));
    for (uint i8 = 0, i8_end = (u % 4u); i8 < i8_end; i8++) {
      if (any((((as_ushort4(b.yyyy) & ((ushort4)(4))) != ((ushort4)(0))) && (as_ushort4(b.xyxy) <= ((ushort4)(1955, 21677, 502, 62718)))))) {
        b ^= as_short2((as_ushort2(b.xy) + as_ushort(as_short(d.x))));
        a.xywz = as_long4((as_ulong4(a.xywz) - as_ulong4((~a))));
        d.x ^= ((ushort)(((ushort)((uchar)b.y)) * ((ushort)((uchar)i8))));
      } else {
        if ((any((a >= ((long4)(959142L, 3671759353454995199L, 2504486244713290928L, -614651573621080L)))) && (((i8 ^ 1933621743u) % 4u) == 0u))) goto done;
      }
      if (any((as_short2((as_ushort2(convert_short2(((ulong2)(c)))) << as_ushort(b.y))) > (~as_short2(d))))) {
        e.xzy = e.yzx;
      }
    }
  }
  switch (((~((uint)d.y)) % 5u)) {
  case 0:
    for (uint i9 = 0, i9_end = (((uint)c) % 4u); i9 < i9_end; i9++) {
      if ((convert_char((convert_char((~convert_char(i9))) & ((char)(3)))) == ((char)(0)))) {
        c += (((ulong)i9) + ((ulong)u));
        d = d.xy;
        d ^= rhadd(as_ushort2(b), as_ushort2(b));
      }
      if (all((mul_hi(as_long2(((ulong2)(c))), ((long2)(-4611686018427387905L))) <= a.yy))) {
        c += (~as_ulong(a.x));
        d = d.xy;
        e = as_char4((as_uchar4(e) + as_uchar4((convert_char4(d.yxyx) >> convert_char(i9)))));
      } else {
        c ^= ((ulong)((ushort)u));
        e.y = convert_char((e.y + e.y));
      }
      d.xy = d.yx;
    }
  case 2:
    if (((as_long((as_ulong(a.x) << as_ulong(as_long(c)))) & 4L) == 0L)) {
      for (uint i10 = 0, i10_end = ((u + ((uint)b.y)) % 4u); i10 < i10_end; i10++) {
        if (any(((convert_int4(d.yyxx) & ((int4)(4))) != ((int4)(0))))) continue;
      }
      for (uint i11 = 0, i11_end = (u % 4u); i11 < i11_end; i11++) {
        a.z ^= (any((((uint2)(u)) >= ((uint2)(i11)))) ? as_long(c) : (-65L));
        if (((((uchar)i11) > ((uchar)c)) && ((i11 % 4u) == 0u))) goto done;
        if (all(((as_short4(d.yyxy) & ((short4)(2))) != ((short4)(0))))) continue;
      }
      if (((((uchar)u) < ((uchar)(73))) && ((u % 4u) == 0u))) goto done;
    }
  case 4:
    switch ((((uint)d.x) % 5u)) {
    case 0:
      d = d.xy;
    case 3:
      if (all((((~d.xx) & ((ushort2)(2))) == ((ushort2)(0))))) {
        b.yx = as_short2((as_ushort2(b.yx) - as_ushort2((b.xy | ((short2)(-29627, 255))))));
        a = a.xwyz;
      }
    case 1:
      for (uint i12 = 0, i12_end = 2u; i12 < i12_end; i12++) {
        a = a.xyzw;
        b ^= ((short2)(as_short(d.x), as_short(d.x)));
      }
      break;
    }
  }
  if (((hadd(129L, as_long(c)) & 3L) != 0L)) {
    if (any((as_short2((as_ushort2(b.xx) << as_ushort2(b))) < (b % ((as_short2(d.yy) & ((short2)(4095))) | ((short2)(1))))))) {
      c -= convert_ulong_sat(a.y);
      if (any(((((uint4)(u)) ^ convert_uint4(((as_ulong4(a) & ((ulong4)(2UL))) != ((ulong4)(0UL))))) >= (~convert_uint4(b.yxyy))))) {
        if ((all((as_long4(((ulong4)(c))) >= a)) && (((((uint)a.x) ^ ((uint)b.y)) % 4u) == 0u))) goto done;
        if (((as_long(c) >= 127L) && ((((uint)a.x) % 4u) == 0u))) goto done;
        e.yxwz = e.ywzx;
      } else {
        if (((((ulong)b.y) <= c) && ((rhadd(u, 1073741823u) % 4u) == 0u))) goto done;
        e.w = convert_char((e.w + rotate(convert_char(u), e.z)));
        a = a.ywzx;
      }
      if ((any(((e.zz & ((char2)(4))) == ((char2)(0)))) && ((((uint)e.y) % 4u) == 0u))) goto done;
    } else {
      e = as_char4((as_uchar4(e) + as_uchar4((~e.wyxw))));
      if (all((((convert_uint2(d.xx) & ((uint2)(4u))) == ((uint2)(0u))) || ((((uint2)(u)) & ((uint2)(4u))) == ((uint2)(0u)))))) {
        if ((all((convert_char4(b.xyxy) <= e.zzzx)) && ((((uint)c) % 4u) == 0u))) goto done;
        c += (((as_int(u) & 4) != 0) ? as_ulong(a.x) : c);
      }
      a.yz = as_long2((as_ulong2(a.yz) - as_ulong2(convert_long2(convert_ushort2(e.zx)))));
    }
    if (any((((convert_uchar2(d.yx) & ((uchar2)(2))) != ((uchar2)(0))) && (convert_uchar2(((uint2)(u))) >= ((uchar2)(236)))))) {
      for (uint i13 = 0, i13_end = (((d.y > as_ushort(b.y)) ? u : u) % 4u); i13 < i13_end; i13++) {
        c ^= convert_ulong2(((uint2)(i13))).x;
      }
      for (uint i14 = 0, i14_end = ((~u) % 4u); i14 < i14_end; i14++) {
        if ((((((int)b.y) & 3) == 0) && (((((uint)c) ^ as_uint(((as_int(i14) & 4) == 0))) % 4u) == 0u))) goto done;
      }
    } else {
      for (uint i15 = 0, i15_end = 3u; i15 < i15_end; i15++) {
        c ^= (as_ulong(a.y) / ((c & 4611686018427387903UL) | 1UL));
        c += (((ulong)e.w) >> c);
      }
      if (any((convert_uint4_sat(as_ushort4(b.xyxy)) > convert_uint4(e.yzyy)))) {
        a = as_long4((as_ulong4(a) - as_ulong4(convert_long4(convert_uint4(e.yyzx)))));
        e.xz = as_char2((as_uchar2(e.xz) + as_uchar2(add_sat(convert_char2(((ulong2)(c))), e.zx))));
        if ((any((d > as_ushort2(b.yx))) && ((((uint)d.y) % 4u) == 0u))) goto done;
      } else {
        c -= (c * c);
        e ^= as_char4((as_uchar4(e) << as_uchar4(e.ywyy)));
        if (((convert_short((as_short(d.y) & ((short)(1)))) == ((short)(0))) && ((u % 4u) == 0u))) goto done;
      }
      if (((((uint)b.y) < u) && (((u << 3939089472u) % 4u) == 0u))) goto done;
    }
  } else {
    if (((((ushort)(d.x & ((ushort)(4)))) != ((ushort)(0))) && ((u % 4u) == 0u))) goto done;
    for (uint i16 = 0, i16_end = (u % 4u); i16 < i16_end; i16++) {
      for (uint i17 = 0, i17_end = ((u >> ((uint)c)) % 4u); i17 < i17_end; i17++) {
        a.zy = as_long2((as_ulong2(a.zy) - as_ulong2((as_long2(((ulong2)(c))) ^ a.zy))));
        d = d.xy;
        if ((d.y < as_ushort(b.y))) continue;
      }
    }
    c += (((ulong)u) * c);
  }
  if ((any(((convert_char4(((uint4)(u))) & ((char4)(3))) == ((char4)(0)))) && (((((uint)((ushort)c)) + ((uint)((ushort)c))) % 4u) == 0u))) goto done;
  done:
  ((global long4 *)(out + 0))[ID] = a;
  ((global short2 *)(out + 12288))[ID] = b;
  ((global ulong *)(out + 13824))[ID] = c;
  ((global ushort2 *)(out + 16896))[ID] = d;
  ((global char4 *)(out + 18432))[ID] = e;
}

kernel void control_flow_05(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short a = ((global const short *)(in + 0))[ID];
  uchar b = ((global const uchar *)(in + 768))[ID];
  uchar2 c = ((global const uchar2 *)(in + 1152))[ID];
  short4 d = ((global const short4 *)(in + 1920))[ID];
  char e = ((global const char *)(in + 4992))[ID];
  uint u = ((global const uint *)(in + 5376))[GROUP * SIZE];
  for (uint i6 = 0, i6_end = ((((uint)e) + ((uint)c.x)) % 4u); i6 < i6_end; i6++) {
    d.wx = d.wx;
    if (all((convert_uint4(d) < convert_uint4(((char4)(e)))))) continue;
  }
  for (uint i7 = 0, i7_end = (convert_uint_sat(((uint)b)) % 4u); i7 < i7_end; i7++) {
    for (uint i8 = 0, i8_end = 2u; i8 < i8_end; i8++) {
      for (uint i9 = 0, i9_end = ((~i8) % 4u); i9 < i9_end; i9++) {
        e = convert_char((e + min(e, e)));
        c.y = ((uchar)(c.y - ((uchar)(((((int)b) & 1) != 0) ? c.y : ((uchar)i9)))));
      }
    }
    for (uint i10 = 0, i10_end = (((uint)a) % 4u); i10 < i10_end; i10++) {
      a ^= add_sat(convert_short(u), a);
      switch ((i10 % 5u)) {
      case 3:
        b = ((uchar)(b - ((uchar)(as_uchar(e) | b))));
      case 2:
        e ^= e;
      case 1:
        e ^= convert_char((e ^ as_char(b)));
      }
      if ((as_int((as_uint(as_int(i7)) - as_uint(((((long)d.z) & 2L) != 0L)))) >= rhadd(as_int(u), as_int(i7)))) {
        a = convert_short((a - convert_short_sat(((short)c.y))));
      } else {
        a = convert_short((a - hadd(((short)e), ((short)(-16384)))));
        d = as_short4((as_ushort4(d) + as_ushort4(bitselect(d.yyxy, ((short4)(a)), convert_short4(((uchar4)(b)))))));
        d ^= as_short4((as_ushort4(((short4)(a))) << as_ushort4(convert_short4(c.xxxy))));
      }
    }
    if (((((int)c.y) >= as_int(u)) && ((((uint)c.y) % 4u) == 0u))) goto done;
  }
  d.wy = as_short2((as_ushort2(d.wy) - as_ushort2(as_short2((as_ushort2(((short2)(a))) - as_ushort2(convert_short2(((as_char2(c) & ((char2)(1))) != ((char2)(0))))))))));
  if ((((((uint)e) & 1u) == 0u) && ((((uint)c.y) % 4u) == 0u))) goto done;
  done:
  ((global short *)(out + 0))[ID] = a;
  ((global uchar *)(out + 768))[ID] = b;
  ((global uchar2 *)(out + 1152))[ID] = c;
  ((global short4 *)(out + 1920))[ID] = d;
  ((global char *)(out + 4992))[ID] = e;
}

kernel void control_flow_06(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong a = ((global const ulong *)(in + 0))[ID];
  int b = ((global const int *)(in + 3072))[ID];
  char c = ((global const char *)(in + 4608))[ID];
  uint d = ((global const uint *)(in + 4992))[ID];
  int e = ((global const int *)(in + 6528))[ID];
  uint u = ((global const uint *)(in + 8064))[GROUP * SIZE];
  a -= add_sat(((ulong)d), a);
  if (all(((any((convert_char2(((int2)(b))) <= convert_char2(((uint2)(d))))) ? convert_ushort2(((int2)(e))) : convert_ushort2(((int2)(b)))) < (convert_ushort2(convert_uchar2(((int2)(e)))) - convert_ushort2(convert_uchar2(((ulong2)(a)))))))) {
    c ^= convert_char((c | convert_char(a)));
    d += bitselect(((uint)c), 4294967240u, 2670633549u);
    if ((((uchar)(as_uchar(c) ^ ((uchar)(((ulong)u) > a)))) >= as_uchar(c))) {
      for (uint i6 = 0, i6_end = 2u; i6 < i6_end; i6++) {
        d -= (i6 * i6);
        if ((any((convert_short4(((uint4)(i6))) <= convert_short4(((int4)(b))))) && ((u % 4u) == 0u))) goto done;
        e ^= as_int(d);
      }
    }
  }
  for (uint i7 = 0, i7_end = (as_uint(b) % 4u); i7 < i7_end; i7++) {
    if (all(((convert_long4(((char4)(c))) & ((long4)(2L))) != ((long4)(0L))))) continue;
    if ((convert_char((convert_char(d) - ((char)(-7)))) >= convert_char((c % convert_char((convert_char((c & ((char)(31)))) | ((char)(1)))))))) {
      if (((convert_char((convert_char(u) & ((char)(4)))) == ((char)(0))) && (c >= convert_char(u)))) {
        a ^= (((ulong)d) ^ ((ulong)(((uint)a) > as_uint(b))));
      } else {
        if (all(((convert_ulong4(((uint4)(u))) & ((ulong4)(4UL))) == ((ulong4)(0UL))))) break;
        e = as_int((as_uint(e) + as_uint(as_int4(((uint4)(i7))).w)));
      }
    }
    if ((convert_char((convert_char(d) - convert_char(e))) >= ((char)(32)))) {
      for (uint i8 = 0, i8_end = (d % 4u); i8 < i8_end; i8++) {
        e = as_int((as_uint(e) + as_uint(as_int((as_uint(b) + as_uint(as_int(i8)))))));
        a += (a << 18446744069414584320UL);
        if ((convert_char((c & ((char)(1)))) != ((char)(0)))) break;
      }
      if ((all(((((int4)(b)) & ((int4)(1))) == ((int4)(0)))) && (((i7 >> 1455071847u) % 4u) == 0u))) goto done;
    }
  }
  for (uint i9 = 0, i9_end = (u % 4u); i9 < i9_end; i9++) {
    switch (((as_uint(b) ^ u) % 5u)) {
    case 0:
      c = convert_char((c + convert_char(((long)u))));
      break;
    case 3:
      if (((convert_short((convert_short(a) & ((short)(3)))) != ((short)(0))) && (convert_short((convert_short(b) & ((short)(4)))) != ((short)(0))))) {
        a -= a;
      }
    case 4:
      if (((a ^ ((ulong)i9)) > a)) {
        d += (as_uint(e) ^ u);
        d += (d >> as_uint(e));
        if ((((ushort)u) < ((ushort)(39904)))) continue;
      }
    }
  }
  done:
  ((global ulong *)(out + 0))[ID] = a;
  ((global int *)(out + 3072))[ID] = b;
  ((global char *)(out + 4608))[ID] = c;
  ((global uint *)(out + 4992))[ID] = d;
  ((global int *)(out + 6528))[ID] = e;
}

kernel void control_flow_07(global const uchar *in, global uchar *out) {
  local uint shared[48];
  char a = ((global const char *)(in + 0))[ID];
  long b = ((global const long *)(in + 384))[ID];
  short c = ((global const short *)(in + 3456))[ID];
  uchar4 d = ((global const uchar4 *)(in + 4224))[ID];
  uchar e = ((global const uchar *)(in + 5760))[ID];
  uint u = ((global const uint *)(in + 6144))[GROUP * SIZE];
  d.xwy += (d.wxx + e);
  for (uint i6 = 0, i6_end = ((all(((convert_ushort2(d.yy) & ((ushort2)(1))) == ((ushort2)(0)))) ? ((uint)b) : ((uint)e)) % 4u); i6 < i6_end; i6++) {
    if (any(((d >= ((uchar4)(e))) && ((as_uchar4(((char4)(a))) & ((uchar4)(1))) == ((uchar4)(0)))))) {
      for (uint i7 = 0, i7_end = (((uint)c) % 4u); i7 < i7_end; i7++) {
        if ((all(((((char2)(a)) & ((char2)(2))) == ((char2)(0)))) && ((i6 % 4u) == 0u))) goto done;
        e = ((uchar)(e + ((uchar)((as_int(i7) < as_int(i6)) ? ((uchar)i7) : ((uchar)(243))))));
      }
      for (uint i8 = 0, i8_end = ((u % ((u & 2147483647u) | 1u)) % 4u); i8 < i8_end; i8++) {
        b ^= as_long((as_ulong(((long)i6)) << as_ulong(((long)i8))));
        d.ywx = d.xwy;
      }
    }
    if ((min(((short)e), ((short)e)) < convert_short(((((short)a) >= convert_short(b)) ? convert_short(u) : c)))) {
      if (((~b) < b)) {
        c ^= convert_short(((convert_char((as_char(d.z) & ((char)(1)))) != ((char)(0))) ? ((short)d.x) : c));
        c = convert_short((c - bitselect(((short)(62)), ((short)a), ((short)e))));
      } else {
        if ((all(((as_ulong2(((long2)(b))) & ((ulong2)(1UL))) == ((ulong2)(0UL)))) && ((((uint)b) % 4u) == 0u))) goto done;
        d ^= (((as_char4(((uchar4)(e))) & ((char4)(1))) == ((char4)(0))) ? ((uchar4)(e)) : d);
        a = convert_char((a + as_char(e)));
      }
      e ^= ((uchar)u);
    }
  }
  if (((u * u) <= u)) {
    if ((((u + 2363784349u) & 4u) == 0u)) {
      if ((((ushort)(((ushort)(any(((((uint2)(u)) & ((uint2)(3u))) == ((uint2)(0u)))) ? ((ushort)e) : ((ushort)d.z))) & ((ushort)(2)))) == ((ushort)(0)))) {
        a ^= convert_char((as_char(e) - a));
      } else {
        if (((d.w <= as_uchar(a)) && (((((uint)((ushort)a)) + ((uint)((ushort)b))) % 4u) == 0u))) goto done;
        a ^= convert_char((~as_char(e)));
      }
      switch ((u % 5u)) {
      case 1:
        c = convert_short((c + ((short)a)));
      case 2:
        c = convert_short((c + as_short(abs(c))));
        break;
      case 4:
        c = convert_short((c + ((short4)(c)).x));
      }
      for (uint i9 = 0, i9_end = 2u; i9 < i9_end; i9++) {
        b ^= (((long)as_int(u)) + ((long)((int)e)));
      }
    }
    a = convert_char((a - as_char4(((uchar4)(e))).x));
  }
  d.zyxw ^= (((as_uchar4(((char4)(a))) & ((uchar4)(4))) == ((uchar4)(0))) ? as_uchar4(((char4)(a))) : ((uchar4)(39)));
  done:
  ((global char *)(out + 0))[ID] = a;
  ((global long *)(out + 384))[ID] = b;
  ((global short *)(out + 3456))[ID] = c;
  ((global uchar4 *)(out + 4224))[ID] = d;
  ((global uchar *)(out + 5760))[ID] = e;
}

kernel void control_flow_08(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short2 a = ((global const short2 *)(in + 0))[ID];
  long b = ((global const long *)(in + 1536))[ID];
  ulong c = ((global const ulong *)(in + 4608))[ID];
  uchar2 d = ((global const uchar2 *)(in + 7680))[ID];
  long4 e = ((global const long4 *)(in + 8448))[ID];
  uint u = ((global const uint *)(in + 20736))[GROUP * SIZE];
  if (((convert_int(b) <= ((int)d.y)) && ((as_int(u) & 4) == 0))) {
    b = as_long((as_ulong(b) - as_ulong(((long)((ushort)e.y)))));
  }
  d -= ((uchar2)(d.x, ((uchar)b)));
  for (uint i6 = 0, i6_end = (min(((uint)a.x), ((uint)d.y)) % 4u); i6 < i6_end; i6++) {
    b = as_long((as_ulong(b) - as_ulong(hadd(as_long(c), b))));
    for (uint i7 = 0, i7_end = (i6 % 4u); i7 < i7_end; i7++) {
      b ^= (((long)as_int(i7)) + ((long)as_int(u)));
      for (uint i8 = 0, i8_end = ((((uint)as_ushort(a.x)) * ((uint)as_ushort(a.x))) % 4u); i8 < i8_end; i8++) {
        if ((u > i8)) break;
      }
      for (uint i9 = 0, i9_end = 3u; i9 < i9_end; i9++) {
        if ((convert_short((convert_short(i9) & ((short)(1)))) == ((short)(0)))) continue;
        d.x = ((uchar)(d.x - ((uchar)(d.x / ((uchar)(16))))));
      }
    }
    if ((((i6 > ((uint)b)) ? b : ((long)a.x)) > e.z)) {
      switch ((add_sat(((uint)d.x), u) % 5u)) {
      case 3:
        e.yz = e.yz;
      case 1:
        d += ((uchar2)(d.y));
        break;
      case 0:
        e.wzyx = as_long4((as_ulong4(e.wzyx) - as_ulong4(convert_long4(((uint4)(i6))))));
      }
      a.yx = as_short2((as_ushort2(a.yx) + as_ushort2((~a))));
      for (uint i10 = 0, i10_end = (i6 % 4u); i10 < i10_end; i10++) {
        c ^= abs(c);
        d = d.xy;
        b ^= min(as_long(c), as_long(c));
      }
    }
  }
  b = as_long((as_ulong(b) + as_ulong((((long)as_int(u)) + ((long)((int)d.y))))));
  done:
  ((global short2 *)(out + 0))[ID] = a;
  ((global long *)(out + 1536))[ID] = b;
  ((global ulong *)(out + 4608))[ID] = c;
  ((global uchar2 *)(out + 7680))[ID] = d;
  ((global long4 *)(out + 8448))[ID] = e;
}

kernel void control_flow_09(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong a = ((global const ulong *)(in + 0))[ID];
  int b = ((global const int *)(in + 3072))[ID];
  ushort c = ((global const ushort *)(in + 4608))[ID];
  long2 d = ((global const long2 *)(in + 5376))[ID];
  short e = ((global const short *)(in + 11520))[ID];
  uint u = ((global const uint *)(in + 12288))[GROUP * SIZE];
  for (uint i6 = 0, i6_end = 3u; i6 < i6_end; i6++) {
    a -= convert_ulong_sat(((ulong)u));
    c ^= ((ushort)(c | as_ushort(e)));
  }
  for (uint i7 = 0, i7_end = (((uint)e) % 4u); i7 < i7_end; i7++) {
    if (((((ulong)i7) * ((ulong)u)) <= ((ulong)e))) {
      for (uint i8 = 0, i8_end = (max(as_uint(b), u) % 4u); i8 < i8_end; i8++) {
        if ((all((((uint2)(i8)) < ((uint2)(i7)))) && ((i7 % 4u) == 0u))) goto done;
        a ^= a;
      }
    }
    if (any(((as_long2(((ulong2)(a))) >> 5980277107776706816L) >= add_sat(as_long2(((ulong2)(a))), as_long2(((ulong2)(a))))))) {
      for (uint i9 = 0, i9_end = ((u ^ as_uint(((as_int(i7) & 1) != 0))) % 4u); i9 < i9_end; i9++) {
        a -= (~as_ulong(d.x));
        c = ((ushort)(c + ((ushort)a)));
      }
      if (((((ushort)d.y) >= as_ushort(e)) || (((ushort)(c & ((ushort)(2)))) != ((ushort)(0))))) {
        a -= (as_ulong(d.y) >> as_ulong(d.x));
        e = convert_short((e - convert_short((e & as_short(c)))));
        if ((((as_ulong(d.x) & 1UL) == 0UL) && (((~i7) % 4u) == 0u))) goto done;
      } else {
        if ((as_short(c) >= convert_short(b))) break;
        d.x = as_long((as_ulong(d.x) + as_ulong(as_long((as_ulong(((long)b)) + as_ulong(as_long(a)))))));
        if ((((ushort)(c & ((ushort)(2)))) == ((ushort)(0)))) continue;
      }
    } else {
      if (any((((long4)(((long)i7))) >= as_long4((as_ulong4(as_long4(((ulong4)(a)))) << as_ulong4(as_long4(((ulong4)(a))))))))) {
        c ^= ((ushort)(((uint)as_ushort(e)) << ((uint)((ushort)b))));
        if (((((uchar)(((uchar)u) & ((uchar)(1)))) != ((uchar)(0))) && ((i7 % 4u) == 0u))) goto done;
        d.yx ^= min(d.yx, d.xy);
      }
      for (uint i10 = 0, i10_end = (((uint)a) % 4u); i10 < i10_end; i10++) {
        b = as_int((as_uint(b) + as_uint(as_int((as_uint(as_int(i7)) - as_uint(as_int(i10)))))));
      }
    }
    if (any(((((ushort2)(c)) - convert_ushort2(d)) < as_ushort2(((short2)(e)))))) {
      if ((any(((as_int2(((uint2)(i7))) & ((int2)(4))) == ((int2)(0)))) && ((u % 4u) == 0u))) goto done;
    } else {
      for (uint i11 = 0, i11_end = (i7 % 4u); i11 < i11_end; i11++) {
        b ^= max(as_int(i7), as_int(i11));
        e = convert_short((e + convert_short((e + convert_short((((ushort)(c & ((ushort)(3)))) != ((ushort)(0))))))));
      }
      if (((((as_ushort(e) <= ((ushort)b)) ? as_int(u) : b) & 1) == 0)) {
        a ^= bitselect(as_ulong(d.x), as_ulong(d.y), as_ulong(d.y));
        if (((u & 4u) != 0u)) continue;
      } else {
        d ^= as_long2((as_ulong2(convert_long2(((short2)(e)))) * as_ulong(as_long(a))));
        d = as_long2((as_ulong2(d) + as_ulong2((convert_long2(((short2)(e))) % ((long2)(-3L))))));
        d ^= (convert_long2(((uint2)(u))) & d);
      }
    }
  }
  e ^= convert_short((((short)convert_char(c)) + ((short)convert_char(c))));
  if (((c > ((ushort)(44366))) || (((ushort)(c & ((ushort)(4)))) != ((ushort)(0))))) {
    if (((u % ((u & 536870911u) | 1u)) < rotate(as_uint(b), u))) {
      if (((((uint)d.x) < u) && ((u & 2u) == 0u))) {
        if (((((uchar)(((uchar)u) & ((uchar)(3)))) != ((uchar)(0))) && ((u % 4u) == 0u))) goto done;
        e = convert_short((e - ((short)convert_char(b))));
      } else {
        c ^= ((ushort)(((uint)c) << ((uint)as_ushort(e))));
      }
      e = convert_short((e - convert_short((((short)convert_char(e)) - ((short)convert_char(b))))));
      for (uint i12 = 0, i12_end = ((any(((convert_short4(d.xxxy) & ((short4)(2))) != ((short4)(0)))) ? u : 1427452159u) % 4u); i12 < i12_end; i12++) {
        e = convert_short((e - as_short(c)));
        b = as_int((as_uint(b) + as_uint(as_int((as_uint(as_int(i12)) - as_uint(as_int(u)))))));
      }
    } else {
      for (uint i13 = 0, i13_end = ((~as_uint(b)) % 4u); i13 < i13_end; i13++) {
        e ^= ((short)((uchar)c));
      }
      switch ((rotate(u, as_uint(b)) % 5u)) {
      case 1:
        a ^= (a + ((ulong)(convert_char(e) <= convert_char(u))));
      case 0:
        b = as_int((as_uint(b) - as_uint((as_int(u) / ((b & 268435455) | 1)))));
        break;
      case 2:
        c = ((ushort)(c + ((ushort)(~as_ushort(e)))));
        break;
      }
      for (uint i14 = 0, i14_end = (as_uint(b) % 4u); i14 < i14_end; i14++) {
        d.x ^= as_long((as_ulong(as_long(a)) * as_ulong(9106311749597934764L)));
        c = ((ushort)(c - c));
      }
    }
  } else {
    if ((sub_sat(c, as_ushort(e)) > as_ushort(e))) {
      for (uint i15 = 0, i15_end = (((convert_char(c) > convert_char(u)) ? as_uint(b) : as_uint(b)) % 4u); i15 < i15_end; i15++) {
        d.yx = d.xy;
        d = as_long2((as_ulong2(d) + as_ulong2(convert_long2(((ushort2)(c))))));
        if (((a & 2UL) == 0UL)) break;
      }
      for (uint i16 = 0, i16_end = 3u; i16 < i16_end; i16++) {
        if (all(((as_ulong4(d.xxyy) & ((ulong4)(3UL))) != ((ulong4)(0UL))))) break;
        d.x = as_long((as_ulong(d.x) - as_ulong(as_long((as_ulong(((long)i16)) + as_ulong(as_long(a)))))));
        d = as_long2((as_ulong2(d) + as_ulong2(as_long2((as_ulong2(as_long2(((ulong2)(a)))) + as_ulong((-8521991780972859493L)))))));
      }
    } else {
      for (uint i17 = 0, i17_end = (u % 4u); i17 < i17_end; i17++) {
        if ((any(((((short2)(e)) & ((short2)(4))) == ((short2)(0)))) && ((i17 % 4u) == 0u))) goto done;
        d.x = as_long((as_ulong(d.x) + as_ulong(d.yx.x)));
        e ^= max(e, e);
      }
      for (uint i18 = 0, i18_end = ((u - as_uint(b)) % 4u); i18 < i18_end; i18++) {
        b = as_int((as_uint(b) - as_uint(rotate(as_int(i18), b))));
        d.yx = as_long2((as_ulong2(d.yx) + as_ulong2((as_long2(((ulong2)(a))) ^ 6119809807178306134L))));
        if (((as_long(a) & 2L) == 0L)) continue;
      }
      for (uint i19 = 0, i19_end = 3u; i19 < i19_end; i19++) {
        c = ((ushort)(c - convert_ushort_sat(((ulong)e))));
        d.xy ^= as_long2((as_ulong2(convert_long2(((int2)(b)))) << as_ulong(((long)b))));
      }
    }
  }
  done:
  ((global ulong *)(out + 0))[ID] = a;
  ((global int *)(out + 3072))[ID] = b;
  ((global ushort *)(out + 4608))[ID] = c;
  ((global long2 *)(out + 5376))[ID] = d;
  ((global short *)(out + 11520))[ID] = e;
}

kernel void control_flow_10(global const uchar *in, global uchar *out) {
  local uint shared[48];
  long2 a = ((global const long2 *)(in + 0))[ID];
  long4 b = ((global const long4 *)(in + 6144))[ID];
  short4 c = ((global const short4 *)(in + 18432))[ID];
  long d = ((global const long *)(in + 21504))[ID];
  uint e = ((global const uint *)(in + 24576))[ID];
  uint u = ((global const uint *)(in + 26112))[GROUP * SIZE];
  for (uint i6 = 0, i6_end = 2u; i6 < i6_end; i6++) {
    for (uint i7 = 0, i7_end = (i6 % 4u); i7 < i7_end; i7++) {
      for (uint i8 = 0, i8_end = 2u; i8 < i8_end; i8++) {
        d = as_long((as_ulong(d) - as_ulong(as_long((as_ulong(d) + as_ulong(63L))))));
        c = as_short4((as_ushort4(c) - as_ushort4(mul_hi(c.xwzy, c))));
      }
    }
    b.yxzw ^= convert_long4_sat(as_ushort4(c.xzyx));
    if (any(((hadd(((uint2)(i6)), ((uint2)(e))) & ((uint2)(4u))) == ((uint2)(0u))))) {
      if ((((i6 >> i6) & 3u) == 0u)) {
        e ^= (u / 16u);
      } else {
        if ((((ushort)(((ushort)a.x) & ((ushort)(1)))) != ((ushort)(0)))) break;
        if ((((ushort)(((ushort)u) & ((ushort)(4)))) == ((ushort)(0)))) break;
        if ((((uchar)(((uchar)d) & ((uchar)(2)))) != ((uchar)(0)))) break;
      }
    }
  }
  for (uint i9 = 0, i9_end = ((~u) % 4u); i9 < i9_end; i9++) {
    if (((((as_int(i9) >= as_int(e)) ? as_ulong(a.y) : ((ulong)i9)) & 1UL) == 0UL)) {
      for (uint i10 = 0, i10_end = (u % 4u); i10 < i10_end; i10++) {
        if ((((as_int(i9) & 1) == 0) && (((u / ((i9 & 67108863u) | 1u)) % 4u) == 0u))) goto done;
      }
      if (all((((convert_uchar4(b.yxxy) & ((uchar4)(2))) == ((uchar4)(0))) || (convert_uchar4(b) < convert_uchar4(((uint4)(i9))))))) {
        c = as_short4((as_ushort4(c) + as_ushort4(as_short4((as_ushort4(convert_short4(((uint4)(e)))) << as_ushort4(convert_short4(((long4)(d)))))))));
        a.x = as_long((as_ulong(a.x) - as_ulong(as_long((as_ulong(d) + as_ulong(((long)((i9 & 4u) != 0u))))))));
        a.xy = as_long2((as_ulong2(a.xy) - as_ulong2(convert_long2_sat(as_ulong2(b.zz)))));
      } else {
        if (((as_int(e) >= as_int(i9)) && ((u % 4u) == 0u))) goto done;
      }
    } else {
      if ((c.yxzy.w < convert_short(e))) {
        d = as_long((as_ulong(d) - as_ulong(as_long((as_ulong(b.w) << as_ulong(d))))));
        e ^= (((uint)b.x) + u);
      }
    }
    switch ((e % 5u)) {
    case 3:
      e += (e + e);
      break;
    case 0:
      if (((e ^ as_uint((convert_short((convert_short(d) & ((short)(2)))) == ((short)(0))))) <= i9)) {
        b.xyz ^= (convert_long3(as_int3(((uint3)(u)))) * convert_long3(as_int3(((uint3)(i9)))));
        b.wz = b.zw;
      } else {
        if ((convert_char((convert_char(b.x) & ((char)(1)))) != ((char)(0)))) continue;
        b.xwy ^= (b.yzw & 6148914691236517205L);
        if (((d & 1L) == 0L)) continue;
      }
    case 1:
      for (uint i11 = 0, i11_end = ((u >> i9) % 4u); i11 < i11_end; i11++) {
        b.wyz = as_long3((as_ulong3(b.wyz) + as_ulong3((convert_long3(as_int3(((uint3)(i9)))) - convert_long3(as_int3(((uint3)(e))))))));
        d ^= popcount(((long)c.y));
      }
      break;
    }
  }
  if (((((int)c.z) + ((int)c.y)) >= as_int(u))) {
    for (uint i12 = 0, i12_end = (e % 4u); i12 < i12_end; i12++) {
      for (uint i13 = 0, i13_end = ((((uint)c.y) ^ 1u) % 4u); i13 < i13_end; i13++) {
        if (((((uchar)(((uchar)a.x) & ((uchar)(3)))) == ((uchar)(0))) && ((i12 % 4u) == 0u))) goto done;
        a.yx = as_long2((as_ulong2(a.yx) - as_ulong2(((long2)(b.x)))));
      }
    }
    for (uint i14 = 0, i14_end = (((uint)c.y) % 4u); i14 < i14_end; i14++) {
      b.yz ^= ((long2)(((long)c.x)));
      if (((d & 3L) != 0L)) continue;
    }
  } else {
    if (((as_ushort(c.z) < ((ushort)b.x)) && ((e % 4u) == 0u))) goto done;
  }
  for (uint i15 = 0, i15_end = (abs(e) % 4u); i15 < i15_end; i15++) {
    for (uint i16 = 0, i16_end = (i15 % 4u); i16 < i16_end; i16++) {
      switch ((e % 5u)) {
      case 3:
        if (((convert_char(a.y) > convert_char(i16)) && (((((uint)as_ushort(c.w)) * ((uint)as_ushort(c.z))) % 4u) == 0u))) goto done;
      case 0:
        if (any(((as_int2(((uint2)(i15))) & ((int2)(2))) != ((int2)(0))))) continue;
        break;
      case 1:
        c.wx = as_short2((as_ushort2(c.wx) + as_ushort2(as_short2(abs(convert_short2(a.yy))))));
        break;
      }
      if (any((sub_sat(convert_char2(a), convert_char2(((uint2)(u)))) < ((char2)(1))))) {
        c.zy = as_short2((as_ushort2(c.zy) - as_ushort2(convert_short2(convert_ulong2(((uint2)(u)))))));
        c = as_short4((as_ushort4(c) + as_ushort4(((short4)(c.x)))));
      }
      a = as_long2((as_ulong2(a) + as_ulong2(as_long2((as_ulong2(convert_long2(((uint2)(i15)))) - as_ulong(b.x))))));
    }
  }
  done:
  ((global long2 *)(out + 0))[ID] = a;
  ((global long4 *)(out + 6144))[ID] = b;
  ((global short4 *)(out + 18432))[ID] = c;
  ((global long *)(out + 21504))[ID] = d;
  ((global uint *)(out + 24576))[ID] = e;
}

kernel void control_flow_11(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short a = ((global const short *)(in + 0))[ID];
  uchar b = ((global const uchar *)(in + 768))[ID];
  short c = ((global const short *)(in + 1152))[ID];
  uchar2 d = ((global const uchar2 *)(in + 1920))[ID];
  short e = ((global const short *)(in + 2688))[ID];
  uint u = ((global const uint *)(in + 3456))[GROUP * SIZE];
  for (uint i6 = 0, i6_end = (convert_uint_sat(((long)a)) % 4u); i6 < i6_end; i6++) {
    for (uint i7 = 0, i7_end = (i6 % 4u); i7 < i7_end; i7++) {
      if (any((((convert_char2(((short2)(c))) & ((char2)(4))) == ((char2)(0))) || (as_char2(((uchar2)(b))) < ((char2)(-1, 86)))))) {
        a = convert_short((a + popcount(e)));
        e = convert_short((e - rotate(convert_short(i7), e)));
        e = convert_short((e + convert_short((~a))));
      } else {
        d.y ^= ((uchar)(((uint)b) << ((uint)d.x)));
      }
      if (all((((((short2)(e)) & ((short2)(1))) != ((short2)(0))) || ((convert_short2(((uint2)(i6))) & ((short2)(2))) != ((short2)(0)))))) {
        e = convert_short((e + convert_short(((((long)i7) <= ((long)b)) ? e : convert_short(u)))));
      } else {
        d.x ^= ((uchar)(any((as_ushort4(((short4)(c))) < ((ushort4)(43280, 453, 4868, 16385)))) ? d.y : d.y));
        if ((((ushort)(as_ushort(a) & ((ushort)(3)))) != ((ushort)(0)))) continue;
        d += convert_uchar2(((uint2)(u)));
      }
      switch ((i7 % 5u)) {
      case 1:
        b ^= convert_uchar2(((short2)(c))).y;
        break;
      case 3:
        d -= (convert_uchar2(((uint2)(i7))) ^ convert_uchar2(((short2)(e))));
      case 2:
        e = convert_short((e + sub_sat(c, convert_short(i7))));
        break;
      }
    }
    if (all((convert_uint4(as_ushort4(((short4)(e)))) >= ((uint4)(u))))) {
      for (uint i8 = 0, i8_end = 2u; i8 < i8_end; i8++) {
        a = convert_short((a - sub_sat(a, e)));
      }
    } else {
      for (uint i9 = 0, i9_end = 2u; i9 < i9_end; i9++) {
        e ^= convert_short((any((convert_long2(((short2)(c))) <= convert_long2(((uchar2)(b))))) ? e : c));
        a = convert_short((a - convert_short((e % ((short)(7))))));
      }
      b ^= abs_diff(d.x, b);
    }
    switch ((((uint)c) % 5u)) {
    case 3:
      if (((~i6) <= (((uint)a) ^ 133621851u))) {
        c = convert_short((c - convert_short_sat(as_ushort(a))));
      } else {
        b ^= d.xyxy.x;
      }
      break;
    case 2:
      switch ((i6 % 5u)) {
      case 2:
        b ^= mul_hi(((uchar)(252)), b);
      case 4:
        b = ((uchar)(b - ((uchar)(~d.y))));
        break;
      case 0:
        c ^= convert_short(((ulong)e));
      }
    case 1:
      c ^= convert_short((e + c));
      break;
    }
  }
  if ((as_long((as_ulong(((long)u)) - as_ulong(((long)c)))) > convert_long4(((uint4)(u))).z)) {
    switch ((as_uint(as_int(u)) % 5u)) {
    case 0:
      d.yx += (d << ((uchar2)(78)));
    case 2:
      if (((convert_short((a & ((short)(4)))) != ((short)(0))) && ((convert_uint_sat(((ulong)u)) % 4u) == 0u))) goto done;
    case 4:
      if (all(((as_ushort2(((short2)(a))) / ((ushort2)(100))) >= (as_ushort2(((short2)(c))) + as_ushort2(((short2)(a))))))) {
        b = ((uchar)(b + d.x));
        a = convert_short((a - convert_short((e + ((short)(3))))));
      }
    }
    b ^= ((uchar)(b + ((uchar)u)));
    for (uint i10 = 0, i10_end = (add_sat(u, u) % 4u); i10 < i10_end; i10++) {
      for (uint i11 = 0, i11_end = 2u; i11 < i11_end; i11++) {
        e = convert_short((e + convert_short((((uint)c) << ((uint)c)))));
      }
      if ((((i10 & 4u) == 0u) && (((uint)c) > i10))) {
        d.xy ^= hadd(((uchar2)(54)), convert_uchar2(((short2)(a))));
        d.y = ((uchar)(d.y + ((uchar)(b ^ ((uchar)(((int)b) <= as_int(u)))))));
      } else {
        e = convert_short((e - popcount(a)));
        a = convert_short((a + convert_short(((a >= e) ? c : ((short)b)))));
        if (((((uint)c) & 3u) != 0u)) break;
      }
      switch ((convert_uint_sat(((uint)a)) % 5u)) {
      case 0:
        d += (((d.xy & ((uchar2)(4))) != ((uchar2)(0))) ? ((uchar2)(b)) : d.xx);
        break;
      case 4:
        d ^= (((uchar2)(b)) - d.xy);
        break;
      case 1:
        c = convert_short((c + convert_short((a >> ((short)b)))));
        break;
      }
    }
  }
  if ((convert_uint2(((short2)(a))).x > (u * u))) {
    for (uint i12 = 0, i12_end = ((((((long)a) & 3L) == 0L) ? ((uint)c) : ((uint)d.y)) % 4u); i12 < i12_end; i12++) {
      if ((b > d.y)) continue;
    }
  }
  c ^= ((short2)(e)).x;
  done:
  ((global short *)(out + 0))[ID] = a;
  ((global uchar *)(out + 768))[ID] = b;
  ((global short *)(out + 1152))[ID] = c;
  ((global uchar2 *)(out + 1920))[ID] = d;
  ((global short *)(out + 2688))[ID] = e;
}

kernel void control_flow_12(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short4 a = ((global const short4 *)(in + 0))[ID];
  char b = ((global const char *)(in + 3072))[ID];
  int c = ((global const int *)(in + 3456))[ID];
  ulong d = ((global const ulong *)(in + 4992))[ID];
  short e = ((global const short *)(in + 8064))[ID];
  uint u = ((global const uint *)(in + 8832))[GROUP * SIZE];
  if ((((ushort)((convert_short((e & ((short)(3)))) == ((short)(0))) ? as_ushort(e) : as_ushort(e))) < ((ushort)(((ushort)c) / ((ushort)(((ushort)(as_ushort(a.w) & ((ushort)(8191)))) | ((ushort)(1)))))))) {
    if (((b > convert_char(c)) && (((u * as_uint(c)) % 4u) == 0u))) goto done;
    for (uint i6 = 0, i6_end = (u % 4u); i6 < i6_end; i6++) {
      if (((~((ulong)e)) >= convert_ulong4(a).w)) {
        if (((((uchar)d) <= ((uchar)e)) && ((((uint)d) % 4u) == 0u))) goto done;
        if ((((long)c) <= ((long)i6))) continue;
        if (((a.z <= a.y) && ((as_uint(c) % 4u) == 0u))) goto done;
      }
      e = convert_short((e + a.x));
    }
  }
  if ((((ushort)(~as_ushort(e))) < as_ushort(a.x))) {
    if (((e < a.z) && (convert_short((e & ((short)(1)))) == ((short)(0))))) {
      if ((((ushort)((long)e)) >= ((ushort)(((((ulong)c) & 2UL) != 0UL) ? as_ushort(a.w) : as_ushort(e))))) {
        a.wyz = as_short3((as_ushort3(a.wyz) + as_ushort3(min(((short3)(16384)), a.xxz))));
        c = as_int((as_uint(c) - as_uint(min(c, as_int(u)))));
      }
    }
    a.ywx = as_short3((as_ushort3(a.ywx) + as_ushort3(as_short3((as_ushort3(((short3)(e))) + as_ushort(a.x))))));
    if ((((ushort)(((ushort)(as_ushort(a.z) ^ as_ushort(a.w))) & ((ushort)(3)))) != ((ushort)(0)))) {
      a.wx ^= (convert_short2(((char2)(b))) * convert_short2(((char2)(b))));
      switch ((u % 5u)) {
      case 2:
        if ((all(((convert_ulong4(((short4)(e))) & ((ulong4)(4UL))) == ((ulong4)(0UL)))) && (((((uint)as_ushort(e)) + ((uint)as_ushort(e))) % 4u) == 0u))) goto done;
        break;
      case 3:
        if (((convert_short((((short)b) & ((short)(3)))) != ((short)(0))) && (((u >> ((uint)e)) % 4u) == 0u))) goto done;
      case 1:
        if (((((uchar)d) > ((uchar)u)) && ((((uint)b) % 4u) == 0u))) goto done;
        break;
      }
      d += (d / ((((ulong)u) & 1152921504606846975UL) | 1UL));
    } else {
      if (((((uchar)c) >= ((uchar)(136))) || (((uchar)(((uchar)u) & ((uchar)(4)))) == ((uchar)(0))))) {
        c = as_int((as_uint(c) - as_uint(bitselect(convert_int(d), (-3), c))));
      } else {
        b = convert_char((b + as_char(abs_diff(convert_char(u), convert_char(d)))));
        a = as_short4((as_ushort4(a) - as_ushort4(as_short4((as_ushort4(convert_short4(((int4)(c)))) + as_ushort4(((short4)(e))))))));
        if (((u >= 4294016752u) && ((u % 4u) == 0u))) goto done;
      }
    }
  } else {
    for (uint i7 = 0, i7_end = (u % 4u); i7 < i7_end; i7++) {
      for (uint i8 = 0, i8_end = ((u - 2639585660u) % 4u); i8 < i8_end; i8++) {
        if ((((uchar)a.w) > ((uchar)c))) continue;
      }
    }
    for (uint i9 = 0, i9_end = (bitselect(as_uint(c), as_uint(c), u) % 4u); i9 < i9_end; i9++) {
      if ((abs(((ulong)u)) < (((((ulong)e) & 3UL) == 0UL) ? d : ((ulong)a.z)))) {
        d += (((ulong)as_uint(c)) + ((ulong)u));
      }
    }
  }
  d -= abs(d);
  for (uint i10 = 0, i10_end = (u % 4u); i10 < i10_end; i10++) {
    if ((convert_short((((short4)(e)).z & ((short)(4)))) != ((short)(0)))) {
      for (uint i11 = 0, i11_end = ((u * 1431655765u) % 4u); i11 < i11_end; i11++) {
        d += ((((ushort)u) < as_ushort(a.y)) ? ((ulong)e) : ((ulong)e));
        d += (((ulong)a.w) | d);
      }
    } else {
      if ((max(((uchar)e), ((uchar)a.w)) >= ((uchar)i10))) {
        d -= min(((ulong)b), ((ulong)b));
        b = convert_char((b - b));
        if ((((uchar)(as_uchar(b) & ((uchar)(1)))) == ((uchar)(0)))) break;
      }
    }
  }
  done:
  ((global short4 *)(out + 0))[ID] = a;
  ((global char *)(out + 3072))[ID] = b;
  ((global int *)(out + 3456))[ID] = c;
  ((global ulong *)(out + 4992))[ID] = d;
  ((global short *)(out + 8064))[ID] = e;
}

kernel void control_flow_13(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short a = ((global const short *)(in + 0))[ID];
  ulong b = ((global const ulong *)(in + 768))[ID];
  short4 c = ((global const short4 *)(in + 3840))[ID];
  uchar d = ((global const uchar *)(in + 6912))[ID];
  ulong4 e = ((global const ulong4 *)(in + 7296))[ID];
  uint u = ((global const uint *)(in + 19584))[GROUP * SIZE];
  if (any((hadd(c.xz, c.zy) <= add_sat(convert_short2(((ulong2)(b))), ((short2)(a)))))) {
    if (((as_long(e.z) & as_long(b)) < as_long(b))) {
      if ((((as_long(b) < as_long(e.z)) ? e.y : e.z) > b)) {
        if (((((ushort)(as_ushort(c.w) & ((ushort)(3)))) != ((ushort)(0))) && ((u % 4u) == 0u))) goto done;
        if (((as_ushort(a) > ((ushort)(39796))) && (((~((uint)c.x)) % 4u) == 0u))) goto done;
        e.yxw += (((ulong3)(b)) ^ convert_ulong3((as_char3(((uchar3)(d))) > convert_char3(((ulong3)(b))))));
      } else {
        e.ywxz ^= max(((ulong4)(b)), convert_ulong4(((uint4)(u))));
      }
      b -= ((ulong)a);
    }
    for (uint i6 = 0, i6_end = ((((uint)as_ushort(c.x)) * ((uint)as_ushort(c.y))) % 4u); i6 < i6_end; i6++) {
      if ((((ushort)(((ushort)((convert_char((as_char(d) & ((char)(3)))) != ((char)(0))) ? as_ushort(a) : ((ushort)u))) & ((ushort)(1)))) != ((ushort)(0)))) {
        if (((((long)c.w) & 4L) == 0L)) continue;
        a = convert_short((a + convert_short((~a))));
        d ^= ((uchar)(all((as_ushort2(((short2)(a))) > as_ushort2(c.xy))) ? ((uchar)u) : ((uchar)u)));
      }
      c = as_short4((as_ushort4(c) - as_ushort4(((((uchar)u) <= d) ? convert_short4(((uint4)(i6))) : ((short4)(a))))));
      switch ((((uint)d) % 5u)) {
      case 0:
        c = c.wzyx;
        break;
      case 1:
        a ^= as_short(abs(convert_short(i6)));
        break;
      case 3:
        a ^= bitselect(a, a, ((short)(-4)));
        break;
      }
    }
  } else {
    if (((b < e.y) && ((u % 4u) == 0u))) goto done;
    e -= (((ulong4)(b)) >> ((ulong4)(b)));
    for (uint i7 = 0, i7_end = 2u; i7 < i7_end; i7++) {
      a = convert_short((a - convert_short((c.y >> ((short)(33))))));
    }
  }
  for (uint i8 = 0, i8_end = (u % 4u); i8 < i8_end; i8++) {
    b ^= (b * 8871364695744470496UL);
    if ((((uchar)(((uint)((uchar)e.y)) << ((uint)d))) < d)) {
      for (uint i9 = 0, i9_end = (u % 4u); i9 < i9_end; i9++) {
        d = ((uchar)(d - ((uchar)as_ushort(a))));
        b ^= bitselect(((ulong)d), ((ulong)u), e.z);
      }
    } else {
      if (((u & 1u) == 0u)) break;
      if ((((as_int(i8) ^ as_int(u)) & 1) != 0)) {
        c.wy = as_short2((as_ushort2(c.wy) + as_ushort2(bitselect(c.zx, ((short2)(a)), ((short2)(a))))));
      } else {
        d ^= d;
        d = ((uchar)(d - hadd(((uchar)c.z), d)));
      }
      if ((((e.w - ((ulong)(as_long(e.x) > as_long(b)))) & 4UL) == 0UL)) {
        c = as_short4((as_ushort4(c) - as_ushort4(as_short4((as_ushort4(((short4)(a))) << as_ushort(convert_short(b)))))));
        if (((as_int(i8) & 2) == 0)) continue;
        a = convert_short((a + as_short(abs(convert_short(u)))));
      } else {
        b -= rotate(e.w, e.x);
        d ^= d;
      }
    }
    c = as_short4((as_ushort4(c) + as_ushort4(as_short4((as_ushort4(c) - as_ushort4(convert_short4(((convert_char4(((short4)(a))) & ((char4)(1))) == ((char4)(0))))))))));
  }
  e += (e % ((ulong4)(10UL)));
  switch (((((uint)as_ushort(c.y)) - ((uint)((ushort)b))) % 5u)) {
  case 3:
    if (all(((all(((convert_short2(e.yx) & ((short2)(3))) != ((short2)(0)))) ? ((uint4)(u)) : convert_uint4(((uchar4)(d)))) > ((uint4)(1602678796u))))) {
      for (uint i10 = 0, i10_end = (u % 4u); i10 < i10_end; i10++) {
        d = ((uchar)(d - ((uchar)(((uchar)u) / ((uchar)(7))))));
      }
      if (((((uint)b) > u) && ((u & 3u) != 0u))) {
        d ^= ((uchar)(d & ((uchar)e.z)));
      } else {
        a = convert_short((a + convert_short(((uint)d))));
      }
    } else {
      for (uint i11 = 0, i11_end = 3u; i11 < i11_end; i11++) {
        a = convert_short((a + rhadd(a, convert_short(i11))));
        b += (e.w + ((ulong)d));
      }
    }
    break;
  case 4:
    if (((((ushort)(as_ushort(a) & ((ushort)(1)))) == ((ushort)(0))) || (((ushort)(as_ushort(c.z) & ((ushort)(1)))) == ((ushort)(0))))) {
      if (((convert_short((a & ((short)(4)))) != ((short)(0))) && (((u ^ 1655499864u) % 4u) == 0u))) goto done;
    } else {
      for (uint i12 = 0, i12_end = (((uint)c.z) % 4u); i12 < i12_end; i12++) {
        c = as_short4((as_ushort4(c) - as_ushort4((((convert_short4(((uint4)(u))) & ((short4)(1))) == ((short4)(0))) ? ((short4)(a)) : c))));
      }
      if (all((((convert_ushort2(((ulong2)(b))) >> as_ushort2(((short2)(a)))) & ((ushort2)(1))) != ((ushort2)(0))))) {
        if ((any(((((uint4)(u)) & ((uint4)(1u))) != ((uint4)(0u)))) && ((u % 4u) == 0u))) goto done;
      } else {
        a = convert_short((a + popcount(c.z)));
        d = ((uchar)(d + ((uchar)(d - ((uchar)(65))))));
      }
    }
    break;
  case 0:
    e.wx += (convert_ulong2(((uchar2)(d))) ^ convert_ulong2(((((uchar2)(d)) & ((uchar2)(4))) != ((uchar2)(0)))));
  }
  done:
  ((global short *)(out + 0))[ID] = a;
  ((global ulong *)(out + 768))[ID] = b;
  ((global short4 *)(out + 3840))[ID] = c;
  ((global uchar *)(out + 6912))[ID] = d;
  ((global ulong4 *)(out + 7296))[ID] = e;
}

kernel void control_flow_14(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short2 a = ((global const short2 *)(in + 0))[ID];
  int b = ((global const int *)(in + 1536))[ID];
  int c = ((global const int *)(in + 3072))[ID];
  uint2 d = ((global const uint2 *)(in + 4608))[ID];
  ushort e = ((global const ushort *)(in + 7680))[ID];
  uint u = ((global const uint *)(in + 8448))[GROUP * SIZE];
  if ((any(((convert_ulong2(((uint2)(u))) & ((ulong2)(3UL))) != ((ulong2)(0UL)))) && ((as_uint(b) % 4u) == 0u))) goto done;
  if ((sub_sat(c, b) >= as_int(u))) {
    if (all((((uchar4)(convert_uchar2(((ushort2)(e))), convert_uchar2(((ushort2)(e))))) > (convert_uchar4(((int4)(c))) - convert_uchar4(((uint4)(u))))))) {
      b = as_int((as_uint(b) - as_uint(as_int((as_uint(as_int(d.x)) << as_uint(c))))));
      a.yx ^= clz(a);
    } else {
      if (((convert_short((a.x & ((short)(1)))) != ((short)(0))) && ((u % 4u) == 0u))) goto done;
    }
    if (any((min(((int4)(c)), as_int4(((uint4)(u)))) < rotate(as_int4(((uint4)(u))), ((int4)(-1859452860, 522536063, -1776391743, -1)))))) {
      b = as_int((as_uint(b) - as_uint(as_int((as_uint(as_int(u)) + as_uint(126901943))))));
      for (uint i6 = 0, i6_end = (rotate(2183476146u, as_uint(c)) % 4u); i6 < i6_end; i6++) {
        d.yx ^= (as_uint2(((int2)(c))) << d.yx);
        if ((((((long)c) & 2L) == 0L) && ((clz(u) % 4u) == 0u))) goto done;
      }
      b = as_int((as_uint(b) - as_uint(convert_int_sat(c))));
    } else {
      c = as_int((as_uint(c) + as_uint(as_int((as_uint(b) * as_uint(as_int(d.y)))))));
      for (uint i7 = 0, i7_end = (d.y % 4u); i7 < i7_end; i7++) {
        c = as_int((as_uint(c) + as_uint(as_int((as_uint(as_int(d.x)) * as_uint(as_int(d.x)))))));
      }
      if ((((((long)d.x) & 2L) != 0L) && ((add_sat(u, d.y) % 4u) == 0u))) goto done;
    }
    e = ((ushort)(e - ((ushort)(e >> as_ushort(a.y)))));
  } else {
    switch ((abs(as_uint(b)) % 5u)) {
    case 0:
      for (uint i8 = 0, i8_end = (u % 4u); i8 < i8_end; i8++) {
        c = as_int((as_uint(c) - as_uint((all((convert_long4(((int4)(b))) >= convert_long4(((int4)(c))))) ? c : b))));
      }
      break;
    case 4:
      if (any(((~convert_short2(((int2)(b)))) < convert_short2(((int2)(b)))))) {
        b = as_int((as_uint(b) + as_uint(as_int((as_uint(as_int(d.x)) + as_uint((((uchar)(((uchar)u) & ((uchar)(3)))) == ((uchar)(0)))))))));
        d.yx = d.xy;
      } else {
        a = as_short2((as_ushort2(a) + as_ushort2(as_short2((as_ushort2(a.yx) << as_ushort2(as_short2(((ushort2)(e)))))))));
        c ^= as_int((as_uint(as_int(d.x)) - as_uint(b)));
        e = ((ushort)(e - as_ushort(a.y)));
      }
    case 3:
      d.x ^= (as_uint(b) << as_uint(c));
      break;
    }
  }
  b ^= ((int)as_ushort(a.x));
  e = ((ushort)(e - rhadd(e, as_ushort(a.x))));
  done:
  ((global short2 *)(out + 0))[ID] = a;
  ((global int *)(out + 1536))[ID] = b;
  ((global int *)(out + 3072))[ID] = c;
  ((global uint2 *)(out + 4608))[ID] = d;
  ((global ushort *)(out + 7680))[ID] = e;
}

kernel void control_flow_15(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short a = ((global const short *)(in + 0))[ID];
  short4 b = ((global const short4 *)(in + 768))[ID];
  int c = ((global const int *)(in + 3840))[ID];
  long d = ((global const long *)(in + 5376))[ID];
  long e = ((global const long *)(in + 8448))[ID];
  uint u = ((global const uint *)(in + 11520))[GROUP * SIZE];
  if ((any((convert_uchar4(((int4)(c))) >= convert_uchar4(((long4)(d))))) && ((as_uint(c) % 4u) == 0u))) goto done;
  d = as_long((as_ulong(d) + as_ulong((d / ((d & 1152921504606846975L) | 1L)))));
  switch ((u % 5u)) {
  case 1:
    if (((convert_long_sat(as_ulong(d)) & 2L) == 0L)) {
      for (uint i6 = 0, i6_end = (abs_diff(as_uint(c), u) % 4u); i6 < i6_end; i6++) {
        if ((((uchar)(((uchar)e) & ((uchar)(3)))) != ((uchar)(0)))) continue;
        c ^= as_int((as_uint(c) - as_uint(as_int(u))));
        if ((((ushort)(((ushort)c) & ((ushort)(1)))) == ((ushort)(0)))) continue;
      }
      c ^= (as_int(u) / ((c & 134217727) | 1));
      if (any(((add_sat(as_int4(((uint4)(u))), ((int4)(c))) & ((int4)(1))) != ((int4)(0))))) {
        d = as_long((as_ulong(d) + as_ulong(((d < 51L) ? e : ((long)b.x)))));
      }
    }
    break;
  case 0:
    if ((((ushort)(as_ushort(a) / ((ushort)(((ushort)(((ushort)d) & ((ushort)(2047)))) | ((ushort)(1)))))) < ((ushort)(as_ushort(a) / ((ushort)(((ushort)(((ushort)d) & ((ushort)(1023)))) | ((ushort)(1)))))))) {
      for (uint i7 = 0, i7_end = 2u; i7 < i7_end; i7++) {
        if ((((uchar)(((uchar)i7) & ((uchar)(1)))) != ((uchar)(0)))) continue;
      }
      if ((abs_diff(((uint)b.w), as_uint(c)) < 4287426335u)) {
        if (((as_ushort(a) <= ((ushort)(65279))) && ((bitselect(3126044918u, 2677129145u, as_uint(c)) % 4u) == 0u))) goto done;
      }
      if (all((((convert_char4(((uint4)(u))) >> ((char4)(2, -60, 1, -7))) & ((char4)(4))) != ((char4)(0))))) {
        e = as_long((as_ulong(e) - as_ulong(convert_long_sat(((long)a)))));
      }
    } else {
      for (uint i8 = 0, i8_end = (((uint)e) % 4u); i8 < i8_end; i8++) {
        if ((((ushort)e) < as_ushort(a))) break;
        b.yz ^= as_short2((as_ushort2(convert_short2(((long2)(d)))) << as_ushort(a)));
        c ^= (all(((((long2)(e)) & ((long2)(3L))) != ((long2)(0L)))) ? as_int(u) : as_int(u));
      }
      e = as_long((as_ulong(e) - as_ulong((((long)as_int(u)) * ((long)c)))));
      for (uint i9 = 0, i9_end = (((uint)e) % 4u); i9 < i9_end; i9++) {
        if ((u <= as_uint(c))) continue;
      }
    }
    break;
  case 4:
    e = as_long((as_ulong(e) + as_ulong((((long)b.x) & d))));
    break;
  }
  for (uint i10 = 0, i10_end = 2u; i10 < i10_end; i10++) {
    e = as_long((as_ulong(e) + as_ulong(as_long((as_ulong(d) * as_ulong(((long)i10)))))));
    for (uint i11 = 0, i11_end = (u % 4u); i11 < i11_end; i11++) {
      for (uint i12 = 0, i12_end = (i10 % 4u); i12 < i12_end; i12++) {
        a = convert_short((a + a));
        if (((as_ulong(d) & 3UL) == 0UL)) continue;
        d ^= ((long)i11);
      }
      c ^= min(as_int(u), as_int(i10));
      e = as_long((as_ulong(e) + as_ulong((all(((((uint2)(u)) & ((uint2)(2u))) != ((uint2)(0u)))) ? e : ((long)a)))));
    }
  }
  done:
  ((global short *)(out + 0))[ID] = a;
  ((global short4 *)(out + 768))[ID] = b;
  ((global int *)(out + 3840))[ID] = c;
  ((global long *)(out + 5376))[ID] = d;
  ((global long *)(out + 8448))[ID] = e;
}
