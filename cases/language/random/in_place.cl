kernel void in_place_00(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short8 a = ((global const short8 *)(in + 0))[ID];
  uchar16 b = ((global const uchar16 *)(in + 6144))[ID];
  ulong4 c = ((global const ulong4 *)(in + 12288))[ID];
  uint u = ((global const uint *)(in + 24576))[GROUP * SIZE];
  b.s239eb4815a76f0cd += shuffle((((b.sd6 & ((uchar2)(3))) == ((uchar2)(0))) ? b.sac : b.s1b), rotate(b.sbe5d47de3ee070d4, b));
  a.s0763 ^= ((short4)(((short2)(a.s6, a.s1)), ((short2)(2217))));
  c.z ^= ((ulong)as_ushort(a.s5));
  a.s2 ^= hadd(a.s1, convert_short((a.s6 / convert_short((convert_short((a.s7 & ((short)(2047)))) | ((short)(1)))))));
  a.s1 ^= a.s2;
  b.sde6b4895 = b.sed49b568;
  b.s73 = b.s73;
  b.sb = ((uchar)(b.sb - ((uchar)c.z)));
  b.s73af = b.saf37;
  b.s2b65dfa3c849e701 ^= hadd(b.s13c362fa80897912, b);
  c += (any(((convert_int4(c.zxxx) & ((int4)(3))) != ((int4)(0)))) ? c.zzzz : c);
  a = as_short8((as_ushort8(a) + as_ushort8((((a.s37352650 & ((short8)(2))) != ((short8)(0))) ? a : a.s11267652))));
  c.ywx = c.yxw;
  a ^= mul_hi(a, (a.s21074251 ^ convert_short8(((convert_char8(a.s32061263) & ((char8)(3))) == ((char8)(0))))));
  a = as_short8((as_ushort8(a) + as_ushort8(mad_sat(a, a, a.s30507542))));
  c = c.zyxw;
  c.z += (all((as_char2(b.s47) > convert_char2(c.wx))) ? hadd(c.y, ((ulong)a.s6)) : convert_ulong4(b.sa497).x);
  b.s8c7b += convert_uchar4(convert_long4(b.s2632));
  b ^= (((uchar16)(b.s2bf3fa8e, b.s0641220f)) - (((b & ((uchar16)(4))) != ((uchar16)(0))) ? b : b));
  c -= ((ulong4)((any(((convert_int4(c.wwyz) & ((int4)(1))) != ((int4)(0)))) ? c.zy : c.yz), ((ulong2)(0UL, 18446744067905483817UL))));
  done:
  ((global short8 *)(out + 0))[ID] = a;
  ((global uchar16 *)(out + 6144))[ID] = b;
  ((global ulong4 *)(out + 12288))[ID] = c;
}

kernel void in_place_01(global const uchar *in, global uchar *out) {
  local uint shared[48];
  int4 a = ((global const int4 *)(in + 0))[ID];
  long4 b = ((global const long4 *)(in + 6144))[ID];
  ushort4 c = ((global const ushort4 *)(in + 18432))[ID];
  uint u = ((global const uint *)(in + 21504))[GROUP * SIZE];
  c += (c.yyzwywxx >> c.yyyzwyzz).s0357;
  b = as_long4((as_ulong4(b) + as_ulong4((~as_long4((as_ulong4(b.xwyy) + as_ulong4(((long4)(8653456167L, 3413333216627558507L, 3142206669843079311L, 4611686018427387904L)))))))));
  c.yxz ^= (~c.xyx);
  b.wyxz = b.zxyw;
  a = a.xzyw;
  b = as_long4((as_ulong4(b) + as_ulong4((convert_long4(convert_int4_sat(as_short4(c.yyxw))) + convert_long4(min(a, as_int4(((uint4)(u)))))))));
  b = as_long4((as_ulong4(b) - as_ulong4(clz(b))));
  c.xw = c.xw;
  c.x ^= ((ushort)((uchar)c.w));
  b.yzx ^= b.xyy;
  b ^= ((b >> b) & (-6009866806393216224L));
  b.wz = as_long2((as_ulong2(b.wz) + as_ulong2(max((~b.zz), (b.wy ^ b.xw)))));
  c.w = ((ushort)(c.w - ((ushort)(c.x % ((ushort)(((ushort)(c.z & ((ushort)(4095)))) | ((ushort)(1))))))));
  c.zy -= rhadd(c.yz, c.xw);
  a ^= ((int4)(a.xy, a.xz));
  a ^= a.zzww;
  b = as_long4((as_ulong4(b) - as_ulong4(as_long4((as_ulong4(as_long4((as_ulong4(b.zzyw) << as_ulong4(b)))) << as_ulong4(b))))));
  c.z = ((ushort)(c.z + ((ushort)(all(((convert_int16(c.yzyzyzzzywxzwxxy) & ((int16)(1))) != ((int16)(0)))) ? ((ushort)((long)c.w)) : c.y))));
  c.zw ^= convert_ushort2_sat((convert_uchar2(((uint2)(u))) + convert_uchar2((c.yz > convert_ushort2(((uint2)(u)))))));
  a = as_int4((as_uint4(a) - as_uint4(hadd(a.xwwz, (convert_int4(convert_short4(a)) * convert_int4(convert_short4(a)))))));
  done:
  ((global int4 *)(out + 0))[ID] = a;
  ((global long4 *)(out + 6144))[ID] = b;
  ((global ushort4 *)(out + 18432))[ID] = c;
}

