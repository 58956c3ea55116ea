package api

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerWaits, "api") }

// The data that is read afterwards cannot show that a wait has returned too soon. These cases hold a command behind a
// user event that another thread completes, and look at the moment of the return.
func registerWaits() {
	for _, w := range waysToWait() {
		declare("wait/"+w.name, w.check, w.rule, w.what+" ends only when all of up to 1,100 earlier commands have completed")
	}
	for _, e := range commands {
		options := []utest.Option{utest.Needs(e.needs...), utest.Group("api/wait"), withKernel(e.kernel("")), skipsWithout(e.skips...)}
		declare("wait/long_list/"+e.name, e.waitsForLongList, e.name,
			e.name+" waits for the one unset event in a wait list of up to 1,100, wherever it is", options...)
		if strings.Contains(e.name, "Write") {
			// In older texts, a blocking write has only to take its copy of the data.
			options = append(options, utest.Needs(openCL30))
		}
		if slices.Contains(e.parameterNames(), "blocking") {
			declare("wait/blocking/"+e.name, e.blocks, e.name,
				"a blocking "+e.name+" returns only after its wait list and the commands before it", options...)
		}
	}
	declare("wait/user_events", waitForUserEvents, "clWaitForEvents", "clWaitForEvents waits for the one unset user event among up to 1,100")
	declare("wait/several_queues", waitAcrossQueues, "clWaitForEvents", "clWaitForEvents waits for the commands of 40 queues, whichever is held")
}

// A timedGate is a user event that another thread completes, shortly after it is started.
type timedGate struct {
	cl.Event
	t       *utest.T
	opened  atomic.Bool
	opening sync.WaitGroup
	err     error
}

func newTimedGate(t *utest.T) *timedGate {
	g := &timedGate{Event: utest.CreateUserEvent(t), t: t}
	t.Cleanup(g.opening.Wait)
	return g
}

func (g *timedGate) start() {
	g.opening.Go(func() {
		time.Sleep(2 * headStart)
		g.opened.Store(true)
		g.err = cl.SetUserEventStatus(g.Event, cl.Complete)
	})
}

func (g *timedGate) wait() {
	g.opening.Wait()
	utest.Call(g.t, g.err)
}

// expectOpened follows at once a call that had to wait for the gate.
func (g *timedGate) expectOpened(what string) {
	utest.Expectf(g.t, g.opened.Load(), "%s ended before the user event that it depends on was set", what)
}

// A heldPlace is the place of the one thing that is held, among several.
type heldPlace struct{ held, count int }

func (p heldPlace) String() string { return fmt.Sprintf("number %d of %d", p.held+1, p.count) }

// A driver may stop taking commands while many wait, so only few follow the one that is held.
func heldPlaces() []heldPlace { return []heldPlace{{0, 1}, {0, 300}, {20, 40}, {1099, 1100}, {1, 2}} }

// A wayToWait returns when all of a queue's commands have completed.
type wayToWait struct {
	name, rule, what string
	inOrderOnly      bool
	wait             func(t *utest.T, q cl.Queue, events []cl.Event)
}

