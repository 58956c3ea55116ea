// The case defines PACKET. A work-item moves RUN packets, and stores how many of its calls succeeded.

#define RUN 4
#define ID get_global_id(0)

typedef struct {
  uchar tag;
  ushort code;
  uint value;
  uchar tail[4];
} record;

kernel void write_plain(write_only pipe PACKET p, global const PACKET *in, global int *moved) {
  int n = 0;
  for (int i = 0; i < RUN; i++) n += write_pipe(p, &in[ID * RUN + i]) == 0;
  moved[ID] = n;
}

kernel void read_plain(read_only pipe PACKET p, global PACKET *out, global int *moved) {
  int n = 0;
  for (int i = 0; i < RUN; i++) n += read_pipe(p, &out[ID * RUN + i]) == 0;
  moved[ID] = n;
}

// A reservation is used from its last index down, so that a packet's place must come from its index.
#define RESERVED(name, access, verb, scope, items, item)                       \
  kernel void name(access pipe PACKET p, global PACKET *data,                  \
                   global int *moved) {                                        \
    int n = 0;                                                                 \
    reserve_id_t id = scope##reserve_##verb##_pipe(p, RUN * items);            \
    if (is_valid_reserve_id(id)) {                                             \
      for (int i = RUN - 1; i >= 0; i--)                                       \
        n += verb##_pipe(p, id, RUN * item + i, &data[ID * RUN + i]) == 0;     \
      scope##commit_##verb##_pipe(p, id);                                      \
    }                                                                          \
    moved[ID] = n;                                                             \
  }

RESERVED(write_reserved, write_only, write, , 1, 0)
RESERVED(read_reserved, read_only, read, , 1, 0)
RESERVED(write_work_group, write_only, write, work_group_, get_local_size(0), get_local_id(0))
RESERVED(read_work_group, read_only, read, work_group_, get_local_size(0), get_local_id(0))

kernel void query_reader(read_only pipe PACKET p, global uint *out) {
  out[0] = get_pipe_num_packets(p);
  out[1] = get_pipe_max_packets(p);
}

kernel void query_writer(write_only pipe PACKET p, global uint *out) {
  out[0] = get_pipe_num_packets(p);
  out[1] = get_pipe_max_packets(p);
}
