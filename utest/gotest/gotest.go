// Package gotest runs the registered cases under go test.
package gotest

import (
	"cmp"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/device"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/running/setting"
	"github.com/oclutest/oclutest/internal/running/worker"
)

// Run makes a subtest of each case that has no known issue, and is no benchmark. Call it first thing in a top-level
// test: the cases run in a worker, which is the test binary running that test, so a crash or a hang fails one subtest.
//
// go test cannot see that a driver has changed, so give it -count=1. Without a device the test fails. These variables
// stand for the flags of the same names:
//
//	OCLUTEST_DEVICE    "all", or indexes such as "0,2", adds a level of subtests: device0, device2
//	OCLUTEST_DRIVER
//	OCLUTEST_SEED
//	OCLUTEST_TIMEOUT   of each case
//	OCLUTEST_BASELINE  for several devices, one file, or one for each with separators as in PATH
//	OCLUTEST_NO_SKIPS  1 or 0
//	OCLUTEST_JOBS      1 by default; 0 for as many workers as suit the machine
//	OCLUTEST_SKIPS, OCLUTEST_FLAKES, OCLUTEST_RETRIES
//
// A failure that the baseline expects is a skipped subtest.
func Run(t *testing.T, kernels fs.FS) {
	t.Helper()
	setting.UseVariables()
	worker.ServeIfWorker(kernels)
	cases, _, err := selection.Filter{}.Select(nil)
	if err = cmp.Or(err, registry.Check(registry.All())); err != nil {
		t.Fatal(err)
	}
	settings, err := readSettings()
	if err != nil {
		t.Fatal(err)
	}
	settings.Kernels = kernels
	settings.WorkerArgs = []string{"-test.run=^" + regexp.QuoteMeta(t.Name()) + "$"}
	devices := listedDevices(t, settings)
	if devices == nil {
		runOn(t, settings, cases)
		return
	}
	each, err := forEachDevice(settings, devices)
	if err != nil {
		t.Fatal(err)
	}
	for _, settings := range each {
		t.Run("device"+settings.Device, func(t *testing.T) { runOn(t, settings, cases) })
	}
}

func open(t *testing.T, settings run.Settings) *run.Session {
	settings.Notice = func(text string) { t.Log(report.Visible(text)) }
	session, err := run.Open(t.Context(), settings)
	if err != nil {
		stop(t, err)
	}
	return session
}

func stop(t *testing.T, err error) {
	_, complaint := run.Explain(err)
	t.Fatal(report.Visible(complaint))
}

// listedDevices returns the devices of a choice that is "all" or a list, and nil for any other.
func listedDevices(t *testing.T, settings run.Settings) []device.Info {
	choice := settings.Device
	isAll := strings.EqualFold(strings.TrimSpace(choice), device.All)
	if !isAll && !strings.Contains(choice, ",") {
		return nil
	}
	settings.Device = ""
	session := open(t, run.Settings{Config: settings.Config})
	defer session.Close()
	devices, err := session.Survey.PickAll(choice)
	switch {
	case err != nil:
		stop(t, err)
	case len(devices) == 1 && !isAll:
		return nil // it is part of one device's name
	}
	return devices
}

// runOn runs the cases on one device.
func runOn(t *testing.T, settings run.Settings, cases []*registry.Case) {
	session := open(t, settings)
	defer func() { concludeIncidents(t, session.Close()) }()
	t.Logf("device %v, seed %d", session.Device, settings.Seed)
	if settings.Jobs != 1 {
		runTogether(t, session, cases)
		return
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			r, err := session.RunOne(t.Context(), c)
			if err != nil {
				stop(t, err)
			}
			conclude(t, r)
		})
	}
}

func concludeIncidents(t *testing.T, incidents []result.Result) {
	for _, incident := range incidents {
		var selected bool
		t.Run(incident.Name, func(t *testing.T) {
			selected = true
			conclude(t, incident)
		})
		if !selected && incident.Judged().Unexpected() { // -run names cases, and must not hide what they led to
			t.Errorf("%s: %s", report.OneLine(incident.Name), report.Visible(incident.Message))
		}
	}
}

func conclude(t *testing.T, r result.Result) {
	if text := strings.TrimSpace(strings.Join(append(r.Remarks(), r.Output), "\n")); text != "" {
		t.Log(report.Visible(text))
	}
	text := report.Visible(strings.TrimSpace(r.Message + "\n" + r.Reason))
	switch {
	case r.Judged() == result.VerdictImprovement:
		t.Errorf("fixed: %s", report.Visible(r.Reason))
	case r.Judged().Unexpected():
		t.Errorf("%s: %s", r.Status, text)
	case r.Status == result.Skip:
		t.Skip(text)
	case r.Status.Failed():
		t.Skipf("known %s: %s", r.Status, text)
	case text != "":
		t.Log(text)
	}
}
