package report

import (
	"fmt"
	"io"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// FindingChanges are the findings that only one of two runs has.
type FindingChanges struct{ New, Fixed []result.Finding }

// CompareFindings goes by ids, and by where the failures are: a crash's id changes when the driver is built again.
func CompareFindings(old, next *Run) FindingChanges {
	ran := lo.Keyify(lo.FilterMap(next.Results, func(r *result.Result, _ int) (string, bool) { return r.Name, r.Status != result.Skip }))
	ranAgain := func(f result.Finding, _ int) bool {
		return lo.SomeBy(f.Places, func(p result.Place) bool { return p.Result.Incident || lo.HasKey(ran, p.Result.Name) })
	}
	return FindingChanges{New: onlyIn(next, old), Fixed: lo.Filter(onlyIn(old, next), ranAgain)}
}

func onlyIn(run, other *Run) []result.Finding {
	type place struct {
		name, part string
		status     result.Status
	}
	// Results of the first release have no kinds but statuses, and no part for a crash.
	placeOf := func(p result.Place) place {
		status := p.Failure.Kind.Status()
		return place{p.Result.Name, lo.Ternary(status == result.Fail, p.Failure.PartName(), ""), status}
	}
	ids, places := map[string]bool{}, map[place]bool{}
	for _, f := range other.Findings {
		ids[f.ID] = true
		for _, p := range f.Places {
			places[placeOf(p)] = true
		}
	}
	return lo.Reject(run.Findings, func(f result.Finding, _ int) bool {
		return ids[f.ID] || lo.EveryBy(f.Places, func(p result.Place) bool { return places[placeOf(p)] })
	})
}

func (c FindingChanges) write(w io.Writer) {
	section := func(title string, findings []result.Finding) {
		if len(findings) > 0 {
			fmt.Fprintf(w, "%s:\n", title)
		}
		for _, f := range findings {
			fmt.Fprintf(w, "  %-7s  %s\n", f.Severity, OneLine(f.Title))
		}
	}
	section("new findings", c.New)
	section("findings that have gone", c.Fixed)
}
