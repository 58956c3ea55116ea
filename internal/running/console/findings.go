package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/wording"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/shell"
)

// On one screen there is room for the worst findings, and for a few more that have been seen nowhere else.
const worstShown, newShown = 6, 3

// worstFindings is the block that comes before the summary.
func (c *Console) worstFindings(s result.Summary) string {
	if len(s.Findings) == 0 {
		return ""
	}
	known, unexpected := lo.FilterReject(s.Findings, func(f result.Finding, _ int) bool { return f.Known })
	shown := slices.Concat(unexpected, known)
	if !c.Verbose && len(shown) > worstShown+newShown {
		fresh, seen := lo.FilterReject(shown[worstShown:], func(f result.Finding, _ int) bool { return isNew(f) })
		shown = slices.Concat(shown[:worstShown], fresh, seen)[:worstShown+newShown]
	}
	more := len(s.Findings) - len(shown)

	var text strings.Builder
	fmt.Fprintf(&text, "\n%s%s\n\n", headline(s.Findings), lo.Ternary(more > 0, "; the worst:", ""))
	for _, f := range shown {
		text.WriteString(c.findingLine(f))
		example := f.Example
		if !strings.HasPrefix(f.Title, f.Cases[0]) {
			example = f.Cases[0] + ": " + example
		}
		fmt.Fprintf(&text, "%s%s\n", findingMargin, lo.Ellipsis(report.OneLine(example), 120))
	}
	switch {
	case more > 0 && len(c.Files) > 0:
		fmt.Fprintf(&text, "  %d more: %s\n", more, report.OneLine(shell.Join(append([]string{"utest_run", "findings"}, c.Files...)...)))
	case more > 0:
		fmt.Fprintf(&text, "  %d more: -v shows them all, and so does utest_run findings on the file of --json\n", more)
	}
	if len(known) > 0 {
		fmt.Fprintf(&text, "\n%s\n", knownSentence(known))
	}
	return text.String()
}

func isNew(f result.Finding) bool { return !f.Known && len(f.SeenOn) == 0 }

func headline(findings []result.Finding) string {
	cases := lo.Uniq(lo.FlatMap(findings, func(f result.Finding, _ int) []string { return f.Cases }))
	counts := lo.CountValuesBy(findings, func(f result.Finding) result.Severity { return f.Severity })
	bySeverity := lo.FilterMap(result.Severities, func(s result.Severity, _ int) (string, bool) {
		return fmt.Sprint(counts[s], " ", s), counts[s] > 0
	})
	text := fmt.Sprintf("findings: %d in %s (%s)", len(findings), wording.Counted(len(cases), "failed case"), strings.Join(bySeverity, ", "))
	if fresh := lo.CountBy(findings, isNew); fresh > 0 && fresh < len(findings) {
		text += fmt.Sprintf(", %d of them new", fresh)
	}
	return text
}

var consequences = map[result.Severity]string{
	result.SeverityWrong:   "give a valid program a wrong result with no error",
	result.SeverityCrash:   "crash or hang a valid program",
	result.SeverityRefused: "refuse a valid program",
}

// knownSentence says what the known findings mean for the device.
func knownSentence(known []result.Finding) string {
	worst := known[0].Severity
	text := fmt.Sprintf("The baseline expects %s, but the device still has the bugs", wording.Counted(len(known), "finding"))
	if worst == result.SeverityMinor {
		return text + "; none is more than minor."
	}
	n := lo.CountBy(known, func(f result.Finding) bool { return f.Severity == worst })
	return fmt.Sprintf("%s; %d can %s.", text, n, consequences[worst])
}

const findingMargin = "           "

func (c *Console) findingLine(f result.Finding) string {
	standing := c.paint("new", red)
	if f.Known {
		standing = "known"
	} else if len(f.SeenOn) > 0 {
		standing = "seen on " + report.OneLine(strings.Join(f.SeenOn, ", "))
	}
	return fmt.Sprintf("  %-7s  %s (%s; %s)\n", f.Severity, report.OneLine(f.Title), wording.Counted(len(f.Cases), "case"), standing)
}

// FindingLines prints a line for each of a run's findings.
func (c *Console) FindingLines(findings []result.Finding) error {
	return c.print(strings.Join(lo.Map(findings, func(f result.Finding, _ int) string { return c.findingLine(f) }), ""))
}

// Findings prints all that is known of each of a run's findings.
func (c *Console) Findings(findings []result.Finding) error {
	if len(findings) == 0 {
		return c.print("\nfindings: 0\n")
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n%s\n", headline(findings))
	for _, f := range findings {
		text.WriteString("\n" + c.findingLine(f))
		for _, row := range [][2]string{
			{"id", f.ID}, {"example", f.Example}, {"checks", f.Checks}, {"rule", f.Rule}, {"cases", strings.Join(f.Cases, " ")},
			{"seen on", strings.Join(f.SeenOn, ", ")},
			{"repeat", cmp.Or(f.Repeat, shell.Join("utest_run", f.Cases[0], "--baseline", "none"))},
		} {
			if row[1] != "" {
				fmt.Fprintf(&text, "%s%-8s %s\n", findingMargin, row[0], report.OneLine(row[1]))
			}
		}
	}
	return c.print(text.String())
}
