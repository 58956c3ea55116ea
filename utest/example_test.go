package utest_test

import (
	"fmt"
	"math"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// The kernel takes a buffer for each operand, and one for the results.
func ExampleBinary() {
	quotient := func(x, y int32) int32 { return x / y }
	defined := func(x, y int32) bool { return y != 0 && (x != math.MinInt32 || y != -1) }
	utest.Register("divide", utest.Binary(quotient, "examples:divide"), utest.Where2(defined))

	runCase("divide")
	// Output: divide: pass
}

func ExamplePerWorkItem() {
	row := func(w utest.WorkItem) uint32 { return uint32(w.LocalID[1]) }
	utest.Register("local_row", utest.PerWorkItem(row, "examples:local_row",
		utest.Launch{Global: utest.Range{8, 6}, Local: utest.Range{4, 3}}))

	runCase("local_row")
	// Output: local_row: pass
}

func ExampleRegister() {
	utest.Register("scale", func(t *utest.T) {
		utest.CreateKernelFromFile(t, "examples", "scale")
		data := utest.CreateBufferFrom(t, cl.MemReadWrite, []float32{1, -2, 0.5})
		utest.SetArgs(t, data, float32(3))
		utest.NDRange(t, utest.Range{3}, nil)
		utest.CheckBuffer(t, "data", data, []float32{3, -6, 1.5})
	})

	runCase("scale")
	// Output: scale: pass
}

func ExampleComparison() {
	utest.Register("squares", func(t *utest.T) {
		got := []cl.Vec2[int32]{{0, -1}, {1, -1}, {5, -1}}
		utest.Comparison[cl.Vec2[int32]]{
			What: "squares", Got: got, Want: []cl.Vec2[int32]{{0}, {1}, {4}},
			Ignore: func(_, lane int) bool { return lane == 1 },
			Inputs: func(i int) []utest.Input { return []utest.Input{{Name: "x", Value: fmt.Sprint(i)}} },
		}.Check(t)
	})

	runCase("squares")
	// Output:
	// squares: fail
	// squares: 1 of 6 values are wrong; the first is [2][0]:
	//   x     2
	//   got   5
	//   want  4
}

func ExampleT_Part() {
	utest.Register("parts", func(t *utest.T) {
		t.Part("optional", func() { utest.Require(t, utest.Extension("cl_example_absent")) })
		t.Part("errors", func() {
			_, err := cl.CreateBuffer(t.Context(), cl.MemReadWrite, 0, nil)
			utest.ExpectError(t, "an empty buffer", err, cl.InvalidBufferSize)
		})
	})

	runCase("parts")
	// Output:
	// parts: pass
	// part optional skipped: needs cl_example_absent
}
