package extension

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/cases/internal/query"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// The cases give a kernel the host's pointers.
var pointers64 = utest.Condition("64-bit addresses", func(c *cl.Caps) bool { return c.AddressBits == 64 })

// A memoryKind is one of the three kinds of unified shared memory.
type memoryKind struct {
	name     string
	typ      clext.MemoryType
	indirect cl.ExecInfo
}

var memoryKinds = [...]memoryKind{
	{"host", clext.HostMemory, clext.IndirectHostAccess},
	{"device", clext.DeviceMemory, clext.IndirectDeviceAccess},
	{"shared", clext.SharedMemory, clext.IndirectSharedAccess},
}

func registerUSM() {
	for _, kind := range memoryKinds {
		add := func(name string, check func(allocator), needs ...utest.Requirement) {
			register("usm/"+kind.name+"/"+name, func(t *utest.T) { check(newAllocator(t, kind)) }, append(needs, utest.Extension(clext.USMName))...)
		}
		add("kernel", allocator.kernel)
		add("indirect", allocator.indirectAccess, pointers64)
		add("memcpy", allocator.memcpy)
		add("fill", allocator.fill)
		add("events", allocator.events)
		add("blocking_free", allocator.blockingFree)
		add("blocking_free_inner", allocator.blockingFreeInner)
		add("alignment", allocator.alignment)
		add("info", allocator.info)
		add("errors", allocator.errors)
		if kind.typ != clext.DeviceMemory {
			add("host_access", allocator.hostAccess)
		}
		if kind.typ == clext.SharedMemory {
			add("migrate", allocator.migrate)
		}
	}
}

// An allocator makes one kind of memory for a case.
type allocator struct {
	clext.USM
	memoryKind
	t *utest.T
}

func newAllocator(t *utest.T, kind memoryKind) allocator {
	if !utest.Must(clext.USMLimitsOf(t.Device(), t.Caps())).Has(kind.typ) {
		t.Skipf("needs %s allocations", kind.name)
	}
	return allocator{clext.USM{Platform: t.Platform(), Context: t.Context(), Device: t.Device()}, kind, t}
}

// keep frees an allocation when the case ends.
func (a allocator) keep(memory []byte) []byte {
	a.t.Cleanup(func() {
		utest.Finish(a.t) // clMemFreeINTEL waits for nothing
		utest.Call(a.t, a.Free(memory))
	})
	return memory
}

// An allocation has a model of what it should hold.
type allocation struct {
	memory []byte
	model  []uint32
}

func (a allocator) alloc(words int) allocation {
	m := allocation{a.keep(utest.Must(a.Alloc(a.typ, nil, 4*words, 0))), batch.Words(a.t, words)}
	utest.Call(a.t, a.Memcpy(a.t.Queue(), true, m.memory, bytesOf(m.model), nil, nil))
	return m
}

func (a allocator) check(what string, m allocation) {
	a.t.Helper()
	got := make([]uint32, len(m.model))
	utest.Call(a.t, a.Memcpy(a.t.Queue(), true, bytesOf(got), m.memory, nil, nil))
	utest.Compare(a.t, what, got, m.model)
}

// advance launches that kernel on the words from an offset on.
func (a allocator) advance(m allocation, offset int, options ...utest.LaunchOption) {
	t, key := a.t, a.t.Rand().Uint32()
	utest.CreateKernel(t, "api/advance")
	utest.Call(t, a.SetKernelArg(t.Kernel(), 0, m.memory[4*offset:]))
	utest.SetArg(t, 1, key)
	utest.NDRange(t, utest.Range{items}, nil, options...)
	batch.Advance(m.model[offset:][:items], key)
}

func (a allocator) kernel() {
	const inner = 37
	m := a.alloc(items + 2*inner)
	a.advance(m, 0)
	a.check("the memory", m)
	a.advance(m, inner)
	a.check("the memory after a launch on a pointer into it", m)
}

func (a allocator) hostAccess() {
	m := a.alloc(items)
	for round := range 3 {
		copy(m.model[round:], batch.Words(a.t, items/2))
		copy(m.memory, bytesOf(m.model))
		a.advance(m, 0)
		utest.Finish(a.t)
		utest.Compare(a.t, fmt.Sprint("what the host sees in round ", round), utest.View[uint32](m.memory), m.model)
	}
}

// launchIndirectly has a kernel advance the words at an address, which it reads from a buffer. declare tells the driver.
func launchIndirectly(t *utest.T, address uint64, model []uint32, declare func(cl.Kernel) error) {
	key := t.Rand().Uint32()
	utest.CreateKernelFromFile(t, kernels, "advance_at")
	utest.SetArgs(t, utest.CreateBufferFrom(t, cl.MemReadOnly, []uint64{address}).Mem(), key)
	utest.Call(t, declare(t.Kernel()))
	utest.NDRange(t, utest.Range{len(model)}, nil)
	batch.Advance(model, key)
}

