package screen

import (
	"math"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/ref"
)

// A Conversion takes an int, a uint or a float to another type.
type Conversion builtin.Conversion

// A prediction gives the bits of a right result quickly, where there is one. Those beyond the result's size mean nothing.
type prediction func(operand uint32) uint64

func (c Conversion) prediction() prediction {
	switch {
	case c.To == c.From:
		return func(operand uint32) uint64 { return uint64(operand) }
	case c.To == cltype.Double:
		return c.toDouble()
	case c.To == cltype.Float:
		return c.integerToFloat()
	case c.To == cltype.Half:
		toDouble := c.toDouble()
		return func(operand uint32) uint64 { return roundToHalf(toDouble(operand), c.Mode) }
	case c.From.IsFloat():
		return c.floatToInteger()
	}
	low, high := int64(math.MinInt64), int64(math.MaxInt64)
	if c.Saturate {
		low, high = c.To.Signed(c.To.FromRank(0)), int64(min(c.To.FromRank(c.To.Mask()), math.MaxInt64))
	}
	flip := c.signBit()
	return func(operand uint32) uint64 { return uint64(min(max(widen(operand, flip), low), high)) }
}

// signBit returns that of an int operand, or 0 for a uint.
func (c Conversion) signBit() uint32 { return uint32(c.From.FromRank(0)) }

func widen(operand, signBit uint32) int64 { return int64(operand^signBit) - int64(signBit) }

func (c Conversion) floatToInteger() prediction {
	least, greatest := c.To.FromRank(0), c.To.FromRank(c.To.Mask())
	low, high := c.To.Value(least), c.To.Value(greatest)
	return func(operand uint32) uint64 {
		x := float64(math.Float32frombits(operand))
		switch c.Mode {
		case ref.ToNearestEven:
			x = math.RoundToEven(x)
		case ref.TowardPositive:
			x = math.Ceil(x)
		case ref.TowardNegative:
			x = math.Floor(x)
		}
		switch {
		case x <= low:
			return least
		case x >= high:
			return greatest
		case x >= 0x1p63:
			return uint64(x)
		case math.IsNaN(x):
			return 0
		}
		return uint64(int64(x))
	}
}

func (c Conversion) toDouble() prediction {
	if c.From.IsFloat() {
		return func(operand uint32) uint64 { return math.Float64bits(float64(math.Float32frombits(operand))) }
	}
	signBit := c.signBit()
	return func(operand uint32) uint64 { return math.Float64bits(float64(widen(operand, signBit))) }
}

// roundsOutward reports whether a directed mode rounds away from zero.
func roundsOutward(mode ref.Rounding, negative bool) bool {
	return mode == ref.TowardPositive && !negative || mode == ref.TowardNegative && negative
}

func (c Conversion) integerToFloat() prediction {
	signBit, mode := c.signBit(), c.Mode
	return func(operand uint32) uint64 {
		const rest = 1<<(52-23) - 1 // the bits that a double has and a float has not
		x := float64(widen(operand, signBit))
		switch {
		case roundsOutward(mode, x < 0):
			x = math.Float64frombits((math.Float64bits(x) + rest) &^ rest)
		case mode != ref.ToNearestEven:
			x = math.Float64frombits(math.Float64bits(x) &^ rest)
		}
		return uint64(math.Float32bits(float32(x)))
	}
}

// roundToHalf takes the bits of a double that is not subnormal.
func roundToHalf(double uint64, mode ref.Rounding) uint64 {
	const infinity, nan, leastExponent = 0x7c00, 0x7e00, 1023 - 14
	sign, exponent, fraction := double>>63<<15, double>>52&0x7ff, double&(1<<52-1)
	switch {
	case exponent == 0:
		return sign
	case exponent == 0x7ff && fraction == 0:
		return sign | infinity
	case exponent == 0x7ff:
		return nan
	}
	binade, significand := max(exponent, leastExponent), fraction|1<<52
	dropped := min(52-10+binade-exponent, 62)
	rest, greatest := uint64(1)<<dropped-1, uint64(infinity)
	switch {
	case mode == ref.ToNearestEven:
		significand += rest>>1 + significand>>dropped&1
	case roundsOutward(mode, sign != 0):
		significand += rest
	default:
		greatest--
	}
	// The significand's leading bit, and any carry, add to the exponent.
	return sign | min((binade-leastExponent)<<10+significand>>dropped, greatest)
}
