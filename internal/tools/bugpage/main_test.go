package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/baselines"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
)

func TestEachBugIsOneRowOfPlainText(t *testing.T) {
	text, err := page(fstest.MapFS{
		"bugs.txt":  {Data: []byte("slight minor It is slight.\nodd wrong __local add_sat(a|b, *p) <b>\n")},
		"x-1/match": {Data: []byte("title: X 1\nplatform: X")},
		"x-1/a.csv": {Data: []byte("# bug: slight\ncompiler_rotate,Fail\n# bug: odd\nbuiltin/sin/float/2,Fail\nbuiltin/sin/float/4,Fail\n")},
		"y-2/match": {Data: []byte("title: Y 2, on a CPU\nplatform: Y")},
		"y-2/a.csv": {Data: []byte("# bug: odd\n# only with: AVX-512\nbuiltin/sin/float,Fail\nbuiltin/tan/float,Fail\n")},
	})
	rest := text
	for _, want := range []string{
		"| X 1 | 2 | 1 | 0 | 0 | 1 |", "| Y 2, on a CPU | 1 | 1 | 0 | 0 | 0 |", "| any of them | 2 |",
		"| \\_\\_local add_sat(a\\|b, \\*p) \\<b> | X 1, Y 2 with AVX-512 | `builtin/sin/float` and 1 more | [", "](https://", "It is slight.",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%v: no %s, in its turn, in\n%s", err, want, text)
		}
	}
}

func TestThePageIsUpToDate(t *testing.T) {
	if lo.Must(page(baselines.FS)) != string(lo.Must(os.ReadFile("../../../docs/driver-bugs.md"))) {
		t.Error("run go generate ./baselines")
	}
}

func TestEachKnownFailureNamesABugOfItsSeverity(t *testing.T) {
	catalogue := lo.Must(expect.ReadCatalogue(baselines.FS))
	seen := sightings(catalogue)
	for _, s := range seen[""] {
		t.Errorf("%s:%d: its block names no bug of bugs.txt", s.File, s.Line)
	}
	for _, bug := range catalogue.Bugs {
		if lo.NoneBy(seen[bug.Name], func(s sighting) bool { return canBe(s, bug.Severity) }) {
			t.Errorf("%s is %s, but its cases make only invalid calls, or only queries", bug.Name, bug.Severity)
		}
	}
}

func canBe(s sighting, severity result.Severity) bool {
	c := registry.Lookup(s.caseName)
	if c == nil || severity == result.SeverityMinor {
		return true
	}
	topic := c.About().TopicOf(s.Part)
	return topic == registry.ValidProgram || topic == registry.Query && severity != result.SeverityWrong
}
