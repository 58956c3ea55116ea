// What the sub-group and work-group kernels share. cases/builtin/collective writes the calls.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define ITEM (get_global_id(0) + get_global_size(0) * (get_global_id(1) + get_global_size(1) * get_global_id(2)))

// The driver decides which work-items form a sub-group, so each tells the host where it is.
#define IN_SUB_GROUP                                                                                  \
  uint lane = get_sub_group_local_id(), size = get_sub_group_size(), most = get_max_sub_group_size(); \
  seats[ITEM] = (uint4)(get_sub_group_id(), lane, size, most);
#define IN_WORK_GROUP

// Each work-item has 16 elements of x and y, of which a call takes the first few.
#define X(n) vload##n(0, xs + 16 * i)
#define Y(n) vload##n(0, ys + 16 * i)
#define PUT(n, value) vstore##n(value, i, out)

// The launch picks one call. n is the same for all work-items, and pick is each one's own.
#define BEGIN(T, SCOPE)                                                                               \
  kernel void collective(global const T *xs, global T *ys, global const uint *picks,                  \
                         global const uint *active, global T *out, global uint4 *seats, int call,     \
                         uint n) {                                                                    \
    size_t i = ITEM;                                                                                  \
    T x = xs[16 * i], y = ys[16 * i];                                                                 \
    uint pick = picks[i];                                                                             \
    SCOPE

// A work-item leaves x in its lane's place, and after the barrier takes that of the lane which it picked.
#define EXCHANGE(places, barrier) (places[lane] = x, barrier, places[pick % size])
#define IN_SUB_GROUP_WITH_MEMORY                                                                      \
  IN_SUB_GROUP                                                                                        \
  local uint scratch[512];                                                                            \
  local uint *in_local = scratch + get_sub_group_id() * most;                                         \
  global uint *in_global = ys + 16 * get_global_size(0) * get_global_size(1) * get_global_size(2) +   \
                           512 * get_group_id(0) + get_sub_group_id() * most;
