package api

import (
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/baselines"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/cli"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS, cli.Baselines(baselines.FS)) }

func TestScripts(t *testing.T) { clitest.Run(t, "testdata/script") }

func zero(answer []byte) { clear(answer) }

// ignoresWaitList runs a command to its end at once, so that the outcome does not depend on the machine's load.
func ignoresWaitList(args []icd.Arg, proceed func() uintptr) uintptr {
	status := plant.Zeroes(-3, -2)(args, proceed)
	lo.Must0(cl.Finish(cl.Queue(args[0].Value())))
	return status
}

// holdsNothing gives a barrier the event of a marker that waits for nothing, on a queue of its own.
func holdsNothing(args []icd.Arg, _ func() uintptr) uintptr {
	q := cl.Queue(args[0].Value())
	own := lo.Must(cl.CreateCommandQueue(lo.Must(cl.Info(q, cl.QueueContext)), lo.Must(cl.Info(q, cl.QueueDevice)), 0))
	lo.Must0(cl.Call("clEnqueueMarkerWithWaitList", cl.Word(own), cl.Arg{}, cl.Arg{}, args[3]))
	lo.Must0(cl.Finish(own))
	lo.Must0(own.Release())
	return 0
}

// halves passes half of the argument at a position, but at least 1.
func halves(position int) plant.FaultyCall {
	return func(args []icd.Arg, proceed func() uintptr) uintptr {
		args[position] = icd.Word(max(1, args[position].Value()/2))
		return proceed()
	}
}

// atMost passes no more than a limit for the argument at a position.
func atMost(position int, limit uintptr) plant.FaultyCall {
	return func(args []icd.Arg, proceed func() uintptr) uintptr {
		args[position] = icd.Word(min(limit, args[position].Value()))
		return proceed()
	}
}

// writesDespiteError refuses a write that is out of bounds, after it has written at the start of the buffer.
func writesDespiteError(args []icd.Arg, proceed func() uintptr) uintptr {
	args[3] = icd.Word(0)
	proceed()
	return plant.Returns(cl.InvalidValue)(nil, nil)
}

// eventKeepsKernel leaks a reference to the kernel of a launch that returns an event.
func eventKeepsKernel(args []icd.Arg, proceed func() uintptr) uintptr {
	if args[len(args)-1].Value() != 0 {
		lo.Must0(cl.Kernel(args[1].Value()).Retain())
	}
	return proceed()
}

