package api

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A notice is what an event callback was given, and the event's status at that time.
type notice struct {
	event         cl.Event
	given, actual cl.ExecutionStatus
}

// callbackStates are in the order of their values, in which a later state is a smaller one.
var callbackStates = []string{"CL_COMPLETE", "CL_RUNNING", "CL_SUBMITTED"}

// watch registers two callbacks for each state, and returns a function that checks that each was called.
func watch(t *utest.T, event cl.Event) (notices []chan notice, check func()) {
	const copies = 2
	states := callbackStates
	if !t.Has(openCL20) { // the text of OpenCL 1.2 contradicts itself on the other two
		states = states[:1]
	}
	for state := range states {
		calls := make(chan notice, copies)
		notices = append(notices, calls)
		for range copies {
			utest.Call(t, cl.SetEventCallback(event, cl.ExecutionStatus(state), func(e cl.Event, given cl.ExecutionStatus) {
				actual, _ := cl.Info(e, cl.EventCommandExecutionStatus) // other cases check this query
				calls <- notice{e, given, actual}
			}))
		}
	}
	return notices, func() {
		for state, name := range states {
			t.Part(name, func() {
				for range copies {
					n := receive(t, "the callback", notices[state])
					utest.Equal(t, "the callback's event", n.event, event)
					utest.Equal(t, "the callback's status, which is the one it was registered for", n.given, cl.ExecutionStatus(state))
					utest.Expectf(t, int(n.actual) <= state, "the callback ran while the command had status %d", n.actual)
				}
			})
		}
	}
}

func callbacksOfACommand(t *utest.T) {
	l, gate := newLedger(t), utest.CreateUserEvent(t)
	event := l.advance(t.Queue(), gate)
	notices, check := watch(t, event)
	utest.Equal(t, "CL_COMPLETE callbacks before the command could start", len(notices[cl.Complete]), 0)
	openGate(t, gate, event)
	l.check("the result")
	check()
}

// lateCallbacks registers callbacks when the command is already past their states.
func lateCallbacks(t *utest.T) {
	l := newLedger(t)
	event := l.advance(t.Queue())
	l.check("the result")
	_, check := watch(t, event)
	check()
}

// callbackOpensGate completes a user event from the callback of a command on another queue.
func callbackOpensGate(t *utest.T) {
	l, other := newLedger(t), newQueue(t, 0)
	first, second := utest.CreateUserEvent(t), utest.CreateUserEvent(t)
	leader := l.advance(other, first)
	l.advance(t.Queue(), second)
	opened := make(chan error, 1)
	utest.Call(t, cl.SetEventCallback(leader, cl.Complete, func(cl.Event, cl.ExecutionStatus) {
		opened <- cl.SetUserEventStatus(second, cl.Complete)
	}))
	openGate(t, first, leader)
	utest.Call(t, cl.Finish(other))
	utest.Call(t, receive(t, "the callback", opened))
	l.check("the result")
}
