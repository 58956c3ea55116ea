package utest_test

import (
	"math"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// The kernel in divide.cl takes two input buffers and an output buffer.
func ExampleBinary() {
	utest.Register("divide", utest.Binary(func(x, y int32) int32 { return x / y }, "divide"),
		utest.Where2(func(x, y int32) bool { return y != 0 && (x != math.MinInt32 || y != -1) }))
}

func ExamplePerWorkItem() {
	localID := func(w utest.WorkItem) uint32 { return uint32(w.LocalID[1]) }
	utest.Register("local_id", utest.PerWorkItem(localID, "local_id",
		utest.Launch{Global: utest.Range{8, 6}, Local: utest.Range{4, 3}}))
}

func ExampleRegister() {
	utest.Register("scale", func(t *utest.T) {
		utest.CreateKernel(t, "scale")
		data := utest.CreateBufferFrom(t, cl.MemReadWrite, []float64{1, -2, 0.5})
		utest.SetArgs(t, data, float64(3))
		utest.NDRange(t, utest.Range{3}, nil)
		utest.CheckBuffer(t, "data", data, []float64{3, -6, 1.5})
	}, utest.Needs(utest.FP64))
}
