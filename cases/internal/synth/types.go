// Package synth writes random OpenCL C kernels over the integer types, and works out what they must compute.
//
// A kernel has no undefined or implementation-defined behaviour, whatever its inputs. Each piece of it is made
// together with the function that evaluates it, so there is no interpreter to fall out of step with the text.
package synth

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// A Type is an integer type of OpenCL C. A scalar has one lane.
type Type struct {
	Kind  cltype.Kind
	Lanes int
}

var uintType = Type{cltype.Uint, 1}

func (t Type) String() string {
	return t.Kind.Vector(t.Lanes).String()
}

func (t Type) with(k cltype.Kind) Type { return Type{k, t.Lanes} }
func (t Type) wide(lanes int) Type     { return Type{t.Kind, lanes} }

func (t Type) unsigned() Type { return t.with(t.Kind.AsUnsigned()) }
func (t Type) signed() Type   { return t.with(t.Kind.AsSigned()) }

// halved relies on the kinds' coming in pairs of one size.
func (t Type) halved() Type { return t.with(t.Kind - 2) }

// promoted reports whether C's operators turn the type into int first. They never do that to a vector.
func (t Type) promoted() bool { return t.Lanes == 1 && t.Kind.Size() < 4 }

// extend widens a lane to 64 bits without changing its value.
func (t Type) extend(bits uint64) uint64 {
	if t.Kind.IsSigned() {
		return uint64(t.Kind.Signed(bits))
	}
	return bits
}

// A Value holds the bits of each lane.
type Value [16]uint64

// Text shows a value of the type as a literal.
func (t Type) Text(v Value) string {
	lanes := lo.Map(v[:t.Lanes], func(bits uint64, _ int) string {
		suffix := map[cltype.Kind]string{cltype.Uint: "u", cltype.Long: "L", cltype.Ulong: "UL"}[t.Kind]
		switch n := t.Kind.Signed(bits); {
		case !t.Kind.IsSigned():
			return strconv.FormatUint(bits, 10) + suffix
		case bits == t.Kind.TopBit(): // its magnitude is not of the type
			return fmt.Sprintf("%d%s - 1", n+1, suffix)
		default:
			return strconv.FormatInt(n, 10) + suffix
		}
	})
	if len(lo.Uniq(lanes)) == 1 {
		lanes = lanes[:1]
	}
	if t.Lanes == 1 && !t.promoted() {
		return lo.Ternary(strings.HasPrefix(lanes[0], "-"), "("+lanes[0]+")", lanes[0])
	}
	return fmt.Sprintf("((%v)(%s))", t, strings.Join(lanes, ", "))
}

var edges = lo.Times(int(cltype.Ulong)+1, func(k int) func() []uint64 {
	return sync.OnceValue(func() []uint64 { return cltype.Edges(cltype.Kind(k)) })
})

// Draw returns a value in which about one lane in four is an edge value.
func (t Type) Draw(rng *rand.Rand) (v Value) {
	for i := range t.Lanes {
		v[i] = cltype.Random(t.Kind, rng)
		if rng.IntN(4) == 0 {
			v[i] = pick(rng, edges[t.Kind]()...)
		}
	}
	return v
}

func pick[E any](rng *rand.Rand, choices ...E) E { return choices[rng.IntN(len(choices))] }

// An item is the state of one work-item.
type item struct {
	vars  []Value
	local int
	jump  jump
}

// An expr has exactly its type, and text that needs no parentheses to be an operand.
type expr struct {
	Type
	text string
	eval func(*item) Value
}

func literal(t Type, v Value) expr { return expr{t, t.Text(v), func(*item) Value { return v }} }

func splat(t Type, bits uint64) expr {
	var v Value
	for i := range t.Lanes {
		v[i] = bits & t.Kind.Mask()
	}
	return literal(t, v)
}

// lanewise applies f to each lane of up to three operands, extended to 64 bits. The format has a %s for each.
func lanewise(t Type, format string, f func(x, y, z uint64) uint64, operands ...expr) expr {
	texts := lo.Map(operands, func(e expr, _ int) any { return e.text })
	return expr{t, fmt.Sprintf(format, texts...), func(it *item) (result Value) {
		var in [3]Value
		for k, e := range operands {
			v := e.eval(it)
			for i := range t.Lanes {
				in[k][i] = e.extend(v[min(i, e.Lanes-1)])
			}
		}
		for i := range t.Lanes {
			result[i] = f(in[0][i], in[1][i], in[2][i]) & t.Kind.Mask()
		}
		return result
	}}
}

func first(x, _, _ uint64) uint64 { return x }

// convert keeps the low bits. A cast does that too, but is only sure to for an unsigned type.
func convert(t Type, e expr) expr {
	switch {
	case e.Type == t:
		return e
	case e.Kind.Size() == t.Kind.Size():
		return lanewise(t, "as_"+t.String()+"(%s)", first, e)
	case t.Lanes == 1 && (!t.Kind.IsSigned() || t.Kind.Size() > e.Kind.Size()):
		return lanewise(t, "(("+t.String()+")%s)", first, e)
	}
	return lanewise(t, "convert_"+t.String()+"(%s)", first, e)
}

// selector returns the suffix that selects lanes of a vector.
func selector(of Type, lanes []int) string {
	suffix, names := ".s", "0123456789abcdef"
	if of.Lanes <= 4 {
		suffix, names = ".", "xyzw"
	}
	for _, lane := range lanes {
		suffix += names[lane : lane+1]
	}
	return suffix
}

func swizzle(e expr, lanes []int) expr {
	t := e.wide(len(lanes))
	if e.Lanes == 1 {
		return lanewise(t, "(("+t.String()+")(%s))", first, e)
	}
	return expr{t, e.text + selector(e.Type, lanes), func(it *item) (result Value) {
		v := e.eval(it)
		for i, lane := range lanes {
			result[i] = v[lane]
		}
		return result
	}}
}

func join(a, b expr) expr {
	t := a.wide(a.Lanes + b.Lanes)
	return expr{t, fmt.Sprintf("((%v)(%s, %s))", t, a.text, b.text), func(it *item) Value {
		low, high := a.eval(it), b.eval(it)
		copy(low[a.Lanes:], high[:b.Lanes])
		return low
	}}
}
