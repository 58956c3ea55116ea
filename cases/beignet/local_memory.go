package beignet

import (
	"cmp"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerLocalMemory, "") }

func registerLocalMemory() {
	p := batch.Program{File: "compiler/local_memory"}
	for _, row := range []struct {
		name, kernel, family string
		size                 int
		global               bool // the work-items share global memory, not local
	}{
		{name: "compiler_local_memory_barrier", size: 16},
		{name: "compiler_local_memory_barrier_wg64", kernel: "compiler_local_memory_barrier", size: 64},
		{name: "compiler_local_memory_barrier_2", size: 256},
		{name: "compiler_local_memory_two_ptr", size: 16},
		{name: "compiler_global_memory_barrier", size: 256, global: true},
		{name: "compiler_volatile", size: 64},
		{name: "compiler_local_slm", size: 32},
		{name: "compiler_local_slm1", family: "compiler_local_slm", size: 32},
		{name: "compiler_getelementptr_bitcast", size: 32},
		{name: "compiler_async_copy_and_prefetch", size: 64},
	} {
		p.Variant(row.name, cmp.Or(row.kernel, row.name), func(t *utest.T) { mirrorInGroups(t, row.size, row.global) },
			utest.Family(row.family))
	}
}

func mirrorInGroups(t *utest.T, size int, global bool) {
	in := batch.Words(t, 8*size)
	shared := func() any {
		if global {
			return utest.CreateBuffer[uint32](t, cl.MemReadWrite, len(in))
		}
		return utest.Local[uint32](2 * size)
	}
	want := lo.Times(len(in), func(id int) cl.Vec2[uint32] {
		return cl.Vec2[uint32]{in[mirror(id, size)], ^in[mirror(id, size)]}
	})
	batch.Check(t, batch.Grid{Global: len(in), Local: size}, want, batch.Input(t, in), shared(), shared())
}
