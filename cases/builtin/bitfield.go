package builtin

import (
	"fmt"
	"math/bits"
	"math/rand/v2"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
)

// The integer functions that came after OpenCL C 2.0: bit fields, and dot products of four bytes.
func registerBitfield() {
	registerOne("builtin/bit_reverse", cltype.Integers, func(_ device, k kind) *form {
		return extendedBits(lanewise("bit_reverse($0)", k, []kind{k}, func(in []uint64) want {
			return check.Bits(bits.Reverse64(in[0]) >> (64 - 8*k.Size()))
		}))
	})
	registerOne("builtin/bitfield_insert", cltype.Integers, func(_ device, k kind) *form {
		return bitfield("bitfield_insert", k, repeat(k, 2), func(in []uint64, offset, count uint64) uint64 {
			field := (uint64(1)<<count - 1) << offset
			return in[0]&^field | in[1]<<offset&field
		})
	})
	registerOne("builtin/bitfield_extract_unsigned", cltype.Integers, func(_ device, k kind) *form {
		return bitfield("bitfield_extract_unsigned", k.AsUnsigned(), []kind{k}, func(in []uint64, offset, count uint64) uint64 {
			return in[0] >> offset & (1<<count - 1)
		})
	})
	registerOne("builtin/bitfield_extract_signed", cltype.Integers, func(_ device, k kind) *form {
		return bitfield("bitfield_extract_signed", k.AsSigned(), []kind{k}, func(in []uint64, offset, count uint64) uint64 {
			return uint64(int64(in[0]>>offset<<(64-count)) >> (64 - count))
		})
	})

	bytes := []kind{cltype.Char, cltype.Uchar}
	for _, name := range []string{"dot", "dot_acc_sat"} {
		register("builtin/"+name, bytes, func(_ device, a kind) []*form {
			return lo.Map(bytes, func(b kind, _ int) *form { return byteDot{name, a, b}.vectors() })
		})
		for letters, pair := range map[string][2]int{"ss": {0, 0}, "su": {0, 1}, "us": {1, 0}, "uu": {1, 1}} {
			d := byteDot{name, bytes[pair[0]], bytes[pair[1]]}
			d.name = fmt.Sprintf("%s_4x8packed_%s_%v", name, letters, d.result())
			registerOne("builtin/"+d.name, []kind{cltype.Uint}, func(device, kind) *form { return d.packed(name) })
		}
	}
}

func extendedBits(f *form) *form {
	f.Latest = true
	f.Needs = []utest.Requirement{utest.AnyOf(utest.Extension("cl_khr_extended_bit_ops"), utest.CVersion(3, 1))}
	return f
}

// bitfield makes a function whose last operands are a field's offset and its count of bits, always as scalars.
func bitfield(name string, result kind, values []kind, reference func(in []uint64, offset, count uint64) uint64) *form {
	n, size := len(values), 8*result.Size()
	f := lanewise(engine.CallOf(name, n+2), result, append(values, cltype.Uint, cltype.Uint), func(in []uint64) want {
		return check.Bits(reference(in, in[n], in[n+1]))
	})
	f.Spellings[0].Scalars = 0b11 << n
	f.Defined = func(in []uint64) bool { return in[n]+in[n+1] <= uint64(size) }
	f.Hard = func(rng *rand.Rand, in []uint64) {
		count := rng.IntN(size + 1)
		in[n], in[n+1] = uint64(engine.Pick(rng, 0, size-count, rng.IntN(size-count+1))), uint64(count)
	}
	for j, name := range []string{"offset", "count"} {
		operand := &f.Operands[n+j]
		operand.Name, operand.Edges = name, lo.RangeFrom[uint64](0, size+1)
	}
	f.Operands[n].Literals = []uint64{0, 0, 1, 3, uint64(size)}
	f.Operands[n+1].Literals = []uint64{uint64(size), 0, uint64(size - 1), 4, 0}
	return extendedBits(f)
}

// A byteDot is a dot product of four bytes with four others, which dot_acc_sat adds to a third operand.
type byteDot struct {
	name string
	a, b kind
}

func (d byteDot) result() kind {
	return lo.Ternary(d.a.IsSigned() || d.b.IsSigned(), cltype.Int, cltype.Uint)
}

// describe takes the operands' bytes in the order a0 to a3, b0 to b3.
func (d byteDot) describe(f *form, accumulates bool, feature string, byteAt func(in []uint64, i int) uint64) *form {
	if accumulates {
		f.Operands = append(f.Operands, engine.Operand{Name: "acc", Kind: d.result()})
	}
	f.Spellings[0].Call = engine.CallOf(d.name, len(f.Operands))
	f.Latest, f.Needs = true, []utest.Requirement{utest.Feature(feature)}
	f.Want = func(in []uint64, _ int) want {
		var sum uint64
		for i := range 4 {
			sum += d.a.Extend(byteAt(in, i)) * d.b.Extend(byteAt(in, 4+i))
		}
		switch acc := in[len(in)-1]; {
		case !accumulates:
			return check.Bits(sum)
		case d.result().IsSigned():
			return check.Bits(uint64(ref.AddSat(int32(sum), int32(acc))))
		default:
			return check.Bits(uint64(ref.AddSat(uint32(sum), uint32(acc))))
		}
	}
	return f
}

func (d byteDot) vectors() *form {
	f := whole("", d.a, 4, 2, engine.Result{Kind: d.result()}, nil)
	f.Operands[1].Kind = d.b
	return d.describe(f, d.name != "dot", "__opencl_c_integer_dot_product_input_4x8bit", func(in []uint64, i int) uint64 { return in[i] })
}

func (d byteDot) packed(unpacked string) *form {
	f := at(cltype.ScalarWidth, lanewise("", d.result(), repeat(cltype.Uint, 2), nil))
	return d.describe(f, unpacked != "dot", "__opencl_c_integer_dot_product_input_4x8bit_packed",
		func(in []uint64, i int) uint64 { return in[i/4] >> (i % 4 * 8) })
}
