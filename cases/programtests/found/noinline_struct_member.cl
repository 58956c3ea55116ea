/*!
[config]
name: a function that is not inlined may copy between members of a struct in local memory

[test]
name: run
kernel_name: test
global_size: 1
local_size: 1
arg_in: 0 buffer uint[1] 0
arg_out: 0 buffer uint[1] 0
!*/

typedef struct { int m2; } S;
typedef struct { S m1; int m2; } S2;
static __attribute__((noinline)) void f(local S2 *tile) {
  if (get_local_id(0))
    tile[0u].m1.m2 = tile[0u].m2;
}
kernel void test(global uint *out) {
  local S2 tile[1];
  S2 t = {{0}};
  tile[0u] = t;
  f(tile);
}
