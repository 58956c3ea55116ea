package progtest

import (
	"fmt"
	"math"
	"strings"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
)

// piglit's comparison is lax in ways that no other is, so it stays apart from package check.

// piglitAccepts gives the verdict of piglit's 2022 release on a floating-point result.
func (r rule) piglitAccepts(got, expected uint64) bool {
	ulps := r.Float
	if !r.ULP {
		// The bits of the distance, as a float, are taken for a count of ulps.
		ulps = float64(math.Float32bits(float32(r.Float)))
	}
	f, g, w := r.kind.Format(), r.kind.Value(got), r.kind.Value(expected)
	switch {
	case ulps >= math.Ldexp(1, f.Precision()):
		return true
	case math.IsNaN(g):
		return math.IsNaN(w)
	case !r.kind.IsFinite(expected) || math.Abs(w) == f.Max() && r.kind != cltype.Half:
		return true // the gap to the next value is not finite, so nothing exceeds it; a half is compared as a float
	}
	return math.Abs(g-w) <= ulps*check.Gap(r.kind, w)
}

// laxity says why piglit accepts a value that this rule does not, or returns "" if piglit refuses it too. unwritten
// says that the value is our poison.
func (r rule) laxity(got, expected uint64, unwritten bool) string {
	lax := rule{Piglit, r.kind, r.Tolerance}
	if unwritten {
		got = lax.poison(expected)
	}
	switch {
	case !lax.accepts(check.Arithmetic{}, got, expected):
		return ""
	case unwritten:
		return "does not poison its outputs (unless its fresh memory is other than zero)"
	case r.kind.IsFloatZero(got | expected):
		return "takes one zero for the other"
	case !r.ULP && r.Float != 0:
		return "reads the bits of a tolerance without ulp as a count of ulps"
	case !r.kind.IsFinite(expected):
		name := strings.ToLower(strings.TrimPrefix(fmt.Sprint(r.kind.Value(expected)), "+"))
		return fmt.Sprintf("takes any number where %s is expected", name)
	}
	return "takes any number at this value and tolerance"
}

// wouldPass begins the note on a test that only our strictness fails.
const wouldPass = "piglit would pass this test: it "
