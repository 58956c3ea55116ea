// A work-item that finds the lock free adds one to a plain counter. None waits for another.
#define CONTEND(scope)                                                        \
  atomic_fetch_add_explicit(counters + g, 1, memory_order_relaxed, scope);    \
  if (!atomic_exchange_explicit(locks + g, 1, memory_order_acquire, scope)) { \
    won++;                                                                    \
    guarded[g]++;                                                             \
    atomic_store_explicit(locks + g, 0, memory_order_release, scope);         \
  }

// Each group has its own counters and lock, so both scopes include every work-item that uses them.
kernel void mixed_scopes(global atomic_uint *counters, global atomic_uint *locks, global uint *guarded, global uint *wins,
                         int rounds) {
  size_t g = get_group_id(0);
  uint won = 0;
  for (int turn = 0; turn < rounds; turn++) {
    if ((get_local_id(0) + turn) % 2) {
      CONTEND(memory_scope_work_group)
    } else {
      CONTEND(memory_scope_device)
    }
  }
  wins[get_global_id(0)] = won;
}
