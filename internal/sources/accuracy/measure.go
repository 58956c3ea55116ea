package accuracy

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A deviceState is what a worker keeps from one chunk of a measurement to the next: building the program and pinning memory would take
// longer than a GPU takes for a chunk.
type deviceState struct {
	program   cl.Program
	pipelines []*pipeline // each is opened by its first batch
}

// resultMemory bounds the results in flight, in bytes.
const resultMemory = 256 << 20

func (s *subject) newDeviceState(c *harness.Case, options string) *deviceState {
	program := utest.Must(c.Build(s.source(), strings.TrimSpace(options)))
	harness.Must(program.Retain())
	cores := runtime.GOMAXPROCS(0)
	pipelines := min(cores+max(2, cores/4), batchesPerChunk, s.batches(), resultMemory/(s.capacity()*s.result.Size()*len(s.Widths)))
	if c.Session().Caps.PlatformName == "Oclgrind" {
		pipelines = 1 // it aborts if two queues run kernels at once
	}
	return &deviceState{program, lo.Times(pipelines, func(int) *pipeline { return &pipeline{subject: s, judge: s.newJudge()} })}
}

func (r *deviceState) Release() (err error) {
	for _, p := range r.pipelines {
		err = cmp.Or(err, p.release())
	}
	return cmp.Or(err, r.program.Release())
}

// seedName names the generator of a batch's samples, which are the same whatever the widths.
func (j Measurement) seedName(b batch) string {
	return fmt.Sprint("accuracy/", j.Function, "/", j.Kind, "/", b.first)
}

// measure is the body of a chunk's case.
func (j Measurement) measure(c *harness.Case, chunk int) {
	t := (*utest.T)(c)
	options, arithmetic := builtin.Prepare(t, "")
	s := j.on(arithmetic)
	utest.Require(t, s.form.Requirements()...)
	r := harness.Keep(c.Session(), j.String(), func() *deviceState { return s.newDeviceState(c, options) })

	batches := j.batchesOf(chunk)
	stretches := make([][][]tally, len(batches))
	var next atomic.Int64
	t.Parallel(len(r.pipelines), func(i int) {
		p := r.pipelines[i]
		for b := int(next.Add(1)) - 1; b < len(batches) && !c.Failed(); b = int(next.Add(1)) - 1 {
			if p.queue == 0 {
				p.open(c, r.program, sharesMemory(t.Caps()))
			}
			stretches[b] = p.run(c, batches[b])
		}
	})
	if c.Failed() {
		c.ReportCleanupError(c.Session().Discard())
		return
	}
	all := slices.Concat(stretches...)
	for w, width := range j.Widths {
		s.report(c, width, lo.FilterMap(all, func(tallies []tally, _ int) (tally, bool) { return tallies[w], tallies[w].inputs > 0 }))
	}
}

func sum(tallies []tally) (total tally) {
	for _, t := range tallies {
		total.add(t)
	}
	return total
}

// report gives the case the outcome of one width, which is one of its parts.
func (s *subject) report(c *harness.Case, width int, stretches []tally) {
	if len(stretches) == 0 {
		c.Skipf("%s is defined for none of these inputs", s.Function)
	}
	total := sum(stretches)
	a := result.Accuracy{
		Function: s.Function, Type: s.Kind.String(), Width: width,
		Inputs: total.inputs, Failures: total.failures, Worst: s.point(total.worst),
	}
	if !math.IsInf(s.bound, 0) {
		a.Bound = &s.bound
	}
	for neighbours := range slices.Chunk(stretches, max(1, len(stretches)*s.chunks()/plotPoints)) {
		a.Points = append(a.Points, s.point(sum(neighbours).worst))
	}
	c.Attach(func(r *result.Result) { r.Accuracy = append(r.Accuracy, a) })
	c.Checked()
	c.DeclarePart(strconv.Itoa(width))
	if total.failures > 0 {
		c.Record(s.failure(a, total.worstFailure, total.failures))
	}
	if total.notes > 0 {
		why := s.form.Want(s.operands(&total.firstNote.in), 0).Advisory
		c.Advisory(why, func() { c.Record(s.failure(a, total.firstNote, total.notes)) })
	}
}

func (s *subject) point(worst sample) result.ErrorPoint {
	values := s.form.PointOf(s.operands(&worst.in))
	texts := lo.Map(s.form.Operands, func(o builtin.Operand, j int) string {
		return fmt.Sprintf(lo.Ternary(o.Kind.IsFloat(), "%x", "%.0f"), values[j])
	})
	x := values[0]
	if math.IsNaN(x) {
		x = math.Copysign(math.Inf(1), x)
	}
	limit := math.MaxFloat64
	if s.Kind.IsFloat() {
		limit = s.Kind.Format().Max()
	}
	return result.ErrorPoint{Input: strings.Join(texts, ", "), X: min(max(x, -limit), limit), ULP: min(worst.ulp, math.MaxFloat64)}
}

// failure returns the record of a width's results that are out of bounds.
func (s *subject) failure(a result.Accuracy, worst sample, count uint64) result.Failure {
	m := check.Mismatch{
		What: a.Title(), Function: s.Function, Kind: s.result, Got: worst.got, Want: s.form.Want(s.operands(&worst.in), 0),
		Wrong: int(count), Total: int(a.Inputs),
	}
	m.Error = m.Want.Error(s.result, worst.got)

	if a.Width > 1 {
		m.Place = fmt.Sprint("lane ", worst.index%uint64(s.batchSize())%uint64(a.Width))
	}
	for j, o := range s.form.Operands {
		m.Inputs = append(m.Inputs, result.Input{Name: o.Name, Value: o.Kind.Text(worst.in[j])})
	}
	f := m.Failure()
	f.Part = strconv.Itoa(a.Width)
	if s.result.Size() > 1 && worst.got == 0x0101010101010101*uint64(poison)&s.result.Mask() { // one byte proves nothing
		f.Log = "  that is the poison, so the result was never written"
	}
	return f
}
