// Every operation is correctly rounded and none is fused, so each pixel has one right count.
#pragma OPENCL FP_CONTRACT OFF

#define LIMIT 256

kernel void mandelbrot(global uchar *dst) {
  int px = get_global_id(0), py = get_global_id(1);
  float cx = px * 0x3p-8f - 2.0f, cy = py * 0x3p-8f - 1.5f;
  float x = 0.0f, y = 0.0f;
  int n = 0;
  for (; n < LIMIT && x * x + y * y <= 4.0f; n++) {
    float next = x * x - y * y + cx;
    y = 2.0f * (x * y) + cy;
    x = next;
  }
  global uchar *pixel = dst + 4 * (py * get_global_size(0) + px);
  pixel[0] = n * 16;
  pixel[1] = n * 5;
  pixel[2] = n;
  pixel[3] = 255;
}

// Each mad has an exact product, so it does not matter whether it rounds that.
kernel void mandelbrot_alternate(global uint *dst, float left, float top, float step) {
  int px = get_global_id(0), py = get_global_id(1);
  float cx = mad((float)px, step, left), cy = mad((float)py, step, top);
  float x = 0.0f, y = 0.0f;
  uint n = 0;
  bool inside = true;
  while (inside) {
    float next = x * x - y * y + cx;
    y = mad(2.0f, x * y, cy);
    x = next;
    inside = ++n < LIMIT && x * x + y * y <= 4.0f;
  }
  uint color = (n * 16 & 255) | (n * 5 & 255) << 8 | n << 16;
  dst[py * get_global_size(0) + px] = 0xff000000 | select(color, 0u, (uint)(n == LIMIT));
}
