package cl

import "github.com/oclutest/oclutest/internal/core/icd"

// CreateBuffer is clCreateBuffer. The size is in bytes.
func CreateBuffer(c Context, flags MemFlag, size int, host []byte) (Mem, error) {
	return createMem("clCreateBuffer", flags, host, Word(c), Word(flags), Word(size))
}

// CreateBufferWithProperties is clCreateBufferWithProperties.
func CreateBufferWithProperties(c Context, props []Property, flags MemFlag, size int, host []byte) (Mem, error) {
	return createMem("clCreateBufferWithProperties", flags, host, Word(c), properties(props), Word(flags), Word(size))
}

// CreateSubBuffer is clCreateSubBuffer.
func CreateSubBuffer(parent Mem, flags MemFlag, origin, size int) (Mem, error) {
	const region = 0x1220 // CL_BUFFER_CREATE_TYPE_REGION
	return Create[Mem]("clCreateSubBuffer", Word(parent), Word(flags), Word(region), Pointer(&[2]int{origin, size}))
}

// CreatePipe is clCreatePipe.
func CreatePipe(c Context, flags MemFlag, packetSize, maxPackets int) (Mem, error) {
	return Create[Mem]("clCreatePipe", Word(c), Word(flags), Word(packetSize), Word(maxPackets), Arg{})
}

// SetMemObjectDestructorCallback is clSetMemObjectDestructorCallback.
func SetMemObjectDestructorCallback(m Mem, f func(Mem)) error {
	return setObjectCallback("clSetMemObjectDestructorCallback", m, f)
}

// EnqueueReadBuffer is clEnqueueReadBuffer. As everywhere in this package, the offset is in bytes.
func EnqueueReadBuffer[E any](q Queue, m Mem, blocking bool, offset int, dst []E, wait []Event, event *Event) error {
	return enqueue("clEnqueueReadBuffer", wait, event, Word(q), Word(m), boolean(blocking), Word(offset),
		byteSize(dst), hostData(q, blocking, dst))
}

// EnqueueWriteBuffer is clEnqueueWriteBuffer.
func EnqueueWriteBuffer[E any](q Queue, m Mem, blocking bool, offset int, src []E, wait []Event, event *Event) error {
	return enqueue("clEnqueueWriteBuffer", wait, event, Word(q), Word(m), boolean(blocking), Word(offset),
		byteSize(src), hostData(q, blocking, src))
}

// EnqueueCopyBuffer is clEnqueueCopyBuffer.
func EnqueueCopyBuffer(q Queue, src, dst Mem, srcOffset, dstOffset, size int, wait []Event, event *Event) error {
	return enqueue("clEnqueueCopyBuffer", wait, event, Word(q), Word(src), Word(dst), Word(srcOffset),
		Word(dstOffset), Word(size))
}

// EnqueueFillBuffer is clEnqueueFillBuffer.
func EnqueueFillBuffer[E any](q Queue, m Mem, pattern []E, offset, size int, wait []Event, event *Event) error {
	return enqueue("clEnqueueFillBuffer", wait, event, Word(q), Word(m), Slice(pattern), byteSize(pattern),
		Word(offset), Word(size))
}

// Rect holds the geometry of a rectangular transfer. The first side is the buffer of a read or a write, or the source
// of a copy; the other side is the host's memory, or the destination of a copy.
type Rect struct {
	Origin, OtherOrigin, Region    [3]int
	RowPitch, SlicePitch           int
	OtherRowPitch, OtherSlicePitch int
}

func (r Rect) between(head []Arg, tail ...Arg) []Arg {
	return append(append(head, Pointer(&r.Origin), Pointer(&r.OtherOrigin), Pointer(&r.Region),
		Word(r.RowPitch), Word(r.SlicePitch), Word(r.OtherRowPitch), Word(r.OtherSlicePitch)), tail...)
}

// EnqueueReadBufferRect is clEnqueueReadBufferRect.
func EnqueueReadBufferRect[E any](q Queue, m Mem, blocking bool, r Rect, dst []E, wait []Event, event *Event) error {
	args := r.between([]Arg{Word(q), Word(m), boolean(blocking)}, hostData(q, blocking, dst))
	return enqueue("clEnqueueReadBufferRect", wait, event, args...)
}

// EnqueueWriteBufferRect is clEnqueueWriteBufferRect.
func EnqueueWriteBufferRect[E any](q Queue, m Mem, blocking bool, r Rect, src []E, wait []Event, event *Event) error {
	args := r.between([]Arg{Word(q), Word(m), boolean(blocking)}, hostData(q, blocking, src))
	return enqueue("clEnqueueWriteBufferRect", wait, event, args...)
}

// EnqueueCopyBufferRect is clEnqueueCopyBufferRect.
func EnqueueCopyBufferRect(q Queue, src, dst Mem, r Rect, wait []Event, event *Event) error {
	return enqueue("clEnqueueCopyBufferRect", wait, event, r.between([]Arg{Word(q), Word(src), Word(dst)})...)
}

// EnqueueMapBuffer is clEnqueueMapBuffer.
func EnqueueMapBuffer(q Queue, m Mem, blocking bool, flags MapFlags, offset, size int, wait []Event,
	event *Event,
) ([]byte, error) {
	address, err := Create[uintptr]("clEnqueueMapBuffer", Word(q), Word(m), boolean(blocking), Word(flags),
		Word(offset), Word(size), Word(len(wait)), Slice(wait), Pointer(event))
	if err != nil {
		return nil, err
	}
	return icd.Memory[byte](address, size), nil
}

// EnqueueUnmapMemObject is clEnqueueUnmapMemObject.
func EnqueueUnmapMemObject[E any](q Queue, m Mem, mapped []E, wait []Event, event *Event) error {
	return enqueue("clEnqueueUnmapMemObject", wait, event, Word(q), Word(m), Slice(mapped))
}

// EnqueueMigrateMemObjects is clEnqueueMigrateMemObjects.
func EnqueueMigrateMemObjects(q Queue, objects []Mem, flags MigrationFlags, wait []Event, event *Event) error {
	return enqueue("clEnqueueMigrateMemObjects", wait, event, Word(q), Word(len(objects)), Slice(objects),
		Word(flags))
}
