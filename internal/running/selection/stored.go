package selection

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/progtest"
)

// CasesOf returns, for each of some stored results, the case that gives it again, or nil where this binary has none. For an
// incident that is the case which it names.
func CasesOf(results []*result.Result) []*registry.Case {
	files := map[string]map[string]*registry.Case{}
	find := func(name string) *registry.Case {
		if c := registry.Lookup(name); c != nil {
			return c
		}
		file, _, exists := progtest.Cut(name)
		if exists && files[file] == nil {
			cases, _ := progtest.Find(file) // a file that no longer parses has no case
			files[file] = lo.KeyBy(cases, func(c *registry.Case) string { return c.Name })
		}
		return files[file][name]
	}
	return lo.Map(results, func(r *result.Result, _ int) *registry.Case {
		if r.Incident {
			return find(result.IncidentCase(r.Name))
		}
		return narrowed(find(r.Name), r.PartFilter)
	})
}

// among returns the cases of f.Among that are selected too.
func (f Filter) among(selected []*registry.Case) []*registry.Case {
	byIdentity := lo.KeyBy(selected, identity)
	return lo.FilterMap(f.Among, func(c *registry.Case, _ int) (*registry.Case, bool) {
		chosen := byIdentity[identity(c)]
		if chosen != nil && !chosen.Parts.IsZero() {
			c = narrowed(c, chosen.Parts)
		}
		return c, chosen != nil
	})
}

// Unfold returns what the stored result of an alias says of each of its cases, and any other result as it is. Of a case
// that it says nothing of, the result is a skip.
func Unfold(alias result.Result) []result.Result {
	if len(alias.AliasOf) == 0 {
		return []result.Result{alias}
	}
	targets := alias.AliasOf
	if c := registry.Lookup(alias.Name); c != nil && !alias.PartFilter.IsZero() {
		targets = lo.Union(targets, c.Targets) // some may not have run
	}
	return lo.Map(alias.AliasOf, func(name string, _ int) result.Result {
		own := func(parts []string) []string {
			if len(targets) == 1 {
				return parts
			}
			return lo.FilterMap(parts, func(part string, _ int) (string, bool) {
				target, part := cutTarget(targets, part)
				return part, target == name
			})
		}
		r := result.Result{Name: name, Status: result.Skip, Retries: alias.Retries, Runs: alias.Runs, FlakyParts: own(alias.FlakyParts)}
		r.PartFilter, _ = partsOfTarget(&registry.Case{Targets: targets, Parts: alias.PartFilter}, name)
		r.PassedParts = lo.Compact(own(alias.PassedParts))
		for _, skipped := range alias.SkippedParts {
			for _, part := range own([]string{skipped.Part}) {
				r.SkippedParts = append(r.SkippedParts, result.SkippedPart{Part: part, Reason: skipped.Reason})
			}
		}
		failures := lo.Filter(alias.Failures, func(f result.Failure, _ int) bool { return f.Case == name })
		switch failed := own(alias.Parts); {
		case len(failures) > 0:
			r.SetFailures(failures, 0)
			r.FailedRuns = alias.FailedRuns
		case len(targets) == 1 || len(failed) > 0: // without records, as the first release wrote it
			r.Status, r.Parts, r.Message = alias.Status, lo.Compact(failed), strings.TrimPrefix(alias.Message, name+": ")
		case slices.Contains(own(alias.PassedParts), ""):
			r.Status = result.Pass
		}
		return r
	})
}

// JudgeAlias gives the stored result of an alias the verdict of its cases, each of which is judged afresh.
func JudgeAlias(alias result.Result, judge func(result.Result) result.Result) result.Result {
	results := lo.Map(Unfold(alias), func(r result.Result, _ int) result.Result { return judge(r) })
	worst := worstOf(results)
	alias.Verdict, alias.Reason, alias.RefusedSkip = worst.Verdict, worst.Reason, worst.RefusedSkip
	if failures := lo.FlatMap(results, func(r result.Result, _ int) []result.Failure { return r.Failures }); len(failures) == len(alias.Failures) {
		alias.Failures = failures
	}
	if worst.Status == result.Skip && alias.Status != result.Skip { // the first release did not say which of them passed
		alias.Verdict, alias.Reason, alias.RefusedSkip = alias.Status.Verdict(), "", false
	}
	return alias
}
