// Package finding groups the failures of a run by their causes, and ranks those. It needs no list for a driver: all
// follows from the records of the failures, and from what their cases say of themselves.
package finding

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

// A Catalogue knows the bugs of drivers.
type Catalogue interface {
	// SeenOn returns the drivers on which a case is known to fail in this way.
	SeenOn(name string, f result.Failure) []string
}

// A failure is a record with its circumstances.
type failure struct {
	result.Failure
	result *result.Result
	name   string // of the case, which under an alias is not the result's
	about  *registry.About
	topic  registry.Topic
}

// Group returns the findings of a run's results, the worst first.
func Group(results []*result.Result, catalogue Catalogue) []result.Finding {
	groups := map[string]*group{}
	for _, r := range results {
		if !r.Status.Failed() {
			continue
		}
		for _, ofCase := range lo.PartitionBy(failuresOf(r), func(f failure) string { return f.name }) {
			for i, c := range causes(ofCase) {
				id := c.id()
				if groups[id] == nil {
					groups[id] = &group{cause: c, id: id}
				}
				groups[id].failures = append(groups[id].failures, ofCase[i])
			}
		}
	}

	all := lo.Values(groups)
	for _, g := range all {
		g.sort()
	}
	slices.SortFunc(all, func(a, b *group) int {
		return cmp.Or(compare(a.failures[0], b.failures[0]), len(b.failures)-len(a.failures), strings.Compare(a.id, b.id))
	})
	return lo.Map(all, func(g *group, _ int) result.Finding { return g.finding(catalogue) })
}

// Excused reports whether a result is unexpected, but not as severe as a limit. Under the least one, or none, nothing is.
// Nor is a skip that the user has refused.
func Excused(r *result.Result, limit result.Severity) bool {
	if limit == "" || limit == result.SeverityMinor || !r.Judged().Unexpected() || r.RefusedSkip {
		return false
	}
	if !r.Status.Failed() {
		return r.Judged() == result.VerdictImprovement
	}
	severe := func(f failure) bool { return !f.Known && f.severity().Rank() <= limit.Rank() }
	return !slices.ContainsFunc(failuresOf(r), severe)
}

func failuresOf(r *result.Result) []failure {
	records := r.Failures
	if len(records) == 0 {
		records = recordsOfFirstRelease(r)
	}
	abouts := map[string]*registry.About{}
	return lo.Map(records, func(record result.Failure, _ int) failure {
		f := failure{Failure: record, result: r, name: cmp.Or(record.Case, r.Name)}
		if abouts[f.name] == nil {
			abouts[f.name] = new(describe(f.name))
		}
		f.about, f.topic = abouts[f.name], abouts[f.name].TopicOf(f.Part)
		if f.Kind == result.WrongStatus && f.Got == result.Success {
			f.topic = registry.InvalidCall
		}
		f.Known = f.Known || !r.Judged().Unexpected()
		return f
	})
}

// recordsOfFirstRelease stands in for the records that stored results may lack.
func recordsOfFirstRelease(r *result.Result) []result.Failure {
	kinds := map[result.Status]result.FailureKind{result.Crash: result.Crashed, result.Timeout: result.Hung}
	headline, _, _ := strings.Cut(r.Message, "\n")
	headline = strings.TrimSuffix(headline, ":")
	return lo.Map(lo.CoalesceSliceOrEmpty(r.Parts, []string{""}), func(part string, _ int) result.Failure {
		return result.Failure{Kind: cmp.Or(kinds[r.Status], result.WrongValue), Part: part, Text: cmp.Or(headline, string(r.Status))}
	})
}

func describe(name string) registry.About {
	if c := registry.Lookup(name); c != nil {
		return c.About()
	}
	return registry.About{Topic: registry.ValidProgram}
}

func (f failure) severity() result.Severity {
	died := f.Kind == result.Crashed || f.Kind == result.Hung
	switch {
	case f.Kind == result.FailedSetUp, f.Kind == result.FailedBuild && f.Want == result.Success: // whatever the case goes on to try
		return result.SeverityRefused
	case f.Kind == result.BrokenCase: // it may hide anything
		return result.SeverityWrong
	case f.topic == registry.InvalidCall:
		return result.SeverityMinor
	case died:
		return result.SeverityCrash
	case f.ofQuery(), f.IsTrivial():
		return result.SeverityMinor
	case f.Kind == result.WrongStatus, f.Kind == result.FailedBuild:
		return result.SeverityRefused
	}
	return result.SeverityWrong
}

// ofQuery reports whether it is the query that went wrong, and not the making of the object that it asks about.
func (f failure) ofQuery() bool {
	made := f.Kind == result.FailedBuild || f.Kind == result.WrongStatus && strings.HasPrefix(f.Call, "cl") && !strings.HasPrefix(f.Call, "clGet")
	return f.topic == registry.Query && !made
}

// onEdge reports whether the inputs are edge values: a built-in's special values and literals are mostly those.
func (f failure) onEdge() bool { return f.Part == specialPart || f.Part == literalPart }

// size is the error in ulp. From where a float has no right digit left, all errors are alike, as is one without a measure.
func (f failure) size() float64 {
	const noRightDigit = 1 << 23
	if f.Unit != "ulp" || f.Error == 0 {
		return noRightDigit
	}
	return math.Min(f.Error, noRightDigit)
}

// compare puts the worse failure first. Between like errors, that is the one which more programs can meet, and then the
// one that has been measured.
func compare(a, b failure) int {
	return cmp.Or(
		a.severity().Rank()-b.severity().Rank(),
		falseFirst(a.onEdge(), b.onEdge()),
		cmp.Compare(b.size(), a.size()),
		falseFirst(len(a.about.Needs) > 0, len(b.about.Needs) > 0),
		falseFirst(a.Error == 0, b.Error == 0),
	)
}

func falseFirst(a, b bool) int { return lo.Ternary(a, 1, 0) - lo.Ternary(b, 1, 0) }

// A group is the failures that have one cause.
type group struct {
	cause
	id       string
	failures []failure
}

// sort puts the worst failure first, whatever the order in which the cases ran.
func (g *group) sort() {
	slices.SortStableFunc(g.failures, func(a, b failure) int {
		return cmp.Or(compare(a, b), strings.Compare(a.result.Name, b.result.Name))
	})
}

func (g *group) finding(catalogue Catalogue) result.Finding {
	worst := g.failures[0]
	found := result.Finding{
		ID: g.id, Severity: worst.severity(), Title: g.title(g.failures), Example: worst.Brief(),
		Checks: worst.about.Checks, Rule: worst.about.Rule.URL, Repeat: worst.result.Repeat,
		Known: lo.EveryBy(g.failures, func(f failure) bool { return f.Known }),
	}
	var seenOn []string
	for _, ofResult := range lo.PartitionBy(g.failures, func(f failure) *result.Result { return f.result }) {
		found.Cases = append(found.Cases, ofResult[0].result.Name)
		for _, f := range lo.UniqBy(ofResult, func(f failure) [2]string { return [2]string{f.name, f.Part} }) {
			found.Places = append(found.Places, result.Place{Result: f.result, Failure: f.Failure})
			seenOn = append(seenOn, catalogue.SeenOn(f.name, f.Failure)...)
		}
	}
	found.SeenOn = lo.Uniq(seenOn)
	slices.Sort(found.SeenOn)
	return found
}
