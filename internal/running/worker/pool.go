// Package worker runs cases in worker processes, so that a driver's crash or hang costs one case. The parent never
// loads a driver.
//
// The parent's side is a [Pool] of slots, each of which keeps one worker alive behind a [Link]. The worker's side is
// [ServeIfWorker].
package worker

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"runtime"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/utest/cl"
)

// Config is how workers are started.
type Config struct {
	Setup
	Kernels    fs.FS
	InProcess  bool
	Timeout    time.Duration // overrides each case's; negative for none
	WorkerArgs []string      // the arguments with which this binary reaches ServeIfWorker
	Env        []string      // more variables for the workers, each NAME=VALUE
	Notice     func(string)  // is told each thing once, never by two goroutines at a time
	// FreeMemory, if set, stands for the bytes that the machine has free.
	FreeMemory uint64
	// Connect, if set, starts each worker in place of a process. Tests give a fake.
	Connect func(Setup) (Link, error)
}

func (c Config) connect() (Link, error) {
	switch {
	case c.Connect != nil:
		return c.Connect(c.Setup)
	case c.InProcess:
		return startThread(c.Setup, c.Kernels), nil
	}
	return startProcess(c.Setup, c.WorkerArgs, c.Env)
}

// A Pool holds a device, through a first worker.
type Pool struct {
	Device result.Device
	Survey device.Survey
	Caps   *cl.Caps

	config  Config
	first   *slot
	mu      sync.Mutex // for the calls of Notice and of a Plan's functions
	noticed map[string]bool
	health  health
	budget  func() memoryBudget // of the Run that is under way
}

// Start finds the device. Its error is a *DeviceError, or the context's.
func Start(ctx context.Context, config Config) (*Pool, error) {
	p := &Pool{config: config, noticed: map[string]bool{}}
	p.first = &slot{Pool: p}
	hello, err := p.first.start(ctx)
	if err != nil {
		return nil, err
	}
	p.Device, p.Survey, p.Caps = hello.Device, hello.Survey, hello.Caps
	return p, nil
}

// Close ends the worker that a run has kept, and returns what went wrong in that. A later Run starts another.
func (p *Pool) Close() []result.Result {
	p.first.close(context.Background())
	defer func() { p.first.incidents = nil }()
	return lo.Map(p.first.incidents, func(i incident, _ int) result.Result { return i.Result })
}

func (p *Pool) notice(text string) {
	const most = 50 // a driver may print something new each time that it starts
	p.locked(func() {
		if !p.noticed[text] && len(p.noticed) < most {
			p.noticed[text] = true
			p.config.Notice(text)
		}
	})
}

func (p *Pool) locked(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
}

// defaultJobs is a worker for each core, since compiling is the cost, and for each GiB of memory.
func (p *Pool) defaultJobs() int {
	return jobsFor(p.Device, runtime.GOMAXPROCS(0), sys.TotalMemory())
}

func jobsFor(d result.Device, cores int, memory uint64) int {
	most := 16 // each worker holds a context on the GPU
	if d.Type == "cpu" {
		most = 32
	}
	if memory != 0 {
		most = min(most, int(memory>>30))
	}
	return max(1, min(cores, most))
}

// A Plan is the work of a run.
type Plan struct {
	Cases []*registry.Case
	Jobs  int // zero for the default
	// Slow reports whether a case is known to take long. Several workers start with those, so that none waits at the end.
	Slow func(*registry.Case) bool
	// Again reports whether to run a case once more, after a result that counts the retries so far.
	Again func(result.Result) bool
	// Repeat, if set, adds a run of a case to its result so far, which is nil at first, and says whether to run it once more.
	Repeat func(soFar *result.Result, next result.Result) (joined result.Result, more bool)
	// Report gets each result. Its error ends the run.
	Report func(result.Result) error
	// Incident gets what goes wrong outside any case, with a case after which it did, or nil.
	Incident func(result.Result, *registry.Case) error
	// KeepWorker leaves the first worker and its programs for the next Run, or for Close.
	KeepWorker bool
}

// Run runs the cases, each group on one worker. Its error is Report's, a *LostDeviceError or the context's.
func (p *Pool) Run(ctx context.Context, plan Plan) error {
	groups := lo.PartitionBy(plan.Cases, func(c *registry.Case) string { return c.Group })
	jobs := 1
	if len(groups) > 1 && !p.config.InProcess {
		jobs = min(len(groups), cmp.Or(plan.Jobs, p.defaultJobs()))
	}
	if jobs > 1 {
		slow, rest := lo.FilterReject(groups, func(group []*registry.Case, _ int) bool { return lo.SomeBy(group, plan.Slow) })
		groups = append(slow, rest...)
	}
	p.budget = p.lazyBudget(jobs)
	queue := lo.SliceToChannel(len(groups), groups)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	finish := func(s *slot) {
		s.close(ctx)
		if err := s.reportIncidents(plan); err != nil {
			cancel(err)
		}
	}
	var lost [][]*registry.Case // what was left of a group when its worker could not be replaced
	var running sync.WaitGroup
	for i := range jobs {
		running.Go(func() {
			s := p.first
			if i > 0 {
				s = &slot{Pool: p}
				defer func() { finish(s) }()
			}
			for group := range queue {
				left, err := s.runGroup(ctx, group, plan)
				if errors.As(err, new(*DeviceError)) {
					p.notice("a worker could not start: " + err.Error())
					if len(left) > 0 {
						p.locked(func() { lost = append(lost, left) })
					}
					return
				}
				if err != nil {
					cancel(err)
					return
				}
			}
		})
	}
	running.Wait()

	// A device may admit only so many processes. With the others gone, one more try tells that from a lost device.
	for _, group := range append(lost, lo.ChannelToSlice(queue)...) {
		_, err := p.first.runGroup(ctx, group, plan)
		if errors.As(err, new(*DeviceError)) {
			err, p.health.held = &LostDeviceError{err.Error()}, nil
		}
		if err != nil {
			cancel(err)
			break
		}
	}
	if err := p.health.release(plan); err != nil {
		cancel(err)
	}
	if !plan.KeepWorker || ctx.Err() != nil {
		finish(p.first)
	}
	return context.Cause(ctx)
}
