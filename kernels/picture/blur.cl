// A 3x3 box blur with clamped edges, on three kinds of storage. A ninth of an integer is never near a tie, so
// rounding it gives one answer however the division errs.

kernel void blur_packed(global const uchar *src, global uchar *dst, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  float3 sum = 0.0f;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += convert_float3(vload4(clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1), src).xyz);
  vstore4((uchar4)(convert_uchar3_sat_rte(sum / 9.0f), 255), y * width + x, dst);
}

// A work-item walks down a column of 64 rows.
kernel void blur_float(global const float4 *src, global float4 *dst, int width, int height) {
  int x = get_global_id(0), top = 64 * get_global_id(1);
  int left = max(x - 1, 0), right = min(x + 1, width - 1);
  for (int y = top; y < min(top + 64, height); y++) {
    float4 sum = 0.0f;
    for (int dy = -1; dy <= 1; dy++) {
      global const float4 *row = src + clamp(y + dy, 0, height - 1) * width;
      sum += row[left] + row[x] + row[right];
    }
    dst[y * width + x] = rint(sum / 9.0f);
  }
}

#ifdef __IMAGE_SUPPORT__
kernel void blur_image(read_only image2d_t src, write_only image2d_t dst) {
  const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  uint4 sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) sum += read_imageui(src, edge, at + (int2)(dx, dy));
  write_imageui(dst, at, (sum + 4) / 9);
}
#endif
