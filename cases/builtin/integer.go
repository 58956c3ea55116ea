package builtin

import (
	"math/rand/v2"

	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
)

type integer = constraints.Integer

// A row is a function of one integer type.
type row struct {
	name    string
	ref     signature
	mixed   []engine.Mask
	defined func(in []uint64) bool
	since   int // ten times the version of OpenCL C that has it, if that is not the first
	edges   []uint64
}

// A signature is a reference with the types of its operands and its result.
type signature struct {
	result   kind
	operands []kind
	eval     func(in []uint64) uint64
}

// integers is called once for each type, because Go cannot store a generic function. U is T's unsigned twin.
func integers[T, U integer]() []row {
	return []row{
		{name: "abs", ref: unary(ref.Abs[T, U])},
		{name: "abs_diff", ref: binary(ref.AbsDiff[T, U])},
		{name: "add_sat", ref: binary(ref.AddSat[T])},
		{name: "clamp", ref: ternary(ref.Clamp[T]), mixed: []engine.Mask{0b110}, since: 11, defined: func(in []uint64) bool { return T(in[1]) <= T(in[2]) }},
		{name: "clz", ref: unary(ref.Clz[T])},
		{name: "ctz", ref: unary(ref.Ctz[T]), since: 20},
		{name: "hadd", ref: binary(ref.Hadd[T])},
		{name: "mad_hi", ref: ternary(ref.MadHi[T]), defined: sumFits(ref.MulHi[T])},
		{name: "mad_sat", ref: ternary(ref.MadSat[T])},
		{name: "max", ref: binary(func(x, y T) T { return max(x, y) }), mixed: []engine.Mask{0b10}},
		{name: "min", ref: binary(func(x, y T) T { return min(x, y) }), mixed: []engine.Mask{0b10}},
		{name: "mul_hi", ref: binary(ref.MulHi[T])},
		{name: "popcount", ref: unary(ref.Popcount[T]), since: 12},
		{name: "rhadd", ref: binary(ref.Rhadd[T])},
		{name: "rotate", ref: binary(ref.Rotate[T])},
		{name: "sub_sat", ref: binary(ref.SubSat[T])},
	}
}

// sumFits excludes signed overflow from a function that is defined as a product plus its third operand.
func sumFits[T integer](product func(x, y T) T) func(in []uint64) bool {
	return func(in []uint64) bool {
		p, z := product(T(in[0]), T(in[1])), T(in[2])
		return ref.MinOf[T]() == 0 || ref.AddSat(p, z) == p+z
	}
}

// upsample joins a T and a U into a W.
func upsample[T, U, W integer]() []row {
	return []row{{name: "upsample", ref: binary(ref.Upsample[T, U, W])}}
}

// fast has the functions whose factors must fit in 24 bits.
func fast[T int32 | uint32]() []row {
	fits := func(in []uint64) bool { return T(in[0])<<8>>8 == T(in[0]) && T(in[1])<<8>>8 == T(in[1]) }
	sum := sumFits(ref.Mul24[T])
	edges := []uint64{1<<23 - 1, 1 << 23, 1<<24 - 1, 1<<32 - 1<<23, 1<<32 - 1<<23 + 1}
	return []row{
		{name: "mul24", ref: binary(ref.Mul24[T]), defined: fits, edges: edges},
		{name: "mad24", ref: ternary(ref.Mad24[T]), defined: func(in []uint64) bool { return fits(in) && sum(in) }, edges: edges},
	}
}

func registerInteger() {
	for _, rows := range [][]row{
		integers[int8, uint8](), integers[uint8, uint8](), integers[int16, uint16](), integers[uint16, uint16](),
		integers[int32, uint32](), integers[uint32, uint32](), integers[int64, uint64](), integers[uint64, uint64](),
		upsample[int8, uint8, int16](), upsample[uint8, uint8, uint16](), upsample[int16, uint16, int32](),
		upsample[uint16, uint16, uint32](), upsample[int32, uint32, int64](), upsample[uint32, uint32, uint64](),
		fast[int32](), fast[uint32](),
	} {
		for _, r := range rows {
			registerOne("builtin/"+r.name, r.ref.operands[:1], r.form)
		}
	}
}

func (r row) form(device, kind) *form {
	f := r.ref.form(engine.CallOf(r.name, len(r.ref.operands))).Mixed(r.mixed...)
	f.Defined, f.Latest = r.defined, r.since > 12
	if r.since != 0 {
		f.Needs = []utest.Requirement{utest.CVersion(r.since/10, r.since%10)}
	}
	for j := range f.Operands {
		f.Operands[j].Edges = r.edges
	}
	return f
}

func (s signature) form(call string) *form {
	f := lanewise(call, s.result, s.operands, func(in []uint64) want { return check.Bits(s.eval(in)) })
	f.Hard = related(s.operands[0])
	return f
}

// related brings the operands near where a sum, a difference, a product or a quotient changes its nature.
func related(k kind) func(*rand.Rand, []uint64) {
	return func(rng *rand.Rand, in []uint64) {
		if len(in) < 2 {
			return
		}
		near := func(v uint64) uint64 { return v + uint64(rng.IntN(5)-2) }
		limit := engine.Pick(rng, k.Mask(), k.TopBit(), k.TopBit()-1)
		switch x := in[0]; rng.IntN(4) {
		case 0:
			in[1] = near(engine.Pick(rng, x, -x, limit-x, x-limit))
		case 1:
			size := max(1, min(x, -x&k.Mask()))
			in[1] = near(limit/size) * engine.Pick[uint64](rng, 1, 1, k.Mask())
		case 2:
			in[0] = near(in[1] * (x >> rng.IntN(8*k.Size())))
		}
		if len(in) > 2 && rng.IntN(2) == 0 {
			in[2] = near(engine.Pick(rng, limit-in[0]*in[1], -in[0]*in[1], in[0]))
		}
	}
}

func kindOf[T integer]() kind {
	k := [...]kind{1: cltype.Uchar, 2: cltype.Ushort, 4: cltype.Uint, 8: cltype.Ulong}[ref.BitSize[T]()/8]
	if ref.MinOf[T]() < 0 {
		return k.AsSigned()
	}
	return k
}

func unary[A, R integer](f func(A) R) signature {
	return signature{kindOf[R](), []kind{kindOf[A]()}, func(in []uint64) uint64 { return uint64(f(A(in[0]))) }}
}

func binary[A, B, R integer](f func(A, B) R) signature {
	return signature{kindOf[R](), []kind{kindOf[A](), kindOf[B]()}, func(in []uint64) uint64 { return uint64(f(A(in[0]), B(in[1]))) }}
}

func ternary[T integer](f func(x, y, z T) T) signature {
	return signature{kindOf[T](), repeat(kindOf[T](), 3), func(in []uint64) uint64 { return uint64(f(T(in[0]), T(in[1]), T(in[2]))) }}
}
