package beignet

import (
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
)

// stdint has the names by which some cases spell their types.
var stdint = map[string]string{
	"char": "int8_t", "uchar": "uint8_t", "short": "int16_t", "ushort": "uint16_t",
	"int": "int32_t", "uint": "uint32_t", "long": "int64_t", "ulong": "uint64_t",
}

func init() { utest.RegisterLazily(registerAliasInteger, "") }

func registerAliasInteger() {
	for t := range strings.FieldsSeq(upToInt) {
		for _, width := range suffixes(cltype.Widths) {
			file("compiler_abs").alias("compiler_abs_"+t+width, builtin("abs", t))
		}
		for name, op := range map[string]string{"add": "add", "sub": "sub", "mul": "mul", "div": "div", "rem": "mod"} {
			file("compiler_basic_arithmetic").alias("compiler_"+name+"_"+t, operator(op, t))
		}
	}
	for t := range strings.FieldsSeq(integers) {
		for _, width := range suffixes(cltype.Widths) {
			file("compiler_abs_diff").alias("compiler_abs_diff_"+t+width, builtin("abs_diff", t))
		}
		for _, function := range []string{"clz", "ctz", "popcount"} {
			file("compiler_"+function).alias("compiler_"+function+"_"+stdint[t], builtin(function, t))
		}
	}
	for function := range strings.FieldsSeq("hadd rhadd mad24 mul24 mad_hi mul_hi") {
		sole("compiler_"+function, builtin(function, "int"))
	}
	sole("builtin_mad_sat", builtin("mad_sat", "short"))
	sole("compiler_arith_shift_right", operator("shr", "int"))
	sole("compiler_shift_right", operator("shr", "uint"))
	sole("compiler_integer_division", operator("div", "int"))
	sole("compiler_integer_remainder", operator("mod", "int"))
	sole("compiler_upsample_int", builtin("upsample", "short"))
	sole("compiler_upsample_long", builtin("upsample", "int"))
	sole("compiler_integer_builtin", builtin(
		"abs abs_diff add_sat sub_sat hadd rhadd clz clamp min max mul_hi mad_hi mad_sat mul24 mad24 rotate upsample", "int"))
	sole("compiler_long_div", operator("div", "long"))
	file("compiler_long_div").alias("compiler_long_rem", operator("mod", "long"))
	file("compiler_long_hi_sat").alias("compiler_long_mul_hi", builtin("mul_hi", "long"))
	file("compiler_long_hi_sat").alias("compiler_long_mul_sat", builtin("mad_sat", "long"))

	sole("compiler_long_cmp", operator("lt le gt ge eq ne", "long"))
	file("compiler_long_not").alias("compiler_long_not_vec8", operator("logical_not", "ulong"))
	sole("compiler_vect_compare", operator("lt", "int"))
}
