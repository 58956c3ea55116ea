package builtin

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/clstd"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
)

// This file has what the build options for fast maths change.

// A relaxedRow is one of the specification's table for -cl-unsafe-math-optimizations, which is about float alone.
type relaxedRow struct {
	// bound returns a rule and its bound. embedded is 1 in that profile, and otherwise 0. Without it, an implementation may
	// derive the function from others, and no bound holds for that.
	bound   func(p Point, embedded float64) (check.Rule, float64)
	text    string // the bound in words
	defined func(Point) bool
}

func sizeWithin(x, least, most float64) bool { return least <= math.Abs(x) && math.Abs(x) <= most }

func relaxedInverse() relaxedRow {
	return relaxedRow{text: "within 4096 ulp", bound: func(Point, float64) (check.Rule, float64) { return check.WithinULP, 4096 }}
}

func relaxedWave(limit float64, inWords string) relaxedRow {
	return relaxedRow{text: "within 2^-11 from -" + inWords + " to " + inWords, bound: func(p Point, _ float64) (check.Rule, float64) {
		if sizeWithin(p[0], 0, limit) {
			return check.Within, 0x1p-11
		}
		return check.Unbounded, 0
	}}
}

func relaxedExponential() relaxedRow {
	return relaxedRow{text: "within 3 + floor(|2x|) ulp", bound: func(p Point, embedded float64) (check.Rule, float64) {
		return check.WithinULP, 3 + embedded + math.Floor(math.Abs(2*p[0]))
	}}
}

func relaxedLogarithm() relaxedRow {
	return relaxedRow{text: "within 2^-21 from 0.5 to 2, and 3 ulp elsewhere", bound: func(p Point, embedded float64) (check.Rule, float64) {
		if 0.5 <= p[0] && p[0] <= 2 {
			return check.Within, 0x1p-21
		}
		return check.WithinULP, 3 + embedded
	}}
}

func relaxedQuotient() relaxedRow {
	return relaxedRow{text: "within 2.5 ulp for operands from 2^-62 to 2^62", bound: func(p Point, embedded float64) (check.Rule, float64) {
		isReciprocal := p[0] == 1 && sizeWithin(p[1], 0x1p-126, 0x1p126)
		if isReciprocal || sizeWithin(p[0], 0x1p-62, 0x1p62) && sizeWithin(p[1], 0x1p-62, 0x1p62) {
			return check.WithinULP, 2.5 + float64(embedded/2)
		}
		return check.Unbounded, 0
	}}
}

// relaxedRowOf returns a function's row. One that has none keeps its usual bound.
func relaxedRowOf(name string) (row relaxedRow, ok bool) {
	switch name {
	case "div":
		row = relaxedQuotient()
	case "acos", "asin", "atan":
		row = relaxedInverse()
	case "cos", "sin":
		row = relaxedWave(math.Pi, "π")
	case "cospi", "sinpi":
		row = relaxedWave(1, "1")
	case "exp", "exp2":
		row = relaxedExponential()
	case "log", "log2", "log10":
		row = relaxedLogarithm()
	case "cosh", "sinh":
		row.defined = func(p Point) bool { return sizeWithin(p[0], 0, 88) }
	case "pow", "pown", "powr":
		row.defined = func(p Point) bool { return (p[0] != 0 || p[1] != 0) && (p[0] >= 0 || sizeWithin(p[1], 0, 1<<24)) }
	case "acosh", "acospi", "asinh", "asinpi", "atanh", "atanpi", "atan2", "atan2pi", "cbrt", "exp10", "expm1", "log1p", "rootn",
		"tan", "tanh", "tanpi":
	default:
		return row, false
	}
	return row, true
}

// RelaxedAccuracy says what the function is held to at float under -cl-unsafe-math-optimizations, if that is a bound of
// its own: "within 4096 ulp".
func (m *Math) RelaxedAccuracy() (text string, ok bool) {
	row, _ := relaxedRowOf(m.Name)
	return row.text, row.bound != nil
}

func (m *Math) relaxedRow(d check.Arithmetic, k cltype.Kind) (relaxedRow, bool) {
	row, ok := relaxedRowOf(m.Name)
	return row, ok && d.Unsafe && k == cltype.Float
}

