// Shared by the vector_*.program_test files, each of which defines VECTOR_TYPE.

#define BINARY(name, op) \
  kernel void name(global VECTOR_TYPE *result, VECTOR_TYPE a, VECTOR_TYPE b) { *result = a op b; }

BINARY(add, +)
BINARY(subtract, -)
BINARY(multiply, *)
BINARY(divide, /)
BINARY(modulo, %)

kernel void accumulate(global VECTOR_TYPE *sums, global const VECTOR_TYPE *terms) {
  size_t i = get_global_id(0);
  sums[i] += terms[i];
}
