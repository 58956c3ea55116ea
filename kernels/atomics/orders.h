// The orders and scopes that a call is made with, numbered as in cases/builtin/atomics. OpenCL C 3.0 requires only the first.
enum { RELAXED_IN_GROUP, RELAXED, ACQUIRE_RELEASE, SEQUENTIAL };

#if __OPENCL_C_VERSION__ < 300 || defined(__opencl_c_atomic_scope_device)
#define USUAL_VARIANT RELAXED
#define IF_RELAXED(call) variant == RELAXED ? call:
#if __OPENCL_C_VERSION__ < 300 || defined(__opencl_c_atomic_order_acq_rel)
#define IF_ACQUIRE_RELEASE(call) variant == ACQUIRE_RELEASE ? call:
#endif
#if __OPENCL_C_VERSION__ < 300 || defined(__opencl_c_atomic_order_seq_cst)
#define IF_SEQUENTIAL(call) variant == SEQUENTIAL ? call:
#endif
#else
#define USUAL_VARIANT RELAXED_IN_GROUP
#define IF_RELAXED(call)
#endif
#ifndef IF_ACQUIRE_RELEASE
#define IF_ACQUIRE_RELEASE(call)
#endif
#ifndef IF_SEQUENTIAL
#define IF_SEQUENTIAL(call)
#endif

#define ONE_ORDER(success, failure) success
#define TWO_ORDERS(success, failure) success, failure

// These make one argument of several, since OpenCL C 2.0 has no variadic macros.
#define TWO(a, b) a, b
#define THREE(a, b, c) a, b, c

// ORDERED calls f or f_explicit, in the variant that the kernel was asked for. strong is the order that acquires or
// releases. Both names are given, since a driver may define f as a macro.
#define ORDERED(f, f_explicit, ORDERS, strong, operands)                                               \
  (IF_SEQUENTIAL(f(operands))                                                                          \
   IF_ACQUIRE_RELEASE(f_explicit(operands, ORDERS(strong, memory_order_acquire), memory_scope_device)) \
   IF_RELAXED(f_explicit(operands, ORDERS(memory_order_relaxed, memory_order_relaxed)))                \
   f_explicit(operands, ORDERS(memory_order_relaxed, memory_order_relaxed), memory_scope_work_group))
