kernel void sample_row(global uchar4 *out, read_only image2d_t image, sampler_t sampler) {
  int x = get_global_id(0);
  out[x] = convert_uchar4(read_imageui(image, sampler, (int2)(x, 0)));
}
