package beignet

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerControlFlow, "") }

func registerControlFlow() {
	p := batch.Program{File: "compiler/control_flow"}
	batch.Binary(p, "compiler_assignment_operation_in_if", assignInIf)
	batch.Binary(p, "compiler_bool_cross_basic_block", toggleBools)
	p.Case("displacement_map_element", displace, utest.Family("compiler_displacement_map_element"))
	p.Case("compiler_load_bool_imm", loopsAroundBarrier)
	p.Case("compiler_movforphi_undef", coordinateSetInLoop, utest.Needs(utest.Images))

	p.Case("compiler_if_else", batch.BySigns(func(_ uint32, a, b []int32) uint32 {
		return lo.Ternary(a[0] >= 0, uint32(a[1]), uint32(b[0])-1)
	}))
	p.Case("compiler_lower_return0", batch.BySigns(func(id uint32, a, b []int32) uint32 {
		return lo.Ternary(a[0] >= 0, id, uint32(b[0]))
	}))
	p.Case("compiler_lower_return1", batch.BySigns(func(id uint32, a, b []int32) uint32 {
		return lo.Ternary(id%16 < 11 && (a[0] >= 0 || b[1] < 0), id, uint32(a[0]))
	}))
	p.Case("compiler_lower_return2", batch.BySigns(countDown))
	p.Case("compiler_switch", sparseSwitch)
	p.Case("compiler_unstructured_branch1", batch.BySigns(func(id uint32, a, b []int32) uint32 {
		switch {
		case a[0] >= 0:
			return batch.Fold(id, 2, 3)
		case b[0] >= 0:
			return batch.Fold(id, 1, 3)
		}
		return batch.Fold(id, 1, 2, 3)
	}))
	p.Case("compiler_unstructured_branch2", batch.BySigns(func(id uint32, a, b []int32) uint32 {
		x := uint32(a[0])
		switch {
		case a[0] < 0 && b[0] < 0:
			return id
		case a[0] < 0:
			return (id + x) * 5
		case b[0] < 0:
			return id * 5
		}
		return (id - 7 + x) * 5
	}))
	p.Case("compiler_unstructured_branch3", batch.BySigns(func(id uint32, a, b []int32) uint32 {
		switch {
		case a[0] >= 0:
			return batch.Fold(id, 3, 4)
		case b[0] >= 0:
			return batch.Fold(id, 1, 4)
		}
		return batch.Fold(id, 1, 2, 3, 4)
	}))

	batch.Irreducible("compiler_unstructured_branch0", "compiler_unstructured_branch0", gotoIntoLoop)

}

func gotoIntoLoop(id uint32, a, b []int32) uint32 {
	hash := id
	for round := range b[0]&3 + 1 {
		if round > 0 || a[0] < 0 {
			hash = batch.Fold(hash, 1)
		}
		hash = batch.Fold(hash, 2)
	}
	return hash
}

func assignInIf(v cl.Vec3[int32], choice uint32) cl.Vec3[int32] {
	if choice%5 == 0 {
		v[0] = v[1]
	} else if choice&8 != 0 {
		v[2], v[1] = v[0], v[2]
	}
	return v
}

func toggleBools(x, y uint32) uint32 {
	var hash uint32
	outer, inner := x>>4&1, y>>4&1
	for i := range x % 7 {
		outer ^= 1
		for j := range y % 5 {
			inner ^= 1
			if outer&inner != 0 {
				hash = batch.Fold(hash, i*8+j+1)
			}
		}
	}
	return hash*4 + outer*2 + inner
}

func countDown(_ uint32, a, b []int32) uint32 {
	n := uint32(a[0] & 63)
	for ; n > uint32(b[0]&15); n-- {
		if a[0] < 0 && n%16 == 9 {
			return n
		}
	}
	return n + 200
}

func sparseSwitch(t *utest.T) {
	batch.EachDivergence(t, func(id int, a, b []int32) uint32 {
		labels := map[int]int32{0: a[id+1], 1: b[id+1], 2: a[0], 6: b[6], 7: ^a[id], 19: ^b[id], 30: 30}
		return uint32(lo.ValueOr(labels, (id+lo.Ternary(a[id] < 0, 1, 0))%32, b[id]))
	})
}

const gridWidth, gridHeight = 24, 16

func checkGrid[R any](t *utest.T, model func(x, y int) R, args ...any) {
	want := lo.Times(gridWidth*gridHeight, func(i int) R { return model(i%gridWidth, i/gridWidth) })
	out := utest.CreateOutput(t, want)
	utest.SetArgs(t, append(args, out)...)
	utest.NDRange(t, utest.Range{gridWidth, gridHeight}, nil)
	utest.CheckBuffer(t, "out", out, want)
}

func displace(t *utest.T) {
	pixels := batch.Words(t, gridWidth*gridHeight)
	moves := lo.Times(len(pixels), func(int) cl.Vec2[int32] {
		return cl.Vec2[int32]{t.Rand().Int32N(13) - 6, t.Rand().Int32N(13) - 6}
	})
	checkGrid(t, func(x, y int) uint32 {
		move := moves[y*gridWidth+x]
		x, y = x+int(move[0]), y+int(move[1])
		if x < 0 || x >= gridWidth || y < 0 || y >= gridHeight {
			return 0
		}
		return pixels[y*gridWidth+x]
	}, batch.Input(t, pixels), batch.Input(t, moves))
}

func coordinateSetInLoop(t *utest.T) {
	pixels := batch.Values[cl.Vec4[uint32]](t, gridWidth*gridHeight)
	image := utest.CreateImageFrom(t, cl.MemReadOnly, cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt32},
		cl.ImageDesc{Type: cl.MemObjectImage2D, Width: gridWidth, Height: gridHeight}, pixels)
	checkGrid(t, func(x, y int) cl.Vec4[uint32] { return pixels[y*gridWidth+(x+(x+y)%4)%gridWidth] },
		image, utest.CreateSampler(t, false, cl.AddressNone, cl.FilterNearest))
}

func loopsAroundBarrier(t *utest.T) {
	const size = 16
	in := batch.Words(t, batch.Items)
	for _, count := range []int{1, 5} {
		want := lo.Times(len(in)*count, func(i int) uint32 { return in[mirror(i/count, size)] + uint32(i%count) })
		batch.Check(t, batch.Grid{Global: len(in), Local: size}, want,
			batch.Input(t, in), uint32(count), utest.Local[uint32](size*count))
	}
}

// mirror returns the id of the work-item that is as far from the end of the group as id is from its start.
func mirror(id, size int) int { return id - id%size + size - 1 - id%size }
