// Package console shows a run to a person, in beignet's lines.
package console

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/wording"
	"github.com/oclutest/oclutest/internal/running/report"
	"github.com/oclutest/oclutest/internal/running/shell"
)

// longRun is the number of cases from which a terminal gets a progress bar.
const longRun = 30

// A Console is a Reporter.
type Console struct {
	Verbose bool
	// Quiet leaves out the lines of the cases that need no attention, as a progress bar does.
	Quiet bool
	// Files are those that hold the run's JSON results, if any do.
	Files []string

	out              io.Writer
	terminal, colour bool
	progress         *progress // on a terminal, in a long run
	status           bool      // a line of [Console.Status] is showing
	cases            int
	kept             int // how many of the next results come from a run that is resumed
	started          bool
	held             []string // the notices that wait for the heading

	baseline  string
	surprises []string
	fixed     []string // the cases that pass, or have a part that does, where the baseline expects a failure
}

// New returns a console that writes to out.
func New(out io.Writer) *Console {
	file, ok := out.(*os.File)
	terminal := ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	return &Console{out: out, terminal: terminal, colour: terminal && os.Getenv("NO_COLOR") == ""}
}

func (c *Console) print(text string) error {
	if c.progress != nil {
		text = c.progress.erase() + text
	}
	if c.status {
		text, c.status = eraseLine+text, false
	}
	_, err := io.WriteString(c.out, text)
	return err
}

// Notice tells the user something about the whole run, once the heading has been printed.
func (c *Console) Notice(text string) {
	if !c.started {
		c.held = append(c.held, text)
		return
	}
	_ = c.print("note: " + strings.TrimPrefix(indent(text), margin)) // the next result's line reports the error
}

// Show prints a line, and some details under it.
func (c *Console) Show(line, details string) error {
	return c.print(report.OneLine(line) + "\n" + indent(details))
}

// Status shows how far a run has come, on a line that the next replaces. It reports false if the output is no terminal.
func (c *Console) Status(line string) bool {
	if c.terminal {
		_ = c.print(line) // the next line that stays reports the error
		c.status = true
	}
	return c.terminal
}

// Held returns the notices of a run that never started.
func (c *Console) Held() []string { return c.held }

// Start names the device and the seed.
func (c *Console) Start(run result.Run) error {
	var text strings.Builder
	line := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "%s: %s\n", label, report.OneLine(value))
		}
	}
	line("device", fmt.Sprintf("%s (%s)", run.Device.Name, run.Device.Platform))
	line("driver", run.Device.Driver)
	line("library", run.Device.Library)
	line("seed", fmt.Sprint(run.Seed))
	line("via", run.Via)
	line("baseline", run.Baseline)
	line("shard", run.Shard.String())
	if run.Kept > 0 {
		line("resumed", fmt.Sprintf("%d of %d results kept", run.Kept, run.Cases))
	}
	err := c.print(text.String())
	c.started, c.cases, c.kept, c.baseline = true, run.Cases, run.Kept, run.Baseline
	for _, text := range c.held {
		c.Notice(text)
	}
	c.held = nil
	if c.terminal && !c.Verbose && (c.Quiet || run.Cases >= longRun) && run.Cases > 0 {
		c.Quiet = true
		c.progress = &progress{total: run.Cases, start: time.Now()}
		err = cmp.Or(err, c.showProgress())
	}
	return err
}

// ANSI colours.
const (
	red, green, yellow = 31, 32, 33
)

func (c *Console) paint(text string, colour int) string {
	if c.colour {
		return fmt.Sprintf("\x1b[%dm%s\x1b[0m", colour, text)
	}
	return text
}

func word(r result.Result) (text string, colour int) {
	switch unexpected := r.Judged().Unexpected(); {
	case r.Judged() == result.VerdictImprovement:
		return "FIXED", yellow
	case unexpected && r.Status == result.Crash:
		return "CRASHED", red
	case unexpected && r.Status == result.Timeout:
		return "TIMEOUT", red
	case unexpected:
		return "FAILED", red
	case r.Status == result.Skip:
		return "SKIPPED", yellow
	case r.Status.Failed():
		return "KNOWN", yellow
	}
	return "SUCCESS", green
}

// Result prints a case's line and its details.
func (c *Console) Result(r result.Result) (err error) {
	unexpected := r.Judged().Unexpected()
	if r.Incident {
		c.cases++
	}
	if r.Judged() == result.VerdictImprovement {
		c.fixed = append(c.fixed, report.OneLine(r.Name))
	} else if unexpected {
		c.surprises = append(c.surprises, report.OneLine(r.Name))
	}
	c.kept--
	attention := r.Output != "" || len(r.Warnings) > 0 || r.Benchmark != nil || r.Verdict == result.VerdictFlake || len(r.FlakyParts) > 0
	if unexpected || c.kept < 0 && (attention || !c.Quiet || c.Verbose) {
		text, colour := word(r)
		text = c.paint("["+text+"]", colour)
		if m := r.Benchmark; m != nil {
			text = fmt.Sprintf("[Result: %.3f %s]    %s", m.Value, report.OneLine(m.Unit), text)
		}
		err = c.print(report.OneLine(r.Name) + "()    " + text + "\n" + indent(c.details(r)))
	}
	if c.progress != nil {
		c.progress.done++
		err = cmp.Or(err, c.showProgress())
	}
	return err
}

