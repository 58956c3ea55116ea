/*!
[config]
name: a loop that compares pointers stops at the end of its row
require_device_features: __opencl_c_int64

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer long[21] repeat 13
arg_out: 1 buffer ulong3[1] 274 274 273
!*/

kernel void test(global long *rows17, global ulong3 *out37) {
  size_t id = get_global_id(0);
  short3 v14 = (short3)(0, 1, -32766);
  global long *row18 = rows17 + id;
  row18[0u] = 0L;
  ulong3 v33 = convert_ulong3(v14).yyx;
  global long *p36 = row18;
  for (global long *p35 = p36; p35 < p36 + 21; p35++) {
    *p35 = 13L;
    v33.yzx = v33.yzx + convert_ulong3((long3)(*p35));
  }
  out37[id] = v33;
}
