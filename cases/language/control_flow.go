package language

import (
	"math"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerControlFlow, "language") }

func registerControlFlow() {
	p := batch.Language("control_flow")
	batch.Binary(p, "break_and_continue", breakAndContinue)
	batch.Binary(p, "do_while", doWhile)
	batch.Binary(p, "switch_fallthrough", func(x, hash uint32) uint32 {
		return batch.Fold(hash, lo.ValueOr(map[uint32][]uint32{5: {5, 1}, 1: {1}, 2: {2, 9, 7}, 0: {7}, 7: {7}}, x%8, []uint32{9, 7})...)
	})
	batch.Unary(p, "switch_table", func(x int8) int32 {
		return lo.ValueOr(map[int8]int32{-3: 70, -2: -9, -1: 1000, 0: 4, 2: 65536, 3: 8, 4: 0}, x, -1)
	})
	batch.Binary(p, "switch_long", func(high, low uint8) int32 {
		return [4][2]int32{{0, 1}, {0, 2}, {4, 0}, {0, 3}}[high%4][low%2]
	}, utest.Needs(utest.Int64))
	batch.Binary(p, "switch_in_loop", switchInLoop)
	batch.Unary(p, "short_circuit", shortCircuit)
	batch.Binary(p, "return_from_loops", func(x, y uint32) uint32 { return batch.Fold(findPair(x, y), findPair(y, ^x)) })
	batch.Binary(p, "goto_out_of_loops", findPair)
	batch.Binary(p, "goto_backwards", func(x, y uint32) uint32 {
		for y != 0 {
			x, y = y, x%y
		}
		return x
	})
	batch.Binary(p, "loop_carried_swap", func(x, y uint32) cl.Vec4[uint32] {
		v := cl.Vec4[uint32]{x, y, 7, 0}
		for i := range y % 11 {
			v = cl.Vec4[uint32]{v[1], v[2], v[0] + i, v[0]}
		}
		return v
	})
	batch.Binary(p, "divergent_exit", func(x, y uint32) cl.Vec2[uint32] {
		i, power := uint32(0), uint32(1)
		for ; x>>i&1 != y&1 && i < 31; i++ {
			power *= 3
		}
		return cl.Vec2[uint32]{i + 100*(power>>1&1), power}
	})
	batch.Binary(p, "wrapping_counter", func(i, end uint8) (hash uint32) {
		for ; i != end; i += 37 {
			hash = batch.Fold(hash, uint32(i))
		}
		return hash
	})
	batch.Binary(p, "closed_form", func(i uint32, n uint8) (sums cl.Vec4[uint32]) {
		for range n {
			sums = cl.Vec4[uint32]{sums[0] + i, sums[1] + i*i, sums[2] + i*i*i, sums[3] + sums[0] + i}
			i++
		}
		return sums
	})
	batch.Binary(p, "guarded_operations", func(x, y int32) cl.Vec2[int32] {
		if y == 0 {
			return cl.Vec2[int32]{7, x}
		}
		return cl.Vec2[int32]{lo.Ternary(y == -1 && x == math.MinInt32, 7, x/y), 9}
	})
	batch.Binary(p, "kernel_calls_kernel", func(x, y uint32) uint32 {
		return lo.Ternary(y&1 != 0, batch.Fold(x, 5, y), batch.Fold(x, 5))
	})
	p.Case("trip_counts", tripCounts)
}

func breakAndContinue(x, y uint32) (hash uint32) {
	for i := range uint32(8) {
		if x>>i&1 != 0 {
			continue
		}
		for j := uint32(0); j < 8 && y>>(i+j)&3 != 3; j++ {
			if x>>(8+j)&1 != 0 {
				hash = batch.Fold(hash, i*8+j)
			}
		}
		if y>>(16+i)&7 == 0 {
			break
		}
		hash = batch.Fold(hash, 100)
	}
	return hash
}

func doWhile(x, hash uint32) uint32 {
	for left := int(x % 9); left >= 0; left-- {
		hash = lo.Ternary(hash&4 != 0, hash, batch.Fold(hash, uint32(left))) + 3
	}
	return hash
}

func switchInLoop(code, hash uint32) uint32 {
	for ; code != 0; code >>= 2 {
		if code&3 != 0 {
			hash = batch.Fold([]uint32{1: hash ^ code, 2: ^(hash + 77), 3: ^hash}[code&3], 1)
		}
	}
	return hash
}

func shortCircuit(x uint8) (trace uint32) {
	bit := func(mark uint32) bool {
		trace = batch.Fold(trace, mark)
		return x>>(mark-1)&1 != 0
	}
	r := bit(lo.Ternary[uint32](bit(1) && bit(2) || !bit(3) && (bit(4) || bit(5)), 6, 7))
	return trace*2 + lo.Ternary[uint32](r, 1, 0)
}

// findPair returns the first two different places at which x and y have the same hexadecimal digit, or 64.
func findPair(x, y uint32) uint32 {
	for n := range uint32(64) {
		if i, j := n/8, n%8; x>>(4*i)&15 == y>>(4*j)&15 && i != j {
			return n
		}
	}
	return 64
}

func tripCounts(t *utest.T) {
	in := batch.Words(t, batch.Items)
	want := lo.Times(len(in), func(id int) (r cl.Vec2[uint32]) {
		for i := range id {
			r[0] += in[i] ^ uint32(i)
		}
		for i := id; i >= 3; i -= 3 {
			r[1] = batch.Fold(r[1], in[i])
		}
		return r
	})
	batch.Check(t, batch.Standard, want, batch.Input(t, in))
}
