/*!
[config]
name: a loop with a barrier has a break, and an endless loop that no work-item enters
require_device_features: __opencl_c_int64

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 uint 0
arg_in: 1 buffer int[1] 0
arg_in: 2 buffer long3[1] 0 0 0
arg_out: 2 buffer long3[1] 0 0 0
arg_in: 3 uint 0
!*/

kernel void test(uint limit, global const int *positive, global long3 *out, uint in) {
  while (in) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (limit) {
      if (get_local_id(0)) {
        for (;;) {}
      }
      if (positive[0])
        break;
    }
  }
}
