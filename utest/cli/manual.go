package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/oclutest/oclutest/internal/tools/suite"
)

// manualCommand writes the page from the commands' own help, so that the two cannot differ.
func manualCommand() *cobra.Command {
	return &cobra.Command{
		Use: "manual", Short: "Write the manual page, in roff", Hidden: true, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			root, page := cmd.Root(), &strings.Builder{}
			fmt.Fprintf(page, ".TH UTEST_RUN 1 \"\" \"oclutest %s\" \"User Commands\"\n.SH NAME\nutest_run \\- %s\n", suite.Release, roff(root.Short))
			fmt.Fprintf(page, ".SH SYNOPSIS\n%s\n.br\nutest_run COMMAND [flags] [ARGUMENT...]\n", roff(root.Use))
			fmt.Fprintf(page, ".SH DESCRIPTION\n%s.SH OPTIONS\n", paragraphs(root.Long))
			describeFlags(page, root, nil)
			page.WriteString(".SH COMMANDS\n")
			for _, sub := range root.Commands() {
				if sub.IsAvailableCommand() {
					long, _, _ := strings.Cut(sub.Long, "\nSee each sub-command's help")
					fmt.Fprintf(page, ".SS %s\n%s", roff(sub.Use), paragraphs(cmp.Or(long, sub.Short+".")))
					describeFlags(page, sub, root)
				}
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), page)
			return err
		},
	}
}

// describeFlags only names those that another command has described.
func describeFlags(page *strings.Builder, cmd, described *cobra.Command) {
	var shared []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if described != nil && described.Flags().Lookup(f.Name) != nil {
			shared = append(shared, "--"+f.Name)
			return
		}
		value, usage := pflag.UnquoteUsage(f)
		name := "--" + f.Name
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		fmt.Fprintf(page, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(name), roff(value), roff(usage))
	})
	if len(shared) > 0 {
		fmt.Fprintf(page, ".PP\nIt takes these options from above: %s.\n", roff(strings.Join(shared, ", ")))
	}
}

// paragraphs keeps the lines of a paragraph that has indented ones.
func paragraphs(text string) string {
	var out strings.Builder
	for p := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		p = roff(p)
		if strings.Contains(p, "\n ") {
			p = ".nf\n" + p + "\n.fi"
		}
		out.WriteString(".PP\n" + p + "\n")
	}
	return out.String()
}

var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n.", "\n\\&.").Replace
