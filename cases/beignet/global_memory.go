package beignet

import (
	"slices"

	"github.com/samber/lo"
	"golang.org/x/exp/constraints"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

var globalMemory = batch.Program{File: "compiler/global_memory"}

func init() { utest.RegisterLazily(registerGlobalMemory, "") }

func registerGlobalMemory() {
	p := globalMemory
	batch.Unary(p, "compiler_copy_buffer", same[float32])
	batch.Unary(p, "compiler_uint2_copy", same[cl.Vec2[uint32]])
	batch.Unary(p, "compiler_uint3_copy", same[cl.Vec3[uint32]])
	batch.Unary(p, "compiler_uint8_copy", same[cl.Vec8[uint32]])
	batch.Unary(p, "compiler_uint16_copy", same[cl.Vec16[uint32]])
	batch.Unary(p, "compiler_uint3_unaligned_copy", same[[3]uint32])
	p.Case("compiler_copy_buffer_row", copyRows)
	p.Case("compiler_byte_scatter", scatter[int8])
	p.Case("compiler_short_scatter", scatter[int16])
	p.Case("compiler_write_only", fill[int32])
	p.Case("compiler_write_only_bytes", fill[int8])
	p.Case("compiler_write_only_shorts", fill[int16])
	p.Case("compiler_array4", negativeIndex)

	batch.Ternary(p, "compiler_mixed_pointer", func(a, b uint32, choice uint8) uint32 {
		return lo.Ternary(choice%5 == 0 || choice%5 == 3, a, b)
	})
	p.Case("compiler_mixed_pointer1", storeToEither, utest.Family("compiler_mixed_pointer"))
}

func same[E any](x E) E { return x }

func copyRows(t *utest.T) {
	// The limit falls inside a row, and what lies beyond it must stay.
	const size, limit = 64 * batch.Items, 64*batch.Items - 101
	in, before := batch.Words(t, size), batch.Words(t, size)
	batch.Update(t, batch.Standard, before, slices.Concat(in[:limit], before[limit:]),
		batch.Input(t, in), batch.Input(t, []uint32{batch.Items, limit}))
}

func scatter[E constraints.Signed](t *utest.T) {
	before := batch.Values[E](t, batch.Items*3/2)
	want := slices.Clone(before)
	places := lo.Map(t.Rand().Perm(len(before))[:batch.Items], func(p, _ int) uint32 { return uint32(p) })
	values := lo.Map(places, func(p uint32, _ int) E {
		want[p] = ^before[p]
		return want[p]
	})
	batch.Update(t, batch.Standard, before, want, batch.Input(t, places), batch.Input(t, values))
}

func fill[E constraints.Signed](t *utest.T) {
	// An odd count leaves a last word that is only partly the buffer's.
	want := lo.Times(2047, func(id int) E { return E(id%125 + 2) })
	out := utest.CreateBuffer[E](t, cl.MemWriteOnly, len(want))
	batch.Grid{Global: len(want)}.Launch(t, out)
	utest.CheckBuffer(t, "out", out, want)
}

func negativeIndex(t *utest.T) {
	const ahead = 3
	in, before := batch.Words(t, 4*(batch.Items+ahead)), batch.Words(t, 4*(batch.Items+ahead))
	want := slices.Clone(before)
	for id := range batch.Items {
		want[4*id+id%4] = in[4*id+id%4]
	}
	batch.Update(t, batch.Standard, before, want, batch.Input(t, in), int32(ahead))
}

func storeToEither(t *utest.T) {
	in := batch.Words(t, batch.Items)
	want := [2][]uint32{batch.Words(t, len(in)), batch.Words(t, len(in))}
	even, odd := batch.Mutable(t, want[0]), batch.Mutable(t, want[1])
	for id, x := range in {
		want[x&1][id] = x
	}
	batch.Standard.Launch(t, batch.Input(t, in), odd, even)
	utest.CheckBuffer(t, "even", even, want[0])
	utest.CheckBuffer(t, "odd", odd, want[1])
}
