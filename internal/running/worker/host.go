package worker

import (
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/device"
)

// Setup is what every worker of a run is told first.
type Setup struct {
	device.Choice
	harness.Options
}

// A job is one case for a worker to run.
type job struct {
	Name, Group string
	Origin      registry.Origin
	Isolate     bool // build its kernel without the others of its program
}

// An event is what a worker tells its parent. It sets one of the pointers, or Notice.
type event struct {
	Hello    *hello         `json:",omitempty"`
	Building *bool          `json:",omitempty"` // the build of a shared program begins or ends
	Result   *result.Result `json:",omitempty"`
	Notice   string         `json:",omitempty"`
	Retire   bool           `json:",omitempty"` // with a result: this process should run no other case
}

type hello struct {
	Survey device.Survey
	Device result.Device
	Error  string
}

// A host runs cases in the process that has loaded the driver.
type host struct {
	session  *harness.Session
	resolver registry.Resolver
	tell     func(event)
}

// openHost says hello, and returns nil if that was to report an error.
func openHost(setup Setup, kernels fs.FS, tell func(event)) *host {
	restoreHandlers := icd.SaveFaultHandlers()
	survey, err := device.List(setup.Driver)
	var info device.Info
	if err == nil {
		info, err = survey.Pick(setup.Device)
	}
	icd.FlushStdio()
	if err != nil {
		tell(event{Hello: &hello{Survey: survey, Error: err.Error()}})
		return nil
	}
	s := harness.NewSession(info.Handle(), kernels, setup.Options)
	s.BeforeCase = restoreHandlers
	s.OnNotice = func(text string) { tell(event{Notice: text}) }
	s.OnSharedBuild = func(running bool) { tell(event{Building: &running}) }
	tell(event{Hello: &hello{Survey: survey, Device: info.Device}})
	return &host{session: s, tell: tell}
}

// memoryLimit is the size past which a worker is replaced. Some drivers never free what they compile.
const memoryLimit = 768 << 20

func (h *host) run(j job) {
	c, err := h.resolver.Resolve(j.Origin, j.Name)
	if err != nil {
		h.tell(event{Result: &result.Result{Status: result.Fail, Message: err.Error()}})
		return
	}
	h.session.EnterGroup(j.Group)
	h.session.Isolate = j.Isolate
	r := h.session.Run(c.Name, c.Run, harness.Setup{}).Result
	icd.FlushStdio()
	unfit := h.session.Tainted() || r.Status == result.Fail && h.session.Healthy() != nil
	h.tell(event{Result: &r, Retire: unfit || privateMemory() > memoryLimit})
}

// privateMemory is the resident size less the pages of files, which workers share.
func privateMemory() int {
	data, _ := os.ReadFile("/proc/self/statm") // without /proc, workers are never replaced for their size
	fields := strings.Fields(string(data))
	if len(fields) < 3 {
		return 0
	}
	resident, _ := strconv.Atoi(fields[1])
	shared, _ := strconv.Atoi(fields[2])
	return (resident - shared) * os.Getpagesize()
}
