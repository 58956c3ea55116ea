package beignet

import (
	"math/big"
	"math/bits"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

var integerKernels = batch.Program{File: "compiler/integers"}

func init() { utest.RegisterLazily(registerIntegers, "") }

func registerIntegers() {
	p := integerKernels
	multiword[uint8]("compiler_overflow_add_uchar4", (*big.Int).Add)
	multiword[uint16]("compiler_overflow_add_ushort4", (*big.Int).Add)
	multiword[uint32]("compiler_overflow_add_uint4", (*big.Int).Add)
	multiword[uint64]("compiler_overflow_add_ulong4", (*big.Int).Add)
	multiword[uint32]("compiler_overflow_sub_uint4", (*big.Int).Sub)

	long := []utest.Option{utest.Family("compiler_long_bitcast"), utest.Needs(utest.Int64)}
	p.Case("compiler_bitcast_char8_to_long", bitcast[cl.Vec8[int8], uint64], long...)
	p.Case("compiler_bitcast_long_to_char8", bitcast[uint64, cl.Vec8[uint8]], long...)
	p.Case("compiler_bitcast_int2_to_long", bitcast[cl.Vec2[int32], uint64], long...)
	p.Case("compiler_bitcast_long_to_int2", bitcast[uint64, cl.Vec2[uint32]], long...)
	p.Case("compiler_bitcast_short4_to_long", bitcast[cl.Vec4[int16], uint64], long...)
	p.Case("compiler_bitcast_long_to_short4", bitcast[uint64, cl.Vec4[uint16]], long...)
	half := []utest.Option{utest.Family("compiler_half"), utest.Needs(utest.FP16)}
	p.Case("compiler_half_as_char2", bitcast[cl.Half, cl.Vec2[int8]], half...)
	p.Case("compiler_half2_as_int", bitcast[cl.Vec2[cl.Half], int32], half...)

	p.Case("compiler_bswap", swapBytes, utest.Needs(utest.Int64))
	batch.Ternary(p, "compiler_long", addOrSubtract, utest.Where3(func(x, y int64, choice uint32) bool {
		return addOrSubtract(x, y, choice) == lo.Ternary(choice&1 != 0, ref.AddSat(x, y), ref.SubSat(x, y))
	}))
	batch.Ternary(p, "compiler_long_2", func(x, y int64, choice uint32) int64 {
		return []int64{-0x0123456789abcdef, x & y, x | y, x ^ y, lo.Ternary[int64](x != 0, 0x1122334455667788, -1<<32)}[choice%5]
	})
	// A shift uses the low six bits of its count.
	batch.Binary(p, "compiler_long_asr", func(x int64, n uint8) int64 { return lo.Ternary(n < 192, x>>(n%64), ^x) })
	batch.Binary(p, "compiler_long_shr", func(x uint64, n uint8) uint64 { return lo.Ternary(n < 192, x>>(n%64), ^x) })
	batch.Binary(p, "compiler_long_shl", func(x uint64, n uint8) uint64 { return lo.Ternary(n < 192, x<<(n%64), ^x) })
	batch.Binary(p, "compiler_long_mult", func(x, y uint64) cl.Vec2[uint64] {
		if y%8 == 3 {
			return cl.Vec2[uint64]{x + y, x + y}
		}
		return cl.Vec2[uint64]{x * y, x * 0x9e3779b97f4a7c15}
	})
}

func addOrSubtract(x, y int64, choice uint32) int64 { return lo.Ternary(choice&1 != 0, x+y, x-y) }

func multiword[W uint8 | uint16 | uint32 | uint64](name string, op func(z, x, y *big.Int) *big.Int) {
	size := uint(ref.BitSize[W]())
	join := func(words cl.Vec4[W]) *big.Int {
		n := new(big.Int)
		for i := range words {
			n.Lsh(n, size).Or(n, new(big.Int).SetUint64(uint64(words[3-i])))
		}
		return n
	}
	batch.Binary(integerKernels, name, func(x, y cl.Vec4[W]) (words cl.Vec4[W]) {
		n, mask := op(new(big.Int), join(x), join(y)), new(big.Int).SetUint64(uint64(^W(0)))
		for i := range words {
			words[i] = W(new(big.Int).And(n, mask).Uint64())
			n.Rsh(n, size)
		}
		return words
	}, utest.Family("compiler_overflow"))
}

func bitcast[From, To any](t *utest.T) {
	in := batch.Values[From](t, batch.Items)
	unspecified := utest.CreateBuffer[To](t, cl.MemWriteOnly, len(in))
	batch.Check(t, batch.Standard, utest.View[To](in), batch.Input(t, in), unspecified)
}

func swapBytes(t *utest.T) {
	swapped := func(x, last uint64) cl.Vec4[uint64] {
		return cl.Vec4[uint64]{
			uint64(bits.ReverseBytes16(uint16(x))), uint64(bits.ReverseBytes32(uint32(x))), bits.ReverseBytes64(x), last,
		}
	}
	in, uniform := batch.Values[uint64](t, batch.Items), t.Rand().Uint64()
	want := lo.Map(in, func(x uint64, _ int) cl.Vec4[uint64] {
		if x%3 == 0 {
			return swapped(uniform, x)
		}
		return swapped(x, uint64(bits.ReverseBytes32(uint32(x>>24))))
	})
	batch.Check(t, batch.Standard, want, batch.Input(t, in), uniform)
}
