// Package batch registers cases whose kernels share one file, and so one build.
package batch

import (
	"slices"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Program is a kernel file. Each kernel has a case, named Prefix and then the kernel's name.
type Program struct {
	File, Prefix string
}

// Language returns the program of a topic under language/.
func Language(topic string) Program {
	return Program{File: "language/" + topic, Prefix: "language/" + topic + "/"}
}

func (p Program) options(more []utest.Option) []utest.Option {
	return append([]utest.Option{utest.Group(p.File)}, more...)
}

// Case registers a free-form case, which starts with its kernel as the current one.
func (p Program) Case(kernel string, body func(*utest.T), options ...utest.Option) {
	utest.Helper()
	p.Variant(kernel, kernel, body, options...)
}

// Variant is Case for a kernel that several cases use.
func (p Program) Variant(name, kernel string, body func(*utest.T), options ...utest.Option) {
	utest.Helper()
	utest.Register(p.Prefix+name, func(t *utest.T) {
		t.Helper()
		utest.CreateKernelFromFile(t, p.File, kernel)
		body(t)
	}, append(p.options(options), usesKernel(p.File, kernel))...)
}

// Unary registers an element-wise case, whose kernel has the parameters UNARY of language/shapes.cl.
func Unary[A, R any](p Program, kernel string, ref func(A) R, options ...utest.Option) {
	utest.Helper()
	utest.Register(p.Prefix+kernel, utest.Unary(ref, p.File+":"+kernel), p.options(options)...)
}

// Binary is Unary for two operands.
func Binary[A, B, R any](p Program, kernel string, ref func(A, B) R, options ...utest.Option) {
	utest.Helper()
	utest.Register(p.Prefix+kernel, utest.Binary(ref, p.File+":"+kernel), p.options(options)...)
}

// Ternary is Unary for three operands.
func Ternary[A, B, C, R any](p Program, kernel string, ref func(A, B, C) R, options ...utest.Option) {
	utest.Helper()
	utest.Register(p.Prefix+kernel, utest.Ternary(ref, p.File+":"+kernel), p.options(options)...)
}

// A Grid is a launch in one dimension. With a Local of zero the driver chooses.
type Grid struct{ Global, Local int }

// Items is the number of work-items in the Standard grid.
const Items = 256

// Standard suits a kernel that does not care about its work-group.
var Standard = Grid{Global: Items}

// Launch runs the current kernel with these arguments.
func (g Grid) Launch(t *utest.T, args ...any) {
	t.Helper()
	utest.SetArgs(t, args...)
	var local utest.Range
	if g.Local > 0 {
		local = utest.Range{g.Local}
	}
	utest.NDRange(t, utest.Range{g.Global}, local)
}

// Input returns a buffer for a kernel to read.
func Input[E any](t *utest.T, data []E) *utest.Buffer[E] {
	t.Helper()
	return utest.CreateBufferFrom(t, cl.MemReadOnly, data)
}

// Mutable returns a buffer for a kernel to update.
func Mutable[E any](t *utest.T, data []E) *utest.Buffer[E] {
	t.Helper()
	return utest.CreateBufferFrom(t, cl.MemReadWrite, data)
}

// Check runs the current kernel with args and then an output buffer, which it must fill with want.
func Check[R any](t *utest.T, g Grid, want []R, args ...any) {
	t.Helper()
	checkIn(t, g, utest.CreateOutput(t, want), want, args)
}

// Update is Check for an output buffer that starts with data.
func Update[R any](t *utest.T, g Grid, data, want []R, args ...any) {
	t.Helper()
	checkIn(t, g, Mutable(t, data), want, args)
}

func checkIn[R any](t *utest.T, g Grid, out *utest.Buffer[R], want []R, args []any) {
	t.Helper()
	g.Launch(t, append(slices.Clip(args), out)...)
	utest.CheckBuffer(t, "out", out, want)
}

// Pragmas enables the optional types that the device has. Generated programs start with it.
func Pragmas(t *utest.T) string {
	return utest.Source(t, "language/shapes") + "#line 1 \"generated\"\n"
}

// Refused checks the error of one bad call in a part of its own.
func Refused(t *utest.T, name string, err error, want cl.Status) {
	t.Helper()
	t.Part(name, func() {
		t.Helper()
		utest.ExpectError(t, name, err, want)
	})
}

// DeviceSubGroupSizes is CL_DEVICE_SUB_GROUP_SIZES_INTEL, of cl_intel_required_subgroup_size.
const DeviceSubGroupSizes cl.Query[cl.Device, []int] = 0x4108
