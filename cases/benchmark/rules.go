package benchmark

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

// The specification sets no speed. Each rule is that of the work whose result the benchmark checks.
func descriptions() utest.Descriptions {
	const arrives = " moves up to 64 MiB; measures its GB/s"
	launch := spec.API("clEnqueueNDRangeKernel")
	return utest.Descriptions{
		"benchmark/bandwidth":        {Kernel: utest.NoKernel()},
		"benchmark/bandwidth/copy":   {Checks: "clEnqueueCopyBuffer" + arrives, Rule: spec.API("clEnqueueCopyBuffer")},
		"benchmark/bandwidth/write":  {Checks: "clEnqueueWriteBuffer" + arrives, Rule: spec.API("clEnqueueWriteBuffer")},
		"benchmark/bandwidth/read":   {Checks: "clEnqueueReadBuffer" + arrives, Rule: spec.API("clEnqueueReadBuffer")},
		"benchmark/bandwidth/kernel": {Checks: "a kernel" + arrives, Rule: launch, Kernel: utest.KernelFiles("benchmark:copy")},
		"benchmark/launch":           {Rule: launch, Kernel: utest.KernelFiles("benchmark:count")},
		"benchmark/launch/latency":   {Checks: "every launch of one work-item runs; measures a launch with its own clFinish"},
		"benchmark/launch/batched":   {Checks: "every launch of one work-item runs; measures a launch in a batch of 200"},
		"benchmark/build/source": {
			Checks: "a program that no cache has seen builds and runs; measures the time to its first result",
			Rule:   spec.API("clBuildProgram"), Kernel: utest.GeneratedKernel(),
		},
	}
}
