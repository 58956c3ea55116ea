package api

import (
	"slices"
	"sync"
	"time"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.HelperFile() }

// items is the global size wherever a case has no reason for another, since some drivers compile for each size.
const items = 512

// A trackedBuffer is a buffer and what it must hold if its commands run in the order in which the case enters them.
type trackedBuffer struct {
	t      *utest.T
	kernel cl.Kernel
	buffer *utest.Buffer[uint32]
	want   []uint32
}

func newTrackedBuffer(t *utest.T) *trackedBuffer {
	utest.CreateKernel(t, "api/advance")
	want := randomWords(t, items)
	l := &trackedBuffer{t, t.Kernel(), utest.CreateBufferFrom(t, cl.MemReadWrite, want, utest.NoGuards), want}
	utest.SetArg(t, 0, l.buffer)
	return l
}

// launch enqueues the kernel without entering it. A trackedBuffer has a kernel object of its own, so threads may call this.
func (l *trackedBuffer) launch(q cl.Queue, key uint32, wait ...cl.Event) cl.Event {
	utest.Call(l.t, cl.SetKernelArg(l.kernel, 1, key))
	return eventOf(l.t, func(e *cl.Event) error {
		return cl.EnqueueNDRangeKernel(q, l.kernel, nil, []int{items}, nil, wait, e)
	})
}

func (l *trackedBuffer) advance(q cl.Queue, wait ...cl.Event) cl.Event {
	key := l.t.Rand().Uint32()
	batch.Advance(l.want, key)
	return l.launch(q, key, wait...)
}

// rewrite enqueues a write of new contents, and does not wait for it.
func (l *trackedBuffer) rewrite(q cl.Queue, wait ...cl.Event) cl.Event {
	data := randomWords(l.t, items)
	l.want = slices.Clone(data)
	return eventOf(l.t, func(e *cl.Event) error {
		return cl.EnqueueWriteBuffer(q, l.buffer.Mem(), false, 0, data, wait, e)
	})
}

// check reads through the case's own queue, so the commands of any other must have ended.
func (l *trackedBuffer) check(what string) bool {
	return utest.CheckBuffer(l.t, what, l.buffer, l.want)
}

// eventOf enqueues a command and returns its event, which lasts until the case ends.
func eventOf(t *utest.T, enqueue func(*cl.Event) error) cl.Event {
	var event cl.Event
	utest.Call(t, enqueue(&event))
	if event == 0 {
		t.Fatalf("the command was enqueued, but its event is null")
	}
	return utest.Own(t, event)
}

func statusOf(event cl.Event) cl.ExecutionStatus {
	return utest.Must(cl.Info(event, cl.EventCommandExecutionStatus))
}

func expectComplete(t *utest.T, when string, events ...cl.Event) {
	for i, event := range events {
		status := statusOf(event)
		utest.Expectf(t, status == cl.Complete, "%s, command %d has status %d, want CL_COMPLETE", when, i, status)
	}
}

// headStart is how long a driver gets to run a command that it should hold back. A right one passes at any length.
const headStart = 5 * time.Millisecond

// openGate checks that commands which depend on a user event have not started, and then completes that event.
func openGate(t *utest.T, gate cl.Event, held ...cl.Event) {
	var queues []cl.Queue
	for _, event := range held {
		if q := utest.Must(cl.Info(event, cl.EventCommandQueue)); q != 0 && !slices.Contains(queues, q) {
			queues = append(queues, q)
		}
	}
	// Nothing says that clFlush returns while a command cannot be issued, so it gets a thread of its own.
	var flushing sync.WaitGroup
	failures := make([]error, len(queues))
	flushing.Go(func() {
		for i, q := range queues {
			failures[i] = cl.Flush(q)
		}
	})
	time.Sleep(headStart)
	for i, event := range held {
		status := statusOf(event)
		utest.Expectf(t, status == cl.Queued || status == cl.Submitted,
			"command %d has status %d while it depends on an unset user event, want CL_QUEUED or CL_SUBMITTED", i, status)
	}
	utest.SetUserEventStatus(t, gate, cl.Complete)
	flushing.Wait()
	for _, err := range failures {
		utest.Call(t, err)
	}
}

// How long a case waits for what must happen in the end. Only a failure takes that long.
const (
	overdue  = 2 * time.Second  // for a callback whose cause has already come about
	patience = 30 * time.Second // for what takes work, such as a build
)

// receive waits for a value that a callback sends.
func receive[V any](t *utest.T, what string, from <-chan V, limit time.Duration) (v V) {
	select {
	case v = <-from:
	case <-time.After(limit):
		t.Fatalf("%s was not called within %v", what, limit)
	}
	return v
}
