// Loops with more than one entry. A compiler may refuse them, so they have a program of their own.
#include "language/shapes.cl"

kernel void compiler_unstructured_branch0(global const int *a, global const int *b, global uint *out) {
  uint hash = ID, rounds = b[ID] & 3;
  if (a[ID] >= 0)
    goto middle;
  do {
    hash = FOLD(hash, 1);
  middle:
    hash = FOLD(hash, 2);
  } while (rounds-- > 0);
  out[ID] = hash;
}

kernel void switch_into_loop(global const int *a, global const int *b, global uint *out) {
  uint hash = b[ID], steps = (a[ID] & 15) + 1, rounds = (steps + 2) / 3;
  switch (steps % 3) {
  case 0:
    do {
      hash = FOLD(hash, 3);
    case 2:
      hash = FOLD(hash, 2);
    case 1:
      hash = FOLD(hash, 1);
    } while (--rounds > 0);
  }
  out[ID] = hash;
}
