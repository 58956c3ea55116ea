package gotest

import (
	"sync"
	"testing"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/run"
)

// A dispatcher is a reporter that hands each result to the subtest that waits for it.
type dispatcher struct {
	waiting   map[string]chan result.Result
	incidents []result.Result
}

func (*dispatcher) Start(result.Run) error      { return nil }
func (*dispatcher) Finish(result.Summary) error { return nil }

func (d *dispatcher) Result(r result.Result) error {
	if r.Incident {
		d.incidents = append(d.incidents, r)
	} else {
		d.waiting[r.Name] <- r
	}
	return nil
}

// runTogether runs cases in several workers. Only package testing knows which -run selects, so every subtest is begun
// first, and those that it lets begin make the batch.
func runTogether(t *testing.T, session *run.Session, cases []*registry.Case) {
	d := &dispatcher{waiting: map[string]chan result.Result{}}
	var selected []*registry.Case
	var subtests sync.WaitGroup
	for _, c := range cases {
		outcome, begun := make(chan result.Result, 1), make(chan bool, 2)
		subtests.Go(func() {
			t.Run(c.Name, func(t *testing.T) {
				begun <- true
				r, ok := <-outcome
				if !ok {
					t.Skip("not run, since the run has stopped")
				}
				conclude(t, r)
			})
			begun <- false
		})
		if <-begun {
			selected, d.waiting[c.Name] = append(selected, c), outcome
		}
	}
	_, err := session.Run(t.Context(), run.Batch{Cases: selected, Selectors: registry.Names(selected), Reporters: []result.Reporter{d}})
	for _, outcome := range d.waiting {
		close(outcome)
	}
	subtests.Wait()
	concludeIncidents(t, d.incidents)
	if err != nil {
		stop(t, err)
	}
}
