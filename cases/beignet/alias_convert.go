package beignet

import (
	"strings"

	"github.com/oclutest/oclutest/utest"
)

func implicit(from, to string) string { return cross("language/conversion", from, to) }

func init() { utest.RegisterLazily(registerAliasConvert, "") }

func registerAliasConvert() {
	// Each type has a name for the sources that can overflow it.
	for to, sources := range map[string]string{
		"char": "uchar short ushort int uint", "uchar": "char short ushort int uint",
		"short": "ushort int uint", "ushort": "short int uint", "int": "uint", "uint": "int",
	} {
		for from := range strings.FieldsSeq(sources + " long float") {
			file("builtin_convert_sat").alias("builtin_convert_"+from+"_to_"+to+"_sat", builtin("convert_"+to, from))
		}
	}
	sole("compiler_convert_uchar_sat", builtin("convert_uchar", "float"))
	sole("compiler_type_casting", builtin("convert_float as_float", "float"), implicit("float", "int"))

	for name, types := range map[string]string{
		"char": "char uchar", "short": "short ushort", "int": "int uint", "long": "long ulong", "float": "float",
	} {
		file("compiler_double_convert").alias("compiler_double_convert_"+name, implicit("double", types))
		file("compiler_double_convert").alias("compiler_"+name+"_convert_double", implicit(types, "double"))
	}
	long := file("compiler_long_convert")
	long.alias("compiler_long_convert", implicit("char short int", "long"))
	long.alias("compiler_long_convert_2", implicit("long", "char short int"))
	long.alias("compiler_long_convert_to_float", implicit("long", "float"))

	for name := range strings.FieldsSeq(`half_to_float half_to_char_sat half_to_ushort_sat half_to_uint_sat half_to_long
		half_to_long_sat half_to_double uchar_to_half int_to_half ulong_to_half double_to_half`) {
		from, to, _ := strings.Cut(strings.TrimSuffix(name, "_sat"), "_to_")
		file("compiler_half").alias("compiler_"+name, builtin("convert_"+to, from))
	}
}
