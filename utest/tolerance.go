package utest

import (
	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/ref"
)

// A Tolerance says how far a result may be from the expected value. The zero value is exact: the same bits, so that
// the two zeros differ, except that any NaN matches any other. Under every tolerance, an expected NaN or infinity is
// matched only by its like.
type Tolerance struct{ rule check.Tolerance }

// Absolute allows a difference of at most distance.
func Absolute(distance float64) Tolerance {
	return Tolerance{check.Tolerance{Measure: check.Absolute, Bound: distance}}
}

// Relative allows a difference of at most a fraction of the expected value: 0.01 is one per cent. So only a zero passes
// for a zero.
func Relative(fraction float64) Tolerance { return RelativeOrAbsolute(fraction, 0) }

// RelativeOrAbsolute allows what either [Relative] or [Absolute] does. It suits results that may cancel to nearly zero.
func RelativeOrAbsolute(fraction, distance float64) Tolerance {
	return Tolerance{check.Tolerance{Measure: check.Relative, Bound: fraction, Floor: distance}}
}

// ULP allows n units in the last place of the expected value, in its own type. Integers stay exact.
func ULP(n float64) Tolerance { return Tolerance{check.Tolerance{Measure: check.ULP, Bound: n}} }

// Allowed is the right answers for one lane, where no single expected value describes them. See [Comparison].
type Allowed struct {
	rule      check.Rule
	exact     ref.Real
	ulps      float64
	low, high float64
	orZero    bool
}

// Near allows the floating-point values within so many ulp of an unrounded one.
func Near(exact ref.Real, ulps float64) Allowed {
	return Allowed{rule: check.WithinULP, exact: exact, ulps: ulps}
}

// Between allows the numbers from low to high. Where those are the same, it allows what an exact comparison does.
func Between(low, high float64) Allowed { return Allowed{rule: check.InRange, low: low, high: high} }

// OrZero also allows a floating-point zero of either sign.
func (a Allowed) OrZero() Allowed {
	a.orZero = true
	return a
}

func (a Allowed) want(k cltype.Kind) check.Want {
	var w check.Want
	if a.rule == check.WithinULP {
		w = check.Near(k, a.exact, a.rule, a.ulps)
	} else {
		w = check.Between(k, a.low, a.high)
	}
	w.OrZero = a.orZero
	return w
}
