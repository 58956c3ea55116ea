package api

import (
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/baselines"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/cli"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS, cli.Baselines(baselines.FS)) }

func TestScripts(t *testing.T) { clitest.Run(t, "testdata/script") }

// A bug stands between a case and one entry point of a right driver. It may change the arguments before it proceeds.
type bug func(args []icd.Arg, proceed func() uintptr) uintptr

// replaces passes other values, by their position. A negative one counts from the end.
func replaces(values map[int]int) bug {
	return func(args []icd.Arg, proceed func() uintptr) uintptr {
		for i, v := range values {
			args[(i+len(args))%len(args)] = icd.Word(v)
		}
		return proceed()
	}
}

func returns(status cl.Status) bug {
	return func([]icd.Arg, func() uintptr) uintptr { return uintptr(status) }
}

// misreports changes the answer to one query.
func misreports[Q ~uint32](q Q, change func(answer []byte)) bug {
	return func(args []icd.Arg, proceed func() uintptr) uintptr {
		status, tail := proceed(), args[len(args)-4:]
		if uint32(tail[0].Value()) == uint32(q) && tail[2].Value() != 0 {
			change(icd.Memory[byte](tail[2].Value(), int(tail[1].Value())))
		}
		return status
	}
}

func zero(answer []byte) { clear(answer) }

// ignoresWaitList runs a command to its end at once, so that the outcome does not depend on the machine's load.
func ignoresWaitList(args []icd.Arg, proceed func() uintptr) uintptr {
	status := replaces(map[int]int{-3: 0, -2: 0})(args, proceed)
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
func halves(position int) bug {
	return func(args []icd.Arg, proceed func() uintptr) uintptr {
		args[position] = icd.Word(max(1, args[position].Value()/2))
		return proceed()
	}
}

// writesDespiteError refuses a write that is out of bounds, after it has written at the start of the buffer.
func writesDespiteError(args []icd.Arg, proceed func() uintptr) uintptr {
	args[3] = icd.Word(0)
	proceed()
	return returns(cl.InvalidValue)(nil, nil)
}

func TestCasesNoticePlantedBugs(t *testing.T) {
	restore := icd.SaveFaultHandlers()
	session := harness.NewSession(clitest.Device(t).Handle(), kernels.FS, harness.Options{Seed: 1})
	session.BeforeCase = restore
	defer session.Close()

	for _, c := range []struct {
		name, entry string
		bug         bug
		message     string
	}{
		{"device/minimums", "clGetDeviceInfo", misreports(cl.DeviceLocalMemSize, zero), "[CL_DEVICE_LOCAL_MEM_SIZE]"},
		{"device/features", "clGetDeviceInfo", misreports(cl.DeviceImageSupport, zero), "__opencl_c_images is listed"},
		{"device/hints", "clGetDeviceInfo", misreports(cl.DeviceEndianLittle, func(b []byte) { b[0] = 2 }), "neither CL_TRUE"},
		{"platform/info", "clGetPlatformInfo", misreports(cl.PlatformName, func(b []byte) { b[len(b)-1] = 'x' }), "leaves out its zero"},
		{"buffer/info", "clGetMemObjectInfo", misreports(cl.MemHostPtr, zero), "[CL_MEM_HOST_PTR]"},
		{"buffer/copy/device", "clEnqueueCopyBuffer", halves(5), "the buffer after a copy"},
		{"buffer/fill/sub_buffer", "clEnqueueFillBuffer", replaces(map[int]int{4: 0}), "the buffer after a fill"},
		{"buffer/read_rect/device", "clEnqueueReadBufferRect", replaces(map[int]int{8: 0, 9: 0}), "the host's memory after a read"},
		{"buffer/map/use_host_ptr", "clEnqueueMapBuffer", replaces(map[int]int{4: 0}), "gave host_ptr+0"},
		{"buffer/destructor", "clSetMemObjectDestructorCallback", returns(cl.Success), "a destructor was not called"},
		{"error/clEnqueueFillBuffer/uneven_size", "clEnqueueFillBuffer", returns(cl.Success), "got CL_SUCCESS, want CL_INVALID_VALUE"},
		{"error/clWaitForEvents/none", "clWaitForEvents", returns(cl.InvalidValue), "a valid call failed"},
		{"error/clEnqueueWriteBuffer/buffer_overrun", "clEnqueueWriteBuffer", writesDespiteError, "after the refused call"},
		{"event/command/clEnqueueCopyBuffer", "clEnqueueCopyBuffer", ignoresWaitList, "depends on an unset user event"},
		{"event/profiling", "clGetEventProfilingInfo", misreports(cl.ProfilingCommandEnd, zero), "out of order"},
		{"queue/out_of_order/barrier", "clEnqueueBarrierWithWaitList", holdsNothing, "depends on an unset user event"},
		{"launch/another_offset", "clEnqueueNDRangeKernel", replaces(map[int]int{3: 0}), "[8in4+5]"},
		{"program/definitions", "clBuildProgram", replaces(map[int]int{3: 0}), "CL_BUILD_PROGRAM_FAILURE"},
	} {
		t.Run(c.name, func(t *testing.T) {
			run := func(watch icd.Interceptor) harness.Outcome {
				found := registry.Lookup("api/" + c.name)
				return session.Run(found.Name, found.Run, harness.Setup{Watch: watch})
			}
			if clean := run(nil); strings.Contains(clean.Message, c.message) && clean.Status != result.Pass {
				t.Fatalf("without the bug: %s", clean.Message)
			}
			got := run(func(name string, args []icd.Arg, proceed func() (uintptr, error)) (uintptr, error) {
				if name != c.entry {
					return proceed()
				}
				return c.bug(args, func() uintptr { return lo.Must(proceed()) }), nil
			})
			if got.Status != result.Fail || !strings.Contains(got.Message, c.message) {
				t.Errorf("got %s: %s\nwant a failure with %q", got.Status, got.Message, c.message)
			}
		})
	}
}
