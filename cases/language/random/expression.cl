kernel void expression_00(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong16 a = ((global const ulong16 *)(in + 0))[ID];
  ulong b = ((global const ulong *)(in + 49152))[ID];
  uint16 c = ((global const uint16 *)(in + 52224))[ID];
  int d = ((global const int *)(in + 76800))[ID];
  short16 e = ((global const short16 *)(in + 78336))[ID];
  ushort f = ((global const ushort *)(in + 90624))[ID];
  uint u = ((global const uint *)(in + 91392))[GROUP * SIZE];
  ((global int8 *)(out + 0))[ID] = shuffle(as_int4((as_uint4(add_sat(convert_int4_sat(convert_uchar4(((int4)(d)))), ((int4)(-2124154449, 72508370, -3, -63)))) - as_uint4(((mul_hi(((uint4)(u)), (convert_uint4(convert_ushort4(((ulong4)(b)))) + convert_uint4(((ushort4)(f))))) & ((uint4)(2u))) != ((uint4)(0u)))))), (convert_uint8(as_ushort8(e.s5e842ee4)) - convert_uint8(convert_ushort8(((uint8)(u))))));
  ((global short16 *)(out + 12288))[ID] = as_short16((as_ushort16(as_short16((as_ushort16((rhadd(as_short16(((ushort16)(f))), e) | as_short16(((ushort16)(f))))) << as_ushort16(e)))) << as_ushort(max(as_short(f), as_short(f)))));
  ((global int8 *)(out + 24576))[ID] = mad_sat(((int3)(d)), as_int3(((uint3)(u))), ((((convert_int3(e.s5cc) & ((int3)(1))) != ((int3)(0))) ? as_int3(((uint3)(u))) : ((int3)(d))) ^ convert_int3(((convert_char3(((uint3)(u))) ^ ((char3)(1, -92, -7))) >= (convert_char3(((ushort3)(f))) >> convert_char(a.sd)))))).xxzxyyxy;
  ((global uint4 *)(out + 36864))[ID] = mul_hi((((uint4)(hadd(as_uint2(((int2)(d))), c.sa9), as_uint2(((int2)(d))))) + ((u / 3u) + 3726794941u)), ((uint4)(2511793827u, 2780102304u, 3325814856u, 393299536u)));
  ((global uchar2 *)(out + 43008))[ID] = ((uchar2)(((uchar)(((uchar)(convert_uchar4(((ulong4)(b))).y + ((uchar)(~((uchar)f))))) | ((uchar)e.s7))), ((uchar)(((d & 1) == 0) ? ((uchar)c.sc) : ((uchar)c.sc)))));
  ((global char *)(out + 43776))[ID] = convert_char(((a.s2 - b) - b));
  ((global char4 *)(out + 44160))[ID] = convert_char4_sat((convert_short4(as_char4((as_uchar4((convert_char4(((ulong4)(b))) >> convert_char4(((ushort4)(f))))) + as_uchar4(as_char4(abs(convert_char4(((uint4)(u))))))))) + convert_short4((as_char4((as_uchar4(convert_char4(((uint4)(u)))) << as_uchar4(((char4)(-75, 106, 2, 62))))) / ((char4)(16))))));
  ((global short16 *)(out + 45696))[ID] = convert_short16_sat((((convert_ushort16(convert_uchar16(e)) - convert_ushort16(convert_uchar16(((int16)(d))))) % ((ushort16)(32768))) / (((((as_short16(((ushort16)(f))) & ((short16)(2))) != ((short16)(0))) ? as_ushort16(e.s58a4e8265f6a3a61) : as_ushort16(e.s54f74c7ed8f789f8)) & ((ushort16)(16383))) | ((ushort16)(1)))));
  ((global short2 *)(out + 57984))[ID] = as_short2((as_ushort2((((convert_ushort2(((int2)(d))) >= ((ushort2)(0, 62787))) || (((ushort2)(f)) > convert_ushort2(((int2)(d))))) ? mad_sat((~as_short2(((ushort2)(f)))), (~convert_short2(a.s6e)), ((short2)(-4147))) : ((short2)(-12090, -16384)))) - as_ushort(convert_short(b))));
  ((global uchar4 *)(out + 59520))[ID] = convert_uchar4(mul_hi(rotate(popcount(c.s7a36), c.scaf0), ((uint4)(3813351653u))));
  ((global long4 *)(out + 61056))[ID] = (as_long4((as_ulong4(popcount(as_long4((as_ulong4(convert_long4(((ushort4)(f)))) << as_ulong4(((long4)(-2946722L, 15L, 137418181402446861L, 4922870090312671056L))))))) - as_ulong(as_long(b)))) & (~as_long4(((ulong4)(b)))));
  ((global ulong4 *)(out + 73344))[ID] = ((add_sat(((ulong4)(4092199822557072638UL)), a.s9ae1) <= a.sdd35) ? shuffle(abs(convert_ulong8_sat(((ulong8)(b)))), (((((ulong4)(b)) <= a.sac2b) ? convert_ulong4(((int4)(d))) : ((ulong4)(266307770056596316UL, 5297UL, 189609304517UL, 65UL))) >> ((ulong4)(6624635959358614574UL)))) : sub_sat(a.sf48f, ((ulong4)(b))));
}

kernel void expression_01(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ushort8 a = ((global const ushort8 *)(in + 0))[ID];
  int2 b = ((global const int2 *)(in + 6144))[ID];
  int4 c = ((global const int4 *)(in + 9216))[ID];
  ulong d = ((global const ulong *)(in + 15360))[ID];
  long3 e = vload3(ID, (global const long *)(in + 18432));
  char4 f = ((global const char4 *)(in + 27648))[ID];
  uint u = ((global const uint *)(in + 29184))[GROUP * SIZE];
  ((global short2 *)(out + 0))[ID] = ((((convert_ushort2(f.zx) > a.s52) ? convert_ushort2(((ulong2)(d))) : convert_ushort2(((ulong2)(d)))) >= sub_sat(a.s15, ((ushort2)(7221, 255)))) ? as_short2((as_ushort2((as_short2(a.s63) | convert_short2(convert_long2(a.s10)))) - as_ushort2(((short2)(-9618))))) : rhadd(as_short2(a.s34), convert_short2(f.zy)));
  ((global uchar4 *)(out + 1536))[ID] = hadd(as_uchar4(f.xyzz), (((uchar4)((as_uchar2(f.ww) >> as_uchar2(f.yy)), as_uchar2(f.yw))) << ((uchar)(((uchar)b.x) - ((uchar)((u & 3u) == 0u))))));
  ((global char8 *)(out + 3072))[ID] = (convert_char8(as_short8((as_ushort8((~as_short8(a))) << as_ushort(convert_short((((uint)((short)f.x)) * ((uint)convert_short(d)))))))) >> (f.wyzxyyzx & f.yxxwxyxx));
  ((global ulong8 *)(out + 6144))[ID] = (add_sat(as_ulong8(e.yzyzxxyz), ((ulong8)((d ^ ((ulong)((((long)a.s7) & 3L) == 0L)))))) >> ((ulong8)(7679896793881755754UL, 6013UL, 12199137820285530947UL, 4999726165560167701UL, 9266872209802647018UL, 560388501UL, 17929454739154227270UL, 16476245202864703099UL)));
  ((global ushort4 *)(out + 30720))[ID] = ((((a.s4072 % ((convert_ushort4(((ulong4)(d))) & ((ushort4)(8191))) | ((ushort4)(1)))) + ((ushort4)(120, 171, 789, 40890))) << ((ushort4)(65036, 4253, 52210, 65520))) - ((ushort)(64295)));
  vstore3((((~as_uint4(c)) - ((uint4)(u))).zxw - as_uint3(c.wxw)), ID, (global uint *)(out + 33792));
  ((global char2 *)(out + 38400))[ID] = as_char2((as_uchar2(shuffle(max((f.yzxzwxzxzzzxywyw & f.xxzyzyzwwwzwyyzz), convert_char8(c.xzxwyxzx).s2613676316030277), as_uchar2(f.wz))) + as_uchar2(convert_char2(b))));
  vstore3(((all(((convert_long3(c.zyy) > e.zzz) && ((convert_long3(c.www) & ((long3)(1L))) == ((long3)(0L))))) ? ((as_ulong3(e.zxz) - convert_ulong3(((uint3)(u)))) ^ (as_ulong3(e) << as_ulong(e.x))) : as_ulong3(e)) - ((ulong3)(d))), ID, (global ulong *)(out + 39168));
  ((global long2 *)(out + 48384))[ID] = hadd(rhadd(((long2)((~e.y))), ((long2)(2L, 4326584235580093784L))), as_long2(((ulong2)(d))));
  ((global uchar4 *)(out + 54528))[ID] = rhadd(((uchar4)(255, 168, 64, 65)), ((abs_diff(as_uchar4(f.ywwy), convert_uchar4(((ulong4)(d)))) * as_uchar(f.z)) << ((uchar4)(max(as_uchar(f.w), ((uchar)c.z))))));
  ((global long2 *)(out + 56064))[ID] = (~as_long2(abs(clz(convert_long2_sat(((uint2)(u)))))));
  vstore3(((convert_uint3((a.s320 - convert_ushort3(f.xzx))) + convert_uint3((convert_ushort3(f.yxw) * a.s0))) & max((convert_uint3(e) << as_uint3(c.xxw)), as_uint8(b.xxxxyxyx).s433)), ID, (global uint *)(out + 62208));
}

kernel void expression_02(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uint8 a = ((global const uint8 *)(in + 0))[ID];
  char4 b = ((global const char4 *)(in + 12288))[ID];
  long4 c = ((global const long4 *)(in + 13824))[ID];
  uchar d = ((global const uchar *)(in + 26112))[ID];
  long e = ((global const long *)(in + 26496))[ID];
  uint4 f = ((global const uint4 *)(in + 29568))[ID];
  uint u = ((global const uint *)(in + 35712))[GROUP * SIZE];
  ((global uint8 *)(out + 0))[ID] = (~convert_uint8(((convert_uchar8(((uint8)(u))) << ((uchar8)(d))) >> ((uchar)((long)b.x)))));
  ((global ulong4 *)(out + 12288))[ID] = abs(((((uchar)(((uchar)(d - ((uchar)a.s3))) & ((uchar)(3)))) != ((uchar)(0))) ? (((ulong4)(as_ulong2(c.ww), as_ulong2(c.xz))) + convert_ulong4((convert_uint4_sat(b) < a.s2507))) : (((as_ulong4(c) & ((ulong4)(1UL))) != ((ulong4)(0UL))) ? as_ulong4(((long4)(e))) : convert_ulong4(b.wyzx))));
  ((global short *)(out + 24576))[ID] = convert_short((as_short8((as_ushort8((convert_short8(b.xywzwxyz) * convert_short8(as_char8(((uchar8)(d)))))) << as_ushort(((short)(3008))))).s1 ^ convert_short(u)));
  ((global uint *)(out + 25344))[ID] = ((((u & 3u) != 0u) && ((((uint)b.w) & 2u) == 0u)) ? (f.wxw - f.yyx).y : abs_diff(f.y, a.s2));
  ((global ulong4 *)(out + 26880))[ID] = (~(~((as_ulong4(((long4)(e))) * ((ulong4)(6148914691236517205UL))) | (~as_ulong4(((long4)(e)))))));
  ((global ulong2 *)(out + 39168))[ID] = ((ulong2)((((((ulong)((uint)d)) * ((ulong)a.s1)) - ((ulong)(f.x <= u))) - ((ulong)(((uchar)(((uchar)(((uchar)(~d)) / ((uchar)(10)))) & ((uchar)(2)))) != ((uchar)(0))))), ((((ushort)f.x) > ((ushort)(32770))) ? (((ulong)f.w) >> 4954558015721195856UL) : as_ulong(c.w))));
  ((global uchar4 *)(out + 45312))[ID] = max((~(~convert_uchar3(f.xzy))).yyxx, convert_uchar4(c));
  ((global uchar8 *)(out + 46848))[ID] = rotate(popcount(max(as_uchar8(b.wwyzxxyy), ((uchar8)(d)))), ((((uchar16)(d)) + as_uchar16(b.wzwwwyzxxyxywzyx)).s5f442e97 * ((uchar)(((uchar)a.s0) >> as_uchar(b.y)))));
  ((global char *)(out + 49920))[ID] = convert_char_sat(convert_char((~convert_char((any((as_uchar4(b.xyyy) <= ((uchar4)(7)))) ? convert_char((b.x & b.z)) : sub_sat(b.z, as_char(d)))))));
  ((global char2 *)(out + 50304))[ID] = (~as_char2((as_uchar2(add_sat(as_char2((as_uchar2(b.xx) << as_uchar2(((char2)(89, -114))))), as_char2(((uchar2)(d))))) - as_uchar2(((char2)(0, -28))))));
  ((global uchar2 *)(out + 51072))[ID] = rhadd(convert_uchar2(c.xz), (~(((uchar2)(as_uchar(b.z))) & ((uchar2)(240, 78)))));
  vstore3((~(((as_uchar3(b.zww) ^ convert_uchar3(((convert_ushort3(f.wyy) & ((ushort3)(1))) == ((ushort3)(0))))) % ((uchar3)(253))) - ((uchar3)(69, 134, 2)))), ID, (global uchar *)(out + 51840));
}

