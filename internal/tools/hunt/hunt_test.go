package hunt

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/console"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	"github.com/oclutest/oclutest/internal/running/worker"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
)

func TestMain(m *testing.M) {
	worker.ServeIfWorker(nil)
	pocl.Use()
	leastCPULimit = 300 * time.Millisecond
	os.Exit(m.Run())
}

// An outcome is what a hunt leaves.
type outcome struct {
	state
	results []*result.Result
	summary result.Summary
	screen  string
	err     error
}

// verdicts returns those of the failures, by name.
func (o outcome) verdicts() map[string]result.Verdict {
	failed := lo.Filter(o.results, func(r *result.Result, _ int) bool { return r.Status.Failed() })
	return lo.Associate(failed, func(r *result.Result) (string, result.Verdict) { return r.Name, r.Verdict })
}

func huntToys(ctx context.Context, t *testing.T, bugs map[string]string, hunting Settings, running run.Settings) (o outcome) {
	t.Helper()
	var screen strings.Builder
	hunting.Kinds, hunting.Console = []fuzz.Kind{toy{Bugs: bugs}}, console.New(&screen)
	hunting.Repeat = func(_ result.Run, words ...string) string { return strings.Join(words, " ") }
	running.Seed, running.Notice = 1, hunting.Console.Notice
	running.Jobs, running.Resume = max(running.Jobs, 1), lo.CoalesceOrEmpty(running.Resume, filepath.Join(t.TempDir(), "hunt.json"))
	running.Resumed = lo.Must(report.LoadForResume(running.Resume))
	session, err := run.Open(t.Context(), running)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	o.summary, o.err = Run(ctx, session, run.Batch{}, hunting)
	o.screen, o.results = screen.String(), lo.Must(report.LoadForResume(running.Resume)).Results
	last, _, _ := lo.FindLastIndexOf(o.results, func(r *result.Result) bool { return r.Hunt != nil })
	lo.Must0(json.Unmarshal(last.Hunt, &o.state))
	return o
}

func (o outcome) expect(t *testing.T, tests int, want map[string]result.Verdict) {
	t.Helper()
	if diff := cmp.Diff(want, o.verdicts()); diff != "" || o.err != nil || o.tests() != tests {
		t.Errorf("%d tests, want %d; error %v; verdicts (-want +got):\n%s\n%s", o.tests(), tests, o.err, diff, o.screen)
	}
}

func TestEachBugIsOneFindingAndIsThenLeftOut(t *testing.T) {
	out := t.TempDir()
	bugs := map[string]string{"a": "wrong", "bc": "wrong", "de": "crash"}
	o := huntToys(t.Context(), t, bugs, Settings{Count: 300, Out: out}, run.Settings{Jobs: 2})
	o.expect(t, 300, map[string]result.Verdict{"fuzz/toy/wrong/a": "Fail", "fuzz/toy/wrong/b+c": "Fail", "fuzz/toy/crash/d+e": "Crash"})
	if o.Failed > 20 || lo.SumBy(o.Findings, func(f *finding) int { return f.Failures }) != o.Failed {
		t.Errorf("%d tests failed; without steering, half would:\n%s", o.Failed, o.screen)
	}
	severities := lo.Map(o.summary.Findings, func(f result.Finding, _ int) result.Severity { return f.Severity })
	if diff := cmp.Diff([]result.Severity{"wrong", "wrong", "crash"}, severities); diff != "" {
		t.Errorf("%s\n%s", diff, o.screen)
	}
	if text, err := os.ReadFile(filepath.Join(out, "toy.wrong.b+c", "test.txt")); string(text) != "bc" {
		t.Errorf("the saved test is %q: %v", text, err)
	}
}

func TestTheExamplesOfOneBugAreOneOfTheRunsFindings(t *testing.T) {
	examples := lo.Map([]string{"fuzz/toy/crash/a/b", "fuzz/toy/crash/a+c"}, func(name string, _ int) *result.Result {
		r := result.Result{Name: name, Failures: []result.Failure{{Kind: result.WrongValue}, {Kind: result.Crashed, Assertion: name}}}
		r.SetFailures(blame(r, "fuzz/toy/crash/a"), 0)
		return &r
	})
	found := run.Findings(examples, fstest.MapFS{}, func(string) {})
	if len(found) != 1 || found[0].ID != "fuzz.toy.crash.a-crash" || len(found[0].Cases) != 2 {
		t.Errorf("%+v", found)
	}
}

