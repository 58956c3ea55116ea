package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// DefaultTimeout is the time limit of a case that names none.
const DefaultTimeout = 2 * time.Minute

// exitGrace is how long a worker that is no longer needed may take to release the driver.
const exitGrace = 5 * time.Second

// A DeviceError says that no worker could get at the device.
type DeviceError struct {
	Reason   string
	NoDriver bool // there is no device at all, as against none that was asked for
}

func (e *DeviceError) Error() string { return e.Reason }

// A worker runs one case at a time, and replaces its process as need be.
type worker struct {
	*Runner
	link      link
	isolating string // the group whose shared build has killed a process
}

var (
	errTimeout = errors.New("timed out")
	errDied    = errors.New("died")
)

// await returns the next hello or result, and whether a shared build was then under way.
func (w *worker) await(ctx context.Context, limit time.Duration) (e event, building bool, err error) {
	var overdue <-chan time.Time
	if limit > 0 && !w.config.InProcess {
		overdue = time.After(limit)
	}
	for {
		select {
		case <-ctx.Done():
			return e, building, ctx.Err()
		case <-overdue:
			return e, building, errTimeout
		case e, alive := <-w.link.events():
			switch {
			case !alive:
				return e, building, errDied
			case e.Building != nil:
				building = *e.Building
			case e.Notice != "":
				w.notice(e.Notice)
			default:
				return e, building, nil
			}
		}
	}
}

func (w *worker) start(ctx context.Context) (*hello, error) {
	if w.config.InProcess {
		w.link = startThread(w.config.Setup, w.config.Kernels)
	} else if p, err := startProcess(w.config.Setup, w.config.WorkerArgs); err == nil {
		w.link = p
	} else {
		return nil, &DeviceError{Reason: "cannot start a worker: " + err.Error()}
	}
	e, _, err := w.await(ctx, max(DefaultTimeout, w.config.Timeout))
	if err == nil && e.Hello.Error == "" {
		if w.Device != (result.Device{}) && e.Hello.Device != w.Device {
			w.discard()
			return nil, &DeviceError{Reason: fmt.Sprintf("the device is gone: a new worker finds %v instead", e.Hello.Device)}
		}
		w.relay(w.link.output())
		return e.Hello, nil
	}
	failure := &DeviceError{Reason: "the driver hangs while it lists its devices"}
	output, exit := w.end(graceAfter(err))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil:
		failure.Reason, failure.NoDriver = e.Hello.Error, len(e.Hello.Survey.Devices) == 0 && w.config.Driver == ""
	case errors.Is(err, errDied):
		failure.Reason, output = explainDeath(exit, output)
		failure.Reason = "while the driver listed its devices, " + failure.Reason
	}
	w.relay(output)
	return nil, failure
}

// graceAfter lets a worker that is dying finish doing so, since its exit status tells the cause.
func graceAfter(err error) time.Duration {
	if errors.Is(err, errDied) {
		return exitGrace
	}
	return 0
}

// relay passes on what a driver printed outside any case.
func (w *worker) relay(output string) {
	if output = strings.TrimSpace(output); output != "" {
		w.notice("the driver printed:\n" + output)
	}
}

func (w *worker) end(grace time.Duration) (output string, exit error) {
	if w.link == nil {
		return "", nil
	}
	l := w.link
	w.link, exit = nil, l.stop(grace)
	return l.output(), exit
}

// discard kills a process that is not to be trusted with its own tidying.
func (w *worker) discard() { _, _ = w.end(0) }

func (w *worker) close() {
	if output, exit := w.end(exitGrace); exit == nil {
		w.relay(output)
	}
}

// run gives a case its result, whatever the driver does. It fails only if it is cancelled or can start no process.
func (w *worker) run(ctx context.Context, c *registry.Case) (result.Result, error) {
	if w.link == nil {
		if _, err := w.start(ctx); err != nil {
			return result.Result{}, err
		}
	}
	limit, start := cmp.Or(w.config.Timeout, c.Timeout, DefaultTimeout), time.Now()
	w.link.send(job{Name: c.Name, Group: c.Group, Origin: c.Origin, Isolate: w.isolating == c.Group})
	e, building, err := w.await(ctx, limit)
	var r result.Result
	if err == nil {
		r = *e.Result
		if r.Output = w.link.output(); e.Retire {
			w.discard()
		}
	} else {
		output, exit := w.end(graceAfter(err))
		switch {
		case ctx.Err() != nil:
			return r, ctx.Err()
		case building && w.isolating != c.Group: // another kernel of the program may be to blame
			w.isolating = c.Group
			return w.run(ctx, c)
		case errors.Is(err, errTimeout):
			r.Status, r.Message, r.Output = result.Timeout, fmt.Sprintf("no result after %v; --timeout sets the limit", limit), output
		default:
			r.Status = result.Crash
			r.Message, r.Output = explainDeath(exit, output)
		}
		r.Seconds = time.Since(start).Seconds()
	}
	r.Name, r.File, r.Index = c.Name, c.File, c.Index
	return r, nil
}
