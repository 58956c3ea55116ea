package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
)

// A request is the cases that a command runs, and what it wants done otherwise than usual.
type request struct {
	run.Batch
	unreadable bool // a selected file did not parse

	unbundled bool                          // the bundled baselines do not apply
	notice    string                        // what the heading should add
	quiet     bool                          // the console shows only what needs attention
	words     func(*registry.Case) []string // what runs a case again, in place of its name
}

// screen returns where the text for a person goes.
func screen(cmd *cobra.Command, reports report.Paths) io.Writer {
	if reports.UsesStdout() {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}

// run runs a request, and returns its exit status.
func (a *app) run(cmd *cobra.Command, f *runFlags, r request) error {
	switch {
	case len(r.Cases) == 0 && r.unreadable:
		return run.ExitUsage
	case len(r.Cases) == 0:
		return errors.New("no case is selected")
	}
	display := console.New(screen(cmd, f.Reports))
	display.Verbose, display.Quiet = f.verbose, r.quiet
	defer func() {
		for _, text := range display.Held() {
			complain(cmd, text)
		}
	}()
	f.Kernels, f.Notice, f.Stdout = a.kernels, display.Notice, cmd.OutOrStdout()
	f.Warnings = !a.noWarnings
	if !r.unbundled {
		f.Bundled = a.baselines
	}
	r.Flags = rememberedFlags(cmd)
	r.Reporters = append([]result.Reporter{display}, r.Reporters...)
	r.Repeat = func(record result.Run, c *registry.Case, judged result.Result) string {
		words := selectorWords(cmd, c.Name)
		if r.words != nil {
			words = r.words(c)
		}
		return repeatCommand(cmd, record, append(words, expectationWords(cmd, record, judged)...)...)
	}

	ctx, stop := interruptible(cmd)
	defer stop()
	session, err := run.Open(ctx, f.Settings)
	if err != nil {
		return err
	}
	defer session.Close()
	session.SuggestGPU()
	if r.notice != "" {
		display.Notice(r.notice)
	}
	summary, err := session.Run(ctx, r.Batch)
	switch {
	case err != nil:
		return err
	case r.unreadable:
		return run.ExitUsage
	}
	return run.Conclude(summary, f.Shard)
}
