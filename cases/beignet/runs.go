package beignet

import (
	"slices"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerRuns, "") }

func registerRuns() {
	utest.Register("my_test", expandRuns)
}

// expandRuns decodes a run-length-encoded picture, with runs that are empty, short and longer than a word.
func expandRuns(t *utest.T) {
	var runs []cl.Vec2[uint8]
	var want []uint8
	first := []uint32{0}
	for range side {
		for left := side; left > 0; {
			length, value := min(left, t.Rand().IntN(2<<t.Rand().IntN(8))), uint8(t.Rand().Uint32())
			runs = append(runs, cl.Vec2[uint8]{uint8(length), value})
			want = append(want, slices.Repeat([]uint8{value}, length)...)
			left -= length
		}
		first = append(first, uint32(len(runs)))
	}
	dst := utest.CreateOutput(t, want)
	utest.CreateKernelFromFile(t, "picture/runs", "expand_runs")
	utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, runs), utest.CreateBufferFrom(t, cl.MemReadOnly, first),
		dst, uint32(side/4))
	utest.NDRange(t, utest.Range{side}, utest.Range{16})
	utest.CheckBuffer(t, "the bytes", dst, want)
}
