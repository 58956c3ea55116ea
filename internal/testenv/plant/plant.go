// Package plant makes a right driver wrong in one way, for the tests that see each kind of check fail.
package plant

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
)

// A Fault is one thing that a driver could get wrong, and the case that must notice.
type Fault struct {
	Case string
	Part string // the part that must notice, and pass without the bug; empty for the whole case
	Says string // some of the failure's message; … stands for any text
	Bug  Bug
	// Sound, if set, is what the case runs with when it has no bug.
	Sound Bug
}

// Check runs each fault's case without the bug and with it.
func Check(t *testing.T, faults map[string]Fault) {
	session := pocl.Session(t, kernels.FS)
	for name, f := range faults {
		t.Run(name, func(t *testing.T) {
			if r := Run(session, f.Case, f.Sound); r.Status == result.Skip || f.noticedIn(r) {
				t.Fatalf("without the bug: %v: %s", r.Status, r.Message)
			}
			r := Run(session, f.Case, f.Bug)
			if !f.noticedIn(r) {
				t.Errorf("with the bug: %v: %s\nwant a failure that says %q", r.Status, r.Message, f.Says)
			}
		})
	}
}

func (f Fault) noticedIn(r result.Result) bool {
	if r.Status != result.Fail || f.Part != "" && !slices.Contains(r.Parts, f.Part) {
		return false
	}
	// A planted text that does not build shows nothing of the case, unless that is the point.
	if f.Says == "" && r.Failures[0].Kind == result.FailedBuild {
		return false
	}
	says := strings.ReplaceAll(regexp.QuoteMeta(f.Says), "…", ".*")
	return regexp.MustCompile("(?s)" + says).MatchString(r.Message)
}

// Run runs a registered case in this process. The bug may be nil.
func Run(s *harness.Session, name string, bug Bug) result.Result {
	c := registry.Lookup(name)
	if c == nil {
		panic("there is no case " + name)
	}
	s.ReleasePrograms() // they may have been built with another bug
	return s.Run(c.Name, c.Run, harness.Setup{Watch: bug}).Result
}

// Register adds a case that is another with a bug, for a bug that must be run in a worker because it crashes.
func Register(name, of string, bug Bug) {
	registry.Add(&registry.Case{Name: name, Run: func(c *harness.Case) {
		c.Checked()
		for _, f := range Run(c.Session(), of, bug).Failures {
			c.Record(f)
		}
	}})
}
