package generate

import (
	"math"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// Every floating-point value is exact for any inputs, since each expression carries a bound on its bits.

// A grid holds the multiples of 2^low whose magnitude is at most 2^high.
type grid struct{ high, low int }

// home is the grid of every variable, input and literal of a kind. The product of two of its values is exact.
func home(k cltype.Kind) grid {
	switch k {
	case cltype.Half:
		return grid{3, -1}
	case cltype.Float:
		return grid{8, -2}
	}
	return grid{20, -4}
}

func (g grid) fits(k cltype.Kind) bool {
	f := k.Format()
	return g.high-g.low <= f.Precision() && g.high <= f.MaxExp() && g.low >= f.MinExp()
}

func (g grid) either(h grid) grid { return grid{max(g.high, h.high), min(g.low, h.low)} }
func (g grid) plus(h grid) grid   { return grid{max(g.high, h.high) + 1, min(g.low, h.low)} }
func (g grid) times(h grid) grid  { return grid{g.high + h.high, g.low + h.low} }
func (g grid) rounded() grid      { return grid{max(g.high, 0), 0} }

// A bounded is an expression whose values are all on a grid.
type bounded struct {
	*tree.Expr
	grid
}

func floatValue(t tree.Type, x float64) *tree.Expr { return tree.Value(t, t.Kind.Format().Bits(x)) }

func (g *generator) floatLane(k cltype.Kind) uint64 {
	h := home(k)
	most := int64(1) << (1 + g.rng.IntN(h.high-h.low))
	return k.Format().Bits(math.Ldexp(float64(g.rng.Int64N(2*most+1)-most), h.low))
}

// settle brings a value onto a grid that has the integers.
func (s scope) settle(t tree.Type, x bounded, to grid) *tree.Expr {
	e := x.Expr
	if x.low < to.low {
		name := s.allowed("floor", "ceil", "trunc", "round", "rint")
		if name == "" {
			name = pick(s.rng, "floor", "trunc")
		}
		e = tree.CallOf(name, e)
	}
	if x.high <= to.high {
		return e
	}
	most := math.Ldexp(1, to.high)
	switch s.allowed("fmod", "clamp") {
	case "fmod":
		return tree.CallOf("fmod", e, floatValue(t, most-1))
	case "clamp":
		return tree.CallOf("clamp", e, floatValue(t, -most), floatValue(t, most))
	}
	return tree.CallOf("fmin", tree.CallOf("fmax", e, floatValue(t, -most)), floatValue(t, most))
}

var floatFeatures = named(
	"arithmetic", "fma", "unary", "choose", "select", "convert", "from-integer", "swizzle", "compose", "shuffle", "shuffle2",
	"fabs", "floor", "ceil", "trunc", "round", "rint", "sign", "step", "fmin", "fmax", "min", "max", "maxmag", "minmag", "fmod",
	"copysign", "fdim", "ldexp", "pure-function",
)

func (s scope) float(t tree.Type, depth int) bounded {
	if depth > 0 {
		x, ok := choose(s.generator, floatFeatures, func(name string) (bounded, bool) {
			x := s.floatOperation(name, t, depth-1)
			return x, x.Expr != nil
		})
		if ok {
			return x
		}
	}
	e, from := s.read(t)
	e, from = s.rearrange(e, from, t.Width), from.Wide(t.Width)
	if from.IsFloat() {
		return s.toFloat(t, from, bounded{e, home(from.Kind)})
	}
	return s.fromInteger(t, from, e)
}

func (s scope) floatOperand(t tree.Type, depth int) bounded {
	if s.oneIn(4) {
		return bounded{s.literal(t), home(t.Kind)}
	}
	return s.float(t, s.rng.IntN(depth+1))
}

// exactly returns the grid of an operation's result, and settles the operands if it would not be exact otherwise.
func (s scope) exactly(t tree.Type, result func() grid, operands ...*bounded) grid {
	for _, x := range operands {
		if !result().fits(t.Kind) {
			*x = bounded{s.settle(t, *x, home(t.Kind)), home(t.Kind)}
		}
	}
	return result()
}

func (s scope) floatOperation(feature string, t tree.Type, depth int) bounded {
	switch feature {
	case "convert":
		from := t.With(s.anyKind())
		if !from.IsFloat() || from == t {
			return bounded{}
		}
		return s.toFloat(t, from, s.float(from, depth))
	case "from-integer":
		from := t.With(s.integerKind())
		return s.fromInteger(t, from, s.expression(from, depth))
	case "swizzle", "compose", "shuffle", "shuffle2":
		return bounded{s.reshaped(feature, t, depth, s.expression), home(t.Kind)}
	case "pure-function":
		return bounded{s.pureCall(t, depth), home(t.Kind)}
	}

	x := s.float(t, depth)
	switch feature {
	case "unary":
		return bounded{tree.Prefix("-", x.Expr), x.grid}
	case "fabs":
		return bounded{tree.CallOf(feature, x.Expr), x.grid}
	case "floor", "ceil", "trunc", "round", "rint":
		return bounded{tree.CallOf(feature, x.Expr), x.rounded()}
	case "sign":
		return bounded{tree.CallOf(feature, x.Expr), grid{}}
	case "ldexp":
		n := s.rng.IntN(9) - 4
		result := s.exactly(t, func() grid { return x.times(grid{n + 1, n}) }, &x)
		exponent := tree.Expression("($0 & 1) + $1", s.expression(t.With(cltype.Int), depth/2), tree.Integer(n))
		return bounded{tree.CallOf(feature, x.Expr, exponent), result}
	case "fmod":
		divisor := pick(s.rng, 1.5, 3, -5, 7.5, 8)
		return bounded{tree.CallOf(feature, x.Expr, floatValue(t, divisor)), grid{min(x.high, 3), min(x.low, -1)}}
	}
	return s.floatBinary(feature, t, x, s.floatOperand(t, depth), depth)
}

func (s scope) floatBinary(feature string, t tree.Type, x, y bounded, depth int) bounded {
	sum := func() grid { return x.plus(y.grid) }
	product := func() grid { return x.times(y.grid) }
	either := func() grid { return x.either(y.grid) }
	switch feature {
	case "arithmetic":
		op, rule := pick(s.rng, "+", "-"), sum
		if s.oneIn(2) {
			op, rule = "*", product
		}
		result := s.exactly(t, rule, &x, &y)
		return bounded{tree.Infix(x.Expr, op, y.Expr), result}
	case "fma":
		z := s.floatOperand(t, depth)
		result := s.exactly(t, func() grid { return product().plus(z.grid) }, &x, &y, &z)
		return bounded{tree.CallOf(feature, x.Expr, y.Expr, z.Expr), result}
	case "fdim":
		result := s.exactly(t, sum, &x, &y)
		return bounded{tree.CallOf(feature, x.Expr, y.Expr), result}
	case "step":
		return bounded{tree.CallOf(feature, y.Expr, x.Expr), grid{}}
	case "copysign":
		return bounded{tree.CallOf(feature, x.Expr, s.nonZero(t, y)), x.grid}
	}
	result := s.exactly(t, either, &x, &y)
	if feature == "choose" || feature == "select" {
		return bounded{s.selection(feature, t, x.Expr, y.Expr, depth), result}
	}
	return bounded{tree.CallOf(feature, x.Expr, y.Expr), result}
}

// nonZero moves a value off its grid by half a step, since the sign of a zero must not show.
func (s scope) nonZero(t tree.Type, x bounded) *tree.Expr {
	h := home(t.Kind)
	return tree.Infix(s.settle(t, x, h), "+", floatValue(t, math.Ldexp(1, h.low-1)))
}

func (s scope) toFloat(to, from tree.Type, x bounded) bounded {
	if !x.fits(to.Kind) {
		x = bounded{s.settle(from, x, home(to.Kind)), home(to.Kind)}
	}
	return bounded{s.convert(to, from, x.Expr), x.grid}
}

func (s scope) fromInteger(to, from tree.Type, e *tree.Expr) bounded {
	high := home(to.Kind).high
	switch bits := 8 * from.Kind.Size(); {
	case bits <= high:
		high = bits
	case s.oneIn(2):
		e = narrowed(from, tree.Infix(e, ">>", splat(from, bits-high)))
	default:
		e = narrowed(from, tree.Infix(e, "&", splat(from, 1<<high-1)))
	}
	return bounded{s.convert(to, from, e), grid{high, 0}}
}

func (s scope) toInteger(to, from tree.Type, x bounded) *tree.Expr {
	var rounding string
	if s.sometimes("convert_rounded", 2) {
		rounding = pick(s.rng, builtin.RoundingSuffixes...)
	}
	if s.sometimes("convert_sat", 2) {
		return tree.CallOf("convert_"+to.String()+"_sat"+rounding, x.Expr)
	}
	via := to
	if !to.Kind.IsSigned() || x.high >= 8*to.Kind.Size()-1 {
		via = to.With(cltype.Int)
		if x.high > 30 {
			x.Expr = s.settle(from, x, home(from.Kind))
		}
	}
	if rounding == "" {
		return s.convert(to, via, s.convert(via, from, x.Expr))
	}
	return s.convert(to, via, tree.CallOf("convert_"+via.String()+rounding, x.Expr))
}

// fromFloat returns an integer that comes from a floating-point value, or from its bits.
func (s scope) fromFloat(bits bool, t tree.Type, depth int) *tree.Expr {
	from := t.With(s.anyKind())
	switch {
	case !from.IsFloat():
		return nil
	case bits:
		return s.convert(t, from.Unsigned(), as(from.Unsigned(), s.nonZero(from, s.float(from, depth))))
	}
	return s.toInteger(t, from, s.float(from, depth))
}
