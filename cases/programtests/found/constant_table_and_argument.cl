/*!
[config]
name: an unoptimised kernel reads both a constant table and a constant argument
build_options: -cl-opt-disable

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 uint 143614775
arg_in: 1 buffer char[2] -24 70
arg_out: 2 buffer uchar[1] 255
!*/

constant uint c6[5] = {0xffffa278u, 0x78ad4914u, 0xffffffc0u, 0xffffad5fu, 0x655cb26cu};
kernel void test(uint u1, constant char *table8, global uchar *out_16) {
  int size = 1;
  uint v3 = 0xc0000000u;
  uint v12 = 0xffffffffu;
  uint v13[2][3] = {{v12, (uint)get_group_id(0), 0xffff3f64u}, {(uint)table8[((uint)size ^ (uint)(as_int((uint)v3) == 1883935576)) % 19], v12, 0x442ba28fu}};
  v13[u1 & 1][(0xb23671f9u + v3) % 3] = (c6[(v3 - 3u) % 5] - 2u) >> abs(v12);
  out_16[0] = (uchar)v13[0][v12 % 3];
  v13[v12 % 2][1] = (uint)(as_int((uint)c6[2]) - as_int((uint)v3));
}
