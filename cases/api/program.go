package api

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerProgram, "api") }

func registerProgram() {
	for name, body := range map[string]func(*utest.T){
		"info":                    programInfo,
		"build_info":              buildInfo,
		"strings":                 sourceStrings,
		"definitions":             definitions,
		"include_path":            includePath,
		"warnings":                warnings,
		"rebuild":                 rebuild,
		"failed_build":            failedBuild,
		"callback":                buildCallback,
		"unload_compiler":         unloadCompiler,
		"binary_in_other_context": binaryInOtherContext,
		"invalid_binary":          invalidBinary,
		"built_in_kernels":        builtInKernels,
	} {
		utest.Register("api/program/"+name, body, utest.Needs(openCL12))
	}
}

// valueKernel stores whatever the macro VALUE is.
const valueKernel = "kernel void value(global uint *dst) { dst[0] = VALUE; }\n"

// expectValue runs a program's kernel named value, and leaves no kernel attached to the program.
func expectValue(t *utest.T, what string, program cl.Program, want uint32) {
	kernel := utest.Must(cl.CreateKernel(program, "value"))
	defer func() { utest.Call(t, kernel.Release()) }()
	utest.UseKernel(t, kernel)
	launchOnce(t, what, 0, want)
}

func programInfo(t *utest.T) {
	p := newProgram(t, t.Context(), emptyKernel)
	answers(t, "CL_PROGRAM_CONTEXT", p, cl.ProgramContext, t.Context())
	answers(t, "CL_PROGRAM_NUM_DEVICES", p, cl.ProgramNumDevices, 1)
	answers(t, "CL_PROGRAM_DEVICES", p, cl.ProgramDevices, devices(t))
	answers(t, "CL_PROGRAM_SOURCE", p, cl.ProgramSource, emptyKernel)
	answers(t, "sizes_before_build", p, cl.ProgramBinarySizes, []int{0})
	counted(t, "CL_PROGRAM_REFERENCE_COUNT", p, cl.ProgramReferenceCount)
	if t.Has(openCL21) {
		answers(t, "CL_PROGRAM_IL", p, cl.ProgramIL, []byte{})
	}
	utest.Call(t, cl.BuildProgram(p, nil, "", nil))
	answers(t, "source_after_build", p, cl.ProgramSource, emptyKernel)
	answers(t, "CL_PROGRAM_NUM_KERNELS", p, cl.ProgramNumKernels, 1)
	answers(t, "CL_PROGRAM_KERNEL_NAMES", p, cl.ProgramKernelNames, "empty")
	satisfies(t, "CL_PROGRAM_BINARY_SIZES", p, cl.ProgramBinarySizes, "one size above 0",
		func(s []int) bool { return len(s) == 1 && s[0] > 0 })
}

func buildInfo(t *utest.T) {
	const options = "-D VALUE=1 -w"
	b := buildOf(t, newProgram(t, t.Context(), valueKernel))
	answers(t, "before/status", b, cl.ProgramBuildStatus, cl.BuildNone)
	answers(t, "before/options", b, cl.ProgramBuildOptions, "")
	answers(t, "before/log", b, cl.ProgramBuildLog, "")
	answers(t, "before/binary_type", b, cl.ProgramBinaryType, cl.ProgramBinaryTypeNone)
	utest.Call(t, cl.BuildProgram(b.Program, devices(t), options, nil))
	answers(t, "after/status", b, cl.ProgramBuildStatus, cl.BuildSuccess)
	answers(t, "after/options", b, cl.ProgramBuildOptions, options)
	t.Part("after/log", func() { ask(t, b, cl.ProgramBuildLog) })
	answers(t, "after/binary_type", b, cl.ProgramBinaryType, cl.ProgramBinaryTypeExecutable)
}

