package builtin

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// modeSuffixes is indexed by ref.Rounding.
var modeSuffixes = []string{ref.ToNearestEven: "_rte", ref.TowardZero: "_rtz", ref.TowardPositive: "_rtp", ref.TowardNegative: "_rtn"}

func registerConvert() {
	for _, to := range cltype.Kinds {
		register("builtin/convert_"+to.String(), cltype.Kinds, func(d device, from kind) []*form { return conversion{to, from}.forms(d) })
	}
}

type conversion struct{ to, from kind }

// forms has each saturation and rounding mode. The modes that cannot differ share a form, and with it the reference's
// work. The default mode also covers casts and implicit conversions, which exist only for a scalar.
func (c conversion) forms(d device) (forms []*form) {
	usual := ref.TowardZero
	if c.to.IsFloat() && !d.Lacks(c.to, cl.FPRoundToNearest) {
		usual = ref.ToNearestEven
	}
	for _, saturation := range lo.Ternary(c.to.IsFloat(), []string{""}, []string{"", "_sat"}) {
		spell := func(mode string) spelling {
			return spelling{Call: fmt.Sprintf("convert_%v#%s%s($0)", c.to, saturation, mode)}
		}
		plain := c.form(d, spell(""), saturation != "", usual)
		forms = append(forms, plain)
		for mode, suffix := range modeSuffixes {
			if mode := ref.Rounding(mode); mode == usual || !c.rounds() {
				also(plain, spell(suffix))
			} else {
				forms = append(forms, c.form(d, spell(suffix), saturation != "", mode))
			}
		}
	}
	also(forms[0],
		spelling{Call: fmt.Sprintf("(%v)$0", c.to), Widths: cltype.ScalarWidth},
		spelling{Call: fmt.Sprintf("%v r = $0", c.to), Code: "r = $0;", Widths: cltype.ScalarWidth},
		spelling{Call: fmt.Sprintf("(%v#)$0", c.to), Scalars: 1, Widths: []int{4}})
	return forms
}

// rounds reports whether some operand has no exact result.
func (c conversion) rounds() bool {
	switch {
	case !c.to.IsFloat():
		return c.from.IsFloat()
	case c.from.IsFloat():
		return c.from.Size() > c.to.Size()
	}
	return 8*c.from.Size() > c.to.Format().Precision()
}

func (c conversion) form(d device, s spelling, saturate bool, mode ref.Rounding) *form {
	to, from := c.to, c.from
	f := lanewise(s.Call, to, []kind{from}, nil)
	operand := &f.Operands[0]
	switch {
	case to.IsFloat() && from.IsFloat():
		f.Want = func(in []uint64, _ int) want {
			return check.RoundedTo(to, ref.Exact(value(from, in[0])), mode).SpecialIf(anySpecial(from, in))
		}
		if c.rounds() {
			f.DrawFrom(c.floatTies)
			largest, least := to.Format().Max(), to.Format().MinSubnormal()
			overflow := largest + to.Format().ULP(ref.Exact(largest))/2
			operand.Edges = engine.Encode(from, largest, overflow, -overflow, least/2, -least/2, 1.5*least)
		}
	case to.IsFloat():
		f.Want = func(in []uint64, _ int) want { return check.RoundedTo(to, exactInt(from, in[0]), mode) }
		f.Hard = c.integerTies
	case from.IsFloat():
		round := toInteger[to]
		f.Want = func(in []uint64, _ int) want {
			n, _ := round(value(from, in[0]), mode)
			w := check.Bits(n).SpecialIf(anySpecial(from, in))
			if from.IsNaN(in[0]) && d.Before(3, 1) {
				w.Advisory = `before OpenCL 3.1, a saturated conversion only "should" turn NaN into 0`
			}
			return w
		}
		if !saturate { // C99 leaves it undefined, and OpenCL to the implementation
			f.Defined = func(in []uint64) bool { return lo.T2(round(value(from, in[0]), mode)).B }
		}
		low, high := c.limits()
		operand.Edges = engine.Encode(from, low-1, low-0.5, low, low+0.5, high-1.5, high-1, high-0.5, high)
		f.DrawFrom(engine.AnyOf(engine.Quarters, func(d engine.Draw) engine.Point {
			return engine.Point{engine.Pick(d.Rand, d.Around(low), d.Around(high), d.Around(high/2), d.Between(low, high))}
		}))
	default:
		low, high := to.FromRank(0), to.FromRank(to.Mask())
		operand.Edges = []uint64{extend(to, low) - 1, extend(to, low), high, high + 1}
		f.Want = func(in []uint64, _ int) want {
			if n := extend(from, in[0]); saturate && !fits(to, from, n) {
				return check.Bits(lo.Ternary(from.IsSigned() && int64(n) < 0, low, high))
			}
			return narrowed(to, from, in[0])
		}
	}
	return f
}

// fits reports whether the integer type to holds a value of the type from, extended to 64 bits.
func fits(to, from kind, n uint64) bool {
	return extend(to, n) == n && (int64(n) >= 0 || to.IsSigned() == from.IsSigned())
}

// narrowed converts an integer as C99 does: an unsigned type wraps, and what a signed one does with a value that it
// cannot hold is the implementation's to define.
func narrowed(to, from kind, bits uint64) want {
	n := extend(from, bits)
	if to.IsSigned() && !fits(to, from, n) {
		return want{Rule: check.Unspecified, Bits: n}
	}
	return check.Bits(n)
}

func exactInt(k kind, bits uint64) ref.Real {
	if k.IsSigned() {
		return ref.ExactInt(k.Signed(bits))
	}
	return ref.ExactInt(bits)
}

func toIntegerAs[T integer](x float64, mode ref.Rounding) (uint64, bool) {
	n, inRange := ref.ToInt[T](x, mode)
	return uint64(n), inRange
}

// toInteger is indexed by the integer kinds.
var toInteger = []func(float64, ref.Rounding) (uint64, bool){
	toIntegerAs[int8], toIntegerAs[uint8], toIntegerAs[int16], toIntegerAs[uint16],
	toIntegerAs[int32], toIntegerAs[uint32], toIntegerAs[int64], toIntegerAs[uint64],
}

// limits returns the least value of an integer target, and the first that is too great.
func (c conversion) limits() (low, high float64) {
	high = math.Ldexp(1, 8*c.to.Size())
	if c.to.IsSigned() {
		return -high / 2, high / 2
	}
	return 0, high
}

// floatTies is on and next to the narrower type's values, and the points halfway between them.
func (c conversion) floatTies(d engine.Draw) engine.Point {
	narrow := engine.Draw{Rand: d.Rand, Format: c.to.Format()}
	x := narrow.Scaled(narrow.Exponent())
	return engine.Point{d.Around(x + narrow.ULP(ref.Exact(x))*engine.Pick(d.Rand, 0, 0.5, 0.5, -0.5))}
}

// integerTies does the same for an integer with more bits than the significand. One that is a step off a tie shows a
// conversion that rounds twice.
func (c conversion) integerTies(rng *rand.Rand, in []uint64) {
	precision := c.to.Format().Precision()
	spare := 8*c.from.Size() - precision
	if spare <= 0 {
		return
	}
	significand := rng.Uint64()>>(63-precision) | 1<<precision // and one bit more, which is the half
	in[0] = significand<<rng.IntN(spare) + uint64(rng.IntN(3)-1)
	if c.from.IsSigned() && rng.IntN(2) == 0 {
		in[0] = -in[0]
	}
}
