// Each kernel is right for any size of work-group. rounds is the same for all, and may be zero.
#include "language/shapes.cl"

#define SHARED global const uint *in, uint rounds, local uint *s, global uint *out
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

// Folds into x the x of the work-item that is step places further on.
#define PASS(x, step)                                                                                                  \
  {                                                                                                                    \
    s[LID] = x;                                                                                                        \
    SYNC;                                                                                                              \
    x = FOLD(x, s[(LID + (step)) % SIZE]);                                                                             \
    SYNC;                                                                                                              \
  }

kernel void in_loop(SHARED) {
  uint x = in[ID];
  for (uint i = 0; i < rounds; i++)
    PASS(x, i + 1)
  out[ID] = x;
}

kernel void in_do_while(SHARED) {
  uint x = in[ID], i = 0;
  do
    PASS(x, i + 1)
  while (i++ < rounds);
  out[ID] = x;
}

kernel void in_nested_loops(SHARED) {
  uint x = in[ID];
  for (uint i = 0; i < rounds; i++) {
    for (uint j = i; j < GROUP; j++)
      PASS(x, j + 1)
    x += i;
  }
  out[ID] = x;
}

kernel void in_branch(SHARED) {
  uint x = in[ID] + LID;
  if ((GROUP + rounds) % 2)
    PASS(x, 1)
  out[ID] = x + LID;
}

kernel void in_both_branches(SHARED) {
  uint x = in[ID];
  if ((GROUP + rounds) % 2) {
    PASS(x, 1)
  } else {
    PASS(x, 2)
    PASS(x, 3)
  }
  PASS(x, 4)
  out[ID] = x;
}

kernel void in_branch_in_loop(SHARED) {
  uint x = in[ID];
  for (uint i = 0; i < rounds; i++) {
    if (GROUP >> i & 1)
      PASS(x, i + 1)
    x += LID;
  }
  out[ID] = x;
}

kernel void in_switch(SHARED) {
  uint x = in[ID];
  switch ((GROUP + rounds) % 4) {
  case 0: PASS(x, 1)
  case 1: PASS(x, 2) break;
  case 2: x += LID;
  }
  out[ID] = x;
}

uint passed(local uint *s, uint x, uint step) {
  PASS(x, step)
  return x;
}

uint passed_twice(local uint *s, uint x) { return passed(s, passed(s, x, 1), 2); }

kernel void in_function(SHARED) {
  uint x = passed_twice(s, in[ID]);
  for (uint i = 0; i < rounds; i++)
    x = passed(s, x, 3);
  out[ID] = x;
}

// Only the data shows that all the work-items leave together.
kernel void break_on_shared_value(SHARED) {
  uint x = in[ID];
  for (uint i = 0; i < 4 * rounds; i++) {
    s[LID] = x;
    SYNC;
    if (s[0] % 8 == 0)
      break;
    x = FOLD(x, s[(LID + 1) % SIZE]);
    SYNC;
  }
  out[ID] = x;
}

kernel void continue_past(SHARED) {
  uint x = in[ID];
  for (uint i = 0; i < rounds; i++) {
    PASS(x, 1)
    if ((GROUP + i) % 3 == 0)
      continue;
    PASS(x, 2)
  }
  out[ID] = x;
}

kernel void whole_group_returns(SHARED) {
  uint x = out[ID] = in[ID];
  for (uint i = 0; i < rounds; i++) {
    if (GROUP == i)
      return;
    PASS(x, 1)
    out[ID] = x;
  }
}

kernel void return_after_last(SHARED) {
  uint x = in[ID];
  for (uint i = 0; i < rounds; i++)
    PASS(x, 1)
  out[ID] = x;
  if (x & 1)
    return;
  out[ID] = ~x;
}

kernel void after_divergent_loop(SHARED) {
  uint x = in[ID];
  for (uint i = 0; i < rounds; i++) {
    for (uint n = x % 4; n > 0; n--)
      x = FOLD(x, n);
    PASS(x, 1)
  }
  out[ID] = x;
}

// The inner loop has the same count in all work-items and no barrier, and only some of them enter it.
kernel void uniform_loop_in_divergent_branch(SHARED) {
  uint x = in[ID];
  PASS(x, 1)
  if (x & 1)
    for (uint i = 0; i < rounds; i++)
      x = FOLD(x, in[i]);
  PASS(x, 2)
  out[ID] = x;
}