kernel void expression_03(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short3 a = vload3(ID, (global const short *)(in + 0));
  uchar8 b = ((global const uchar8 *)(in + 2304))[ID];
  int8 c = ((global const int8 *)(in + 5376))[ID];
  ulong8 d = ((global const ulong8 *)(in + 17664))[ID];
  char8 e = ((global const char8 *)(in + 42240))[ID];
  uint8 f = ((global const uint8 *)(in + 45312))[ID];
  uint u = ((global const uint *)(in + 57600))[GROUP * SIZE];
  ((global short16 *)(out + 0))[ID] = as_short16((as_ushort16(as_short16((as_ushort16(as_short16((as_ushort16((convert_short16(f.s2433317072343205) | ((short)(-9955)))) * as_ushort16(convert_short16(f.s4775551741124651))))) * as_ushort16(convert_short16(c.s7376667174211505))))) + as_ushort(a.z)));
  ((global ushort *)(out + 12288))[ID] = max(((ushort)(((ushort)(convert_ushort4(((uint4)(u))).z ^ as_ushort(a.x))) + ((ushort)(((ushort)(~((ushort)u))) - ((ushort)(convert_char((convert_char((((uint)convert_char(d.s2)) << ((uint)((char)(0))))) & ((char)(1)))) == ((char)(0)))))))), ((ushort)d.s2));
  ((global ulong4 *)(out + 13056))[ID] = ((convert_ulong4((((uint3)(u)) - convert_uint3((convert_ulong3(e.s243) > ((ulong3)(6418508961961627335UL, 4957615962649034052UL, 8506193040061122809UL))))).yzxx) - convert_ulong4(abs_diff(convert_uint4_sat(convert_long4(e.s7022)), ((uint4)(3749402938u))))) & ((clz(convert_ulong4(e.s6102)) & d.s0326) ^ convert_ulong16(a.xxxzyzzxxzxxyxxy).sc));
  ((global short4 *)(out + 25344))[ID] = (((a.zzyx < convert_short4(b.s6732)) || (a.xzyx <= convert_short4(e.s5462))) ? clz(convert_short4_sat(convert_ushort4_sat(f.s6242))) : ((short4)(29865, -10380, -8, -15477)));
  ((global uchar16 *)(out + 28416))[ID] = ((((as_uchar16(e.s2444760775147744) ^ as_uchar16(((as_char16(b.s3026344554451146) & ((char16)(2))) == ((char16)(0))))) < ((uchar16)(48))) ? convert_uchar16_sat((as_uchar16(e.s3476344601214441) + ((uchar16)(126)))) : ((uchar16)(14, 249, 164, 217, 232, 4, 255, 255, 170, 52, 65, 0, 252, 0, 241, 16))) % ((popcount(as_uchar16(e.s4563245645102465)) & ((uchar16)(127))) | ((uchar16)(1))));
  ((global ulong4 *)(out + 34560))[ID] = (convert_ulong4(abs_diff((f << 63u), as_uint8(c.s03612675)).s1624) - convert_ulong4((shuffle((as_uint4(c.s3056) ^ convert_uint4((convert_long4(((uint4)(u))) >= convert_long4(b.s5433)))), as_uint4(c.s0463)) - convert_uint4((((~clz(convert_ushort4(c.s7354))) & ((ushort4)(4))) != ((ushort4)(0)))))));
  ((global ulong *)(out + 46848))[ID] = (((((ulong)as_uint(c.s0)) - ((ulong)as_uint(c.s6))) * 18446733882888187367UL) ^ ((ulong)(((ushort)(((ushort)(as_ushort(a.y) + as_ushort(a.z))) ^ as_ushort(a.x))) <= ((ushort)(((ushort)d.s0) ^ ((ushort)(1593)))))));
  ((global uint4 *)(out + 49920))[ID] = ((((f.s1017 % ((uint4)(2u))) + rhadd(convert_uint4(b.s5654), f.s7030)) / (((convert_uint4(as_ushort4(a.yxyx)) * convert_uint4(convert_ushort4(((uint4)(u))))) & ((uint4)(268435455u))) | ((uint4)(1u)))) + convert_uint4(((((convert_uchar3(f.s201) - b.s727).zzzy & ((uchar4)(4))) != ((uchar4)(0))) && (((((as_char4(b.s4163) & ((char4)(4))) != ((char4)(0))) ? convert_uchar4(f.s0360) : b.s6401) - as_uchar(e.s5)) <= (((e.s0205 & ((char4)(2))) == ((char4)(0))) ? b.s0262 : as_uchar4(e.s5310))))));
  vstore3(rhadd(((min(e.s366, as_char3(b.s107)) <= ((char3)(-74, -39, -38))) ? as_char3((as_uchar3(hadd(convert_char3(a.zxx), ((char3)(0)))) + as_uchar(e.s5))) : e.s143), as_char3(b.s564)), ID, (global char *)(out + 56064));
  ((global long4 *)(out + 57216))[ID] = as_long4((as_ulong4(as_long4((as_ulong4(((convert_long4(as_int4(((uint4)(u)))) * convert_long4(as_int4(f.s4124))) | ((long4)(-3L, 1L, -65L, -1L)))) << as_ulong4(popcount(as_long4((as_ulong4(as_long4(d.s2510)) * as_ulong4(convert_long4(f.s4410))))))))) - as_ulong4(((sub_sat(as_long4((as_ulong4(as_long4(d.s5612)) << as_ulong4(as_long4(d.s2500)))), ((long4)(-7802311886113128L, 265020961L, -4611686018427387904L, 12461721133291896L))) ^ convert_long4(((as_int4((as_uint4(hadd(((int4)(330770169)), c.s1551)) - as_uint4(as_int4(((uint4)(u)))))) & ((int4)(4))) != ((int4)(0))))) >= as_long4(abs(as_long8(d.s46302437).s5524))))));
  ((global int *)(out + 69504))[ID] = (as_int4((as_uint4(as_int4((as_uint4(c.s4307) + as_uint4(as_int4(f.s4127))))) + as_uint4(convert_int4(((((ulong4)(((ulong)c.s4))) & ((ulong4)(4UL))) == ((ulong4)(0UL))))))) % ((as_int4(abs(as_int4(((uint4)(u))))) & ((int4)(268435455))) | ((int4)(1)))).z;
  ((global short8 *)(out + 71040))[ID] = as_short8(abs_diff(shuffle(popcount(shuffle(convert_short2(((uint2)(u))), convert_ushort2(((uint2)(u))))), ((((uchar)(as_uchar(e.s7) & ((uchar)(1)))) == ((uchar)(0))) ? (~as_ushort8(a.zxzyzyxz)) : convert_ushort8(c))), ((short8)(-26471))));
}

kernel void expression_04(global const uchar *in, global uchar *out) {
  local uint shared[48];
  long16 a = ((global const long16 *)(in + 0))[ID];
  short16 b = ((global const short16 *)(in + 49152))[ID];
  uint c = ((global const uint *)(in + 61440))[ID];
  ushort4 d = ((global const ushort4 *)(in + 62976))[ID];
  int4 e = ((global const int4 *)(in + 66048))[ID];
  ushort16 f = ((global const ushort16 *)(in + 72192))[ID];
  uint u = ((global const uint *)(in + 84480))[GROUP * SIZE];
  ((global long4 *)(out + 0))[ID] = shuffle((convert_long16_sat((convert_long16(e.zzxywyxwxwzwxxwx) - convert_long16(as_int16(((uint16)(u)))))) / (((convert_long16(((uint16)(u))) & a) & ((long16)(576460752303423487L))) | ((long16)(1L)))), as_ulong4(a.sdc6d));
  ((global long *)(out + 12288))[ID] = sub_sat(convert_long4((((uint4)(c)) - as_uint4(((((uint4)(c)) & ((uint4)(4u))) == ((uint4)(0u)))))).x, max(as_long((as_ulong((((long)c) >> a.s1)) + as_ulong(a.s7))), a.s6));
  ((global uint8 *)(out + 15360))[ID] = (convert_uint3_sat((~as_short3(f.s28c))).yyzzyxzx << convert_uint8_sat(a.s8452439e));
  ((global long2 *)(out + 27648))[ID] = ((((ulong2)(((ulong)b.s6))) < as_ulong2(a.sed)) ? mul_hi(convert_long2(bitselect(((int2)(-490206876, 1295543345)), as_int2(((uint2)(u))), as_int2(((uint2)(u))))), ((long2)(-239060057535252039L))) : (~convert_long2_sat(convert_ushort8(e.ywywzzyw).s47)));
  ((global char4 *)(out + 33792))[ID] = ((char4)(convert_char((convert_char((convert_char8(d.ywzyyxwy).s2 + convert_char(((as_ulong(a.sb) << ((ulong)e.w)) >= as_ulong(a.s4))))) + ((char)(-73))))));
  ((global long8 *)(out + 35328))[ID] = convert_long8_sat(convert_long16_sat(convert_char16(f.se07f3d3c069f3e51)).s4cb6a8751c2b844c.sdc3c10d6);
  ((global long *)(out + 59904))[ID] = (as_long8((as_ulong8(mad_sat(a.s62ef188e, convert_long8(f.s0ef4df02), convert_long8(e.wzzxzzxx))) << as_ulong8(convert_long8(b.sfb545bed)))).s0 >> as_long((as_ulong(((long)c)) - as_ulong(((long)e.x)))));
  ((global uint16 *)(out + 62976))[ID] = (convert_uint16(mul_hi(((convert_ushort16(convert_uchar16(d.xzzxzzzxyxzwywyy)) * convert_ushort16(convert_uchar16(f.s2fb63056fb561b9e))) + convert_ushort16((shuffle(convert_uchar16(a.s7f3ee971b67fe98e), convert_uchar16(d.yzxwwwzxxywxxwzw)) < ((uchar16)(61, 129, 23, 191, 193, 17, 114, 24, 0, 237, 31, 63, 239, 8, 84, 88))))), ((~d.zwxzyyzwxzwwywxw) - convert_ushort16((((((((uint16)(u)) & ((uint16)(2u))) == ((uint16)(0u))) ? ((uint16)(c)) : ((uint16)(4294868512u, 861010165u, 4294967233u, 4289121968u, 3873132121u, 88251u, 4292750503u, 210u, 2608231746u, 1073741824u, 29361612u, 2238u, 2483754217u, 1122238746u, 1571635925u, 3221225471u))) & ((uint16)(1u))) != ((uint16)(0u))))))) - convert_uint16((convert_ushort16(((all((convert_long4(e.yzyw) <= convert_long4(((uint4)(c))))) ? convert_uchar16(b.s537037fac195778d) : ((uchar16)(3))) >> ((uchar16)(convert_uchar8(b.secfb3c5e), convert_uchar8(((uint8)(u))))))) * convert_ushort16(((uchar16)(convert_uchar8(as_uint8(e.wwwzzyyw)), ((uchar8)(((uchar)b.s5)))))))));
  ((global uchar16 *)(out + 87552))[ID] = ((~clz(convert_uchar16(a.s627699b184480e0f))) >> ((uchar8)(((uchar)(((uchar)a.sd) + ((uchar)d.w))))).s1);
  ((global uint8 *)(out + 93696))[ID] = (~(((e.zzwwyzzy > as_int8(((uint8)(u)))) ? ((uint8)(as_uint(e.x))) : ((uint8)(2827821403u))) / ((uint8)(7u))));
  ((global int16 *)(out + 105984))[ID] = (any(((convert_long3(((uint3)(u))) % ((convert_long3(b.sec3) & ((long3)(288230376151711743L))) | ((long3)(1L)))) >= convert_long3(d.yzz))) ? (~((as_int16(((uint16)(c))) < convert_int16(b.sc63616321a24032b)) ? shuffle(as_int4(((uint4)(c))), ((uint16)(u))) : as_int16(((uint16)(u))))) : ((int16)(65537)));
  ((global long *)(out + 130560))[ID] = convert_long_sat((((ulong3)(as_ulong(a.s0))) + 46364808635146672UL).x);
}

