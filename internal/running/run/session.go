// Package run is the policy of a run: which results are expected, what is skipped, retried, sharded and resumed, and
// what the exit status is. The command line, go test and repro all run their cases through a [Session].
package run

import (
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
	"github.com/oclutest/oclutest/internal/running/worker"
)

// Settings say how cases are run and judged.
type Settings struct {
	worker.Config
	Jobs     uint // zero for the default
	FailFast bool
	Shard    result.Shard

	Baseline      string // a file, or "none"; empty for the bundled one that matches the device
	Bundled       fs.FS  // may be nil
	Skips, Flakes string // files
	Retries       uint
	NoSkips       bool

	Reports report.Paths
	Stdout  io.Writer   // where a report named - goes
	Resume  string      // the journal to go on with
	Resumed *report.Run // what that held; nil for a first attempt
}

// A Session holds a device, and what is expected of it.
type Session struct {
	*worker.Pool
	settings Settings
	expected *expectations
}

// Open checks all that can be checked beforehand, and finds the device.
func Open(ctx context.Context, settings Settings) (*Session, error) {
	expected, err := readExpectations(settings)
	if err != nil {
		return nil, err
	}
	if err := settings.checkPaths(); err != nil {
		return nil, err
	}
	pool, err := worker.Start(ctx, settings.Config)
	if err != nil {
		return nil, err
	}
	if err := expected.takeBundled(settings, pool.Device); err != nil {
		pool.Close()
		return nil, err
	}
	return &Session{Pool: pool, settings: settings, expected: expected}, nil
}

func (s Settings) checkPaths() error {
	if err := errors.Join(s.Reports.Check(), report.Paths{JSON: s.Resume}.Check()); err != nil {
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

// SuggestGPU gives a notice if a run that chose no device tests a CPU, while a GPU's driver is there to be used.
func (s *Session) SuggestGPU() {
	if s.settings.Choice != (device.Choice{}) || s.Device.Type == "gpu" {
		return
	}
	if gpu, ok := lo.Find(s.Survey.Unregistered(), func(l device.Library) bool { return l.GPU }); ok {
		s.settings.Notice("this run tests a CPU, while " + gpu.Suggestion())
	}
}

// RunOne runs a case or an alias, and returns its judged result.
func (s *Session) RunOne(ctx context.Context, c *registry.Case) (result.Result, error) {
	var kept lastResult
	_, err := s.Run(ctx, Batch{Cases: []*registry.Case{c}, Selectors: []string{c.Name}, Reporters: []result.Reporter{&kept}})
	return kept.result, err
}

// lastResult is a reporter that keeps one result.
type lastResult struct{ result result.Result }

func (*lastResult) Start(result.Run) error      { return nil }
func (*lastResult) Finish(result.Summary) error { return nil }

func (l *lastResult) Result(r result.Result) error {
	l.result = r
	return nil
}
