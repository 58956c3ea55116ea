package language

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
)

// A group models a work-group whose work-items run in lockstep. Each has one value, which ends as its result.
type group struct {
	x          []uint32
	id, rounds int
	in         []uint32 // the whole input
}

// pass is PASS of the kernels, once for each step.
func (g *group) pass(steps ...int) {
	for _, step := range steps {
		shared := slices.Clone(g.x)
		g.each(func(x uint32, lid int) uint32 { return batch.Fold(x, shared[(lid+step)%len(shared)]) })
	}
}

func (g *group) each(f func(x uint32, lid int) uint32) { g.x = lo.Map(g.x, f) }

func (g *group) addLocalID() { g.each(func(x uint32, lid int) uint32 { return x + uint32(lid) }) }

func (g *group) scan() {
	for i := 1; i < len(g.x); i++ {
		g.x[i] += g.x[i-1]
	}
}

func (g *group) repeat(step, times int) { g.pass(slices.Repeat([]int{step}, times)...) }

func (g *group) stepEachRound() { g.pass(lo.RangeFrom(1, g.rounds)...) }

var barrierModels = map[string]func(g *group){
	"in_loop":              (*group).stepEachRound,
	"global_fence_in_loop": (*group).stepEachRound,
	"in_do_while":          func(g *group) { g.pass(lo.RangeFrom(1, g.rounds+1)...) },
	"in_nested_loops": func(g *group) {
		for i := range g.rounds {
			g.pass(lo.RangeFrom(i+1, max(0, g.id-i))...)
			g.each(func(x uint32, _ int) uint32 { return x + uint32(i) })
		}
	},
	"in_branch": func(g *group) {
		g.addLocalID()
		g.repeat(1, (g.id+g.rounds)%2)
		g.addLocalID()
	},
	"in_both_branches": func(g *group) { g.pass([][]int{{2, 3, 4}, {1, 4}}[(g.id+g.rounds)%2]...) },
	"in_branch_in_loop": func(g *group) {
		for i := range g.rounds {
			g.repeat(i+1, g.id>>i&1)
			g.addLocalID()
		}
	},
	"in_switch": func(g *group) {
		label := (g.id + g.rounds) % 4
		g.pass([4][]int{{1, 2}, {2}}[label]...)
		if label == 2 {
			g.addLocalID()
		}
	},
	"in_function": func(g *group) {
		g.pass(1, 2)
		g.repeat(3, g.rounds)
	},
	"break_on_shared_value": func(g *group) {
		for i := 0; i < 4*g.rounds && g.x[0]%8 != 0; i++ {
			g.pass(1)
		}
	},
	"continue_past": func(g *group) {
		for i := range g.rounds {
			g.pass(lo.Ternary((g.id+i)%3 == 0, []int{1}, []int{1, 2})...)
		}
	},
	"whole_group_returns": func(g *group) { g.repeat(1, min(g.id, g.rounds)) },
	"return_after_last": func(g *group) {
		g.repeat(1, g.rounds)
		g.each(func(x uint32, _ int) uint32 { return lo.Ternary(x&1 != 0, x, ^x) })
	},
	"after_divergent_loop": func(g *group) {
		for range g.rounds {
			g.each(func(x uint32, _ int) uint32 { return batch.Fold(x, []uint32{3, 2, 1}[3-x%4:]...) })
			g.pass(1)
		}
	},
	"uniform_loop_in_divergent_branch": func(g *group) {
		g.pass(1)
		g.each(func(x uint32, _ int) uint32 { return batch.Fold(x, g.in[:g.rounds*int(x&1)]...) })
		g.pass(2)
	},
	"private_state_survives": func(g *group) {
		start := g.x
		chosen := lo.Map(start, func(x uint32, _ int) uint32 { return x * (x % 5) })
		for range g.rounds {
			g.pass(1)
			chosen = lo.Map(chosen, func(sum uint32, lid int) uint32 { return sum + g.x[lid] })
		}
		g.x = lo.Map(start, func(x uint32, lid int) uint32 { return batch.Fold(chosen[lid], x+1+uint32(g.rounds%3), x, x&1) })
	},
	"both_fences": func(g *group) {
		g.each(func(_ uint32, lid int) uint32 { return batch.Fold(g.x[(lid+1)%len(g.x)], ^g.x[(lid+2)%len(g.x)]) })
	},
	"tree_reduction":       func(g *group) { g.x = slices.Repeat([]uint32{lo.Sum(g.x)}, len(g.x)) },
	"double_buffered_scan": (*group).scan,
	"strided_scan_then_reduction": func(g *group) {
		g.scan()
		total := lo.Sum(g.x)
		g.each(func(x uint32, _ int) uint32 { return batch.Fold(x, total) })
	},
	"sorting_network": func(g *group) { slices.Sort(g.x) },
}

func init() { utest.RegisterLazily(registerBarrier, "language") }

func registerBarrier() {
	p := batch.Language("barrier")
	for kernel, model := range barrierModels {
		// Several warps, and part of one.
		p.Case(kernel, func(t *utest.T) {
			for _, size := range []int{128, 13} {
				t.IndependentPart(fmt.Sprint(size), func() { checkGroups(t, utest.Range{size}, model) })
			}
		})
	}
	p.Case("in_three_dimensions", func(t *utest.T) {
		const width = 5
		checkGroups(t, utest.Range{width, 3, 4}, func(g *group) {
			for range g.rounds {
				shared := lo.Map(g.x, func(x uint32, lid int) uint32 { return lo.Ternary(lid%width == 0, ^x, x) })
				g.each(func(x uint32, lid int) uint32 { return batch.Fold(x, shared[len(shared)-1-lid]) })
			}
		})
	})
}

// checkGroups launches a row of work-groups along the last dimension.
func checkGroups(t *utest.T, local utest.Range, model func(*group)) {
	const groups = 8
	size, global := local.Items(), slices.Clone(local)
	global[len(global)-1] *= groups
	for _, rounds := range []int{5, 1, 0} {
		in := batch.Words(t, groups*size)
		want := lo.FlatMap(lo.Chunk(in, size), func(x []uint32, id int) []uint32 {
			g := group{x: slices.Clone(x), id: id, rounds: rounds, in: in}
			model(&g)
			return g.x
		})
		out := utest.CreateOutput(t, want)
		utest.SetArgs(t, batch.Input(t, in), uint32(rounds), utest.Local[uint32](2*size), out)
		utest.NDRange(t, global, local)
		if !utest.CheckBuffer(t, fmt.Sprintf("out, with rounds = %d", rounds), out, want) {
			return
		}
	}
}
