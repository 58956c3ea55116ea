//go:build linux || darwin

package sys

import (
	"errors"
	"os"
	"sync"
	"syscall"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// libcFunction returns what finds a function of the C library at its first use.
func libcFunction[F any](name string) func() F {
	return sync.OnceValue(func() (f F) {
		purego.RegisterLibFunc(&f, uintptr(Process), name)
		return f
	})
}

// A signalAction has room for a struct sigaction, which begins with the handler.
type signalAction [32]uintptr

var (
	fflush    = libcFunction[func(stream uintptr) int32]("fflush")
	exit      = libcFunction[func(status int32)]("exit")
	sigaction = libcFunction[func(signal int32, next, previous *signalAction) int32]("sigaction")
)

// FlushStdio writes out what a driver has left in libc's buffers, such as a kernel's printf output.
func FlushStdio() { fflush()(0) }

// Exit ends the process as a C program would, so that a driver's exit handlers run: those that write its coverage
// counts or a layer's report, say.
func Exit(status int) { exit()(int32(status)) }

// A processState is what a driver may change of the process that has loaded it.
type processState struct {
	handlers map[syscall.Signal]*signalAction
	folder   string
}

// savedState is that from before any driver was loaded. SIGFPE is left alone: PoCL needs its own handler.
var savedState = sync.OnceValue(func() *processState {
	s := &processState{handlers: map[syscall.Signal]*signalAction{}}
	for _, signal := range []syscall.Signal{syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGABRT, syscall.SIGILL, syscall.SIGTRAP} {
		s.handlers[signal] = new(signalAction)
		sigaction()(int32(signal), nil, s.handlers[signal])
	}
	s.folder, _ = os.Getwd() // in a folder that is gone, no path is relative
	return s
})

// RestoreProcessState puts back the handlers of faults and the working folder. Intel's runtime and LLVM install
// handlers of their own, after which a nil dereference in Go would kill the process.
func RestoreProcessState() {
	for signal, action := range savedState().handlers {
		sigaction()(int32(signal), action, nil)
	}
	_ = os.Chdir(savedState().folder) // if it is gone, so are its files, and reading one says so
}

// ChangeFolder changes the working folder for good: [RestoreProcessState] would undo a plain os.Chdir. No driver's call may
// be under way.
func ChangeFolder(dir string) error {
	err := os.Chdir(dir)
	if err == nil {
		savedState().folder, err = os.Getwd()
	}
	return err
}

// FailOnExit makes a call of C's exit print a message and end the process with a status, whatever its own. Go's
// os.Exit is not affected.
func FailOnExit(message string, status int) {
	atExit := libcFunction[func(function, argument, library uintptr) int32]("__cxa_atexit")()
	duplicate := libcFunction[func(string) uintptr]("strdup")()
	// The last to be registered runs first.
	atExit(Process.Symbol("_exit"), uintptr(status), 0)
	atExit(Process.Symbol("fflush"), 0, 0)
	atExit(Process.Symbol("warnx"), duplicate(message), 0) // which puts the program's name before it
}

// RedirectStdout points the descriptor, which is all that a driver knows of standard output, at a file.
func RedirectStdout(file *os.File) (restore func() error, err error) {
	FlushStdio()
	// Linux 6 does not lock the offset of a file in memory, so a driver's threads would write over each other's text.
	if _, err := unix.FcntlInt(file.Fd(), unix.F_SETFL, unix.O_APPEND); err != nil {
		return nil, err
	}
	saved, err := unix.Dup(unix.Stdout)
	if err != nil {
		return nil, err
	}
	if err := unix.Dup2(int(file.Fd()), unix.Stdout); err != nil {
		return nil, errors.Join(err, unix.Close(saved))
	}
	return func() error {
		FlushStdio()
		return errors.Join(unix.Dup2(saved, unix.Stdout), unix.Close(saved))
	}, nil
}
