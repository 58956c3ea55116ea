package beignet

import (
	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

// An alias has the descriptions of its cases, so these are of the names that are cases themselves.
func init() {
	for _, table := range []func() utest.Descriptions{describeArguments, describeControlFlow, describeMemory, describeArithmetic, describePictures} {
		utest.Describe(table)
	}
}

func describeArguments() utest.Descriptions {
	setArg, ids := spec.API("clSetKernelArg"), spec.C("work-item-functions")
	argument := func(kernel string) utest.Kernel { return utest.KernelFiles("runtime/arguments:" + kernel) }
	return utest.Descriptions{
		"compiler_function_argument":           {Checks: "an int argument reaches every work-item", Rule: setArg, Kernel: argument("store_int")},
		"compiler_function_argument0":          {Checks: "a short argument reaches every work-item, with its sign", Rule: setArg, Kernel: argument("store_short")},
		"compiler_function_argument1":          {Checks: "a char, a short and an int argument keep their values at every mix of signs", Rule: setArg, Kernel: argument("store_sum")},
		"compiler_function_argument2":          {Checks: "seven arguments that are vectors of eight lanes keep their values", Rule: setArg},
		"compiler_function_argument3":          {Checks: "a struct argument of eight floats is stored, rebuilt and copied", Rule: setArg},
		"runtime_set_kernel_arg":               {Checks: "each lane of a float3 argument reaches the kernel", Rule: setArg, Kernel: argument("store_component")},
		"compiler_argument_structure":          {Checks: "a struct argument of two uints keeps its members", Rule: setArg},
		"compiler_argument_structure_indirect": {Checks: "an array in a struct argument is read at each work-item's own index", Rule: setArg},
		"compiler_argument_structure_select":   {Checks: "a member of a struct argument is chosen by a condition", Rule: setArg},

		"compiler_group_size1": {Checks: "group, local and global ids agree in one dimension, at odd local sizes", Rule: ids},
		"compiler_group_size2": {Checks: "group, local and global ids agree in two dimensions, at odd local sizes", Rule: ids},
		"compiler_group_size3": {Checks: "group, local and global ids agree in three dimensions, at odd local sizes", Rule: ids},
		"compiler_group_size4": {Checks: "one work-item fills just the box that a struct in a buffer gives", Rule: batch.C99()},

		"compiler_address_space": {
			Checks: "the four address spaces work, with and without their underscores", Rule: spec.C("address-space-qualifiers"),
			Kernel: utest.KernelFiles("runtime/declarations:address_spaces"),
		},
		"compiler_data_types": {
			Checks: "the built-in types have their sizes, and selectors name the right lanes of a vector of sixteen", Rule: spec.C("supported-data-types"),
			Kernel: utest.KernelFiles("runtime/declarations:type_sizes", "runtime/declarations:selectors"),
		},
		"compiler_preprocessor_macros": {
			Checks: "the predefined macros agree with the device and the build options", Rule: spec.C("preprocessor-directives-and-macros"),
			Kernel: utest.KernelFiles("runtime/macros"),
		},
		"compiler_reqd_sub_group_size": {
			Checks: "a kernel with intel_reqd_sub_group_size runs at each listed size, and reports it",
			Rule:   spec.Extension("cl_intel_required_subgroup_size", "_modifications_to_the_opencl_c_specification"),
			Kernel: utest.KernelFiles("collective/required_size"), Parts: map[string]utest.Topic{"query": utest.Query},
		},
	}
}

func describeControlFlow() utest.Descriptions {
	const divergence = ", however the work-items divide"
	c99 := batch.C99()
	return utest.Descriptions{
		"compiler_assignment_operation_in_if": {Checks: "assignments to some lanes of an int3, in branches, leave the others", Rule: spec.C("vector-components")},
		"compiler_bool_cross_basic_block":     {Checks: "bools that are toggled in nested loops keep their values", Rule: c99},
		"displacement_map_element":            {Checks: "a load at a displaced position is made only where four tests allow it", Rule: c99},
		"compiler_load_bool_imm":              {Checks: "two loops around a barrier exchange rows through local memory", Rule: spec.C("synchronization-functions")},
		"compiler_movforphi_undef":            {Checks: "an image is read at a coordinate that a loop sets one lane at a time", Rule: spec.C("vector-components")},
		"compiler_if_else":                    {Checks: "each work-item runs its own arm of an if" + divergence, Rule: c99},
		"compiler_lower_return0":              {Checks: "an early return skips the store after it" + divergence, Rule: c99},
		"compiler_lower_return1":              {Checks: "an early return on a compound condition skips the store after it" + divergence, Rule: c99},
		"compiler_lower_return2":              {Checks: "a return from inside a loop skips the rest" + divergence, Rule: c99},
		"compiler_switch":                     {Checks: "a sparse switch takes each work-item's own case" + divergence, Rule: c99},
		"compiler_unstructured_branch0":       {Checks: "a goto into the middle of a loop enters it there" + divergence, Rule: spec.C("restrictions")},
		"compiler_unstructured_branch1":       {Checks: "two forward gotos that cross each skip their own statements" + divergence, Rule: c99},
		"compiler_unstructured_branch2":       {Checks: "three forward gotos enter one run of statements at different places" + divergence, Rule: c99},
		"compiler_unstructured_branch3":       {Checks: "two forward gotos that cross each skip their own stores to a buffer" + divergence, Rule: c99},
	}
}

func describeMemory() utest.Descriptions {
	global, constant, local, private := spec.C("global-or-global"), spec.C("constant-or-constant"), spec.C("local-or-local"), spec.C("private-or-private")
	barrier, vectors := spec.C("synchronization-functions"), spec.C("built-in-vector-data-types")
	return utest.Descriptions{
		"compiler_copy_buffer":          {Checks: "a kernel copies a buffer of floats", Rule: global},
		"compiler_copy_buffer_row":      {Checks: "a strided loop copies a buffer up to a limit, and no further", Rule: global},
		"compiler_uint2_copy":           {Checks: "a kernel copies a buffer of uint2", Rule: vectors},
		"compiler_uint3_copy":           {Checks: "a kernel copies a buffer of uint3, each in the room of four lanes", Rule: vectors},
		"compiler_uint8_copy":           {Checks: "a kernel copies a buffer of uint8", Rule: vectors},
		"compiler_uint16_copy":          {Checks: "a kernel copies a buffer of uint16", Rule: vectors},
		"compiler_uint3_unaligned_copy": {Checks: "vload3 and vstore3 copy tightly packed triples", Rule: spec.C("vector-data-load-and-store-functions")},
		"compiler_byte_scatter":         {Checks: "scattered stores of chars leave their neighbours alone", Rule: global},
		"compiler_short_scatter":        {Checks: "scattered stores of shorts leave their neighbours alone", Rule: global},
		"compiler_write_only":           {Checks: "2,047 work-items each store an int in a CL_MEM_WRITE_ONLY buffer", Rule: global},
		"compiler_write_only_bytes":     {Checks: "2,047 work-items each store a char in a CL_MEM_WRITE_ONLY buffer", Rule: global},
		"compiler_write_only_shorts":    {Checks: "2,047 work-items each store a short in a CL_MEM_WRITE_ONLY buffer", Rule: global},
		"compiler_array4":               {Checks: "a pointer that is cast from a vector's takes a negative index", Rule: spec.C("pointer-casting")},
		"compiler_mixed_pointer":        {Checks: "a load follows a pointer that a switch chooses between two buffers", Rule: global},
		"compiler_mixed_pointer1":       {Checks: "a store follows a pointer that a condition chooses between two buffers", Rule: global},

		"compiler_function_constant":      {Checks: "a constant argument is read at each work-item's own index", Rule: constant},
		"compiler_function_constant0":     {Checks: "two constant arguments of different types are read at fixed and varying indices", Rule: constant},
		"compiler_function_constant1":     {Checks: "a second launch of one kernel object reads another constant buffer", Rule: constant},
		"compiler_global_constant":        {Checks: "a scalar, an array and a vector in constant memory have their initializers", Rule: constant},
		"compiler_global_constant1":       {Checks: "constant arrays of int3 and char4 have their initializers", Rule: constant},
		"compiler_global_constant2":       {Checks: "constant arrays of padded structs have their initializers, and zero where those are left out", Rule: constant},
		"compiler_global_constant3":       {Checks: "constant arrays that are initialized with {0} are zero throughout", Rule: constant},
		"compiler_global_constant_2":      {Checks: "constant arrays of int and short are read at varying indices", Rule: constant},
		"compiler_global_constant_2_long": {Checks: "a constant array of long is read at varying indices", Rule: constant},

		"compiler_local_memory_barrier":      {Checks: "16 work-items exchange values through local memory across a barrier", Rule: barrier},
		"compiler_local_memory_barrier_wg64": {Checks: "64 work-items exchange values through local memory across a barrier", Rule: barrier},
		"compiler_local_memory_barrier_2":    {Checks: "256 work-items exchange two values each through local memory across a barrier", Rule: barrier},
		"compiler_global_memory_barrier":     {Checks: "256 work-items exchange values through global memory across a barrier", Rule: barrier},
		"compiler_local_memory_two_ptr":      {Checks: "two local arguments do not overlap", Rule: local},
		"compiler_volatile":                  {Checks: "work-items exchange values through a volatile local pointer", Rule: local},
		"compiler_local_slm":                 {Checks: "a local char, a local array and a local array of structs do not overlap", Rule: local},
		"compiler_local_slm1":                {Checks: "the addresses of a local array's elements survive a cast to uintptr_t, and are adjacent", Rule: local},
		"compiler_getelementptr_bitcast":     {Checks: "a local float is read byte by byte through a uchar pointer", Rule: spec.C("pointer-casting")},
		"compiler_async_copy_and_prefetch":   {Checks: "prefetch, and async_work_group_copy in and out, reverse each work-group's values", Rule: spec.C("async-copies")},

		"compiler_array":                 {Checks: "a private array that is filled forward or backward is read at varying indices", Rule: private},
		"compiler_array0":                {Checks: "a private array in a loop is filled, partly overwritten, and read at a varying index", Rule: private},
		"compiler_array1":                {Checks: "a private array in a loop is filled from both ends, and read at a varying index", Rule: private},
		"compiler_array2":                {Checks: "one of two private arrays is read, chosen by a branch", Rule: private},
		"compiler_array3":                {Checks: "one half of a private array is refilled while the other keeps the results", Rule: private},
		"compiler_private_const":         {Checks: "a const private array and a constant one are read at varying indices", Rule: private},
		"compiler_private_data_overflow": {Checks: "each work-item's private array of over 1 KB survives a barrier", Rule: private},
	}
}

func describeArithmetic() utest.Descriptions {
	float, double := spec.C("table-ulp-float-math"), spec.C("table-ulp-double")
	arithmetic, shift, lanes := spec.C("operators-arithmetic"), spec.C("operators-shift"), spec.C("vector-components")
	shuffle := spec.C("miscellaneous-vector-functions")
	d := utest.Descriptions{
		"compiler_fdiv2rcp":                      {Checks: "four float quotients with one divisor are each within 2.5 ulp (embedded profile: 3)", Rule: float},
		"compiler_sqrt_div":                      {Checks: "a float sqrt is within 3 ulp, and each quotient by it within 2.5", Rule: float},
		"compiler_remove_negative_add":           {Checks: "exp2(-x) and exp2(0 - x) of float are within 3 ulp (embedded profile: 4)", Rule: float},
		"compiler_constant_expr":                 {Checks: "pow of a float3's lanes, through a union and with constant exponents, is within 16 ulp", Rule: float},
		"compiler_insn_selection_masked_min_max": {Checks: "max and min of float, in the two arms of a branch, are exact", Rule: spec.C("common-functions")},
		"compiler_math_constants":                {Checks: "FLT_MAX, M_PI_F and the other constants of float have their exact values", Rule: spec.C("floating-point-macros-and-pragmas")},
		"compiler_double":                        {Checks: "a sum and a product with a double constant, in a branch, are correctly rounded", Rule: double},
		"compiler_double_3":                      {Checks: "the float and the int of a ?: meet in float, before the result widens to double", Rule: spec.C("usual-arithmetic-conversions")},
		"compiler_double_div":                    {Checks: "a division of doubles, in either arm of a branch, is correctly rounded", Rule: double},
		"compiler_double_div_uniform":            {Checks: "a division of two double arguments is correctly rounded", Rule: double},
		"double_precision_check":                 {Checks: "two double constants that are equal as floats stay different", Rule: spec.C("double-precision-support")},

		"compiler_overflow_sub_uint4": {Checks: "a subtraction of four uint words borrows rightly, where a comparison finds each borrow", Rule: arithmetic},
		"compiler_bswap":              {Checks: "byte swaps of 16, 32 and 64 bits that are written as shifts are exact", Rule: shift},
		"compiler_long":               {Checks: "a sum or a difference of longs, chosen by a branch, is exact", Rule: arithmetic},
		"compiler_long_2":             {Checks: "64-bit literals and &, | and ^ of longs, chosen by a switch, are exact", Rule: spec.C("operators-bitwise")},
		"compiler_long_asr":           {Checks: ">> of a long, in a branch, keeps the sign and uses six bits of the count", Rule: shift},
		"compiler_long_shr":           {Checks: ">> of a ulong, in a branch, uses six bits of the count", Rule: shift},
		"compiler_long_shl":           {Checks: "<< of a ulong, in a branch, uses six bits of the count", Rule: shift},
		"compiler_long_mult":          {Checks: "products of ulongs, by a variable and by a constant, wrap at 64 bits", Rule: arithmetic},

		"builtin_shuffle":             {Checks: "shuffle with a constant mask swaps the lanes of a float2", Rule: shuffle},
		"builtin_shuffle2":            {Checks: "shuffle2 with constant masks takes lanes of vectors that are built from others", Rule: shuffle},
		"compiler_bsort":              {Checks: "a bitonic network of shuffles and selects sorts eight lanes", Rule: shuffle},
		"compiler_insert_to_constant": {Checks: "a store to one lane of a constant vector leaves the others", Rule: lanes},
		"compiler_insert_vector":      {Checks: "stores to different lanes, in the two arms of a branch, leave the others", Rule: lanes},
		"compiler_vector_inc":         {Checks: "++ and -- of a char2, before or after, change each lane and give the right value", Rule: spec.C("operators-prepost")},
	}
	for _, word := range []string{"uchar", "ushort", "uint", "ulong"} {
		d["compiler_overflow_add_"+word+"4"] = utest.About{
			Checks: "an addition of four " + word + " words carries rightly, where a comparison finds each carry", Rule: arithmetic,
		}
	}
	for name, types := range map[string]string{
		"compiler_bitcast_char8_to_long":  "a char8 as a ulong",
		"compiler_bitcast_long_to_char8":  "a ulong as a uchar8",
		"compiler_bitcast_int2_to_long":   "an int2 as a ulong",
		"compiler_bitcast_long_to_int2":   "a ulong as a uint2",
		"compiler_bitcast_short4_to_long": "a short4 as a ulong",
		"compiler_bitcast_long_to_short4": "a ulong as a ushort4",
		"compiler_half_as_char2":          "a half as a char2",
		"compiler_half2_as_int":           "a half2 as an int",
	} {
		d[name] = utest.About{Checks: "a union shows the bytes of " + types + ", and as_type between the two builds", Rule: spec.C("reinterpreting-data-as-another-type")}
	}
	return d
}

func describePictures() utest.Descriptions {
	images, writes, rounding := spec.C("image-read-and-write-functions"), spec.C("built-in-image-write-functions"), spec.C("table-ulp-float-math")
	picture := func(name string) utest.Kernel { return utest.KernelFiles("picture/" + name) }
	copying := func(kernel string) utest.Kernel { return utest.KernelFiles("image/copy:" + kernel) }
	paint := func(kernel string) utest.Kernel { return utest.KernelFiles("image/paint:" + kernel) }
	return utest.Descriptions{
		"compiler_box_blur":       {Checks: "a 3x3 blur of packed bytes, summed in float, is exact", Rule: spec.C("explicit-conversions"), Kernel: picture("blur:blur_packed")},
		"compiler_box_blur_float": {Checks: "a 3x3 blur of float4 pixels, a column for each work-item, is exact", Rule: rounding, Kernel: picture("blur:blur_float")},
		"compiler_box_blur_image": {
			Checks: "a 3x3 blur of an image, through a sampler that clamps to the edge, is exact", Rule: spec.C("addressing-and-filter-modes"),
			Kernel: picture("blur:blur_image"), Needs: utest.NamesOf(utest.Images),
		},
		"compiler_mandelbrot":           {Checks: "each pixel of a Mandelbrot set, with no contraction, has its exact count", Rule: rounding, Kernel: picture("mandelbrot:mandelbrot")},
		"compiler_mandelbrot_alternate": {Checks: "each pixel of a Mandelbrot set, with exact mads and a while loop, has its exact count", Rule: rounding, Kernel: picture("mandelbrot:mandelbrot_alternate")},
		"my_test":                       {Checks: "a kernel decodes a run-length-encoded picture, with runs of any length", Rule: batch.C99(), Kernel: picture("runs:expand_runs")},

		"compiler_copy_image":           {Checks: "a kernel copies a 2D image through a sampler", Rule: images, Kernel: copying("copy_2d")},
		"compiler_copy_image_1d":        {Checks: "a kernel copies a 1D image through a sampler", Rule: images, Kernel: copying("copy_1d")},
		"compiler_copy_image1":          {Checks: "five normalized samplers, one given and four declared, each copy a 2D image", Rule: spec.C("addressing-and-filter-modes"), Kernel: copying("copy_five_ways")},
		"compiler_copy_image_3d":        {Checks: "a kernel copies a 3D image to another, and each slice to a 2D image", Rule: images, Kernel: copying("copy_3d")},
		"compare_image_2d_and_1d_array": {Checks: "a 1D array reads like a 2D image of the same rows", Rule: images, Kernel: copying("copy_rows_and_layers")},
		"image_1D_buffer":               {Checks: "a kernel copies a 1D image buffer of 16,416 pixels, and the copy shows in its buffer", Rule: images, Kernel: copying("copy_1d_buffer")},
		"image_from_buffer":             {Checks: "the host and a kernel read a 2D image that is made from a buffer", Rule: spec.API("image-descriptor"), Kernel: copying("copy_2d")},
		"runtime_use_host_ptr_image": {
			Checks: "a kernel copies between CL_MEM_USE_HOST_PTR images, and the copy maps to the host's own memory",
			Rule:   spec.API("clEnqueueMapImage"), Kernel: copying("copy_2d_float"),
		},
		"get_image_info": {Checks: "a 2D image reports its format, its sizes and its pitches", Rule: spec.API("clGetImageInfo"), Topic: utest.Query, Kernel: utest.NoKernel()},

		"compiler_fill_image":          {Checks: "a kernel fills a 2D image with one colour", Rule: writes, Kernel: paint("paint_2d")},
		"compiler_fill_image0":         {Checks: "a kernel fills a 2D image with each pixel's coordinates", Rule: writes, Kernel: paint("paint_coordinates")},
		"compiler_fill_image_1d":       {Checks: "a kernel fills half of a 1D image, and leaves the rest", Rule: writes, Kernel: paint("paint_1d")},
		"compiler_fill_image_1d_array": {Checks: "a kernel fills part of a 1D array, and leaves the rest", Rule: writes, Kernel: paint("paint_1d_array")},
		"compiler_fill_image_2d_array": {Checks: "a kernel fills part of a 2D array, and leaves the rest", Rule: writes, Kernel: paint("paint_2d_array")},
		"compiler_fill_image_3d":       {Checks: "a kernel fills a 3D image with one colour", Rule: writes, Kernel: paint("paint_3d")},
		"compiler_fill_image_3d_2":     {Checks: "a kernel fills a 3D image with a literal colour", Rule: writes, Kernel: paint("paint_3d_literal")},
	}
}
