package api

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A route is a way from the text of workload.cl to an executable. All must give the same results.
type route func(*utest.T) cl.Program

func init() { utest.RegisterLazily(registerBuild, "api") }

func registerBuild() {
	register := func(name string, r route, needs ...utest.Requirement) {
		utest.Register("api/build/"+name, func(t *utest.T) { runWorkload(t, r(t)) },
			utest.Needs(needs...), utest.Group("api/build"))
	}
	register("default", built(""))
	register("opt_disable", built("-cl-opt-disable"))
	register("fast_relaxed_math", built("-cl-fast-relaxed-math"))
	register("math_options", built("-cl-mad-enable -cl-no-signed-zeros -cl-finite-math-only -cl-denorms-are-zero "+
		"-cl-unsafe-math-optimizations -cl-single-precision-constant"))
	register("correctly_rounded", built("-cl-fp32-correctly-rounded-divide-sqrt"), openCL12, correctRounding)
	register("debug", built("-g"), openCL20)
	register("uniform_work_group_size", func(t *utest.T) cl.Program {
		return built(t.Caps().Std() + " -cl-uniform-work-group-size")(t)
	}, openCL20)
	for _, v := range []cl.Version{cl.MakeVersion(1, 1), cl.MakeVersion(1, 2), cl.MakeVersion(2, 0), cl.MakeVersion(3, 0), cl.MakeVersion(3, 1)} {
		register("std/CL"+v.String(), func(t *utest.T) cl.Program { return built(requireStd(t, v))(t) })
	}
	register("std/latest_opt_disable", func(t *utest.T) cl.Program {
		return built(t.Caps().Std() + " -cl-opt-disable")(t)
	}, utest.CVersion(2, 0))

	register("binary/executable", reloaded(built(""), ""))
	register("binary/opt_disable", reloaded(built("-cl-opt-disable"), "-cl-opt-disable"))
	register("binary/twice", reloaded(reloaded(built(""), ""), ""))
	register("binary/after_launch", reloaded(launched(built("")), ""))
	register("binary/linked", reloaded(linked("", kernelUnit, functionsUnit), ""), openCL12)
	register("binary/object", linked("", stored(kernelUnit, cl.ProgramBinaryTypeCompiledObject),
		stored(functionsUnit, cl.ProgramBinaryTypeCompiledObject)), openCL12)
	register("binary/library", linked("", kernelUnit, stored(library(functionsUnit), cl.ProgramBinaryTypeLibrary)), openCL12)

	register("link/one_unit", linked("", compiled("api/workload", "")), openCL12)
	register("link/two_units", linked("", kernelUnit, functionsUnit), openCL12)
	register("link/definitions_first", linked("", functionsUnit, kernelUnit), openCL12)
	register("link/opt_disable", linked("", kernelUnit, compiled("api/workload_functions", "-cl-opt-disable")), openCL12)
	register("link/library", linked("", kernelUnit, library(functionsUnit)), openCL12)
	register("link/library_of_library", linked("", library(kernelUnit, library(functionsUnit))), openCL12)
	register("link/math_options", linked("-cl-fast-relaxed-math -cl-denorms-are-zero", kernelUnit,
		linked("-create-library -enable-link-options", functionsUnit)), openCL12)
}

var correctRounding = utest.Condition("CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT", func(c *cl.Caps) bool {
	return c.Single&cl.FPCorrectlyRoundedDivideSqrt != 0
})

// requireStd returns the option for a version of OpenCL C. A device of OpenCL 3.0 need not take 2.0.
func requireStd(t *utest.T, v cl.Version) string {
	utest.Require(t, utest.CVersion(v.Major(), v.Minor()))
	if v.Major() == 2 && t.Has(openCL30) && !slices.ContainsFunc(hostapi.DeviceInfo(t, cl.DeviceOpenCLCAllVersions),
		func(n cl.NameVersion) bool { return n.Version.Major() == 2 }) {
		t.Skipf("needs OpenCL C %v", v)
	}
	return "-cl-std=CL" + v.String()
}

func built(options string) route {
	return func(t *utest.T) cl.Program {
		utest.KernelInit(t, "api/workload", "workload", options)
		return t.Program()
	}
}

// launched runs the program first, since some drivers put only what they have run into its binary.
func launched(r route) route {
	return func(t *utest.T) cl.Program {
		program := r(t)
		runWorkload(t, program)
		return program
	}
}

func compiled(file, options string) route {
	return func(t *utest.T) cl.Program {
		return ofType(t, "compiled", utest.CompileProgram(t, utest.Source(t, file), options, nil), cl.ProgramBinaryTypeCompiledObject)
	}
}

var kernelUnit, functionsUnit = compiled("api/workload_kernel", ""), compiled("api/workload_functions", "")

func linked(options string, inputs ...route) route {
	return func(t *utest.T) cl.Program {
		var programs []cl.Program
		for _, input := range inputs {
			programs = append(programs, input(t))
		}
		program := utest.LinkProgram(t, options, programs...)
		if strings.Contains(options, "-create-library") {
			return ofType(t, "library", program, cl.ProgramBinaryTypeLibrary)
		}
		return ofType(t, "linked", program, cl.ProgramBinaryTypeExecutable)
	}
}

func library(inputs ...route) route { return linked("-create-library", inputs...) }

// stored takes a compiled object or a library through its binary.
func stored(r route, kind cl.BinaryType) route {
	return func(t *utest.T) cl.Program {
		return ofType(t, "loaded", loadBinary(t, t.Context(), binaryOf(t, r(t))), kind)
	}
}

// reloaded takes an executable through its binary, which must be built with the options that it was made with.
func reloaded(r route, options string) route {
	return func(t *utest.T) cl.Program {
		program := loadBinary(t, t.Context(), binaryOf(t, r(t)))
		utest.Call(t, cl.BuildProgram(program, nil, options, nil))
		return ofType(t, "reloaded", program, cl.ProgramBinaryTypeExecutable)
	}
}

func buildOf(t *utest.T, program cl.Program) cl.ProgramBuild {
	return cl.ProgramBuild{Program: program, Device: t.Device()}
}

func ofType(t *utest.T, step string, program cl.Program, want cl.BinaryType) cl.Program {
	if t.Has(openCL12) {
		answers(t, "binary_type/"+step, buildOf(t, program), cl.ProgramBinaryType, want)
	}
	return program
}

func binaryOf(t *utest.T, program cl.Program) []byte {
	binaries := utest.Must(cl.GetProgramBinaries(program))
	if len(binaries) != 1 || len(binaries[0]) == 0 {
		t.Fatalf("the program has no binary for its one device")
	}
	return binaries[0]
}

func loadBinary(t *utest.T, c cl.Context, binary []byte) cl.Program {
	status := []cl.Status{cl.InvalidValue}
	program := utest.Own(t, utest.Must(cl.CreateProgramWithBinary(c, devices(t), [][]byte{binary}, status)))
	t.Part("binary_status", func() { utest.Equal(t, "the status of a valid binary", status[0], cl.Success) })
	return program
}
