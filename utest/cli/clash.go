package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
)

// firstSubcommands have always been subcommands. The name of any other was once free for a case, a family or a folder, so
// a script may use it as a selector.
var firstSubcommands = []string{"accuracy", "check", "compare", "devices", "manual", "merge", "new", "port", "repro", "selfcheck"}

// addSubcommands adds them all, but for a later one whose name this command line uses as a selector.
func (a *app) addSubcommands(root *cobra.Command, args []string) {
	root.AddCommand(a.subcommands()...)
	var later []*cobra.Command
	for _, sub := range root.Commands() {
		if !slices.Contains(firstSubcommands, sub.Name()) {
			// A plain run has no such flag, which is all that it takes.
			sub.Flags().Bool("subcommand", false, "mean this command, where a case, a family or a folder has its name too")
			later = append(later, sub)
		}
	}
	if sub, _, _ := root.Find(args); slices.Contains(later, sub) && a.isPlainRun(args) {
		root.RemoveCommand(sub)
		complain(root, sub.Name()+" selects cases here; for the command of that name, add --subcommand after it")
	}
}

// isPlainRun reports whether a command line has only the flags of a plain run, and selectors that each name something.
func (a *app) isPlainRun(args []string) bool {
	plain := a.rootCommand()
	if plain.ParseFlags(args) != nil {
		return false
	}
	for _, selector := range plain.Flags().Args() {
		cases, _, err := selection.Filter{}.Select([]string{selector})
		// A program test that does not parse is still meant as one. The results that a subcommand reads are not.
		if err != nil || len(cases) == 0 && !testfile.HasExtension(selector) || len(cases) == 1 && !cases[0].Parts.IsZero() {
			return false
		}
	}
	return true
}
