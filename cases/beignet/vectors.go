package beignet

import (
	"math"
	"slices"

	"github.com/samber/lo"
	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

func init() { utest.RegisterLazily(registerVectors, "") }

func registerVectors() {
	p := batch.Program{File: "compiler/vectors"}
	batch.Unary(p, "builtin_shuffle", func(v cl.Vec2[float32]) cl.Vec2[float32] { return cl.Vec2[float32]{v[1], v[0]} })
	batch.Binary(p, "builtin_shuffle2", func(a cl.Vec2[float32], b cl.Vec16[float32]) cl.Vec8[float32] {
		return cl.Vec8[float32]{a[1], a[0], b[12], b[9], a[1], a[0], b[1], b[15]}
	})
	batch.Unary(p, "compiler_bsort", func(v cl.Vec8[int16]) (sorted cl.Vec8[float32]) {
		for i, x := range slices.Sorted(slices.Values(v[:])) {
			sorted[i] = float32(x)
		}
		return sorted
	})
	p.Case("compiler_constant_expr", powersThroughUnion)
	p.Case("compiler_function_argument2", vectorArguments)
	batch.Unary(p, "compiler_insert_to_constant", func(x int32) cl.Vec4[int32] { return cl.Vec4[int32]{10, -20, x, -40} })
	batch.Binary(p, "compiler_insert_vector", func(v cl.Vec4[int32], x int32) cl.Vec4[int32] {
		if x&1 != 0 {
			return cl.Vec4[int32]{v[0], v[1], v[2], x}
		}
		return cl.Vec4[int32]{1, v[0], 3, 4}
	})
	// A vector's lanes are not promoted to int, so a step past the end of char would be an overflow.
	batch.Binary(p, "compiler_vector_inc", increment, utest.WithIssue(), utest.Where2(func(v [2]int8, _ uint8) bool {
		return min(v[0], v[1]) > math.MinInt8 && max(v[0], v[1]) < math.MaxInt8
	}))
}

func increment(v [2]int8, operator uint8) [2][2]int8 {
	step := lo.Ternary[int8](operator%4 < 2, 1, -1)
	after := [2]int8{v[0] + step, v[1] + step}
	return [2][2]int8{after, lo.Ternary(operator%2 == 0, after, v)}
}

func powersThroughUnion(t *utest.T) {
	in := moderateFloats(t, 3*batch.Items)
	want := lo.Map(in, func(x float32, i int) ref.Real { return ref.Pow(float64(x), float64(i%3+1)) })
	checkFloats(t, batch.Standard, want, func(int) float64 { return 16 }, batch.Input(t, in))
}

func widen[E constraints.Integer](v []E) (wide cl.Vec8[int32]) {
	for i, x := range v {
		wide[i] = int32(x)
	}
	return wide
}

func vectorArguments(t *utest.T) {
	type arguments struct {
		I  cl.Vec8[int32]
		UI cl.Vec8[uint32]
		S  cl.Vec8[int16]
		US cl.Vec8[uint16]
		C  cl.Vec8[int8]
		UC cl.Vec8[uint8]
		_  [16]byte
	}
	for _, a := range batch.Values[arguments](t, 8) {
		f := moderateFloats(t, 8)
		want := []cl.Vec8[int32]{
			widen(a.C[:]), widen(a.UC[:]), widen(a.S[:]), widen(a.US[:]), a.I, widen(a.UI[:]), widen(utest.View[int32](f)),
		}
		batch.Check(t, batch.Grid{Global: 1}, want, a.C, a.UC, a.S, a.US, a.I, a.UI, cl.Vec8[float32](f))
	}
}
