package clext

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/utest/cl"
)

// The statuses, the command and the properties of cl_khr_command_buffer.
const (
	InvalidCommandBuffer     cl.Status = -1138
	InvalidSyncPointWaitList cl.Status = -1139
	IncompatibleCommandQueue cl.Status = -1140

	CommandCommandBuffer cl.CommandType = 0x12A8

	CommandBufferFlags = 0x1293 // a property, whose value has these bits:
	SimultaneousUse    = 1 << 0
	Mutable            = 1 << 1
)

// The queries of a device, and the bits of its capabilities.
const (
	DeviceCommandBufferCapabilities    cl.Query[cl.Device, uint64]        = 0x12A9
	DeviceCommandBufferRequiredQueues  cl.Query[cl.Device, cl.QueueFlags] = 0x12AA
	DeviceCommandBufferSupportedQueues cl.Query[cl.Device, cl.QueueFlags] = 0x129A // from 0.9.6

	CanPrintf            = 1 << 0
	CanUseSimultaneously = 1 << 2
)

// The revisions from which a command buffer's rules changed.
var (
	// SupportedQueuesSince is the first to have DeviceCommandBufferSupportedQueues.
	SupportedQueuesSince = Revision(6)
	// AnyQueueSince is the first in which an in-order queue orders the commands that are recorded for it, and in which a
	// command buffer may run on a queue with other properties.
	AnyQueueSince = Revision(7)
	// NeverPendingSince is the first in which it takes no flag to enqueue a command buffer behind its own submission.
	NeverPendingSince = Revision(8)
)

// The queries of clGetCommandBufferInfoKHR, and the states.
const (
	CommandBufferQueues         cl.Query[cl.ExtensionObject, []cl.Queue] = 0x1294
	CommandBufferNumQueues      cl.Query[cl.ExtensionObject, uint32]     = 0x1295
	CommandBufferReferenceCount cl.Query[cl.ExtensionObject, uint32]     = 0x1296
	CommandBufferState          cl.Query[cl.ExtensionObject, uint32]     = 0x1297
	CommandBufferProperties     cl.Query[cl.ExtensionObject, []uint64]   = 0x1298
	CommandBufferContext        cl.Query[cl.ExtensionObject, cl.Context] = 0x1299

	StateRecording  = 0
	StateExecutable = 1
)

// CommandBuffer is cl_command_buffer_khr.
type CommandBuffer struct {
	Platform cl.Platform
	Handle   uintptr
}

// SyncPoint is cl_sync_point_khr.
type SyncPoint uint32

// A Recording holds the arguments that all the clCommand…KHR calls share. Each may be left out.
type Recording struct {
	Queue      cl.Queue
	Properties []uint64
	Wait       []SyncPoint
	Point      *SyncPoint
	Handle     *uintptr // the cl_mutable_command_khr
}

// CreateCommandBuffer is clCreateCommandBufferKHR.
func CreateCommandBuffer(p cl.Platform, queues []cl.Queue, props []uint64) (CommandBuffer, error) {
	handle, err := cl.CreateExtension[uintptr](p, "clCreateCommandBufferKHR", cl.Word(len(queues)), cl.Slice(queues), properties(props))
	return CommandBuffer{p, handle}, err
}

// Call makes a call whose first argument is the command buffer.
func (b CommandBuffer) Call(name string, args ...cl.Arg) error {
	return cl.CallExtension(b.Platform, name, append([]cl.Arg{cl.Word(b.Handle)}, args...)...)
}

// Retain is clRetainCommandBufferKHR.
func (b CommandBuffer) Retain() error { return b.Call("clRetainCommandBufferKHR") }

// Release is clReleaseCommandBufferKHR.
func (b CommandBuffer) Release() error { return b.Call("clReleaseCommandBufferKHR") }

// Finalize is clFinalizeCommandBufferKHR.
func (b CommandBuffer) Finalize() error { return b.Call("clFinalizeCommandBufferKHR") }

// Object is what [cl.Info] takes for clGetCommandBufferInfoKHR.
func (b CommandBuffer) Object() cl.ExtensionObject {
	return cl.ExtensionObject{Platform: b.Platform, Call: "clGetCommandBufferInfoKHR", Args: []cl.Arg{cl.Word(b.Handle)}}
}

// Enqueue is clEnqueueCommandBufferKHR. Without queues it uses those of its creation.
func (b CommandBuffer) Enqueue(queues []cl.Queue, wait []cl.Event, event *cl.Event) error {
	return enqueue(b.Platform, "clEnqueueCommandBufferKHR", wait, event, cl.Word(len(queues)), cl.Slice(queues), cl.Word(b.Handle))
}

