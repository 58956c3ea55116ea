package cl

import (
	"errors"

	"github.com/oclutest/oclutest/internal/core/icd"
)

// CreateKernel is clCreateKernel.
func CreateKernel(p Program, name string) (Kernel, error) {
	return Create[Kernel]("clCreateKernel", Word(p), String(name))
}

// CreateKernelsInProgram is clCreateKernelsInProgram.
func CreateKernelsInProgram(p Program) ([]Kernel, error) {
	return list[Kernel]("clCreateKernelsInProgram", Word(p))
}

// CloneKernel is clCloneKernel.
func CloneKernel(k Kernel) (Kernel, error) {
	return Create[Kernel]("clCloneKernel", Word(k))
}

// SetKernelArg is clSetKernelArg. The value is a handle, a scalar, a vector or a struct.
func SetKernelArg[V any](k Kernel, index int, value V) error {
	return SetKernelArgBytes(k, index, icd.SizeOf[V](), icd.BytesOf(&value))
}

// SetKernelArgBytes is clSetKernelArg with the size apart. A nil value asks for local memory.
func SetKernelArgBytes(k Kernel, index, size int, value []byte) error {
	return Call("clSetKernelArg", Word(k), Word(index), Word(size), Slice(value))
}

// SetKernelExecInfo is clSetKernelExecInfo.
func SetKernelExecInfo[E any](k Kernel, name ExecInfo, value []E) error {
	return Call("clSetKernelExecInfo", Word(k), Word(name), byteSize(value), Slice(value))
}

// EnqueueNDRangeKernel is clEnqueueNDRangeKernel. The length of global is the number of dimensions; offset and
// local may be nil.
func EnqueueNDRangeKernel(q Queue, k Kernel, offset, global, local []int, wait []Event, event *Event) error {
	if len(offset) != 0 && len(offset) < len(global) || len(local) != 0 && len(local) < len(global) {
		return errors.New("clEnqueueNDRangeKernel: the offset or the local size has too few dimensions")
	}
	return enqueue("clEnqueueNDRangeKernel", wait, event, Word(q), Word(k), Word(len(global)), Slice(offset),
		Slice(global), Slice(local))
}

// EnqueueTask is clEnqueueTask.
func EnqueueTask(q Queue, k Kernel, wait []Event, event *Event) error {
	return enqueue("clEnqueueTask", wait, event, Word(q), Word(k))
}

// EnqueueNativeKernel is clEnqueueNativeKernel. f receives the memory of each buffer.
func EnqueueNativeKernel(q Queue, f func(memory [][]byte), buffers []Mem, wait []Event, event *Event) error {
	sizes := make([]int, len(buffers))
	// The block of arguments is the function's key, then the handles, which the driver replaces with addresses.
	block := make([]uintptr, 1+len(buffers))
	places := make([]*uintptr, len(buffers))
	for i, m := range buffers {
		var err error
		if sizes[i], err = Info(m, MemSize); err != nil {
			return err
		}
		block[1+i], places[i] = uintptr(m), &block[1+i]
	}
	function, key := icd.NativeKernel(func(copied uintptr) {
		memory := make([][]byte, len(sizes))
		for i, address := range icd.Memory[uintptr](copied, len(block))[1:] {
			memory[i] = icd.Memory[byte](address, sizes[i])
		}
		f(memory)
	})
	block[0] = key
	return enqueue("clEnqueueNativeKernel", wait, event, Word(q), function, Slice(block),
		byteSize(block), Word(len(buffers)), Slice(buffers), Slice(places))
}
