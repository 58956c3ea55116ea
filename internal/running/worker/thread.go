package worker

import (
	"io/fs"
	"runtime"
	"time"

	"github.com/oclutest/oclutest/internal/core/sys"
)

// thread is a worker inside this process, for a debugger.
type thread struct {
	assignments chan Assignment
	events      chan Event
}

func startThread(setup Setup, kernels fs.FS) Link {
	t := &thread{assignments: make(chan Assignment, 1), events: make(chan Event)}
	tell := func(e Event) {
		e.Damaged, e.Bloated = false, false // there is no other process to be had
		t.events <- e
	}
	sys.FailOnExit("the driver called exit in the middle of the run", 1)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(t.events)
		serve(setup, kernels, t.receive, tell, nil)
	}()
	return t
}

func (t *thread) receive(yield func(Assignment) bool) {
	for a := range t.assignments {
		if !yield(a) {
			return
		}
	}
}

func (t *thread) Send(a Assignment)    { t.assignments <- a }
func (t *thread) Events() <-chan Event { return t.events }
func (*thread) Output() string         { return "" }

func (t *thread) Stop(grace time.Duration) Ending {
	close(t.assignments)
	if grace > 0 {
		drain(t.events)
	}
	return Ending{}
}
