package builtin

import (
	"math"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/ref"
)

type point = engine.Point

// A shaper is one of the specification's common functions. degrees and radians are in the math table.
type shaper struct {
	name     string
	operands []string
	scalars  engine.Mask
	want     func(d device, k kind, p point) want
	defined  func(p point) bool
	hard     engine.Region
}

var shapers = []shaper{
	{"clamp", []string{"x", "low", "high"}, 0b110, clamp, func(p point) bool { return p[1] <= p[2] }, ordered(1, 2, 0)},
	{"max", []string{"x", "y"}, 0b10, extreme(ref.Fmax), finite, engine.AlikePair},
	{"min", []string{"x", "y"}, 0b10, extreme(ref.Fmin), finite, engine.AlikePair},
	{"mix", []string{"x", "y", "a"}, 0b100, mix, func(p point) bool { return 0 <= p[2] && p[2] <= 1 }, blends},
	{"step", []string{"edge", "x"}, 0b01, step, nil, engine.AlikePair},
	{"smoothstep", []string{"edge0", "edge1", "x"}, 0b011, smoothstep, func(p point) bool { return p[0] < p[1] && !math.IsNaN(p[2]) }, ordered(0, 1, 2)},
	{"sign", []string{"x"}, 0, sign, nil, nil},
}

func registerShaping() {
	for _, s := range shapers {
		registerOne("builtin/"+s.name, cltype.Floats, s.form)
	}
}

func (s shaper) form(d device, k kind) *form {
	var f *form
	f = lanewise(engine.CallOf(s.name, len(s.operands)), k, repeat(k, len(s.operands)), func(in []uint64) want {
		return s.want(d, k, f.PointOf(in)).SpecialIf(anySpecial(k, in))
	})
	if s.defined != nil {
		f.Defined = func(in []uint64) bool { return s.defined(f.PointOf(in)) }
	}
	if s.scalars != 0 {
		f.Mixed(s.scalars)
	}
	return f.Named(s.operands...).DrawFrom(s.hard)
}

func finite(p point) bool { return p[0]-p[0] == 0 && p[1]-p[1] == 0 && p[2]-p[2] == 0 }

// extreme is max or min. The two zeros are equal, so either is within 0 ulp.
func extreme(pick func(x, y float64) ref.Real) func(device, kind, point) want {
	return func(d device, k kind, p point) want {
		w := d.Rounded(k, pick(p[0], p[1]))
		return lo.Ternary(p[0] == p[1], w.EitherZero(k), w)
	}
}

func clamp(d device, k kind, p point) want {
	return d.Rounded(k, ref.Fmin(ref.Fmax(p[0], p[1]).Float64(), p[2])).EitherZero(k)
}

func step(_ device, k kind, p point) want { return check.Exactly(k, lo.Ternary(p[1] < p[0], 0.0, 1)) }

func sign(_ device, k kind, p point) want {
	switch x := p[0]; {
	case math.IsNaN(x):
		return check.Exactly(k, 0).EitherZero(k)
	case x == 0:
		return check.Exactly(k, x)
	default:
		return check.Exactly(k, math.Copysign(1, x))
	}
}

// bounded reports whether the specification bounds the error of mix and smoothstep.
func bounded(d device, k kind) bool { return k == cltype.Float && !d.Embedded }

// mix has an absolute bound, which the formula that defines it can keep only for operands of moderate size. Without a
// bound, that formula still fixes the result wherever none of its steps rounds.
func mix(d device, k kind, p point) want {
	const moderate = 512
	x, y, a := p[0], p[1], p[2]
	exact := ref.Sub(y, x).Mul(ref.Exact(a)).Add(ref.Exact(x))
	switch {
	case bounded(d, k) && math.Abs(x) <= moderate && math.Abs(y) <= moderate:
		return check.Near(k, exact, check.Within, 1e-3)
	case math.Abs(x) <= 16 && math.Abs(y) <= 16 && x == math.Trunc(x) && y == math.Trunc(y) && 8*a == math.Trunc(8*a):
		return d.Rounded(k, exact).EitherZero(k)
	}
	return check.Near(k, exact, check.Unbounded, 0)
}

func blends(d engine.Draw) point {
	if d.IntN(2) == 0 {
		return point{float64(d.Int(-16, 16)), float64(d.Int(-16, 16)), float64(d.Int(0, 8)) / 8}
	}
	return point{d.Scaled(d.Int(-4, 8)), d.Scaled(d.Int(-4, 8)), d.Float64()}
}

// smoothstep is equivalent to a formula, which gives no answer where its differences overflow or underflow.
func smoothstep(d device, k kind, p point) want {
	f, width, offset := k.Format(), ref.Sub(p[1], p[0]), ref.Sub(p[2], p[0])
	if size := width.Float64(); !finite(p) || size > f.Max()/4 || size < f.MinNormal()/f.Epsilon() || offset.Abs().Float64() > f.Max() {
		return check.Anything()
	}
	t := ref.Exact(lo.Ternary(p[2] <= p[0], 0.0, 1))
	inside := p[0] < p[2] && p[2] < p[1]
	if inside {
		t = offset.Div(width)
	}
	exact := t.Mul(t).Mul(ref.Exact(3).Sub(t.Scale(1)))
	switch {
	case bounded(d, k):
		return check.Near(k, exact, check.Within, 1e-5)
	case inside:
		return check.Near(k, exact, check.Unbounded, 0)
	}
	return d.Rounded(k, exact).EitherZero(k)
}

// ordered draws two ends in order, and a value between them, next to one, or outside. It takes their positions.
func ordered(low, high, x int) engine.Region {
	return func(d engine.Draw) (p point) {
		ends := engine.AlikePair(d)
		p[low], p[high] = min(ends[0], ends[1]), max(ends[0], ends[1])
		p[x] = engine.Pick(d.Rand, d.Between(p[low], p[high]), d.Between(p[low], p[high]), d.Around(ends[d.IntN(2)]), d.Scaled(d.Exponent()))
		return p
	}
}
