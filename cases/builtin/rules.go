package builtin

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

// about describes the case of a family at a type. As when it runs, the first form decides what it needs.
func about(family string, k kind, forms func(device, kind) []*form) utest.About {
	return statement(path.Base(family), k).Or(utest.About{
		Needs:  utest.NamesOf(forms(device{}, k)[0].Requirements()...),
		Kernel: utest.GeneratedKernel(),
	})
}

// statement returns what a function or an operator is held to at a type, and by which rule.
func statement(name string, k kind) utest.About {
	says := func(anchor, format string, args ...any) utest.About {
		return utest.About{Checks: fmt.Sprintf(format, args...), Rule: spec.C(anchor)}
	}
	if m := engine.LookupMath(name); m != nil && k.IsFloat() {
		return m.About(k)
	}
	if g, ok := lo.Find(geometrics, func(g geometric) bool { return g.name == name }); ok && k.IsFloat() {
		return utest.About{Checks: fmt.Sprintf("%s of %v vectors %s", name, k, g.accuracy(k)), Rule: engine.ULPRule(k)}
	}
	if to, ok := strings.CutPrefix(name, "convert_"); ok {
		saturation := lo.Ternary(lo.Must(cltype.Named(to)).Kind.IsFloat(), "", ", with _sat and without")
		return says("explicit-conversions", "%s of %v is right as a cast and in each rounding mode%s", name, k, saturation)
	}
	if strings.HasPrefix(name, "as_") {
		return says("reinterpreting-types-using-as_type-and-as_typen", "%s of %v keeps every bit", name, k)
	}
	if strings.Contains(name, "_4x8packed_") {
		return says("integer-functions", "%s sums the products of four packed bytes%s", name, lo.Ternary(strings.Contains(name, "_acc_sat"), ", and adds with saturation", ""))
	}
	if k.IsFloat() {
		if about, ok := floatStatement(name, k); ok {
			return about
		}
	}
	for anchor, rows := range statements() {
		if text, ok := rows[name]; ok {
			return says(anchor, "%s", strings.ReplaceAll(text, "TYPE", k.String()))
		}
	}
	return utest.About{}
}

func (g geometric) accuracy(k kind) string {
	base, slope := g.base[k-cltype.Half], g.slope[k-cltype.Half]
	switch g.name {
	case "cross":
		return fmt.Sprintf("errs by at most %g epsilons times the square of its largest operand", base)
	case "dot":
		return fmt.Sprintf("of n lanes errs by at most %gn - %g epsilons times the square of its largest operand", slope, -base)
	}
	if slope == 1 {
		return fmt.Sprintf("of n lanes is within %g + n ulp", base)
	}
	return fmt.Sprintf("of n lanes is within %g + %gn ulp", base, slope)
}

// floatStatement is for the functions of floats that are not rows of the math table, and whose bounds depend on the type.
func floatStatement(name string, k kind) (utest.About, bool) {
	like := func(row string) string { return engine.LookupMath(row).Accuracy(k) }
	about := utest.About{Rule: engine.ULPRule(k)}
	switch {
	case name == "sincos":
		about.Checks = "gives the sine and stores the cosine; each " + like("sin")
	case name == "lgamma_r":
		about.Checks = "stores the sign of gamma, and " + like("lgamma")
	case name == "remquo":
		about.Checks = like("remainder") + ", and stores the quotient's sign and its low seven bits"
	case name == "mix" && k == cltype.Float:
		about.Checks = "is within 1e-3 of x + (y - x) * a, for operands up to 512"
	case name == "mix":
		about.Checks = "is x + (y - x) * a wherever no step of that rounds"
	case name == "smoothstep" && k == cltype.Float:
		about.Checks = "is within 1e-5 of its polynomial"
	case name == "smoothstep":
		about.Checks = "is 0 up to its first edge, and 1 from its second"
	case name == "clamp":
		about.Checks, about.Rule = "is fmin(fmax(x, low), high), with scalar or vector limits", spec.C("common-functions")
	case name == "max", name == "min":
		about.Checks = "is the " + lo.Ternary(name == "max", "greater", "lesser") + " of two finite operands; the second may be a scalar"
		about.Rule = spec.C("common-functions")
	default:
		return utest.About{}, false
	}
	about.Checks = fmt.Sprintf("%s of %v %s", name, k, about.Checks)
	return about, true
}

