package accuracy

import (
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/samber/lo"
	"golang.org/x/sys/unix"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest"
)

// BenchmarkJudging gives the CPU time that an exhaustive sweep spends on judging, for each input. It takes a run of neighbours from
// every binade, with the driver's own results. The runs are an eighth of a real batch, so a batch's fixed costs count eight times.
func BenchmarkJudging(b *testing.B) {
	const run = 1 << 16
	request := Request{Functions: []string{"*", "convert_*", "vstore_*"}, Widths: "1", Stride: 1}
	session := pocl.Session(b, nil)
	for _, m := range lo.Must(request.Measurements()) {
		b.Run(m.Function+"/"+m.Kind.String(), func(b *testing.B) {
			var spent time.Duration
			r := session.Run(m.String(), func(c *harness.Case) {
				options, arithmetic := builtin.Prepare((*utest.T)(c), "")
				s := m.on(arithmetic)
				utest.Require((*utest.T)(c), s.form.Requirements()...)
				launched := *s
				launched.Stride = 1 << 32 / run // makes its launches short
				state := harness.Keep(session, m.String(), func() *deviceState { return launched.newDeviceState(c, options) })
				p, j, rng := state.pipelines[0], s.newJudge(), rand.New(rand.NewPCG(1, 2))
				p.open(c, state.program, true)
				whole := &pipeline{subject: s, outputs: p.outputs}
				for binade := range uint64(512) {
					part := batch{binade<<23 + rng.Uint64N(1<<23/run)*run, run}
					whole.upload(c, part)
					p.launch(c, part, func(results [][]byte) {
						spent += threadTime(func() { j.batch(part, nil, results) })
					})
				}
				c.Checked()
			}, harness.Setup{}).Result
			if spent == 0 {
				b.Skip(r.Message)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(spent)/(512*run), "ns/input")
		})
	}
}

func threadTime(work func()) time.Duration {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var before, after unix.Timespec
	lo.Must0(unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &before))
	work()
	lo.Must0(unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &after))
	return time.Duration(after.Nano() - before.Nano())
}
