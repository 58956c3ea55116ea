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
	"github.com/oclutest/oclutest/internal/core/sys"
)

// exitGrace is how long a worker that is no longer needed may take to release the driver.
const exitGrace = 5 * time.Second

// A DeviceError says that no worker could get at the device.
type DeviceError struct {
	Reason   string
	NoDriver bool // there is no device at all, as against none that was asked for
}

func (e *DeviceError) Error() string { return e.Reason }

// A slot runs one case at a time, and replaces its worker as need be.
type slot struct {
	*Pool
	link      Link
	isolating string // the group whose shared build has killed a worker
}

var (
	errTimeout = errors.New("timed out")
	errDied    = errors.New("died")
)

// await returns the next hello or result, and whether a shared build was then under way.
func (s *slot) await(ctx context.Context, limit time.Duration) (e Event, building bool, err error) {
	var overdue <-chan time.Time
	if limit > 0 && !s.config.InProcess {
		overdue = time.After(limit)
	}
	for {
		select {
		case <-ctx.Done():
			return e, building, ctx.Err()
		case <-overdue:
			return e, building, errTimeout
		case e, alive := <-s.link.Events():
			switch {
			case !alive:
				return e, building, errDied
			case e.Building != nil:
				building = *e.Building
			case e.Notice != "":
				s.notice(e.Notice)
			default:
				return e, building, nil
			}
		}
	}
}

func (s *slot) start(ctx context.Context) (*Hello, error) {
	link, err := s.config.connect()
	if err != nil {
		return nil, &DeviceError{Reason: "cannot start a worker: " + err.Error()}
	}
	s.link = link
	e, _, err := s.await(ctx, max(registry.DefaultTimeout, s.config.Timeout))
	if err == nil && e.Hello.Error == "" {
		if s.Device != (result.Device{}) && e.Hello.Device != s.Device {
			s.discard()
			return nil, &DeviceError{Reason: fmt.Sprintf("the device is gone: a new worker finds %v instead", e.Hello.Device)}
		}
		s.relay(s.link.Output())
		return e.Hello, nil
	}
	failure := &DeviceError{Reason: "the driver hangs while it lists its devices"}
	output, ending := s.end(graceAfter(err))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil:
		failure.Reason = e.Hello.Error
		failure.NoDriver = len(e.Hello.Survey.Devices) == 0 && s.config.Driver == ""
	case errors.Is(err, errDied):
		var crash result.Failure
		crash, output = crashOf(ending, output)
		failure.Reason = "while the driver listed its devices, " + crash.Text
	}
	s.relay(output)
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
func (s *slot) relay(output string) {
	output = strings.TrimSpace(output)
	if output != "" {
		s.notice("the driver printed:\n" + output)
	}
}

func (s *slot) end(grace time.Duration) (output string, ending sys.Ending) {
	link := s.link
	if link == nil {
		return "", ending
	}
	s.link = nil
	ending = link.Stop(grace)
	return link.Output(), ending
}

// discard kills a worker that is not to be trusted with its own tidying.
func (s *slot) discard() { _, _ = s.end(0) }

func (s *slot) close() {
	if output, ending := s.end(exitGrace); ending == (sys.Ending{}) {
		s.relay(output)
	}
}

// run gives a case its result, whatever the driver does. It fails only if it is cancelled or can start no worker.
func (s *slot) run(ctx context.Context, c *registry.Case) (r result.Result, err error) {
	if s.link == nil {
		if _, err := s.start(ctx); err != nil {
			return r, err
		}
	}
	limit := cmp.Or(s.config.Timeout, c.Timeout, registry.DefaultTimeout)
	start := time.Now()
	s.link.Send(Assignment{Name: c.Name, Group: c.Group, Origin: c.Origin, Isolate: s.isolating == c.Group})
	e, building, err := s.await(ctx, limit)

	if err == nil {
		r = *e.Result
		r.Output = s.link.Output()
		if e.Retire {
			s.discard()
		}
	} else {
		output, ending := s.end(graceAfter(err))
		failure := result.Failure{Kind: result.Hung, Text: fmt.Sprintf("no result after %v; --timeout sets the limit", limit)}
		switch {
		case ctx.Err() != nil:
			return r, ctx.Err()
		case building && s.isolating != c.Group: // another kernel of the program may be to blame
			s.isolating = c.Group
			return s.run(ctx, c)
		case errors.Is(err, errDied):
			failure, output = crashOf(ending, output)
		}
		r.SetFailures([]result.Failure{failure}, 0)
		r.Output, r.Seconds = output, time.Since(start).Seconds()
	}
	r.Name, r.File, r.Index = c.Name, c.File, c.Index
	return r, nil
}
