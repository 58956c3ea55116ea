package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/internal/sources/fuzz/api"
	"github.com/oclutest/oclutest/internal/sources/fuzz/kernels"
	"github.com/oclutest/oclutest/internal/sources/progtest"
	"github.com/oclutest/oclutest/internal/tools/hunt"
)

// fuzzKinds are the kinds of generated test.
var fuzzKinds = []fuzz.Kind{kernels.Kind{}, api.Kind{}}

const fuzzHelp = `Run generated tests, whose right answers are computed on the host. Each failure is reduced to a few lines, and
failures with one cause are one finding. The hunt steers round the bugs that it has found, and those of the baseline.

Exit status: 0 no finding that the baseline does not know; 1 there is one; 2 bad usage; 3 no usable device.`

type fuzzFlags struct {
	runFlags
	hunting      hunt.Settings
	first, count uint
	without      string
}

func (a *app) fuzzCommand() *cobra.Command {
	var f fuzzFlags
	names := lo.Map(fuzzKinds, func(k fuzz.Kind, _ int) string { return k.Name() })
	cmd := &cobra.Command{
		Use: "fuzz [" + strings.Join(names, "|") + "]", Short: "Hunt for new bugs with generated tests", Long: fuzzHelp, ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			args, err := f.recall(cmd, args)
			if err != nil {
				return err
			}
			if unknown := lo.Without(args, names...); len(unknown) > 0 {
				return fmt.Errorf("%q is no kind of generated test; want %s", unknown[0], strings.Join(names, " or "))
			}
			f.hunting.Kinds = lo.Filter(fuzzKinds, func(k fuzz.Kind, _ int) bool { return len(args) == 0 || lo.Contains(args, k.Name()) })
			if err := f.complete(cmd); err != nil {
				return err
			}
			return a.hunt(cmd, &f, args)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var((*timeoutValue)(&f.hunting.Time), "time", "stop after this `TIME`: 90s, 10m, 8h, or 0 for never (default 10m, unless --count is given)")
	flags.UintVar(&f.count, "count", 0, "stop after `N` tests of each kind")
	flags.StringVar(&f.hunting.Out, "out", "", "write a folder for each finding in `DIR`")
	flags.Var((*timeoutValue)(&f.hunting.ReduceTime), "reduce-time", "the `TIME` for reducing each failure (default 1m30s)")
	flags.UintVar(&f.first, "first", 0, "begin with test `N` of the seed")
	flags.StringVar(&f.without, "without", "", "draw no test with one of these `CONSTRUCTS`: a,b+c leaves out a, and b together with c")
	remember(flags, "time", "count", "reduce-time", "first", "without")
	f.add(flags)
	f.addExpectations(flags)
	flags.Lookup("seed").Usage = "the seed of the tests, or \"random\""
	lo.Must0(cmd.MarkFlagDirname("out"))
	return cmd
}

func (f *fuzzFlags) complete(cmd *cobra.Command) error {
	const defaultTime, defaultReduceTime, mostTests = 10 * time.Minute, 90 * time.Second, 1 << 50
	switch {
	case cmd.Flags().Changed("count") && f.count == 0:
		return errors.New("--count 0: no test would run")
	case f.count > mostTests || f.first > mostTests:
		return errors.New("--count and --first may be at most 2^50")
	case progtest.Mode(f.Compare) == progtest.Bits:
		return errors.New("--compare bits: a generated kernel leaves the sign of a zero open")
	case f.hunting.Time == 0 && f.count == 0:
		f.hunting.Time = defaultTime
	}
	f.hunting.Time, f.hunting.Count, f.hunting.First = max(0, f.hunting.Time), int(f.count), int(f.first)
	if f.hunting.ReduceTime == 0 {
		f.hunting.ReduceTime = defaultReduceTime
	}
	for text := range strings.SplitSeq(f.without, ",") {
		signature := fuzz.ParseSignature(strings.TrimSpace(text))
		if err := checkConstructs(signature, f.hunting.Kinds); err != nil {
			return fmt.Errorf("--without: %w", err)
		}
		f.hunting.Without = append(f.hunting.Without, signature)
	}
	if f.hunting.Out != "" {
		if err := os.MkdirAll(f.hunting.Out, 0o777); err != nil {
			return fmt.Errorf("--out: %w", err)
		}
	}
	return nil
}

// checkConstructs refuses a signature that would leave no test out.
func checkConstructs(signature fuzz.Signature, kinds []fuzz.Kind) error {
	for _, name := range signature {
		if !lo.SomeBy(kinds, func(k fuzz.Kind) bool { return k.IsConstruct(name) }) {
			commands := lo.Map(kinds, func(k fuzz.Kind, _ int) string { return "`fuzz " + k.Name() + "`" })
			return fmt.Errorf("%q is no construct of %s; want one such as those that + joins in a finding's name", name, strings.Join(commands, " or "))
		}
	}
	if !lo.SomeBy(kinds, signature.IsOf) {
		return fmt.Errorf("%q joins constructs of two kinds of test, and no test has both", signature)
	}
	return nil
}

func (a *app) hunt(cmd *cobra.Command, f *fuzzFlags, args []string) error {
	scratch, err := os.MkdirTemp("", "oclutest-fuzz-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	f.hunting.Version = version()
	f.hunting.Repeat = func(record result.Run, words ...string) string { return repeatCommand(cmd, record, words...) }
	f.Kernels, f.Bundled, f.Env = a.kernels, a.baselines, hunt.Environment(scratch)

	// PoCL writes a graph into the working folder at each of some crashes.
	f.Dir = scratch
	if f.DumpDir != "" {
		if f.DumpDir, err = filepath.Abs(f.DumpDir); err != nil {
			return err
		}
	}

	summary, err := f.onEachDevice(cmd, func(ctx context.Context, session *run.Session, display *console.Console) (result.Summary, error) {
		hunting := f.hunting
		hunting.Console = display
		if len(session.Devices()) > 1 {
			hunting.Out = report.Paths{Output: hunting.Out}.ForDevice(session.Device.Index).Output
		}
		return hunt.Run(ctx, session, run.Batch{Selectors: args, Flags: rememberedFlags(cmd)}, hunting)
	})
	if err != nil {
		return err
	}
	return run.Conclude(summary, f.Shard)
}
