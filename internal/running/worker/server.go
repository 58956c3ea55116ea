package worker

import (
	"io/fs"
	"iter"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/running/device"
)

// A server runs cases in the process that has loaded the driver.
type server struct {
	session  *harness.Session
	resolver registry.Resolver
	tell     func(Event)
}

// serve finds the device, says hello, and runs each assignment. It reports false if there was no device.
func serve(setup Setup, kernels fs.FS, assignments iter.Seq[Assignment], tell func(Event)) bool {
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
	s := &server{session: harness.NewSession(info.Handle(), kernels, setup.Options), tell: tell}
	s.session.OnNotice = func(text string) { tell(Event{Notice: text}) }
	s.session.OnSharedBuild = func(running bool) { tell(Event{Building: &running}) }
	tell(Event{Hello: &Hello{Survey: survey, Device: info.Device}})

	for a := range assignments {
		s.run(a)
	}
	s.session.Close()
	return true
}

// memoryLimit is the size past which a worker is replaced. Some drivers never free what they compile.
const memoryLimit = 768 << 20

func (s *server) run(a Assignment) {
	c, err := s.resolver.Resolve(a.Origin, a.Name)
	if err != nil {
		var r result.Result
		r.SetFailures([]result.Failure{harness.FailureOf(err)}, 0)
		s.tell(Event{Result: &r})
		return
	}
	s.session.EnterGroup(a.Group)
	s.session.Isolate = a.Isolate
	r := s.session.Run(c.Name, c.Run, harness.Setup{}).Result
	sys.FlushStdio()
	unfit := s.session.Tainted() || r.Status == result.Fail && s.session.Healthy() != nil
	s.tell(Event{Result: &r, Retire: unfit || sys.PrivateMemory() > memoryLimit})
}