func (row relaxedRow) want(d check.Arithmetic, p Point, r ref.Real) check.Want {
	rule, bound := check.Unbounded, 0.0
	if row.bound != nil {
		rule, bound = row.bound(p, lo.Ternary(d.Embedded, 1.0, 0))
	}
	w := check.Near(cltype.Float, r, rule, bound)
	if rule == check.Unbounded {
		w.Advisory = "a derived form may overflow on the way, and a compiler may then fold it to no value"
	}
	return w
}

// Prepare returns the options with which to build calls of built-ins, and the arithmetic that comes of those and the run's.
// Under fast maths it asks for the device's latest OpenCL C, unless the run names one: the default, 1.2, has no bounds
// there, and Intel's runtime then uses its native functions.
func Prepare(t *utest.T, own string) (options string, a check.Arithmetic) {
	under := func(own string) check.Arithmetic { return check.ArithmeticOf(t.Caps(), own+" "+t.BuildOptions()) }
	if under(own).Unsafe && !clstd.Given(t.BuildOptions()) {
		own += " " + t.Caps().Std()
	}
	// Clang has a warning for each wide vector that x86 passes in memory, and PoCL prints their count.
	return "-w " + strings.TrimSpace(own), under(own)
}

// Under returns the form as it is under the arithmetic's build options.
func (f *Form) Under(a check.Arithmetic) *Form {
	if !a.Finite {
		return f
	}
	relaxed := *f
	// They must be kept from the device, and not just be left unjudged: a compiler may drop all that follows one.
	relaxed.Defined = func(in []uint64) bool { return f.defines(in) && f.staysFinite(in) }
	relaxed.Want = func(in []uint64, result int) check.Want {
		w := f.Want(in, result)
		if a.Unsafe {
			w.Advisory = cmp.Or(f.doubtUnderUnsafe(a, &w, result), w.Advisory)
		} else {
			w.Advisory = cmp.Or(f.doubtUnderFinite(&w, result), w.Advisory)
		}
		return w
	}
	return &relaxed
}

// staysFinite reports whether an input and its results are free of NaN and infinities.
func (f *Form) staysFinite(in []uint64) bool {
	for j, o := range f.Operands {
		if o.Kind.IsFloat() && !lo.EveryBy(f.operand(in, j), o.Kind.IsFinite) {
			return false
		}
	}
	for lane := range lo.SumBy(f.Results, Result.lanes) {
		if k, w := f.resultKind(lane), f.Want(in, lane); k.IsFloat() && !k.IsFinite(w.Best(k)) {
			return false
		}
	}
	return true
}

func (f *Form) computesIn(k cltype.Kind, result int) bool {
	return f.resultKind(result) == k || slices.ContainsFunc(f.Operands, func(o Operand) bool { return o.Kind == k })
}

// doubtUnderFinite is doubtUnderUnsafe for -cl-finite-math-only alone, whose text names float and double, and not half.
func (f *Form) doubtUnderFinite(w *check.Want, result int) string {
	switch {
	case w.Special:
		return "-cl-finite-math-only may violate the edge cases"
	case w.Rule == check.SameBits, w.Rule == check.Unbounded:
		return ""
	case f.computesIn(cltype.Float, result) || f.computesIn(cltype.Double, result):
		return "-cl-finite-math-only may violate the numerical compliance requirements for float and double"
	}
	return ""
}

// doubtUnderUnsafe says why a vendor could fairly dispute a result's rule under -cl-unsafe-math-optimizations, if so.
func (f *Form) doubtUnderUnsafe(a check.Arithmetic, w *check.Want, result int) string {
	switch {
	case w.Special:
		return "-cl-unsafe-math-optimizations may violate the edge cases"
	case w.Rule == check.SameBits:
		return ""
	case f.computesIn(cltype.Half, result) || f.computesIn(cltype.Double, result):
		return "the bounds under -cl-unsafe-math-optimizations are given for float alone"
	case !a.RelaxedBounds:
		return "the bounds under -cl-unsafe-math-optimizations came with OpenCL C 2.0"
	}
	return ""
}

// formsUnder returns an overload's forms, without those for which the build options leave no input.
func (o Overload) formsUnder(a check.Arithmetic) []*Form {
	return lo.FilterMap(o.Forms(a), func(f *Form, _ int) (*Form, bool) {
		f = f.Under(a)
		return f, !a.Finite || newInputs(f).literals().len() > 0
	})
}
