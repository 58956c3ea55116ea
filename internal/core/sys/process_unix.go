//go:build linux || darwin

package sys

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// StopSignals returns those that ask a run to end in good order. Under nohup, SIGHUP does not.
func StopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// SurviveClosedOutput makes a write to a closed pipe an error, which [IsClosedPipe] knows, in place of the process's end.
func SurviveClosedOutput() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// IsClosedPipe reports whether a write failed because its reader has gone.
func IsClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// TryLock takes a file for this process until it is closed, and reports false if another has it. A file system without
// locks gives it to everyone.
func TryLock(file *os.File) bool {
	return !errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}

// firstInherited is the descriptor after the three standard ones.
const firstInherited = 3

// childState is what a system needs to know of a child, beyond its command.
type childState struct{} //nolint:unused // only Windows has any

// StartChild runs this program again, with more variables in its environment. It prints to output, and finds the files
// through [Inherited].
func StartChild(args, env []string, output *os.File, files ...*os.File) (*Child, error) {
	cmd := exec.Command(ownProgram(), args...)

	cmd.Args[0] = os.Args[0]
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = output, output, files
	// In a group of its own, a child is killed with whatever its driver started.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)

	c := &Child{cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go c.supervise(started)
	return c, <-started
}

// supervise keeps its thread, because Linux sends Pdeathsig when the thread that started a process ends.
func (c *Child) supervise(started chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := c.cmd.Start()
	started <- err
	if err != nil {
		return
	}
	c.exit = c.cmd.Wait()
	c.Kill()
	close(c.exited)
}

// Kill ends the child and all that it has started, if they still run.
func (c *Child) Kill() { _ = syscall.Kill(-c.cmd.Process.Pid, syscall.SIGKILL) }

// Ending says how a child that has exited did so.
func (c *Child) Ending() Ending {
	if c.cmd.ProcessState == nil {
		return Ending{Status: -1, Description: c.exit.Error()}
	}
	status, _ := c.cmd.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signaled() {
		return Ending{Signal: unix.SignalName(status.Signal()), Description: status.Signal().String()}
	}
	return Ending{Status: status.ExitStatus()}
}

// Inherited returns one of the files that the parent gave to [StartChild]. Programs that a driver starts, such as a
// linker, do not get it.
func Inherited(index int, name string) *os.File {
	syscall.CloseOnExec(firstInherited + index)
	return os.NewFile(uintptr(firstInherited+index), name)
}

// Where a driver faults on one of Go's threads, the runtime prints pages of goroutines and registers from here on.
const faultDump = `(?m)^(SIG[A-Z]+): (.*)\nPC=\S+.*\nsignal arrived during cgo execution\n`

func endingOfFault(match []string) Ending { return Ending{Signal: match[1], Description: match[2]} }
