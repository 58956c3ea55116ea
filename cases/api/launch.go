package api

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

type sizes = utest.Range

func shape(global, local sizes, offset ...int) utest.Launch {
	return utest.Launch{Global: global, Local: local, Offset: offset}
}

var wideAddresses = utest.Condition("64-bit addresses", func(c *cl.Caps) bool { return c.AddressBits == 64 })

func init() { utest.RegisterLazily(registerLaunch, "api") }

// A driver may compile a kernel for its first launch, or keep that launch's state. So each of these cases launches one
// kernel object in several shapes, and returns to the first.
func registerLaunch() {
	register := func(name string, body func(*utest.T), needs ...utest.Requirement) {
		utest.Register("api/launch/"+name, body, utest.Needs(openCL11), utest.Needs(needs...))
	}
	register("another_offset", relaunch("locate",
		shape(sizes{8}, sizes{4}), shape(sizes{8}, sizes{4}, 5), shape(sizes{8}, sizes{4}, 1000), shape(sizes{8}, sizes{4}, 0),
		shape(sizes{8, 4}, sizes{4, 2}, 0, 3), shape(sizes{8, 4}, sizes{4, 2}, 7, 0),
		shape(sizes{8, 4, 2}, sizes{4, 2, 1}, 0, 0, 9), shape(sizes{8, 4, 2}, sizes{4, 2, 1})))
	register("another_local_size", relaunch("locate",
		shape(sizes{12, 4}, sizes{4, 2}), shape(sizes{12, 4}, sizes{2, 4}), shape(sizes{12, 4}, sizes{1, 1}),
		shape(sizes{12, 4}, sizes{3, 1})))
	register("another_global_size", relaunch("locate",
		shape(sizes{4}, sizes{4}), shape(sizes{64}, sizes{4}), shape(sizes{4, 1}, sizes{4, 1}),
		shape(sizes{4, 3, 5}, sizes{4, 1, 1}), shape(sizes{8, 7}, sizes{4, 1})))
	register("offset_near_32_bits", relaunch("locate",
		shape(sizes{8}, sizes{4}, 1), shape(sizes{8}, sizes{4}, 1<<16-3), shape(sizes{8}, sizes{4}, 1<<31-3),
		shape(sizes{8}, sizes{4}, 1<<32-9)))
	register("offset_past_32_bits", relaunch("locate",
		shape(sizes{8}, sizes{4}, 1<<32-3), shape(sizes{8, 2}, sizes{4, 1}, 1<<40, 1<<33+1)), wideAddresses)
	register("required_size", relaunch("locate_in_4x2",
		shape(sizes{4, 2}, sizes{4, 2}), shape(sizes{12, 6, 2}, sizes{4, 2, 1}, 1, 2, 3)))
	register("dimensions_in_loops", relaunch("locate_in_loops", shape(sizes{8, 4}, sizes{4, 2}, 1, 2)))
	register("non_uniform", nonUniformGroups, openCL20)
	register("chosen_local_size", chosenLocalSize)
	register("many_groups", manyGroups)
	register("largest_group", largestGroups)
	register("task", launchTask)
	register("empty", emptyLaunches, openCL21)
}

// A place is what the kernel locate stores for a work-item.
type place struct {
	Dims                                               uint32
	GlobalID, Offset                                   [3][2]uint32
	LocalID, GroupID, GlobalSize, LocalSize, NumGroups [3]uint32
}

func placesOf(l utest.Launch) []place {
	return lo.Times(l.Global.Items(), func(i int) place {
		w := l.WorkItem(i)
		p := place{Dims: uint32(w.Dims)}
		for d := range 3 {
			p.GlobalID[d] = [2]uint32{uint32(w.GlobalID[d]), uint32(w.GlobalID[d] >> 32)}
			p.Offset[d] = [2]uint32{uint32(w.Offset[d]), uint32(w.Offset[d] >> 32)}
			p.LocalID[d], p.GroupID[d], p.NumGroups[d] = uint32(w.LocalID[d]), uint32(w.GroupID[d]), uint32(w.NumGroups[d])
			p.GlobalSize[d], p.LocalSize[d] = uint32(w.GlobalSize[d]), uint32(w.LocalSize[d])
		}
		return p
	})
}

func relaunch(kernel string, launches ...utest.Launch) func(*utest.T) {
	return func(t *utest.T) {
		utest.CreateKernelFromFile(t, "api/launch", kernel)
		locateAll(t, launches...)
	}
}

// locateAll enqueues every launch before it reads any result, so that they are in the queue together.
func locateAll(t *utest.T, launches ...utest.Launch) {
	var checks []func()
	for _, l := range slices.Concat(launches, launches[:1]) {
		t.Part(l.String(), func() {
			want := placesOf(l)
			dst := utest.CreateOutput(t, want)
			utest.SetArg(t, 0, dst)
			utest.NDRange(t, l.Global, l.Local, utest.Offset(l.Offset...))
			checks = append(checks, func() { t.Part(l.String(), func() { utest.CheckBuffer(t, "work-items", dst, want) }) })
		})
	}
	for _, check := range checks {
		check()
	}
}

