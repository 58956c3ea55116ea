// Control flow round barriers that looks as if work-items might part, and that none takes at run time. Each kernel is
// right for any size of work-group.
#include "language/shapes.cl"

#define SHARED global const uint *in, uint rounds, local uint *s, global uint *out
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

// rounds is at most 5, which the compiler cannot know.
#define NEVER (LID + 6 <= rounds)

// Folds into x the x of the work-item that is step places further on.
#define PASS(x, step)                                                                                                  \
  {                                                                                                                    \
    s[LID] = x;                                                                                                        \
    SYNC;                                                                                                              \
    x = FOLD(x, s[(LID + (step)) % SIZE]);                                                                             \
    SYNC;                                                                                                              \
  }

kernel void return_in_branch(SHARED) {
  uint x = in[ID];
  s[LID] = x;
  SYNC;
  if (LID % 3 != 2) {
    if (NEVER)
      return;
    if (x & 1)
      s[LID] += LID;
  }
  SYNC;
  out[ID] = FOLD(x, s[(LID + 1) % SIZE]);
}

kernel void return_in_loop(SHARED) {
  uint x = in[ID];
  for (uint i = 0; i < rounds; i++) {
    if (NEVER)
      return;
    PASS(x, i + 1)
  }
  out[ID] = x;
}

kernel void jumps_in_loop(SHARED) {
  uint x = in[ID];
  for (uint i = 0; i < rounds; i++) {
    if (NEVER && x % 2)
      break;
    if (NEVER && x % 3)
      continue;
    if (NEVER)
      goto done;
    PASS(x, i + 1)
  }
done:
  out[ID] = x;
}

kernel void barrier_in_branch(SHARED) {
  uint x = in[ID];
  if (LID % 3 != 2) {
    x += LID;
    if (NEVER)
      SYNC;
  }
  PASS(x, 1)
  out[ID] = x;
}

kernel void barrier_in_uneven_loop(SHARED) {
  uint x = in[ID];
  PASS(x, 1)
  for (uint left = LID % 4; left > 0; left--) {
    x = FOLD(x, left);
    if (NEVER)
      SYNC;
  }
  out[ID] = x;
}

void stop_unless(bool holds, uint code) {
  if (holds)
    return;
#if __OPENCL_C_VERSION__ >= 120
  printf("check %u has failed\n", code);
#endif
  while (true) {
  }
}

kernel void endless_error_path(SHARED) {
  uint x = in[ID];
  s[LID] = x;
  if (LID == 0)
    for (uint i = 0; i < 2; i++)
      stop_unless(rounds + i < 7, i);
  SYNC;
  out[ID] = FOLD(x, s[(LID + 1) % SIZE]);
}

// A private union is filled by index in the first round, under a check that all pass, and turned as a vector in the others.
kernel void union_in_guarded_loop(SHARED) {
  union {
    uint4 lanes;
    uint cells[4];
  } history;
  uint x = in[ID];
  if (GROUP + 6 > rounds) {
    history.lanes = 0;
    for (uint i = 0; i <= rounds; i++) {
      if (i == 0) {
        for (uint j = 0; j < min(LID, 4u); j++)
          if (!NEVER)
            history.cells[j] = x + j;
      } else {
        s[LID] = history.lanes.w;
        history.lanes = history.lanes.wxyz;
        SYNC;
        if (LID > 0)
          history.lanes.x = s[LID - 1];
        else if (!NEVER)
          history.cells[i % 4] = x;
      }
      SYNC;
    }
    x = FOLD(FOLD(FOLD(history.cells[0], history.cells[1]), history.cells[2]), history.cells[3]);
  }
  out[ID] = x;
}
