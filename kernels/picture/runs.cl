// A work-item expands one row of (length, value) pairs, and packs the bytes four to a word.
kernel void expand_runs(global const uchar2 *runs, global const uint *first, global uint *dst, uint words) {
  size_t row = get_global_id(0);
  global uint *out = dst + row * words;
  uint word = 0, filled = 0;
  for (uint r = first[row]; r < first[row + 1]; r++) {
    for (uchar left = runs[r].x; left > 0; left--) {
      word |= (uint)runs[r].y << 8 * filled;
      if (++filled == 4) {
        *out++ = word;
        word = filled = 0;
      }
    }
  }
}
