package utest

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/cl"
)

// A Requirement is something that a device may lack. A case that needs it is then a skip that names it.
type Requirement struct {
	name string
	met  func(*cl.Caps) bool
}

// The common requirements.
var (
	Images = Condition("images", Feature("__opencl_c_images").met)
	Int64  = Condition("64-bit integers", Feature("__opencl_c_int64").met)
	FP64   = Condition("double precision (cl_khr_fp64)", Feature("__opencl_c_fp64").met)
	FP16   = Condition("half precision (cl_khr_fp16)", Extension("cl_khr_fp16").met)
)

// Condition makes a requirement. The name follows "needs" in the skip's message.
func Condition(name string, met func(*cl.Caps) bool) Requirement { return Requirement{name, met} }

// Version requires a device of at least this version of OpenCL.
func Version(major, minor int) Requirement {
	v := cl.MakeVersion(major, minor)
	return Condition("OpenCL "+v.String(), func(c *cl.Caps) bool { return c.Version >= v })
}

// CVersion requires a compiler for at least this version of OpenCL C. Beyond 1.2, build with [cl.Caps.Std].
func CVersion(major, minor int) Requirement {
	v := cl.MakeVersion(major, minor)
	return Condition("OpenCL C "+v.String(), func(c *cl.Caps) bool { return c.CVersion >= v })
}

// Extension requires a device extension, such as "cl_khr_3d_image_writes".
func Extension(name string) Requirement {
	return Condition(name, func(c *cl.Caps) bool { return c.HasExtension(name) })
}

// Feature requires a feature of OpenCL C 3.0, such as "__opencl_c_pipes", or a version that makes it mandatory.
func Feature(name string) Requirement {
	return Condition(name, func(c *cl.Caps) bool { return c.HasFeature(name) })
}

// AnyOf requires at least one of several things.
func AnyOf(choices ...Requirement) Requirement {
	names := lo.Map(choices, func(r Requirement, _ int) string { return r.name })
	return Condition(strings.Join(names, " or "), func(c *cl.Caps) bool {
		return slices.ContainsFunc(choices, func(r Requirement) bool { return r.met(c) })
	})
}

// Has reports whether the device meets a requirement.
func (t *T) Has(r Requirement) bool { return r.met(t.Caps()) }

// Require skips the case, or its part, unless the device meets every requirement.
func Require(t *T, requirements ...Requirement) {
	lacking := lo.FilterMap(requirements, func(r Requirement, _ int) (string, bool) { return r.name, !t.Has(r) })
	if len(lacking) > 0 {
		t.Skipf("needs %s", strings.Join(lo.Uniq(lacking), " and "))
	}
}
