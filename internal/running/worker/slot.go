package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/offline"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/setting"
)

// A DeviceError says that no worker could get at the device.
type DeviceError struct {
	Reason   string
	NoDriver bool // there is no device at all, as against none that was asked for
}

func (e *DeviceError) Error() string { return e.Reason }

// A slot keeps one worker alive, and replaces it as need be.
type slot struct {
	*Pool
	link     Link
	lastCase *registry.Case // that this worker has run
	bloated  bool
	warnings []string // of the assignment that is under way

	cpuLimit     time.Duration // of the case that is running; zero for none
	dropLaunches bool          // the case that is running was not selected
	// incidents are what has gone wrong outside any case, and has not been reported yet.
	incidents []incident
}

// A reply is what came of an assignment, whatever the driver did.
type reply struct {
	result.Result
	builds harness.BuildOutcome
	// diedInSharedBuild says that the crash or the hang may be due to another case's kernel.
	diedInSharedBuild bool
	diedInOwnBuild    bool
	// crashedIn is the part without which the case can go on in another worker, if there is one.
	crashedIn harness.Omissible
}

var (
	errTimeout  = errors.New("timed out")
	errCPULimit = errors.New("used up its processor time")
	errIdle     = errors.New("stopped using the processor")
	errDied     = errors.New("died")

	errToolsSlow = &offline.Error{Tool: "clang or llvm-spirv", Why: "the case's time ran out while they were at work"}
)

// await returns the next hello or result, and the failures that came before it. The driver gets the whole of the
// limit, however long the offline tools take.
func (s *slot) await(ctx context.Context, limit time.Duration) (last Event, failures []result.Failure, err error) {
	if s.config.InProcess {
		limit = noLimit
	}
	overdue, stop := after(limit)
	defer func() { stop() }()
	var tools toolClock
	exhausted, stopWatching := s.watchCPU()
	defer stopWatching()
	for {
		select {
		case err := <-exhausted:
			return last, failures, tools.blame(err)
		case <-ctx.Done():
			return last, failures, ctx.Err()
		case <-overdue:
			if tools.running > 0 || tools.spent == 0 {
				return last, failures, tools.blame(errTimeout)
			}
			stop()
			overdue, stop = after(tools.spent)
			tools.spent = 0
		case e, alive := <-s.link.Events():
			switch {
			case !alive:
				return last, failures, errDied
			case e.Failure != nil:
				failures = append(failures, *e.Failure)
			case e.Warning != "":
				s.warnings = append(s.warnings, e.Warning)
			case e.Offline != nil:
				tools.note(*e.Offline)
			case e.Notice != "":
				s.notice(e.Notice)
			default:
				return e, failures, nil
			}
		}
	}
}

// startLimit is how long a driver may take to list its devices. One that has done so before gets at least the default,
// since several workers start at once.
func (s *slot) startLimit() time.Duration {
	least := 2 * time.Second
	if s.Device != (result.Device{}) {
		least = registry.DefaultTimeout
	}
	if s.config.Timeout < 0 {
		return noLimit
	}
	return max(least, cmp.Or(s.config.Timeout, registry.DefaultTimeout))
}

func (s *slot) start(ctx context.Context) (*Hello, error) {
	link, err := s.config.connect()
	if err != nil {
		return nil, &DeviceError{Reason: "cannot start a worker: " + err.Error()}
	}
	s.link, s.lastCase = link, nil
	first := s.Device == result.Device{}
	e, _, err := s.await(ctx, s.startLimit())
	if err == nil && e.Hello.Error == "" {
		if !first && e.Hello.Device != s.Device {
			s.end(0)
			return nil, &DeviceError{Reason: fmt.Sprintf("a new worker finds %v in the device's place", e.Hello.Device)}
		}
		s.relay(s.link.Output())
		return e.Hello, nil
	}
	failure := &DeviceError{Reason: fmt.Sprintf("the driver has not listed its devices after %v; %s sets the limit", s.startLimit(), setting.Name("timeout"))}
	output, ending := s.end(graceAfter(err))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil:
		failure.Reason = e.Hello.Error
		failure.NoDriver = first && len(e.Hello.Survey.Devices)+len(e.Hello.Survey.Problems) == 0 && s.config.Driver == ""
	case errors.Is(err, errDied):
		var crash result.Failure
		crash, output = ending.crash(output)
		failure.Reason = "while the driver listed its devices, " + crash.Text
	}
	s.relay(output)
	return nil, failure
}

