// Package result defines the records of a run. Workers produce them, and every report is made from them.
package result

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Format is the version of the JSON results that this release writes.
const Format = 1

// Status is what happened to a case, whatever a baseline expects.
type Status string

// The statuses of a case.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Skip    Status = "skip"
	Crash   Status = "crash"
	Timeout Status = "timeout"
)

// Failed reports whether s is a failure, a crash or a timeout.
func (s Status) Failed() bool { return s != Pass && s != Skip }

// Rank is the greater for the status that should speak for several results.
func (s Status) Rank() int { return slices.Index([]Status{Skip, Pass, Fail, Timeout, Crash}, s) }

// Verdict is a status judged against the run's expectations, in deqp-runner's words.
type Verdict string

// The verdicts. Those from VerdictFail on are unexpected.
const (
	VerdictPass         Verdict = "Pass"
	VerdictSkip         Verdict = "Skip"
	VerdictWarn         Verdict = "Warn"
	VerdictFlake        Verdict = "Flake"
	VerdictKnownFlake   Verdict = "KnownFlake"
	VerdictExpectedFail Verdict = "ExpectedFail"
	VerdictFail         Verdict = "Fail"
	VerdictCrash        Verdict = "Crash"
	VerdictTimeout      Verdict = "Timeout"
	VerdictMissing      Verdict = "Missing"
	VerdictImprovement  Verdict = "UnexpectedImprovement(Pass)"
)

// Unexpected reports whether v fails the run.
func (v Verdict) Unexpected() bool {
	switch v {
	case VerdictFail, VerdictCrash, VerdictTimeout, VerdictMissing, VerdictImprovement:
		return true
	}
	return false
}

// Verdict returns the verdict that s gets where nothing is expected of the case.
func (s Status) Verdict() Verdict {
	switch s {
	case Pass:
		return VerdictPass
	case Skip:
		return VerdictSkip
	case Crash:
		return VerdictCrash
	case Timeout:
		return VerdictTimeout
	}
	return VerdictFail
}

// Device identifies what a run tested.
type Device struct {
	Name     string `json:"name"`
	Platform string `json:"platform"`
	Driver   string `json:"driver"`
	Version  string `json:"version,omitempty"` // CL_DEVICE_VERSION
	Type     string `json:"type,omitempty"`    // gpu, cpu, accelerator or custom
	Index    int    `json:"index"`             // its place in the list of the devices command
	Library  string `json:"library,omitempty"` // the path that --driver resolved to
}

func (d Device) String() string {
	return fmt.Sprintf("%s (%s, driver %s)", d.Name, d.Platform, d.Driver)
}

// Run is the first record of a run.
type Run struct {
	Format   int    `json:"format"`
	Seed     uint64 `json:"seed"`
	Device   Device `json:"device"`
	Cases    int    `json:"cases,omitempty"`    // how many results the run sets out to give
	Baseline string `json:"baseline,omitempty"` // the baseline in force
	Via      string `json:"via,omitempty"`      // the route of the programs, unless that is their source

	Devices []Device `json:"devices,omitempty"` // where one command tests several: all of them

	Shard     Shard  `json:"shard,omitzero"`
	Selection string `json:"selection,omitempty"` // a digest of the names selected, the same in every shard

	// What --resume needs of the command line.
	Selectors []string          `json:"selectors,omitempty"`
	Flags     map[string]string `json:"flags,omitempty"`

	Kept int `json:"-"` // how many results, at the start, come from the run that is resumed
}

// OtherPart stands in Result.Parts for a failure outside every named part.
const OtherPart = "other"

