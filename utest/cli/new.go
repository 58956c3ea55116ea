package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	_ "github.com/oclutest/oclutest" // it embeds the source that a suite gets
	"github.com/oclutest/oclutest/internal/running/shell"
	"github.com/oclutest/oclutest/internal/tools/suite"
)

const newHelp = `Start a suite of your own cases, as a Go module that holds a copy of the framework.

--upgrade replaces that copy, third_party/oclutest, with this program's, and brings go.mod and go.sum up to date. It
changes nothing else, and any edit inside the copy is lost.`

func newCommand() *cobra.Command {
	var upgrade bool
	cmd := &cobra.Command{
		Use: "new DIR", Short: "Start a suite of your own cases, as a Go module", Long: newHelp, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, done := args[0], "Wrote a suite with one case."
			if upgrade {
				from, err := suite.Upgrade(dir)
				if err != nil {
					return err
				}
				done = fmt.Sprintf("Replaced the suite's oclutest %s with v%s.", from, suite.Release)
			} else if err := suite.Create(dir, true); err != nil {
				return err
			}
			if strings.HasPrefix(dir, "-") {
				dir = "./" + dir
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s To run it:\n  cd %s && go run . --all\n", done, shell.Quote(dir))
			return err
		},
	}
	cmd.Flags().BoolVar(&upgrade, "upgrade", false, "replace the framework in the suite that DIR holds")
	return cmd
}
