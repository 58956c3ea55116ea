kernel void linear(global int *p) { p[get_global_linear_id()] = get_global_linear_id(); }
