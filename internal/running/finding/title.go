package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
)

func fixed(title string) func([]failure) string { return func([]failure) string { return title } }

// verb says what a case does that has this failure.
func (f failure) verb() string {
	switch f.Kind {
	case result.Crashed:
		return "crashes" + f.circumstance()
	case result.Hung:
		return "hangs" + f.circumstance()
	case result.FailedBuild:
		return "does not build"
	case result.Overrun:
		return "stores outside a buffer"
	case result.BrokenCase:
		return "has a mistake of its own, so it says nothing of the driver"
	}
	switch {
	case f.topic == registry.InvalidCall:
		return "is mishandled"
	case f.Kind != result.WrongValue:
		return "is refused"
	case f.topic == registry.Query:
		return "gets a wrong answer"
	}
	return "gives a wrong result"
}

func (f failure) circumstance() string {
	switch {
	case f.During == result.Building:
		return " in a build"
	case f.During == result.Launching:
		return " in a launch"
	case f.Call != "":
		return " in " + f.Call
	}
	return ""
}

func crashTitle(failures []failure) string {
	worst := failures[0]
	calls := distinct(failures, func(f failure) []string { return []string{cmp.Or(f.Call, "the driver")} })
	title := inWords(calls) + lo.Ternary(len(calls) == 1, " crashes", " crash")
	if worst.topic == registry.InvalidCall {
		title += " on an invalid call"
	}
	if worst.Assertion != "" {
		return title + ": " + worst.Assertion
	}
	return fmt.Sprintf("%s, at %s(%s)", title, worst.Library, worst.Offset)
}

var overloadWords = map[string]string{vectors: " vectors", specialPart: ", at special values", literalPart: ", with literal operands"}

func functionTitle(function, overloads string) func([]failure) string {
	return func(failures []failure) string {
		verb := "is wrong"
		if lo.EveryBy(failures, failure.IsTrivial) {
			verb = "gives the wrong kind of zero or NaN"
		}
		if types := distinct(failures, failure.types); len(types) > 0 {
			return fmt.Sprintf("%s %s on %s%s", function, verb, inWords(types), overloadWords[overloads])
		}
		return function + " " + verb
	}
}

func unwrittenTitle(overloads string) func([]failure) string {
	return func(failures []failure) string {
		functions := distinct(failures, func(f failure) []string { return []string{f.Function} })
		return "no result is stored for " + inWords(functions) + overloadWords[overloads]
	}
}

func formatsTitle(subject string) func([]failure) string {
	return func(failures []failure) string {
		return subject + " is wrong for " + inWords(distinct(failures, func(f failure) []string { return []string{f.Part} }))
	}
}

func distinct(failures []failure, words func(failure) []string) []string {
	all := lo.Uniq(lo.FlatMap(failures, func(f failure, _ int) []string { return words(f) }))
	slices.Sort(all)
	return all
}

// inWords returns "a, b and c", or "a, b and 7 more".
func inWords(words []string) string {
	const most = 3
	if len(words) > most {
		words = append(slices.Clone(words[:most-1]), fmt.Sprint(len(words)-most+1, " more"))
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}