kernel void in_place_02(global const uchar *in, global uchar *out) {
  local uint shared[48];
  char16 a = ((global const char16 *)(in + 0))[ID];
  long2 b = ((global const long2 *)(in + 6144))[ID];
  long2 c = ((global const long2 *)(in + 12288))[ID];
  uint u = ((global const uint *)(in + 18432))[GROUP * SIZE];
  b = b.yx;
  b.x ^= (~(((long)convert_int(b.x)) - ((long)convert_int(b.y))));
  b.yx ^= ((c ^ b) >> (c | c.x));
  c.xy = as_long2((as_ulong2(c.xy) + as_ulong2(as_long2((as_ulong2(c) - as_ulong2(((b & ((long2)(1L))) != ((long2)(0L)))))))));
  b.yx ^= b;
  a = as_char16((as_uchar16(a) + as_uchar16(a)));
  b.x = as_long((as_ulong(b.x) - as_ulong(mul_hi(convert_long_sat(((uint)c.y)), as_long((as_ulong(c.y) << as_ulong(c.y)))))));
  c = as_long2((as_ulong2(c) - as_ulong2(as_long2(abs(shuffle(c.yxxx, as_ulong2(c)))))));
  a = as_char16((as_uchar16(a) + as_uchar16(a.scac0f1005873f7ef)));
  c ^= as_long2((as_ulong2(as_long2(abs_diff(c, c.yx))) * as_ulong2(((long2)(-9223372036854775807L)))));
  a = a.sdc3a6e571f2084b9;
  b.y = as_long((as_ulong(b.y) - as_ulong((b.x & b.y))));
  c.yx = as_long2((as_ulong2(c.yx) - as_ulong2(popcount(c.xy))));
  a.s9 = convert_char((a.s9 - hadd(convert_char(u), a.s9)));
  a = as_char16((as_uchar16(a) - as_uchar16(a.s04b1d0d62bac8255)));
  a.s6d ^= a.s1e;
  a.se8d = as_char3((as_uchar3(a.se8d) - as_uchar3(mul_hi((any((convert_ushort8(((uint8)(u))) <= convert_ushort8(b.yyyxxyyy))) ? convert_char3(c.yyy) : a.sc2f), as_char3((as_uchar3(a.s028) << as_uchar3(a.s762)))))));
  a.s0f27 ^= a.s1ea7;
  c.yx = as_long2((as_ulong2(c.yx) + as_ulong2(as_long2((as_ulong2(c) - as_ulong(4294967295L))))));
  b ^= as_long2((as_ulong2(b) - as_ulong2(convert_long2((convert_short2(a.s74) >= convert_short2(b))))));
  done:
  ((global char16 *)(out + 0))[ID] = a;
  ((global long2 *)(out + 6144))[ID] = b;
  ((global long2 *)(out + 12288))[ID] = c;
}

