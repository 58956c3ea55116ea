package utest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Requirement is something that a device may lack. A case that needs it is then a skip that names it.
type Requirement struct {
	name   string
	met    func(*cl.Caps) bool
	always bool // every device meets it
}

// The common requirements.
var (
	Images = Condition("images", Feature("__opencl_c_images").met)
	Int64  = requirementOf(cltype.Long)
	FP64   = requirementOf(cltype.Double)
	FP16   = requirementOf(cltype.Half)
	// Compiler is for a case that builds a source text with the binding. The helpers that build ask for it themselves.
	Compiler = Condition("a compiler", func(c *cl.Caps) bool { return !c.NoCompiler })
	// Linker is the same for a case that compiles and links in separate steps.
	Linker = Condition("a linker", (*cl.Caps).HasLinker)
)

// Condition makes a requirement. The name follows "needs" in the skip's message.
func Condition(name string, met func(*cl.Caps) bool) Requirement {
	return Requirement{name: name, met: met}
}

// Type requires a scalar or vector type of OpenCL C, by a name such as "double" or "half4". Most are on every device.
func Type(name string) Requirement {
	typ, ok := cltype.Named(name)
	if !ok {
		panic(fmt.Sprintf("utest.Type: OpenCL C has no type %q", name))
	}
	return requirementOf(typ.Kind)
}

func requirementOf(k cltype.Kind) Requirement {
	if f := k.Feature(); f != nil {
		return Condition(f.Name, f.Present)
	}
	return Requirement{name: k.String(), met: func(*cl.Caps) bool { return true }, always: true}
}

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

// SPIRV requires a device that takes modules of this version.
func SPIRV(major, minor int) Requirement {
	v := cl.MakeVersion(major, minor)
	return Condition("SPIR-V "+v.String(), func(c *cl.Caps) bool { return slices.Contains(c.SPIRV, v) })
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
