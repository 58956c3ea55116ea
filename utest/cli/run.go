package cli

import (
	"cmp"
	"errors"
	"io"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// A request is the cases that a command runs, and what it wants done otherwise than usual.
type request struct {
	run.Batch
	unreadable bool     // a selected file did not parse
	inputs     []string // the files that chose the cases

	unbundled bool                          // the bundled baselines do not apply
	notices   []string                      // what the heading should add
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
	display.Verbose, display.Quiet, display.Files = f.verbose, r.quiet, files(cmp.Or(f.Reports.JSON, f.Resume))

	defer func() {
		for _, text := range display.Held() {
			complain(cmd, text)
		}
	}()
	f.Kernels, f.Notice, f.Stdout = a.kernels, display.Notice, cmd.OutOrStdout()
	f.Warnings, f.Inputs = !a.noWarnings, r.inputs
	if !r.unbundled {
		f.Bundled = a.baselines
	}
	r.Flags = rememberedFlags(cmd)
	r.Reporters = append([]result.Reporter{display}, r.Reporters...)
	r.Repeat = func(record result.Run, c *registry.Case, judged result.Result) string {
		words := caseWords(cmd, c)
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
	for _, text := range r.notices {
		display.Notice(text)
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

// caseWords selects a case, or the parts to which it is narrowed.
func caseWords(cmd *cobra.Command, c *registry.Case) (words []string) {
	selectors, excluded := selection.Spell(c)
	for _, selector := range selectors {
		words = append(words, selectorWords(cmd, selector)...)
	}
	for _, selector := range excluded {
		words = append(words, "--exclude="+selector)
	}
	return words
}

// files returns the paths that name a file.
func files(paths ...string) []string { return lo.Without(paths, "", "-") }
