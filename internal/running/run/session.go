// Package run is the policy of a run: which results are expected, what is skipped, retried, sharded and resumed, and
// what the exit status is. The command line, go test and repro all run their cases through a [Session].
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/setting"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// Settings say how cases are run and judged.
type Settings struct {
	worker.Config
	Jobs     uint // zero for the default
	FailFast bool
	FailOn   result.Severity // the least severity that fails the run; empty for any unexpected result
	Runs     uint            // of each case, under --repeat
	Shard    result.Shard

	Baseline      string // a file, "none" or "bundled"; empty for the bundled one, unless Driver is set
	Bundled       fs.FS  // may be nil
	Skips, Flakes string // files
	Retries       uint
	NoSkips       bool

	Reports report.Paths
	Stdout  io.Writer   // where a report named - goes
	Resume  string      // the journal to go on with
	Inputs  []string    // more files that the command reads, which no report may replace
	Resumed *report.Run // what that held; nil for a first attempt
}

// A Session holds a device, and what is expected of it.
type Session struct {
	*worker.Pool
	settings  Settings
	expected  *expectations
	incidents []result.Result // that RunOne has met

	// Where a command has several devices:
	devices []result.Device
	given   *expectations // as the user's files have them
	files   *files
}

// Open checks all that can be checked beforehand, and finds the device. For several, there is [EachDevice].
func Open(ctx context.Context, settings Settings) (*Session, error) {
	s, err := open(ctx, settings)
	if err == nil && len(s.devices) > 1 {
		s.Close()
		return nil, fmt.Errorf("%s chooses %d devices, and this command takes one", setting.With("device", settings.Device), len(s.devices))
	}
	return s, err
}

func open(ctx context.Context, settings Settings) (*Session, error) {
	if settings.Runs > 1 && settings.Retries > 0 {
		return nil, errors.New("--repeat counts a case's failures, and --retries would hide them; give one of the two")
	}
	expected, err := readExpectations(settings)
	if err != nil {
		return nil, err
	}
	if err := settings.checkPaths(); err != nil {
		return nil, err
	}
	if err := settings.findTools(); err != nil {
		return nil, err
	}
	s, err := start(ctx, settings, *expected)
	if err == nil {
		s.devices = chosenDevices(s.Survey, settings.Device)
	}
	return s, err
}

func start(ctx context.Context, settings Settings, given expectations) (*Session, error) {
	expected := new(given)
	pool, err := worker.Start(ctx, settings.Config)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(settings.checkRoute(pool.Caps), expected.takeBundled(settings, pool.Device)); err != nil {
		pool.Close()
		return nil, err
	}
	return &Session{Pool: pool, settings: settings, expected: expected, given: &given}, nil
}

func (s Settings) checkPaths() error {
	if err := s.checkReports(); err != nil {
		return err
	}
	if s.KernelDir != "" {
		if _, err := os.ReadDir(s.KernelDir); err != nil {
			return fmt.Errorf("--kernels: %w", err)
		}
		s.Notice("kernel files in " + s.KernelDir + " come before the embedded ones")
	}
	if s.DumpDir != "" {
		if err := os.MkdirAll(s.DumpDir, 0o777); err != nil {
			return fmt.Errorf("--dump: %w", err)
		}
	}
	return nil
}

func (s Settings) inputs() []string {
	return append([]string{s.Baseline, s.Skips, s.Flakes}, s.Inputs...)
}

func (s Settings) checkReports() error {
	inputs := s.inputs()
	// The file of --resume is a report too, and may be that of --json.
	withResume := s.Reports
	withResume.JSON = s.Resume
	return cmp.Or(s.Reports.Check(inputs...), withResume.Check(inputs...))
}

// SuggestGPU gives a notice if a run that chose no device tests a CPU, while a GPU's driver is there to be used.
func (s *Session) SuggestGPU() {
	if s.settings.Choice != (device.Choice{}) || s.Device.Type == "gpu" {
		return
	}
	if gpu, ok := lo.Find(s.Survey.Unregistered(), func(l device.Library) bool { return l.GPU }); ok {
		s.settings.Notice("this run tests a CPU, while " + gpu.Suggestion())
	}
}

// RunOne runs a case or an alias, and returns its judged result. It leaves the worker running, so what goes wrong
// outside the case is left for Close to return.
func (s *Session) RunOne(ctx context.Context, c *registry.Case) (result.Result, error) {
	var kept collector
	_, err := s.Run(ctx, Batch{
		Cases: []*registry.Case{c}, Selectors: []string{c.Name}, Reporters: []result.Reporter{&kept}, KeepWorker: true, NoFindings: true,
	})
	incidents, own := lo.FilterReject(kept.results, func(r result.Result, _ int) bool { return r.Incident })
	s.incidents = append(s.incidents, incidents...)
	return lo.FirstOrEmpty(own), err
}

// Close ends the worker that RunOne has left, and returns the judged results of what went wrong outside its cases. A
// later run starts another worker.
func (s *Session) Close() []result.Result {
	incidents := s.incidents
	for _, r := range s.Pool.Close() {
		incidents = append(incidents, s.expected.Judge.Judge(r))
	}
	s.incidents = nil
	return incidents
}

// A collector is a reporter that keeps the results.
type collector struct{ results []result.Result }

func (*collector) Start(result.Run) error      { return nil }
func (*collector) Finish(result.Summary) error { return nil }

func (c *collector) Result(r result.Result) error {
	c.results = append(c.results, r)
	return nil
}
