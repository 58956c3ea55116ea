package baseline

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/report"
)

// A block is new rows that have one cause, and the comment that goes above them.
type block struct {
	comment []string
	kinds   []result.FailureKind // none where any is accepted
	rows    []expect.Row
}

// The comment lines that this file writes: the first of a block, which for a finding names it, and the others.
var (
	firstLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^"?# (?:((?:flaky )?finding \S+) \(\w+\)|allowed under --no-skips|flaky in the bundled baseline): `)
	})
	laterLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^"?# (?:example|rule|kind): `) })
)

// findingIn returns the words by which a comment line names a finding, or "".
func findingIn(line string) string { return lo.NthOrEmpty(firstLine().FindStringSubmatch(line), 1) }

// blocksOf sorts rows to their findings, the worst first. A part that has several goes with the worst.
func blocksOf(rows []expect.Row, findings []result.Finding) []*block {
	type place struct {
		result *result.Result
		part   string // "" for any
	}
	findingAt := map[place]int{}
	for i, f := range slices.Backward(findings) {
		for _, p := range f.Places {
			findingAt[place{p.Result, p.Failure.PartName()}], findingAt[place{p.Result, ""}] = i, i
		}
	}
	rank := func(row expect.Row) int {
		if row.Status == result.VerdictSkip {
			return len(findings) + 1
		}
		ofCase := lo.ValueOr(findingAt, place{row.Result, ""}, len(findings))
		return lo.ValueOr(findingAt, place{row.Result, row.Part}, ofCase)
	}
	rows = slices.SortedFunc(slices.Values(rows), func(a, b expect.Row) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a.Name, b.Name)) })
	comment := func(row expect.Row) []string {
		switch i := rank(row); {
		case i < len(findings):
			return evidence(findings[i], row.Status == result.VerdictFlake)
		case row.Status == result.VerdictSkip:
			return []string{commentLine("allowed under --no-skips: " + skipReason(row))}
		}
		return []string{commentLine("flaky in the bundled baseline: " + cmp.Or(row.Result.Reason, "no evidence is given"))}
	}
	return lo.Map(lo.PartitionBy(rows, func(row expect.Row) string { return comment(row)[0] }), func(rows []expect.Row, _ int) *block {
		return &block{comment(rows[0]), kindsOf(rows), rows}
	})
}

func evidence(f result.Finding, flaky bool) []string {
	lines := []string{
		commentLine(fmt.Sprintf("%sfinding %s (%s): %s.", lo.Ternary(flaky, "flaky ", ""), f.ID, f.Severity, strings.TrimSuffix(f.Title, "."))),
		commentLine(fmt.Sprintf("example: %s: %s.", f.Cases[0], strings.TrimRight(f.Example, ".:"))),
	}
	if f.Rule != "" {
		lines = append(lines, commentLine("rule: "+f.Rule))
	}
	return lines
}

func commentLine(text string) string { return "# " + lo.Ellipsis(report.OneLine(text), 400) }

func skipReason(row expect.Row) string {
	reason := row.Result.Message
	if skipped, ok := lo.Find(row.Result.SkippedParts, func(s result.SkippedPart) bool { return s.Part == row.Part }); ok {
		reason = skipped.Reason
	}
	return cmp.Or(reason, "no reason is given")
}

// kindsOf returns the ways in which some rows fail. It returns none for flakes and skips, or if a result has no records.
func kindsOf(rows []expect.Row) (kinds []result.FailureKind) {
	for _, row := range rows {
		failures := row.Result.Failures
		if !row.Whole {
			failures = row.Result.FailuresIn(row.Part)
		}
		if len(failures) == 0 || !row.Status.Unexpected() {
			return nil
		}
		for _, f := range failures {
			kinds = append(kinds, f.Kind)
		}
	}
	if !lo.Every(result.FailureKinds, kinds) { // from a later release
		return nil
	}
	return lo.Filter(result.FailureKinds, func(kind result.FailureKind, _ int) bool { return slices.Contains(kinds, kind) })
}
