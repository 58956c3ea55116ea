// Package collective checks the functions that the work-items of a sub-group or a work-group call together. It assumes
// neither a size for sub-groups nor which work-items they hold: each launch reports that, and is judged by it.
package collective

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A family is a set of functions that a device has all or none of. For each type, they share one kernel.
type family struct {
	name      string
	scope     string // the macro of frame.h that opens the kernel
	needs     utest.Requirement
	types     []cltype.Kind
	divergent bool // not every work-item need make the call
	functions []function
}

const (
	inSubGroup  = "IN_SUB_GROUP"
	inWorkGroup = "IN_WORK_GROUP"
)

// A function becomes a case for each of its types.
type function struct {
	name   string
	takes  func(cltype.Kind) bool // nil for all the family's types
	values values
	calls  func(kind cltype.Kind) []call
}

// A call is one way to call a function, and a part of its case.
type call struct {
	part  string
	text  string // an expression, in the terms of frame.h
	width int    // of its result; 0 for a scalar
	dims  int    // of the launches that it suits; 0 for all
	// want returns one component of a work-item's result, unless the specification leaves that undefined.
	want       func(m member) (bits uint64, defined bool)
	eitherZero bool // the sign of a zero is left open
}

func (f function) has(kind cltype.Kind) bool { return f.takes == nil || f.takes(kind) }

// source returns a kernel that holds the calls of some functions, and the number of the first call of one of them.
func (fam *family) source(t *utest.T, kind cltype.Kind, functions []function, name string) (text string, first int) {
	var calls []string
	for _, f := range functions {
		if f.name == name {
			first = len(calls)
		}
		if !f.has(kind) {
			continue
		}
		for _, c := range f.calls(kind) {
			statement := "out[i] = " + c.text
			if c.width > 0 {
				statement = fmt.Sprintf("PUT(%d, %s)", c.width, c.text)
			}
			calls = append(calls, fmt.Sprintf("    case %d: %s; break;\n", len(calls), statement))
		}
	}
	return fmt.Sprintf("%s\nBEGIN(%v, %s)\n  %sswitch (call) {\n%s  }\n}\n", utest.Source(t, "collective/frame.h"), kind,
		fam.scope, lo.Ternary(fam.divergent, "if (active[i]) ", ""), strings.Join(calls, "")), first
}

// createKernel returns the number of the function's first call.
func (fam *family) createKernel(t *utest.T, kind cltype.Kind, f function) int {
	text, first := fam.source(t, kind, fam.functions, f.name)
	if !utest.BuildsShared(t, text, t.Caps().Std()) {
		text, first = fam.source(t, kind, []function{f}, f.name)
	}
	utest.CreateKernelFromSource(t, text, "collective", t.Caps().Std())
	return first
}

func (fam *family) check(t *utest.T, kind cltype.Kind, f function) {
	utest.Require(t, utest.Type(kind.String()), fam.needs)
	first := fam.createKernel(t, kind, f)
	var loaded []*loadedLaunch
	for _, l := range launches(t, fam.scope == inWorkGroup) {
		loaded = append(loaded, loadLaunch(t, l, kind, f.values, fam.scope == inWorkGroup))
	}
	for _, divergent := range []bool{false, true} {
		if divergent && !fam.divergent {
			continue
		}
		for i, c := range f.calls(kind) {
			t.IndependentPart(lo.Ternary(divergent, "divergent/", "")+c.part, func() {
				for _, ll := range loaded {
					if c.dims == 0 || c.dims == len(ll.launch.Global) {
						ll.run(t, first+i, c, divergent)
					}
				}
			})
		}
	}
}

func caseName(function string, kind cltype.Kind) string {
	return "builtin/" + function + "/" + kind.String()
}

func init() { utest.RegisterLazily(registerFamily, "builtin") }

func registerFamily() {
	// A function's vectors may need more than its scalars, and so be in a second family.
	type overload struct {
		family   *family
		function function
		kind     cltype.Kind
	}
	cases := map[string][]overload{}
	for _, fam := range slices.Concat(arithmeticFamilies(), moveFamilies(), voteFamilies()) {
		for _, f := range fam.functions {
			for _, kind := range fam.types {
				if name := caseName(f.name, kind); f.has(kind) {
					cases[name] = append(cases[name], overload{fam, f, kind})
				}
			}
		}
	}
	for name, overloads := range cases {
		first := overloads[0]
		utest.Register(name, func(t *utest.T) {
			first.family.check(t, first.kind, first.function)
			for _, o := range overloads[1:] {
				if t.Has(o.family.needs) {
					t.IndependentPart("vector", func() { o.family.check(t, o.kind, o.function) })
				}
			}
		}, utest.Group("builtin/"+first.family.name+"/"+first.kind.String()),
			utest.DescribedBy(func() utest.About { return first.family.about(first.function, first.kind) }))
	}
}

var (
	small   = []cltype.Kind{cltype.Char, cltype.Uchar, cltype.Short, cltype.Ushort}
	regular = []cltype.Kind{cltype.Int, cltype.Uint, cltype.Long, cltype.Ulong, cltype.Half, cltype.Float, cltype.Double}
	every   = slices.Concat(small, regular)

	subGroups = batch.SubGroups
)

const intel = "cl_intel_subgroups"

// coreSince31 requires an extension, or the OpenCL C 3.1 that took it in.
func coreSince31(extension string) utest.Requirement {
	return utest.Condition(extension, func(c *cl.Caps) bool {
		return c.HasExtension(extension) || c.CVersion >= cl.MakeVersion(3, 1) && c.HasFeature("__opencl_c_subgroups")
	})
}

func isInt(kind cltype.Kind) bool     { return kind == cltype.Int }
func isInteger(kind cltype.Kind) bool { return !kind.IsFloat() }

// fixed is for a function whose calls are the same for every type.
func fixed(calls ...call) func(cltype.Kind) []call {
	return func(cltype.Kind) []call { return calls }
}
