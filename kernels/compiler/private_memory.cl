// Private arrays with indices that only the inputs decide, so that they cannot be kept in registers.
#include "language/shapes.cl"

kernel void compiler_array(BINARY(uint, uint, uint2)) {
  uint x = a[ID], y = b[ID], cells[16];
  if (y & 16)
    for (int i = 0; i < 16; i++)
      cells[i] = x = FOLD(x, 1);
  else
    for (int i = 15; i >= 0; i--)
      cells[i] = x = FOLD(x, 1);
  out[ID] = (uint2)(cells[y % 16], cells[y / 32 % 16]);
}

kernel void compiler_array0(BINARY(uint, uint, uint)) {
  uint x = a[ID], y = b[ID], kept[16];
  for (uint round = 0; round < 16; round++) {
    uint cells[16];
    for (uint i = 0; i < 16; i++)
      cells[i] = x + round;
    for (uint i = 0; i < y % 17; i++)
      cells[i] = y ^ i;
    kept[round] = cells[(x + round) % 16];
  }
  out[ID] = FOLD(kept[y / 32 % 16], kept[x / 16 % 16]);
}

kernel void compiler_array1(BINARY(uint, uint, uint)) {
  uint x = a[ID], y = b[ID], kept[16];
  for (uint round = 0; round < 16; round++) {
    uint cells[16];
    for (int i = 0; i < (int)(y % 17); i++)
      cells[i] = y ^ i;
    for (int i = 15; i >= (int)(y % 17); i--)
      cells[i] = x + round;
    kept[round] = cells[(x + round) % 16];
  }
  out[ID] = FOLD(kept[y / 32 % 16], kept[x / 16 % 16]);
}

kernel void compiler_array2(BINARY(uint, uint, uint)) {
  uint x = a[ID], y = b[ID], left[16], right[16];
  for (uint i = 0; i < 16; i++) {
    left[i] = x + i;
    right[i] = y * i;
  }
  if (x & 1)
    out[ID] = left[y % 16];
  else
    out[ID] = right[15 - x / 2 % 16];
}

kernel void compiler_array3(BINARY(uint, uint, uint)) {
  uint x = a[ID], y = b[ID], cells[32];
  for (uint round = 0; round < 16; round++) {
    for (uint i = 0; i < 16; i++)
      cells[i] = x + round;
    for (uint i = 0; i < y % 17; i++)
      cells[i] = y ^ i;
    cells[16 + round] = cells[(x + round) % 16];
  }
  out[ID] = FOLD(cells[16 + y / 32 % 16], cells[16 + x / 16 % 16]);
}

constant uint squares[16] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225};

kernel void compiler_private_const(BINARY(uint, uint, uint2)) {
  const uint cubes[16] = {0, 1, 8, 27, 64, 125, 216, 343, 512, 729, 1000, 1331, 1728, 2197, 2744, 3375};
  out[ID] = (uint2)(cubes[a[ID] % 16], squares[b[ID] % 16]);
}

// The barrier has every work-item fill its array before any reads one back.
kernel void compiler_private_data_overflow(UNARY(uint, uint4)) {
  uint4 cells[65], hash = 0;
  for (uint i = 0; i < 65; i++)
    cells[(a[ID] % 65 + i) % 65] = a[ID] + i * (uint4)(1, 2, 3, 4);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = 0; i < 65; i++)
    hash = FOLD(hash, cells[i]);
  out[ID] = hash;
}
