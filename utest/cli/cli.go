// Package cli is the command line of utest_run, and of a suite that is kept in another repository:
//
//	//go:embed all:kernels
//	var kernels embed.FS
//
//	func main() { cli.Main(kernels) }
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// An Option gives [Main] more of a suite.
type Option func(*app)

// Baselines bundles the known bugs of particular drivers. Each top folder of files is one driver's: baselines named
// *.csv, and a file named match that says to which devices they apply.
func Baselines(files fs.FS) Option { return func(a *app) { a.baselines = files } }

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
}

// subcommands each add themselves, from their own file.
var subcommands []func(*app) *cobra.Command

// An exitStatus is the error of a command that has said all there is to say.
type exitStatus int

// Any other error is one of usage, or of a file.
const (
	exitUnexpected  exitStatus = 1
	exitUsage       exitStatus = 2
	exitNoDevice    exitStatus = 3
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func (a *app) main() exitStatus {
	root := a.rootCommand()
	for _, subcommand := range subcommands {
		root.AddCommand(subcommand(a))
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nsee %s --help", err, cmd.CommandPath())
	})
	err := registry.Check()
	if err == nil {
		err = root.Execute()
	}
	var status exitStatus
	var noDevice *worker.DeviceError
	switch {
	case err == nil || errors.As(err, &status):
		return status
	case errors.Is(err, context.Canceled):
		complain(root, errors.New("interrupted"))
		return exitInterrupted
	case errors.As(err, &noDevice):
		if noDevice.NoDriver {
			err = fmt.Errorf("%w\n%s", err, device.Advice())
		}
		complain(root, err)
		return exitNoDevice
	}
	complain(root, err)
	return exitUsage
}

func complain(cmd *cobra.Command, err error) {
	cmd.PrintErrf("%s: %s\n", cmd.Root().Name(), report.Visible(err.Error()))
}

// interruptible returns a context that ends at the first Ctrl-C. A second one kills the process.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	signalled, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithCancel(cmd.Context()) // whose cause is plainly context.Canceled
	context.AfterFunc(signalled, func() { cancel(); stop() })
	return ctx, stop
}
