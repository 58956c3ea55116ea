package api

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerTermination, "api") }

func registerTermination() {
	declare("event/failed_first", failedBeforeEnqueue, "clSetUserEventStatus", "a command does not run if an event in its wait list has already failed")
	declare("event/failed_chain", failedChain, "clSetUserEventStatus", "when a user event fails, the first of a chain of commands that wait for it does not run")
	declare("error/failed_event", blockOnFailedEvent, "clEnqueueReadBuffer",
		"each blocking command, and clWaitForEvents, returns CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST for an event that has failed",
		utest.OnTopic(utest.InvalidCall), utest.Group("api/event"))
	declare("callback/chain", callbacksOpenLaterGates, "clSetEventCallback",
		"on one queue, the callback of each of 20 commands completes the user event that the next one waits for")
}

// A forfeit is a context in which a command will be terminated. What the driver does with it afterwards is its own
// affair, so nothing in it is released, and the next case gets a new process.
type forfeit struct {
	t       *utest.T
	context cl.Context
	queue   cl.Queue
	buffer  cl.Mem
	gate    cl.Event
}

const forfeitSize = 64

func newForfeit(t *utest.T) forfeit {
	t.ReplaceWorker()
	c := hostapi.CreateContext(t, t.Device())
	return forfeit{
		t: t, context: c, queue: utest.Must(cl.CreateCommandQueue(c, t.Device(), 0)), gate: utest.Must(cl.CreateUserEvent(c)),
		buffer: utest.Must(cl.CreateBuffer(c, cl.MemCopyHostPtr, forfeitSize, slices.Repeat([]byte{1}, forfeitSize))),
	}
}

func (f forfeit) fail() { utest.Call(f.t, cl.SetUserEventStatus(f.gate, -77)) }

// expectUnread gives reads that must not run the time to do so. A flush may never return, so it has a thread of its own.
func (f forfeit) expectUnread(got []byte, queues ...cl.Queue) {
	for _, q := range queues {
		go func() { _ = cl.Flush(q) }() // its status is implementation-defined
	}
	time.Sleep(40 * headStart)
	utest.Compare(f.t, "the destination of the reads", got, make([]byte, len(got)))
}

func failedBeforeEnqueue(t *utest.T) {
	f, got := newForfeit(t), make([]byte, 4)
	f.fail()
	if err := cl.EnqueueReadBuffer(f.queue, f.buffer, false, 0, got, []cl.Event{f.gate}, new(cl.Event)); err != nil {
		t.Logf("the read was refused: %v", err)
	}
	f.expectUnread(got, f.queue)
}

func failedChain(t *utest.T) {
	f, got := newForfeit(t), make([]byte, 8)
	queues := lo.Times(len(got), func(int) cl.Queue { return utest.Must(cl.CreateCommandQueue(f.context, t.Device(), 0)) })
	last := f.gate
	for i, q := range queues {
		utest.Call(t, cl.EnqueueReadBuffer(q, f.buffer, false, 0, got[i:i+1], []cl.Event{last}, &last))
	}
	f.fail()
	f.expectUnread(got[:1], queues...)
	t.Advisory("only the commands that wait for the user event itself are said to be terminated", func() {
		utest.Compare(t, "the destination of the later reads", got[1:], make([]byte, len(got)-1))
	})
}

