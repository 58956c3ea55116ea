package progtest

import (
	"fmt"
	"math"
	"strings"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
	"github.com/oclutest/oclutest/utest/ref"
)

// Mode is how program tests judge their results: the value of --compare. The zero value is Strict.
type Mode string

// The modes.
const (
	Strict Mode = "strict"
	Bits   Mode = "bits"   // Strict, and a zero must have the expected sign
	Piglit Mode = "piglit" // the verdicts of cl-program-tester, without guard zones or poison
)

// ParseMode reads the value of --compare.
func ParseMode(text string) (Mode, error) {
	switch mode := Mode(strings.ToLower(text)); mode {
	case Strict, Bits, Piglit:
		return mode, nil
	}
	return "", fmt.Errorf("want %s, %s or %s", Strict, Bits, Piglit)
}

// A rule says which values an output may hold.
type rule struct {
	mode Mode
	kind cltype.Kind
	testfile.Tolerance
}

// anyValue reports whether the tolerance stands for no bound at all, as that of mad and lgamma is written. That is
// about accuracy: an expected NaN or infinity is an edge case, which is prescribed even where the accuracy is not.
func (r rule) anyValue(expected uint64) bool {
	return r.ULP && r.Float >= math.Ldexp(1, max(24, r.kind.Format().Precision())) && r.kind.IsFinite(expected)
}

// want returns the right answers where a file expects these bits, in any mode but Piglit.
func (r rule) want(expected uint64) check.Want {
	switch {
	case !r.kind.IsFloat() && r.Integer == 0:
		return check.Bits(expected)
	case !r.kind.IsFloat():
		return check.Want{Rule: check.WithinSteps, Bits: expected, Steps: r.Integer}
	}
	w := check.Want{
		Rule: check.Within, Bits: expected, Real: ref.Exact(r.kind.Value(expected)), Bound: r.Float,
		NoOverflow: true, SignedZero: r.mode == Bits,
	}
	switch {
	case r.anyValue(expected):
		w.Rule = check.Unbounded
	case r.ULP:
		w.Rule = check.WithinGaps
	}
	return w
}

func (r rule) accepts(a check.Arithmetic, got, expected uint64) bool {
	if r.mode == Piglit && r.kind.IsFloat() {
		return r.piglitAccepts(got, expected)
	}
	w := r.want(expected)
	return a.Accepts(r.kind, &w, got)
}

// poison returns what an output holds before the launch.
func (r rule) poison(expected uint64) uint64 {
	if r.mode == Piglit {
		return 0 // piglit leaves it undefined, and fresh memory is most often zero
	}
	w := r.want(expected)
	return w.Poison(r.kind)
}
