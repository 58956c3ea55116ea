package expect

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// A Row is an entry that a result needs.
type Row struct {
	Name   string
	Status result.Verdict
	Result *result.Result
	Part   string
	Whole  bool // it names the case, and not Part
}

// A Revision is what a baseline needs in order to expect some results. It does not mention an entry that stays.
type Revision struct {
	Fixed    []*Entry         // what they list has run, and passed
	Changed  []*Entry         // what they list now goes wrong in another way, which Added has
	Narrowed map[*Entry][]Row // entries for a whole case, and the parts that take their place
	Added    []Row
}

// A fate is what a result says of an entry. Of the fates that several results give it, the first in this order counts.
type fate int

const (
	stays fate = iota + 1
	narrowed
	changed
	fixed
)

// Revise compares the baseline with one result for each of some cases. Under NoSkips their skips need entries too.
func (j *Judge) Revise(results []*result.Result) Revision {
	revision := Revision{Narrowed: map[*Entry][]Row{}}
	fates, b := map[*Entry]fate{}, j.bound()
	note := func(entry *Entry, f fate) {
		if fates[entry] == 0 || f < fates[entry] {
			fates[entry] = f
		}
	}
	ran := map[string]bool{}
	for _, r := range results {
		e, spelled := j.lookup(r.Name)
		rows := j.rowsOf(r, spelled)
		added := rows
		for _, p := range e.entries() {
			expected := lo.Filter(rows, func(row Row, _ int) bool { return p.expects(row) })
			f := p.fateIn(r, rows, expected)
			if f == narrowed {
				revision.Narrowed[p.Entry] = lo.Filter(added, func(row Row, _ int) bool { return p.expects(row) })
			}
			if f == stays || f == narrowed {
				added = lo.Without(added, expected...)
			}
			note(p.Entry, f)
		}
		// An alias has the verdict of its cases, unless the baseline goes on naming it.
		if len(r.AliasOf) == 0 || lo.SomeBy(e.entries(), func(p partEntry) bool { return fates[p.Entry] <= narrowed }) {
			revision.Added = append(revision.Added, added...)
		}
		ran[r.Name], ran[spelled] = true, true
	}
	for name, e := range b.expected {
		if e.whole != nil && !ran[name] {
			note(e.whole, stays) // one of Mesa's names may be for several cases
		}
	}
	for file, tests := range b.summaries {
		for _, test := range tests {
			note(file, max(stays, fates[test]))
		}
	}
	slices.SortFunc(revision.Added, func(a, b Row) int { return strings.Compare(a.Name, b.Name) })
	for entry, f := range fates {
		switch f {
		case fixed:
			revision.Fixed = append(revision.Fixed, entry)
		case changed:
			revision.Changed = append(revision.Changed, entry)
		case stays, narrowed:
		}
	}
	byLine := func(a, b *Entry) int { return a.Line - b.Line }
	slices.SortFunc(revision.Fixed, byLine)
	slices.SortFunc(revision.Changed, byLine)
	return revision
}

// entries returns them all. The one for the whole case is the last, and has no part.
func (e expectation) entries() []partEntry {
	if e.whole == nil {
		return e.parts
	}
	return append(slices.Clone(e.parts), partEntry{"", e.whole})
}

// rowsOf returns the narrowest entries that expect a result.
func (j *Judge) rowsOf(r *result.Result, spelled string) (rows []Row) {
	if r.Status == result.Skip && j.NoSkips && r.Verdict.Unexpected() {
		return []Row{{spelled, result.VerdictSkip, r, result.OtherPart, true}}
	}
	for _, part := range lo.Union(r.FailedParts(), r.FlakyParts) {
		status := r.StatusOf(part).Verdict()
		if slices.Contains(r.FlakyParts, part) {
			status = result.VerdictFlake
		}
		rows = append(rows, Row{spelled + "/" + spelledPart(part), status, r, part, false})
	}
	if j.NoSkips && r.Status != result.Skip {
		for _, part := range lo.Without(r.SkippedPartNames(), r.Parts...) {
			rows = append(rows, Row{spelled + "/" + spelledPart(part), result.VerdictSkip, r, part, false})
		}
	}
	hasParts := len(lo.Without(r.KnownParts(), result.OtherPart)) > 0
	allFlaky := lo.Every(r.FlakyParts, append(r.KnownParts(), result.OtherPart))
	byParts := hasParts && !allFlaky || !r.PartFilter.IsZero()
	if len(rows) == 0 || byParts && !unregistered(r.Name) && j.canList(rows) {
		return lo.UniqBy(rows, func(row Row) string { return row.Name })
	}
	row := rows[0]
	row.Name, row.Whole = spelled, true
	if len(r.FlakyParts) > 0 {
		row.Status = result.VerdictFlake
	} else if r.Status.Failed() {
		row.Status = r.Status.Verdict()
	}
	return []Row{row}
}

