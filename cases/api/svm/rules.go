package svm

import (
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/spec"
)

func init() { utest.Describe(descriptions) }

func descriptions() utest.Descriptions {
	shared, wide := spec.API("_shared_virtual_memory"), utest.NamesOf(pointers64, utest.Int64)
	coarse := []string{"shared virtual memory"}
	fine := []string{"shared virtual memory", "fine-grained shared virtual memory"}
	return utest.Descriptions{
		"api/svm":        {Rule: shared, Kernel: utest.KernelFiles("opencl2/svm:scramble")},
		"api/svm/coarse": {Needs: coarse},
		"api/svm/fine":   {Needs: fine},

		"api/svm/*/kernel":        {Checks: "the host and a kernel take turns to change $1-grained shared memory, and each sees the other's stores"},
		"api/svm/*/inner_pointer": {Checks: "a kernel's argument may point into the middle of $1-grained shared memory", Rule: spec.API("clSetKernelArgSVMPointer")},
		"api/svm/*/addresses": {
			Checks: "a kernel sees $1-grained shared memory at the host's addresses", Needs: wide, Kernel: utest.KernelFiles("opencl2/svm:addresses"),
		},
		"api/svm/*/linked_lists": {
			Checks: "a kernel follows and rewrites the host's pointers into $1-grained shared memory that is not an argument",
			Rule:   spec.API("clSetKernelExecInfo"), Needs: wide, Kernel: utest.KernelFiles("opencl2/svm:reverse"),
		},
		"api/svm/*/memcpy": {
			Checks: "clEnqueueSVMMemcpy copies to, from, between and within allocations of $1-grained shared memory",
			Rule:   spec.API("clEnqueueSVMMemcpy"), Kernel: utest.NoKernel(),
		},
		"api/svm/*/fill": {
			Checks: "clEnqueueSVMMemFill repeats a pattern of 1 to 128 bytes over just its range of $1-grained shared memory",
			Rule:   spec.API("clEnqueueSVMMemFill"), Kernel: utest.NoKernel(),
		},
		"api/svm/*/buffer": {
			Checks: "a CL_MEM_USE_HOST_PTR buffer over $1-grained shared memory has that memory as its storage",
			Rule:   spec.API("clCreateBuffer"), Parts: map[string]utest.Topic{"uses_svm_pointer": utest.Query},
		},
		"api/svm/*/migrate": {
			Checks: "clEnqueueSVMMigrateMem, to the device or the host, keeps the contents of $1-grained shared memory",
			Rule:   spec.API("clEnqueueSVMMigrateMem"), Needs: utest.NamesOf(utest.Version(2, 1)),
		},
		"api/svm/*/alignment": {
			Checks: "clSVMAlloc aligns $1-grained memory as asked, or by default to the largest type, and clEnqueueSVMFree takes it",
			Rule:   spec.API("clSVMAlloc"), Kernel: utest.NoKernel(),
		},
		"api/svm/fine/unmapped": {Checks: "the host and a kernel see each other's stores to fine-grained shared memory without a map"},
		"api/svm/system": {
			Checks: "a kernel changes the host's own memory through a plain pointer",
			Needs:  append(utest.NamesOf(utest.Version(2, 0)), "fine-grained system shared virtual memory"),
		},
		"api/svm/errors": {
			Checks: "clSVMAlloc returns null for bad flags or a bad alignment; a copy that overlaps gets CL_MEM_COPY_OVERLAP, and a bad fill or map CL_INVALID_VALUE",
			Topic:  utest.InvalidCall, Needs: coarse, Kernel: utest.NoKernel(),
		},
		"api/svm/atomics": {
			Checks: "the host and a kernel add atomically to the same counters, and no update is lost",
			Rule:   spec.API("_memory_consistency_for_svm_allocations"), Kernel: utest.KernelFiles("opencl2/svm_atomic:count"),
			Needs: append(fine, "atomics in shared virtual memory"),
		},
	}
}
