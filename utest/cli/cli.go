// Package cli is the command line of utest_run, and of a suite that is kept in another repository:
//
//	//go:embed all:kernels
//	var kernels embed.FS
//
//	func main() { cli.Main(kernels) }
package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"time"

	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// An Option gives [Main] more of a suite.
type Option func(*app)

// Baselines bundles the known bugs of particular drivers. Each top folder of files is one driver's: baselines named
// *.csv, and a file named match that says to which devices they apply.
func Baselines(files fs.FS) Option { return func(a *app) { a.baselines = files } }

// NoWarnings turns off the warnings of what look like an author's mistakes, and the second build of each program that
// they take. It is for a suite that does such things on purpose.
func NoWarnings() Option { return func(a *app) { a.noWarnings = true } }

// Main runs the registered cases as the command line says, and exits. The kernel files are at the top of kernels, or
// in its folder of that name. Workers are this same binary, so main should call Main before it does anything else.
func Main(kernels fs.FS, options ...Option) {
	worker.ServeIfWorker(kernels)
	a := &app{kernels: kernels}
	for _, option := range options {
		option(a)
	}
	os.Exit(int(a.main()))
}

// app is the suite that the commands work on.
type app struct {
	kernels, baselines fs.FS
	noWarnings         bool
}

// subcommands are all those beside a plain run. Each is in the file of its name.
func (a *app) subcommands() []*cobra.Command {
	return []*cobra.Command{
		a.accuracyCommand(), a.baselineCommand(), checkCommand(), a.compareCommand(), devicesCommand(), a.explainCommand(),
		a.findingsCommand(), a.fuzzCommand(), manualCommand(), a.mergeCommand(),
		newCommand(), portCommand(), a.reproCommand(), a.selfcheckCommand(),
	}
}

func (a *app) main() run.ExitStatus {
	root := a.rootCommand()
	a.addSubcommands(root, os.Args[1:])
	watchFlags(root)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nsee %s --help", err, cmd.CommandPath())
	})
	err := registry.Check(registry.Loaded())
	if err == nil {
		err = root.Execute()
	}
	status, complaint := run.Explain(err)
	if complaint != "" {
		complain(root, complaint)
	}
	return status
}

func complain(cmd *cobra.Command, text string) {
	cmd.PrintErrf("%s: %s\n", cmd.Root().Name(), report.Visible(text))
}

// interruptible returns a context that ends at the first Ctrl-C, so that the reports can be finished. Another kills the
// process, but not at once: timeout(1) sends its signal twice.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	sys.SurviveClosedOutput()
	signalled, stop := signal.NotifyContext(cmd.Context(), sys.StopSignals()...)
	ctx, cancel := context.WithCancel(cmd.Context()) // whose cause is plainly context.Canceled
	context.AfterFunc(signalled, func() {
		cancel()
		time.AfterFunc(time.Second, stop)
	})
	return ctx, cancel
}
