package api

import (
	"math/bits"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.HelperFile() }

const (
	workloadGroup  = 8
	workloadRounds = 7
)

// stirCPU is the reference of what a work-item of workload.cl does alone.
func stirCPU(x uint32, _ int) uint32 {
	kind, salt, v := int(x&3), x>>16, [4]uint32{x, x >> 3, ^x, x * x}
	for i, prime := range []int{2, 3, 5, 7, 11, 13, 17, 19}[:workloadRounds] {
		switch (kind + i) % 5 {
		case 0:
			v = [4]uint32{v[1] + salt, v[2] + salt, v[3] + salt, v[0] + salt}
		case 1:
			for lane := range v {
				v[lane] = bits.RotateLeft32(v[lane], prime)
			}
		case 2:
			for lane := range 2 {
				high, _ := bits.Mul32(v[lane+2], 0x9e3779b9)
				v[lane] ^= high
			}
		default:
			v[0] += v[1]&1023*uint32(prime) + 8
		}
	}
	return v[salt%4] - v[(salt+1)%4]
}

func workloadCPU(src []uint32) []uint32 {
	values := lo.Map(src, stirCPU)
	for distance := 1; distance < workloadRounds; distance *= 2 {
		shared := slices.Clone(values)
		for i := range values {
			group := i / workloadGroup
			values[i] = values[i]*3 + shared[group*workloadGroup+(i+distance)%workloadGroup] + uint32(group)
		}
	}
	return values
}

// runWorkload launches the kernel of a program that was made from workload.cl, however that was done.
func runWorkload(t *utest.T, program cl.Program) {
	utest.CreateKernelFromProgram(t, program, "workload")
	src := randomWords(t, 8*workloadGroup)
	want := workloadCPU(src)
	dst := utest.CreateOutput(t, want)
	utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, src), dst, uint32(workloadRounds))
	utest.NDRange(t, utest.Range{len(src)}, utest.Range{workloadGroup})
	utest.CheckBuffer(t, "the workload", dst, want)
}
