package extension

import (
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

func descriptions() utest.Descriptions {
	d := utest.Descriptions{}
	for _, table := range []utest.Descriptions{commandBufferRules(), mutableRules(), usmRules(), addressRules(), clockRules(), promotedRules()} {
		for key, about := range table {
			d[folder+"/"+key] = about
		}
	}
	return d
}

func advanceKernel() utest.Kernel { return utest.KernelFiles("api/advance:advance") }

func namedQueries() map[string]utest.Topic { return map[string]utest.Topic{"CL_*": utest.Query} }

func commandBufferRules() utest.Descriptions {
	none, enqueue := utest.NoKernel(), spec.API("clEnqueueCommandBufferKHR")
	return utest.Descriptions{
		"command_buffer": {Rule: spec.API("_command_buffers"), Kernel: advanceKernel(), Parts: namedQueries()},

		"command_buffer/copy": {
			Checks: "a recorded copy does nothing until it is enqueued, and copies its range afresh each time", Rule: spec.API("clCommandCopyBufferKHR"), Kernel: none,
		},
		"command_buffer/copy_rect": {
			Checks: "a recorded copy of a 3D rectangle keeps its origins and pitches", Rule: spec.API("clCommandCopyBufferRectKHR"), Kernel: none,
		},
		"command_buffer/fill": {
			Checks: "a recorded fill keeps its own copy of a pattern of 1 to 128 bytes", Rule: spec.API("clCommandFillBufferKHR"), Kernel: none,
		},
		"command_buffer/images": {
			Checks: "recorded commands fill an image, and copy regions to, between and from images", Rule: spec.API("clCommandCopyImageKHR"), Kernel: none,
		},
		"command_buffer/image_buffer": {
			Checks: "a recorded copy to a 1D image buffer changes the buffer under it", Rule: spec.API("clCommandCopyBufferToImageKHR"), Kernel: none,
		},
		"command_buffer/sampler": {
			Checks: "a recorded launch reads an image through a sampler that is its argument", Rule: spec.API("clCommandNDRangeKernelKHR"),
			Kernel: utest.KernelFiles("extension/sample_row:sample_row"),
		},
		"command_buffer/svm": {
			Checks: "a recorded fill, copy and kernel work on shared virtual memory", Rule: spec.API("clCommandSVMMemcpyKHR"),
			Needs: []string{"shared virtual memory"},
		},
		"command_buffer/kernel": {
			Checks: "a recorded launch keeps the arguments, offset and size that it was recorded with", Rule: spec.API("clCommandNDRangeKernelKHR"),
		},
		"command_buffer/printf": {
			Checks: "recorded kernels print once in each run", Rule: spec.API("clCommandNDRangeKernelKHR"),
			Kernel: utest.KernelFiles("extension/print:print"), Needs: []string{"printf in command buffers"},
		},
		"command_buffer/in_order":    {Checks: "100 commands that are recorded for an in-order queue run in order, without sync-points"},
		"command_buffer/sync_points": {Checks: "100 recorded commands run in the order of their sync-points"},
		"command_buffer/barriers": {
			Checks: "100 recorded commands run in order with a barrier between each two", Rule: spec.API("clCommandBarrierWithWaitListKHR"),
		},
		"command_buffer/empty":       {Checks: "a command buffer without commands runs, and its event completes", Rule: enqueue, Kernel: none},
		"command_buffer/event":       {Checks: "a command buffer's event ends after its commands, and has its type, queue and times", Rule: enqueue},
		"command_buffer/wait_list":   {Checks: "no command of a command buffer runs before the events in its wait list are complete", Rule: enqueue},
		"command_buffer/other_queue": {Checks: "a command buffer runs on a queue other than its own, and then on its own again", Rule: enqueue},
		"command_buffer/empty_wait_list": {
			Checks: "a command buffer without commands does not complete before the events in its wait list", Rule: enqueue, Kernel: none,
		},
		"command_buffer/back_to_back": {
			Checks: "a command buffer that is enqueued eight times while it is pending runs in order with other launches",
			Needs:  []string{"simultaneous use of command buffers"},
		},
		"command_buffer/released": {Checks: "a command buffer keeps the kernels and buffers of its commands, and finishes after its own release"},
		"command_buffer/info": {
			Checks: "a command buffer reports its queues, context, properties and state", Rule: spec.API("clGetCommandBufferInfoKHR"), Topic: utest.Query, Kernel: none,
		},
		"command_buffer/errors": {
			Checks: "creating, finalizing, enqueuing or querying a command buffer wrongly gets the status that is specified", Topic: utest.InvalidCall, Kernel: none,
		},
		"command_buffer/recording_errors": {
			Checks: "recording a barrier, copy, fill or launch wrongly gets the status that is specified", Rule: spec.API("_recording_commands_to_a_command_buffer"),
			Topic: utest.InvalidCall, Parts: map[string]utest.Topic{"*/none": utest.ValidProgram},
		},
	}
}

func mutableRules() utest.Descriptions {
	return utest.Descriptions{
		"mutable_dispatch": {
			Rule: spec.API("mutable-commands"), Kernel: utest.KernelFiles(kernels + ":stamp"), Needs: []string{"updates of a dispatch"},
		},
		"mutable_dispatch/arguments": {Checks: "an update gives one recorded launch a new value or buffer, and changes neither another nor the kernel"},
		"mutable_dispatch/local_argument": {
			Checks: "an update gives a recorded launch more local memory", Kernel: utest.KernelFiles(kernels + ":mirror"),
		},
		"mutable_dispatch/svm_argument": {
			Checks: "an update gives a recorded launch another pointer into shared virtual memory", Kernel: advanceKernel(), Needs: []string{"shared virtual memory"},
		},
		"mutable_dispatch/global_offset": {Checks: "an update changes the global offset of a recorded launch, and nothing else"},
		"mutable_dispatch/global_size":   {Checks: "an update makes a recorded launch larger or smaller, and changes nothing else"},
		"mutable_dispatch/local_size":    {Checks: "an update changes the local size of a recorded launch, and nothing else"},
		"mutable_dispatch/chosen_local_size": {
			Checks: "a launch that was recorded without a local size takes any new global size, or says that its groups would change",
		},
		"mutable_dispatch/info": {
			Checks: "a recorded launch reports its queue, kernel, properties and latest sizes", Rule: spec.API("mutable-command-info-table"), Topic: utest.Query,
		},
		"mutable_dispatch/errors": {
			Checks: "a wrong update gets the status that is specified, and none of its changes is kept",
			Topic:  utest.InvalidCall, Parts: map[string]utest.Topic{"none": utest.ValidProgram},
		},
	}
}

func usmRules() utest.Descriptions {
	rule := func(anchor string) spec.Rule { return spec.Extension(clext.USMName, anchor) }
	none, kernelRule, copying := utest.NoKernel(), rule("_using_unified_shared_memory_with_kernels"), rule("_filling_and_copying_unified_shared_memory")
	allocating := rule("_allocating_and_freeing_unified_shared_memory")
	return utest.Descriptions{
		"usm/*": {Needs: []string{"$1 allocations"}, Kernel: advanceKernel(), Parts: namedQueries()},

		"usm/*/kernel":      {Checks: "a kernel changes a $1 allocation through a pointer to its start, or into it", Rule: kernelRule},
		"usm/*/host_access": {Checks: "the host and a kernel take turns to change a $1 allocation, without a map or a copy", Rule: kernelRule},
		"usm/*/indirect": {
			Checks: "a kernel reaches a $1 allocation that is no argument, once clSetKernelExecInfo has named it or its kind",
			Rule:   kernelRule, Kernel: utest.KernelFiles(kernels + ":advance_at"),
		},
		"usm/*/memcpy": {Checks: "clEnqueueMemcpyINTEL copies bytes within a $1 allocation, and between it and every kind of memory", Rule: copying, Kernel: none},
		"usm/*/fill":   {Checks: "clEnqueueMemFillINTEL repeats a pattern of 1 to 128 bytes over just its range of a $1 allocation", Rule: copying, Kernel: none},
		"usm/*/events": {Checks: "a fill and a copy of a $1 allocation wait for their events, and have their own types of command", Rule: copying},
		"usm/*/blocking_free": {
			Checks: "clMemBlockingFreeINTEL keeps a $1 allocation until the commands that use it have run", Rule: rule("_freeing_allocations"),
		},
		"usm/*/blocking_free_inner": {
			Checks: "clMemBlockingFreeINTEL waits for a copy from a pointer inside a $1 allocation", Rule: rule("_freeing_allocations"), Kernel: none,
		},
		"usm/*/migrate":   {Checks: "clEnqueueMigrateMemINTEL keeps the contents of a $1 allocation", Rule: rule("_unified_shared_memory_hints")},
		"usm/*/alignment": {Checks: "a $1 allocation is aligned as asked, or by default to the largest type", Rule: allocating, Kernel: none},
		"usm/*/info": {
			Checks: "any pointer into a $1 allocation gives its type, base, size, device and flags, and plain memory is unknown",
			Rule:   rule("_unified_shared_memory_queries"), Topic: utest.Query, Kernel: none,
		},
		"usm/*/errors": {
			Checks: "allocating, freeing, copying or filling $1 memory wrongly gets the status that is specified", Rule: allocating,
			Topic: utest.InvalidCall, Parts: map[string]utest.Topic{"free/null": utest.ValidProgram},
		},
	}
}

func addressRules() utest.Descriptions {
	setArg, seen := spec.API("clSetKernelArgDevicePointerEXT"), utest.KernelFiles(kernels+":address_of")
	return utest.Descriptions{
		"device_address": {Rule: spec.API("cl_ext_buffer_device_address"), Kernel: advanceKernel()},

		"device_address/argument": {Checks: "a kernel changes a buffer through its device address, or an address inside it", Rule: setArg},
		"device_address/indirect": {
			Checks: "a kernel reaches a buffer that is no argument, once clSetKernelExecInfo has its device address", Kernel: utest.KernelFiles(kernels + ":advance_at"),
		},
		"device_address/fixed":      {Checks: "a kernel sees a buffer at its device address, before a migration and after it", Kernel: seen},
		"device_address/sub_buffer": {Checks: "a kernel sees a sub-buffer at its parent's device address plus its origin", Kernel: seen},
		"device_address/svm": {
			Checks: "a buffer over shared virtual memory has that memory's address on the device", Kernel: utest.NoKernel(), Needs: []string{"shared virtual memory"},
		},
		"device_address/errors": {
			Checks: "a device address for a wrong argument, or of a buffer that has none, gets the status that is specified", Rule: setArg, Topic: utest.InvalidCall,
		},
	}
}

func clockRules() utest.Descriptions {
	return utest.Descriptions{
		"kernel_clock/*": {
			Checks: "the $1 clock advances, and reads the same whole and in halves", Rule: spec.C("kernel-clock-functions"),
			Kernel: utest.KernelFiles("extension/clock:sample_clock"), Needs: []string{"a clock of the scope"},
		},
		"kernel_clock/features": {
			Checks: "a device lists the feature of each clock that it lets kernels read, and of no other", Topic: utest.Query, Kernel: utest.NoKernel(),
		},
	}
}

func promotedRules() utest.Descriptions {
	none, queries := utest.NoKernel(), spec.API("device-queries-table")
	return utest.Descriptions{
		"required_by_3_1": {
			Checks: "a device of OpenCL 3.1 has sub-groups, SPIR-V 1.0 to 1.4, and the nine extensions that became part of it",
			Rule:   spec.API("required-opencl-extensions"), Topic: utest.Query, Kernel: none,
		},
		"device_uuid": {Checks: "the UUIDs of a device and its driver have 16 bytes and do not change, and a valid LUID has one node", Rule: queries, Topic: utest.Query, Kernel: none},
		"dot_product": {Checks: "a device's capabilities for integer dot products include those required, and agree with its features", Rule: queries, Topic: utest.Query, Kernel: none},
		"spirv_queries": {
			Checks: "a device lists the instruction sets, extensions and capabilities of SPIR-V that its version and features require",
			Rule:   spec.Environment("required-capabilities"), Topic: utest.Query, Kernel: none, Needs: []string{"SPIR-V 1.0"},
		},
		"mixed_scopes": {
			Checks: "from OpenCL 3.1 on, atomics at a work-group's scope and at the device's are atomic with each other, and synchronize",
			Rule:   spec.API("memory-consistency-model"), Kernel: utest.KernelFiles("extension/scopes:mixed_scopes"),
		},
		"suggested_local_size": {Kernel: utest.KernelFiles(kernels + ":local_size"), Parts: map[string]utest.Topic{"error": utest.InvalidCall}},
		"suggested_local_size/khr": {
			Checks: "clGetKernelSuggestedLocalWorkSizeKHR gives the size that a launch without one then has", Rule: spec.API("clGetKernelSuggestedLocalWorkSizeKHR"),
		},
		"suggested_local_size/core": {
			Checks: "clGetKernelSuggestedLocalWorkSize gives the size that a launch without one then has", Rule: spec.API("clGetKernelSuggestedLocalWorkSize"),
		},
	}
}
