package basic

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

func descriptions() utest.Descriptions {
	integer := spec.C("integer-functions")
	d := utest.Descriptions{
		"compiler_rotate": {Checks: "rotate of int turns the bits left, by the count modulo 32", Rule: integer, Kernel: utest.KernelFiles("compiler_rotate")},
		"get_num_groups":  {Checks: "get_num_groups is the global size over the local size, and 1 in an unused dimension", Rule: spec.C("work-item-functions")},
	}
	for hostType, kernelType := range map[string]string{
		"int8_t": "char", "uint8_t": "uchar", "int16_t": "short", "uint16_t": "ushort", "int32_t": "int", "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong",
	} {
		d["compiler_saturate_"+hostType] = utest.About{Checks: "add_sat of " + kernelType + " is x + y, saturated", Rule: integer}
		d["compiler_saturate_sub_"+hostType] = utest.About{Checks: "sub_sat of " + kernelType + " is x - y, saturated", Rule: integer}
	}
	return d
}
