package ref

import (
	"cmp"
	"fmt"
	"math"
	"math/big"

	"golang.org/x/exp/constraints"
)

// A Real is an unrounded value: about 106 significant bits and an exponent that neither overflows nor underflows where
// a double does. It may also be NaN, an infinity or a zero of either sign. The zero Real is +0.
//
// The sum, difference, product and quotient of two doubles, and the square root of one, carry enough bits for
// [Format.Round] to round them correctly in every mode.
type Real struct {
	m   pair // 1 ≤ |m.hi| < 2, unless m.hi is zero, infinite or NaN; then the other fields are zero
	exp int
}

// farExponent stands for the exponent of a finite result, such as exp(1e300), that is hopelessly out of range.
const farExponent = 1 << 20

var one = Real{m: pair{1, 0}}

// Exact returns x as a Real.
func Exact(x float64) Real { return scaled(pair{x, 0}, 0) }

// ExactInt returns n as a Real, with all of its bits.
func ExactInt[T constraints.Integer](n T) Real {
	if n < 0 {
		return ExactInt(-uint64(n)).Neg()
	}
	return scaled(sum(float64(uint64(n)&^math.MaxUint32), float64(uint64(n)&math.MaxUint32)), 0)
}

// scaled returns m·2^exp.
func scaled(m pair, exp int) Real {
	shift := int(math.Float64bits(m.hi)>>52&0x7ff) - 1023
	if -1022 <= shift && shift <= 1022 {
		return Real{m.scale(pow2(-shift)), exp + shift}
	}
	if !ordinary(m.hi) {
		return Real{m: pair{m.hi, 0}}
	}
	if shift < 0 {
		return scaled(m.scale(0x1p64), exp-64)
	}
	return scaled(m.scale(0x1p-64), exp+64)
}

func (a pair) real() Real { return scaled(a, 0) }

// pair returns r without its separate exponent, for an r that is well within a double's range.
func (r Real) pair() pair { return pair{ldexp(r.m.hi, r.exp), ldexp(r.m.lo, r.exp)} }

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// ordinary reports whether x is finite and not zero.
func ordinary(x float64) bool { return x != 0 && finite(x) }

func nan() Real { return Real{m: pair{math.NaN(), 0}} }

func infinity(sign float64) Real { return Real{m: pair{math.Copysign(math.Inf(1), sign), 0}} }

// Float64 returns the double nearest r.
func (r Real) Float64() float64 {
	if -1022 < r.exp && r.exp <= 1023 {
		return float64(r.m.hi * pow2(r.exp))
	}
	return Double.Round(r, ToNearestEven)
}

// IsNaN reports whether r is NaN.
func (r Real) IsNaN() bool { return math.IsNaN(r.m.hi) }

// IsInf reports whether r is an infinity, rather than merely too large for a format.
func (r Real) IsInf() bool { return math.IsInf(r.m.hi, 0) }

// IsZero reports whether r is a zero, rather than merely too small for a format.
func (r Real) IsZero() bool { return r.m.hi == 0 }

// Signbit reports whether r is negative or -0.
func (r Real) Signbit() bool { return math.Signbit(r.m.hi) }

// Neg returns -r.
func (r Real) Neg() Real { return Real{r.m.neg(), r.exp} }

// Abs returns |r|.
func (r Real) Abs() Real { return r.withSign(1) }

func (r Real) withSign(sign float64) Real {
	if r.Signbit() != math.Signbit(sign) {
		return r.Neg()
	}
	return r
}

// Scale returns r·2ⁿ.
func (r Real) Scale(n int) Real {
	if ordinary(r.m.hi) {
		r.exp = min(max(r.exp+min(max(n, -2*farExponent), 2*farExponent), -farExponent), farExponent)
	}
	return r
}

// Add returns r+s. A sum that cancels exactly is +0, as when rounding to nearest.
func (r Real) Add(s Real) Real {
	switch {
	case ordinary(r.m.hi) && ordinary(s.m.hi):
		if r.exp < s.exp {
			r, s = s, r
		}
		return scaled(r.m.add(s.aligned(r.exp)), r.exp)
	case s.IsZero() && !r.IsZero():
		return r
	case r.IsZero() && !s.IsZero():
		return s
	}
	return Exact(r.m.hi + s.m.hi)
}

// aligned returns r/2^exp, for an exp no less than r's own. However small that is, a trace of it stays, to steer a
// directed rounding.
func (r Real) aligned(exp int) pair { return r.m.scale(pow2(max(r.exp-exp, -900))) }

// Sub returns r-s.
func (r Real) Sub(s Real) Real { return r.Add(s.Neg()) }

// Mul returns r·s.
func (r Real) Mul(s Real) Real {
	if p := float64(r.m.hi * s.m.hi); !ordinary(p) {
		return Exact(p)
	}
	return scaled(r.m.mul(s.m), r.exp+s.exp)
}

// Div returns r/s.
func (r Real) Div(s Real) Real {
	if q := float64(r.m.hi / s.m.hi); !ordinary(q) {
		return Exact(q)
	}
	return scaled(r.m.div(s.m), r.exp-s.exp)
}

// Sqrt returns the square root of r.
func (r Real) Sqrt() Real {
	if r.m.hi < 0 {
		return nan()
	}
	if !ordinary(r.m.hi) {
		return r
	}
	return scaled(r.m.scale(pow2(r.exp&1)).sqrt(), r.exp>>1)
}

// Cmp returns -1, 0 or +1 as r is less than, equal to or greater than s. As in [cmp.Compare], the zeros are equal and
// NaN is less than any number.
func (r Real) Cmp(s Real) int {
	if !finite(r.m.hi) || !finite(s.m.hi) {
		return cmp.Compare(r.m.hi, s.m.hi)
	}
	return cmp.Compare(r.Sub(s).m.hi, 0)
}

// binade returns the n for which 2ⁿ ≤ |r| < 2ⁿ⁺¹, for an ordinary r.
func (r Real) binade() int {
	if r.m.hi == 1 && r.m.lo < 0 || r.m.hi == -1 && r.m.lo > 0 {
		return r.exp - 1
	}
	return r.exp
}

// settled drops what is only the noise of a series, so that a result such as cbrt(8) is exact. It matters at a power
// of two, where the ulp changes.
func (r Real) settled() Real {
	if math.Abs(r.m.lo) < 0x1p-88 {
		r.m.lo = 0
	}
	return r
}

// bigFloat returns r exactly, or nil if r is NaN.
func (r Real) bigFloat() *big.Float {
	if r.IsNaN() {
		return nil
	}
	z := new(big.Float).SetPrec(1100).SetFloat64(r.m.hi)
	if r.m.lo != 0 {
		z.Add(z, big.NewFloat(r.m.lo))
	}
	return z.SetMantExp(z, r.exp)
}

// String returns r as a hexadecimal float, to 65 significant bits.
func (r Real) String() string {
	if !ordinary(r.m.hi) {
		return fmt.Sprintf("%x", r.m.hi)
	}
	return r.bigFloat().SetPrec(65).Text('x', -1)
}
