package expect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// A Judge gives each result its verdict. The zero value expects nothing.
type Judge struct {
	Flakes  Patterns
	NoSkips bool // a skip that the baseline does not list is a failure

	mentioned map[string]bool // in lower case, each name that an entry is, or begins with
	bound     func() *binding
}

// expectation is a baseline's entries for one case.
type expectation struct {
	whole *Entry
	parts []partEntry
}

type partEntry struct {
	part string
	*Entry
}

// covers reports whether the entry names a part, or one that holds it.
func (e partEntry) covers(part string) bool {
	return strings.HasPrefix(strings.ToLower(strings.ReplaceAll(part, ",", "-"))+"/", strings.ToLower(e.part)+"/")
}

// Lists reports whether the baseline names a case or one of its parts.
func (j *Judge) Lists(name string) bool {
	e, _ := j.lookup(name)
	return e.whole != nil || len(e.parts) > 0
}

// ExpectsTimeout reports whether the baseline says that a case hangs.
func (j *Judge) ExpectsTimeout(name string) bool {
	e, _ := j.lookup(name)
	return e.whole != nil && e.whole.Status == result.VerdictTimeout
}

// Judge returns r with its Verdict, Reason and CSVName.
func (j *Judge) Judge(r result.Result) result.Result {
	e, spelled := j.lookup(r.Name)
	if spelled != r.Name {
		r.CSVName = spelled
	}
	switch r.Status {
	case result.Skip:
		r.Verdict, r.Reason = j.skipped(e)
	case result.Pass:
		r.Verdict, r.Reason = e.passed()
	default:
		r.Verdict, r.Reason = e.failed(r)
	}
	flaked := r.Retries > 0 && r.Status == result.Pass
	if r.Status == result.Skip || !flaked && !r.Verdict.Unexpected() {
		return r
	}
	if where, ok := j.listedFlake(r); ok {
		r.Verdict, r.Reason = result.VerdictKnownFlake, "listed as a flake at "+where
	} else if flaked {
		r.Verdict, r.Reason = result.VerdictFlake, fmt.Sprintf("passed on attempt %d", r.Retries+1)
	}
	return r
}

// listedFlake reports whether the flake list matches the case, or every part that failed.
func (j *Judge) listedFlake(r result.Result) (where string, ok bool) {
	if where, ok = j.Flakes.Match(r.Name); ok || r.Status != result.Fail {
		return where, ok
	}
	for _, part := range r.Parts {
		if where, ok = j.Flakes.Match(r.Name + "/" + part); !ok {
			break
		}
	}
	return where, ok
}

func (j *Judge) skipped(e expectation) (result.Verdict, string) {
	// failures.csv records a refused skip as Fail, and has to serve as the next baseline.
	if j.NoSkips && (e.whole == nil || e.whole.Status == result.VerdictPass) {
		return result.VerdictFail, "--no-skips, and the baseline does not list this skip"
	}
	return result.VerdictSkip, ""
}

// mustFail reports whether a pass contradicts the entry.
func (e *Entry) mustFail() bool {
	return e.Status.Unexpected() || e.Status == result.VerdictExpectedFail
}

// accepts reports whether the entry expects a status that is a failure.
func (e *Entry) accepts(s result.Status) bool {
	switch e.Status {
	case result.VerdictFlake, result.VerdictExpectedFail, s.Verdict():
		return true
	}
	return e.Status == result.VerdictMissing && s == result.Crash
}

func (e *Entry) where() string { return fmt.Sprintf("%s:%d", e.File, e.Line) }

func (e expectation) passed() (result.Verdict, string) {
	if e.whole != nil && e.whole.mustFail() {
		return result.VerdictImprovement, fmt.Sprintf("passed, but %s expects %s", e.whole.where(), e.whole.Status)
	}
	return e.improved(nil, result.VerdictPass, "")
}

// improved finds a part that should have failed and did not. If there is none, the given verdict stands.
func (e expectation) improved(failed []string, v result.Verdict, reason string) (result.Verdict, string) {
	for _, p := range e.parts {
		if p.mustFail() && !slices.ContainsFunc(failed, p.covers) {
			return result.VerdictImprovement, fmt.Sprintf("part %s passed, but %s expects %s", p.part, p.where(), p.Status)
		}
	}
	return v, reason
}

func (e expectation) failed(r result.Result) (result.Verdict, string) {
	switch {
	case e.whole != nil && e.whole.accepts(r.Status):
		return known(e.whole)
	case e.whole != nil && len(e.parts) == 0:
		return r.Status.Verdict(), fmt.Sprintf("%s expects %s", e.whole.where(), e.whole.Status)
	case len(e.parts) == 0:
		return r.Status.Verdict(), ""
	}
	failed := r.Parts
	if len(failed) == 0 {
		failed = []string{result.OtherPart}
	}
	var used []*Entry
	var unlisted []string
	for _, part := range failed {
		if p, ok := lo.Find(e.parts, func(p partEntry) bool { return p.covers(part) && p.accepts(r.Status) }); ok {
			used = append(used, p.Entry)
		} else {
			unlisted = append(unlisted, part)
		}
	}
	if len(unlisted) > 0 {
		return r.Status.Verdict(), fmt.Sprintf("the baseline lists this case, but expects no %s in: %s",
			r.Status.Verdict(), strings.Join(unlisted, ", "))
	}
	verdict, reason := known(used...)
	if r.Status != result.Fail {
		return verdict, reason // the later parts never ran
	}
	return e.improved(failed, verdict, reason)
}

// known returns the verdict on a failure that these entries expect, and their evidence.
func known(entries ...*Entry) (result.Verdict, string) {
	reasons := lo.Uniq(lo.Map(entries, func(e *Entry, _ int) string { return cmp.Or(e.Evidence, "listed in "+e.File) }))
	verdict := result.VerdictKnownFlake
	if slices.ContainsFunc(entries, (*Entry).mustFail) {
		verdict = result.VerdictExpectedFail
	}
	return verdict, strings.Join(reasons, "\n")
}