kernel void in_place_03(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ushort4 a = ((global const ushort4 *)(in + 0))[ID];
  int3 b = vload3(ID, (global const int *)(in + 3072));
  long4 c = ((global const long4 *)(in + 7680))[ID];
  uint u = ((global const uint *)(in + 19968))[GROUP * SIZE];
  b = as_int3((as_uint3(b) + as_uint3(b)));
  a.y ^= ((ushort)(a.y - a.w));
  a.x ^= ((ushort)(((ushort)abs_diff(((uchar)a.x), ((uchar)a.w))) * ((ushort)((uchar)(~((uchar)a.x))))));
  a ^= convert_ushort4_sat((convert_uchar4(a.ywww) >> ((uchar)a.z)));
  a.z = ((ushort)(a.z - ((ushort)(any((convert_long2(a.zz) < convert_long2(a.wz))) ? a.y : a.y))));
  c = as_long4((as_ulong4(c) - as_ulong4(as_long4((as_ulong4(c.zyzy) + as_ulong4(c.ywyz))))));
  b.yz ^= (b.yz & b.zz);
  c = as_long4((as_ulong4(c) + as_ulong4(c)));
  b.yz = as_int2((as_uint2(b.yz) + as_uint2(convert_int2_sat((as_uint2(b.yz) << as_uint2(b.yy))))));
  b.yx = as_int2((as_uint2(b.yx) + as_uint2(rhadd(b.xx, b.xy))));
  b.xyz ^= (convert_int3(rotate(convert_short3(b.yxy), convert_short3(b.yxz))) + convert_int3(as_short3((as_ushort3(convert_short3(b)) + as_ushort(convert_short(b.x))))));
  b = as_int3((as_uint3(b) - as_uint3(b.yxzz.yyw)));
  c.y = as_long((as_ulong(c.y) - as_ulong(add_sat(c.x, 4294967297L))));
  b.zyx ^= min(b.xyz, as_int3((as_uint3(b.xxx) - as_uint3(((int3)(32))))));
  c = as_long4((as_ulong4(c) - as_ulong4((((convert_ulong4(((uint4)(u))) & ((ulong4)(4UL))) == ((ulong4)(0UL))) ? convert_long4(((uint4)(u))) : ((long4)(-7469929531443670032L))))));
  c.y = as_long((as_ulong(c.y) + as_ulong(convert_long_sat(convert_int(c.z)))));
  c = as_long4((as_ulong4(c) - as_ulong4((all(((convert_short3(c.zyy) & ((short3)(3))) != ((short3)(0)))) ? (c & ((long4)(-2L))) : ((long4)(168L))))));
  c.wzyx = as_long4((as_ulong4(c.wzyx) + as_ulong4((c.xwzw ^ convert_long4((convert_uchar4(c.wwyw) > convert_uchar4(c.zwyy)))))));
  a.wxy = a.xyw;
  b.zy = b.zy;
  done:
  ((global ushort4 *)(out + 0))[ID] = a;
  vstore3(b, ID, (global int *)(out + 3072));
  ((global long4 *)(out + 7680))[ID] = c;
}

kernel void in_place_04(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uchar8 a = ((global const uchar8 *)(in + 0))[ID];
  uchar4 b = ((global const uchar4 *)(in + 3072))[ID];
  short8 c = ((global const short8 *)(in + 4608))[ID];
  uint u = ((global const uint *)(in + 10752))[GROUP * SIZE];
  c ^= as_short8((as_ushort8(convert_short8(a)) << as_ushort8(((short8)(12)))));
  a -= ((a.s62176405 + ((uchar8)(170))) | a.s13206554);
  a = a.s23415706;
  a.s50612734 -= a;
  b = b.xywz;
  b.zywx -= (b.yxwy + b);
  b.zx -= (b.xy >> b.zx);
  b.x = ((uchar)(b.x + b.w));
  b.yxw += ((b.wxx << ((uchar3)(240, 247, 193))) + as_uchar3((as_char3(abs(as_char3(b.xzw))) >= as_char3(b.xyz))));
  b.y = ((uchar)(b.y - ((uchar)(convert_uchar_sat(((long)b.x)) % ((uchar)(((uchar)(b.x & ((uchar)(127)))) | ((uchar)(1))))))));
  b.wx += ((b.zx + b.yy) - ((uchar)(132)));
  b.zyxw += b;
  c.s5172 = as_short4((as_ushort4(c.s5172) + as_ushort4(c.s3401)));
  b.wxy -= b.yxy;
  a ^= shuffle(((as_char8(a) >= as_char8(a.s46601702)) ? a.s74504332 : a), (a / ((uchar8)(16))));
  b += convert_uchar4(rhadd(convert_int4(b), convert_int4(b.xxyz)));
  c.s1307 = as_short4((as_ushort4(c.s1307) - as_ushort4(rhadd(c.s16554035.s5710, ((short4)(-12483, -6906, -8480, 7787))))));
  c.s132 = as_short3((as_ushort3(c.s132) + as_ushort3(convert_short3(convert_long4(c.s5303).yyw))));
  a += ((uchar8)((a.s7613 & ((uchar4)(252, 0, 161, 165))), a.s0306));
  a.s41 -= a.s05;
  done:
  ((global uchar8 *)(out + 0))[ID] = a;
  ((global uchar4 *)(out + 3072))[ID] = b;
  ((global short8 *)(out + 4608))[ID] = c;
}

