package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/running/shard"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// A batch is the cases of a run, and what its command wants done otherwise than usual.
type batch struct {
	cases      []*registry.Case
	selectors  []string
	unreadable bool // a selected file did not parse

	unbundled bool                              // the bundled baselines do not apply
	notice    string                            // what the heading should add
	quiet     bool                              // the console shows only what needs attention
	jobs      int                               // the default of --jobs; zero leaves it to the runner
	repeat    func(*registry.Case) []string     // the words that run a case again, in place of its name
	revise    func(result.Result) result.Result // applied before a result is judged
	reporters []result.Reporter                 // told of the run after the console
}

// mine returns the cases of this run's shard.
func (f *runFlags) mine(cases []*registry.Case) []*registry.Case {
	return shard.Pick(cases, func(c *registry.Case) string { return selection.Work(c)[0].Group }, f.shard)
}

// start checks the folders that the flags name, and finds the device.
func (a *app) start(ctx context.Context, f *runFlags, notice func(string)) (*worker.Runner, error) {
	if f.KernelDir != "" {
		if _, err := os.ReadDir(f.KernelDir); err != nil {
			return nil, fmt.Errorf("--kernels: %w", err)
		}
		notice("kernel files in " + f.KernelDir + " come before the embedded ones")
	}
	if f.DumpDir != "" {
		if err := os.MkdirAll(f.DumpDir, 0o777); err != nil {
			return nil, fmt.Errorf("--dump: %w", err)
		}
	}
	f.Kernels, f.Notice = a.kernels, notice
	r, err := worker.Start(ctx, f.Config)
	if err == nil && f.Choice == (device.Choice{}) && r.Device.Type != "gpu" {
		if gpu, ok := lo.Find(r.Survey.Unregistered(), func(l device.Library) bool { return l.GPU }); ok {
			notice("this run tests a CPU, while " + gpu.Suggestion())
		}
	}
	return r, err
}

// A session is one run, from its flags to its exit status.
type session struct {
	batch
	cmd      *cobra.Command
	flags    *runFlags
	expected *expectations
	screen   *console.Console
	record   result.Run
	summary  result.Summary
}

// run runs a batch and writes its reports. All that can be checked beforehand is.
func (a *app) run(cmd *cobra.Command, f *runFlags, b batch) (err error) {
	if len(b.cases) == 0 {
		return lo.Ternary[error](b.unreadable, exitUsage, errors.New("no case is selected"))
	}
	s := &session{batch: b, cmd: cmd, flags: f}
	if s.expected, err = f.readExpectations(); err != nil {
		return err
	}
	if err := errors.Join(f.reports.Check(), report.Paths{JSON: f.resume}.Check()); err != nil {
		return err
	}
	s.screen = console.New(lo.Ternary(f.reports.UsesStdout(), cmd.ErrOrStderr(), cmd.OutOrStdout()))
	s.screen.Verbose, s.screen.Quiet = f.verbose, b.quiet

	ctx, stop := interruptible(cmd)
	defer stop()
	early := slices.Concat(s.expected.skips.Notices, s.expected.Flakes.Notices) // notices wait for the heading
	notice := func(text string) { early = append(early, text) }
	r, err := a.start(ctx, f, func(text string) { notice(text) })
	if err != nil {
		lo.ForEach(early, func(text string, _ int) { complain(cmd, errors.New(text)) })
		return err
	}
	defer r.Close()
	strays, err := s.expected.bind(a, f, b, r.Device)
	if err != nil {
		return err
	}
	left, err := s.begin(r.Device)
	if err != nil {
		return err
	}
	lo.ForEach(lo.Compact(append(early, strays, b.notice)), func(text string, _ int) { s.screen.Notice(text) })
	notice = s.screen.Notice
	return s.end(s.work(ctx, r, left))
}

