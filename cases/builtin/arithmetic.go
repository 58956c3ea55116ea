package builtin

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/ref"
)

// An operator works on one integer type.
type operator struct {
	name, sign string
	ref        signature
	// defined excludes signed overflow, and the divisions whose result is unspecified.
	defined func(in []uint64) bool
}

// operators is called once for each type.
func operators[T integer]() []operator {
	signed := ref.MinOf[T]() < 0
	// A signed result is defined where it is the same wrapped as saturated.
	exact := func(wrapped, saturated func(x, y T) T) func([]uint64) bool {
		return func(in []uint64) bool { return !signed || wrapped(T(in[0]), T(in[1])) == saturated(T(in[0]), T(in[1])) }
	}
	add, sub, mul := func(x, y T) T { return x + y }, func(x, y T) T { return x - y }, func(x, y T) T { return x * y }
	divisible := func(in []uint64) bool {
		overflows := signed && T(in[0]) == ref.MinOf[T]() && T(in[1]) == ^T(0)
		return T(in[1]) != 0 && !overflows
	}
	// A shift takes only the low bits of its count, and is defined for any value.
	count := func(y T) int { return int(y) & (ref.BitSize[T]() - 1) }
	return []operator{
		{"add", "+", binary(add), exact(add, ref.AddSat[T])},
		{"sub", "-", binary(sub), exact(sub, ref.SubSat[T])},
		{"mul", "*", binary(mul), exact(mul, func(x, y T) T { return ref.MadSat(x, y, 0) })},
		{"div", "/", binary(func(x, y T) T { return x / y }), divisible},
		{"mod", "%", binary(func(x, y T) T { return x % y }), divisible},
		{"and", "&", binary(func(x, y T) T { return x & y }), nil},
		{"or", "|", binary(func(x, y T) T { return x | y }), nil},
		{"xor", "^", binary(func(x, y T) T { return x ^ y }), nil},
		{"shl", "<<", binary(func(x, y T) T { return x << count(y) }), nil},
		{"shr", ">>", binary(func(x, y T) T { return x >> count(y) }), nil},
		{"plus", "+", unary(func(x T) T { return x }), nil},
		{"minus", "-", unary(func(x T) T { return -x }), func(in []uint64) bool { return !signed || T(in[0]) != ref.MinOf[T]() }},
		{"not", "~", unary(func(x T) T { return ^x }), nil},
	}
}

func registerArithmetic() {
	onInt := operators[int32]()
	for _, table := range [][]operator{
		operators[int8](), operators[uint8](), operators[int16](), operators[uint16](),
		onInt, operators[uint32](), operators[int64](), operators[uint64](),
	} {
		for i, op := range table {
			register("operator/"+op.name, op.ref.operands[:1], func(device, kind) []*form { return op.forms(onInt[i]) })
			if op.name == "div" {
				registerOne("operator/div_unspecified", op.ref.operands[:1], op.unspecified)
			}
		}
	}
	for _, s := range []stepper{{"preinc", "++$0", 1, 1}, {"postinc", "$0++", 1, 0}, {"predec", "--$0", -1, -1}, {"postdec", "$0--", -1, 0}} {
		registerOne("operator/"+s.name, cltype.Integers, s.form)
	}
	for name, sign := range map[string]string{"plus": "+", "minus": "-"} {
		registerOne("operator/"+name, cltype.Floats, func(_ device, k kind) *form {
			return lanewise(sign+"$0", k, []kind{k}, func(in []uint64) want {
				x := value(k, in[0])
				if sign == "-" {
					x = -x
				}
				return check.Exactly(k, x).SpecialIf(check.IsSpecial(x))
			})
		})
	}
}

// compound is the assignment that goes with a binary operator.
func compound(sign string) spelling {
	return spelling{Call: "$0 " + sign + "= $1", Code: "r = $0; r " + sign + "= $1;"}
}

// forms takes the same operator on int, which is what a narrower scalar is promoted to. A vector is not promoted.
func (op operator) forms(onInt operator) []*form {
	k, binary := op.ref.result, len(op.ref.operands) == 2
	f := op.ref.form(op.sign + "$0")
	f.Defined = op.defined
	if binary {
		f.Spellings[0].Call = "$0 " + op.sign + " $1"
		also(f.Mixed(0b10), compound(op.sign))
		if op.sign != "<<" && op.sign != ">>" { // a scalar cannot be shifted by a vector
			f.Mixed(0b01)
		}
	}
	if k.Size() >= cltype.Int.Size() {
		return []*form{f}
	}

	var wide [2]uint64
	promote := func(in []uint64) []uint64 {
		for j, bits := range in {
			wide[j] = k.Extend(bits)
		}
		return wide[:len(in)]
	}
	promoted := *f
	promoted.Results, promoted.Spellings = []engine.Result{{Kind: cltype.Int}}, f.Spellings[:1]
	promoted.Defined = func(in []uint64) bool { return onInt.defined == nil || onInt.defined(promote(in)) }
	promoted.Want = func(in []uint64, _ int) want { return check.Bits(onInt.ref.eval(promote(in))) }
	forms := []*form{at(cltype.VectorWidths, f), at(cltype.ScalarWidth, &promoted)}
	if !binary {
		return forms
	}
	assigned := promoted
	assigned.Results, assigned.Spellings, assigned.NoLiterals = f.Results, []spelling{compound(op.sign)}, true
	assigned.Want = func(in []uint64, _ int) want { return engine.Narrowed(k, cltype.Int, onInt.ref.eval(promote(in))) }
	return append(forms, &assigned)
}

// unspecified mixes divisions by zero, and those that overflow, among the others. The specification says that they raise
// no exception, so the other lanes must be right. It is a case of its own because a driver that gets it wrong may crash.
func (op operator) unspecified(_ device, k kind) *form {
	f := lanewise("$0 / $1", k, op.ref.operands, func(in []uint64) want {
		if !op.defined(in) {
			return check.Anything()
		}
		return check.Bits(op.ref.eval(in))
	})
	// A driver may take a signal for each such division, so only those of edge values are kept.
	edges := cltype.Edges(k)
	f.NoLiterals, f.Defined = true, func(in []uint64) bool { return slices.Contains(edges, in[0]) && slices.Contains(edges, in[1]) }
	return f
}

// A stepper is ++ or --. It changes its operand by step, and its value differs from the old one by offset.
type stepper struct {
	name, call   string
	step, offset int64
}

func (s stepper) form(_ device, k kind) *form {
	f := lanewise(s.call, k, []kind{k}, func(in []uint64) want { return check.Bits(in[0] + uint64(s.offset)) })
	f.Spellings[0].Code = "s = $0; r = " + strings.ReplaceAll(s.call, "$0", "s") + ";"
	f.Defined = func(in []uint64) bool {
		return !k.IsSigned() || k.Signed(in[0]+uint64(s.step)) > k.Signed(in[0]) == (s.step > 0)
	}
	return withSecond(f, "the variable afterwards", k, func(in []uint64) want { return check.Bits(in[0] + uint64(s.step)) })
}
