package builtin

import (
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// Math is a row of the math table: a function with one floating-point result, or an arithmetic operator.
//
// To judge one result:
//
//	form := m.Form(device, kind)
//	want := form.Want(in, 0) // if form.Defined is nil or allows in
//	ok, ulps := form.Accepts(device, in, 0, &want, got), want.Error(kind, got)
type Math struct {
	Name     string
	Operator string // its sign, for an operator
	Ref      Reference

	ulp  ulps
	hard Region
	// special overrides the rule of thumb in isSpecial, where the specification's list differs from it.
	special func(p Point, usually bool) bool
	defined func(Point) bool
	// amend widens a verdict by what the specification allows this function alone.
	amend    func(d check.Arithmetic, k cltype.Kind, p Point, w check.Want) check.Want
	costly   bool // see [Form.Costly]
	mixed    []Mask
	edges    []float64 // of the first operand
	literals []float64 // of the last
}

// A Point holds the operands of a math function. An int is exact in it.
type Point [3]float64

// A Reference computes a function's unrounded value.
type Reference struct {
	Arity   int
	LastInt bool // the last operand is an int
	Eval    func(f ref.Format, p Point) ref.Real
}

// ulps are a function's bounds. Zero is correctly rounded. An embedded bound that is zero is the full profile's.
type ulps struct{ half, float, double, embeddedHalf, embeddedFloat float64 }

// noBound is in place of a bound that is undefined, implementation-defined or infinite.
const noBound = -1

// MathFunctions returns the table.
func MathFunctions() []*Math { return mathTable }

// LookupMath returns the row of a name, or nil. The operators are add, sub, mul and div.
func LookupMath(name string) *Math {
	m, _ := lo.Find(mathTable, func(m *Math) bool { return m.Name == name })
	return m
}

func (m *Math) reduced() bool {
	return strings.HasPrefix(m.Name, "half_") || strings.HasPrefix(m.Name, "native_")
}

// Kinds returns the types that the function takes.
func (m *Math) Kinds() []cltype.Kind {
	if m.reduced() {
		return []cltype.Kind{cltype.Float}
	}
	return []cltype.Kind{cltype.Half, cltype.Float, cltype.Double}
}

// Call returns the function's expression in OpenCL C.
func (m *Math) Call(operands ...string) string {
	if m.Operator != "" {
		return strings.Join(operands, " "+m.Operator+" ")
	}
	return m.Name + "(" + strings.Join(operands, ", ") + ")"
}

func (m *Math) bound(d check.Arithmetic, k cltype.Kind) float64 {
	if d.RoundsDivideAndSqrt && k == cltype.Float && (m.Name == "div" || m.Name == "sqrt") {
		return 0
	}
	full, embedded := m.ulp.double, 0.0

	switch k {
	case cltype.Half:
		full, embedded = m.ulp.half, m.ulp.embeddedHalf
	case cltype.Float:
		full, embedded = m.ulp.float, m.ulp.embeddedFloat
	}
	return lo.Ternary(d.Embedded && embedded != 0, embedded, full)
}

// Bound returns the specification's bound in ulp, if it gives one for all inputs. That of a correctly rounded function is 0.5. It is
// for display: special values are held to more, and flushed ones to less.
func (m *Math) Bound(d check.Arithmetic, k cltype.Kind) (ulp float64, ok bool) {
	bound := m.bound(d, k)
	_, isRelaxed := m.relaxedRow(d, k)
	return max(bound, 0.5), bound != noBound && !isRelaxed
}

// isSpecial reports whether Annex F of C99, or OpenCL's additions to it, prescribe the result. With few exceptions they
// do so wherever an operand or the exact result is a zero, an infinity or NaN.
func (m *Math) isSpecial(p Point, r ref.Real) bool {
	usually := r.IsZero() || r.IsInf() || r.IsNaN() || slices.ContainsFunc(p[:m.Ref.Arity], check.IsSpecial)
	if m.special != nil {
		return m.special(p, usually)
	}
	return usually
}

func (m *Math) want(d check.Arithmetic, k cltype.Kind, bound float64, p Point) check.Want {
	r := m.Ref.Eval(k.Format(), p)
	special := m.isSpecial(p, r)

	var w check.Want
	switch {
	case bound == 0 || special && !d.Unsafe && holds(k.Format(), r): // a prescribed π/2 keeps the function's bound
		w = d.Rounded(k, r)
	case bound == noBound:
		w = check.Near(k, r, check.Unbounded, 0)
	default:
		w = check.Near(k, r, check.WithinULP, bound)
	}
	w.Special = special
	if m.amend != nil {
		return m.amend(d, k, p, w)
	}
	return w
}

// holds reports whether r is a value of the format, but for the reference's own error.
func holds(f ref.Format, r ref.Real) bool { return f.Error(f.Round(r, ref.ToNearestEven), r) < 1e-3 }

// PointOf decodes a lane-wise input whose operands are floats, or ints.
func (f *Form) PointOf(in []uint64) (p Point) {
	for j, bits := range in {
		p[j] = f.Operands[j].Kind.Value(bits)
	}
	return p
}

// Form returns the function at one of its types.
func (m *Math) Form(d check.Arithmetic, k cltype.Kind) *Form {
	arity, bound := m.Ref.Arity, m.bound(d, k)
	f := &Form{
		Operands:      Operands(slices.Repeat([]cltype.Kind{k}, arity)...),
		Results:       []Result{{Kind: k}},
		Widths:        cltype.Widths,
		Spellings:     []Spelling{{Call: m.Call(placeholders[:arity]...)}},
		HalfPrecision: m.reduced(),
		Costly:        m.costly,
	}
	last := &f.Operands[arity-1]
	if m.Ref.LastInt {
		last.Name, last.Kind = "n", cltype.Int
	}
	if strings.HasPrefix(m.Name, "atan2") {
		f.Named("y", "x")
	}
	f.Operands[0].Edges, last.Literals = Encode(k, m.edges...), Encode(last.Kind, m.literals...)
	if strings.HasPrefix(m.Name, "native_") { // outside its range, a compiler may fold the call to no value at all
		f.Operands[0].Literals = Encode(k, 1, 0.5, 2, 1.5, 0.125, 3, 0.75, 2.5)
		last.Literals = f.Operands[0].Literals
	}
	f.Want = func(in []uint64, _ int) check.Want { return m.want(d, k, bound, f.PointOf(in)) }
	if m.defined != nil {
		f.Defined = func(in []uint64) bool { return m.defined(f.PointOf(in)) }
	}
	if row, ok := m.relaxedRow(d, k); ok {
		f.Want = func(in []uint64, _ int) check.Want {
			p := f.PointOf(in)
			r := m.Ref.Eval(k.Format(), p)
			return row.want(d, p, r).SpecialIf(m.isSpecial(p, r))
		}
		if row.defined != nil {
			f.Defined = func(in []uint64) bool { return row.defined(f.PointOf(in)) }
		}
	}
	return f.DrawFrom(m.hard).Mixed(m.mixed...)
}

// eitherZero is for fmax and its kin, which follow C99 in not ordering the two zeros.
func eitherZero(_ check.Arithmetic, k cltype.Kind, p Point, w check.Want) check.Want {
	if p[0] == 0 && p[1] == 0 {
		return w.EitherZero(k)
	}
	return w
}

// embeddedArithmetic has what the embedded profile relaxes for the operators.
func embeddedArithmetic(d check.Arithmetic, k cltype.Kind, p Point, w check.Want) check.Want {
	result := k.Format().FromBits(w.Bits)
	switch {
	case d.Lacks(k, cl.FPInfNaN) && (!check.IsFinite(p[0]) || !check.IsFinite(p[1]) || !check.IsFinite(result)):
		return check.Anything()
	case d.Embedded && k == cltype.Float && result == 0:
		return w.OrBits(k, 0)
	}
	return w
}

// unfused lets mad round its product, which a device without subnormals may then flush.
func unfused(d check.Arithmetic, k cltype.Kind, p Point, w check.Want) check.Want {
	f := k.Format()
	product := ref.Mul(p[0], p[1])
	if k != cltype.Float || d.Embedded {
		return check.Near(k, w.Real, check.Unbounded, 0)
	}
	sum := ref.Add(f.Round(product, ref.ToNearestEven), p[2])
	if d.Flushes(k) && (f.Underflows(product) || f.Underflows(sum)) {
		other := f.Round(sum, ref.ToNearestEven)
		w.Or = &check.Alternative{Text: "the same with a flushed product or sum", Accepts: func(got uint64) bool {
			x := f.FromBits(got)
			return x == other || f.Underflows(product) && x == p[2] ||
				x == 0 && (f.Underflows(sum) || math.Abs(p[2]) < f.MinNormal())
		}}
		return w
	}
	if sum.IsNaN() && !w.Real.IsNaN() {
		w.Or = &check.Alternative{Text: "NaN", Accepts: func(got uint64) bool { return k.IsNaN(got) }}
		return w
	}
	return w.OrBits(k, check.RoundedTo(k, sum, ref.ToNearestEven).Bits)
}

// skipsSubnormals lets nextafter step from zero to the smallest normal value on a device that flushes.
func skipsSubnormals(d check.Arithmetic, k cltype.Kind, p Point, w check.Want) check.Want {
	if d.Flushes(k) && p[0] == 0 && p[1] != 0 && !math.IsNaN(p[1]) {
		return w.OrBits(k, k.Format().Bits(math.Copysign(k.Format().MinNormal(), p[1])))
	}
	return w
}
