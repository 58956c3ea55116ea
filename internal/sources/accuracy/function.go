package accuracy

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/builtin"
)

// halves are the two results of sincos, each measured as a function of its own against its namesake's row. In a call,
// other is a variable of the result's type.
var halves = map[string]struct{ row, call string }{
	"sincos.sin": {"sin", "sincos(%s, &other)"},
	"sincos.cos": {"cos", "(sincos(%s, &other), other)"},
}

func mathOf(function string) *builtin.Math {
	return builtin.LookupMath(lo.CoalesceOrEmpty(halves[function].row, function))
}

// Names returns the functions that can be measured.
func Names() []string {
	names := lo.Map(builtin.MathFunctions(), func(m *builtin.Math, _ int) string { return m.Name })
	return slices.Sorted(slices.Values(slices.AppendSeq(names, maps.Keys(halves))))
}

// match returns the functions of a name or a glob.
func match(pattern string) ([]string, error) {
	names := Names()
	matched := lo.Filter(names, func(name string, _ int) bool {
		ok, _ := path.Match(pattern, name) // a malformed glob matches nothing
		return ok || strings.HasPrefix(name, pattern+".")
	})
	if len(matched) > 0 {
		return matched, nil
	}
	typed := pattern[:min(len(pattern), 64)]
	slices.SortStableFunc(names, func(a, b string) int {
		return levenshtein.ComputeDistance(typed, a) - levenshtein.ComputeDistance(typed, b)
	})
	return nil, fmt.Errorf("%q is not a function whose error is measured; the nearest are %s, and --list gives all",
		pattern, strings.Join(names[:3], ", "))
}
