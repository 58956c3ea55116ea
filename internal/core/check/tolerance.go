package check

import (
	"math"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/ref"
)

// Measure is how the distance between two values is taken.
type Measure uint8

// The measures.
const (
	Exact    Measure = iota // the same bits, or two NaNs
	Absolute                // the difference
	ULP                     // the difference in units in the last place of the expected value; exact for integers
	Relative                // the difference as a fraction of the expected value
)

// A Tolerance says how far a result may be from a reference's value. The zero value is exact.
type Tolerance struct {
	Measure Measure
	Bound   float64
	Floor   float64 // under Relative, a difference that passes however small the expected value is
}

// distance returns the absolute tolerance that a relative one comes to at an expected value.
func (t Tolerance) distance(expected float64) Tolerance {
	if !IsFinite(expected) {
		return Tolerance{}
	}
	return Tolerance{Measure: Absolute, Bound: min(max(t.Bound*math.Abs(expected), t.Floor), math.MaxFloat64)}
}

// Want returns the right answers where a reference gave these bits.
func (t Tolerance) Want(k cltype.Kind, bits uint64) Want {
	if t.Measure == Relative {
		t = t.distance(k.Value(bits))
	}
	switch {
	case !k.IsFloat() && t.Measure == Absolute && t.Bound >= 1<<64:
		return Want{Rule: WithinSteps, Bits: bits, Steps: math.MaxUint64}
	case !k.IsFloat() && t.Measure == Absolute && t.Bound >= 0:
		return Want{Rule: WithinSteps, Bits: bits, Steps: uint64(t.Bound)}
	case !k.IsFloat():
		return Bits(bits)
	}
	w := Want{Rule: Rounded, Bits: bits, Real: ref.Exact(k.Value(bits)), Bound: t.Bound}
	switch t.Measure {
	case Absolute:
		w.Rule, w.NoOverflow = Within, true
	case ULP:
		w.Rule = WithinULP
	}
	return w
}
