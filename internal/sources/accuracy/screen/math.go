package screen

import (
	"math"
	"math/bits"
	"slices"

	"github.com/oclutest/oclutest/utest/ref"
)

const (
	// tolerance is the relative error that an approximation must stay under, and margin is the most that it is in ulp.
	tolerance = 0x1p-38
	margin    = tolerance * 0x1p24

	// Resolution is how much worse, in ulp, a result can be than the worst of those picked.
	Resolution = 4 * margin

	shortest  = 24 // no shorter run repays the references that an approximation is made from
	minNormal = 0x1p-126
)

// A Function is what a screen knows of a math function of one float.
type Function struct {
	Name    string
	Ref     func(x float64) ref.Real
	Accepts func(x, got float64) bool // the full verdict

	// Unless subnormals are involved, an error below Passes is right and one above Fails is wrong. Both are in ulp, and
	// infinite where there is no bound.
	Passes, Fails float64
}

type mathScreen struct {
	Function
	shape shape

	sweep   Sweep
	columns []contest
	picks   []Pick
	weight  int // how many results each one of the run in hand stands for
	want    [block]float64
	turns   turns
}

// A contest finds the champion of a column: the result with the largest approximate error.
type contest struct {
	column[float32]
	champion int
	largest  float64 // the champion's error, and a margin that spares a slowly growing error a new champion at every step
	failures int     // how many results are plainly out of bounds; the champion is one, if any is
}

// OfMath returns a screen for a function, or nil if too little is known of its shape.
func OfMath(f Function) Screen {
	shape, ok := shapeOf(f.Name)
	if !ok {
		return nil
	}
	return &mathScreen{Function: f, shape: shape}
}

func (s *mathScreen) Pick(sweep Sweep, results [][]byte) []Pick {
	s.sweep, s.columns, s.picks, s.weight = sweep, s.columns[:0], s.picks[:0], 1
	for _, c := range distinct[float32](results) {
		s.columns = append(s.columns, contest{column: c, largest: margin})
	}
	// A binade's first, a zero, an infinity or a power of two, may have a result that the specification prescribes.
	s.pick(0, Every, 1)
	from, n := 1, len(s.columns[0].got)
	if period := s.period(); period <= (n-from)/2 && s.repeat(from, n, period) {
		s.weight = (n - from) / period
		s.sift(from, from+period)
		from, s.weight = from+s.weight*period, 1
	}
	s.sift(from, n)
	for _, c := range s.columns {
		s.pick(c.champion, c.widths, c.failures)
	}
	return inOrder(s.picks)
}

// pick asks for the full reference on a result that stands for count of those in the run in hand.
func (s *mathScreen) pick(i int, columns Columns, count int) {
	s.picks = append(s.picks, Pick{i, columns, count * s.weight})
}

// period returns a number of inputs after which the verdicts in the sweep's binade repeat, if the results do.
func (s *mathScreen) period() int {
	if !s.shape.repeatsEveryTwo {
		return math.MaxInt
	}
	stepExponent := int(s.sweep.First>>23&0xff) - 127 - 23 + bits.TrailingZeros32(s.sweep.Stride)
	return 1 << min(max(1-stepExponent, 0), 30)
}

func (s *mathScreen) repeat(from, to, period int) bool {
	return !slices.ContainsFunc(s.columns, func(c contest) bool { return !repeats(c.got[from:to], period) })
}

// sift deals with a run of inputs, in halves if it must.
func (s *mathScreen) sift(from, to int) {
	if to-from < shortest {
		for i := from; i < to; i++ {
			s.pick(i, Every, 1)
		}
		return
	}
	if s.settleByEnds(from, to) || s.settleOutsideDomain(from, to) {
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

// settleByEnds deals with a run of a monotonic function that has one result throughout. If that is right at both ends, or
// wrong on the same side at both, it is so in between. It is worst at an end, unless the ulp changes on the way.
func (s *mathScreen) settleByEnds(from, to int) bool {
	first, last := s.sweep.At(from), s.sweep.At(to-1)
	if !math.IsNaN(first) && !s.shape.monotonic(first) || !s.repeat(from, to, 1) {
		return false
	}
	a, b := s.Ref(first), s.Ref(last)
	if ref.Float.ULP(a) != ref.Float.ULP(b) && (!a.IsNaN() || !b.IsNaN()) {
		return false
	}
	for _, c := range s.columns {
		got := float64(c.got[from])
		right := s.Accepts(first, got)
		if right != s.Accepts(last, got) || !right && a.Cmp(ref.Exact(got)) != b.Cmp(ref.Exact(got)) {
			return false
		}
	}
	s.pick(from, Every, to-from-1)
	s.pick(to-1, Every, 1)
	return true
}

// settleOutsideDomain deals with a run whose every result should be NaN. One number is as wrong there as another, but for a
// subnormal operand, which may be taken for zero.
func (s *mathScreen) settleOutsideDomain(from, to int) bool {
	first, last := s.sweep.At(from), s.sweep.At(to-1)
	if !math.IsNaN(first) && (math.Abs(first) < minNormal || !s.shape.monotonic(first) || !s.Ref(first).IsNaN() || !s.Ref(last).IsNaN()) {
		return false
	}
	for _, c := range s.columns {
		got := c.got[from:to]
		if numbers := countNumbers(got); numbers > 0 {
			s.pick(from+slices.IndexFunc(got, isNumber), c.widths, numbers)
		}
	}
	return true
}

func (s *mathScreen) compare(c *contest, from int, want []float64) {
	got := c.got[from:]
	passes, fails := s.Passes-2*margin, s.Fails+2*margin
	normalOperands := math.Abs(s.sweep.At(from)) >= minNormal
	for i := 0; ; i++ {
		i += firstAbove(got[i:], want[i:], min(c.largest, passes))
		if i == len(want) {
			return
		}
		off, sure := carefulError(got[i], want[i])
		switch {
		case sure && off <= passes:
		case sure && off > fails && normalOperands:
			c.failures += s.weight
		default:
			s.pick(from+i, c.widths, 1)
			continue
		}
		if off > c.largest {
			c.champion, c.largest = from+i, off+margin
		}
	}
}

// carefulError is approximateError for any result. It is not sure where the ulp is in doubt, or of a zero that may come of flushing.
func carefulError(got float32, want float64) (off float64, sure bool) {
	if math.IsNaN(want) || got == 0 && math.Abs(want) < 2*minNormal {
		return 0, false
	}
	y := float64(got)
	if math.IsNaN(y) || math.IsInf(y*want, -1) {
		return math.Inf(1), true
	}
	if math.IsInf(y, 0) {
		y = math.Copysign(0x1p128, y) // as ref.Format.Error has it
	}
	return math.Abs(y-want) * perULP(want), perULP(want) == perULP(want*(1+8*tolerance))
}