func (a allocator) indirectAccess() {
	try := func(part string, declare func(cl.Kernel, uintptr) error) {
		a.t.IndependentPart(part, func() {
			m := a.alloc(items)
			address := hostapi.AddressOf(m.memory)
			launchIndirectly(a.t, uint64(address), m.model, func(k cl.Kernel) error { return declare(k, address) })
			a.check("the memory", m)
		})
	}
	try("listed", func(k cl.Kernel, address uintptr) error {
		return cl.SetKernelExecInfo(k, clext.USMPointers, []uintptr{address})
	})
	try("whole_kind", func(k cl.Kernel, _ uintptr) error { return cl.SetKernelExecInfo(k, a.indirect, []uint32{1}) })
}

func (a allocator) memcpy() {
	t := a.t
	between := func(dst allocation, dstOffset int, src allocation, srcOffset, size int) {
		utest.Call(t, a.Memcpy(t.Queue(), false, dst.memory[dstOffset:], src.memory[srcOffset:][:size], nil, nil))
		copy(bytesOf(dst.model)[dstOffset:], bytesOf(src.model)[srcOffset:][:size])
	}
	t.IndependentPart("within", func() {
		m := a.alloc(items)
		between(m, 601, m, 3, 333)
		a.check("the memory", m)
	})
	t.IndependentPart("plain_memory", func() {
		m, host := a.alloc(items), bytesOf(batch.Words(t, 50))
		utest.Call(t, a.Memcpy(t.Queue(), true, m.memory[7:], host[1:], nil, nil))
		copy(bytesOf(m.model)[7:], host[1:])
		utest.Call(t, a.Memcpy(t.Queue(), true, host, m.memory[101:], nil, nil))
		utest.Compare(t, "the copy to the host", host, bytesOf(m.model)[101:][:len(host)])
		a.check("the memory", m)
	})
	for _, kind := range memoryKinds {
		t.IndependentPart("to_"+kind.name, func() {
			src, dst := a.alloc(items), newAllocator(t, kind).alloc(items)
			between(dst, 41, src, 13, 701)
			a.check("the destination", dst)
			a.check("the source", src)
		})
	}
}

func (a allocator) fill() {
	m := a.alloc(items)
	for size := 1; size <= batch.LargestType(a.t); size *= 2 {
		pattern := bytesOf(batch.Words(a.t, 32))[:size]
		utest.Call(a.t, a.Fill(a.t.Queue(), m.memory[size:6*size], pattern, nil, nil))
		copy(bytesOf(m.model)[size:], slices.Repeat(pattern, 5))
		clear(pattern) // the call has made its copy
		a.check(fmt.Sprintf("the memory after a fill with %d bytes", size), m)
	}
}

// events holds a fill and a copy back on a second queue, while the first changes their memory.
func (a allocator) events() {
	t := a.t
	src, dst, pattern := a.alloc(items), a.alloc(items), batch.Words(t, 1)
	queue, gate := utest.Own(t, utest.Must(cl.CreateCommandQueue(t.Context(), t.Device(), 0))), utest.CreateUserEvent(t)
	var filled, copied cl.Event
	utest.Call(t, a.Fill(queue, src.memory[:4*10], bytesOf(pattern), []cl.Event{gate}, &filled))
	utest.Own(t, filled)
	utest.Call(t, a.Memcpy(queue, false, dst.memory, src.memory, []cl.Event{filled}, &copied))
	utest.Own(t, copied)
	utest.Call(t, cl.Flush(queue))
	a.advance(src, 0)
	utest.Finish(t)
	utest.SetUserEventStatus(t, gate, cl.Complete)
	utest.Call(t, cl.WaitForEvents(copied))
	copy(src.model, slices.Repeat(pattern, 10))
	copy(dst.model, src.model)
	a.check("the destination", dst)
	query.Answers(t, "CL_EVENT_COMMAND_TYPE/fill", filled, cl.EventCommandType, clext.CommandMemFill)
	query.Answers(t, "CL_EVENT_COMMAND_TYPE/memcpy", copied, cl.EventCommandType, clext.CommandMemcpy)
}

