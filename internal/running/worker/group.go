package worker

import (
	"cmp"
	"context"
	"fmt"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// A groupRun is the cases of one group on their way through a slot.
type groupRun struct {
	*slot
	plan  Plan
	cases []*registry.Case

	// Where a program that the cases share breaks the compiler, each builds its own code alone, so that only the guilty
	// fail. If none does, the shared program's failure is reported by itself.
	isolate     bool
	sharedBuild *incident

	ownRefused, ownDied bool // what has come of the builds of single cases
}

// explained reports whether one case's own code fails as the shared program did. A refusal does not explain a crash.
func (g *groupRun) explained() bool {
	if g.sharedBuild.Status == result.Fail {
		return g.ownRefused
	}
	return g.ownDied
}

// runGroup returns the cases that an error kept it from.
func (s *slot) runGroup(ctx context.Context, cases []*registry.Case, plan Plan) ([]*registry.Case, error) {
	g := &groupRun{slot: s, plan: plan, cases: cases}
	for i, c := range cases {
		if err := g.runWithRetries(ctx, c); err != nil {
			return cases[i:], err
		}
	}
	if err := g.settleSharedBuild(ctx); err != nil {
		return nil, err
	}
	if !plan.KeepWorker {
		s.releasePrograms(ctx, cases)
	}
	return nil, s.reportIncidents(plan)
}

func (s *slot) reportIncidents(plan Plan) (err error) {
	for _, i := range s.incidents {
		s.locked(func() { err = cmp.Or(err, plan.Incident(i.Result, i.after)) })
	}
	s.incidents = nil
	return err
}

func (g *groupRun) runWithRetries(ctx context.Context, c *registry.Case) error {
	for retries := 0; ctx.Err() == nil; retries++ {
		r, err := g.runRepeatedly(ctx, c)
		if err != nil {
			return err
		}
		r.Retries = retries
		if !g.again(r) {
			return g.deliver(ctx, r, g.plan)
		}
		g.renew(ctx)
	}
	return ctx.Err()
}

// runRepeatedly gives the run after a failure a new worker, so that one failure does not cause the next.
func (g *groupRun) runRepeatedly(ctx context.Context, c *registry.Case) (result.Result, error) {
	var soFar *result.Result
	for ctx.Err() == nil {
		r, err := g.attempt(ctx, c)
		if err != nil || g.plan.Repeat == nil {
			return r, err
		}
		var joined result.Result
		var more bool
		g.locked(func() { joined, more = g.plan.Repeat(soFar, r) })
		if !more {
			return joined, nil
		}
		if r.Status.Failed() {
			g.renew(ctx)
		}
		soFar = &joined
	}
	return result.Result{}, ctx.Err()
}

func (g *groupRun) again(r result.Result) (again bool) {
	g.locked(func() { again = g.plan.Again(r) })
	return again
}

// renew gives a retry a new worker, since the group keeps its failed builds, and the driver its state.
func (g *groupRun) renew(ctx context.Context) {
	if !g.config.InProcess {
		g.close(ctx)
	}
}

func (g *groupRun) attempt(ctx context.Context, c *registry.Case) (result.Result, error) {
	r, err := g.run(ctx, c, g.isolate)
	if err == nil && r.diedInSharedBuild {
		g.noteSharedBuild(c, r.Result)
		g.isolate = true
		r, err = g.run(ctx, c, g.isolate)
	}
	if err == nil {
		r, err = g.outliveCrashes(ctx, c, r)
	}
	if f := r.builds.Shared; f != nil {
		g.noteSharedBuild(c, result.Result{Failures: []result.Failure{*f}})
	}
	g.ownRefused = g.ownRefused || r.builds.OwnFailed
	g.ownDied = g.ownDied || r.diedInOwnBuild
	return r.Result, err
}

func (g *groupRun) noteSharedBuild(c *registry.Case, r result.Result) {
	if g.sharedBuild == nil {
		r.Failures = r.Failures[len(r.Failures)-1:]
		what := fmt.Sprintf("This was in the build of the whole program of %s. Each of its cases' code builds alone.", c.Name)
		g.sharedBuild = new(newIncident("shared_build/"+c.Name, r, c, what))
	}
}

// settleSharedBuild reports a shared program's failure, unless one case's own code fails too. That case may be one that
// this run has not selected, so those are tried, and their results dropped. Their kernels do not run: a case may be on a
// skip list because it hangs the machine.
func (g *groupRun) settleSharedBuild(ctx context.Context) error {
	if g.sharedBuild == nil || g.explained() {
		return nil
	}
	var registered []*registry.Case
	g.locked(func() { registered = registry.All() })
	ran := lo.Keyify(registry.Names(g.cases))
	for _, c := range registered {
		if _, done := ran[c.Name]; done || c.Run == nil || c.Group != g.cases[0].Group {
			continue
		}
		g.dropLaunches = true
		_, err := g.attempt(ctx, c)
		g.dropLaunches = false
		if err != nil || g.explained() {
			return err
		}
	}

	failed := *g.sharedBuild
	for failed.Status.Failed() && g.again(failed.Result) {
		g.renew(ctx)
		r, err := g.run(ctx, failed.after, false)
		if err != nil {
			return err
		}
		failed.Retries++
		if !r.diedInSharedBuild && r.builds.Shared == nil {
			failed.Status = result.Pass
		}
	}
	g.incidents = append(g.incidents, failed)
	return nil
}
