package run

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/finding"
	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// A Batch is the cases of one run, and where their results go.
type Batch struct {
	Cases []*registry.Case
	// The selectors and the flags that chose them, which the results keep for --resume.
	Selectors []string
	Flags     map[string]string
	// Reporters are told of the run after the reports of the settings.
	Reporters []result.Reporter

	// KeepWorker leaves a worker running for the next batch.
	KeepWorker bool
	// NoFindings is for failures that are not the driver's, or that nobody will read together.
	NoFindings bool

	// The rest may be nil.
	Repeat func(result.Run, *registry.Case, result.Result) string // returns a command that runs a case again
	Revise func(result.Result) result.Result                      // is applied before a result is judged
}

// An execution is one batch on its way.
type execution struct {
	*Session
	batch     Batch
	files     *files
	record    result.Run
	reporters []result.Reporter
	summary   result.Summary
	failed    []*result.Result
	finished  int             // how many of the batch's names have their result
	incidents map[string]bool // those that have been reported
	absent    error           // for each part that a selector names, and its case does not have
}

// Run runs this shard's part of a batch and finishes the reports, whatever stops the work. [Conclude] turns the summary
// into an exit status.
func (s *Session) Run(ctx context.Context, b Batch) (result.Summary, error) {
	s.expected.bind(s.settings, b)
	e := &execution{Session: s, batch: b, incidents: map[string]bool{}}
	left, stopped := e.begin()
	if stopped == nil {
		stopped = e.work(ctx, left)
	}
	e.summary.Unfinished = e.finished < e.record.Cases
	return e.finish(stopped)
}

// finish groups the failures, and finishes the reports that have been started. Their files stay open if other devices
// share them.
func (e *execution) finish(stopped error) (result.Summary, error) {
	if errors.Is(stopped, errFailFast) {
		stopped = nil
	}
	e.summary.Findings = Findings(e.failed, e.settings.Bundled, e.settings.Notice)
	var err error
	for _, to := range e.reporters {
		err = errors.Join(err, to.Finish(e.summary))
	}
	if e.files != e.Session.files {
		err = errors.Join(err, e.files.close())
	}
	return e.summary, cmp.Or(err, stopped, e.absent)
}

// begin starts the reports, gives them the results of a resumed run, and returns the cases that are left.
func (e *execution) begin() ([]*registry.Case, error) {
	s := e.settings
	if e.files = e.Session.files; e.files == nil {
		e.files = newFiles(s)
	}
	mine := Shard(e.batch.Cases, s.Shard)
	e.record = result.Run{
		Format: result.Format, Seed: s.Seed, Device: e.Device, Devices: e.devices, Cases: len(mine), Shard: s.Shard, Via: string(s.Route),
		Selection: digest(spellings(e.batch.Cases)), Selectors: e.batch.Selectors, Flags: e.batch.Flags,
	}
	if e.expected.baseline != nil {
		e.record.Baseline = e.expected.baseline.Name
	}
	var kept []*result.Result
	if s.Resumed != nil {
		if err := s.Resumed.CheckResume(e.record); err != nil {
			return nil, err
		}
		kept = e.keptResults(mine)
		if err := e.files.resume.Resume(e.record, len(kept)); err != nil {
			return nil, err
		}
	}
	e.record.Kept = len(kept)

	for _, to := range slices.Concat(e.files.reporters(), e.batch.Reporters) {
		if err := to.Start(e.record); err != nil {
			return nil, err
		}
		e.reporters = append(e.reporters, to)
	}
	done := map[string]bool{}
	for _, r := range kept {
		if err := e.report(*r); err != nil {
			return nil, err
		}
		done[r.Name] = true
	}
	return lo.Reject(mine, func(c *registry.Case, _ int) bool { return done[c.Name] }), nil
}

// keptResults returns the results of a resumed run, judged afresh, since the baseline and the lists may have changed.
// Where an alias has failed, or a list may have caused a skip, that cannot be done, so the name is run again.
func (e *execution) keptResults(mine []*registry.Case) (kept []*result.Result) {
	s, cases := e.settings, lo.KeyBy(mine, func(c *registry.Case) string { return c.Name })
	hadSkipList := s.Skips != "" || s.Resumed.Flags["skips"] != ""
	for _, old := range lo.UniqBy(s.Resumed.Results, func(r *result.Result) string { return r.Name }) {
		if old.Status == result.Skip && hadSkipList || len(old.AliasOf) > 0 && (old.Status.Failed() || old.Judged().Unexpected()) {
			continue
		}
		// The first release did not record which parts passed, so only its own verdict can say that one should not have.
		r := *old
		generated := strings.HasPrefix(old.Name, result.GeneratedPrefix) // a hunt judges by the bug, not by the name
		if !generated && (len(old.PassedParts) > 0 || old.Verdict != result.VerdictImprovement || s.Resumed.Baseline != e.record.Baseline) {
			r = e.expected.Judge.Judge(r)
		}
		if c := cases[r.Name]; c != nil && r.Repeat == "" {
			r = e.withRepeat(r, c)
		}
		kept = append(kept, &r)
	}
	return kept
}

