package language

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
)

// An idiom is an expression that an optimiser is likely to know and rewrite. In its text, T is the type of x, y and
// z, a scalar or a vector, and E that of a lane.
type idiom[E any] struct {
	name, text string
	ref        func(x, y, z E) E
}

// integerIdioms use S and U to see the same bits as signed and as unsigned.
func integerIdioms[U uint32 | uint64, S int32 | int64]() []idiom[U] {
	n := U(ref.BitSize[U]())
	return []idiom[U]{
		{"rotation", "x << y | x >> -y", func(x, y, _ U) U { return ref.Rotate(x, y) }},
		{"funnel_shift", "x << y | z >> 1 >> ~y", func(x, y, z U) U { return x<<(y%n) | z>>1>>(^y%n) }},
		{"shifts_that_add_up", "x << y << z", func(x, y, z U) U { return x << (y % n) << (z % n) }},
		{"signed_field", "U(S(x << 7) >> 19)", func(x, _, _ U) U { return U(S(x<<7) >> 19) }},
		{"variable_field", "x >> y & (((T)1 << z) - 1)", func(x, y, z U) U { return x >> (y % n) & (1<<(z%n) - 1) }},
		{"bit_merge", "((x ^ y) & z) ^ y", func(x, y, z U) U { return x&z | y&^z }},
		{"absolute_value", "(x ^ U(S(x) >> (BITS - 1))) - U(S(x) >> (BITS - 1))", func(x, _, _ U) U { return ref.Abs[S, U](S(x)) }},
		{"sign_of_abs", "S(abs(S(x))) < 0 ? y : z", func(x, y, z U) U { return lo.Ternary(x == 1<<(n-1), y, z) }},
		{"difference", "S(x) > S(y) ? x - y : y - x", func(x, y, _ U) U { return ref.AbsDiff[S, U](S(x), S(y)) }},
		{"saturating_add", "x + y < x ? ~(T)0 : x + y", func(x, y, _ U) U { return ref.AddSat(x, y) }},
		{"saturating_subtract", "max(x, y) - y", func(x, y, _ U) U { return ref.SubSat(x, y) }},
		{"signed_overflow", "S((x + y ^ x) & (x + y ^ y)) < 0 ? z : x + y", func(x, y, z U) U {
			return lo.Ternary(ref.AddSat(S(x), S(y)) != S(x+y), z, x+y)
		}},
		{"product_overflow", "(x | 1) * y / (x | 1) != y ? z : x", func(x, y, z U) U { return lo.Ternary(ref.MulHi(x|1, y) != 0, z, x) }},
		{"both_halves", "mul_hi(x, y) ^ x * y ^ U(mul_hi(S(x), S(y))) + z", func(x, y, z U) U {
			return ref.MulHi(x, y) ^ x*y ^ (U(ref.MulHi(S(x), S(y))) + z)
		}},
		{"average", "(x & y) + ((x ^ y) >> 1)", func(x, y, _ U) U { return ref.Hadd(x, y) }},
		{"quotient_and_remainder", "x / (y | 1) * z + x % (y | 1)", func(x, y, z U) U { return x/(y|1)*z + x%(y|1) }},
		{"division_by_constants", "x / 7 ^ U(S(y) / -7) ^ U(S(z) % 16)", func(x, y, z U) U { return x/7 ^ U(S(y)/-7) ^ U(S(z)%16) }},
		{"divisibility", "S(x) % 6 == 0 ? y : z", func(x, y, z U) U { return lo.Ternary(S(x)%6 == 0, y, z) }},
		{"range_test", "S(x) >= -3 && S(x) < 33 ? y : z", func(x, y, z U) U { return lo.Ternary(x+3 < 36, y, z) }},
		{"median", "max(min(x, y), min(max(x, y), z))", func(x, y, z U) U { return max(min(x, y), min(max(x, y), z)) }},
		{"mixed_clamp", "min(U(max(S(x), S(y))), z)", func(x, y, z U) U { return min(U(max(S(x), S(y))), z) }},
		{"trailing_zeros", "popcount(~x & (x - 1))", func(x, _, _ U) U { return ref.Ctz(x) }},
		{"highest_bit", "BITS - 1 - clz(x)", func(x, _, _ U) U { return U(bits.Len64(uint64(x)) - 1) }},
		{"power_of_two", "popcount(x) == 1 ? y : z", func(x, y, z U) U { return lo.Ternary(x != 0 && x&(x-1) == 0, y, z) }},
	}
}

