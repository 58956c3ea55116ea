package builtin

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest"
)

// A wrongBuiltin is a mistake that a driver could make. Its body is an expression of the operands x, y and z. In it,
// RIGHT is the driver's function, ok its result, and LANES the width of x.
type wrongBuiltin struct {
	mistake, name string
	arity         int
	part          string // one that must fail, and passes without the mistake
	body          string
	spelled       string // what the macro replaces, if not the case's function
}

var wrongBuiltins = []wrongBuiltin{
	{"a count of 32 shifts everything out", "rotate/int", 2, "4", "y == 32 ? ok & 0 : ok", ""},
	{"a literal value is rotated with its sign", "rotate/long", 2, "literal", "IS_LITERAL_X ? ok | (x >> 63 << y) : ok", ""},
	{"zero has 31 leading zeros", "clz/uint", 1, "1", "RIGHT(x | 1u)", ""},
	{"the count goes through a double, which rounds up", "clz/ulong", 1, "2", "x == 0 ? ok : to_ulong(63 - ilogb(to_double(x)))", ""},
	{"saturation is symmetric", "add_sat/char", 2, "16", "max(ok, (char)-127)", ""},
	{"the second operand is negated and added", "sub_sat/long", 2, "8", "add_sat(x, to_long(-to_ulong(y)))", ""},
	{"the product saturates before the sum", "mad_sat/int", 3, "3", "add_sat(RIGHT(x, y, z & 0), z)", ""},
	{"the square of the least value loses its sign", "mul_hi/long", 2, "1", "x == LONG_MIN && y == x ? -ok : ok", ""},
	{"three lanes drop the low bits' carry", "hadd/uint", 2, "3", "IS_3(x) ? (x >> 1) + (y >> 1) : ok", ""},
	{"the difference saturates", "abs_diff/short", 2, "2", "abs(sub_sat(x, y))", ""},
	{"the count has six bits", "popcount/ulong", 1, "4", "ok & 63", ""},
	{"one entry of a table is off", "popcount/short", 1, "8", "x == (short)0x7b3d ? ok - (short)1 : ok", ""},
	{"one pair of bytes is swapped", "min/uchar", 2, "16", "x == (uchar)173 && x - x + y == (uchar)41 ? x : ok", ""},
	{"the least factor is taken as positive", "mul24/int", 2, "2", "x == -0x800000 ? -ok : ok", ""},
	{"the last of 16 lanes extends the low byte's sign", "upsample/char", 2, "16", "IN_LANE(15, ok | to_short(to_char(y)))", ""},
	{"a scalar operand is compared with its sign", "max/uint", 2, "4", "sizeof(y) < sizeof(x) ? to_uint(RIGHT(to_int(x), to_int(y))) : ok", ""},

	{"a half is added and the sum truncated", "round/float", 1, "1", "trunc(x + copysign(0.5f + 0 * fmin(fabs(x), 1.0f), x))", ""},
	{"ties go away from zero", "rint/double", 1, "4", "round(x)", ""},
	{"a negative zero comes back positive", "floor/float", 1, "special", "ok + 0.0f", ""},
	{"a huge value goes through a long", "trunc/double", 1, "2", "fabs(x) >= 0x1p63 && isfinite(x) ? copysign(0 * x + 0x1p63, x) : ok", ""},
	{"huge angles are reduced with a double's π", "cos/double", 1, "1", "fabs(x) > 0x1p900 ? RIGHT(fmod(x, 2 * M_PI)) : ok", ""},
	{"the reduction is short of bits next to a multiple of π/2", "cos/float", 1, "1", "ok + copysign(0 * ok + 0x1p-44f, ok)", ""},
	{"the series stops at its first term too early", "log1p/float", 1, "8", "fabs(x) < 0x1p-20f ? x : ok", ""},
	{"the squares overflow", "hypot/float", 2, "3", "isinf(x * x + y * y) ? ok + INFINITY : ok", ""},
	{"the sum is rounded to double first", "fma/float", 3, "4", "to_float(to_double(x) * to_double(y) + to_double(z))", ""},
	{"eight lanes are not fused", "fma/double", 3, "8", "LANES == 8 ? RIGHT(x, y, -0.0 * fabs(sign(z))) + z : ok", ""},
	{"overflow comes a little early", "exp/float", 1, "16", "x > 88.72f ? ok + INFINITY : ok", ""},
	{"subnormal results are flushed", "exp2/double", 1, "2", "ok < DBL_MIN ? ok * 0 : ok", ""},
	{"exp overflows before it is halved", "cosh/float", 1, "1", "fabs(x) > 20 ? exp(fabs(x)) / 2 : ok", ""},
	{"two infinities are divided", "atan2/float", 2, "special", "isinf(x) && isinf(y) ? x / y : ok", ""},
	{"a NaN in second place wins", "fmin/float", 2, "special", "x < y ? x : y + 0 * fmax(fabs(sign(x)), 0.0f)", ""},
	{"the sign is found by comparing with zero", "copysign/double", 2, "special", "y < 0 ? -fabs(x) : fabs(x)", ""},
	{"one binade is an ulp low", "sqrt/double", 1, "3", "x >= 0x1p-613 && x < 0x1p-612 ? nextafter(ok, ok * 0) : ok", ""},
	{"the power of two overflows on its own", "ldexp/float", 2, "1", "x * RIGHT(1 + 0 * sign(x), y)", ""},
	{"a step from zero skips the subnormals", "nextafter/float", 2, "special", "x == 0 && ok != 0 ? FLT_MIN * sign(ok) : ok", ""},
	{"next to 1 the result is x - 1", "log/double", 1, "16", "fabs(x - 1) < 0x1p-44 ? x - 1 : ok", ""},
	{"the quotient is truncated in a tie", "remainder/float", 2, "2", "2 * fabs(ok) == fabs(y) ? copysign(ok, x) : ok", ""},
	{"a subnormal has the least normal exponent", "ilogb/double", 1, "8", "ok > -2000 ? max(ok, -1022) : ok", ""},
	{"nothing is stored through a local pointer", "modf/float", 2, "4", "is_local(y) ? (*y = before, ok) : ok", ""},
	{"the error is 4 ulp in a narrow range", "exp10/float", 1, "1", "x > 7.5f && x < 8 ? ok * (1 + 0x1p-21f) : ok", ""},

	{"a subnormal is normal", "isnormal/float", 1, "2", "isfinite(x) && x != 0", ""},
	{"NaN equals everything", "isnotequal/double", 2, "special", "islessgreater(x, y)", ""},
	{"two lanes select by any bit", "select/int", 3, "2", "LANES == 2 ? (z != 0 ? y : x) : ok", ""},
	{"the mask's high bits are not ignored", "shuffle/ushort", 2, "8", "y == (ushort)LANES ? ok ^ ok : ok", ""},
	{"the last of 16 lanes is overlooked", "any/char", 1, "16", "RIGHT(({ __typeof__(+x) ok = x; IN_LANE(15, ok ^ ok); }))", ""},
	{"the squares underflow", "length/double", 1, "3", "ok < 1e-170 ? 0 : ok", ""},
	{"a value on the edge is below it", "step/float", 2, "16", "x == y ? ok * 0 : ok", ""},
	{"2^31 wraps", "convert_int/float", 1, "4", "x == 0x1p31f ? (int4)INT_MIN : ok", "convert_int4_sat"},
	{"the value is rounded to double first", "convert_float/ulong", 1, "1", "(float)(double)x", "convert_float_rte"},
	{"rounding toward zero overflows", "convert_float/double", 1, "8", "to_int(fabs(x) >= 0x1p128) ? to_float(x) : ok", "convert_float8_rtz"},
}

