#include "frame.h"

// Each answer has a buffer of its own.
kernel void queries(global uint *id, global uint *lane, global uint *size, global uint *most, global uint *count,
                    global uint *enqueued) {
  size_t i = ITEM;
  id[i] = get_sub_group_id();
  lane[i] = get_sub_group_local_id();
  size[i] = get_sub_group_size();
  most[i] = get_max_sub_group_size();
  count[i] = get_num_sub_groups();
#if __OPENCL_C_VERSION__ >= 200
  enqueued[i] = get_enqueued_num_sub_groups();
#endif
}
