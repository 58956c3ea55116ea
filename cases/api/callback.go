package api

import (
	"time"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerCallback, "api") }

func registerCallback() {
	needs := utest.Needs(openCL11)
	utest.Register("api/callback/pending", callbacksOfAPendingCommand, needs)
	utest.Register("api/callback/late", lateCallbacks, needs)
	utest.Register("api/callback/terminated", callbackOfATerminatedCommand, needs)
	utest.Register("api/callback/opens_gate", callbackOpensGate, needs)
	// The way to fail this one is a deadlock, and it builds nothing.
	utest.Register("api/callback/queries_event", callbackQueriesItsEvent, needs, utest.Timeout(10*time.Second))
}

// A notice is what an event callback was given.
type notice struct {
	event  cl.Event
	status cl.ExecutionStatus
}

// listen registers callbacks for a state.
func listen(t *utest.T, event cl.Event, state cl.ExecutionStatus, n int) chan notice {
	calls := make(chan notice, n)
	for range n {
		utest.Call(t, cl.SetEventCallback(event, state, func(e cl.Event, s cl.ExecutionStatus) { calls <- notice{e, s} }))
	}
	return calls
}

// watch registers two callbacks for each state. It returns the calls for CL_COMPLETE, and the check that all came.
func watch(t *utest.T, event cl.Event) (completions chan notice, check func()) {
	states := []string{cl.Complete: "CL_COMPLETE", cl.Running: "CL_RUNNING", cl.Submitted: "CL_SUBMITTED"}
	if !t.Has(openCL12) {
		states = states[:1]
	}
	var calls []chan notice
	for state := range states {
		calls = append(calls, listen(t, event, cl.ExecutionStatus(state), 2))
	}
	return calls[cl.Complete], func() {
		for state, name := range states {
			t.Part(name, func() {
				for range cap(calls[state]) {
					n := receive(t, "the callback", calls[state], overdue)
					utest.Equal(t, "the callback's event", n.event, event)
					utest.Equal(t, "the callback's status, which is the one it was registered for", n.status, cl.ExecutionStatus(state))
				}
			})
		}
	}
}

func callbacksOfAPendingCommand(t *utest.T) {
	l, gate := newTrackedBuffer(t), utest.CreateUserEvent(t)
	event := l.advance(t.Queue(), gate)
	completions, check := watch(t, event)
	utest.Equal(t, "CL_COMPLETE callbacks before the command could start", len(completions), 0)
	openGate(t, gate, event)
	utest.Call(t, cl.WaitForEvents(event))
	l.check("the result")
	check()
}

// lateCallbacks registers callbacks when the command is already past their states.
func lateCallbacks(t *utest.T) {
	l := newTrackedBuffer(t)
	event := l.advance(t.Queue())
	utest.Call(t, cl.WaitForEvents(event))
	l.check("the result")
	_, check := watch(t, event)
	check()
}

func callbackOfATerminatedCommand(t *utest.T) {
	gate, held := doomed(t)
	calls := listen(t, held, cl.Complete, 1)
	utest.SetUserEventStatus(t, gate, -77)
	t.Logf("the wait gave %v", cl.WaitForEvents(held))
	status := receive(t, "the CL_COMPLETE callback of the terminated command", calls, overdue).status
	utest.Expectf(t, status < 0, "the callback got the status %d, want a negative one", status)
}

// callbackOpensGate completes a user event from the callback of a command on another queue.
func callbackOpensGate(t *utest.T) {
	l, other := newTrackedBuffer(t), newQueue(t, 0)
	first, second := utest.CreateUserEvent(t), utest.CreateUserEvent(t)
	leader := l.advance(other, first)
	l.advance(t.Queue(), second)
	opened := make(chan error, 1)
	utest.Call(t, cl.SetEventCallback(leader, cl.Complete, func(cl.Event, cl.ExecutionStatus) {
		opened <- cl.SetUserEventStatus(second, cl.Complete)
	}))
	openGate(t, first, leader)
	utest.Call(t, cl.WaitForEvents(leader))
	utest.Call(t, receive(t, "the callback", opened, patience))
	l.check("the result")
}

// callbackQueriesItsEvent calls clGetEventInfo from a callback, where only blocking calls are barred.
func callbackQueriesItsEvent(t *utest.T) {
	gate, m := utest.CreateUserEvent(t), newBuffer(t, 0, 4, nil)
	event := eventOf(t, func(e *cl.Event) error {
		return cl.EnqueueWriteBuffer(t.Queue(), m, false, 0, []uint32{1}, []cl.Event{gate}, e)
	})
	var status cl.ExecutionStatus
	asked := make(chan error, 1)
	utest.Call(t, cl.SetEventCallback(event, cl.Complete, func(e cl.Event, _ cl.ExecutionStatus) {
		var err error
		status, err = cl.Info(e, cl.EventCommandExecutionStatus)
		asked <- err
	}))
	utest.SetUserEventStatus(t, gate, cl.Complete)
	utest.Call(t, cl.WaitForEvents(event))
	utest.Call(t, receive(t, "the callback", asked, overdue))
	utest.Equal(t, "the event's status in its CL_COMPLETE callback", status, cl.Complete)
}
