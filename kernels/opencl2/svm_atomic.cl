kernel void count(global atomic_uint *counters, uint rounds) {
  for (uint i = 0; i < rounds; i++)
    atomic_fetch_add_explicit(&counters[(get_global_id(0) + i) % 4], 1u, memory_order_relaxed,
                              memory_scope_all_svm_devices);
}
