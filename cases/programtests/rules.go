package programtests

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

// A program test describes itself, but its format has no place for a rule.
func descriptions() utest.Descriptions {
	return utest.Descriptions{
		"program_test/floats.cl":                        {Rule: spec.C("table-ulp-float-math")},
		"program_test/floats.cl/half ties go to even":   {Rule: spec.C("vector-data-load-and-store-functions")},
		"program_test/found":                            {Rule: spec.C("the-opencl-c-programming-language")},
		"program_test/get_num_groups.cl":                {Rule: spec.C("work-item-functions")},
		"program_test/image_shift.program_test":         {Rule: spec.C("addressing-and-filter-modes")},
		"program_test/no_implicit_vector_conversion.cl": {Rule: spec.C("implicit-conversions")},
		"program_test/pointers.cl":                      {Rule: spec.API("clSetKernelArg")},
		"program_test/vector_*.program_test":            {Rule: spec.C("operators-arithmetic")},
	}
}
