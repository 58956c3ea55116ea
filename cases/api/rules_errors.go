package api

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func describeErrors() utest.Descriptions {
	d := utest.Descriptions{
		"api/error": {Topic: utest.InvalidCall, Kernel: utest.NoKernel()},
		"api/error/null_object": {
			Checks: "each call returns the CL_INVALID_… status of its first argument's type when that is null",
			Rule:   spec.API("error_codes"), Kernel: utest.InlineKernel("api/probe"),
		},
		"api/error/null_callback": {
			Checks: "the calls that register a callback return CL_INVALID_VALUE for a null function, and clSetEventCallback for CL_QUEUED",
			Rule:   spec.API("clSetEventCallback"),
		},
		"api/error/other_context": {Rule: spec.API("_contexts"), Kernel: utest.KernelFiles("api/probe")},
		"api/error/other_context/event": {
			Checks: "each command, and clWaitForEvents, returns CL_INVALID_CONTEXT for an event of another context",
		},
		"api/error/other_context/object": {Checks: "each command returns CL_INVALID_CONTEXT for a queue of another context than its buffer's or kernel's"},
	}
	for table, calls := range map[string][]entryPoint{
		"errors_buffer.go":    slices.Concat(bufferCommands, memoryCalls),
		"errors_context.go":   slices.Concat(contextCalls, queryCalls),
		"errors_execution.go": slices.Concat(executionCommands, eventCalls),
		"errors_program.go":   slices.Concat(programCalls, kernelCalls),
		"errors_image.go":     slices.Concat(imageCommands, imageCalls),
		"errors_svm.go":       slices.Concat(svmCommands, svmCalls),
		"errors_optional.go":  append(slices.Clip(optionalCalls), nativeCommand),
	} {
		for _, e := range calls {
			e.describeFlaws(d, "cases/api/"+table)
		}
	}
	return d
}

func (e entryPoint) describeFlaws(d utest.Descriptions, table string) {
	flaws := e.flaws
	if e.command != 0 {
		flaws = slices.Concat(flaws, waitListFlaws)
	}
	if len(flaws) == 0 {
		return
	}
	family := "api/error/" + e.name
	d[family] = utest.About{Rule: spec.API(e.name), Table: table, Needs: e.skips}
	if !e.alwaysFails {
		d[family+"/none"] = utest.About{
			Checks: e.name + " succeeds with the valid arguments that the other cases of its family spoil",
			Topic:  utest.ValidProgram, Kernel: e.kernel("none"), Needs: flawNeeds()[e.name+"/none"],
		}
	}
	words, needs := mistakes(), flawNeeds()
	for _, f := range flaws {
		name := e.name + "/" + f.name
		mistake := cmp.Or(words[name], words[f.name], strings.ReplaceAll(f.name, "_", " "))
		d["api/error/"+name] = f.about.Or(utest.About{Checks: batch.Refusal(e.name, mistake, f.allowed), Kernel: e.kernel(f.name), Needs: needs[name]})
	}
}

// kernel says which program the call needs, with one of its flaws.
func (e entryPoint) kernel(flaw string) utest.Kernel {
	probe := utest.KernelFiles("api/probe")
	switch parameters := e.parameterNames(); {
	case flaw == "null_kernel", e.name == "clLinkProgram" && (flaw == "count_without_inputs" || flaw == "null_input"):
		return utest.NoKernel()
	case e.name == "clCreateProgramWithBuiltInKernels":
		return utest.NoKernel()
	case flaw == "unknown_id":
		return utest.AssembledKernel()
	case flaw == "unbuilt_program":
		return utest.InlineKernel()
	case slices.Contains(parameters, "kernel"), strings.HasPrefix(e.name, "clCreateKernel"), e.name == "clCreateProgramWithBinary", flaw == "binary_for_source":
		return probe
	case strings.Contains(e.name, "Program"):
		return utest.InlineKernel()
	}
	return utest.NoKernel()
}

// flawNeeds has what the arguments of some calls skip without.
var flawNeeds = sync.OnceValue(func() map[string][]string {
	partitioned := []string{partitionable}
	needs := map[string][]string{
		"clCreateSubDevices/none":                                 partitioned,
		"clCreateSubDevices/short_list":                           partitioned,
		"clCreateSubDevices/too_many_units":                       partitioned,
		"clCreateContextFromType/absent_type":                     {"a platform that lacks a type of device"},
		"clCreateCommandQueue/unsupported_flag":                   {"a device without out-of-order queues"},
		"clEnqueueNDRangeKernel/uneven_local_size":                utest.NamesOf(groupsOfFour),
		"clEnqueueNDRangeKernel/other_than_required_size":         utest.NamesOf(groupsOfFour),
		"clEnqueueNDRangeKernel/group_above_limit":                {"a limit on a work-group that is below those of its dimensions"},
		"clGetKernelWorkGroupInfo/global_size_of_a_source_kernel": utest.NamesOf(conformant),
		"clSetKernelArg/local_size_0":                             utest.NamesOf(platformBefore(3, 1)),
	}
	for _, call := range []string{"clEnqueueReadBufferRect", "clEnqueueWriteBufferRect", "clEnqueueCopyBufferRect"} {
		needs[call+"/null_origin"], needs[call+"/null_region"] = utest.NamesOf(openCL30), utest.NamesOf(openCL30)
	}
	return needs
})

