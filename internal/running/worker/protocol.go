package worker

import (
	"time"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/internal/running/device"
)

// Setup is what every worker of a run is told first.
type Setup struct {
	device.Choice
	harness.Options
}

// An Assignment is one case for a worker to run.
type Assignment struct {
	Name, Group string
	Origin      registry.Origin
	Isolate     bool // build its kernel without the others of its program
}

// An Event is what a worker tells its parent. It sets one of the pointers, or Notice.
type Event struct {
	Hello    *Hello         `json:",omitempty"`
	Building *bool          `json:",omitempty"` // the build of a shared program begins or ends
	Result   *result.Result `json:",omitempty"`
	Notice   string         `json:",omitempty"`
	Retire   bool           `json:",omitempty"` // with a result: this process should run no other case
}

// Hello is a worker's first event: the device that it has found, or why it has none.
type Hello struct {
	Survey device.Survey
	Device result.Device
	Error  string
}

// A Link is the parent's end of a worker.
type Link interface {
	Send(Assignment)
	// Events is closed when the worker has ended.
	Events() <-chan Event
	// Output returns what the worker has printed since the last call.
	Output() string
	// Stop lets the worker tidy up for a while, then kills it, and says how it ended.
	Stop(grace time.Duration) sys.Ending
}
