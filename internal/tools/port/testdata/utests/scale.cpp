/*
 * Copyright (c) Example Drivers. MIT licence.
 */
#include "utest_helper.hpp"
#include <cmath>

#define COUNT 64

// The host's answer.
static float cpu(float x, float factor) { return x * factor; }

static void scale(void)
{
  const float factor = 0.5f;

  // Set up the kernel and its buffers
  OCL_CREATE_KERNEL("scale");
  OCL_CREATE_BUFFER(buf[0], CL_MEM_READ_ONLY, COUNT * sizeof(float), NULL);
  OCL_CREATE_BUFFER(buf[1], 0, COUNT * sizeof(float), NULL);
  OCL_SET_ARG(0, sizeof(cl_mem), &buf[0]);
  OCL_SET_ARG(1, sizeof(cl_mem), &buf[1]);
  OCL_SET_ARG(2, sizeof(float), &factor);

  float src[COUNT];
  OCL_MAP_BUFFER(0);
  for (int i = 0; i < COUNT; ++i)
    src[i] = ((float *)buf_data[0])[i] = 1 + (rand() & 255); // never zero
  OCL_UNMAP_BUFFER(0);

  globals[0] = COUNT;
  locals[0] = 16;
  OCL_NDRANGE(1);

  OCL_MAP_BUFFER(1);
  for (int i = 0; i < COUNT; ++i)
    OCL_ASSERT(fabsf(((float *)buf_data[1])[i] - cpu(src[i], factor)) < 1e-6f);
  OCL_UNMAP_BUFFER(1);
}

MAKE_UTEST_FROM_FUNCTION(scale);