// statements has what each other function and operator checks, under the anchor of its rule.
var statements = sync.OnceValue(func() map[string]map[string]string {
	const truth = ": 1 for a scalar, and every bit set in a vector's lane"
	return map[string]map[string]string{
		"integer-functions": {
			"abs":         "abs of TYPE is its magnitude, as an unsigned number",
			"abs_diff":    "abs_diff of TYPE is |x - y|, with no overflow",
			"add_sat":     "add_sat of TYPE is x + y, saturated",
			"sub_sat":     "sub_sat of TYPE is x - y, saturated",
			"mad_sat":     "mad_sat of TYPE is x * y + z, saturated only at the end",
			"hadd":        "hadd of TYPE is (x + y) >> 1, with no overflow",
			"rhadd":       "rhadd of TYPE is (x + y + 1) >> 1, with no overflow",
			"clamp":       "clamp of TYPE is min(max(x, low), high), with scalar or vector limits",
			"max":         "max of TYPE is the greater operand; the second may be a scalar",
			"min":         "min of TYPE is the lesser operand; the second may be a scalar",
			"clz":         "clz of TYPE counts the leading zero bits",
			"ctz":         "ctz of TYPE counts the trailing zero bits",
			"popcount":    "popcount of TYPE counts the bits that are set",
			"mul_hi":      "mul_hi of TYPE is the upper half of x * y",
			"mad_hi":      "mad_hi of TYPE is the upper half of x * y, plus z",
			"mul24":       "mul24 of TYPE is x * y, for factors that fit in 24 bits",
			"mad24":       "mad24 of TYPE is x * y + z, for factors that fit in 24 bits",
			"rotate":      "rotate of TYPE turns the bits left, by the count modulo their number",
			"upsample":    "upsample of TYPE joins an upper and a lower half into a type twice as wide",
			"dot":         "dot of TYPE4 with a char4 or a uchar4 is the exact sum of the products",
			"dot_acc_sat": "dot_acc_sat of TYPE4 with a char4 or a uchar4 adds the sum of the products to its third operand, saturated",
		},
		"extended-bit-operations": {
			"bit_reverse":               "bit_reverse of TYPE reverses the order of its bits",
			"bitfield_insert":           "bitfield_insert of TYPE replaces just the field, at any offset and count that fit",
			"bitfield_extract_signed":   "bitfield_extract_signed of TYPE gives the field with its sign extended, at any offset and count that fit",
			"bitfield_extract_unsigned": "bitfield_extract_unsigned of TYPE gives the field with zeros above it, at any offset and count that fit",
		},
		"math-functions": {
			"ilogb": "ilogb of TYPE is its exponent, or FP_ILOGB0 for zero and FP_ILOGBNAN for NaN",
			"nan":   "nan gives a quiet NaN of TYPE for any code",
			"fract": "fract of TYPE is correctly rounded and below 1, and stores the floor through a pointer to any address space",
			"modf":  "modf of TYPE gives the exact fraction, and stores the whole part through a pointer to any address space",
			"frexp": "frexp of TYPE gives the exact mantissa, and stores the exponent through a pointer to any address space",
		},
		"common-functions": {
			"step": "step of TYPE is 0 below the edge, and otherwise 1",
			"sign": "sign of TYPE is 1 or -1, keeps the sign of a zero, and is 0 for NaN",
		},
		"relational-functions": {
			"isequal":        "isequal of TYPE is true where x == y" + truth,
			"isnotequal":     "isnotequal of TYPE is true where x != y, or either is NaN" + truth,
			"isgreater":      "isgreater of TYPE is true where x > y" + truth,
			"isgreaterequal": "isgreaterequal of TYPE is true where x >= y" + truth,
			"isless":         "isless of TYPE is true where x < y" + truth,
			"islessequal":    "islessequal of TYPE is true where x <= y" + truth,
			"islessgreater":  "islessgreater of TYPE is true where x < y or x > y" + truth,
			"isordered":      "isordered of TYPE is true where neither operand is NaN" + truth,
			"isunordered":    "isunordered of TYPE is true where either operand is NaN" + truth,
			"isfinite":       "isfinite of TYPE is true of all but infinities and NaN" + truth,
			"isinf":          "isinf of TYPE is true of both infinities" + truth,
			"isnan":          "isnan of TYPE is true of NaN" + truth,
			"isnormal":       "isnormal of TYPE is true of finite values that are neither zero nor subnormal" + truth,
			"signbit":        "signbit of TYPE is true where the sign bit is set" + truth,
			"any":            "any of TYPE is 1 if the top bit of some lane is set",
			"all":            "all of TYPE is 1 if the top bit of every lane is set",
			"select":         "select of TYPE chooses by whether a scalar is zero, and by the top bit of a vector's lane",
			"bitselect":      "bitselect of TYPE takes each bit from the operand that the mask's bit names",
		},
		"miscellaneous-vector-functions": {
			"shuffle":  "shuffle of TYPE takes lanes by the low bits of the mask, between any two even widths",
			"shuffle2": "shuffle2 of TYPE takes lanes of two vectors by the low bits of the mask, between any two even widths",
			"vec_step": "vec_step of TYPE and its vectors is the number of lanes, and 4 for three",
		},
		"operators-arithmetic": {
			"add":             "x + y and x += y of TYPE are exact, and wrap if unsigned",
			"sub":             "x - y and x -= y of TYPE are exact, and wrap if unsigned",
			"mul":             "x * y and x *= y of TYPE are exact, and wrap if unsigned",
			"div":             "x / y and x /= y of TYPE truncate toward zero",
			"mod":             "x % y and x %= y of TYPE have the sign of the dividend",
			"div_unspecified": "a division of TYPE by zero, or one that overflows, raises no exception and spoils no other lane",
		},
		"operators-unary": {
			"plus":  "+x of TYPE is x",
			"minus": "-x of TYPE is its exact negation",
		},
		"operators-prepost": {
			"preinc":  "++x of TYPE adds 1, and gives the new value",
			"postinc": "x++ of TYPE adds 1, and gives the old value",
			"predec":  "--x of TYPE subtracts 1, and gives the new value",
			"postdec": "x-- of TYPE subtracts 1, and gives the old value",
		},
		"operators-bitwise": {
			"and": "x & y and x &= y of TYPE keep the bits that are set in both",
			"or":  "x | y and x |= y of TYPE keep the bits that are set in either",
			"xor": "x ^ y and x ^= y of TYPE keep the bits that differ",
			"not": "~x of TYPE inverts every bit",
		},
		"operators-shift": {
			"shl": "x << y and x <<= y of TYPE shift by the low bits of the count",
			"shr": "x >> y and x >>= y of TYPE shift by the low bits of the count, and keep the sign if there is one",
		},
		"operators-relational": {
			"lt": "x < y of TYPE is true where it holds" + truth,
			"le": "x <= y of TYPE is true where it holds" + truth,
			"gt": "x > y of TYPE is true where it holds" + truth,
			"ge": "x >= y of TYPE is true where it holds" + truth,
		},
		"operators-equality": {
			"eq": "x == y of TYPE is true where it holds" + truth,
			"ne": "x != y of TYPE is true where it holds" + truth,
		},
		"operators-logical": {
			"logical_and": "x && y of TYPE is true where neither is zero" + truth,
			"logical_or":  "x || y of TYPE is true unless both are zero" + truth,
		},
		"operators-logical-unary":     {"logical_not": "!x of TYPE is true of zero" + truth},
		"operators-ternary-selection": {"conditional": "c ? x : y of TYPE chooses by a scalar condition, or lane by lane by the top bits of a vector one"},
		"operators-assignment":        {"assign": "an assignment of TYPE keeps every bit, and gives a scalar to each lane of a vector"},
		"operators-indirection":       {"indirection": "&, * and pointer arithmetic on a private array of TYPE keep every bit"},
		"operators-comma":             {"comma": "(x, y) of TYPE has the effect of its left operand, and the value of its right"},
		"operators-sizeof":            {"sizeof": "sizeof of TYPE and its vectors is the size of their lanes, with three counted as four"},
	}
})
