package run

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/selection"
	"github.com/oclutest/oclutest/internal/running/worker"
	fake "github.com/oclutest/oclutest/internal/testenv/fakeworker"
)

type script = map[string][]fake.Act

func init() {
	for _, name := range []string{"a", "b", "c", "d"} {
		registry.Add(&registry.Case{Name: name, Group: "one", Run: func(*harness.Case) {}})
	}
	for _, name := range []string{"alone", "last"} {
		registry.Add(&registry.Case{Name: name, Group: name, Run: func(*harness.Case) {}})
	}
	registry.Add(&registry.Case{Name: "a_and_b", Targets: []string{"a", "b"}})
}

// results is a reporter that keeps them by name.
type results map[string]result.Result

func (results) Start(result.Run) error      { return nil }
func (results) Finish(result.Summary) error { return nil }

func (all results) Result(r result.Result) error {
	all[r.Name] = r
	return nil
}

func (all results) verdicts() string {
	return fmt.Sprint(lo.MapValues(all, func(r result.Result, _ string) result.Verdict { return r.Verdict }))
}

// play runs some names on fake workers, and returns the exit status too.
func play(t *testing.T, workers *fake.Workers, s Settings, names ...string) (results, ExitStatus) {
	t.Helper()
	s.Connect, s.Notice = workers.Connect, func(text string) { t.Log(text) }
	got := results{}
	session, err := Open(t.Context(), s)
	if err == nil {
		defer session.Close()
		cases := lo.Map(names, func(name string, _ int) *registry.Case { return registry.Lookup(name) })
		var summary result.Summary
		summary, err = session.Run(t.Context(), Batch{Cases: cases, Selectors: names, Reporters: []result.Reporter{got}})
		err = cmp.Or(err, Conclude(summary, s.Shard))
	}
	status, _ := Explain(err)
	return got, status
}

func file(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	lo.Must0(os.WriteFile(path, []byte(text), 0o666))
	return path
}

func TestThePolicyOfARun(t *testing.T) {
	brief := worker.Config{Timeout: 50 * time.Millisecond}
	for name, c := range map[string]struct {
		script   script
		settings Settings
		names    string
		verdicts string
		status   ExitStatus
		workers  int
	}{
		"one worker serves a group": {names: "a b", verdicts: "a:Pass b:Pass", workers: 1},
		"a crash costs one case": {
			script: script{"a": {fake.Crash}}, names: "a b", verdicts: "a:Crash b:Pass", status: 1, workers: 2,
		},
		"a hang costs one case": {
			script: script{"a": {fake.Hang}}, settings: Settings{Config: brief},
			names: "a b", verdicts: "a:Timeout b:Pass", status: 1, workers: 2,
		},
		"a retry gets a new worker, and a pass then is a flake": {
			script: script{"a": {fake.Fail, fake.Crash, fake.Pass}}, settings: Settings{Retries: 2},
			names: "a", verdicts: "a:Flake", workers: 3,
		},
		"retries run out": {
			script: script{"a": {fake.Fail}}, settings: Settings{Retries: 1}, names: "a", verdicts: "a:Fail", status: 1, workers: 2,
		},
		"a known failure is not retried": {
			script: script{"a": {fake.Fail}}, settings: Settings{Retries: 3, Baseline: file(t, "a,Fail")},
			names: "a", verdicts: "a:ExpectedFail", workers: 1,
		},
		"a known failure that passes is unexpected": {
			settings: Settings{Baseline: file(t, "a,Fail")}, names: "a", verdicts: "a:UnexpectedImprovement(Pass)", status: 1, workers: 1,
		},
		"fail-fast stops": {
			script: script{"b": {fake.Fail}}, settings: Settings{FailFast: true},
			names: "a b c", verdicts: "a:Pass b:Fail", status: 1, workers: 1,
		},
		"the skip list reaches the cases of an alias": {
			script: script{"b": {fake.Crash}}, settings: Settings{Skips: file(t, "^b$"), NoSkips: true},
			names: "a_and_b", verdicts: "a_and_b:Pass", workers: 1,
		},
		"fail-on does not undo no-skips": {
			script: script{"a": {fake.Skip}}, settings: Settings{NoSkips: true, FailOn: result.SeverityWrong},
			names: "a b", verdicts: "a:Fail b:Pass", status: 1, workers: 1,
		},
		"nothing but skips": {script: script{"a": {fake.Skip}}, names: "a", verdicts: "a:Skip", status: 1, workers: 1},
	} {
		t.Run(name, func(t *testing.T) {
			workers := &fake.Workers{Script: c.script}
			got, status := play(t, workers, c.settings, strings.Fields(c.names)...)
			if got.verdicts() != "map["+c.verdicts+"]" || status != c.status || workers.Started() != c.workers {
				t.Errorf("got %s, status %d and %d workers; want %s, %d and %d",
					got.verdicts(), int(status), workers.Started(), c.verdicts, int(c.status), c.workers)
			}
		})
	}
}

