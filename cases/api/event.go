package api

import (
	"errors"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerEvent, "api") }

func registerEvent() {
	for _, e := range commands {
		utest.Register("api/event/command/"+e.name, e.followEvent, utest.Needs(e.requirements()...), utest.Group("api/event"))
	}
	for name, body := range map[string]func(*utest.T){
		"user":               userEvent,
		"gate":               gatedCommands,
		"several_gates":      severalGates,
		"across_queues":      acrossQueues,
		"released_early":     releasedEvent,
		"failed_gate":        failedGate,
		"profiling":          profiledLaunches,
		"profiling_duration": profiledDuration,
	} {
		utest.Register("api/event/"+name, body, utest.Needs(openCL12))
	}
}

// followEvent holds a command behind a user event, and checks what its own event says before and after.
func (e entryPoint) followEvent(t *utest.T) {
	s, gate := newCallObjects(t), utest.CreateUserEvent(t)
	s.flags = cl.QueueProfilingEnable
	event := s.enqueueAfter(e, []cl.Event{gate})
	answers(t, "CL_EVENT_COMMAND_TYPE", event, cl.EventCommandType, e.command)
	answers(t, "CL_EVENT_COMMAND_QUEUE", event, cl.EventCommandQueue, s.queue())
	answers(t, "CL_EVENT_CONTEXT", event, cl.EventContext, t.Context())
	counted(t, "CL_EVENT_REFERENCE_COUNT", event, cl.EventReferenceCount)
	t.Part("held", func() { openGate(t, gate, event) })
	utest.Call(t, cl.WaitForEvents(event))
	expectComplete(t, "after clWaitForEvents", event)
	t.Part("profiling", func() { timesOf(t, event) })
	s.checkLaunched(e)
}

// timesOf returns when a finished command started and ended, and checks that all its times are in order.
func timesOf(t *utest.T, event cl.Event) (start, end uint64) {
	queries := []cl.Query[cl.Profiling, uint64]{
		cl.ProfilingCommandQueued, cl.ProfilingCommandSubmit, cl.ProfilingCommandStart, cl.ProfilingCommandEnd,
	}
	if t.Has(openCL20) {
		queries = append(queries, cl.ProfilingCommandComplete)
	}
	times := lo.Map(queries, func(q cl.Query[cl.Profiling, uint64], _ int) uint64 { return ask(t, cl.Profiling(event), q) })
	utest.Expectf(t, slices.IsSorted(times), "the times from CL_PROFILING_COMMAND_QUEUED on are out of order: %v", times)
	return times[2], times[3]
}

func userEvent(t *utest.T) {
	event := utest.CreateUserEvent(t)
	answers(t, "CL_EVENT_COMMAND_TYPE", event, cl.EventCommandType, cl.CommandUser)
	answers(t, "CL_EVENT_COMMAND_QUEUE", event, cl.EventCommandQueue, 0)
	answers(t, "CL_EVENT_CONTEXT", event, cl.EventContext, t.Context())
	answers(t, "first_status", event, cl.EventCommandExecutionStatus, cl.Submitted)
	utest.SetUserEventStatus(t, event, cl.Complete)
	utest.Call(t, cl.WaitForEvents(event))
	answers(t, "last_status", event, cl.EventCommandExecutionStatus, cl.Complete)
}

// gatedCommands holds a write behind a user event. On an in-order queue that holds all after it.
func gatedCommands(t *utest.T) {
	l, q, gate := newTrackedBuffer(t), t.Queue(), utest.CreateUserEvent(t)
	events := []cl.Event{l.rewrite(q, gate), l.advance(q)}
	var mapped []byte
	events = append(events, eventOf(t, func(e *cl.Event) (err error) {
		mapped, err = cl.EnqueueMapBuffer(q, l.buffer.Mem(), false, cl.MapRead, 0, 4*items, nil, e)
		return err
	}))
	openGate(t, gate, events...)
	utest.Call(t, cl.WaitForEvents(events...))
	expectComplete(t, "after clWaitForEvents", events...)
	utest.Compare(t, "the map", utest.View[uint32](mapped), l.want)
	utest.Call(t, cl.EnqueueUnmapMemObject(q, l.buffer.Mem(), mapped, nil, nil))
}

// severalGates checks that a command waits for every event of its list, whichever is the last to complete.
func severalGates(t *utest.T) {
	l := newTrackedBuffer(t)
	for last := range 3 {
		gates := lo.Times(3, func(int) cl.Event { return utest.CreateUserEvent(t) })
		// A list may name an event twice, and is the application's again once the call has returned.
		wait := append(slices.Clone(gates), gates[0])
		event := l.advance(t.Queue(), wait...)
		clear(wait)
		for _, gate := range lo.Without(gates, gates[last]) {
			utest.SetUserEventStatus(t, gate, cl.Complete)
		}
		openGate(t, gates[last], event)
		l.check("the result")
	}
}