kernel void expression_05(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uint a = ((global const uint *)(in + 0))[ID];
  ulong8 b = ((global const ulong8 *)(in + 1536))[ID];
  uint c = ((global const uint *)(in + 26112))[ID];
  int4 d = ((global const int4 *)(in + 27648))[ID];
  long4 e = ((global const long4 *)(in + 33792))[ID];
  ushort4 f = ((global const ushort4 *)(in + 46080))[ID];
  uint u = ((global const uint *)(in + 49152))[GROUP * SIZE];
  ((global uint4 *)(out + 0))[ID] = abs((~shuffle(shuffle(as_uint2(d.zw), ((uint2)(c))), (((uint4)(c)) % ((uint4)(4294967293u))))));
  ((global short2 *)(out + 6144))[ID] = (((convert_ushort2(b.s73) > ((ushort2)(11491, 50764))) || (f.zw >= ((ushort2)(65534)))) ? bitselect(convert_short2(((char2)(convert_char(e.y), ((char)(-123))))), convert_short2_sat(convert_ulong2(f.wx)), convert_short2(d.wz)) : ((short2)(-3, 2064)));
  ((global ushort4 *)(out + 7680))[ID] = mad_sat(f, convert_ushort4_sat(rhadd((convert_uchar4(((uint4)(a))) | convert_uchar4(((uint4)(c)))), ((convert_char4(b.s3011) <= convert_char4(b.s7550)) ? convert_uchar4(d) : ((uchar4)(8, 182, 221, 249))))), (((convert_ushort4(((uint4)(u))) - convert_ushort4(((convert_uchar4(((uint4)(u))) & ((uchar4)(3))) != ((uchar4)(0))))) + convert_ushort4_sat(d.yxxz)) % ((ushort4)(100))));
  ((global char4 *)(out + 10752))[ID] = (all((((d.wyz & ((int3)(2))) != ((int3)(0))) || (as_int3(((uint3)(c))) >= as_int3(((uint3)(a)))))) ? as_char4((as_uchar4(as_char4((as_uchar4(popcount(convert_char4(d.zxxw))) + as_uchar4(bitselect(((char4)(104)), convert_char4(((uint4)(a))), convert_char4(b.s4644)))))) - as_uchar4(as_char4((as_uchar4(convert_char4(((uint4)(u)))) * as_uchar4(convert_char4(e.wzzz))))))) : ((char4)(67)));
  ((global int *)(out + 12288))[ID] = (~((((ushort)(((ushort)c) + f.z)) >= ((ushort)(157))) ? (((((uchar)(((uchar)f.z) & ((uchar)(2)))) == ((uchar)(0))) ? as_int(u) : as_int(c)) % 10) : as_int(u)));
  ((global ushort2 *)(out + 13824))[ID] = ((rhadd(((convert_short2(e.xy) >= ((short2)(25778, -12410))) ? f.yz : convert_ushort2(b.s73)), (f.yx ^ convert_ushort2(b.s52))) & ((ushort2)(32548, 2))) - f.z);
  ((global ulong *)(out + 15360))[ID] = (~(((ulong)((as_uint(d.w) - as_uint(((b.s1 & 4UL) == 0UL))) + as_uint(((as_int16(((uint16)(a))).sf & 3) == 0)))) + ((ulong)(((uint)popcount(f.w)) + ((uint)rotate(f.x, ((ushort)(32770))))))));
  ((global ulong *)(out + 18432))[ID] = (((ulong)max(((uint16)(a)), (convert_uint16(convert_ushort16(d.zyzwzyywxywzwwxw)) - convert_uint16(convert_ushort16(e.ywyywxzxwywzxyww)))).sb) - ((ulong)((convert_char((convert_char((any(((convert_char4(((uint4)(c))) & ((char4)(4))) == ((char4)(0)))) ? convert_char(b.s0) : convert_char(a))) & ((char)(4)))) == ((char)(0))) ? mul_hi((((uint)f.y) + ((uint)((ushort)a))), as_uint(d.y)) : (u ^ a))));
  ((global ushort *)(out + 21504))[ID] = popcount((convert_ushort2(((uint2)(u))) >> f.wx).x);
  ((global ushort *)(out + 22272))[ID] = ((ushort)(((ushort)((convert_char(((as_ulong(e.w) >= ((ulong)d.w)) ? convert_char(d.x) : convert_char(b.s4))) < convert_char((convert_char(d.x) ^ convert_char(b.s1)))) ? hadd(((ushort)(((ushort)((uchar)f.w)) * ((ushort)((uchar)e.x)))), ((ushort)(((ushort)b.s0) | ((ushort)(46963))))) : ((ushort)(all((convert_char16(((uint16)(u))) > convert_char16(d.zyyzxwyyxyxywzww))) ? abs(f.z) : ((ushort)(((ushort)u) / ((ushort)(100)))))))) + ((ushort)(sub_sat(convert_ushort_sat(f.y), ((ushort)d.x)) ^ ((ushort)((any(((convert_char2(((uint2)(a))) & ((char2)(3))) == ((char2)(0)))) ? (b.s2 >> as_ulong(e.y)) : b.s2721.w) > rhadd(64UL, as_ulong(e.w))))))));
  ((global int8 *)(out + 23040))[ID] = convert_int8(convert_ulong8(((convert_uchar8(((uint8)(u))) - convert_uchar8(((d.zzwxwwyw & ((int8)(3))) == ((int8)(0))))) - (convert_uchar8(((uint8)(a))) * convert_uchar8(b)))));
  ((global long4 *)(out + 35328))[ID] = rhadd(as_long4((as_ulong4((convert_long4((convert_int4(b.s1010) % ((d.wywx & ((int4)(536870911))) | ((int4)(1))))) * convert_long4(as_int4(((uint4)(u)))))) << as_ulong((((long)as_int(u)) - ((long)rhadd(as_int(c), as_int(u))))))), convert_long4(((uint4)(u))));
}

kernel void expression_06(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short16 a = ((global const short16 *)(in + 0))[ID];
  int8 b = ((global const int8 *)(in + 12288))[ID];
  long3 c = vload3(ID, (global const long *)(in + 24576));
  int3 d = vload3(ID, (global const int *)(in + 33792));
  ulong e = ((global const ulong *)(in + 38400))[ID];
  long4 f = ((global const long4 *)(in + 41472))[ID];
  uint u = ((global const uint *)(in + 53760))[GROUP * SIZE];
  ((global ushort16 *)(out + 0))[ID] = ((as_ushort16(a.s6bf4.wzyxzwzyxyzwxzzx) ^ convert_ushort16(f.zxzwywxwxxxxxxyy)) & convert_ushort16(convert_ulong16(a)));
  ((global uint4 *)(out + 12288))[ID] = ((rhadd(((uint4)(u)), ((uint4)(u))) % (((~as_uint4(b.s6411)) & ((uint4)(1073741823u))) | ((uint4)(1u)))) - as_uint4(b.s1564));
  ((global char2 *)(out + 18432))[ID] = as_char2((as_uchar2(add_sat(((char4)(convert_char(a.s8))).zx, (convert_char2(c.xy) % ((char2)(-3))))) + as_uchar(convert_char((all(((c.yxxx & ((long4)(3L))) != ((long4)(0L)))) ? convert_char((any(((convert_char4(((uint4)(u))) & ((char4)(2))) != ((char4)(0)))) ? convert_char(b.s2) : convert_char(c.z))) : rotate(convert_char(c.z), convert_char(b.s0)))))));
  ((global char4 *)(out + 19200))[ID] = as_char4((as_uchar4(((((convert_char4(d.yzzx) & ((char4)(2))) != ((char4)(0))) && ((convert_char4(c.yzyy) & ((char4)(3))) == ((char4)(0)))) ? ((char4)(bitselect(convert_char2(((uint2)(u))), convert_char2(((uint2)(u))), convert_char2(d.zy)), ((char2)(convert_char(d.x), convert_char(c.x))))) : (convert_char4(c.xxyx) >> ((char4)(-114))))) - as_uchar4(as_char4((as_uchar4(((convert_char4(f) < convert_char4(((uint4)(u)))) ? convert_char4(d.yzyy) : convert_char4(b.s1323))) << as_uchar4(((char4)(76))))))));
  ((global short4 *)(out + 20736))[ID] = convert_short4_sat((~convert_short4(convert_uint4_sat(convert_char4(c.zxzz)))));
  ((global ushort *)(out + 23808))[ID] = ((ushort)(((ushort)(all(((as_long2((as_ulong2(c.xx) - as_ulong2((c.yx > c.zy)))) & ((long2)(2L))) != ((long2)(0L)))) ? convert_ushort_sat(as_ushort(a.s2)) : ((ushort)(((ushort)u) ^ ((ushort)b.s0))))) & ((ushort)(((ushort)(((uint)((ushort)(as_ushort(a.s2) - ((ushort)b.s3)))) * ((uint)((ushort)b.s4)))) + ((ushort)(convert_char((hadd(convert_char(f.x), convert_char(e)) & ((char)(2)))) == ((char)(0))))))));
  ((global uint *)(out + 24576))[ID] = abs_diff(u, (any((((convert_uchar3(f.xxz) & ((uchar3)(3))) != ((uchar3)(0))) && (convert_uchar3(b.s102) >= convert_uchar3(((uint3)(u)))))) ? ((~as_uint(d.x)) / 7u) : as_uint(as_int((as_uint(d.y) + as_uint((convert_short((convert_short(e) & ((short)(4)))) != ((short)(0)))))))));
  ((global char2 *)(out + 26112))[ID] = as_char2((as_uchar2(convert_char2(mul_hi(as_uint2(b.s72), popcount(((uint2)(u)))))) - as_uchar2(clz(as_char2(abs((convert_char2(a.sc3) | convert_char2(((ulong2)(e))))))))));
  ((global char4 *)(out + 26880))[ID] = ((((convert_uchar4(b.s1465) & ((uchar4)(2))) == ((uchar4)(0))) && ((convert_uchar4(b.s3401) & ((uchar4)(3))) == ((uchar4)(0)))) ? ((~convert_char8(a.sdca378bf)) >> convert_char8(b.s02251717)).s7163 : convert_char4(f.yyyw));
  ((global uchar *)(out + 28416))[ID] = ((uchar)(((uchar)mul_hi(b.s7, b.s2)) + ((uchar)(((as_ulong(f.y) <= as_ulong(f.x)) ? (((int)a.s2) + ((int)a.sa)) : d.z) > d.z))));
  ((global char *)(out + 28800))[ID] = max(((char)(-63)), convert_char((as_char16((as_uchar16(convert_char16(a)) - as_uchar16(convert_char16(((uint16)(u)))))).s7 / ((char)(16)))));
  ((global ulong8 *)(out + 29184))[ID] = ((ulong8)(((((((ushort)(((ushort)d.z) & ((ushort)(4)))) != ((ushort)(0))) ? e : as_ulong(f.x)) >> (e >> e)) << convert_ulong_sat(convert_char4(((ulong4)(e))).x))));
}

