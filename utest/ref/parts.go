package ref

import "math"

// Fabs returns |x|.
func Fabs(x float64) Real { return Exact(math.Abs(x)) }

// Copysign returns x with the sign of y.
func Copysign(x, y float64) Real { return Exact(math.Copysign(x, y)) }

// Ceil returns the least integer that is not below x.
func Ceil(x float64) Real { return Exact(math.Ceil(x)) }

// Floor returns the greatest integer that is not above x.
func Floor(x float64) Real { return Exact(math.Floor(x)) }

// Trunc returns x without its fraction.
func Trunc(x float64) Real { return Exact(math.Trunc(x)) }

// Rint returns the integer nearest x, the even one in a tie.
func Rint(x float64) Real { return Exact(math.RoundToEven(x)) }

// Round returns the integer nearest x, the one farther from zero in a tie.
func Round(x float64) Real { return Exact(math.Round(x)) }

// Modf splits x into a fraction and a whole part, each with the sign of x.
func Modf(x float64) (fraction, whole Real) {
	if math.IsInf(x, 0) {
		return Copysign(0, x), Exact(x)
	}
	return Copysign(x-math.Trunc(x), x), Trunc(x)
}

// Fract returns x-floor(x), held to the last value of f below 1, and floor(x). A zero or an infinity gives a zero of
// its own sign.
func (f Format) Fract(x float64) (fraction, whole Real) {
	if x == 0 || math.IsInf(x, 0) {
		return Copysign(0, x), Exact(x)
	}
	fraction = Sub(x, math.Floor(x))
	if limit := Exact(1 - pow2(-f.Precision())); fraction.Cmp(limit) > 0 {
		fraction = limit
	}
	return fraction, Floor(x)
}

// Frexp splits x into a fraction, of magnitude from 1/2 up to 1, and a power of two. A zero, an infinity or NaN comes
// back as it is, with 0.
func Frexp(x float64) (fraction Real, exp int32) {
	m, n := math.Frexp(x)
	return Exact(m), int32(n)
}

// Ldexp returns x·2ⁿ.
func Ldexp(x float64, n int32) Real { return Exact(x).Scale(int(n)) }

// Ilogb returns the exponent of x: [math.MinInt32] for a zero, and [math.MaxInt32] for an infinity or NaN. For a zero
// and NaN, C allows one other value each.
func Ilogb(x float64) int32 { return int32(math.Ilogb(x)) }

// Logb returns the exponent of x: -Inf for a zero, +Inf for an infinity.
func Logb(x float64) Real { return Exact(math.Logb(x)) }

// Nextafter returns the value of f that follows x in the direction of y, or y if the two are equal.
func (f Format) Nextafter(x, y float64) Real {
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return nan()
	case x == y:
		return Exact(y)
	case x == 0:
		return Copysign(f.MinSubnormal(), y)
	case x < y == (x > 0):
		return Exact(f.FromBits(f.Bits(x) + 1))
	}
	return Exact(f.FromBits(f.Bits(x) - 1))
}
