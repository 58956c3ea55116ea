package api

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// The calls of callbacks, of OpenCL 1.1's markers, and of the optional features other than images and shared memory.

// idleCallback is a function that is never called, since its call is refused.
func idleCallback(*callObjects) cl.Arg { return lo.T2(icd.Callback(1, func(_, _ uintptr) {})).A }

func nativeFunction(s *callObjects) cl.Arg {
	if hostapi.DeviceInfo(s.t, cl.DeviceExecutionCapabilities)&cl.ExecNativeKernel == 0 {
		s.t.Skipf("needs native kernels")
	}
	return lo.T2(icd.NativeKernel(func(uintptr) {})).A
}

func nativeArguments(s *callObjects) cl.Arg {
	nativeFunction(s)
	return cl.Slice([]uintptr{lo.T2(icd.NativeKernel(func(uintptr) {})).B, 0})
}

// placeInArguments is where a native kernel gets the address of its one buffer.
func placeInArguments(s *callObjects) cl.Arg { return cl.Slice([]uintptr{s.get("ptr").Value()}) }

var nativeCommand = entryPoint{
	name: "clEnqueueNativeKernel", command: cl.CommandNativeKernel, skips: []string{"native kernels"},
	parameters: "command_queue function arguments size num_buffers buffers places",
	valid: with{
		"function": nativeFunction, "arguments": nativeArguments, "size": word(2 * icd.SizeOf[uintptr]()),
		"num_buffers": null, "buffers": null, "places": null,
	},
	flaws: []flaw{
		invalidValue("null_function", with{"function": null}),
		invalidValue("size_without_arguments", with{"arguments": null}),
		invalidValue("arguments_without_size", with{"size": null}),
		invalidValue("count_without_buffers", with{"num_buffers": word(1)}),
		invalidValue("buffers_without_count", with{"buffers": listOf("buffer"), "places": placeInArguments}),
		bad("null_buffer", with{"num_buffers": word(1), "buffers": list[cl.Mem](0), "arguments": same("ptr"), "places": placeInArguments}, cl.InvalidMemObject),
	},
}

func hasTimer(t *utest.T) bool {
	return utest.Must(cl.Info(t.Platform(), cl.PlatformHostTimerResolution)) != 0
}

func hasSPIRV(t *utest.T) bool {
	return slices.Contains(strings.Fields(hostapi.DeviceInfo(t, cl.DeviceILVersion)), "SPIR-V_1.0")
}

func module(s *callObjects) []byte { return advanceSPIRV(s.t.Caps().AddressBits) }

func programOfModule(s *callObjects) cl.Arg {
	return cl.Word(utest.Own(s.t, utest.Must(cl.CreateProgramWithIL(s.t.Context(), module(s)))))
}

func foreignEventList(s *callObjects) cl.Arg {
	return cl.Slice([]cl.Event{completeEvent(s.t, hostapi.NewContext(s.t))})
}

func ownedEvent(s *callObjects) cl.Arg {
	event := new(cl.Event)
	s.t.Cleanup(func() {
		if *event != 0 {
			utest.Call(s.t, event.Release())
		}
	})
	return cl.Pointer(event)
}

