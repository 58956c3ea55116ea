package hunt

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/wording"
	findings "github.com/oclutest/oclutest/internal/running/finding"
	"github.com/oclutest/oclutest/utest/cl"
)

// A symptom is the way in which a test fails. A reduction keeps it, so that it does not slide to another bug.
type symptom struct {
	Word string // wrong, overrun, crash, hang or refused
	// Site tells apart failures of one word: a digest of where the driver crashed, or of what its compiler said. All
	// those with one site are one finding. It may be empty.
	Site string `json:",omitempty"`
}

func (s symptom) String() string { return strings.TrimSuffix(s.Word+"-"+s.Site, "-") }

// worst returns the failure that decides a result's symptom. A crash comes last, and a wrong value may follow from an
// overrun.
func worst(r result.Result) result.Failure {
	last := lo.LastOrEmpty(r.Failures)
	if last.Kind.Status() != result.Fail {
		return last
	}
	return lo.FindOrElse(r.Failures, lo.FirstOrEmpty(r.Failures), func(f result.Failure) bool { return f.Kind == result.Overrun })
}

// symptomOf returns the zero value for a result that is no failure.
func symptomOf(r result.Result) symptom {
	if !excuse(r).Status.Failed() {
		return symptom{}
	}
	switch f := worst(r); f.Kind {
	case result.WrongValue:
		return symptom{Word: "wrong"}
	case result.Overrun:
		return symptom{Word: "overrun"}
	case result.Hung:
		return symptom{Word: "hang"}
	case result.Crashed:
		return symptom{"crash", digest(crashSite(f))}
	case result.FailedBuild:
		return symptom{"refused", digest(gist(wording.FirstError(f.Log)))}
	default:
		// A device that has faulted says so at whichever call comes next.
		return symptom{Word: "refused"}
	}
}

// crashSite returns "" for a crash in the code that the driver has generated, which is somewhere else each time.
func crashSite(f result.Failure) string {
	// C's message starts with the program's name. That of a damaged heap says nothing of the cause.
	if place := regexp.MustCompile(`(Assertion|panicked at|UNREACHABLE).*`).FindString(f.Assertion); place != "" {
		return place
	}
	if strings.HasPrefix(f.Assertion, "LLVM ERROR") {
		return gist(f.Assertion)
	}
	if findings.InDriver(f) {
		return f.Library + f.Offset
	}
	return ""
}

// gist leaves out of a compiler's message what differs from kernel to kernel: paths, quoted text, and words with digits.
func gist(message string) string {
	return regexp.MustCompile(`'[^']*'|"[^"]*"|\S*[/\d]\S*`).ReplaceAllString(message, "")
}

func digest(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:3])
}

// excuse makes a skip of a failure that is not the driver's: a device may lack the resources for a launch, and a broken
// case is our own fault.
func excuse(r result.Result) result.Result {
	if r.Status != result.Fail {
		return r
	}
	f := r.Failures[0]
	shortage := slices.ContainsFunc(harness.Shortages, func(s cl.Status) bool { return f.Got == s.String() })
	switch {
	case f.Kind == result.BrokenCase:
		r.Status, r.Message = result.Skip, "oclutest has a bug: "+r.Name+": "+cmp.Or(f.Text, r.Message)
	case f.Kind == result.FailedSetUp, shortage && f.Call == "clEnqueueNDRangeKernel":
		r.Status, r.Message = result.Skip, f.Call+": "+f.Got
	}
	return r
}
