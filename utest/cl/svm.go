package cl

import "github.com/oclutest/oclutest/internal/core/icd"

// SVMAlloc is clSVMAlloc. It returns nil, and no error, where the driver refuses.
func SVMAlloc(c Context, flags MemFlag, size, alignment int) ([]byte, error) {
	address, err := icd.Call("clSVMAlloc", Word(c), Word(flags), Word(size), Word(alignment))
	return icd.Memory[byte](address, size), failure("clSVMAlloc", Success, err)
}

// SVMFree is clSVMFree.
func SVMFree[E any](c Context, memory []E) error {
	_, err := icd.Call("clSVMFree", Word(c), Slice(memory))
	return failure("clSVMFree", Success, err)
}

// SetKernelArgSVMPointer is clSetKernelArgSVMPointer.
func SetKernelArgSVMPointer[E any](k Kernel, index int, memory []E) error {
	return Call("clSetKernelArgSVMPointer", Word(k), Word(index), Slice(memory))
}

// EnqueueSVMMap is clEnqueueSVMMap.
func EnqueueSVMMap[E any](q Queue, blocking bool, flags MapFlags, memory []E, wait []Event, event *Event) error {
	return enqueue("clEnqueueSVMMap", wait, event, Word(q), boolean(blocking), Word(flags), Slice(memory),
		byteSize(memory))
}

// EnqueueSVMUnmap is clEnqueueSVMUnmap.
func EnqueueSVMUnmap[E any](q Queue, memory []E, wait []Event, event *Event) error {
	return enqueue("clEnqueueSVMUnmap", wait, event, Word(q), Slice(memory))
}

// EnqueueSVMMemcpy is clEnqueueSVMMemcpy. Like copy, it stops at the end of the shorter slice.
func EnqueueSVMMemcpy[E any](q Queue, blocking bool, dst, src []E, wait []Event, event *Event) error {
	return enqueue("clEnqueueSVMMemcpy", wait, event, Word(q), boolean(blocking), hostData(q, blocking, dst),
		hostData(q, blocking, src), byteSize(src[:min(len(src), len(dst))]))
}

// EnqueueSVMMemFill is clEnqueueSVMMemFill.
func EnqueueSVMMemFill[E, P any](q Queue, memory []E, pattern []P, wait []Event, event *Event) error {
	return enqueue("clEnqueueSVMMemFill", wait, event, Word(q), Slice(memory), Slice(pattern), byteSize(pattern),
		byteSize(memory))
}

func regions(memory [][]byte) (addresses []uintptr, sizes []int) {
	for _, m := range memory {
		addresses, sizes = append(addresses, Slice(m).Value()), append(sizes, len(m))
	}
	return addresses, sizes
}

// EnqueueSVMMigrateMem is clEnqueueSVMMigrateMem.
func EnqueueSVMMigrateMem(q Queue, memory [][]byte, flags MigrationFlags, wait []Event, event *Event) error {
	addresses, sizes := regions(memory)
	return enqueue("clEnqueueSVMMigrateMem", wait, event, Word(q), Word(len(memory)), Slice(addresses),
		Slice(sizes), Word(flags))
}

// EnqueueSVMFree is clEnqueueSVMFree.
func EnqueueSVMFree(q Queue, memory [][]byte, wait []Event, event *Event) error {
	addresses, _ := regions(memory)
	return enqueue("clEnqueueSVMFree", wait, event, Word(q), Word(len(memory)), Slice(addresses), Arg{}, Arg{})
}
