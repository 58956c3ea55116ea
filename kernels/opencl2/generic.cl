// Each work-item gets a number, 0 to 2, that points it at private, local or global memory.

#define ID get_global_id(0)
#define LOCAL_ID get_local_id(0)
#define GROUP 16
#define CHOOSE(type, own, shared, cell)                                        \
  (space[ID] == 0 ? (type *)(own) : space[ID] == 1 ? (type *)(shared) : (type *)(cell))

// The store goes through the generic pointer, and the loads through it and through each named one.
#define POINTER(name, type)                                                    \
  kernel void name(global const uint *space, global const type *in,            \
                   global type *cells, global type##4 *out) {                  \
    local type shared[GROUP];                                                  \
    type own = 1;                                                              \
    shared[LOCAL_ID] = 2;                                                      \
    cells[ID] = 3;                                                             \
    type *p = CHOOSE(type, &own, &shared[LOCAL_ID], &cells[ID]);               \
    *p = in[ID];                                                               \
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);                       \
    out[ID] = (type##4)(own, shared[LOCAL_ID], cells[ID], *p);                 \
  }

POINTER(pointer_char, char)
POINTER(pointer_short, short)
POINTER(pointer_int, int)
#if !defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64)
POINTER(pointer_long, long)
#endif

// Not inlined, so that the address space is found at run time. A cast to another space gives NULL, or where spaces
// overlap, the same place.
__attribute__((noinline)) int4 identify(int *p, uint space) {
  int *cast[3] = {to_private(p), to_local(p), to_global(p)};
  int *own = cast[space], *second = cast[(space + 1) % 3], *third = cast[(space + 2) % 3];
  cl_mem_fence_flags other = ~(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return (int4)(own ? *own : -1, own == p, (!second || second == p) && (!third || third == p),
                (get_fence(p) & other) == 0);
}

kernel void to_named(global const uint *space, global const int *in, global int *cells, global int4 *out) {
  local int shared[GROUP];
  int own;
  int *p = CHOOSE(int, &own, &shared[LOCAL_ID], &cells[ID]);
  *p = in[ID];
  out[ID] = identify(p, space[ID]);
}

__attribute__((noinline)) void rotate_left(int *first, int *last) {
  int head = *first;
  for (; first != last; first++) first[0] = first[1];
  *last = head;
}

kernel void function(global const uint *space, global const int *in, global int *cells, global int4 *out) {
  local int shared[4 * GROUP];
  int own[4];
  int *p = CHOOSE(int, own, &shared[4 * LOCAL_ID], &cells[4 * ID]);
  vstore4((int4)(in[ID], 1, 2, 3), 0, p);
  rotate_left(p, p + 3);
  out[ID] = vload4(0, p);
}

kernel void built_in(global const uint *space, global const int *in, global int *cells, global int4 *out) {
  local int shared[GROUP];
  int own;
  int *p = CHOOSE(int, &own, &shared[LOCAL_ID], &cells[ID]);
  float fraction = frexp((float)((in[ID] & 0xffff) + 1), p);
  out[ID] = (int4)(as_int(fraction), *p, p != NULL, p == &own);
}

// Atomics are not defined on private memory, so the pointer is to the group's local or global counter.
kernel void atomic(global const uint *space, global const int *in, global int *cells, global int4 *out) {
  local atomic_int shared;
  global atomic_int *cell = (global atomic_int *)&cells[get_group_id(0)];
  if (LOCAL_ID == 0) {
    atomic_init(&shared, 0);
    atomic_init(cell, 0);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  atomic_int *p = space[ID] == 1 ? (atomic_int *)&shared : (atomic_int *)cell;
  atomic_fetch_add_explicit(p, in[ID], memory_order_relaxed, memory_scope_work_group);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  out[ID] = (int4)(atomic_load_explicit(&shared, memory_order_relaxed, memory_scope_work_group),
                   atomic_load_explicit(cell, memory_order_relaxed, memory_scope_work_group),
                   atomic_load_explicit(p, memory_order_relaxed, memory_scope_work_group), 0);
}