var optionalCalls = []entryPoint{
	{
		name: "clGetPlatformIDs", parameters: "count ptr num_platforms", valid: with{"num_platforms": null},
		flaws: []flaw{
			invalidValue("list_without_room", with{"count": word(0)}),
			invalidValue("nowhere_to_answer", with{"count": word(0), "ptr": null}),
		},
	},
	{
		name: "clGetHostTimer", parameters: "device host_time", valid: with{"host_time": scratchWord}, needs: since21, has: hasTimer, skips: []string{"a host timer"},
		flaws: []flaw{invalidValue("nowhere_for_the_time", with{"host_time": null})},
	},
	{
		name: "clGetDeviceAndHostTimer", parameters: "device device_time host_time", valid: with{"device_time": scratchWord, "host_time": scratchWord},
		needs: since21, has: hasTimer, skips: []string{"a host timer"},
		flaws: []flaw{
			invalidValue("nowhere_for_the_host_time", with{"host_time": null}),
			invalidValue("nowhere_for_the_device_time", with{"device_time": null}),
		},
	},
	{name: "clRetainDevice", parameters: "device"},
	{name: "clReleaseDevice", parameters: "device"},
	{name: "clSetContextDestructorCallback", parameters: "context pfn_notify user_data", valid: with{"pfn_notify": idleCallback}, needs: since30},
	{name: "clSetMemObjectDestructorCallback", parameters: "buffer pfn_notify user_data", valid: with{"pfn_notify": idleCallback}},
	{name: "clSetEventCallback", parameters: "event status pfn_notify user_data", valid: with{"status": null, "pfn_notify": idleCallback}},
	{name: "clSetProgramReleaseCallback", parameters: "program pfn_notify user_data", valid: with{"pfn_notify": idleCallback}, needs: since30},
	{name: "clSetCommandQueueProperty", parameters: "command_queue properties enable ptr", valid: with{"enable": null}},
	{
		name: "clSetDefaultDeviceCommandQueue", parameters: "context device device_queue", needs: since21,
		has: replaceableDefaultQueue, skips: []string{"a replaceable default queue"},
		valid: with{"device_queue": func(s *callObjects) cl.Arg {
			s.t.ReplaceWorker() // whose context keeps the default
			if !s.t.Has(deviceEnqueue) {
				return cl.Arg{}
			}
			return cl.Word(newDeviceQueue(s.t, s.t.Context(), 0, 16*kb))
		}},
		flaws: []flaw{nullDevice, bad("null_queue", with{"device_queue": null}, cl.InvalidCommandQueue)},
	},
	{
		name: "clEnqueueMarker", parameters: "command_queue event_ret", valid: with{"event_ret": ownedEvent},
		flaws: []flaw{invalidValue("nowhere_for_the_event", with{"event_ret": null})},
	},
	{name: "clEnqueueBarrier", parameters: "command_queue"},
	{
		name: "clEnqueueWaitForEvents", parameters: "command_queue count event_list", valid: with{"event_list": listOf("event")},
		flaws: []flaw{
			invalidValue("count_0", with{"count": word(0)}),
			bad("event_of_another_context", with{"event_list": foreignEventList}, cl.InvalidContext),
		},
	},
	{
		name: "clCreatePipe", release: "clReleaseMemObject", parameters: "context flags size count properties",
		needs: []utest.Requirement{utest.Feature("__opencl_c_pipes")},
		flaws: []flaw{invalidValue("unknown_property", with{"properties": list(unknownName, 1, 0)})},
	},
	{
		name: "clGetPipeInfo", parameters: "pipe param_name param_value_size param_value param_value_size_ret",
		needs: []utest.Requirement{utest.Feature("__opencl_c_pipes")},
		valid: with{"pipe": func(s *callObjects) cl.Arg { return cl.Word(utest.CreatePipe[int32](s.t, 4)) }, "param_name": word(cl.PipePacketSize)},
		flaws: []flaw{
			bad("buffer_for_a_pipe", with{"pipe": same("buffer")}, cl.InvalidMemObject),
			invalidValue("short_value", with{"param_value_size": word(1)}),
		},
	},
	{
		name: "clCreateProgramWithIL", release: "clReleaseProgram", parameters: "context il length", needs: since21,
		valid: with{
			"il":     func(s *callObjects) cl.Arg { return cl.Slice(module(s)) },
			"length": func(s *callObjects) cl.Arg { return cl.Word(len(module(s))) },
		},
	},
	{
		name: "clSetProgramSpecializationConstant", parameters: "program id size ptr", needs: since30, valid: with{"id": word(7), "size": word(4)},
		alwaysFails: true, has: hasSPIRV, skips: []string{"SPIR-V 1.0"},
		flaws: []flaw{
			bad("program_from_source", nil, cl.InvalidProgram),
			bad("unknown_id", with{"program": programOfModule}, cl.InvalidSpecID),
		},
	},
	{
		name: "clCreateProgramWithBuiltInKernels", release: "clReleaseProgram", parameters: "context num_devices device_list names",
		valid: with{"names": func(s *callObjects) cl.Arg {
			return cl.String(lo.FirstOrEmpty(splitNames(hostapi.DeviceInfo(s.t, cl.DeviceBuiltInKernels))))
		}},
		has: func(t *utest.T) bool { return hostapi.DeviceInfo(t, cl.DeviceBuiltInKernels) != "" }, skips: []string{"built-in kernels"},
		flaws: []flaw{
			invalidValue("null_names", with{"names": null}),
			invalidValue("no_devices", with{"num_devices": word(0)}),
			bad("null_device", with{"device_list": list[cl.Device](0)}, cl.InvalidDevice),
		},
	},
	{name: "clCloneKernel", release: "clReleaseKernel", parameters: "kernel", needs: since21},
	{
		name: "clGetKernelSubGroupInfo", needs: since21, has: hasSubGroups, skips: []string{"sub-groups"},
		parameters: "kernel device param_name input_size input param_value_size param_value param_value_size_ret",
		valid:      with{"param_name": word(cl.KernelSubGroupCountForNDRange), "input_size": word(icd.SizeOf[int]()), "input": list(1)},
		flaws: []flaw{
			invalidValue("unknown_name", with{"param_name": word(unknownName)}),
			invalidValue("null_input_value", with{"input": null}),
			invalidValue("short_value", with{"param_value_size": word(1)}),
		},
	},
}
