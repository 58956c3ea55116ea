package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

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
	unreadable bool       // a selected file did not parse
	inputs     []string   // the files that chose the cases
	failed     run.Failed // under --failed

	whole     bool                          // the cases are all that the suite has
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
	f.Kernels = a.kernels
	f.Warnings, f.Inputs = !a.noWarnings, r.inputs
	if !r.unbundled {
		f.Bundled = a.baselines
	}
	r.Flags = rememberedFlags(cmd)
	r.Repeat = func(record result.Run, c *registry.Case, judged result.Result) string {
		words := caseWords(cmd, c)
		if r.words != nil {
			words = r.words(c)
		}
		return repeatCommand(cmd, record, append(words, expectationWords(cmd, record, judged)...)...)
	}

	summary, err := f.onEachDevice(cmd, func(ctx context.Context, session *run.Session, display *console.Console) (result.Summary, error) {
		display.Quiet = r.quiet
		for _, text := range append(r.failed.NoticesOn(session.Device), r.notices...) {
			display.Notice(text)
		}
		if r.whole {
			if names := run.Uncovered(session.Caps.Extensions, r.Cases); len(names) > 0 {
				display.Notice("no case is for these extensions of the device: " + strings.Join(names, ", "))
			}
		}
		batch := r.Batch
		batch.Reporters = append([]result.Reporter{display}, r.Reporters...)
		return session.Run(ctx, batch)
	})
	switch {
	case err != nil:
		return err
	case r.unreadable:
		return run.ExitUsage
	}
	return run.Conclude(summary, f.Shard)
}

// onEachDevice calls work with a session and a console for each device in turn, and returns the sum of the summaries.
func (f *runFlags) onEachDevice(
	cmd *cobra.Command, work func(context.Context, *run.Session, *console.Console) (result.Summary, error),
) (result.Summary, error) {
	out := screen(cmd, f.Reports)
	display := console.New(out)
	endDisplay := func() {
		for _, text := range display.Held() {
			complain(cmd, text)
		}
		display = console.New(out)
	}
	defer endDisplay()
	f.Notice, f.Stdout = func(text string) { display.Notice(text) }, cmd.OutOrStdout()

	ctx, stop := interruptible(cmd)
	defer stop()
	turns, err := run.EachDevice(ctx, f.Settings, func(session *run.Session) (result.Summary, error) {
		defer endDisplay()
		if len(session.Devices()) > 1 {
			defer fmt.Fprintln(out)
		}
		display.Verbose, display.Files = f.verbose, files(cmp.Or(f.Reports.JSON, f.Resume))
		session.SuggestGPU()
		return work(ctx, session, display)
	})
	total := result.Total(turns)
	if len(turns) > 1 && total.Total() > 0 {
		err = cmp.Or(err, console.Devices(out, turns))
	}
	return total, err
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
