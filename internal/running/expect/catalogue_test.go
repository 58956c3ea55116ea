package expect

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

func catalogued(bugs string) fstest.MapFS {
	return fstest.MapFS{
		"bugs.txt":  {Data: []byte(bugs)},
		"x-1/match": {Data: []byte("title: X 1, on a CPU\nplatform: X")},
		"x-1/a.csv": {Data: []byte("# bug: Slip\n# Here in 2 lanes.\n# kind: wrong_value\nsin/2,Fail\n# bug: 1234\ncos,Crash\ntan,Skip\n")},
		"y-2/match": {Data: []byte("title: Y 2\nplatform: Y")},
		"y-2/a.csv": {Data: []byte("# bug: slip\nsin,Fail\n")},
	}
}

func TestABlockTakesTheTextOfItsBug(t *testing.T) {
	for _, bugs := range []string{"slip wrong sin is off.", "\ufeff# Bugs\r\n\r\nslip\tWRONG\tsin is off. \r\n"} {
		entries := lo.Must(Bundled(catalogued(bugs), result.Device{Platform: "X"}, "", "")).Entries
		got := lo.Map(entries[:2], func(e Entry, _ int) string { return e.Bug + ": " + e.Evidence })
		if want := "slip: sin is off. Here in 2 lanes.|: bug: 1234"; strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", bugs, got, want)
		}
	}
}

func TestABadCatalogueNamesItsLine(t *testing.T) {
	for bugs, want := range map[string]string{
		"\nslip wrong":                "bugs.txt:2: want a name, a severity",
		"slip bad sin is off.":        `bugs.txt:1: the severity is "bad"`,
		"slip wrong a\nSLIP minor b ": "bugs.txt:2: \"SLIP\" is given twice; the first is on line 1",
	} {
		if _, err := ReadCatalogue(catalogued(bugs)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", bugs, err, want)
		}
	}
}

func TestAFailureIsSeenOnlyWhereItIsAlike(t *testing.T) {
	catalogue := lo.Must(ReadCatalogue(catalogued("")))
	for _, c := range []struct {
		name, part string
		kind       result.FailureKind
		want       string
	}{
		{"sin", "2", result.WrongValue, "[X 1 Y 2]"},
		{"sin", "4", result.WrongValue, "[Y 2]"},
		{"sin", "2", result.FailedBuild, "[Y 2]"},
		{"sin", "2", result.Crashed, "[]"},
		{"sin/float", "", result.WrongValue, "[]"},
		{"cos", "", result.Crashed, "[X 1]"},
		{"tan", "", result.WrongValue, "[]"},
	} {
		if got := fmt.Sprint(catalogue.SeenOn(c.name, result.Failure{Kind: c.kind, Part: c.part})); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestABlockForAnOptionAppliesOnlyUnderIt(t *testing.T) {
	files := catalogued("slip wrong sin is off.")
	files["y-2/a.csv"].Data = []byte("# bug: slip\r\n# Option:\t-cl-mad-enable \r\nsin,Fail\r\n# option: none is known\r\ncos,Fail\r\n")
	for options, want := range map[string]string{
		"":                  "[cos: option: none is known]",
		"-cl-mad-enabled":   "[cos: option: none is known]",
		"-w -cl-mad-enable": "[sin: sin is off. cos: option: none is known]",
	} {
		entries := lo.Must(Bundled(files, result.Device{Platform: "Y"}, options, "")).Entries
		if got := fmt.Sprint(lo.Map(entries, func(e Entry, _ int) string { return e.Name + ": " + e.Evidence })); got != want {
			t.Errorf("%q: got %s, want %s", options, got, want)
		}
	}
	if got := lo.Must(ReadCatalogue(files)).SeenOn("sin", result.Failure{Kind: result.WrongValue, Part: "4"}); len(got) > 0 {
		t.Errorf("with the default options it is seen on %q", got)
	}
}

func TestAnEntryForAnOptionReplacesThePlainOne(t *testing.T) {
	files := catalogued("slip wrong sin is off.")
	files["y-2/a.csv"].Data = []byte("sin,Fail\n# option: --via=link\nsin,Crash\n")
	for option, want := range map[string]result.Verdict{"-w": result.VerdictFail, "--via=link": result.VerdictCrash} {
		entries := lo.Must(Bundled(files, result.Device{Platform: "Y"}, option, "")).Entries
		if len(entries) != 1 || entries[0].Status != want {
			t.Errorf("%s: got %+v, want %s", option, entries, want)
		}
	}
}

func TestAnEntryForTheRouteOfSourceAppliesByNoOther(t *testing.T) {
	files := catalogued("slip wrong sin is off.")
	files["y-2/a.csv"].Data = []byte("# option: --via=source\nsin,Fail\n")
	for via, want := range map[string]int{"": 1, "link": 0} {
		if entries := lo.Must(Bundled(files, result.Device{Platform: "Y"}, "", via)).Entries; len(entries) != want {
			t.Errorf("via %q: got %+v, want %d", via, entries, want)
		}
	}
}

func TestABundledFailureOfSomeMachinesMayPass(t *testing.T) {
	const text = "# bug: slip\r\n# Only With:\tAVX-512 \r\nsin,Fail\r\ntan/16,Fail\r\n# bug: slip\r\ncos,Fail\r\n"
	files := catalogued("slip wrong sin is off.")
	files["y-2/a.csv"].Data = []byte(text)
	bundled := lo.Must(Bundled(files, result.Device{Platform: "Y"}, "", ""))
	if got, want := bundled.Entries[0].Evidence, "sin is off. Only with AVX-512."; got != want {
		t.Errorf("the evidence is %q, want %q", got, want)
	}
	own := new(Baseline)
	lo.Must0(own.Parse("own.csv", text))
	for _, c := range []struct {
		baseline *Baseline
		result   result.Result
		want     result.Verdict
	}{
		{bundled, result.Result{Name: "sin", Status: result.Pass}, result.VerdictPass},
		{bundled, result.Result{Name: "tan", Status: result.Pass, PassedParts: []string{"16"}}, result.VerdictPass},
		{bundled, result.Result{Name: "sin", Status: result.Fail}, result.VerdictExpectedFail},
		{bundled, result.Result{Name: "sin", Status: result.Crash}, result.VerdictCrash},
		{bundled, result.Result{Name: "cos", Status: result.Pass}, result.VerdictImprovement},
		{own, result.Result{Name: "sin", Status: result.Pass}, result.VerdictImprovement},
	} {
		var judge Judge
		judge.Bind(c.baseline, func() []string { return []string{"sin", "cos", "tan"} })
		if got := judge.Judge(c.result).Verdict; got != c.want {
			t.Errorf("%s: %s with the status %s is %s, want %s", c.baseline.Name, c.result.Name, c.result.Status, got, c.want)
		}
	}
}

func FuzzBugs(f *testing.F) {
	f.Add("slip wrong sin is off.\n# a comment\n")
	f.Fuzz(func(t *testing.T, text string) {
		bugs, _ := readBugs(catalogued(text))
		for _, bug := range bugs {
			if bug.Name == "" || bug.Text == "" || bug.Severity.Rank() < 0 {
				t.Errorf("%+v", bug)
			}
		}
	})
}
