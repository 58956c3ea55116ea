package result

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// Within reports whether a part is another, or inside it. The names are read as a baseline has them: in any letter case,
// and with - for a comma. The part "" is [OtherPart].
func Within(part, outer string) bool {
	fold := func(name string) string {
		return strings.ToLower(strings.ReplaceAll(cmp.Or(name, OtherPart), ",", "-")) + "/"
	}
	return strings.HasPrefix(fold(part), fold(outer))
}

// A PartFilter says which parts of a case a run is about. The zero value is the whole case.
type PartFilter struct {
	Only   []string `json:"only,omitempty"` // without any, all of them
	Except []string `json:"except,omitempty"`
}

// IsZero reports whether the filter takes the whole case.
func (f PartFilter) IsZero() bool { return len(f.Only)+len(f.Except) == 0 }

func withinAny(part string, outers []string) bool {
	return slices.ContainsFunc(outers, func(outer string) bool { return Within(part, outer) })
}

func holdsAny(outer string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return Within(part, outer) })
}

// Excludes reports whether a part is one of Except, or inside one.
func (f PartFilter) Excludes(part string) bool { return withinAny(part, f.Except) }

// Takes reports whether a part is among those chosen.
func (f PartFilter) Takes(part string) bool {
	return (len(f.Only) == 0 || withinAny(part, f.Only)) && !f.Excludes(part)
}

// TakesAll reports whether a part is chosen, and so is everything inside it.
func (f PartFilter) TakesAll(part string) bool { return f.Takes(part) && !holdsAny(part, f.Except) }

// Reaches reports whether what happens in a part concerns the chosen ones: it is one, or is on the way to one.
func (f PartFilter) Reaches(part string) bool {
	return Within(part, OtherPart) || f.Takes(part) || holdsAny(part, f.Only) && !f.Excludes(part)
}

// Needs reports whether a part has to run. A failure outside all parts may follow from any of them.
func (f PartFilter) Needs(part string) bool {
	return f.Reaches(part) || f.Takes(OtherPart) && !f.Excludes(part)
}

// Or returns a filter that takes all that either does.
func (f PartFilter) Or(g PartFilter) (either PartFilter) {
	if len(f.Only) > 0 && len(g.Only) > 0 {
		either.Only = lo.Uniq(slices.Concat(f.Only, g.Only))
	}
	for _, part := range lo.Uniq(slices.Concat(f.Except, g.Except)) {
		if !f.Reaches(part) && !g.Reaches(part) {
			either.Except = append(either.Except, part)
		}
	}
	return either
}

func (f PartFilter) String() string {
	text := "every part"
	if len(f.Only) > 0 {
		text = "only " + lo.Ternary(len(f.Only) == 1, "the part ", "the parts ") + strings.Join(f.Only, ", ")
	}
	if len(f.Except) > 0 {
		text += " but " + strings.Join(f.Except, ", ")
	}
	return text
}

// FailedParts is r.Parts, with [OtherPart] for a case that failed in no named part.
func (r Result) FailedParts() []string {
	if r.Status.Failed() && len(r.Parts) == 0 {
		return []string{OtherPart}
	}
	return r.Parts
}

// SkippedPartNames returns the names of r.SkippedParts.
func (r Result) SkippedPartNames() []string {
	return lo.Map(r.SkippedParts, func(s SkippedPart, _ int) string { return s.Part })
}

// KnownParts returns the name of each part that the case came to.
func (r Result) KnownParts() []string {
	return lo.Uniq(slices.Concat(r.PassedParts, r.Parts, r.SkippedPartNames(), r.OmittedParts))
}

// HasPart reports whether the case came to a part, or to one inside it.
func (r Result) HasPart(part string) bool {
	return Within(part, OtherPart) || holdsAny(part, r.KnownParts())
}

// LacksPart reports whether the case has no such part on this device. What a case or a part did not reach, because it
// stopped early, may exist.
func (r Result) LacksPart(part string) bool {
	if r.HasPart(part) || withinAny(part, slices.Concat(r.Parts, r.SkippedPartNames())) {
		return false
	}
	if r.Status == Skip {
		return len(r.SkippedParts)+len(r.OmittedParts) > 0
	}
	return r.Status == Pass || r.Status == Fail && !slices.Contains(r.FailedParts(), OtherPart)
}

// Narrowed returns what a result says of some parts. A failure on the way to them stays, and so does a crash or a hang in
// any part, since that ended the case.
func (r Result) Narrowed(f PartFilter) Result {
	if f.IsZero() {
		return r
	}
	known := r.KnownParts()
	r.PartFilter = f
	r.PassedParts = lo.Filter(r.PassedParts, func(part string, _ int) bool { return f.Takes(part) })
	r.SkippedParts = lo.Filter(r.SkippedParts, func(s SkippedPart, _ int) bool { return f.Reaches(s.Part) })
	failures := lo.Filter(r.Failures, func(x Failure, _ int) bool { return f.Reaches(x.Part) || x.Kind.Status() != Fail })
	parts := lo.Filter(r.FailedParts(), func(part string, _ int) bool { return f.Reaches(part) || r.StatusOf(part) != Fail })
	switch {
	case len(parts) == len(r.FailedParts()):
	case len(parts) == 0:
		r.Status, r.Failures, r.Parts, r.Message, r.Images = Pass, nil, nil, "", nil
	case len(failures) > 0:
		r.SetFailures(failures, 0)
	default: // the first release kept no records
		r.Parts = parts
	}
	r.OmittedParts = nil
	r.OmittedParts = lo.Without(known, r.KnownParts()...)
	if r.Status == Pass && len(r.PassedParts) == 0 && len(known) > 0 && !holdsAny(OtherPart, f.Only) {
		r.Status, r.Message = Skip, cmp.Or(lo.LastOrEmpty(r.SkippedParts).Reason, AllLeftOut)
	}
	return r
}

// AllLeftOut is the reason for the skip of a case none of whose parts is chosen.
const AllLeftOut = "every part is left out"