func (c *Console) showProgress() error {
	_, err := io.WriteString(c.out, c.progress.draw(time.Now()))
	return err
}

func (c *Console) details(r result.Result) string {
	full := c.Verbose || r.Judged().Unexpected()
	var lines []string
	add := func(wanted bool, label, text string) {
		if wanted && text != "" {
			lines = append(lines, label+text)
		}
	}
	// What still fails in a case that has a fixed part is known.
	add(c.Verbose || full && r.Judged() != result.VerdictImprovement || r.Status == result.Skip, "", r.Message)
	add(true, "", r.Frequency())
	add(true, "", r.Reason)
	add(c.Verbose, "alias of ", strings.Join(r.AliasOf, ", "))
	add(full, "", strings.Join(r.Remarks(), "\n"))
	add(!full, "", strings.Join(r.WarningLines(), "\n"))
	add(full || !r.Status.Failed(), "the driver printed:\n", strings.TrimSuffix(indent(r.Output), "\n"))
	add(full, "repeat: ", r.Repeat)
	add(c.Verbose, "", fmt.Sprintf("%.3f s", r.Seconds))
	return strings.Join(lines, "\n")
}

const margin = "    "

// indent also keeps a driver's text from passing for a case's line, or from steering the terminal.
func indent(text string) string {
	var b strings.Builder
	for line := range strings.Lines(report.Visible(strings.TrimRight(text, "\n"))) {
		b.WriteString(margin + strings.TrimSuffix(line, "\n") + "\n")
	}
	return b.String()
}

// Finish prints beignet's summary. Its "fail" counts the unexpected results, so it is 0 in a run that went well.
func (c *Console) Finish(s result.Summary) error {
	var text strings.Builder
	if c.cases >= longRun {
		text.WriteString(nameList("unexpected", c.surprises) + nameList("fixed", c.fixed))
	}
	text.WriteString(c.worstFindings(s) + c.fixedSentence())

	run := s.Total() - s.Skip
	fmt.Fprintf(&text, "\nsummary:\n----------\n  total: %d\n  run: %d\n  pass: %d\n  fail: %d\n  pass rate: %f\n",
		max(c.cases, s.Total()), run, s.Pass, s.Unexpected, float64(s.Pass)/float64(max(run, 1)))
	fmt.Fprintf(&text, "  skip: %d\n  known: %d\n  flake: %d\n  crash: %d\n  timeout: %d\n", s.Skip, s.Known, s.Flake, s.Crash, s.Timeout)
	if left := c.cases - s.Total(); left > 0 {
		fmt.Fprintf(&text, "  not run: %d\n", left)
	}
	if failed := s.Fail + s.Crash + s.Timeout; failed > 0 {
		fmt.Fprintf(&text, "  did not pass: %d (%d failed, %d crashed, %d timed out), of which %d were expected\n",
			failed, s.Fail, s.Crash, s.Timeout, s.Tolerated)
	}
	if len(c.fixed) > 0 {
		fmt.Fprintf(&text, "  fixed: %d, which fail counts too\n", len(c.fixed))
	}
	if s.Excused > 0 {
		fmt.Fprintf(&text, "  less severe than --fail-on: %d\n", s.Excused)
	}
	err := c.print(text.String())
	c.progress = nil
	return err
}

func nameList(heading string, names []string) string {
	const most = 40
	if len(names) == 0 {
		return ""
	}
	text := "\n" + heading + ":\n" + indent(strings.Join(names[:min(most, len(names))], "\n"))
	if more := len(names) - most; more > 0 {
		text += fmt.Sprintf("%sand %d more\n", margin, more)
	}
	return text
}

// fixedSentence says how to get a baseline that no longer lists what is fixed.
func (c *Console) fixedSentence() string {
	if len(c.fixed) == 0 {
		return ""
	}
	results, first, file := c.Files, "", c.baseline
	if len(results) == 0 {
		results, first = []string{"run.json"}, "add --json run.json, and then "
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() { // a bundled one
		file = "baseline.csv"
	}
	command := shell.Join(slices.Concat([]string{"utest_run", "baseline"}, results, []string{"--out", file})...)
	return fmt.Sprintf("\nThe baseline expects a failure that is gone, in %s. For one that is up to date, %srun\n%s%s\n",
		wording.Counted(len(c.fixed), "case"), first, margin, report.OneLine(command))
}

// Accuracy prints a line for each overload that was measured.
func (c *Console) Accuracy(measured []result.Accuracy) {
	for _, a := range measured {
		_ = c.print(report.OneLine(a.String()) + "\n") // the summary's write reports a broken output
	}
}
