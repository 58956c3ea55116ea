// Package early shortens a start: a worker's drivers load while the cases register themselves.
// The registry imports it, which puts its init function before that of any case.
package early

import (
	"os"
	"runtime"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// WorkerVariable marks a process as a worker.
const WorkerVariable = "OCLUTEST_WORKER"

// The values of WorkerVariable.
const (
	Registered = "registered" // the run tests a registered driver
	Named      = "named"      // it names a library, and no other may be loaded
)

var started chan func()

// ballast puts the first garbage collection after the registrations, which leave no garbage. It is never touched, so
// it takes no memory.
var ballast []byte

func init() {
	ballast = make([]byte, 8<<20)
	runtime.KeepAlive(ballast)
	if os.Getenv(WorkerVariable) != Registered {
		return
	}
	started = make(chan func(), 1)
	restore := icd.SaveFaultHandlers()
	go func() {
		_, _ = cl.GetPlatformIDs() // the worker asks again, and reports the error
		started <- restore
	}()
}

// Wait returns once the drivers have started, with Go's handlers of faults back in place. A worker calls it once.
func Wait() {
	if started != nil {
		(<-started)()
	}
}
