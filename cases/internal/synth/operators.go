package synth

import (
	"cmp"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/ref"
)

type laneFunc = func(x, y, z uint64) uint64

var arithmetic = map[string]laneFunc{
	"+": func(x, y, _ uint64) uint64 { return x + y },
	"-": func(x, y, _ uint64) uint64 { return x - y },
	"*": func(x, y, _ uint64) uint64 { return x * y },
	"&": func(x, y, _ uint64) uint64 { return x & y },
	"|": func(x, y, _ uint64) uint64 { return x | y },
	"^": func(x, y, _ uint64) uint64 { return x ^ y },
}

// operate is lanewise for an operator, whose result is an int where its operands are promoted.
func operate(t Type, format string, f laneFunc, operands ...expr) expr {
	if t.promoted() {
		return convert(t, lanewise(t.with(cltype.Int), format, f, operands...))
	}
	return lanewise(t, format, f, operands...)
}

// infix is for operands with which op cannot overflow.
func infix(a expr, op string, b expr) expr {
	return operate(a.Type, "(%s "+op+" %s)", arithmetic[op], a, b)
}

// modular returns the unsigned type in which arithmetic on t wraps.
func modular(t Type) Type { return lo.Ternary(t.promoted(), uintType, t.unsigned()) }

func wrapping(a expr, op string, b expr) expr {
	if strings.Contains("&|^", op) || a.promoted() && op != "*" {
		return infix(a, op, b)
	}
	u := modular(a.Type)
	return convert(a.Type, infix(convert(u, a), op, convert(u.wide(b.Lanes), b)))
}

// shift uses the count modulo the width of the operand after promotion.
func shift(a expr, left bool, count expr) expr {
	width := uint64(8 * modular(a.Type).Kind.Size())
	if left {
		u := modular(a.Type)
		return convert(a.Type, lanewise(u, "(%s << %s)", func(x, n, _ uint64) uint64 { return x << (n % width) },
			convert(u, a), convert(u.wide(count.Lanes), count)))
	}
	return operate(a.Type, "(%s >> %s)", func(x, n, _ uint64) uint64 {
		return lo.Ternary(a.Kind.IsSigned(), uint64(int64(x)>>(n%width)), x>>(n%width))
	}, a, count)
}

// divide needs a divisor that is neither 0 nor, for a signed type, -1.
func divide(a expr, remainder bool, b expr) expr {
	return operate(a.Type, lo.Ternary(remainder, "(%s %% %s)", "(%s / %s)"), func(x, y, _ uint64) uint64 {
		quotient := x / y
		if a.Kind.IsSigned() {
			quotient = uint64(int64(x) / int64(y))
		}
		return lo.Ternary(remainder, x-quotient*y, quotient)
	}, a, b)
}

// truth makes an operator that gives the int 1 for scalars, and all ones in each lane for vectors.
func truth(a expr, op string, b expr, holds func(x, y uint64) bool) expr {
	t, yes := a.signed(), ^uint64(0)
	if a.Lanes == 1 {
		t, yes = Type{cltype.Int, 1}, 1
	}
	return lanewise(t, "(%s "+op+" %s)", func(x, y, _ uint64) uint64 { return lo.Ternary(holds(x, y), yes, 0) }, a, b)
}

func compare(a expr, op string, b expr) expr {
	// Whether the operator holds where a is less than b, equal to it and greater.
	holds := [3]bool{op[0] == '<' || op == "!=", op != "!=" && strings.HasSuffix(op, "="), op[0] == '>' || op == "!="}
	return truth(a, op, b, func(x, y uint64) bool {
		return holds[1+lo.Ternary(a.Kind.IsSigned(), cmp.Compare(int64(x), int64(y)), cmp.Compare(x, y))]
	})
}

func logical(a expr, and bool, b expr) expr {
	return truth(a, lo.Ternary(and, "&&", "||"), b, func(x, y uint64) bool {
		return lo.Ternary(and, x != 0 && y != 0, x != 0 || y != 0)
	})
}