kernel void expression_07(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uchar4 a = ((global const uchar4 *)(in + 0))[ID];
  uint4 b = ((global const uint4 *)(in + 1536))[ID];
  short8 c = ((global const short8 *)(in + 7680))[ID];
  ushort4 d = ((global const ushort4 *)(in + 13824))[ID];
  int16 e = ((global const int16 *)(in + 16896))[ID];
  long3 f = vload3(ID, (global const long *)(in + 41472));
  uint u = ((global const uint *)(in + 50688))[GROUP * SIZE];
  ((global ushort *)(out + 0))[ID] = ((ushort)(((ushort)(((uint)((ushort)(((ushort)(as_ushort(c.s4) + d.z)) + d.w))) * ((uint)((ushort)(d.z >> as_ushort(c.s2)))))) - ((ushort)(any(((convert_uchar2(b.zy) & ((uchar2)(3))) == ((uchar2)(0)))) ? d.x : d.y))));
  ((global ushort16 *)(out + 768))[ID] = convert_ushort16_sat(mad_sat(((ulong16)(18446744073709551553UL, 3436801039816289UL, 12824671879566625252UL, 14879624365750154722UL, 18446744073709551552UL, 11922344438063927558UL, 6894750235652650310UL, 65UL, 18446715201951295268UL, 275918615348465804UL, 18446744073336818950UL, 16242887954312577119UL, 18446744073709551615UL, 1454829063UL, 3640844UL, 0UL)), convert_ulong16_sat(as_int16((as_uint16(as_int16(b.wwzxwxxyzxyyyzzy)) * as_uint(as_int(b.z))))), mul_hi((~as_ulong16(f.yyzyzzzyzxzxzzzx)), (convert_ulong16(((uint16)(u))) >> ((ulong16)(3UL))))));
  ((global char *)(out + 13056))[ID] = ((as_char4((as_uchar4(as_char4(a)) << as_uchar4(((char4)(-35))))) ^ convert_char((as_char(a.y) + convert_char(f.z)))) >> (((convert_char4(e.saf6b) & ((char4)(4))) != ((char4)(0))) ? ((as_char4(a) < convert_char4(b.zwxx)) ? as_char4(a.wwwz) : as_char4(a)) : as_char4(a.wyyx).yxyx)).w;
  ((global int8 *)(out + 13440))[ID] = shuffle((((((convert_int4(c.s7330) & ((int4)(4))) == ((int4)(0))) ? e.sbc04 : convert_int4(f.xxzz)) <= e.sae73) ? as_int4((as_uint4(as_int4(abs(e.s456e))) * as_uint4(convert_int4_sat(convert_uchar4(f.xyzy))))) : as_int4((as_uint4(as_int4(((uint4)(u)))) + as_uint4(as_int4(((uint4)(u))))))), ((abs_diff(((uint8)(u)), b.zxxxyyxw) << (b.zzwywxxx >> b.ywxwzxwx)) - convert_uint8(((((as_ulong8(f.yxzxzxyy) <= ((ulong8)(6674479657019126281UL))) ? ((convert_ulong8(c.s15621347) > ((ulong8)(17162761735821178700UL, 64UL, 2426178040582455137UL, 18446744073507071940UL, 3644UL, 13019739878207638163UL, 18355829894628670939UL, 16078900525042918243UL))) ? f.zzxyyxyy : f.zyxxzzyz) : (~f.xzzzzzzy)) & ((long8)(4L))) != ((long8)(0L))))));
  ((global ulong2 *)(out + 25728))[ID] = ((~((as_ulong2(f.xz) << ((ulong)u)) + ((ulong2)(4294967296UL)))) >> (((all(((convert_ulong4(e.sf309) & ((ulong4)(1UL))) == ((ulong4)(0UL)))) ? ((ulong)u) : ((ulong)a.x)) + ((ulong)(as_long((as_ulong(f.y) << as_ulong(((long)e.se)))) >= f.y))) * (((ulong)c.s5) << ((ulong)d.y))));
  ((global uchar *)(out + 31872))[ID] = ((uchar)(((uchar)(~max(min(a.w, a.z), ((uchar)(a.z ^ ((uchar)(f.y < ((long)a.z)))))))) | ((uchar)(((uchar)(a.z >> ((uchar)d.z))) - ((uchar)((((ulong)b.x) & 2UL) == 0UL))))));
  ((global ulong4 *)(out + 32256))[ID] = max(((ulong4)((((ulong2)(((ulong)u), as_ulong(f.z))) % ((as_ulong2(f.yy) & ((ulong2)(288230376151711743UL))) | ((ulong2)(1UL)))), ((ulong2)(13835058055282163713UL, 12955743686688202967UL)))), (((convert_ulong4(e.sf1fb) % ((ulong4)(18446744073709551613UL))) | convert_ulong4(((uint4)(u)))) + ((ulong)e.s4)));
  ((global uint *)(out + 44544))[ID] = (((((((uchar)(((uchar)c.s0) & ((uchar)(4)))) == ((uchar)(0))) ? as_uint(e.s5) : u) * 396518724u) + as_uint((as_long((as_ulong((((long)b.y) % 100L)) - as_ulong(((long)(f.y >= convert_long4(((uint4)(u))).y))))) <= (((long)(as_int(u) >> as_int(u))) * ((long)e.s36b6.w))))) << 4294967276u);
  ((global long8 *)(out + 46080))[ID] = (convert_long8(as_int8((as_uint8(as_int8((as_uint8(as_int8(convert_uint8(f.yxzyyyxy))) << as_uint(as_int(b.x))))) + as_uint8(((int8)(123070231)))))) - convert_long8(convert_int8_sat(as_int8((as_uint8(max(convert_int8(f.zxyzzyxz), as_int8(b.xyxxyzyx))) + as_uint8(max(as_int8(((uint8)(u))), as_int8(b.xyyyxyyw))))))));
  ((global uint16 *)(out + 70656))[ID] = (((convert_uint16_sat(d.yzxwzyzxzyyywwww) >> as_uint16(as_int16(b.xzyzyxxyyzxzyxxy))) - convert_uint16((clz(shuffle(convert_char4(b.yzwz), convert_uchar16(f.yyyzzyzxxzzxxyxx))) <= ((char16)(-26, -127 - 1, 1, -84, 91, 71, 76, -46, 1, -1, 9, 0, -4, 0, 65, 64))))) ^ convert_uint16(((((as_ulong16(f.yzxzzxyyyzxxyzyy) >> as_ulong16(f.zzxyxyyyyxzxyzxy)) << as_ulong16(f.xzxzzxyxxzyyyyyx)) % (((convert_ulong16(c.s2061504741120440) - ((ulong16)(43792325077UL, 105293UL, 5688192047479208913UL, 5531787515191230532UL, 4294967296UL, 2978053858212354857UL, 13430325513559926876UL, 18446744073709551487UL, 64UL, 12563025722102371312UL, 7331968912393082696UL, 18446743829804198143UL, 18446726699005091771UL, 18446743119735131256UL, 18013458923328513434UL, 2376322240562598198UL))) & ((ulong16)(1152921504606846975UL))) | ((ulong16)(1UL)))) > rhadd((~(as_ulong16(f.xzyzzxyzyxxyzzxz) - convert_ulong16(b.wwwwyxwxzyxxzxxy))), (convert_ulong16(convert_uint16(a.yyxwzwzzzzyzyywz)) * convert_ulong16(b.zyyxyywywzywzzzx))))));
  ((global int2 *)(out + 95232))[ID] = (as_int2(abs(((b.xz > ((uint2)(2u))) ? shuffle(convert_int4(d), b.yz) : as_int2((as_uint2(as_int2(((uint2)(u)))) << as_uint2(((int2)(617212949)))))))) | ((int2)(-1749143875)));
  ((global uint *)(out + 98304))[ID] = (all((as_short4((as_ushort4(c.s7257) << as_ushort4(convert_short4(b.xxxx)))) < (as_short4(d.xzyx) ^ ((short4)(21845))))) ? (mul_hi((u + 17903u), as_uint(e.s0)) << 257180367u) : (as_uint(e.s2) >> u));
}

