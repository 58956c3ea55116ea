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

// A signalAction has room for a struct sigaction.
type signalAction [32]uint64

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

// saveFaultHandlers returns Go's handlers of memory faults, as they were before any driver was loaded. SIGFPE is left
// alone: PoCL needs its own handler.
var saveFaultHandlers = sync.OnceValue(func() map[syscall.Signal]*signalAction {
	saved := map[syscall.Signal]*signalAction{syscall.SIGSEGV: {}, syscall.SIGBUS: {}}
	for signal, action := range saved {
		sigaction()(int32(signal), nil, action)
	}
	return saved
})

// RestoreFaultHandlers puts Go's handlers of memory faults back. Intel's runtime and LLVM install their own, after
// which a nil dereference in Go would kill the process.
func RestoreFaultHandlers() {
	for signal, action := range saveFaultHandlers() {
		sigaction()(int32(signal), action, nil)
	}
}

// RedirectStdout points the descriptor, which is all that a driver knows of standard output, at a file.
func RedirectStdout(file *os.File) (restore func() error, err error) {
	FlushStdio()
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
