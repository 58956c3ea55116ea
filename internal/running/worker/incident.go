package worker

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/sys"
)

// An incident is something that went wrong in a call of the harness's own, which no one case made.
type incident struct {
	result.Result
	after *registry.Case // one whose run alone should show it again; may be nil
}

func newIncident(name string, r result.Result, after *registry.Case, what string) incident {
	failures := slices.Clone(r.Failures)
	for i := range failures {
		failures[i].Part, failures[i].At = "", ""
		failures[i].Log = strings.TrimSpace(what + "\n" + failures[i].Log)
	}
	i := incident{result.Result{Name: result.IncidentPrefix + name, Incident: true, Output: r.Output, Seconds: r.Seconds}, after}
	i.SetFailures(failures, 0)
	return i
}

// ownLimit is how long a worker may take for a task of the harness's own: to check the device, to release what it holds,
// or to exit. It has a floor, since a sound driver may need longer for those than the cases are given.
func (s *slot) ownLimit() time.Duration {
	if s.config.Timeout < 0 {
		return noLimit
	}
	return max(10*time.Second, cmp.Or(s.config.Timeout, 30*time.Second))
}

// releasePrograms has the worker, if there is one, release the programs of a group that has ended.
func (s *slot) releasePrograms(ctx context.Context, group []*registry.Case) {
	if s.link == nil {
		return
	}
	r, err := s.ask(ctx, Assignment{Task: ReleasePrograms}, s.ownLimit())
	if err != nil || !r.Status.Failed() {
		s.relay(r.Output)
		return
	}
	builder := cmp.Or(r.Failures[0].Part, group[0].Name)
	c, _ := lo.Find(group, func(c *registry.Case) bool { return c.Name == builder })
	what := fmt.Sprintf("This was in the release of a program that %s built, after the cases of its group.", builder)
	s.incidents = append(s.incidents, newIncident("release/"+builder, r.Result, c, what))
}

// close has the worker, if there is one, release the driver and exit as a program would.
func (s *slot) close(ctx context.Context) {
	if s.link == nil {
		return
	}
	r, err := s.ask(ctx, Assignment{Task: CloseSession}, s.ownLimit())
	if err != nil {
		return
	}
	what := "This was after the worker's last case, in the release of its context and what was left in that."
	exiting := s.link != nil
	output, ending := s.end(s.ownLimit())
	if exiting && !r.Status.Failed() && (ending.Killed || ending.Ending != sys.Ending{}) {
		what = "This was as the worker exited, after its last case."
		ending.Activity = harness.Activity{}
		f := ending.hang(s.ownLimit())
		if !ending.Killed {
			f, output = ending.crash(output)
		}
		r.SetFailures([]result.Failure{f}, 0)
	}
	r.Output += output
	if r.Status.Failed() {
		s.incidents = append(s.incidents, newIncident("exit", r.Result, s.lastCase, what))
	} else {
		s.relay(r.Output)
	}
}
