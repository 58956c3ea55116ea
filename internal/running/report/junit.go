package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/core/result"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Skipped    int             `xml:"skipped,attr"`
	Time       string          `xml:"time,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	Skipped *junitOutcome `xml:"skipped"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes a test suite for each run. Only an unexpected result is a failure or an error: a known failure
// is a skip, so that the report agrees with the exit status.
func WriteJUnit(w io.Writer, runs []*Run) error {
	all := junitSuites{junitCounts: junitCounts{Name: "utest_run"}}
	for _, run := range runs {
		suite := junitSuiteOf(run)
		all.Tests += suite.Tests
		all.Failures += suite.Failures
		all.Errors += suite.Errors
		all.Suites = append(all.Suites, suite)
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	enc := xml.NewEncoder(w)
	enc.Indent("", "  ")
	if err := enc.Encode(all); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

func junitSuiteOf(run *Run) junitSuite {
	suite := junitSuite{
		junitCounts: junitCounts{Name: OneLine(run.DeviceName())},
		Cases:       make([]junitCase, 0, len(run.Results)+1),
	}
	for _, p := range run.properties() {
		suite.Properties = append(suite.Properties, junitProperty{p[0], p[1]})
	}
	var seconds float64
	for _, r := range run.Results {
		suite.Cases = append(suite.Cases, junitCaseOf(r))
		seconds += r.Seconds
	}
	if problems := run.Shortcomings(); len(problems) > 0 {
		name, message := "merge", "the merged run is not whole"
		if len(run.Problems) == 0 {
			name, message = "run", "the run is unfinished"
		}
		outcome := &junitOutcome{message, string(result.VerdictMissing), Visible(joinLines(problems...))}
		suite.Cases = append(suite.Cases, junitCase{Name: name, Class: "utest_run", Time: junitTime(0), Error: outcome})
	}
	suite.Tests, suite.Time = len(suite.Cases), junitTime(seconds)
	for _, c := range suite.Cases {
		switch {
		case c.Failure != nil:
			suite.Failures++
		case c.Error != nil:
			suite.Errors++
		case c.Skipped != nil:
			suite.Skipped++
		}
	}
	return suite
}

func junitCaseOf(r *result.Result) junitCase {
	c := junitCase{Name: OneLine(r.Name), Class: "utest_run", Time: junitTime(r.Seconds)}
	if folder, _, ok := strings.Cut(c.Name, "/"); ok && strings.Trim(folder, ".") != "" {
		c.Class = folder
	}
	verdict, log := r.Judged(), joinLines(r.Frequency(), joinLines(r.Remarks()...), shortOutput(r))
	outcome := func(label string) *junitOutcome {
		text := joinLines(r.Message, labelled("parts: ", strings.Join(r.Parts, ", ")), r.Reason, labelled("repeat: ", r.Repeat))
		return &junitOutcome{Message: label + headline(r), Type: Visible(string(verdict)), Text: Visible(text)}
	}
	switch {
	case verdict == result.VerdictCrash || verdict == result.VerdictTimeout || verdict == result.VerdictMissing:
		c.Error = outcome("")
	case verdict == result.VerdictImprovement:
		c.Failure = outcome("fixed: ")
	case verdict.Unexpected():
		c.Failure = outcome("")
	case r.Status == result.Skip:
		c.Skipped = &junitOutcome{Message: headline(r)}
	case r.Status.Failed():
		c.Skipped = outcome("known failure: ")
		c.Skipped.Type = ""
	case verdict != result.VerdictPass:
		log = joinLines(fmt.Sprintf("%s: %s", verdict, r.Reason), r.Message, log)
	}
	c.Output = Visible(log)
	return c
}

// junitTime has three decimals, the most that the schema allows.
func junitTime(seconds float64) string { return strconv.FormatFloat(max(seconds, 0), 'f', 3, 64) }

// properties returns the names and values that describe a run.
func (r *Run) properties() (list [][2]string) {
	for _, p := range [][2]string{
		{"platform", r.Device.Platform}, {"driver", r.Device.Driver}, {"library", r.Device.Library},
		{"seed", strconv.FormatUint(r.Seed, 10)}, {"shard", r.Shard.String()}, {"baseline", r.Baseline},
	} {
		if p[1] != "" {
			list = append(list, [2]string{p[0], OneLine(p[1])})
		}
	}
	return list
}
