package api

import (
	"slices"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func flagged(flags cl.MemFlag) argument {
	return func(s *callObjects) cl.Arg { return cl.Word(s.newBuffer(flags).mem) }
}

// subBuffer is a page of "buffer", from this many times the device's alignment.
func subBuffer(units int) argument {
	return func(s *callObjects) cl.Arg {
		return cl.Word(newSubBuffer(s.t, s.buffer(), 0, units*s.t.Caps().BaseAddressAlign, page))
	}
}

var nullBuffer = bad("null_buffer", with{"buffer": null}, cl.InvalidMemObject)

// rangeFlaws spoil the range that one buffer, its offset and "size" make. All are multiples of a fill's pattern.
func rangeFlaws(buffer, offset string) []flaw {
	return []flaw{
		bad("null_"+buffer, with{buffer: null}, cl.InvalidMemObject),
		invalidValue(buffer+"_overrun", with{offset: word(sceneBuffer - 60)}),
		invalidValue(offset+"_past_end", with{offset: word(sceneBuffer + 4)}),
		invalidValue(offset+"_that_wraps", with{offset: word(-4)}),
		invalidValue("sub_"+buffer+"_overrun", with{buffer: subBuffer(0), offset: word(page - 60)}),
	}
}

func barred(name string, flags cl.MemFlag) flaw {
	utest.Helper()
	return bad(name, with{"buffer": flagged(flags)}, cl.InvalidOperation)
}

var (
	nullPtr    = invalidValue("null_ptr", with{"ptr": null})
	noAccess   = barred("host_no_access", cl.MemHostNoAccess)
	readFlaws  = []flaw{nullPtr, noAccess, barred("host_write_only", cl.MemHostWriteOnly)}
	writeFlaws = []flaw{nullPtr, noAccess, barred("host_read_only", cl.MemHostReadOnly)}
)

const rectParameters = " origin other_origin region row_pitch slice_pitch other_row_pitch other_slice_pitch"

var validRect = with{
	"origin": list(0, 0, 0), "other_origin": list(0, 0, 0), "region": list(8, 4, 2),
	"row_pitch": word(16), "slice_pitch": word(128), "other_row_pitch": word(16), "other_slice_pitch": word(128),
}

var rectFlaws = []flaw{
	nullBuffer,
	// These two are errors since version 3.0.6 of the specification. Before, a driver could follow the pointer.
	invalidValue("null_origin", with{"origin": only(openCL30, null)}),
	invalidValue("null_region", with{"region": only(openCL30, null)}),
	invalidValue("empty_region", with{"region": list(8, 0, 2)}),
	invalidValue("buffer_overrun", with{"origin": list(0, 0, sceneBuffer/128-1)}),
	invalidValue("short_row_pitch", with{"row_pitch": word(4)}),
	invalidValue("short_other_row_pitch", with{"other_row_pitch": word(4)}),
	invalidValue("short_slice_pitch", with{"slice_pitch": word(40)}),
	invalidValue("short_other_slice_pitch", with{"other_slice_pitch": word(40)}),
}

func mappedPtr(s *callObjects) cl.Arg {
	mapped := utest.Must(cl.EnqueueMapBuffer(s.queue(), s.buffer(), true, cl.MapRead, 0, 64, nil, nil))
	s.keepMap(s.get("command_queue"), s.get("buffer"), cl.Slice(mapped))
	return cl.Slice(mapped)
}

var bufferCommands = []entryPoint{
	{
		name: "clEnqueueReadBuffer", command: cl.CommandReadBuffer,
		parameters: "command_queue buffer blocking offset size ptr",
		flaws:      slices.Concat(rangeFlaws("buffer", "offset"), readFlaws),
	},
	{
		name: "clEnqueueWriteBuffer", command: cl.CommandWriteBuffer,
		parameters: "command_queue buffer blocking offset size ptr",
		flaws:      slices.Concat(rangeFlaws("buffer", "offset"), writeFlaws),
	},
	{
		name: "clEnqueueCopyBuffer", command: cl.CommandCopyBuffer,
		parameters: "command_queue buffer dst_buffer offset dst_offset size",
		flaws: slices.Concat(rangeFlaws("buffer", "offset"), rangeFlaws("dst_buffer", "dst_offset"), []flaw{
			bad("overlap_above", with{"dst_buffer": same("buffer"), "dst_offset": word(63)}, cl.MemCopyOverlap),
			bad("overlap_below", with{"dst_buffer": same("buffer"), "offset": word(63)}, cl.MemCopyOverlap),
			bad("overlapping_sub_buffers", with{"buffer": subBuffer(0), "dst_buffer": subBuffer(0)}, cl.MemCopyOverlap),
		}),
	},
	{
		name: "clEnqueueFillBuffer", command: cl.CommandFillBuffer,
		parameters: "command_queue buffer ptr pattern_size offset size", valid: with{"pattern_size": word(4)},
		flaws: append(rangeFlaws("buffer", "offset"), nullPtr,
			invalidValue("pattern_size_0", with{"pattern_size": word(0)}),
			invalidValue("pattern_size_3", with{"pattern_size": word(3), "size": word(48)}),
			invalidValue("pattern_size_256", with{"pattern_size": word(256), "size": word(256)}),
			invalidValue("uneven_offset", with{"offset": word(2)}),
			invalidValue("uneven_size", with{"size": word(62)})),
	},
	{
		name: "clEnqueueReadBufferRect", command: cl.CommandReadBufferRect,
		parameters: "command_queue buffer blocking" + rectParameters + " ptr", valid: validRect,
		flaws: slices.Concat(rectFlaws, readFlaws),
	},
	{
		name: "clEnqueueWriteBufferRect", command: cl.CommandWriteBufferRect,
		parameters: "command_queue buffer blocking" + rectParameters + " ptr", valid: validRect,
		flaws: slices.Concat(rectFlaws, writeFlaws),
	},
	{
		name: "clEnqueueCopyBufferRect", command: cl.CommandCopyBufferRect,
		parameters: "command_queue buffer dst_buffer" + rectParameters, valid: validRect,
		flaws: slices.Concat(rectFlaws, []flaw{
			bad("null_dst_buffer", with{"dst_buffer": null}, cl.InvalidMemObject),
			invalidValue("dst_buffer_overrun", with{"other_origin": list(0, 0, sceneBuffer/128-1)}),
			bad("overlap", with{"dst_buffer": same("buffer"), "other_origin": list(7, 3, 1)}, cl.MemCopyOverlap),
			invalidValue("two_pitches_in_one_buffer", with{
				"dst_buffer": same("buffer"), "other_origin": list(0, 0, 8),
				"other_row_pitch": word(32), "other_slice_pitch": word(256),
			}),
		}),
	},
	{
		name: "clEnqueueMapBuffer", command: cl.CommandMapBuffer,
		parameters: "command_queue buffer blocking flags offset size", valid: with{"flags": word(cl.MapRead)},
		flaws: append(rangeFlaws("buffer", "offset"), noAccess, barred("host_write_only", cl.MemHostWriteOnly),
			bad("host_read_only", with{"buffer": flagged(cl.MemHostReadOnly), "flags": word(cl.MapWrite)}, cl.InvalidOperation),
			invalidValue("size_0", with{"size": word(0)}),
			invalidValue("exclusive_flags", with{"flags": word(cl.MapRead | cl.MapWriteInvalidateRegion)})),
	},
	{
		name: "clEnqueueUnmapMemObject", command: cl.CommandUnmapMemObject,
		parameters: "command_queue buffer mapped_ptr", valid: with{"mapped_ptr": mappedPtr},
		flaws: []flaw{nullBuffer, invalidValue("unmapped_ptr", with{"mapped_ptr": same("ptr")})},
	},
	{
		name: "clEnqueueMigrateMemObjects", command: cl.CommandMigrateMemObjects,
		parameters: "command_queue count mem_objects flags", valid: with{"mem_objects": listOf("buffer")},
		flaws: []flaw{
			invalidValue("count_0", with{"count": word(0)}),
			invalidValue("null_list", with{"mem_objects": null}),
			invalidValue("unknown_flag", with{"flags": word(unknownBit)}),
			bad("null_buffer", with{"mem_objects": list[cl.Mem](0)}, cl.InvalidMemObject),
		},
	},
}

// unknownBit has no meaning in the bit fields that it is used in, and no vendor has reserved it there.
const unknownBit = 1 << 16

func exclusive(name string, flags cl.MemFlag, host argument) flaw {
	utest.Helper()
	return invalidValue(name, with{"flags": word(flags), "ptr": host})
}

func widened(name string, parent, sub cl.MemFlag) flaw {
	utest.Helper()
	return invalidValue(name, with{"buffer": flagged(parent), "flags": word(sub)})
}

var memoryCalls = []entryPoint{
	{
		name: "clCreateBuffer", release: "clReleaseMemObject", parameters: "context flags size ptr", valid: with{"ptr": null},
		flaws: []flaw{
			bad("size_0", with{"size": word(0)}, cl.InvalidBufferSize),
			bad("size_above_limit", with{"size": func(s *callObjects) cl.Arg { return cl.Word(s.t.Caps().MaxAllocation + 1) }},
				cl.InvalidBufferSize),
			bad("use_host_ptr_of_null", with{"flags": word(cl.MemUseHostPtr)}, cl.InvalidHostPtr),
			bad("copy_host_ptr_of_null", with{"flags": word(cl.MemCopyHostPtr)}, cl.InvalidHostPtr),
			bad("ptr_without_flag", with{"ptr": same("ptr")}, cl.InvalidHostPtr),
			exclusive("read_write_and_read_only", cl.MemReadWrite|cl.MemReadOnly, null),
			exclusive("read_only_and_write_only", cl.MemReadOnly|cl.MemWriteOnly, null),
			exclusive("host_read_only_and_write_only", cl.MemHostReadOnly|cl.MemHostWriteOnly, null),
			exclusive("host_read_only_and_no_access", cl.MemHostReadOnly|cl.MemHostNoAccess, null),
			exclusive("use_and_alloc_host_ptr", cl.MemUseHostPtr|cl.MemAllocHostPtr, same("ptr")),
			exclusive("use_and_copy_host_ptr", cl.MemUseHostPtr|cl.MemCopyHostPtr, same("ptr")),
		},
	},
	{
		name: "clCreateBufferWithProperties", release: "clReleaseMemObject",
		parameters: "context properties flags size ptr", valid: with{"ptr": null}, needs: since30,
		flaws: []flaw{
			bad("unknown_property", with{"properties": list(unknownName, 1, 0)}, cl.InvalidProperty),
			bad("size_0", with{"size": word(0)}, cl.InvalidBufferSize),
			bad("copy_host_ptr_of_null", with{"flags": word(cl.MemCopyHostPtr)}, cl.InvalidHostPtr),
			exclusive("read_only_and_write_only", cl.MemReadOnly|cl.MemWriteOnly, null),
		},
	},
	{
		name: "clCreateSubBuffer", release: "clReleaseMemObject", parameters: "buffer flags type region",
		valid: with{"type": word(0x1220), "region": list(0, 64)}, // CL_BUFFER_CREATE_TYPE_REGION
		flaws: []flaw{
			bad("sub_buffer_as_parent", with{"buffer": subBuffer(1)}, cl.InvalidMemObject),
			invalidValue("unknown_type", with{"type": word(unknownName)}),
			invalidValue("null_region", with{"region": null}),
			invalidValue("overrun", with{"region": list(page, page+1)}),
			// Such a size is also too large for any buffer.
			bad("region_that_wraps", with{"region": list(page, -page+64)}, cl.InvalidValue, cl.InvalidBufferSize),
			bad("size_0", with{"region": list(0, 0)}, cl.InvalidBufferSize),
			bad("misaligned_origin", with{"region": func(s *callObjects) cl.Arg {
				return cl.Slice([]int{s.t.Caps().BaseAddressAlign / 2, 64})
			}}, cl.MisalignedSubBufferOffset),
			widened("reading_of_write_only", cl.MemWriteOnly, cl.MemReadOnly),
			widened("writing_of_read_only", cl.MemReadOnly, cl.MemReadWrite),
			widened("host_reading_of_write_only", cl.MemHostWriteOnly, cl.MemHostReadOnly),
			widened("host_writing_of_no_access", cl.MemHostNoAccess, cl.MemHostWriteOnly),
			widened("host_ptr_flag", cl.MemReadWrite, cl.MemAllocHostPtr),
		},
	},
}
