package cltype

import (
	"fmt"
	"math"

	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// Measure is how the distance between two values is taken.
type Measure uint8

// The measures.
const (
	Exact    Measure = iota // the same bits, or two NaNs
	Absolute                // the difference
	ULP                     // the difference in units in the last place of the expected value; exact for integers
)

// Tolerance says how far a result may be from the expected value. The zero value is exact.
type Tolerance struct {
	Measure Measure
	Bound   float64
}

func (t Tolerance) String() string {
	return [...]string{Exact: "", Absolute: fmt.Sprintf(" ± %g", t.Bound), ULP: fmt.Sprintf(" ± %g ulp", t.Bound)}[t.Measure]
}

// Distance is how far got is from want: zero for the same value, and infinite where there is no measure.
func (t Tolerance) Distance(k Kind, got, want uint64) float64 {
	if got == want {
		return 0
	}
	if !k.IsFloat() {
		if t.Measure != Absolute {
			return math.Inf(1)
		}
		g, w := k.Rank(got), k.Rank(want)
		return float64(max(g, w) - min(g, w))
	}
	g, w := k.Format().FromBits(got), k.Format().FromBits(want)
	switch {
	case math.IsNaN(g) && math.IsNaN(w):
		return 0
	case t.Measure == Exact || math.IsNaN(g) || math.IsNaN(w) || math.IsInf(w, 0):
		return math.Inf(1)
	case t.Measure == Absolute:
		return math.Abs(g - w)
	}
	return math.Abs(k.Format().Error(g, ref.Exact(w)))
}

// Accepts reports whether got is close enough to want.
func (t Tolerance) Accepts(k Kind, got, want uint64) bool { return t.Distance(k, got, want) <= t.Bound }

// Flushes reports whether a device may turn subnormals of a kind into zero.
func Flushes(caps *cl.Caps, k Kind) bool {
	config := map[Kind]cl.FPConfig{Half: caps.Half, Float: caps.Single, Double: caps.Double}[k]
	return config != 0 && config&cl.FPDenorm == 0
}

// Flushed reports whether got is the zero that such a device may give for want.
func Flushed(caps *cl.Caps, k Kind, got, want uint64) bool {
	return k.IsFloat() && got&^k.TopBit() == 0 && k.Format().IsSubnormal(k.Format().FromBits(want)) && Flushes(caps, k)
}

// An Interval is the values from Low to High, both included, given as bits and ordered by [Kind.Rank].
type Interval struct{ Low, High uint64 }

// Around returns the widest interval about a value in which accepts holds. The value must not be a NaN, and accepts
// must not hold again once it has stopped.
func Around(k Kind, centre uint64, accepts func(bits uint64) bool) Interval {
	edge := func(outer uint64) uint64 {
		inner := k.Rank(centre)
		if accepts(k.FromRank(outer)) {
			return k.FromRank(outer)
		}
		for max(inner, outer)-min(inner, outer) > 1 {
			middle := inner/2 + outer/2 + inner&outer&1
			if accepts(k.FromRank(middle)) {
				inner = middle
			} else {
				outer = middle
			}
		}
		return k.FromRank(inner)
	}
	return Interval{edge(0), edge(k.Mask())}
}
