// Package explain says what is known of a case without running it.
package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/source"
	"github.com/oclutest/oclutest/internal/core/wording"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// An Explainer has what a suite knows beyond its cases.
type Explainer struct {
	Kernels source.Finder
	Known   map[string][]expect.KnownFailure // by the name of a case
	// Command returns the command that runs a case, with more words after its name.
	Command func(name string, more ...string) string
}

// A Subject is a case or an alias, or a part of one.
type Subject struct {
	Case *registry.Case
	Part string
}

// A page is text with a label before each field. Nothing that it is given can act on a terminal.
type page struct{ strings.Builder }

func (p *page) line(indent, text string) {
	p.WriteString(strings.TrimRight(indent+report.Visible(text), " ") + "\n")
}

func (p *page) field(label string, lines ...string) {
	for i, line := range lines {
		p.line(fmt.Sprintf("  %-8s", lo.Ternary(i == 0, label, "")), report.OneLine(line))
	}
}

// Explain returns the text for some subjects. That of one case alone ends with its kernel.
func (e Explainer) Explain(subjects []Subject) string {
	var p page
	for i, s := range subjects {
		if i > 0 {
			p.line("", "")
		}
		if len(s.Case.Targets) > 0 {
			e.alias(&p, s, len(subjects) == 1)
		} else {
			e.single(&p, s, len(subjects) == 1)
		}
	}
	return p.String()
}

func (e Explainer) alias(p *page, s Subject, alone bool) {
	targets := selection.Work(s.Case)
	p.line("", report.OneLine(s.Case.Name))
	p.field("alias", "of "+wording.Counted(len(targets), "case")+", below")
	p.field("code", s.Case.Site.Origin())
	if known := e.known(s); len(known) > 0 {
		p.field("known", known...)
	}
	// Among several cases, each is a part of the alias.
	for _, target := range targets {
		if rest, ok := strings.CutPrefix(s.Part+"/", target.Name+"/"); ok {
			targets, s.Part = []*registry.Case{target}, strings.TrimSuffix(rest, "/")
			break
		}
	}
	for _, target := range targets {
		p.line("", "")
		e.single(p, Subject{target, s.Part}, alone && len(targets) == 1)
	}
}

func (e Explainer) single(p *page, s Subject, withText bool) {
	c, about := s.Case, s.Case.About()
	p.line("", report.OneLine(c.Name))
	if s.Part != "" {
		p.field("part", s.Part)
	}
	p.field("checks", cmp.Or(about.Checks, "it does not say; its author can, with utest.Checks"))
	if about.Rule.URL != "" {
		p.field("rule", about.Rule.Title, about.Rule.URL)
	}
	p.field("topic", topic(about, s.Part))
	p.field("needs", cmp.Or(strings.Join(about.Needs, "; "), "none declared"))
	p.field("code", code(c, about)...)
	kernel, texts := e.kernel(c, about.Kernel)
	p.field("kernel", kernel...)
	known := e.known(s)
	if len(known) == 0 {
		known = []string{"no bundled baseline lists a failure"}
	}
	p.field("known", known...)
	if !withText {
		return
	}
	for _, text := range texts {
		p.line("", "")
		for line := range strings.Lines(text) {
			p.line("    ", strings.TrimRight(line, "\r\n"))
		}
	}
}

func topic(about registry.About, part string) string {
	if part != "" {
		return string(about.TopicOf(part))
	}
	text := string(about.Topic)
	for _, key := range slices.Sorted(maps.Keys(about.Parts)) {
		if other := about.Parts[key]; other != about.Topic {
			text += fmt.Sprintf("; %s in the part %s", other, key)
		}
	}
	return text
}

// code returns where a case is written.
func code(c *registry.Case, about registry.About) []string {
	registered := c.Site.Origin()
	if c.File != "" {
		place := c.File
		if c.Line > 0 {
			place += fmt.Sprint(":", c.Line)
		}
		if registered != "" {
			place += ", embedded by " + registered
		}
		return []string{place}
	}
	lines := []string{"registered at " + registered}
	// A helper's wrapper of the body says nothing of this case.
	body := harness.SiteOf(c.Body).Path()
	if wrapper := body == c.Site.Path() || strings.HasPrefix(body, "cases/internal/"); c.Body != 0 && body != "" && !wrapper {
		lines = append(lines, "its body is at "+body)
	}
	if about.Table != "" {
		lines = append(lines, "its row is in "+about.Table)
	}
	return lines
}

// known returns a line for each driver and bug, with its evidence below it.
func (e Explainer) known(s Subject) (lines []string) {
	failures := lo.Filter(e.Known[s.Case.Name], func(k expect.KnownFailure, _ int) bool {
		return k.Part == "" || s.Part == "" || result.Within(k.Part, s.Part) || result.Within(s.Part, k.Part)
	})
	bugs := lo.PartitionBy(failures, func(k expect.KnownFailure) [3]string {
		return [3]string{k.Driver.Dir, string(k.Status), k.Evidence}
	})
	for _, bug := range bugs {
		line := fmt.Sprintf("%s: %s", bug[0].Driver.Title, strings.ToLower(string(bug[0].Status)))
		if parts := lo.Compact(lo.Map(bug, func(k expect.KnownFailure, _ int) string { return k.Part })); len(parts) > 0 {
			const most = 6
			line += lo.Ternary(len(parts) == 1, " in the part ", " in the parts ") + wording.Some(parts, most)
		}
		lines = append(lines, line)
		if bug[0].Evidence != "" {
			lines = append(lines, "  "+bug[0].Evidence)
		}
	}
	return lines
}
