package builtin

import (
	"math"
	"math/rand/v2"

	"github.com/samber/lo"
	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// RoundingSuffixes is indexed by ref.Rounding.
var RoundingSuffixes = []string{ref.ToNearestEven: "_rte", ref.TowardZero: "_rtz", ref.TowardPositive: "_rtp", ref.TowardNegative: "_rtn"}

// A Conversion is one of the convert_ functions, at one type of operand.
type Conversion struct {
	To, From cltype.Kind
	Saturate bool
	Mode     ref.Rounding
}

// DefaultRounding returns the mode of a conversion to a type that names none.
func DefaultRounding(d check.Arithmetic, to cltype.Kind) ref.Rounding {
	if to.IsFloat() && !d.Lacks(to, cl.FPRoundToNearest) {
		return ref.ToNearestEven
	}
	return ref.TowardZero
}

// Rounds reports whether some operand has no exact result.
func (c Conversion) Rounds() bool {
	switch {
	case !c.To.IsFloat():
		return c.From.IsFloat()
	case c.From.IsFloat():
		return c.From.Size() > c.To.Size()
	}
	return 8*c.From.Size() > c.To.Format().Precision()
}

// Form returns the conversion as it is on a device.
func (c Conversion) Form(d check.Arithmetic, s Spelling) *Form {
	to, from, saturate, mode := c.To, c.From, c.Saturate, c.Mode
	f := &Form{Operands: Operands(from), Results: []Result{{Kind: to}}, Widths: cltype.Widths, Spellings: []Spelling{s}}
	operand := &f.Operands[0]
	switch {
	case to.IsFloat() && from.IsFloat():
		f.Want = func(in []uint64, _ int) check.Want {
			return check.RoundedTo(to, ref.Exact(from.Value(in[0])), mode).SpecialIf(check.IsSpecial(from.Value(in[0])))
		}
		if c.Rounds() {
			f.DrawFrom(c.floatTies)
			largest, least := to.Format().Max(), to.Format().MinSubnormal()
			overflow := largest + float64(to.Format().ULP(ref.Exact(largest))/2)
			operand.Edges = Encode(from, largest, overflow, -overflow, least/2, -least/2, 1.5*least)
		}
	case to.IsFloat():
		f.Want = func(in []uint64, _ int) check.Want { return check.RoundedTo(to, exactInt(from, in[0]), mode) }
		f.Hard = c.integerTies
	case from.IsFloat():
		round := toInteger[to]
		f.Want = func(in []uint64, _ int) check.Want {
			n, _ := round(from.Value(in[0]), mode)
			w := check.Bits(n).SpecialIf(check.IsSpecial(from.Value(in[0])))
			if from.IsNaN(in[0]) && d.Before(3, 1) {
				w.Advisory = `before OpenCL 3.1, a saturated conversion only "should" turn NaN into 0`
			}
			return w
		}
		if !saturate { // C99 leaves it undefined, and OpenCL to the implementation
			f.Defined = func(in []uint64) bool { return lo.T2(round(from.Value(in[0]), mode)).B }
		}
		low, high := c.limits()
		operand.Edges = Encode(from, low-1, low-0.5, low, low+0.5, high-1.5, high-1, high-0.5, high)
		f.DrawFrom(AnyOf(Quarters, func(d Draw) Point {
			return Point{Pick(d.Rand, d.Around(low), d.Around(high), d.Around(high/2), d.Between(low, high))}
		}))
	default:
		low, high := to.FromRank(0), to.FromRank(to.Mask())
		operand.Edges = []uint64{to.Extend(low) - 1, to.Extend(low), high, high + 1}
		f.Want = func(in []uint64, _ int) check.Want {
			if n := from.Extend(in[0]); saturate && !fits(to, from, n) {
				return check.Bits(lo.Ternary(from.IsSigned() && int64(n) < 0, low, high))
			}
			return Narrowed(to, from, in[0])
		}
	}
	return f
}

// fits reports whether the integer type to holds a value of the type from, extended to 64 bits.
func fits(to, from cltype.Kind, n uint64) bool {
	return to.Extend(n) == n && (int64(n) >= 0 || to.IsSigned() == from.IsSigned())
}

// Narrowed converts an integer as C99 does: an unsigned type wraps, and what a signed one does with a value that it
// cannot hold is the implementation's to define.
func Narrowed(to, from cltype.Kind, bits uint64) check.Want {
	n := from.Extend(bits)
	if to.IsSigned() && !fits(to, from, n) {
		return check.Want{Rule: check.Unspecified, Bits: n}
	}
	return check.Bits(n)
}

func exactInt(k cltype.Kind, bits uint64) ref.Real {
	if k.IsSigned() {
		return ref.ExactInt(k.Signed(bits))
	}
	return ref.ExactInt(bits)
}

func toIntegerAs[T constraints.Integer](x float64, mode ref.Rounding) (uint64, bool) {
	n, inRange := ref.ToInt[T](x, mode)
	return uint64(n), inRange
}

// toInteger is indexed by the integer kinds.
var toInteger = []func(float64, ref.Rounding) (uint64, bool){
	toIntegerAs[int8], toIntegerAs[uint8], toIntegerAs[int16], toIntegerAs[uint16],
	toIntegerAs[int32], toIntegerAs[uint32], toIntegerAs[int64], toIntegerAs[uint64],
}

// limits returns the least value of an integer target, and the first that is too great.
func (c Conversion) limits() (low, high float64) {
	high = math.Ldexp(1, 8*c.To.Size())
	if c.To.IsSigned() {
		return -high / 2, high / 2
	}
	return 0, high
}

// floatTies is on and next to the narrower type's values, and the points halfway between them.
func (c Conversion) floatTies(d Draw) Point {
	narrow := Draw{Rand: d.Rand, Format: c.To.Format()}
	x := narrow.Scaled(narrow.Exponent())
	return Point{d.Around(x + float64(narrow.ULP(ref.Exact(x))*Pick(d.Rand, 0, 0.5, 0.5, -0.5)))}
}

// integerTies does the same for an integer with more bits than the significand. One that is a step off a tie shows a
// conversion that rounds twice.
func (c Conversion) integerTies(rng *rand.Rand, in []uint64) {
	precision := c.To.Format().Precision()
	spare := 8*c.From.Size() - precision
	if spare <= 0 {
		return
	}
	significand := rng.Uint64()>>(63-precision) | 1<<precision // and one bit more, which is the half
	in[0] = significand<<rng.IntN(spare) + uint64(rng.IntN(3)-1)
	if c.From.IsSigned() && rng.IntN(2) == 0 {
		in[0] = -in[0]
	}
}
