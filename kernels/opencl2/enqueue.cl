// Each parent work-item owns SLOTS results. It ors what enqueue_kernel returns into the first.

#define SLOTS 16
#define OWN global int *own = out + SLOTS * get_global_id(0)
#define QUEUE get_default_queue()
#define NO_WAIT CLK_ENQUEUE_FLAGS_NO_WAIT

void add(global int *to, int value) {
  atomic_fetch_add_explicit((global atomic_int *)to, value, memory_order_relaxed, memory_scope_device);
}

kernel void children(global int *out, int key) {
  OWN;
  for (int i = 0; i < 3; i++)
    own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_1D(3), ^{ add(own + 1, key + (int)get_global_id(0)); });
}

typedef struct {
  char small;
  int4 vector;
} record;

// A block has the values that its variables had when it was made.
kernel void captures(global int *out, int key) {
  OWN;
  record r = {-3, (int4)(key, 1, 2, get_global_id(0))};
  short changing = 5;
  void (^child)(void) = ^{
    own[1] = r.small;
    own[2] = changing;
    vstore4(r.vector, 1, own);
  };
  changing = 6;
  own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_1D(1), child);
  own[3] = changing;
}

// The child reads what the parent's neighbour in the work-group stores after its own enqueue.
#define WAITING(name, flag)                                                    \
  kernel void name(global int *out, int key) {                                 \
    OWN;                                                                       \
    global int *neighbour = out + SLOTS * (get_global_id(0) ^ 1);              \
    own[0] |= enqueue_kernel(QUEUE, flag, ndrange_1D(1), ^{ own[2] = neighbour[1]; }); \
    own[1] = key + get_global_id(0);                                           \
  }

WAITING(wait_kernel, CLK_ENQUEUE_FLAGS_WAIT_KERNEL)
WAITING(wait_work_group, CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP)

kernel void ndrange(global int *out, int key) {
  OWN;
  size_t offset[3] = {5, 6, 7}, size[3] = {4, 6, 2}, group[3] = {2, 3, 1};
  own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_3D(offset, size, group), ^{
    for (uint d = 0; d < 3; d++) {
      add(own + 1 + d, get_global_id(d));
      add(own + 4 + d, get_local_id(d));
    }
    add(own + 7, get_work_dim());
  });
  own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_2D(size), ^{ add(own + 8, get_work_dim()); });
}

kernel void local_memory(global int *out, int key) {
  OWN;
  own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_1D(4, 4), ^(local void *first, local void *second) {
    local int *a = first, *b = second;
    int id = get_local_id(0);
    a[id] = key + id;
    b[2 * id + 1] = 100 * id;
    barrier(CLK_LOCAL_MEM_FENCE);
    own[1 + id] = a[3 - id] + b[2 * (id ^ 1) + 1];
  }, 16u, 32u);
}

// The steps do not commute, and the first is held back until all are enqueued.
kernel void events(global int *out, int key) {
  OWN;
  clk_event_t gate = create_user_event(), first, second, marker;
  own[2] = is_valid_event(gate);
  own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_1D(1), 1, &gate, &first, ^{ own[1] = key; });
  own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_1D(1), 1, &first, &second, ^{ own[1] *= 3; });
  own[0] |= enqueue_marker(QUEUE, 1, &second, &marker);
  own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_1D(1), 1, &marker, NULL, ^{ own[1] += 1; });
  retain_event(gate);
  release_event(gate);
  set_user_event_status(gate, CL_COMPLETE);
  release_event(gate);
  release_event(first);
  release_event(second);
  release_event(marker);
}

// The parent is not complete until its grandchild is.
kernel void nested(global int *out, int key) {
  OWN;
  own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_1D(1), ^{
    own[1] = key;
    own[3] = enqueue_kernel(QUEUE, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ own[2] = own[1] + 1; });
  });
}

kernel void queries(global int *out, int key) {
  OWN;
  void (^child)(void) = ^{
    if (get_global_id(0) == 0) own[3] = key;
  };
  uint size = get_kernel_work_group_size(child);
  own[1] = size > 0;
  own[2] = get_kernel_preferred_work_group_size_multiple(child) > 0;
  own[0] |= enqueue_kernel(QUEUE, NO_WAIT, ndrange_1D(size, size), child);
}

kernel void block_call(global int *out, int key) {
  OWN;
  int (^twice)(int) = ^(int x) { return 2 * x + key; };
  own[1] = twice(twice(get_global_id(0)));
}

kernel void queue_argument(global int *out, int key, queue_t queue) {
  OWN;
  own[0] |= enqueue_kernel(queue, NO_WAIT, ndrange_1D(2), ^{ own[1 + get_global_id(0)] = key; });
}
