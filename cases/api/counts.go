package api

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerCounts, "api") }

// A driver may keep objects in a table of fixed size, or count them in too few bits. These cases have more of each than
// such a table is likely to hold, all alive at once.
func registerCounts() {
	kernel := withKernel(advanceKernel())
	declare("count/buffers", manyBuffers, "clCreateBuffer", "1,100 buffers keep their own contents, through a migration of them all")
	declare("count/sub_buffers", manySubBuffers, "clCreateSubBuffer", "each of 300 sub-buffers of one parent is at its own origin")
	declare("count/maps", manyMaps, "clEnqueueMapBuffer", "300 maps of one buffer are open at once, and each is written back")
	declare("count/svm", manyAllocations, "clEnqueueSVMFree", "300 allocations of shared virtual memory keep their own contents, and one command frees them",
		skipsWithout(sharedMemory))
	declare("count/queues", manyQueues, "clCreateCommandQueue", "a chain of launches runs in order through 300 queues", kernel)
	declare("count/contexts", manyContexts, "clCreateContext", "200 contexts (8 unless the device is a CPU) each have a working queue and buffer",
		utest.Memory(func(*cl.Caps) uint64 { return 1 << 30 }))
	declare("count/kernels", manyKernelObjects, "clCreateKernel", "300 objects of one kernel keep their own arguments", kernel)
	declare("count/commands", manyCommands, "_command_queues", "4,200 commands of several kinds run in order on one queue, with their times in order", kernel)
	declare("count/dependants", manyDependants, "clSetUserEventStatus", "300 commands wait for one user event, and all run after it")
	declare("count/callbacks", manyCallbacks, "clSetEventCallback", "300 callbacks of one event are all called, and one of each of 1,100 events")
	declare("count/destructors", manyDestructors, "clSetMemObjectDestructorCallback", "300 destructor callbacks of a buffer run in reverse order")
	declare("count/references", manyReferences, "clRetainMemObject", "each kind of object lives on after 300 retains and as many releases", kernel)
}

// many is more than a byte counts.
const many = 300

func manyBuffers(t *utest.T) {
	buffers := lo.Times(1100, func(i int) *mirror {
		data := randomBytes(t, 1+i%200)
		m, err := cl.CreateBuffer(t.Context(), cl.MemCopyHostPtr, len(data), data)
		utest.CallOrSkip(t, err)
		return &mirror{mem: utest.Own(t, m), want: data}
	})
	handles := lo.Map(buffers, func(m *mirror, _ int) cl.Mem { return m.mem })
	utest.CallOrSkip(t, cl.EnqueueMigrateMemObjects(t.Queue(), handles, 0, nil, nil))
	for i, m := range buffers {
		m.verify(t, fmt.Sprintf("the creation of all (this is number %d)", i))
	}
}

func manySubBuffers(t *utest.T) {
	stride := t.Caps().BaseAddressAlign
	n := min(many, int(t.Caps().MaxAllocation)/stride)
	parent, source := storage{}.sized(t, n*stride), storage{}.create(t)
	for i, sub := range lo.Times(n, func(i int) *mirror { return parent.window(t, i*stride, 32) }) {
		utest.Equal(t, "CL_MEM_OFFSET", utest.Must(cl.Info(sub.mem, cl.MemOffset)), i*stride)
		copyBetween(t, source, sub, i, 3, 20)
	}
	parent.verify(t, "a copy to each sub-buffer")
}

func manyMaps(t *utest.T) {
	const size = 6
	m := storage{}.create(t)
	maps := lo.Times(many, func(i int) []byte {
		return utest.Must(cl.EnqueueMapBuffer(t.Queue(), m.mem, true, cl.MapRead|cl.MapWrite, i*size, size, nil, nil))
	})
	for _, i := range t.Rand().Perm(many) {
		want := m.want[i*size:][:size]
		utest.Compare(t, fmt.Sprint("map ", i), maps[i], want)
		copy(want, randomBytes(t, size))
		copy(maps[i], want)
		utest.Call(t, cl.EnqueueUnmapMemObject(t.Queue(), m.mem, maps[i], nil, nil))
	}
	m.verify(t, "the last unmap")
}

