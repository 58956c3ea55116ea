package screen

import (
	"math"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/ref"
)

// A Conversion takes an int, a uint or a float to another type.
type Conversion struct {
	To, From cltype.Kind
	Saturate bool
	Mode     ref.Rounding
}

// A prediction gives the bits of a right result quickly, where there is one. Those beyond the result's size mean nothing.
type prediction func(operand uint32) uint64

func (c Conversion) prediction() prediction {
	switch {
	case c.To.IsFloat():
		return c.toFloat()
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

func (c Conversion) toFloat() prediction {
	isFloat, signBit := c.From.IsFloat(), c.signBit()
	exact := func(operand uint32) uint64 {
		if isFloat {
			return math.Float64bits(float64(math.Float32frombits(operand)))
		}
		return math.Float64bits(float64(widen(operand, signBit)))
	}
	if c.To == cltype.Double {
		return exact
	}
	n := newNarrowing(c.To, c.Mode)
	return func(operand uint32) uint64 { return n.round(exact(operand)) }
}

// A narrowing rounds the bits of a double to those of a half or a float. Its arrays are indexed by the sign.
type narrowing struct {
	fractionBits, leastExponent uint64 // the latter with a double's bias
	infinity, nan               uint64
	nearest                     bool
	sign, outward, overflow     [2]uint64 // outward is all ones where the mode rounds away from zero
}

func newNarrowing(to cltype.Kind, mode ref.Rounding) *narrowing {
	n := &narrowing{
		fractionBits: uint64(to.Format().Precision() - 1), leastExponent: uint64(to.Format().MinExp() + 1023),
		infinity: to.Infinity(), nan: to.Infinity() | to.QuietBit(),
		nearest: mode == ref.ToNearestEven, sign: [2]uint64{0, to.TopBit()},
	}
	for sign, away := range []ref.Rounding{ref.TowardPositive, ref.TowardNegative} {
		n.overflow[sign] = n.infinity - 1
		if mode == away {
			n.outward[sign] = math.MaxUint64
		}
		if mode == away || n.nearest {
			n.overflow[sign] = n.infinity
		}
	}
	return n
}

func (n *narrowing) round(double uint64) uint64 {
	sign, exponent, fraction := double>>63, double>>52&0x7ff, double&(1<<52-1)
	switch {
	case exponent == 0: // no operand is a subnormal double
		return n.sign[sign]
	case exponent == 0x7ff && fraction == 0:
		return n.sign[sign] | n.infinity
	case exponent == 0x7ff:
		return n.nan
	}
	binade, significand := max(exponent, n.leastExponent), fraction|1<<52
	dropped := min(52-n.fractionBits+binade-exponent, 62)
	rest := uint64(1)<<dropped - 1
	increment := rest & n.outward[sign]
	if n.nearest {
		increment = rest>>1 + significand>>dropped&1
	}
	// The significand's leading bit, and any carry, add to the exponent.
	magnitude := (binade-n.leastExponent)<<n.fractionBits + (significand+increment)>>dropped
	return n.sign[sign] | min(magnitude, n.overflow[sign])
}
