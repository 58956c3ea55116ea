package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/sources/accuracy"
)

const accuracyHelp = `Measure the worst error of math functions, and hold it against the specification's bound.

A function is a name or a glob: exp, 'half_*', '*'. The operators are add, sub, mul and div.
A function of one half or float is swept: every half, and every 251st float. Any other gets seeded samples.

Conversions from int, uint and float are measured too: convert_char_sat_rte, vstore_half_rtz. A glob takes them in only
if it begins as they do: 'convert_*', 'vstore_*'.`

type accuracyFlags struct {
	accuracy.Request
	exhaustive, list bool
	chunk            uint
}

func (a *app) accuracyCommand() *cobra.Command {
	var asked accuracyFlags
	var running runFlags
	cmd := &cobra.Command{
		Use: "accuracy FUNCTION...", Short: "Measure the worst error of math functions", Long: accuracyHelp,
		Example: "  utest_run accuracy exp --exhaustive\n  utest_run accuracy sin cos pow --type all --width 1,4 --html errors.html",
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return accuracy.Names(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, functions []string) (err error) {
			if asked.list {
				names, err := accuracy.Listed(functions)
				if err == nil {
					_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(names, "\n"))
				}
				return err
			}
			if asked.Functions, err = running.recall(cmd, functions); err != nil {
				return err
			}
			req, err := asked.request(cmd)
			if err != nil {
				return err
			}
			req.Reporters = append(req.Reporters, &accuracyTable{out: screen(cmd, running.Reports)})
			running.Jobs = max(running.Jobs, 1) // a second worker would only cost a second context
			return a.run(cmd, &running, req)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&asked.Types, "type", "", "the operand's `TYPES`: half, float, double, int or uint, several with commas, or all (default float;\nfor a conversion, int, uint and float)")
	flags.StringVar(&asked.Widths, "width", "1", "the vector `WIDTHS`: 1, 2, 3, 4, 8 or 16, several with commas, or all")
	flags.BoolVar(&asked.exhaustive, "exhaustive", false, "try every input of a function of one half or float, or of a conversion")
	flags.Uint32Var(&asked.Stride, "stride", 0, "try every `N`-th such input")
	flags.Uint64Var(&asked.Samples, "samples", 0, fmt.Sprintf("try `N` edge and random inputs (default %d, where there is no sweep)", accuracy.DefaultSamples))
	flags.UintVar(&asked.chunk, "chunk", 0, "run only the `I`-th case of each function")
	flags.BoolVarP(&asked.list, "list", "l", false, "list the functions that match, by default the math functions, and run nothing")
	remember(flags, "type", "width", "exhaustive", "stride", "samples", "chunk")
	running.add(flags)
	running.addRepeat(flags)
	running.addExpectations(flags)
	flags.Lookup("jobs").Usage = "`N` worker processes (default 1, which uses every core)"
	flags.Lookup("timeout").Usage = "the time limit of each case: 60, 90s, 5m, or 0 for none (default 30m)"
	return cmd
}

func (f accuracyFlags) request(cmd *cobra.Command) (request, error) {
	// The chunks have no names in a bundled baseline.
	req := request{Batch: run.Batch{Selectors: f.Functions}, unbundled: true, quiet: true}
	changed := cmd.Flags().Changed
	switch {
	case len(f.Functions) == 0:
		return req, errors.New("name a function to measure, such as exp; --list gives all")
	case lo.Count([]bool{f.exhaustive, changed("stride"), changed("samples")}, true) > 1:
		return req, errors.New("give only one of --exhaustive, --stride and --samples")
	case changed("stride") && f.Stride == 0, changed("samples") && f.Samples == 0, changed("chunk") && f.chunk == 0:
		return req, errors.New("--stride, --samples and --chunk count from 1")
	case changed("type") && f.Types == "":
		return req, errors.New("--type: name a type, such as float")
	case f.exhaustive:
		f.Stride = 1
	}
	measurements, err := f.Measurements()
	if err != nil {
		return req, err
	}
	repeats := map[*registry.Case]func() []string{}
	for _, measurement := range measurements {
		cases, err := measurement.Cases()
		if err != nil {
			return req, err
		}
		if f.chunk > uint(len(cases)) {
			return req, fmt.Errorf("--chunk: %v has only %d", measurement, len(cases))
		}
		for i, c := range cases {
			if f.chunk == 0 || f.chunk == uint(i+1) {
				req.Cases = append(req.Cases, c)
				repeats[c] = func() []string {
					return slices.Concat([]string{"accuracy"}, measurement.Arguments(), []string{"--chunk", fmt.Sprint(i + 1)})
				}
			}
		}
	}
	req.words = func(c *registry.Case) []string { return repeats[c]() }
	return req, nil
}

// accuracyTable ends a run with a line for each overload.
type accuracyTable struct {
	out    io.Writer
	chunks []result.Accuracy
}

func (t *accuracyTable) Start(result.Run) error {
	t.chunks = nil // those of the device before
	return nil
}

func (t *accuracyTable) Result(r result.Result) error {
	for _, chunk := range r.Accuracy {
		chunk.Points = nil // only the plot needs them
		t.chunks = append(t.chunks, chunk)
	}
	return nil
}

func (t *accuracyTable) Finish(result.Summary) error {
	_, err := fmt.Fprintln(t.out)
	console.New(t.out).Accuracy(result.FoldAccuracy(t.chunks))
	return err
}
