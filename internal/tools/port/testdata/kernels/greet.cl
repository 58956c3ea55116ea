kernel void greet(void) { printf("item %d\n", (int)get_global_id(0)); }
