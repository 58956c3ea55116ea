package hunt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// A finding is one bug, named fuzz/KIND/SYMPTOM/SIGNATURE. Each of its examples is reported as a result of that name,
// with /DETAILS after it, and a baseline can list either. Their failures have the name as their Suspect, by which package
// finding makes the run's findings of them.
type finding struct {
	Kind     string
	Symptom  symptom
	Examples []example
	Failures int
}

// An example is a reduced test. The hunt leaves out those that have all its constructs.
type example struct{ Signature, Details fuzz.Signature }

// mostExamples is how many a finding gets before the hunt leaves out its signature, whatever the details.
const mostExamples = 3

// The signatures of failures that say little of their cause. No test has these constructs.
var (
	unreduced    = fuzz.Signature{"unreduced"}          // the time ran out with many constructs left
	besideOthers = fuzz.Signature{"beside-other-tests"} // it fails only in its batch
)

// anyTest stands in a name for an empty signature.
const anyTest = "anything"

func (e example) constructs() fuzz.Signature {
	if slices.Equal(e.Signature, unreduced) || slices.Equal(e.Signature, besideOthers) {
		return e.Details
	}
	return slices.Sorted(slices.Values(slices.Concat(e.Signature, e.Details)))
}

// asUnreduced is for a test whose reduction ran out of time. Its signature is no evidence, so only tests that have its
// details too are left out. Hangs cost too much for such care.
func (e example) asUnreduced(s symptom) example {
	const most = 8
	like := e.Signature
	if s.Word != "hang" {
		like = slices.Concat(like, e.Details)
	}
	return example{unreduced, slices.Sorted(slices.Values(like[:min(len(like), most)]))}
}

func resultName(kind string, s symptom, e example) string {
	name := result.GeneratedPrefix + kind + "/" + s.String() + "/" + cmp.Or(e.Signature.String(), anyTest)
	return strings.TrimSuffix(name+"/"+e.Details.String(), "/")
}

func (f *finding) name() string {
	return resultName(f.Kind, f.Symptom, example{Signature: lo.FirstOrEmpty(f.Examples).Signature})
}

// parseName takes a name that resultName could have made for a kind.
func parseName(kind, name string) (symptom string, e example, ok bool) {
	rest, ok := strings.CutPrefix(name, result.GeneratedPrefix+kind+"/")
	words := append(strings.Split(rest, "/"), "", "")
	return words[0], example{fuzz.ParseSignature(words[1]), fuzz.ParseSignature(words[2])}, ok
}

// untyped leaves out the types, which follow a dot: an operation that is wrong on several is one bug.
func untyped(s fuzz.Signature) fuzz.Signature {
	return lo.Uniq(lo.Map(s, func(name string, _ int) string {
		name, _, _ = strings.Cut(name, ".")
		return name
	}))
}

// sameBug reports whether an example shows the bug of an earlier one, given that their symptoms are the same. It does if
// it has the same signature, or that and more.
func sameBug(s symptom, earlier, e example) bool {
	if s.Site != "" || slices.Equal(untyped(earlier.Signature), untyped(e.Signature)) {
		return true
	}
	return len(earlier.Signature) > 0 && lo.Every(e.Signature, earlier.Signature)
}

// findingOf returns the finding that an example belongs to, or nil.
func (h *hunt) findingOf(kind string, s symptom, e example) *finding {
	f, _ := lo.Find(h.Findings, func(f *finding) bool {
		// Either signature may be the longer.
		related := func(other example) bool { return sameBug(s, other, e) || sameBug(s, e, other) }
		return f.Kind == kind && f.Symptom == s && slices.ContainsFunc(f.Examples, related)
	})
	return f
}

// listed returns the baseline's entry for an example's bug. The test is the example's, or nil if it has none of its own.
func listed(baseline []expect.Entry, kind string, s symptom, e example, test fuzz.Test) (expect.Entry, bool) {
	// The test also has what the example's name only implies, such as the lower thresholds of a count.
	has := func(name string) bool {
		detail := fuzz.Signature{name}
		return lo.Every(untyped(e.constructs()), untyped(detail)) || test != nil && test.Has(detail)
	}
	return lo.Find(baseline, func(entry expect.Entry) bool {
		symptom, earlier, ok := parseName(kind, entry.Name)
		return ok && symptom == s.String() && sameBug(s, earlier, e) && (s.Site != "" || lo.EveryBy(earlier.Details, has))
	})
}

// knownSignatures returns what to steer round from the start.
func (h *hunt) knownSignatures(kind fuzz.Kind) (known []fuzz.Signature) {
	for _, e := range h.stream.Baseline() {
		_, listed, generated := parseName(kind.Name(), e.Name)
		signature := listed.constructs()
		if !generated {
			signature = kind.Known(e.Name)
		}
		if e.Status != result.VerdictPass && e.Status != result.VerdictSkip {
			known = append(known, signature)
		}
	}
	return distinct(known)
}

func distinct(signatures []fuzz.Signature) []fuzz.Signature {
	return lo.UniqBy(lo.Filter(signatures, func(s fuzz.Signature, _ int) bool { return len(s) > 0 }), fuzz.Signature.String)
}

// leftOut returns what the next tests of a series must not have.
func (h *hunt) leftOut(s *series) []fuzz.Signature {
	all := slices.Concat(h.Without, s.known)
	for _, f := range h.Findings {
		if f.Kind == s.Name() {
			all = append(all, f.leftOut()...)
		}
	}
	// What no test of the kind can have leaves none out, and a repeat line with it would be refused.
	all = distinct(lo.Filter(all, func(signature fuzz.Signature, _ int) bool { return signature.IsOf(s.Kind) }))
	return lo.Reject(all, func(narrow fuzz.Signature, _ int) bool {
		return slices.ContainsFunc(all, func(wide fuzz.Signature) bool { return len(wide) < len(narrow) && lo.Every(narrow, wide) })
	})
}

func (f *finding) leftOut() []fuzz.Signature {
	return lo.Map(f.Examples, func(e example, _ int) fuzz.Signature { return e.constructs() })
}

func joined(signatures []fuzz.Signature, separator string) string {
	return strings.Join(lo.Map(signatures, func(s fuzz.Signature, _ int) string { return s.String() }), separator)
}
