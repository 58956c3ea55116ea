package api

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerProgramScale, "api") }

func registerProgramScale() {
	program := func(name string, body func(*utest.T), rule, checks string, options ...utest.Option) {
		utest.Helper()
		declare(name, body, rule, checks, append(options, utest.Needs(utest.Compiler), withKernel(utest.InlineKernel()))...)
	}
	program("program/many_strings", manyStrings, "clCreateProgramWithSource", "a text of over 1 MiB in 1,100 strings is copied, reported and built whole")
	program("program/near_twins", nearTwins, "clBuildProgram", "programs that differ only at the end of a long text, or of long options, are not confused")
	program("program/many_kernels", manyKernels, "clCreateKernelsInProgram", "a program has 130 kernels whose long names differ only at their ends")
	program("program/rebuild_after_launch", rebuildAfterLaunch, "clBuildProgram",
		"once its kernel has finished and been released, a program can be built again, and its kernels and binary are the new ones")
	program("link/many_inputs", manyInputs, "clLinkProgram", "a program is linked from 18 objects, one of which includes 70 headers", utest.Needs(utest.Linker))
	program("link/failure_gives_program", failedLinkGivesProgram, "clLinkProgram",
		"a link that can begin but fails returns a program, with its status and its log", utest.Needs(utest.Linker), utest.OnTopic(utest.InvalidCall))
}

func manyStrings(t *utest.T) {
	const n = 1100
	texts := lo.Times(n, func(i int) []byte { return fmt.Appendf(nil, "/* %s */ + %d\n", strings.Repeat("-", 1000), i) })
	texts[0], texts[n-1] = []byte("kernel void value(global uint *dst) { dst[0] = 0\n"), []byte("; }\n")
	source := string(slices.Concat(texts...))
	lengths := lo.Map(texts, func(text []byte, _ int) int { return len(text) })
	program := utest.Own(t, utest.Must(cl.Create[cl.Program]("clCreateProgramWithSource",
		cl.Word(t.Context()), cl.Word(n), pointersTo(texts...), cl.Slice(lengths))))
	for _, text := range texts {
		clear(text) // the driver must have its copy by now
	}
	t.Part("CL_PROGRAM_SOURCE", func() {
		got := ask(t, program, cl.ProgramSource)
		utest.Expectf(t, got == source, "got %d bytes that are not the %d which were given", len(got), len(source))
	})
	utest.Call(t, cl.BuildProgram(program, nil, "", nil))
	expectValue(t, "the sum of the strings' numbers", program, (n-1)*(n-2)/2)
}

// nearTwins is for a cache whose key has only the start of what it stands for.
func nearTwins(t *utest.T) {
	comment, padding := "// "+strings.Repeat("-", 70*kb)+"\n", repeated(400, "-D UNUSED_#=1 ")
	for _, v := range []struct{ inText, inOptions uint32 }{{1, 1}, {2, 1}, {2, 2}} {
		source := comment + fmt.Sprintf("kernel void value(global uint *dst) { dst[0] = 10 * OPTION + %d; }\n", v.inText)
		options := fmt.Sprintf("%s-D OPTION=%d", padding, v.inOptions)
		program := buildProgram(t, t.Context(), source, options)
		expectValue(t, "10 times the option, and the text's number", program, 10*v.inOptions+v.inText)
		t.Part("CL_PROGRAM_BUILD_OPTIONS", func() {
			got := ask(t, buildOf(t, program), cl.ProgramBuildOptions)
			utest.Expectf(t, got == options, "got %d bytes that are not the %d which were given", len(got), len(options))
		})
	}
}

func manyKernels(t *utest.T) {
	const n = 130
	prefix := strings.Repeat("stage_", 12)
	names := lo.Times(n, func(i int) string { return fmt.Sprint(prefix, i) })
	utest.CreateKernelFromSource(t, repeated(n, "kernel void "+prefix+"#(global uint *dst) { dst[0] = #; }\n"), names[n-1], "")
	program := t.Program()
	launchOnce(t, "the last kernel's number", 0, n-1)
	answers(t, "CL_PROGRAM_NUM_KERNELS", program, cl.ProgramNumKernels, n)
	t.Part("CL_PROGRAM_KERNEL_NAMES", func() {
		got := splitNames(ask(t, program, cl.ProgramKernelNames))
		utest.Expectf(t, sameSet(got, names), "got %d names, which lack %q", len(got), lo.Without(names, got...))
	})
	t.Part("all", func() {
		kernels := lo.KeyBy(utest.Must(cl.CreateKernelsInProgram(program)), func(k cl.Kernel) string {
			return ask(t, utest.Own(t, k), cl.KernelFunctionName)
		})
		lacking := lo.Without(names, lo.Keys(kernels)...)
		utest.Assertf(t, len(lacking) == 0, "clCreateKernelsInProgram left out %q", lacking)
		utest.UseKernel(t, kernels[names[n/2]])
		launchOnce(t, "the middle kernel's number", 0, n/2)
	})
}

