package run

import (
	"errors"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/wording"
	"github.com/oclutest/oclutest/internal/running/selection"
)

// An absentPartError is that of a selector whose part turns out not to exist. The other cases still run.
type absentPartError struct {
	result result.Result
	part   string
}

func (e absentPartError) Error() string {
	const most = 30
	parts := e.result.KnownParts()
	text := fmt.Sprintf("%s has no part %q on this device; ", e.result.Name, e.part)
	switch {
	case !e.result.LacksPart(e.part):
		return fmt.Sprintf("%s has no part %q, or its known failure stops it before that", e.result.Name, e.part)
	case len(parts) == 0:
		return text + "it has no parts"
	}
	return text + "it has " + wording.Some(parts, most)
}

// checkParts reports false if a selector names a part that the case does not have. The case then gets no result, since
// neither a pass nor a failure would be true.
func (e *execution) checkParts(r result.Result) bool {
	exist := true
	for _, part := range slices.Concat(r.PartFilter.Only, r.PartFilter.Except) {
		// What is inside an omitted part is not known, and need not be for one that is to be left out.
		hidden := r.PartFilter.Excludes(part) && slices.ContainsFunc(r.OmittedParts, func(outer string) bool {
			return result.Within(part, outer) && !r.PartFilter.Reaches(outer)
		})
		switch {
		case r.LacksPart(part) && !hidden:
			e.absent, exist = errors.Join(e.absent, absentPartError{r, part}), false
		case !r.HasPart(part) && r.PartFilter.Takes(part) && r.Status.Failed() && !r.Verdict.Unexpected():
			e.absent = errors.Join(e.absent, absentPartError{r, part}) // the known failure is true, but says nothing of the part
		}
	}
	return exist
}

// spellings returns each case's name, and more for one that is narrowed to some parts.
func spellings(cases []*registry.Case) []string {
	return lo.FlatMap(cases, func(c *registry.Case, _ int) []string {
		selectors, excluded := selection.Spell(c)
		return append(selectors, lo.Map(excluded, func(name string, _ int) string { return "-" + name })...)
	})
}
