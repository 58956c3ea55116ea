package utest_test

import (
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
)

func TestAnAdvisoryCheckGivesANote(t *testing.T) {
	r, _ := expectedVerdict{want: result.Pass, body: func(t *utest.T) {
		t.Advisory("the text is silent", func() {
			t.Part("size", func() { utest.Equal(t, "the size", 1, 2) })
			t.Fatalf("this ends only the check")
		})
		t.RequiredFrom(9, 0, "it was once allowed", func() { utest.Equal(t, "the sign", 3, 4) })
	}}.run(t, nil)
	for _, want := range []string{
		"not required, since the text is silent:\n  [size] ", "the size: got 1, want 2", "this ends only the check",
		"not required, since it was once allowed:", "the sign: got 3, want 4",
	} {
		if notes := strings.Join(r.Notes, "\n"); !strings.Contains(notes, want) {
			t.Errorf("the notes lack %q:\n%s", want, notes)
		}
	}
}

func TestWhatAnAdvisoryCheckDoesNotExcuse(t *testing.T) {
	advisory := func(f func(*utest.T)) func(*utest.T) {
		return func(t *utest.T) { t.Advisory("the text is silent", func() { f(t) }) }
	}
	store := func(index int32) func(*utest.T) {
		return func(t *utest.T) {
			utest.CreateKernelFromSource(t, "kernel void store(global int *p, int i) { p[i] = 7; }", "store", "")
			out := utest.CreateOutput(t, []int32{7})
			utest.SetArgs(t, out, index)
			utest.NDRange(t, utest.Range{1}, nil)
			utest.CheckBuffer(t, "out", out, []int32{7})
			utest.ReleaseBuffer(t, out)
		}
	}
	dropped := harness.Setup{Fault: harness.Fault{Kind: harness.DropLaunches, SelfCheck: true}}
	checkVerdicts(t, nil, map[string]expectedVerdict{
		"an overrun":           {body: advisory(store(1)), want: result.Fail, says: "was overrun"},
		"a panic":              {body: advisory(func(*utest.T) { panic("oops") }), want: result.Fail, says: "oops"},
		"a self-check's fault": {body: advisory(store(0)), want: result.Fail, says: "out", setup: dropped},
		"a later check": {want: result.Fail, says: "later", body: func(t *utest.T) {
			advisory(func(t *utest.T) { t.Fatalf("earlier") })(t)
			t.Errorf("later")
		}},
		"a rule of the device's version": {want: result.Fail, says: "got 1", body: func(t *utest.T) {
			t.RequiredFrom(1, 2, "it was once allowed", func() { utest.Equal(t, "n", 1, 2) })
		}},
	})
}
