// Package gotest runs the registered cases under go test.
package gotest

import (
	"cmp"
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// Run makes a subtest of each case that has no known issue, and is no benchmark. Call it first thing in a top-level
// test: the cases run in a worker, which is the test binary running that test, so a crash or a hang fails one subtest.
//
// The variables OCLUTEST_DEVICE, OCLUTEST_DRIVER and OCLUTEST_SEED stand for the flags of those names. Without a
// device the test fails. go test cannot see that a driver has changed, so give it -count=1.
func Run(t *testing.T, kernels fs.FS) {
	t.Helper()
	worker.ServeIfWorker(kernels)
	if err := registry.Check(); err != nil {
		t.Fatal(err)
	}
	config := worker.Config{
		Kernels: kernels, WorkerArgs: []string{"-test.run=^" + regexp.QuoteMeta(t.Name()) + "$"},
		Notice: func(text string) { t.Log(report.Visible(text)) },
	}
	config.Choice = device.Choice{Device: os.Getenv("OCLUTEST_DEVICE"), Driver: os.Getenv("OCLUTEST_DRIVER")}
	var err error
	if config.Seed, err = strconv.ParseUint(cmp.Or(os.Getenv("OCLUTEST_SEED"), "1"), 10, 64); err != nil {
		t.Fatalf("OCLUTEST_SEED: %v", err)
	}
	r, err := worker.Start(t.Context(), config)
	if err != nil {
		t.Fatalf("%v\n%s", err, device.Advice())
	}
	defer r.Close()
	t.Logf("device %v, seed %d", r.Device, config.Seed)
	for _, c := range (selection.Filter{}).Default(registry.All()) {
		t.Run(c.Name, func(t *testing.T) {
			var got result.Result
			keep := func(r result.Result) error { got = r; return nil }
			if err := r.Run(t.Context(), worker.Plan{Cases: []*registry.Case{c}, Report: keep}); err != nil {
				t.Fatal(err)
			}
			conclude(t, got)
		})
	}
}

func conclude(t *testing.T, r result.Result) {
	if text := strings.TrimSpace(strings.Join(append(r.Notes, r.Output), "\n")); text != "" {
		t.Log(report.Visible(text))
	}
	switch {
	case r.Status == result.Skip:
		t.Skip(report.Visible(r.Message))
	case r.Status.Failed():
		t.Errorf("%s: %s", r.Status, report.Visible(r.Message))
	}
}
