/*!
[config]
name: an initialised private struct has an array after a three-lane vector

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_out: 0 buffer uint[1] 1
arg_in: 1 uint 0
!*/

typedef struct { uint3 m0; } S;
typedef struct { S m0; uint m1[4]; } S2;
kernel void test(global uint *out, uint in) {
  S2 c = {{(uint3)(1u)}, {1u, 9u, 1u, 14u}};
  out[0] = c.m1[in];
}
