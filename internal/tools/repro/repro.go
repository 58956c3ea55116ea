// Package repro turns a failing case into a C program that shows the failure. docs/repro.md is its manual.
//
// A worker runs the case under a recorder, which writes each build and launch to a journal. From that the parent makes
// candidates, from the smallest up, and has a fresh worker replay each until one still shows the failure. That one becomes C.
// Where none does, the same is done with the case's own calls, which package calls records: that suits any failure, but
// gives a longer program.
package repro

import (
	"errors"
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

// Make runs the case and returns its reproducer. If the case passes, or fails in a way that no program can show, the
// error is a *Refusal.
func (r Request) Make() (*Reproducer, error) {
	work, err := os.MkdirTemp("", "oclutest-repro-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	made, err := r.fromLaunches(work)
	first, refused := errors.AsType[*Refusal](err)
	if !refused || first.Result.Status == result.Skip {
		return made, err
	}
	// Guard zones double a program's buffers, so it has them only if the failure needs them.
	for _, guarded := range []bool{false, true} {
		if !guarded && slices.ContainsFunc(first.Result.Failures, isOverrun) {
			continue
		}
		made, err = r.fromCalls(work, guarded)
		// A case that passed in the first recording, which waits after each launch, has had its second chance.
		if last, refused := errors.AsType[*Refusal](err); !refused || last.Report.Name != "" || first.Report.Name == "" {
			return made, err
		}
	}
	return nil, first
}

// fromLaunches makes a reproducer of one program's launches. It returns a *Refusal if none shows the failure.
func (r Request) fromLaunches(work string) (*Reproducer, error) {
	outcome, journal, err := r.record(task{Step: recordLaunches}, work)
	if err != nil {
		return nil, err
	}
	h, err := readJournal(journal)
	if err != nil {
		return nil, err
	}
	for _, s := range h.candidates(outcome, r.Part) {
		var alone bool
		s.Program, alone = s.Program.standAlone(work)
		if !alone && needsGoneFolder(s.Program.Options) {
			continue
		}
		replayed, err := r.replay(replayLaunches, s, work)
		if err != nil {
			return nil, err
		}
		if !s.showsIn(replayed) {
			continue
		}
		var module []byte
		if s.Program.Route == harness.ViaSPIRV {
			if module, err = os.ReadFile(filepath.Join(work, moduleFile)); err != nil {
				return nil, err
			}
		}
		made := r.write(s, module, lo.FirstOrEmpty(replayed.Failures).Got)
		d := describeFailure(s.Failure)
		if s.Symptom == wrongResult {
			d = description{s.WrongValue.Part, made.Summary, replayed.Failures[0].Got, s.WrongValue.want()}
		}
		if !alone && module == nil {
			made.Notes = append(made.Notes, needsHeaders)
		}
		return r.complete(made, outcome, d), nil
	}
	return nil, r.refuse(outcome, "the case's builds and launches, repeated on their own, do not show its failure")
}

const needsHeaders = "the kernel still needs the headers that its -I options name"

// complete adds the report.
func (r Request) complete(made *Reproducer, outcome result.Result, d description) *Reproducer {
	made.Files = append(made.Files, r.report(outcome, d, made.Files))
	if len(outcome.Parts) > 1 && r.Part == "" {
		made.Notes = append(made.Notes, "--part chooses among the parts that fail: "+strings.Join(outcome.Parts, ", "))
	}
	return made
}
