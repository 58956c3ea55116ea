#define JOIN(a, b) a##b
#define READ(scope) JOIN(clock_read_, scope)()
#define READ_HALVES(scope) JOIN(clock_read_hilo_, scope)()

void pass_time(volatile global uint *word) {
  for (int i = 0; i < 20000; i++)
    *word = *word * 3u + 1u;
}

// SCOPE is device, work_group or sub_group.
kernel void sample_clock(global ulong *samples, volatile global uint *word) {
  samples[0] = READ(SCOPE);
  pass_time(word);
  uint2 halves = READ_HALVES(SCOPE);
  samples[1] = upsample(halves.hi, halves.lo);
  pass_time(word);
  samples[2] = READ(SCOPE);
}