func TestTheBaselineSaysWhatIsKnownAndWhatToLeaveOut(t *testing.T) {
	baseline := filepath.Join(t.TempDir(), "baseline.csv")
	lo.Must0(os.WriteFile(baseline, []byte("fuzz/toy/wrong/b+c,Fail\nfixed/a,Fail\n"), 0o666))
	o := huntToys(t.Context(), t, map[string]string{"a": "wrong", "bc": "wrong", "d": "wrong"}, Settings{Count: 40}, run.Settings{Baseline: baseline})
	o.expect(t, 40, map[string]result.Verdict{"fuzz/toy/wrong/d": "Fail"})
	if !strings.Contains(o.screen, "left out, as the baseline knows bugs in them:\n    b+c a\n") {
		t.Error(o.screen)
	}
}

func TestARowExcusesOnlyATestThatHasItsDetails(t *testing.T) {
	wrong, crash := symptom{Word: "wrong"}, symptom{"crash", "abc"}
	for _, c := range []struct {
		row                         string
		symptom                     symptom
		signature, details, implied string
		excused                     bool
	}{
		{"wrong/a/b", wrong, "a", "", "", false},
		{"wrong/a/b+c", wrong, "a", "b", "", false},
		{"wrong/a/b", wrong, "c", "b", "", false},
		{"wrong/a/b", wrong, "a+d", "b+c", "", true},
		{"wrong/a", wrong, "a", "b", "", true},
		{"wrong/a/b.int", wrong, "a", "b.long", "", true},
		{"wrong/a/times-over-16", wrong, "a", "times-over-256", "times-over-16", true},
		{"wrong/a/times-over-256", wrong, "a", "times-over-16", "times-over-1", false},
		{"crash-abc/a/b", crash, "c", "", "", true},
	} {
		e := example{fuzz.ParseSignature(c.signature), fuzz.ParseSignature(c.details)}
		test := toy{Letters: append(e.constructs(), c.implied)}
		if _, excused := listed([]expect.Entry{{Name: "fuzz/toy/" + c.row}}, "toy", c.symptom, e, test); excused != c.excused {
			t.Errorf("that %s excuses %s is %v", c.row, resultName("toy", c.symptom, e), excused)
		}
	}
}

func TestATestThatUsesUpItsProcessorTimeHangs(t *testing.T) {
	o := huntToys(t.Context(), t, map[string]string{"abcd": "spin"}, Settings{Count: 400}, run.Settings{})
	o.expect(t, 400, map[string]result.Verdict{"fuzz/toy/hang/a+b+c+d": "Timeout"})
}

func TestAFailureThatNeedsItsBatchIsAFinding(t *testing.T) {
	o := huntToys(t.Context(), t, map[string]string{"ab": "wrong in a batch"}, Settings{Count: 20}, run.Settings{})
	o.expect(t, 20, map[string]result.Verdict{"fuzz/toy/wrong/beside-other-tests": "Fail"})
}

func TestNeitherAFlakeNorOurOwnFaultIsAFinding(t *testing.T) {
	t.Setenv("ONCE", filepath.Join(t.TempDir(), "once"))
	o := huntToys(t.Context(), t, map[string]string{"a": "wrong once", "gh": "broken"}, Settings{Count: 40}, run.Settings{})
	if o.summary.Unexpected != 0 || o.summary.Flake != 1 || len(o.Findings) != 0 || !strings.Contains(o.screen, "skipped: oclutest has a bug") {
		t.Errorf("%+v\n%s", o.summary, o.screen)
	}
}

