// The frames of the load and store kernels. One kernel holds every width and address space of a function and a type,
// and each launch picks one of them.
//
// Memory is a row of slots of stride elements, from element shift on. Local and private memory are reached through a
// copy of two slots that belongs to one work-item, so every address space must give the same results.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64) || defined(__opencl_c_int64)
#define HAS_INT64
#endif

enum { GLOBAL, LOCAL, PRIVATE, CONSTANT, ANY };

#ifndef GROUP_SIZE
#define GROUP_SIZE 16
#endif
#define COPY_SIZE 48 // a shift of up to 16, and two slots

#define VECTORS(T) union { T lane[16], v; T##2 v2; T##3 v3; T##4 v4; T##8 v8; T##16 v16; }

// FOR counts k from start to before end. To the compiler the bounds differ between work-items: PoCL puts barriers in
// a loop whose bounds do not, and then takes several times as long to compile the kernel.
#define FOR(start, end) for (int at = i + (start), k; k = at - i, at < i + (end); at++)

#define COPIES(Cell)                                                                                         \
  local Cell local_copies[GROUP_SIZE * COPY_SIZE] __attribute__((aligned(32)));                              \
  local Cell *local_copy = local_copies + get_local_id(0) * COPY_SIZE;                                       \
  Cell private_copy[COPY_SIZE] __attribute__((aligned(32)));

// ACCESS(offset, pointer) makes the call, and here is the pointer's address space. With GENERIC, only the running
// kernel knows that.
#ifdef GENERIC
#define IN_SPACE(ACCESS, T, slot)                                                                            \
  T *p = space == GLOBAL ? (T *)memory : space == LOCAL ? (T *)local_copy : (T *)private_copy;               \
  enum { here = ANY };                                                                                       \
  ACCESS(space == GLOBAL ? slot : slot % 2, p + shift)
#else
#define IN_SPACE(ACCESS, T, slot)                                                                            \
  if (space == GLOBAL) { enum { here = GLOBAL }; ACCESS(slot, (global T *)memory + shift) }                  \
  if (space == LOCAL) { enum { here = LOCAL }; ACCESS(slot % 2, (local T *)local_copy + shift) }             \
  if (space == PRIVATE) { enum { here = PRIVATE }; ACCESS(slot % 2, (private T *)private_copy + shift) }
#endif

// Work-item i loads slot i. Memory holds T, which is copied as Cell, and the call returns vectors of Value.
#define LOAD_KERNEL(name, ACCESS, T, Cell, Value)                                                            \
  kernel void name(global const Cell *memory, constant Cell *fixed, global Value *out, int space, int width, \
                   int stride, int shift) {                                                                  \
    COPIES(Cell)                                                                                             \
    VECTORS(Value) u;                                                                                        \
    size_t i = get_global_id(0);                                                                             \
    if (space == LOCAL || space == PRIVATE)                                                                  \
      FOR(shift, shift + 2 * stride)                                                                         \
        local_copy[k] = private_copy[k] = memory[(i - i % 2) * stride + k];                                  \
    IN_SPACE(ACCESS, const T, i)                                                                             \
    if (space == CONSTANT) { ACCESS(i, (constant T *)fixed + shift) }                                        \
    FOR(0, width) out[i * width + k] = u.lane[k];                                                            \
  }

// Work-item i has slots 2i and 2i+1, and stores to one of them. The other shows a store that is too wide.
#define STORE_KERNEL(name, ACCESS, T, Cell, Value)                                                           \
  kernel void name(global Cell *memory, global const Value *in, int rounding, int space, int width,          \
                   int stride, int shift) {                                                                  \
    COPIES(Cell)                                                                                             \
    VECTORS(Value) u;                                                                                        \
    size_t i = get_global_id(0);                                                                             \
    global Cell *mine = memory + 2 * i * stride;                                                             \
    FOR(0, width) u.lane[k] = in[i * width + k];                                                             \
    if (space != GLOBAL)                                                                                     \
      FOR(shift, shift + 2 * stride) local_copy[k] = private_copy[k] = mine[k];                              \
    IN_SPACE(ACCESS, T, (2 * i + i % 2))                                                                     \
    if (space != GLOBAL)                                                                                     \
      FOR(shift, shift + 2 * stride)                                                                         \
        mine[k] = space == LOCAL ? local_copy[k] : private_copy[k];                                          \
  }

// f is a function's name without its v, since a driver may define the whole name as a macro.
#define EACH_VECTOR(CALL, f, offset, p)                                                                      \
  if (width == 2) { CALL(f, 2, offset, p) }                                                                  \
  if (width == 3) { CALL(f, 3, offset, p) }                                                                  \
  if (width == 4) { CALL(f, 4, offset, p) }                                                                  \
  if (width == 8) { CALL(f, 8, offset, p) }                                                                  \
  if (width == 16) { CALL(f, 16, offset, p) }

#define LOAD(f, n, offset, p) u.v##n = v##f##n(offset, p);
