package api

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() {
	for _, table := range []func() utest.Descriptions{
		describePlatforms, describeContexts, describeQueues, describeEvents, describeBuffers, describeArguments,
		describeLaunches, describeKernels, describePrograms, describeBuilds, describeErrors,
	} {
		utest.Describe(table)
	}
}

type topics = map[string]utest.Topic

// namedQueries is for a valid program whose parts with a name such as CL_EVENT_CONTEXT check a query.
func namedQueries() topics { return topics{"CL_*": utest.Query} }

// advanceKernel is the kernel of the cases in which it matters only that one ran.
func advanceKernel() utest.Kernel { return utest.KernelFiles("api/advance") }

func describePlatforms() utest.Descriptions {
	return utest.Descriptions{
		"api/platform":         {Topic: utest.Query, Kernel: utest.NoKernel()},
		"api/platform/info":    {Checks: "the platform's profile, version, names and extensions have the prescribed form", Rule: spec.API("clGetPlatformInfo")},
		"api/platform/devices": {Checks: "clGetDeviceIDs gives the devices of each type, and one default device", Rule: spec.API("clGetDeviceIDs")},
		"api/platform/extension_function": {
			Checks: "the address of an extension function that does not exist is null", Rule: spec.API("getting-opencl-api-extension-function-pointers"),
		},
		"api/platform/timers": {
			Checks: "the host's and the device's timers never run backward, or both calls return CL_INVALID_OPERATION without a timer",
			Rule:   spec.API("clGetDeviceAndHostTimer"),
		},

		"api/device":                   {Rule: spec.API("device-queries-table"), Topic: utest.Query, Kernel: utest.NoKernel()},
		"api/device/info":              {Checks: "the device's type, names, versions and partition queries have allowed values, and it lists the extensions that became core"},
		"api/device/hints":             {Checks: "the device queries that may have any value are answered, with the right size"},
		"api/device/versioned_lists":   {Checks: "the device's numeric version and its lists with versions agree with their older forms"},
		"api/device/features":          {Checks: "CL_DEVICE_OPENCL_C_FEATURES agrees with the query that stands for each feature", Needs: []string{"a compiler"}},
		"api/device/minimums":          {Checks: "the device's limits on work-groups, memory and arguments reach the minimums of its profile"},
		"api/device/image_minimums":    {Checks: "the device's limits on images and samplers reach the minimums, or are 0 without images"},
		"api/device/floating_point":    {Checks: "the device reports the mandatory float and double capabilities, and no vector width for a type that it lacks"},
		"api/device/optional_minimums": {Checks: "the limits of pipes, device queues, atomics and the other optional features reach the minimums, or are 0 without the feature"},
	}
}

func describeContexts() utest.Descriptions {
	return utest.Descriptions{
		"api/context":                 {Kernel: utest.NoKernel()},
		"api/context/info":            {Checks: "a context reports its devices, its properties and a reference count", Rule: spec.API("clGetContextInfo"), Topic: utest.Query},
		"api/context/repeated_device": {Checks: "a device that is listed twice is in the context once", Rule: spec.API("clCreateContext"), Topic: utest.Query},
		"api/context/outlived":        {Checks: "a queue and a buffer still work after their context is released", Rule: spec.API("clReleaseContext")},
		"api/context/from_type": {
			Checks: "a context made from a device type has only devices of that type, and runs a kernel",
			Rule:   spec.API("clCreateContextFromType"), Kernel: advanceKernel(),
		},
		"api/context/destructor": {
			Checks: "a context's destructor callbacks run after its release, the last registered first", Rule: spec.API("clSetContextDestructorCallback"),
		},
		"api/context/sub_devices": {
			Rule: spec.API("clCreateSubDevices"), Kernel: advanceKernel(), Parts: namedQueries(), Needs: []string{"a device that can be partitioned by the scheme"},
		},
		"api/context/sub_devices/equally": {
			Checks: "sub-devices from CL_DEVICE_PARTITION_EQUALLY describe themselves, and two of them run a kernel",
			Needs:  []string{"a sub-device for each compute unit"},
		},
		"api/context/sub_devices/by_counts": {Checks: "two sub-devices from CL_DEVICE_PARTITION_BY_COUNTS describe themselves, and run a kernel"},

		"api/thread":              {Rule: spec.API("_multiple_host_threads"), Kernel: advanceKernel()},
		"api/thread/own_queues":   {Checks: "four host threads launch kernels at once, each on a queue of its own"},
		"api/thread/shared_queue": {Checks: "four host threads launch kernels at once on one queue"},
		"api/thread/objects":      {Checks: "four host threads create, use and release buffers and events of one context at once", Kernel: utest.NoKernel()},
		"api/thread/builds":       {Checks: "four host threads build one text with different options at once, and each gets its own program", Kernel: utest.InlineKernel()},
		"api/thread/wake/wait":    {Checks: "clWaitForEvents blocks until another thread sets the user event that holds the launch"},
		"api/thread/wake/finish":  {Checks: "clFinish blocks until another thread sets the user event that holds the launch"},
		"api/thread/wake/read":    {Checks: "a blocking read blocks until another thread sets the user event that holds the launch before it"},
	}
}

