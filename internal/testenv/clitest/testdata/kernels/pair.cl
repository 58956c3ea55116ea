kernel void first_of_pair(global const uint *x, global uint *out) { out[get_global_id(0)] = 2 * x[get_global_id(0)]; }

kernel void second_of_pair(global const uint *x, global uint *out) { out[get_global_id(0)] = x[get_global_id(0)] << 1; }
