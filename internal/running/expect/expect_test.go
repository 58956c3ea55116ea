package expect

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/samber/lo"
	"pgregory.net/rapid"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
)

func parse(text string) (*Baseline, error) {
	b := &Baseline{}
	return b, b.Parse("b.csv", textfile.Decode([]byte(text)))
}

func TestAStoredBaselineStillOpens(t *testing.T) {
	got := lo.Map(lo.Must(ReadBaseline("testdata/format1.csv")).Entries, func(e Entry, _ int) string {
		return strings.TrimSpace(e.Name + " " + string(e.Status) + " " + e.Evidence)
	})
	want := []string{
		"compiler_rotate Fail rotate(1, 33): got 0, want 2.", "api/a-b Crash rotate(1, 33): got 0, want 2.",
		"builtin/sin/float/16 Fail", "builtin/sin/float/special Flake", "slow Timeout", "half_only Skip",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestASpreadsheetsBaselineJudgesLikeACleanOne(t *testing.T) {
	for _, text := range []string{
		"# why\na,Fail\nb;c,Crash\n",
		"\ufeff# why\r\na,Fail\r\nb;c,Crash,1.5",
		"sep=;\nName;Status;Seconds\n# why;;\na;Fail;0,5\n;;\n\"b;c\";Crash;\n",
		"\"test\",\"result\"\n\"# why\",\"\"\n\"a\",\"Fail\"\n\"b;c\", \"Crash\"\n",
		"# why\nA\tFAIL\n  B;C , crash  # it is old\n",
	} {
		b, err := parse(text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		var j Judge
		j.Bind(b, names("a", "b;c"))
		strays := j.Strays()
		a, bc := j.Judge(result.Result{Name: "a", Status: result.Fail}), j.Judge(result.Result{Name: "b;c", Status: result.Crash})
		if len(strays) > 0 || a.Reason != "why" || a.Verdict != result.VerdictExpectedFail || bc.Verdict != a.Verdict {
			t.Errorf("%q: strays %v, %+v, %+v", text, strays, a, bc)
		}
	}
}

func TestABadBaselineNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"a,Fail\na,Crash":              `b.csv:2: "a" is given twice; the first is at b.csv:1`,
		"a,Fial":                       `b.csv:1: unknown status "Fial"`,
		"\na Fail":                     "b.csv:2: want name,Status",
		"Our known bugs,,":             "b.csv:1: want name,Status or a # comment",
		",Fail":                        "b.csv:1: the name is empty",
		"a,Fail,soon":                  `b.csv:1: the third field is "soon"`,
		"PK\x03\x04":                   "b.csv: not a text file",
		strings.Repeat("a", MaxLine+1): "b.csv:1: the line is longer",
	} {
		if _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	const pass, fail, skip, crash = result.Pass, result.Fail, result.Skip, result.Crash
	for _, c := range []struct {
		baseline, flakes string
		status           result.Status
		parts, passed    string
		retries          int
		noSkips          bool
		want             result.Verdict
	}{
		{status: pass, want: "Pass"},
		{status: crash, want: "Crash"},
		{baseline: "c,Fail", status: fail, parts: "1", want: "ExpectedFail"},
		{baseline: "c,Fail", status: crash, want: "Crash"},
		{baseline: "c,Crash", status: fail, want: "Fail"},
		{baseline: "c,Fail", status: pass, want: result.VerdictImprovement},
		{baseline: "c,Fail", status: skip, want: "Skip"},
		{baseline: "c,Flake", status: pass, want: "Pass"},
		{baseline: "c,Flake", status: crash, want: "KnownFlake"},
		{baseline: "c/1,Fail c/2,Fail", status: fail, parts: "1 2", want: "ExpectedFail"},
		{baseline: "c/1,Fail", status: fail, parts: "1/inner", want: "ExpectedFail"},
		{baseline: "c/1,Fail", status: fail, parts: "1 16", want: "Fail"},
		{baseline: "c/1,Fail", status: fail, parts: "1 other", want: "Fail"},
		{baseline: "c/1,Fail", status: fail, want: "Fail"},
		{baseline: "c/1,Fail", status: crash, parts: "1", want: "Crash"},
		{baseline: "c/1,Fail", status: pass, passed: "1", want: result.VerdictImprovement},
		{baseline: "c/misspelt,Fail", status: pass, passed: "1", want: "Pass"},
		{baseline: "c/1,Fail c/2,Fail", status: fail, parts: "1", passed: "2", want: result.VerdictImprovement},
		{baseline: "c/1,Fail c/2,Flake", status: fail, parts: "1", want: "ExpectedFail"},
		{baseline: "c/2,Flake", status: fail, parts: "2", want: "KnownFlake"},
		{baseline: "c/2,Flake", status: pass, want: "Pass"},
		{baseline: "c/longer,Fail", status: pass, want: "Pass"},
		{flakes: "^c$", status: crash, want: "KnownFlake"},
		{flakes: "^c$", baseline: "c,Fail", status: pass, want: "KnownFlake"},
		{flakes: "^c$", status: pass, want: "Pass"},
		{flakes: "c/1$", status: fail, parts: "1", want: "KnownFlake"},
		{flakes: "c/1$", status: fail, parts: "2 1", want: "Fail"},
		{flakes: "c/1$", status: crash, parts: "1", want: "KnownFlake"},
		{flakes: "c/1$", status: crash, want: "Crash"},
		{flakes: "c/1$", baseline: "c/2,Fail", status: fail, parts: "1 2", want: "ExpectedFail"},
		{flakes: "c/1$", baseline: "c/1,Fail c/2,Fail", status: fail, parts: "2", passed: "1", want: "ExpectedFail"},
		{flakes: "c/1$", baseline: "c/2,Fail", status: fail, parts: "1", passed: "2", want: result.VerdictImprovement},
		{retries: 1, status: pass, want: "Flake"},
		{retries: 1, status: pass, flakes: "c", want: "KnownFlake"},
		{retries: 2, status: fail, want: "Fail"},
		{noSkips: true, status: skip, want: "Fail"},
		{noSkips: true, status: skip, baseline: "c,Pass", want: "Fail"},
		{noSkips: true, status: skip, baseline: "c,Skip", want: "Skip"},
	} {
		j := Judge{NoSkips: c.noSkips}
		lo.Must0(j.Flakes.Parse("flakes", c.flakes))
		j.Bind(lo.Must(parse(strings.ReplaceAll(c.baseline, " ", "\n"))), names("c", "c/longer"))
		got := j.Judge(result.Result{Name: "c", Status: c.status, Parts: strings.Fields(c.parts), PassedParts: strings.Fields(c.passed), Retries: c.retries})
		if got.Verdict != c.want || got.Status != c.status {
			t.Errorf("%+v: got %s (%s)", c, got.Verdict, got.Reason)
		}
	}
}

func TestASpreadsheetsSkipListMatchesLikeACleanOne(t *testing.T) {
	for _, text := range []string{
		"# slow\n^api/\nx{1,2}y\nf\\(a-b\\)\n",
		"\ufeffPattern\r\n^API/;;\r\n\r\n\"x{1,2}y\",\"\"\r\n\"# slow, very\"\r\n f\\(a-b\\)\t",
	} {
		var p Patterns
		lo.Must0(p.Parse("skips", textfile.Decode([]byte(text))))
		got := lo.Filter([]string{"api/a", "not/api/", "axxy", "f(a,b)", "pattern"}, func(name string, _ int) bool {
			return lo.T2(p.Match(name)).B
		})
		if diff := cmp.Diff([]string{"api/a", "axxy", "f(a,b)"}, got); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestABadSkipListNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{"a\n*sin*": "skips:2: error parsing regexp", "a,Fail": "columns", "a;slow": "columns"} {
		if err := new(Patterns).Parse("skips", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestTheBundleThatMatchesIsTaken(t *testing.T) {
	files := fstest.MapFS{
		"x-1/match": {Data: []byte("platform: ^X$\ndriver: ^1\\.")},
		"x-1/a.csv": {Data: []byte("a,Fail")}, "x-1/b.csv": {Data: []byte("b,Fail")},
	}
	if b := lo.Must(Bundled(files, result.Device{Platform: "X", Driver: "1.2"}, "", "")); len(b.Entries) != 2 {
		t.Errorf("got %+v", b)
	}
	if b := lo.Must(Bundled(files, result.Device{Platform: "X", Driver: "11.2"}, "", "")); b != nil {
		t.Errorf("another version got %+v", b)
	}
}

func TestAnyNameCanBeListed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringN(1, 12, -1).Draw(t, "name")
		var j Judge
		j.Bind(lo.Must(parse(`"`+strings.ReplaceAll(result.CSVName(name), `"`, `""`)+`",Fail`)), names(name))
		if !j.Lists(name) {
			t.Fatal("the entry did not reach its case")
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("name;status\n# why\n\"a/b\",Fail,1\n")
	f.Fuzz(func(t *testing.T, text string) {
		var j Judge
		b, err := parse(text)
		for _, err := range []error{err, j.Flakes.Parse("b.csv", text)} {
			if err != nil && !strings.HasPrefix(err.Error(), "b.csv:") {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
		j.Bind(b, names("a"))
		j.Judge(result.Result{Name: "a", Status: result.Fail, Parts: []string{"b"}})
	})
}

func names(all ...string) func() []string { return func() []string { return all } }

func TestTheIndexOfPatternsLosesNoMatch(t *testing.T) {
	word := rapid.SampledFrom([]string{"builtin", "BuiltIn", "/", "convert_", "ſin", "K", "float", ".*", "^", "$", "|", "(a|convert)", "x?"})
	text := rapid.Map(rapid.SliceOfN(word, 1, 5), func(words []string) string { return strings.Join(words, "") })
	rapid.Check(t, func(t *rapid.T) {
		sources, name := rapid.SliceOfN(text, 1, 8).Draw(t, "patterns"), strings.ToUpper(text.Draw(t, "name"))
		var p Patterns
		lo.Must0(p.Parse("list", strings.Join(sources, "\n")))
		want := slices.ContainsFunc(p.list, func(re pattern) bool { return re.MatchString(name) })
		if _, got := p.Match(name); got != want {
			t.Errorf("got %t", got)
		}
	})
}

func TestANameMeetsFewOfManyPatterns(t *testing.T) {
	var p Patterns
	lo.Must0(p.Parse("list", strings.Join(lo.Times(MaxPatterns, func(i int) string { return fmt.Sprintf("builtin/f%d/.*", i) }), "\n")))
	if tried := p.index.candidates([]string{"builtin/f12345/float"}); len(tried) > 100 || !slices.Contains(tried, 12345) {
		t.Errorf("%d patterns are tried", len(tried))
	}
}

func TestACrashOutsideAllPartsCoversNoneInAPart(t *testing.T) {
	var r result.Result
	r.Name = "c"
	r.SetFailures([]result.Failure{{Kind: result.Crashed, Part: "1"}}, 0)
	for baseline, want := range map[string]result.Verdict{
		"# kind: crash\nc/other,Crash": result.VerdictCrash,
		"c/other,Crash":                result.VerdictExpectedFail, // as the first release listed any crash
	} {
		var j Judge
		j.Bind(lo.Must(parse(baseline)), names("c"))
		if got := j.Judge(r).Verdict; got != want {
			t.Errorf("%q: got %s, want %s", baseline, got, want)
		}
	}
}
