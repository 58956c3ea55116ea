#include "workload_header.cl"

// A little of all that a build must get right: calls, a struct, a private array, local memory, barriers in a loop.
kernel void workload(global const uint *src, global uint *dst, uint rounds) {
  local uint shared[8];
  state s = unpack(src[get_global_id(0)]);
  stir(&s, rounds);
  uint lanes[4] = {s.lanes.x, s.lanes.y, s.lanes.z, s.lanes.w};
  uint value = lanes[s.salt % 4] - lanes[(s.salt + 1) % 4];
  for (uint distance = 1; distance < rounds; distance *= 2) {
    shared[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = value * 3 + gather(shared, distance);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  dst[get_global_id(0)] = value;
}
