package builtin

import (
	"math"
	"slices"

	"github.com/oclutest/oclutest/utest/ref"
)

func oneOperand(f func(float64) ref.Real) Reference {
	return Reference{Arity: 1, Eval: func(_ ref.Format, p Point) ref.Real { return f(p[0]) }}
}

func twoOperands(f func(x, y float64) ref.Real) Reference {
	return Reference{Arity: 2, Eval: func(_ ref.Format, p Point) ref.Real { return f(p[0], p[1]) }}
}

func withInt(f func(float64, int32) ref.Real) Reference {
	return Reference{Arity: 2, LastInt: true, Eval: func(_ ref.Format, p Point) ref.Real { return f(p[0], int32(p[1])) }}
}

var (
	fused     = Reference{Arity: 3, Eval: func(_ ref.Format, p Point) ref.Real { return ref.Fma(p[0], p[1], p[2]) }}
	nextafter = Reference{Arity: 2, Eval: func(f ref.Format, p Point) ref.Real { return f.Nextafter(p[0], p[1]) }}
	recip     = oneOperand(func(x float64) ref.Real { return ref.Div(1, x) })
)

// Where the specification's special values are not the usual ones. NaN and the infinities must match even so.
func never(Point, bool) bool                   { return false }
func notAtZero(p Point, usually bool) bool     { return usually && p[0] != 0 }
func notAtInfinity(p Point, usually bool) bool { return usually && (!math.IsInf(p[0], 0) || p[1] == 0) }
func alsoAtOne(p Point, usually bool) bool     { return usually || p[0] == 1 }
func powrSpecial(p Point, usually bool) bool {
	return p[0] == 1 || notAtInfinity(p, usually) && (p[0] == 0 || !math.IsInf(p[1], 0))
}

var (
	// The float and the double that are nearest a multiple of π/2, and the first few multiples.
	trigEdges = []float64{0x1.f37c8ap+95, 0x1.6ac5b262ca1ffp+849, math.Pi / 4, math.Pi / 2, 2 * math.Pi, 1 << 16}
	// Compilers turn a power with one of these exponents into other operations.
	exponents    = []float64{2, 0.5, -1, 0, 1, -0.5, 3, -2}
	intExponents = []float64{2, 3, -1, 0, 1, -2, math.MinInt32, -3}
	secondScalar = []Mask{0b10}
	eitherScalar = []Mask{0b01, 0b10}
)

