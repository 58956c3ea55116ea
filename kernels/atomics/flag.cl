#include "orders.h"

#define FLAGS 8
#define TEST_AND_SET(p) \
  ORDERED(atomic_flag_test_and_set, atomic_flag_test_and_set_explicit, ONE_ORDER, memory_order_acquire, p)
#define CLEAR(p) ORDERED(atomic_flag_clear, atomic_flag_clear_explicit, ONE_ORDER, memory_order_release, p)
// A relaxed call orders nothing by itself.
#define FENCE(flags, order) \
  if (variant == RELAXED_IN_GROUP) atomic_work_item_fence(flags, order, memory_scope_work_group)

// A work-item that finds the flag clear counts a win. If it is to unlock, it adds one to a plain counter and clears
// the flag. None waits for another, which OpenCL would not let it rely on.
#define CONTEND(flag, counter, flags)            \
  if (!TEST_AND_SET(flag)) {                     \
    won++;                                       \
    if (unlock) {                                \
      FENCE(flags, memory_order_acquire);        \
      ++*(counter);                              \
      FENCE(flags, memory_order_release);        \
      CLEAR(flag);                               \
    }                                            \
  }

// Each group has FLAGS flags of its own, or with a share of 0 they all use the first group's.
kernel void contend(global atomic_flag *flags, global uint *counters, global uint *wins, int in_local, int variant,
                    int unlock, int rounds, int share) {
  local atomic_flag local_flags[FLAGS];
  local uint local_counters[FLAGS];
  size_t mine = get_local_id(0), k = mine % FLAGS, first = get_group_id(0) * share;
  if (mine < FLAGS) {
    atomic_flag_clear_explicit(local_flags + k, memory_order_relaxed, memory_scope_work_group);
    local_counters[k] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint won = 0;
  for (int turn = 0; turn < rounds; turn++) {
    if (in_local) {
      CONTEND(local_flags + k, local_counters + k, CLK_LOCAL_MEM_FENCE)
    } else {
      CONTEND(flags + first + k, counters + first + k, CLK_GLOBAL_MEM_FENCE)
    }
  }
  wins[get_global_id(0)] = won;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (in_local && mine < FLAGS) counters[first + k] = local_counters[k];
}
