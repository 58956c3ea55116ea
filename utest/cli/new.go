package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	_ "github.com/oclutest/oclutest" // it embeds the source that a suite gets
	"github.com/oclutest/oclutest/internal/running/shell"
	"github.com/oclutest/oclutest/internal/tools/suite"
)

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use: "new DIR", Short: "Start a suite of your own cases, as a Go module", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := args[0]
			if err := suite.Create(dir, true); err != nil {
				return err
			}
			if strings.HasPrefix(dir, "-") {
				dir = "./" + dir
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Wrote a suite with one case. To run it:\n  cd %s && go run . --all\n", shell.Quote(dir))
			return err
		},
	}
}
