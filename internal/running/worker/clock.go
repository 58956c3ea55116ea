package worker

import (
	"context"
	"time"
)

// noLimit is a time limit that never ends.
const noLimit time.Duration = -1

// after returns a channel that is closed once this process has been running for so long. Time in which it was stopped, as
// by Ctrl-Z or a machine's sleep, does not count: it heard nothing from its workers then.
func after(limit time.Duration) (overdue <-chan struct{}, stop func()) {
	done := make(chan struct{})
	ctx, stop := context.WithCancel(context.Background())
	if limit < 0 {
		return done, stop
	}
	const steps = 20
	go func() {
		for range steps {
			select {
			case <-time.After(limit / steps):
			case <-ctx.Done():
				return
			}
		}
		close(done)
	}()
	return done, stop
}

// measureCPU returns a function that says how much processor time the worker has used since now. That is zero unless the
// worker is a process, and its case has a limit on that time.
func (s *slot) measureCPU() func() time.Duration {
	p, ok := s.link.(*process)
	if !ok || s.cpuLimit == 0 {
		return func() time.Duration { return 0 }
	}
	start := p.child.CPUTime()
	return func() time.Duration { return max(0, p.child.CPUTime()-start) }
}

// watchCPU returns a channel that is closed once the worker has used its case's limit of processor time, from now on.
// Unlike a limit on the time that passes, that means the same on a busy machine.
func (s *slot) watchCPU() (exhausted <-chan struct{}, stop func()) {
	if s.cpuLimit == 0 {
		return nil, func() {}
	}
	done := make(chan struct{})
	ctx, stop := context.WithCancel(context.Background())
	used, limit := s.measureCPU(), s.cpuLimit
	go func() {
		for used() < limit {
			select {
			case <-time.After(100 * time.Millisecond):
			case <-ctx.Done():
				return
			}
		}
		close(done)
	}()
	return done, stop
}
