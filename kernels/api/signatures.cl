typedef struct {
  int a;
  float b;
} record;

struct tagged {
  int a;
};

typedef uint counter;

kernel void described(global float *plain, global const volatile float *both, local int *scratch, constant uchar4 *table,
                      global int *restrict only, global int *const fixed_pointer, const int by_value,
                      unsigned int spelled_out, global unsigned short *shorts, float3 vector, record named,
                      global struct tagged *with_tag, global counter *aliased) {}

#if defined(__IMAGE_SUPPORT__) && !defined(NO_3D_IMAGES)
kernel void described_images(read_only image2d_t source, write_only image2d_t target, image3d_t by_default,
                             sampler_t sampler) {}
#endif

__attribute__((vec_type_hint(float4))) __attribute__((work_group_size_hint(4,2,1)))
__attribute__((reqd_work_group_size(1,1,1))) kernel void attributed(global int *data) {}

kernel void with_local(global uint *data, local uint *given) {
  local uint own[64];
  size_t id = get_local_id(0);
  own[id % 64] = data[id];
  given[id] = data[id + 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[id] = own[data[id] % 64] + given[data[id] % 64];
}
