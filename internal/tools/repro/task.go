package repro

import (
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/tools/repro/calls"
)

// A task is one step of the making of a reproducer, which a worker runs as a case.
type task struct {
	Step taskStep
	Path string // of the journal to write, or of what to replay

	// The case to record:
	Name     string
	Origin   registry.Origin
	NoGuards bool
	Crashed  []string // the parts to go on without
}

type taskStep string

const (
	recordLaunches taskStep = "record launches"
	replayLaunches taskStep = "replay launches"
	recordCalls    taskStep = "record calls"
	replayCalls    taskStep = "replay calls"
)

const originKind = "repro"

func init() {
	registry.RegisterSource(originKind, func(arg string) ([]*registry.Case, error) {
		var t task
		err := json.Unmarshal([]byte(arg), &t)
		return []*registry.Case{{Name: originKind, Run: t.run}}, err
	})
}

func (t task) run(c *harness.Case) {
	switch t.Step {
	case replayLaunches:
		load[candidate](t.Path).replay(c, filepath.Dir(t.Path))
	case replayCalls:
		load[calls.Sequence](t.Path).Replay(c)
	default:
		t.record(c)
	}
}

func load[V any](name string) (v V) {
	file, err := os.Open(name)
	harness.Must(err)
	defer file.Close()
	harness.Must(gob.NewDecoder(file).Decode(&v))
	return v
}

// record runs the task's case inside this one, and takes on its outcome.
func (t task) record(c *harness.Case) {
	inner, err := new(registry.Resolver).Resolve(t.Origin, t.Name)
	harness.Must(err)
	file, err := os.Create(t.Path)
	harness.Must(err)
	session := c.Session()
	var outcome harness.Outcome
	if t.Step == recordCalls {
		session.NoGuards = session.NoGuards || t.NoGuards
		session.Taint() // later cases would have no guard zones either
		r := calls.NewRecorder(file, session)
		setup := r.Setup()
		setup.Crashed = t.Crashed
		outcome = session.Run(inner.Name, inner.Run, setup)
		err = r.Err()
	} else {
		r := newRecorder(gob.NewEncoder(file))
		body := func(watched *harness.Case) {
			r.c = watched
			inner.Run(watched)
		}
		setup := harness.Setup{Watch: r.watch, OnFailure: r.addFailure, OnRouted: r.addRouted, OnEvidence: r.addEvidence, Crashed: t.Crashed}
		outcome = session.Run(inner.Name, body, setup)
		err = r.err
	}
	harness.Must(errors.Join(err, file.Close()))
	if outcome.Status == result.Skip {
		c.Skipf("%s", outcome.Message)
	}
	c.Checked()
	for _, f := range outcome.Failures {
		c.Record(f)
	}
}

func (r Request) run(t task) (result.Result, error) {
	arg, err := json.Marshal(t)
	if err != nil {
		return result.Result{}, err
	}
	cases, err := registry.Load(registry.Origin{Kind: originKind, Arg: string(arg)})
	if err != nil {
		return result.Result{}, err
	}
	cases[0].Timeout = r.Timeout
	return r.Run(cases[0])
}

// record has a worker write the case's journal in a scratch folder. The error is a *Refusal if the failure does not come.
func (r Request) record(t task, work string) (outcome result.Result, journal string, err error) {
	t.Name, t.Origin, t.Path = r.Case.Name, r.Case.Origin, filepath.Join(work, string(t.Step))
	const mostAttempts = 16
	for range mostAttempts {
		if outcome, err = r.run(t); err != nil {
			return outcome, "", err
		}
		others := lo.Without(r.crashedBefore(outcome), t.Crashed...)
		if len(others) == 0 {
			break
		}
		t.Crashed = append(t.Crashed, others...)
	}
	outcome.Name = r.Case.Name
	switch {
	case !outcome.Status.Failed():
		err = r.refuse(outcome, "the case does not fail on this device")
	case r.Part != "" && outcome.Status == result.Fail && !slices.ContainsFunc(outcome.Parts, func(p string) bool { return within(p, r.Part) }):
		err = r.refuse(outcome, fmt.Sprintf("the part %q does not fail; those that do: %s", r.Part,
			lo.CoalesceOrEmpty(strings.Join(outcome.Parts, ", "), "none, since the case has no parts")))
	}
	return outcome, t.Path, err
}

// crashedBefore returns what a case might be run without, if it has crashed before it came to the chosen part.
func (r Request) crashedBefore(outcome result.Result) (parts []string) {
	if r.Part == "" || outcome.Status != result.Crash ||
		slices.ContainsFunc(outcome.Failures, func(f result.Failure) bool { return within(f.Part, r.Part) }) {
		return nil
	}
	// The independent part may be one that the crash's is inside.
	names := strings.Split(lo.LastOrEmpty(outcome.Failures).Part, "/")
	for i := range names {
		if part := strings.Join(names[:i+1], "/"); !within(r.Part, part) {
			parts = append(parts, part)
		}
	}
	return append(parts, harness.AllParts)
}

// replay has a worker replay a candidate or a sequence.
func (r Request) replay(step taskStep, what any, work string) (result.Result, error) {
	file, err := os.Create(filepath.Join(work, string(step)))
	if err != nil {
		return result.Result{}, err
	}
	if err := errors.Join(gob.NewEncoder(file).Encode(what), file.Close()); err != nil {
		return result.Result{}, err
	}
	return r.run(task{Step: step, Path: file.Name()})
}
