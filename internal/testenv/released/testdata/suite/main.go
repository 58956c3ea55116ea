// Command suite is a user's suite, as the first release let one be written.
package main

import (
	"embed"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/cli"
	"github.com/oclutest/oclutest/utest/ref"
)

//go:embed all:kernels
var kernels embed.FS

func main() { cli.Main(kernels) }

func init() {
	quotient := func(x, y int32) int32 { return x / y }
	utest.Register("mine/divide", utest.Binary(quotient, "mine:divide"), utest.Where2(func(_, y int32) bool { return y > 0 }))

	root := func(x float32) float32 { return float32(ref.Float.Round(ref.Sqrt(float64(x)), ref.ToNearestEven)) }
	utest.Register("mine/root", utest.Unary(root, "mine:root"), utest.Within(utest.ULP(3)))

	localID := func(w utest.WorkItem) uint32 { return uint32(w.LocalID[0]) }
	utest.Register("mine/local_id", utest.PerWorkItem(localID, "mine:local_id", utest.Launch{Global: utest.Range{8}, Local: utest.Range{4}}))

	utest.Register("mine/scale", scale, utest.KeepProgram(), utest.Needs(utest.Version(1, 1)))
	utest.Register("mine/bytes_for_floats", bytesForFloats)
	utest.Register("mine/wrong, in part", wrongInPart)
	utest.Register("mine/absent", scale, utest.Needs(utest.Extension("cl_mine_absent")))
	utest.Register("mine/issue", scale, utest.WithIssue())
	utest.Alias("old_scale", []string{"mine/scale"}, utest.Family("old"))
	utest.RegisterBenchmark("mine/speed", "GB/s", func(*utest.T) float64 { return 2 })
}

func scale(t *utest.T) {
	utest.CreateKernelFromFile(t, "mine", "scale")
	data := utest.CreateBuffer[float32](t, cl.MemReadWrite, 3)
	copy(utest.MapBuffer(t, data), []float32{1, -2, 0.5})
	utest.UnmapBuffer(t, data)
	utest.SetArgs(t, data, float32(3))
	queue := utest.Own(t, utest.Must(cl.CreateCommandQueue(t.Context(), t.Device(), 0)))
	utest.Finish(t)
	utest.NDRange(t, utest.Range{3}, nil, utest.OnQueue(queue))
	utest.Call(t, cl.Finish(queue))
	utest.CheckBuffer(t, "data", data, []float32{3, -6, 1.5}, utest.Absolute(0.01))
}

func bytesForFloats(t *utest.T) {
	utest.CreateKernelFromFile(t, "mine", "scale")
	data := utest.CreateBufferFrom(t, cl.MemReadWrite, utest.View[byte]([]float32{2}))
	utest.SetArgs(t, data, float32(4))
	utest.NDRange(t, utest.Range{1}, nil)
	utest.Equal(t, "data", utest.View[float32](utest.ReadBuffer(t, data))[0], 8)
}

func wrongInPart(t *utest.T) {
	t.Part("right", func() {
		_, err := cl.CreateBuffer(t.Context(), cl.MemReadWrite, 0, nil)
		utest.ExpectError(t, "no size", err, cl.InvalidBufferSize)
	})
	t.Part("wrong", func() { utest.Compare(t, "values", []int32{1, 2}, []int32{1, 3}) })
}
