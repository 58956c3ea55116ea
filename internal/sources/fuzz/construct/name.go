package construct

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
)

// plainNames are the constructs that never have a type, but for built-ins and the places of a barrier.
var plainNames = []string{
	"cl-opt-disable", "cl-denorms-are-zero", "cl-kernel-arg-info", "dimensions", "reqd_work_group_size", "noinline", "always_inline",
	"constant", "constant-argument", "struct-argument", "struct-parameter", "restrict", "volatile", "bool", "generic", "array",
	"three-lane-member", "union", "packed", "struct", "pointer", "pointer-walk", "function", "vector-division",
	"if", "switch", "loop", "break", "continue", "goto", "return", "unroll", "endless-loop", ManyBarriers, AnyDimension,
}

// typedNames are the others that always have one, but for operators.
var typedNames = []string{"array", "negate", "choose", "convert", "compose", "swizzle"}

// IsName reports whether a name has the form of a construct. A function need not take the type that it is named with.
func IsName(name string) bool {
	if place, ok := strings.CutPrefix(name, Barrier+"-in-"); ok {
		sorts := strings.Split(place, "-in-")
		return place == "function" || len(sorts) <= 2 && lo.Every([]string{"if", "loop"}, sorts)
	}
	base, suffix, typed := strings.Cut(name, ".")
	switch {
	case !typed:
		return slices.Contains(plainNames, name) || isBuiltinName(name) || strings.HasPrefix(name, "get_") && eval.IsBuiltin(name)
	case isBuiltinName(base):
		return isKindName(suffix)
	case strings.HasPrefix(base, "convert_"):
		return isKindName(strings.TrimPrefix(base, "convert_")) && isKindName(suffix)
	case slices.Contains(typedNames, base) || slices.Contains(lo.Values(operatorNames), base):
		return isKindName(strings.TrimSuffix(suffix, "n")) || name == "array.struct"
	}
	return false
}

func isKindName(name string) bool {
	t, ok := cltype.Named(name)
	return ok && t.Width == 1
}

// isBuiltinName reports whether [BuiltinName] gives a name.
func isBuiltinName(name string) bool {
	isFamily := slices.ContainsFunc(families, func(family [2]string) bool { return family[1] == name })
	return isFamily || name == "convert_sat" || name == "convert_rounded" || eval.IsBuiltin(name) && BuiltinName(name) == name
}
