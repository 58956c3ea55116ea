package language

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A record holds the members of the kernels' struct: tag, value and the pair.
type record [4]uint32

func made(x uint32) record      { return record{x & 255, x, x >> 16, x >> 8 & 0xffff} }
func (r record) digest() uint32 { return batch.Fold(0, r[:]...) }

func init() { utest.RegisterLazily(registerStructs, "language") }

func registerStructs() {
	p := batch.Language("struct")
	batch.Unary(p, "passed_and_returned", func(x uint32) cl.Vec2[uint32] {
		r := made(x)
		return cl.Vec2[uint32]{r.digest(), record{r[0] ^ 1, ^r[1], r[2], r[3]}.digest()}
	})
	batch.Binary(p, "assigned_from_itself", func(x uint32, n uint8) uint32 {
		r := made(x)
		for range n % 3 {
			r = record{r[1] >> 24, r[0], r[3], r[2]}
		}
		return record{r[2] & 255, r[0], r[1] & 0xffff, r[3]}.digest()
	})
	batch.Ternary(p, "chosen_by_condition", func(x, y uint32, choice uint8) cl.Vec2[uint32] {
		both := []record{made(y), made(x)}
		copied := both[choice&1]
		both[choice>>1&1][1] = 0
		return cl.Vec2[uint32]{copied.digest(), both[1].digest() - both[0].digest()}
	})
	batch.Binary(p, "nested_arrays", func(x, y uint32) uint32 {
		cells := lo.Times(6, func(i int) record { return made(x + uint32(i)) })
		cells[y%2*3+y/2%3][2+y/6%2] = 7
		return batch.Fold(27, lo.Map(cells, func(r record, _ int) uint32 { return r.digest() })...)
	})
	batch.Binary(p, "initializers", func(x, y uint32) (hash uint32) {
		for i := range uint32(3) {
			hash = batch.Fold(hash, record{1: x, 3: 5}.digest(), [8]uint32{1, 5: x, 2}[(y+i)%8]) + 99
		}
		return hash
	})
	batch.Binary(p, "linked_by_pointers", func(x, _ uint32) uint32 {
		values := lo.Times(5, func(i int) uint32 { return x >> (6 * i) & 63 })
		slices.Sort(values)
		return batch.Fold(0, values...)
	})
	batch.Unary(p, "endian_attribute", func(x uint32) uint32 { return x + 1 })
	p.Case("argument_is_private", func(t *utest.T) {
		row := [8]uint32(batch.Words(t, 8))
		batch.Check(t, batch.Grid{Global: batch.Items, Local: 32}, lo.Times(batch.Items, func(id int) uint32 {
			own := row
			own[id%8] += uint32(id)
			return batch.Fold(0, own[:]...)
		}), row)
	})
	p.Case("members_written_apart", func(t *utest.T) {
		in := batch.Values[[8]uint8](t, batch.Items)
		batch.Check(t, batch.Grid{Global: 4 * len(in)}, in, batch.Input(t, in))
	})
}

func init() { utest.RegisterLazily(registerUnions, "language") }

func registerUnions() {
	p := batch.Language("union")
	// A device may change the bits of a NaN, and flush a subnormal.
	batch.Unary(p, "float_bits", func(x float32) cl.Vec2[uint32] {
		bits := math.Float32bits(x)
		return cl.Vec2[uint32]{bits, bits&0x807fffff | 0x40000000}
	}, utest.Where1(func(x float32) bool { return x == 0 || math.Abs(float64(x)) >= 0x1p-126 }))
	batch.Binary(p, "lanes_as_array", func(v cl.Vec4[uint32], n uint32) cl.Vec4[uint32] {
		v[n%4] = v[n/4%4] + 1
		return v
	})
	p.Case("in_private_memory", keepsBytes(16))
	p.Case("in_global_memory", keepsBytes(16))
	p.Case("in_local_memory", keepsBytes(16, utest.LocalMemory(32*16)))
	p.Case("copied_whole", keepsBytes(12))
}

// keepsBytes checks a kernel that copies size bytes for each work-item.
func keepsBytes(size int, args ...any) func(*utest.T) {
	return func(t *utest.T) {
		in := batch.Values[uint8](t, size*batch.Items)
		batch.Check(t, batch.Grid{Global: batch.Items, Local: 32}, in, append([]any{batch.Input(t, in)}, args...)...)
	}
}