kernel void in_place_05(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uchar2 a = ((global const uchar2 *)(in + 0))[ID];
  short3 b = vload3(ID, (global const short *)(in + 768));
  uchar3 c = vload3(ID, (global const uchar *)(in + 3072));
  uint u = ((global const uint *)(in + 4224))[GROUP * SIZE];
  b = b.xyz;
  a.x = ((uchar)(a.x + a.x));
  b.yx = as_short2((as_ushort2(b.yx) + as_ushort2(b.xx)));
  b = b.yxz;
  b.zyx ^= b.yyy;
  b = as_short3((as_ushort3(b) + as_ushort3(b)));
  a.x = ((uchar)(a.x - a.y));
  c.y = ((uchar)(c.y + max(c.x, c.y)));
  b = b.xyz;
  c.yz = c.yz;
  b.yx = as_short2((as_ushort2(b.yx) + as_ushort2(((any(((as_ushort4(b.zzxz) & ((ushort4)(4))) != ((ushort4)(0)))) ? b.zx : b.yy) | b.zx))));
  a = a.yx;
  a.yx += ((uchar2)(a.x, c.y));
  b.y = convert_short((b.y - convert_short((convert_short((~convert_short(u))) >> b.z))));
  c ^= hadd(c.xxy, c.zxz);
  a = a.xy;
  b.zyx = b.zyx;
  b.xz = as_short2((as_ushort2(b.xz) - as_ushort2(b.zz)));
  b.xzy ^= b;
  a.y = ((uchar)(a.y + a.y));
  done:
  ((global uchar2 *)(out + 0))[ID] = a;
  vstore3(b, ID, (global short *)(out + 768));
  vstore3(c, ID, (global uchar *)(out + 3072));
}

kernel void in_place_06(global const uchar *in, global uchar *out) {
  local uint shared[48];
  char4 a = ((global const char4 *)(in + 0))[ID];
  ushort8 b = ((global const ushort8 *)(in + 1536))[ID];
  int3 c = vload3(ID, (global const int *)(in + 7680));
  uint u = ((global const uint *)(in + 12288))[GROUP * SIZE];
  c.z = as_int((as_uint(c.z) + as_uint((c.y ^ (b.s6 >= b.s2)))));
  b -= (b.s04104365 ^ b.s74022024);
  c = as_int3((as_uint3(c) - as_uint3(c.yzx)));
  c.xzy ^= convert_int3(convert_ushort3(c.xyz));
  c.zxy = as_int3((as_uint3(c.zxy) + as_uint3(as_int3((as_uint3(as_int3((as_uint3(c) << as_uint3(((int3)(5769924, 6530407, 924975583)))))) - as_uint3(((as_int3((as_uint3(c.xzy) * as_uint3(c.yyz))) & ((int3)(3))) != ((int3)(0)))))))));
  a.y = convert_char((a.y + a.z));
  a = as_char4((as_uchar4(a) + as_uchar4(mul_hi(as_char4((as_uchar4(a) + as_uchar(a.z))), ((char4)(a.xz, a.ww))))));
  a.zywx = as_char4((as_uchar4(a.zywx) - as_uchar4(a.ywxxwzwz.s6672)));
  c = as_int3((as_uint3(c) - as_uint3(as_int3((as_uint3(((int3)(((int)a.z), c.yz))) - as_uint3(convert_int3((((a.wyx & ((char3)(1))) != ((char3)(0))) || (a.xyz > a.zww)))))))));
  a.xyw = as_char3((as_uchar3(a.xyw) + as_uchar3(convert_char3(b.s372))));
  a.wxyz = a.xzwy;
  c.xzy = as_int3((as_uint3(c.xzy) - as_uint3(add_sat((convert_int3(convert_short3(c)) + convert_int3(convert_short3(c.zyz))), ((int3)(1909585572, 1358502, -869835557))))));
  c.xz = as_int2((as_uint2(c.xz) - as_uint2(c.yz)));
  b.s36 -= b.s30;
  c.zx ^= ((convert_int2(as_short2(b.s60)) * convert_int2(as_short2(b.s57))) & ((int2)(-2327666)));
  a.wz = as_char2((as_uchar2(a.wz) + as_uchar2(a.wz)));
  b.s713 -= ((ushort3)(((ushort)(~b.s4)), b.s27));
  c.yx = c.xy;
  b ^= convert_ushort8_sat(((convert_uchar8(b) > convert_uchar8(b.s33500640)) ? convert_char8(b.s47040744) : convert_char8(b)));
  c = as_int3((as_uint3(c) - as_uint3(max(c, c.yzy))));
  done:
  ((global char4 *)(out + 0))[ID] = a;
  ((global ushort8 *)(out + 1536))[ID] = b;
  vstore3(c, ID, (global int *)(out + 7680));
}

