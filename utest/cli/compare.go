package cli

import (
	"fmt"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
)

func (a *app) compareCommand() *cobra.Command {
	return &cobra.Command{
		Use: "compare OLD NEW", Short: "Show the regressions and fixes between two JSON results", Args: cobra.ExactArgs(2),
		Long: "Show the regressions and fixes between two JSON results.\n\n" +
			"The exit status is 1 if there is a regression. A pass that became a skip, or vanished, is one.",
		RunE: func(cmd *cobra.Command, files []string) error {
			var pair [2]*report.Run
			for i, file := range files {
				runs, err := a.load(cmd, file)
				if err != nil {
					return err
				}
				if len(runs) > 1 {
					return fmt.Errorf("%s holds the results of %d devices; compare takes one", file, len(runs))
				}
				pair[i] = runs[0]
				if !pair[i].Finished {
					complain(cmd, incomplete(pair[i]).Error())
				}
			}
			changes := report.Compare(pair[0], pair[1])
			if err := report.WriteChanges(cmd.OutOrStdout(), changes, report.CompareFindings(pair[0], pair[1])); err != nil {
				return err
			}
			if lo.ContainsBy(changes, func(c report.Change) bool { return c.Kind == report.Regression }) {
				return run.ExitUnexpected
			}
			return nil
		},
	}
}
