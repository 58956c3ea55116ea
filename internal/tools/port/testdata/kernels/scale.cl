kernel void scale(global const float *src, global float *dst, float factor) {
  dst[get_global_id(0)] = factor * src[get_global_id(0)];
}
