// The frame of the atomic kernels. cases/builtin/atomics adds a kernel for each type.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

enum { EACH, UNIFORM, DISCARDED };

#define GROUP_CELLS 32

// Where the address is the same for all, or the result is not used, compilers choose other instructions. The order has
// no bearing on that, so those forms have only one.
#define IN_FORM(CALL, f, g, cells)                                                                        \
  if (form == EACH) {                                                                                     \
    old = CALL(f, g, cells + where[j]);                                                                   \
  } else {                                                                                                \
    enum { variant = USUAL_VARIANT };                                                                     \
    if (form == UNIFORM) old = CALL(f, g, cells + first);                                                 \
    else CALL(f, g, cells + where[j]);                                                                    \
  }

// g is f's _explicit form.
#define FUNCTION(number, CALL, f, g)                                                                      \
  case number:                                                                                            \
    if (in_local) { IN_FORM(CALL, f, g, copy) } else { IN_FORM(CALL, f, g, cells) }                       \
    break;

// Each work-item makes a call in each round, and keeps what it returned. A cell has the type A and holds a T. Local
// cells are a copy of the group's share of values, which is the same memory as cells.
#define ATOMIC_KERNEL(name, T, A, FUNCTIONS)                                                              \
  kernel void name(global A *cells, global T *values, global const uint *where, global const T *operands, \
                   global const T *guesses, global T *olds, global uint *claims, int in_local, int form,  \
                   int variant, int rounds, int repeats, int share, int function) {                       \
    local A copy[GROUP_CELLS];                                                                            \
    size_t mine = get_local_id(0), first = in_local ? 0 : get_group_id(0) * share;                        \
    if (in_local) SET_CELL(copy + mine, values[get_global_id(0)]);                                        \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                         \
    T guess = guesses[get_global_id(0)];                                                                  \
    for (int step = 0; step < rounds * repeats; step++) {                                                 \
      int turn = step % rounds;                                                                           \
      size_t j = get_global_id(0) * rounds + turn;                                                        \
      T x = operands[j], old = 0, seen = guess;                                                           \
      uint claim = 0;                                                                                     \
      switch (function) { FUNCTIONS }                                                                     \
      if (form == DISCARDED) continue;                                                                    \
      olds[j] = old;                                                                                      \
      claims[j] = claim;                                                                                  \
      guess = turn % 2 ? x : old;                                                                         \
    }                                                                                                     \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                         \
    if (in_local) values[get_global_id(0)] = GET_CELL(copy + mine);                                       \
  }
