package language

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
)

const (
	span          = 16 // SPAN of the kernels
	aliasingGroup = 32
)

// aliasingModels do what one work-item does. Go's slices alias as the buffers do.
var aliasingModels = map[string]func(p, q []uint32){
	"load_after_store": func(p, q []uint32) {
		p[0], q[0] = 1, 2
		p[1] = p[0]
	},
	"const_pointer": func(p, q []uint32) {
		before := q[0]
		p[0] = ^before
		p[1] = batch.Fold(before, q[0])
	},
	"store_that_seems_dead": func(p, q []uint32) {
		p[0] = 5
		q[1], p[0] = q[0], 6
	},
	"sum_in_memory": func(p, q []uint32) {
		for i := range span {
			p[3] += q[i]
		}
	},
	"overlapping_copy": func(p, q []uint32) {
		for i := range span - 3 {
			p[i+3] = q[i]
		}
	},
	"neighbouring_statements": func(p, q []uint32) {
		for i := range 4 {
			p[i+1] = q[i] + 1
		}
	},
	"vector_load_and_store": func(p, q []uint32) {
		copy(p[1:], []uint32{q[3], q[2], q[1], q[0]})
		copy(p[8:], q[2:6])
	},
	"through_bytes": func(p, q []uint32) {
		p[0], q[0] = 0, 0x5a5a5a5a
		p[1] = p[0]
	},
	"pointers_compared": func(p, q []uint32) {
		p[0] = lo.Ternary[uint32](&p[0] == &q[0], 1, 0)
		q[1] = 1 - p[0]
	},
	"pointers_swapped_in_loop": func(p, q []uint32) {
		for i := range p[span-1] % 8 {
			p[i+1] = batch.Fold(q[i], p[i])
			p, q = q, p
		}
	},
	"pointers_in_array": func(p, q []uint32) {
		choices, x := []*uint32{&p[0], &q[0], &p[1]}, p[span-1]
		*choices[x%3] = 1
		*choices[x/3%3] += 2
		p[2] = *choices[x/9%3]
	},
}

func init() { utest.RegisterLazily(registerAliasing, "language") }

func registerAliasing() {
	program := batch.Language("aliasing")
	for kernel, model := range aliasingModels {
		program.Case(kernel, eachAliasing(func(p, q []uint32) {
			for id := range batch.Items {
				model(p[id*span:], q[id*span:])
			}
		}))
	}
	program.Case("across_barrier", eachAliasing(func(p, q []uint32) {
		mirrors := reverseEach(lo.Range(batch.Items), aliasingGroup)
		before := slices.Clone(q)
		for id, mirror := range mirrors {
			p[span*id] = ^before[span*mirror]
		}
		for id, mirror := range mirrors {
			p[span*id+1] = q[span*mirror]
		}
	}))
	program.Case("never_written", func(t *utest.T) {
		in := batch.Words(t, batch.Items)
		buffer := batch.Input(t, in)
		want := lo.Times(len(in), func(id int) uint32 { return batch.Fold(in[id], in[id^1], in[id^2]) })
		batch.Check(t, batch.Standard, want, buffer, buffer, buffer)
	})
}

// eachAliasing gives the kernel two buffers first, since a driver may specialise it at its first launch.
func eachAliasing(model func(p, q []uint32)) func(*utest.T) {
	return func(t *utest.T) {
		for _, part := range []string{"apart", "same"} {
			t.Part(part, func() {
				p := batch.Words(t, span*batch.Items)
				first := batch.Mutable(t, p)
				q, second := p, first
				if part == "apart" {
					q = batch.Words(t, len(p))
					second = batch.Mutable(t, q)
				}
				batch.Grid{Global: batch.Items, Local: aliasingGroup}.Launch(t, first, second)
				model(p, q)
				utest.CheckBuffer(t, "p", first, p)
				if second != first {
					utest.CheckBuffer(t, "q", second, q)
				}
			})
		}
	}
}