// graceAfter lets a worker that is dying finish doing so, since its exit status tells the cause.
func graceAfter(err error) time.Duration {
	if errors.Is(err, errDied) {
		return 5 * time.Second
	}
	return 0
}

// relay passes on what a driver printed outside any case.
func (s *slot) relay(output string) {
	if output = strings.TrimSpace(output); output != "" {
		s.notice("the driver printed:\n" + output)
	}
}

// end stops the worker, if there is one, without asking it to release anything.
func (s *slot) end(grace time.Duration) (output string, ending Ending) {
	link := s.link
	if link == nil {
		return "", ending
	}
	s.link = nil
	ending = link.Stop(grace)
	return link.Output(), ending
}

// ask gives the worker an assignment. It fails only if it is cancelled, or can start no worker.
func (s *slot) ask(ctx context.Context, a Assignment, limit time.Duration) (r reply, err error) {
	if s.link == nil {
		if _, err := s.start(ctx); err != nil {
			return r, err
		}
	}
	start, cpuTime := time.Now(), s.measureCPU()
	s.warnings = nil
	s.link.Send(a)
	e, failures, err := s.await(ctx, limit)
	if err == nil {
		r.Result, r.builds = *e.Result, e.Builds
		r.CPU = cpuTime()
		r.Output = s.link.Output()
		s.bloated = e.Bloated
		if e.Damaged {
			s.end(0)
		}
		return r, nil
	}

	output, ending := s.end(graceAfter(err))
	if ctx.Err() != nil {
		return r, ctx.Err()
	}
	r.Warnings = s.warnings
	if errors.Is(err, errToolsSlow) {
		r.Status, r.Message = result.Skip, err.Error()
		if len(failures) > 0 {
			r.SetFailures(failures, 0)
			r.Notes = []string{err.Error()}
		}
		r.Output, r.Seconds, r.CPU = output, time.Since(start).Seconds(), cpuTime()
		return r, nil
	}
	last := ending.hang(limit)
	switch {
	case errors.Is(err, errDied):
		last, output = ending.crash(output)
		r.crashedIn = ending.Activity.Omissible
	case errors.Is(err, errIdle):
		last.Text = fmt.Sprintf("no result, and no use of the processor for %v", s.idleLimit())
	case errors.Is(err, errCPULimit):
		last.Text = fmt.Sprintf("no result after %v of processor time", s.cpuLimit.Round(100*time.Millisecond))
	}
	r.SetFailures(append(failures, last), 0)
	r.Output, r.Seconds, r.CPU = output, time.Since(start).Seconds(), cpuTime()
	r.diedInSharedBuild = ending.InCall && ending.Activity.Shared
	r.diedInOwnBuild = (last.During == result.Building || last.Call == "clCreateKernel") && !r.diedInSharedBuild
	return r, nil
}

// run gives a case its result.
func (s *slot) run(ctx context.Context, c *registry.Case, isolate bool, crashed ...string) (reply, error) {
	release, err := s.reserve(ctx, c)
	if shortage, ok := errors.AsType[memoryShortage](err); ok {
		return reply{Result: result.Result{Name: c.Name, Status: result.Skip, Message: shortage.Error()}}, nil
	}
	if err != nil {
		return reply{}, err
	}
	defer release()

	limit := cmp.Or(s.config.Timeout, c.Timeout, registry.DefaultTimeout)
	if s.link == nil { // before the limit on processor time, which is not for the driver's start
		if _, err := s.start(ctx); err != nil {
			return reply{}, err
		}
	}
	s.cpuLimit = c.CPULimit
	a := Assignment{Name: c.Name, Origin: c.Origin, Parts: c.Parts, Isolate: isolate, Crashed: crashed, DropLaunches: s.dropLaunches}
	r, err := s.ask(ctx, a, limit)
	s.cpuLimit = 0
	r.Result = r.Narrowed(c.Parts)
	r.Name, r.File, r.Index = c.Name, c.File, c.Index
	s.lastCase = c
	if s.bloated {
		s.close(ctx)
	}
	return r, err
}