// mistakes words each flaw to follow "for". A key is a flaw's name, or CALL/FLAW where the name has several meanings.
// A flaw that is not here is worded by its name.
var mistakes = sync.OnceValue(func() map[string]string {
	return map[string]string{
		"count_without_wait_list": "a number of events with a null wait list",
		"wait_list_without_count": "a wait list with 0 as its number of events",
		"null_in_wait_list":       "a null event in the wait list",

		"null_buffer":               "a null buffer",
		"null_dst_buffer":           "a null destination buffer",
		"null_ptr":                  "a null host pointer",
		"buffer_overrun":            "a range that runs past the end of the buffer",
		"dst_buffer_overrun":        "a range that runs past the end of the destination",
		"sub_buffer_overrun":        "a range that runs past the end of a sub-buffer, within its parent",
		"sub_dst_buffer_overrun":    "a range that runs past the end of a destination sub-buffer, within its parent",
		"offset_past_end":           "an offset past the end of the buffer",
		"dst_offset_past_end":       "an offset past the end of the destination",
		"offset_that_wraps":         "an offset whose sum with the size wraps around",
		"dst_offset_that_wraps":     "a destination offset whose sum with the size wraps around",
		"host_no_access":            "a CL_MEM_HOST_NO_ACCESS buffer",
		"host_write_only":           "reading a CL_MEM_HOST_WRITE_ONLY buffer",
		"host_read_only":            "writing a CL_MEM_HOST_READ_ONLY buffer",
		"overlap_above":             "a destination that overlaps the source's last byte",
		"overlap_below":             "a source that overlaps the destination's last byte",
		"overlapping_sub_buffers":   "two sub-buffers over the same bytes",
		"overlap":                   "rectangles of one buffer that share a byte",
		"two_pitches_in_one_buffer": "a copy within one buffer with different pitches",
		"pattern_size_0":            "a pattern of 0 bytes",
		"pattern_size_3":            "a pattern of 3 bytes",
		"pattern_size_256":          "a pattern of 256 bytes",
		"uneven_offset":             "an offset that is no multiple of the pattern's size",
		"uneven_size":               "a size that is no multiple of the pattern's size",
		"null_origin":               "a null origin",
		"null_region":               "a null region",
		"empty_region":              "a region with a height of 0",
		"short_row_pitch":           "a first row pitch below the region's width",
		"short_other_row_pitch":     "a second row pitch below the region's width",
		"short_slice_pitch":         "a first slice pitch below the size of the region's rows",
		"short_other_slice_pitch":   "a second slice pitch below the size of the region's rows",
		"size_0":                    "a size of 0",
		"exclusive_flags":           "CL_MAP_READ with CL_MAP_WRITE_INVALIDATE_REGION",
		"unmapped_ptr":              "a pointer that no map returned",

		"clEnqueueFillBuffer/null_ptr": "a null pattern",

		"size_above_limit":              "a size above CL_DEVICE_MAX_MEM_ALLOC_SIZE",
		"use_host_ptr_of_null":          "CL_MEM_USE_HOST_PTR with a null pointer",
		"copy_host_ptr_of_null":         "CL_MEM_COPY_HOST_PTR with a null pointer",
		"ptr_without_flag":              "a host pointer that no flag asks for",
		"read_write_and_read_only":      "CL_MEM_READ_WRITE with CL_MEM_READ_ONLY",
		"read_only_and_write_only":      "CL_MEM_READ_ONLY with CL_MEM_WRITE_ONLY",
		"host_read_only_and_write_only": "CL_MEM_HOST_READ_ONLY with CL_MEM_HOST_WRITE_ONLY",
		"host_read_only_and_no_access":  "CL_MEM_HOST_READ_ONLY with CL_MEM_HOST_NO_ACCESS",
		"use_and_alloc_host_ptr":        "CL_MEM_USE_HOST_PTR with CL_MEM_ALLOC_HOST_PTR",
		"use_and_copy_host_ptr":         "CL_MEM_USE_HOST_PTR with CL_MEM_COPY_HOST_PTR",
		"sub_buffer_as_parent":          "a parent that is a sub-buffer",
		"overrun":                       "a region that runs past the end of the parent",
		"misaligned_origin":             "an origin that is not aligned to CL_DEVICE_MEM_BASE_ADDR_ALIGN",
		"reading_of_write_only":         "CL_MEM_READ_ONLY under a CL_MEM_WRITE_ONLY parent",
		"writing_of_read_only":          "CL_MEM_READ_WRITE under a CL_MEM_READ_ONLY parent",
		"host_reading_of_write_only":    "CL_MEM_HOST_READ_ONLY under a CL_MEM_HOST_WRITE_ONLY parent",
		"host_writing_of_no_access":     "CL_MEM_HOST_WRITE_ONLY under a CL_MEM_HOST_NO_ACCESS parent",
		"host_ptr_flag":                 "CL_MEM_ALLOC_HOST_PTR",

		"count_0":                    "a count of 0",
		"null_list":                  "a null list",
		"short_list":                 "a list with room for too few",
		"null_device":                "a null device",
		"null_event":                 "a null event in the list",
		"unknown_flag":               "a flag that does not exist",
		"unknown_type":               "a type that does not exist",
		"unknown_property":           "a property that does not exist",
		"repeated_property":          "CL_CONTEXT_PLATFORM given twice",
		"user_data_without_callback": "user data without a callback",
		"list_without_count":         "a list with room for 0 devices",
		"nowhere_to_answer":          "a null list and a null count",
		"unknown_scheme":             "a partition scheme that does not exist",
		"too_many_units":             "counts that add up to more than the device's compute units",
		"no_devices":                 "0 devices",
		"absent_type":                "a type that none of the platform's devices has",
		"unsupported_flag":           "out-of-order execution on a device without it",

		"unknown_name":                   "a query that does not exist",
		"short_value":                    "room for only 1 byte of the answer",
		"kernel_count_before_build":      "CL_PROGRAM_NUM_KERNELS before a build",
		"kernel_names_before_build":      "CL_PROGRAM_KERNEL_NAMES before a build",
		"index_past_end":                 "an index past the last argument",
		"global_size_of_a_source_kernel": "CL_KERNEL_GLOBAL_WORK_SIZE of a kernel that is not built in",
		"queue_without_profiling":        "an event of a queue without profiling",
		"user_event":                     "a user event",
		"unfinished_command":             "a command that has not finished",

		"null_kernel":              "a null kernel",
		"unset_argument":           "a kernel with an argument that was never set",
		"work_dim_0":               "0 dimensions",
		"work_dim_above_limit":     "more dimensions than the device has",
		"uneven_local_size":        "a local size that does not divide the range, in OpenCL C 1.x",
		"empty_group":              "a local size of 0",
		"group_above_limit":        "a work-group above the kernel's limit",
		"dimension_above_limit":    "a local size above CL_DEVICE_MAX_WORK_ITEM_SIZES",
		"other_than_required_size": "a local size other than the kernel's reqd_work_group_size",
		"status_running":           "the status CL_RUNNING",
		"second_status":            "an event whose status is already set",
		"event_of_a_command":       "an event that is not a user event",

		"null_string":              "a null string",
		"count_without_devices":    "a number of devices with a null list",
		"devices_without_count":    "a list of devices with 0 as their number",
		"null_lengths":             "a null list of lengths",
		"length_0":                 "a binary of length 0",
		"null_binary":              "a null binary",
		"attached_kernel":          "a program that has a kernel object",
		"unknown_option":           "an option that does not exist",
		"unknown_language_version": "-cl-std=CL9.9",
		"broken_source":            "a text with an undeclared name",
		"binary_for_source":        "a program that was made from a binary",
		"count_without_headers":    "a number of headers with null lists",
		"headers_without_count":    "lists of headers with 0 as their number",
		"inputs_without_count":     "a list of inputs with 0 as their number",
		"count_without_inputs":     "a number of inputs with a null list",
		"null_input":               "a null program among the inputs",
		"null_name":                "a null name",
		"start_of_a_name":          "only the start of a kernel's name",
		"unbuilt_program":          "a program that was never built",
		"short_scalar":             "2 bytes for a uint",
		"long_scalar":              "8 bytes for a uint",
		"short_buffer_handle":      "4 bytes for a buffer's handle",
		"local_size_0":             "0 bytes of local memory",

		"type_0":                      "the type 0",
		"region_that_wraps":           "an origin whose sum with the size wraps around",
		"unlisted_format":             "a valid format that the device does not list",
		"null_format":                 "a null format",
		"width_0":                     "a width of 0",
		"null_image":                  "a null image",
		"null_sampler":                "a null sampler",
		"no_compiler":                 "a device without a compiler",
		"header_of_another_context":   "a header of another context",
		"buffer_of_another_context":   "a buffer of another context",
		"system_pointer":              "an argument in the host's own memory, on a device without fine-grained system memory",
		"null_queue":                  "a null queue",
		"null_function":               "a null function",
		"size_of_a_host_queue":        "CL_QUEUE_SIZE of a queue on the host",
		"required_size_above_1":       "a kernel whose reqd_work_group_size is not 1",
		"unknown_id":                  "an id that the module does not have",
		"clCreateKernel/unknown_name": "a name that no kernel of the program has",
	}
})
