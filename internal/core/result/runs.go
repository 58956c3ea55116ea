package result

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/wording"
)

// Join returns the result of two sets of runs of one case. It has the first failures of each kind in each part.
func Join(earlier, later Result) Result {
	runs := max(1, earlier.Runs) + max(1, later.Runs)
	failedRuns := earlier.failedRuns() + later.failedRuns()
	joined := earlier
	if later.Status.Rank() > earlier.Status.Rank() {
		joined = later
	}
	added := lo.Reject(later.Failures, func(f Failure, _ int) bool {
		return slices.ContainsFunc(earlier.Failures, func(g Failure) bool {
			return g.Part == f.Part && g.Kind == f.Kind && g.IsTrivial() == f.IsTrivial()
		})
	})
	switch failures := slices.Concat(earlier.Failures, added); {
	case len(failures) == 0: // the first release kept no records
		joined.Parts = lo.Union(earlier.Parts, later.Parts)
	case !reflect.DeepEqual(failures, joined.Failures): // else the message stands, with its count of omitted failures
		joined.SetFailures(failures, 0)
	}
	joined.FlakyParts = lo.Union(earlier.FlakyParts, later.FlakyParts, unrepeated(earlier, later), unrepeated(later, earlier))
	joined.PassedParts = lo.Without(lo.Union(earlier.PassedParts, later.PassedParts), joined.Parts...)
	joined.SkippedParts = lo.Union(earlier.SkippedParts, later.SkippedParts)
	joined.PartFilter = earlier.PartFilter.Or(later.PartFilter)
	joined.Runs, joined.FailedRuns, joined.Retries = runs, failedRuns, max(earlier.Retries, later.Retries)
	joined.Seconds, joined.Launches = earlier.Seconds+later.Seconds, earlier.Launches+later.Launches
	return joined
}

func (r Result) failedRuns() int {
	if r.Runs == 0 && r.Status.Failed() {
		return 1
	}
	return r.FailedRuns
}

// StatusOf returns how one of r.FailedParts has failed.
func (r Result) StatusOf(part string) Status {
	failures := r.FailuresIn(part)
	if len(failures) == 0 {
		return r.Status
	}
	var own Result
	own.SetFailures(failures, 0)
	return own.Status
}

// unrepeated returns the parts that failed in one run, and that another has run with another outcome.
func unrepeated(one, other Result) []string {
	return lo.Filter(one.FailedParts(), func(part string, _ int) bool {
		if slices.Contains(other.FailedParts(), part) {
			return one.StatusOf(part) != other.StatusOf(part)
		}
		reached := other.RanToItsEnd() && other.PartFilter.Reaches(part) && !withinAny(part, other.SkippedPartNames())
		return reached || slices.Contains(other.PassedParts, part)
	})
}

// RanToItsEnd reports whether the case has run without a crash or a hang: of several runs, in any one.
func (r Result) RanToItsEnd() bool {
	return r.Status != Skip && lo.EveryBy(r.FailedParts(), func(part string) bool {
		return r.StatusOf(part) == Fail || r.Runs > 1 && slices.Contains(r.FlakyParts, part)
	})
}

// Frequency says how often a case that was run several times has failed. For any other it is "".
func (r Result) Frequency() string {
	if r.Runs == 0 {
		return ""
	}
	return fmt.Sprintf("failed in %d of %s", r.FailedRuns, wording.Counted(r.Runs, "run"))
}
