package utest_test

import (
	"testing"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/utest"

	"github.com/oclutest/oclutest/utest/cl"
)

func TestSharedMemoryHelpers(t *testing.T) {
	double := func(flags cl.MemFlag, mapped bool) func(*utest.T) {
		return func(t *utest.T) {
			memory := utest.CreateSVM(t, flags, []int32{1, 2, 3})
			if mapped {
				utest.MapSVM(t, memory)
			}
			utest.CreateKernelFromSource(t, "kernel void twice(global int *p) { p[get_global_id(0)] *= 2; }", "twice", "")
			utest.SetArg(t, 0, memory)
			utest.NDRange(t, utest.Range{3}, utest.Range{1})
			utest.Compare(t, "memory", utest.MapSVM(t, memory), []int32{2, 4, 6})
		}
	}
	noSVM := plant.In("clGetDeviceInfo", plant.Misreports(cl.DeviceSVMCapabilities, func(answer []byte) { clear(answer) }))
	noAnswer := func(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
		if name == "clGetDeviceInfo" && args[1].Value() == uintptr(cl.DeviceSVMCapabilities) {
			args[1] = cl.Word(1)
		}
		return proceed()
	}
	coarse := double(cl.MemReadWrite, false)
	checkVerdicts(t, nil, map[string]expectedVerdict{
		"coarse-grained":                {body: coarse, want: result.Pass},
		"fine-grained may stay mapped":  {body: double(cl.MemSVMFineGrainBuffer, true), want: result.Pass},
		"coarse-grained may not":        {body: double(cl.MemReadWrite, true), want: result.Fail, says: "still mapped"},
		"a changed bit is seen":         {coarse, result.Fail, "1 of 3", harness.Setup{Fault: harness.Fault{Kind: harness.ChangeBit, SelfCheck: true}}},
		"a device without it is a skip": {coarse, result.Skip, "needs shared virtual memory", harness.Setup{Watch: noSVM}},
		"a failed query is no skip":     {coarse, result.Fail, "clGetDeviceInfo", harness.Setup{Watch: noAnswer}},
		"none is refused": {want: result.Fail, says: "cannot be empty", body: func(t *utest.T) {
			utest.CreateSVM[int32](t, 0, nil)
		}},
	})
}
