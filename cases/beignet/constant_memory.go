package beignet

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerConstantMemory, "") }

func registerConstantMemory() {
	p := globalMemory
	p.Case("compiler_function_constant", constantArgument)
	p.Case("compiler_function_constant0", twoConstantArguments)
	// The second launch of the same kernel object binds another buffer.
	p.Variant("compiler_function_constant1", "compiler_function_constant", func(t *utest.T) {
		t.Part("first", func() { constantArgument(t) })
		t.Part("second", func() { constantArgument(t) })
	})

	family := utest.Family("compiler_global_constant")
	batch.Unary(p, "compiler_global_constant", func(i uint32) cl.Vec8[int32] {
		return cl.Vec8[int32]{42, 7, primes[i%5], -300, -1, 20, -300, 4000}
	})
	batch.Unary(p, "compiler_global_constant1", constantVectors, family)
	batch.Unary(p, "compiler_global_constant2", constantStructs, family)
	batch.Unary(p, "compiler_global_constant3", func(i uint32) cl.Vec4[int32] {
		return cl.Vec4[int32]{primes[i%5], primes[i%5], primes[i%5], primes[i%5]}
	}, family)

	batch.Binary(p, "compiler_global_constant_2", func(i uint32, n int16) cl.Vec2[int32] {
		return cl.Vec2[int32]{primes[i%5] + int32(n), []int32{-32768, 258, 32767}[i%3] + int32(n)}
	})
	batch.Binary(p, "compiler_global_constant_2_long", func(i uint32, n int32) int64 {
		return []int64{-2, 0x123456789ab, -0x7000000000000001}[i%3] + int64(n)
	}, utest.Family("compiler_global_constant_2"))
}

var primes = [...]int32{2, 3, 5, 7, 11}

const tableSize = 69

func constantArgument(t *utest.T) {
	table, offset := batch.Values[int16](t, tableSize), t.Rand().Int32N(1<<20)
	want := lo.Times(batch.Items, func(id int) int32 { return int32(table[id%tableSize]) + offset })
	batch.Check(t, batch.Standard, want, batch.Input(t, table), offset)
}

func twoConstantArguments(t *utest.T) {
	words, bytes, offset := batch.Words(t, tableSize), batch.Values[int8](t, 7), t.Rand().Uint32()
	want := lo.Times(batch.Items, func(id int) uint32 {
		return words[id%tableSize] + uint32(bytes[0]) + uint32(bytes[id%7]) + offset
	})
	batch.Check(t, batch.Standard, want, batch.Input(t, words), batch.Input(t, bytes), offset)
}

func constantVectors(i uint32) cl.Vec8[int32] {
	triple := [][3]int32{{1, 2, 3}, {-4, -5, -6}}[i%2]
	quad := [][4]int32{{1, -2, 3, -4}, {5, 5, 5, 5}, {-128, 127, 0, 9}}[i%3]
	return cl.Vec8[int32]{triple[0], triple[1], triple[2], -6, quad[0], quad[1], quad[2], quad[3]}
}

// What an initializer leaves out is zero.
func constantStructs(i uint32) cl.Vec8[int32] {
	record := [][4]int32{{'a', -100000, 1, -2}, {'b', 200000, 3, -4}, {'c', 7}}[i%3]
	name := [][7]int32{{'k', 'e', 'r', 'n', 'e', 'l'}, {'c', 'l'}}[i%2]
	lanes := [][4]int32{{1, 2, 3, 4}, {-5, -6, -7, -8}}[i%2]
	return cl.Vec8[int32]{record[0], record[1], record[2+i/4%2], name[i%7], lanes[0], lanes[1], lanes[2], lanes[3]}
}
