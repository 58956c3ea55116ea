package baseline

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/samber/lo"
	"pgregory.net/rapid"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/run"
	fake "github.com/oclutest/oclutest/internal/testenv/fakeworker"
)

func TestMain(m *testing.M) {
	lo.Must0(flag.Set("rapid.seed", "1")) // the command line may give another
	os.Exit(m.Run())
}

func init() { registry.Add(&registry.Case{Name: "slow", Run: func(*harness.Case) {}}) }

var kindOfWord = map[string]result.FailureKind{
	"wrong": result.WrongValue, "refused": result.WrongStatus, "unset": result.FailedSetUp, "crash": result.Crashed, "hang": result.Hung,
}

// resultOf reads "NAME PART:OUTCOME...", where an outcome is pass, skip or a word of kindOfWord.
func resultOf(text string) *result.Result {
	words := strings.Fields(text)
	r := &result.Result{Name: words[0], Status: result.Pass}
	var failures []result.Failure
	for _, word := range words[1:] {
		switch part, outcome, _ := strings.Cut(word, ":"); {
		case outcome == "skip" && part == "":
			r.Status = result.Skip
		case outcome == "skip":
			r.SkippedParts = append(r.SkippedParts, result.SkippedPart{Part: part})
		case outcome == "pass":
			r.PassedParts = append(r.PassedParts, part)
		default:
			failures = append(failures, result.Failure{Kind: kindOfWord[outcome], Part: part, Text: outcome})
		}
	}
	if len(failures) > 0 {
		r.SetFailures(failures, 0)
	}
	return r
}

func runOf(results ...string) *report.Run {
	stored := &report.Run{Run: result.Run{Device: fake.Device}, Finished: true}
	stored.Results = lo.Map(results, func(text string, _ int) *result.Result { return resultOf(text) })
	return stored
}

