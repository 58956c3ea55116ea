/*!
[config]
name: a branch may depend on a variable that a switch has left alone

[test]
name: run
kernel_name: test
global_size: 3
local_size: 3
arg_in: 0 uint 0
arg_in: 1 buffer uint[3] repeat 0
arg_out: 1 buffer uint[3] 80 0 80
!*/

kernel void test(uint limit, global uint *out) {
  int v[16];
  for (int i = 0; i < 16; i++)
    v[i] = 5;
  int v2 = get_local_id(0);
  switch (limit) {
    case 1:
    case 1001:
    v2 = 8834;
  }
  if (!(v2 == 1)) {
    uint hash = 0;
    for (int i2 = 0; i2 < 16; i2++)
      hash = hash + v[i2];
    out[get_local_id(0)] = hash;
  }
}
