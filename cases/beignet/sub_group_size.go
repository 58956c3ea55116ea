package beignet

import (
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerSubGroupSize, "") }

func registerSubGroupSize() {
	utest.Register("compiler_reqd_sub_group_size", checkRequiredSizes,
		utest.Needs(batch.SubGroups, utest.Extension("cl_intel_required_subgroup_size")))
}

// The queries of cl_intel_required_subgroup_size.
const (
	kernelSpillMemSize        cl.Query[cl.KernelWorkGroup, uint64] = 0x4109
	kernelCompileSubGroupSize cl.Query[cl.KernelSubGroup, int]     = 0x410A
)

// checkRequiredSizes builds a kernel for each usual size that the device lists. Some list thousands of others.
func checkRequiredSizes(t *utest.T) {
	listed := utest.Must(cl.Info(t.Device(), batch.DeviceSubGroupSizes))
	utest.Assertf(t, len(listed) > 0, "CL_DEVICE_SUB_GROUP_SIZES_INTEL is empty")
	for size := 1; size <= 64; size *= 2 {
		if !slices.Contains(listed, size) {
			continue
		}
		local := utest.Range{2 * size}
		create := func() { utest.KernelInit(t, "collective/required_size", "required_size", fmt.Sprint("-D SIZE=", size)) }
		t.Part(fmt.Sprint("launch/", size), func() {
			create()
			want := slices.Repeat([]cl.Vec2[uint32]{{uint32(size), uint32(size)}}, 4*size)
			out := utest.CreateOutput(t, want)
			utest.SetArg(t, 0, out)
			utest.NDRange(t, utest.Range{len(want)}, local)
			utest.CheckBuffer(t, "the largest sub-group, and the work-item's own", out, want)
		})
		t.Part(fmt.Sprint("query/", size), func() {
			create()
			// How much is spilled is the driver's business, but it must answer.
			utest.Must(cl.Info(cl.KernelWorkGroup{Kernel: t.Kernel(), Device: t.Device()}, kernelSpillMemSize))
			utest.Require(t, utest.Version(2, 1))
			kernel := cl.KernelSubGroup{Kernel: t.Kernel(), Device: t.Device(), Input: local}
			utest.Equal(t, "CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL", utest.Must(cl.Info(kernel, kernelCompileSubGroupSize)), size)
		})
	}
}
