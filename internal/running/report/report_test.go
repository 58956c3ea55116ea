package report

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
)

const hostile = "=</script><script>document.title='owned'</script><img src=x>]]>\"',;\x00\x1b[2J\xff\u202e\nx{{script}}"

func stored() []*Run { return lo.Must(Load("testdata/format1.json")) }

func render(write func(io.Writer, []*Run) error, runs ...*Run) string {
	var b strings.Builder
	lo.Must0(write(&b, runs))
	return b.String()
}

func hostileRun() *Run {
	return &Run{
		Run: result.Run{Device: result.Device{Name: hostile, Platform: hostile, Driver: hostile}}, Finished: true,
		Results: []*result.Result{{
			Name: hostile, Status: result.Fail, Message: hostile, Parts: []string{hostile}, Reason: hostile,
			Repeat: hostile, Notes: []string{hostile}, Output: hostile, Images: []result.Image{{Label: hostile}},
			Accuracy: []result.Accuracy{{Function: hostile, Worst: result.ErrorPoint{Input: hostile}}},
		}},
	}
}

func TestStoredResultsStillOpen(t *testing.T) {
	want := `accuracy/exp/float,Pass,2.000000
api/endless,Timeout,60.000000
api/wild,Crash,0.500000
builtin/sin/float,ExpectedFail,1.500000
builtin/sin/half,Skip,0.000000
compiler_rotate,Pass,0.120000
tests/a.cl/x-y,Fail,0.250000
`
	runs := Merge(stored())
	if diff := cmp.Diff(want, render(WriteResultsCSV, runs...)); diff != "" || !runs[0].Finished {
		t.Error(diff, runs[0].Problems)
	}
}

func TestJUnitFailsOnlyWhatIsUnexpected(t *testing.T) {
	var got junitSuites
	lo.Must0(xml.Unmarshal([]byte(render(WriteJUnit, stored()...)), &got))
	suite := got.Suites[0]
	if got.junitCounts != (junitCounts{"utest_run", 7, 1, 2}) || suite.Skipped != 2 || suite.Time != "64.370" {
		t.Errorf("got %+v, %d skipped in %s s", got.junitCounts, suite.Skipped, suite.Time)
	}
	if text := suite.Cases[2].Failure.Text; text != "got 1, want 2\nrepeat: utest_run tests/a.cl" {
		t.Errorf("the failure reads %q", text)
	}
}

func TestHostileTextStaysTextInJUnit(t *testing.T) {
	xmllint := exec.Command("xmllint", "--xpath", "string(//testcase/failure)", "-")
	xmllint.Stdin = strings.NewReader(render(WriteJUnit, hostileRun()))
	if out, err := xmllint.CombinedOutput(); err != nil || !bytes.HasPrefix(out, []byte(Visible(hostile))) {
		t.Errorf("%v: %s", err, out)
	}
}

func TestFailuresAreTheNextBaseline(t *testing.T) {
	run := &Run{}
	names := []string{hostile, "a,b", "a-b", "#a", `"q"`, "x;Pass", " pad "}
	for i, name := range names {
		run.Results = append(run.Results, &result.Result{Name: name, Status: lo.Ternary(i == 2, result.Crash, result.Fail)})
	}
	text := render(WriteFailuresCSV, run)
	if rows, err := csv.NewReader(strings.NewReader(text)).ReadAll(); err != nil || len(rows) != strings.Count(text, "\n") {
		t.Fatalf("%v in\n%s", err, text)
	}
	var baseline expect.Baseline
	lo.Must0(baseline.Parse("failures.csv", text))
	var judge expect.Judge
	judge.Bind(&baseline, func() []string { return names })
	for _, r := range run.Results {
		if v := judge.Judge(*r).Verdict; v != result.VerdictExpectedFail {
			t.Errorf("%q is %s by\n%s", r.Name, v, text)
		}
	}
}

func shardOf(index int, edits ...func(*Run)) *Run {
	r := &Run{Source: fmt.Sprint(index, ".json"), Finished: true}
	r.Shard, r.Results = result.Shard{Index: index, Count: 3}, []*result.Result{{Name: fmt.Sprint("c", index), Status: result.Pass}}
	for _, edit := range edits {
		edit(r)
	}
	return r
}

func TestMergeNoticesWhatIsWrong(t *testing.T) {
	for want, rest := range map[string][]*Run{
		"":                      {shardOf(3, func(r *Run) { r.Device.Index, r.Device.Library = 1, "elsewhere" })},
		"missing shard 3/3":     nil,
		"shard 3/3 is repeated": {shardOf(3), shardOf(3)},
		"3.json, shard 3/3 is unfinished: it has 1 of 2": {shardOf(3, func(r *Run) { r.Finished, r.Cases = false, 2 })},
		"3.json has seed 9":           {shardOf(3, func(r *Run) { r.Seed = 9 })},
		"were not split from one run": {shardOf(3, func(r *Run) { r.Selection = "other" })},
		"repeated results for c1":     {shardOf(3, func(r *Run) { r.Results[0].Name = "c1" })},
	} {
		merged := Merge(append([]*Run{shardOf(2), shardOf(1)}, rest...))
		problems := strings.Join(merged[0].Problems, "\n")
		if len(merged) != 1 || !strings.Contains(problems, want) || merged[0].Finished != (want == "") {
			t.Errorf("got %q, want %q", problems, want)
		}
		if want != "" && !strings.Contains(render(WriteJUnit, merged...), `errors="1"`) {
			t.Errorf("%s: JUnit hides it", want)
		}
	}
}

