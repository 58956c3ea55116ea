// Package basic holds a plain case of each common shape, to copy from.
package basic

import (
	"math/bits"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.Register("compiler_rotate", utest.Binary(rotateCPU, rotateOnDevice)) }

// The count is reduced modulo the lane width, so a negative one rotates right.
func rotateCPU(x, n int32) int32 { return int32(bits.RotateLeft32(uint32(x), int(n))) }

func rotateOnDevice(t *utest.T, x, n []int32) []int32 {
	utest.CreateKernel(t, "compiler_rotate")            // OCL_CREATE_KERNEL
	src := utest.CreateBufferFrom(t, cl.MemReadOnly, x) // OCL_CREATE_BUFFER
	count := utest.CreateBufferFrom(t, cl.MemReadOnly, n)
	dst := utest.CreateBuffer[int32](t, cl.MemWriteOnly, len(x))
	utest.SetArg(t, 0, src) // OCL_SET_ARG
	utest.SetArg(t, 1, dst)
	utest.SetArg(t, 2, count)
	utest.NDRange(t, utest.Range{len(x)}, utest.Range{16}) // OCL_NDRANGE
	return utest.MapBuffer(t, dst)                         // OCL_MAP_BUFFER
}