func waysToWait() []wayToWait {
	waitFor := func(t *utest.T, enqueue func(*cl.Event) error) { utest.Call(t, cl.WaitForEvents(eventOf(t, enqueue))) }
	read := func(t *utest.T, q cl.Queue, _ []cl.Event) {
		utest.Call(t, cl.EnqueueReadBuffer(q, newBuffer(t, 0, 4, nil), true, 0, make([]byte, 4), nil, nil))
	}
	return []wayToWait{
		{"finish", "clFinish", "clFinish", false, func(t *utest.T, q cl.Queue, _ []cl.Event) { utest.Call(t, cl.Finish(q)) }},
		{"all_events", "clWaitForEvents", "clWaitForEvents on every event", false, func(t *utest.T, _ cl.Queue, events []cl.Event) {
			utest.Call(t, cl.WaitForEvents(events...))
		}},
		{"last_event", "clWaitForEvents", "clWaitForEvents on an in-order queue's last event", true, func(t *utest.T, _ cl.Queue, events []cl.Event) {
			utest.Call(t, cl.WaitForEvents(events[len(events)-1]))
		}},
		{"read", "clEnqueueReadBuffer", "a blocking read of another buffer", true, read},
		{"marker", "clEnqueueMarkerWithWaitList", "a marker without a list", false, func(t *utest.T, q cl.Queue, _ []cl.Event) {
			waitFor(t, func(e *cl.Event) error { return cl.EnqueueMarkerWithWaitList(q, nil, e) })
		}},
		{"barrier", "clEnqueueBarrierWithWaitList", "a read after a barrier without a list", false, func(t *utest.T, q cl.Queue, _ []cl.Event) {
			utest.Call(t, cl.EnqueueBarrierWithWaitList(q, nil, nil))
			read(t, q, nil)
		}},
		{"clEnqueueMarker", "clEnqueueMarker", "OpenCL 1.1's marker", false, func(t *utest.T, q cl.Queue, _ []cl.Event) {
			waitFor(t, func(e *cl.Event) error { return cl.Call("clEnqueueMarker", cl.Word(q), cl.Pointer(e)) })
		}},
		{"clEnqueueBarrier", "clEnqueueBarrier", "a read after OpenCL 1.1's barrier", false, func(t *utest.T, q cl.Queue, _ []cl.Event) {
			utest.Call(t, cl.Call("clEnqueueBarrier", cl.Word(q)))
			read(t, q, nil)
		}},
		{
			"clEnqueueWaitForEvents", "clEnqueueWaitForEvents", "a read after clEnqueueWaitForEvents on another queue", false,
			func(t *utest.T, q cl.Queue, events []cl.Event) {
				utest.Call(t, cl.Flush(q))
				utest.Call(t, cl.Call("clEnqueueWaitForEvents", cl.Word(t.Queue()), cl.Word(len(events)), cl.Slice(events)))
				read(t, t.Queue(), nil)
			},
		},
		{"poll", "clFlush", "polling the last event after clFlush", true, func(t *utest.T, q cl.Queue, events []cl.Event) {
			utest.Call(t, cl.Flush(q))
			pollUntilComplete(t, "clFlush", events[len(events)-1])
		}},
		{"callback", "clSetEventCallback", "a wait for the last event's callback", true, func(t *utest.T, q cl.Queue, events []cl.Event) {
			calls := listen(t, events[len(events)-1], cl.Complete, 1)
			utest.Call(t, cl.Flush(q))
			receive(t, "the callback", calls, patience)
		}},
	}
}

func (w wayToWait) check(t *utest.T) {
	t.IndependentPart("in_order", func() { w.checkOn(t, newQueue(t, 0)) })
	if !w.inOrderOnly && hasOutOfOrder(t) {
		t.IndependentPart("out_of_order", func() { w.checkOn(t, newQueue(t, outOfOrder)) })
	}
}

// checkOn uses one queue again and again. The commands are reads, whose effect needs no further call to be seen.
func (w wayToWait) checkOn(t *utest.T, q cl.Queue) {
	source := storage{flags: cl.MemCopyHostPtr}.create(t)
	for _, p := range heldPlaces() {
		gate, got := newTimedGate(t), make([]byte, p.count)
		events := lo.Times(p.count, func(i int) cl.Event {
			return eventOf(t, func(e *cl.Event) error {
				return cl.EnqueueReadBuffer(q, source.mem, false, i, got[i:i+1], lo.Ternary(i == p.held, []cl.Event{gate.Event}, nil), e)
			})
		})
		gate.start()
		w.wait(t, q, events)
		what := fmt.Sprintf("with command %v held, the wait", p)
		gate.expectOpened(what)
		utest.Compare(t, "the reads after "+what, slices.Clone(got), source.want[:p.count])
		// A callback says nothing of the statuses of other events.
		if w.name != "callback" {
			expectComplete(t, what, events[0], events[p.held], events[p.count-1])
		}
		gate.wait()
		utest.Call(t, cl.WaitForEvents(events...))
	}
}

