package accuracy

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/accuracy/screen"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
)

// A function is something that can be measured: a math function or a conversion.
type function interface {
	// kinds returns the types of its first operand, and those of them that are measured unless others are asked for.
	kinds() (all, usual []cltype.Kind)
	arity() int
	// about describes it at a type. Checks is in words that follow its name: "is within 4 ulp".
	about(k cltype.Kind) utest.About
	on(d check.Arithmetic, k cltype.Kind) definition
}

// A definition is a function at one type, as the specification has it for one device.
type definition struct {
	form  *builtin.Form
	bound float64 // infinite where there is none
	// code returns the statements that leave the result of the operands in the i-th element of results. A # stands for the
	// width's suffix.
	code func(width int, operands []string) string
	// errorOf returns the error of a result, in ulp.
	errorOf func(s *subject, want *check.Want, got uint64, ok bool) float64
	// measuresInDoubt says that a result whose bound the build options put in doubt has its error measured, and gets no note.
	measuresInDoubt bool
	// counts reports whether an input is judged. It is nil where all are.
	counts func(in []uint64) bool
	// newScreen is nil where a sweep can have none. It needs counts to change no more than once in a binade.
	newScreen func(s *subject) screen.Screen
}

// store returns the statement that stores a value as the i-th result.
func store(width int, value string) string {
	return fmt.Sprintf(lo.Ternary(width == 1, "results[i] = %s;", "vstore#(%s, i, results);"), value)
}

var functions = sync.OnceValue(func() map[string]function { return lo.Assign(mathFunctions(), conversions()) })

// Names returns the functions that can be measured.
func Names() []string { return slices.Sorted(maps.Keys(functions())) }

// Listed returns the functions of some names and globs, or the math functions if there are none.
func Listed(patterns []string) (names []string, err error) {
	for _, pattern := range lo.CoalesceSliceOrEmpty(patterns, []string{"*"}) {
		matched, err := match(pattern)
		if err != nil {
			return nil, err
		}
		names = append(names, matched...)
	}
	return lo.Uniq(names), nil
}

// match returns the functions of a name or a glob. There are so many conversions that a glob takes them in only if it begins as
// their names do.
func match(pattern string) ([]string, error) {
	names := Names()
	pattern = strings.ToLower(pattern)
	matched := lo.Filter(names, func(name string, _ int) bool {
		ok, _ := path.Match(pattern, name) // a malformed glob matches nothing
		return (ok || strings.HasPrefix(name, pattern+".")) && namesConversions(name) == namesConversions(pattern)
	})
	if len(matched) > 0 {
		return matched, nil
	}
	typed := pattern[:min(len(pattern), 64)]
	if found := lo.Filter(names, func(name string, _ int) bool { return lo.T2(path.Match(pattern, name)).A }); len(found) > 0 {
		return nil, fmt.Errorf("%q matches only conversions, such as %s; a glob for those must begin with convert or vstore", pattern, found[0])
	}
	slices.SortStableFunc(names, func(a, b string) int {
		return levenshtein.ComputeDistance(typed, a) - levenshtein.ComputeDistance(typed, b)
	})
	return nil, fmt.Errorf("%q is not a function whose error is measured; the nearest are %s, and --list gives all",
		pattern, strings.Join(names[:3], ", "))
}
