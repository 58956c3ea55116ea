package sys

import (
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// A Library is a shared library that has been loaded.
type Library uintptr

// A Frame is a place in native code.
type Frame struct {
	Library string // the file's name; empty in code that was made at run time
	Offset  string // from the library's start, "+0x1234", or from a symbol, "name+0x12"
}

// A Child is another process of this program. It gets no Ctrl-C, and does not outlive its parent.
type Child struct {
	cmd    *exec.Cmd
	exited chan struct{}
	exit   error
	state  childState //nolint:unused // only Windows has any
}

// CPUTime returns the processor time of all the child's threads, or zero if that cannot be known.
func (c *Child) CPUTime() time.Duration {
	select {
	case <-c.exited:
		if state := c.cmd.ProcessState; state != nil {
			return state.UserTime() + state.SystemTime()
		}
		return 0
	default:
		return c.runningCPUTime()
	}
}

// Exited is closed when the child has ended.
func (c *Child) Exited() <-chan struct{} { return c.exited }

// An Ending is how a process ended. The zero value is an exit with status 0.
type Ending struct {
	Status      int
	Signal      string // such as SIGSEGV; empty for an exit
	Description string // of the signal
}

// RuntimeFault finds in a child's output that Go's runtime has ended it for a fault in a driver's code. It returns that
// fault, and what was printed before the runtime's report.
func RuntimeFault(output string) (fault Ending, before string, found bool) {
	match := regexp.MustCompile(faultDump).FindStringSubmatch(output)
	if match == nil {
		return Ending{}, output, false
	}
	before, _, _ = strings.Cut(output, match[0])
	return endingOfFault(match), before, true
}
