// Package fakeworker plays the workers of a run, so that its policy can be tested without a driver.
package fakeworker

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/worker"
	"github.com/oclutest/oclutest/utest/cl"
)

// An Act is what a worker does with one assignment.
type Act string

// The acts.
const (
	Pass         Act = "pass"
	Fail         Act = "fail"
	Skip         Act = "skip"
	Crash        Act = "crash"
	Hang         Act = "hang"
	CrashInBuild Act = "crash in a build"

	HangInTools        Act = "hang in the offline tools"
	HangAfterTools     Act = "hang after the offline tools"
	FailAndHangInTools Act = "fail, and hang in the offline tools"
	// SlowTools spends 40 seconds in the tools and 40 in the driver, and passes. It is for the clock of testing/synctest.
	SlowTools Act = "slow offline tools"
)

// Workers start a fake for each connection.
type Workers struct {
	// Script has the acts of each case, one for each attempt; the last repeats. A case without any passes.
	Script map[string][]Act
	// Devices are the names of those that the fakes find, if there are several. A script may then have INDEX:CASE.
	Devices []string
	// Probe is what comes of a check of the device; by default it passes.
	Probe Act
	// MostWorkers, if not zero, is how many can start before the device is gone.
	MostWorkers int

	mu       sync.Mutex
	started  int
	assigned []worker.Assignment
}

// Device is the one that the fakes find.
var Device = result.Device{Name: "fake", Platform: "Fake", Driver: "1", Type: "gpu"}

// Started counts the workers so far.
func (w *Workers) Started() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.started
}

// Assigned lists the cases that the workers have been given, in order.
func (w *Workers) Assigned() []worker.Assignment {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.assigned)
}

// Connect starts a fake. Set it as the Connect of a [worker.Config].
func (w *Workers) Connect(setup worker.Setup) (worker.Link, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.started++
	hello := &worker.Hello{Device: Device}
	for i, name := range w.Devices {
		d := device.Info{Device: Device, Caps: new(cl.Caps)}
		d.Name, d.Index = name, i
		hello.Survey.Devices = append(hello.Survey.Devices, d)
	}
	if len(w.Devices) > 0 {
		d, err := hello.Survey.Pick(setup.Device)
		if hello.Device = d.Device; err != nil {
			hello.Error = err.Error()
		}
	}
	if w.MostWorkers != 0 && w.started > w.MostWorkers {
		hello.Error = "no device"
	}
	l := &link{workers: w, device: hello.Device.Index, events: make(chan worker.Event, 4)}
	l.events <- worker.Event{Hello: hello}
	return l, nil
}

func (w *Workers) next(a worker.Assignment, device int) Act {
	w.mu.Lock()
	defer w.mu.Unlock()
	if a.Task == worker.ProbeKernel && w.Probe != "" {
		return w.Probe
	}
	if a.Task != worker.RunCase {
		return Pass
	}
	if name := fmt.Sprint(device, ":", a.Name); w.Script[name] != nil {
		a.Name = name
	}
	attempt := lo.CountBy(w.assigned, func(earlier worker.Assignment) bool { return earlier.Name == a.Name })
	w.assigned = append(w.assigned, a)
	if acts := w.Script[a.Name]; len(acts) > 0 {
		return acts[min(attempt, len(acts)-1)]
	}
	return Pass
}

type link struct {
	workers *Workers
	device  int

	events chan worker.Event
	ending worker.Ending
}

func (l *link) Send(a worker.Assignment) {
	r := result.Result{Status: result.Pass, Launches: 1}
	switch l.workers.next(a, l.device) {
	case Fail:
		r.SetFailures([]result.Failure{{Kind: result.WrongValue, Got: "1", Want: "2"}}, 0)
	case Skip:
		r.Status = result.Skip
	case Hang:
		return
	case FailAndHangInTools:
		l.events <- worker.Event{Failure: &result.Failure{Kind: result.WrongValue, Got: "1", Want: "2"}}
		fallthrough
	case HangInTools:
		l.events <- worker.Event{Offline: new(true)}
		return
	case HangAfterTools:
		go l.useTools(time.Second)
		return
	case SlowTools:
		go func() {
			l.useTools(40 * time.Second)
			time.Sleep(40 * time.Second)
			l.events <- worker.Event{Result: &r}
		}()
		return
	case CrashInBuild:
		l.ending.InCall = true
		l.ending.Activity = harness.Activity{Call: "clBuildProgram", During: result.Building, Shared: !a.Isolate}
		fallthrough
	case Crash:
		l.ending.Ending = sys.Ending{Signal: "SIGSEGV", Description: "segmentation fault"}
		close(l.events)
		return
	}
	l.events <- worker.Event{Result: &r}
}

func (l *link) useTools(duration time.Duration) {
	l.events <- worker.Event{Offline: new(true)}
	time.Sleep(duration)
	l.events <- worker.Event{Offline: new(false)}
}

func (l *link) Events() <-chan worker.Event      { return l.events }
func (*link) Output() string                     { return "" }
func (l *link) Stop(time.Duration) worker.Ending { return l.ending }