// sourceStrings splits a text within its tokens. A string ends at its length or, where that is 0, at its zero byte.
func sourceStrings(t *utest.T) {
	utest.Require(t, utest.Compiler)
	const want = "kernel void value(global uint *dst) { dst[0] = 1234; }"
	strs := pointersTo([]byte("kernel void valNOT THIS"), []byte("ue(global uint *dst) { dst[0] = 12\x00"),
		[]byte("\x00"), []byte("34; }#error nor this"))
	lengths := []int{len("kernel void val"), 0, 0, len("34; }")}
	program := utest.Own(t, utest.Must(cl.Create[cl.Program]("clCreateProgramWithSource",
		cl.Word(t.Context()), cl.Word(len(lengths)), strs, cl.Slice(lengths))))
	answers(t, "CL_PROGRAM_SOURCE", program, cl.ProgramSource, want)
	utest.Call(t, cl.BuildProgram(program, nil, "", nil))
	expectValue(t, "the number that spans two strings", program, 1234)
}

func definitions(t *utest.T) {
	const options = " -D FLAG  -D SUM=(20+FLAG) -D EQUAL=(3==3) -D VALUE=SUM*100+EQUAL "
	expectValue(t, options, buildProgram(t, t.Context(), valueKernel, options), 2101)
}

// includePath searches two folders, in the order given. A header that changes between builds must be read again.
func includePath(t *utest.T) {
	root := includeFolder(t, "oclutest-include-")
	write := func(folder, name, text string) {
		utest.Call(t, os.MkdirAll(filepath.Join(root, folder), 0o700))
		utest.Call(t, os.WriteFile(filepath.Join(root, folder, name), []byte(text+"\n"), 0o600))
	}
	write("first", "tens.h", "#define TENS 10")
	write("second", "tens.h", "#define TENS 90")
	write("second", "value.h", "#define VALUE (TENS + 2)")
	const source = "#include \"tens.h\"\n#include \"value.h\"\n" + valueKernel
	options := "-I " + root + "/first -I " + root + "/second"
	expectValue(t, "the headers' value", buildProgram(t, t.Context(), source, options), 12)
	t.Part("changed_header", func() {
		write("first", "tens.h", "#define TENS 30")
		expectValue(t, "the value after a header has changed", buildProgram(t, t.Context(), source, options), 32)
	})
}

// warnings checks that both options are taken. No text is sure to draw a warning, or to draw none.
func warnings(t *utest.T) {
	for _, option := range []string{"-w", "-Werror"} {
		t.Part(option[1:], func() {
			program := buildProgram(t, t.Context(), emptyKernel, option)
			answers(t, "status", buildOf(t, program), cl.ProgramBuildStatus, cl.BuildSuccess)
		})
	}
}

// rebuild builds one program object again with other options. A launch may hold on to its kernel for as long as the
// driver likes, which would forbid the build, so no kernel runs before the end.
func rebuild(t *utest.T) {
	again := func(program cl.Program) {
		utest.Call(t, cl.BuildProgram(program, nil, "-D VALUE=1", nil))
		answers(t, "options", buildOf(t, program), cl.ProgramBuildOptions, "-D VALUE=1")
		expectValue(t, "the value of the second build", program, 1)
	}
	t.Part("after_success", func() {
		program := buildProgram(t, t.Context(), valueKernel, "-D VALUE=2")
		utest.Call(t, utest.Must(cl.CreateKernel(program, "value")).Release())
		again(program)
	})
	t.Part("after_failure", func() {
		program := newProgram(t, t.Context(), valueKernel)
		utest.ExpectError(t, "a build without the macro", cl.BuildProgram(program, nil, "", nil), cl.BuildProgramFailure)
		again(program)
	})
}

func failedBuild(t *utest.T) {
	b := buildOf(t, newProgram(t, t.Context(), brokenKernel))
	utest.ExpectError(t, "a build of a broken text", cl.BuildProgram(b.Program, nil, "", nil), cl.BuildProgramFailure)
	answers(t, "status", b, cl.ProgramBuildStatus, cl.BuildError)
	t.Part("log", func() { ask(t, b, cl.ProgramBuildLog) })
	t.Part("kernel", func() {
		_, err := cl.CreateKernel(b.Program, "broken")
		utest.ExpectError(t, "a kernel of a program that failed to build", err, cl.InvalidProgramExecutable)
	})
}

// A buildNotice is what the callback of a build, a compilation or a link saw.
type buildNotice struct {
	program cl.Program
	status  cl.BuildStatus
	err     error // of the query for that status
}

