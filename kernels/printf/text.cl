// Each kernel gets the numbers 0, 1, 2… so that its operands are not known to the compiler.

kernel void characters(global int *n) {
  printf("[%c%c%c]\n", 'a' + n[0], 'a' + n[1], (char)('A' + n[25]));
  printf("[%4c][%-4c]\n", 'x' + n[0], 'x' + n[1]);
  printf("[%c]\n", 256 + 'q' + n[0]);
}

kernel void strings(global int *n) {
  printf("[%s][%s][%s]\n", "one", "", "with a space");
  printf("[%8s][%-8s][%2s]\n", "right", "left", "wide");
  printf("%s %d %s\n", "100%d", n[7], "%s\t%%");
}

kernel void string_precision(global int *n) {
  printf("[%.3s][%.9s][%6.2s][%-6.2s][%.0s][%.s]\n", "abcdef", "abc", "abc", "abc", "abc", "abc");
}

// A C compiler turns these into puts and putchar, which a device need not have.
kernel void no_arguments(global int *n) {
  printf("");
  printf("a line\n");
  printf("x");
  printf("\n");
  printf("%s\n", "another line");
  printf("%c", '!');
  printf("%s", "\n");
}

kernel void percent(global int *n) {
  printf("%%\n");
  printf("%d%% of %%d%%%d\n", n[50], n[3]);
}

kernel void escapes(global int *n) {
  printf("tab\t quote\" backslash\\ \x41\102 {braces} a:b;c %d\n", n[1]);
}

kernel void literals(global int *n) {
  printf("%d %i %u %o %#x %X\n", -12, INT_MIN, UINT_MAX, 8u, 255u, 0xabcu);
  printf("%hhd %hhu %hd %hu\n", (char)-128, (uchar)255, (short)-32768, (ushort)65535);
  printf("%ld %lu\n", LONG_MIN, ULONG_MAX);
  printf("%f %.2e %g\n", 1.5f, -1024.0f, 0.25f);
  printf("%v3hld %2.2v4hlf %#v2hhx\n", (int3)(1, -2, 3), (float4)(1.0f, 2.0f, 3.0f, 4.0f), (uchar2)(0xfa, 0xfb));
}

// The sizes alternate, so that an argument at a wrong alignment shows.
kernel void many_arguments(global int *n) {
  printf("%hhd %ld %hd %.1f %c %lu %s %d %v2hhd %lx %u %.2f %v3hld %hhu %v2ld %hu %s %.1v4hlf %c %d\n",
         (char)-n[1], -((long)n[2] << 40), (short)-n[3], n[4] + 0.5f, 'a' + n[5], (ulong)n[6] << 33, "seven", n[8],
         (char2)(n[9], -n[9]), (ulong)n[10] << 36, (uint)n[11], n[12] * 0.25f, (int3)(n[13], n[14], n[15]),
         (uchar)n[16], (long2)(n[17], -n[18]), (ushort)n[19], "twenty", (float4)(n[21], n[22], n[23], n[24]),
         'A' + n[25], n[26]);
}

kernel void excess_arguments(global int *n) {
  int i = n[0];
  printf("%d\n", n[5], i++, 2.0f);
  printf("%d\n", i);
}

kernel void result(global int *n) {
  int first = printf("%d and more\n", n[9]);
  int second = printf("text\n");
  printf("%d %d\n", first, second);
}

constant char declared_format[] = "declared %d\n";

kernel void constant_format(global int *n) { printf(declared_format, n[4]); }

void report(int level, int value) {
  if (level > 1)
    printf("high %d\n", value);
  else
    printf("low %d\n", value);
}

kernel void control_flow(global int *n) {
  for (int i = n[0]; i < n[3]; i++) {
    for (int j = 0; j < i; j++) printf("%d.%d ", i, j);
    report(i, n[10 + i]);
  }
  if (n[1] == 0) printf("never\n");
}

kernel void work_items(global int *n) {
  int id = get_global_id(0);
  if (id % 3 == 0)
    printf("%d is a multiple\n", id);
  else
    for (int i = 0; i < id % 3; i++) printf("%d step %d\n", id, n[i]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) printf("group %d\n", (int)get_group_id(0));
}

kernel void launches(global int *n) { printf("launch %d\n", n[0]++); }

kernel void pointers(global int *n) {
  printf("%p\n%p\n%p\n", (global void *)n, (global void *)(n + 1), (global void *)(n + n[0]));
}
