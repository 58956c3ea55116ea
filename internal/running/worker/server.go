package worker

import (
	"io"
	"io/fs"
	"iter"
	"os"
	"runtime/debug"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/running/device"
)

// A server runs cases in the process that has loaded the driver.
type server struct {
	session      *harness.Session
	resolver     registry.Resolver
	activity     *activityWriter
	warnedOfMode bool

	tell func(Event)
}

// serve finds the device, says hello, and runs each assignment. It reports false if there was no device.
func serve(setup Setup, kernels fs.FS, assignments iter.Seq[Assignment], tell func(Event), activity *os.File) bool {
	survey, err := device.List(setup.Driver)
	var info device.Info
	if err == nil {
		info, err = survey.Pick(setup.Device)
	}
	sys.FlushStdio()
	if err != nil {
		tell(Event{Hello: &Hello{Survey: survey, Error: err.Error()}})
		return false
	}
	s := &server{session: harness.NewSession(info.Handle(), info.Caps, kernels, setup.Options), tell: tell}
	s.session.OnNotice = func(text string) { tell(Event{Notice: text}) }
	s.activity = &activityWriter{file: activity, tell: tell}
	s.session.Observer = s.activity
	if activity != nil {
		if setup.Dir != "" {
			_ = sys.ChangeFolder(setup.Dir) // it only keeps a driver's litter out of the user's folder
		}
		if _, err := activity.Seek(activitySize, io.SeekStart); err == nil {
			sys.TraceCrashes(activity)
		}
	}
	for _, text := range survey.Problems {
		tell(Event{Notice: text})
	}
	if doubt := s.session.Doubt(); doubt != "" {
		tell(Event{Notice: doubt})
	}
	tell(Event{Hello: &Hello{Survey: survey, Device: info.Device, Caps: s.session.Caps}})

	for a := range assignments {
		s.activity.forget()
		e := s.do(a)
		sys.FlushStdio()
		tell(e)
	}
	return true
}

func (s *server) do(a Assignment) Event {
	switch a.Task {
	case ReleasePrograms:
		return Event{Result: new(s.session.ReleasePrograms())}
	case CloseSession:
		return Event{Result: new(s.session.Close())}
	case ProbeTransfer, ProbeKernel:
		return Event{Result: new(s.session.Probe(a.Task == ProbeKernel)), Damaged: true}
	}
	c, err := s.resolver.Resolve(a.Origin, a.Name)
	if err != nil {
		var r result.Result
		r.SetFailures([]result.Failure{harness.FailureOf(err)}, 0)
		return Event{Result: &r}
	}
	s.session.Isolate = a.Isolate
	setup := harness.Setup{Parts: a.Parts, Crashed: a.Crashed}
	if a.DropLaunches {
		setup.Fault.Kind = harness.DropLaunches
	}
	outcome := s.session.Run(c.Name, c.Run, setup)
	if c.Memory != nil {
		debug.FreeOSMemory() // another worker is about to count on it
	}
	if icd.ChangedFloatingPointMode() && !s.warnedOfMode {
		s.warnedOfMode = true
		s.tell(Event{Notice: "the driver changes the floating-point mode of the thread that calls it; that is undone after each call"})
	}
	return Event{
		Result: &outcome.Result, Builds: outcome.Builds, Bloated: sys.PrivateMemory() > workerMemory,
		Damaged: s.session.Tainted() || outcome.Status == result.Fail && !s.session.Healthy(),
	}
}