// A bound that is not given is that of a correctly rounded result.
var fullPrecision = []*Math{
	{Name: "acos", Ref: oneOperand(ref.Acos), ulp: ulps{half: 2, float: 4, double: 4, embeddedHalf: 3}, hard: unitInterval},
	{Name: "acosh", Ref: oneOperand(ref.Acosh), ulp: ulps{half: 2, float: 4, double: 4, embeddedHalf: 3}, hard: AnyOf(around(1), between(1, 4))},
	{Name: "acospi", Ref: oneOperand(ref.Acospi), ulp: ulps{half: 2, float: 5, double: 5, embeddedHalf: 3}, hard: unitInterval, special: notAtZero},
	{Name: "asin", Ref: oneOperand(ref.Asin), ulp: ulps{half: 2, float: 4, double: 4, embeddedHalf: 3}, hard: unitInterval},
	{Name: "asinh", Ref: oneOperand(ref.Asinh), ulp: ulps{half: 2, float: 4, double: 4, embeddedHalf: 3}, hard: AnyOf(small, between(-4, 4))},
	{Name: "asinpi", Ref: oneOperand(ref.Asinpi), ulp: ulps{half: 2, float: 5, double: 5, embeddedHalf: 3}, hard: unitInterval},
	{Name: "atan", Ref: oneOperand(ref.Atan), ulp: ulps{half: 2, float: 5, double: 5, embeddedHalf: 3}, hard: AnyOf(small, between(-4, 4))},
	{Name: "atan2", Ref: twoOperands(ref.Atan2), ulp: ulps{half: 2, float: 6, double: 6, embeddedHalf: 3}, hard: AlikePair},
	{Name: "atan2pi", Ref: twoOperands(ref.Atan2pi), ulp: ulps{half: 2, float: 6, double: 6, embeddedHalf: 3}, hard: AlikePair},
	{Name: "atanh", Ref: oneOperand(ref.Atanh), ulp: ulps{half: 2, float: 5, double: 5, embeddedHalf: 3}, hard: unitInterval},
	{Name: "atanpi", Ref: oneOperand(ref.Atanpi), ulp: ulps{half: 2, float: 5, double: 5, embeddedHalf: 3}, hard: AnyOf(small, between(-4, 4))},
	{Name: "cbrt", Ref: oneOperand(ref.Cbrt), ulp: ulps{half: 2, float: 2, double: 2, embeddedFloat: 4}, hard: perfectPowers(3)},
	{Name: "ceil", Ref: oneOperand(ref.Ceil), hard: Quarters},
	{Name: "copysign", Ref: twoOperands(ref.Copysign)},
	{Name: "cos", Ref: oneOperand(ref.Cos), ulp: ulps{half: 2, float: 4, double: 4}, hard: angles, edges: trigEdges},
	{Name: "cosh", Ref: oneOperand(ref.Cosh), ulp: ulps{half: 2, float: 4, double: 4, embeddedHalf: 3}, hard: hyperbolic},
	{Name: "cospi", Ref: oneOperand(ref.Cospi), ulp: ulps{half: 2, float: 4, double: 4}, hard: AnyOf(Quarters, between(-2, 2))},
	{Name: "degrees", Ref: oneOperand(ref.Degrees), ulp: ulps{half: 2, float: 2, double: 2}, special: never},
	{Name: "erf", Ref: oneOperand(ref.Erf), ulp: ulps{half: 4, float: 16, double: 16}, hard: AnyOf(small, between(-6, 6))},
	{Name: "erfc", Ref: oneOperand(ref.Erfc), ulp: ulps{half: 4, float: 16, double: 16}, hard: erfcTail, special: notAtZero},
	{Name: "exp", Ref: oneOperand(ref.Exp), ulp: ulps{half: 2, float: 3, double: 3, embeddedHalf: 3, embeddedFloat: 4}, hard: exponential(math.Ln2)},
	{Name: "exp10", Ref: oneOperand(ref.Exp10), ulp: ulps{half: 2, float: 3, double: 3, embeddedHalf: 3, embeddedFloat: 4}, hard: exponential(math.Ln2 / math.Ln10), special: notAtZero},
	{Name: "exp2", Ref: oneOperand(ref.Exp2), ulp: ulps{half: 2, float: 3, double: 3, embeddedHalf: 3, embeddedFloat: 4}, hard: exponential(1)},
	{Name: "expm1", Ref: oneOperand(ref.Expm1), ulp: ulps{half: 2, float: 3, double: 3, embeddedHalf: 3, embeddedFloat: 4}, hard: exponential(math.Ln2)},
	{Name: "fabs", Ref: oneOperand(ref.Fabs)},
	{Name: "fdim", Ref: twoOperands(ref.Fdim), hard: sums},
	{Name: "floor", Ref: oneOperand(ref.Floor), hard: Quarters},
	{Name: "fma", Ref: fused, hard: cancellation},
	{Name: "fmax", Ref: twoOperands(ref.Fmax), hard: AlikePair, amend: eitherZero, mixed: secondScalar},
	{Name: "fmin", Ref: twoOperands(ref.Fmin), hard: AlikePair, amend: eitherZero, mixed: secondScalar},
	{Name: "fmod", Ref: twoOperands(ref.Fmod), hard: multiples, costly: true},
	{Name: "hypot", Ref: twoOperands(ref.Hypot), ulp: ulps{half: 2, float: 4, double: 4, embeddedHalf: 3}, hard: AlikePair},
	{Name: "ldexp", Ref: withInt(ref.Ldexp), hard: rescaling, mixed: secondScalar},
	{Name: "lgamma", Ref: oneOperand(ref.Lgamma), ulp: ulps{half: noBound, float: noBound, double: noBound}, hard: gammaRange},
	{Name: "log", Ref: oneOperand(ref.Log), ulp: ulps{half: 2, float: 3, double: 3, embeddedHalf: 3, embeddedFloat: 4}, hard: logarithm},
	{Name: "log10", Ref: oneOperand(ref.Log10), ulp: ulps{half: 2, float: 3, double: 3, embeddedHalf: 3, embeddedFloat: 4}, hard: logarithm},
	{Name: "log1p", Ref: oneOperand(ref.Log1p), ulp: ulps{half: 2, float: 2, double: 2, embeddedHalf: 3, embeddedFloat: 4}, hard: AnyOf(small, around(-1), between(-1, 2))},
	{Name: "log2", Ref: oneOperand(ref.Log2), ulp: ulps{half: 2, float: 3, double: 3, embeddedHalf: 3, embeddedFloat: 4}, hard: logarithm},
	{Name: "logb", Ref: oneOperand(ref.Logb)},
	{Name: "mad", Ref: fused, ulp: ulps{half: noBound, double: noBound, embeddedFloat: noBound}, hard: cancellation, amend: unfused},
	{Name: "maxmag", Ref: twoOperands(ref.Maxmag), hard: AlikePair, amend: eitherZero},
	{Name: "minmag", Ref: twoOperands(ref.Minmag), hard: AlikePair, amend: eitherZero},
	{Name: "nextafter", Ref: nextafter, hard: AlikePair, amend: skipsSubnormals},
	{Name: "pow", Ref: twoOperands(ref.Pow), ulp: ulps{half: 4, float: 16, double: 16, embeddedHalf: 5}, hard: powers, special: alsoAtOne, literals: exponents},
	{Name: "pown", Ref: withInt(ref.Pown), ulp: ulps{half: 4, float: 16, double: 16, embeddedHalf: 5}, hard: powers, special: notAtInfinity, literals: intExponents},
	{Name: "powr", Ref: twoOperands(ref.Powr), ulp: ulps{half: 4, float: 16, double: 16, embeddedHalf: 5}, hard: powers, special: powrSpecial, literals: exponents},
	{Name: "radians", Ref: oneOperand(ref.Radians), ulp: ulps{half: 2, float: 2, double: 2}, special: never},
	{Name: "remainder", Ref: twoOperands(ref.Remainder), hard: multiples, costly: true},
	{Name: "rint", Ref: oneOperand(ref.Rint), hard: Quarters},
	{Name: "rootn", Ref: withInt(ref.Rootn), ulp: ulps{half: 4, float: 16, double: 16, embeddedHalf: 5}, hard: roots, special: notAtInfinity, literals: intExponents},
	{Name: "round", Ref: oneOperand(ref.Round), hard: Quarters},
	{Name: "rsqrt", Ref: oneOperand(ref.Rsqrt), ulp: ulps{half: 1, float: 2, double: 2, embeddedFloat: 4}, hard: perfectPowers(2), special: never},
	{Name: "sin", Ref: oneOperand(ref.Sin), ulp: ulps{half: 2, float: 4, double: 4}, hard: angles, edges: trigEdges},
	{Name: "sinh", Ref: oneOperand(ref.Sinh), ulp: ulps{half: 2, float: 4, double: 4, embeddedHalf: 3}, hard: hyperbolic},
	{Name: "sinpi", Ref: oneOperand(ref.Sinpi), ulp: ulps{half: 2, float: 4, double: 4}, hard: AnyOf(Quarters, between(-2, 2))},
	{Name: "sqrt", Ref: oneOperand(ref.Sqrt), ulp: ulps{half: 1.5, float: 3, embeddedFloat: 4}, hard: perfectPowers(2)},
	{Name: "tan", Ref: oneOperand(ref.Tan), ulp: ulps{half: 2.5, float: 5, double: 5, embeddedHalf: 3}, hard: angles, edges: trigEdges},
	{Name: "tanh", Ref: oneOperand(ref.Tanh), ulp: ulps{half: 2, float: 5, double: 5, embeddedHalf: 3}, hard: hyperbolic},
	{Name: "tanpi", Ref: oneOperand(ref.Tanpi), ulp: ulps{half: 2, float: 6, double: 6, embeddedHalf: 3}, hard: AnyOf(Quarters, between(-2, 2))},
	{Name: "tgamma", Ref: oneOperand(ref.Tgamma), ulp: ulps{half: 4, float: 16, double: 16}, hard: gammaRange},
	{Name: "trunc", Ref: oneOperand(ref.Trunc), hard: Quarters},

	{Name: "add", Operator: "+", Ref: twoOperands(ref.Add), hard: sums, amend: embeddedArithmetic, mixed: eitherScalar},
	{Name: "sub", Operator: "-", Ref: twoOperands(ref.Sub), hard: sums, amend: embeddedArithmetic, mixed: eitherScalar},
	{Name: "mul", Operator: "*", Ref: twoOperands(ref.Mul), hard: products, amend: embeddedArithmetic, mixed: eitherScalar},
	{
		Name: "div", Operator: "/", Ref: twoOperands(ref.Div), ulp: ulps{half: 1, float: 2.5, embeddedFloat: 3}, hard: quotients,
		amend: embeddedArithmetic, mixed: eitherScalar,
	},
}

// reducedPrecision derives the half_ and native_ functions. The first keep their namesakes' special values. The range
// and the error of the second are the implementation's to define.
func reducedPrecision() (rows []*Math) {
	bases := []*Math{
		{Name: "divide", Ref: twoOperands(ref.Div), hard: quotients, special: never},
		{Name: "recip", Ref: recip, special: never},
	}
	for _, m := range fullPrecision {
		switch m.Name {
		case "cos", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "rsqrt", "sin", "sqrt", "tan":
			bases = append(bases, m)
		}
	}
	for _, base := range bases {
		half, native := *base, *base
		half.Name, half.ulp = "half_"+base.Name, ulps{float: 8192}
		native.Name, native.ulp, native.special = "native_"+base.Name, ulps{float: noBound}, never
		switch base.Name {
		case "cos", "sin", "tan":
			half.defined = func(p Point) bool { return math.Abs(p[0]) <= 1<<16 || math.IsNaN(p[0]) }
		}
		rows = append(rows, &half, &native)
	}
	return rows
}

var mathTable = slices.Concat(fullPrecision, reducedPrecision())
