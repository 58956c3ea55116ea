package beignet

import (
	"strings"

	"github.com/oclutest/oclutest/utest"
)

func init() { utest.RegisterLazily(registerUnimplemented, "") }

func registerUnimplemented() {
	const untried = ", which none of the drivers that the suite is tried on has"
	for name, why := range map[string]string{
		"builtin_kernel_block_motion_estimate_intel": "it needs cl_intel_motion_estimation" + untried,
		"compiler_block_motion_estimate_intel":       "it needs cl_intel_device_side_avc_motion_estimation" + untried,
		"compiler_intra_prediction":                  "it needs cl_intel_device_side_avc_motion_estimation" + untried,
		"compiler_skip_check":                        "it needs cl_intel_device_side_avc_motion_estimation" + untried,
		"image_planar_yuv":                           "it needs cl_intel_planar_yuv" + untried,
		"compiler_fill_gl_image":                     "it needs an OpenGL context that is shared with beignet",
		"runtime_climage_from_boname":                "it needs an Intel DRM buffer and beignet's own entry point for libva",
		"compiler_time_stamp":                        "it reads a timestamp built-in that only beignet has",
		"builtin_kernel_max_global_size":             "it asks for beignet's own limit on a built-in kernel's global size",
		"runtime_cmrt":                               "it loads a Gen binary for Intel's C for Media runtime",
	} {
		utest.Unimplemented(name, why)
	}
	utest.Unimplemented("test_load_program_from_bin_file", "it loads a binary from beignet's offline compiler",
		utest.Family("load_program_from_bin_file"))

	for access := range strings.FieldsSeq("block_read block_write") {
		family := "compiler_subgroup_media_" + access
		for suffix, widths := range map[string]string{"_ui": blockWidths, "_us": blockWidths, "_uc": blockWidths + " 16"} {
			for width := range strings.FieldsSeq(widths) {
				utest.Unimplemented(family+suffix+width, "none of the tested drivers has cl_intel_media_block_io", utest.Family(family))
			}
		}
	}
}
