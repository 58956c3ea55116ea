package expect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/setting"
)

// A Judge gives each result its verdict. The zero value expects nothing.
type Judge struct {
	Flakes  Patterns
	NoSkips bool // a skip that the baseline does not list is a failure
	// MayPass accepts a pass where the baseline expects a failure, for a baseline that was made under other conditions.
	MayPass bool

	mentioned    map[string]bool // in lower case, each name that an entry is, or begins with
	hasMesaNames bool
	bound        func() *binding
}

// expectation is a baseline's entries for one case.
type expectation struct {
	whole  *Entry
	parts  []partEntry
	shared bool // whole is for a file of program tests, any of which may pass
}

type partEntry struct {
	part string
	*Entry
}

// covers reports whether the entry names a part, or one that holds it.
func (e partEntry) covers(part string) bool { return result.Within(part, e.part) }

func (e partEntry) coversAny(parts []string) bool { return slices.ContainsFunc(parts, e.covers) }

// Lists reports whether the baseline names a case or one of its parts.
func (j *Judge) Lists(name string) bool {
	e, _ := j.lookup(name)
	return e.whole != nil || len(e.parts) > 0
}

// ExpectsTimeout reports whether the baseline says that a run of some parts of a case hangs.
func (j *Judge) ExpectsTimeout(name string, parts result.PartFilter) bool {
	e, _ := j.lookup(name)
	hangs := func(p partEntry) bool { return p.Status == result.VerdictTimeout && parts.Needs(p.part) }
	return e.whole != nil && e.whole.Status == result.VerdictTimeout || slices.ContainsFunc(e.parts, hangs)
}

// Judge returns r with its Verdict, Reason and CSVName.
func (j *Judge) Judge(r result.Result) result.Result {
	e, spelled := j.lookup(r.Name)
	if spelled != r.Name {
		r.CSVName = spelled
	}
	e = j.withListedFlakes(e, r)
	r = j.giveVerdict(e, r)
	expected := map[string]bool{}
	for _, part := range r.Parts {
		_, expected[part] = e.entryFor(r, part)
	}
	r.Failures = lo.Map(r.Failures, func(f result.Failure, _ int) result.Failure {
		f.Known = !r.Verdict.Unexpected() || expected[f.PartName()]
		return f
	})
	return r
}

func (j *Judge) giveVerdict(e expectation, r result.Result) result.Result {
	switch r.Status {
	case result.Skip:
		r.Verdict, r.Reason = j.skipped(e)
	case result.Pass:
		r.Verdict, r.Reason = e.passed(r, j.NoSkips)
	default:
		r.Verdict, r.Reason = e.failed(r)
	}
	if j.MayPass && r.Verdict == result.VerdictImprovement {
		r.Verdict, r.Reason = lo.Ternary(r.Status.Failed(), result.VerdictExpectedFail, result.VerdictPass), ""
	}
	part, refused := j.refusedSkip(e, r)
	r.RefusedSkip = refused || r.Status == result.Skip && r.Verdict.Unexpected()
	if refused && !r.Verdict.Unexpected() {
		r.Verdict = result.VerdictFail
		r.Reason = fmt.Sprintf("%s, and the baseline does not list the skip of the part %s: %s", setting.Name("no-skips"), part.Part, part.Reason)
	}
	flaked := r.Retries > 0 && r.Status == result.Pass
	if r.Status == result.Skip || !flaked && !r.Verdict.Unexpected() {
		return r
	}
	if where, ok := j.Flakes.Match(r.Name); ok {
		r.Verdict, r.Reason = result.VerdictKnownFlake, listedFlake+where
	} else if flaked {
		r.Verdict, r.Reason = result.VerdictFlake, fmt.Sprintf("passed on attempt %d", r.Retries+1)
	}
	return r
}

const listedFlake = "listed as a flake at "

// withListedFlakes gives each part that the flake list matches an entry that accepts any result, in place of the baseline's.
// A pattern that matches the case itself is for giveVerdict.
func (j *Judge) withListedFlakes(e expectation, r result.Result) expectation {
	listed := lo.Map(e.parts, func(p partEntry, _ int) string { return p.part })
	var flakes []partEntry
	for _, part := range lo.Union(r.Parts, listed) {
		if where, ok := j.Flakes.Match(r.Name + "/" + part); ok {
			flakes = append(flakes, partEntry{part, &Entry{Status: result.VerdictFlake, Evidence: listedFlake + where}})
		}
	}
	if len(flakes) == 0 {
		return e
	}
	if _, ofCase := j.Flakes.Match(r.Name); ofCase {
		return e
	}
	// A listed failure that comes as expected keeps its own entry, which is therefore first.
	kept := lo.Reject(e.parts, func(p partEntry, _ int) bool {
		return p.passedIn(r) && slices.ContainsFunc(flakes, func(flake partEntry) bool { return flake.part == p.part })
	})
	e.parts = append(kept, flakes...)
	return e
}

func (j *Judge) skipped(e expectation) (result.Verdict, string) {
	// failures.csv records a refused skip as Fail, and has to serve as the next baseline.
	if j.NoSkips && (e.whole == nil || e.whole.Status == result.VerdictPass) {
		return result.VerdictFail, setting.Name("no-skips") + ", and the baseline does not list this skip"
	}
	return result.VerdictSkip, ""
}

// refusedSkip finds a part whose skip --no-skips does not allow.
func (j *Judge) refusedSkip(e expectation, r result.Result) (result.SkippedPart, bool) {
	if !j.NoSkips || r.Status == result.Skip || e.whole != nil && e.whole.Status != result.VerdictPass {
		return result.SkippedPart{}, false
	}
	return lo.Find(r.SkippedParts, func(skipped result.SkippedPart) bool {
		return !slices.ContainsFunc(e.parts, func(p partEntry) bool { return p.covers(skipped.Part) && p.Status != result.VerdictPass })
	})
}

