// In each kernel a work-item ends with the values of its mirror image in the work-group.
#include "language/shapes.cl"

#define MIRROR (SIZE - 1 - LID)
#define SHARING(space) global const uint *in, space uint *first, space uint *second, global uint2 *out

kernel void compiler_local_memory_barrier(SHARING(local)) {
  first[LID] = in[ID];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = (uint2)(first[MIRROR], ~first[MIRROR]);
}

kernel void compiler_local_memory_barrier_2(SHARING(local)) {
  first[LID] = in[ID];
  first[SIZE + LID] = ~in[ID];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = (uint2)(first[MIRROR], first[SIZE + MIRROR]);
}

kernel void compiler_local_memory_two_ptr(SHARING(local)) {
  first[LID] = first[SIZE + LID] = in[ID];
  second[LID] = ~in[ID];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = (uint2)(first[SIZE * (LID % 2) + MIRROR], second[MIRROR]);
}

kernel void compiler_global_memory_barrier(SHARING(global)) {
  first[ID] = in[ID];
  second[ID] = ~in[ID];
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[ID] = (uint2)(first[ID - LID + MIRROR], second[ID - LID + MIRROR]);
}

kernel void compiler_volatile(SHARING(local)) {
  volatile local uint *cell = first + LID;
  *cell = 0;
  *cell = in[ID];
  second[LID] = ~*cell;
  barrier(CLK_LOCAL_MEM_FENCE);
  cell = first + MIRROR;
  out[ID] = (uint2)(*cell, second[MIRROR]);
}

kernel void compiler_local_slm(SHARING(local)) {
  local char sign;
  local uint words[32];
  local struct {
    uchar low;
    uint rest;
  } split[32];
  if (LID == 5)
    sign = -1;
  words[LID] = in[ID];
  split[LID].low = in[ID] & 255;
  split[LID].rest = in[ID] >> 8;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = (uint2)(words[MIRROR], (split[MIRROR].rest << 8 | split[MIRROR].low) ^ sign);
}

// Only the elements of one array are sure to be adjacent.
kernel void compiler_local_slm1(SHARING(local)) {
  local uint words[32];
  words[LID] = in[ID];
  barrier(CLK_LOCAL_MEM_FENCE);
  uintptr_t distance = (uintptr_t)&words[MIRROR] - (uintptr_t)&words[0];
  out[ID] = (uint2)(*(local uint *)(uintptr_t)&words[MIRROR], ~in[ID - LID + distance / sizeof(uint) % SIZE]);
}

kernel void compiler_getelementptr_bitcast(SHARING(local)) {
  local float cells[32];
  // With these bits set and cleared the value is a normal number, which a store cannot change.
  const uint exponent = 0x60000000, normal = 0x20000000;
  cells[LID] = as_float((in[ID] & ~exponent) | normal);
  barrier(CLK_LOCAL_MEM_FENCE);
  local uchar *byte = (local uchar *)cells + sizeof(float) * MIRROR;
  union {
    uint word;
    uchar bytes[4];
  } seen;
  for (int i = 0; i < 4; i++)
    seen.bytes[i] = *byte++;
  uint word = (seen.word ^ normal) | (in[ID - LID + MIRROR] & exponent);
  out[ID] = (uint2)(word, ~word);
}

kernel void compiler_async_copy_and_prefetch(SHARING(local)) {
  prefetch(in + ID, 1);
  event_t copied = async_work_group_copy(first, in + GROUP * SIZE, SIZE, 0);
  wait_group_events(1, &copied);
  second[2 * LID] = first[MIRROR];
  second[2 * LID + 1] = ~first[MIRROR];
  barrier(CLK_LOCAL_MEM_FENCE);
  copied = async_work_group_copy((global uint *)(out + GROUP * SIZE), second, 2 * SIZE, 0);
  wait_group_events(1, &copied);
}
