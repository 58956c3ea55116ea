package smoke

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

func descriptions() utest.Descriptions {
	none := utest.NoKernel()
	rung := func(kernel string) utest.Kernel { return utest.KernelFiles("smoke/ladder:" + kernel) }
	return utest.Descriptions{
		"smoke/1_query":      {Checks: `the platform's and the device's versions begin with "OpenCL "`, Rule: spec.API("clGetDeviceInfo"), Topic: utest.Query, Kernel: none},
		"smoke/2_context":    {Checks: "a context and a queue can be made, and the queue reports its context", Rule: spec.API("clCreateContext"), Kernel: none},
		"smoke/3_buffer":     {Checks: "a buffer gives back what was written to it", Rule: spec.API("clEnqueueWriteBuffer"), Kernel: none},
		"smoke/4_build":      {Checks: "a small program builds, and has its kernel", Rule: spec.API("clBuildProgram"), Kernel: rung("store_constant")},
		"smoke/5_launch":     {Checks: "one work-item stores a constant", Rule: spec.API("clEnqueueNDRangeKernel"), Kernel: rung("store_constant")},
		"smoke/6_work_items": {Checks: "64 work-items each store their global id", Rule: spec.C("work-item-functions"), Kernel: rung("store_id")},
		"smoke/7_arguments":  {Checks: "a kernel adds a scalar argument to a buffer's values", Rule: spec.API("clSetKernelArg"), Kernel: rung("add_scalar")},
	}
}
