package legacy

import (
	"cmp"
	"math"
	"math/big"

	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/utest/cl"
)

// Abs is abs and fabs.
func Abs[N constraints.Signed | constraints.Float](x N) N {
	if x <= 0 {
		return 0 - x // which, unlike -x, turns either zero into +0
	}
	return x
}

// Fmin is fmin, which unlike Go's min passes over a NaN.
func Fmin(x, y float64) float64 { return -Fmax(-x, -y) }

// Fmax is fmax, which unlike Go's max passes over a NaN.
func Fmax(x, y float64) float64 {
	if math.IsNaN(x) || y > x {
		return y
	}
	return x
}

// Fmaf is fmaf, which rounds once.
func Fmaf(x, y, z float32) float32 {
	rough := math.FMA(float64(x), float64(y), float64(z))
	if rough == 0 || math.IsNaN(rough) || math.IsInf(rough, 0) {
		return float32(rough)
	}
	const exactBits = 600
	sum := new(big.Float).SetPrec(exactBits).Add(big.NewFloat(float64(x)*float64(y)), big.NewFloat(float64(z)))
	rounded, _ := sum.Float32()
	return rounded
}

// Lgamma is lgamma_r. The sign may be nil.
func Lgamma(x float64, sign *int32) float64 {
	y, s := math.Lgamma(x) //nolint:forbidigo // ported code takes package math for the C library, whose last bits vary too
	if sign != nil {
		*sign = int32(s)
	}
	return y
}

// Frexp is frexp.
func Frexp(x float64, exponent *int32) float64 {
	fraction, e := math.Frexp(x)
	*exponent = int32(e)
	return fraction
}

// Modf is modf.
func Modf[F constraints.Float](x F, whole *F) F {
	*whole = F(math.Trunc(float64(x)))
	if math.IsInf(float64(x), 0) {
		return F(math.Copysign(0, float64(x)))
	}
	return F(math.Copysign(float64(x-*whole), float64(x)))
}

// The classes of a float, with glibc's numbers.
const (
	FPNaN = iota
	FPInfinite
	FPZero
	FPSubnormal
	FPNormal
)

// Fpclassify is fpclassify.
func Fpclassify[F float32 | float64](x F) int32 {
	smallest := 0x1p-1022
	if _, single := any(x).(float32); single {
		smallest = 0x1p-126
	}
	size := math.Abs(float64(x))
	for class, is := range []bool{math.IsNaN(size), math.IsInf(size, 0), size == 0, size < smallest} {
		if is {
			return int32(class)
		}
	}
	return FPNormal
}

// ULP is cl_FLT_ULP: the gap between the floats that have x's exponent. It is NaN for an infinity or a NaN.
func ULP(x float32) float32 {
	const exponent = 0x7f800000
	power := math.Float32bits(x) & exponent
	return math.Float32frombits(power+1) - math.Float32frombits(power)
}

// HalfToFloat is __half_to_float: from the bits of a half to those of a float. Either pointer may be nil.
func HalfToFloat(bits uint16, infinite, positiveInfinity *bool) uint32 {
	x := HalfValue(bits)
	if infinite != nil {
		*infinite = math.IsInf(float64(x), 0)
	}
	if positiveInfinity != nil {
		*positiveInfinity = math.IsInf(float64(x), 1)
	}
	return math.Float32bits(x)
}

// HalfValue returns the number that a half's bits stand for.
func HalfValue(bits uint16) float32 { return cl.Half{Bits: bits}.Float32() }

// Smaller is std::min, which returns x if the two are equal or unordered.
func Smaller[N cmp.Ordered](x, y N) N { return If(y < x, y, x) }

// Larger is std::max, which returns x if the two are equal or unordered.
func Larger[N cmp.Ordered](x, y N) N { return If(x < y, y, x) }

// Min is [Smaller] for floats alone.
func Min[F constraints.Float](x, y F) F { return Smaller(x, y) }

// Max is [Larger] for floats alone.
func Max[F constraints.Float](x, y F) F { return Larger(x, y) }