func manyAllocations(t *utest.T) {
	want := lo.Times(many, func(i int) []byte { return randomBytes(t, 1+i) })
	all := lo.Map(want, func(data []byte, _ int) []byte {
		memory := allocateSVM(t, len(data))
		utest.Call(t, cl.EnqueueSVMMemcpy(t.Queue(), true, memory, data, nil, nil))
		return memory
	})
	for i, memory := range all {
		got := make([]byte, len(memory))
		utest.Call(t, cl.EnqueueSVMMemcpy(t.Queue(), true, got, memory, nil, nil))
		utest.Compare(t, fmt.Sprint("allocation ", i), got, want[i])
	}
	utest.Call(t, cl.EnqueueSVMFree(t.Queue(), all, nil, nil))
}

func manyQueues(t *utest.T) {
	l, gate := newTrackedBuffer(t), utest.CreateUserEvent(t)
	queues := lo.Times(many, func(int) cl.Queue {
		q, err := cl.CreateCommandQueue(t.Context(), t.Device(), 0)
		utest.CallOrSkip(t, err)
		return utest.Own(t, q)
	})
	events := []cl.Event{gate}
	for _, q := range queues {
		events = append(events, l.advance(q, events[len(events)-1]))
	}
	openGate(t, gate, events[1:]...)
	utest.Call(t, cl.WaitForEvents(events...))
	l.check("the result of the chain")
}

func manyContexts(t *utest.T) {
	// A GPU's context may take hundreds of megabytes.
	n := lo.Ternary(t.Caps().Kind&cl.DeviceTypeCPU != 0, 200, 8)
	checks := lo.Times(n, func(i int) func() {
		c, err := cl.CreateContext(hostapi.PlatformProperty(t), t.Device())
		utest.CallOrSkip(t, err)
		utest.Own(t, c)
		q, err := cl.CreateCommandQueue(c, t.Device(), 0)
		utest.CallOrSkip(t, err)
		utest.Own(t, q)
		data := randomBytes(t, 64)
		m, err := cl.CreateBuffer(c, cl.MemCopyHostPtr, len(data), data)
		utest.CallOrSkip(t, err)
		utest.Own(t, m)
		return func() { checkMem(t, fmt.Sprint("the buffer of context ", i), q, m, data) }
	})
	for _, check := range checks {
		check()
	}
}

func manyKernelObjects(t *utest.T) {
	l, keys := newTrackedBuffer(t), randomWords(t, many)
	program := t.Program()
	kernels := lo.Map(keys, func(key uint32, _ int) cl.Kernel {
		k := newKernel(t, program, "advance")
		utest.Call(t, cl.SetKernelArg(k, 0, l.buffer.Mem()))
		utest.Call(t, cl.SetKernelArg(k, 1, key))
		return k
	})
	for _, i := range t.Rand().Perm(many) {
		utest.Call(t, cl.EnqueueNDRangeKernel(t.Queue(), kernels[i], nil, []int{items}, nil, nil, nil))
		batch.Advance(l.want, keys[i])
	}
	l.check("the result")
}

// manyCommands reads a word after each change, so that a later command cannot hide a lost one.
func manyCommands(t *utest.T) {
	const rounds = 2100
	l, q := newTrackedBuffer(t), newQueue(t, cl.QueueProfilingEnable)
	mem, words := l.buffer.Mem(), randomWords(t, rounds)
	got, want := make([]uint32, rounds), make([]uint32, rounds)
	events := make([]cl.Event, rounds)
	for i := range rounds {
		at, word := t.Rand().IntN(items-1), words[i:i+1]
		switch t.Rand().IntN(4) {
		case 0:
			events[i] = l.advance(q)
		case 1:
			l.want[at] = word[0]
			events[i] = eventOf(t, func(e *cl.Event) error { return cl.EnqueueWriteBuffer(q, mem, false, 4*at, word, nil, e) })
		case 2:
			l.want[at] = word[0]
			events[i] = eventOf(t, func(e *cl.Event) error { return cl.EnqueueFillBuffer(q, mem, word, 4*at, 4, nil, e) })
		default:
			l.want[at] = l.want[at+1]
			events[i] = eventOf(t, func(e *cl.Event) error { return cl.EnqueueCopyBuffer(q, mem, mem, 4*at+4, 4*at, 4, nil, e) })
		}
		want[i] = l.want[at]
		utest.Call(t, cl.EnqueueReadBuffer(q, mem, false, 4*at, got[i:i+1], nil, nil))
	}
	utest.Call(t, cl.Finish(q))
	utest.Compare(t, "the word that each command changed", got, want)
	t.Part("profiling", func() {
		var lastEnd uint64
		for i, event := range events {
			times := lo.Map([]cl.Query[cl.Profiling, uint64]{
				cl.ProfilingCommandQueued, cl.ProfilingCommandSubmit, cl.ProfilingCommandStart, cl.ProfilingCommandEnd,
			}, func(q cl.Query[cl.Profiling, uint64], _ int) uint64 {
				return utest.Must(cl.Info(cl.Profiling(event), q))
			})
			utest.Assertf(t, slices.IsSorted(times) && times[2] >= lastEnd,
				"change %d was queued, submitted, started and ended at %v; the one before it ended at %d", i, times, lastEnd)
			lastEnd = times[3]
		}
	})
}

