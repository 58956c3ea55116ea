package builtin

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

func TestVerdictsFollowTheDevice(t *testing.T) {
	const all = cl.FPDenorm | cl.FPInfNaN | cl.FPRoundToNearest
	var (
		full       = check.ArithmeticOf(&cl.Caps{Single: all}, "")
		flushing   = check.ArithmeticOf(&cl.Caps{Single: all &^ cl.FPDenorm}, "")
		toldTo     = check.ArithmeticOf(&cl.Caps{Single: all}, "-w -cl-denorms-are-zero")
		embedded   = check.ArithmeticOf(&cl.Caps{Single: all, Embedded: true}, "")
		truncating = check.ArithmeticOf(&cl.Caps{Single: cl.FPRoundToZero, Embedded: true}, "")
	)
	inf, minusZero := math.Inf(1), math.Copysign(0, -1)
	for _, c := range []struct {
		why      string
		device   check.Arithmetic
		function string
		operands []float64
		got      float64
		ok       bool
	}{
		{"on the bound", full, "exp2", []float64{1}, 2 - 3*0x1p-23, true},
		{"past the bound", full, "exp2", []float64{1}, 2 - 4*0x1p-23, false},
		{"the embedded bound is wider", embedded, "exp2", []float64{1}, 2 - 4*0x1p-23, true},
		{"a prescribed result has no tolerance", full, "exp2", []float64{0}, 1 - 0x1p-24, false},
		{"acospi(0) is not prescribed", full, "acospi", []float64{0}, 0.5 - 0x1p-25, true},
		{"a prescribed π/2 has the function's bound", full, "atan", []float64{inf}, math.Pi/2 - 0x1p-23, true},
		{"the sign of a prescribed zero", full, "sin", []float64{minusZero}, 0, false},
		{"the sign of an underflow", full, "exp", []float64{-200}, minusZero, true},
		{"fmax does not order the zeros", full, "fmax", []float64{0, minusZero}, minusZero, true},
		{"overflow within the bound", full, "exp2", []float64{128}, inf, true},
		{"a subnormal result", full, "exp2", []float64{-130}, 0, false},
		{"a flushed result", flushing, "exp2", []float64{-130}, minusZero, true},
		{"a result flushed on request", toldTo, "exp2", []float64{-130}, 0, true},
		{"a normal result is never flushed", flushing, "exp2", []float64{-125}, 0, false},
		{"half_ may flush anywhere", full, "half_exp2", []float64{-128}, 0, true},
		{"a subnormal operand", full, "log", []float64{0x1p-140}, -inf, false},
		{"a flushed operand", flushing, "log", []float64{0x1p-140}, -inf, true},
		{"a flushed operand has either sign", flushing, "div", []float64{1, 0x1p-127}, -inf, true},
		{"so has a zero that comes of it", flushing, "fma", []float64{-0x1p31, 0x1p-149, 0}, minusZero, true},
		{"lgamma has no bound", full, "lgamma", []float64{3}, 7, true},
		{"lgamma has special values", full, "lgamma", []float64{2}, 0x1p-30, false},
		{"native_ has no special values", full, "native_log", []float64{1}, 0x1p-30, true},
		{"mad may be fused", full, "mad", []float64{1 + 0x1p-23, 1 - 0x1p-23, -1}, -0x1p-46, true},
		{"mad may round its product", full, "mad", []float64{1 + 0x1p-23, 1 - 0x1p-23, -1}, 0, true},
		{"mad may do nothing else", full, "mad", []float64{1 + 0x1p-23, 1 - 0x1p-23, -1}, -0x1p-24, false},
		{"fma may not round its product", full, "fma", []float64{1 + 0x1p-23, 1 - 0x1p-23, -1}, 0, false},
		{"a sum rounds to nearest", full, "add", []float64{1, 0x1.8p-24}, 1, false},
		{"a sum may round toward zero", truncating, "add", []float64{1, 0x1.8p-24}, 1, true},
		{"without infinities an overflow is open", truncating, "mul", []float64{0x1p100, 0x1p100}, 5, true},
		{"nextafter may skip the subnormals", flushing, "nextafter", []float64{0, 1}, 0x1p-126, true},
	} {
		const k = cltype.Float
		f, in := LookupMath(c.function).Form(c.device, k), Encode(k, c.operands...)
		if want := f.Want(in, 0); f.Accepts(c.device, in, 0, &want, encode(k, c.got)) != c.ok {
			t.Errorf("%s: accepting %s%v = %x should be %v; want is %s", c.why, c.function, c.operands, c.got, c.ok, want.Text(k))
		}
	}
}