// A CPU driver has to save these at each barrier, for each work-item.
kernel void private_state_survives(SHARED) {
  uint x = in[ID], cells[5];
  uint3 lanes = x + (uint3)(1, 2, 3);
  struct {
    uchar low;
    uint rest;
  } parts = {x & 255, x >> 8};
  bool odd = x & 1;
  for (uint i = 0; i < 5; i++)
    cells[i] = x * i;
  uint *chosen = &cells[x % 5];
  for (uint i = 0; i < rounds; i++) {
    PASS(x, 1)
    *chosen += x;
    lanes = lanes.yzx;
  }
  out[ID] = FOLD(FOLD(FOLD(cells[in[ID] % 5], lanes.x), parts.rest << 8 | parts.low), odd);
}

// The groups exchange values through the output buffer itself.
kernel void global_fence_in_loop(SHARED) {
  out[ID] = in[ID];
  for (uint i = 0; i < rounds; i++) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    uint x = FOLD(out[ID], out[ID - LID + (LID + i + 1) % SIZE]);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[ID] = x;
  }
}

kernel void both_fences(SHARED) {
  s[LID] = in[ID];
  mem_fence(CLK_LOCAL_MEM_FENCE);
  out[ID] = ~in[ID];
  write_mem_fence(CLK_GLOBAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  uint x = FOLD(s[(LID + 1) % SIZE], out[ID - LID + (LID + 2) % SIZE]);
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  barrier(CLK_GLOBAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = x;
}

uint reduced(local uint *s) {
  for (uint n = SIZE; n > 1; n = (n + 1) / 2) {
    if (LID < n / 2)
      s[LID] += s[LID + (n + 1) / 2];
    SYNC;
  }
  return s[0];
}

kernel void tree_reduction(SHARED) {
  s[LID] = in[ID];
  SYNC;
  out[ID] = reduced(s);
}

// One barrier to a turn: the halves of s change roles.
kernel void double_buffered_scan(SHARED) {
  local uint *from = s, *to = s + SIZE;
  from[LID] = in[ID];
  for (uint step = 1; step < SIZE; step *= 2) {
    SYNC;
    to[LID] = LID >= step ? from[LID] + from[LID - step] : from[LID];
    local uint *was = from;
    from = to;
    to = was;
  }
  out[ID] = from[LID];
}

kernel void strided_scan_then_reduction(SHARED) {
  s[LID] = in[ID];
  uint stride;
  for (stride = 1; stride < SIZE; stride *= 2) {
    SYNC;
    uint i = (LID + 1) * stride * 2 - 1;
    if (i < SIZE)
      s[i] += s[i - stride];
  }
  for (; stride > 0; stride /= 2) {
    SYNC;
    uint i = (LID + 1) * stride * 2 - 1;
    if (i + stride < SIZE)
      s[i + stride] += s[i];
  }
  SYNC;
  uint prefix = s[LID];
  SYNC;
  out[ID] = FOLD(prefix, reduced(s));
}

// A bitonic network in which every comparison points the same way, so that it sorts any count.
kernel void sorting_network(SHARED) {
  s[LID] = in[ID];
  for (uint span = 2; span < 2 * SIZE; span *= 2)
    for (uint step = span / 2; step > 0; step /= 2) {
      SYNC;
      uint partner = LID ^ (step == span / 2 ? span - 1 : step);
      if (partner > LID && partner < SIZE && s[partner] < s[LID]) {
        uint least = s[partner];
        s[partner] = s[LID];
        s[LID] = least;
      }
    }
  SYNC;
  out[ID] = s[LID];
}

// Only x has a part in the condition. A driver that loops over the work-items must still run every y and z.
kernel void in_three_dimensions(SHARED) {
  uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  uint lid = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  uint id = get_group_id(2) * size + lid, x = in[id];
  for (uint i = 0; i < rounds; i++) {
    s[lid] = get_local_id(0) == 0 ? ~x : x;
    SYNC;
    x = FOLD(x, s[size - 1 - lid]);
    SYNC;
  }
  out[id] = x;
}
