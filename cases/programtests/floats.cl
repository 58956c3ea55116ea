/*!
[config]
global_size: 4
local_size: NULL

# The embedded profile allows exp 4 ulp, and the expected values are themselves rounded.
[test]
name: exp within ulps
kernel_name: exponential
arg_out: 0 buffer float[4]  2.7182818285  0.3678794412  22026.465795  1.6487212707  tolerance 4.5 ulp
arg_in:  1 buffer float[4]  1            -1             10            0x1p-1

# Near a zero of the function, the rounding of the input outweighs any count of ulps.
[test]
name: sin within a distance
kernel_name: sine
arg_out: 0 buffer float[4]  0  1          0         -1          tolerance 1e-6
arg_in:  1 buffer float[4]  0  1.5707963  3.1415927  4.7123890

[test]
name: half ties go to even
kernel_name: to_half
arg_out: 0 buffer half[4]   2048  2052  -0x1.004p0  65504
arg_in:  1 buffer float[4]  2049  2051  -0x1.003p0  65519
!*/

kernel void exponential(global float *y, global const float *x) { y[get_global_id(0)] = exp(x[get_global_id(0)]); }

kernel void sine(global float *y, global const float *x) { y[get_global_id(0)] = sin(x[get_global_id(0)]); }

kernel void to_half(global half *y, global const float *x) { vstore_half_rte(x[get_global_id(0)], get_global_id(0), y); }
