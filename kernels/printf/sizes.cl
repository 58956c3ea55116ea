kernel void sizes(uint top) {
  size_t size = (size_t)top << (8 * sizeof(size_t) - 4);
  ptrdiff_t difference = -(ptrdiff_t)size;
  printf("%zu %d %zx %d %zX %d %zo %d %zd %d\n", size, 1, size + 10, 2, size + 11, 3, size, 4, size, 5);
  printf("%td %d %ti %d %tx %d [%22td] [%#zx]\n", difference, 1, difference, 2, difference, 3, difference, size);
}