func TestACaseRunsOnceForAllItsNames(t *testing.T) {
	workers := &fake.Workers{Script: script{"b": {fake.Fail}}}
	got, _ := play(t, workers, Settings{}, "a", "a_and_b", "b")
	alias := got["a_and_b"]
	if len(workers.Assigned()) != 2 || !slices.Equal(alias.Parts, []string{"b"}) || alias.Failures[0].Case != "b" {
		t.Errorf("%d assignments, and the alias is %+v", len(workers.Assigned()), alias)
	}
}

func TestAFixInAnAliasHidesNoNewFailure(t *testing.T) {
	fixed := result.Result{Name: "a", Status: result.Crash, Verdict: result.VerdictImprovement}
	broken := result.Result{Name: "b", Status: result.Fail, Verdict: result.VerdictFail}
	aliases, got := selection.NewAliasTracker([]*registry.Case{registry.Lookup("a_and_b")}), results{}
	for _, r := range []result.Result{fixed, broken} {
		lo.Must0(aliases.Record(r, func(_ *registry.Case, r result.Result) error { return got.Result(r) }))
	}
	if got.verdicts() != "map[a_and_b:Fail]" {
		t.Error(got.verdicts())
	}
}

func TestOnlyARunOfThePartThatHangsIsCutShort(t *testing.T) {
	s := Settings{Baseline: file(t, "a/1,Timeout")}
	e := lo.Must(readExpectations(s))
	e.Bind(e.baseline, func() []string { return []string{"a"} })
	for _, c := range []struct {
		parts result.PartFilter
		want  time.Duration
	}{
		{result.PartFilter{}, hangLimit},
		{result.PartFilter{Only: []string{"1"}}, hangLimit},
		{result.PartFilter{Only: []string{"2"}}, 0},
		{result.PartFilter{Except: []string{"1"}}, 0},
	} {
		if got := e.limited(&registry.Case{Name: "a", Parts: c.parts}).Timeout; got != c.want {
			t.Errorf("%v: got %v, want %v", c.parts, got, c.want)
		}
	}
}

func TestAGroupIsBuiltApartAfterItsSharedBuildCrashes(t *testing.T) {
	workers := &fake.Workers{Script: script{"a": {fake.CrashInBuild, fake.Pass}, "b": {fake.Crash}}}
	got, _ := play(t, workers, Settings{}, "a", "b")
	isolated := lo.Map(workers.Assigned(), func(a worker.Assignment, _ int) bool { return a.Isolate })
	if got["a"].Status != result.Pass || got["b"].Failures[0].Signal != "SIGSEGV" || !slices.Equal(isolated[:3], []bool{false, true, true}) {
		t.Errorf("%s, with the assignments %v", got.verdicts(), workers.Assigned())
	}
}

