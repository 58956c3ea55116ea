package compiler

import (
	"errors"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() {
	p := batch.Program{File: "compiler/control_flow"}
	batch.Binary(p, "compiler_assignment_operation_in_if", assignInIf)
	batch.Binary(p, "compiler_bool_cross_basic_block", toggleBools)
	p.Case("displacement_map_element", displace, utest.Family("compiler_displacement_map_element"))
	p.Case("compiler_load_bool_imm", loopsAroundBarrier)
	p.Case("compiler_movforphi_undef", coordinateSetInLoop, utest.Needs(utest.Images))

	p.Case("compiler_if_else", bySigns(func(_ uint32, a, b []int32) uint32 {
		return lo.Ternary(a[0] >= 0, uint32(a[1]), uint32(b[0])-1)
	}))
	p.Case("compiler_lower_return0", bySigns(func(id uint32, a, b []int32) uint32 {
		return lo.Ternary(a[0] >= 0, id, uint32(b[0]))
	}))
	p.Case("compiler_lower_return1", bySigns(func(id uint32, a, b []int32) uint32 {
		return lo.Ternary(id%16 < 11 && (a[0] >= 0 || b[1] < 0), id, uint32(a[0]))
	}))
	p.Case("compiler_lower_return2", bySigns(countDown))
	p.Case("compiler_switch", sparseSwitch)
	p.Case("compiler_unstructured_branch1", bySigns(func(id uint32, a, b []int32) uint32 {
		return batch.Fold(id, lo.If(a[0] >= 0, []uint32{2, 3}).ElseIf(b[0] >= 0, []uint32{1, 3}).Else([]uint32{1, 2, 3})...)
	}))
	p.Case("compiler_unstructured_branch2", bySigns(func(id uint32, a, b []int32) uint32 {
		x := uint32(a[0])
		return lo.If(a[0] < 0 && b[0] < 0, id).ElseIf(a[0] < 0, (id+x)*5).ElseIf(b[0] < 0, id*5).Else((id - 7 + x) * 5)
	}))
	p.Case("compiler_unstructured_branch3", bySigns(func(id uint32, a, b []int32) uint32 {
		return batch.Fold(id, lo.If(a[0] >= 0, []uint32{3, 4}).ElseIf(b[0] >= 0, []uint32{1, 4}).Else([]uint32{1, 2, 3, 4})...)
	}))

	irreducible("compiler_unstructured_branch0", "compiler_unstructured_branch0", gotoIntoLoop)
	irreducible("language/control_flow/switch_into_loop", "switch_into_loop", switchIntoLoop)
}

// A branchModel gives a work-item's result. a and b start at its own values.
type branchModel func(id uint32, a, b []int32) uint32

func bySigns(model branchModel) func(*utest.T) {
	return func(t *utest.T) {
		eachDivergence(t, func(id int, a, b []int32) uint32 { return model(uint32(id), a[id:], b[id:]) })
	}
}

// eachDivergence has the work-items all take one side of a branch, all the other, and split in several ways. Hardware
// that runs them in lockstep has other code for each.
func eachDivergence(t *utest.T, model func(id int, a, b []int32) uint32) {
	for _, pattern := range []struct {
		name     string
		negative func(id, operand int) bool
	}{
		{"none", func(_, _ int) bool { return false }},
		{"all", func(_, _ int) bool { return true }},
		{"runs", func(id, operand int) bool { return id>>(3+operand)&1 != 0 }},
		{"one", func(id, _ int) bool { return id%64 == 37 }},
		{"random", func(_, _ int) bool { return t.Rand().IntN(2) == 0 }},
	} {
		draw := func(operand int) []int32 {
			return lo.Times(batch.Items+1, func(id int) int32 {
				return t.Rand().Int32() ^ lo.Ternary[int32](pattern.negative(id, operand), -1, 0)
			})
		}
		a, b := draw(0), draw(1)
		t.Part(pattern.name, func() {
			want := lo.Times(batch.Items, func(id int) uint32 { return model(id, a, b) })
			batch.Check(t, batch.Standard, want, batch.Input(t, a), batch.Input(t, b))
		})
	}
}

// irreducible registers a case whose program may be refused: "whether or not irreducible control flow is illegal is
// implementation defined". A program that builds must be right.
func irreducible(name, kernel string, model branchModel) {
	const file = "compiler/irreducible"
	utest.Register(name, func(t *utest.T) {
		if _, err := (*harness.Case)(t).Build(utest.Source(t, file), ""); errors.Is(err, cl.BuildProgramFailure) {
			t.Logf("%v", err)
			t.Skipf("needs a compiler that accepts irreducible control flow")
		}
		utest.CreateKernelFromFile(t, file, kernel)
		bySigns(model)(t)
	}, utest.Group(file))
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

func switchIntoLoop(_ uint32, a, b []int32) uint32 {
	hash := uint32(b[0])
	for left := a[0] & 15; left >= 0; left-- {
		hash = batch.Fold(hash, uint32(left%3+1))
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
			if inner ^= 1; outer&inner != 0 {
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
	eachDivergence(t, func(id int, a, b []int32) uint32 {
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
		if x, y = x+int(move[0]), y+int(move[1]); x < 0 || x >= gridWidth || y < 0 || y >= gridHeight {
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
