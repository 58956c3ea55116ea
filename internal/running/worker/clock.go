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
// worker is a process, its case has a limit on that time, and the system tells it while the process runs.
func (s *slot) measureCPU() func() time.Duration {
	var start time.Duration
	p, ok := s.link.(*process)
	if ok && s.cpuLimit != 0 {
		start = p.child.CPUTime()
	}
	if start == 0 {
		return func() time.Duration { return 0 }
	}
	return func() time.Duration { return max(0, p.child.CPUTime()-start) }
}

// watchCPU returns a channel that is closed once the worker has used its case's limit of processor time, from now on.
// Unlike a limit on the time that passes, that means the same on a busy machine.
func (s *slot) watchCPU() (exhausted <-chan error, stop func()) {
	if s.cpuLimit == 0 {
		return nil, func() {}
	}
	const tick, leastWork = 100 * time.Millisecond, 30 * time.Millisecond
	done := make(chan error, 1)
	ctx, stop := context.WithCancel(context.Background())
	used, limit, idleLimit := s.measureCPU(), s.cpuLimit, s.idleLimit()
	go func() {
		var idle, usedBefore time.Duration
		for now := used(); now < limit; now = used() {
			// Ticks are counted, so that the time for which the run is stopped is not.
			if idle += tick; now-usedBefore > leastWork {
				idle, usedBefore = 0, now
			}
			if idle > idleLimit && now > 0 {
				done <- errIdle
				return
			}
			select {
			case <-time.After(tick):
			case <-ctx.Done():
				return
			}
		}
		done <- errCPULimit
	}()
	return done, stop
}

// idleLimit is for how long a case that has a limit on processor time may use next to none. A deadlock would never
// reach that limit.
func (s *slot) idleLimit() time.Duration { return max(10*time.Second, s.cpuLimit/4).Round(time.Second) }

// A toolClock measures the time that a worker spends in the offline tools, which is not the driver's.
type toolClock struct {
	running int // a case may build on several threads
	since   time.Time
	spent   time.Duration
}

func (c *toolClock) note(begun bool) {
	if c.running > 0 {
		c.spent += time.Since(c.since)
	}
	c.since = time.Now()
	if begun {
		c.running++
	} else {
		c.running--
	}
}

// blame returns errToolsSlow in place of the error of a limit, if the tools are at work.
func (c *toolClock) blame(err error) error {
	if c.running > 0 {
		return errToolsSlow
	}
	return err
}
