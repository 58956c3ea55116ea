/*!
[config]
name: an endless loop that is never reached may have an unroll hint

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 0
!*/

kernel void test(global int *total) {
  for (; 0;) {
    #pragma unroll 2
    do {} while (1);
  }
}
