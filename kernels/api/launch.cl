// An offset may need more than 32 bits, so the ids that hold one are stored in halves.
typedef struct {
  uint dims;
  uint global_id[3][2], offset[3][2];
  uint local_id[3], group_id[3], global_size[3], local_size[3], num_groups[3];
} place;

// In 32 bits it stays within the buffer even where a driver cuts one of the two short.
#define ID(d) (uint)(get_global_id(d) - get_global_offset(d))

size_t linear_id(void) { return (ID(2) * get_global_size(1) + ID(1)) * get_global_size(0) + ID(0); }

#define STORE(p, d)                                                                         \
  p->global_id[d][0] = get_global_id(d), p->global_id[d][1] = get_global_id(d) >> 16 >> 16; \
  p->offset[d][0] = get_global_offset(d), p->offset[d][1] = get_global_offset(d) >> 16 >> 16; \
  p->local_id[d] = get_local_id(d), p->group_id[d] = get_group_id(d);                       \
  p->global_size[d] = get_global_size(d), p->local_size[d] = get_local_size(d);             \
  p->num_groups[d] = get_num_groups(d)

void store_place(global place *p) {
  p->dims = get_work_dim();
  STORE(p, 0);
  STORE(p, 1);
  STORE(p, 2);
}

kernel void locate(global place *dst) { store_place(dst + linear_id()); }

__attribute__((reqd_work_group_size(4, 2, 1))) kernel void locate_in_4x2(global place *dst) {
  store_place(dst + linear_id());
}

// A compiler that puts the launch's sizes in place of the calls must also cope with a dimension that is not a literal.
kernel void locate_in_loops(global place *dst) {
  size_t id = 0;
  for (int d = 2; d >= 0; d--)
    id = id * get_global_size(d) + ID(d);
  global place *p = dst + id;
  p->dims = get_work_dim();
  for (uint d = 0; d < 3; d++) {
    STORE(p, d);
  }
}

// It adds, so that a work-item which runs twice shows.
kernel void visit(global uint *dst) { dst[linear_id()] += 1 + get_group_id(0) + get_group_id(1) + get_group_id(2); }

kernel void reverse_group(global const uint *src, global uint *dst, local uint *shared) {
  size_t size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  size_t id = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  size_t start = get_group_id(0) * size;
  shared[id] = src[start + id];
  barrier(CLK_LOCAL_MEM_FENCE);
  dst[start + id] = shared[size - 1 - id];
}
