#include "workload_kernel.cl"
#include "workload_functions.cl"
