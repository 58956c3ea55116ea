package worker

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// A Worker is one place in a pool, for a caller that decides what to run next from the results so far.
type Worker struct {
	slot *slot
	plan Plan
}

// Each calls work for each of the plan's jobs, all at once, until they return or one fails. Of the plan it takes only
// Jobs and Incident. Its error is work's, a *LostDeviceError or the context's.
func (p *Pool) Each(ctx context.Context, plan Plan, work func(context.Context, *Worker) error) error {
	jobs := cmp.Or(plan.Jobs, p.defaultJobs())
	if p.config.InProcess {
		jobs = 1
	}
	p.budget = p.lazyBudget(jobs)
	plan.Again = func(result.Result) bool { return false }
	plan.Report = func(result.Result) error { return nil }
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var running sync.WaitGroup
	for i := range jobs {
		running.Go(func() {
			s := p.first
			if i > 0 {
				s = &slot{Pool: p}
				// A device may admit only so many processes.
				if _, err := s.start(ctx); errors.As(err, new(*DeviceError)) {
					p.notice("a worker could not start: " + err.Error())
					return
				}
			}
			err := work(ctx, &Worker{s, plan})
			if errors.As(err, new(*DeviceError)) {
				err = &LostDeviceError{err.Error()}
			}
			s.close(ctx)
			if err = cmp.Or(err, s.reportIncidents(plan)); err != nil {
				cancel(err)
			}
		})
	}
	running.Wait()
	return context.Cause(ctx)
}

// Run runs some cases as one group, and returns their results. If last is not nil, it stops after a result for which
// that is true.
func (w *Worker) Run(ctx context.Context, cases []*registry.Case, last func(result.Result) bool) (results []result.Result, err error) {
	g := &groupRun{slot: w.slot, plan: w.plan, cases: cases}
	for _, c := range cases {
		r, err := g.attempt(ctx, c)
		if err == nil {
			err = g.deliver(ctx, r, w.plan) // which checks the device after hang upon hang
		}
		if err != nil {
			return nil, err
		}
		results = append(results, r)
		if last != nil && last(r) {
			break
		}
	}
	// A case that did not run may be the one that broke a shared build.
	if last == nil {
		err = g.settleSharedBuild(ctx)
	}
	g.releasePrograms(ctx, cases)
	return results, cmp.Or(err, g.reportIncidents(w.plan))
}

// Renew ends the worker's process, so that the next case finds nothing that the driver has kept from the others.
func (w *Worker) Renew(ctx context.Context) { (&groupRun{slot: w.slot}).renew(ctx) }
