package cases_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/grouping"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/offline"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func sessionVia(t *testing.T, route harness.Route) *harness.Session {
	s := pocl.Session(t, kernels.FS)
	s.Route = route
	return s
}

func TestAFaultOnARouteShowsOnlyThere(t *testing.T) {
	faults := map[harness.Route]plant.Bug{
		harness.ViaBinary: plant.In("clCreateProgramWithBinary", plant.Zeroes(1)),
		harness.ViaLink:   plant.In("clCompileProgram", plant.Returns(cl.CompileProgramFailure)),
	}
	for _, taken := range []harness.Route{harness.ViaSource, harness.ViaBinary, harness.ViaLink} {
		s := sessionVia(t, taken)
		for faulty, bug := range faults {
			want := lo.Ternary(faulty == taken, result.Fail, result.Pass)
			if r := plant.Run(s, "compiler_rotate", bug); r.Status != want {
				t.Errorf("via %q, with a fault in %s: got %v, want %v: %s", taken, faulty, r.Status, want, r.Message)
			}
		}
	}
}

// sessionViaSPIRV claims SPIR-V for a driver that may lack it, so its tests end where the module is handed over.
func sessionViaSPIRV(t *testing.T) *harness.Session {
	s := sessionVia(t, harness.ViaSPIRV)
	s.Caps.SPIRV = []cl.Version{cl.MakeVersion(1, 0), cl.MakeVersion(1, 1)}
	tools, err := offline.Tools{}.Find()
	if err != nil || tools.Validator == "" {
		t.Fatalf("the tests need clang, llvm-spirv and spirv-val: %v", err)
	}
	s.Tools = tools
	return s
}

func TestViaSPIRVTheDriverGetsNoSource(t *testing.T) {
	for _, name := range []string{"compiler_rotate", "builtin/clz/int", "api/link/nested_headers"} {
		var calls []string
		var header []byte
		r := plant.Run(sessionViaSPIRV(t), name, func(call string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
			calls = append(calls, call)
			if call != "clCreateProgramWithIL" {
				return proceed()
			}
			header = slices.Clone(icd.Memory[byte](args[1].Value(), 8))
			return 0, cl.InvalidValue
		})
		if r.Status != result.Fail || header == nil || slices.Contains(calls, "clCreateProgramWithSource") {
			t.Fatalf("%s: %v after %v: %s", name, r.Status, calls, r.Message)
		}
		if magic, version := binary.LittleEndian.Uint32(header), binary.LittleEndian.Uint32(header[4:]); magic != 0x07230203 || version > 0x10100 {
			t.Errorf("%s: the module begins with %x", name, header)
		}
	}
}

func TestAFailureOfTheOfflineToolsIsASkip(t *testing.T) {
	for script, want := range map[string]string{
		"echo 'error: planted' >&2; exit 1": "error: planted",
		"kill -SEGV $$":                     "segmentation fault",
		"echo text":                         "its output is no module",
		`printf '\003\002\043\007\000\000\001\000%012d' 0`: "spirv-val",
	} {
		s := sessionViaSPIRV(t)
		s.Tools.Translator = filepath.Join(t.TempDir(), "translator")
		lo.Must0(os.WriteFile(s.Tools.Translator, []byte("#!/bin/sh\n"+script), 0o777))
		r := plant.Run(s, "compiler_rotate", nil)
		if r.Status != result.Skip || !strings.Contains(r.Message, "not the driver's fault") || !strings.Contains(r.Message, want) {
			t.Errorf("%s: got %v: %s", script, r.Status, r.Message)
		}
	}
}

func TestACaseSkipsOnlyTheRoutesByWhichItsRuleDoesNotHold(t *testing.T) {
	binary, link, spirv := harness.ViaBinary, harness.ViaLink, harness.ViaSPIRV
	for name, c := range map[string]struct {
		body    func(*harness.Case)
		skipped []harness.Route
	}{
		"macros":  {registry.Lookup("language/macro/limits").Run, []harness.Route{spirv}},
		"uniform": {func(c *harness.Case) { grouping.RequireUniform((*utest.T)(c)) }, []harness.Route{binary, spirv}},
		"source":  {func(c *harness.Case) { utest.RequireSource((*utest.T)(c)) }, []harness.Route{binary, link, spirv}},
	} {
		for _, route := range []harness.Route{binary, link, spirv} {
			r := sessionVia(t, route).Run(name, c.body, harness.Setup{})
			if strings.Contains(r.Message, "not by the route") != slices.Contains(c.skipped, route) {
				t.Errorf("%s via %s: got %v: %s", name, route, r.Status, r.Message)
			}
		}
	}
}

func TestBuildAgainHandsOverTheModuleBeforeTheDriverGetsIt(t *testing.T) {
	var handed []byte
	var same bool
	watch := func(call string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
		if call != "clCreateProgramWithIL" {
			return proceed()
		}
		same = len(handed) > 0 && slices.Equal(handed, icd.Memory[byte](args[1].Value(), int(args[2].Value())))
		return 0, cl.InvalidValue
	}
	r := sessionViaSPIRV(t).Run("again", func(c *harness.Case) {
		c.BuildAgain("kernel void k(void) {}", "", func(module []byte) { handed = module })
	}, harness.Setup{Watch: watch})
	if !same {
		t.Errorf("%d bytes were handed over: %s", len(handed), r.Message)
	}
}
