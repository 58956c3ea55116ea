package api

import (
	"runtime"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.HelperFile() }

var (
	openCL11 = utest.Version(1, 1)
	openCL12 = utest.Version(1, 2)
	openCL20 = utest.Version(2, 0)
	openCL21 = utest.Version(2, 1)
	openCL30 = utest.Version(3, 0)
)

// platformBefore is met where a later version of the specification does not yet bind the device's platform.
func platformBefore(major, minor int) utest.Requirement {
	v := cl.MakeVersion(major, minor)
	return utest.Condition("a platform before OpenCL "+v.String(), func(c *cl.Caps) bool { return c.PlatformVersion < v })
}

func randomWords(t *utest.T, n int) []uint32 {
	return lo.Times(n, func(int) uint32 { return t.Rand().Uint32() })
}

// randomBytes repeats itself past a megabyte, with a period that no page or row divides, since drawing takes time.
func randomBytes(t *utest.T, n int) []byte {
	const period = 65521
	if n <= mb {
		return utest.View[byte](randomWords(t, n/4+1))[:n:n]
	}
	data := make([]byte, n)
	repeatInto(data, randomBytes(t, period))
	return data
}

const page = 4096

// hostMemory returns size bytes that start skew bytes into a page, and stay put until the case ends. A page on each
// side is spare, so that a driver which strays a little breaks nothing else.
func hostMemory(t *utest.T, size, skew int) []byte {
	block := make([]byte, size+skew+3*page)
	pinner := new(runtime.Pinner)
	pinner.Pin(&block[0])
	t.Cleanup(pinner.Unpin)
	return block[2*page-int(hostapi.AddressOf(block)%page)+skew:][:size]
}

func devices(t *utest.T) []cl.Device { return []cl.Device{t.Device()} }

// newQueue skips the case on a device that lacks out-of-order queues. Profiling is mandatory.
func newQueue(t *utest.T, flags cl.QueueFlags) cl.Queue {
	if flags&cl.QueueOutOfOrderExecModeEnable != 0 && !hasOutOfOrder(t) {
		t.Skipf("needs out-of-order queues")
	}
	return utest.Own(t, utest.Must(cl.CreateCommandQueue(t.Context(), t.Device(), flags)))
}

func hasOutOfOrder(t *utest.T) bool {
	return hostapi.DeviceInfo(t, cl.DeviceQueueProperties)&cl.QueueOutOfOrderExecModeEnable != 0
}

// newBuffer makes a buffer with exactly these flags, which utest.CreateBuffer does not.
func newBuffer(t *utest.T, flags cl.MemFlag, size int, host []byte) cl.Mem {
	return utest.Own(t, utest.Must(cl.CreateBuffer(t.Context(), flags, size, host)))
}

func newSubBuffer(t *utest.T, parent cl.Mem, flags cl.MemFlag, origin, size int) cl.Mem {
	return utest.Own(t, utest.Must(cl.CreateSubBuffer(parent, flags, origin, size)))
}

func newProgram(t *utest.T, c cl.Context, sources ...string) cl.Program {
	utest.Require(t, utest.Compiler)
	return utest.Own(t, utest.Must(cl.CreateProgramWithSource(c, sources...)))
}

// buildProgram makes a program that belongs to the case alone, built with exactly these options.
func buildProgram(t *utest.T, c cl.Context, source, options string) cl.Program {
	program := newProgram(t, c, source)
	utest.Call(t, cl.BuildProgram(program, nil, options, nil))
	return program
}

func newKernel(t *utest.T, program cl.Program, name string) cl.Kernel {
	return utest.Own(t, utest.Must(cl.CreateKernel(program, name)))
}

func kernelLimit(t *utest.T) int {
	return utest.Must(cl.Info(cl.KernelWorkGroup{Kernel: t.Kernel(), Device: t.Device()}, cl.KernelWorkGroupSize))
}

// checkMem compares the start of a buffer that was made with the binding.
func checkMem[E any](t *utest.T, what string, q cl.Queue, m cl.Mem, want []E) bool {
	got := make([]E, len(want))
	utest.Call(t, cl.EnqueueReadBuffer(q, m, true, 0, got, nil, nil))
	return utest.Compare(t, what, got, want)
}
