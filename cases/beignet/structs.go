package beignet

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
)

func init() { utest.RegisterLazily(registerStructs, "") }

func registerStructs() {
	p := batch.Program{File: "compiler/structs"}
	p.Case("compiler_argument_structure", byValue(func(s [2]uint32, id int) uint32 {
		return batch.Fold(s[0], s[1]) + uint32(id)
	}))
	p.Case("compiler_argument_structure_indirect", byValue(func(s [17]uint32, id int) uint32 { return s[1+id%16] + s[0] }))
	p.Case("compiler_argument_structure_select", byValue(func(s [3]uint32, id int) uint32 {
		switch {
		case id == 0:
			return s[0]
		case id%3 != 0:
			return s[1]
		}
		return s[2]
	}))
	p.Case("compiler_function_argument3", byValue(func(s [8]float32, id int) [3][8]float32 {
		turned := [8]float32{s[7], s[6], s[5], s[4], 12, s[2], s[1], float32(id)}
		patched := turned
		patched[4] = s[0]
		return [3][8]float32{s, turned, patched}
	}))

	family := utest.Family("compiler_group_size")
	p.Variant("compiler_group_size1", "flatten_ids", inGroupsOf([]utest.Range{{1}, {7}, {17}, {64}}), family)
	p.Variant("compiler_group_size2", "flatten_ids", inGroupsOf([]utest.Range{{1, 7}, {17, 3}, {8, 8}}), family)
	p.Variant("compiler_group_size3", "flatten_ids", inGroupsOf([]utest.Range{{1, 1, 5}, {3, 7, 2}, {17, 4, 2}}), family)
	p.Case("compiler_group_size4", fillBox, family)
}

// byValue passes one struct to a kernel, and then another, since a driver might keep the first.
func byValue[S, R any](model func(s S, id int) R) func(*utest.T) {
	return func(t *utest.T) {
		for _, s := range batch.Values[S](t, 4) {
			batch.Check(t, batch.Standard, lo.Times(batch.Items, func(id int) R { return model(s, id) }), s)
		}
	}
}

func inGroupsOf(sizes []utest.Range) func(*utest.T) {
	return func(t *utest.T) {
		for _, local := range sizes {
			global := utest.Range(lo.Map(local, func(n, d int) int { return n * (4 - d) }))
			t.Part(utest.Launch{Global: global, Local: local}.String(), func() {
				want := lo.RangeFrom(uint32(0), global.Items())
				out := utest.CreateOutput(t, want)
				utest.SetArg(t, 0, out)
				utest.NDRange(t, global, local)
				utest.CheckBuffer(t, "out", out, want)
			})
		}
	}
}

func fillBox(t *utest.T) {
	const width = 40
	type box struct{ X0, X1, Y0, Y1 uint16 }
	for _, b := range []box{{0, width, 0, width}, {3, 17, 5, 6}, {width - 1, width, 1, 33}} {
		before := batch.Words(t, width*width)
		want := slices.Clone(before)
		for y := b.Y0; y < b.Y1; y++ {
			for x := b.X0; x < b.X1; x++ {
				want[y*width+x] = uint32(y)<<16 | uint32(x)
			}
		}
		batch.Update(t, batch.Grid{Global: 1, Local: 1}, before, want, batch.Input(t, []box{b}), uint32(width))
	}
}
