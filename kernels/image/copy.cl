// Copies between images, with a work-item for each pixel.

#define X (int)get_global_id(0)
#define Y (int)get_global_id(1)
#define Z (int)get_global_id(2)

kernel void copy_1d(read_only image1d_t src, write_only image1d_t dst, sampler_t sampler) {
  write_imageui(dst, X, read_imageui(src, sampler, X));
}

kernel void copy_1d_buffer(read_only image1d_buffer_t src, write_only image1d_buffer_t dst) {
  write_imageui(dst, X, read_imageui(src, X));
}

kernel void copy_2d(read_only image2d_t src, write_only image2d_t dst, sampler_t sampler) {
  write_imageui(dst, (int2)(X, Y), read_imageui(src, sampler, (int2)(X, Y)));
}

kernel void copy_2d_float(read_only image2d_t src, write_only image2d_t dst) {
  write_imagef(dst, (int2)(X, Y), read_imagef(src, (int2)(X, Y)));
}

kernel void copy_rows(read_only image2d_t src, write_only image2d_t dst, global const int *rows) {
  int2 at = (int2)(X, rows[Y]);
  write_imageui(dst, at, read_imageui(src, at));
}

// Every sampler is normalized, and each is sent a whole number of periods away from the pixel's centre.
kernel void copy_five_ways(read_only image2d_t src, sampler_t given, write_only image2d_t a,
                           write_only image2d_t b, write_only image2d_t c,
                           write_only image2d_t d, write_only image2d_t e) {
  const sampler_t edge = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  const sampler_t border = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
  const sampler_t mirror = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
  int2 at = (int2)(X, Y);
  float2 centre = (convert_float2(at) + 0.5f) / convert_float2(get_image_dim(src));
  write_imageui(a, at, read_imageui(src, given, centre - 1.0f));
  write_imageui(b, at, read_imageui(src, edge, centre));
  write_imageui(c, at, read_imageui(src, border, centre));
  write_imageui(d, at, read_imageui(src, repeat, centre + 2.0f));
  write_imageui(e, at, read_imageui(src, mirror, 2.0f - centre));
}

// Each layer of the array holds a row of the 2D image.
kernel void copy_rows_and_layers(read_only image2d_t rows, read_only image1d_array_t layers,
                                 write_only image2d_t from_rows, write_only image2d_t from_layers,
                                 sampler_t sampler) {
  int2 at = (int2)(X, Y);
  write_imageui(from_rows, at, read_imageui(rows, sampler, at));
  write_imageui(from_layers, at, read_imageui(layers, sampler, at));
}

#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
kernel void copy_3d(read_only image3d_t src, write_only image3d_t dst, sampler_t sampler,
                    write_only image2d_t a, write_only image2d_t b, write_only image2d_t c,
                    write_only image2d_t d) {
  int4 at = (int4)(X, Y, Z, 0);
  float4 color = read_imagef(src, sampler, at);
  write_imagef(dst, at, color);
  switch (Z) {
    case 0: write_imagef(a, at.xy, color); break;
    case 1: write_imagef(b, at.xy, color); break;
    case 2: write_imagef(c, at.xy, color); break;
    default: write_imagef(d, at.xy, color);
  }
}
#endif
