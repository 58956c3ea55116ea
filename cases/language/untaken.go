package language

import (
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
)

// untakenModels are those of kernels whose work-items look as if they might part before a barrier, and do not.
var untakenModels = map[string]func(g *group){
	"return_in_branch": func(g *group) {
		shared := slices.Clone(g.x)
		for lid := range shared {
			if lid%3 != 2 && shared[lid]%2 == 1 {
				shared[lid] += uint32(lid)
			}
		}
		g.each(func(x uint32, lid int) uint32 { return batch.Fold(x, shared[(lid+1)%len(shared)]) })
	},
	"return_in_loop": (*group).stepEachRound,
	"jumps_in_loop":  (*group).stepEachRound,
	"barrier_in_branch": func(g *group) {
		for lid := range g.x {
			if lid%3 != 2 {
				g.x[lid] += uint32(lid)
			}
		}
		g.pass(1)
	},
	"barrier_in_uneven_loop": func(g *group) {
		g.pass(1)
		g.each(func(x uint32, lid int) uint32 { return batch.Fold(x, []uint32{3, 2, 1}[3-lid%4:]...) })
	},
	"endless_error_path":    func(g *group) { g.pass(1) },
	"union_in_guarded_loop": (*group).turnHistories,
}

func (g *group) turnHistories() {
	histories := make([][4]uint32, len(g.x))
	for lid, x := range g.x {
		for j := range min(lid, 4) {
			histories[lid][j] = x + uint32(j)
		}
	}
	for i := 1; i <= g.rounds; i++ {
		before := slices.Clone(histories)
		for lid, h := range before {
			histories[lid] = [4]uint32{h[3], h[0], h[1], h[2]}
			if lid > 0 {
				histories[lid][0] = before[lid-1][3]
			} else {
				histories[lid][i%4] = g.x[lid]
			}
		}
	}
	g.each(func(_ uint32, lid int) uint32 { return batch.Fold(0, histories[lid][:]...) })
}

func init() { utest.RegisterLazily(registerUntaken, "language") }

func registerUntaken() {
	p := batch.Language("untaken")
	for kernel, model := range untakenModels {
		p.Case(kernel, func(t *utest.T) {
			for _, size := range []int{32, 5} {
				t.Part(fmt.Sprint(size), func() { checkGroups(t, utest.Range{size}, model) })
			}
		})
	}
}
