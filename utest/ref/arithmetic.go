package ref

import (
	"math"
	"math/bits"
)

// Add returns x+y.
func Add(x, y float64) Real { return Exact(x).Add(Exact(y)) }

// Sub returns x-y.
func Sub(x, y float64) Real { return Exact(x).Sub(Exact(y)) }

// Mul returns x·y.
func Mul(x, y float64) Real { return Exact(x).Mul(Exact(y)) }

// Div returns x/y.
func Div(x, y float64) Real { return Exact(x).Div(Exact(y)) }

// Fma returns x·y+z, with enough bits for [Format.Round] to round it correctly in every mode.
func Fma(x, y, z float64) Real {
	p, addend := Mul(x, y), Exact(z)
	if !ordinary(p.m.hi) || !ordinary(z) {
		return p.Add(addend)
	}
	exp := max(p.exp, addend.exp)
	a, b := p.aligned(exp), addend.aligned(exp)
	high := sum(a.hi, b.hi)
	low := sum(high.lo, a.lo)
	// The exact sum has three parts. Rounding the lower two to odd keeps a false tie from appearing.
	if low.lo != 0 && math.Float64bits(low.hi)&1 == 0 {
		low.hi = math.Nextafter(low.hi, math.Copysign(math.Inf(1), low.lo))
	}
	return scaled(sum(high.hi, low.hi), exp)
}

// Fdim returns x-y if that is positive, else +0.
func Fdim(x, y float64) Real {
	if x <= y {
		return Real{}
	}
	return Sub(x, y)
}

// quotientBits is how many low bits of the quotient remquo gives.
const quotientBits = 7

// divide returns the remainder of |x|/|y|, with the quotient truncated, and the low bits of that quotient.
func divide(x, y float64) (rest float64, quotient int32) {
	x, y = math.Abs(x), math.Abs(y)
	switch {
	case !finite(x) || y == 0 || math.IsNaN(y):
		return math.NaN(), 0
	case x < y:
		return x, 0
	}
	a, b := Exact(x), Exact(y)
	n, divisor := uint64(a.m.hi*0x1p52), uint64(b.m.hi*0x1p52)
	for gap := a.exp - b.exp; gap > 0; gap -= 64 {
		shift := min(gap, 64)
		n = bits.Rem64(n>>(64-shift), n<<shift, divisor<<quotientBits)
	}
	return ldexp(float64(n%divisor), b.exp-52), int32(n / divisor)
}

// Fmod returns x - y·trunc(x/y), with the sign of x.
func Fmod(x, y float64) Real {
	rest, _ := divide(x, y)
	return Copysign(rest, x)
}

// Remainder returns x - n·y, where n is the integer nearest x/y, the even one in a tie.
func Remainder(x, y float64) Real {
	rest, _ := Remquo(x, y)
	return rest
}

// Remquo returns [Remainder], and the low seven bits of |n| with the sign of x/y; with a NaN, 0.
func Remquo(x, y float64) (Real, int32) {
	rest, quotient := divide(x, y)
	if size := math.Abs(y); rest+rest > size || rest+rest == size && quotient&1 == 1 {
		rest, quotient = rest-size, (quotient+1)%(1<<quotientBits)
	}
	if math.Signbit(x) {
		rest = -rest
	}
	if math.Signbit(x) != math.Signbit(y) {
		quotient = -quotient
	}
	return Exact(rest), quotient
}

// Fmax returns the greater operand, or the other if one is NaN. Of equal ones, such as the two zeros, it returns x.
func Fmax(x, y float64) Real {
	if x < y || math.IsNaN(x) {
		return Exact(y)
	}
	return Exact(x)
}

// Fmin returns the lesser operand, or the other if one is NaN. Of equal ones, such as the two zeros, it returns x.
func Fmin(x, y float64) Real { return Fmax(-x, -y).Neg() }

// Maxmag returns the operand of greater magnitude, or [Fmax] if neither is.
func Maxmag(x, y float64) Real {
	switch {
	case math.Abs(x) > math.Abs(y):
		return Exact(x)
	case math.Abs(y) > math.Abs(x):
		return Exact(y)
	}
	return Fmax(x, y)
}

// Minmag returns the operand of lesser magnitude, or [Fmin] if neither is.
func Minmag(x, y float64) Real {
	switch {
	case math.Abs(x) < math.Abs(y):
		return Exact(x)
	case math.Abs(y) < math.Abs(x):
		return Exact(y)
	}
	return Fmin(x, y)
}