// floatIdioms look like identities of the real numbers. Without an option such as -cl-fast-relaxed-math, and with
// FP_CONTRACT off, each operation must be rounded by itself. The conversions to F keep Go from fusing.
//
//nolint:unconvert // a conversion rounds, which forbids fusing
func floatIdioms[F float32 | float64](format ref.Format) []idiom[F] {
	fma := func(x, y, z F) F {
		return F(format.Round(ref.Fma(float64(x), float64(y), float64(z)), ref.ToNearestEven))
	}
	var zero F
	return []idiom[F]{
		{"product_and_sum", "x * y + z", func(x, y, z F) F { return F(x*y) + z }},
		{"difference_of_products", "x * y - y * x", func(x, y, _ F) F { return F(x*y) - F(y*x) }},
		{"error_of_product", "fma(x, y, -(x * y))", func(x, y, _ F) F { return fma(x, y, -F(x*y)) }},
		{"error_of_sum", "y - ((x + y) - x)", func(x, y, _ F) F { return y - ((x + y) - x) }},
		{"order_of_sums", "(x + y) + z - (x + (y + z))", func(x, y, z F) F { return (x + y) + z - (x + (y + z)) }},
		{"common_factor", "x * y + x * z", func(x, y, z F) F { return F(x*y) + F(x*z) }},
		{"two_factors", "x * 3 * 7", func(x, _, _ F) F { return F(x*3) * 7 }},
		{"rounding_by_addition", "(x + (E)0x1.8p23f) - (E)0x1.8p23f", func(x, _, _ F) F { return (x + 0x1.8p23) - 0x1.8p23 }},
		{"overflow_on_the_way", "x * (E)0x1p120f * (E)0x1p-120f", func(x, _, _ F) F { return F(x*0x1p120) * 0x1p-120 }},
		{"plus_zero", "x + 0", func(x, _, _ F) F { return x + zero }},
		{"zero_minus", "0 - x", func(x, _, _ F) F { return zero - x }},
		{"times_zero", "x * 0", func(x, _, _ F) F { return x * zero }},
		{"minus_itself", "x - x", func(x, _, _ F) F { return x + -x }},
		{"negated_difference", "-(x - y)", func(x, y, _ F) F { return -(x - y) }},
		{"negated_fma", "-fma(x, y, z)", func(x, y, z F) F { return -fma(x, y, z) }},
		{"fma_of_zero", "fma(x, y, (T)0)", func(x, y, _ F) F { return fma(x, y, 0) }},
		{"lesser", "x < y ? x : y", func(x, y, _ F) F { return lo.Ternary(x < y, x, y) }},
		{"not_less", "!(x < y) ? x : y", func(x, y, _ F) F { return lo.Ternary(x < y, y, x) }},
		{"magnitude", "x < 0 ? -x : x", func(x, _, _ F) F { return lo.Ternary(x < 0, -x, x) }},
		{"equal_operands", "x == y ? x : y", func(x, y, _ F) F { return lo.Ternary(x == y, x, y) }},
		{"equal_to_itself", "x == x ? y : z", func(x, y, z F) F { return lo.Ternary(math.IsNaN(float64(x)), z, y) }},
		{"sign_of_difference", "x - y >= 0 ? z : x", func(x, y, z F) F { return lo.Ternary(x-y >= 0, z, x) }},
		{"through_int", "CONVERT(T, CONVERT(I, fabs(x) < 1000 ? x : (T)1))", func(x, _, _ F) F {
			return F(int32(lo.Ternary(x > -1000 && x < 1000, x, 1)))
		}},
		{"nearest_by_floor", "floor(x + (E)0.5f)", func(x, _, _ F) F { return F(math.Floor(float64(x + 0.5))) }},
	}
}

// fusableIdioms are the floatIdioms that add to a product.
var fusableIdioms = []string{"product_and_sum", "difference_of_products", "common_factor"}

func init() { utest.RegisterLazily(registerCombination, "language") }

func registerCombination() {
	combinations(integerIdioms[uint32, int32], batch.Values[uint32])
	combinations(integerIdioms[uint64, int64], batch.Values[uint64])
	combinations(func() []idiom[float32] { return floatIdioms[float32](ref.Float) }, tameFloats[float32], batch.IEEE)
	combinations(func() []idiom[float64] { return floatIdioms[float64](ref.Double) }, tameFloats[float64])
}

