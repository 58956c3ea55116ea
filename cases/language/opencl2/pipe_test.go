package opencl2

import (
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// The tests' driver has no pipes, so the judge of their packets is tried alone.
func TestRunsMayComeInAnyOrderButWhole(t *testing.T) {
	for name, c := range map[string]struct {
		got  [][]int
		want result.Status
	}{
		"reordered": {[][]int{{3, 4}, {1, 2}}, result.Pass},
		"torn":      {[][]int{{1, 3}, {2, 4}}, result.Fail},
		"reversed":  {[][]int{{2, 1}, {3, 4}}, result.Fail},
		"repeated":  {[][]int{{1, 2}, {1, 2}}, result.Fail},
	} {
		session := &harness.Session{Caps: new(cl.Caps)}
		r := session.Run(name, func(s *harness.Case) { expectRuns((*utest.T)(s), 0, c.got, [][]int{{1, 2}, {3, 4}}) }, harness.Setup{})
		if r.Status != c.want {
			t.Errorf("%s: got %v, want %v: %s", name, r.Status, c.want, r.Message)
		}
	}
}