// blockOnFailedEvent fails the event first, so that no command has been terminated when the call is made.
func blockOnFailedEvent(t *utest.T) {
	host, rect, pixel := hostMemory(t, forfeitSize, 0), cl.Rect{Region: [3]int{4, 1, 1}}, [3]int{1, 1, 1}
	limit := overdue
	refuses := func(name string, prepare func(f forfeit, wait []cl.Event) func() error) {
		t.IndependentPart(name, func() {
			f := newForfeit(t)
			call, result := prepare(f, []cl.Event{f.gate}), make(chan error, 1)
			f.fail()
			go func() { result <- call() }()
			select {
			case err := <-result:
				utest.ExpectError(t, "a failed event in the wait list", err, cl.ExecStatusErrorForEventsInWaitList)
			case <-time.After(limit):
				limit = overdue / 40 // a driver that hangs in one is likely to in all
				t.Errorf("%s has not returned, though the event in its wait list has failed", name)
			}
		})
	}
	refuses("clWaitForEvents", func(_ forfeit, wait []cl.Event) func() error {
		return func() error { return cl.WaitForEvents(wait...) }
	})
	onBuffer := func(name string, call func(q cl.Queue, m cl.Mem, wait []cl.Event) error) {
		refuses(name, func(f forfeit, wait []cl.Event) func() error {
			return func() error { return call(f.queue, f.buffer, wait) }
		})
	}
	onBuffer("clEnqueueReadBuffer", func(q cl.Queue, m cl.Mem, wait []cl.Event) error {
		return cl.EnqueueReadBuffer(q, m, true, 0, host, wait, nil)
	})
	onBuffer("clEnqueueWriteBuffer", func(q cl.Queue, m cl.Mem, wait []cl.Event) error {
		return cl.EnqueueWriteBuffer(q, m, true, 0, host, wait, nil)
	})
	onBuffer("clEnqueueReadBufferRect", func(q cl.Queue, m cl.Mem, wait []cl.Event) error {
		return cl.EnqueueReadBufferRect(q, m, true, rect, host, wait, nil)
	})
	onBuffer("clEnqueueWriteBufferRect", func(q cl.Queue, m cl.Mem, wait []cl.Event) error {
		return cl.EnqueueWriteBufferRect(q, m, true, rect, host, wait, nil)
	})
	onBuffer("clEnqueueMapBuffer", func(q cl.Queue, m cl.Mem, wait []cl.Event) error {
		return lo.T2(cl.EnqueueMapBuffer(q, m, true, cl.MapRead, 0, 4, wait, nil)).B
	})

	onImage := func(name string, call func(q cl.Queue, m cl.Mem, wait []cl.Event) error) {
		refuses(name, func(f forfeit, wait []cl.Event) func() error {
			image := utest.Must(cl.CreateImage(f.context, 0, plainFormat, plainImage, nil))
			return func() error { return call(f.queue, image, wait) }
		})
	}
	if t.Has(utest.Images) {
		onImage("clEnqueueReadImage", func(q cl.Queue, m cl.Mem, wait []cl.Event) error {
			return cl.EnqueueReadImage(q, m, true, [3]int{}, pixel, 0, 0, host, wait, nil)
		})
		onImage("clEnqueueWriteImage", func(q cl.Queue, m cl.Mem, wait []cl.Event) error {
			return cl.EnqueueWriteImage(q, m, true, [3]int{}, pixel, 0, 0, host, wait, nil)
		})
		onImage("clEnqueueMapImage", func(q cl.Queue, m cl.Mem, wait []cl.Event) error {
			return lo.T2(cl.EnqueueMapImage(q, m, true, cl.MapRead, [3]int{}, pixel, wait, nil)).B
		})
	}

	onSVM := func(name string, call func(q cl.Queue, memory []byte, wait []cl.Event) error) {
		refuses(name, func(f forfeit, wait []cl.Event) func() error {
			memory := utest.Must(cl.SVMAlloc(f.context, cl.MemReadWrite, forfeitSize, 0))
			return func() error { return call(f.queue, memory, wait) }
		})
	}
	if hasSVM(t) {
		onSVM("clEnqueueSVMMemcpy", func(q cl.Queue, memory []byte, wait []cl.Event) error {
			return cl.EnqueueSVMMemcpy(q, true, memory, host, wait, nil)
		})
		onSVM("clEnqueueSVMMap", func(q cl.Queue, memory []byte, wait []cl.Event) error {
			return cl.EnqueueSVMMap(q, true, cl.MapRead, memory, wait, nil)
		})
	}
}

// callbacksOpenLaterGates is how a runtime above OpenCL runs a host function between two commands.
func callbacksOpenLaterGates(t *utest.T) {
	const rounds = 20
	source := storage{}.create(t)
	for _, kind := range []string{"reads", "barriers"} {
		t.IndependentPart(kind, func() {
			q, got, opened := newQueue(t, 0), make([]byte, rounds), make(chan error, rounds)
			var wait []cl.Event
			var last cl.Event
			for i := range rounds {
				last = eventOf(t, func(e *cl.Event) error {
					if kind == "barriers" {
						utest.Call(t, cl.EnqueueBarrierWithWaitList(q, wait, nil))
						utest.Call(t, cl.EnqueueReadBuffer(q, source.mem, false, i, got[i:i+1], nil, nil))
						return cl.EnqueueBarrierWithWaitList(q, nil, e)
					}
					return cl.EnqueueReadBuffer(q, source.mem, false, i, got[i:i+1], wait, e)
				})
				gate := utest.CreateUserEvent(t)
				utest.Call(t, cl.SetEventCallback(last, cl.Complete, func(cl.Event, cl.ExecutionStatus) {
					opened <- cl.SetUserEventStatus(gate, cl.Complete)
				}))
				wait = []cl.Event{gate}
			}
			// A driver that is stuck gets its user events when the case ends, and its flush then returns.
			var flushing sync.WaitGroup
			flushing.Go(func() { _ = cl.Flush(q) }) // a failure shows in the callbacks
			t.Cleanup(flushing.Wait)
			for i := range rounds {
				utest.Call(t, receive(t, fmt.Sprint("the callback of command ", i), opened, 3*overdue))
			}
			utest.Call(t, cl.WaitForEvents(last))
			utest.Compare(t, "the reads", got, source.want[:rounds])
		})
	}
}
