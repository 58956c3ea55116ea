package worker

import (
	"encoding/gob"
	"encoding/json"
	"io/fs"
	"os"
	"runtime"
	"sync"
	"syscall"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/early"
)

// A worker's pipes, after the three standard ones. Jobs come as gob, which keeps a file's name whatever its bytes;
// events go as JSON, which keeps a pointer to zero.
const (
	jobsFD = 3 + iota
	eventsFD
)

// ServeIfWorker returns at once in any other process. In a worker it runs the parent's jobs, and exits.
func ServeIfWorker(kernels fs.FS) {
	if os.Getenv(early.WorkerVariable) == "" {
		return
	}
	early.Wait()
	// Drivers start programs of their own, a linker for one, which must inherit none of this.
	_ = os.Unsetenv(early.WorkerVariable)
	syscall.CloseOnExec(jobsFD)
	syscall.CloseOnExec(eventsFD)
	runtime.LockOSThread() // a driver may keep state for each thread

	jobs, events := gob.NewDecoder(os.NewFile(jobsFD, "jobs")), json.NewEncoder(os.NewFile(eventsFD, "events"))
	var sending sync.Mutex
	tell := func(e event) {
		sending.Lock()
		defer sending.Unlock()
		if err := events.Encode(e); err != nil {
			panic("cannot report to the parent: " + err.Error())
		}
	}
	var setup Setup
	if jobs.Decode(&setup) != nil {
		os.Exit(1)
	}
	h := openHost(setup, kernels, tell)
	if h == nil {
		os.Exit(1)
	}
	for {
		var j job
		if jobs.Decode(&j) != nil {
			break
		}
		h.run(j)
	}
	h.session.Close()
	icd.Exit(0)
}
