package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/tools/port"
)

const portHelp = `Translate beignet's C++ utests into the cases of a Go suite, which is created if need be. A folder stands
for all the C++ files under it. This command needs clang and the OpenCL headers.

What cannot be translated stays as a comment, and its case fails as "not ported yet" until a person finishes it.

Exit status: 0 even if some files need hand work; 2 if a file cannot be read or does not compile.`

func portCommand() *cobra.Command {
	var options port.Options
	var includes, defines []string
	cmd := &cobra.Command{
		Use: "port SOURCE... --out DIR", Short: "Translate beignet's C++ utests into a Go suite", Long: portHelp,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, sources []string) error {
			if options.Out == "" {
				return fmt.Errorf("--out must name the suite's folder\nsee %s --help", cmd.CommandPath())
			}
			for _, dir := range includes {
				options.Flags = append(options.Flags, "-I", dir)
			}
			for _, macro := range defines {
				options.Flags = append(options.Flags, "-D", macro)
			}
			options.HasCase = func(name string) bool {
				c := registry.Lookup(name)
				return c != nil && c.Missing == ""
			}
			return runPort(cmd, sources, options)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&options.Out, "out", "o", "", "write the suite to `DIR`")
	flags.StringVar(&options.Kernels, "kernels", "", "find the kernels in `DIR` (default: ../kernels, from each source)")
	flags.BoolVar(&options.Force, "force", false, "overwrite files that have been edited")
	flags.StringVar(&options.Clang, "clang", "", "run this `PROGRAM` as clang")
	flags.StringArrayVarP(&includes, "include", "I", nil, "look for C++ headers in `DIR` too")
	flags.StringArrayVarP(&defines, "define", "D", nil, "define a C++ macro, as `NAME[=VALUE]`")
	return cmd
}

func runPort(cmd *cobra.Command, sources []string, options port.Options) error {
	ctx, stop := interruptible(cmd)
	defer stop()
	var counts [port.Failed + 1]int
	err := port.Run(ctx, sources, options, func(o port.Outcome) {
		counts[o.Status]++
		line, out := fmt.Sprintf("%s: %v", o.Source, o.Status), cmd.OutOrStdout()
		switch o.Status {
		case port.Ported, port.NeedsWork:
			line += fmt.Sprintf(" (%s, %d case%s)", o.GoFile, len(o.Cases), strings.Repeat("s", min(1, len(o.Cases)-1)))
		case port.Failed:
			out = cmd.ErrOrStderr()
		}
		fmt.Fprintln(out, report.Visible(strings.Join(append([]string{line}, o.Details...), "\n    ")))
	})
	if err != nil {
		return err
	}
	var summary []string
	for status, n := range counts {
		if n > 0 {
			summary = append(summary, fmt.Sprintf("%v %d", port.Status(status), n))
		}
	}
	fmt.Fprintln(cmd.OutOrStdout(), "summary:", strings.Join(summary, ", "))
	if counts[port.Failed] > 0 {
		return run.ExitUsage
	}
	return nil
}
