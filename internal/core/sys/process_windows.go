package sys

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// StopSignals returns those that ask a run to end in good order. Closing the console is SIGTERM.
func StopSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }

// SurviveClosedOutput has nothing to do: a write to a closed pipe is only an error.
func SurviveClosedOutput() {}

// IsClosedPipe reports whether a write failed because its reader has gone.
func IsClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

// TryLock takes a file for this process until it is closed, and reports false if another has it. It locks a byte far past
// the end, since a lock on the contents would keep readers out too.
func TryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

// handlesVariable tells a child the handles of the files that it inherits.
const handlesVariable = "OCLUTEST_HANDLES"

// childState holds a job, whose processes Windows ends when its handle is closed, as it is when the parent dies.
type childState struct {
	mu  sync.Mutex
	job windows.Handle // zero once it is closed
}

// jobLimits is JOBOBJECT_EXTENDED_LIMIT_INFORMATION, on a 64-bit system.
type jobLimits struct {
	_     [2]uint64
	Flags uint32
	_     [31]uint32
}

var setJobInformation = kernel32[func(job windows.Handle, class uint32, limits *jobLimits, size uint32) int32]("SetInformationJobObject")

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	// Without the second, a crash would wait for someone to close a dialogue.
	limits := jobLimits{Flags: windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION}
	if setJobInformation()(job, windows.JobObjectExtendedLimitInformation, &limits, uint32(binary.Size(limits))) == 0 {
		return 0, errors.Join(errors.New("SetInformationJobObject has failed"), windows.CloseHandle(job))
	}
	return job, nil
}

// StartChild runs this program again, with more variables in its environment. It prints to output, and finds the files
// through [Inherited].
func StartChild(args, env []string, output *os.File, files ...*os.File) (*Child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, args...)
	cmd.Stdout, cmd.Stderr = output, output
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP} // which gets no Ctrl-C
	var handles []string
	for _, file := range files {
		if err := windows.SetHandleInformation(windows.Handle(file.Fd()), windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return nil, err
		}
		cmd.SysProcAttr.AdditionalInheritedHandles = append(cmd.SysProcAttr.AdditionalInheritedHandles, syscall.Handle(file.Fd()))
		handles = append(handles, fmt.Sprint(file.Fd()))
	}
	cmd.Env = append(append(os.Environ(), env...), handlesVariable+"="+strings.Join(handles, " "))

	c := &Child{cmd: cmd, exited: make(chan struct{})}
	if c.state.job, err = newJob(); err != nil {
		return nil, err
	}
	if err := c.startInJob(); err != nil {
		c.Kill()
		return nil, err
	}
	go func() {
		c.exit = cmd.Wait()
		c.Kill()
		close(c.exited)
	}()
	return c, nil
}

// startInJob is in time although the child is already running: a worker loads no driver until it is told to.
func (c *Child) startInJob() error {
	if err := c.cmd.Start(); err != nil {
		return err
	}
	var assigned error
	err := c.cmd.Process.WithHandle(func(process uintptr) {
		assigned = windows.AssignProcessToJobObject(c.state.job, windows.Handle(process))
	})
	if err = errors.Join(err, assigned); err != nil {
		return errors.Join(err, c.cmd.Process.Kill(), c.cmd.Process.Release())
	}
	return nil
}

// Kill ends the child and all that it has started, if they still run.
func (c *Child) Kill() {
	c.state.mu.Lock()
	defer c.state.mu.Unlock()
	if c.state.job != 0 {
		// These fail only for a handle that is not a job's.
		_ = windows.TerminateJobObject(c.state.job, 1)
		_ = windows.CloseHandle(c.state.job)
		c.state.job = 0
	}
}

// WatchParent is for a child, on a system that does not end it with its parent. Its job does.
func WatchParent() {}

func (c *Child) runningCPUTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	// After an error the times stay zero.
	_ = c.cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.GetProcessTimes(windows.Handle(process), &created, &exited, &kernel, &user)
	})
	duration := func(t windows.Filetime) time.Duration {
		return 100 * (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime))
	}
	return duration(kernel) + duration(user)
}

// exceptions gives each the name of the signal that it would be on other systems, so that records and baselines agree.
var exceptions = map[windows.NTStatus]Ending{
	windows.STATUS_ACCESS_VIOLATION:       {Signal: "SIGSEGV", Description: "access violation"},
	windows.STATUS_STACK_OVERFLOW:         {Signal: "SIGSEGV", Description: "stack overflow"},
	windows.STATUS_ILLEGAL_INSTRUCTION:    {Signal: "SIGILL", Description: "illegal instruction"},
	windows.STATUS_INTEGER_DIVIDE_BY_ZERO: {Signal: "SIGFPE", Description: "division by zero"},
	windows.STATUS_BREAKPOINT:             {Signal: "SIGTRAP", Description: "breakpoint"},
	windows.STATUS_HEAP_CORRUPTION:        {Signal: "SIGABRT", Description: "heap corruption"},
	windows.STATUS_STACK_BUFFER_OVERRUN:   {Signal: "SIGABRT", Description: "aborted"},
}

func endingOf(status uint32) Ending {
	if e, ok := exceptions[windows.NTStatus(status)]; ok {
		return e
	}
	return Ending{Status: int(status)}
}

// Ending says how a child that has exited did so.
func (c *Child) Ending() Ending {
	if c.cmd.ProcessState == nil {
		return Ending{Status: -1, Description: c.exit.Error()}
	}
	return endingOf(uint32(c.cmd.ProcessState.ExitCode()))
}

// Where a driver faults on one of Go's threads, the runtime prints pages of goroutines and registers from here on.
const faultDump = `(?m)^Exception (0x[0-9a-f]+) .*\nPC=\S+.*\n(signal arrived during external code execution\n)?`

func endingOfFault(match []string) Ending {
	status, _ := strconv.ParseUint(match[1], 0, 32) // the pattern has matched a number
	return endingOf(uint32(status))
}

// Inherited returns one of the files that the parent gave to [StartChild]. Programs that a driver starts, such as a
// linker, do not get it.
func Inherited(index int, name string) *os.File {
	handles := strings.Fields(os.Getenv(handlesVariable))
	if index >= len(handles) {
		return nil
	}
	handle, _ := strconv.ParseUint(handles[index], 10, 64) // the parent wrote a number
	windows.CloseOnExec(windows.Handle(handle))
	return os.NewFile(uintptr(handle), name)
}
