package sys

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"
	"time"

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

// A Child is another process of this program. It gets no Ctrl-C, and does not outlive its parent.
type Child struct {
	cmd    *exec.Cmd
	exited chan struct{}
	exit   error
}

// StartChild runs this program again, with more variables in its environment. It prints to output, and finds the files
// through [Inherited].
func StartChild(args, env []string, output *os.File, files ...*os.File) (*Child, error) {
	// This name still stands for the running binary after a rebuild has replaced the file.
	cmd := exec.Command("/proc/self/exe", args...)
	if self, err := os.Executable(); err == nil && sameFile(self, cmd.Path) {
		cmd.Path = self
	}
	cmd.Args[0] = os.Args[0]
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = output, output, files
	// In a group of its own, a child is killed with whatever its driver started.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}

	c := &Child{cmd: cmd, exited: make(chan struct{})}
	started := make(chan error)
	go c.supervise(started)
	return c, <-started
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && (errB != nil || os.SameFile(infoA, infoB))
}

// supervise keeps its thread, because the kernel sends Pdeathsig when the thread that started a process ends.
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

// CPUTime returns the processor time of all the child's threads, or zero if that cannot be known.
func (c *Child) CPUTime() time.Duration {
	select {
	case <-c.exited:
		if state := c.cmd.ProcessState; state != nil {
			return state.UserTime() + state.SystemTime()
		}
		return 0
	default:
	}
	const scheduled = 2 // the clock that clock_getcpuclockid names
	var t unix.Timespec
	if unix.ClockGettime(int32(^c.cmd.Process.Pid<<3|scheduled), &t) != nil {
		return 0
	}
	return time.Duration(t.Nano())
}

// Exited is closed when the child has ended.
func (c *Child) Exited() <-chan struct{} { return c.exited }

// An Ending is how a process ended. The zero value is an exit with status 0.
type Ending struct {
	Status      int
	Signal      string // such as SIGSEGV; empty for an exit
	Description string // of the signal
}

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
