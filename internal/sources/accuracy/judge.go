package accuracy

import (
	"iter"
	"sort"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/sources/accuracy/screen"
)

// A sample is one result that the full reference has judged.
type sample struct {
	index uint64 // among the measurement's inputs
	in    input
	got   uint64
	ulp   float64
}

// A tally is what some inputs gave at one width.
type tally struct {
	inputs, failures    uint64
	worst, worstFailure sample // the first of equals

	// A result that misses only what the specification advises goes in a note.
	notes     uint64
	firstNote sample
}

func (t *tally) add(other tally) {
	if other.inputs > 0 && (t.inputs == 0 || other.worst.ulp > t.worst.ulp) {
		t.worst = other.worst
	}
	if other.failures > 0 && (t.failures == 0 || other.worstFailure.ulp > t.worstFailure.ulp) {
		t.worstFailure = other.worstFailure
	}
	if t.notes == 0 {
		t.firstNote = other.firstNote
	}
	t.notes += other.notes
	t.inputs += other.inputs
	t.failures += other.failures
}

// record counts a sample as one input, and its outcome as that of some results.
func (t *tally) record(s *sample, o outcome, results uint64) {
	if t.inputs == 0 || s.ulp > t.worst.ulp {
		t.worst = *s
	}
	t.inputs++
	switch o {
	case wrong:
		t.add(tally{failures: results, worstFailure: *s})
	case unadvised:
		t.add(tally{notes: results, firstNote: *s})
	}
}

// A judge checks results for one goroutine.
type judge struct {
	*subject
	screen screen.Screen // may be nil

	// The input in hand and its reference are here, so that they are not allocated for each verdict.
	in   input
	want check.Want
}

func (s *subject) newJudge() *judge {
	j := &judge{subject: s}
	if s.sweeps32Bits() && s.newScreen != nil {
		j.screen = s.newScreen(s)
	}
	return j
}

// batch returns a tally for each width, for each stretch. inputs is nil where the kernel made them.
func (j *judge) batch(b batch, inputs []input, results [][]byte) (stretches [][]tally) {
	for from := 0; from < b.size; from += j.stretchSize() {
		part := batch{b.first + uint64(from), min(j.stretchSize(), b.size-from)}
		at := func(i int) input { return j.swept(part.first + uint64(i)) }
		if inputs != nil {
			at = func(i int) input { return inputs[from+i] }
		}
		stretches = append(stretches, j.stretch(part, at, j.slice(results, from, from+part.size)))
	}
	return stretches
}

// slice returns some neighbouring results of each width.
func (j *judge) slice(columns [][]byte, from, to int) [][]byte {
	return lo.Map(columns, func(data []byte, _ int) []byte { return data[from*j.result.Size() : to*j.result.Size()] })
}

func (j *judge) stretch(b batch, at func(int) input, columns [][]byte) []tally {
	tallies, count := make([]tally, len(columns)), 0
	if j.screen == nil {
		for i := range b.size {
			j.in = at(i)
			if j.judges(&j.in) {
				j.inFull(b, []screen.Pick{{Index: i, Columns: screen.Every, Weight: 1}}, columns, tallies)
				count++
			}
		}
	} else {
		for from, to := range j.judgedRuns(b) {
			run, results := batch{b.first + uint64(from), to - from}, j.slice(columns, from, to)
			for picks := range byIndex(j.screen.Pick(j.sweepOf(run), results)) {
				j.in = at(from + picks[0].Index)
				j.inFull(run, picks, results, tallies)
			}
			count += run.size
		}
	}
	for w := range tallies {
		tallies[w].inputs = uint64(count)
	}
	return tallies
}

func (j *judge) sweepOf(b batch) screen.Sweep {
	return screen.Sweep{First: uint32(j.swept(b.first)[0]), Stride: j.Stride}
}

// judgedRuns returns the inputs of a screened batch that are judged: those at one end of each binade, or all, or none.
func (j *judge) judgedRuns(b batch) iter.Seq2[int, int] {
	judged := func(i int) bool {
		j.in = j.swept(b.first + uint64(i))
		return j.judges(&j.in)
	}
	return func(yield func(from, to int) bool) {
		for from, to := range j.sweepOf(b).Binades(b.size) {
			first, last := judged(from), judged(to-1)
			if first != last {
				change := from + sort.Search(to-from, func(i int) bool { return judged(from+i) == last })
				from, to = lo.Ternary(first, from, change), lo.Ternary(first, change, to)
			}
			if (first || last) && !yield(from, to) {
				return
			}
		}
	}
}

// judgesAny reports whether a batch may be worth a launch.
func (j *judge) judgesAny(b batch) bool {
	if j.screen == nil {
		return true
	}
	for range j.judgedRuns(b) {
		return true
	}
	return false
}

// byIndex returns the picks of each input together.
func byIndex(picks []screen.Pick) iter.Seq[[]screen.Pick] {
	return func(yield func([]screen.Pick) bool) {
		for from, to := 0, 0; from < len(picks); from = to {
			for to < len(picks) && picks[to].Index == picks[from].Index {
				to++
			}
			if !yield(picks[from:to]) {
				return
			}
		}
	}
}

// inFull adds the full reference's verdicts on some results of the input in hand to their tallies.
func (j *judge) inFull(b batch, picks []screen.Pick, columns [][]byte, tallies []tally) {
	j.want = j.form.Want(j.operands(&j.in), 0)
	var last sample
	var known bool
	var outcome outcome
	for _, pick := range picks {
		for w, data := range columns {
			if !pick.Columns.Has(w) {
				continue
			}
			if got := j.result.Load(data[pick.Index*j.result.Size():]); !known || got != last.got {
				last, known = sample{index: b.first + uint64(pick.Index), in: j.in, got: got}, true
				last.ulp, outcome = j.verdict(&j.in, &j.want, got)
			}
			tallies[w].record(&last, outcome, uint64(pick.Weight))
		}
	}
}
