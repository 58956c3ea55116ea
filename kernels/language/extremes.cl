// Kernels at the far end of what a program may ask.
#include "language/shapes.cl"

// Each stage is a branch with barriers that a whole work-group takes or not. There are 2^24 paths, and 24 stages.
#define STAGE(n)                                                                                                       \
  if (wanted[n]) {                                                                                                     \
    s[LID] = x;                                                                                                        \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                                      \
    x = FOLD(x, s[(LID + (n) + 1) % SIZE]);                                                                            \
    barrier(CLK_LOCAL_MEM_FENCE);                                                                                      \
  }
#define SIX_STAGES(n) STAGE(n) STAGE(n + 1) STAGE(n + 2) STAGE(n + 3) STAGE(n + 4) STAGE(n + 5)

kernel void optional_stages(global const uint *in, global const uchar *wanted, local uint *s, global uint *out) {
  uint x = in[ID];
  SIX_STAGES(0) SIX_STAGES(6) SIX_STAGES(12) SIX_STAGES(18)
  out[ID] = x;
}

#define TABLE 2500

// A table of 10 KB lives across a barrier in every work-item.
kernel void private_memory_in_largest_group(uint stride, global uint *out) {
  uint table[TABLE];
  for (uint i = 0; i < TABLE; i++)
    table[(i + stride) % TABLE] = FOLD(ID, i);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = table[(ID + stride) % TABLE];
}

typedef struct {
  uint cells[3];
} __attribute__((aligned(256))) wide_line;

typedef struct {
  uint cells[3];
} __attribute__((aligned(64))) line;

// Stores the low bits of an address as the compiler believes them to be, and as they are.
#define ADDRESS(index, variable)                                                                                       \
  {                                                                                                                    \
    volatile size_t hidden = (size_t)&variable;                                                                        \
    out[3 * index] = (size_t)&variable % sizeof variable;                                                              \
    out[3 * index + 1] = hidden % sizeof variable;                                                                     \
    out[3 * index + 2] = variable.cells[2];                                                                            \
  }

kernel void sizes_of_lines(global uint *out) {
  out[0] = sizeof(wide_line);
  out[1] = sizeof(line);
}

kernel void over_aligned_types(uchar which, wide_line first, ushort step, line second, wide_line third, global uint *out) {
  local wide_line shared;
  wide_line own = {{step, 2 * step, 3 * step}};
  shared = own;
  shared.cells[which]++;
  ADDRESS(0, first)
  ADDRESS(1, second)
  ADDRESS(2, third)
  ADDRESS(3, own)
  ADDRESS(4, shared)
}