// update returns the new text of a file.
func update(t *testing.T, path, old string, q Request) (string, Outcome) {
	t.Helper()
	lo.Must0(os.WriteFile(path, []byte(old), 0o666))
	q.Path, q.Notice = path, func(string) {}
	outcome, err := q.Write(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return string(lo.Must(os.ReadFile(path))), outcome
}

func rowsIn(text string) string {
	return strings.Join(lo.Filter(strings.Split(text, "\n"), func(line string, _ int) bool { return line != "" && line[0] != '#' }), " ")
}

func TestWhatBecomesOfEntries(t *testing.T) {
	path := filepath.Join(t.TempDir(), "b.csv")
	const mesa = "program@execute@f"
	for _, c := range []struct{ old, runs, want string }{
		{"", "c :wrong", "c,Fail"},
		{"", "c 1:pass :wrong", "c/other,Fail"},
		{"", "c 1:wrong 2:pass a,b:crash", "c/1,Fail c/a-b,Crash"},
		{"", "c 1:wrong, c/1", "c,Fail"}, // the part has the name of a case
		{"", "c 1:wrong 2:wrong | c 1:wrong 2:pass", "c/1,Fail c/2,Flake"},
		{"", "c :skip | c :wrong", "c,Fail"},
		{"c,Fail", "c 1:wrong 2:pass", "c/1,Fail"},
		{"c,Fail", "c :crash", "c,Crash"},
		{"c,Fail", "c", ""},
		{"c,Fail d,Crash", "c :skip", "c,Fail d,Crash"},
		{"c,Flake", "c", "c,Flake"},
		{"c,Pass d,Pass", "c :wrong, d", "d,Pass c,Fail"},
		{"c/1,Fail c/2,Fail c/3,Fail", "c 1:pass 2:skip 3:wrong", "c/2,Fail c/3,Fail"},
		{"c/2,Fail c/other,Fail", "c 1:crash", "c/2,Fail c/other,Fail c/1,Crash"}, // the rest never ran
		{"c/1,Fail", "c", ""},                                                     // as the first release stored a pass
		{"harness/exit,Crash", "c", "harness/exit,Crash"},
		{mesa + ",Fail " + mesa + "@a,Fail", "f.cl/a :wrong, f.cl/b :wrong", mesa + ",Fail " + mesa + "@a,Fail f.cl/b,Fail"},
		{mesa + ",Fail " + mesa + "@a,Fail", "f.cl/a", ""},
		{mesa + ",Fail " + mesa + "@a,Fail", "f.cl/b", mesa + ",Fail " + mesa + "@a,Fail"},
		{mesa + ",Crash", "f.cl/a, f.cl/b :crash", mesa + ",Crash"},
		{mesa + ",Crash", "f.cl/a, f.cl/b", ""},
	} {
		runs := lo.Map(strings.Split(c.runs, "|"), func(text string, _ int) *report.Run { return runOf(strings.Split(text, ", ")...) })
		text, outcome := update(t, path, strings.ReplaceAll(c.old, " ", "\n"), Request{Runs: runs})
		if !lo.ElementsMatch(strings.Fields(rowsIn(text)), strings.Fields(c.want)) || len(outcome.Unexpected) > 0 {
			t.Errorf("%+v: got %q, with %v unexpected", c, rowsIn(text), outcome.Unexpected)
		}
	}
}

func TestAPersonsWordsAndFormatStay(t *testing.T) {
	const old = "\ufeffName;Status\n# Our nightly job.\nfixed;Fail\n# bug 7\nwide;Fail # since May\n\n\n" +
		"# finding x (wrong): it is wrong.\n# example: gone: wrong.\n# We have reported it.\n# kind: wrong_value\ngone;Fail\n\n" +
		"# finding y (wrong): it is wrong.\n# kind: wrong_value\ngone_too;Fail\n\n\"absent\"; crash\n"
	const want = "\ufeffName;Status\n# Our nightly job.\n\n# bug 7\nwide/1;Fail # since May\n\n\n# We have reported it.\n\n\"absent\"; crash\n"
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	runs := []*report.Run{runOf("fixed", "wide 1:wrong 2:pass", "gone", "gone_too")}
	if got, _ := update(t, filepath.Join(t.TempDir(), "b.csv"), crlf(old), Request{Runs: runs}); got != crlf(want) {
		t.Errorf("got  %q\nwant %q", got, crlf(want))
	}
}

func TestAFindingKeepsOneBlock(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "b.csv"), ""
	for _, name := range []string{"a", "b", "c"} {
		stored := runOf(name + " :crash")
		stored.Results[0].Failures[0].Assertion = lo.Ternary(name == "b", "assert another\nforged,Fail", "assert the same")
		text, _ = update(t, path, text, Request{Runs: []*report.Run{stored}})
	}
	if rowsIn(text) != "a,Crash c,Crash b,Crash" || strings.Count(text, "# finding") != 2 {
		t.Error(text)
	}
}

func TestTheBundledBaselinesFlakesAreFlakes(t *testing.T) {
	var out strings.Builder
	q := Request{Runs: []*report.Run{runOf("a 1:pass", "b :crash", "c 1:wrong 2:wrong")}, Path: "-", Stdout: &out, Bundled: fstest.MapFS{
		"x/match": {Data: []byte("device: .")}, "x/all.csv": {Data: []byte("# a race\na,Flake\nb,Flake\nc/1,Flake\nd,Flake")},
	}}
	lo.Must(q.Write(t.Context()))
	if rowsIn(out.String()) != "c/1,Flake c/2,Fail b,Flake a,Flake" || !strings.Contains(out.String(), "a race\na,Flake") {
		t.Error(out.String())
	}
}

