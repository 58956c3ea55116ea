package api

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func describeArguments() utest.Descriptions {
	setArg, limits := spec.API("clSetKernelArg"), spec.API("device-queries-table")
	basic := func(kernel string) utest.Kernel { return utest.KernelFiles("api/basics:" + kernel) }
	argument := func(kernel string) utest.Kernel { return utest.KernelFiles("api/arguments:" + kernel) }
	return utest.Descriptions{
		"api/execute_kernel_local_sizes": {
			Checks: "a kernel gives the same results at local sizes of 1, 4, 32 and 128", Rule: spec.API("clEnqueueNDRangeKernel"), Kernel: basic("float_to_int"),
		},
		"api/set_kernel_arg_by_index":     {Checks: "a kernel's arguments can be set in any order", Rule: setArg, Kernel: basic("weigh")},
		"api/set_kernel_arg_constant":     {Checks: "a kernel reads two buffers through pointers to constant memory", Rule: setArg, Kernel: basic("sum_constants")},
		"api/set_kernel_arg_struct_array": {Checks: "a kernel reads the members of a buffer of structs", Rule: setArg},
		"api/kernel_global_constant":      {Checks: "a kernel reads a constant at program scope", Rule: spec.C("constant-or-constant")},

		"api/argument":             {Rule: setArg},
		"api/argument/by_value/*":  {Checks: "$1 and each of its vectors reach a kernel by value, each after a char", Kernel: argument("by_value_$1")},
		"api/argument/null":        {Checks: "a null handle or a null value gives a kernel a null global or constant pointer", Kernel: argument("read_unless_null")},
		"api/argument/unused":      {Checks: "arguments that a kernel never uses do not move the others", Kernel: argument("skip_unused")},
		"api/argument/empty_local": {Checks: "from OpenCL 3.1 on, a local argument may have 0 bytes, and those beside it stay apart", Kernel: argument("optional_local")},
		"api/argument/local":       {Checks: "one kernel object takes three local arguments, of other odd sizes at each launch", Kernel: argument("share_local")},
		"api/argument/captured":    {Checks: "a launch keeps the arguments that it was enqueued with, though they change before it starts", Kernel: advanceKernel()},

		"api/limit":                {Rule: limits},
		"api/limit/parameter_size": {Checks: "a kernel takes 1,024 bytes of arguments (embedded profile: 256)", Kernel: utest.GeneratedKernel()},
		"api/limit/constant_args":  {Checks: "a kernel takes 8 constant arguments (embedded profile: 4)", Kernel: utest.GeneratedKernel()},
		"api/limit/constant_buffer_size": {
			Checks: "a kernel reads a constant buffer of 64 KB (embedded profile: 1 KB)", Kernel: utest.KernelFiles("api/limits:fold_constant"),
		},
		"api/limit/local_mem_size": {
			Checks: "a kernel uses 32 KB of local memory (embedded profile: 1 KB), less what the driver keeps", Kernel: utest.KernelFiles("api/limits:fold_local"),
		},
	}
}

func describeLaunches() utest.Descriptions {
	launch := func(kernel string) utest.Kernel { return utest.KernelFiles("api/launch:" + kernel) }
	return utest.Descriptions{
		"api/launch":                     {Rule: spec.API("clEnqueueNDRangeKernel"), Kernel: launch("locate")},
		"api/launch/another_offset":      {Checks: "one kernel object sees the right ids as the global offset changes from launch to launch"},
		"api/launch/another_local_size":  {Checks: "one kernel object sees the right ids as the local size changes from launch to launch"},
		"api/launch/another_global_size": {Checks: "one kernel object sees the right ids as the global size and the dimensions change from launch to launch"},
		"api/launch/offset_near_32_bits": {Checks: "global ids are right with offsets just below 2^16, 2^31 and 2^32"},
		"api/launch/offset_past_32_bits": {Checks: "global ids and offsets past 2^32 are right"},
		"api/launch/required_size":       {Checks: "a kernel with reqd_work_group_size runs at that size, with the right ids", Kernel: launch("locate_in_4x2")},
		"api/launch/dimensions_in_loops": {Checks: "the work-item functions are right where a loop gives their dimension", Kernel: launch("locate_in_loops")},
		"api/launch/non_uniform": {
			Checks: "where the local size does not divide the range, the last work-groups are smaller", Needs: []string{"non-uniform work-groups"},
		},
		"api/launch/chosen_local_size": {Checks: "a local size that the driver chooses divides the range, is within the limits, and agrees with the ids"},
		"api/launch/many_groups":       {Checks: "a launch may have more than 65,535 work-groups in each dimension", Kernel: launch("visit")},
		"api/launch/largest_group":     {Checks: "a kernel with a barrier runs in the largest work-group that it reports, along each dimension", Kernel: launch("reverse_group")},
		"api/launch/task":              {Checks: "a task is one work-item, and keeps no offset from the launch before it", Rule: spec.API("clEnqueueTask")},
		"api/launch/empty":             {Checks: "a launch with a zero or null global size runs nothing, but waits for its events and completes", Kernel: advanceKernel()},
	}
}

