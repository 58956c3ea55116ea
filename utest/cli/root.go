package cli

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/selection"
)

const rootHelp = `utest_run checks whether an OpenCL driver computes the right answers.

A selector is one of:
  compiler_rotate       the case of that name
  builtin/sin           a family: a legacy source file's cases, or all under that prefix
  test_printf/          the family, even where a case has that name
  'builtin/*_sat/*'     a glob, whose * also crosses /
  builtin/sin/float/16  one part of a case, as a baseline names it
  tests/foo.cl, tests/  a program test, or all those under a folder
  'tests/foo.cl/NAME'   one test of that file

Without a selector it runs every case that is not registered with a known issue.

Exit status: 0 nothing unexpected; 1 an unexpected result, or nothing but skips; 2 bad usage or a bad file;
3 no usable device; 130 interrupted.`

func (a *app) rootCommand() *cobra.Command {
	var picking selectFlags
	var running runFlags
	var list, describe bool
	cmd := &cobra.Command{
		Use: "utest_run [flags] [SELECTOR...]", Short: "Check an OpenCL driver's results", Long: rootHelp,
		Version: version(), Args: cobra.ArbitraryArgs, ValidArgsFunction: completeSelector,
		SilenceErrors: true, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			selectors, err := running.recall(cmd, append(args, picking.names...))
			if err != nil {
				return err
			}
			req, err := picking.pick(cmd, selectors)
			switch {
			case err != nil:
				return err
			case list, describe:
				return listNames(cmd, run.Shard(req.Cases, running.Shard), describe, req.unreadable)
			}
			return a.run(cmd, &running, req)
		},
	}
	cmd.Flags().SortFlags = false
	picking.add(cmd.Flags())
	cmd.Flags().BoolVarP(&list, "list", "l", false, "list names and run nothing; -la lists all, -li those with a known issue")
	cmd.Flags().BoolVar(&describe, "describe", false, "like -l, with a tab and what the case checks after each name")
	running.add(cmd.Flags())
	running.addRepeat(cmd.Flags())
	running.addExpectations(cmd.Flags())
	return cmd
}

// selectFlags say which cases to take.
type selectFlags struct {
	selection.Filter
	names  []string
	failed string
}

func (f *selectFlags) add(flags *pflag.FlagSet) {
	flags.BoolVarP(&f.All, "all", "a", false, "every case")
	flags.BoolVarP(&f.NoIssue, "allnoissue", "n", false, "only the cases without a known issue")
	flags.BoolVarP(&f.OnlyIssue, "issues", "i", false, "only the cases with a known issue")
	flags.BoolVar(&f.Benchmarks, "benchmarks", false, "take the benchmarks too")
	flags.StringArrayVarP(&f.names, "casename", "c", nil, "select `NAME`; may repeat")
	flags.StringArrayVar(&f.Exclude, "exclude", nil, "leave out what `SELECTOR` names; may repeat")
	flags.StringVar(&f.failed, "failed", "", "select what was unexpected in the JSON `FILE`, with its seed")
	remember(flags, "all", "allnoissue", "issues", "benchmarks", "exclude", "failed")
}

// pick returns the selected cases. A file that does not parse is reported at once, and the others are still taken.
func (f *selectFlags) pick(cmd *cobra.Command, selectors []string) (request, error) {
	var req request
	if f.failed != "" {
		failed, err := run.ReadFailed(f.failed, rememberedFlags(cmd))
		if err == nil && !cmd.Flags().Changed("seed") {
			err = cmd.Flags().Set("seed", fmt.Sprint(failed.Seed))
		}
		if err != nil {
			return req, fmt.Errorf("--failed: %w", err)
		}
		f.Among, req.failed, req.inputs = failed.Cases, failed, []string{f.failed}
	}
	req.whole = f.All && len(selectors) == 0 && len(f.Exclude) == 0 && f.failed == ""
	cases, faults, err := f.Select(selectors)
	for _, fault := range faults {
		cmd.PrintErrln(report.Visible(fault.Error()))
	}
	req.Cases, req.Selectors, req.unreadable = cases, selectors, len(faults) > 0
	return req, err
}

// noTabs keeps a line of --describe to two fields.
var noTabs = strings.NewReplacer("\t", `\t`)

func listNames(cmd *cobra.Command, cases []*registry.Case, describe, unreadable bool) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	for _, c := range cases {
		names, _ := selection.Spell(c)
		for _, name := range names {
			line := report.OneLine(name)
			if describe {
				line = noTabs.Replace(line) + "\t" + noTabs.Replace(report.OneLine(c.About().Checks))
			}
			fmt.Fprintln(out, line)
		}
	}
	if err := out.Flush(); err != nil || !unreadable {
		return err
	}
	return run.ExitUsage
}

// completeSelector offers names up to their next slash. Where there is none, the shell offers files.
func completeSelector(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	directive := cobra.ShellCompDirectiveDefault
	return lo.Uniq(lo.FilterMap(registry.All(), func(c *registry.Case, _ int) (string, bool) {
		rest, ok := strings.CutPrefix(c.Name, typed)
		step, _, more := strings.Cut(rest, "/")
		if ok && more {
			step, directive = step+"/", cobra.ShellCompDirectiveNoSpace
		}
		return typed + step, ok
	})), directive
}
