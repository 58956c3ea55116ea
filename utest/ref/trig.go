package ref

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"sync"
)

// sinSeries is sin(r)/r and cosSeries is cos(r), as polynomials in -r², for |r| ≤ π/4.
var (
	sinSeries = series(5, 12, func(k int64) *big.Rat { return inverseFactorial(2*k + 1) })
	cosSeries = series(6, 12, func(k int64) *big.Rat { return inverseFactorial(2 * k) })
)

// turnsPerRadian holds 1/2π in fixed point, most significant word first. The first word is the whole part, zero.
var turnsPerRadian = sync.OnceValue(func() *[21]uint64 {
	var words [21]uint64
	const precision = uint(64 * (len(words) + 1))
	// π/4 = 4·atan(1/5) - atan(1/239)
	eighth := bigArctan(circular, 1, 5, precision)
	eighth.Sub(eighth.SetMantExp(eighth, 2), bigArctan(circular, 1, 239, precision))
	unit := bigFloat(1, precision)
	fixed, _ := unit.Quo(unit.SetMantExp(unit, 64*(len(words)-1)-3), eighth).Int(nil)
	bytes := fixed.FillBytes(make([]byte, 8*len(words)))
	for i := range words {
		words[i] = binary.BigEndian.Uint64(bytes[8*i:])
	}
	return &words
})

// An angle is quarters·π/2 + rest radians, with |rest| ≤ π/4.
type angle struct {
	quarters int
	rest     Real
}

// radians reduces a finite x ≥ 0.
func radians(x float64) angle {
	if x <= math.Pi/4 {
		return angle{0, Exact(x)}
	}
	// x is m·2ᵉ for a whole m, so the first e bits of 1/2π give only whole turns. The next 192 give the fraction of a
	// turn to 2⁻¹³⁹, and no double comes within 2⁻⁶⁴ of a quarter turn.
	m := math.Float64bits(x)&(1<<52-1) | 1<<52
	skip := math.Float64bits(x)>>52 + 64 - 1075
	words, shift := turnsPerRadian()[skip/64:], skip%64
	window := func(i int) uint64 { return words[i]<<shift | words[i+1]>>(64-shift) }
	carry, low := bits.Mul64(m, window(2))
	high, middle := bits.Mul64(m, window(1))
	middle, carry = bits.Add64(middle, carry, 0)
	high += m*window(0) + carry

	quarters := (high + 1<<61) >> 62
	// What is left, as a signed number, in pieces that doubles hold exactly.
	left := int64(high - quarters<<62)
	const piece = 1<<48 - 1
	turns := sum(float64(float64(left>>16)*0x1p-48), float64(float64((high<<32|middle>>32)&piece)*0x1p-96)).
		plus(float64(float64((middle<<16|low>>48)&piece) * 0x1p-144))
	return angle{int(quarters), scaled(turns.mul(pi), 1)}
}

// halfTurns reduces π·x, for a finite x ≥ 0.
func halfTurns(x float64) angle {
	if x >= 0x1p53 {
		return angle{}
	}
	quarters := math.RoundToEven(x + x)
	return angle{int(int64(quarters) & 3), Exact(math.FMA(quarters, -0.5, x)).Mul(pi.real())}
}

func (a angle) sin() Real {
	var y Real
	switch near, r := a.rest.exp < -30 || a.rest.IsZero(), a.rest; {
	case near && a.quarters&1 == 0:
		y = twoTerms(r, -1.0/6)
	case near:
		y = one.Sub(r.Mul(r).Scale(-1))
	case a.quarters&1 == 0:
		p := r.pair()
		y = sinSeries().at(p.mul(p).neg()).mul(p).real()
	default:
		p := r.pair()
		y = cosSeries().at(p.mul(p).neg()).real()
	}
	// An exact zero stays positive, as sinpi and cospi require.
	if a.quarters&2 != 0 && !y.IsZero() {
		return y.Neg()
	}
	return y
}

func (a angle) cos() Real { return angle{a.quarters + 1, a.rest}.sin() }

func (a angle) tan() Real {
	if a.quarters == 0 && a.rest.exp < -30 {
		return twoTerms(a.rest, 1.0/3)
	}
	return a.sin().Div(a.cos())
}

// periodic evaluates f at |x|, and gives the result the sign that an odd function has.
func periodic(x float64, reduce func(float64) angle, f func(angle) Real) Real {
	if !finite(x) {
		return nan()
	}
	y := f(reduce(math.Abs(x)))
	if math.Signbit(x) {
		return y.Neg()
	}
	return y
}

// Sin returns the sine of x.
func Sin(x float64) Real { return periodic(x, radians, angle.sin) }

// Cos returns the cosine of x.
func Cos(x float64) Real { return periodic(math.Abs(x), radians, angle.cos) }

// Tan returns the tangent of x.
func Tan(x float64) Real { return periodic(x, radians, angle.tan) }

// Sinpi returns sin(π·x). At an integer it is a zero with the sign of x.
func Sinpi(x float64) Real { return periodic(x, halfTurns, angle.sin) }

// Cospi returns cos(π·x). Halfway between integers it is +0.
func Cospi(x float64) Real { return periodic(math.Abs(x), halfTurns, angle.cos) }

// Tanpi returns tan(π·x). Its zeros and infinities have the signs of [Sinpi] divided by [Cospi].
func Tanpi(x float64) Real {
	y := periodic(x, halfTurns, angle.tan)
	if isOdd(4 * x) {
		return one.withSign(y.m.hi)
	}
	return y
}

// Degrees converts x from radians.
func Degrees(x float64) Real { return Mul(x, 180).Div(pi.real()) }

// Radians converts x from degrees.
func Radians(x float64) Real { return Div(x, 180).Mul(pi.real()) }
