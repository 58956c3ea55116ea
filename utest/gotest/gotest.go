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
	"github.com/oclutest/oclutest/internal/running/run"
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
	cases, _, err := selection.Filter{}.Select(nil)
	if err = cmp.Or(err, registry.Check(registry.All())); err != nil {
		t.Fatal(err)
	}
	var settings run.Settings
	settings.Kernels = kernels
	settings.WorkerArgs = []string{"-test.run=^" + regexp.QuoteMeta(t.Name()) + "$"}
	settings.Notice = func(text string) { t.Log(report.Visible(text)) }
	settings.Choice = device.Choice{Device: os.Getenv("OCLUTEST_DEVICE"), Driver: os.Getenv("OCLUTEST_DRIVER")}
	if settings.Seed, err = strconv.ParseUint(cmp.Or(os.Getenv("OCLUTEST_SEED"), "1"), 10, 64); err != nil {
		t.Fatalf("OCLUTEST_SEED: %v", err)
	}
	session, err := run.Open(t.Context(), settings)
	if err != nil {
		_, complaint := run.Explain(err)
		t.Fatal(complaint)
	}
	defer func() {
		for _, incident := range session.Close() {
			t.Run(incident.Name, func(t *testing.T) { conclude(t, incident) })
		}
	}()
	t.Logf("device %v, seed %d", session.Device, settings.Seed)

	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			r, err := session.RunOne(t.Context(), c)
			if err != nil {
				t.Fatal(err)
			}
			conclude(t, r)
		})
	}
}

func conclude(t *testing.T, r result.Result) {
	if text := strings.TrimSpace(strings.Join(append(r.Remarks(), r.Output), "\n")); text != "" {
		t.Log(report.Visible(text))
	}
	switch {
	case r.Status == result.Skip:
		t.Skip(report.Visible(r.Message))
	case r.Status.Failed():
		t.Errorf("%s: %s", r.Status, report.Visible(r.Message))
	}
}
