// Package benchmark measures a driver's transfers, launches and builds. Each benchmark also checks the work that it
// has timed, so that a driver cannot be fast by leaving it out.
package benchmark

import (
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() {
	group := utest.Group("benchmark")
	for name, move := range map[string]mover{"copy": copyBuffer, "kernel": copyByKernel, "write": write, "read": read} {
		utest.RegisterBenchmark("benchmark/bandwidth/"+name, "GB/s", move.bandwidth, group)
	}
	utest.RegisterBenchmark("benchmark/launch/latency", "µs", launchTime(1), group)
	utest.RegisterBenchmark("benchmark/launch/batched", "µs", launchTime(200), group)
	utest.RegisterBenchmark("benchmark/build/source", "ms", buildTime, group)
}

// median times f, after one call that pays for whatever the driver does once.
func median(samples int, f func()) time.Duration {
	f()
	times := lo.Times(samples, func(int) time.Duration {
		start := time.Now()
		f()
		return time.Since(start)
	})
	slices.Sort(times)
	return times[samples/2]
}

// A transfer has data in src and on the host, and room for it in dst and on the host.
type transfer struct {
	data, received []uint32
	src, dst       *utest.Buffer[uint32]
	kernel         cl.Kernel // made at the first copy, which is not timed
}

// A mover enqueues one transfer of all the data, and returns a function that gives what has arrived.
type mover func(*utest.T, *transfer) (arrived func() []uint32)

// bandwidth counts each byte once, though a copy both reads and writes it.
func (move mover) bandwidth(t *utest.T) float64 {
	size := int(min(64<<20, t.Caps().MaxAllocation)) &^ 15
	x := &transfer{data: lo.Times(size/4, func(int) uint32 { return t.Rand().Uint32() }), received: make([]uint32, size/4)}
	x.src = utest.CreateBufferFrom(t, cl.MemReadOnly, x.data, utest.NoGuards)
	x.dst = utest.CreateOutput(t, x.data, utest.NoGuards)
	var arrived func() []uint32
	took := median(9, func() {
		arrived = move(t, x)
		utest.Finish(t)
	})
	utest.Compare(t, "the data", arrived(), x.data)
	return float64(size) / float64(took.Nanoseconds())
}

func (x *transfer) inBuffer(t *utest.T) func() []uint32 {
	return func() []uint32 { return utest.ReadBuffer(t, x.dst) }
}

func copyBuffer(t *utest.T, x *transfer) func() []uint32 {
	utest.Call(t, cl.EnqueueCopyBuffer(t.Queue(), x.src.Mem(), x.dst.Mem(), 0, 0, 4*len(x.data), nil, nil))
	return x.inBuffer(t)
}

func copyByKernel(t *utest.T, x *transfer) func() []uint32 {
	if x.kernel == 0 {
		utest.CreateKernelFromFile(t, "benchmark", "copy")
		utest.SetArgs(t, x.src, x.dst)
		x.kernel = t.Kernel()
	}
	utest.NDRange(t, utest.Range{len(x.data) / 4}, nil)
	return x.inBuffer(t)
}

func write(t *utest.T, x *transfer) func() []uint32 {
	utest.WriteBuffer(t, x.dst, x.data)
	return x.inBuffer(t)
}

func read(t *utest.T, x *transfer) func() []uint32 {
	utest.Call(t, cl.EnqueueReadBuffer(t.Queue(), x.src.Mem(), true, 0, x.received, nil, nil))
	return func() []uint32 { return x.received }
}

// launchTime measures one launch of a single work-item, with a clFinish after each batch of them.
func launchTime(batch int) func(*utest.T) float64 {
	return func(t *utest.T) float64 {
		counter := utest.CreateBufferFrom(t, cl.MemReadWrite, []uint32{0}, utest.NoGuards)
		utest.CreateKernelFromFile(t, "benchmark", "count")
		utest.SetArg(t, 0, counter)
		queue, kernel, one, launches := t.Queue(), t.Kernel(), []int{1}, uint32(0)
		took := median(2000/batch+1, func() {
			for range batch {
				utest.Call(t, cl.EnqueueNDRangeKernel(queue, kernel, nil, one, one, nil, nil))
				launches++
			}
			utest.Call(t, cl.Finish(queue))
		})
		utest.CheckBuffer(t, "the count of launches", counter, []uint32{launches})
		return took.Seconds() * 1e6 / float64(batch)
	}
}

// buildTime measures from a small program's text to its first result, since some drivers compile at the launch.
// The text holds the time of day, not a number from the seed, so that no cache of the driver has seen it.
func buildTime(t *utest.T) float64 {
	return median(5, func() {
		stamp := uint32(time.Now().UnixMicro())
		dst := utest.CreateOutput(t, []uint32{stamp}, utest.NoGuards)
		utest.CreateKernelFromSource(t, fmt.Sprintf("kernel void stamp(global uint *dst) { dst[0] = %du; }", stamp), "stamp", "")
		utest.SetArg(t, 0, dst)
		utest.NDRange(t, utest.Range{1}, nil)
		utest.CheckBuffer(t, "the stamp", dst, []uint32{stamp})
	}).Seconds() * 1e3
}
