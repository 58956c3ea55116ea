package run

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	fake "github.com/oclutest/oclutest/internal/testenv/fakeworker"
)

// playOnEach runs a, b and c on the devices of a choice. It returns each turn as INDEX:UNEXPECTED/TOTAL, and the notices.
func playOnEach(t *testing.T, workers *fake.Workers, s Settings, choice string) (turns string, status ExitStatus, notices string) {
	t.Helper()
	s.Device, s.Connect, s.Notice = choice, workers.Connect, func(text string) { notices += text }
	if s.Resume != "" {
		s.Resumed = lo.Must(report.LoadForResume(s.Resume))
	}
	cases := []*registry.Case{registry.Lookup("a"), registry.Lookup("b"), registry.Lookup("c")}
	all, err := EachDevice(t.Context(), s, func(session *Session) (result.Summary, error) {
		return session.Run(t.Context(), Batch{Cases: cases})
	})
	status, _ = Explain(cmp.Or(err, Conclude(result.Total(all), s.Shard)))
	return strings.Join(lo.Map(all, func(turn result.Turn, _ int) string {
		return fmt.Sprintf("%d:%d/%d", turn.Device.Index, turn.Summary.Unexpected, turn.Summary.Total())
	}), " "), status, notices
}

func TestAChoiceOfDevices(t *testing.T) {
	for _, c := range []struct {
		devices, choice, turns string
		status                 ExitStatus
	}{
		{devices: "x|y|z", choice: "ALL", turns: "0:0/3 1:0/3 2:0/3"},
		{devices: "x|y|z", choice: "2, x,2", turns: "2:0/3 0:0/3"},
		{devices: "x|y|z", choice: "0,3", status: ExitNoDevice},
		{devices: "x|y|z", choice: "0,", status: ExitNoDevice},
		// A name may have a comma, or the word "all" inside another.
		{devices: "15|256|pipe (15, 256 bits)", choice: "15, 256", turns: "2:0/3"},
		{devices: "x|Parallel", choice: "all", turns: "0:0/3 1:0/3"},
	} {
		turns, status, notices := playOnEach(t, &fake.Workers{Devices: strings.Split(c.devices, "|")}, Settings{}, c.choice)
		if turns != c.turns || status != c.status || notices != "" {
			t.Errorf("%+v: got %q, status %d and the notices %q", c, turns, int(status), notices)
		}
	}
}

func TestEachDeviceHasItsOwnBundledBaseline(t *testing.T) {
	settings := Settings{Bundled: fstest.MapFS{
		"x/match": {Data: []byte("device: x")}, "x/all.csv": {Data: []byte("a,Fail")},
		"y/match": {Data: []byte("device: y")}, "y/all.csv": {Data: []byte("b,Fail")},
	}}
	workers := &fake.Workers{Devices: []string{"x", "y", "z"}, Script: script{"0:a": {fake.Fail}, "1:b": {fake.Fail}, "2:b": {fake.Fail}}}
	for _, c := range []struct{ driver, baseline, turns string }{
		{"", "", "0:0/3 1:0/3 2:1/3"}, {"lib.so", "", "0:1/3 1:1/3 2:1/3"}, {"lib.so", "bundled", "0:0/3 1:0/3 2:1/3"},
	} {
		settings.Driver, settings.Baseline = c.driver, c.baseline
		turns, _, notices := playOnEach(t, workers, settings, "all")
		if turns != c.turns || strings.Contains(notices, "no bundled baseline") != (c.baseline != "") {
			t.Errorf("%+v: got %q, and the notices %q", c, turns, notices)
		}
	}
}

func TestIdenticalDevicesAreResumedEachOnItsOwn(t *testing.T) {
	dir, twins := t.TempDir(), []string{"x", "x", "x"}
	settings := Settings{Resume: filepath.Join(dir, "run.json"), FailFast: true, Reports: report.Paths{Output: dir}}
	failures := func(folder string) string {
		return string(lo.Must(os.ReadFile(filepath.Join(dir, folder, "failures.csv"))))
	}
	whole := func() string {
		return fmt.Sprint(lo.Map(report.Merge(lo.Must(report.Load(settings.Resume))), func(r *report.Run, _ int) bool { return r.Finished }))
	}

	turns, status, _ := playOnEach(t, &fake.Workers{Devices: twins, Script: script{"1:b": {fake.Fail}}}, settings, "all")
	if turns != "0:0/3 1:1/2 2:0/0" || status != ExitUnexpected || whole() != "[true false false]" || !strings.Contains(failures("device-2"), "Missing") {
		t.Fatalf("stopped: %q, status %d, whole: %s", turns, int(status), whole())
	}

	// The last device is lost after its first case.
	settings.FailFast = false
	turns, status, _ = playOnEach(t, &fake.Workers{Devices: twins, MostWorkers: 3, Script: script{"2:a": {fake.Crash}}}, settings, "all")
	if turns != "0:0/3 1:1/3 2:1/1" || status != ExitNoDevice || whole() != "[true true false]" {
		t.Fatalf("lost: %q, status %d, whole: %s", turns, int(status), whole())
	}

	workers := &fake.Workers{Devices: twins}
	turns, status, _ = playOnEach(t, workers, settings, "all")
	if turns != "0:0/3 1:1/3 2:1/3" || status != ExitUnexpected || whole() != "[true true true]" || len(workers.Assigned()) != 2 {
		t.Errorf("resumed: %q, status %d, whole: %s, from %v", turns, int(status), whole(), workers.Assigned())
	}
	if got := failures("") + "|" + failures("device-0") + "|" + failures("device-1"); got != "a,Crash\nb,Fail\n||b,Fail\n" {
		t.Errorf("the failures are %q", got)
	}
	for _, other := range []string{"0", "0,1"} {
		if _, status, _ := playOnEach(t, workers, settings, other); status != ExitUsage || whole() != "[true true true]" {
			t.Errorf("--device %s gets status %d, and leaves %s", other, int(status), whole())
		}
	}
}
