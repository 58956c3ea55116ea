#define TWICE(T) kernel void twice_##T(global T *p) { p[get_global_id(0)] *= 2; }