// gateAmong returns a list of complete events, with the gate in one place.
func gateAmong(complete []cl.Event, gate cl.Event, p heldPlace) []cl.Event {
	events := slices.Clone(complete[:p.count])
	events[p.held] = gate
	return events
}

func longListPlaces() []heldPlace { return []heldPlace{{0, 1100}, {17, 40}, {1099, 1100}} }

// completeEvents repeats some, since it is the list's length that matters, and an event takes three calls.
func completeEvents(t *utest.T) []cl.Event {
	return slices.Repeat(lo.Times(110, func(int) cl.Event { return completeEvent(t, t.Context()) }), 10)
}

func waitForUserEvents(t *utest.T) {
	complete := completeEvents(t)
	for _, p := range longListPlaces() {
		gate := newTimedGate(t)
		gate.start()
		utest.Call(t, cl.WaitForEvents(gateAmong(complete, gate.Event, p)...))
		gate.expectOpened(fmt.Sprint("the wait for event ", p))
		gate.wait()
	}
}

func waitAcrossQueues(t *utest.T) {
	queues := lo.Times(40, func(int) cl.Queue { return newQueue(t, 0) })
	for _, held := range []int{0, 1, len(queues) - 1} {
		gate := newTimedGate(t)
		events := lo.Map(queues, func(q cl.Queue, i int) cl.Event {
			return eventOf(t, func(e *cl.Event) error {
				return cl.EnqueueMarkerWithWaitList(q, lo.Ternary(i == held, []cl.Event{gate.Event}, nil), e)
			})
		})
		gate.start()
		utest.Call(t, cl.WaitForEvents(events...))
		gate.expectOpened(fmt.Sprint("the wait with queue ", held, " held"))
		expectComplete(t, "after clWaitForEvents", events...)
		gate.wait()
	}
}

// enqueueAfter makes the command's valid call with a wait list, and without blocking.
func (s *callObjects) enqueueAfter(e entryPoint, wait []cl.Event) cl.Event {
	return eventOf(s.t, func(event *cl.Event) error {
		replaced := with{"num_events": word(len(wait)), "wait_list": list(wait...), "new_event": pointerTo(event)}
		if slices.Contains(e.parameterNames(), "blocking") {
			replaced["blocking"] = null
		}
		return s.call(e, replaced)
	})
}

func pointerTo[V any](p *V) argument { return func(*callObjects) cl.Arg { return cl.Pointer(p) } }

func (e entryPoint) waitsForLongList(t *utest.T) {
	complete := completeEvents(t)
	for _, p := range longListPlaces() {
		t.IndependentPart(fmt.Sprintf("%d_of_%d", p.held+1, p.count), func() {
			s, gate := newCallObjects(t), utest.CreateUserEvent(t)
			wait := gateAmong(complete, gate, p)
			event := s.enqueueAfter(e, wait)
			copy(wait, complete) // the list is the application's again
			openGate(t, gate, event)
			pollUntilComplete(t, "clFlush", event)
			s.checkLaunched(e)
		})
	}
}

func (e entryPoint) blocks(t *utest.T) {
	for _, name := range []string{"wait_list", "earlier_command"} {
		t.IndependentPart(name, func() {
			s, gate := newCallObjects(t), newTimedGate(t)
			// This is the last argument to be made, so the gate's time starts with the call.
			replaced := with{"new_event": func(*callObjects) cl.Arg {
				if name == "earlier_command" {
					utest.Call(t, cl.EnqueueMarkerWithWaitList(s.queue(), []cl.Event{gate.Event}, nil))
				}
				gate.start()
				return cl.Arg{}
			}}
			if name == "wait_list" {
				replaced["num_events"], replaced["wait_list"] = word(1), list(gate.Event)
			}
			utest.Call(t, s.call(e, replaced))
			gate.expectOpened("the blocking call")
			gate.wait()
		})
	}
}
