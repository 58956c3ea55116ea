// Package worker runs cases in worker processes, so that a driver's crash or hang costs one case. The parent never
// loads a driver.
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
	"golang.org/x/sys/unix"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/device"
)

// Config is how a run is made.
type Config struct {
	Setup
	Kernels    fs.FS
	InProcess  bool
	Timeout    time.Duration // overrides each case's; negative for none
	WorkerArgs []string      // the arguments with which this binary reaches ServeIfWorker
	Notice     func(string)  // is told each thing once, never by two goroutines at a time
}

// A Runner holds a device, through a first worker.
type Runner struct {
	Device result.Device
	Survey device.Survey

	config  Config
	first   *worker
	mu      sync.Mutex // for the calls of Notice and of a Plan's functions
	noticed map[string]bool
}

// Start finds the device. Its error is a *DeviceError, or the context's.
func Start(ctx context.Context, config Config) (*Runner, error) {
	r := &Runner{config: config, noticed: map[string]bool{}}
	r.first = &worker{Runner: r}
	h, err := r.first.start(ctx)
	if err != nil {
		return nil, err
	}
	r.Device, r.Survey = h.Device, h.Survey
	return r, nil
}

// Close ends the first worker.
func (r *Runner) Close() { r.first.close() }

func (r *Runner) notice(text string) {
	const most = 50 // a driver may print something new each time that it starts
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.noticed[text] && len(r.noticed) < most {
		r.noticed[text] = true
		r.config.Notice(text)
	}
}

// DefaultJobs is a worker for each core, since compiling is the cost, as far as the memory goes. A GPU gets at most
// sixteen: each worker holds a context there.
func (r *Runner) DefaultJobs() int {
	jobs := min(runtime.GOMAXPROCS(0), lo.Ternary(r.Device.Type == "cpu", 32, 16))
	if info := new(unix.Sysinfo_t); unix.Sysinfo(info) == nil {
		jobs = min(jobs, int(uint64(info.Totalram)*uint64(info.Unit)>>30)) //nolint:unconvert // it has 32 bits on some hosts
	}
	return max(jobs, 1)
}

// A Plan is the work of a run.
type Plan struct {
	Cases []*registry.Case
	Jobs  int // zero for the default
	// Again reports whether to run a case once more, after a result that counts the retries so far. It may be nil.
	Again func(result.Result) bool
	// Report gets each result. Its error ends the run.
	Report func(result.Result) error
}

// Run runs the cases, each group on one worker. Its error is Report's, a *DeviceError or the context's.
func (r *Runner) Run(ctx context.Context, plan Plan) error {
	groups := lo.PartitionBy(plan.Cases, func(c *registry.Case) string { return c.Group })
	jobs := min(len(groups), lo.Ternary(r.config.InProcess, 1, cmp.Or(plan.Jobs, r.DefaultJobs())))
	queue := lo.SliceToChannel(len(groups), groups)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	var lost [][]*registry.Case // what was left of a group when its worker could not be replaced
	var running sync.WaitGroup
	for i := range jobs {
		running.Go(func() {
			w := r.first
			if i > 0 {
				w = &worker{Runner: r}
				defer w.close()
			}
			for group := range queue {
				left, err := w.runGroup(ctx, group, plan)
				if refused := new(*DeviceError); errors.As(err, refused) {
					r.notice("a worker could not start: " + err.Error())
					r.locked(func() { lost = append(lost, left) })
					return
				} else if err != nil {
					cancel(err)
					return
				}
			}
		})
	}
	running.Wait()
	// A device may admit only so many processes. With the others gone, one more try tells that from a lost device.
	for _, group := range append(lost, lo.ChannelToSlice(queue)...) {
		if _, err := r.first.runGroup(ctx, group, plan); err != nil {
			cancel(err)
			break
		}
	}
	return context.Cause(ctx)
}

func (r *Runner) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

// runGroup returns the cases that an error kept it from.
func (w *worker) runGroup(ctx context.Context, group []*registry.Case, plan Plan) ([]*registry.Case, error) {
	for i, c := range group {
		for retries, again := 0, true; again; retries++ {
			if ctx.Err() != nil {
				return group[i:], ctx.Err()
			}
			res, err := w.run(ctx, c)
			if res.Retries = retries; err == nil {
				w.locked(func() {
					if again = plan.Again != nil && plan.Again(res); !again {
						err = plan.Report(res)
					}
				})
			}
			if err != nil {
				return group[i:], err
			}
			if again && !w.config.InProcess {
				w.close() // the group keeps its failed builds, and the driver its state
			}
		}
	}
	return nil, nil
}