func generalInputs(f *Form, seed uint64) *inputs {
	return newInputs(f).general(rand.New(rand.NewPCG(0, 0)), rand.New(rand.NewPCG(seed, 1)))
}

func TestEveryLaneSeesEveryEdgeValue(t *testing.T) {
	for _, name := range []string{"sin", "ldexp", "fma"} {
		f := LookupMath(name).Form(check.Arithmetic{}, cltype.Double)
		s := generalInputs(f, 1)
		type sighting struct {
			operand, width, lane int
			bits                 uint64
		}
		seen := map[sighting]bool{}
		for j, o := range f.Operands {
			edges := edgesOf(o)
			for i := range s.len() {
				for _, width := range []int{3, 16} { // the other widths divide 16
					if bits := s.at(i)[j]; slices.Contains(edges, bits) {
						seen[sighting{j, width, i % width, bits}] = true
					}
				}
			}
			if len(seen) != len(edges)*(3+16) {
				t.Errorf("%s, operand %d: %d sightings of %d edge values in 19 lanes", name, j, len(seen), len(edges))
			}
			clear(seen)
		}
	}
}

func TestNarrowOperandsTakeEveryValue(t *testing.T) {
	for _, kinds := range [][]cltype.Kind{{cltype.Short}, {cltype.Char, cltype.Uchar}, {cltype.Char, cltype.Char, cltype.Char}} {
		s := generalInputs(&Form{Operands: Operands(kinds...), Widths: cltype.Widths}, 1)
		seen := map[[2]uint64]bool{}
		for i := range s.len() {
			var leading [2]uint64
			copy(leading[:], s.at(i))
			seen[leading] = true
		}
		if len(seen) != 1<<16 {
			t.Errorf("%v: %d different inputs, want 65536", kinds, len(seen))
		}
	}
}

func TestInputsDependOnTheSeedAndLiteralsDoNot(t *testing.T) {
	form := func() *Form { return LookupMath("pow").Form(check.Arithmetic{}, cltype.Float) }
	if !slices.Equal(generalInputs(form(), 1).flat, generalInputs(form(), 1).flat) {
		t.Error("one seed gave two lists of inputs")
	}
	if slices.Equal(generalInputs(form(), 1).flat, generalInputs(form(), 2).flat) {
		t.Error("two seeds gave one list of inputs")
	}
	if a, b := newInputs(form()).literals(), newInputs(form()).literals(); a.len() != literalCount || !slices.Equal(a.flat, b.flat) {
		t.Errorf("the literals are %x, then %x", a.flat, b.flat)
	}
}

func TestWhatTheBuildOptionsMayViolateIsANote(t *testing.T) {
	const finite, fast = "-cl-finite-math-only", "-cl-fast-relaxed-math -cl-std=CL2.0"
	for _, c := range []struct {
		options, function string
		kind              cltype.Kind
		x                 float64
		why               string // empty if a wrong result fails
	}{
		{"", "sqrt", cltype.Float, 0, ""},
		{"-cl-mad-enable", "sqrt", cltype.Float, 2, ""},
		{fast, "sqrt", cltype.Float, 0, "edge cases"},
		{fast, "sqrt", cltype.Float, 2, ""},
		{fast, "log", cltype.Float, 1, "edge cases"},
		{fast, "log", cltype.Float, 2, ""},
		{finite, "sqrt", cltype.Half, 0, "edge cases"},
		{finite, "sqrt", cltype.Half, 2, ""},
		{finite, "sqrt", cltype.Float, 2, "numerical compliance"},
		{finite, "sqrt", cltype.Double, 2, "numerical compliance"},
	} {
		a := check.ArithmeticOf(&cl.Caps{}, c.options)
		got := LookupMath(c.function).Form(a, c.kind).Under(a).Want(Encode(c.kind, c.x), 0).Advisory
		if (got == "") != (c.why == "") || !strings.Contains(got, c.why) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
