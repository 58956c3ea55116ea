kernel void sound(global const uint *x, global uint *out) { out[get_global_id(0)] = 2 * x[get_global_id(0)]; }

kernel void kills_compiler(global const uint *x, global uint *out) {
#pragma clang __debug crash
}
