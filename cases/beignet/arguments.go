package beignet

import (
	"fmt"
	"math"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerArguments, "") }

func registerArguments() {
	utest.Register("compiler_function_argument", intArgument, utest.KeepProgram())
	utest.Register("compiler_function_argument0", shortArgument, utest.KeepProgram())
	utest.Register("compiler_function_argument1", packedArguments, utest.KeepProgram())
	utest.Register("runtime_set_kernel_arg", float3Argument, utest.KeepProgram())
}

// everyItemStores checks that the work-items of a launch with these arguments store the values of cycle in turn.
func everyItemStores[E any](t *utest.T, kernel string, cycle []E, arguments ...any) {
	want := lo.Times(2048, func(i int) E { return cycle[i%len(cycle)] })
	dst := utest.CreateOutput(t, want)
	utest.CreateKernelFromFile(t, "runtime/arguments", kernel)
	utest.SetArgs(t, append([]any{dst}, arguments...)...)
	utest.NDRange(t, utest.Range{len(want)}, nil)
	utest.CheckBuffer(t, fmt.Sprintf("%s with %v", kernel, arguments), dst, want)
}

func intArgument(t *utest.T) {
	for _, x := range []int32{0, -1, math.MinInt32, math.MaxInt32, int32(t.Rand().Uint32())} {
		everyItemStores(t, "store_int", []int32{x}, x)
	}
}

func shortArgument(t *utest.T) {
	for _, x := range []int16{0, -1, math.MinInt16, math.MaxInt16, int16(t.Rand().Uint32())} {
		everyItemStores(t, "store_short", []int32{int32(x)}, x)
	}
}

// packedArguments tries every mix of signs, since a negative value must not spill into its neighbour.
func packedArguments(t *utest.T) {
	for signs := range 8 {
		draw := func(bit, limit int) int { return (1 + t.Rand().IntN(limit)) * (1 - signs>>bit&1*2) }
		c, s, i := draw(0, math.MaxInt8), draw(1, math.MaxInt16), draw(2, 1<<30)
		everyItemStores(t, "store_sum", []int32{int32(c + s + i)}, int8(c), int16(s), int32(i))
	}
}

func float3Argument(t *utest.T) {
	want := lo.Times(3, func(int) uint32 { return t.Rand().Uint32N(1 << 24) })
	everyItemStores(t, "store_component", want, cl.Vec3[float32]{float32(want[0]), float32(want[1]), float32(want[2]), -1})
}
