package beignet

import (
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

// generated are the functions whose cases beignet made with a script.
const generated = `acos acosh acospi asin asinh asinpi atan atan2 atan2pi atanh atanpi cbrt ceil copysign cos cosh cospi
	erf erfc exp exp10 exp2 expm1 fabs fdim floor fmax fmin fmod hypot ilogb ldexp lgamma log log10 log1p log2 logb
	maxmag minmag nextafter pow pown powr remainder rint rootn round rsqrt sin sinh sinpi sqrt tan tanh tanpi trunc`

func init() { utest.RegisterLazily(registerAliasMath, "") }

func registerAliasMath() {
	for function := range strings.FieldsSeq(generated) {
		for _, width := range append(suffixes(cltype.EvenWidths), "") {
			file("generated").alias("builtin_"+function+"_float"+width, builtin(function, "float"))
		}
	}
	for function := range strings.FieldsSeq("atan2 bitselect frexp lgamma lgamma_r modf nextafter pow remquo sign sinpi tgamma") {
		sole("builtin_"+function, builtin(function, "float"))
	}
	for function := range strings.FieldsSeq("ceil degrees fabs mix radians smoothstep") {
		sole("compiler_"+function, builtin(function, "float"))
	}
	for name, functions := range map[string]string{
		"builtin_acos_asin":           "acos acosh asin asinh",
		"builtin_exp":                 "exp exp2 exp10 expm1",
		"compiler_insn_selection_max": "max",
		"compiler_insn_selection_min": "min",
		"compiler_geometric_builtin":  "dot cross distance length normalize fast_distance fast_length fast_normalize",
		"compiler_math":               "cos sin log2 sqrt rsqrt native_recip tan cbrt ceil cospi exp2 exp10 expm1 log1p logb sinpi",
		"compiler_math_2op":           "native_divide fdim fract hypot ldexp pown remainder rootn copysign maxmag minmag",
		"compiler_math_builtin":       generated + " fma fract frexp lgamma_r mad modf nan remquo sincos tgamma",
	} {
		sole(name, builtin(functions, "float"))
	}
	sole("compiler_relational_builtin", builtin("any all", "int"), builtin(`isequal isnotequal isgreater isgreaterequal isless
		islessequal islessgreater isfinite isinf isnan isnormal isordered isunordered signbit bitselect select`, "float"))
	for _, t := range []string{"float", "half"} {
		file("compiler_math_3op").alias("compiler_math_3op_"+t, builtin("mad fma", t))
	}
	for _, width := range suffixes(cltype.Widths) {
		file("compiler_step").alias("compiler_step_float"+width, builtin("step", "float"))
		file("compiler_step").alias("compiler_stepf_float"+width, builtin("step", "float"))
	}

	half := file("compiler_half")
	half.alias("compiler_half_basic", operator("add mul div", "half"))
	half.alias("compiler_half_isnan", builtin("isnan", "half"))
	half.alias("compiler_half_isinf", builtin("isinf", "half"))
	for function := range strings.FieldsSeq("sin cos tan sinh cosh exp log log10 sqrt trunc ceil fmod fmax fmin") {
		half.alias("compiler_half_math_"+function, builtin(function, "half"))
	}
}