func describeQueues() utest.Descriptions {
	d := utest.Descriptions{
		"api/queue": {Kernel: advanceKernel()},
		"api/queue/info": {
			Checks: "a queue reports its context, its device and its properties", Rule: spec.API("clGetCommandQueueInfo"), Topic: utest.Query, Kernel: utest.NoKernel(),
		},
		"api/queue/with_properties": {
			Checks: "a queue made with a null, an empty or a profiling list of properties reports them",
			Rule:   spec.API("clCreateCommandQueueWithProperties"), Topic: utest.Query, Kernel: utest.NoKernel(),
		},
		"api/queue/finish":             {Checks: "after clFinish, or a blocking map, every earlier command of an in-order queue is complete", Rule: spec.API("clFinish")},
		"api/queue/finish_after_flush": {Checks: "clFinish also waits for the commands that clFlush has issued", Rule: spec.API("clFinish"), Kernel: utest.NoKernel()},
		"api/queue/flush":              {Checks: "after clFlush a launch completes with no further call", Rule: spec.API("clFlush")},
		"api/queue/release_flushes":    {Checks: "releasing a queue flushes it, and its commands complete", Rule: spec.API("clReleaseCommandQueue")},
		"api/queue/long":               {Checks: "1,100 launches in one queue run in order, each with the arguments that it was given", Rule: spec.API("clSetKernelArg")},
		"api/queue/pending_objects": {
			Checks: "a launch and a copy still run after their program, kernel and buffer are released", Rule: spec.API("clReleaseMemObject"),
		},
		"api/queue/native_kernel": {
			Checks: "a native kernel runs in order on a buffer's memory, or returns CL_INVALID_OPERATION on a device without them",
			Rule:   spec.API("clEnqueueNativeKernel"), Parts: namedQueries(),
		},
		"api/queue/out_of_order": {Needs: []string{"out-of-order queues"}},
	}
	for folder, order := range map[string]string{"api/queue/in_order": "in-order", "api/queue/out_of_order": "out-of-order"} {
		d[folder+"/marker"] = utest.About{
			Checks: "on an " + order + " queue, a marker waits for its list, or without one for all earlier commands",
			Rule:   spec.API("clEnqueueMarkerWithWaitList"),
		}
		d[folder+"/barrier"] = utest.About{
			Checks: "on an " + order + " queue, a barrier holds later commands until its list, or all earlier commands, are complete",
			Rule:   spec.API("clEnqueueBarrierWithWaitList"),
		}
		d[folder+"/graph"] = utest.About{
			Checks: "60 launches and copies on two " + order + " queues run in the order that their events give",
			Rule:   spec.API("execution-model-sync"),
		}
	}
	return d
}