kernel void expression_08(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uchar a = ((global const uchar *)(in + 0))[ID];
  int16 b = ((global const int16 *)(in + 384))[ID];
  ulong4 c = ((global const ulong4 *)(in + 24960))[ID];
  ulong d = ((global const ulong *)(in + 37248))[ID];
  uint2 e = ((global const uint2 *)(in + 40320))[ID];
  int4 f = ((global const int4 *)(in + 43392))[ID];
  uint u = ((global const uint *)(in + 49536))[GROUP * SIZE];
  ((global long16 *)(out + 0))[ID] = as_long16((as_ulong16(as_long16(mul_hi(convert_ulong16_sat(convert_uchar16(((ulong16)(d)))), ((ulong16)(d))))) - as_ulong16(((long16)(-6633275837469908911L, 147945184832040827L, -1469557089866L, 3891850732932794L, -4611686018427387905L, -65L, 0L, 0L, 5648921236716866883L, -15486661408789795L, 4611686018427387905L, -4599720811970965594L, 11872380984543066L, -3290459556301380769L, -7235991933914405267L, 9223372036854775806L)))));
  ((global ushort4 *)(out + 49152))[ID] = ((clz(((ushort4)(convert_ushort2(e.yx), ((ushort2)(30544, 64767))))) - ((ushort)b.sc)) >> ((ushort4)(449)));
  ((global short2 *)(out + 52224))[ID] = (convert_short2(((((convert_char2(f.xy) & ((char2)(3))) == ((char2)(0))) ? convert_char2(c.xz).yy : ((char2)(-93))) >> (convert_char2_sat(convert_short2(c.zw)) ^ convert_char((((uint)convert_char(c.w)) * ((uint)((char)(53)))))))) - convert_short2((as_char2((as_uchar2((~convert_char2(c.ww))) - as_uchar2(convert_char2((((convert_uint2(convert_ushort2(e)) + convert_uint2(convert_ushort2(b.s8f))) & ((uint2)(4u))) != ((uint2)(0u))))))) ^ convert_char(u))));
  ((global int *)(out + 53760))[ID] = (as_int((as_uint(convert_int_sat(hadd(convert_short(u), convert_short(u)))) + as_uint(1156643569))) >> ((((uchar)(((uchar)b.sa) & ((uchar)(3)))) != ((uchar)(0))) ? (f.x ^ (-251)) : f.y));
  ((global char *)(out + 55296))[ID] = convert_char((((uint)convert_char(((convert_short((convert_short(f.w) & ((short)(4)))) != ((short)(0))) ? rhadd(convert_char(b.sb), convert_char(c.y)) : as_char(a)))) * ((uint)convert_char((((uint)convert_char(c.x)) << ((uint)as_char(a)))))));
  ((global uchar *)(out + 55680))[ID] = ((uchar)(((uchar)(convert_uchar_sat(add_sat(((short)a), convert_short(e.x))) ^ ((uchar)(convert_char((convert_char((convert_char(b.s9) + as_char(a))) - convert_char(d))) <= hadd(convert_char(e.y), convert_char(f.y)))))) ^ ((uchar)(0))));
  ((global long8 *)(out + 56064))[ID] = clz(mul_hi(((convert_long8(e.xxyxxyxy) <= as_long8(c.xzwxwzyy)) ? as_long8(((ulong8)(d))) : convert_long8(((uint8)(u)))), as_long8((as_ulong8(rhadd(as_long8(((ulong8)(d))), ((long8)(68008469886L, -25365566119442L, -4611686018427387903L, 43836372409950024L, 4611686018427387904L, -2867021411289291950L, 517120L, -6754069233354373104L)))) << as_ulong8(convert_long8(((uchar8)(a))))))));
  ((global long4 *)(out + 80640))[ID] = mad_sat(((hadd(as_long4(((ulong4)(d))), as_long4(c.yzyy)) >= ((long4)(-7083326474244799913L, 4294967295L, -2514334570866482761L, -94925492685891431L))) ? as_long4((as_ulong4(convert_long4_sat(convert_char4(e.yxxx))) - as_ulong4(as_long4(c.xzzw)))) : (convert_long4(as_int4((as_uint4(f) - as_uint4(as_int4(((uint4)(u))))))) + convert_long4(as_int4(abs_diff(as_int4(e.xyxx), convert_int4(((uchar4)(a)))))))), (((convert_short((convert_short(u) & ((short)(3)))) != ((short)(0))) && (convert_short(f.y) <= ((short)(15)))) ? (((long4)(as_long2(((ulong2)(d))), as_long2(((ulong2)(d))))) % ((convert_long4(((uint4)(u))) & ((long4)(576460752303423487L))) | ((long4)(1L)))) : convert_long4(((uint4)(u)))), ((long4)(1607121723235L)));
  vstore3(((min(((ulong3)(d)), c.yyz) >= (convert_ulong3(((uint3)(u))) / ((convert_ulong3(b.s71c) & ((ulong3)(9223372036854775807UL))) | ((ulong3)(1UL))))) ? abs(convert_ulong3((convert_short3(e.yyy) ^ convert_short3((as_char3(((uchar3)(a))) < convert_char3(f.zzz)))))) : ((ulong3)(d))), ID, (global ulong *)(out + 92928));
  vstore3(hadd(b.s023, as_int3(abs(convert_int3_sat(as_short3((as_ushort3(convert_short3(e.yxx)) * as_ushort3(((short3)(-2335, 16385, 3))))))))), ID, (global int *)(out + 102144));
  ((global int *)(out + 106752))[ID] = max(convert_int_sat(convert_short(d)), (((b.s0 >> as_int(e.x)) ^ (b.s0 / 10)) & (all((convert_short16(((ulong16)(d))) < convert_short16(((uint16)(u))))) ? as_int(e.y) : f.x)));
  ((global int2 *)(out + 108288))[ID] = as_int2((as_uint2((convert_int2((convert_short2(convert_ulong2(((uint2)(u)))) / ((short2)(-8)))) * convert_int2(mul_hi(convert_short2(((uint2)(u))), as_short2((as_ushort2(convert_short2(c.zy)) << as_ushort2(convert_short2(e)))))))) + as_uint2(convert_int2(((((convert_ushort2(f.wy) & ((ushort)f.x)) / ((ushort2)(7))) << ((ushort)(((ushort)e.x) >> ((ushort)d)))) > (convert_ushort2(((uchar2)(a))) * convert_ushort2(convert_uchar2(b.sd8))))))));
}

kernel void expression_09(global const uchar *in, global uchar *out) {
  local uint shared[48];
  ulong8 a = ((global const ulong8 *)(in + 0))[ID];
  int3 b = vload3(ID, (global const int *)(in + 24576));
  uchar3 c = vload3(ID, (global const uchar *)(in + 29184));
  uint d = ((global const uint *)(in + 30336))[ID];
  uchar e = ((global const uchar *)(in + 31872))[ID];
  uint2 f = ((global const uint2 *)(in + 32256))[ID];
  uint u = ((global const uint *)(in + 35328))[GROUP * SIZE];
  ((global int8 *)(out + 0))[ID] = as_int8((as_uint8(mul_hi((((a.s3 & 4UL) == 0UL) ? convert_int8(((uchar8)(e))) : as_int8(f.xxyyyyyy)), ((b.zxzzyxzx >> as_int8(((uint8)(d)))) | b.yzzzyzzx))) << as_uint8(b.yzyzxyxx)));
  ((global short2 *)(out + 12288))[ID] = convert_short2_sat((convert_ushort2((as_long2(a.s55) ^ convert_long2((convert_short2(f.xy) >= convert_short2(b.zz))))) << hadd(((ushort2)(257, 14449)), (convert_ushort2(((uint2)(u))) << convert_ushort2(c.yz)))));
  ((global uint8 *)(out + 13824))[ID] = ((((as_int8(f.xxxyyxxx) & ((int8)(4))) == ((int8)(0))) || ((b.xxyyzxxy & ((int8)(3))) == ((int8)(0)))) ? ((((uint16)(u)) + ((uint16)(3619530254u))) << ((uint16)(as_uint8(b.yxyzxyxx), ((uint8)(1073741825u, 4294746158u, 16u, 94341u, 4294965896u, 1615908883u, 2031830223u, 32u))))).s5968abb2 : mul_hi((((uint8)(d)) * f.xyxxyyxy), (as_uint8(b.xzxzyxxz) - as_uint8(b.yyzzyxxz))));
  ((global long4 *)(out + 26112))[ID] = convert_long4(((ushort4)(((convert_ushort2(a.s33) <= ((ushort2)(4342, 65535))) ? (convert_ushort2(b.zz) / ((convert_ushort2(a.s47) & ((ushort2)(1023))) | ((ushort2)(1)))) : convert_ushort2(f.yy)), (convert_ushort2(c.xy) - convert_ushort2(c.yy)))));
  ((global ushort *)(out + 38400))[ID] = abs(((ushort)(((ushort)(all(((convert_uchar8(((uint8)(u))) & ((uchar8)(1))) == ((uchar8)(0)))) ? ((ushort)(((ushort)a.s0) + ((ushort)((as_int(d) & 1) == 0)))) : ((ushort)(((ushort)e) ^ ((ushort)c.x))))) ^ ((ushort)((((int)convert_short(d)) < b.z) || (((as_int(u) / ((b.z & 536870911) | 1)) & 4) == 0))))));
  ((global short4 *)(out + 39168))[ID] = as_short4((as_ushort4(max((((convert_short4(((uint4)(d))) & ((short4)(2))) != ((short4)(0))) ? as_short4((as_ushort4(convert_short4(a.s0457)) << as_ushort4(convert_short4(f.yxyy)))) : convert_short4(((uint4)(d)))), as_short4((as_ushort4(convert_short4(c.yxyy)) - as_ushort4(convert_short4((as_char4(((uchar4)(e))) >= convert_char4(((uint4)(u)))))))))) + as_ushort4(((short4)(-3, 24639, 33, 0)))));
  ((global ushort8 *)(out + 42240))[ID] = shuffle(abs_diff((convert_ushort16((convert_uchar16(a.s6620740455731164) / ((uchar16)(100)))) - convert_ushort16((convert_uchar16(((uint16)(u))) + c.zxxxyyzyzyzyyzyy))), convert_ushort16(c.xxyxyxxzzyyxzxzz)), (convert_ushort8(((uint8)(d))) << ((ushort8)(24033))));
  ((global ushort2 *)(out + 48384))[ID] = (bitselect(((((((long)f.y) & 1L) == 0L) ? convert_ushort2(((uint2)(d))) : ((ushort2)(65521, 13235))) - convert_ushort2(((all((convert_ulong16(c.yyzxzxzzzzxxyzxx) < a.s0376765252630047)) ? as_int2(f) : ((int2)(-618244057, 4793750))) > (as_int2(f) / ((int2)(7)))))), bitselect(convert_ushort2(f.xx), convert_ushort4(((uint4)(d))).wx, ((ushort2)(27220, 17362))), convert_ushort2(((uint2)(u)))) ^ ((ushort2)(11677)));
  ((global ushort16 *)(out + 49920))[ID] = max((convert_ushort16(f.yyyxyxyxxxxxxxyx) << ((ushort)a.s2)), convert_ushort16(((uint16)(((b.yxzyzyxx > as_int8(((uint8)(u)))) ? convert_uint8(((uchar8)(e))) : ((uint8)(u))), ((uint8)(d))))));
  vstore3(((uchar3)(((uchar)(~(c >> ((uchar3)(e))).x)))), ID, (global uchar *)(out + 62208));
  vstore3(as_int3((as_uint3(as_int3((as_uint3((((int3)(b.z)) & as_int3(((uint3)(d))))) << as_uint3(as_int3(((uint3)(u))))))) + as_uint3(as_int3(abs_diff(as_int3(f.yyy), as_int3(f.xyy)))))), ID, (global int *)(out + 63360));
  vstore3((~((as_char4(c.zxyx) / ((convert_char4(((uint4)(d))) & ((char4)(7))) | ((char4)(1)))) / ((as_char4(c.yxxy) & ((char4)(3))) | ((char4)(1)))).zww), ID, (global char *)(out + 67968));
}