func (b CommandBuffer) record(name string, r Recording, args ...cl.Arg) error {
	head := []cl.Arg{cl.Word(r.Queue), properties(r.Properties)}
	tail := []cl.Arg{cl.Word(len(r.Wait)), cl.Slice(r.Wait), cl.Pointer(r.Point), cl.Pointer(r.Handle)}
	return b.Call(name, slices.Concat(head, args, tail)...)
}

// RecordAs records what an entry point such as clEnqueueCopyBuffer would enqueue. The arguments are those between that
// one's queue and its wait list, without any that says whether it blocks.
func (b CommandBuffer) RecordAs(enqueue string, r Recording, args ...cl.Arg) error {
	return b.record("clCommand"+strings.TrimPrefix(enqueue, "clEnqueue")+"KHR", r, args...)
}

// Barrier is clCommandBarrierWithWaitListKHR.
func (b CommandBuffer) Barrier(r Recording) error {
	return b.record("clCommandBarrierWithWaitListKHR", r)
}

// CopyBuffer is clCommandCopyBufferKHR.
func (b CommandBuffer) CopyBuffer(r Recording, src, dst cl.Mem, srcOffset, dstOffset, size int) error {
	return b.record("clCommandCopyBufferKHR", r, cl.Word(src), cl.Word(dst), cl.Word(srcOffset), cl.Word(dstOffset), cl.Word(size))
}

// CopyBufferRect is clCommandCopyBufferRectKHR.
func (b CommandBuffer) CopyBufferRect(r Recording, src, dst cl.Mem, rect cl.Rect) error {
	return b.record("clCommandCopyBufferRectKHR", r, cl.Word(src), cl.Word(dst),
		cl.Pointer(&rect.Origin), cl.Pointer(&rect.OtherOrigin), cl.Pointer(&rect.Region),
		cl.Word(rect.RowPitch), cl.Word(rect.SlicePitch), cl.Word(rect.OtherRowPitch), cl.Word(rect.OtherSlicePitch))
}

// FillBuffer is clCommandFillBufferKHR.
func (b CommandBuffer) FillBuffer(r Recording, m cl.Mem, pattern []byte, offset, size int) error {
	return b.record("clCommandFillBufferKHR", r, cl.Word(m), cl.Slice(pattern), cl.Word(len(pattern)), cl.Word(offset), cl.Word(size))
}

// CopyBufferToImage is clCommandCopyBufferToImageKHR.
func (b CommandBuffer) CopyBufferToImage(r Recording, src, dst cl.Mem, offset int, origin, region [3]int) error {
	return b.record("clCommandCopyBufferToImageKHR", r, cl.Word(src), cl.Word(dst), cl.Word(offset), cl.Pointer(&origin), cl.Pointer(&region))
}

// CopyImage is clCommandCopyImageKHR.
func (b CommandBuffer) CopyImage(r Recording, src, dst cl.Mem, srcOrigin, dstOrigin, region [3]int) error {
	return b.record("clCommandCopyImageKHR", r, cl.Word(src), cl.Word(dst), cl.Pointer(&srcOrigin), cl.Pointer(&dstOrigin), cl.Pointer(&region))
}

// CopyImageToBuffer is clCommandCopyImageToBufferKHR.
func (b CommandBuffer) CopyImageToBuffer(r Recording, src, dst cl.Mem, origin, region [3]int, offset int) error {
	return b.record("clCommandCopyImageToBufferKHR", r, cl.Word(src), cl.Word(dst), cl.Pointer(&origin), cl.Pointer(&region), cl.Word(offset))
}

// FillImage is clCommandFillImageKHR, for an image of unsigned integers.
func (b CommandBuffer) FillImage(r Recording, m cl.Mem, color *[4]uint32, origin, region [3]int) error {
	return b.record("clCommandFillImageKHR", r, cl.Word(m), cl.Pointer(color), cl.Pointer(&origin), cl.Pointer(&region))
}

// NDRangeKernel is clCommandNDRangeKernelKHR.
func (b CommandBuffer) NDRangeKernel(r Recording, k cl.Kernel, offset, global, local []int) error {
	return b.record("clCommandNDRangeKernelKHR", r, cl.Word(k), cl.Word(len(global)), cl.Slice(offset), cl.Slice(global), cl.Slice(local))
}

// SVMMemcpy is clCommandSVMMemcpyKHR.
func (b CommandBuffer) SVMMemcpy(r Recording, dst, src []byte) error {
	return b.record("clCommandSVMMemcpyKHR", r, cl.Slice(dst), cl.Slice(src), cl.Word(min(len(dst), len(src))))
}

// SVMMemFill is clCommandSVMMemFillKHR.
func (b CommandBuffer) SVMMemFill(r Recording, memory, pattern []byte) error {
	return b.record("clCommandSVMMemFillKHR", r, cl.Slice(memory), cl.Slice(pattern), cl.Word(len(pattern)), cl.Word(len(memory)))
}