// blockingFree frees the source of a copy that another thread lets start a little later.
func (a allocator) blockingFree() {
	t := a.t
	src, dst := allocation{utest.Must(a.Alloc(a.typ, nil, 4*items, 0)), batch.Words(t, items)}, a.alloc(items)
	utest.Call(t, a.Memcpy(t.Queue(), true, src.memory, bytesOf(src.model), nil, nil))
	gate := utest.CreateUserEvent(t)
	a.advance(src, 0, utest.After(gate))
	utest.Call(t, a.Memcpy(t.Queue(), false, dst.memory, src.memory, nil, nil))
	utest.Flush(t)
	t.Parallel(2, func(thread int) {
		if thread == 0 {
			utest.Call(t, a.BlockingFree(src.memory))
			return
		}
		time.Sleep(30 * time.Millisecond)
		utest.SetUserEventStatus(t, gate, cl.Complete)
	})
	copy(dst.model, src.model)
	a.check("the copy of the freed memory", dst)
}

// blockingFreeInner frees the source of a copy that is held back, and whose pointer is not the allocation's start.
func (a allocator) blockingFreeInner() {
	const inner = 37
	t := a.t
	src, dst := allocation{utest.Must(a.Alloc(a.typ, nil, 4*items, 0)), batch.Words(t, items)}, a.alloc(items)
	utest.Call(t, a.Memcpy(t.Queue(), true, src.memory, bytesOf(src.model), nil, nil))
	gate := utest.CreateUserEvent(t)
	utest.Call(t, a.Memcpy(t.Queue(), false, dst.memory, src.memory[4*inner:], []cl.Event{gate}, nil))
	utest.Flush(t)
	freeing, freed := make(chan struct{}), make(chan struct{})
	t.Parallel(2, func(thread int) {
		if thread == 0 {
			defer close(freed)
			close(freeing)
			utest.Call(t, a.BlockingFree(src.memory))
			return
		}
		<-freeing
		select {
		case <-freed:
			t.Errorf("clMemBlockingFreeINTEL has returned before a copy from the allocation could start")
		case <-time.After(100 * time.Millisecond):
		}
		utest.SetUserEventStatus(t, gate, cl.Complete)
	})
	copy(dst.model, src.model[inner:])
	a.check("the copy of the freed memory", dst)
}

func (a allocator) migrate() {
	t, m := a.t, a.alloc(items)
	a.advance(m, 0)
	var event cl.Event
	utest.Call(t, a.Migrate(t.Queue(), m.memory, cl.MigrateMemObjectHost, nil, &event))
	utest.Call(t, cl.WaitForEvents(utest.Own(t, event)))
	utest.Compare(t, "what the host sees", utest.View[uint32](m.memory), m.model)
	query.Answers(t, "CL_EVENT_COMMAND_TYPE", event, cl.EventCommandType, clext.CommandMigrateMem)
	a.advance(m, 0)
	a.check("the memory after another launch", m)
}

func (a allocator) alignment() {
	largest := batch.LargestType(a.t)
	for alignment := 0; alignment <= largest; alignment = max(1, 2*alignment) {
		for range 4 { // one may be aligned by chance
			address := hostapi.AddressOf(a.keep(utest.Must(a.Alloc(a.typ, nil, 24, alignment))))
			utest.Assertf(a.t, address%uintptr(cmp.Or(alignment, largest)) == 0, "the address is %#x for an alignment of %d", address, alignment)
		}
	}
}

func (a allocator) info() {
	const size = 1000
	t, device := a.t, a.Device
	if a.typ == clext.HostMemory {
		device = 0
	}
	describes := func(where string, at []byte, typ clext.MemoryType, base uintptr, size int, device cl.Device) {
		query.Answers(t, "CL_MEM_ALLOC_TYPE_INTEL/"+where, a.Object(at), clext.AllocationType, typ)
		query.Answers(t, "CL_MEM_ALLOC_BASE_PTR_INTEL/"+where, a.Object(at), clext.AllocationBase, base)
		query.Answers(t, "CL_MEM_ALLOC_SIZE_INTEL/"+where, a.Object(at), clext.AllocationSize, size)
		query.Answers(t, "CL_MEM_ALLOC_DEVICE_INTEL/"+where, a.Object(at), clext.AllocationDevice, device)
		query.Answers(t, "CL_MEM_ALLOC_FLAGS_INTEL/"+where, a.Object(at), clext.AllocationFlags, 0)
	}
	memory := a.keep(utest.Must(a.Alloc(a.typ, nil, size, 0)))
	describes("start", memory, a.typ, hostapi.AddressOf(memory), size, device)
	describes("last_byte", memory[size-1:], a.typ, hostapi.AddressOf(memory), size, device)
	plain := make([]byte, size)
	describes("plain_memory", plain, clext.UnknownMemory, 0, 0, 0)
	t.Part("CL_MEM_ALLOC_FLAGS_INTEL/given", func() {
		flagged := a.keep(utest.Must(a.Alloc(a.typ, []uint64{clext.AllocFlags, clext.WriteCombined}, size, 0)))
		utest.Equal(t, "the flags", query.Ask(t, a.Object(flagged), clext.AllocationFlags), clext.WriteCombined)
	})
}
