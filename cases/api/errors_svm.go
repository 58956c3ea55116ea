package api

import (
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// An svmBlock is the shared virtual memory of one call, and what the call has left of it.
type svmBlock struct {
	memory        []byte
	mapped, freed bool
}

func svmPointer(s *callObjects) cl.Arg {
	if s.svm.memory == nil {
		q := s.queue() // which is then released after the memory
		s.svm.memory = allocateSVM(s.t, page)
		s.t.Cleanup(func() {
			// The specification does not say what becomes of a map whose unmap has been refused.
			if s.svm.mapped && cl.EnqueueSVMUnmap(q, s.svm.memory, nil, nil) == nil {
				utest.Call(s.t, cl.Finish(q))
			}
			if !s.svm.freed {
				utest.Call(s.t, cl.SVMFree(s.t.Context(), s.svm.memory))
			}
		})
	}
	return cl.Slice(s.svm.memory)
}

func svmPointers(s *callObjects) cl.Arg { return cl.Slice([]uintptr{svmPointer(s).Value()}) }

func mappedSVM(s *callObjects) cl.Arg {
	pointer := svmPointer(s)
	utest.Call(s.t, cl.EnqueueSVMMap(s.queue(), true, cl.MapRead, s.svm.memory, nil, nil))
	s.svm.mapped = true
	return pointer
}

// follow notes what a command that has succeeded does to the memory.
func (b *svmBlock) follow(command cl.CommandType) {
	switch command {
	case cl.CommandSVMMap, cl.CommandSVMUnmap:
		b.mapped = command == cl.CommandSVMMap
	case cl.CommandSVMFree:
		b.freed = true
	}
}

var (
	since20 = []utest.Requirement{openCL20}
	since21 = []utest.Requirement{openCL21}
	since30 = []utest.Requirement{openCL30}
	withSVM = []string{sharedMemory}
)

var svmCommands = []entryPoint{
	{
		name: "clEnqueueSVMMemcpy", command: cl.CommandSVMMemcpy, needs: since20, skips: withSVM,
		parameters: "command_queue blocking ptr svm_ptr size", valid: with{"svm_ptr": svmPointer},
		flaws: []flaw{nullPtr},
	},
	{
		name: "clEnqueueSVMMemFill", command: cl.CommandSVMMemfill, needs: since20, skips: withSVM,
		parameters: "command_queue svm_ptr ptr pattern_size size", valid: with{"svm_ptr": svmPointer, "pattern_size": word(4)},
		flaws: []flaw{
			invalidValue("null_pattern", with{"ptr": null}),
			invalidValue("pattern_size_0", with{"pattern_size": word(0)}),
			invalidValue("pattern_size_256", with{"pattern_size": word(256), "size": word(256)}),
		},
	},
	{
		name: "clEnqueueSVMMap", command: cl.CommandSVMMap, needs: since20, skips: withSVM,
		parameters: "command_queue blocking flags svm_ptr size", valid: with{"svm_ptr": svmPointer, "flags": word(cl.MapRead)},
		flaws: []flaw{invalidValue("size_0", with{"size": word(0)})},
	},
	{
		name: "clEnqueueSVMUnmap", command: cl.CommandSVMUnmap, needs: since20, skips: withSVM,
		parameters: "command_queue svm_ptr", valid: with{"svm_ptr": mappedSVM},
	},
	{
		// Before OpenCL 3.0 its event need not have profiling times, nor that of a migration this type.
		name: "clEnqueueSVMFree", command: cl.CommandSVMFree, needs: since30, skips: withSVM,
		parameters: "command_queue count svm_pointers pfn_notify user_data", valid: with{"svm_pointers": svmPointers},
		flaws: []flaw{invalidValue("count_without_pointers", with{"svm_pointers": requiringSVM(null)})},
	},
	{
		name: "clEnqueueSVMMigrateMem", command: cl.CommandSVMMigrateMem, needs: since30, skips: withSVM,
		parameters: "command_queue count svm_pointers sizes flags", valid: with{"svm_pointers": svmPointers, "sizes": null},
		flaws: []flaw{
			invalidValue("count_0", with{"count": word(0)}),
			invalidValue("unknown_flag", with{"flags": word(unknownBit)}),
			invalidValue("range_past_the_allocation", with{"sizes": list(2 * page)}),
		},
	},
}

func requiringSVM(a argument) argument {
	return func(s *callObjects) cl.Arg {
		svmPointer(s)
		return a(s)
	}
}

var svmCalls = []entryPoint{
	{
		name: "clSetKernelArgSVMPointer", needs: since20, skips: withSVM,
		parameters: "kernel index svm_ptr", valid: with{"index": null, "svm_ptr": svmPointer},
		flaws: []flaw{bad("index_past_end", with{"index": word(3)}, cl.InvalidArgIndex)},
	},
	{
		name: "clSetKernelExecInfo", needs: since20, skips: withSVM, parameters: "kernel param_name size pointers",
		valid: with{"param_name": word(cl.KernelExecInfoSVMPtrs), "size": word(icd.SizeOf[uintptr]()), "pointers": svmPointers},
		flaws: []flaw{
			invalidValue("unknown_property", with{"param_name": word(unknownName)}),
			invalidValue("size_without_value", with{"pointers": requiringSVM(null)}),
		},
	},
}
