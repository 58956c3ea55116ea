package progtest

import (
	"fmt"
	"math"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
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
func (r rule) anyValue(want uint64) bool {
	return r.ULP && r.Float >= math.Ldexp(1, max(24, r.kind.Format().Precision())) && r.finite(want)
}

func (r rule) finite(bits uint64) bool {
	return math.Abs(r.kind.Format().FromBits(bits)) <= r.kind.Format().Max()
}

// gap is the distance from a finite value to its neighbour away from zero, were there no overflow.
func (r rule) gap(x float64) float64 {
	f := r.kind.Format()
	return math.Ldexp(1, max(math.Ilogb(x), f.MinExp())-f.Precision()+1)
}

func (r rule) floats(got, want uint64) (g, w float64) {
	return r.kind.Format().FromBits(got), r.kind.Format().FromBits(want)
}

func (r rule) integerDistance(got, want uint64) uint64 {
	g, w := r.kind.Rank(got), r.kind.Rank(want)
	return max(g, w) - min(g, w)
}

// distance is how far got is from want in the tolerance's unit, or infinite where either is not a finite number and
// the other is not its like.
func (r rule) distance(got, want uint64) float64 {
	if !r.kind.IsFloat() {
		return float64(r.integerDistance(got, want))
	}
	switch g, w := r.floats(got, want); {
	case g == w || math.IsNaN(g) && math.IsNaN(w):
		return 0
	case math.IsNaN(g) || math.IsNaN(w) || math.IsInf(w, 0):
		return math.Inf(1)
	case r.ULP:
		return math.Abs(g-w) / r.gap(w)
	default:
		return math.Abs(g - w)
	}
}

func (r rule) accepts(got, want uint64) bool {
	switch {
	case !r.kind.IsFloat():
		return r.integerDistance(got, want) <= r.Integer
	case r.mode == Piglit:
		return r.piglitAccepts(got, want)
	case r.anyValue(want):
		return got != r.poison(want)
	case r.mode == Bits && r.otherZero(got, want):
		return false
	}
	return r.distance(got, want) <= r.Float
}

func (r rule) otherZero(got, want uint64) bool {
	return r.kind.IsFloat() && got != want && (got|want) == r.kind.TopBit()
}

// piglitAccepts gives the verdict of piglit's 2022 release on a floating-point result.
func (r rule) piglitAccepts(got, want uint64) bool {
	ulps := r.Float
	if !r.ULP {
		// The bits of the distance, as a float, are taken for a count of ulps.
		ulps = float64(math.Float32bits(float32(r.Float)))
	}
	f := r.kind.Format()
	switch g, w := r.floats(got, want); {
	case ulps >= math.Ldexp(1, f.Precision()):
		return true
	case math.IsNaN(g):
		return math.IsNaN(w)
	case math.IsNaN(w) || math.IsInf(w, 0) || math.Abs(w) == f.Max() && r.kind != cltype.Half:
		return true // the gap to the next value is not finite, so nothing exceeds it; a half is compared as a float
	default:
		return math.Abs(g-w) <= ulps*r.gap(w)
	}
}

// laxity says why piglit accepts a value that this rule does not.
func (r rule) laxity(got, want uint64) string {
	switch _, w := r.floats(got, want); {
	case r.otherZero(got, want):
		return "takes one zero for the other"
	case !r.ULP && r.Float != 0:
		return "reads the bits of a tolerance without ulp as a count of ulps"
	case math.IsNaN(w) || math.IsInf(w, 0):
		return fmt.Sprintf("takes any number where %s is expected", strings.ToLower(strings.TrimPrefix(fmt.Sprint(w), "+")))
	}
	return "takes any number at this value and tolerance"
}

// poison returns what an output holds before the launch: a value that the rule refuses, if there is one.
func (r rule) poison(want uint64) uint64 {
	k := r.kind
	complement := ^want & k.Mask()
	switch {
	case r.mode == Piglit:
		return 0 // piglit leaves it undefined, and fresh memory is most often zero
	case k.IsFloat() && !math.IsNaN(k.Format().FromBits(want)):
		// A NaN is beyond every tolerance, and this one's payload is none that arithmetic makes.
		return k.Format().Bits(math.NaN()) | 0xa5a5a5a5a5a5a5a5&(1<<(k.Format().Precision()-2)-1)
	case k.IsFloat() || !r.accepts(complement, want):
		return complement
	case k.Rank(want) < k.TopBit():
		return k.FromRank(k.Mask())
	}
	return k.FromRank(0)
}

// text shows an expected value, with the tolerance that applies to it.
func (r rule) text(want uint64) string {
	text := r.kind.Text(want)
	switch {
	case r.Integer != 0:
		return fmt.Sprintf("%s ± %d", text, r.Integer)
	case r.Float == 0 || !r.finite(want):
		return text
	case r.anyValue(want):
		return text + ", or any value"
	case r.ULP:
		return fmt.Sprintf("%s ± %g ulp", text, r.Float)
	}
	return fmt.Sprintf("%s ± %g", text, r.Float)
}