// acrossQueues chains launches through eight queues, with only their events to order them.
func acrossQueues(t *utest.T) {
	l, gate := newTrackedBuffer(t), utest.CreateUserEvent(t)
	queues := lo.Times(8, func(int) cl.Queue { return newQueue(t, 0) })
	events := []cl.Event{gate}
	for _, q := range queues {
		events = append(events, l.advance(q, gate, events[len(events)-1]))
	}
	openGate(t, gate, events[1:]...)
	got := make([]uint32, items)
	utest.Call(t, cl.EnqueueReadBuffer(t.Queue(), l.buffer.Mem(), true, 0, got, events[1:], nil))
	utest.Compare(t, "the result of the chain", got, l.want)
}

// releasedEvent gives up an event while its command is pending and another waits for it.
func releasedEvent(t *utest.T) {
	l, other, gate := newTrackedBuffer(t), newQueue(t, 0), utest.CreateUserEvent(t)
	data := randomWords(t, items)
	copy(l.want, data)
	var write cl.Event
	utest.Call(t, cl.EnqueueWriteBuffer(other, l.buffer.Mem(), false, 0, data, []cl.Event{gate}, &write))
	launch := l.advance(t.Queue(), write)
	utest.Call(t, write.Release())
	utest.SetUserEventStatus(t, gate, cl.Complete)
	utest.Call(t, cl.Flush(other))
	utest.Call(t, cl.WaitForEvents(launch))
	l.check("the result")
}

// doomed returns a user event and a command that waits for it, for a case that ends the first with an error. What
// becomes of the context is then up to the driver, so they have their own, and nothing is asked of the releases.
func doomed(t *utest.T) (gate, held cl.Event) {
	c := hostapi.CreateContext(t, t.Device())
	q, m := utest.Must(cl.CreateCommandQueue(c, t.Device(), 0)), utest.Must(cl.CreateBuffer(c, cl.MemReadWrite, 128, nil))
	gate = utest.Must(cl.CreateUserEvent(c))
	utest.Call(t, cl.EnqueueCopyBuffer(q, m, m, 0, 64, 64, []cl.Event{gate}, &held))
	t.Cleanup(func() {
		if err := errors.Join(held.Release(), gate.Release(), m.Release(), q.Release(), c.Release()); err != nil {
			t.Logf("after the failure: %v", err)
		}
	})
	return gate, held
}

// failedGate checks that a user event with a negative status terminates the commands that wait for it.
func failedGate(t *utest.T) {
	gate, held := doomed(t)
	utest.SetUserEventStatus(t, gate, -77)
	answers(t, "user_status", gate, cl.EventCommandExecutionStatus, -77)
	t.Advisory("once a command is terminated, calls that use its context are implementation-defined (Event Objects)", func() {
		t.Part("wait", func() {
			utest.ExpectError(t, "a wait for the terminated command", cl.WaitForEvents(held), cl.ExecStatusErrorForEventsInWaitList)
		})
		satisfies(t, "command_status", held, cl.EventCommandExecutionStatus, "a negative status",
			func(s cl.ExecutionStatus) bool { return s < 0 })
	})
}

func profiledLaunches(t *utest.T) {
	l, q := newTrackedBuffer(t), newQueue(t, cl.QueueProfilingEnable)
	events := lo.Times(8, func(int) cl.Event { return l.advance(q) })
	utest.Call(t, cl.Finish(q))
	l.check("the result")
	var lastEnd uint64
	for i, event := range events {
		start, end := timesOf(t, event)
		utest.Expectf(t, start >= lastEnd, "on an in-order queue, launch %d started at %d, before the last ended at %d",
			i, start, lastEnd)
		lastEnd = end
	}
}

// profiledDuration checks that the times are nanoseconds, against a delay that the host measures from both sides.
func profiledDuration(t *utest.T) {
	const delay = 20 * time.Millisecond
	l, q := newTrackedBuffer(t), newQueue(t, cl.QueueProfilingEnable)
	begin := time.Now()
	first := l.advance(q)
	utest.Call(t, cl.Finish(q))
	time.Sleep(delay)
	second := l.advance(q)
	utest.Call(t, cl.Finish(q))
	outer := time.Since(begin)
	l.check("the result")

	_, end := timesOf(t, first)
	start, _ := timesOf(t, second)
	// Two clocks may drift, so only an error such as the wrong unit fails.
	gap, tick := time.Duration(start-end), time.Duration(hostapi.DeviceInfo(t, cl.DeviceProfilingTimerResolution))
	utest.Expectf(t, delay/2-tick <= gap && gap <= 2*outer+tick,
		"the device counted %v between two launches; the host counted at least %v and at most %v", gap, delay, outer)
}
