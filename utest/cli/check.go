package cli

import (
	"fmt"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/sources/progtest"
)

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use: "check PATH...", Short: "Parse program tests, without a device", Args: cobra.MinimumNArgs(1),
		Long: "Parse program tests: .cl and .program_test files, or all those under a folder. No device is needed, and\n" +
			"nothing is compiled. Each faulty file gets a line of file:line: and the cause, and the exit status is then 2.",
		RunE: func(cmd *cobra.Command, paths []string) error {
			var cases []*registry.Case
			var faults []string
			for _, path := range paths {
				found, errs := progtest.Find(path)
				cases = append(cases, found...)
				faults = append(faults, lo.Map(errs, func(err error, _ int) string { return report.Visible(err.Error()) })...)
			}
			cases, faults = lo.UniqBy(cases, func(c *registry.Case) string { return c.Name }), lo.Uniq(faults)
			for _, fault := range faults {
				cmd.PrintErrln(fault)
			}
			files := lo.Uniq(lo.Map(cases, func(c *registry.Case, _ int) string { return c.File }))
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "files read: %d, cases: %d, faults: %d\n", len(files), len(cases), len(faults))
			if err == nil && len(faults) > 0 {
				return run.ExitUsage
			}
			return err
		},
	}
}
