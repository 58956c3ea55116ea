package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
)

func rememberedFlags(cmd *cobra.Command) map[string]string {
	return lo.Associate(given(cmd.Flags(), remembered), func(f *pflag.Flag) (string, string) {
		if list, repeats := repeatable(f); repeats {
			return f.Name, strings.Join(list.GetSlice(), "\n")
		}
		return f.Name, f.Value.String()
	})
}

// setRemembered gives a flag a value that rememberedFlags has returned.
func setRemembered(flags *pflag.FlagSet, name, value string) (err error) {
	if _, repeats := repeatable(flags.Lookup(name)); !repeats {
		return flags.Set(name, value)
	}
	for item := range strings.SplitSeq(value, "\n") {
		err = cmp.Or(err, flags.Set(name, item))
	}
	return err
}

// recall reads the file of --resume, and fills in the flags and selectors that began its run and are not given again.
// --driver is never among them: a results file must not choose a library to load.
func (f *runFlags) recall(cmd *cobra.Command, selectors []string) (_ []string, err error) {
	if f.Resume == "" {
		return selectors, nil
	}
	if f.Resumed, err = report.LoadForResume(f.Resume); f.Resumed == nil {
		return selectors, err
	}
	flags, old := cmd.Flags(), f.Resumed.Run
	for _, flag := range given(flags, affectsResult) {
		if was := lo.ValueOr(old.Flags, flag.Name, flag.DefValue); was != flag.Value.String() && flag.Name != "timeout" {
			return nil, fmt.Errorf("cannot resume %s: it has --%s=%q, and this run has %q", f.Resume, flag.Name, was, flag.Value)
		}
	}
	values := lo.PickBy(old.Flags, func(name, _ string) bool {
		flag := flags.Lookup(name)
		return flag != nil && flag.Annotations[remembered] != nil
	})
	values["seed"], values["shard"] = strconv.FormatUint(old.Seed, 10), old.Shard.String()
	for name, value := range values {
		if flags.Changed(name) || value == "" {
			continue
		}
		if err := setRemembered(flags, name, value); err != nil {
			return nil, fmt.Errorf("cannot resume %s: %w", f.Resume, err)
		}
	}
	if len(selectors) == 0 {
		selectors = old.Selectors
	}
	return selectors, nil
}

// recall returns what gives a command's settings those of a stored run that decide a result. The command's own --timeout
// comes first.
func (a *app) recall(own run.Settings) run.Recall {
	return func(stored result.Run) (run.Settings, error) {
		var f runFlags
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		f.addCase(flags)
		for name, value := range stored.Flags {
			if flag := flags.Lookup(name); flag == nil || flag.Annotations[affectsResult] == nil {
				continue
			}
			if err := setRemembered(flags, name, value); err != nil {
				return own, fmt.Errorf("the flags of a stored run: %w", err)
			}
		}
		f.Seed, f.Timeout = stored.Seed, cmp.Or(own.Timeout, f.Timeout)
		f.Driver, f.Tools = own.Driver, own.Tools // a results file must not choose a library or a program
		f.Kernels, f.Bundled, f.Baseline, f.Flakes, f.Notice = a.kernels, a.baselines, own.Baseline, own.Flakes, own.Notice
		return f.Settings, nil
	}
}
