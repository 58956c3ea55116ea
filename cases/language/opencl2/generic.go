package opencl2

import (
	"math"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// The address spaces, as opencl2/generic.cl numbers them.
const (
	private uint32 = iota
	local
	global
)

type int4 = cl.Vec4[int32]

func init() { utest.RegisterLazily(registerGenericCases, "language") }

func registerGenericCases() {
	registerPointer[int8]("char")
	registerPointer[int16]("short")
	registerPointer[int32]("int")
	registerPointer[int64]("long")
	registerGeneric("to_named", func(_ []uint32, in []int32, i int) int4 { return int4{in[i], 1, 1, 1} })
	registerGeneric("function", func(_ []uint32, in []int32, i int) int4 { return int4{1, 2, 3, in[i]} })
	registerGeneric("built_in", func(space []uint32, in []int32, i int) int4 {
		fraction, exponent := math.Frexp(float64(in[i]&0xffff + 1))
		return int4{int32(math.Float32bits(float32(fraction))), int32(exponent), 1, lo.Ternary[int32](space[i] == private, 1, 0)}
	})
	registerGeneric("atomic", func(space []uint32, in []int32, i int) (want int4) {
		counter := func(item int) int { return lo.Ternary(space[item] == local, 0, 1) }
		for _, item := range lo.RangeFrom(i/groupSize*groupSize, groupSize) {
			want[counter(item)] += in[item] // an atomic addition wraps around
		}
		want[2] = want[counter(i)]
		return want
	})
}

func registerPointer[E int8 | int16 | int32 | int64](name string) {
	registerGeneric("pointer_"+name, func(space []uint32, in []E, i int) cl.Vec4[E] {
		want := cl.Vec4[E]{1, 2, 3, in[i]}
		want[space[i]] = in[i]
		return want
	})
}

// registerGeneric adds a kernel of opencl2/generic.cl with the reference for work-item i.
func registerGeneric[E int8 | int16 | int32 | int64](kernel string, reference func(space []uint32, in []E, i int) cl.Vec4[E]) {
	utest.Register("language/generic/"+kernel, func(t *utest.T) {
		// The first three work-groups each agree on a space, and the others diverge.
		space := lo.Times(items, func(i int) uint32 {
			drawn := t.Rand().Uint32N(global + 1)
			return lo.Ternary(i < 3*groupSize, uint32(i/groupSize), drawn)
		})
		in := lo.Times(items, func(int) E { return E(t.Rand().Uint64()) })
		want := lo.Times(items, func(i int) cl.Vec4[E] { return reference(space, in, i) })
		out := utest.CreateOutput(t, want)
		utest.KernelInit(t, "opencl2/generic", kernel, t.Caps().Std())
		utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, space), utest.CreateBufferFrom(t, cl.MemReadOnly, in),
			utest.CreateBuffer[E](t, cl.MemReadWrite, 4*items), out)
		launch(t, items)
		utest.CheckBuffer(t, "the results", out, want)
	}, utest.Needs(utest.Feature("__opencl_c_generic_address_space"), utest.Int64))
}
