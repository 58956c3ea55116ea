package worker

import (
	"time"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/utest/cl"
)

// Setup is what every worker of a run is told first.
type Setup struct {
	device.Choice
	harness.Options
	// Dir, if set, becomes the working folder of a worker's process once the driver is loaded.
	Dir string
}

// A Task is what an assignment asks for. Each gets a result.
type Task uint8

// The tasks.
const (
	RunCase         Task = iota
	ReleasePrograms      // those of the group that has ended
	CloseSession         // the last before the worker exits
	ProbeTransfer        // see whether the device works at all
	ProbeKernel
)

// An Assignment is one thing for a worker to do.
type Assignment struct {
	Task    Task
	Name    string
	Origin  registry.Origin
	Parts   result.PartFilter
	Isolate bool     // build the case's kernel without the others of its program
	Crashed []string // the independent parts that have killed a worker

	DropLaunches bool // only the case's builds matter, so none of its kernels is to run
}

// An Event is what a worker tells its parent. It sets one of Hello, Failure, Warning, Result, Notice and Offline.
type Event struct {
	Hello   *Hello          `json:",omitempty"`
	Failure *result.Failure `json:",omitempty"` // as it happens; the result has it again
	Warning string          `json:",omitempty"` // likewise
	Result  *result.Result  `json:",omitempty"`
	Notice  string          `json:",omitempty"`
	Offline *bool           `json:",omitempty"` // the offline tools have begun, or have ended

	// With a result:
	Builds  harness.BuildOutcome `json:",omitzero"`
	Damaged bool                 `json:",omitempty"` // this process is fit for nothing more
	Bloated bool                 `json:",omitempty"` // it should be replaced, for its size

	Serial int `json:",omitempty"` // counts a process's events from 1, which nothing else that gets into the pipe will do
}

// An Ending is how a worker ended, and what it was doing.
type Ending struct {
	sys.Ending
	Killed    bool // by the parent
	Garbled   bool // the driver wrote into the pipe of events
	Activity  harness.Activity
	InCall    bool // the activity's call had not returned
	CrashSite sys.Frame
}

// Hello is a worker's first event: the device that it has found, or why it has none.
type Hello struct {
	Survey device.Survey
	Device result.Device
	Caps   *cl.Caps
	Error  string
}

// A Link is the parent's end of a worker.
type Link interface {
	Send(Assignment)
	// Events is closed when the worker has ended.
	Events() <-chan Event
	// Output returns what the worker has printed since the last call.
	Output() string
	// Stop lets the worker exit for a while, then kills it.
	Stop(grace time.Duration) Ending
}
