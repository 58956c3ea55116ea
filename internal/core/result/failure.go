package result

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"
)

// FailureKind says in what way a case failed.
type FailureKind string

// The kinds of failure.
const (
	WrongValue  FailureKind = "wrong_value"   // a result or an answer is wrong, or an assertion is false
	WrongStatus FailureKind = "wrong_status"  // a call failed that should succeed, or the reverse, or gave another error
	FailedBuild FailureKind = "failed_build"  // a valid program does not build
	Overrun     FailureKind = "overrun"       // something was stored outside a buffer
	FailedSetUp FailureKind = "failed_set_up" // the harness could not make the case's context or queue
	Crashed     FailureKind = "crash"
	Hung        FailureKind = "hang"
	BrokenCase  FailureKind = "broken_case" // the case itself is at fault: it panics, or misuses a helper
)

// FailureKinds lists them all.
var FailureKinds = []FailureKind{WrongValue, WrongStatus, FailedBuild, Overrun, FailedSetUp, Crashed, Hung, BrokenCase}

// Status returns that of a case which has a failure of this kind.
func (k FailureKind) Status() Status {
	switch k {
	case Crashed:
		return Crash
	case Hung:
		return Timeout
	}
	return Fail
}

// A Phase is what the driver was busy with.
type Phase string

// The phases. In any other, it is empty.
const (
	Building  Phase = "build"
	Launching Phase = "launch"
)

// Success is the Want of a call that should have succeeded, and the Got of one that should not have.
const Success = "CL_SUCCESS"

// A Failure is one thing that went wrong in a case. A field that does not apply is empty.
type Failure struct {
	Kind FailureKind `json:"kind"`
	Part string      `json:"part,omitempty"`
	Case string      `json:"case,omitempty"` // under an alias: which of its cases
	At   string      `json:"at,omitempty"`   // the file and line of the case
	// Known says that the baseline in force expects the failure, though perhaps not others of its case.
	Known bool `json:"known,omitempty"`
	// Suspect is what the case holds responsible, where it can tell. Failures with the same one are one finding.
	Suspect string `json:"suspect,omitempty"`
	// Text is the failure in the case's own words. Without it, the message is made from the other fields.
	Text string `json:"text,omitempty"`

	What     string  `json:"what,omitempty"`     // what was checked
	Call     string  `json:"call,omitempty"`     // the entry point
	Function string  `json:"function,omitempty"` // the built-in or the operator
	Inputs   []Input `json:"inputs,omitempty"`
	Got      string  `json:"got,omitempty"`
	Want     string  `json:"want,omitempty"`
	Log      string  `json:"log,omitempty"` // a build log, or another explanation of several lines

	// Of a call that has the wrong status, or crashes:
	Arguments string `json:"arguments,omitempty"` // as between the call's brackets, with no address
	Query     string `json:"query,omitempty"`     // the CL_ name of what it asks

	// Of several values that were compared:
	Wrong     int      `json:"wrong,omitempty"`
	Total     int      `json:"total,omitempty"`
	Unwritten int      `json:"unwritten,omitempty"` // how many of the wrong ones still hold the poison, unless by chance
	Trivial   int      `json:"trivial,omitempty"`   // how many are wrong only in the sign of a zero, or in the kind of a NaN
	Place     string   `json:"place,omitempty"`     // which one Got is
	Worst     bool     `json:"worst,omitempty"`     // that is the worst of them, and not the first
	Error     float64  `json:"error,omitempty"`     // how far off that is, where there is a measure
	Unit      string   `json:"unit,omitempty"`      // "ulp", or empty for a difference
	Also      []string `json:"also,omitempty"`      // other overloads that are wrong in the same part

	// Of a crash or a hang, whose Call is the one that was under way:
	During    Phase  `json:"during,omitempty"`
	Signal    string `json:"signal,omitempty"`
	Library   string `json:"library,omitempty"`
	Offset    string `json:"offset,omitempty"`    // in the library: "+0x1234", or "symbol+0x12"
	Assertion string `json:"assertion,omitempty"` // the driver's last words
}

// An Input is one of the values from which a wrong result was made.
type Input struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A SkippedPart is a part of a case that did not run.
type SkippedPart struct {
	Part   string `json:"part"`
	Reason string `json:"reason"`
}

// PartName returns the name by which a baseline lists the failure's part.
func (f Failure) PartName() string { return cmp.Or(f.Part, OtherPart) }

// IsTrivial reports whether the values are wrong only in the sign of a zero, or in the kind of a NaN.
func (f Failure) IsTrivial() bool { return f.Wrong > 0 && f.Trivial == f.Wrong }

// SetFailures gives a result its failures, and the status, the parts and the message that follow from them. omitted
// counts the failures that were not kept.
func (r *Result) SetFailures(failures []Failure, omitted int) {
	r.Failures, r.Message = failures, message(failures, omitted)
	r.Parts = lo.Uniq(lo.Map(failures, func(f Failure, _ int) string { return f.PartName() }))
	if slices.Equal(r.Parts, []string{OtherPart}) {
		r.Parts = nil
	}
	r.Status = Fail
	for _, f := range failures {
		if f.Kind.Status() != Fail {
			r.Status = f.Kind.Status()
		}
	}
}

// FailuresIn returns the failures of one of r.Parts.
func (r Result) FailuresIn(part string) []Failure {
	return lo.Filter(r.Failures, func(f Failure, _ int) bool { return f.PartName() == part })
}

// WarningLines returns the result's warnings as a person sees them.
func (r Result) WarningLines() []string {
	return lo.Map(r.Warnings, func(text string, _ int) string { return "warning: " + text })
}

// Remarks returns the result's warnings and notes, which parts it is about, and a line for each part that skipped.
func (r Result) Remarks() []string {
	remarks := slices.Concat(r.WarningLines(), r.Notes)
	if !r.PartFilter.IsZero() {
		remarks = append(remarks, "this result is about "+r.PartFilter.String())
	}
	for _, s := range r.SkippedParts {
		remarks = append(remarks, fmt.Sprintf("part %s skipped: %s", s.Part, s.Reason))
	}
	return remarks
}