// buildAgain gives the driver time, since it may let go of a command's kernel a moment after the command has completed.
func buildAgain(t *utest.T, program cl.Program, options string) {
	err := cl.BuildProgram(program, nil, options, nil)
	for deadline := time.Now().Add(overdue); errors.Is(err, cl.InvalidOperation) && time.Now().Before(deadline); {
		time.Sleep(headStart)
		err = cl.BuildProgram(program, nil, options, nil)
	}
	utest.Call(t, err)
}

func rebuildAfterLaunch(t *utest.T) {
	afterLaunch := func(event *cl.Event) {
		program := buildProgram(t, t.Context(), emptyKernel, "")
		kernel := utest.Must(cl.CreateKernel(program, "empty"))
		utest.Call(t, cl.EnqueueNDRangeKernel(t.Queue(), kernel, nil, []int{1}, nil, nil, event))
		if event != nil {
			utest.Own(t, *event)
		}
		utest.Finish(t)
		utest.Call(t, kernel.Release())
		buildAgain(t, program, "")
		answers(t, "CL_PROGRAM_BUILD_STATUS", buildOf(t, program), cl.ProgramBuildStatus, cl.BuildSuccess)
	}
	t.IndependentPart("last_command", func() { afterLaunch(nil) })
	// A kernel is deleted once no command needs it, and the event of one that has finished does not.
	t.IndependentPart("event_held", func() { afterLaunch(new(cl.Event)) })
	program := newProgram(t, t.Context(), valueKernel+"#if VALUE == 2\nkernel void second(void) {}\n#endif\n")
	for _, value := range []uint32{1, 2, 1} {
		options := fmt.Sprint("-D VALUE=", value)
		buildAgain(t, program, options)
		answers(t, "CL_PROGRAM_NUM_KERNELS", program, cl.ProgramNumKernels, int(value))
		answers(t, "CL_PROGRAM_BUILD_OPTIONS", buildOf(t, program), cl.ProgramBuildOptions, options)
		expectValue(t, "the value of the build with "+options, program, value)
		utest.Finish(t)
		t.Part("binary", func() {
			loaded := loadBinary(t, t.Context(), binaryOf(t, program))
			utest.Call(t, cl.BuildProgram(loaded, nil, options, nil))
			expectValue(t, "the value of the binary from the build with "+options, loaded, value)
		})
	}
}

func manyInputs(t *utest.T) {
	const functions, headers = 17, 70
	texts := lo.SliceToMap(lo.Range(headers), func(i int) (string, string) { return fmt.Sprintf("h%d.h", i), fmt.Sprintf("+ %d\n", 1000*i) })
	includes := strings.ReplaceAll(repeated(headers, "@include \"h#.h\"\n"), "@", "#")
	objects := []cl.Program{utest.CompileProgram(t, repeated(functions, "uint f#(void);\n")+
		"kernel void value(global uint *dst) {\n  dst[0] = 0"+repeated(functions, " + f#()")+"\n"+includes+";\n}\n", "", texts)}
	for i := range functions {
		objects = append(objects, utest.CompileProgram(t, fmt.Sprintf("uint f%d(void) { return %[1]d; }\n", i), "", nil))
	}
	expectValue(t, "the sum of the functions and the headers", utest.LinkProgram(t, "", objects...),
		functions*(functions-1)/2+1000*headers*(headers-1)/2)
}

func failedLinkGivesProgram(t *utest.T) {
	object := utest.CompileProgram(t, "uint twice(uint), other(void);\n"+storesAnswer, "", nil)
	program, err := cl.LinkProgram(t.Context(), nil, "", []cl.Program{object}, nil)
	if program != 0 {
		utest.Own(t, program)
	}
	utest.ExpectError(t, "a link with an undefined function", err, cl.LinkProgramFailure)
	utest.Assertf(t, program != 0, "clLinkProgram returned no program, so its log cannot be read")
	answers(t, "CL_PROGRAM_BUILD_STATUS", buildOf(t, program), cl.ProgramBuildStatus, cl.BuildError)
	t.Part("CL_PROGRAM_BUILD_LOG", func() { ask(t, buildOf(t, program), cl.ProgramBuildLog) })
}
