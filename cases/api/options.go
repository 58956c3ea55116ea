package api

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerOptions, "api") }

// What api/build leaves out of the standard options: the other spellings, the separate steps, and the effects that are
// required.
func registerOptions() {
	option := func(name string, body func(*utest.T), rule, checks string, options ...utest.Option) {
		utest.Helper()
		declare("option/"+name, body, rule, checks, append(options, utest.Needs(utest.Compiler), withKernel(utest.InlineKernel()))...)
	}
	option("quoted_include_path", quotedIncludePath, "preprocessor-options", "the folder after -I may be in double quotes, and may then have a space",
		utest.Needs(openCL30), skipsWithout("a temporary folder"))
	option("single_precision_constant", singlePrecisionConstant, "math-intrinsics-options", "with -cl-single-precision-constant, 0.1 is a float", utest.Needs(utest.FP64))
	option("no_subgroup_ifp", takesOption("-cl-no-subgroup-ifp"), "optimization-options", "a program builds with -cl-no-subgroup-ifp", utest.Needs(openCL21))
	option("strict_aliasing", strictAliasing, "optimization-options", "a program builds with -cl-strict-aliasing; if not, that is a note, since OpenCL 1.1 deprecates it")
	option("uniform_work_group_size", uniformGroupsOnly, "optimization-options",
		"with -cl-uniform-work-group-size, a local size that does not divide the range gets CL_INVALID_WORK_GROUP_SIZE",
		utest.Needs(openCL20, groupsOfFour), utest.OnTopic(utest.InvalidCall))
	option("compile", compileOptions, "compiler-options", "clCompileProgram takes each option of clBuildProgram", utest.Needs(utest.Linker), skipsWithout("a temporary folder"))
	option("link", linkOptions, "program-linking-options", "clLinkProgram takes each option for linking an executable", utest.Needs(utest.Linker))
}

// includeFolder returns a new folder for -I, with slashes on Windows too, since options may take a backslash for an escape.
func includeFolder(t *utest.T, pattern string) string {
	if strings.ContainsAny(filepath.ToSlash(os.TempDir()), " \t\"'\\") {
		t.Skipf("needs a temporary folder whose name can be an option; %q cannot", os.TempDir())
	}
	folder := utest.Must(os.MkdirTemp("", pattern))
	t.Cleanup(func() { utest.Call(t, os.RemoveAll(folder)) })
	return filepath.ToSlash(folder)
}

// folderWithHeader returns a new folder, whose value.h defines FROM_HEADER as 40.
func folderWithHeader(t *utest.T, pattern string) string {
	folder := includeFolder(t, pattern)
	utest.Call(t, os.WriteFile(filepath.Join(folder, "value.h"), []byte("#define FROM_HEADER 40\n"), 0o600))
	return folder
}

const includesValue = "#include \"value.h\"\n" + valueKernel

func quotedIncludePath(t *utest.T) {
	for _, name := range []string{"plain", "with space"} {
		t.IndependentPart(strings.ReplaceAll(name, " ", "_"), func() {
			options := `-I "` + folderWithHeader(t, "oclutest-"+name) + `" -D VALUE=FROM_HEADER`
			expectValue(t, "the header's value", buildProgram(t, t.Context(), includesValue, options), 40)
		})
	}
}

func singlePrecisionConstant(t *utest.T) {
	const source = "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#define VALUE ((double)0.1 == (double)0.1f)\n" + valueKernel
	expectValue(t, "whether 0.1 equals 0.1f", buildProgram(t, t.Context(), source, "-cl-single-precision-constant"), 1)
}

func takesOption(option string) func(*utest.T) {
	return func(t *utest.T) {
		answers(t, "CL_PROGRAM_BUILD_STATUS", buildOf(t, buildProgram(t, t.Context(), emptyKernel, option)), cl.ProgramBuildStatus, cl.BuildSuccess)
	}
}

func strictAliasing(t *utest.T) {
	t.Advisory("OpenCL 1.1 deprecates the option, and its text no longer has it", func() { takesOption("-cl-strict-aliasing")(t) })
}

func uniformGroupsOnly(t *utest.T) {
	kernel := newKernel(t, buildProgram(t, t.Context(), emptyKernel, t.Caps().Std()+" -cl-uniform-work-group-size"), "empty")
	err := cl.EnqueueNDRangeKernel(t.Queue(), kernel, nil, []int{7}, []int{2}, nil, nil)
	utest.ExpectError(t, "7 work-items in groups of 2", err, cl.InvalidWorkGroupSize)
}

var relaxingOptions = []string{
	"-cl-denorms-are-zero", "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations", "-cl-finite-math-only", "-cl-fast-relaxed-math",
}

func compileOptions(t *utest.T) {
	t.IndependentPart("preprocessor", func() {
		options := "-I " + folderWithHeader(t, "oclutest-") + " -D ONE -D VALUE=FROM_HEADER+ONE"
		expectValue(t, "the macros' value", utest.LinkProgram(t, "", utest.CompileProgram(t, includesValue, options, nil)), 41)
	})
	if t.Has(openCL30) {
		t.IndependentPart("quoted_include_path", func() {
			options := `-I "` + folderWithHeader(t, "oclutest-") + `" -D VALUE=FROM_HEADER`
			ofType(t, "compiled", utest.CompileProgram(t, includesValue, options, nil), cl.ProgramBinaryTypeCompiledObject)
		})
	}
	compiles := func(name string, needs utest.Requirement, options ...string) {
		if t.Has(needs) {
			t.IndependentPart(name, func() {
				ofType(t, "compiled", utest.CompileProgram(t, emptyKernel, strings.Join(options, " "), nil), cl.ProgramBinaryTypeCompiledObject)
			})
		}
	}
	compiles("math", openCL12, append([]string{"-cl-single-precision-constant", "-cl-mad-enable"}, relaxingOptions...)...)
	compiles("diagnostics", openCL12, "-w", "-Werror", "-cl-kernel-arg-info", "-cl-std=CL1.1")
	for _, v := range []cl.Version{cl.MakeVersion(1, 2), cl.MakeVersion(2, 0)} {
		t.IndependentPart("CL"+v.String(), func() {
			ofType(t, "compiled", utest.CompileProgram(t, emptyKernel, requireStd(t, v), nil), cl.ProgramBinaryTypeCompiledObject)
		})
	}
	compiles("correct_rounding", correctRounding, "-cl-fp32-correctly-rounded-divide-sqrt")
	compiles("since_2.0", openCL20, "-g", "-cl-uniform-work-group-size", t.Caps().Std())
	compiles("since_2.1", openCL21, "-cl-no-subgroup-ifp")
	compiles("CL3.0", utest.CVersion(3, 1), "-cl-std=CL3.0") // on an earlier device, since_2.0 has it
}

func linkOptions(t *utest.T) {
	object, options := utest.CompileProgram(t, emptyKernel, "", nil), slices.Clone(relaxingOptions)
	if t.Has(openCL21) {
		options = append(options, "-cl-no-subgroup-ifp")
	}
	for _, option := range options {
		t.IndependentPart(option[1:], func() { ofType(t, "linked", utest.LinkProgram(t, option, object), cl.ProgramBinaryTypeExecutable) })
	}
}
