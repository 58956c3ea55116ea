package cl

import "github.com/oclutest/oclutest/internal/core/icd"

// CreateUserEvent is clCreateUserEvent.
func CreateUserEvent(c Context) (Event, error) {
	return Create[Event]("clCreateUserEvent", Word(c))
}

// SetUserEventStatus is clSetUserEventStatus.
func SetUserEventStatus(e Event, status ExecutionStatus) error {
	return Call("clSetUserEventStatus", Word(e), Word(status))
}

// WaitForEvents is clWaitForEvents.
func WaitForEvents(events ...Event) error {
	return Call("clWaitForEvents", Word(len(events)), Slice(events))
}

// SetEventCallback is clSetEventCallback. f runs on a thread of the driver's choice.
func SetEventCallback(e Event, when ExecutionStatus, f func(Event, ExecutionStatus)) error {
	var function, key Arg
	if f != nil {
		function, key = icd.Callback(2, func(event, status uintptr) { f(Event(event), ExecutionStatus(status)) })
	}
	return Call("clSetEventCallback", Word(e), Word(when), function, key)
}

// EnqueueMarkerWithWaitList is clEnqueueMarkerWithWaitList.
func EnqueueMarkerWithWaitList(q Queue, wait []Event, event *Event) error {
	return enqueue("clEnqueueMarkerWithWaitList", wait, event, Word(q))
}

// EnqueueBarrierWithWaitList is clEnqueueBarrierWithWaitList.
func EnqueueBarrierWithWaitList(q Queue, wait []Event, event *Event) error {
	return enqueue("clEnqueueBarrierWithWaitList", wait, event, Word(q))
}
