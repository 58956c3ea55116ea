// The atomic functions of OpenCL C 2.0.
#include "frame.h"
#include "orders.h"

#define SET_CELL(p, value) atomic_init(p, value)
#define GET_CELL(p) atomic_load_explicit(p, memory_order_relaxed, memory_scope_work_group)

#define UPDATE(f, g, p) ORDERED(f, g, ONE_ORDER, memory_order_acq_rel, TWO(p, x))
#define LOAD(f, g, p) ORDERED(f, g, ONE_ORDER, memory_order_acquire, p)
#define STORE(f, g, p) (ORDERED(f, g, ONE_ORDER, memory_order_release, TWO(p, x)), LOAD(atomic_load, atomic_load_explicit, p))
#define INIT(f, g, p) (f(p, x), GET_CELL(p))
#define COMPARE(f, g, p) (claim = ORDERED(f, g, TWO_ORDERS, memory_order_acq_rel, THREE(p, &seen, x)), seen)
