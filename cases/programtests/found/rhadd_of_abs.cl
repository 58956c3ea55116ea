/*!
[config]
name: the abs of SHRT_MIN, taken as a short, is negative in rhadd

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 short -32768
arg_out: 1 buffer short[1] -16383
!*/

kernel void test(short in, global short *out) {
  out[0] = rhadd((short)1, as_short(abs(in)));
}
