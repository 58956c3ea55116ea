package api

import (
	"slices"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const brokenKernel = "kernel void broken(void) { undeclared_name = 1; }\n"

// pointersTo is a list of addresses, as C takes strings or binaries.
func pointersTo(data ...[]byte) cl.Arg {
	addresses := make([]*byte, len(data))
	for i := range data {
		addresses[i] = &data[i][0]
	}
	return cl.Slice(addresses)
}

func oneString(*callObjects) cl.Arg { return pointersTo([]byte(emptyKernel + "\x00")) }

func programOf(source string) argument {
	return func(s *callObjects) cl.Arg { return cl.Word(newProgram(s.t, s.t.Context(), source)) }
}

func builtProgram(s *callObjects) cl.Arg {
	s.bareKernel("probe")
	return cl.Word(s.t.Program())
}

func programWithKernel(s *callObjects) cl.Arg {
	program := buildProgram(s.t, s.t.Context(), emptyKernel, "")
	newKernel(s.t, program, "empty")
	return cl.Word(program)
}

func probeBinary(s *callObjects) []byte { return binaryOf(s.t, cl.Program(builtProgram(s).Value())) }

func binaryProgram(s *callObjects) cl.Arg {
	return cl.Word(loadBinary(s.t, s.t.Context(), probeBinary(s)))
}

func compiledProgram(s *callObjects) cl.Arg {
	return cl.Slice([]cl.Program{utest.CompileProgram(s.t, emptyKernel, "", nil)})
}

func compiledAndNot(s *callObjects) cl.Arg {
	return cl.Slice([]cl.Program{utest.CompileProgram(s.t, emptyKernel, "", nil), newProgram(s.t, s.t.Context(), "void unused(void) {}\n")})
}

// uncompilable is a program from source that does not ask for a compiler first.
func uncompilable(s *callObjects) cl.Arg {
	return cl.Word(utest.Own(s.t, utest.Must(cl.CreateProgramWithSource(s.t.Context(), emptyKernel))))
}

func foreignHeader(s *callObjects) cl.Arg {
	return cl.Slice([]cl.Program{newProgram(s.t, hostapi.NewContext(s.t), "#define UNUSED\n")})
}

func foreignBuffer(s *callObjects) cl.Arg {
	return cl.Slice([]cl.Mem{utest.Own(s.t, utest.Must(cl.CreateBuffer(hostapi.NewContext(s.t), cl.MemReadWrite, 64, nil)))})
}

func kernelWithQueue(s *callObjects) cl.Arg {
	utest.CreateKernelFromSource(s.t, "kernel void parent(queue_t queue) {}\n", "parent", s.t.Caps().Std())
	return cl.Word(s.t.Kernel())
}

// nullObjectFor spoils an argument of a kernel that takes an image and a sampler.
func nullObjectFor(name string, index int, allowed ...cl.Status) flaw {
	utest.Helper()
	return bad(name, with{
		"index": word(index), "size": word(8), "ptr": list(0),
		"kernel": only(utest.Images, func(s *callObjects) cl.Arg {
			utest.CreateKernelFromSource(s.t, "kernel void sample(read_only image2d_t image, sampler_t sampler) {}\n", "sample", "")
			return cl.Word(s.t.Kernel())
		}),
	}, allowed...).needing("images").inOwnKernel()
}

var (
	notABinary = slices.Repeat([]byte("This is no binary. "), 20)

	deviceListFlaws = []flaw{
		invalidValue("count_without_devices", with{"device_list": null}),
		invalidValue("devices_without_count", with{"num_devices": word(0)}),
		bad("null_device", with{"device_list": list[cl.Device](0)}, cl.InvalidDevice),
	}
	attachedKernel = bad("attached_kernel", with{"program": programWithKernel}, cl.InvalidOperation)
	unknownOption  = with{"options": text("-cl-no-such-option")}
	noCompiler     = utest.Condition("a device without a compiler", func(c *cl.Caps) bool { return c.NoCompiler })
	lacksCompiler  = bad("no_compiler", with{"program": only(noCompiler, uncompilable)}, cl.CompilerNotAvailable).needing(utest.NamesOf(noCompiler)...)
	// The errors for a header or an argument of another context, and for a local size of 0, came with the text of OpenCL 3.1.
	openCL31 = utest.Version(3, 1)
)

var programCalls = []entryPoint{
	{
		name: "clCreateProgramWithSource", release: "clReleaseProgram", parameters: "context count strings lengths",
		valid: with{"strings": oneString, "lengths": null},
		flaws: []flaw{
			invalidValue("count_0", with{"count": word(0)}),
			invalidValue("null_list", with{"strings": null}),
			invalidValue("null_string", with{"strings": list(0)}),
		},
	},
	{
		name: "clCreateProgramWithBinary", release: "clReleaseProgram",
		parameters: "context num_devices device_list lengths binaries binary_status",
		valid: with{
			"lengths":       func(s *callObjects) cl.Arg { return cl.Slice([]int{len(probeBinary(s))}) },
			"binaries":      func(s *callObjects) cl.Arg { return pointersTo(probeBinary(s)) },
			"binary_status": null,
		},
		flaws: slices.Concat(deviceListFlaws, []flaw{
			invalidValue("null_lengths", with{"lengths": null}),
			invalidValue("length_0", with{"lengths": list(0)}),
			invalidValue("null_list", with{"binaries": null}),
			invalidValue("null_binary", with{"binaries": list(0)}),
		}),
	},
	{
		name: "clBuildProgram", parameters: "program num_devices device_list options pfn_notify user_data",
		flaws: slices.Concat(deviceListFlaws, []flaw{
			strayUserData, attachedKernel, lacksCompiler,
			// A build with such an option has also failed.
			bad("unknown_option", unknownOption, cl.InvalidBuildOptions, cl.BuildProgramFailure),
			bad("unknown_language_version", with{"options": text("-cl-std=CL9.9")}, cl.InvalidBuildOptions, cl.BuildProgramFailure),
		}),
	},
	{
		name:       "clCompileProgram",
		parameters: "program num_devices device_list options num_headers headers header_names pfn_notify user_data",
		valid:      with{"num_headers": null, "headers": null, "header_names": null},
		flaws: slices.Concat(deviceListFlaws, []flaw{
			strayUserData, attachedKernel, lacksCompiler,
			bad("header_of_another_context", with{"num_headers": only(openCL31, word(1)), "headers": foreignHeader, "header_names": oneString},
				cl.InvalidContext).needing(utest.NamesOf(openCL31)...),
			bad("unknown_option", unknownOption, cl.InvalidCompilerOptions, cl.CompileProgramFailure),
			bad("broken_source", with{"program": programOf(brokenKernel)}, cl.CompileProgramFailure),
			bad("binary_for_source", with{"program": binaryProgram}, cl.InvalidOperation),
			invalidValue("count_without_headers", with{"num_headers": word(1)}),
			invalidValue("headers_without_count", with{"headers": listOf("program"), "header_names": oneString}),
		}),
	},
	{
		name: "clLinkProgram", release: "clReleaseProgram",
		parameters: "context num_devices device_list options count inputs pfn_notify user_data",
		valid:      with{"inputs": compiledProgram},
		needs:      []utest.Requirement{utest.Linker}, // without one, CL_LINKER_NOT_AVAILABLE is as right as any other error
		flaws: slices.Concat(deviceListFlaws, []flaw{
			strayUserData,
			invalidValue("inputs_without_count", with{"count": word(0)}),
			invalidValue("count_without_inputs", with{"inputs": null}),
			bad("null_input", with{"inputs": list[cl.Program](0)}, cl.InvalidProgram),
			bad("uncompiled_input_beside_a_compiled_one", with{"count": word(2), "inputs": compiledAndNot}, cl.InvalidOperation),
		}),
	},
}

var kernelCalls = []entryPoint{
	{
		name: "clCreateKernel", release: "clReleaseKernel", parameters: "program name",
		valid: with{"program": builtProgram, "name": text("probe")},
		flaws: []flaw{
			invalidValue("null_name", with{"name": null}),
			bad("unknown_name", with{"name": text("probe2")}, cl.InvalidKernelName),
			bad("start_of_a_name", with{"name": text("prob")}, cl.InvalidKernelName),
			bad("unbuilt_program", with{"program": same("program"), "name": text("empty")}, cl.InvalidProgramExecutable),
		},
	},
	{
		// Without a list for them, the kernels are only counted.
		name: "clCreateKernelsInProgram", parameters: "program count kernels ptr",
		valid: with{"program": builtProgram, "count": null, "kernels": null},
		flaws: []flaw{
			invalidValue("short_list", with{"count": word(1), "kernels": same("param_value")}),
			bad("unbuilt_program", with{"program": same("program")}, cl.InvalidProgramExecutable),
		},
	},
	{
		// The kernel takes a buffer, local memory and a uint.
		name: "clSetKernelArg", parameters: "kernel index size ptr", valid: with{"index": word(2), "size": word(4)},
		flaws: []flaw{
			bad("index_past_end", with{"index": word(3)}, cl.InvalidArgIndex),
			nullObjectFor("null_image", 0, cl.InvalidMemObject, cl.InvalidArgValue),
			nullObjectFor("null_sampler", 1, cl.InvalidSampler, cl.InvalidArgValue),
			// Such a buffer is also "not valid for the kernel argument".
			bad("buffer_of_another_context", with{"index": word(0), "size": only(openCL31, word(icd.SizeOf[cl.Mem]())), "ptr": foreignBuffer},
				cl.InvalidContext, cl.InvalidMemObject).needing(utest.NamesOf(openCL31)...),
			bad("null_queue", with{"kernel": only(deviceEnqueue, kernelWithQueue), "index": word(0), "size": word(icd.SizeOf[cl.Queue]()), "ptr": list(0)},
				cl.InvalidDeviceQueue).needing(utest.NamesOf(deviceEnqueue)...).inOwnKernel(),
			bad("short_scalar", with{"size": word(2)}, cl.InvalidArgSize),
			bad("long_scalar", with{"size": word(8)}, cl.InvalidArgSize),
			bad("short_buffer_handle", with{"index": word(0), "ptr": listOf("buffer")}, cl.InvalidArgSize),
			// "This error condition does not apply if the platform associated with kernel is OpenCL 3.1 or newer."
			bad("local_size_0", with{"index": word(1), "size": only(platformBefore(3, 1), null), "ptr": null}, cl.InvalidArgSize),
		},
	},
}
