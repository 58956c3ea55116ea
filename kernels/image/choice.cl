// An image or a sampler chosen by a condition. Neither can be assigned or be an operand of ?:, so each branch makes
// its own call; an optimiser then merges the calls, and leaves the back end an image that is not a constant.

#define ID get_global_id(0)
#define HERE (int2)(ID % 16, ID / 16)

kernel void branch(read_only image2d_t a, read_only image2d_t b, read_only image2d_t c,
                   global const uint *which, global uint4 *out) {
  if (which[ID] == 0)
    out[ID] = read_imageui(a, HERE);
  else if (which[ID] == 1)
    out[ID] = read_imageui(b, HERE);
  else
    out[ID] = read_imageui(c, HERE);
}

uint4 fetch(read_only image2d_t image, int2 at) { return read_imageui(image, at); }

kernel void call(read_only image2d_t a, read_only image2d_t b, read_only image2d_t c,
                 global const uint *which, global uint4 *out) {
  uint n = which[ID];
  out[ID] = n == 0 ? fetch(a, HERE) : n == 1 ? fetch(b, HERE) : fetch(c, HERE);
}

kernel void loop(read_only image2d_t a, read_only image2d_t b, read_only image2d_t c,
                 global const uint *which, global uint4 *out) {
  uint4 last = 0;
  for (uint n = 0; n <= which[ID]; n++) {
    switch (n) {
      case 0: last = read_imageui(a, HERE); break;
      case 1: last = read_imageui(b, HERE); break;
      default: last = read_imageui(c, HERE);
    }
  }
  out[ID] = last;
}

kernel void store(write_only image2d_t a, write_only image2d_t b, write_only image2d_t c,
                  global const uint *which, global const uint4 *in) {
  if (which[ID] == 0)
    write_imageui(a, HERE, in[ID]);
  else if (which[ID] == 1)
    write_imageui(b, HERE, in[ID]);
  else
    write_imageui(c, HERE, in[ID]);
}

// The pixel to the left of the image is the first of its row for one sampler, and the border for the other.
kernel void samplers(read_only image2d_t image, sampler_t edge, sampler_t border,
                     global const uint *which, global uint4 *out) {
  int2 outside = (int2)(-1, ID / 16);
  if (which[ID] == 0)
    out[ID] = read_imageui(image, edge, outside);
  else
    out[ID] = read_imageui(image, border, outside);
}
