package ref

import (
	"math"
	"math/bits"

	"golang.org/x/exp/constraints"
)

func signed[T constraints.Integer]() bool { return ^T(0) < 0 }

// BitSize returns the number of bits in T.
func BitSize[T constraints.Integer]() int {
	switch bit := T(1); {
	case bit<<4<<4 == 0:
		return 8
	case bit<<4<<4<<4<<4 == 0:
		return 16
	case bit<<4<<4<<4<<4<<4<<4<<4<<4 == 0:
		return 32
	}
	return 64
}

// MinOf returns the least value of T.
func MinOf[T constraints.Integer]() T {
	if signed[T]() {
		return T(1) << (BitSize[T]() - 1)
	}
	return 0
}

// MaxOf returns the greatest value of T.
func MaxOf[T constraints.Integer]() T { return ^MinOf[T]() }

// pattern returns the bits of x, without sign extension.
func pattern[T constraints.Integer](x T) uint64 {
	return uint64(x) & (math.MaxUint64 >> (64 - BitSize[T]()))
}

// Abs returns |x| in U, the unsigned type of T's size.
func Abs[T, U constraints.Integer](x T) U { return AbsDiff[T, U](x, 0) }

// AbsDiff returns |x-y| in U, the unsigned type of T's size.
func AbsDiff[T, U constraints.Integer](x, y T) U { return U(max(x, y)) - U(min(x, y)) }

// AddSat returns x+y, clamped to T.
func AddSat[T constraints.Integer](x, y T) T {
	switch {
	case y > 0 && x > MaxOf[T]()-y:
		return MaxOf[T]()
	case y < 0 && x < MinOf[T]()-y:
		return MinOf[T]()
	}
	return x + y
}

// SubSat returns x-y, clamped to T.
func SubSat[T constraints.Integer](x, y T) T {
	switch {
	case y < 0 && x > MaxOf[T]()+y:
		return MaxOf[T]()
	case y > 0 && x < MinOf[T]()+y:
		return MinOf[T]()
	}
	return x - y
}

// Hadd returns (x+y)>>1, without overflow.
func Hadd[T constraints.Integer](x, y T) T { return x&y + (x^y)>>1 }

// Rhadd returns (x+y+1)>>1, without overflow.
func Rhadd[T constraints.Integer](x, y T) T { return (x | y) - (x^y)>>1 }

// Clamp returns x limited to the range from low to high, which must not be empty.
func Clamp[T constraints.Integer](x, low, high T) T { return min(max(x, low), high) }

// Clz returns the number of leading zero bits in x.
func Clz[T constraints.Integer](x T) T { return T(BitSize[T]() - bits.Len64(pattern(x))) }

// Ctz returns the number of trailing zero bits in x; for 0, the size of T.
func Ctz[T constraints.Integer](x T) T { return T(min(bits.TrailingZeros64(uint64(x)), BitSize[T]())) }

// Popcount returns the number of bits set in x.
func Popcount[T constraints.Integer](x T) T { return T(bits.OnesCount64(pattern(x))) }

// Rotate rotates x left. The count is reduced modulo the size of T, so a negative one rotates right.
func Rotate[T constraints.Integer](x, count T) T {
	size := uint64(BitSize[T]())
	n := uint64(count) % size
	return T(pattern(x)<<n | pattern(x)>>(size-n))
}

// MulHi returns the high half of the full product x·y.
func MulHi[T constraints.Integer](x, y T) T {
	if size := BitSize[T](); size < 64 {
		return T(uint64(x) * uint64(y) >> size)
	}
	high, _ := bits.Mul64(uint64(x), uint64(y))
	// Read as unsigned, a negative factor is 2⁶⁴ too large.
	if x < 0 {
		high -= uint64(y)
	}
	if y < 0 {
		high -= uint64(x)
	}
	return T(high)
}

// MadHi returns MulHi(x, y)+z, wrapped to T.
func MadHi[T constraints.Integer](x, y, z T) T { return MulHi(x, y) + z }

// MadSat returns x·y+z, clamped to T.
func MadSat[T constraints.Integer](x, y, z T) T {
	high, low := MulHi(x, y), x*y+z
	if pattern(low) < pattern(z) {
		high++
	}
	if z < 0 {
		high--
	}
	switch {
	case high == 0 && low >= 0, high == ^T(0) && low < 0:
		return low
	case high < 0:
		return MinOf[T]()
	}
	return MaxOf[T]()
}

// Mul24 returns the product of the low 24 bits of x and y, wrapped to T.
func Mul24[T constraints.Integer](x, y T) T {
	spare := max(BitSize[T]()-24, 0)
	return (x << spare >> spare) * (y << spare >> spare)
}

// Mad24 returns Mul24(x, y)+z, wrapped to T.
func Mad24[T constraints.Integer](x, y, z T) T { return Mul24(x, y) + z }

// Upsample joins two halves into W, which is twice the size of T.
func Upsample[T, U, W constraints.Integer](high T, low U) W {
	return W(high)<<BitSize[T]() | W(pattern(low))
}

// Saturate converts x, clamping it to To.
func Saturate[To, From constraints.Integer](x From) To {
	switch {
	case x < 0 && int64(x) < int64(MinOf[To]()):
		return MinOf[To]()
	case x > 0 && uint64(x) > uint64(MaxOf[To]()):
		return MaxOf[To]()
	}
	return To(x)
}

// ToInt rounds x to an integer and clamps it to T; NaN becomes 0. It also reports whether the rounded value was in
// range, which is when a conversion without saturation is defined.
func ToInt[T constraints.Integer](x float64, mode Rounding) (n T, inRange bool) {
	switch mode {
	case ToNearestEven:
		x = math.RoundToEven(x)
	case TowardZero:
		x = math.Trunc(x)
	case TowardPositive:
		x = math.Ceil(x)
	case TowardNegative:
		x = math.Floor(x)
	}
	switch {
	case math.IsNaN(x):
		return 0, false
	case x < float64(MinOf[T]()):
		return MinOf[T](), false
	case x >= pow2(bits.Len64(uint64(MaxOf[T]()))):
		return MaxOf[T](), false
	}
	return T(x), true
}
