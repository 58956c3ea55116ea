// Samplers that the program declares. The order is that of the case's table.

#define MODE(coords, address, filter)                                          \
  (CLK_NORMALIZED_COORDS_##coords | CLK_ADDRESS_##address | CLK_FILTER_##filter)

#define TAP(n, sampler)                                                        \
  out[n * get_global_size(0) + get_global_id(0)] =                             \
      read_imagef(image, sampler, at[n * get_global_size(0) + get_global_id(0)].xy)

// One kernel may not read an image with both normalized and unnormalized coordinates.

constant sampler_t none_nearest = MODE(FALSE, NONE, NEAREST);
constant sampler_t none_linear = MODE(FALSE, NONE, LINEAR);
const sampler_t edge_nearest = MODE(FALSE, CLAMP_TO_EDGE, NEAREST);

kernel void unnormalized(read_only image2d_t image, global const float4 *at,
                         global float4 *out) {
  const sampler_t edge_linear = MODE(FALSE, CLAMP_TO_EDGE, LINEAR);
  const sampler_t clamp_nearest = MODE(FALSE, CLAMP, NEAREST);
  sampler_t clamp_linear = MODE(FALSE, CLAMP, LINEAR);
  TAP(0, none_nearest);
  TAP(1, none_linear);
  TAP(2, edge_nearest);
  TAP(3, edge_linear);
  TAP(4, clamp_nearest);
  TAP(5, clamp_linear);
}

// Five, since the embedded profile promises a kernel only eight.
#define NORMALIZED(name, filter)                                               \
  kernel void name(read_only image2d_t image, global const float4 *at,         \
                   global float4 *out) {                                       \
    const sampler_t none = MODE(TRUE, NONE, filter);                           \
    const sampler_t edge = MODE(TRUE, CLAMP_TO_EDGE, filter);                  \
    const sampler_t border = MODE(TRUE, CLAMP, filter);                        \
    const sampler_t repeat = MODE(TRUE, REPEAT, filter);                       \
    const sampler_t mirror = MODE(TRUE, MIRRORED_REPEAT, filter);              \
    TAP(0, none);                                                              \
    TAP(1, edge);                                                              \
    TAP(2, border);                                                            \
    TAP(3, repeat);                                                            \
    TAP(4, mirror);                                                            \
  }

NORMALIZED(normalized_nearest, NEAREST)
NORMALIZED(normalized_linear, LINEAR)