func TestATimeoutIsConfirmed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "b.csv")
	for _, c := range []struct {
		alone               fake.Act
		old, device, driver string
		stored, reruns      int
		want, unconfirmed   string
	}{
		{alone: fake.Hang, reruns: 1, want: "slow,Timeout"},
		{alone: fake.Hang, stored: 2, reruns: 1, want: "slow,Timeout"},
		{alone: fake.Pass, reruns: 1},
		{alone: fake.Fail, reruns: 1, want: "slow,Fail"},
		{alone: fake.Pass, old: "slow,Timeout", want: "slow,Timeout"},
		{alone: fake.Hang, device: "elsewhere", unconfirmed: "slow"},
		{alone: fake.Hang, driver: "lib.so", old: "slow,Fail", want: "slow,Fail", unconfirmed: "slow"},
		{alone: fake.Pass, device: "elsewhere", stored: 2, want: "slow,Timeout"},
	} {
		workers := &fake.Workers{Devices: []string{"first", "second"}, Script: map[string][]fake.Act{"1:slow": {c.alone}}}
		q := Request{Recall: func(result.Run) (s run.Settings, _ error) {
			s.Connect, s.Notice, s.Timeout = workers.Connect, func(string) {}, 200*time.Millisecond
			return s, nil
		}}
		for range max(1, c.stored) {
			stored := runOf("slow :hang")
			stored.Device.Name, stored.Device.Library = cmp.Or(c.device, "second"), c.driver
			q.Runs = append(q.Runs, stored)
		}
		text, outcome := update(t, path, c.old, q)
		if rowsIn(text) != c.want || strings.Join(outcome.Unexpected, " ") != c.unconfirmed || len(workers.Assigned()) != c.reruns {
			t.Errorf("%+v: got %q and %v, after %d runs", c, text, outcome.Unexpected, len(workers.Assigned()))
		}
	}
}

func TestAnyFileComesToExpectAnyResults(t *testing.T) {
	path := filepath.Join(t.TempDir(), "b.csv")
	names, parts := []string{"a", "b,c", `#"d;`}, []string{"1", "1/x", "2", "y,z"}
	outcomes := []string{"pass", "pass", "pass", "wrong", "refused", "unset", "crash"}
	rapid.Check(t, func(t2 *rapid.T) {
		pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t2, "") }
		var old []string
		for i, name := range append(names, "absent") {
			for _, part := range []string{"", "/other", "/1", "/1/x", "/2"} {
				if status := pick("", "", "", "", "Fail", "Crash", "Flake", "Skip", "Pass", "ExpectedFail"); status != "" {
					old = append(old, pick("", fmt.Sprint("# mine ", i, part, "\n"), "# kind: wrong_value\n", "\n")+result.CSVName(name)+part+","+status)
				}
			}
		}
		flags := map[string]string{"no-skips": pick("false", "true")}
		skipped := pick(parts...) // what the device lacks
		var runs []*report.Run
		for range rapid.IntRange(1, 3).Draw(t2, "runs") {
			stored := runOf(lo.Map(names, func(text string, _ int) string {
				for _, part := range parts {
					outcome := lo.Ternary(part == skipped && text[0] != 'a', "skip", pick(outcomes...))
					text += " " + part + ":" + outcome
					if outcome == "crash" {
						return text
					}
				}
				return text + pick("", "", " :wrong", " :crash")
			})...)
			stored.Flags, runs = flags, append(runs, stored)
		}

		text, outcome := update(t, path, strings.Join(old, "\n"), Request{Runs: runs})
		if again, _ := update(t, path, text, Request{Runs: runs}); again != text || len(outcome.Unexpected) > 0 {
			t2.Fatalf("%v are unexpected under\n%s\nwhich becomes\n%s", outcome.Unexpected, text, again)
		}
		for line := range strings.SplitSeq(strings.Join(old, "\n"), "\n") {
			if (strings.HasPrefix(line, "# mine") || strings.HasPrefix(line, "absent")) && !slices.Contains(strings.Split(text, "\n"), line) {
				t2.Fatalf("%q is lost from\n%s", line, text)
			}
		}
		judge := expect.Judge{NoSkips: flags["no-skips"] == "true"}
		judge.Bind(lo.Must(expect.ReadBaseline(path)), func() []string { return names })
		for _, stored := range runs {
			for _, r := range stored.Results {
				if judged := judge.Judge(*r); judged.Verdict.Unexpected() {
					t2.Fatalf("%+v is unexpected under\n%s", judged, text)
				}
			}
		}
	})
}
