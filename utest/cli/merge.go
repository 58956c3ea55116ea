package cli

import (
	"cmp"
	"errors"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/finding"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
)

func (a *app) mergeCommand() *cobra.Command {
	var failOn result.Severity
	var judging run.Settings
	var paths report.Paths
	cmd := &cobra.Command{
		Use: "merge FILE...", Short: "Join the JSON results of shards, or of several devices", Args: cobra.MinimumNArgs(1),
		Long: "Join the JSON results of shards, or of several devices.\n\n" +
			"The exit status is the whole run's, or 2 if a shard is missing, repeated or unfinished.",
		RunE: func(cmd *cobra.Command, inputs []string) error {
			runs, problems := a.load(cmd, inputs...)
			// The joined results hold all that their files do, so they may replace one, if each could be read.
			others := paths
			if problems == nil {
				others.JSON = ""
			}
			if err := cmp.Or(paths.Check(judging.Baseline, judging.Flakes), others.Check(inputs...)); err != nil {
				return err
			}
			if len(runs) == 0 {
				return problems
			}
			if err := a.rejudge(cmd, runs, judging); err != nil {
				return errors.Join(problems, err)
			}
			var turns []result.Turn
			for _, merged := range runs {
				merged.Excused = lo.CountBy(merged.Results, func(r *result.Result) bool { return finding.Excused(r, failOn) })
				display := console.New(screen(cmd, paths))
				display.Quiet, display.Files = true, files(inputs...)
				problems = errors.Join(problems, merged.Replay(display), incomplete(merged))
				display.Accuracy(merged.Accuracy())
				turns = append(turns, result.Turn{Device: merged.Device, Summary: merged.Summary()})
			}
			if err := errors.Join(problems, paths.Write(cmd.OutOrStdout(), runs)); err != nil {
				return err
			}
			return run.Conclude(result.Total(turns), result.Shard{})
		},
	}
	addReportFlags(cmd.Flags(), &paths)
	cmd.Flags().StringVar(&judging.Baseline, "baseline", "", "judge the results afresh, by the baseline in `FILE`, \"none\" or \"bundled\"")
	cmd.Flags().StringVar(&judging.Flakes, "flakes", "", "with --baseline: accept any result of what the regular expressions in `FILE` match")
	addFailOn(cmd.Flags(), &failOn)
	return cmd
}

// rejudge gives the runs new verdicts, if the settings have a baseline.
func (a *app) rejudge(cmd *cobra.Command, runs []*report.Run, s run.Settings) error {
	switch {
	case s.Baseline == "" && s.Flakes != "":
		return errors.New("--flakes judges the results afresh, so it needs --baseline too: a file, none or bundled")
	case s.Baseline == "":
		return nil
	}
	s.Notice = func(text string) { complain(cmd, text) }
	return run.Rejudge(runs, a.recall(s))
}

// load returns a run for each device in the files that can be read, with its findings.
func (a *app) load(cmd *cobra.Command, files ...string) (runs []*report.Run, problems error) {
	for _, file := range files {
		read, err := report.Load(file)
		runs, problems = append(runs, read...), errors.Join(problems, err)
	}
	runs = report.Merge(runs)
	for _, merged := range runs {
		merged.Findings = run.Findings(merged.Results, a.baselines, func(text string) { complain(cmd, text) })
	}
	return runs, problems
}

func incomplete(run *report.Run) error {
	return errors.Join(lo.Map(run.Problems, func(problem string, _ int) error { return errors.New(problem) })...)
}