func TestCasesNoticePlantedBugs(t *testing.T) {
	faults := []plant.Fault{
		{Case: "api/device/minimums", Says: "[CL_DEVICE_LOCAL_MEM_SIZE]…CL_DEVICE_LOCAL_MEM_SIZE", Bug: plant.In("clGetDeviceInfo", plant.Misreports(cl.DeviceLocalMemSize, zero))},
		{Case: "api/device/features", Says: "__opencl_c_images is listed", Bug: plant.In("clGetDeviceInfo", plant.Misreports(cl.DeviceImageSupport, zero))},
		{Case: "api/device/hints", Says: "neither CL_TRUE", Bug: plant.In("clGetDeviceInfo", plant.Misreports(cl.DeviceEndianLittle, func(b []byte) { b[0] = 2 }))},
		{Case: "api/platform/info", Says: "leaves out its zero", Bug: plant.In("clGetPlatformInfo", plant.Misreports(cl.PlatformName, func(b []byte) { b[len(b)-1] = 'x' }))},
		{Case: "api/buffer/info", Says: "[CL_MEM_HOST_PTR]", Bug: plant.In("clGetMemObjectInfo", plant.Misreports(cl.MemHostPtr, zero))},
		{Case: "api/buffer/copy/device", Says: "the buffer after a copy", Bug: plant.In("clEnqueueCopyBuffer", halves(5))},
		{Case: "api/buffer/fill/sub_buffer", Says: "the buffer after a fill", Bug: plant.In("clEnqueueFillBuffer", plant.Zeroes(4))},
		{Case: "api/buffer/read_rect/device", Says: "the host's memory after a read", Bug: plant.In("clEnqueueReadBufferRect", plant.Zeroes(8, 9))},
		{Case: "api/buffer/map/use_host_ptr", Says: "gave host_ptr+0", Bug: plant.In("clEnqueueMapBuffer", plant.Zeroes(4))},
		{Case: "api/buffer/destructor", Says: "a destructor was not called", Bug: plant.In("clSetMemObjectDestructorCallback", plant.Returns(cl.Success))},
		{Case: "api/error/clEnqueueFillBuffer/uneven_size", Says: "errors_buffer.go:…got CL_SUCCESS, want CL_INVALID_VALUE\n  the call: clEnqueueFillBuffer(command_queue, buffer, ", Bug: plant.In("clEnqueueFillBuffer", plant.Returns(cl.Success))},
		{Case: "api/error/clWaitForEvents/none", Says: "a valid call failed", Bug: plant.In("clWaitForEvents", plant.Returns(cl.InvalidValue))},
		{Case: "api/error/clEnqueueWriteBuffer/buffer_overrun", Says: "after the refused call", Bug: plant.In("clEnqueueWriteBuffer", writesDespiteError)},
		{Case: "api/event/command/clEnqueueCopyBuffer", Says: "depends on an unset user event", Bug: plant.In("clEnqueueCopyBuffer", ignoresWaitList)},
		{Case: "api/event/profiling", Says: "out of order", Bug: plant.In("clGetEventProfilingInfo", plant.Misreports(cl.ProfilingCommandEnd, zero))},
		{Case: "api/queue/out_of_order/barrier", Says: "depends on an unset user event", Bug: plant.In("clEnqueueBarrierWithWaitList", holdsNothing)},
		{Case: "api/launch/another_offset", Says: "[8in4+5]", Bug: plant.In("clEnqueueNDRangeKernel", plant.Zeroes(3))},
		{Case: "api/size/alloc_host_ptr", Part: "copy", Says: "after a copy of", Bug: plant.In("clEnqueueCopyBuffer", atMost(5, mb))},
		{Case: "api/wait/long_list/clEnqueueFillBuffer", Part: "1100_of_1100", Says: "depends on an unset user event", Bug: plant.In("clEnqueueFillBuffer", ignoresWaitList)},
		{Case: "api/wait/user_events", Says: "ended before the user event", Bug: plant.In("clWaitForEvents", atMost(0, 1024))},
		{Case: "api/wait/blocking/clEnqueueMapBuffer", Says: "ended before the user event", Bug: plant.In("clEnqueueMapBuffer", plant.Zeroes(2))},
		{Case: "api/wait/blocking/clEnqueueWriteBuffer", Says: "ended before the user event", Bug: plant.In("clEnqueueWriteBuffer", plant.Zeroes(2))},
		{Case: "api/program/rebuild_after_launch", Part: "event_held", Says: "CL_INVALID_OPERATION", Bug: plant.In("clEnqueueNDRangeKernel", eventKeepsKernel)},
		{Case: "api/limit/reported/work_group_size", Part: "dimension_1", Says: "each work-item's local id", Bug: plant.In("clEnqueueNDRangeKernel", plant.Passes(cl.Slice([]int{1, 1, 1}), 5))},
		{Case: "api/limit/reported/image_buffer_size", Says: "the words", Bug: plant.In("clEnqueueWriteBuffer", atMost(3, 64*kb))},
		{Case: "api/program/definitions", Says: "CL_BUILD_PROGRAM_FAILURE", Bug: plant.In("clBuildProgram", plant.Zeroes(3))},
	}
	plant.Check(t, lo.KeyBy(faults, func(f plant.Fault) string { return f.Case }))
}

// PoCL 3.1 refuses an empty local argument, as a driver before OpenCL 3.1 must.
func TestAnEmptyLocalArgumentMustBeTaken(t *testing.T) {
	session := pocl.Session(t, kernels.FS)
	session.Caps.Version = cl.MakeVersion(3, 1)
	const name = "api/argument/empty_local"
	if r := plant.Run(session, name, nil); r.Status != result.Fail || !strings.Contains(r.Message, "CL_INVALID_ARG_SIZE") {
		t.Errorf("where it is refused: %v: %s", r.Status, r.Message)
	}
	takesIt := plant.In("clSetKernelArg", func(args []icd.Arg, proceed func() uintptr) uintptr {
		args[2] = icd.Word(max(args[2].Value(), 1))
		return proceed()
	})
	if r := plant.Run(session, name, takesIt); r.Status != result.Pass {
		t.Errorf("where it is taken: %v: %s", r.Status, r.Message)
	}
}
