package eval

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A lane of a value is a uint64: an integer extended to 64 bits, or the bits of a floating-point number as a float64.

// wrap returns the lane of an integer kind that has the low bits of x.
func wrap(k cltype.Kind, x uint64) uint64 {
	unused := 64 - 8<<(k/2)
	if k%2 == 0 {
		return uint64(int64(x<<unused) >> unused)
	}
	return x << unused >> unused
}

// fromBits returns the lane that a scalar in memory is.
func fromBits(k cltype.Kind, stored uint64) uint64 {
	if k.IsFloat() {
		return math.Float64bits(k.Value(stored))
	}
	return wrap(k, stored)
}

// toBits is the inverse of fromBits.
func toBits(k cltype.Kind, lane uint64) uint64 {
	if k.IsFloat() {
		return k.Format().Bits(math.Float64frombits(lane))
	}
	return lane & k.Mask()
}

// exact returns the lane of a number that must be zero, or normal and exactly representable.
func exact(k cltype.Kind, x float64) (uint64, Rule) {
	const doublePrecision, bias, exponents = 53, 1023, 1<<11 - 1
	lane, f := math.Float64bits(x), k.Format()
	exponent := int(lane>>(doublePrecision-1))&exponents - bias
	if x != 0 && (exponent < f.MinExp() || exponent > f.MaxExp() || bits.TrailingZeros64(lane) < doublePrecision-f.Precision()) {
		return 0, Inexact
	}
	return lane, ""
}

// A laneFunc computes one lane of a result. k is the kind of the first operand. With Overflow or Narrowing, the lane is
// the one that wrapping would give.
type laneFunc func(k cltype.Kind, x, y, z uint64) (uint64, Rule)

func floatSum(k cltype.Kind, x, y float64) (uint64, Rule) {
	sum := x + y
	if sum-x != y || sum-y != x {
		return 0, Inexact
	}
	return exact(k, sum)
}

func floatProduct(k cltype.Kind, x, y float64) (uint64, Rule) {
	// Near the least double the residual itself could round to zero.
	const tiny = 0x1p-900
	product := float64(x * y)
	if math.FMA(x, y, -product) != 0 || math.Abs(product) < tiny && x != 0 && y != 0 {
		return 0, Inexact
	}
	return exact(k, product)
}

// checked returns an integer result, given whether it is right as a 64-bit signed number.
func checked(k cltype.Kind, result uint64, fits bool) (uint64, Rule) {
	wrapped := wrap(k, result)
	if k.IsSigned() && (!fits || wrapped != result) {
		return wrapped, Overflow
	}
	return wrapped, ""
}

func sum(k cltype.Kind, x, y, _ uint64) (uint64, Rule) {
	if k.IsFloat() {
		return floatSum(k, math.Float64frombits(x), math.Float64frombits(y))
	}
	return checked(k, x+y, int64((x+y)^x)&int64((x+y)^y) >= 0)
}

func difference(k cltype.Kind, x, y, _ uint64) (uint64, Rule) {
	if k.IsFloat() {
		return floatSum(k, math.Float64frombits(x), -math.Float64frombits(y))
	}
	return checked(k, x-y, int64(x^y)&int64((x-y)^x) >= 0)
}

func product(k cltype.Kind, x, y, _ uint64) (uint64, Rule) {
	if k.IsFloat() {
		return floatProduct(k, math.Float64frombits(x), math.Float64frombits(y))
	}
	high, low := bits.Mul64(x, y)
	high -= uint64(int64(x)>>63)&y + uint64(int64(y)>>63)&x // makes it the signed product's
	return checked(k, low, int64(high) == int64(low)>>63)
}

func quotient(k cltype.Kind, x, y, _ uint64) (uint64, Rule) {
	switch {
	case y == 0, k.IsSigned() && int64(y) == -1 && x == wrap(k, k.TopBit()):
		return 0, Unspecified
	case k.IsSigned():
		return uint64(int64(x) / int64(y)), ""
	}
	return x / y, ""
}

func remainder(k cltype.Kind, x, y, _ uint64) (uint64, Rule) {
	q, rule := quotient(k, x, y, 0)
	return x - q*y, rule
}

func shiftCount(k cltype.Kind, n uint64) uint64 { return n & (8<<(k/2) - 1) }

// shiftLeft holds a signed operand to C99's rule, of which OpenCL C says nothing.
func shiftLeft(k cltype.Kind, x, n, _ uint64) (uint64, Rule) {
	n = shiftCount(k, n)
	return checked(k, x<<n, int64(x) >= 0 && int64(x<<n)>>n == int64(x))
}

