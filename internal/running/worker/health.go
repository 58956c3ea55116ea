package worker

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// A run must end, and a device that has stopped working is not the fault of every case after that. So results that may
// mean this are counted until a kernel runs again, and all but the first are held back. After enough of them the device is
// checked: if it works they are reported, and if not the run stops without them, so that --resume runs their cases again.
type health struct {
	suspicion int
	held      []result.Result
}

// checkAt is the suspicion at which the device is checked: after three hangs, or eighteen failures that cost no time.
const checkAt, hangWeight = 18, 6

// suspicionOf says how much a result looks like the work of a lost device.
func suspicionOf(r result.Result) int {
	shortage := func(f result.Failure) bool {
		return f.Kind == result.FailedSetUp || slices.ContainsFunc(harness.Shortages, func(s cl.Status) bool { return f.Got == s.String() })
	}
	switch {
	case r.Status == result.Timeout:
		return hangWeight
	case slices.ContainsFunc(r.Failures, shortage):
		return 1
	}
	return 0
}

// A LostDeviceError says that the device has stopped working in the middle of a run.
type LostDeviceError struct{ Reason string }

func (e *LostDeviceError) Error() string { return "the device does not work any more: " + e.Reason }

// deliver reports a case's result, now or later.
func (s *slot) deliver(ctx context.Context, r result.Result, plan Plan) (err error) {
	var due bool
	s.locked(func() {
		h, weight := &s.health, suspicionOf(r)
		switch {
		case weight > 0 && h.suspicion > 0:
			h.held = append(h.held, r)
		case r.Status == result.Pass && r.Launches > 0:
			err = cmp.Or(h.release(plan), plan.Report(r))
		default:
			err = plan.Report(r)
		}
		h.suspicion += weight
		due = weight > 0 && h.suspicion >= checkAt
	})
	if !due || err != nil {
		return err
	}

	task := ProbeTransfer
	if r.Status == result.Timeout {
		task = ProbeKernel
	}
	if !s.config.InProcess {
		s.end(0)
	}
	probe, err := s.ask(ctx, Assignment{Task: task}, s.ownLimit())
	s.locked(func() {
		switch {
		case errors.As(err, new(*DeviceError)):
			err, s.health.held = &LostDeviceError{err.Error()}, nil
		case err == nil && probe.Status.Failed():
			err, s.health.held = &LostDeviceError{"after case upon case had failed, so did the simplest check of it: " + probe.Message}, nil
		case err == nil:
			err = s.health.release(plan)
		}
	})
	return err
}

// release reports the results that were held, and begins to count afresh.
func (h *health) release(plan Plan) (err error) {
	for _, r := range h.held {
		if err == nil {
			err = plan.Report(r)
		}
	}
	*h = health{}
	return err
}