kernel void expression_10(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uint4 a = ((global const uint4 *)(in + 0))[ID];
  long4 b = ((global const long4 *)(in + 6144))[ID];
  uint c = ((global const uint *)(in + 18432))[ID];
  long8 d = ((global const long8 *)(in + 19968))[ID];
  uchar3 e = vload3(ID, (global const uchar *)(in + 44544));
  short f = ((global const short *)(in + 45696))[ID];
  uint u = ((global const uint *)(in + 46464))[GROUP * SIZE];
  ((global ushort *)(out + 0))[ID] = bitselect(rotate(((ushort)(((uint)((ushort)(as_ushort(f) | as_ushort(f)))) << ((uint)((ushort)d.s7)))), max(((ushort)(((ushort)a.x) - ((ushort)(257)))), ((ushort)(all((e.xxzx <= convert_uchar4(d.s4677))) ? as_ushort(f) : as_ushort(f))))), ((ushort)u), as_ushort(f));
  ((global uint2 *)(out + 768))[ID] = (((a.xyzxxzxx.s15 << (convert_uint2(b.xx) + ((uint2)(1u)))) >> (a.wz << a.x)) + ((uint2)(1341835609u)));
  ((global short4 *)(out + 3840))[ID] = (((((short4)(f)) ^ convert_short4(((uint4)(c)))) <= convert_short4(((uint4)(c)))) ? as_short4((as_ushort4(as_short4((as_ushort4(convert_short4(((uint4)(c)))) * as_ushort4(((short4)(f)))))) << as_ushort4(((short4)(3061, -3257, -1, 124))))) : convert_short4(a));
  ((global uint *)(out + 6912))[ID] = ((((uint)((ushort)(((ushort)(any((as_int8(((uint8)(u))) < as_int8(((uint8)(c))))) ? ((ushort)a.x) : ((ushort)(20004)))) >> ((ushort)(((ushort)e.z) - ((ushort)e.x)))))) - ((uint)((ushort)(as_ushort(f) + ((ushort)((((ushort)(((ushort)d.s6) & ((ushort)(2)))) == ((ushort)(0))) && (((ushort)(((ushort)a.z) & ((ushort)(4)))) != ((ushort)(0))))))))) << (((((uint)((ushort)c)) - ((uint)as_ushort(f))) / ((c & 134217727u) | 1u)) - (((uint8)(u)) ^ convert_uint8((convert_char8(((short8)(f))) < convert_char8(b.yzzwyxwx)))).s5));
  ((global long8 *)(out + 8448))[ID] = as_long8((as_ulong8((~((((convert_long8(e.xyyyxxzx) & ((long8)(2L))) != ((long8)(0L))) ? b.zwxywyxy : d.s40330137) % ((long8)(3L))))) - as_ulong8(add_sat(convert_long8((any(((((uint8)(u)) & ((uint8)(3u))) != ((uint8)(0u)))) ? convert_ushort8(a.xyzxzwwy) : ((ushort8)(65535, 40975, 31782, 65514, 7458, 1, 7190, 39970)))), as_long8((as_ulong8(d) - as_ulong8(b.wxwxxzzx)))))));
  ((global int4 *)(out + 33024))[ID] = as_int4((as_uint4(((int4)(shuffle(convert_int4(convert_short4(a.xzwx)), (a.zw + as_uint2(((((uint2)(u)) & ((uint2)(2u))) != ((uint2)(0u)))))), ((int2)(-111))))) << as_uint4(as_int4(((uint4)(c))))));
  ((global char *)(out + 39168))[ID] = ((char8)(convert_char((as_char(e.y) + ((char)(-108)))))).s7;
  ((global uint4 *)(out + 39552))[ID] = ((popcount((((uint4)(c)) % ((uint4)(4294967288u)))) << (((uint4)(c)) + ((uint4)(u)))) - ((uint4)(556396866u)));
  ((global short8 *)(out + 45696))[ID] = convert_short8_sat(as_short8((as_ushort8(((short8)(((short)((uchar)f))))) + as_ushort8(((short8)((((as_ushort4(((short4)(f))) & ((ushort4)(4))) != ((ushort4)(0))) ? convert_short4(((uint4)(c))) : convert_short4(d.s6753)), ((short4)(f))))))));
  ((global char *)(out + 51840))[ID] = convert_char(convert_short((~convert_short((((as_ulong(d.s2) & 1UL) == 0UL) ? convert_short((f & ((short)(-4)))) : ((short)(1503)))))));
  ((global int16 *)(out + 52224))[ID] = as_int16((as_uint16((all(((((long2)(((long)a.z))) & ((long2)(4L))) != ((long2)(0L)))) ? rotate(((int16)(as_int8(a.zywzzwxx), ((int8)(-9203, 17, 428, 1270686993, 1431655765, -15960194, -2096090510, 505)))), ((int16)(1219, 64, 1431655765, -2147483646, 141014259, 3568276, -1497242360, 1123635020, 63, 1529, -63, 119, -27, 3778, -16606, -459280194))) : min(as_int16((as_uint16(as_int16(((uint16)(c)))) << as_uint(as_int(c)))), ((int16)(as_int(u)))))) - as_uint16(max(((int16)(convert_int8(((short8)(f))), ((int8)(1610839350)))), as_int16(((uint16)(c)))))));
  ((global short4 *)(out + 76800))[ID] = as_short4((as_ushort4(min(((short8)(3210, -418, -33, 17, 1, -27349, 0, 3)), (convert_short8(convert_char8(((uint8)(u)))) - convert_short8(as_char8(e.zxzzzxxy)))).s7024) << as_ushort((((((short4)(f)) & ((short4)(3))) != ((short4)(0))) ? (((convert_ushort4(b) & ((ushort4)(3))) != ((ushort4)(0))) ? convert_short4(a) : ((short4)(-1, 16772, -8, -5))) : ((short4)(f))).y)));
}

kernel void expression_11(global const uchar *in, global uchar *out) {
  local uint shared[48];
  short3 a = vload3(ID, (global const short *)(in + 0));
  ushort8 b = ((global const ushort8 *)(in + 2304))[ID];
  uchar c = ((global const uchar *)(in + 8448))[ID];
  int4 d = ((global const int4 *)(in + 8832))[ID];
  ulong e = ((global const ulong *)(in + 14976))[ID];
  uint f = ((global const uint *)(in + 18048))[ID];
  uint u = ((global const uint *)(in + 19584))[GROUP * SIZE];
  ((global ushort4 *)(out + 0))[ID] = (rotate((as_ushort4(a.yxzy) * ((ushort)(65532))), ((as_ushort4(a.zzxy) >> b.s2746) << ((ushort4)(65279, 53019, 59915, 65535)))) >> convert_ushort4(d.xwyw));
  ((global uint4 *)(out + 3072))[ID] = ((~(((uint4)(((uint2)(f)), ((uint2)(2949386720u, 4294957314u)))) ^ (((as_int4(((uint4)(f))) & ((int4)(4))) == ((int4)(0))) ? ((uint4)(u)) : convert_uint4(((ulong4)(e)))))) + ((uint4)(3u, 4293896200u, 1073741824u, 2147483649u)));
  ((global int2 *)(out + 9216))[ID] = convert_int2(as_long4((as_ulong4(rotate(convert_long4(((uint4)(f))), ((long4)(-2584480080158979815L, 61L, 128L, -2772887566038571661L)))) - as_ulong((-11448698597L)))).zw);
  ((global uchar *)(out + 12288))[ID] = ((uchar)(((uchar)(((uint)(convert_uchar16(((uint16)(u))) ^ ((uchar)d.x)).s3) * ((uint)((uchar)f)))) - popcount(((uchar)(((uint)((uchar)((((uchar)f) > ((uchar)e)) ? c : ((uchar)a.x)))) * ((uint)((uchar)(155))))))));
  vstore3((((ulong3)(bitselect(((ulong)d.z), (((ulong)c) >> ((ulong)b.s5)), abs(((ulong)c))), (convert_ulong2(convert_uint2(((uchar2)(c)))) - convert_ulong2(as_uint2(d.wy))))) & 13113UL), ID, (global ulong *)(out + 12672));
  ((global uchar *)(out + 21888))[ID] = ((uchar)(((uchar)(((uint)((uchar)(((uchar)e) - ((uchar)(((ushort)(b.s3 & ((ushort)(3)))) != ((ushort)(0))))))) << ((uint)((uchar)(0))))) + ((uchar)(convert_short((convert_short((convert_short((((uint)a.x) << ((uint)convert_short(d.x)))) | convert_short((convert_short(e) - ((short)(-23413)))))) & ((short)(3)))) == ((short)(0))))));
  ((global ushort *)(out + 22272))[ID] = ((ushort)(all(((((ulong4)(((ulong)c))) & ((ulong4)(3UL))) != ((ulong4)(0UL)))) ? ((ushort)(~((ushort)(((ushort)(any(((((uint2)(f)) & ((uint2)(4u))) == ((uint2)(0u)))) ? as_ushort(a.z) : as_ushort(a.y))) & ((ushort)(b.s0 + ((ushort)(33923)))))))) : b.s6));
  ((global ulong2 *)(out + 23040))[ID] = max(((ulong2)(e)), mul_hi(((ulong2)(3928479394809423267UL)), (((convert_ulong2(((uchar2)(c))) & ((ulong2)(4UL))) != ((ulong2)(0UL))) ? (~((ulong2)(e))) : (convert_ulong2(((uchar2)(c))) ^ convert_ulong2((convert_char2(((uint2)(u))) < as_char2(((uchar2)(c)))))))));
  ((global uchar4 *)(out + 29184))[ID] = ((((uchar4)(((uchar)(all((as_char3(((uchar3)(c))) < convert_char3(((uint3)(u))))) ? ((uchar)u) : ((uchar)e))))) >> c) - as_uchar4((((shuffle(abs(((uchar8)(c))), ((uchar4)(0, 17, 81, 221))) / (((convert_uchar4(b.s6026) - ((uchar4)(57))) & ((uchar4)(3))) | ((uchar4)(1)))) & ((uchar4)(1))) != ((uchar4)(0)))));
  ((global uint4 *)(out + 30720))[ID] = convert_uint4_sat(max(add_sat((b.s7461 >> b.s3734), (as_ushort4(a.xxxz) % ((ushort4)(16)))), add_sat(max(b.s4037, b.s4717), (b.s4634 + ((ushort)f)))));
  ((global uchar2 *)(out + 36864))[ID] = (all(((((uchar16)(c)) / ((uchar16)(7))) < convert_uchar16(a.zzxxxzzyzyyzyxzy))) ? add_sat(((convert_uchar2(((uint2)(u))) % ((uchar2)(128))) << (((uchar2)(c)) >> ((uchar2)(c)))), ((uchar2)(191, 202))) : convert_uchar2(d.xx));
  ((global long *)(out + 37632))[ID] = (((long)(~((((ushort)(((ushort)d.w) & ((ushort)(1)))) == ((ushort)(0))) ? as_int((as_uint(as_int(u)) << as_uint(as_int(u)))) : min(as_int(f), d.z)))) - ((long)d.z));
}