func shiftRight(k cltype.Kind, x, n, _ uint64) (uint64, Rule) {
	if k.IsSigned() {
		return uint64(int64(x) >> shiftCount(k, n)), ""
	}
	return x >> shiftCount(k, n), ""
}

func order(k cltype.Kind, x, y uint64) int {
	switch {
	case k.IsFloat():
		return cmp.Compare(math.Float64frombits(x), math.Float64frombits(y))
	case k.IsSigned():
		return cmp.Compare(int64(x), int64(y))
	}
	return cmp.Compare(x, y)
}

func one(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

// comparison gives 1 or 0, as the first operand is less than the second, equal to it or greater.
func comparison(less, equal, greater bool) laneFunc {
	return func(k cltype.Kind, x, y, _ uint64) (uint64, Rule) {
		return one([...]bool{less, equal, greater}[1+order(k, x, y)]), ""
	}
}

func total(f func(x, y uint64) uint64) laneFunc {
	return func(_ cltype.Kind, x, y, _ uint64) (uint64, Rule) { return f(x, y), "" }
}

func operator(op string) laneFunc {
	switch op {
	case "+":
		return sum
	case "-":
		return difference
	case "*":
		return product
	case "/":
		return quotient
	case "%":
		return remainder
	case "<<":
		return shiftLeft
	case ">>":
		return shiftRight
	case "&":
		return total(func(x, y uint64) uint64 { return x & y })
	case "|":
		return total(func(x, y uint64) uint64 { return x | y })
	case "^":
		return total(func(x, y uint64) uint64 { return x ^ y })
	case "&&":
		return total(func(x, y uint64) uint64 { return one(x != 0 && y != 0) })
	case "||":
		return total(func(x, y uint64) uint64 { return one(x != 0 || y != 0) })
	}
	return comparison(op == "<" || op == "<=" || op == "!=", op == "<=" || op == ">=" || op == "==", op == ">" || op == ">=" || op == "!=")
}

// sizeLimit bounds every size_t, so that no result depends on whether it has 32 bits or 64.
const sizeLimit = 1 << 31

// convertLane is a cast.
func convertLane(from, to *tree.Type, x uint64) (uint64, Rule) {
	switch {
	case to.Class == tree.Bool:
		return one(isTrue(from.Kind, x)), ""
	case from.Kind.IsFloat() && to.Kind.IsFloat():
		return exact(to.Kind, math.Float64frombits(x))
	case from.Kind.IsFloat():
		n, inRange := saturateFloat(to.Kind, math.Trunc(math.Float64frombits(x)))
		if !inRange || to.Class == tree.Size {
			return 0, Unspecified
		}
		return n, ""
	case to.Kind.IsFloat():
		return integerToFloat(from.Kind, to.Kind, x)
	case to.Class == tree.Size && x >= sizeLimit:
		return 0, Unspecified
	case to.Kind.IsSigned() && saturate(from.Kind, to.Kind, x) != x:
		return wrap(to.Kind, x), Narrowing
	}
	return wrap(to.Kind, x), ""
}

func isTrue(k cltype.Kind, x uint64) bool {
	if k.IsFloat() {
		return math.Float64frombits(x) != 0
	}
	return x != 0
}

func integerToFloat(from, to cltype.Kind, x uint64) (uint64, Rule) {
	magnitude, sign := x, 1.0
	if from.IsSigned() && int64(x) < 0 {
		magnitude, sign = -x, -1
	}
	if magnitude != 0 && bits.Len64(magnitude)-bits.TrailingZeros64(magnitude) > to.Format().Precision() {
		return 0, Inexact
	}
	return exact(to, sign*float64(magnitude))
}

// limits returns the least and the greatest lane of an integer kind.
func limits(k cltype.Kind) (least, most uint64) {
	if k.IsSigned() {
		return wrap(k, k.TopBit()), k.TopBit() - 1
	}
	return 0, k.Mask()
}

func saturate(from, to cltype.Kind, x uint64) uint64 {
	least, most := limits(to)
	if from.IsSigned() && int64(x) < 0 {
		return uint64(max(int64(x), int64(least)))
	}
	return min(x, most)
}

// saturateFloat takes a whole number.
func saturateFloat(to cltype.Kind, x float64) (lane uint64, inRange bool) {
	least, most := limits(to)
	switch {
	case x < float64(int64(least)):
		return least, false
	case x >= 2*float64(most/2+1):
		return most, false
	case x < 0:
		return uint64(int64(x)), true
	}
	return uint64(x), true
}
