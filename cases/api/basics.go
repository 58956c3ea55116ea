package api

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerBasics, "api") }

func registerBasics() {
	utest.Register("api/execute_kernel_local_sizes", executeAtLocalSizes)
	utest.Register("api/set_kernel_arg_by_index", setArgumentsOutOfOrder)
	utest.Register("api/set_kernel_arg_constant", utest.Binary(add, sumConstants), utest.Where2(sumFits))
	utest.Register("api/set_kernel_arg_struct_array",
		utest.Unary(func(p pair) int32 { return p.A + p.B }, "api/basics:sum_fields"),
		utest.Where1(func(p pair) bool { return sumFits(p.A, p.B) }))
	utest.Register("api/kernel_global_constant",
		utest.Unary(func(x int32) int32 { return x + 1024 }, "api/basics:add_program_constant"),
		utest.Where1(func(x int32) bool { return sumFits(x, 1024) }))
}

type pair struct{ A, B int32 }

func add(a, b int32) int32 { return a + b }

// sumFits keeps signed overflow, which is undefined, out of the kernels.
func sumFits(a, b int32) bool { return int64(a)+int64(b) == int64(a+b) }

func executeAtLocalSizes(t *utest.T) {
	// The shift gives every magnitude, so that some values have a fraction to drop, toward zero.
	src := lo.Times(items, func(int) float32 { return float32(int32(t.Rand().Uint32())>>t.Rand().IntN(32)) / 8 })
	want := lo.Map(src, func(x float32, _ int) int32 { return int32(x) })
	utest.CreateKernelFromFile(t, "api/basics", "float_to_int")
	utest.SetArg(t, 0, utest.CreateBufferFrom(t, cl.MemReadOnly, src))
	for _, local := range []int{1, 4, 32, 128} {
		t.Part(fmt.Sprint(local), func() {
			dst := utest.CreateOutput(t, want)
			utest.SetArg(t, 1, dst)
			utest.NDRange(t, utest.Range{items}, utest.Range{local})
			utest.CheckBuffer(t, "(int)x", dst, want)
		})
	}
}

func setArgumentsOutOfOrder(t *utest.T) {
	utest.CreateKernelFromFile(t, "api/basics", "weigh")
	for _, order := range [][]int{{4, 3, 2, 1, 0}, {2, 0, 4, 1, 3}, t.Rand().Perm(5)} {
		a, b, weights := randomWords(t, items), randomWords(t, items), randomWords(t, 2)
		want := lo.Times(items, func(i int) uint32 { return a[i]*weights[0] - b[i]*weights[1] })
		dst := utest.CreateOutput(t, want)
		values := []any{
			utest.CreateBufferFrom(t, cl.MemReadOnly, a), weights[0], dst,
			utest.CreateBufferFrom(t, cl.MemReadOnly, b), weights[1],
		}
		for _, index := range order {
			utest.SetArg(t, index, values[index])
		}
		utest.NDRange(t, utest.Range{items}, nil)
		utest.CheckBuffer(t, fmt.Sprint("arguments set in the order ", order), dst, want)
	}
}

// sumConstants takes the inputs in runs that fit the smallest constant memory, the embedded profile's 1 KB.
func sumConstants(t *utest.T, a, b []int32) (sums []int32) {
	const run = 128
	utest.CreateKernelFromFile(t, "api/basics", "sum_constants")
	for start := 0; start < len(a); start += run {
		dst := utest.CreateBuffer[int32](t, cl.MemWriteOnly, run)
		utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, a[start:][:run]),
			utest.CreateBufferFrom(t, cl.MemReadOnly, b[start:][:run]), dst)
		utest.NDRange(t, utest.Range{run}, nil)
		sums = append(sums, utest.ReadBuffer(t, dst)...)
	}
	return sums
}
