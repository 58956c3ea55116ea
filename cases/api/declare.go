package api

import (
	"slices"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/spec"
)

// declare registers a case of OpenCL 1.2 with its description. rule is an anchor of the API's specification. Unless an
// option says otherwise, the case has no kernel.
func declare(name string, body func(*utest.T), rule, checks string, options ...utest.Option) {
	utest.Helper()
	about := func() utest.About { return utest.About{Checks: checks, Rule: spec.API(rule), Kernel: utest.NoKernel()} }
	utest.Register("api/"+name, body, append(slices.Clip(options), utest.Needs(openCL12), utest.DescribedBy(about))...)
}

func withKernel(k utest.Kernel) utest.Option {
	return utest.DescribedBy(func() utest.About { return utest.About{Kernel: k} })
}

// skipsWithout names what the body itself finds to be lacking.
func skipsWithout(needs ...string) utest.Option {
	return utest.DescribedBy(func() utest.About { return utest.About{Needs: needs} })
}

const sharedMemory = "shared virtual memory"

func hasSVM(t *utest.T) bool {
	return t.Has(openCL20) && hostapi.DeviceInfo(t, cl.DeviceSVMCapabilities)&cl.DeviceSVMCoarseGrainBuffer != 0
}

// allocateSVM returns coarse-grained memory that the caller frees.
func allocateSVM(t *utest.T, size int) []byte {
	if !hasSVM(t) {
		t.Skipf("needs %s", sharedMemory)
	}
	memory := utest.Must(cl.SVMAlloc(t.Context(), cl.MemReadWrite, size, 0))
	if memory == nil {
		t.Fatalf("clSVMAlloc returned null for %d bytes", size)
	}
	return memory
}

// newSVM is allocateSVM for memory that lasts until the case ends.
func newSVM(t *utest.T, size int) []byte {
	memory := allocateSVM(t, size)
	t.Cleanup(func() { utest.Call(t, cl.SVMFree(t.Context(), memory)) })
	return memory
}
