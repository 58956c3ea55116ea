package worker

import (
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// Each crash costs a worker, so a case is given up after so many, or after so many with no part that ended between them.
const (
	mostCrashes       = 16
	mostCrashesInARow = 4
)

// outliveCrashes runs a case again, without each independent part that has crashed, until it gets to its end. The result
// has those crashes, and what came of the other parts.
func (g *groupRun) outliveCrashes(ctx context.Context, c *registry.Case, r reply) (reply, error) {
	var (
		crashed       []string
		earlier       []result.Failure // in the parts that are no longer run
		unexplained   []result.Failure // the crash of several parts together
		inARow, ended int
	)
	for r.crashedIn.Name != "" && !slices.Contains(crashed, r.crashedIn.Name) {
		part := r.crashedIn
		if part.Ended != ended {
			inARow, ended = 0, part.Ended
		}
		inARow++
		crashed = append(crashed, part.Name)
		if len(crashed) == mostCrashes || inARow == mostCrashesInARow {
			r.Notes = append(r.Notes, fmt.Sprintf("after %d crashes, any parts after %s were not tried", len(crashed), part.Name))
			break
		}
		if part.Name == harness.AllParts {
			unexplained = r.Failures[len(r.Failures)-1:]
		} else {
			unexplained = nil
			earlier = append(earlier, lo.Filter(r.Failures, func(f result.Failure, _ int) bool {
				return result.Within(f.Part, part.Name) && c.Parts.Reaches(f.Part)
			})...)
		}
		next, err := g.run(ctx, c, g.isolate, crashed...)
		if err != nil {
			return next, err
		}
		next.Seconds += r.Seconds
		next.Output = r.Output + next.Output
		next.builds.OwnFailed = next.builds.OwnFailed || r.builds.OwnFailed
		next.diedInOwnBuild = next.diedInOwnBuild || r.diedInOwnBuild
		r = next
	}
	if r.Status == result.Crash {
		unexplained = nil
	}
	if kept := slices.Concat(unexplained, earlier); len(kept) > 0 {
		r.SetFailures(slices.Concat(kept, r.Failures), 0)
	}
	return r, nil
}
