// Reads, writes and queries of one kind of image. The case defines:
//   IMAGE    the image's type
//   AT(c)    the lanes of a vector of four that are its coordinates
//   SAMPLED, WRITABLE, DEPTH, HALF, HAS_HEIGHT, HAS_DEPTH, HAS_LAYERS    where they apply

#define ID get_global_id(0)

#ifdef DEPTH
#define COLOR(type, value) (float4)(value, 0.0f, 0.0f, 1.0f)
#define CHANNELS(type, color) (color).x
#else
#define COLOR(type, value) convert_##type(value)
#define CHANNELS(type, color) convert_##type(color)
#endif

#define READ(name, suffix, type)                                               \
  kernel void name(read_only IMAGE image, global const int4 *at,               \
                   global type *out) {                                         \
    out[ID] = COLOR(type, read_image##suffix(image, AT(at[ID])));              \
  }

#define SAMPLE(name, suffix, type, coordinates)                                \
  kernel void name(read_only IMAGE image, global const coordinates *at,        \
                   global type *out, sampler_t sampler) {                      \
    out[ID] = COLOR(type, read_image##suffix(image, sampler, AT(at[ID])));     \
  }

#define WRITE(name, suffix, type, written)                                     \
  kernel void name(write_only IMAGE image, global const int4 *at,              \
                   global const type *in) {                                    \
    write_image##suffix(image, AT(at[ID]), CHANNELS(written, in[ID]));         \
  }

// The fence is what lets a work-item read its own write.
#define UPDATE(name, suffix, type)                                             \
  kernel void name(read_write IMAGE image, global const int4 *at,              \
                   global const type *in, global type *before,                 \
                   global type *after) {                                       \
    before[ID] = COLOR(type, read_image##suffix(image, AT(at[ID])));           \
    write_image##suffix(image, AT(at[ID]), CHANNELS(type, in[ID]));            \
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel,          \
                           memory_scope_work_item);                            \
    after[ID] = COLOR(type, read_image##suffix(image, AT(at[ID])));            \
  }

#if defined(READ_WRITE)

UPDATE(update_f, f, float4)
#ifndef DEPTH
UPDATE(update_i, i, int4)
UPDATE(update_ui, ui, uint4)
#endif

#elif defined(HALF)

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
READ(read_f, h, float4)
#ifdef WRITABLE
WRITE(write_f, h, float4, half4)
#endif

#else

READ(read_f, f, float4)
#ifdef SAMPLED
SAMPLE(sample_f, f, float4, float4)
SAMPLE(fetch_f, f, float4, int4)
#endif
#ifdef WRITABLE
WRITE(write_f, f, float4, float4)
#endif

#ifndef DEPTH
READ(read_i, i, int4)
READ(read_ui, ui, uint4)
#ifdef SAMPLED
SAMPLE(sample_i, i, int4, float4)
SAMPLE(sample_ui, ui, uint4, float4)
SAMPLE(fetch_i, i, int4, int4)
SAMPLE(fetch_ui, ui, uint4, int4)
#endif
#ifdef WRITABLE
WRITE(write_i, i, int4, int4)
WRITE(write_ui, ui, uint4, uint4)
#endif
#endif

#ifdef HAS_HEIGHT
#define HEIGHT(image) get_image_height(image)
#define DIM(image, lane) get_image_dim(image).lane
#else
#define HEIGHT(image) 0
#define DIM(image, lane) 0
#endif
#ifdef HAS_DEPTH
#define DEPTH_OF(image) get_image_depth(image)
#define DIM_ZW(image) get_image_dim(image).zw
#else
#define DEPTH_OF(image) 0
#define DIM_ZW(image) (int2)(0)
#endif
#ifdef HAS_LAYERS
#define LAYERS(image) (int)get_image_array_size(image)
#else
#define LAYERS(image) 0
#endif

// The specification gives the CLK_ names no values, so the kernel finds the position of the one that matches. The
// lists are in the order of the host's constants.
int position(int value, constant int *names, int count) {
  for (int i = 0; i < count; i++)
    if (names[i] == value) return i;
  return -1;
}

constant int orders[] = {CLK_R,         CLK_A,    CLK_RG,   CLK_RA,
                         CLK_RGB,       CLK_RGBA, CLK_BGRA, CLK_ARGB,
                         CLK_INTENSITY, CLK_LUMINANCE, CLK_Rx, CLK_RGx,
                         CLK_RGBx};
constant int types[] = {
    CLK_SNORM_INT8,      CLK_SNORM_INT16,     CLK_UNORM_INT8,
    CLK_UNORM_INT16,     CLK_UNORM_SHORT_565, CLK_UNORM_SHORT_555,
    CLK_UNORM_INT_101010, CLK_SIGNED_INT8,    CLK_SIGNED_INT16,
    CLK_SIGNED_INT32,    CLK_UNSIGNED_INT8,   CLK_UNSIGNED_INT16,
    CLK_UNSIGNED_INT32,  CLK_HALF_FLOAT,      CLK_FLOAT};

#define DESCRIBE(name, access)                                                 \
  kernel void name(access IMAGE image, global int *out) {                      \
    out[0] = get_image_width(image);                                           \
    out[1] = HEIGHT(image);                                                    \
    out[2] = DEPTH_OF(image);                                                  \
    out[3] = LAYERS(image);                                                    \
    out[4] = DIM(image, x);                                                    \
    out[5] = DIM(image, y);                                                    \
    vstore2(DIM_ZW(image), 3, out);                                            \
    out[8] = position(get_image_channel_order(image), orders, 13);             \
    out[9] = position(get_image_channel_data_type(image), types, 15);          \
  }

DESCRIBE(describe_read_only, read_only)
#ifdef WRITABLE
DESCRIBE(describe_write_only, write_only)
#endif

#endif
