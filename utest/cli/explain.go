package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/running/shell"
	"github.com/oclutest/oclutest/internal/tools/explain"
)

const explainHelp = `explain says what a case checks, which part of the specification asks for that, what the case needs, where its code
and its kernel are, and on which drivers it is known to fail. It needs no device.

CASE is any selector, an alias, or CASE/PART as a baseline names a part.`

func (a *app) explainCommand() *cobra.Command {
	var kernelDir string
	var sourceOnly bool
	cmd := &cobra.Command{
		Use: "explain CASE...", Short: "Say what a case checks, by which rule, and where it is known to fail", Long: explainHelp,
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: completeSelector,
		RunE: func(cmd *cobra.Command, args []string) error {
			subjects, err := subjectsOf(args)
			if err != nil {
				return err
			}
			e := explain.Explainer{
				Kernels: source.Finder{Dir: kernelDir, Embedded: a.kernels},
				Command: func(name string, more ...string) string {
					return shell.Join(slices.Concat(invocation(), selectorWords(cmd, name), more)...)
				},
			}
			var text string
			switch {
			case sourceOnly && len(subjects) > 1:
				err = fmt.Errorf("--source takes one case, and these are %d", len(subjects))
			case sourceOnly:
				text, err = e.Source(subjects[0].Case)
			default:
				e.Known, err = a.knownFailures()
				text = e.Explain(subjects)
			}
			if err == nil {
				_, err = fmt.Fprint(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&sourceOnly, "source", false, "print only the case's kernel files, with what they include")
	cmd.Flags().StringVar(&kernelDir, "kernels", "", "look in `DIR` before the embedded kernels")
	return cmd
}

// knownFailures returns where each case is known to fail.
func (a *app) knownFailures() (map[string][]expect.KnownFailure, error) {
	catalogue, err := expect.ReadCatalogue(a.baselines)
	if err != nil {
		return nil, err
	}
	return catalogue.ByCase(registry.Names(registry.All())), nil
}

func subjectsOf(selectors []string) (subjects []explain.Subject, err error) {
	for _, selector := range selectors {
		cases, faults, err := selection.Filter{}.Select([]string{selector})
		if err := errors.Join(append(faults, err)...); err != nil {
			return nil, err
		}
		for _, c := range cases {
			whole, part := selection.OnePart(c)
			subjects = append(subjects, explain.Subject{Case: whole, Part: part})
		}
	}
	return subjects, nil
}
