// Fills of an image, with a work-item for each pixel.

#define X (int)get_global_id(0)
#define Y (int)get_global_id(1)
#define Z (int)get_global_id(2)
#define UNPACK(color) (((uint4)(color) >> (uint4)(0, 8, 16, 24)) & 255u)

#define PAINT(name, type, at, painted)                                         \
  kernel void name(write_only type image, uint color) {                        \
    write_imageui(image, at, painted);                                         \
  }

PAINT(paint_1d, image1d_t, X, UNPACK(color))
PAINT(paint_1d_array, image1d_array_t, (int2)(X, Y), UNPACK(color))
PAINT(paint_2d, image2d_t, (int2)(X, Y), UNPACK(color))
PAINT(paint_2d_array, image2d_array_t, (int4)(X, Y, Z, 0), UNPACK(color))
PAINT(paint_coordinates, image2d_t, (int2)(X, Y), UNPACK(Y << 16 | X))

#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
PAINT(paint_3d, image3d_t, (int4)(X, Y, Z, 0), UNPACK(color))
PAINT(paint_3d_literal, image3d_t, (int4)(X, Y, Z, 0), (uint4)(0x12, 0x80, 0xff, 0x56))
#endif

kernel void paint_rows(write_only image2d_t image, uint4 color, global const int *rows) {
  write_imageui(image, (int2)(X, rows[Y]), color);
}