func describeEvents() utest.Descriptions {
	d := utest.Descriptions{
		"api/event": {Rule: spec.API("event-objects"), Kernel: advanceKernel()},
		"api/event/user": {
			Checks: "a user event reports its type, no queue, and CL_SUBMITTED until it is set", Rule: spec.API("clCreateUserEvent"),
			Topic: utest.Query, Kernel: utest.NoKernel(),
		},
		"api/event/gate":           {Checks: "a write that waits for a user event holds the commands after it on an in-order queue"},
		"api/event/several_gates":  {Checks: "a launch waits for every event of its list, whichever completes last"},
		"api/event/across_queues":  {Checks: "launches on eight queues run in the order that their events give"},
		"api/event/released_early": {Checks: "a command still waits for an event that the application has released", Rule: spec.API("clReleaseEvent")},
		"api/event/failed_gate": {
			Checks: "a user event that a command waits for takes a negative status; what becomes of the command is only noted", Rule: spec.API("clSetUserEventStatus"),
			Kernel: utest.NoKernel(), Parts: topics{"*_status": utest.Query},
		},
		"api/event/profiling": {
			Checks: "a launch's profiling times are in order, and launches on an in-order queue do not overlap",
			Rule:   spec.API("clGetEventProfilingInfo"), Topic: utest.Query,
		},
		"api/event/profiling_duration": {
			Checks: "profiling times are in nanoseconds, to within a factor of 2 of the host's clock", Rule: spec.API("clGetEventProfilingInfo"), Topic: utest.Query,
		},
		"api/event/command": {Kernel: utest.NoKernel(), Parts: topics{"CL_*": utest.Query, "profiling": utest.Query}},

		"api/callback":            {Rule: spec.API("clSetEventCallback"), Kernel: advanceKernel()},
		"api/callback/pending":    {Checks: "each callback of a pending launch is called with its event and the status that it was registered for"},
		"api/callback/late":       {Checks: "callbacks that are registered after the launch is complete are still called"},
		"api/callback/opens_gate": {Checks: "a callback can complete a user event that a command on another queue waits for"},
		"api/callback/terminated": {Checks: "the CL_COMPLETE callback of a terminated command is called, with a negative status", Kernel: utest.NoKernel()},
		"api/callback/queries_event": {
			Checks: "a callback can call clGetEventInfo on its own event, which is then CL_COMPLETE", Kernel: utest.NoKernel(),
		},
	}
	for _, e := range commands {
		d["api/event/command/"+e.name] = utest.About{
			Checks: e.name + " waits for a user event, and its own event reports its type, queue, status and times",
			Rule:   spec.API(e.name), Kernel: e.kernel(""), Needs: e.skips,
		}
	}
	return d
}

