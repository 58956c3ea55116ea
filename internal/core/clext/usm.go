package clext

import (
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// USMName is the name of the extension.
const USMName = "cl_intel_unified_shared_memory"

// MemoryType is cl_unified_shared_memory_type_intel.
type MemoryType uint32

// The values of MemoryType.
const (
	UnknownMemory MemoryType = 0x4196 + iota
	HostMemory
	DeviceMemory
	SharedMemory
)

// The queries of a device in cl_intel_unified_shared_memory. Each is zero for a type of memory that the device lacks.
const (
	DeviceHostMemCapabilities   cl.Query[cl.Device, uint64] = 0x4190
	DeviceDeviceMemCapabilities cl.Query[cl.Device, uint64] = 0x4191
	DeviceSharedMemCapabilities cl.Query[cl.Device, uint64] = 0x4192
)

// The bits of their answers.
const (
	CanAccess             = 1 << 0
	CanAccessConcurrently = 1 << 2
)

// The queries of clGetMemAllocInfoINTEL.
const (
	AllocationFlags  cl.Query[cl.ExtensionObject, uint64]     = AllocFlags
	AllocationType   cl.Query[cl.ExtensionObject, MemoryType] = 0x419A
	AllocationBase   cl.Query[cl.ExtensionObject, uintptr]    = 0x419B
	AllocationSize   cl.Query[cl.ExtensionObject, int]        = 0x419C
	AllocationDevice cl.Query[cl.ExtensionObject, cl.Device]  = 0x419D
)

// The property of an allocation, the names for clSetKernelExecInfo, and the commands.
const (
	AllocFlags    = 0x4195 // its value has these bits:
	WriteCombined = 1 << 0
	PlaceOnDevice = 1 << 1
	PlaceOnHost   = 1 << 2

	IndirectHostAccess   cl.ExecInfo = 0x4200
	IndirectDeviceAccess cl.ExecInfo = 0x4201
	IndirectSharedAccess cl.ExecInfo = 0x4202
	USMPointers          cl.ExecInfo = 0x4203

	CommandMemFill    cl.CommandType = 0x4204
	CommandMemcpy     cl.CommandType = 0x4205
	CommandMigrateMem cl.CommandType = 0x4206
)

// USM makes the calls of cl_intel_unified_shared_memory in a context. An allocation is a slice, though the host must not
// touch the elements of DeviceMemory.
type USM struct {
	Platform cl.Platform
	Context  cl.Context
	Device   cl.Device
}

// Alloc is clHostMemAllocINTEL, clDeviceMemAllocINTEL or clSharedMemAllocINTEL.
func (u USM) Alloc(typ MemoryType, props []uint64, size, alignment int) ([]byte, error) {
	name, args := "clHostMemAllocINTEL", []cl.Arg{cl.Word(u.Context)}
	switch typ {
	case DeviceMemory:
		name, args = "clDeviceMemAllocINTEL", append(args, cl.Word(u.Device))
	case SharedMemory:
		name, args = "clSharedMemAllocINTEL", append(args, cl.Word(u.Device))
	}
	address, err := cl.CreateExtension[uintptr](u.Platform, name, append(args, properties(props), cl.Word(size), cl.Word(alignment))...)
	if err != nil {
		return nil, err
	}
	return icd.Memory[byte](address, size), nil
}

// Free is clMemFreeINTEL.
func (u USM) Free(memory []byte) error {
	return cl.CallExtension(u.Platform, "clMemFreeINTEL", cl.Word(u.Context), cl.Slice(memory))
}

// BlockingFree is clMemBlockingFreeINTEL.
func (u USM) BlockingFree(memory []byte) error {
	return cl.CallExtension(u.Platform, "clMemBlockingFreeINTEL", cl.Word(u.Context), cl.Slice(memory))
}

// Object is what [cl.Info] takes for clGetMemAllocInfoINTEL.
func (u USM) Object(memory []byte) cl.ExtensionObject {
	return cl.ExtensionObject{Platform: u.Platform, Call: "clGetMemAllocInfoINTEL", Args: []cl.Arg{cl.Word(u.Context), cl.Slice(memory)}}
}

// SetKernelArg is clSetKernelArgMemPointerINTEL.
func (u USM) SetKernelArg(k cl.Kernel, index int, memory []byte) error {
	return cl.CallExtension(u.Platform, "clSetKernelArgMemPointerINTEL", cl.Word(k), cl.Word(index), cl.Slice(memory))
}

// Memcpy is clEnqueueMemcpyINTEL, of as many bytes as the longer slice has if the other is nil, and else as the shorter.
// The caller keeps Go memory alive until a copy that does not block has ended.
func (u USM) Memcpy(q cl.Queue, blocking bool, dst, src []byte, wait []cl.Event, event *cl.Event) error {
	size, block := min(len(dst), len(src)), 0
	if dst == nil || src == nil {
		size = max(len(dst), len(src))
	}
	if blocking {
		block = 1
	}
	return enqueue(u.Platform, "clEnqueueMemcpyINTEL", wait, event, cl.Word(q), cl.Word(block), cl.Slice(dst), cl.Slice(src), cl.Word(size))
}

// Fill is clEnqueueMemFillINTEL.
func (u USM) Fill(q cl.Queue, memory, pattern []byte, wait []cl.Event, event *cl.Event) error {
	return enqueue(u.Platform, "clEnqueueMemFillINTEL", wait, event, cl.Word(q), cl.Slice(memory), cl.Slice(pattern),
		cl.Word(len(pattern)), cl.Word(len(memory)))
}

// Migrate is clEnqueueMigrateMemINTEL.
func (u USM) Migrate(q cl.Queue, memory []byte, flags cl.MigrationFlags, wait []cl.Event, event *cl.Event) error {
	return enqueue(u.Platform, "clEnqueueMigrateMemINTEL", wait, event, cl.Word(q), cl.Slice(memory), cl.Word(len(memory)), cl.Word(flags))
}
