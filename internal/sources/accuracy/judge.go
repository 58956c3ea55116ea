package accuracy

import (
	"iter"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/sources/accuracy/screen"
	"github.com/oclutest/oclutest/utest/ref"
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
}

func (t *tally) add(other tally) {
	if other.inputs > 0 && (t.inputs == 0 || other.worst.ulp > t.worst.ulp) {
		t.worst = other.worst
	}
	if other.failures > 0 && (t.failures == 0 || other.worstFailure.ulp > t.worstFailure.ulp) {
		t.worstFailure = other.worstFailure
	}
	t.inputs += other.inputs
	t.failures += other.failures
}

// A judge checks results for one goroutine.
type judge struct {
	*subject
	screen *screen.Screen // may be nil
	in     input          // here, so that it is not allocated for each verdict
}

func (s *subject) newJudge() *judge {
	j := &judge{subject: s}
	if s.sweepsFloats() && !s.device.Unsafe { // the screen takes one bound for all inputs
		j.screen = screen.New(screen.Function{
			Name: s.math.Name, Bound: s.bound,
			Ref: func(x float64) ref.Real { return s.math.Ref.Eval(ref.Float, [3]float64{x}) },
			Accepts: func(x, got float64) bool {
				in := []uint64{ref.Float.Bits(x)}
				want := s.form.Want(in, 0)
				return s.form.Accepts(s.device, in, 0, &want, ref.Float.Bits(got))
			},
		})
	}
	return j
}

// batch returns a tally for each width, for each stretch. inputs is nil where the kernel made them.
func (j *judge) batch(b batch, inputs []input, results [][]byte) (stretches [][]tally) {
	size := j.Kind.Size()
	for from := 0; from < b.size; from += j.stretchSize() {
		part := batch{b.first + uint64(from), min(j.stretchSize(), b.size-from)}
		at := func(i int) input { return j.swept(part.first + uint64(i)) }
		if inputs != nil {
			at = func(i int) input { return inputs[from+i] }
		}
		columns := lo.Map(results, func(data []byte, _ int) []byte { return data[from*size:][:part.size*size] })
		stretches = append(stretches, j.stretch(part, at, columns))
	}
	return stretches
}

func (j *judge) stretch(b batch, at func(int) input, columns [][]byte) []tally {
	defined := func(i int) bool { j.in = at(i); return j.defines(&j.in) }
	count := b.size
	var picked iter.Seq[int] = func(yield func(int) bool) {
		for i := 0; i < b.size && (!defined(i) || yield(i)); i++ {
		}
	}
	if j.form.Defined != nil {
		count = 0
		for range picked {
			count++
		}
	}
	if j.screen != nil && count == b.size {
		sweep := screen.Sweep{First: uint32(at(0)[0]), Stride: j.Stride}
		picked = slices.Values(j.screen.Pick(sweep, lo.Map(columns, func(data []byte, _ int) []float32 { return icd.View[float32](data) })))
	}

	tallies := make([]tally, len(columns))
	for i := range picked {
		j.in = at(i)
		want := j.form.Want(j.operands(&j.in), 0)
		var one tally
		for w, data := range columns {
			if got := j.Kind.Load(data[i*j.Kind.Size():]); w == 0 || got != one.worst.got {
				ulp, ok := j.verdict(&j.in, &want, got)
				s := sample{b.first + uint64(i), j.in, got, ulp}
				one = tally{1, lo.Ternary[uint64](ok, 0, 1), s, s}
			}
			tallies[w].add(one)
		}
	}
	for w := range tallies {
		tallies[w].inputs = uint64(count)
	}
	return tallies
}
