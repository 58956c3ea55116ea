package api

import (
	"maps"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// unknownName is no query, property or type: Khronos's registry has no value from 0x0A00 to 0x0FFF.
const unknownName = 0x0abc

// platformAnd is a list of context properties that begins with the platform, so that a loader finds the driver.
func platformAnd(more ...cl.Property) argument {
	return func(s *callObjects) cl.Arg {
		return cl.Slice(append(append(hostapi.PlatformProperty(s.t), more...), 0))
	}
}

func platformTwice(s *callObjects) cl.Arg { return platformAnd(hostapi.PlatformProperty(s.t)...)(s) }

func deviceKind(s *callObjects) cl.Arg { return cl.Word(s.t.Caps().Kind &^ cl.DeviceTypeDefault) }

// absentKind is a type that none of the platform's devices has.
func absentKind(s *callObjects) cl.Arg {
	var present cl.DeviceKind
	for _, d := range utest.Must(cl.GetDeviceIDs(s.t.Platform(), cl.DeviceTypeAll)) {
		present |= utest.Must(cl.Info(d, cl.DeviceType))
	}
	for _, kind := range deviceKinds {
		// The list of all devices leaves out the custom ones.
		if kind&(present|cl.DeviceTypeCustom) == 0 {
			return cl.Word(kind)
		}
	}
	s.t.Skipf("needs a platform that lacks a type of device")
	return cl.Arg{}
}

func partition(scheme cl.Property, values func(units cl.Property) []cl.Property) argument {
	return func(s *callObjects) cl.Arg {
		requirePartition(s.t, scheme)
		return cl.Slice(append(append([]cl.Property{scheme}, values(cl.Property(s.t.Caps().ComputeUnits))...), 0, 0))
	}
}

func unsupportedOutOfOrder(s *callObjects) cl.Arg {
	if hasOutOfOrder(s.t) {
		s.t.Skipf("needs a device without out-of-order queues")
	}
	return cl.Word(cl.QueueOutOfOrderExecModeEnable)
}

var (
	strayUserData   = invalidValue("user_data_without_callback", with{"user_data": same("ptr")})
	unknownProperty = bad("unknown_property", with{"properties": platformAnd(unknownName, 1)}, cl.InvalidProperty)
	twicePlatform   = bad("repeated_property", with{"properties": platformTwice}, cl.InvalidProperty)
	// No device matches an unknown type either.
	unknownKind = bad("unknown_type", with{"type": word(unknownBit)}, cl.InvalidDeviceType, cl.DeviceNotFound)
	// An unknown bit may be another vendor's type, but 0 is nobody's.
	kindZero        = bad("type_0", with{"type": null}, cl.InvalidDeviceType)
	noDeviceEnqueue = utest.Condition("a device that cannot enqueue", func(c *cl.Caps) bool { return !c.HasFeature("__opencl_c_device_enqueue") })
	nullDevice      = bad("null_device", with{"device": null}, cl.InvalidDevice)
)

var contextCalls = []entryPoint{
	{
		name: "clGetDeviceIDs", parameters: "platform type count ptr num_devices",
		valid: with{"type": deviceKind, "num_devices": null},
		flaws: []flaw{
			unknownKind, kindZero,
			invalidValue("list_without_count", with{"count": word(0)}),
			invalidValue("nowhere_to_answer", with{"count": word(0), "ptr": null}),
		},
	},
	{
		// Without a list for them, the sub-devices are only counted.
		name: "clCreateSubDevices", parameters: "device properties num_devices out_devices ptr",
		valid: with{
			"num_devices": null, "out_devices": null,
			"properties": partition(cl.DevicePartitionByCounts, func(cl.Property) []cl.Property { return []cl.Property{1, 1} }),
		},
		flaws: []flaw{
			invalidValue("unknown_scheme", with{"properties": list(unknownName, 1, 0)}),
			invalidValue("short_list", with{"num_devices": word(1), "out_devices": same("param_value")}),
			bad("too_many_units", with{"properties": partition(cl.DevicePartitionByCounts,
				func(units cl.Property) []cl.Property { return []cl.Property{units, 1} })}, cl.InvalidDevicePartitionCount),
		},
	},
	{
		name: "clCreateContext", release: "clReleaseContext",
		parameters: "properties num_devices device_list pfn_notify user_data", valid: with{"properties": platformAnd()},
		flaws: []flaw{
			unknownProperty, twicePlatform, strayUserData,
			invalidValue("no_devices", with{"num_devices": word(0)}),
			invalidValue("null_list", with{"device_list": null}),
			bad("null_device", with{"device_list": list[cl.Device](0)}, cl.InvalidDevice),
		},
	},
	{
		name: "clCreateContextFromType", release: "clReleaseContext", parameters: "properties type pfn_notify user_data",
		valid: with{"properties": platformAnd(), "type": deviceKind},
		flaws: []flaw{
			unknownProperty, twicePlatform, strayUserData, unknownKind, kindZero,
			bad("absent_type", with{"type": absentKind}, cl.DeviceNotFound, cl.DeviceNotAvailable),
		},
	},
	{
		name: "clCreateCommandQueue", release: "clReleaseCommandQueue", parameters: "context device properties",
		flaws: []flaw{
			nullDevice,
			invalidValue("unknown_flag", with{"properties": word(unknownBit)}),
			bad("unsupported_flag", with{"properties": unsupportedOutOfOrder}, cl.InvalidQueueProperties),
		},
	},
	{
		name: "clCreateCommandQueueWithProperties", release: "clReleaseCommandQueue", parameters: "context device properties", needs: since20,
		flaws: []flaw{
			bad("queue_on_a_device_without_them", with{
				"properties": only(noDeviceEnqueue, list(cl.Property(cl.QueueProperties), cl.Property(cl.QueueOnDevice|outOfOrder), 0)),
			}, cl.InvalidQueueProperties).needing(utest.NamesOf(noDeviceEnqueue)...),
			nullDevice,
			invalidValue("unknown_property", with{"properties": list(unknownName, 1, 0)}),
			invalidValue("unknown_flag", with{"properties": list(int(cl.QueueProperties), unknownBit, 0)}),
		},
	},
	{name: "clRetainContext", parameters: "context"},
	{name: "clReleaseContext", parameters: "context"},
	{name: "clRetainCommandQueue", parameters: "command_queue"},
	{name: "clReleaseCommandQueue", parameters: "command_queue"},
	{name: "clRetainMemObject", parameters: "buffer"},
	{name: "clReleaseMemObject", parameters: "buffer"},
	{name: "clRetainProgram", parameters: "program"},
	{name: "clReleaseProgram", parameters: "program"},
	{name: "clRetainKernel", parameters: "kernel"},
	{name: "clReleaseKernel", parameters: "kernel"},
	{name: "clRetainEvent", parameters: "event"},
	{name: "clReleaseEvent", parameters: "event"},
}

// queryCall describes a clGet…Info function by its leading parameters and a query whose answer has several bytes.
func queryCall[Q ~uint32](name, object string, q Q, valid with, more ...flaw) entryPoint {
	e := entryPoint{
		name: name, parameters: object + " param_name param_value_size param_value param_value_size_ret",
		valid: with{"param_name": word(uint32(q))},
		flaws: append(more,
			invalidValue("unknown_name", with{"param_name": word(unknownName)}),
			invalidValue("short_value", with{"param_value_size": word(1)})),
	}
	maps.Copy(e.valid, valid)
	return e
}

func describedKernel(s *callObjects) cl.Arg {
	utest.RequireSource(s.t)

	utest.KernelInit(s.t, "api/probe", "probe", "-cl-kernel-arg-info")
	return cl.Word(s.t.Kernel())
}

func unprofiled(name string, event argument) flaw {
	utest.Helper()
	return bad(name, with{"event": event}, cl.ProfilingInfoNotAvailable)
}

var queryCalls = []entryPoint{
	queryCall("clGetPlatformInfo", "platform", cl.PlatformProfile, nil),
	queryCall("clGetDeviceInfo", "device", cl.DeviceMaxComputeUnits, nil),
	queryCall("clGetContextInfo", "context", cl.ContextDevices, nil),
	queryCall("clGetCommandQueueInfo", "command_queue", cl.QueueContext, nil,
		bad("size_of_a_host_queue", with{"param_name": only(openCL30, word(cl.QueueSize))}, cl.InvalidCommandQueue).needing("OpenCL 3.0")),
	queryCall("clGetMemObjectInfo", "buffer", cl.MemSize, nil),
	queryCall("clGetProgramInfo", "program", cl.ProgramSource, nil,
		bad("kernel_count_before_build", with{"param_name": word(cl.ProgramNumKernels)}, cl.InvalidProgramExecutable),
		bad("kernel_names_before_build", with{"param_name": word(cl.ProgramKernelNames)}, cl.InvalidProgramExecutable)),
	queryCall("clGetProgramBuildInfo", "program device", cl.ProgramBuildStatus, nil, nullDevice),
	queryCall("clGetKernelInfo", "kernel", cl.KernelFunctionName, nil),
	queryCall("clGetKernelArgInfo", "kernel index", cl.KernelArgName, with{"kernel": describedKernel, "index": word(0)},
		bad("index_past_end", with{"index": word(3)}, cl.InvalidArgIndex)),
	queryCall("clGetKernelWorkGroupInfo", "kernel device", cl.KernelWorkGroupSize, nil,
		invalidValue("global_size_of_a_source_kernel", with{"param_name": only(conformant, word(cl.KernelGlobalWorkSize))})),
	queryCall("clGetEventInfo", "event", cl.EventCommandType, nil),
	queryCall("clGetEventProfilingInfo", "event", cl.ProfilingCommandEnd, with{"event": commandEvent(cl.QueueProfilingEnable)},
		unprofiled("queue_without_profiling", commandEvent(0)),
		unprofiled("user_event", same("event")),
		unprofiled("unfinished_command", heldEvent)),
}
