package worker

import (
	"encoding/gob"
	"encoding/json"
	"io/fs"
	"os"
	"runtime"
	"sync"

	"github.com/oclutest/oclutest/internal/core/sys"
)

// workerVariable marks a process as a worker.
const workerVariable = "OCLUTEST_WORKER"

// The files that a worker inherits. Assignments come as gob, which keeps a file's name whatever its bytes; events go as
// JSON, which keeps a pointer to zero.
const (
	assignmentsFile = iota
	eventsFile
	activityFile
)

// ServeIfWorker returns at once in any other process. In a worker it runs the parent's assignments, and exits.
func ServeIfWorker(kernels fs.FS) {
	if os.Getenv(workerVariable) == "" {
		return
	}
	_ = os.Unsetenv(workerVariable) // a program that the driver starts is no worker
	runtime.LockOSThread()          // a driver may keep state for each thread

	sys.WatchParent()

	in := gob.NewDecoder(sys.Inherited(assignmentsFile, "assignments"))
	out := json.NewEncoder(sys.Inherited(eventsFile, "events"))
	var sending sync.Mutex
	var sent int
	tell := func(e Event) {
		sending.Lock()
		defer sending.Unlock()
		sent++
		e.Serial = sent
		if err := out.Encode(e); err != nil {
			panic("cannot report to the parent: " + err.Error())
		}
	}
	assignments := func(yield func(Assignment) bool) {
		for {
			var a Assignment
			if in.Decode(&a) != nil || !yield(a) {
				return
			}
		}
	}
	var setup Setup
	if in.Decode(&setup) != nil || !serve(setup, kernels, assignments, tell, sys.Inherited(activityFile, "activity")) {
		os.Exit(1)
	}
	sys.Exit(0)
}
