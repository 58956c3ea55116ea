package utest

import (
	"bytes"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest/cl"
)

// CreatePipe creates a pipe with room for so many packets of type E. It skips the case on a device without pipes.
func CreatePipe[E any](t *T, packets int) cl.Mem {
	Require(t, Feature("__opencl_c_pipes"))
	return Own(t, Must(cl.CreatePipe(t.Context(), 0, layoutOf[E]().Size, packets)))
}

// SVM is shared virtual memory that holds elements of type E. [SetArg] takes it for a __global pointer.
type SVM[E any] struct {
	memory []byte
	coarse bool
	mapped bool
	known  []byte // in a self-check, what the host last knew the memory to hold
}

// CreateSVM allocates shared virtual memory, with a copy of data in it, until the case ends. It skips the case on a
// device that lacks the kind which the flags ask for: coarse-grained, [cl.MemSVMFineGrainBuffer] or
// [cl.MemSVMAtomics].
func CreateSVM[E any](t *T, flags cl.MemFlag, data []E) *SVM[E] {
	var has cl.SVMCapabilities
	if t.Has(Version(2, 0)) {
		has = Must(cl.Info(t.Device(), cl.DeviceSVMCapabilities))
	}
	switch {
	case has&cl.DeviceSVMCoarseGrainBuffer == 0:
		t.Skipf("needs shared virtual memory")
	case flags&cl.MemSVMFineGrainBuffer != 0 && has&cl.DeviceSVMFineGrainBuffer == 0:
		t.Skipf("needs fine-grained shared virtual memory")
	case flags&cl.MemSVMAtomics != 0 && has&cl.DeviceSVMAtomics == 0:
		t.Skipf("needs atomics in shared virtual memory")
	}
	size := len(data) * layoutOf[E]().Size
	if size == 0 {
		harness.Stopf("shared virtual memory cannot be empty")
	}
	t.harness().RequireAllocation("shared virtual memory", size)
	s := &SVM[E]{memory: Must(cl.SVMAlloc(t.Context(), flags, size, 0)), coarse: flags&cl.MemSVMFineGrainBuffer == 0}
	if s.memory == nil {
		t.Fatalf("clSVMAlloc returned null for %d bytes", size)
	}
	t.Cleanup(func() {
		t.harness().ReportCleanupError(s.unmap(t))
		t.harness().ReportCleanupError(cl.Finish(t.Queue())) // clSVMFree waits for nothing
		t.harness().ReportCleanupError(cl.SVMFree(t.Context(), s.memory))
	})
	s.mapAs(t, cl.MapWrite)
	copy(s.memory, View[byte](data))
	UnmapSVM(t, s)
	return s
}

func (*SVM[E]) layout() *cltype.Layout { return layoutOf[E]() }

func (s *SVM[E]) mapAs(t *T, flags cl.MapFlags) {
	Call(t, cl.EnqueueSVMMap(t.Queue(), true, flags, s.memory, nil, nil))
	s.setMapped(t, true)
}

// setMapped also has a launch refuse coarse-grained memory that the host still holds.
func (s *SVM[E]) setMapped(t *T, mapped bool) {
	s.mapped = mapped
	t.harness().SetMapped(cl.Mem(cl.Slice(s.memory).Value()), mapped && s.coarse)
}

func (s *SVM[E]) unmap(t *T) error {
	if !s.mapped {
		return nil
	}
	s.setMapped(t, false)
	if t.harness().InSelfCheck() {
		s.known = bytes.Clone(s.memory)
	}
	return cl.EnqueueSVMUnmap(t.Queue(), s.memory, nil, nil)
}

func (s *SVM[E]) created() *SVM[E] {
	if s == nil || s.memory == nil {
		harness.Stopf("the shared virtual memory has not been created")
	}
	return s
}

func (s *SVM[E]) setArg(kernel cl.Kernel, index int) error {
	return cl.SetKernelArgSVMPointer(kernel, index, s.created().memory)
}

// MapSVM waits for the queue and returns the memory, to read and to write, at the address that a kernel sees.
func MapSVM[E any](t *T, s *SVM[E]) []E {
	if s.created().mapped {
		Finish(t) // a kernel may be using fine-grained memory
	} else {
		s.mapAs(t, cl.MapRead|cl.MapWrite)
		t.harness().InjectFault(layoutOf[E](), s.memory, s.known, nil)
	}
	return View[E](s.memory)
}

// UnmapSVM hands the memory back to the device. Coarse-grained memory needs that before a kernel uses it.
func UnmapSVM[E any](t *T, s *SVM[E]) { Call(t, s.created().unmap(t)) }