func TestASkippedCaseRunsNoKernelToExplainASharedBuild(t *testing.T) {
	workers := &fake.Workers{Script: script{"a": {fake.CrashInBuild, fake.Pass}}}
	_, _ = play(t, workers, Settings{Skips: file(t, "^b$")}, "a", "b")
	dropped := lo.Map(workers.Assigned(), func(a worker.Assignment, _ int) string { return fmt.Sprint(a.Name, ":", a.DropLaunches) })
	if want := []string{"a:false", "a:false", "b:true", "c:true", "d:true"}; !slices.Equal(dropped, want) {
		t.Errorf("got %v, want %v", dropped, want)
	}
}

func TestARunThatLostItsDeviceIsResumed(t *testing.T) {
	settings := Settings{Resume: filepath.Join(t.TempDir(), "run.json")}
	got, status := play(t, &fake.Workers{Script: script{"b": {fake.Crash}}, MostWorkers: 1}, settings, "a", "b", "c", "d")
	if got.verdicts() != "map[a:Pass b:Crash]" || status != ExitNoDevice {
		t.Fatalf("got %s and status %d", got.verdicts(), int(status))
	}

	settings.Resumed = lo.Must(report.LoadForResume(settings.Resume))
	workers := new(fake.Workers)
	got, status = play(t, workers, settings, "a", "b", "c", "d")
	if got.verdicts() != "map[a:Pass b:Crash c:Pass d:Pass]" || status != ExitUnexpected || len(workers.Assigned()) != 2 {
		t.Errorf("got %s and status %d, from %v", got.verdicts(), int(status), workers.Assigned())
	}
	if _, status := play(t, workers, settings, "a"); status != ExitUsage {
		t.Errorf("another selection gets status %d", int(status))
	}
}

func TestRepeatCountsTheFailures(t *testing.T) {
	acts := script{"a": {fake.Pass, fake.Fail, fake.Pass, fake.Crash, fake.Pass}, "b": {fake.Skip}, "c": {fake.Fail}}
	workers := &fake.Workers{Script: acts}
	got, status := play(t, workers, Settings{Runs: 6}, "a", "b", "c", "d", "a_and_b")
	frequencies := fmt.Sprint(lo.MapValues(got, func(r result.Result, _ string) string { return fmt.Sprint(r.FailedRuns, "/", r.Runs) }))
	if frequencies != "map[a:2/6 a_and_b:2/6 b:0/0 c:6/6 d:0/6]" || status != ExitUnexpected || len(workers.Assigned()) != 19 {
		t.Errorf("got %s and status %d, from %d assignments", frequencies, int(status), len(workers.Assigned()))
	}
	if a := got["a"]; a.Status != result.Crash || len(a.Failures) != 2 || len(a.FlakyParts) != 1 || len(got["c"].FlakyParts) != 0 {
		t.Errorf("a is %+v, and c is %+v", a, got["c"])
	}

	got, _ = play(t, &fake.Workers{Script: acts}, Settings{Runs: 1000, FailFast: true}, "a", "d")
	if got.verdicts() != "map[a:Fail]" || got["a"].Runs != 2 {
		t.Errorf("under --fail-fast: %s after %d runs", got.verdicts(), got["a"].Runs)
	}
}

func TestSeveralJobsStartWithAKnownHang(t *testing.T) {
	for jobs, want := range map[uint]bool{1: false, 2: true} {
		synctest.Test(t, func(t *testing.T) {
			workers := &fake.Workers{Script: script{"a": {fake.SlowTools}, "alone": {fake.SlowTools}, "last": {fake.Hang}}}
			all, status := play(t, workers, Settings{Jobs: jobs, Baseline: file(t, "last,Timeout")}, "a", "alone", "last")
			if status != 0 {
				t.Errorf("with %d jobs, the status is %d: %s", jobs, status, all.verdicts())
			}
			isLast := func(a worker.Assignment) bool { return a.Name == "last" }
			if got := slices.ContainsFunc(workers.Assigned()[:2], isLast); got != want {
				t.Errorf("with %d jobs, the order is %v", jobs, workers.Assigned())
			}
		})
	}
}
