package beignet

import (
	"math"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

func init() { utest.RegisterLazily(registerFloats, "") }

func registerFloats() {
	p := batch.Program{File: "compiler/floats"}
	p.Case("compiler_fdiv2rcp", sharedDivisor)
	p.Case("compiler_sqrt_div", rootAsDivisor, utest.Needs(batch.IEEE))
	p.Case("compiler_remove_negative_add", negatedOperand)
	// min and max are undefined for an infinity or NaN, and may order the zeros either way.
	batch.Ternary(p, "compiler_insn_selection_masked_min_max", func(x, y float32, choice uint32) float32 {
		return lo.Ternary(choice%16 > 5, max(x, y), min(x, y))
	}, utest.Where3(func(x, y float32, _ uint32) bool {
		return check.IsFinite(float64(x)) && check.IsFinite(float64(y)) && (x != 0 || y != 0)
	}))
	p.Case("compiler_math_constants", batch.MathConstants[float32](ref.Float))

	fp64, division := utest.Needs(utest.FP64), utest.Family("compiler_double_div")

	batch.Binary(p, "compiler_double", func(x float64, choice uint32) float64 {
		const k = 1.234567890123456789
		return lo.Ternary(choice%8 == 0, 0.1, (x+k)*k)
	})
	// The operands of ?: meet in float, where 2²⁴+1 rounds to 2²⁴.
	batch.Unary(p, "compiler_double_3", func(choice uint32) float64 {
		return float64(lo.Ternary[float32](choice&1 != 0, 0.1, 1<<24))
	}, utest.Needs(batch.IEEE))
	batch.Ternary(p, "compiler_double_div", func(x, y float64, choice uint32) float64 {
		return lo.Ternary(choice%4 != 0, x/y, y/x)
	})
	p.Case("compiler_double_div_uniform", func(t *utest.T) {
		for _, v := range batch.Values[[2]float64](t, 64) {
			batch.Check(t, batch.Grid{Global: 1}, []float64{v[0] / v[1]}, v[0], v[1])
		}
	}, fp64, division)
	// In float the two constants are equal.
	batch.Unary(p, "double_precision_check", func(x float64) float32 {
		return float32((x + 1.2345678912345678) - (x + 1.2345678901234567))
	}, utest.Family("compiler_double_precision"), utest.Needs(batch.IEEE))
}

// moderateFloats draws values of both signs, whose small powers and quotients are all normal.
func moderateFloats(t *utest.T, n int) []float32 {
	return lo.Times(n, func(int) float32 {
		return float32(math.Ldexp(1+float64(t.Rand().Float64()), t.Rand().IntN(41)-20)) * float32(1-2*t.Rand().IntN(2))
	})
}

// checkFloats is batch.Check for results that have a bound in ulp.
func checkFloats(t *utest.T, g batch.Grid, want []ref.Real, bound func(i int) float64, args ...any) {
	t.Helper()
	out := utest.CreateBuffer[float32](t, cl.MemWriteOnly, len(want))
	g.Launch(t, append(args, out)...)
	judge(t, "out", utest.ReadBuffer(t, out), want, bound)
}

func judge(t *utest.T, what string, got []float32, want []ref.Real, bound func(i int) float64) {
	t.Helper()
	near := func(i, _ int) utest.Allowed { return utest.Near(want[i], bound(i)) }
	utest.Comparison[float32]{What: what, Got: got, Allowed: near}.Check(t)
}

// byProfile returns the bound of the full profile or that of the embedded one.
func byProfile(t *utest.T, full, embedded float64) func(int) float64 {
	return func(int) float64 { return lo.Ternary(t.Caps().Embedded, embedded, full) }
}

// A compiler may want to divide once and multiply by the reciprocal. Each quotient must still meet the bound of /.
func sharedDivisor(t *utest.T) {
	in := moderateFloats(t, 16*batch.Items)
	want := lo.FlatMap(in, func(x float32, id int) []ref.Real {
		return lo.Map([]int{1, 2, 3, id + 1}, func(n, _ int) ref.Real { return ref.Div(float64(n), float64(x)) })
	})
	checkFloats(t, batch.Grid{Global: len(in)}, want, byProfile(t, 2.5, 3), batch.Input(t, in))
}

func rootAsDivisor(t *utest.T) {
	in := lo.Map(moderateFloats(t, 16*batch.Items), func(x float32, _ int) float32 { return max(x, -x) })
	roots := utest.CreateBuffer[float32](t, cl.MemWriteOnly, len(in))
	out := utest.CreateBuffer[float32](t, cl.MemWriteOnly, 4*len(in))
	batch.Grid{Global: len(in)}.Launch(t, batch.Input(t, in), roots, out)

	found := utest.ReadBuffer(t, roots)
	judge(t, "roots", found, lo.Map(in, func(x float32, _ int) ref.Real { return ref.Sqrt(float64(x)) }),
		func(int) float64 { return 3 })
	want := lo.FlatMap(found, func(root float32, id int) []ref.Real {
		r := float64(root)
		return []ref.Real{ref.Div(1, r), ref.Div(2, r), ref.Div(float64(id+1), r), ref.Exact(float64(root + in[id]))}
	})
	judge(t, "out", utest.ReadBuffer(t, out), want, func(i int) float64 { return lo.Ternary(i%4 == 3, 0, 2.5) })
}

func negatedOperand(t *utest.T) {
	in := lo.Times(16*batch.Items, func(int) float32 { return float32(250*t.Rand().Float32()) - 125 })
	want := lo.Times(2*len(in), func(i int) ref.Real { return ref.Exp2(-float64(in[i/2])) })
	checkFloats(t, batch.Grid{Global: len(in)}, want, byProfile(t, 3, 4), batch.Input(t, in))
}