// toolbox is what the bodies may use, besides OpenCL C.
var toolbox = func() string {
	var text strings.Builder
	for _, pair := range strings.Fields(`long:ulong ulong:long ulong:int double:ulong char:uchar short:char int:uint uint:int
		double:float float:double int:long`) {
		to, from, _ := strings.Cut(pair, ":")
		for _, width := range cltype.Widths {
			n := cltype.Suffix(width)
			fmt.Fprintf(&text, "static %[1]s%[3]s __attribute__((overloadable)) to_%[1]s(%[2]s%[3]s v) { return convert_%[1]s%[3]s(v); }\n", to, from, n)
		}
	}
	for space, answer := range map[string]int{"local": 1, "global": 0, "private": 0} {
		fmt.Fprintf(&text, "static int __attribute__((overloadable)) is_local(%s void *p) { return %d; }\n", space, answer)
	}
	lines := strings.SplitAfter(text.String(), "\n")
	slices.Sort(lines)
	return strings.Join(lines, "") + `#define LANES __builtin_choose_expr(IS_3(x), 3, vec_step(x))
#define IS_3(v) (__builtin_types_compatible_p(__typeof__(v), uint3) || __builtin_types_compatible_p(__typeof__(v), double3))
#define IN_LANE(n, wrong) ({ __typeof__(ok) a = ok, b = (wrong); int size = sizeof(a) / vec_step(a); \
	for (int k = n * size; k < (n + 1) * size && k < sizeof(a); k++) ((char *)&a)[k] = ((char *)&b)[k]; a; })
`
}()

