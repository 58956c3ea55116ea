package accuracy

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A rig is what a worker keeps from one chunk of a job to the next: building the program and pinning memory would take
// longer than a GPU takes for a chunk.
type rig struct {
	program cl.Program
	lanes   []*lane // each is opened by its first batch
}

// laneMemory bounds the results in flight, in bytes.
const laneMemory = 256 << 20

func (s *subject) newRig(c *harness.Case) *rig {
	// Clang warns of each wide vector that x86 passes in memory, and PoCL prints the count.
	program := utest.Must(c.Build(s.source(), "-w"))
	c.Must(program.Retain())
	cores := runtime.GOMAXPROCS(0)
	lanes := min(cores+max(2, cores/4), batchesPerChunk, s.batches(), laneMemory/(s.capacity()*s.Kind.Size()*len(s.Widths)))
	if c.Session().Caps.PlatformName == "Oclgrind" {
		lanes = 1 // it aborts if two queues run kernels at once
	}
	return &rig{program, lo.Times(lanes, func(int) *lane { return &lane{subject: s, judge: s.newJudge()} })}
}

func (r *rig) Release() {
	for _, l := range r.lanes {
		l.release()
	}
	_ = r.program.Release() // as in lane.release
}

// seedName names the generator of a batch's samples, which are the same whatever the widths.
func (j Job) seedName(b batch) string {
	return fmt.Sprint("accuracy/", j.Function, "/", j.Kind, "/", b.first)
}

// measure is the body of a chunk's case.
func (j Job) measure(c *harness.Case, chunk int) {
	t := (*utest.T)(c)
	s := j.on(builtin.DeviceOf(t.Caps(), c.Options("")))
	utest.Require(t, s.form.Requirements()...)
	r := harness.Keep(c.Session(), j.String(), func() *rig { return s.newRig(c) })

	batches := j.batchesOf(chunk)
	stretches := make([][][]tally, len(batches))
	var next atomic.Int64
	t.Parallel(len(r.lanes), func(i int) {
		l := r.lanes[i]
		for b := int(next.Add(1)) - 1; b < len(batches) && !c.Failed(); b = int(next.Add(1)) - 1 {
			if l.queue == 0 {
				l.open(c, r.program, sharesMemory(t.Caps()))
			}
			stretches[b] = l.run(c, batches[b])
		}
	})
	if c.Failed() {
		c.Session().Discard()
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
		harness.Skipf("%s is defined for none of these inputs", s.Function)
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
	if c.Checked(); total.failures > 0 {
		c.FailPart(strconv.Itoa(width), s.explain(a, total.worstFailure))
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
	limit := s.Kind.Format().Max()
	return result.ErrorPoint{Input: strings.Join(texts, ", "), X: min(max(x, -limit), limit), ULP: min(worst.ulp, math.MaxFloat64)}
}

func (s *subject) explain(a result.Accuracy, worst sample) string {
	text := a.Title()
	if a.Width > 1 {
		text += fmt.Sprintf(", lane %d", worst.index%uint64(s.batchSize())%uint64(a.Width))
	}
	text += fmt.Sprintf(": %d of %d results are out of bounds; the worst:", a.Failures, a.Inputs)
	for j, o := range s.form.Operands {
		text += fmt.Sprintf("\n  %-5s %s", o.Name, o.Kind.Text(worst.in[j]))
	}
	want := s.form.Want(s.operands(&worst.in), 0)
	text += fmt.Sprintf("\n  got   %s\n  want  %s", s.Kind.Text(worst.got), want.Text(s.Kind))
	switch {
	case worst.got == 0x0101010101010101*uint64(poison)&s.Kind.Mask():
		text += "\n  that is the poison, so the result was never written"
	case worst.ulp > 0 && !math.IsInf(worst.ulp, 0):
		text += fmt.Sprintf(", off by %.4g", worst.ulp)
	}
	return text
}
