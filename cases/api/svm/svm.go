// Package svm holds the cases of shared virtual memory.
package svm

import (
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const (
	items     = 256
	groupSize = 16
)

func launch(t *utest.T, n int) { utest.NDRange(t, utest.Range{n}, utest.Range{groupSize}) }

func init() { utest.RegisterLazily(registerSvm, "api/svm") }

func registerSvm() {
	for grain, flags := range map[string]cl.MemFlag{
		"coarse": cl.MemReadWrite, "fine": cl.MemReadWrite | cl.MemSVMFineGrainBuffer,
	} {
		for name, check := range map[string]func(*utest.T, cl.MemFlag){
			"kernel": svmKernel, "inner_pointer": svmInnerPointer, "addresses": svmAddresses, "linked_lists": svmLists,
			"memcpy": svmMemcpy, "fill": svmFill, "buffer": svmBuffer, "migrate": svmMigrate, "alignment": svmAlignment,
		} {
			utest.Register("api/svm/"+grain+"/"+name, func(t *utest.T) { check(t, flags) }, utest.Group("api/svm"))
		}
	}
	utest.Register("api/svm/fine/unmapped", svmUnmapped, utest.Group("api/svm"))
	utest.Register("api/svm/system", svmSystem)
	utest.Register("api/svm/errors", svmErrors)
	utest.Register("api/svm/atomics", svmAtomics, utest.Needs(utest.Feature("__opencl_c_atomic_scope_all_devices")))
}

// scramble launches the kernel of that name on memory that set makes its argument, and does the same to model.
func scramble(t *utest.T, model []uint32, set func()) {
	key := t.Rand().Uint32()
	utest.CreateKernelFromFile(t, "opencl2/svm", "scramble")
	set()
	utest.SetArg(t, 1, key)
	launch(t, len(model))
	for i := range model {
		model[i] = model[i]*3 + key + uint32(i)
	}
}

func atPointer(t *utest.T, memory []uint32) func() {
	return func() { utest.Call(t, cl.SetKernelArgSVMPointer(t.Kernel(), 0, memory)) }
}

// shared returns new shared memory, not mapped, with its addresses and a model of its contents.
func shared(t *utest.T, flags cl.MemFlag, n int) (svm *utest.SVM[uint32], memory, model []uint32) {
	model = batch.Words(t, n)
	svm = utest.CreateSVM(t, flags, model)
	defer utest.UnmapSVM(t, svm)
	return svm, utest.MapSVM(t, svm), model
}

func checkSVM[E any](t *utest.T, what string, svm *utest.SVM[E], want []E) {
	utest.Compare(t, what, utest.MapSVM(t, svm), want)
	utest.UnmapSVM(t, svm)
}

// svmKernel has the host and a kernel take turns.
func svmKernel(t *utest.T, flags cl.MemFlag) {
	svm, _, model := shared(t, flags, items)
	for round := range 3 {
		scramble(t, model, func() { utest.SetArg(t, 0, svm) })
		memory := utest.MapSVM(t, svm)
		utest.Compare(t, fmt.Sprint("the memory in round ", round), memory, model)
		model[round] = t.Rand().Uint32()
		memory[round] = model[round]
		utest.UnmapSVM(t, svm)
	}
}

func svmInnerPointer(t *utest.T, flags cl.MemFlag) {
	const offset = 37
	svm, memory, model := shared(t, flags, items+2*offset)
	scramble(t, model[offset:][:items], atPointer(t, memory[offset:]))
	checkSVM(t, "the memory", svm, model)
}

func address[E any](memory []E) uint64 { return uint64(cl.Slice(memory).Value()) }

var pointers64 = utest.Condition("64-bit addresses", func(c *cl.Caps) bool { return c.AddressBits == 64 })

func svmAddresses(t *utest.T, flags cl.MemFlag) {
	utest.Require(t, pointers64, utest.Int64)
	svm, memory, _ := shared(t, flags, items)
	want := lo.Times(items, func(i int) uint64 { return address(memory[i:]) })
	out := utest.CreateOutput(t, want)
	utest.CreateKernelFromFile(t, "opencl2/svm", "addresses")
	utest.SetArgs(t, svm, out)
	launch(t, items)
	utest.CheckBuffer(t, "the addresses that a kernel sees", out, want)
}

type node struct{ Next, Value uint64 }

// svmLists has a kernel follow and rewrite the host's pointers, into an allocation that is not an argument.
func svmLists(t *utest.T, flags cl.MemFlag) {
	utest.Require(t, pointers64, utest.Int64)
	const lists = 2 * groupSize
	headMemory, nodeMemory := utest.CreateSVM(t, flags, make([]node, lists)), utest.CreateSVM(t, flags, make([]node, items))
	heads, nodes := utest.MapSVM(t, headMemory), utest.MapSVM(t, nodeMemory)
	wantHeads, wantNodes, folded := make([]node, lists), make([]node, items), make([]uint64, lists)
	tails := lo.Times(lists, func(i int) *node { return &heads[i] })
	for _, i := range t.Rand().Perm(items) {
		list, value := t.Rand().IntN(lists), t.Rand().Uint64()
		nodes[i], tails[list].Next, tails[list] = node{Value: value}, address(nodes[i:]), &nodes[i]
		wantNodes[i], wantHeads[list].Next = node{wantHeads[list].Next, value}, address(nodes[i:])
		folded[list] = folded[list]*31 + value
	}
	utest.UnmapSVM(t, headMemory)
	utest.UnmapSVM(t, nodeMemory)

	out := utest.CreateOutput(t, folded)
	utest.CreateKernelFromFile(t, "opencl2/svm", "reverse")
	utest.SetArgs(t, headMemory, out)
	utest.Call(t, cl.SetKernelExecInfo(t.Kernel(), cl.KernelExecInfoSVMPtrs, []uint64{address(nodes)}))
	launch(t, lists)
	utest.CheckBuffer(t, "the folded lists", out, folded)
	checkSVM(t, "the heads", headMemory, wantHeads)
	checkSVM(t, "the nodes", nodeMemory, wantNodes)
}

// Fine-grained memory needs no mapping: the end of a command is enough.
func svmUnmapped(t *utest.T) {
	svm, memory, _ := shared(t, cl.MemReadWrite|cl.MemSVMFineGrainBuffer, items)
	utest.Finish(t)
	model := batch.Words(t, items)
	copy(memory, model)
	scramble(t, model, func() { utest.SetArg(t, 0, svm) })
	utest.Finish(t)
	utest.Compare(t, "the memory before any mapping", memory, model)
	checkSVM(t, "the mapped memory", svm, model)
}

func svmSystem(t *utest.T) {
	utest.Require(t, utest.Version(2, 0))
	if utest.Must(cl.Info(t.Device(), cl.DeviceSVMCapabilities))&cl.DeviceSVMFineGrainSystem == 0 {
		t.Skipf("needs fine-grained system shared virtual memory")
	}
	memory := batch.Words(t, items)
	var pinner runtime.Pinner
	pinner.Pin(&memory[0])
	t.Cleanup(pinner.Unpin)
	model := slices.Clone(memory)
	scramble(t, model, atPointer(t, memory))
	utest.Finish(t)
	utest.Compare(t, "the host's own memory", memory, model)
}

// svmAtomics has the host and a kernel add to the same counters. Neither waits for the other, since nothing promises
// that they run at once.
func svmAtomics(t *utest.T) {
	const rounds, hostRounds = 256, 100000
	svm, counters, want := shared(t, cl.MemReadWrite|cl.MemSVMFineGrainBuffer|cl.MemSVMAtomics, 4)
	utest.KernelInit(t, "opencl2/svm_atomic", "count", t.Caps().Std())
	utest.SetArgs(t, svm, uint32(rounds))
	utest.Finish(t)
	launch(t, items)
	utest.Flush(t)
	for i := range 4 * hostRounds {
		atomic.AddUint32(&counters[i%4], 1)
	}
	for i := range want {
		want[i] += items*rounds/4 + hostRounds
	}
	checkSVM(t, "the counters", svm, want)
}