func describeBuffers() utest.Descriptions {
	d := utest.Descriptions{
		"api/buffer": {Kernel: utest.NoKernel()},
		"api/buffer/info": {
			Checks: "a buffer reports its type, size, flags, context and host pointer", Rule: spec.API("clGetMemObjectInfo"), Topic: utest.Query,
		},
		"api/buffer/sizes": {Checks: "buffers of odd sizes, from 1 byte to 4 MiB, survive a write, a copy and a read", Rule: spec.API("clEnqueueCopyBuffer")},
		"api/buffer/host_access": {
			Checks: "kernels, copies and fills work on buffers that the host may not read or write", Rule: spec.API("memory-flags-table"), Kernel: advanceKernel(),
		},
		"api/buffer/several_maps": {
			Checks: "five maps of a buffer may be open at once: overlapping for reading, or adjacent for writing", Rule: spec.API("accessing-mapped-regions"),
		},
		"api/buffer/destructor": {
			Checks: "a buffer's destructor callbacks run after its release, the last registered first", Rule: spec.API("clSetMemObjectDestructorCallback"),
		},
		"api/buffer/read_into_host": {
			Checks: "a CL_MEM_USE_HOST_PTR buffer can be read into its own host memory, and written from it", Rule: spec.API("clEnqueueReadBuffer"), Kernel: advanceKernel(),
		},
		"api/buffer/with_properties": {
			Checks: "a buffer made with a null or an empty list of properties holds its data, and reports the list",
			Rule:   spec.API("clCreateBufferWithProperties"), Parts: topics{"null": utest.Query, "empty": utest.Query},
		},
		"api/buffer/rect_interleaved": {
			Checks: "clEnqueueCopyBufferRect copies within a buffer between rectangles that interleave but share no byte", Rule: spec.API("check-copy-overlap"),
		},
		"api/buffer/rect_at_end": {
			Checks: "a rectangle whose last byte is the buffer's last can be copied, read and written", Rule: spec.API("_reading_writing_and_copying_buffer_objects"),
		},

		"api/sub_buffer": {Rule: spec.API("clCreateSubBuffer"), Kernel: advanceKernel()},
		"api/sub_buffer/info": {
			Checks: "a sub-buffer reports its parent, its offset and the flags that it inherits", Rule: spec.API("clGetMemObjectInfo"),
			Topic: utest.Query, Kernel: utest.NoKernel(),
		},
		"api/sub_buffer/siblings": {Checks: "commands on three sub-buffers of one buffer change their own ranges of it, and no other"},
		"api/sub_buffer/overlap":  {Checks: "a buffer and two sub-buffers, used in turn, each see what was done through the others"},
		"api/sub_buffer/orphan":   {Checks: "a released buffer lives on while it has a sub-buffer", Rule: spec.API("clReleaseMemObject")},

		"api/pipe":      {Kernel: utest.NoKernel()},
		"api/pipe/info": {Checks: "a pipe reports its packet size, its capacity and its type", Rule: spec.API("clGetPipeInfo"), Topic: utest.Query},
		"api/pipe/errors": {
			Checks: "clCreatePipe returns CL_INVALID_PIPE_SIZE for a bad size; it and clGetPipeInfo return CL_INVALID_VALUE for a bad flag or query",
			Rule:   spec.API("clCreatePipe"), Topic: utest.InvalidCall,
		},
	}
	storageWords := map[string]string{
		"device":                 "a plain buffer",
		"copy_host_ptr":          "a CL_MEM_COPY_HOST_PTR buffer",
		"alloc_host_ptr":         "a CL_MEM_ALLOC_HOST_PTR buffer",
		"alloc_copy_host_ptr":    "a CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR buffer",
		"use_host_ptr":           "a CL_MEM_USE_HOST_PTR buffer",
		"use_host_ptr_unaligned": "a CL_MEM_USE_HOST_PTR buffer that is aligned to only 4 bytes",
		"sub_buffer":             "a sub-buffer",
		"sub_buffer_of_host_ptr": "a sub-buffer of a CL_MEM_USE_HOST_PTR buffer",
	}
	for _, x := range []struct {
		name, checks, anchor string
		kernel               utest.Kernel
	}{
		{name: "read", checks: "clEnqueueReadBuffer gives random ranges of", anchor: "clEnqueueReadBuffer"},
		{name: "write", checks: "clEnqueueWriteBuffer changes just its range of", anchor: "clEnqueueWriteBuffer"},
		{name: "copy", checks: "clEnqueueCopyBuffer from another buffer, at any alignment, changes just its range of", anchor: "clEnqueueCopyBuffer"},
		{name: "copy_within", checks: "clEnqueueCopyBuffer copies between ranges that may touch, within", anchor: "clEnqueueCopyBuffer"},
		{name: "fill", checks: "clEnqueueFillBuffer repeats a pattern of 1 to 128 bytes over just its range of", anchor: "clEnqueueFillBuffer"},
		{name: "map", checks: "clEnqueueMapBuffer, with each flag, lets the host read or write a range of", anchor: "clEnqueueMapBuffer"},
		{name: "migrate", checks: "clEnqueueMigrateMemObjects, to the host or the device, keeps the contents of", anchor: "clEnqueueMigrateMemObjects"},
		{name: "read_rect", checks: "clEnqueueReadBufferRect, with random origins and pitches, gives rectangles of", anchor: "clEnqueueReadBufferRect"},
		{name: "write_rect", checks: "clEnqueueWriteBufferRect, with random origins and pitches, changes just its rectangle of", anchor: "clEnqueueWriteBufferRect"},
		{name: "copy_rect", checks: "clEnqueueCopyBufferRect, with random origins and pitches, changes just its rectangle of", anchor: "clEnqueueCopyBufferRect"},
		{name: "kernel", checks: "a kernel reads and writes", anchor: "memory-flags-table", kernel: advanceKernel()},
		{
			name: "mixed", checks: "transfers, maps, migrations and launches, in a random order, see the latest contents of",
			anchor: "_buffer_objects", kernel: advanceKernel(),
		},
	} {
		for storage, words := range storageWords {
			d["api/buffer/"+x.name+"/"+storage] = utest.About{Checks: x.checks + " " + words, Rule: spec.API(x.anchor), Kernel: x.kernel}
		}
	}
	return d
}