func TestAFileThatLostALineIsUnfinished(t *testing.T) {
	lines := strings.SplitAfter(string(lo.Must(os.ReadFile("testdata/format1.json"))), "\n")
	for i := 1; i < len(lines)-1; i++ {
		if lo.Must(Read(strings.NewReader(strings.Join(lo.DropByIndex(lines, i), "")), "in"))[0].Finished {
			t.Errorf("finished without line %d", i+1)
		}
	}
}

func TestCompareClassifiesEachChange(t *testing.T) {
	run := func(spec string) *Run {
		if spec == "absent" {
			return &Run{}
		}
		fields := strings.Split(spec, ":")
		return &Run{Results: []*result.Result{{Name: "c", Status: result.Status(fields[0]), Parts: fields[1:]}}}
	}
	for want, pairs := range map[Kind][]string{
		Regression: {"pass fail", "pass timeout", "pass skip", "pass absent", "absent fail", "skip fail", "fail crash", "fail:1 fail:1:2", "fail:1 fail:2"},
		Fix:        {"fail pass", "crash pass", "fail:1:2 fail:1"},
		Other:      {"skip pass", "fail skip", "fail absent", "absent pass", "crash fail"},
		unchanged:  {"pass pass", "skip skip", "fail:1 fail:1"},
	} {
		for _, pair := range pairs {
			old, next, _ := strings.Cut(pair, " ")
			if got := lo.FirstOr(Compare(run(old), run(next)), Change{Kind: unchanged}); got.Kind != want {
				t.Errorf("%s: kind %d, want %d", pair, got.Kind, want)
			}
		}
	}
}

func TestChunksFoldIntoOnePlotThatKeepsTheWorst(t *testing.T) {
	run := &Run{}
	for i := range 3 * maxPoints {
		worst := result.ErrorPoint{X: float64(-i), ULP: lo.Ternary(i == 77, 9.0, 0.5)}
		run.Results = append(run.Results, &result.Result{Accuracy: []result.Accuracy{{Function: "exp", Type: "float", Width: 4, Inputs: 10, Worst: worst}}})
	}
	got := plots(run, 0)
	if p := got[0]; len(got) != 1 || p.Title != "exp(float4)" || p.Inputs != 61440 || p.Worst.X != -77 || len(p.Points) > maxPoints {
		t.Errorf("%d plots; %s of %d inputs, worst %v, %d points", len(got), p.Title, p.Inputs, p.Worst, len(p.Points))
	}
}

func TestAResumedFileIsUntouchedUntilItsResultsAreSafe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r.json")
	lo.Must0(os.WriteFile(path, []byte("before"), 0o666))
	journal := NewJournal(path, nil)
	lo.Must0(journal.Resume(result.Run{}, 2))
	lo.Must0(journal.Start(result.Run{}))
	for i, replaced := range []bool{false, true, true} {
		lo.Must0(journal.Result(result.Result{Name: fmt.Sprint(i), Status: result.Pass}))
		if text := string(lo.Must(os.ReadFile(path))); (text != "before") != replaced {
			t.Errorf("after result %d the file holds %q", i, text)
		}
	}
	lo.Must0(journal.Finish(result.Summary{Pass: 3}))
	if run := lo.Must(LoadForResume(path)); !run.Finished || len(run.Results) != 3 {
		t.Errorf("got %+v", run)
	}
}

func TestAResumedFileThatCannotBeReplacedGivesOneError(t *testing.T) {
	journal := NewJournal(t.TempDir(), nil)
	lo.Must0(journal.Resume(result.Run{}, 1))
	lo.Must0(journal.Start(result.Run{}))
	if err := journal.Result(result.Result{Name: "a", Status: result.Pass}); err == nil || !strings.Contains(err.Error(), "rename") {
		t.Errorf("replacing a folder gives %v", err)
	}
	if err := errors.Join(journal.Finish(result.Summary{}), journal.Close()); err != nil {
		t.Errorf("then it gives %v", err)
	}
}

func TestANewFailureBesideAnOldCrashIsARegression(t *testing.T) {
	crash := result.Failure{Kind: result.Crashed, Part: "1"}
	old, next := &result.Result{Name: "c", PassedParts: []string{"2"}}, &result.Result{Name: "c"}
	old.SetFailures([]result.Failure{crash}, 0)
	next.SetFailures([]result.Failure{crash, {Kind: result.WrongValue, Part: "2"}}, 0)
	if got := Compare(&Run{Results: []*result.Result{old}}, &Run{Results: []*result.Result{next}}); got[0].Kind != Regression {
		t.Errorf("%v: kind %d", got[0], got[0].Kind)
	}
}
