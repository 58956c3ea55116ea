#include "language/shapes.cl"

#define GROUP_SIZE 48
#define MIRROR (GROUP_SIZE - 1 - LID)
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define MISALIGNMENT(p) ((uint)((uintptr_t)(p) % sizeof(*(p))))

// The sizes are odd, so each variable needs padding after the one before it.
kernel void declared_variables(global const uint *in, global uint4 *out) {
  local uchar bytes[GROUP_SIZE + 1];
  local uint16 wide[GROUP_SIZE];
  local uchar flag;
  local uint3 triples[GROUP_SIZE];
  local ushort halves[GROUP_SIZE + 1];
  local uint8 single;
  uint x = in[ID];
  bytes[LID] = x;
  wide[LID] = x;
  triples[LID] = ~x;
  halves[LID] = x >> 16;
  if (LID == 0) {
    flag = 1;
    single = 2;
  }
  SYNC;
  out[ID] = (uint4)((uint)halves[MIRROR] << 16 | bytes[MIRROR], wide[MIRROR].sf ^ triples[MIRROR].z ^ x, flag + single.s7,
                    MISALIGNMENT(wide) + MISALIGNMENT(triples) + MISALIGNMENT(halves) + MISALIGNMENT(&single));
}

// The same, where the driver places the memory at each launch.
kernel void arguments(global const uint *in, local uchar *bytes, local uint16 *wide, local ushort *halves,
                      local uint3 *triples, global uint4 *out) {
  local uchar declared[3];
  uint x = in[ID];
  bytes[LID] = x;
  wide[LID] = x;
  triples[LID] = ~x;
  halves[LID] = x >> 16;
  if (LID < 3)
    declared[LID] = LID + 1;
  SYNC;
  out[ID] = (uint4)((uint)halves[MIRROR] << 16 | bytes[MIRROR], wide[MIRROR].sf ^ triples[MIRROR].z ^ x,
                    declared[LID % 3] + 2 - LID % 3, MISALIGNMENT(wide) + MISALIGNMENT(triples) + MISALIGNMENT(halves));
}

// Each word is written by four work-items, a byte each.
kernel void neighbouring_bytes(global const uchar *in, global uchar *out) {
  local uchar bytes[GROUP_SIZE];
  bytes[LID] = in[ID];
  for (uint i = 0; i < 16; i++)
    ((volatile local uchar *)bytes)[LID] += i;
  SYNC;
  out[ID] = bytes[MIRROR] - 120;
}

typedef struct {
  uchar low;
  uint cells[2];
} record;

void put(local record *to, uint x) { *to = (record){x & 255, {x >> 8, 0}}; }

kernel void structs_in_two_dimensions(global const uint *in, global uint *out) {
  local record grid[6][GROUP_SIZE / 6 + 1];
  put(&grid[LID % 6][LID / 6], in[ID]);
  SYNC;
  record r = grid[MIRROR % 6][MIRROR / 6];
  out[ID] = r.cells[0] << 8 | r.low | r.cells[1];
}

kernel void chosen_by_condition(global const uint *in, local uint *argument, global uint *out) {
  local uint declared[GROUP_SIZE];
  uint x = in[ID];
  *((x & 1 ? argument : declared) + LID) = x;
  *((x & 1 ? declared : argument) + LID) = x ^ 1;
  SYNC;
  out[ID] = (in[ID - LID + MIRROR] & 1 ? argument : declared)[MIRROR];
}

// Groups that run at the same time must not see each other's variables.
kernel void groups_are_separate(global const uint *in, global uint *out) {
  local uint cells[GROUP_SIZE];
  uint x = in[ID];
  for (uint i = 0; i < 15; i++) {
    cells[LID] = x;
    SYNC;
    x = cells[MIRROR];
    SYNC;
  }
  out[ID] = x;
}

kernel void nearly_all(local uint *cells, uint count, global uint *out) {
  for (uint i = LID; i < count; i += SIZE)
    cells[i] = i * i + GROUP;
  SYNC;
  uint hash = 0;
  for (uint i = MIRROR; i < count; i += SIZE)
    hash = FOLD(hash, cells[i]);
  out[ID] = hash;
}