kernel void in_place_07(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uchar4 a = ((global const uchar4 *)(in + 0))[ID];
  char3 b = vload3(ID, (global const char *)(in + 1536));
  uchar4 c = ((global const uchar4 *)(in + 2688))[ID];
  uint u = ((global const uint *)(in + 4224))[GROUP * SIZE];
  c.zxw ^= mul_hi((~c.xxy), c.zwwxwxwx.s621);
  a.zyw += ((a.xyx - a.yyz) + a.zxw);
  a = a.xzwy;
  c.wx += (c.zw | c.yy);
  a.ywx ^= mul_hi(bitselect(a.zyz, a.xyy, a.yxy), (a.xzx & ((uchar3)(65, 254, 9))));
  b.z = convert_char((b.z + b.x));
  c.xy = c.yx;
  b.xzy ^= convert_char3_sat(as_uchar3(b));
  c.wx = c.xw;
  a = a.wxzy;
  c.xyz = c.zyx;
  c.zwy += c.yxz;
  a.z = ((uchar)(a.z - ((uchar)(max(a.y, a.z) - ((uchar)(~a.w))))));
  a ^= (a.zyyw & a.xzyw);
  b.z = convert_char((b.z - as_char(c.z)));
  c.xw -= (c.wx >> c.xy);
  b = as_char3((as_uchar3(b) - as_uchar3(as_char3((as_uchar3(b) << as_uchar(b.z))))));
  c = c.yxwz;
  a += shuffle(a.yy, ((uchar4)(242)));
  b = b.xyz;
  done:
  ((global uchar4 *)(out + 0))[ID] = a;
  vstore3(b, ID, (global char *)(out + 1536));
  ((global uchar4 *)(out + 2688))[ID] = c;
}

kernel void in_place_08(global const uchar *in, global uchar *out) {
  local uint shared[48];
  int8 a = ((global const int8 *)(in + 0))[ID];
  ulong16 b = ((global const ulong16 *)(in + 12288))[ID];
  ulong4 c = ((global const ulong4 *)(in + 61440))[ID];
  uint u = ((global const uint *)(in + 73728))[GROUP * SIZE];
  a ^= as_int8((as_uint8(clz(a.s15241642)) * as_uint(a.s3)));
  c = c.zwyx;
  a = as_int8((as_uint8(a) + as_uint8(a)));
  a.s40 = a.s04;
  c.y -= (convert_ulong_sat(convert_int(c.x)) ^ ((ulong)(((ushort)(((ushort)c.z) / ((ushort)(((ushort)(((ushort)c.x) & ((ushort)(4095)))) | ((ushort)(1)))))) >= ((ushort)(31539)))));
  c -= c.yxyx;
  c ^= (~(c.yxyz / ((ulong4)(10UL))));
  b.s6 -= ((b.s9 << b.s0) ^ (((ulong)((uint)b.sc)) - ((ulong)((uint)b.s9))));
  a.s13 ^= (convert_int2(((short2)(convert_short(a.s6), ((short)(15215))))) + convert_int2(shuffle(convert_short4(a.s0176), convert_ushort2(a.s72))));
  c -= add_sat((convert_ulong4(as_uint4(a.s5425)) * convert_ulong4(((uint4)(u)))), c.zywy);
  b.s4e69 -= c;
  c -= (~((ulong4)(c.xz, c.xw)));
  c.wyzx ^= convert_ulong4_sat(add_sat(((uint4)(2399883331u)), as_uint4(a.s6360)));
  a.s754 = as_int3((as_uint3(a.s754) + as_uint3((convert_int3_sat(convert_char3(a.s502)) ^ a.s2))));
  a.s0124 = a.s1024;
  a ^= convert_int8(((convert_char8(a) > convert_char8(c.wxwwxwxy)) ? convert_uchar8(c.yzzywwzz) : convert_uchar8(((uint8)(u)))));
  c.zw -= hadd(((ulong2)(17259429805157644634UL, 12773999430800790334UL)), c.xy);
  c -= (c.wwyz + b.sd0d8);
  c.zywx ^= (all(((as_long2(c.zz) & ((long2)(4L))) == ((long2)(0L)))) ? c.xzww : c.xywz);
  a.s451 = as_int3((as_uint3(a.s451) - as_uint3(a.s365)));
  done:
  ((global int8 *)(out + 0))[ID] = a;
  ((global ulong16 *)(out + 12288))[ID] = b;
  ((global ulong4 *)(out + 61440))[ID] = c;
}

