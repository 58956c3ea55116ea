package cli

import (
	"errors"
	"fmt"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/report"
)

func init() { subcommands = append(subcommands, mergeCommand, compareCommand) }

func mergeCommand(*app) *cobra.Command {
	var paths report.Paths
	cmd := &cobra.Command{
		Use: "merge FILE...", Short: "Join the JSON results of shards, or of several devices", Args: cobra.MinimumNArgs(1),
		Long: "Join the JSON results of shards, or of several devices.\n\n" +
			"The exit status is the whole run's, or 2 if a shard is missing, repeated or unfinished.",
		RunE: func(cmd *cobra.Command, files []string) error {
			if err := paths.Check(); err != nil {
				return err
			}
			runs, problems := load(files...)
			if len(runs) == 0 {
				return problems
			}
			var all result.Summary
			for _, run := range runs {
				screen := console.New(lo.Ternary(paths.UsesStdout(), cmd.ErrOrStderr(), cmd.OutOrStdout()))
				screen.Quiet = true
				problems = errors.Join(problems, run.Replay(screen), incomplete(run))
				if accuracy := result.FoldAccuracy(lo.FlatMap(run.Results, func(r *result.Result, _ int) []result.Accuracy {
					all.Add(*r)
					return r.Accuracy
				})); len(accuracy) > 0 {
					screen.Accuracy(accuracy)
				}
			}
			if err := errors.Join(problems, paths.Write(cmd.OutOrStdout(), runs)); err != nil {
				return err
			}
			return verdict(cmd, all)
		},
	}
	addReportFlags(cmd.Flags(), &paths)
	return cmd
}

// load returns a run for each device in the files that can be read.
func load(files ...string) (runs []*report.Run, problems error) {
	for _, file := range files {
		read, err := report.Load(file)
		runs, problems = append(runs, read...), errors.Join(problems, err)
	}
	return report.Merge(runs), problems
}

func incomplete(run *report.Run) error {
	return errors.Join(lo.Map(run.Problems, func(problem string, _ int) error { return errors.New(problem) })...)
}

func compareCommand(*app) *cobra.Command {
	return &cobra.Command{
		Use: "compare OLD NEW", Short: "Show the regressions and fixes between two JSON results", Args: cobra.ExactArgs(2),
		Long: "Show the regressions and fixes between two JSON results.\n\n" +
			"The exit status is 1 if there is a regression. A pass that became a skip, or vanished, is one.",
		RunE: func(cmd *cobra.Command, files []string) error {
			var pair [2]*report.Run
			for i, file := range files {
				runs, err := load(file)
				if err != nil {
					return err
				}
				if len(runs) > 1 {
					return fmt.Errorf("%s holds the results of %d devices; compare takes one", file, len(runs))
				}
				if pair[i] = runs[0]; !pair[i].Finished {
					complain(cmd, incomplete(pair[i]))
				}
			}
			changes := report.Compare(pair[0], pair[1])
			if err := report.WriteChanges(cmd.OutOrStdout(), changes); err != nil {
				return err
			}
			if lo.ContainsBy(changes, func(c report.Change) bool { return c.Kind == report.Regression }) {
				return exitUnexpected
			}
			return nil
		},
	}
}