// spelledPart spells the end of a name, which may begin with anything.
func spelledPart(part string) string { return result.CSVName("x" + part)[1:] }

// canList reports whether each row would be read as the part that it is for. A case may have the name that a part gives.
func (j *Judge) canList(rows []Row) bool {
	statuses := map[string]result.Verdict{}
	return lo.EveryBy(rows, func(row Row) bool {
		name, part := j.bound().owner(row.Name)
		other, twice := statuses[row.Name]
		statuses[row.Name] = row.Status
		return name == row.Result.Name && len(part) > 1 && result.Within(row.Part, part[1:]) && (!twice || other == row.Status)
	})
}

func (e partEntry) isWhole() bool { return e.part == "" }

func (e partEntry) reaches(row Row) bool { return e.isWhole() || e.covers(row.Part) }

// expects reports whether the entry makes a row needless.
func (e partEntry) expects(row Row) bool {
	r := row.Result
	switch {
	case row.Status == result.VerdictSkip:
		return e.reaches(row) && e.Status != result.VerdictPass
	case row.Status == result.VerdictFlake && (e.Status != result.VerdictFlake || !e.reaches(row)):
		return false
	case row.Whole && !e.isWhole() && len(r.KnownParts()) > 1:
		return false
	case !slices.Contains(r.FailedParts(), row.Part):
		return e.reaches(row)
	case e.isWhole():
		_, other := e.otherKind(r.Failures)
		return e.accepts(r.Status) && !other
	}
	_, found := expectation{parts: []partEntry{e}}.entryFor(*r, row.Part)
	return found
}

// fateIn says what becomes of the entry, which expects some of the rows that a result needs.
func (e partEntry) fateIn(r *result.Result, rows, expected []Row) fate {
	if e.mustFail() && !e.isWhole() { // it allows a skip, which neither proves nor disproves it
		isSkip := func(row Row, _ int) bool { return row.Status == result.VerdictSkip }
		rows, expected = lo.Reject(rows, isSkip), lo.Reject(expected, isSkip)
	}
	// A name can be given only once.
	inItsPlace := func(row Row) bool { return row.Whole && e.isWhole() || strings.EqualFold(row.Name, e.Name) }
	partial := e.isWhole() && !r.PartFilter.IsZero()
	// Entries for parts are not asked about a status that the whole case's entry has.
	_, other := e.otherKind(r.Failures)
	overrules := e.isWhole() && e.accepts(r.Status) && other
	switch {
	case overrules || slices.ContainsFunc(lo.Without(rows, expected...), inItsPlace):
		return changed
	case e.Status == result.VerdictFlake || partial: // no one run disproves a flake
		return stays
	case len(expected) > 0 && e.isWhole() && !IsMesaName(e.Name) && !rows[0].Whole:
		return narrowed
	case len(expected) > 0:
		return stays
	case e.Status == result.VerdictSkip && (e.isWhole() && len(r.SkippedParts) > 0 || e.coversAny(r.SkippedPartNames())):
		return stays
	case slices.ContainsFunc(rows, e.reaches) || e.coversAny(r.FlakyParts):
		return changed
	case e.Status != result.VerdictPass && e.fixedIn(r):
		return fixed
	}
	return stays
}

func (e partEntry) fixedIn(r *result.Result) bool {
	best := *r // of several runs, one may have skipped what another has passed
	best.SkippedParts = lo.Reject(r.SkippedParts, func(s result.SkippedPart, _ int) bool { return slices.Contains(r.PassedParts, s.Part) })
	switch {
	case e.isWhole():
		return r.Status == result.Pass
	case e.passedIn(best):
		return r.RanToItsEnd() || e.coversAny(r.PassedParts)
	}
	// The first release recorded only the parts that failed.
	onlyFailedParts := len(r.PassedParts)+len(r.SkippedParts)+len(r.Failures) == 0 && r.PartFilter.IsZero()
	return r.RanToItsEnd() && onlyFailedParts && r.LacksPart(e.part)
}

// FlakyParts returns the parts of a result that the baseline lists as flakes, and its evidence.
func (j *Judge) FlakyParts(r *result.Result) (parts []string, evidence string) {
	e, _ := j.lookup(r.Name)
	for _, p := range e.entries() {
		if p.Status != result.VerdictFlake || r.Status == result.Skip {
			continue
		}
		evidence = p.Evidence
		for _, part := range append(r.KnownParts(), result.OtherPart) {
			if p.isWhole() || p.covers(part) {
				parts = append(parts, part)
			}
		}
	}
	return lo.Uniq(parts), evidence
}
