package utest_test

import (
	"math"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// stores returns a case whose kernel runs a statement, after which out[0] should hold a value.
func stores[E any](typ, statement, options string, want E) func(*utest.T) {
	return func(t *utest.T) {
		utest.CreateKernelFromSource(t, "kernel void k(global "+typ+" *out) { "+statement+" }", "k", options)
		out := utest.CreateOutput(t, []E{want})
		utest.SetArgs(t, out)
		utest.NDRange(t, utest.Range{1}, nil)
		utest.CheckBuffer(t, "out", out, []E{want})
	}
}

// signs is an element-wise case whose kernel is wrong for each operand whose bits are at least those of from.
func signs(name, from, options string, more ...utest.Option) func(*utest.T) {
	return registered(name, utest.Unary(func(x float32) uint32 { return math.Float32bits(x) >> 31 }, func(t *utest.T, in []float32) []uint32 {
		const source = "kernel void k(global uint *p) { p += get_global_id(0); *p = (*p & 0x7fffffff) >= FROM ? 7 : *p >> 31; }"
		utest.CreateKernelFromSource(t, source, "k", options+" -D FROM="+from)
		data := utest.CreateBufferFrom(t, cl.MemReadWrite, utest.View[uint32](in))
		utest.SetArgs(t, data)
		utest.NDRange(t, utest.Range{len(in)}, nil)
		return utest.ReadBuffer(t, data)
	}), more...)
}

func TestVerdictsFollowTheBuildOptions(t *testing.T) {
	const finite, fast = "-cl-finite-math-only", "-cl-fast-relaxed-math"
	const pass, fail, skip = result.Pass, result.Fail, result.Skip
	const infinity, largest = "0x7f800000", "0x7f7fffff"
	onlyNaN := utest.Where1(func(x float32) bool { return math.IsNaN(float64(x)) })
	d := pocl.Device(t)
	for name, c := range map[string]struct {
		body                func(*utest.T)
		usual, finite, fast result.Status
		noted               bool // under fast maths
	}{
		"a wrong infinity":            {stores("float", "*out = 1;", "", float32(math.Inf(1))), fail, pass, pass, false},
		"a wrong float":               {stores("float", "*out = 1;", "", float32(2)), fail, fail, pass, true},
		"a float never stored":        {stores("float", "", "", float32(2)), fail, fail, fail, false},
		"a wrong integer":             {stores("int", "*out = 1;", "", int32(2)), fail, fail, fail, false},
		"the case's own fast maths":   {stores("float", "*out = 1;", fast, float32(2)), fail, fail, pass, true},
		"wrong for NaN":               {signs("options/nan", infinity, ""), fail, pass, pass, false},
		"wrong for a number":          {signs("options/number", largest, ""), fail, fail, fail, false},
		"the case's own finite maths": {signs("options/own", infinity, finite), pass, pass, pass, false},
		"no other input than NaN":     {signs("options/only_nan", infinity, "", onlyNaN), fail, skip, skip, false},
	} {
		for options, want := range map[string]result.Status{"": c.usual, finite: c.finite, fast: c.fast} {
			session := harness.NewSession(d.Handle(), d.Caps, nil, harness.Options{Seed: 1, BuildOptions: options})
			r := session.Run(name, func(h *harness.Case) { c.body((*utest.T)(h)) }, harness.Setup{}).Result
			session.Close()
			noted := strings.Contains(strings.Join(r.Notes, "\n"), "unsafe maths")
			if r.Status != want || noted != (c.noted && options == fast) {
				t.Errorf("%s, under %q: got %v, want %v: %s %q", name, options, r.Status, want, r.Message, r.Notes)
			}
		}
	}
}

// PoCL 3.1 takes no SPIR-V, so a program from source stands in for the module's.
func TestVerdictsFollowTheOptionsOfAModule(t *testing.T) {
	for options, want := range map[string]result.Status{"": result.Fail, "-cl-finite-math-only": result.Pass} {
		var standIn cl.Program
		watch := func(call string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
			if call == "clCreateProgramWithIL" {
				icd.Memory[int32](args[3].Value(), 1)[0] = 0 // errcode_ret
				return uintptr(standIn), nil
			}
			return proceed()
		}
		r := pocl.Session(t, nil).Run("module", func(h *harness.Case) {
			t, infinity := (*utest.T)(h), []float32{float32(math.Inf(1))}
			standIn = utest.Must(cl.CreateProgramWithSource(t.Context(), "kernel void k(global float *out) { *out = 1; }"))
			utest.CreateKernelFromIL(t, []byte{3, 2, 0x23, 7}, "k", options)
			out := utest.CreateOutput(t, infinity)
			utest.SetArgs(t, out)
			utest.NDRange(t, utest.Range{1}, nil)
			utest.CheckBuffer(t, "out", out, infinity)
		}, harness.Setup{Watch: watch})
		if r.Status != want {
			t.Errorf("under %q: got %v, want %v: %s", options, r.Status, want, r.Message)
		}
	}
}
