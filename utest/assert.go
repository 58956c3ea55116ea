package utest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// Call is OCL_CALL: it ends the case if a call of the binding failed. It does not count as a check.
func Call(_ *T, err error) { harness.Must(err) }

// Must is [Call] for a call that returns a value: utest.Must(cl.Info(t.Device(), cl.DeviceName)).
func Must[V any](v V, err error) V {
	harness.Must(err)
	return v
}

// Own releases a handle that the case made with the binding when the case ends, and returns it. A queue is finished
// first.
func Own[H interface{ Release() error }](t *T, handle H) H {
	t.harness().Own(handle)
	if queue, ok := any(handle).(cl.Queue); ok {
		if Must(cl.Info(queue, cl.QueueProperties))&cl.QueueOnDevice == 0 {
			t.harness().Await(queue)
		}
	}
	return handle
}

// CreateUserEvent is OCL_CREATE_USER_EVENT. If the case ends before it sets the event, the event completes, so that
// no command waits for ever.
func CreateUserEvent(t *T) cl.Event {
	event := Own(t, Must(cl.CreateUserEvent(t.Context())))
	t.harness().Unblock(func() {
		status, err := cl.Info(event, cl.EventCommandExecutionStatus)
		t.harness().ReportCleanupError(err)
		if err != nil || status > cl.Complete {
			t.harness().ReportCleanupError(cl.SetUserEventStatus(event, cl.Complete))
		}
	})
	return event
}

// SetUserEventStatus is OCL_SET_USER_EVENT_STATUS.
func SetUserEventStatus(t *T, event cl.Event, status cl.ExecutionStatus) {
	Call(t, cl.SetUserEventStatus(event, status))
}

// Assert is OCL_ASSERT: it ends the case unless a condition holds.
func Assert(t *T, condition bool) { Assertf(t, condition, "assertion failed") }

// Assertf is OCL_ASSERTM: [Assert] with a message.
func Assertf(t *T, condition bool, format string, args ...any) {
	t.harness().Checked()
	if !condition {
		t.Fatalf(format, args...)
	}
}

// Expectf is [Assertf] that lets the case go on. It returns the condition.
func Expectf(t *T, condition bool, format string, args ...any) bool {
	t.harness().Checked()
	if !condition {
		t.Errorf(format, args...)
	}
	return condition
}

// Equal checks one value and lets the case go on. what names the value in the message.
func Equal[V comparable](t *T, what string, got, want V) bool {
	t.harness().Checked()
	if got != want {
		t.harness().Fail(result.Failure{Kind: result.WrongValue, What: what, Got: fmt.Sprint(got), Want: fmt.Sprint(want)})
	}
	return got == want
}

// CallOrSkip is [Call] for a case that uses a limit in full. If the driver has run out of memory or resources, which it
// may at any time, the case skips.
func CallOrSkip(t *T, err error) {
	if harness.IsShortage(err) {
		t.Skipf("needs more memory or resources than the driver has now: %v", err)
	}
	Call(t, err)
}

// ExpectError checks that a call failed with one of the statuses that the specification allows, and lets the case
// go on. what says what was wrong with the call.
func ExpectError(t *T, what string, err error, allowed ...cl.Status) bool {
	t.harness().Checked()
	if slices.ContainsFunc(allowed, func(s cl.Status) bool { return errors.Is(err, s) }) {
		return true
	}
	names := lo.Map(allowed, func(s cl.Status, _ int) string { return s.String() })
	f := result.Failure{Kind: result.WrongStatus, What: what, Got: result.Success, Want: strings.Join(names, " or ")}
	if call, ok := errors.AsType[*cl.CallError](err); ok {
		f.Call, f.Got, f.Log = call.Call, call.Err.Error(), call.Log
	} else if err != nil {
		f.Got = err.Error()

	}
	t.harness().Fail(f)
	return false
}