func (w wrongBuiltin) prelude() string {
	name := cmp.Or(w.spelled, path.Dir(w.name))
	var copies string
	for _, operand := range []string{"x", "y", "z"}[:w.arity] {
		copies += fmt.Sprintf("__typeof__(%[1]s) %[2]s = (%[1]s); ", strings.ToUpper(operand), operand)
	}
	if strings.Contains(w.body, "before") {
		copies += "R before = *y; "
	}
	operands := strings.Join([]string{"x", "y", "z"}[:w.arity], ", ")
	// PoCL renames its built-ins with macros.
	return cltype.Pragmas() + toolbox + strings.NewReplacer("NAME", name, "COPIES", copies, "OPERANDS", operands, "PARAMETERS", strings.ToUpper(operands),
		"BODY", strings.ReplaceAll(w.body, "IS_LITERAL_X", "__builtin_constant_p(X)")).Replace(`#ifdef NAME
#undef NAME
#define RIGHT _cl_NAME
#else
#define RIGHT NAME
#endif
#define NAME(PARAMETERS) ({ COPIES __typeof__(RIGHT(OPERANDS)) ok = RIGHT(OPERANDS); (__typeof__(ok))(BODY); })
`)
}

// run runs a case as the default run does, but without the other types' kernels.
func run(s *harness.Session, name string, setup harness.Setup) result.Result {
	overload, _ := lo.Find(families()[path.Dir(name)].Overloads, func(o engine.Overload) bool { return o.Kind.String() == path.Base(name) })
	fn := &engine.Function{Overloads: []engine.Overload{overload}}
	s.ReleasePrograms()
	return s.Run(name, func(c *harness.Case) { fn.Check((*utest.T)(c), overload) }, setup).Result
}

// families returns every function, once the tables have been registered.
func families() map[string]*engine.Function {
	registry.All()
	return functions
}

func TestWrongBuiltinsAreCaught(t *testing.T) {
	s := pocl.Session(t, nil)
	for _, w := range wrongBuiltins {
		t.Run(w.name+"/"+w.mistake, func(t *testing.T) {
			name := "builtin/" + w.name
			if right := run(s, name, harness.Setup{}); slices.Contains(right.Parts, w.part) || right.Launches == 0 {
				t.Fatalf("part %s fails without the mistake too:\n%s", w.part, right.Message)
			}
			if wrong := run(s, name, harness.Setup{Watch: plant.Prelude(w.prelude())}); !slices.Contains(wrong.Parts, w.part) {
				t.Errorf("part %s did not fail; the status is %v:\n%s", w.part, wrong.Status, wrong.Message)
			}
		})
	}
}

func TestAFailureExplainsItself(t *testing.T) {
	s := pocl.Session(t, nil)
	w := wrongBuiltin{name: "exp/float", arity: 1, body: "x == 2.5f && LANES == 8 ? IN_LANE(2, ok * 0 + 0x1.85d71p+3f) : ok"}
	var evidence []harness.Evidence
	got := run(s, "builtin/"+w.name, harness.Setup{
		Watch: plant.Prelude(w.prelude()), OnEvidence: func(e harness.Evidence) { evidence = append(evidence, e) },
	})
	for _, want := range []string{
		"[8] exp(float8): ", " values are wrong; the worst is lane 2:\n  x     0x1.4p+01 (2.5)\n  got   0x1.85d71p+03 (12.182503)\n",
		"  want  0x1.85d6fd931e0bb", "p+03 ± 3 ulp, off by 9.21",
	} {
		if !strings.Contains(got.Message, want) {
			t.Errorf("the message lacks %q:\n%s", want, got.Message)
		}
	}
	if got.Parts[0] != "8" || slices.Contains(got.Parts, "4") || evidence[0].Part != "8" {
		t.Fatalf("got the parts %v and %d pieces of evidence, want part 8 and its evidence", got.Parts, len(evidence))
	}
	if accept := evidence[0].Answers.Intervals; len(accept) != 1 || accept[0].High-accept[0].Low != 5 {
		t.Errorf("the evidence accepts %v, want the six floats within 3 ulp", accept)
	}
}

func TestAFunctionWithoutABoundMustStillWriteItsResults(t *testing.T) {
	s := pocl.Session(t, nil)
	const name = "builtin/native_exp/float"
	if got := run(s, name, harness.Setup{}); got.Status != result.Pass || !strings.Contains(strings.Join(got.Notes, ""), "worst error") {
		t.Errorf("got %v with the notes %q, want a pass that reports the error", got.Status, got.Notes)
	}
	if got := run(s, name, harness.Setup{Fault: harness.Fault{Kind: harness.DropLaunches, SelfCheck: true}}); got.Status != result.Fail {
		t.Errorf("without its launches the case is a %v", got.Status)
	}
}
