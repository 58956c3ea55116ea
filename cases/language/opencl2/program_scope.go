package opencl2

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerProgramScope, "language") }

func registerProgramScope() {
	needs := utest.Needs(utest.Feature("__opencl_c_program_scope_global_variables"))
	utest.Register("language/program_scope/initial", func(t *utest.T) { newVariables(t).check("at first") }, needs)
	utest.Register("language/program_scope/kept", func(t *utest.T) {
		v := newVariables(t)
		for range 3 {
			v.change()
			v.check("after a change by another kernel")
		}
	}, needs)
	utest.Register("language/program_scope/separate", func(t *utest.T) {
		first, second := newVariables(t), newVariables(t)
		first.change()
		second.check("in a second program of the same source")
		second.change()
		first.check("in the first program")
	}, needs)
}

// report is what the kernel of that name stores.
type report struct {
	Scalar, Uninitialized, Byte2, Byte4, Small, VectorZ, Pair1, AtCursor, Cursor, Chosen, Visits, Calls int32
	Table                                                                                               [16]int32
}

// variables is a program with the host's model of its variables.
type variables struct {
	report
	t       *utest.T
	program cl.Program
}

// newVariables builds a program of its own, since a group's would keep what earlier cases did to it.
func newVariables(t *utest.T) *variables {
	program := utest.Own(t, utest.Must(cl.CreateProgramWithSource(t.Context(), utest.Source(t, "opencl2/program_scope"))))
	utest.Call(t, cl.BuildProgram(program, []cl.Device{t.Device()}, t.Caps().Std(), nil))
	return &variables{report{
		Scalar: 7, Byte2: 3, Small: -4, VectorZ: 30, Pair1: 6, Cursor: 2, Chosen: 66, Visits: 1000, Calls: 500,
		Table: [16]int32{100, 101, 102, 103},
	}, t, program}
}

func (v *variables) change() {
	by := 1 + v.t.Rand().Int32N(1000)
	utest.CreateKernelFromProgram(v.t, v.program, "change")
	utest.SetArg(v.t, 0, by)
	launch(v.t, groupSize)
	for i := range v.Table {
		v.Table[i] += by * int32(i)
	}
	v.Visits += groupSize
	v.Scalar += by
	v.Uninitialized -= by
	v.Byte4 += 9
	v.Small--
	v.VectorZ += by
	v.Pair1 *= 2
	v.Cursor++
	v.Chosen = 55
}

func (v *variables) check(when string) {
	v.AtCursor = v.Table[v.Cursor]
	want := []report{v.report}
	out := utest.CreateOutput(v.t, want)
	utest.CreateKernelFromProgram(v.t, v.program, "report")
	utest.SetArg(v.t, 0, out)
	utest.NDRange(v.t, utest.Range{1}, utest.Range{1})
	utest.CheckBuffer(v.t, "the variables "+when, out, want)
	v.Calls++
}
