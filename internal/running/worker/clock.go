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
