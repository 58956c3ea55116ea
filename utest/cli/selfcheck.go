package cli

import (
	"fmt"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/sources/selfcheck"
)

func (a *app) selfcheckCommand() *cobra.Command {
	var picking selectFlags
	var running runFlags
	var fault string
	cmd := &cobra.Command{
		Use: "selfcheck [SELECTOR...]", Short: "Plant faults, and list the cases that fail to notice",
		Long: "Run each case with every launch dropped, and with one bit of one result changed beyond the tolerance.\n\n" +
			"A case that still passes is blind, and is reported as FAILED. One that launches no kernel, or that fails\n" +
			"without a fault, is skipped. Without a selector, every case is checked.",
		ValidArgsFunction: completeSelector,
		RunE: func(cmd *cobra.Command, args []string) error {
			selectors, err := running.recall(cmd, append(args, picking.names...))
			if err != nil {
				return err
			}
			faults, ok := map[string]selfcheck.Faults{"all": {Launch: true, Bit: true}, "launch": {Launch: true}, "bit": {Bit: true}}[fault]
			if !ok {
				return fmt.Errorf("--fault %q: want launch, bit or all", fault)
			}
			picking.All = !picking.NoIssue
			req, err := picking.pick(cmd, selectors)
			if err != nil {
				return err
			}
			work := selection.NewAliasTracker(req.Cases).Work
			if c, ok := lo.Find(work, func(c *registry.Case) bool { return !c.Parts.IsZero() }); ok {
				return fmt.Errorf("selfcheck takes whole cases, and not parts of %s", c.Name)
			}
			req.Cases = lo.Map(work, func(c *registry.Case, _ int) *registry.Case { return selfcheck.Wrap(c, faults) })
			req.unbundled, req.quiet, req.Revise = true, true, selfcheck.Revise
			req.NoFindings = true
			req.words = func(c *registry.Case) []string { return append([]string{"selfcheck"}, selectorWords(cmd, c.Name)...) }
			req.notices = append(req.notices, "this run plants faults: a case that notices them passes, and a blind one fails")
			return a.run(cmd, &running, req)
		},
	}
	cmd.Flags().StringVar(&fault, "fault", "all", "the `KIND` of fault: launch, bit or all")
	affectResults(cmd.Flags(), "fault")
	picking.add(cmd.Flags())
	running.add(cmd.Flags())
	running.addRepeat(cmd.Flags())
	return cmd
}
