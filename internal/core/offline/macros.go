package offline

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/utest/cl"
)

// clang's header defines these macros for SPIR, whatever -cl-ext says.
const (
	// OpenCL C 2.0 has these features on any device.
	assumedFeatures = `__opencl_c_work_group_collective_functions __opencl_c_atomic_order_seq_cst
		__opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices __opencl_c_read_write_images`

	assumedExtensions = `cl_khr_subgroup_extended_types cl_khr_subgroup_non_uniform_vote cl_khr_subgroup_ballot
		cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative
		cl_khr_subgroup_clustered_reduce cl_khr_subgroup_rotate cl_khr_extended_bit_ops
		cl_khr_integer_dot_product __opencl_c_integer_dot_product_input_4x8bit __opencl_c_integer_dot_product_input_4x8bit_packed
		cl_khr_kernel_clock __opencl_c_kernel_clock_scope_device __opencl_c_kernel_clock_scope_work_group
		__opencl_c_kernel_clock_scope_sub_group __opencl_c_ext_image_raw10_raw12 cl_ext_float_atomics
		__opencl_c_ext_fp16_global_atomic_load_store __opencl_c_ext_fp16_local_atomic_load_store
		__opencl_c_ext_fp16_global_atomic_add __opencl_c_ext_fp16_local_atomic_add
		__opencl_c_ext_fp16_global_atomic_min_max __opencl_c_ext_fp16_local_atomic_min_max
		__opencl_c_ext_fp32_global_atomic_add __opencl_c_ext_fp32_local_atomic_add
		__opencl_c_ext_fp32_global_atomic_min_max __opencl_c_ext_fp32_local_atomic_min_max
		__opencl_c_ext_fp64_global_atomic_add __opencl_c_ext_fp64_local_atomic_add
		__opencl_c_ext_fp64_global_atomic_min_max __opencl_c_ext_fp64_local_atomic_min_max`
)

// preamble takes back the macros of what the device lacks, so that a kernel's #ifdef chooses code that the device can run.
func preamble(caps *cl.Caps) string {
	undefine := func(macros string) string {
		var lines strings.Builder
		for name := range strings.FieldsSeq(macros) {
			if !caps.HasExtension(name) && !slices.Contains(caps.Features, name) {
				lines.WriteString("#undef " + name + "\n")
			}
		}
		return lines.String()
	}
	return undefine(assumedExtensions) + "#if __OPENCL_C_VERSION__ >= 300\n" + undefine(assumedFeatures) + "#endif\n#line 1\n"
}