func describeKernels() utest.Descriptions {
	signature := func(kernel string) utest.Kernel { return utest.KernelFiles("api/signatures:" + kernel) }
	return utest.Descriptions{
		"api/kernel/info": {
			Checks: "a kernel reports its name, its number of arguments, its context and its program", Rule: spec.API("clGetKernelInfo"),
			Topic: utest.Query, Kernel: utest.InlineKernel("api/signatures"),
		},
		"api/kernel/attributes": {
			Checks: "a kernel reports its attributes as they were declared, and its required work-group size", Rule: spec.API("clGetKernelInfo"),
			Topic: utest.Query, Kernel: signature("attributed"),
		},
		"api/kernel/work_group_info": {
			Checks: "a kernel's work-group sizes are in range, and its local memory counts its array and its argument",
			Rule:   spec.API("clGetKernelWorkGroupInfo"), Topic: utest.Query, Kernel: signature("with_local"),
		},
		"api/kernel/arg_info": {
			Checks: "clGetKernelArgInfo gives the name, the type and the qualifiers of pointers, scalars and structs",
			Rule:   spec.API("clGetKernelArgInfo"), Topic: utest.Query, Kernel: signature("described"),
		},
		"api/kernel/arg_info_images": {
			Checks: "clGetKernelArgInfo gives the name, the type and the qualifiers of images and a sampler",
			Rule:   spec.API("clGetKernelArgInfo"), Topic: utest.Query, Kernel: signature("described_images"),
		},
		"api/kernel/all_in_program": {
			Checks: "clCreateKernelsInProgram gives each kernel of a program, and each is the one that its name says",
			Rule:   spec.API("clCreateKernelsInProgram"), Kernel: utest.KernelFiles("api/several"),
			Parts: topics{"CL_*": utest.Query, "plain_function": utest.InvalidCall},
		},
		"api/kernel/clone": {
			Checks: "a clone starts with its source's arguments, and neither then changes the other's", Rule: spec.API("clCloneKernel"),
			Kernel: advanceKernel(), Parts: namedQueries(),
		},
	}
}

