package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
)

// Kind says whether a change is for the worse.
type Kind int

// The kinds of change, in the order in which they are printed.
const (
	Regression Kind = iota
	Fix
	Other
	unchanged
)

// Change is a case whose outcome differs between two runs. Old or New is nil where that run lacks the case.
type Change struct {
	Kind     Kind
	Old, New *result.Result
}

// Compare returns the changes from one run to another. It goes by what happened, whatever the baselines expected.
func Compare(old, next *Run) []Change {
	name := func(r *result.Result) string { return r.Name }
	before, after := lo.KeyBy(old.Results, name), lo.KeyBy(next.Results, name)
	var changes []Change
	for _, r := range old.Results {
		was, is := r, after[r.Name]
		if is != nil && (!was.PartFilter.IsZero() || !is.PartFilter.IsZero()) { // only the parts that both have run
			was, is = new(was.Narrowed(is.PartFilter)), new(is.Narrowed(was.PartFilter))
		}
		if kind := classify(was, is); kind != unchanged {
			changes = append(changes, Change{kind, was, is})
		}
	}
	for _, r := range next.Results {
		if before[r.Name] == nil {
			changes = append(changes, Change{lo.Ternary(isNewFailure(r), Regression, Other), nil, r})
		}
	}
	return changes
}

func isNewFailure(r *result.Result) bool {
	return r.Status.Failed() && r.Judged() != result.VerdictKnownFlake
}

func classify(old, next *result.Result) Kind {
	if next == nil && old.Incident {
		return Fix
	}
	if next == nil || next.Status == result.Skip && old.Status != result.Skip {
		return lo.Ternary(old.Status == result.Pass, Regression, Other)
	}
	mended, broken := lo.Difference(old.Parts, next.Parts)
	if old.Status == next.Status && old.Status != result.Fail && (len(old.Failures) == 0 || len(next.Failures) == 0) {
		mended, broken = nil, nil // the first release gave a crash no part
	}
	switch {
	case len(lostParts(old, next)) > 0:
		return Regression
	case old.Status == next.Status && len(broken)+len(mended) == 0:
		return unchanged
	case next.Verdict == result.VerdictKnownFlake && next.Status.Failed():
		return Other
	case next.Status == result.Pass:
		return lo.Ternary(old.Status.Failed(), Fix, Other)
	case lo.Some(old.PassedParts, broken):
		return Regression
	case old.Status == result.Crash || old.Status == result.Timeout: // what fails now may never have run before
		return Other
	case old.Status != next.Status || len(broken) > 0:
		return Regression
	}
	return Fix
}

// lostParts returns the parts that passed, and skip now.
func lostParts(old, next *result.Result) []string {
	return lo.FilterMap(next.SkippedParts, func(s result.SkippedPart, _ int) (string, bool) {
		return s.Part, slices.Contains(old.PassedParts, s.Part)
	})
}

func (c Change) String() string {
	status := func(r *result.Result) string {
		if r == nil {
			return "absent"
		}
		return string(r.Status)
	}
	text := fmt.Sprintf("%s: %s -> %s", lo.CoalesceOrEmpty(c.New, c.Old).Name, status(c.Old), status(c.New))
	if status(c.Old) == status(c.New) {
		mended, broken := lo.Difference(c.Old.Parts, c.New.Parts)
		text += labelled("; now fails in ", strings.Join(broken, ", ")) + labelled("; now passes in ", strings.Join(mended, ", "))
		text += labelled("; now skips ", strings.Join(lostParts(c.Old, c.New), ", "))
	}
	return OneLine(text)
}

// WriteChanges prints the changes by kind, the findings that have come and gone, and the counts of the changes.
func WriteChanges(w io.Writer, changes []Change, findings FindingChanges) error {
	out := bufio.NewWriter(w)
	byKind := lo.GroupBy(changes, func(c Change) Kind { return c.Kind })
	var counts []string
	for kind, title := range []string{Regression: "regressions", Fix: "fixes", Other: "other changes"} {
		list := byKind[Kind(kind)]
		counts = append(counts, fmt.Sprintf("%s: %d", title, len(list)))
		if len(list) > 0 {
			fmt.Fprintf(out, "%s:\n", title)
		}
		for _, c := range list {
			fmt.Fprintf(out, "  %s\n", c)
			if c.Kind == Regression && c.New != nil {
				for _, line := range lo.Compact([]string{headline(c.New), labelled("repeat: ", OneLine(c.New.Repeat))}) {
					fmt.Fprintf(out, "      %s\n", line)
				}
			}
		}
	}
	findings.write(out)
	fmt.Fprintln(out, strings.Join(counts, ", "))
	return out.Flush()
}
