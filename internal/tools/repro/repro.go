// Package repro turns a failing case into a C program that shows the failure. docs/repro.md is its manual.
//
// A worker runs the case under a recorder, which writes each build and launch to a journal. From that the parent makes
// candidates, from the smallest up, and has a fresh worker replay each until one still shows the failure. That one becomes C.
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
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// A Request names a failure.
type Request struct {
	Case    *registry.Case
	Part    string // by default, the first that can be reproduced
	Device  result.Device
	Timeout time.Duration // after which the case counts as hung
	// Run runs a case on that device, in a process that has run no other.
	Run func(*registry.Case) (result.Result, error)

	// For the report:
	Name    string // of the failure, if that is not the case's
	Repeat  string // a command that runs the case
	Version string // of this program
}

// A Refusal says why there is no reproducer.
type Refusal struct {
	Result result.Result // what came of the case
	Reason string
	Report File // a bug report without a program; empty if the case does not fail
}

func (r Request) refuse(outcome result.Result, reason string) *Refusal {
	refusal := &Refusal{Result: outcome, Reason: reason}
	if f, ok := lo.Find(outcome.Failures, func(f result.Failure) bool { return within(f.Part, r.Part) }); ok {
		refusal.Report = r.report(outcome, describeFailure(f), nil)
	}
	return refusal
}

func (r *Refusal) Error() string { return "no reproducer: " + r.Reason }

// A Reproducer is a program that has been seen to show a failure.
type Reproducer struct {
	Files   []File
	Summary string   // what it shows
	Notes   []string // what its user should know
}

// A File is one of a reproducer.
type File struct{ Name, Text string }

// A task is what a worker needs to record a case or, without a name, to replay a candidate.
type task struct {
	Name   string
	Origin registry.Origin
	Path   string // of the journal or the candidate
}

const originKind = "repro"

func init() {
	registry.RegisterSource(originKind, func(arg string) ([]*registry.Case, error) {
		var t task
		err := json.Unmarshal([]byte(arg), &t)
		return []*registry.Case{{Name: originKind, Run: lo.Ternary(t.Name != "", t.record, t.replay)}}, err
	})
}

// record runs the task's case inside this one, and takes on its outcome.
func (t task) record(c *harness.Case) {
	inner, err := new(registry.Resolver).Resolve(t.Origin, t.Name)
	harness.Must(err)
	file, err := os.Create(t.Path)
	harness.Must(err)
	r := newRecorder(gob.NewEncoder(file))
	body := func(watched *harness.Case) {
		r.c = watched
		inner.Run(watched)
	}
	outcome := c.Session().Run(inner.Name, body, harness.Setup{Watch: r.watch, OnEvidence: r.addEvidence})
	harness.Must(errors.Join(r.err, file.Close()))
	if outcome.Status == result.Skip {
		c.Skipf("%s", outcome.Message)
	}
	c.Checked()
	for _, f := range outcome.Failures {
		c.Record(f)
	}
}

func (t task) replay(c *harness.Case) {
	file, err := os.Open(t.Path)
	harness.Must(err)
	defer file.Close()
	var s candidate
	harness.Must(gob.NewDecoder(file).Decode(&s))
	s.replay(c)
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

func (r Request) replay(s candidate, path string) (result.Result, error) {
	file, err := os.Create(path)
	if err != nil {
		return result.Result{}, err
	}
	if err := errors.Join(gob.NewEncoder(file).Encode(s), file.Close()); err != nil {
		return result.Result{}, err
	}
	return r.run(task{Path: path})
}

// Make runs the case and returns its reproducer. If the case passes, or fails in a way that a program of this kind
// cannot show, the error is a *Refusal.
func (r Request) Make() (*Reproducer, error) {
	work, err := os.MkdirTemp("", "oclutest-repro-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	journal := filepath.Join(work, "journal")
	outcome, err := r.run(task{r.Case.Name, r.Case.Origin, journal})
	if err != nil {
		return nil, err
	}
	outcome.Name = r.Case.Name
	switch {
	case !outcome.Status.Failed():
		return nil, r.refuse(outcome, "the case does not fail on this device")
	case r.Part != "" && outcome.Status == result.Fail && !slices.ContainsFunc(outcome.Parts, func(p string) bool { return within(p, r.Part) }):
		return nil, r.refuse(outcome, fmt.Sprintf("the part %q does not fail; those that do: %s", r.Part,
			lo.CoalesceOrEmpty(strings.Join(outcome.Parts, ", "), "none, since the case has no parts")))
	}
	h, err := readJournal(journal)
	if err != nil {
		return nil, err
	}
	candidates, err := h.candidates(outcome, r.Part)
	if err != nil {
		return nil, r.refuse(outcome, err.Error())
	}
	for _, s := range candidates {
		var alone bool
		s.Program, alone = s.Program.standAlone(work)
		replayed, err := r.replay(s, filepath.Join(work, "candidate"))
		if err != nil {
			return nil, err
		}
		if !s.showsIn(replayed) {
			continue
		}
		made := r.write(s, lo.FirstOrEmpty(replayed.Failures).Got)
		d := describeFailure(outcome.Failures[0])
		if s.Symptom == wrongResult {
			d = description{s.WrongValue.Part, made.Summary, replayed.Failures[0].Got, s.WrongValue.want()}
		}
		made.Files = append(made.Files, r.report(outcome, d, made.Files))
		if !alone {
			made.Notes = append(made.Notes, "the kernel still needs the headers that its -I options name")
		}
		if len(outcome.Parts) > 1 && r.Part == "" {
			made.Notes = append(made.Notes, "--part chooses among the parts that fail: "+strings.Join(outcome.Parts, ", "))
		}
		return made, nil
	}
	return nil, r.refuse(outcome, "the case's builds and launches, repeated on their own, do not show its failure")
}
