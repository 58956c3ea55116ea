kernel void barrier_00(global const uchar *in, global uchar *out) {
  local uint shared[48];
  long a = ((global const long *)(in + 0))[ID];
  long b = ((global const long *)(in + 3072))[ID];
  ulong2 c = ((global const ulong2 *)(in + 6144))[ID];
  uint u = ((global const uint *)(in + 12288))[GROUP * SIZE];
  switch ((((((ushort)(((ushort)u) & ((ushort)(2)))) == ((ushort)(0))) ? u : u) % 5u)) {
  case 4:
    shared[LID] = (u + as_uint(((u & 1u) != 0u)));
    barrier(CLK_LOCAL_MEM_FENCE);
    c = (c + ((ulong)shared[(LID + 7) % SIZE]));
    barrier(CLK_LOCAL_MEM_FENCE);
    break;
  case 2:
    shared[LID] = ((uint)b);
    barrier(CLK_LOCAL_MEM_FENCE);
    b = as_long((as_ulong(b) + as_ulong(((long)shared[(LID + 20) % SIZE]))));
    barrier(CLK_LOCAL_MEM_FENCE);
    break;
  case 3:
    c.xy ^= (c << 9577613410701844911UL);
    break;
  }
  for (uint i4 = 0, i4_end = ((~u) % 4u); i4 < i4_end; i4++) {
    for (uint i5 = 0, i5_end = (u % 4u); i5 < i5_end; i5++) {
      b ^= ((long2)(a)).x;
      b = as_long((as_ulong(b) + as_ulong((~a))));
      a = as_long((as_ulong(a) - as_ulong(b)));
    }
    a ^= (b & as_long(c.x));
  }
  shared[LID] = min(4294949666u, u);
  barrier(CLK_LOCAL_MEM_FENCE);
  a = as_long((as_ulong(a) + as_ulong(((long)shared[(LID + 23) % SIZE]))));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((((uchar)(((uchar)(((uchar)u) % ((uchar)(100)))) & ((uchar)(1)))) != ((uchar)(0)))) {
    shared[LID] = u;
    barrier(CLK_LOCAL_MEM_FENCE);
    b = as_long((as_ulong(b) + as_ulong(((long)shared[(LID + 7) % SIZE]))));
    barrier(CLK_LOCAL_MEM_FENCE);
    a ^= convert_long_sat(convert_short(u));
    c.xy += (as_ulong2(((long2)(b))) << as_ulong(b));
  } else {
    if ((((ushort)(((ushort)b) | ((ushort)b))) > convert_ushort2(c.xx).x)) {
      a = as_long((as_ulong(a) + as_ulong(as_long((as_ulong(a) * as_ulong(as_long(c.y)))))));
      a ^= (all((((uint2)(u)) < convert_uint2(((long2)(a))))) ? a : as_long(c.x));
      a = as_long((as_ulong(a) - as_ulong(add_sat(b, as_long(c.x)))));
    } else {
      b = as_long((as_ulong(b) - as_ulong(as_long((as_ulong(b) << as_ulong((-2525520275135055599L)))))));
      b = as_long((as_ulong(b) - as_ulong(b)));
    }
    for (uint i6 = 0, i6_end = (((uint)((ushort)u)) % 4u); i6 < i6_end; i6++) {
      shared[LID] = i6;
      barrier(CLK_LOCAL_MEM_FENCE);
      c = (c + ((ulong)shared[(LID + 21) % SIZE]));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (all(((convert_ushort2(((uint2)(u))) <= ((ushort2)(60174))) && (convert_ushort2(((uint2)(u))) < ((ushort2)(64179, 65522)))))) {
      shared[LID] = ((uint2)(u)).y;
      barrier(CLK_LOCAL_MEM_FENCE);
      c = (c + ((ulong)shared[(LID + 1) % SIZE]));
      barrier(CLK_LOCAL_MEM_FENCE);
      if ((((((ulong)u) & 4UL) == 0UL) && ((rotate(u, u) % 4u) == 0u))) goto done;
      a ^= as_long((as_ulong(a) + as_ulong((-5L))));
    }
  }
  done:
  ((global long *)(out + 0))[ID] = a;
  ((global long *)(out + 3072))[ID] = b;
  ((global ulong2 *)(out + 6144))[ID] = c;
}

kernel void barrier_01(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uint a = ((global const uint *)(in + 0))[ID];
  long b = ((global const long *)(in + 1536))[ID];
  uint c = ((global const uint *)(in + 4608))[ID];
  uint u = ((global const uint *)(in + 6144))[GROUP * SIZE];
  shared[LID] = c;
  barrier(CLK_LOCAL_MEM_FENCE);
  c = (c + shared[(LID + 8) % SIZE]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i4 = 0, i4_end = ((u * u) % 4u); i4 < i4_end; i4++) {
    a += (c ^ 187805395u);
  }
  shared[LID] = (a | 33867443u);
  barrier(CLK_LOCAL_MEM_FENCE);
  c = (c + shared[(LID + 12) % SIZE]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((((a & 1u) == 0u) && ((u & 2u) == 0u))) {
    for (uint i5 = 0, i5_end = (c % 4u); i5 < i5_end; i5++) {
      b = as_long((as_ulong(b) - as_ulong((((b & 3L) != 0L) ? b : ((long)a)))));
    }
    for (uint i6 = 0, i6_end = (((uint)((ulong)c)) % 4u); i6 < i6_end; i6++) {
      b ^= as_long((as_ulong(((long)i6)) - as_ulong(6230895843133292831L)));
    }
    c -= (((uint)((ushort)c)) * ((uint)((ushort)a)));
  } else {
    switch (((~c) % 5u)) {
    case 0:
      a ^= mul_hi(u, c);
    case 3:
      b = as_long((as_ulong(b) - as_ulong(convert_long_sat(((uchar)b)))));
    case 4:
      c += a;
      break;
    }
    if (any((convert_ushort2(((uint2)(a))) <= rotate(convert_ushort2(((uint2)(c))), convert_ushort2(((uint2)(c))))))) {
      a ^= popcount(a);
      b = as_long((as_ulong(b) - as_ulong((b / ((b & 9223372036854775807L) | 1L)))));
    } else {
      a ^= (c + u);
      b = as_long((as_ulong(b) - as_ulong(as_long((as_ulong(b) << as_ulong(((long)a)))))));
      c -= (u + c);
    }
    if (any(((((ulong2)(as_ulong(b))) & ((ulong2)(1UL))) == ((ulong2)(0UL))))) {
      c += (((uint)((ushort)u)) + ((uint)((ushort)a)));
    }
  }
  done:
  ((global uint *)(out + 0))[ID] = a;
  ((global long *)(out + 1536))[ID] = b;
  ((global uint *)(out + 4608))[ID] = c;
}

kernel void barrier_02(global const uchar *in, global uchar *out) {
  local uint shared[48];
  char a = ((global const char *)(in + 0))[ID];
  long b = ((global const long *)(in + 384))[ID];
  long c = ((global const long *)(in + 3456))[ID];
  uint u = ((global const uint *)(in + 6528))[GROUP * SIZE];
  if (all((as_short2((as_ushort2(convert_short2(((uint2)(u)))) - as_ushort2(convert_short2(((as_int2(((uint2)(u))) & ((int2)(3))) == ((int2)(0))))))) > ((short2)(255))))) {
    a = convert_char((a - mad_sat(a, convert_char(u), a)));
    shared[LID] = u;
    barrier(CLK_LOCAL_MEM_FENCE);
    a = convert_char((a + convert_char(shared[(LID + 28) % SIZE])));
    barrier(CLK_LOCAL_MEM_FENCE);
    shared[LID] = ((uint)((ushort)c));
    barrier(CLK_LOCAL_MEM_FENCE);
    c = as_long((as_ulong(c) + as_ulong(((long)shared[(LID + 25) % SIZE]))));
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint i4 = 0, i4_end = (u % 4u); i4 < i4_end; i4++) {
    for (uint i5 = 0, i5_end = 3u; i5 < i5_end; i5++) {
      shared[LID] = convert_uint_sat(((ushort)b));
      barrier(CLK_LOCAL_MEM_FENCE);
      a = convert_char((a + convert_char(shared[(LID + 7) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      b ^= as_long((as_ulong(c) + as_ulong(((long)(((uchar)(as_uchar(a) & ((uchar)(1)))) == ((uchar)(0)))))));
      if ((((as_int(i4) & 4) == 0) && ((u % 4u) == 0u))) goto done;
    }
    for (uint i6 = 0, i6_end = (i4 % 4u); i6 < i6_end; i6++) {
      shared[LID] = i6;
      barrier(CLK_LOCAL_MEM_FENCE);
      b = as_long((as_ulong(b) + as_ulong(((long)shared[(LID + 30) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = u;
      barrier(CLK_LOCAL_MEM_FENCE);
      c = as_long((as_ulong(c) + as_ulong(((long)shared[(LID + 16) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if ((convert_char(i4) >= ((char)(-62)))) {
      shared[LID] = (u & i4);
      barrier(CLK_LOCAL_MEM_FENCE);
      c = as_long((as_ulong(c) + as_ulong(((long)shared[(LID + 35) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = (~i4);
      barrier(CLK_LOCAL_MEM_FENCE);
      c = as_long((as_ulong(c) + as_ulong(((long)shared[(LID + 16) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
      if (all((((uint2)(i4)) <= ((uint2)(531911855u))))) break;
    } else {
      b ^= (((i4 & 1u) == 0u) ? c : b);
    }
  }
  shared[LID] = ((uint2)(u)).x;
  barrier(CLK_LOCAL_MEM_FENCE);
  b = as_long((as_ulong(b) + as_ulong(((long)shared[(LID + 23) % SIZE]))));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((u <= 499u)) {
    if (((((uchar)(((uchar)u) & ((uchar)(4)))) == ((uchar)(0))) && ((u % 4u) == 0u))) goto done;
    for (uint i7 = 0, i7_end = ((u & 2088412163u) % 4u); i7 < i7_end; i7++) {
      if (((((long)u) & 4L) != 0L)) break;
    }
  }
  done:
  ((global char *)(out + 0))[ID] = a;
  ((global long *)(out + 384))[ID] = b;
  ((global long *)(out + 3456))[ID] = c;
}

kernel void barrier_03(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uint a = ((global const uint *)(in + 0))[ID];
  int2 b = ((global const int2 *)(in + 1536))[ID];
  uchar c = ((global const uchar *)(in + 4608))[ID];
  uint u = ((global const uint *)(in + 4992))[GROUP * SIZE];
  for (uint i4 = 0, i4_end = 3u; i4 < i4_end; i4++) {
    shared[LID] = u;
    barrier(CLK_LOCAL_MEM_FENCE);
    a = (a + shared[(LID + 38) % SIZE]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint i5 = 0, i5_end = (abs(u) % 4u); i5 < i5_end; i5++) {
    switch ((as_uint(b.x) % 5u)) {
    case 1:
      c ^= ((uchar)(((uchar)a) | ((uchar)u)));
      break;
    case 2:
      c = ((uchar)(c - ((uchar)((((uchar)(((uchar)u) & ((uchar)(1)))) == ((uchar)(0))) ? ((uchar)u) : c))));
      break;
    case 4:
      c = ((uchar)(c - ((uchar)(c ^ ((uchar)u)))));
      break;
    }
  }
  shared[LID] = u;
  barrier(CLK_LOCAL_MEM_FENCE);
  a = (a + shared[(LID + 43) % SIZE]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (((((long)a) & 2L) != 0L)) {
    for (uint i6 = 0, i6_end = 3u; i6 < i6_end; i6++) {
      b.y ^= ((convert_short(u) < convert_short(i6)) ? as_int(a) : as_int(i6));
    }
    c = ((uchar)(c + ((uchar)(((uchar)a) / ((uchar)(2))))));
  } else {
    c ^= ((uchar)a);
  }
  done:
  ((global uint *)(out + 0))[ID] = a;
  ((global int2 *)(out + 1536))[ID] = b;
  ((global uchar *)(out + 4608))[ID] = c;
}

kernel void barrier_04(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong a = ((global const ulong *)(in + 0))[ID];
  char b = ((global const char *)(in + 3072))[ID];
  short2 c = ((global const short2 *)(in + 3456))[ID];
  uint u = ((global const uint *)(in + 4992))[GROUP * SIZE];
  for (uint i4 = 0, i4_end = (u % 4u); i4 < i4_end; i4++) {
    if (((((uint)c.x) & 4u) == 0u)) continue;
    if ((((uchar)(as_uchar(b) & ((uchar)(4)))) == ((uchar)(0)))) continue;
    b = convert_char((b - convert_char((((((long)u) & 3L) == 0L) ? b : b))));
  }
  for (uint i5 = 0, i5_end = (u % 4u); i5 < i5_end; i5++) {
    if ((convert_short((convert_short(a) ^ convert_short(((a & 1UL) == 0UL)))) > c.y)) {
      if ((((ulong)b) > a)) continue;
      c.y ^= min(((short)(7244)), convert_short(u));
      b = convert_char((b + convert_char((((uint)b) * ((uint)convert_char(i5))))));
    }
    if ((((u & 4u) == 0u) || (i5 <= u))) {
      c.x = convert_short((c.x + convert_short((c.y ^ convert_short((as_long(a) > (-181343542989981199L)))))));
      c ^= as_short2((as_ushort2(c.yx) * as_ushort2(convert_short2(((char2)(b))))));
    } else {
      if ((((uchar)i5) <= ((uchar)c.x))) continue;
      a += (a / ((a & 2305843009213693951UL) | 1UL));
    }
  }
  shared[LID] = (~((uint)c.x));
  barrier(CLK_LOCAL_MEM_FENCE);
  a = (a + ((ulong)shared[(LID + 2) % SIZE]));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_char((convert_char((convert_char(u) - ((char)(4)))) & ((char)(2)))) == ((char)(0)))) {
    for (uint i6 = 0, i6_end = (u % 4u); i6 < i6_end; i6++) {
      shared[LID] = i6;
      barrier(CLK_LOCAL_MEM_FENCE);
      b = convert_char((b + convert_char(shared[(LID + 18) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = (any(((convert_uchar2(c.xx) & ((uchar2)(1))) == ((uchar2)(0)))) ? u : i6);
      barrier(CLK_LOCAL_MEM_FENCE);
      b = convert_char((b + convert_char(shared[(LID + 34) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      if (((((ulong)u) & 1UL) != 0UL)) continue;
    }
  }
  done:
  ((global ulong *)(out + 0))[ID] = a;
  ((global char *)(out + 3072))[ID] = b;
  ((global short2 *)(out + 3456))[ID] = c;
}

kernel void barrier_05(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short a = ((global const short *)(in + 0))[ID];
  ulong b = ((global const ulong *)(in + 768))[ID];
  long c = ((global const long *)(in + 3840))[ID];
  uint u = ((global const uint *)(in + 6912))[GROUP * SIZE];
  if (((max(((uint)a), u) & 1u) != 0u)) {
    a = convert_short((a - convert_short((convert_short(b) + a))));
    a = convert_short((a - convert_short((a ^ ((short)(-16384))))));
    b ^= b;
  }
  for (uint i4 = 0, i4_end = (u % 4u); i4 < i4_end; i4++) {
    if (any((((((uint2)(i4)) & ((uint2)(1u))) == ((uint2)(0u))) || ((convert_uint2(((long2)(c))) & ((uint2)(3u))) == ((uint2)(0u)))))) {
      c ^= convert_long_sat(c);
      b += (as_ulong(c) + as_ulong(c));
    } else {
      a = convert_short((a + rotate(((short)(-2)), convert_short(i4))));
      b += as_ulong2(((long2)(c))).x;
      if ((convert_short((a & ((short)(2)))) == ((short)(0)))) continue;
    }
  }
  shared[LID] = u;
  barrier(CLK_LOCAL_MEM_FENCE);
  b = (b + ((ulong)shared[(LID + 43) % SIZE]));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (((as_int(u) < (-163477)) || ((as_int(u) & 2) == 0))) {
    if (any((((~convert_ulong2(((uint2)(u)))) & ((ulong2)(4UL))) == ((ulong2)(0UL))))) {
      if (((convert_short((convert_short(u) & ((short)(2)))) == ((short)(0))) && ((u % 4u) == 0u))) goto done;
      b += ((ulong)((uchar)u));
    } else {
      shared[LID] = u;
      barrier(CLK_LOCAL_MEM_FENCE);
      a = convert_short((a + convert_short(shared[(LID + 26) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = u;
      barrier(CLK_LOCAL_MEM_FENCE);
      c = as_long((as_ulong(c) + as_ulong(((long)shared[(LID + 23) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = clz(u);
      barrier(CLK_LOCAL_MEM_FENCE);
      b = (b + ((ulong)shared[(LID + 18) % SIZE]));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (uint i5 = 0, i5_end = 3u; i5 < i5_end; i5++) {
      shared[LID] = u;
      barrier(CLK_LOCAL_MEM_FENCE);
      c = as_long((as_ulong(c) + as_ulong(((long)shared[(LID + 37) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = u;
      barrier(CLK_LOCAL_MEM_FENCE);
      b = (b + ((ulong)shared[(LID + 36) % SIZE]));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = max(i5, u);
      barrier(CLK_LOCAL_MEM_FENCE);
      a = convert_short((a + convert_short(shared[(LID + 27) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  } else {
    if ((((((long)u) & 2L) != 0L) && ((u % 4u) == 0u))) goto done;
    for (uint i6 = 0, i6_end = (u % 4u); i6 < i6_end; i6++) {
      b -= abs(b);
      shared[LID] = (i6 << i6);
      barrier(CLK_LOCAL_MEM_FENCE);
      c = as_long((as_ulong(c) + as_ulong(((long)shared[(LID + 37) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    c = as_long((as_ulong(c) + as_ulong((((long)u) >> 829568903717337811L))));
  }
  done:
  ((global short *)(out + 0))[ID] = a;
  ((global ulong *)(out + 768))[ID] = b;
  ((global long *)(out + 3840))[ID] = c;
}

kernel void barrier_06(global const uchar *in, global uchar *out) {
  local uint shared[48];
  int a = ((global const int *)(in + 0))[ID];
  char b = ((global const char *)(in + 1536))[ID];
  int2 c = ((global const int2 *)(in + 1920))[ID];
  uint u = ((global const uint *)(in + 4992))[GROUP * SIZE];
  switch ((abs_diff(u, 1492389388u) % 5u)) {
  case 3:
    if ((any(((as_int2(((uint2)(u))) & ((int2)(1))) == ((int2)(0)))) && ((convert_uint_sat(((ushort)u)) % 4u) == 0u))) goto done;
    break;
  case 2:
    shared[LID] = (as_uint(a) ^ 4294967295u);
    barrier(CLK_LOCAL_MEM_FENCE);
    c = as_int2((as_uint2(c) + as_uint(as_int(shared[(LID + 3) % SIZE]))));
    barrier(CLK_LOCAL_MEM_FENCE);
  case 1:
    b ^= convert_char((convert_char(u) - b));
    break;
  }
  for (uint i4 = 0, i4_end = 3u; i4 < i4_end; i4++) {
    shared[LID] = abs(as_uint(c.y));
    barrier(CLK_LOCAL_MEM_FENCE);
    c = as_int2((as_uint2(c) + as_uint(as_int(shared[(LID + 23) % SIZE]))));
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  shared[LID] = (as_uint(c.x) + as_uint(((((ulong)a) & 3UL) == 0UL)));
  barrier(CLK_LOCAL_MEM_FENCE);
  c = as_int2((as_uint2(c) + as_uint(as_int(shared[(LID + 5) % SIZE]))));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (all((convert_int2_sat(convert_uchar2(((uint2)(u)))) <= (as_int2(((uint2)(u))) ^ convert_int2(((convert_short2(((uint2)(u))) & ((short2)(2))) == ((short2)(0)))))))) {
    for (uint i5 = 0, i5_end = 3u; i5 < i5_end; i5++) {
      shared[LID] = (((uint)((ushort)u)) + ((uint)((ushort)i5)));
      barrier(CLK_LOCAL_MEM_FENCE);
      a = as_int((as_uint(a) + as_uint(as_int(shared[(LID + 1) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
      b ^= as_char(abs_diff(b, convert_char(u)));
      shared[LID] = u;
      barrier(CLK_LOCAL_MEM_FENCE);
      b = convert_char((b + convert_char(shared[(LID + 29) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  done:
  ((global int *)(out + 0))[ID] = a;
  ((global char *)(out + 1536))[ID] = b;
  ((global int2 *)(out + 1920))[ID] = c;
}

kernel void barrier_07(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong a = ((global const ulong *)(in + 0))[ID];
  short b = ((global const short *)(in + 3072))[ID];
  ushort2 c = ((global const ushort2 *)(in + 3840))[ID];
  uint u = ((global const uint *)(in + 5376))[GROUP * SIZE];
  c.xy = c.yx;
  for (uint i4 = 0, i4_end = (u % 4u); i4 < i4_end; i4++) {
    if ((convert_char((convert_char(u) ^ convert_char(i4))) < convert_char(u))) {
      if ((convert_char((convert_char(u) & ((char)(2)))) != ((char)(0)))) break;
      shared[LID] = mad_sat(0u, ((uint)a), u);
      barrier(CLK_LOCAL_MEM_FENCE);
      b = convert_short((b + convert_short(shared[(LID + 41) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = (u << i4);
      barrier(CLK_LOCAL_MEM_FENCE);
      c = (c + ((ushort)shared[(LID + 43) % SIZE]));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    switch ((i4 % 5u)) {
    case 2:
      b = convert_short((b - convert_short((as_short(c.y) / ((short)(10))))));
    case 3:
      a ^= max(((ulong)i4), a);
    case 4:
      a -= convert_ulong_sat(a);
    }
  }
  shared[LID] = u;
  barrier(CLK_LOCAL_MEM_FENCE);
  b = convert_short((b + convert_short(shared[(LID + 13) % SIZE])));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_char((convert_char((convert_char(u) | convert_char(u))) & ((char)(1)))) == ((char)(0)))) {
    if (any(((as_long2(abs_diff(as_long2(((ulong2)(a))), convert_long2(c))) & ((long2)(1L))) != ((long2)(0L))))) {
      a ^= hadd(((ulong)c.y), 5049951905759480444UL);
    } else {
      a -= abs(((ulong)c.x));
      a ^= (((convert_int(a) & 1) != 0) ? a : a);
    }
    switch ((u % 5u)) {
    case 4:
      c.y ^= convert_ushort_sat(((uint)c.y));
      break;
    case 3:
      b = convert_short((b + convert_short(((((ushort)(c.y & ((ushort)(2)))) != ((ushort)(0))) ? as_short(c.x) : b))));
      break;
    case 0:
      a -= (a << 14602229671484633259UL);
      break;
    }
  }
  done:
  ((global ulong *)(out + 0))[ID] = a;
  ((global short *)(out + 3072))[ID] = b;
  ((global ushort2 *)(out + 3840))[ID] = c;
}

kernel void barrier_08(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short2 a = ((global const short2 *)(in + 0))[ID];
  long b = ((global const long *)(in + 1536))[ID];
  uchar c = ((global const uchar *)(in + 4608))[ID];
  uint u = ((global const uint *)(in + 4992))[GROUP * SIZE];
  if (((((uchar)(((uchar)u) & ((uchar)(2)))) == ((uchar)(0))) && (((uchar)u) <= ((uchar)(88))))) {
    a.yx = as_short2((as_ushort2(a.yx) - as_ushort2(as_short2((as_ushort2(a) << as_ushort2(convert_short2(((uchar2)(c)))))))));
    shared[LID] = ((uint)b);
    barrier(CLK_LOCAL_MEM_FENCE);
    c = ((uchar)(c + ((uchar)shared[(LID + 15) % SIZE])));
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint i4 = 0, i4_end = 3u; i4 < i4_end; i4++) {
    c ^= ((uchar)i4);
  }
  shared[LID] = (((uint)b) ^ as_uint(((as_int(u) & 2) == 0)));
  barrier(CLK_LOCAL_MEM_FENCE);
  c = ((uchar)(c + ((uchar)shared[(LID + 41) % SIZE])));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (((as_long((as_ulong(b) * as_ulong((-2L)))) & 3L) != 0L)) {
    c ^= ((uchar)(c - ((uchar)(((short)c) >= a.y))));
  }
  done:
  ((global short2 *)(out + 0))[ID] = a;
  ((global long *)(out + 1536))[ID] = b;
  ((global uchar *)(out + 4608))[ID] = c;
}

kernel void barrier_09(global const uchar *in, global uchar *out) {
  local uint shared[48];
  char a = ((global const char *)(in + 0))[ID];
  char2 b = ((global const char2 *)(in + 384))[ID];
  short c = ((global const short *)(in + 1152))[ID];
  uint u = ((global const uint *)(in + 1920))[GROUP * SIZE];
  c ^= rotate(convert_short(u), c);
  for (uint i4 = 0, i4_end = (((uint)a) % 4u); i4 < i4_end; i4++) {
    switch ((u % 5u)) {
    case 2:
      c = convert_short((c - convert_short((((short)b.y) + ((short)a)))));
      break;
    case 3:
      a ^= max(a, b.x);
      break;
    case 4:
      a = convert_char((a - rhadd(b.y, convert_char(i4))));
      break;
    }
    if (((rotate(((long)b.y), ((long)b.x)) & 1L) != 0L)) {
      if ((convert_char((a & ((char)(4)))) != ((char)(0)))) break;
      a = convert_char((a + convert_char((b.y | ((char)(23))))));
    } else {
      a ^= convert_char(as_int(u));
      a = convert_char((a + convert_char((all((convert_ulong2(b) <= convert_ulong2(b.xx))) ? convert_char(u) : b.y))));
    }
  }
  shared[LID] = max(((uint)b.x), u);
  barrier(CLK_LOCAL_MEM_FENCE);
  a = convert_char((a + convert_char(shared[(LID + 28) % SIZE])));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (all(((convert_ushort2(((uint2)(u))) & ((ushort2)(3))) == ((ushort2)(0))))) {
    for (uint i5 = 0, i5_end = (u % 4u); i5 < i5_end; i5++) {
      shared[LID] = (~i5);
      barrier(CLK_LOCAL_MEM_FENCE);
      b = as_char2((as_uchar2(b) + as_uchar(convert_char(shared[(LID + 2) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = i5;
      barrier(CLK_LOCAL_MEM_FENCE);
      a = convert_char((a + convert_char(shared[(LID + 7) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  done:
  ((global char *)(out + 0))[ID] = a;
  ((global char2 *)(out + 384))[ID] = b;
  ((global short *)(out + 1152))[ID] = c;
}

kernel void barrier_10(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uchar a = ((global const uchar *)(in + 0))[ID];
  uchar b = ((global const uchar *)(in + 384))[ID];
  ulong2 c = ((global const ulong2 *)(in + 768))[ID];
  uint u = ((global const uint *)(in + 6912))[GROUP * SIZE];
  for (uint i4 = 0, i4_end = 2u; i4 < i4_end; i4++) {
    a = ((uchar)(a - ((uchar)(b + ((uchar)(convert_short((convert_short(u) & ((short)(1)))) == ((short)(0))))))));
    c.yx -= (c.yx + convert_ulong2(((uint2)(i4))));
    c.xy = c.xy;
  }
  for (uint i5 = 0, i5_end = (u % 4u); i5 < i5_end; i5++) {
    if (((i5 * u) > u)) {
      shared[LID] = (i5 + 4294967271u);
      barrier(CLK_LOCAL_MEM_FENCE);
      c = (c + ((ulong)shared[(LID + 36) % SIZE]));
      barrier(CLK_LOCAL_MEM_FENCE);
      b = ((uchar)(b - ((uchar)(((as_long(c.y) & 2L) == 0L) ? a : b))));
      if ((convert_char(u) <= convert_char(i5))) break;
    }
    shared[LID] = u;
    barrier(CLK_LOCAL_MEM_FENCE);
    a = ((uchar)(a + ((uchar)shared[(LID + 11) % SIZE])));
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i6 = 0, i6_end = (i5 % 4u); i6 < i6_end; i6++) {
      if (any((convert_ushort2(((uint2)(i6))) >= convert_ushort2(((uint2)(i5)))))) break;
      shared[LID] = i5;
      barrier(CLK_LOCAL_MEM_FENCE);
      b = ((uchar)(b + ((uchar)shared[(LID + 44) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      c.y += c.x;
    }
  }
  shared[LID] = (((uint)a) * u);
  barrier(CLK_LOCAL_MEM_FENCE);
  a = ((uchar)(a + ((uchar)shared[(LID + 14) % SIZE])));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (all((convert_short2(convert_uchar2(((uint2)(u)))) <= convert_short2(((uint2)(u)))))) {
    shared[LID] = u;
    barrier(CLK_LOCAL_MEM_FENCE);
    c = (c + ((ulong)shared[(LID + 22) % SIZE]));
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((((((long)u) & 2L) == 0L) && ((u % 4u) == 0u))) goto done;
  }
  done:
  ((global uchar *)(out + 0))[ID] = a;
  ((global uchar *)(out + 384))[ID] = b;
  ((global ulong2 *)(out + 768))[ID] = c;
}

kernel void barrier_11(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ushort a = ((global const ushort *)(in + 0))[ID];
  char b = ((global const char *)(in + 768))[ID];
  long c = ((global const long *)(in + 1152))[ID];
  uint u = ((global const uint *)(in + 4224))[GROUP * SIZE];
  if (any((((short2)(convert_short(u), convert_short(u))) > ((short2)(-17, -6764))))) {
    a = ((ushort)(a + min(a, a)));
    shared[LID] = u;
    barrier(CLK_LOCAL_MEM_FENCE);
    b = convert_char((b + convert_char(shared[(LID + 37) % SIZE])));
    barrier(CLK_LOCAL_MEM_FENCE);
  } else {
    c = as_long((as_ulong(c) - as_ulong(((long)a))));
    if (((((ushort)(((ushort)u) & ((ushort)(1)))) != ((ushort)(0))) && ((clz(u) % 4u) == 0u))) goto done;
    shared[LID] = u;
    barrier(CLK_LOCAL_MEM_FENCE);
    b = convert_char((b + convert_char(shared[(LID + 29) % SIZE])));
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (uint i4 = 0, i4_end = 3u; i4 < i4_end; i4++) {
    switch ((u % 5u)) {
    case 3:
      shared[LID] = ((uint)c);
      barrier(CLK_LOCAL_MEM_FENCE);
      b = convert_char((b + convert_char(shared[(LID + 29) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      break;
    case 0:
      shared[LID] = u;
      barrier(CLK_LOCAL_MEM_FENCE);
      b = convert_char((b + convert_char(shared[(LID + 41) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      break;
    case 2:
      shared[LID] = max(u, ((uint)c));
      barrier(CLK_LOCAL_MEM_FENCE);
      c = as_long((as_ulong(c) + as_ulong(((long)shared[(LID + 40) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
      break;
    }
    if ((((uchar)(as_uchar(b) % ((uchar)(248)))) < as_uchar(b))) {
      c ^= (any(((((long2)(c)) & ((long2)(2L))) == ((long2)(0L)))) ? ((long)b) : 6983178491275441258L);
      c = as_long((as_ulong(c) - as_ulong((((long)u) ^ c))));
    } else {
      b = convert_char((b - convert_char((~b))));
      c = as_long((as_ulong(c) - as_ulong((((((long)i4) & 4L) != 0L) ? c : c))));
    }
  }
  shared[LID] = u;
  barrier(CLK_LOCAL_MEM_FENCE);
  a = ((ushort)(a + ((ushort)shared[(LID + 2) % SIZE])));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((((ulong)as_int(u)) < (((ulong)u) * ((ulong)u)))) {
    if ((convert_char((~convert_char(u))) > b)) {
      c ^= min(c, c);
      a = ((ushort)(a - ((ushort)((ulong)a))));
    } else {
      c ^= sub_sat(3270348357021869897L, c);
    }
  }
  done:
  ((global ushort *)(out + 0))[ID] = a;
  ((global char *)(out + 768))[ID] = b;
  ((global long *)(out + 1152))[ID] = c;
}

kernel void barrier_12(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uint a = ((global const uint *)(in + 0))[ID];
  uchar b = ((global const uchar *)(in + 1536))[ID];
  ushort2 c = ((global const ushort2 *)(in + 1920))[ID];
  uint u = ((global const uint *)(in + 3456))[GROUP * SIZE];
  switch (((u ^ as_uint((convert_char(u) > ((char)(2))))) % 5u)) {
  case 2:
    shared[LID] = u;
    barrier(CLK_LOCAL_MEM_FENCE);
    b = ((uchar)(b + ((uchar)shared[(LID + 2) % SIZE])));
    barrier(CLK_LOCAL_MEM_FENCE);
    break;
  case 0:
    b ^= ((uchar)(((uchar)a) | b));
  case 3:
    b ^= ((uchar)(any(((c & ((ushort2)(1))) != ((ushort2)(0)))) ? b : b));
    break;
  }
  for (uint i4 = 0, i4_end = 3u; i4 < i4_end; i4++) {
    for (uint i5 = 0, i5_end = (a % 4u); i5 < i5_end; i5++) {
      c = c.xy;
      a -= ((((long)i4) >= ((long)i5)) ? i4 : u);
    }
    for (uint i6 = 0, i6_end = (u % 4u); i6 < i6_end; i6++) {
      shared[LID] = a;
      barrier(CLK_LOCAL_MEM_FENCE);
      c = (c + ((ushort)shared[(LID + 32) % SIZE]));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = i6;
      barrier(CLK_LOCAL_MEM_FENCE);
      b = ((uchar)(b + ((uchar)shared[(LID + 23) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = (i6 + i6);
      barrier(CLK_LOCAL_MEM_FENCE);
      b = ((uchar)(b + ((uchar)shared[(LID + 36) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  shared[LID] = (((uint)c.y) * ((uint)((ushort)u)));
  barrier(CLK_LOCAL_MEM_FENCE);
  c = (c + ((ushort)shared[(LID + 17) % SIZE]));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (((((uchar)(((uchar)u) & ((uchar)(4)))) != ((uchar)(0))) && (((uchar)(((uchar)u) & ((uchar)(4)))) != ((uchar)(0))))) {
    shared[LID] = (u << u);
    barrier(CLK_LOCAL_MEM_FENCE);
    a = (a + shared[(LID + 28) % SIZE]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  done:
  ((global uint *)(out + 0))[ID] = a;
  ((global uchar *)(out + 1536))[ID] = b;
  ((global ushort2 *)(out + 1920))[ID] = c;
}

kernel void barrier_13(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uint a = ((global const uint *)(in + 0))[ID];
  uint2 b = ((global const uint2 *)(in + 1536))[ID];
  char c = ((global const char *)(in + 4608))[ID];
  uint u = ((global const uint *)(in + 4992))[GROUP * SIZE];
  if ((((((long)u) & 4L) == 0L) && ((((long)u) & 2L) == 0L))) {
    a -= b.xy.x;
  } else {
    b = b.xy;
    b.x ^= ((convert_char((c & ((char)(1)))) != ((char)(0))) ? b.x : u);
  }
  for (uint i4 = 0, i4_end = ((a * a) % 4u); i4 < i4_end; i4++) {
    if (((b.y > 1431655765u) && (i4 < a))) {
      a += ((u <= a) ? b.x : i4);
    }
    if (any(((min(convert_ushort2(((uint2)(a))), convert_ushort2(((uint2)(a)))) & ((ushort2)(2))) == ((ushort2)(0))))) {
      a += rhadd(b.x, i4);
      if (all((b.yy <= ((uint2)(677613982u, 2335970788u))))) break;
      b = b.xy;
    } else {
      c ^= convert_char((c + c));
      a += u;
      if (any((((char2)(c)) >= convert_char2(((uint2)(a)))))) break;
    }
  }
  shared[LID] = convert_uint_sat(((ushort)c));
  barrier(CLK_LOCAL_MEM_FENCE);
  b = (b + shared[(LID + 15) % SIZE]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((clz(convert_char(u)) > convert_char(u))) {
    b.xy ^= (b + ((uint2)(32u, 3292767191u)));
  } else {
    shared[LID] = popcount(a);
    barrier(CLK_LOCAL_MEM_FENCE);
    c = convert_char((c + convert_char(shared[(LID + 44) % SIZE])));
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  done:
  ((global uint *)(out + 0))[ID] = a;
  ((global uint2 *)(out + 1536))[ID] = b;
  ((global char *)(out + 4608))[ID] = c;
}

kernel void barrier_14(global const uchar *in, global uchar *out) {
  local uint shared[48];
  long a = ((global const long *)(in + 0))[ID];
  ushort b = ((global const ushort *)(in + 3072))[ID];
  char c = ((global const char *)(in + 3840))[ID];
  uint u = ((global const uint *)(in + 4224))[GROUP * SIZE];
  for (uint i4 = 0, i4_end = (u % 4u); i4 < i4_end; i4++) {
    if ((((((ulong)i4) & 1UL) != 0UL) && ((u % 4u) == 0u))) goto done;
    c = convert_char((c - hadd(c, c)));
  }
  for (uint i5 = 0, i5_end = (u % 4u); i5 < i5_end; i5++) {
    for (uint i6 = 0, i6_end = (i5 % 4u); i6 < i6_end; i6++) {
      if ((convert_short((convert_short(u) & ((short)(3)))) == ((short)(0)))) break;
      shared[LID] = i5;
      barrier(CLK_LOCAL_MEM_FENCE);
      c = convert_char((c + convert_char(shared[(LID + 42) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      c = convert_char((c + convert_char((c & convert_char(i6)))));
    }
  }
  shared[LID] = u;
  barrier(CLK_LOCAL_MEM_FENCE);
  c = convert_char((c + convert_char(shared[(LID + 10) % SIZE])));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (((sub_sat(4153768246u, u) & 3u) == 0u)) {
    switch (((u << u) % 5u)) {
    case 2:
      c = convert_char((c - convert_char(convert_short(u))));
    case 3:
      c ^= mul_hi(c, c);
    case 0:
      shared[LID] = ((uint)b);
      barrier(CLK_LOCAL_MEM_FENCE);
      b = ((ushort)(b + ((ushort)shared[(LID + 15) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      break;
    }
    switch ((((uint)b) % 5u)) {
    case 0:
      a = as_long((as_ulong(a) + as_ulong(as_long((as_ulong(a) + as_ulong(a))))));
      break;
    case 2:
      c = convert_char((c + convert_char((c + ((char)(-19))))));
    case 1:
      a ^= (a ^ ((long)c));
      break;
    }
    if ((as_int((as_uint(as_int(u)) - as_uint(((((ulong)u) & 4UL) != 0UL)))) >= as_int(u))) {
      b = ((ushort)(b + ((ushort)(((ushort)a) + b))));
    } else {
      if ((((u & 2u) == 0u) && (((~u) % 4u) == 0u))) goto done;
    }
  } else {
    switch ((u % 5u)) {
    case 2:
      shared[LID] = (~((uint)a));
      barrier(CLK_LOCAL_MEM_FENCE);
      a = as_long((as_ulong(a) + as_ulong(((long)shared[(LID + 33) % SIZE]))));
      barrier(CLK_LOCAL_MEM_FENCE);
      break;
    case 4:
      shared[LID] = ((convert_char((c & ((char)(2)))) != ((char)(0))) ? u : u);
      barrier(CLK_LOCAL_MEM_FENCE);
      c = convert_char((c + convert_char(shared[(LID + 45) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
      break;
    case 1:
      a ^= ((((uchar)(as_uchar(c) & ((uchar)(3)))) == ((uchar)(0))) ? ((long)u) : ((long)c));
      break;
    }
    switch ((u % 5u)) {
    case 4:
      a = as_long((as_ulong(a) - as_ulong((((((int)b) & 1) == 0) ? a : a))));
    case 2:
      c ^= convert_char(((uint)c));
      break;
    case 0:
      shared[LID] = ((uint)as_uchar(c));
      barrier(CLK_LOCAL_MEM_FENCE);
      b = ((ushort)(b + ((ushort)shared[(LID + 5) % SIZE])));
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  done:
  ((global long *)(out + 0))[ID] = a;
  ((global ushort *)(out + 3072))[ID] = b;
  ((global char *)(out + 3840))[ID] = c;
}

kernel void barrier_15(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong a = ((global const ulong *)(in + 0))[ID];
  ulong2 b = ((global const ulong2 *)(in + 3072))[ID];
  long c = ((global const long *)(in + 9216))[ID];
  uint u = ((global const uint *)(in + 12288))[GROUP * SIZE];
  switch ((((convert_char((convert_char(u) & ((char)(4)))) != ((char)(0))) ? u : u) % 5u)) {
  case 3:
    shared[LID] = (u >> u);
    barrier(CLK_LOCAL_MEM_FENCE);
    b = (b + ((ulong)shared[(LID + 23) % SIZE]));
    barrier(CLK_LOCAL_MEM_FENCE);
  case 0:
    b.y += (as_ulong(c) << a);
  case 2:
    c = as_long((as_ulong(c) + as_ulong((c / 100L))));
    break;
  }
  for (uint i4 = 0, i4_end = ((u >> ((uint)c)) % 4u); i4 < i4_end; i4++) {
    for (uint i5 = 0, i5_end = ((((uint)b.y) ^ i4) % 4u); i5 < i5_end; i5++) {
      c ^= (c >> (-252502451486520L));
      b.xy -= as_ulong2(as_long2(b));
    }
    for (uint i6 = 0, i6_end = ((((uint)((ushort)c)) + ((uint)((ushort)a))) % 4u); i6 < i6_end; i6++) {
      if (((as_long(b.y) & 2L) == 0L)) continue;
      a ^= (a % 10UL);
    }
    for (uint i7 = 0, i7_end = (min(i4, i4) % 4u); i7 < i7_end; i7++) {
      if (((as_long(a) & 4L) == 0L)) break;
      b = b.yx;
    }
  }
  shared[LID] = clz(((uint)a));
  barrier(CLK_LOCAL_MEM_FENCE);
  a = (a + ((ulong)shared[(LID + 29) % SIZE]));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((((((long)u) & 1L) != 0L) || ((((long)u) & 3L) == 0L))) {
    shared[LID] = bitselect(((uint)c), ((uint)c), u);
    barrier(CLK_LOCAL_MEM_FENCE);
    a = (a + ((ulong)shared[(LID + 5) % SIZE]));
    barrier(CLK_LOCAL_MEM_FENCE);
    shared[LID] = u;
    barrier(CLK_LOCAL_MEM_FENCE);
    c = as_long((as_ulong(c) + as_ulong(((long)shared[(LID + 35) % SIZE]))));
    barrier(CLK_LOCAL_MEM_FENCE);
  } else {
    if ((((((ulong)u) & 1UL) == 0UL) && (((((((long)u) & 1L) == 0L) ? u : u) % 4u) == 0u))) goto done;
    if (((as_long(b.x) & 2L) != 0L)) {
      b.xy -= rhadd(b.xx, b.xy);
      a -= mul_hi(b.y, as_ulong(c));
      c = as_long((as_ulong(c) - as_ulong(as_long(a))));
    }
    if (all(((bitselect(convert_short2(((uint2)(u))), convert_short2(((uint2)(u))), convert_short2(((uint2)(u)))) & ((short2)(4))) == ((short2)(0))))) {
      b.y += hadd(a, as_ulong(c));
      shared[LID] = (u & 3326475617u);
      barrier(CLK_LOCAL_MEM_FENCE);
      b = (b + ((ulong)shared[(LID + 22) % SIZE]));
      barrier(CLK_LOCAL_MEM_FENCE);
      shared[LID] = u;
      barrier(CLK_LOCAL_MEM_FENCE);
      b = (b + ((ulong)shared[(LID + 45) % SIZE]));
      barrier(CLK_LOCAL_MEM_FENCE);
    } else {
      if (((((uchar)(((uchar)u) & ((uchar)(2)))) != ((uchar)(0))) && ((u % 4u) == 0u))) goto done;
    }
  }
  done:
  ((global ulong *)(out + 0))[ID] = a;
  ((global ulong2 *)(out + 3072))[ID] = b;
  ((global long *)(out + 9216))[ID] = c;
}
