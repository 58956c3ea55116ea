package beignet

import (
	"strings"

	"github.com/oclutest/oclutest/utest"
)

// A legacy is a name from beignet. Its family is its source file, where that has another name.
type legacy struct{ name, family, targets string }

var aliases = []legacy{
	{"test_create_kernel", "cl_create_kernel", "error/clCreateBuffer/size_above_limit"},
	{"compiler_cl_finish", "", "queue/finish"},
	{"compiler_function_qualifiers", "", "kernel/attributes launch/required_size"},
	{"compiler_multiple_kernels", "", "kernel/all_in_program"},
	{"compiler_program_objects", "", "program/info program/build_info program/rebuild program/unload_compiler " +
		"build/math_options error/clBuildProgram/attached_kernel"},
	{"enqueue_built_in_kernels", "", "program/built_in_kernels"},
	{"enqueue_copy_buf", "", copies},
	{"enqueue_copy_buf_unaligned", "", copies},
	{"enqueue_fill_buf", "", "buffer/fill/device"},
	{"test_get_arg_info", "get_arg_info", "kernel/arg_info"},
	{"test_load_program_from_gen_bin", "load_program_from_gen_bin", "build/binary/executable"},
	{"test_load_program_from_spir", "load_program_from_spir", "program/spir"},
	{"multi_queue_events", "", "event/across_queues thread/own_queues"},
	{"profiling_exec", "", "event/profiling event/profiling_duration"},
	{"runtime_alloc_host_ptr_buffer", "", "buffer/kernel/alloc_host_ptr buffer/mixed/alloc_host_ptr"},
	{"runtime_barrier_list", "", "queue/in_order/barrier"},
	{"runtime_compile_link", "", "build/binary/library link/nested_headers link/static_inline link/extern_inline"},
	{"runtime_createcontextfromtype", "runtime_createcontext", "context/from_type"},
	{"runtime_event", "", "event/gate"},
	{"runtime_marker_list", "", "queue/in_order/marker"},
	{"runtime_null_kernel_arg", "", "argument/null"},
	{"runtime_use_host_ptr_buffer", "", "buffer/kernel/use_host_ptr buffer/mixed/use_host_ptr"},
	{"sub_buffer_check", "sub_buffer", "buffer/read/sub_buffer buffer/map/sub_buffer sub_buffer/overlap " +
		"error/clCreateSubBuffer/overrun error/clCreateSubBuffer/misaligned_origin"},

	{"get_program_info", infoFile, "program/info"},
	{"get_queue_info", infoFile, "queue/info"},
	{"get_program_build_info", infoFile, "program/build_info"},
	{"get_context_info", infoFile, "context/info"},
	{"get_kernel_info", infoFile, "kernel/info"},
	{"get_mem_info", infoFile, "buffer/info sub_buffer/info"},
	// These six had private options make beignet's compiler write its output to a file. Any driver gives the output
	// of the same step as the program's binary.
	{"get_build_llvm_info", infoFile, "build/binary/executable"},
	{"get_build_asm_info", infoFile, "build/binary/after_launch"},
	{"build_spir_binary", infoFile, "build/binary/executable"},
	{"get_compile_llvm_info", infoFile, "build/binary/object"},
	{"compile_spir_binary", infoFile, "build/binary/object"},
	{"get_link_asm_info", infoFile, "build/binary/linked"},
}

const (
	infoFile = "get_cl_info"
	copies   = "buffer/copy/device error/clEnqueueCopyBuffer/buffer_overrun error/clEnqueueCopyBuffer/dst_buffer_overrun"
)

func init() { utest.RegisterLazily(registerAliasRuntime, "") }

func registerAliasRuntime() {
	for _, a := range aliases {
		var targets []string
		for target := range strings.FieldsSeq(a.targets) {
			targets = append(targets, "api/"+target)
		}
		utest.Alias(a.name, targets, utest.Family(a.family))
	}
}