func describePrograms() utest.Descriptions {
	build, binary := spec.API("clBuildProgram"), spec.API("clCreateProgramWithBinary")
	return utest.Descriptions{
		"api/program": {Kernel: utest.InlineKernel()},
		"api/program/info": {
			Checks: "a program reports its context, devices, source, binary sizes and kernels, before and after its build",
			Rule:   spec.API("clGetProgramInfo"), Topic: utest.Query,
		},
		"api/program/build_info": {
			Checks: "a program reports its status, options, log and binary type, before and after its build", Rule: spec.API("clGetProgramBuildInfo"), Topic: utest.Query,
		},
		"api/program/strings": {
			Checks: "a source is the join of its strings, each ended by its length or its zero byte", Rule: spec.API("clCreateProgramWithSource"), Parts: namedQueries(),
		},
		"api/program/definitions": {Checks: "-D defines macros, with a value or without, amid spare spaces", Rule: spec.API("preprocessor-options")},
		"api/program/include_path": {
			Checks: "-I folders are searched in order, and a header that has changed is read again", Rule: spec.API("preprocessor-options"),
			Needs: []string{"a temporary folder whose name can be an option"},
		},
		"api/program/warnings": {
			Checks: "an empty kernel builds with -w and with -Werror", Rule: spec.API("_options_to_request_or_suppress_warnings"), Parts: topics{"*/status": utest.Query},
		},
		"api/program/rebuild": {
			Checks: "a program can be built again with other options, after a success or a failure", Rule: build, Parts: topics{"*/options": utest.Query},
		},
		"api/program/failed_build": {
			Checks: "clBuildProgram returns CL_BUILD_PROGRAM_FAILURE for a broken text, whose program then has a log and no kernel", Rule: build, Topic: utest.InvalidCall,
		},
		"api/program/callback": {
			Checks: "a build's callback comes when the build has ended, whether it succeeded or failed", Rule: build, Parts: topics{"failure": utest.InvalidCall},
		},
		"api/program/unload_compiler": {Checks: "clUnloadPlatformCompiler harms neither a built program nor the next build", Rule: spec.API("clUnloadPlatformCompiler")},
		"api/program/binary_in_other_context": {
			Checks: "a program's binary loads and runs in another context", Rule: binary, Kernel: advanceKernel(), Parts: topics{"binary_status": utest.Query},
		},
		"api/program/invalid_binary": {
			Checks: "clCreateProgramWithBinary, or the build after it, returns CL_INVALID_BINARY for text in place of a binary", Rule: binary,
			Topic: utest.InvalidCall, Kernel: utest.NoKernel(),
		},
		"api/program/built_in_kernels": {
			Checks: "each built-in kernel that the device lists makes a program, and one that it does not list gives CL_INVALID_VALUE",
			Rule:   spec.API("clCreateProgramWithBuiltInKernels"), Kernel: utest.NoKernel(),
			Parts: topics{"unknown_name": utest.InvalidCall, "*/CL_*": utest.Query},
		},
		"api/program/spir": {
			Checks: "a module of SPIR 1.2 builds and runs", Rule: spec.API("cl_khr_spir"), Kernel: utest.AssembledKernel(), Parts: topics{"binary_status": utest.Query},
		},
		"api/program/spirv": {
			Checks: "a module of SPIR-V 1.0 builds and runs, and CL_PROGRAM_IL gives it back", Rule: spec.Environment("required-capabilities-1.0"),
			Kernel: utest.AssembledKernel(), Needs: []string{"SPIR-V 1.0"}, Parts: namedQueries(),
		},
		"api/program/invalid_il": {
			Checks: "clCreateProgramWithIL returns CL_INVALID_VALUE for null or for text, or CL_INVALID_OPERATION on a device without an IL",
			Rule:   spec.API("clCreateProgramWithIL"), Topic: utest.InvalidCall, Kernel: utest.NoKernel(),
		},
	}
}

