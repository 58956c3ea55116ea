package printf

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

func descriptions() utest.Descriptions {
	const styles = ", with each flag, width and precision"
	d := utest.Descriptions{"language/printf": {Rule: spec.C("printf-format-string")}}
	for name, checks := range map[string]string{
		"int":           "an int with %d and %i" + styles,
		"uint":          "a uint with %u, %o, %x and %X" + styles,
		"char":          "a char with %hhd, %hhu, %hho and %hhx",
		"short":         "a short with %hd, %hu, %ho and %hx",
		"long":          "a long with %ld, %lu, %lo and %lx",
		"fixed":         "a float with %f and %F" + styles,
		"exponent":      "a float with %e and %E" + styles,
		"general":       "a float with %g and %G" + styles,
		"general_carry": "with %g a float that rounds up into the other notation",
		"hex_float":     "a float with %a and %A",
		"not_finite":    "infinities and NaN with %f, %F, %e, %G and %a",
		"double":        "a double with %e, %g and %a",
		"double_fixed":  "a double with %f",
		"vector/*":      "each vector of $1 as its lanes with commas between, and applies flags and precision to every lane",
	} {
		d["language/printf/"+name] = utest.About{Checks: "printf prints " + checks, Kernel: utest.GeneratedKernel()}
	}
	ordered := spec.C("printf-output-synchronization")
	for name, about := range map[string]utest.About{
		"characters":       {Checks: "printf prints characters with %c, with a width or without"},
		"strings":          {Checks: "printf prints literal strings with %s, with a width or without, and does not interpret them"},
		"string_precision": {Checks: "a precision cuts a string that printf prints"},
		"no_arguments":     {Checks: "printf prints the formats that a C compiler would turn into puts or putchar"},
		"percent":          {Checks: "printf prints %% as a percent sign, beside conversions"},
		"escapes":          {Checks: "printf prints the escape sequences and the punctuation of its format"},
		"literals":         {Checks: "printf prints literal integers, floats and vectors"},
		"many_arguments":   {Checks: "printf prints twenty arguments of alternating sizes"},
		"excess_arguments": {Checks: "printf evaluates excess arguments, and ignores them"},
		"constant_format":  {Checks: "printf takes a format that is a constant array"},
		"pointers":         {Checks: "%p prints equal pointers alike, and different ones differently"},
		"result":           {Checks: "printf returns 0 when it succeeds", Rule: spec.C("printf")},
		"control_flow":     {Checks: "printf in loops, branches and a function prints in the order of execution", Rule: ordered},
		"work_items":       {Checks: "all that 48 work-items print in divergent branches appears, in any order", Rule: ordered},
		"launches":         {Checks: "the output of three launches appears once each, in their order", Rule: ordered},
	} {
		about.Kernel = utest.KernelFiles("printf/text:" + name)
		d["language/printf/"+name] = about
	}
	d["language/printf/size_t"] = utest.About{
		Checks: "printf prints a size_t with the modifier z, and a ptrdiff_t with t", Kernel: utest.KernelFiles("printf/sizes:sizes"),
	}
	return d
}
