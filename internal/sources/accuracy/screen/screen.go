// Package screen picks, from a sweep of floats through a one-argument function, the few results that need the full
// reference. It only ever clears results: those that a cheap approximation shows to be inside the bound, and no worse
// than one that it picks.
package screen

import (
	"bytes"
	"math"
	"slices"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/ref"
)

const (
	// tolerance is the relative error that an approximation must stay under, and margin is the most that it is in ulp.
	tolerance = 0x1p-38
	margin    = tolerance * 0x1p24

	// Resolution is how much worse, in ulp, a cleared result can be than the worst of those picked.
	Resolution = 4 * margin

	block    = 1024 // approximations made at a time, which stay in the first-level cache
	shortest = 24   // no shorter run repays the references that an approximation is made from
)

// A Sweep is the floats whose bits are First, First+Stride and so on.
type Sweep struct{ First, Stride uint32 }

func (s Sweep) bits(i int) uint32 { return s.First + uint32(i)*s.Stride }

// At returns the i-th float.
func (s Sweep) At(i int) float64 { return float64(math.Float32frombits(s.bits(i))) }

// A Function is what a screen knows of the function under test.
type Function struct {
	Name    string
	Ref     func(x float64) ref.Real
	Bound   float64                   // in ulp; infinite where there is none
	Accepts func(x, got float64) bool // the full verdict
}

// A Screen serves one goroutine.
type Screen struct {
	Function
	shape shape

	sweep   Sweep
	columns []column
	picked  []int
	want    [block]float64
	turns   turns
}

// column is the results of one vector width.
type column struct {
	got      []float32
	cleared  float64 // an approximate error up to this is of no interest
	champion int     // the result with the largest approximate error in the binade
}

// New returns a screen for a function, or nil if too little is known of its shape.
func New(f Function) *Screen {
	shape, ok := shapeOf(f.Name)
	if !ok {
		return nil
	}
	return &Screen{Function: f, shape: shape}
}

// Pick returns the indices at which some column of results needs the full reference, in order. They are valid until
// the next call.
func (s *Screen) Pick(sweep Sweep, results [][]float32) []int {
	s.sweep, s.columns, s.picked = sweep, s.columns[:0], s.picked[:0]
	for _, got := range results {
		// Most drivers give the same bits at several widths.
		if !slices.ContainsFunc(s.columns, func(c column) bool { return sameBits(c.got, got) }) {
			s.columns = append(s.columns, column{got: got})
		}
	}
	for from, n := 0, len(results[0]); from < n; {
		// Within a binade the inputs are evenly spaced. Its first, a zero, an infinity or a power of two, may have a
		// result that the specification prescribes.
		const fraction = 1<<23 - 1
		to := min(n, from+1+int((fraction-sweep.bits(from)&fraction)/sweep.Stride))
		for i := range s.columns {
			s.columns[i].cleared, s.columns[i].champion = -1, from
		}
		s.picked = append(s.picked, from)
		s.sift(from+1, to)
		for _, c := range s.columns {
			s.picked = append(s.picked, c.champion)
		}
		from = to
	}
	slices.Sort(s.picked)
	return slices.Compact(s.picked)
}

func sameBits(a, b []float32) bool { return bytes.Equal(icd.View[byte](a), icd.View[byte](b)) }

// sift deals with a run of inputs inside one binade, in halves if it must.
func (s *Screen) sift(from, to int) {
	if to-from < shortest {
		for i := from; i < to; i++ {
			s.picked = append(s.picked, i)
		}
		return
	}
	if s.settledByEnds(from, to) {
		s.picked = append(s.picked, from, to-1)
		return
	}
	approximate := s.approximation(from, to)
	if approximate == nil {
		s.sift(from, (from+to)/2)
		s.sift((from+to)/2, to)
		return
	}
	for ; from < to; from += block {
		want := s.want[:min(block, to-from)]
		approximate(s.sweep.At(from), want)
		for i := range s.columns {
			s.compare(&s.columns[i], from, want)
		}
	}
}

// settledByEnds reports whether a run has one result throughout, which is right at both ends of a monotonic function.
// It is then right in between, and worst at an end, unless the ulp changes on the way.
func (s *Screen) settledByEnds(from, to int) bool {
	first, last := s.sweep.At(from), s.sweep.At(to-1)
	if !math.IsNaN(first) && !s.shape.monotonic(first) ||
		slices.ContainsFunc(s.columns, func(c column) bool { return !uniform(c.got[from:to]) }) {
		return false
	}
	if a, b := s.Ref(first), s.Ref(last); ref.Float.ULP(a) != ref.Float.ULP(b) && (!a.IsNaN() || !b.IsNaN()) {
		return false
	}
	return !slices.ContainsFunc(s.columns, func(c column) bool {
		return !s.Accepts(first, float64(c.got[from])) || !s.Accepts(last, float64(c.got[to-1]))
	})
}

// uniform reports whether all results are the same. NaNs are, whatever their payloads.
func uniform(got []float32) bool {
	return sameBits(got[1:], got[:len(got)-1]) || !slices.ContainsFunc(got, func(y float32) bool { return !math.IsNaN(float64(y)) })
}

func (s *Screen) compare(c *column, from int, want []float64) {
	got := c.got[from:]
	for i := 0; ; i++ {
		i += firstAbove(got[i:], want[i:], c.cleared)
		if i == len(want) {
			return
		}
		w := want[i]
		off := approximateError(got[i], w)
		ulpIsSure := perULP(w) == perULP(w*(1+8*tolerance))
		if limit := min(s.Bound-2*margin, math.MaxFloat64); off <= limit && ulpIsSure {
			// The added margin spares a slowly growing error a new champion at every step.
			c.champion, c.cleared = from+i, min(off+margin, limit)
		} else {
			s.picked = append(s.picked, from+i)
		}
	}
}
