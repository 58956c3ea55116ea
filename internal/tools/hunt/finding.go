package hunt

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/expect"
	"github.com/oclutest/oclutest/internal/sources/fuzz"
)

// A finding is one bug. It is reported as a result named fuzz/KIND/SYMPTOM/SIGNATURE, which a baseline can list.
type finding struct {
	Kind    string
	Symptom symptom
	// Signatures has that of the first reduced test, and those of later ones that have shown the same bug.
	Signatures []fuzz.Signature
	Failures   int
	Known      bool   // the baseline expects it
	Folder     string `json:",omitempty"`
}

// anyTest stands in a name for an empty signature.
const anyTest = "anything"

func resultName(kind string, s symptom, signature fuzz.Signature) string {
	return result.GeneratedPrefix + kind + "/" + s.String() + "/" + lo.CoalesceOrEmpty(signature.String(), anyTest)
}

func (f *finding) name() string { return resultName(f.Kind, f.Symptom, lo.FirstOrEmpty(f.Signatures)) }

// parseName takes a name that resultName could have made for a kind.
func parseName(kind, name string) (symptom string, signature fuzz.Signature, ok bool) {
	rest, ok := strings.CutPrefix(name, result.GeneratedPrefix+kind+"/")
	symptom, text, _ := strings.Cut(rest, "/")
	return symptom, fuzz.ParseSignature(text), ok
}

// untyped leaves out the types, which follow a dot: an operation that is wrong on several is one bug.
func untyped(s fuzz.Signature) fuzz.Signature {
	return lo.Uniq(lo.Map(s, func(name string, _ int) string {
		name, _, _ = strings.Cut(name, ".")
		return name
	}))
}

// sameBug reports whether a reduced test shows the bug of an earlier one, given that their symptoms are the same.
func sameBug(s symptom, earlier fuzz.Signature, test fuzz.Test) bool {
	return s.Site != "" || test.Has(earlier) || slices.Equal(untyped(earlier), untyped(test.Signature()))
}

// findingOf returns the finding that a reduced test belongs to, or nil.
func (h *hunt) findingOf(kind string, s symptom, test fuzz.Test) *finding {
	f, _ := lo.Find(h.Findings, func(f *finding) bool {
		return f.Kind == kind && f.Symptom == s &&
			slices.ContainsFunc(f.Signatures, func(earlier fuzz.Signature) bool { return sameBug(s, earlier, test) })
	})
	return f
}

// listed returns the baseline's entry for a reduced test's bug.
func (h *hunt) listed(kind string, s symptom, test fuzz.Test) (expect.Entry, bool) {
	return lo.Find(h.stream.Baseline(), func(e expect.Entry) bool {
		symptom, signature, ok := parseName(kind, e.Name)
		return ok && symptom == s.String() && sameBug(s, signature, test)
	})
}

// knownSignatures returns what to steer round from the start.
func (h *hunt) knownSignatures(kind fuzz.Kind) (known []fuzz.Signature) {
	for _, e := range h.stream.Baseline() {
		_, signature, generated := parseName(kind.Name(), e.Name)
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
			all = append(all, f.Signatures...)
		}
	}
	return distinct(all)
}

func joined(signatures []fuzz.Signature, separator string) string {
	return strings.Join(lo.Map(signatures, func(s fuzz.Signature, _ int) string { return s.String() }), separator)
}
