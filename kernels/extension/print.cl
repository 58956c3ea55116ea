kernel void print(int n) { printf("recorded %d\n", n); }
