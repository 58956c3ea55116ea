package spirv

import (
	"slices"
	"testing"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cl"
)

// PoCL 3.1 takes no SPIR-V, so a text stands in for each module, and the case ends at its first build.
func TestAModuleGetsTheOptionsOfTheRun(t *testing.T) {
	session := pocl.Session(t, kernels.FS)
	session.Caps.SPIRV = []cl.Version{cl.MakeVersion(1, 0)}
	session.BuildOptions = "-cl-opt-disable"
	for _, name := range []string{"spirv/version/1_0", "spirv/constant/defaults", "spirv/linkage/objects"} {
		var options []string
		plant.Run(session, name, func(call string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
			switch call {
			case "clCreateProgramWithIL":
				program, err := cl.CreateProgramWithSource(cl.Context(args[0].Value()), "kernel void advance(void) {}")
				icd.Memory[cl.Status](args[3].Value(), 1)[0] = cl.Success
				return uintptr(program), err
			case "clBuildProgram", "clCompileProgram":
				options = append(options, icd.GoString(args[3].Value()))
				return 0, cl.InvalidValue
			}
			return proceed()
		})
		if !slices.Equal(options, []string{session.BuildOptions}) {
			t.Errorf("%s is built with %q", name, options)
		}
	}
}