func (e *execution) report(r result.Result) (err error) {
	if r.Incident {
		e.incidents[r.Name] = true
	} else {
		e.finished++
	}
	e.summary.Add(r)
	if finding.Excused(&r, e.settings.FailOn) {
		e.summary.Excused++
	}
	if r.Status.Failed() && !e.batch.NoFindings {
		kept := r
		kept.Output, kept.Images = "", nil
		e.failed = append(e.failed, &kept)
	}

	for _, to := range e.reporters {
		err = errors.Join(err, to.Result(r))
	}
	return err
}

var errFailFast = errors.New("stopped at the first unexpected result")

func (e *execution) work(ctx context.Context, selected []*registry.Case) error {
	// The skip list may name an alias, or the cases that run.
	var wanted []*registry.Case
	for _, c := range selected {
		skip, listed := result.Result{}, false
		if len(c.Targets) > 0 {
			skip, listed = e.expected.skipped(c)
		}
		if !listed {
			wanted = append(wanted, c)
		} else if err := e.report(skip); err != nil {
			return err
		}
	}
	aliases := selection.NewAliasTracker(wanted)
	plan := worker.Plan{
		Jobs: int(min(e.settings.Jobs, 1<<16)),
		Slow: e.expected.hangs, Again: e.again, Incident: e.incident, KeepWorker: e.batch.KeepWorker,
		Report: func(r result.Result) error {
			if e.settings.Runs <= 1 { // else each run has been revised
				r = e.revised(r)
			}
			if r = e.expected.judge(r, e.settings.Notice); !e.checkParts(r) {
				return nil
			}
			return aliases.Record(r, e.complete)
		},
	}
	if e.settings.Runs > 1 {
		plan.Repeat = e.repeat
	}
	for _, c := range aliases.Work {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if skip, listed := e.expected.skipped(c); !listed {
			plan.Cases = append(plan.Cases, e.expected.limited(c))
		} else if err := aliases.Record(skip, e.complete); err != nil {
			return err
		}
	}
	return e.Pool.Run(ctx, plan)
}

func (e *execution) revised(r result.Result) result.Result {
	if e.batch.Revise == nil {
		return r
	}
	return e.batch.Revise(r)
}

// repeat counts a run under --repeat. A case that skips has no more, nor has one that --fail-fast stops at.
func (e *execution) repeat(soFar *result.Result, next result.Result) (joined result.Result, more bool) {
	joined = e.revised(next)
	switch {
	case soFar != nil:
		joined = result.Join(*soFar, joined)
	case joined.Status == result.Skip:
		return joined, false
	default:
		joined.Runs, joined.FailedRuns = 1, lo.Ternary(joined.Status.Failed(), 1, 0)
	}
	stop := e.settings.FailFast && joined.Status.Failed() && e.expected.Judge.Judge(joined).Verdict.Unexpected()
	return joined, uint(joined.Runs) < e.settings.Runs && !stop
}

// again reports whether a result is an unexpected failure that has retries left.
func (e *execution) again(r result.Result) bool {
	return r.Status.Failed() && uint(r.Retries) < e.settings.Retries && e.expected.Judge.Judge(r).Verdict.Unexpected()
}

// complete reports the result of a selected name.
func (e *execution) complete(c *registry.Case, r result.Result) error {
	r = e.withRepeat(e.expected.judgeSelected(r), c)
	if err := e.report(r); err != nil {
		return err
	}
	if e.settings.FailFast && r.Verdict.Unexpected() && !finding.Excused(&r, e.settings.FailOn) {
		return errFailFast
	}
	return nil
}

// incident reports what went wrong outside any case, once however many workers it happens to.
func (e *execution) incident(r result.Result, after *registry.Case) error {
	if e.incidents[r.Name] {
		return nil
	}
	return e.complete(after, e.expected.Judge.Judge(r))
}

func (e *execution) withRepeat(r result.Result, c *registry.Case) result.Result {
	if e.batch.Repeat != nil && c != nil && (r.Status.Failed() || r.Verdict.Unexpected()) {
		r.Repeat = e.batch.Repeat(e.record, c, r)
	}
	return r
}