func nonUniformGroups(t *utest.T) {
	if t.Has(openCL30) && !hostapi.DeviceInfo(t, cl.DeviceNonUniformWorkGroupSupport) {
		t.Skipf("needs non-uniform work-groups")
	}
	utest.KernelInit(t, "api/launch", "locate", t.Caps().Std())
	locateAll(t, shape(sizes{8}, sizes{4}), shape(sizes{11}, sizes{4}), shape(sizes{3}, sizes{4}, 6),
		shape(sizes{9, 5}, sizes{4, 2}), shape(sizes{5, 4, 7}, sizes{2, 3, 4}, 1, 2, 3))
}

// chosenLocalSize leaves the local size to the driver. Whatever it chooses must divide the range, and be the same
// for all work-items.
func chosenLocalSize(t *utest.T) {
	utest.CreateKernelFromFile(t, "api/launch", "locate")
	for _, l := range []utest.Launch{shape(sizes{1031}, nil), shape(sizes{30, 7}, nil, 3, 4), shape(sizes{2, 3, 67}, nil)} {
		t.Part(fmt.Sprint(len(l.Global), "d"), func() {
			dst := utest.CreateBuffer[place](t, cl.MemWriteOnly, l.Global.Items())
			utest.SetArg(t, 0, dst)
			utest.NDRange(t, l.Global, nil, utest.Offset(l.Offset...))
			got := utest.ReadBuffer(t, dst)
			for d, global := range l.Global {
				local := int(got[0].LocalSize[d])
				utest.Assertf(t, local > 0 && global%local == 0 && local <= t.Caps().MaxWorkItemSizes[d],
					"the driver chose the local size %v for the global size %v", got[0].LocalSize, l.Global)
				l.Local = append(l.Local, local)
			}
			utest.Expectf(t, l.Local.Items() <= kernelLimit(t), "the driver chose the local size %v, above its limit", l.Local)
			utest.Compare(t, "work-items", got, placesOf(l))
		})
	}
}

// manyGroups goes past 65,535 groups in each dimension, which is the limit of some hardware but not of OpenCL.
func manyGroups(t *utest.T) {
	const many = 1<<16 + 3
	utest.CreateKernelFromFile(t, "api/launch", "visit")
	for _, global := range []sizes{{5, 1, 1}, {many, 1, 1}, {1, many, 1}, {1, 1, many}} {
		l := shape(global, sizes{1, 1, 1})
		t.Part(l.String(), func() {
			dst := utest.CreateBufferFrom(t, cl.MemReadWrite, make([]uint32, global.Items()))
			utest.SetArg(t, 0, dst)
			utest.NDRange(t, l.Global, l.Local)
			utest.CheckBuffer(t, "1 + the group's id", dst, lo.RangeFrom[uint32](1, global.Items()))
		})
	}
}

// largestGroups launches a kernel with a barrier in the largest group that it allows, along each dimension.
func largestGroups(t *utest.T) {
	utest.CreateKernelFromFile(t, "api/launch", "reverse_group")
	for d, name := range []string{"x", "y", "z"} {
		t.Part(name, func() {
			n := min(kernelLimit(t), t.Caps().MaxWorkItemSizes[d], int(t.Caps().LocalMemory/4))
			local := sizes{1, 1, 1}
			local[d] = n
			src := randomWords(t, 2*n)
			want := slices.Clone(src)
			slices.Reverse(want[:n])
			slices.Reverse(want[n:])
			dst := utest.CreateOutput(t, want)
			utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, src), dst, utest.Local[uint32](n))
			utest.NDRange(t, sizes{2 * local[0], local[1], local[2]}, local)
			utest.CheckBuffer(t, fmt.Sprint("groups of ", local), dst, want)
		})
	}
}

// launchTask runs a task after a launch with an offset, of which it must keep nothing.
func launchTask(t *utest.T) {
	relaunch("locate", shape(sizes{8}, sizes{4}, 5))(t)
	want := placesOf(shape(sizes{1}, sizes{1}))
	dst := utest.CreateOutput(t, want)
	utest.SetArg(t, 0, dst)
	utest.Call(t, cl.EnqueueTask(t.Queue(), t.Kernel(), nil, nil))
	utest.CheckBuffer(t, "the task's work-item", dst, want)
}

// emptyLaunches checks that since OpenCL 2.1 a range without work-items runs nothing, but waits and completes.
func emptyLaunches(t *utest.T) {
	for _, c := range []struct {
		name   string
		dims   int
		global []int
	}{{"zero", 1, []int{0}}, {"zero_rows", 2, []int{items, 0}}, {"null", 1, nil}} {
		t.Part(c.name, func() {
			l, gate := newTrackedBuffer(t), utest.CreateUserEvent(t)
			l.advance(t.Queue())
			utest.Finish(t)
			event := eventOf(t, func(e *cl.Event) error {
				return cl.Call("clEnqueueNDRangeKernel", cl.Word(t.Queue()), cl.Word(l.kernel), cl.Word(c.dims), cl.Arg{},
					cl.Slice(c.global), cl.Arg{}, cl.Word(1), cl.Pointer(&gate), cl.Pointer(e))
			})
			openGate(t, gate, event)
			utest.Call(t, cl.WaitForEvents(event))
			l.check("the buffer")
		})
	}
}