kernel void expression_12(global const uchar *in, global uchar *out) {
  local uint shared[48];
  char2 a = ((global const char2 *)(in + 0))[ID];
  long16 b = ((global const long16 *)(in + 768))[ID];
  char4 c = ((global const char4 *)(in + 49920))[ID];
  ushort d = ((global const ushort *)(in + 51456))[ID];
  short2 e = ((global const short2 *)(in + 52224))[ID];
  ushort f = ((global const ushort *)(in + 53760))[ID];
  uint u = ((global const uint *)(in + 54528))[GROUP * SIZE];
  ((global uint2 *)(out + 0))[ID] = (convert_uint2(((((as_ushort2(e.xy) & ((ushort2)(4))) == ((ushort2)(0))) && ((as_ushort2(e) & ((ushort2)(1))) == ((ushort2)(0)))) ? ((~((ushort2)(d))) - ((ushort2)(21845, 42162))) : rhadd((~as_ushort2(e)), ((ushort2)(d))))) + convert_uint2((max(((((ushort2)(f)) >= convert_ushort2(b.sd4)) ? ((ushort2)(d)) : ((ushort2)(f))), min(((ushort2)(d)), ((ushort2)(d)))) | as_ushort(e.x))));
  ((global ushort16 *)(out + 3072))[ID] = (convert_ushort16((((as_uchar16(c.xyzzwyxxzzwwwyxy) - convert_uchar16(((ushort16)(f)))) < as_uchar16(a.xyxxxxyxxyxyxxyx)) ? ((convert_uchar16(b.s75b7cfedbe8bfc47) - ((uchar16)(248, 255, 255, 204, 214, 233, 130, 3, 210, 20, 255, 14, 250, 4, 238, 79))) - convert_uchar16(((uint16)(u)))) : ((uchar16)(as_uchar8(c.xxwwwyxx), ((uchar8)(252)))))) + convert_ushort16((all((((uchar4)(as_uchar(a.x))) <= ((uchar4)(((uchar)b.sa))))) ? ((as_uchar16(c.xwzywzzxyyyxyyyx) ^ as_uchar16(a.yxxxxyyxxyxyxyxy)) | as_uchar(a.x)) : convert_uchar16(e.xxxyyyyyyxxxxyxy))));
  ((global uchar *)(out + 15360))[ID] = popcount(((uchar)(((uchar)(((uchar)(as_uchar(a.x) - ((uchar)(((ushort)(as_ushort(e.x) & ((ushort)(2)))) != ((ushort)(0)))))) + as_uchar(a.x))) - ((uchar)(as_uchar(a.x) % ((uchar)(((uchar)(as_uchar(a.y) & ((uchar)(31)))) | ((uchar)(1)))))))));
  ((global short2 *)(out + 15744))[ID] = as_short2((as_ushort2((((convert_short2(c.yy) - convert_short2(c.xy)) <= as_short2(((ushort2)(d)))) ? (convert_short2(popcount(a.yy)) + convert_short2(mad_sat(((char2)(-11, -63)), a, a.xx))) : as_short2((as_ushort2(convert_short2(b.s7a)) + as_ushort2(e.yy))))) << as_ushort2((any(((as_short2(((ushort2)(f))) & ((short2)(4))) == ((short2)(0)))) ? as_short2(((ushort2)(d))) : e))));
  ((global uchar *)(out + 17280))[ID] = ((uchar)(mul_hi(((uchar)(240)), ((uchar)(((((uint)c.y) & 1u) == 0u) ? ((uchar)u) : as_uchar(c.x)))) ^ as_uchar8(c.zxxxwyxw).s6));
  ((global long *)(out + 17664))[ID] = rotate(convert_long_sat(as_char(((uchar)(~as_uchar(a.x))))), convert_long_sat((as_ulong(b.s8) * as_ulong(b.s5))));
  ((global short16 *)(out + 20736))[ID] = (~((short16)(as_short8((as_ushort8((as_short8(((ushort8)(d))) / ((short8)(100)))) + as_ushort8(((short8)(-1))))), popcount(convert_short8(as_uchar8(a.yxxyxyyx))))));
  ((global long *)(out + 33024))[ID] = (as_long16((as_ulong16(mad_sat(convert_long16(c.wzwyyyzyxzxxzwxz), convert_long16(((uint16)(u))), convert_long16(((ushort16)(d))))) - as_ulong16(((long16)(-9223372036854775807L - 1, 1652903262919238068L, 129L, -5082780898104611639L, -64L, 6276392886422076L, 3L, 55517090332L, 65L, 6148914691236517205L, -4985655642L, -7785441980685768989L, 7980237311984738867L, -82445514723L, 6148914691236517205L, -8125903626106057862L))))).s0 ^ ((long)((((convert_short((((uint)as_short(f)) * ((uint)((short)(385))))) <= e.x) ? as_long((as_ulong(as_long((as_ulong(b.sb) - as_ulong(((long)(e.y >= as_short(f))))))) - as_ulong((all(((convert_uchar3(((uint3)(u))) & ((uchar3)(2))) == ((uchar3)(0)))) ? b.s1 : b.s1)))) : mad_sat(as_long((as_ulong(((long)d)) * as_ulong(((long)f)))), (~b.s8), ((long)a.x))) & 1L) != 0L)));
  ((global int8 *)(out + 36096))[ID] = as_int8((as_uint8((convert_int8(as_short8(abs((((as_short8(((ushort8)(d))) & ((short8)(1))) == ((short8)(0))) ? convert_short8(((uint8)(u))) : e.yyxxyxxy)))) + convert_int8((((short8)(as_short4(((ushort4)(f))), as_short4(((ushort4)(f))))) % ((short8)(-8)))))) << as_uint8(bitselect(((int8)(-2147483647 - 1)), as_int8(((uint8)(u))), as_int8((as_uint8(convert_int8(a.yyxyyxyy)) - as_uint(((int)d))))))));
  ((global int4 *)(out + 48384))[ID] = (add_sat(as_int2(((uint2)(u))).xxxx, rotate(((int4)(convert_int2(((ushort2)(d))), convert_int2(c.wz))), ((int4)(convert_int2(e.yy), as_int2(((uint2)(u))))))) / (((as_int4(((uint4)(u))) % ((as_int4(((uint4)(u))) & ((int4)(1073741823))) | ((int4)(1)))) & ((int4)(536870911))) | ((int4)(1))));
  ((global uchar16 *)(out + 54528))[ID] = (~bitselect((~convert_uchar16_sat(convert_ulong16(((ushort16)(d))))), ((uchar16)(9)), ((uchar16)(65))));
  vstore3(((((all(((as_uchar3(c.zxy) & ((uchar3)(2))) != ((uchar3)(0)))) ? as_ulong3(b.s53e) : as_ulong3(b.s3af)) & ((ulong3)(4UL))) != ((ulong3)(0UL))) ? (convert_ulong3_sat(as_long3(abs_diff(b.s7a4, convert_long3(a.yyy)))) ^ min(as_ulong3(b.s5e5), as_ulong3(b.s71a))) : ((ulong3)(18446744073709551615UL))), ID, (global ulong *)(out + 60672));
}

kernel void expression_13(global const uchar *in, global uchar *out) {
  local uint shared[48];
  int2 a = ((global const int2 *)(in + 0))[ID];
  ushort8 b = ((global const ushort8 *)(in + 3072))[ID];
  ushort4 c = ((global const ushort4 *)(in + 9216))[ID];
  uint8 d = ((global const uint8 *)(in + 12288))[ID];
  uchar4 e = ((global const uchar4 *)(in + 24576))[ID];
  ushort f = ((global const ushort *)(in + 26112))[ID];
  uint u = ((global const uint *)(in + 26880))[GROUP * SIZE];
  ((global int4 *)(out + 0))[ID] = (~convert_int4_sat(((convert_char((convert_char(a.x) & ((char)(4)))) == ((char)(0))) ? convert_short4_sat(convert_uchar4(a.yxxx)) : (as_short4(((ushort4)(f))) & as_short4(c.yzyw)))));
  ((global char16 *)(out + 6144))[ID] = convert_char16(clz((((convert_ushort16(e.xwzyzzwwyyzyzzzy) & ((ushort16)(3))) != ((ushort16)(0))) ? (b.s4643475270402055 << b.s6147666511141573) : b.s6522503502245156)));
  vstore3(((as_short3((as_ushort3((((c.wxw & ((ushort3)(1))) != ((ushort3)(0))) ? as_short3(b.s153) : ((short3)(32, -19123, -469)))) << as_ushort3(as_short3(((ushort3)(f)))))) | as_short(f)) >> rhadd(as_short3(((ushort3)(f))), convert_short3(d.s671))), ID, (global short *)(out + 12288));
  ((global long *)(out + 14592))[ID] = (popcount(clz(as_long((as_ulong(((long)a.y)) + as_ulong(((long)b.s1)))))) % (((((long)a.x) >> ((long)u)) & 9223372036854775807L) | 1L));
  ((global short16 *)(out + 17664))[ID] = mul_hi((((b.s6565351744437533 & ((ushort16)(4))) == ((ushort16)(0))) ? as_short16(c.zxzzwxwwzwzwzxyy) : as_short16(c.wxwxxxyyyxwzxxzy)), min((as_short16((as_ushort16(as_short16(b.s4744414412163421)) + as_ushort16(as_short16(b.s5745253142544343)))) / ((as_short16(((ushort16)(f))) & ((short16)(1023))) | ((short16)(1)))), ((short16)(16384))));
  ((global uint *)(out + 29952))[ID] = (any(((convert_int8(as_short8(c.zzwwwzzy)) * convert_int8(as_short8(b.s07114223))) >= as_int8(((uint8)(u))))) ? rhadd(as_uint(a.y), convert_uint_sat(((uchar)(all((b.s0567 <= c.xywx)) ? ((uchar)b.s4) : e.y)))) : 4293836012u);
  ((global char16 *)(out + 31488))[ID] = (convert_char16(convert_ushort16_sat(as_char16((as_uchar16(as_char16(e.xyxxzwyyxzxzxxzw)) - as_uchar16(convert_char16(a.xxxxxxyyyyxxxxyx)))))) / ((char16)(-3)));
  vstore3(((convert_ulong3((as_short3(((ushort3)(f))) / ((as_short3(c.zyy) & ((short3)(8191))) | ((short3)(1))))) + convert_ulong3(b.s655)) << convert_ulong3(c.zwz)), ID, (global ulong *)(out + 37632));
  ((global short *)(out + 46848))[ID] = popcount(convert_short((convert_short((((uint)convert_short_sat(as_short(b.s3))) << ((uint)((short)(-21846))))) - bitselect(as_short(c.y), as_short(b.s6), as_short(f)))));
  ((global uchar *)(out + 47616))[ID] = as_uchar8(shuffle(mad_sat(convert_char4(b.s2543), ((char4)(-17)), convert_char4(c)), ((uchar8)(85)))).s7;
  ((global int *)(out + 48000))[ID] = rotate(((((long)a.x) > (all((convert_long3(d.s247) >= convert_long3(((ushort3)(f))))) ? ((long)b.s1) : ((long)a.y))) ? as_int(abs(as_int((as_uint(a.y) * as_uint(1292471))))) : as_int(d.s4)), ((int)((ushort)(((uint)((ushort3)(f)).x) * ((uint)b.s5)))));
  ((global uchar4 *)(out + 49536))[ID] = (bitselect(as_uchar4(convert_char4_sat(convert_int4(c))), ((e.xwxx / ((uchar4)(2))) + ((uchar)d.s2)), (convert_uchar4(((ushort4)(f))) ^ convert_uchar4(((convert_ulong4(c) & ((ulong4)(2UL))) == ((ulong4)(0UL)))))) << ((uchar)(bitselect(u, as_uint(a.x), u) - 50u)));
}

