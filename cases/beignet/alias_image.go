package beignet

import (
	"fmt"
	"strings"

	"github.com/oclutest/oclutest/utest"
)

func init() { utest.RegisterLazily(registerAliasImage, "") }

func registerAliasImage() {
	sole("compiler_get_image_info", "api/image/describe/3d")
	sole("compiler_get_image_info_array", cross("api/image", "describe", "1d_array 2d_array"))
	sole("compiler_sampler", cross("api", "sampler", "create create_with_properties"),
		cross("api/sampler", "declared", "unnormalized normalized_nearest normalized_linear"))

	// The cases of each file are numbered from the second on.
	for family, targets := range map[string]string{
		"compiler_copy_large_image":        "copy copy copy copy",
		"compiler_fill_large_image":        "fill fill fill transfer transfer transfer",
		"runtime_use_host_ptr_large_image": "copy copy",
	} {
		for i, target := range strings.Fields(targets) {
			name := family
			if i > 0 {
				name = fmt.Sprint(family, "_", i)
			}
			file(family).alias(name, "api/image/large/"+target)
		}
	}
}
