package beignet

import (
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

func init() { utest.RegisterLazily(registerAliasMemory, "") }

func registerAliasMemory() {
	for t := range strings.FieldsSeq(integers + " float half") {
		for _, width := range suffixes(cltype.VectorWidths) {
			file("compiler_vector_load_store").alias("compiler_vector_"+t+width+"_load_store", builtin("vload vstore", t))
		}
	}
	for t := range strings.FieldsSeq(upToInt + " float") {
		file("vload_bench").alias("vload_test_"+t, builtin("vload", t))
	}
	for t := range strings.FieldsSeq(integers + " float") {
		file("compiler_async_copy").alias("compiler_async_copy_"+t+"2", "language/async_copy/plain/"+t)
	}
	sole("compiler_async_stride_copy", "language/async_copy/strided/char")
	sole("compiler_structure_attributes", cross("language", "layout", "packed packed_inside aligned_member aligned_type"),
		"language/struct/endian_attribute")
}
