kernel void sound(global const uint *x, global uint *out) { out[get_global_id(0)] = 2 * x[get_global_id(0)]; }

kernel void broken(global const uint *x, global uint *out) { out[0] = undeclared; }