// notified makes a call with a callback, which must come once the work has ended and can be seen to have.
func notified(t *utest.T, want cl.BuildStatus, call func(notify func(cl.Program)) cl.Program) cl.Program {
	notices := make(chan buildNotice, 1)
	program := call(func(p cl.Program) {
		status, err := cl.Info(buildOf(t, p), cl.ProgramBuildStatus)
		notices <- buildNotice{p, status, err}
	})
	got := receive(t, "the callback", notices, patience)
	utest.Equal(t, "the callback's program and its status then", got, buildNotice{program, want, nil})
	return program
}

func buildCallback(t *utest.T) {
	build := func(source string, want cl.BuildStatus) cl.Program {
		return notified(t, want, func(notify func(cl.Program)) cl.Program {
			program := newProgram(t, t.Context(), source)
			// A driver that builds before it returns reports a failure both ways.
			if err := cl.BuildProgram(program, nil, "-D VALUE=1", notify); want == cl.BuildSuccess ||
				!errors.Is(err, cl.BuildProgramFailure) {
				utest.Call(t, err)
			}
			return program
		})
	}
	t.Part("success", func() { expectValue(t, "the value", build(valueKernel, cl.BuildSuccess), 1) })
	t.Part("failure", func() { build(brokenKernel, cl.BuildError) })
}

// unloadCompiler checks that the hint harms neither a program that was built nor the next build.
func unloadCompiler(t *utest.T) {
	earlier := buildProgram(t, t.Context(), valueKernel, "-D VALUE=1")
	utest.Call(t, cl.UnloadPlatformCompiler(t.Platform()))
	expectValue(t, "a program from before", earlier, 1)
	expectValue(t, "a program from after", buildProgram(t, t.Context(), valueKernel, "-D VALUE=2"), 2)
}

func binaryInOtherContext(t *utest.T) {
	utest.CreateKernel(t, "api/advance")
	c := hostapi.NewContext(t)
	program := loadBinary(t, c, binaryOf(t, t.Program()))
	utest.Call(t, cl.BuildProgram(program, nil, "", nil))
	advanceIn(t, c, queueIn(t, c, t.Device()), program)
}

// invalidBinary loads text. Both the call that loads a binary and the one that builds it may be the one to refuse.
func invalidBinary(t *utest.T) {
	status := []cl.Status{cl.Success}
	program, err := cl.CreateProgramWithBinary(t.Context(), devices(t), [][]byte{notABinary}, status)
	if err == nil {
		err = cl.BuildProgram(utest.Own(t, program), nil, "", nil)
	} else {
		t.Part("binary_status", func() { utest.Equal(t, "the status of the binary", status[0], cl.InvalidBinary) })
	}
	utest.ExpectError(t, "text for a binary", err, cl.InvalidBinary)
}

// builtInKernels makes a program of each kernel that the device lists. What they compute is up to the vendor.
func builtInKernels(t *utest.T) {
	t.Part("unknown_name", func() {
		_, err := cl.CreateProgramWithBuiltInKernels(t.Context(), devices(t), "no_such_kernel")
		utest.ExpectError(t, "a name that the device does not list", err, cl.InvalidValue)
	})
	for _, name := range splitNames(ask(t, t.Device(), cl.DeviceBuiltInKernels)) {
		t.Part(name, func() {
			program := utest.Own(t, utest.Must(cl.CreateProgramWithBuiltInKernels(t.Context(), devices(t), name)))
			answers(t, "CL_PROGRAM_CONTEXT", program, cl.ProgramContext, t.Context())
			t.Advisory("clCreateKernel asks for a successfully built executable, and nothing says that built-in kernels are one", func() {
				kernel := newKernel(t, program, name)
				answers(t, "CL_KERNEL_FUNCTION_NAME", kernel, cl.KernelFunctionName, name)
				t.IndependentPart("CL_KERNEL_GLOBAL_WORK_SIZE", func() {
					ask(t, cl.KernelWorkGroup{Kernel: kernel, Device: t.Device()}, cl.KernelGlobalWorkSize)
				})
			})
		})
	}
}