kernel void expression_14(global const uchar *in, global uchar *out) {
  local uint shared[48];
  uchar4 a = ((global const uchar4 *)(in + 0))[ID];
  char4 b = ((global const char4 *)(in + 1536))[ID];
  uint4 c = ((global const uint4 *)(in + 3072))[ID];
  char d = ((global const char *)(in + 9216))[ID];
  int e = ((global const int *)(in + 9600))[ID];
  uchar f = ((global const uchar *)(in + 11136))[ID];
  uint u = ((global const uint *)(in + 11520))[GROUP * SIZE];
  ((global ushort8 *)(out + 0))[ID] = (((convert_ushort8(c.xxzwwyzy) + ((ushort)a.w)) >= ((convert_ushort8(((uint8)(u))) > convert_ushort8(((uchar8)(f)))) ? convert_ushort8(((uchar8)(f))) : convert_ushort8(((char8)(d))))) ? (convert_ushort8(((((uchar8)(f)) | as_uchar8(((char8)(d)))) + ((uchar8)(f)))) - convert_ushort8(((as_uchar8(b.zyzyzwyz) + ((uchar8)(f))) - ((uchar)(a.z | ((uchar)(72))))))) : convert_ushort8(b.wxwzzxxy));
  ((global ulong8 *)(out + 6144))[ID] = (((((convert_ulong8(c.xxwzzxxy) >= convert_ulong8(((int8)(e)))) ? convert_long8(((uint8)(u))) : convert_long8(b.yxzyyxwy)) & ((long8)(4L))) == ((long8)(0L))) ? mul_hi(convert_ulong8(((char8)(d))), convert_ulong8(max(convert_ushort8(((uchar8)(f))), convert_ushort8(c.zxzzwwyx)))) : shuffle((add_sat(convert_ulong8(((int8)(e))), convert_ulong8(c.wxwzyxyz)) % ((convert_ulong8(((uchar8)(f))) & ((ulong8)(2305843009213693951UL))) | ((ulong8)(1UL)))), (convert_ulong8(a.xxyywwyx) - convert_ulong8((as_uint8(((int8)(e))) < ((uint8)(32028u)))))));
  vstore3((convert_long3((((as_int3((as_uint3(as_int3(((uint3)(u)))) * as_uint3(((int3)(263895))))) & ((int3)(3))) != ((int3)(0))) ? ((as_int3(((uint3)(u))) <= as_int3(c.xyy)) ? as_int3((as_uint3(((int3)(e))) + as_uint3(convert_int3(((convert_short3(((char3)(d))) & ((short3)(2))) != ((short3)(0))))))) : (convert_int3(convert_short3(b.wxw)) - convert_int3(convert_short3(a.xwz)))) : ((as_int3(c.wzw) >> ((int3)(e))) / ((as_int3(c.wyx) & ((int3)(536870911))) | ((int3)(1)))))) + convert_long3(rhadd((~((int3)(((int)b.x), ((int2)(e))))), ((int3)(e))))), ID, (global long *)(out + 30720));
  ((global uchar4 *)(out + 39936))[ID] = shuffle(rotate((convert_uchar4(c.zywy) % ((as_uchar4(((char4)(d))) & ((uchar4)(15))) | ((uchar4)(1)))), (~a)), ((uchar4)(5)));
  vstore3((convert_int3(((((uchar3)(f)) / ((as_uchar3(((char3)(d))) & ((uchar3)(63))) | ((uchar3)(1)))) - ((uchar3)(f)))) % ((int3)(16))), ID, (global int *)(out + 41472));
  ((global uchar4 *)(out + 46080))[ID] = ((((as_char4(a) | ((char4)(57, -8, -1, -3))) < b.xxxz) ? ((uchar4)(a.ywz.z)) : ((uchar4)(254, 249, 213, 126))) - ((uchar4)(((~as_uchar2(((char2)(d)))) + ((uchar2)(0, 66))), add_sat(((uchar2)(f)), as_uchar2(b.wz)))));
  ((global char16 *)(out + 47616))[ID] = (convert_char16(convert_short16((~convert_long16(((uint16)(u)))))) | as_char16((as_uchar16(as_char16((as_uchar16(as_char16(((uchar16)(f)))) - as_uchar(d)))) - as_uchar16(((char16)(0, -120, 52, -64, -1, -44, -16, -77, 127, 3, 63, -15, -9, 12, 0, 55))))));
  ((global uint *)(out + 53760))[ID] = (((as_int4(((uint4)(u))) % ((convert_int4(a.wzzx) & ((int4)(1073741823))) | ((int4)(1)))) < as_int4((as_uint4(((int4)(e))) - as_uint4(convert_int4(((as_char4(a) & ((char4)(1))) == ((char4)(0)))))))) ? rhadd(((uint4)(1141983311u, 3297313107u, 65535u, 4294967294u)), convert_uint4_sat(as_uchar4(((char4)(d))))) : shuffle(convert_uint8(((char8)(d))), as_uint4(((int4)(e))))).x;
  ((global long *)(out + 55296))[ID] = ((convert_short((convert_short(u) >> convert_short(e))) < ((short)(-107))) ? as_long(((((ulong)a.x) - ((ulong)(c.x < c.w))) % ((((ulong)a.w) & 576460752303423487UL) | 1UL))) : (~sub_sat(((long)f), convert_long16(c.zwywyyzwyywzwywz).s3)));
  ((global uchar2 *)(out + 58368))[ID] = (add_sat(((uchar4)(166, 6, 0, 29)), (as_uchar4(b) >> f)).xy + max((as_uchar2(((char2)(d))) % ((a.xy & ((uchar2)(7))) | ((uchar2)(1)))), as_uchar2(b.xy)));
  ((global long2 *)(out + 59136))[ID] = (as_long2((as_ulong2(((long2)((any((convert_ulong2(((char2)(d))) > ((ulong2)(14001453698735477275UL)))) ? ((long)c.x) : 26023582110338603L)))) - as_ulong2(convert_long2(b.xw)))) >> as_long2((as_ulong2((((convert_ulong2(b.yz) & ((ulong2)(3UL))) != ((ulong2)(0UL))) ? ((long2)(((long)c.x), 129L)) : convert_long2(b.zx))) << as_ulong2(((long2)(-4534195L))))));
  ((global char *)(out + 65280))[ID] = convert_char(((convert_short((((uint)convert_short(e)) * ((uint)((short)(19792))))) >= ((short)(1895))) ? convert_char((all((((ulong3)(((ulong)a.w), convert_ulong2(((uchar2)(f))))) <= (convert_ulong3(b.yxw) | convert_ulong3(((char3)(d)))))) ? convert_char(((((ushort)d) <= ((ushort)e)) ? convert_char((((uint)as_char(a.x)) << ((uint)b.w))) : as_char(f))) : popcount(b.y))) : convert_char((bitselect(as_char(a.x), b.y, b.w) - convert_char(((sub_sat(((long)u), ((long)a.z)) & 4L) == 0L))))));
}

kernel void expression_15(global const uchar *in, global uchar *out) {
  local uint shared[48];
  long a = ((global const long *)(in + 0))[ID];
  char2 b = ((global const char2 *)(in + 3072))[ID];
  ulong3 c = vload3(ID, (global const ulong *)(in + 3840));
  ushort d = ((global const ushort *)(in + 13056))[ID];
  ulong e = ((global const ulong *)(in + 13824))[ID];
  ulong8 f = ((global const ulong8 *)(in + 16896))[ID];
  uint u = ((global const uint *)(in + 41472))[GROUP * SIZE];
  ((global ulong16 *)(out + 0))[ID] = ((((c.zzzzxyzzyzyyyxxz << f.s6121515047501442) < c.zxx.zxxzxxxzyxyxxyxy) ? convert_ulong16((~((uint16)(u)))) : f.s2460143171715606) << ((ulong16)(18446744073706232210UL, 8393546618416874984UL, 646176147257966737UL, 3479685752947UL, 18446744069414584319UL, 2UL, 6617689175345484318UL, 17969932469358913833UL, 6521201310270811051UL, 14527222807807978312UL, 4294967297UL, 1760385282656940UL, 7157790407388801024UL, 17977748541320231400UL, 173855765580589553UL, 18446744073692378068UL)));
  vstore3(bitselect(as_int3((as_uint3(convert_int3(min(convert_char3(((ulong3)(e))), b.xyy))) * as_uint((-63)))), ((convert_int3(f.s377) & convert_int3(((ulong3)(e)))) >> as_int3(((uint3)(u)))), rotate(convert_int3(b.yxx), as_int3(((uint3)(u))))), ID, (global int *)(out + 49152));
  ((global int *)(out + 53760))[ID] = as_int((as_uint((~(((int)convert_short(e)) + ((int)as_short(d))))) << as_uint(min(as_int((as_uint(convert_int(f.s2)) + as_uint((((uint)c.z) >= ((uint)a))))), convert_int_sat(d)))));
  ((global uchar *)(out + 55296))[ID] = abs_diff(convert_uchar_sat(((uchar)(((int)d) % ((as_int(u) & 536870911) | 1)))), ((uchar)(((uint)((uchar)(all(((convert_short4(((long4)(a))) & ((short4)(4))) != ((short4)(0)))) ? as_uchar(b.x) : as_uchar(b.x)))) * ((uint)max(((uchar)a), ((uchar)(~as_uchar(b.y))))))));
  vstore3(clz(((char3)(convert_char((convert_char8(f).s0 & convert_char((b.y + ((char)(9)))))), ((char2)(-2))))), ID, (global char *)(out + 55680));
  ((global int2 *)(out + 56832))[ID] = as_int2((as_uint2(convert_int2_sat((convert_uint4(c.yyxy) + convert_uint4((((ushort4)(d)) > convert_ushort4(b.xxyx)))).xw)) - as_uint2((convert_int2(((long2)(a))) & 30375))));
  ((global uint8 *)(out + 59904))[ID] = (~((convert_uint8(hadd(convert_ushort8(f), convert_ushort8(((uint8)(u))))) - convert_uint8(rhadd(((ushort8)(d)), convert_ushort8(b.yxxxyyxx)))) >> (any(((((ushort16)(d)) & ((ushort16)(3))) != ((ushort16)(0)))) ? (u << 1766402209u) : 2280921118u)));
  ((global short8 *)(out + 72192))[ID] = popcount(as_short8((as_ushort8(rhadd(((short8)(as_short4(((ushort4)(d))), as_short4(((ushort4)(d))))), ((short8)(convert_short4(((ulong4)(e))), ((short4)(1, -28417, 15435, -32767)))))) - as_ushort8((convert_short8_sat(as_uchar8(b.yxyxyxyy)) < (as_short8(((ushort8)(d))) & convert_short(f.s0)))))));
  ((global short4 *)(out + 78336))[ID] = as_short4((as_ushort4(((((((ushort4)(d)) + ((ushort)c.x)) & ((ushort4)(3))) == ((ushort4)(0))) ? as_short4((as_ushort4((as_short4(((ushort4)(d))) ^ convert_short4(f.s7314))) + as_ushort4(convert_short4(((as_long4((as_ulong4(as_long4(c.zxzz)) - as_ulong4(((long4)(-999012928775509L, -6958051046516142088L, 15373414836670009L, 1765013089905807L))))) & ((long4)(2L))) != ((long4)(0L))))))) : as_short4((as_ushort4(as_short4(((ushort4)(d)))) + as_ushort4(as_short4(((ushort4)(d)))))))) - as_ushort4(((short4)(1, 118, -16728, 2711)))));
  ((global uint8 *)(out + 81408))[ID] = (((uint8)((mul_hi(((uint4)(u)), ((uint4)(u))) + convert_uint4(((f.s6152 >> c.x) <= c.xxyx))), convert_uint4(((long4)(a))))) + ((~((uint3)(u))).z / (((~u) & 536870911u) | 1u)));
  vstore3(sub_sat(((char3)(0)), rhadd(convert_char3((((as_int(u) & 3) == 0) ? as_short3(((ushort3)(d))) : convert_short3(c))), b.yyx)), ID, (global char *)(out + 93696));
  ((global ushort8 *)(out + 94848))[ID] = (add_sat(((((((ushort8)(d)) & ((ushort8)(2))) == ((ushort8)(0))) ? ((ushort8)(d)) : ((ushort8)(d))) + ((ushort8)(d))), ((ushort8)(d))) - convert_ushort8(((min(((int8)(convert_int4(f.s6305), as_int4(((uint4)(u))))), (as_int8(((uint8)(u))) % ((int8)(3)))) / ((int8)(3))) >= as_int8(((uint8)(u))))));
}
