/* Each kernel is right unless BUG is defined. What a C string must escape: "quotes", \, ??/ and é. */
#ifndef BUG
#define BUG 0
#endif

__kernel void halve(__global const float *x, __global float *r)
{
    size_t i = get_global_id(0);
    r[i] = BUG && x[i] == -2.5f ? -1.3f : x[i] / 2;
}

/* Wrong only beside another input, so that the rest cannot be left out. */
__kernel void subtract(__global const long *x, __global const long *y, __global long *r)
{
    size_t i = get_global_id(0);
    r[i] = as_long((ulong)x[i] - (ulong)y[i]) ^ (BUG && i == 9 && (x[300] || y[300] || x[301]));
}

__kernel void group_of(__global int *r)
{
    if (!BUG || get_local_size(0) != 2 || get_global_id(0) != 5)
        r[get_global_id(0)] = get_group_id(0);
}

__kernel void count(__global int *r, int step)
{
    *r += step + (BUG && step == 2);
}
