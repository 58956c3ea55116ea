package builtin

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/ref"
)

// A geometric function takes one or two vectors of up to four lanes.
type geometric struct {
	name     string
	operands int
	vector   bool // the result has the operands' width
	want     func(s space, p, q []float64, lane int) want
	// The bound for n lanes is base + slope·n: for half, float and double.
	base, slope [3]float64
	fast        bool
}

var geometrics = []geometric{
	{name: "cross", operands: 2, vector: true, want: cross, base: [3]float64{3, 3, 3}},
	{name: "dot", operands: 2, want: dot, base: [3]float64{-1, -1, -1}, slope: [3]float64{2, 2, 2}},
	{name: "distance", operands: 2, want: distance, base: [3]float64{0, 2.5, 5.5}, slope: [3]float64{2, 2, 2}},
	{name: "length", operands: 1, want: distance, base: [3]float64{0.25, 2.75, 5.5}, slope: [3]float64{0.5, 0.5, 1}},
	{name: "normalize", operands: 1, vector: true, want: normalize, base: [3]float64{1, 2, 4.5}, slope: [3]float64{1, 1, 1}},
	{name: "fast_distance", operands: 2, want: distance, base: [3]float64{1: 8191.5}, slope: [3]float64{1: 2}, fast: true},
	{name: "fast_length", operands: 1, want: distance, base: [3]float64{1: 8191.5}, slope: [3]float64{1: 1}, fast: true},
	{name: "fast_normalize", operands: 1, vector: true, want: normalize, base: [3]float64{1: 8192}, slope: [3]float64{1: 1}, fast: true},
}

// A space is what the verdict on a geometric function depends on.
type space struct {
	device
	kind
	bound float64
	fast  bool
}

func registerGeometric() {
	for _, g := range geometrics {
		register("builtin/"+g.name, lo.Ternary(g.fast, []kind{cltype.Float}, cltype.Floats), g.forms)
	}
}

func (g geometric) forms(d device, k kind) []*form {
	return lo.Map(lo.Ternary(g.name == "cross", []int{3, 4}, []int{1, 2, 3, 4}), func(n, _ int) *form {
		s := space{d, k, g.base[k-cltype.Half] + float64(g.slope[k-cltype.Half]*float64(n)), g.fast}
		f := whole(engine.CallOf(g.name, g.operands), k, n, g.operands, engine.Result{Kind: k, Lanes: lo.Ternary(g.vector, n, 1)},
			func(in []uint64, lane int) want {
				var values [8]float64 // a missing second operand is the origin
				for i, bits := range in {
					values[i] = value(k, bits)
				}
				return g.want(s, values[:n], values[n:2*n], lane)
			})
		f.NoLiterals, f.HalfPrecision = n != 4, g.fast
		f.Hard = func(rng *rand.Rand, in []uint64) {
			d := engine.Draw{Rand: rng, Format: k.Format()}
			exp, spread, near := d.Exponent(), engine.Pick(rng, 1, 3, d.Precision()), d.IntN(4) == 0
			for i := range in {
				x := d.Scaled(exp - d.IntN(spread))
				if near && i >= n {
					x = d.Around(value(k, in[i-n]))
				}
				in[i] = d.Bits(x)
			}
		}
		return f.Named([]string{"p", "q"}[:g.operands]...)
	})
}

// near applies the bound, which the embedded profile leaves to the implementation.
func (s space) near(r ref.Real, rule check.Rule, scale float64) want {
	return check.Near(s.kind, r, lo.Ternary(s.Embedded, check.Unbounded, rule), s.bound*scale)
}

// products judges a sum of products. Its bound is absolute, and no sum can keep it once the products overflow or
// underflow. For double too, the specification states it with FLT_EPSILON.
func (s space) products(sum ref.Real, p, q []float64) want {
	f, largest := s.Format(), 0.0
	for i := range p {
		largest = max(largest, math.Abs(p[i]), math.Abs(q[i]))
	}
	square := largest * largest
	if largest != 0 && !(f.MinNormal()/f.Epsilon() <= square && square <= f.Max()/8) {
		return check.Anything()
	}
	return s.near(sum, check.Within, square*max(f.Epsilon(), ref.Float.Epsilon()))
}

func dot(s space, p, q []float64, _ int) want {
	var sum ref.Real
	for i := range p {
		sum = sum.Add(ref.Mul(p[i], q[i]))
	}
	return s.products(sum, p, q)
}

func cross(s space, p, q []float64, lane int) want {
	if lane == 3 {
		return check.Exactly(s.kind, 0).EitherZero(s.kind).SpecialIf(anyOf(slices.Concat(p, q), check.IsSpecial))
	}
	i, j := (lane+1)%3, (lane+2)%3
	return s.products(ref.Mul(p[i], q[j]).Sub(ref.Mul(p[j], q[i])), p, q)
}

func anyOf(values []float64, is func(float64) bool) bool { return slices.ContainsFunc(values, is) }

func isInf(x float64) bool { return math.IsInf(x, 0) }

// squares returns the sum of the squares of p-q, and whether the function is held to it. A fast one is defined by a
// plain sum, in which no square may overflow or underflow. On a device that flushes, a difference may vanish.
func (s space) squares(p, q []float64) (sum ref.Real, held bool) {
	f := s.Format()
	var tiny, flushed bool
	for i := range p {
		difference := ref.Sub(p[i], q[i])
		square := difference.Mul(difference)
		sum = sum.Add(square)
		tiny = tiny || f.Underflows(square)
		flushed = flushed || q[i] != 0 && f.Underflows(difference) && s.Flushes(s.kind)
	}
	if s.fast {
		return sum, !tiny && sum.Float64() <= f.Max()/2
	}
	return sum, !flushed || !f.Underflows(sum.Sqrt().Scale(-f.Precision()))
}

func distance(s space, p, q []float64, _ int) want {
	sum, held := s.squares(p, q)
	// Of an infinity beside a NaN, hypot gives the one and a plain sum the other. The distance is length(p - q), so a
	// difference that overflows is such an infinity.
	overflows := lo.SomeBy(lo.Range(len(p)), func(i int) bool { return math.Abs(p[i]-q[i]) > s.Format().Max() })
	if !held || sum.IsNaN() && (overflows || anyOf(p, isInf) || anyOf(q, isInf)) {
		return check.Anything()
	}
	return s.near(sum.Sqrt(), check.WithinULP, 1).SpecialIf(sum.IsNaN() || sum.IsInf())
}

func normalize(s space, p, origin []float64, lane int) want {
	infinite := anyOf(p, isInf) && !s.fast
	if infinite && !anyOf(p, math.IsNaN) {
		p = lo.Map(p, func(x float64, _ int) float64 { return math.Copysign(lo.Ternary(isInf(x), 1.0, 0), x) })
	}
	sum, held := s.squares(p, origin)
	switch {
	case !held:
		return check.Anything()
	case sum.IsZero() && s.fast:
		return s.near(ref.Exact(0), check.WithinULP, 1).SpecialIf(true)
	case sum.IsZero():
		return check.Exactly(s.kind, p[lane]).SpecialIf(true)
	}
	return s.near(ref.Exact(p[lane]).Div(sum.Sqrt()), check.WithinULP, 1).SpecialIf(infinite || sum.IsNaN())
}
