package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/tools/baseline"
)

const baselineHelp = `Write a baseline that expects some JSON results: each part that fails, under a comment on its finding.

A file that exists is brought up to date. It gains what is new and loses what is fixed, and keeps your comments and the
entries of cases that did not run. What differs between the runs of a case is listed as Flake. A case that has timed out is
first run again, alone.

Exit status: 0 the file expects all the results; 1 it is written, but a timeout could not be confirmed; 2 bad usage or a bad file.`

func (a *app) baselineCommand() *cobra.Command {
	var request baseline.Request
	var settings run.Settings
	cmd := &cobra.Command{
		Use: "baseline RESULTS... --out FILE", Short: "Write a baseline from JSON results, or bring one up to date", Long: baselineHelp,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if request.Path == "" {
				return errors.New("--out needs a file")
			}
			for _, input := range inputs {
				runs, err := report.Load(input)
				if err != nil {
					return err
				}
				request.Runs = append(request.Runs, runs...)
			}
			paths := report.Paths{JSON: request.Path}
			if err := paths.Check(inputs...); err != nil {
				return fmt.Errorf("--out: %w", err)
			}
			out := screen(cmd, paths)
			settings.Notice = func(text string) { fmt.Fprintln(out, "note:", report.Visible(text)) }
			request.Stdout, request.Bundled, request.Notice, request.Recall = cmd.OutOrStdout(), a.baselines, settings.Notice, a.recall(settings)

			ctx, stop := interruptible(cmd)
			defer stop()
			outcome, err := request.Write(ctx)
			if err != nil {
				return err
			}
			if err := writeOutcome(out, request.Path, outcome); err != nil || len(outcome.Unexpected) == 0 {
				return err
			}
			return run.ExitUnexpected
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&request.Path, "out", "", "write or update `FILE`; - is standard output")
	flags.StringVar(&request.Device, "device", "", "where the results have several devices: an index, gpu, cpu, or part of a `NAME`")
	flags.StringVar(&settings.Driver, "driver", "", "confirm timeouts on the driver `LIB`, as the run had it")
	flags.Var((*timeoutValue)(&settings.Timeout), "timeout", "the time limit for confirming a timeout (default: the run's)")
	lo.Must0(cmd.MarkFlagRequired("out"))
	return cmd
}

func writeOutcome(out io.Writer, path string, o baseline.Outcome) error {
	var text strings.Builder
	list := func(label string, names []string) {
		const most = 20
		for _, name := range names[:min(most, len(names))] {
			fmt.Fprintf(&text, "%s: %s\n", label, report.OneLine(name))
		}
		if len(names) > most {
			fmt.Fprintf(&text, "%s: %d more\n", label, len(names)-most)
		}
	}
	entry := func(e *expect.Entry, _ int) string { return e.Name + "," + string(e.Status) }
	list("fixed", lo.Map(o.Fixed, entry))
	list("changed", lo.Map(o.Changed, entry))
	list("added", lo.Map(o.Added, func(row expect.Row, _ int) string { return row.Name + "," + string(row.Status) }))
	list("still unexpected", o.Unexpected)
	fmt.Fprintf(&text, "%s: %d added, %d fixed, %d changed, %d narrowed to parts; %d in all\n",
		report.OneLine(path), len(o.Added), len(o.Fixed), len(o.Changed), len(o.Narrowed), o.Entries)
	_, err := io.WriteString(out, text.String())
	return err
}
