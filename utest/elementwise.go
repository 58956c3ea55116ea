package utest

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// Unary makes an element-wise case of one operand. The framework chooses the inputs, runs the reference on each and
// compares: edge values first, then seeded random ones, to a multiple of 256. The types are any that a [Buffer] can
// hold, and a device that lacks one of them skips the case.
//
// device is a function that returns the device's result for each input, or the name of a kernel that takes a buffer
// for each operand and then one for the results. The name is "file" for the kernel file in file.cl, or "file:kernel".
func Unary[A, R any, D string | func(*T, []A) []R](ref func(A) R, device D) Case {
	e := elementwise[A, none, none, R]{ref: func(a A, _, _ none) R { return ref(a) }}
	e.kernel, _ = any(device).(string)
	if run, ok := any(device).(func(*T, []A) []R); ok {
		e.device = func(t *T, a []A, _, _ []none) []R { return run(t, a) }
	}
	return withDomain(e, func(defined func(A) bool, a A, _, _ none) bool { return defined(a) })
}

// Binary is [Unary] for two operands, whose edge values are crossed.
func Binary[A, B, R any, D string | func(*T, []A, []B) []R](ref func(A, B) R, device D) Case {
	e := elementwise[A, B, none, R]{ref: func(a A, b B, _ none) R { return ref(a, b) }}
	e.kernel, _ = any(device).(string)
	if run, ok := any(device).(func(*T, []A, []B) []R); ok {
		e.device = func(t *T, a []A, b []B, _ []none) []R { return run(t, a, b) }
	}
	return withDomain(e, func(defined func(A, B) bool, a A, b B, _ none) bool { return defined(a, b) })
}

// Ternary is [Unary] for three operands.
func Ternary[A, B, C, R any, D string | func(*T, []A, []B, []C) []R](ref func(A, B, C) R, device D) Case {
	e := elementwise[A, B, C, R]{ref: ref}
	e.kernel, _ = any(device).(string)
	e.device, _ = any(device).(func(*T, []A, []B, []C) []R)
	return withDomain(e, func(defined func(A, B, C) bool, a A, b B, c C) bool { return defined(a, b, c) })
}

// none is the type of an operand that a case does not have.
type none struct{}

type elementwise[A, B, C, R any] struct {
	ref    func(A, B, C) R
	kernel string
	device func(*T, []A, []B, []C) []R
}

func withDomain[A, B, C, R, P any](e elementwise[A, B, C, R], apply func(P, A, B, C) bool) Case {
	about := func() About {
		return aboutShape(e.kernel, reflect.TypeFor[A](), reflect.TypeFor[B](), reflect.TypeFor[C](), reflect.TypeFor[R]())
	}
	return Case{about: about, run: func(t *T, s *settings) {
		predicate, ok := s.domain.(P)
		if s.domain != nil && !ok {
			harness.Stopf("the Where option has a %T, and this case takes a %v", s.domain, reflect.TypeFor[P]())
		}
		e.run(t, s, func(a A, b B, c C) bool { return !ok || apply(predicate, a, b, c) })
	}}
}

func (e elementwise[A, B, C, R]) run(t *T, s *settings, defined func(A, B, C) bool) {
	layouts := []*cltype.Layout{layoutOf[A](), layoutOf[B](), layoutOf[C]()}
	requireTypes(t, append(layouts, layoutOf[R]())...)
	ofRun := t.harness().Session().Arithmetic()
	in := chooseInputs(t, layouts, defined, func(v *tuple[A, B, C]) bool { return e.excluded(ofRun, v) })
	want := make([]R, len(in.a))
	for i := range want {
		want[i] = e.ref(in.a[i], in.b[i], in.c[i])
	}
	t.harness().Expect(harness.Expected{Layout: layoutOf[R](), Want: View[byte](want), Tolerance: s.tolerance.rule})

	c := Comparison[R]{What: "result", Want: want, Tolerance: s.tolerance, Inputs: in.describe}
	if e.device != nil {
		// The device run gets copies, which it may change.
		c.Got = e.device(t, slices.Clone(in.a), slices.Clone(in.b), slices.Clone(in.c))
	} else {
		c.Got = e.launch(t, in, want)
	}
	arithmetic := t.harness().Arithmetic()
	if arithmetic.Finite && !ofRun.Finite { // by the kernel's own options, which were not known when the inputs were chosen
		c.Ignore = func(i, _ int) bool { return e.excluded(arithmetic, in.at(i)) }
	}
	c.otherAnswers = func(i int) (others []R) {
		for v := range in.flushed(arithmetic, i) {
			if !defined(v.a, v.b, v.c) { // the flushed operands have no right answer, so any will do
				return []R{c.Got[i]}
			}
			others = append(others, e.ref(v.a, v.b, v.c))
		}
		return others
	}
	c.operands = func(i int) []harness.Span { return t.harness().Operands(in.columns(), len(want), i) }
	c.Check(t)
}

// excluded reports whether finite-only maths rules out an input, for one of its operands or for its result.
func (e elementwise[A, B, C, R]) excluded(a check.Arithmetic, v *tuple[A, B, C]) bool {
	return a.Finite && (excludes(a, v.a) || excludes(a, v.b) || excludes(a, v.c) || excludes(a, e.ref(v.a, v.b, v.c)))
}

func excludes[V any](a check.Arithmetic, value V) bool {
	return a.ExcludesAny(layoutOf[V](), icd.BytesOf(&value))
}

func (e elementwise[A, B, C, R]) launch(t *T, in inputs[A, B, C], want []R) []R {
	createNamedKernel(t, e.kernel)
	var args []any
	for i, column := range in.columns() {
		spec := harness.BufferSpec{Flags: cl.MemReadOnly, Layout: in.layouts[i], Size: len(column), Data: column}
		args = append(args, t.harness().NewBuffer(spec).Mem)
	}
	results := CreateOutput(t, want)
	SetArgs(t, append(args, results)...)
	NDRange(t, Range{len(want)}, nil)
	return ReadBuffer(t, results)
}

// createNamedKernel takes "file" or "file:kernel".
func createNamedKernel(t *T, name string) {
	file, kernel, ok := strings.Cut(name, ":")
	if !ok {
		kernel = path.Base(file)
	}

	CreateKernelFromFile(t, file, kernel)
}

func requireTypes(t *T, layouts ...*cltype.Layout) {
	for _, layout := range layouts {
		for _, lane := range layout.Lanes {
			Require(t, requirementOf(lane.Kind))
		}
	}
}

// aboutShape returns what a [Case] tells of itself: the kernel that it names, if any, and what its types need.
func aboutShape(kernel string, types ...reflect.Type) (about About) {
	if kernel != "" {
		about.Kernel = KernelFiles(kernel)
	}
	for _, typ := range types {
		layout, err := cltype.LayoutOf(typ)
		if err != nil {
			continue // the case says so when it runs
		}
		for _, lane := range layout.Lanes {
			about.Needs = append(about.Needs, NamesOf(requirementOf(lane.Kind))...)
		}
	}
	return about
}