// Result is the record of one case.
type Result struct {
	Name    string   `json:"name"`
	Status  Status   `json:"status"`
	Seconds float64  `json:"seconds"`
	Message string   `json:"message,omitempty"`
	Parts   []string `json:"parts,omitempty"` // the parts that failed
	File    string   `json:"file,omitempty"`  // a program test's file
	Index   *int     `json:"index,omitempty"` // the position of its [test] section

	Failures     []Failure     `json:"failures,omitempty"` // the first few of each part
	SkippedParts []SkippedPart `json:"skipped_parts,omitempty"`
	PassedParts  []string      `json:"passed_parts,omitempty"`
	PartFilter   PartFilter    `json:"part_filter,omitzero"`    // the parts that the result is about
	OmittedParts []string      `json:"omitted_parts,omitempty"` // those that the filter has left out
	Incident     bool          `json:"incident,omitempty"`      // see IncidentPrefix

	// Under --repeat:
	Runs       int      `json:"runs,omitempty"`
	FailedRuns int      `json:"failed_runs,omitempty"`
	FlakyParts []string `json:"flaky_parts,omitempty"` // those that did not fail in the same way in every run

	RefusedSkip bool `json:"refused_skip,omitempty"` // --no-skips does not allow its skip, or that of a part

	Verdict  Verdict  `json:"verdict,omitempty"`
	Reason   string   `json:"reason,omitempty"`   // why the verdict is what it is: a baseline's evidence, say
	Retries  int      `json:"retries,omitempty"`  // how many times the case failed and was run again
	CSVName  string   `json:"csv_name,omitempty"` // its name in a baseline, where that differs
	AliasOf  []string `json:"alias_of,omitempty"` // the cases that ran under this name
	Repeat   string   `json:"repeat,omitempty"`   // a shell command that repeats a failure
	Notes    []string `json:"notes,omitempty"`    // what the case logged
	Warnings []string `json:"warnings,omitempty"` // what look like mistakes of the case's author
	Output   string   `json:"output,omitempty"`   // what the driver printed
	Launches int      `json:"launches,omitempty"` // how many kernels the case enqueued

	CPU  time.Duration   `json:"-"`              // the worker's processor time, for a case that has a limit on it
	Hunt json.RawMessage `json:"hunt,omitempty"` // how far a hunt has come, for --resume

	Benchmark *Measurement `json:"benchmark,omitempty"`
	Accuracy  []Accuracy   `json:"accuracy,omitempty"` // one for each width
	Images    []Image      `json:"images,omitempty"`
}

// Judged returns r's verdict. If it has none, or one that this release does not know or that its status contradicts, it
// gets the plain verdict of its status.
func (r Result) Judged() Verdict {
	switch r.Verdict {
	case VerdictFlake, VerdictKnownFlake, VerdictExpectedFail:
		return r.Verdict
	case VerdictPass, VerdictSkip, VerdictWarn:
		if !r.Status.Failed() {
			return r.Verdict
		}
	}
	if r.Verdict.Unexpected() {
		return r.Verdict
	}
	return r.Status.Verdict()
}

// IncidentPrefix begins the name of a result that is no case's: something went wrong in a call that several cases share,
// such as the release of the context. Such a result exists only when that happens.
const IncidentPrefix = "harness/"

// IncidentCase returns the case that an incident's name holds after its kind, or "".
func IncidentCase(name string) string {
	_, c, _ := strings.Cut(strings.TrimPrefix(name, IncidentPrefix), "/")
	return c
}

// GeneratedPrefix begins the name of a result that comes from generated tests, and so is no registered case's.
const GeneratedPrefix = "fuzz/"

// Measurement is what a benchmark returned.
type Measurement struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}

// Image is a picture that explains a failure.
type Image struct {
	Label string `json:"label"` // got, want or difference
	PNG   []byte `json:"png"`
}

// Summary is the last record of a run.
type Summary struct {
	Pass    int `json:"pass"`
	Fail    int `json:"fail"`
	Skip    int `json:"skip"`
	Crash   int `json:"crash"`
	Timeout int `json:"timeout"`

	Known      int  `json:"known"` // failures, crashes and timeouts that were expected
	Flake      int  `json:"flake"`
	Unexpected int  `json:"unexpected"`
	Unfinished bool `json:"unfinished,omitempty"` // the run stopped with cases left

	Tolerated int       `json:"-"` // the known failures, and those of known flakes
	Excused   int       `json:"-"` // the unexpected results that are less severe than --fail-on
	Findings  []Finding `json:"-"` // the worst first; each is a record of its own, before the summary
}

// Add counts r.
func (s *Summary) Add(r Result) {
	switch r.Status {
	case Pass:
		s.Pass++
	case Skip:
		s.Skip++
	case Crash:
		s.Crash++
	case Timeout:
		s.Timeout++
	default:
		s.Fail++
	}
	if r.Status.Failed() && !r.Judged().Unexpected() {
		s.Tolerated++
	}
	switch v := r.Judged(); {
	case v.Unexpected():
		s.Unexpected++
	case v == VerdictFlake || v == VerdictKnownFlake:
		s.Flake++
	case r.Status.Failed():
		s.Known++
	}
}

// Total is the number of results counted.
func (s Summary) Total() int { return s.Pass + s.Fail + s.Skip + s.Crash + s.Timeout }

// A Reporter receives one run: Start, each result as it becomes known, then Finish.
type Reporter interface {
	Start(Run) error
	Result(Result) error
	Finish(Summary) error
}