// tameFloats draws values from which no idiom makes a subnormal. Many are special, or equal to each other.
func tameFloats[F float32 | float64](t *utest.T, n int) []F {
	special := []float64{0, 0, 1, 0.5, 0x1.fffffep-2, 3, math.Inf(1), math.NaN()}
	arithmetic := batch.Arithmetic(t)
	return lo.Times(n, func(int) F {
		x := math.Ldexp(1+float64(t.Rand().Float64()), t.Rand().IntN(41)-16)
		if t.Rand().IntN(3) == 0 {
			x = batch.Admitted(arithmetic, special[t.Rand().IntN(len(special))])
		}
		return F(math.Copysign(x, t.Rand().NormFloat64()))
	})
}

// crossEdges starts two operands with each pair of an integer type's edge values.
func crossEdges[E any](x, y []E) {
	if kind := batch.KindOf[E](); !kind.IsFloat() {
		edges := cltype.Edges(kind)
		for i := range len(edges) * len(edges) {
			kind.Store(utest.View[byte](x[i:]), edges[i/len(edges)])
			kind.Store(utest.View[byte](y[i:]), edges[i%len(edges)])
		}
	}
}

const combinationMacros = `#pragma OPENCL FP_CONTRACT OFF
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define CONVERT(to, value) JOIN(convert_, to)(value)
#define U(value) JOIN(as_, T)(value)
#define S(value) JOIN(as_, I)(value)
#define BITS ((E)(8 * sizeof(E)))
`

// combinations registers a case that evaluates each idiom on scalars and on vectors. Each idiom loads operands of its
// own, since a compiler leaves alone what has a second use.
func combinations[E any](table func() []idiom[E], draw func(*utest.T, int) []E, needs ...utest.Requirement) {
	const n = 2048
	kind := batch.KindOf[E]()
	utest.Register("language/combination/"+kind.String(), func(t *utest.T) {
		idioms := table()
		source := batch.Pragmas(t) + combinationMacros + "#define E " + kind.String() + "\n"
		for _, suffix := range []string{"", "4"} {
			source += fmt.Sprintf("#undef T\n#undef I\n#define T %v%s\n#define I %s%[2]s\n"+
				"kernel void idioms%[2]s(TERNARY(T, T, T, T)) {\n  T x, y, z;\n  size_t i = ID;\n%[4]s}\n",
				kind, suffix, lo.Ternary(kind.Size() == 4, "int", "long"),
				strings.Join(lo.Map(idioms, func(row idiom[E], _ int) string {
					return fmt.Sprintf("  x = a[i], y = b[i], z = c[i], out[i] = %s, i += get_global_size(0);\n", row.text)
				}), ""))
		}
		x, y, z := draw(t, n*len(idioms)), draw(t, n*len(idioms)), draw(t, n*len(idioms))
		for k := range idioms {
			crossEdges(x[k*n:][:n], y[k*n:][:n])
		}
		want := lo.Times(len(x), func(i int) E { return idioms[i/n].ref(x[i], y[i], z[i]) })
		for _, lanes := range []int{1, 4} {
			utest.CreateKernelFromSource(t, source, lo.Ternary(lanes == 1, "idioms", "idioms4"), "-w")
			out := utest.CreateOutput(t, want)
			batch.Grid{Global: n / lanes}.Launch(t, batch.Input(t, x), batch.Input(t, y), batch.Input(t, z), out)
			got := utest.ReadBuffer(t, out)
			for k, row := range idioms {
				t.Part(fmt.Sprintf("%s/%d", row.name, lanes), func() {
					compare := func() { compareWithOperands(t, row.text, got[k*n:][:n], want[k*n:][:n], x[k*n:], y[k*n:], z[k*n:]) }
					if batch.Arithmetic(t).MadEnable && slices.Contains(fusableIdioms, row.name) {
						t.Advisory("-cl-mad-enable lets a * b + c become mad", compare)
					} else {
						compare()
					}
				})
			}
		}
	}, utest.Needs(append(needs, batch.Requirements(kind)...)...), utest.Needs(utest.CVersion(1, 2)))
}

// compareWithOperands is utest.Compare, and notes the operands of the first wrong result.
func compareWithOperands[R, A any](t *utest.T, what string, got, want []R, operands ...[]A) {
	if utest.Compare(t, what, got, want) {
		return
	}
	for i := range got {
		if fmt.Sprint(got[i]) != fmt.Sprint(want[i]) {
			t.Logf("%s: the operands of [%d] are %v", what, i, lo.Map(operands, func(column []A, _ int) A { return column[i] }))
			return
		}
	}
}