// choose needs a condition that truth made: for a vector, ?: looks only at the top bit of each lane.
func choose(condition, a, b expr) expr {
	return operate(a.Type, "(%s ? %s : %s)", func(c, x, y uint64) uint64 { return lo.Ternary(c != 0, x, y) }, condition, a, b)
}

// reduce is all or any, of a condition on vectors.
func reduce(all bool, condition expr) expr {
	text := lo.Ternary(all, "all(", "any(") + condition.text + ")"
	return expr{Type{cltype.Int, 1}, text, func(it *item) Value {
		v := condition.eval(it)
		failed := lo.Count(v[:condition.Lanes], 0)
		return Value{lo.Ternary[uint64](failed == 0 || !all && failed < condition.Lanes, 1, 0)}
	}}
}

func saturate(t Type, e expr) expr {
	most := lo.Ternary(t.Kind.IsSigned(), t.Kind.TopBit()-1, t.Kind.Mask())
	least := lo.Ternary(t.Kind.IsSigned(), -int64(t.Kind.TopBit()), 0)
	return lanewise(t, "convert_"+t.String()+"_sat(%s)", func(x, _, _ uint64) uint64 {
		if e.Kind.IsSigned() && int64(x) < 0 {
			return uint64(max(int64(x), least))
		}
		return min(x, most)
	}, e)
}

func shuffle(v, mask expr) expr {
	return expr{v.wide(mask.Lanes), "shuffle(" + v.text + ", " + mask.text + ")", func(it *item) (result Value) {
		from, lanes := v.eval(it), mask.eval(it)
		for i := range mask.Lanes {
			result[i] = from[lanes[i]%uint64(v.Lanes)]
		}
		return result
	}}
}

// A builtin is defined for all operands of one type, and returns that type or its unsigned twin.
type builtin struct {
	name     string
	arity    int
	f        laneFunc
	unsigned bool
}

func builtinsOf[T, U constraints.Integer]() []builtin {
	one := func(name string, f func(T) T) builtin {
		return builtin{name: name, arity: 1, f: func(x, _, _ uint64) uint64 { return uint64(f(T(x))) }}
	}
	two := func(name string, f func(T, T) T) builtin {
		return builtin{name: name, arity: 2, f: func(x, y, _ uint64) uint64 { return uint64(f(T(x), T(y))) }}
	}
	three := func(name string, f func(T, T, T) T) builtin {
		return builtin{name: name, arity: 3, f: func(x, y, z uint64) uint64 { return uint64(f(T(x), T(y), T(z))) }}
	}
	return []builtin{
		{"abs", 1, func(x, _, _ uint64) uint64 { return uint64(ref.Abs[T, U](T(x))) }, true},
		{"abs_diff", 2, func(x, y, _ uint64) uint64 { return uint64(ref.AbsDiff[T, U](T(x), T(y))) }, true},
		one("clz", ref.Clz[T]), one("popcount", ref.Popcount[T]),
		two("min", func(x, y T) T { return min(x, y) }), two("max", func(x, y T) T { return max(x, y) }),
		two("add_sat", ref.AddSat[T]), two("sub_sat", ref.SubSat[T]), two("hadd", ref.Hadd[T]), two("rhadd", ref.Rhadd[T]),
		two("mul_hi", ref.MulHi[T]), two("rotate", ref.Rotate[T]),
		three("mad_sat", ref.MadSat[T]), three("bitselect", func(x, y, z T) T { return x&^z | y&z }),
	}
}

// builtins is indexed by kind.
var builtins = []func() []builtin{
	builtinsOf[int8, uint8], builtinsOf[uint8, uint8], builtinsOf[int16, uint16], builtinsOf[uint16, uint16],
	builtinsOf[int32, uint32], builtinsOf[uint32, uint32], builtinsOf[int64, uint64], builtinsOf[uint64, uint64],
}

func (b builtin) call(operands ...expr) expr {
	t := operands[0].Type
	format := b.name + "(%s" + strings.Repeat(", %s", b.arity-1) + ")"
	return convert(t, lanewise(lo.Ternary(b.unsigned, t.unsigned(), t), format, b.f, operands...))
}
