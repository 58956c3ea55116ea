#ifndef WORKLOAD_HEADER
#define WORKLOAD_HEADER

typedef struct {
  uchar kind;
  ushort salt;
  uint4 lanes;
} state;

state unpack(uint x);
void stir(state *s, uint rounds);
uint gather(local const uint *values, uint count);

#endif