// begin starts the reports, gives them the results of a resumed run, and returns the cases that are left.
func (s *session) begin(d result.Device) ([]*registry.Case, error) {
	f, stdout := s.flags, s.cmd.OutOrStdout()
	mine := f.mine(s.cases)
	s.record = result.Run{
		Format: result.Format, Seed: f.Seed, Device: d, Cases: len(mine), Shard: f.shard,
		Selection: shard.Digest(namesOf(s.cases)), Selectors: s.selectors, Flags: rememberedFlags(s.cmd),
	}
	if s.expected.baseline != nil {
		s.record.Baseline = s.expected.baseline.Name
	}
	var kept []*result.Result
	if f.resumed != nil {
		if err := f.resumed.CheckResume(s.record); err != nil {
			return nil, err
		}
		kept = lo.UniqBy(f.resumed.Results, func(r *result.Result) string { return r.Name })
	}
	s.screen.Kept = len(kept)
	// The journals come first, so that a result is on the disk before anyone has seen it.
	var reporters []result.Reporter
	for _, path := range lo.UniqBy(lo.Compact([]string{f.resume, f.reports.JSON}), absolute) {
		reporters = append(reporters, report.NewJournal(path, stdout, lo.Ternary(path == f.resume, len(kept), 0)))
	}
	s.reporters = append(append(reporters, f.reports.Collect(stdout), s.screen), s.reporters...)
	for _, to := range s.reporters {
		if err := to.Start(s.record); err != nil {
			return nil, err
		}
	}
	done := map[string]bool{}
	for _, r := range kept {
		if err := s.report(*r); err != nil {
			return nil, err
		}
		done[r.Name] = true
	}
	return lo.Reject(mine, func(c *registry.Case, _ int) bool { return done[c.Name] }), nil
}

func absolute(path string) string {
	abs, err := filepath.Abs(path)
	return lo.Ternary(err == nil, abs, path)
}

func (s *session) report(r result.Result) (err error) {
	s.summary.Add(r)
	for _, to := range s.reporters {
		err = errors.Join(err, to.Result(r))
	}
	return err
}

var errFailFast = errors.New("stopped at the first unexpected result")

func (s *session) work(ctx context.Context, r *worker.Runner, selected []*registry.Case) error {
	var wanted []*registry.Case
	for _, c := range selected {
		if skip, ok := s.expected.skipped(c); !ok {
			wanted = append(wanted, c)
		} else if err := s.report(skip); err != nil {
			return err
		}
	}
	ledger := selection.NewLedger(wanted)
	plan := worker.Plan{
		Jobs: cmp.Or(int(min(s.flags.jobs, 1<<16)), s.jobs),
		Again: func(r result.Result) bool {
			return r.Status.Failed() && uint(r.Retries) < s.flags.retries && s.expected.Judge.Judge(r).Verdict.Unexpected()
		},
		Report: func(r result.Result) error {
			if s.revise != nil {
				r = s.revise(r)
			}
			return ledger.Settle(s.expected.Judge.Judge(r), s.settle)
		},
	}
	for _, c := range ledger.Work { // the cases behind an alias may be listed too
		if skip, ok := s.expected.skipped(c); !ok {
			plan.Cases = append(plan.Cases, s.expected.limited(c))
		} else if err := ledger.Settle(skip, s.settle); err != nil {
			return err
		}
	}
	return r.Run(ctx, plan)
}

func (s *session) settle(c *registry.Case, r result.Result) error {
	r = s.expected.judgeSelected(r)
	if r.Status.Failed() || r.Verdict.Unexpected() {
		words := selectorWords(s.cmd, c.Name)
		if s.repeat != nil {
			words = s.repeat(c)
		}
		r.Repeat = repeatCommand(s.cmd, s.record, words...)
	}
	if err := s.report(r); err != nil || !s.flags.failFast || !r.Verdict.Unexpected() {
		return err
	}
	return errFailFast
}

// end finishes the reports, whatever stopped the work.
func (s *session) end(stopped error) (err error) {
	s.summary.Unfinished = s.summary.Total() < s.record.Cases
	for _, to := range s.reporters {
		err = errors.Join(err, to.Finish(s.summary))
	}
	switch {
	case err != nil:
		return err
	case stopped != nil && !errors.Is(stopped, errFailFast):
		return stopped
	case s.unreadable:
		return exitUsage
	case s.flags.shard.Count > 1 && s.summary.Unexpected == 0: // that all skipped is for merge to say
		return nil
	}
	return verdict(s.cmd, s.summary)
}

// verdict returns the exit status of a whole run.
func verdict(cmd *cobra.Command, s result.Summary) error {
	switch {
	case s.Unexpected > 0:
		return exitUnexpected
	case s.Skip == s.Total():
		complain(cmd, errors.New("every case skipped, so nothing was checked"))
		return exitUnexpected
	}
	return nil
}