func describeBuilds() utest.Descriptions {
	const right = "a kernel with vectors, branches, calls and barriers is right "
	optimization, inline := spec.API("optimization-options"), spec.C("storage-class-specifiers")
	whole, units := utest.KernelFiles("api/workload"), utest.KernelFiles("api/workload_kernel", "api/workload_functions")
	return utest.Descriptions{
		"api/build":                   {Kernel: whole, Parts: topics{"binary_*": utest.Query}},
		"api/build/default":           {Checks: right + "with no build option", Rule: spec.API("clBuildProgram")},
		"api/build/opt_disable":       {Checks: right + "with -cl-opt-disable", Rule: optimization},
		"api/build/fast_relaxed_math": {Checks: right + "with -cl-fast-relaxed-math", Rule: optimization},
		"api/build/math_options":      {Checks: right + "with six options that relax floating point", Rule: optimization},
		"api/build/correctly_rounded": {Checks: right + "with -cl-fp32-correctly-rounded-divide-sqrt", Rule: spec.API("math-intrinsics-options")},
		"api/build/debug":             {Checks: right + "with -g", Rule: spec.API("_options_for_debugging_your_program")},

		"api/build/uniform_work_group_size": {Checks: right + "with -cl-uniform-work-group-size", Rule: optimization},

		"api/build/std":                    {Rule: spec.API("opencl-c-version")},
		"api/build/std/CL*":                {Checks: right + "with -cl-std=$1"},
		"api/build/std/CL1.1":              {Needs: []string{"OpenCL C 1.1"}},
		"api/build/std/CL1.2":              {Needs: []string{"OpenCL C 1.2"}},
		"api/build/std/CL2.0":              {Needs: []string{"OpenCL C 2.0"}},
		"api/build/std/CL3.0":              {Needs: []string{"OpenCL C 3.0"}},
		"api/build/std/CL3.1":              {Needs: []string{"OpenCL C 3.1"}},
		"api/build/std/latest_opt_disable": {Checks: right + "in the device's latest OpenCL C, with -cl-opt-disable"},

		"api/build/binary":              {Rule: spec.API("clCreateProgramWithBinary")},
		"api/build/binary/executable":   {Checks: right + "when it is loaded from its binary"},
		"api/build/binary/opt_disable":  {Checks: right + "when it is loaded from a binary made with -cl-opt-disable"},
		"api/build/binary/twice":        {Checks: right + "when it is loaded from the binary of a program that was loaded from a binary"},
		"api/build/binary/after_launch": {Checks: right + "when it is loaded from a binary that was taken after a launch"},
		"api/build/binary/linked":       {Checks: right + "when it is loaded from the binary of two linked units", Kernel: units},
		"api/build/binary/object":       {Checks: right + "when it is linked from the binaries of two compiled objects", Kernel: units},
		"api/build/binary/library":      {Checks: right + "when it is linked with the binary of a library", Kernel: units},

		"api/build/link":                    {Rule: spec.API("clLinkProgram"), Kernel: units},
		"api/build/link/one_unit":           {Checks: right + "when it is compiled and linked as one unit", Kernel: whole},
		"api/build/link/two_units":          {Checks: right + "when it is linked with a unit that defines its functions"},
		"api/build/link/definitions_first":  {Checks: right + "when the unit that defines its functions is linked first"},
		"api/build/link/opt_disable":        {Checks: right + "when its functions are compiled apart, with -cl-opt-disable"},
		"api/build/link/library":            {Checks: right + "when its functions are in a library", Rule: spec.API("_library_linking_options")},
		"api/build/link/library_of_library": {Checks: right + "when it is in a library that holds another", Rule: spec.API("_library_linking_options")},
		"api/build/link/math_options":       {Checks: right + "when it is linked with options that relax floating point", Rule: spec.API("program-linking-options")},

		"api/link":                           {Rule: spec.API("clLinkProgram"), Kernel: utest.InlineKernel()},
		"api/link/static_inline":             {Checks: "two units that include one static inline function link", Rule: inline},
		"api/link/extern_inline":             {Checks: "a header's inline function links where one unit declares it extern", Rule: inline},
		"api/link/extern_inline_opt_disable": {Checks: "a header's inline function links where one unit declares it extern, with -cl-opt-disable", Rule: inline},
		"api/link/static_names":              {Checks: "two units each keep their own static function and static constant of one name", Rule: inline},
		"api/link/extern_constant":           {Checks: "a kernel reads a constant array that another unit defines", Rule: inline},
		"api/link/extern_kernel":             {Checks: "a kernel calls a kernel that another unit defines"},
		"api/link/nested_headers":            {Checks: "embedded headers include each other by path, and one that is never included is ignored", Rule: spec.API("clCompileProgram")},
		"api/link/object_reused":             {Checks: "one compiled object can be linked into two different programs"},
		"api/link/callbacks":                 {Checks: "the callbacks of clCompileProgram and clLinkProgram come when the work has ended"},
		"api/link/undefined_function":        {Checks: "clLinkProgram returns CL_LINK_PROGRAM_FAILURE for a call of a function that no unit defines", Topic: utest.InvalidCall},
		"api/link/unknown_option": {
			Checks: "clLinkProgram returns CL_INVALID_LINKER_OPTIONS or CL_LINK_PROGRAM_FAILURE for an option that does not exist", Topic: utest.InvalidCall,
		},
	}
}