func manyDependants(t *utest.T) {
	source, gate, got := storage{}.create(t), utest.CreateUserEvent(t), make([]byte, many)
	queues := lo.Times(30, func(int) cl.Queue { return newQueue(t, lo.Ternary(hasOutOfOrder(t), outOfOrder, 0)) })
	events := lo.Times(many, func(i int) cl.Event {
		return eventOf(t, func(e *cl.Event) error {
			return cl.EnqueueReadBuffer(queues[i*len(queues)/many], source.mem, false, i, got[i:i+1], []cl.Event{gate}, e)
		})
	})
	openGate(t, gate, events...)
	utest.Call(t, cl.WaitForEvents(events...))
	utest.Compare(t, "the reads", got, source.want[:many])
}

func manyCallbacks(t *utest.T) {
	for _, shape := range []struct {
		name         string
		events, each int
	}{{"one_event", 1, many}, {"many_events", 1100, 1}} {
		t.IndependentPart(shape.name, func() {
			gate := utest.CreateUserEvent(t)
			var events []cl.Event
			var calls []chan notice
			for i := range shape.events {
				// The last few are still pending when they get their callbacks.
				wait := lo.Ternary(i >= shape.events-many, []cl.Event{gate}, nil)
				events = append(events, eventOf(t, func(e *cl.Event) error { return cl.EnqueueMarkerWithWaitList(t.Queue(), wait, e) }))
				calls = append(calls, listen(t, events[i], cl.Complete, shape.each))
			}
			utest.Equal(t, "callbacks of the last command before it could start", len(calls[len(calls)-1]), 0)
			utest.SetUserEventStatus(t, gate, cl.Complete)
			utest.Call(t, cl.WaitForEvents(events...))
			for i, event := range events {
				for n := range shape.each {
					got := receive(t, fmt.Sprintf("callback %d of event %d", n, i), calls[i], overdue)
					utest.Equal(t, "the callback's event and status", got, notice{event, cl.Complete})
				}
			}
		})
	}
}

func manyDestructors(t *utest.T) {
	m := utest.Must(cl.CreateBuffer(t.Context(), cl.MemReadWrite, 64, nil))
	destroyedInReverse(t, many, m, cl.SetMemObjectDestructorCallback, m.Release)
}

func manyReferences(t *utest.T) {
	l, q := newTrackedBuffer(t), newQueue(t, 0)
	event := l.advance(q)
	var destroyed atomic.Bool
	utest.Call(t, cl.SetMemObjectDestructorCallback(l.buffer.Mem(), func(cl.Mem) { destroyed.Store(true) }))
	for _, object := range []interface {
		Retain() error
		Release() error
	}{t.Context(), q, l.buffer.Mem(), t.Program(), l.kernel, event} {
		for _, call := range []func() error{object.Retain, object.Release} {
			for range many {
				utest.Call(t, call())
			}
		}
	}
	utest.Assertf(t, !destroyed.Load(), "the buffer was destroyed while it had a reference")
	utest.Call(t, cl.WaitForEvents(l.advance(q, event)))
	l.check("the result")
}
