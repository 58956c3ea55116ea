package repro

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/report"
)

// ReportFile is the name of the bug report.
const ReportFile = "report.md"

// mostQuoted is the size in bytes of the longest program that a report quotes. GitHub takes 65,536 characters in all.
const mostQuoted = 24 << 10

// A description says what a reproducer shows.
type description struct {
	Part      string
	Summary   string // in one line
	Got, Want string
}

// describeFailure is the description of a failure that has no reproducer.
func describeFailure(f result.Failure) description {
	return description{Part: f.Part, Summary: f.Brief(), Got: f.Got, Want: f.Want}
}

// report returns a bug report that is ready to post. files are the reproducer's, if there is one.
func (r Request) report(outcome result.Result, d description, files []File) File {
	var m markdown
	m.line("# %s", report.Markdown(lo.Ellipsis(cmp.Or(r.Name, r.Case.Name)+": "+d.Summary, 200)))

	m.heading("Driver")
	m.field("Device", r.Device.Name)
	m.field("Platform", r.Device.Platform)
	m.field("Driver version", r.Device.Driver)
	m.field("Device version", r.Device.Version)

	m.heading("Steps")
	if len(files) > 0 {
		m.line("Build and run `%s`. It exits 1 if the bug shows, 0 if it does not, and 2 if it cannot tell.", ProgramFile)
		m.block("sh", "cc "+ProgramFile+" -lOpenCL && ./a.out")
	}
	if r.Repeat != "" {
		m.line("%s with %s:", lo.Ternary(len(files) > 0, "\nOr run the test that found it,", "Run the test"), report.Markdown("oclutest "+r.Version))
		m.block("sh", r.Repeat)
	}

	m.heading("Got and want")
	m.field("Part", d.Part)
	m.field("Got", d.Got)
	m.field("Want", d.Want)
	if failures := outcome.FailuresIn(cmp.Or(d.Part, result.OtherPart)); len(failures) > 0 {
		outcome.SetFailures(failures, 0)
	}
	m.line("\nThe test says:")
	m.block("text", outcome.Message)
	if output := strings.TrimSpace(outcome.Output); output != "" {
		m.line("\nThe driver printed:")
		m.block("text", lo.Ellipsis(output, 4<<10))
	}

	if about := r.Case.About(); about.Checks != "" || about.Rule.URL != "" {
		m.heading("The rule")
		if about.Checks != "" {
			m.line("The test checks: %s", report.Markdown(about.Checks))
		}
		if about.Rule.URL != "" {
			m.line("\nSee %s.", report.MarkdownLink(cmp.Or(about.Rule.Title, about.Rule.URL), about.Rule.URL))
		}
	}

	if len(files) > 0 {
		m.heading("The program")
		m.program(files)
	}
	return File{ReportFile, m.String()}
}

// markdown is a text in CommonMark. What comes from a driver or a user is put in code, where nothing is a link, a tag or
// a mention.
type markdown struct{ strings.Builder }

// line adds a line. One that begins with a newline follows exactly one blank line.
func (m *markdown) line(format string, args ...any) {
	if strings.HasSuffix(m.String(), "\n\n") {
		format = strings.TrimPrefix(format, "\n")
	}
	fmt.Fprintf(m, format+"\n", args...)
}

func (m *markdown) heading(text string) { m.line("\n## %s\n", text) }

func (m *markdown) field(label, text string) {
	if text = strings.TrimSpace(report.OneLine(text)); text == "" {
		return
	}
	if strings.Contains(text, "`") {
		text = " " + text + " "
	}
	m.line("- %s: %s%s%[2]s", label, fence(text, 1), text)
}

func (m *markdown) block(language, text string) {
	m.line("\n%s%s\n%s\n%[1]s", fence(text, 3), language, strings.TrimRight(report.Visible(text), "\n"))
}

func (m *markdown) program(files []File) {
	switch {
	case slices.ContainsFunc(files, func(f File) bool { return f.Name == DataFile }):
		m.line("`%s` and `%s` are attached.", ProgramFile, DataFile)
	case len(files[0].Text) > mostQuoted:
		m.line("`%s` is attached.", ProgramFile)
	default:
		m.line("`%s`:", ProgramFile)
		m.block("c", files[0].Text)
	}
}

// fence returns more backticks than a text has in a row.
func fence(text string, least int) string {
	longest := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return strings.Repeat("`", max(least, longest+1))
}
