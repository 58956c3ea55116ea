package baseline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// timeouts confirms each new timeout, since a busy machine makes one too.
type timeouts struct {
	Request
	old         *expect.Judge
	seen        map[string]int // in how many runs each case has timed out
	confirmed   map[string]bool
	unconfirmed []string
}

func newTimeouts(q Request, old *expect.Judge, all []*result.Result) *timeouts {
	t := &timeouts{Request: q, old: old, seen: map[string]int{}, confirmed: map[string]bool{}}
	for _, r := range all {
		switch {
		case !timedOut(r):
		case len(r.FlakyParts) == 0:
			t.seen[r.Name] += max(1, r.FailedRuns)
		default: // it is not known how many of its failures were timeouts
			t.seen[r.Name]++
		}
	}
	return t
}

func timedOut(r *result.Result) bool {
	return slices.ContainsFunc(r.FailedParts(), func(part string) bool { return r.StatusOf(part) == result.Timeout })
}

// isDoubtful reports whether a result has a timeout that would make a new entry. A hunt has confirmed its own.
func (t *timeouts) isDoubtful(r *result.Result) bool {
	return timedOut(r) && !t.confirmed[r.Name] && !strings.HasPrefix(r.Name, result.GeneratedPrefix) &&
		(len(r.AliasOf) == 0 || t.old.Lists(r.Name)) && t.old.Judge(*r).Verdict.Unexpected()
}

// confirm runs each case that has timed out again, alone. If it then ends in time, the new result takes the old one's
// place. If it cannot be run, its result is left out, unless the stored runs have the timeout twice.
func (t *timeouts) confirm(ctx context.Context, stored result.Run, results []*result.Result) (kept []*result.Result, _ error) {
	if !slices.ContainsFunc(results, t.isDoubtful) {
		return results, nil
	}
	session, noDevice := t.open(ctx, stored)
	for _, r := range results {
		if !t.isDoubtful(r) {
			kept = append(kept, r)
			continue
		}
		again, err := result.Result{}, noDevice
		if err == nil {
			again, err = t.runAlone(ctx, session, r)
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil && timedOut(&again), err != nil && t.seen[r.Name] > 1:
			t.confirmed[r.Name], kept = true, append(kept, r)
		case err == nil:
			t.Notice(fmt.Sprintf("%s does not time out alone; its result is now: %s", r.Name, again.Status))
			kept = append(kept, &again)
		default:
			t.Notice(fmt.Sprintf("%s is not listed, since its timeout cannot be confirmed: %v", r.Name, err))
			t.unconfirmed = append(t.unconfirmed, r.Name)
		}
	}
	return kept, nil
}

// open returns a session like that of a stored run. It has no worker left running.
func (t *timeouts) open(ctx context.Context, stored result.Run) (*run.Session, error) {
	settings, err := t.Recall(stored)
	if err != nil {
		return nil, err
	}
	// A results file must not choose a library to load.
	if stored.Device.Library != "" && settings.Driver == "" {
		return nil, errors.New("the run had --driver; give that here too")
	}
	settings.Baseline, settings.NoSkips = "none", false
	session, err := run.Open(ctx, settings)
	if err != nil {
		return nil, err
	}
	session.Close()
	same := lo.Filter(session.Survey.Devices, func(d device.Info, _ int) bool { return d.String() == stored.Device.String() })
	if len(same) == 0 {
		return nil, fmt.Errorf("this machine has no %v; run the case again where it ran, and give both results", stored.Device)
	}
	index := lo.FindOrElse(same, same[0], func(d device.Info) bool { return d.Index == stored.Device.Index }).Index
	if index == session.Device.Index {
		return session, nil
	}
	settings.Device = strconv.Itoa(index)
	if session, err = run.Open(ctx, settings); err == nil {
		session.Close()
	}
	return session, err
}

// runAlone gives the case of a result a worker of its own. An incident that does not happen again is a pass.
func (t *timeouts) runAlone(ctx context.Context, session *run.Session, r *result.Result) (result.Result, error) {
	c := selection.CasesOf([]*result.Result{r})[0]
	if c == nil {
		return result.Result{}, errors.New("it is no case that can be selected here; repeat its run, and give both results")
	}
	t.Notice(r.Name + " timed out; running it again, alone")
	again, err := session.RunOne(ctx, c)
	incidents := session.Close()
	if r.Incident {
		passed := result.Result{Name: r.Name, Status: result.Pass, Incident: true}
		again = lo.FindOrElse(incidents, passed, func(incident result.Result) bool { return incident.Name == r.Name })
	}
	return again, err
}