kernel void in_place_09(global const uchar *in, global uchar *out) {
  local uint shared[48];
  long4 a = ((global const long4 *)(in + 0))[ID];
  uchar2 b = ((global const uchar2 *)(in + 12288))[ID];
  long16 c = ((global const long16 *)(in + 13056))[ID];
  uint u = ((global const uint *)(in + 62208))[GROUP * SIZE];
  a.xyzw = as_long4((as_ulong4(a.xyzw) + as_ulong4(a.yyxy)));
  a.zy = as_long2((as_ulong2(a.zy) + as_ulong2((~a.xw))));
  b += b;
  a.zy ^= (a.zy | a.wz);
  b -= (~b);
  b.yx += (b / ((convert_uchar2(c.sc0) & ((uchar2)(7))) | ((uchar2)(1))));
  c = as_long16((as_ulong16(c) + as_ulong16(c)));
  b ^= convert_uchar2(((convert_long2(b.xy) > convert_long2(b.xx)) ? convert_long2(b) : convert_long2(b.xx)));
  b ^= ((convert_uchar2(c.s6c) - b) >> ((as_char2(b) < ((char2)(-106, -64))) ? b.xx : b));
  a.wyxz ^= convert_long4(convert_uint4(a.yzzy));
  b.x ^= (b.yxyxyxyxyyyxxxxx ^ convert_uchar16(((convert_long16(b.yxxyyyyxxyxxyxxx) & ((long16)(4L))) == ((long16)(0L))))).s0;
  a = as_long4((as_ulong4(a) - as_ulong4(c.saad8)));
  b ^= (all(((convert_int3(b.yyy) & ((int3)(2))) != ((int3)(0)))) ? clz(b.xy) : b.xx);
  b.yx = b.xy;
  b.x = ((uchar)(b.x + bitselect(b.yxy.x, b.y, ((uchar)(2)))));
  c.s85e27104ba9fc3d6 = as_long16((as_ulong16(c.s85e27104ba9fc3d6) - as_ulong16(c.s64a37bc0d3b07bb2)));
  a.zwxy = as_long4((as_ulong4(a.zwxy) - as_ulong4(a)));
  a.yzx = a.yxz;
  b.x = ((uchar)(b.x - b.y));
  a.z = as_long((as_ulong(a.z) - as_ulong((((long)convert_int(a.y)) + ((long)convert_int(a.z))))));
  done:
  ((global long4 *)(out + 0))[ID] = a;
  ((global uchar2 *)(out + 12288))[ID] = b;
  ((global long16 *)(out + 13056))[ID] = c;
}

