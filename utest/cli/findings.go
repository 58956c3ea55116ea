package cli

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/report"
)

func (a *app) findingsCommand() *cobra.Command {
	var paths report.Paths
	cmd := &cobra.Command{
		Use: "findings FILE...", Short: "Show all the findings of stored JSON results", Args: cobra.MinimumNArgs(1),
		Long: "Show all the findings of stored JSON results, the worst first. A finding is one cause, with the cases that it explains.\n\n" +
			"The exit status is 0, or 2 if a file cannot be read.",
		RunE: func(cmd *cobra.Command, inputs []string) error {
			if err := paths.Check(inputs...); err != nil {
				return err
			}
			runs, problems := a.load(cmd, inputs...)
			var records bytes.Buffer
			for _, merged := range runs {
				for _, text := range merged.Shortcomings() {
					complain(cmd, text)
				}
				problems = errors.Join(problems, result.WriteFindings(&records, merged.Findings))
				if !paths.UsesStdout() {
					display := console.New(cmd.OutOrStdout())
					problems = errors.Join(problems, cmp.Or(display.Start(merged.Run), display.Findings(merged.Findings)))
				}
			}
			var err error
			if paths.UsesStdout() {
				_, err = records.WriteTo(cmd.OutOrStdout())
			} else if paths.JSON != "" && len(runs) > 0 {
				err = textfile.Write(paths.JSON, records.Bytes())
			}
			return errors.Join(problems, err)
		},
	}
	cmd.Flags().StringVar(&paths.JSON, "json", "", "write the findings' records to `FILE`; - is standard output")
	return cmd
}
