package sys

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func ownProgram() string {
	// This name still stands for the running binary after a rebuild has replaced the file.
	const running = "/proc/self/exe"
	if self, err := os.Executable(); err == nil && sameFile(self, running) {
		return self
	}
	return running
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && (errB != nil || os.SameFile(infoA, infoB))
}

func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// WatchParent is for a child, on a system that does not end it with its parent. Linux does.
func WatchParent() {}

func (c *Child) runningCPUTime() time.Duration {
	const scheduled = 2 // the clock that clock_getcpuclockid names
	var t unix.Timespec
	if unix.ClockGettime(int32(^c.cmd.Process.Pid<<3|scheduled), &t) != nil {
		return 0
	}
	return time.Duration(t.Nano())
}