func TestShardsShareTheTests(t *testing.T) {
	var tests []int
	for index := range 3 {
		o := huntToys(t.Context(), t, nil, Settings{First: 2, Count: 21}, run.Settings{Shard: result.Shard{Index: index + 1, Count: 3}})
		tests = append(tests, o.Passed)
	}
	if diff := cmp.Diff([]int{2 + 4, 4 + 4, 4 + 3}, tests); diff != "" {
		t.Error(diff)
	}
}

func TestAResumedHuntKeepsItsFindingsAndLosesNoTest(t *testing.T) {
	bugs := map[string]string{"a": "wrong", "bcd": "wrong"}
	running := run.Settings{Resume: filepath.Join(t.TempDir(), "hunt.json"), FailFast: true}
	if first := huntToys(t.Context(), t, bugs, Settings{Count: 200}, running); len(first.Findings) != 1 || first.tests() == 200 {
		t.Fatalf("--fail-fast did not stop the hunt:\n%s", first.screen)
	}
	running.FailFast = false
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	if second := huntToys(interrupted, t, bugs, Settings{Count: 200}, running); !errors.Is(second.err, context.Canceled) || !second.summary.Unfinished {
		t.Fatalf("an interrupted hunt ends with %v, %+v", second.err, second.summary)
	}
	o := huntToys(t.Context(), t, bugs, Settings{Count: 200}, running)
	o.expect(t, 200, map[string]result.Verdict{"fuzz/toy/wrong/a": "Fail", "fuzz/toy/wrong/b+c+d": "Fail"})
	if o.summary.Unexpected != 2 {
		t.Errorf("%+v", o.summary)
	}
}

func TestManyTestsGiveFewResults(t *testing.T) {
	o := huntToys(t.Context(), t, nil, Settings{Count: 1000}, run.Settings{})
	o.expect(t, 1000, map[string]result.Verdict{})
	if len(o.results) > 10 || len(o.Progress["toy"].Pending) > 0 {
		t.Errorf("there are %d results, and these batches are pending: %v", len(o.results), o.Progress["toy"].Pending)
	}
}

func TestAHuntEndsWithItsTime(t *testing.T) {
	if o := huntToys(t.Context(), t, nil, Settings{Time: 300 * time.Millisecond}, run.Settings{}); o.err != nil || o.summary.Unfinished {
		t.Errorf("%v, %+v", o.err, o.summary)
	}
}

func TestACompilersMessagesAboutOtherKernelsAreOneSymptom(t *testing.T) {
	refusal := func(log string) symptom {
		var r result.Result
		r.SetFailures([]result.Failure{{Kind: result.FailedBuild, Log: log}}, 0)
		return symptomOf(r)
	}
	first := refusal("warning: unused\n/tmp/a1.cl:3:4: error: cannot select 'v12' in test_7")
	if same := refusal("/tmp/b2.cl:9:1: error: cannot select 'out' in test_0"); first != same || first == refusal("error: no registers are left") {
		t.Errorf("the symptoms are %v and %v", first, same)
	}
}

func TestTheOrderOfTwoExamplesDoesNotSplitAFinding(t *testing.T) {
	wrong := symptom{Word: "wrong"}
	for _, c := range []struct {
		first, second string
		same          bool
	}{{"a", "a+b", true}, {"a+b", "a", true}, {"a+b", "a+c", false}, {"a", "", false}, {"", "a", false}} {
		found := &finding{Kind: "toy", Symptom: wrong, Examples: []example{{Signature: fuzz.ParseSignature(c.first)}}}
		h := &hunt{state: state{Findings: []*finding{found}}}
		if same := h.findingOf("toy", wrong, example{Signature: fuzz.ParseSignature(c.second)}) == found; same != c.same {
			t.Errorf("%q and then %q: one finding is %v", c.first, c.second, same)
		}
	}
}

func TestAnUnreducedTestLeavesOutOnlyItsLike(t *testing.T) {
	e := example{fuzz.Signature{"a"}, fuzz.Signature{"b", "c"}}
	for word, want := range map[string]string{"wrong": "a+b+c", "hang": "a"} {
		if got := e.asUnreduced(symptom{Word: word}).constructs().String(); got != want {
			t.Errorf("%s: %s is left out, want %s", word, got, want)
		}
	}
}
