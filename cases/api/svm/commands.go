package svm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func svmMemcpy(t *utest.T, flags cl.MemFlag) {
	svm, memory, model := shared(t, flags, items)
	_, other, otherModel := shared(t, flags, items)
	host := batch.Words(t, 40)
	memcpy := func(blocking bool, dst, src []uint32) {
		utest.Call(t, cl.EnqueueSVMMemcpy(t.Queue(), blocking, dst, src, nil, nil))
	}
	memcpy(true, memory[3:], host)
	copy(model[3:], host)
	memcpy(false, memory[101:150], other[7:])
	copy(model[101:150], otherModel[7:])
	memcpy(false, memory[200:], memory[:56])
	copy(model[200:], model[:56])
	memcpy(true, host, memory[90:])
	utest.Compare(t, "the copy to the host", host, model[90:130])
	checkSVM(t, "the memory", svm, model)
}

func svmFill(t *utest.T, flags cl.MemFlag) {
	svm, memory, model := shared(t, flags, items)
	for size := 1; size <= 128; size *= 2 {
		pattern := utest.View[byte](batch.Words(t, 32))[:size]
		utest.Call(t, cl.EnqueueSVMMemFill(t.Queue(), utest.View[byte](memory)[size:6*size], pattern, nil, nil))
		copy(utest.View[byte](model)[size:], slices.Repeat(pattern, 5))
		clear(pattern) // the call has made its copy
		checkSVM(t, fmt.Sprintf("the memory after a fill with %d bytes", size), svm, model)
	}
}

// svmBuffer makes a buffer whose storage is the shared memory.
func svmBuffer(t *utest.T, flags cl.MemFlag) {
	svm, memory, model := shared(t, flags, items)
	buffer := utest.Own(t, utest.Must(cl.CreateBuffer(t.Context(), cl.MemUseHostPtr, 4*items, utest.View[byte](memory))))
	t.Part("uses_svm_pointer", func() {
		utest.Equal(t, "CL_MEM_USES_SVM_POINTER", utest.Must(cl.Info(buffer, cl.MemUsesSVMPointer)), true)
	})
	scramble(t, model, func() { utest.SetArg(t, 0, buffer) })
	checkSVM(t, "the memory", svm, model)
}

func svmMigrate(t *utest.T, flags cl.MemFlag) {
	utest.Require(t, utest.Version(2, 1))
	svm, memory, model := shared(t, flags, items)
	for _, to := range []cl.MigrationFlags{0, cl.MigrateMemObjectHost} {
		utest.Call(t, cl.EnqueueSVMMigrateMem(t.Queue(), [][]byte{utest.View[byte](memory)}, to, nil, nil))
		scramble(t, model, func() { utest.SetArg(t, 0, svm) })
	}
	checkSVM(t, "the memory", svm, model)
}

// svmAlignment also frees by a command. The default alignment is that of the largest type: a long16 in the full profile.
func svmAlignment(t *utest.T, flags cl.MemFlag) {
	shared(t, flags, 1)
	largest := lo.Ternary(t.Has(utest.Int64), 128, 64)
	var all [][]byte
	for alignment := 0; alignment <= largest; alignment = max(1, 2*alignment) {
		memory := utest.Must(cl.SVMAlloc(t.Context(), flags, 24, alignment))
		utest.Assertf(t, memory != nil, "clSVMAlloc returned null for an alignment of %d", alignment)
		all = append(all, memory)
		utest.Expectf(t, address(memory)%uint64(cmp.Or(alignment, largest)) == 0,
			"clSVMAlloc returned %#x for an alignment of %d", address(memory), alignment)
	}
	utest.Call(t, cl.EnqueueSVMFree(t.Queue(), all, nil, nil))
	utest.Finish(t)
}

func svmErrors(t *utest.T) {
	_, memory, _ := shared(t, cl.MemReadWrite, items)
	null := func(name string, flags cl.MemFlag, size, alignment int) {
		t.Part(name, func() {
			got := utest.Must(cl.SVMAlloc(t.Context(), flags, size, alignment))
			utest.Expectf(t, address(got) == 0, "clSVMAlloc(flags %#x, size %d, alignment %d) is not null", flags, size, alignment)
		})
	}
	null("odd_alignment", cl.MemReadWrite, 64, 24)
	null("atomics_without_fine_grain", cl.MemReadWrite|cl.MemSVMAtomics, 64, 0)
	null("two_accesses", cl.MemReadOnly|cl.MemWriteOnly, 64, 0)

	q, bytes := t.Queue(), utest.View[byte](memory)
	batch.Refused(t, "memcpy_overlap", cl.EnqueueSVMMemcpy(q, true, memory[4:12], memory[:8], nil, nil), cl.MemCopyOverlap)
	batch.Refused(t, "fill_odd_pattern", cl.EnqueueSVMMemFill(q, bytes[:48], make([]byte, 3), nil, nil), cl.InvalidValue)
	batch.Refused(t, "fill_part_of_a_pattern", cl.EnqueueSVMMemFill(q, bytes[:12], make([]byte, 8), nil, nil), cl.InvalidValue)
	batch.Refused(t, "fill_misaligned", cl.EnqueueSVMMemFill(q, bytes[4:20], make([]byte, 8), nil, nil), cl.InvalidValue)
	batch.Refused(t, "map_null", cl.EnqueueSVMMap(q, true, cl.MapRead, []byte(nil), nil, nil), cl.InvalidValue)
	batch.Refused(t, "unmap_null", cl.EnqueueSVMUnmap(q, []byte(nil), nil, nil), cl.InvalidValue)
}
