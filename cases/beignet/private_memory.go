package beignet

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerPrivateMemory, "") }

func registerPrivateMemory() {
	p := batch.Program{File: "compiler/private_memory"}
	batch.Binary(p, "compiler_array", fillEitherWay)
	// These three fill their arrays in different ways, with the same values.
	for _, name := range []string{"compiler_array0", "compiler_array1", "compiler_array3"} {
		batch.Binary(p, name, keepOnePerRound)
	}
	batch.Binary(p, "compiler_array2", func(x, y uint32) uint32 { return lo.Ternary(x&1 != 0, x+y%16, y*(15-x/2%16)) })
	batch.Binary(p, "compiler_private_const", func(x, y uint32) cl.Vec2[uint32] {
		x, y = x%16, y%16
		return cl.Vec2[uint32]{x * x * x, y * y}
	})
	p.Case("compiler_private_data_overflow", largePrivateArray)
}

func fillEitherWay(x, y uint32) cl.Vec2[uint32] {
	var cells [16]uint32
	for i := range cells {
		x = batch.Fold(x, 1)
		cells[lo.Ternary(y&16 != 0, i, 15-i)] = x
	}
	return cl.Vec2[uint32]{cells[y%16], cells[y/32%16]}
}

func keepOnePerRound(x, y uint32) uint32 {
	kept := func(round uint32) uint32 {
		i := (x + round) % 16
		return lo.Ternary(i < y%17, y^i, x+round)
	}
	return batch.Fold(kept(y/32%16), kept(x/16%16))
}

func largePrivateArray(t *utest.T) {
	const cells = 65
	in := batch.Words(t, batch.Items)
	want := lo.Map(in, func(x uint32, _ int) (hash cl.Vec4[uint32]) {
		for cell := range uint32(cells) {
			for lane := range hash {
				hash[lane] = batch.Fold(hash[lane], x+(cell+cells-x%cells)%cells*uint32(lane+1))
			}
		}
		return hash
	})
	batch.Check(t, batch.Grid{Global: len(in), Local: 64}, want, batch.Input(t, in))
}
