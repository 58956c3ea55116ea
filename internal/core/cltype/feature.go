package cltype

import (
	"strings"

	"github.com/oclutest/oclutest/utest/cl"
)

// A Feature is what a device must have for a kernel to use an optional type.
type Feature struct {
	Name      string // follows "needs" in a skip's message
	Extension string // the one that a kernel enables, if any
	Macro     string // defined where the type exists, in a kernel that includes language/shapes.cl
	Present   func(*cl.Caps) bool
}

var (
	int64Feature = &Feature{
		Name: "64-bit integers", Macro: "HAS_LONG",
		Present: func(c *cl.Caps) bool { return c.HasFeature("__opencl_c_int64") },
	}
	features = map[Kind]*Feature{
		Long:  int64Feature,
		Ulong: int64Feature,
		Half: {
			Name: "half precision (cl_khr_fp16)", Extension: "cl_khr_fp16", Macro: "cl_khr_fp16",
			Present: func(c *cl.Caps) bool { return c.HasExtension("cl_khr_fp16") },
		},
		Double: {
			Name: "double precision (cl_khr_fp64)", Extension: "cl_khr_fp64", Macro: "HAS_DOUBLE",
			Present: func(c *cl.Caps) bool { return c.HasFeature("__opencl_c_fp64") },
		},
	}
)

// Feature returns what a device needs for the type, or nil if every device has it.
func (k Kind) Feature() *Feature { return features[k] }

// Extension returns the extension that a kernel enables to use the type, or "".
func (k Kind) Extension() string {
	if f := k.Feature(); f != nil {
		return f.Extension
	}
	return ""
}

// Pragma returns the line that enables the type, or "" if it needs none.
func (k Kind) Pragma() string {
	if k.Extension() == "" {
		return ""
	}
	return "#pragma OPENCL EXTENSION " + k.Extension() + " : enable\n"
}

// Pragmas returns the lines that enable each optional type which the compiler has.
func Pragmas() string {
	var text strings.Builder
	for _, k := range Kinds {
		if k.Extension() != "" {
			text.WriteString("#ifdef " + k.Extension() + "\n" + k.Pragma() + "#endif\n")
		}
	}
	return text.String()
}