kernel void in_place_10(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short16 a = ((global const short16 *)(in + 0))[ID];
  ulong16 b = ((global const ulong16 *)(in + 12288))[ID];
  long2 c = ((global const long2 *)(in + 61440))[ID];
  uint u = ((global const uint *)(in + 67584))[GROUP * SIZE];
  b.se69 ^= convert_ulong3(a.s4cc);
  c = as_long2((as_ulong2(c) + as_ulong2(c.yxyyxyxy.s30)));
  b = b.s2fbed8c47359a106;
  c.x ^= c.x;
  b.s7f65 += ((b.s8692 <= b.sef1e) ? (b.sf0b2 << b.s5600) : (b.sabce * b.s3));
  c.yx = as_long2((as_ulong2(c.yx) - as_ulong2((c.xx >> c.yx))));
  c.xy ^= as_long3((as_ulong3(c.xxx) + as_ulong3(c.yyy))).xy;
  b = b.s587a2e0db6419c3f;
  a.s5 = convert_short((a.s5 + convert_short((all((convert_uchar4(a.s2807) <= convert_uchar4(a.s54ea))) ? min(a.s7, a.sc) : a.sb))));
  b.sa692 ^= ((b.s5113 << 8686920735425425374UL) + ((ulong4)(12UL)));
  b.s5 -= b.sc;
  c.yx = as_long2((as_ulong2(c.yx) - as_ulong2(convert_long2_sat((convert_uchar2(c.yy) << ((uchar2)(1)))))));
  b ^= (~(b - b.sf5f7ff3f11201d11));
  b.s1f3 ^= (b.safc - as_ulong(c.y));
  a.sd7c4e295 = a.s4dce2975;
  a.sde35 ^= as_short4((as_ushort4((all(((convert_int2(a.s7e) & ((int2)(2))) == ((int2)(0)))) ? a.s5361 : a.s1ac9)) + as_ushort4(a.sfa0f)));
  c = as_long2((as_ulong2(c) - as_ulong2(mad_sat(((long2)(c.x, c.y)), bitselect(c.yx, c, c), ((long2)(3860627236129164739L, 2037636131279781489L))))));
  a ^= mul_hi(a.sc22cd9e06e665c94, a);
  c = as_long2((as_ulong2(c) + as_ulong2(c)));
  b -= (convert_ulong16((~convert_uint16(b))) * convert_ulong16(convert_uint2(b.se5).yxyxyxyxxxyxyyxy));
  done:
  ((global short16 *)(out + 0))[ID] = a;
  ((global ulong16 *)(out + 12288))[ID] = b;
  ((global long2 *)(out + 61440))[ID] = c;
}

kernel void in_place_11(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uint4 a = ((global const uint4 *)(in + 0))[ID];
  uchar3 b = vload3(ID, (global const uchar *)(in + 6144));
  short4 c = ((global const short4 *)(in + 7296))[ID];
  uint u = ((global const uint *)(in + 10368))[GROUP * SIZE];
  c.wyz = as_short3((as_ushort3(c.wyz) + as_ushort3((all(((convert_ulong3(c.zzx) & ((ulong3)(4UL))) != ((ulong3)(0UL)))) ? rhadd(convert_short3(((uint3)(u))), c.xyx) : c.yxz))));
  a.yz -= (hadd(((uint2)(4225640118u, 4294967265u)), a.zx) | a.yx);
  c.xwzy = as_short4((as_ushort4(c.xwzy) - as_ushort4(c)));
  a.yzx = a.yxz;
  a += add_sat((a << a.x), (a.wyxw << ((uint4)(760734312u, 4294966586u, 2147483646u, 3130276746u))));
  b.zxy -= (b.yxx & b.zyy);
  b -= b.xyy;
  c = as_short4((as_ushort4(c) - as_ushort4(convert_short4(convert_char4(c.wwzy)))));
  b ^= (b.xy ^ b.zy).yxy;
  a.z ^= min((a.x - as_uint((as_int(a.w) >= as_int(a.z)))), a.wwyxxyyxyxzxwxwy.s5);
  c.wxz = as_short3((as_ushort3(c.wxz) + as_ushort3(((short3)(c.x, ((short2)(7, -6812)))))));
  c.zx = as_short2((as_ushort2(c.zx) + as_ushort2((c.zw % ((short2)(-8))))));
  b.zx += convert_uchar2_sat(convert_long2(b.zz));
  a += ((uint4)(u));
  c.yw = as_short2((as_ushort2(c.yw) + as_ushort2(c.xz.yx)));
  c.z = convert_short((c.z + c.w));
  b.yx -= b.xx.xyyx.yy;
  b -= rhadd(((uchar3)(247)), b.xxx);
  b.zy ^= convert_uchar2_sat(rhadd(b.xz, b.zz));
  c = as_short4((as_ushort4(c) + as_ushort4(c)));
  done:
  ((global uint4 *)(out + 0))[ID] = a;
  vstore3(b, ID, (global uchar *)(out + 6144));
  ((global short4 *)(out + 7296))[ID] = c;
}
