package selection

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// Work returns the cases that run for a case or an alias.
func Work(c *registry.Case) []*registry.Case {
	if c.Run != nil || len(c.Targets) == 0 {
		return []*registry.Case{c}
	}
	return lo.FilterMap(lo.Uniq(c.Targets), func(name string, _ int) (*registry.Case, bool) {
		parts, runs := partsOfTarget(c, name)
		return narrowed(registry.Lookup(name), parts), runs
	})
}

// An AliasTracker has each case run once, however many of the selected names stand for it.
type AliasTracker struct {
	Work    []*registry.Case
	waiting map[string][]*pendingName // by the name of a case that runs
}

// A pendingName is a selected case or alias, with the results that it has so far.
type pendingName struct {
	selected *registry.Case
	needed   int
	results  []result.Result
}

// NewAliasTracker plans the work for a selection.
func NewAliasTracker(selected []*registry.Case) *AliasTracker {
	t := &AliasTracker{waiting: map[string][]*pendingName{}}
	for _, s := range selected {
		work := Work(s)
		pending := &pendingName{selected: s, needed: len(work)}
		t.Work = append(t.Work, work...)
		for _, c := range work {
			t.waiting[c.Name] = append(t.waiting[c.Name], pending)
		}
	}
	t.Work = joinRepeats(t.Work)
	return t
}

// Record takes the judged result of a case that ran, and reports each selected name that is then complete.
func (t *AliasTracker) Record(r result.Result, report func(*registry.Case, result.Result) error) error {
	waiting := t.waiting[r.Name]
	delete(t.waiting, r.Name)
	for _, pending := range waiting {
		pending.results = append(pending.results, r)
		if len(pending.results) < pending.needed {
			continue
		}
		complete := r
		if pending.selected.Name != r.Name {
			complete = fold(pending.selected, pending.results)
		}
		if err := report(pending.selected, complete); err != nil {
			return err
		}
	}
	return nil
}

// rank orders results by which should speak for an alias: first by their verdicts, and then by their statuses.
func rank(r result.Result) int {
	switch {
	case r.Status == result.Skip || !r.Judged().Unexpected():
		return r.Status.Rank()
	case r.Judged() == result.VerdictImprovement:
		return 10 + r.Status.Rank()
	}
	return 20 + r.Status.Rank()
}

// worstOf returns the result that speaks for an alias. A skip of a whole case counts only if they all skip.
func worstOf(results []result.Result) result.Result {
	worst := slices.MaxFunc(results, func(a, b result.Result) int { return rank(a) - rank(b) })
	refusesPart := func(r result.Result) bool { return r.RefusedSkip && r.Status != result.Skip }
	worst.RefusedSkip = worst.RefusedSkip || slices.ContainsFunc(results, refusesPart)
	return worst
}

// fold makes an alias's result of those of its cases.
func fold(alias *registry.Case, results []result.Result) result.Result {
	targets := lo.Uniq(alias.Targets)
	slices.SortFunc(results, func(a, b result.Result) int { return strings.Compare(a.Name, b.Name) })
	worst := worstOf(results)
	all := result.Result{Name: alias.Name, Status: worst.Status, Verdict: worst.Verdict, Reason: worst.Reason, Retries: worst.Retries}
	all.PartFilter, all.RefusedSkip = alias.Parts, worst.RefusedSkip
	var messages []string
	for _, r := range results {
		partOfAlias := func(part string) string { return partOfAlias(targets, r.Name, part) }
		all.AliasOf = append(all.AliasOf, r.Name)
		all.Notes = append(all.Notes, r.Notes...)
		all.Warnings = append(all.Warnings, r.Warnings...)
		all.Images = append(all.Images, r.Images...)
		all.Runs, all.FailedRuns = max(all.Runs, r.Runs), max(all.FailedRuns, r.FailedRuns)
		for _, part := range r.FlakyParts {
			all.FlakyParts = append(all.FlakyParts, partOfAlias(part))
		}
		all.Seconds += r.Seconds
		all.Launches += r.Launches
		all.Output += r.Output
		for _, f := range r.Failures {
			f.Case = r.Name
			all.Failures = append(all.Failures, f)
		}
		for _, skipped := range r.SkippedParts {
			all.SkippedParts = append(all.SkippedParts, result.SkippedPart{Part: partOfAlias(skipped.Part), Reason: skipped.Reason})
		}
		for _, part := range r.PassedParts {
			all.PassedParts = append(all.PassedParts, partOfAlias(part))
		}
		if r.Status == result.Pass && len(targets) > 1 {
			all.PassedParts = append(all.PassedParts, r.Name)
		}
		for _, part := range r.Parts {
			all.Parts = append(all.Parts, partOfAlias(part))
		}
		switch {
		case r.Status.Failed():
			messages = append(messages, r.Name+": "+r.Message)
			if len(r.Parts) == 0 && len(targets) > 1 {
				all.Parts = append(all.Parts, r.Name)
			}
		case r.Status == result.Skip && all.Status == result.Skip:
			messages = append(messages, r.Message)
		case r.Status == result.Skip:
			all.Notes = append(all.Notes, r.Name+" skipped: "+r.Message)
		}
	}
	all.Message = strings.Join(lo.Uniq(messages), "\n")
	return all
}
