package utest

import (
	"reflect"
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Buffer holds elements of type E: a sized number, a [cl.Half], a vector such as [cl.Vec4], or an array or struct
// of those. A struct must have the layout that OpenCL C gives it; a field named _ is padding, and is never compared.
//
// A buffer has guard zones on both sides, and the case fails if they have changed when it ends.
type Buffer[E any] struct{ raw *harness.Buffer }

// A BufferOption changes how a buffer is created.
type BufferOption uint8

// NoGuards makes a buffer of exactly its size. Guard zones make a buffer a sub-buffer, which cannot have a
// sub-buffer or an image of its own, answers queries differently, and crashes some drivers in a rectangle copy.
// A buffer on host memory never has them.
const NoGuards BufferOption = 1

func layoutOf[E any]() *cltype.Layout { return Must(cltype.LayoutOf(reflect.TypeFor[E]())) }

func newBuffer[E any](t *T, spec harness.BufferSpec, n int, options []BufferOption) *Buffer[E] {
	spec.Layout, spec.NoGuards = layoutOf[E](), slices.Contains(options, NoGuards)
	spec.Size = n * spec.Layout.Size
	if n <= 0 || spec.Size <= 0 {
		harness.Stopf("a buffer cannot have %d elements of %d bytes", n, spec.Layout.Size)
	}
	return &Buffer[E]{t.harness().NewBuffer(spec)}
}

// CreateBuffer is OCL_CREATE_BUFFER without data: n elements of poison, so that one never written does not pass.
func CreateBuffer[E any](t *T, flags cl.MemFlag, n int, options ...BufferOption) *Buffer[E] {
	return newBuffer[E](t, harness.BufferSpec{Flags: flags}, n, options)
}

// CreateBufferFrom is OCL_CREATE_BUFFER with data, which is copied. With [cl.MemUseHostPtr] it is used in place.
func CreateBufferFrom[E any](t *T, flags cl.MemFlag, data []E, options ...BufferOption) *Buffer[E] {
	return newBuffer[E](t, harness.BufferSpec{Flags: flags, Data: View[byte](data)}, len(data), options)
}

// CreateOutput creates a read-write buffer in which a kernel should leave want. Until then, each value is far from
// the right one.
func CreateOutput[E any](t *T, want []E, options ...BufferOption) *Buffer[E] {
	return newBuffer[E](t, harness.BufferSpec{Flags: cl.MemReadWrite, Want: View[byte](want)}, len(want), options)
}

func (b *Buffer[E]) created() *harness.Buffer {
	if b == nil || b.raw == nil {
		harness.Stopf("the buffer has not been created")
	}
	return b.raw
}

// Len returns the number of elements.
func (b *Buffer[E]) Len() int { return b.created().Size / b.raw.Layout.Size }

// Mem returns the handle, for a call that no helper covers. See [NoGuards].
func (b *Buffer[E]) Mem() cl.Mem { return b.created().Live() }

func (b *Buffer[E]) setArg(kernel cl.Kernel, index int) error {
	return cl.SetKernelArg(kernel, index, b.Mem())
}

// IgnoreLanes marks the values of a buffer that the specification leaves open, by their element and by the lane or the
// field within it. [CheckBuffer] does not compare them, and selfcheck plants no fault there.
func IgnoreLanes[E any](_ *T, b *Buffer[E], ignored func(element, lane int) bool) {
	layout := b.created().Layout
	b.raw.Ignored = func(offset int) bool {
		lane := slices.IndexFunc(layout.Lanes, func(l cltype.Lane) bool { return l.Offset == offset%layout.Size })
		return ignored(offset/layout.Size, lane)
	}
}

// MapBuffer is OCL_MAP_BUFFER: it waits for the queue and returns the buffer's memory, to read and to write. That is
// valid until [UnmapBuffer] or the end of the case.
func MapBuffer[E any](_ *T, b *Buffer[E]) []E { return View[E](b.created().Map()) }

// UnmapBuffer is OCL_UNMAP_BUFFER. A kernel cannot take a buffer while it is mapped.
func UnmapBuffer[E any](t *T, b *Buffer[E]) { Call(t, b.created().Unmap()) }

// ReadBuffer waits for the queue and returns a copy of the buffer.
func ReadBuffer[E any](_ *T, b *Buffer[E]) []E {
	data := make([]E, b.Len())
	b.raw.Read(View[byte](data))
	return data
}

// WriteBuffer copies data to the start of the buffer.
func WriteBuffer[E any](_ *T, b *Buffer[E], data []E) { b.created().Write(View[byte](data)) }

// ReleaseBuffer checks the guard zones and releases the buffer now, for a case that makes many.
func ReleaseBuffer[E any](_ *T, b *Buffer[E]) { b.created().Release() }

// View returns the same memory with another element type, as a cast of a pointer does in C.
func View[To, From any](s []From) []To {
	layoutOf[From]() // refuses a type that holds pointers
	if layoutOf[To]().Size == 0 {
		harness.Stopf("a view cannot have elements of no size")
	}
	return icd.View[To](s)
}