// isFailure reports whether the entry lists a failure, and not a flake, a skip or a pass.
func (e *Entry) isFailure() bool {
	return e.Status.Unexpected() || e.Status == result.VerdictExpectedFail
}

// mustFail reports whether a pass contradicts the entry.
func (e *Entry) mustFail() bool { return e.isFailure() && e.OnlyWith == "" }

// accepts reports whether the entry expects a status that is a failure.
func (e *Entry) accepts(s result.Status) bool {
	switch e.Status {
	case result.VerdictFlake, result.VerdictExpectedFail, s.Verdict():
		return true
	}
	return e.Status == result.VerdictMissing && s == result.Crash
}

// otherKind finds a failure that cannot be the one that the entry is about.
func (e *Entry) otherKind(failures []result.Failure) (result.Failure, bool) {
	return lo.Find(failures, func(f result.Failure) bool {
		if len(e.Kinds) == 0 {
			return f.Kind == result.FailedSetUp && e.Status != result.VerdictFlake
		}
		return !slices.Contains(e.Kinds, f.Kind)
	})
}

func (e *Entry) where() string { return fmt.Sprintf("%s:%d", e.File, e.Line) }

func (e expectation) passed(r result.Result, noSkips bool) (result.Verdict, string) {
	// failures.csv records a refused skip as Fail, that of a part too.
	if e.whole != nil && e.whole.mustFail() && !e.shared && r.PartFilter.IsZero() && (!noSkips || len(r.SkippedParts) == 0) {
		return result.VerdictImprovement, fmt.Sprintf("passed, but %s expects %s", e.whole.where(), e.whole.Status)
	}
	return e.improved(r, result.VerdictPass, "")
}

// improved finds a part that should have failed and passed. If there is none, the given verdict stands.
func (e expectation) improved(r result.Result, v result.Verdict, reason string) (result.Verdict, string) {
	for _, p := range e.parts {
		if p.mustFail() && p.passedIn(r) {
			return result.VerdictImprovement, fmt.Sprintf("part %s passed, but %s expects %s", p.part, p.where(), p.Status)
		}
	}
	return v, reason
}

// passedIn reports whether all that the entry is about has run, and passed.
func (e partEntry) passedIn(r result.Result) bool {
	ran := e.coversAny(r.PassedParts) && r.PartFilter.TakesAll(e.part) || e.covers(result.OtherPart) && r.PartFilter.IsZero()
	return ran && !e.coversAny(r.FailedParts()) && !e.coversAny(r.SkippedPartNames())
}

// UnknownParts returns the entries for parts that a case, which has run to its end, does not have on this device.
func (j *Judge) UnknownParts(r result.Result) (unknown []*Entry) {
	e, _ := j.lookup(r.Name)
	for _, p := range e.parts {
		if r.Status != result.Skip && r.PartFilter.Takes(p.part) && r.LacksPart(p.part) {
			unknown = append(unknown, p.Entry)
		}
	}
	return unknown
}

func (e expectation) failed(r result.Result) (result.Verdict, string) {
	if e.whole != nil && e.whole.accepts(r.Status) {
		if f, other := e.whole.otherKind(r.Failures); other {
			return r.Status.Verdict(), fmt.Sprintf("%s lists this case, but for no failure of the kind %s", e.whole.where(), f.Kind)
		}
		return known(e.whole)
	}
	switch {
	case e.whole != nil && len(e.parts) == 0:
		return r.Status.Verdict(), fmt.Sprintf("%s expects %s", e.whole.where(), e.whole.Status)
	case len(e.parts) == 0:
		return r.Status.Verdict(), ""
	}
	var used []*Entry
	var unlisted []string
	for _, part := range r.FailedParts() {
		if p, ok := e.entryFor(r, part); ok {
			used = append(used, p.Entry)
		} else {
			unlisted = append(unlisted, part)
		}
	}
	if len(unlisted) > 0 {
		return r.Status.Verdict(), "the baseline lists this case, but expects no such failure in: " + strings.Join(unlisted, ", ")
	}
	verdict, reason := known(used...)
	if r.Status != result.Fail {
		return verdict, reason // the later parts never ran
	}
	return e.improved(r, verdict, reason)
}

// entryFor finds the entry that expects the way in which a part has failed.
func (e expectation) entryFor(r result.Result, part string) (partEntry, bool) {
	status, failures := r.StatusOf(part), r.FailuresIn(part)
	return lo.Find(e.parts, func(p partEntry) bool {
		// The first release knew no part for a crash or a hang, and its baselines list those under "other", with no kind.
		firstReleases := p.File != "" && p.covers(result.OtherPart) && len(p.Kinds) == 0
		covered := p.covers(part) || status != result.Fail && firstReleases
		_, other := p.otherKind(failures)
		return covered && p.accepts(status) && !other
	})
}

// known returns the verdict on a failure that these entries expect, and their evidence.
func known(entries ...*Entry) (result.Verdict, string) {
	reasons := lo.Uniq(lo.Map(entries, func(e *Entry, _ int) string { return cmp.Or(e.Evidence, "listed in "+e.File) }))
	verdict := result.VerdictKnownFlake
	if slices.ContainsFunc(entries, (*Entry).isFailure) {
		verdict = result.VerdictExpectedFail
	}
	return verdict, strings.Join(reasons, "\n")
}
