package cli

import (
	"github.com/spf13/pflag"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
)

// runFlags are those of every command that runs cases.
type runFlags struct {
	run.Settings
	verbose bool
}

// addDevice adds the flags that choose a device.
func (f *runFlags) addDevice(flags *pflag.FlagSet) {
	flags.StringVar(&f.Device, "device", "", "the device: an index, gpu, cpu, or part of a `NAME`; several with commas, or all (default: the first GPU, else the first)")
	flags.StringVar(&f.Driver, "driver", "", "test the driver `LIB`, registered or not; turns the bundled baselines off by default")
	remember(flags, "device")
}

// addCase adds the flags that say how one case runs.
func (f *runFlags) addCase(flags *pflag.FlagSet) {
	f.addDevice(flags)
	f.Seed = 1
	flags.Var((*seedValue)(&f.Seed), "seed", "the seed of the inputs, or \"random\"")
	flags.Var((*timeoutValue)(&f.Timeout), "timeout", "the time limit of each case: 60, 90s, 5m, or 0 for none (default 2m)")
	flags.BoolVar(&f.InProcess, "in-process", false, "no worker and no timeout, for gdb and valgrind")
	flags.StringVar(&f.DumpDir, "dump", "", "save each program's source, options and build log in `DIR`")
	flags.StringVar(&f.BuildOptions, "build-options", "", "append `OPTIONS` to every build")
	flags.StringVar(&f.KernelDir, "kernels", "", "look in `DIR` before the embedded kernels")
	flags.BoolVar(&f.NoGuards, "no-guards", false, "exact allocations, for a memory checker")
	flags.Var((*compareValue)(&f.Compare), "compare", "how program tests judge: strict, bits (a zero's sign counts too) or piglit (its verdicts)")
	flags.Var((*routeValue)(&f.Route), "via", "how programs reach the driver: source (the default), binary, link or spirv")
	flags.StringVar(&f.Tools.Clang, "clang", "", "the `PROGRAM` that compiles for --via spirv (default: the newest clang with an llvm-spirv)")
	flags.StringVar(&f.Tools.Translator, "llvm-spirv", "", "the `PROGRAM` that translates clang's output for --via spirv")
	affectResults(flags, "via", "clang", "llvm-spirv")
	affectResults(flags, "timeout", "build-options", "kernels", "no-guards", "compare")
}

func (f *runFlags) add(flags *pflag.FlagSet) {
	flags.UintVarP(&f.Jobs, "jobs", "j", 0, "`N` worker processes (default: what suits the machine and the device)")
	f.addCase(flags)
	flags.BoolVar(&f.FailFast, "fail-fast", false, "stop at the first unexpected result")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "show every case, with its notes and its time")
	addReportFlags(flags, &f.Reports)
	flags.Var(&f.Shard, "shard", "run the I-th of N parts, counted from 1")
	flags.StringVar(&f.Resume, "resume", "", "go on with the run that wrote the JSON `FILE`, or begin it")
}

// addRepeat is for the commands whose cases are known beforehand.
func (f *runFlags) addRepeat(flags *pflag.FlagSet) {
	f.Runs = 1
	flags.Var((*countValue)(&f.Runs), "repeat", "run each case `N` times, and report how often it failed")
	affectResults(flags, "repeat")
}

func (f *runFlags) addExpectations(flags *pflag.FlagSet) {
	flags.StringVar(&f.Baseline, "baseline", "", "expect the failures in `FILE`, not the bundled ones; \"none\" expects none, and \"bundled\" those, under --driver too")
	flags.StringVar(&f.Skips, "skips", "", "do not run what the regular expressions in `FILE` match")
	flags.StringVar(&f.Flakes, "flakes", "", "accept any result of what the regular expressions in `FILE` match")
	flags.UintVar(&f.Retries, "retries", 0, "rerun an unexpected failure up to `N` times; one that then passes is a flake")
	flags.BoolVar(&f.NoSkips, "no-skips", false, "a skip that the baseline does not list is a failure")
	addFailOn(flags, &f.FailOn)
	remember(flags, "baseline", "skips", "flakes", "retries", "no-skips", "fail-on")
}

func addFailOn(flags *pflag.FlagSet, limit *result.Severity) {
	flags.Var(limit, "fail-on", "only an unexpected failure this severe sets the exit status: wrong, crash, refused or minor (the default)")
}

func addReportFlags(flags *pflag.FlagSet, p *report.Paths) {
	flags.StringVar(&p.JSON, "json", "", "write JSON results to `FILE`; - is standard output")
	flags.StringVar(&p.JUnit, "junit", "", "write JUnit XML to `FILE`")
	flags.StringVar(&p.HTML, "html", "", "write a self-contained page to `FILE`")
	flags.StringVar(&p.Output, "output", "", "write deqp-runner's results.csv and failures.csv in `DIR`")
}

// The annotations of flags.
const (
	remembered    = "remembered"
	affectsResult = "affects result"
)

// remember marks flags that the JSON results keep, so that --resume need not be given them again.
func remember(flags *pflag.FlagSet, names ...string) { annotate(flags, remembered, names) }

// affectResults is remember for flags that a repeat command must hold too.
func affectResults(flags *pflag.FlagSet, names ...string) {
	remember(flags, names...)
	annotate(flags, affectsResult, names)
}

func annotate(flags *pflag.FlagSet, key string, names []string) {
	for _, name := range names {
		if err := flags.SetAnnotation(name, key, []string{"true"}); err != nil {
			panic(err)
		}
	}
}

// given returns the flags with an annotation that are on the command line.
func given(flags *pflag.FlagSet, key string) (found []*pflag.Flag) {
	flags.Visit(func(f *pflag.Flag) {
		if f.Annotations[key] != nil {
			found = append(found, f)
		}
	})
	return found
}
