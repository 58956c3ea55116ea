package api

import (
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const outOfOrder = cl.QueueOutOfOrderExecModeEnable

func init() { utest.RegisterLazily(registerQueue, "api") }

func registerQueue() {
	for name, body := range map[string]func(*utest.T){
		"info":                 queueInfo,
		"finish":               finishWaits,
		"finish_after_flush":   finishAfterFlush,
		"flush":                flushStarts,
		"release_flushes":      releaseFlushes,
		"long":                 longQueue,
		"pending_objects":      releasedWhilePending,
		"native_kernel":        nativeKernel,
		"in_order/marker":      markerWaits(0),
		"in_order/barrier":     barrierHolds(0),
		"in_order/graph":       eventGraph(0),
		"out_of_order/marker":  markerWaits(outOfOrder),
		"out_of_order/barrier": barrierHolds(outOfOrder),
		"out_of_order/graph":   eventGraph(outOfOrder),
	} {
		utest.Register("api/queue/"+name, body, utest.Needs(openCL12), utest.Group("api/queue"))
	}
	utest.Register("api/queue/with_properties", queueWithProperties, utest.Needs(openCL20))
}

func queueInfo(t *utest.T) {
	supported := hostapi.DeviceInfo(t, cl.DeviceQueueProperties)
	for flags := range (cl.QueueProfilingEnable | outOfOrder) + 1 {
		if flags&^supported != 0 {
			continue
		}
		q := newQueue(t, flags)
		answers(t, "CL_QUEUE_CONTEXT", q, cl.QueueContext, t.Context())
		answers(t, "CL_QUEUE_DEVICE", q, cl.QueueDevice, t.Device())
		answers(t, "CL_QUEUE_PROPERTIES", q, cl.QueueProperties, flags)
		counted(t, "CL_QUEUE_REFERENCE_COUNT", q, cl.QueueReferenceCount)
		if t.Has(openCL30) {
			answers(t, "CL_QUEUE_PROPERTIES_ARRAY", q, cl.QueuePropertiesArray, []cl.Property{})
		}
	}
}

func queueWithProperties(t *utest.T) {
	for _, c := range []struct {
		name   string
		given  []cl.Property
		flags  cl.QueueFlags
		answer []cl.Property
	}{
		{"null", nil, 0, []cl.Property{}},
		{"empty", []cl.Property{}, 0, []cl.Property{0}},
		{"profiling", []cl.Property{0x1093, 2}, cl.QueueProfilingEnable, []cl.Property{0x1093, 2, 0}}, // CL_QUEUE_PROPERTIES
	} {
		t.Part(c.name, func() {
			q := utest.Own(t, utest.Must(cl.CreateCommandQueueWithProperties(t.Context(), t.Device(), c.given)))
			answers(t, "CL_QUEUE_PROPERTIES", q, cl.QueueProperties, c.flags)
			if t.Has(openCL30) {
				answers(t, "CL_QUEUE_PROPERTIES_ARRAY", q, cl.QueuePropertiesArray, c.answer)
			}
		})
	}
}

// finishWaits checks the two ways to wait for a whole in-order queue: clFinish, and a blocking command at its end.
func finishWaits(t *utest.T) {
	l, got := newTrackedBuffer(t), make([]uint32, items)
	launches := func() []cl.Event { return lo.Times(50, func(int) cl.Event { return l.advance(t.Queue()) }) }
	events := launches()
	utest.Call(t, cl.EnqueueReadBuffer(t.Queue(), l.buffer.Mem(), false, 0, got, nil, nil))
	utest.Finish(t)
	utest.Compare(t, "a non-blocking read after clFinish", got, l.want)
	expectComplete(t, "after clFinish", events...)

	events = launches()
	utest.Compare(t, "a blocking map without clFinish", utest.MapBuffer(t, l.buffer), l.want)
	expectComplete(t, "after a blocking map", events...)
}

// longCopies enqueues commands that keep the case's queue busy for a while.
func longCopies(t *utest.T, wait ...cl.Event) []cl.Event {
	size := int(min(4*mb, t.Caps().MaxAllocation))
	src, dst := newBuffer(t, 0, size, nil), newBuffer(t, 0, size, nil)
	return lo.Times(16, func(int) cl.Event {
		return eventOf(t, func(e *cl.Event) error { return cl.EnqueueCopyBuffer(t.Queue(), src, dst, 0, 0, size, wait, e) })
	})
}

// finishAfterFlush checks that clFinish also waits for the commands that clFlush has already issued.
func finishAfterFlush(t *utest.T) {
	copies := longCopies(t)
	utest.Flush(t)
	utest.Finish(t)
	expectComplete(t, "after clFlush and clFinish", lo.LastOrEmpty(copies))
	utest.Call(t, cl.WaitForEvents(copies...))
}

// pollUntilComplete waits for a command without any call that would flush its queue.
func pollUntilComplete(t *utest.T, after string, event cl.Event) {
	for deadline := time.Now().Add(patience); statusOf(event) > cl.Complete && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	expectComplete(t, "long after "+after, event)
	utest.Call(t, cl.WaitForEvents(event))
}

func flushStarts(t *utest.T) {
	l := newTrackedBuffer(t)
	event := l.advance(t.Queue())
	utest.Flush(t)
	pollUntilComplete(t, "clFlush", event)
	l.check("the result")
}

func releaseFlushes(t *utest.T) {
	l, q := newTrackedBuffer(t), utest.Must(cl.CreateCommandQueue(t.Context(), t.Device(), 0))
	l.advance(q)
	event := l.advance(q)
	utest.Call(t, q.Release())
	pollUntilComplete(t, "the release of its queue", event)
	l.check("the result")
}

// longQueue enqueues more launches than a driver is likely to batch. Each keeps the arguments that it was given.
func longQueue(t *utest.T) {
	l := newTrackedBuffer(t)
	for range 1100 {
		key := t.Rand().Uint32()
		batch.Advance(l.want[:1], key)
		utest.SetArg(t, 1, key)
		utest.NDRange(t, utest.Range{1}, nil)
	}
	l.check("the result")
}

// releasedWhilePending releases the program, the kernel and the buffer of commands that are unlikely to have started.
// A user event cannot hold them until then: clSetUserEventStatus makes a release undefined while one is waited for. So
// long copies go first, and the user event only keeps those from starting early.
func releasedWhilePending(t *utest.T) {
	utest.Require(t, utest.Compiler)
	want, key := randomWords(t, items), t.Rand().Uint32()
	program := utest.Must(cl.CreateProgramWithSource(t.Context(), utest.Source(t, "api/advance")))
	utest.Call(t, cl.BuildProgram(program, nil, "", nil))
	kernel := utest.Must(cl.CreateKernel(program, "advance"))
	utest.Call(t, program.Release())
	scratch := utest.Must(cl.CreateBuffer(t.Context(), cl.MemCopyHostPtr, 4*items, utest.View[byte](want)))
	batch.Advance(want, key)
	dst := utest.CreateOutput(t, want)

	gate := utest.CreateUserEvent(t)
	longCopies(t, gate)
	utest.UseKernel(t, kernel)
	utest.SetArgs(t, scratch, key)
	utest.NDRange(t, utest.Range{items}, nil)
	utest.Call(t, cl.EnqueueCopyBuffer(t.Queue(), scratch, dst.Mem(), 0, 0, 4*items, nil, nil))
	utest.SetUserEventStatus(t, gate, cl.Complete)
	utest.Call(t, kernel.Release())
	utest.Call(t, scratch.Release())
	// A buffer that was freed too soon would give its memory to this one.
	utest.CreateBufferFrom(t, cl.MemReadWrite, randomWords(t, items), utest.NoGuards)
	utest.CheckBuffer(t, "the result", dst, want)
}

func nativeKernel(t *utest.T) {
	l, key := newTrackedBuffer(t), t.Rand().Uint32()
	l.advance(t.Queue())
	var event cl.Event
	err := cl.EnqueueNativeKernel(t.Queue(), func(memory [][]byte) { batch.Advance(utest.View[uint32](memory[0]), key) },
		[]cl.Mem{l.buffer.Mem()}, nil, &event)
	if hostapi.DeviceInfo(t, cl.DeviceExecutionCapabilities)&cl.ExecNativeKernel == 0 {
		utest.ExpectError(t, "a native kernel on a device without them", err, cl.InvalidOperation)
	} else {
		utest.Call(t, err)
		batch.Advance(l.want, key)
		answers(t, "CL_EVENT_COMMAND_TYPE", utest.Own(t, event), cl.EventCommandType, cl.CommandNativeKernel)
	}
	l.advance(t.Queue())
	l.check("the result")
}

// markerWaits checks that a marker without a list waits for all earlier commands, and one with a list for that list.
func markerWaits(flags cl.QueueFlags) func(*utest.T) {
	return synchronizes(flags, func(l *trackedBuffer, q cl.Queue, wait []cl.Event) []cl.Event {
		marker := eventOf(l.t, func(e *cl.Event) error { return cl.EnqueueMarkerWithWaitList(q, wait, e) })
		return []cl.Event{marker, l.advance(q, marker)}
	})
}

// barrierHolds is markerWaits for a barrier, which also holds later commands that do not name it.
func barrierHolds(flags cl.QueueFlags) func(*utest.T) {
	return synchronizes(flags, func(l *trackedBuffer, q cl.Queue, wait []cl.Event) []cl.Event {
		barrier := eventOf(l.t, func(e *cl.Event) error { return cl.EnqueueBarrierWithWaitList(q, wait, e) })
		return []cl.Event{barrier, l.advance(q)}
	})
}

func synchronizes(flags cl.QueueFlags, follow func(*trackedBuffer, cl.Queue, []cl.Event) []cl.Event) func(*utest.T) {
	return func(t *utest.T) {
		for _, name := range []string{"all_earlier", "list"} {
			t.Part(name, func() {
				q, l, gate := newQueue(t, flags), newTrackedBuffer(t), utest.CreateUserEvent(t)
				// A command on another queue can be waited for only through the list.
				first := lo.Ternary(name == "list", t.Queue(), q)
				write := l.rewrite(first, gate)
				launch := l.advance(first, write)
				events := append([]cl.Event{write, launch}, follow(l, q, lo.Ternary(name == "list", []cl.Event{launch}, nil))...)
				openGate(t, gate, events...)
				utest.Call(t, cl.WaitForEvents(events...))
				l.check("the result")
			})
		}
	}
}

// eventGraph sends launches and copies on four buffers to two queues. Each waits for just the commands that last used
// its buffers.
func eventGraph(flags cl.QueueFlags) func(*utest.T) {
	return func(t *utest.T) {
		queues, gate := []cl.Queue{newQueue(t, flags), newQueue(t, flags)}, utest.CreateUserEvent(t)
		buffers := lo.Times(4, func(int) *trackedBuffer { return newTrackedBuffer(t) })
		last, all := []cl.Event{gate, gate, gate, gate}, []cl.Event{}
		for range 60 {
			q, pick := queues[t.Rand().IntN(2)], t.Rand().Perm(len(buffers))
			a, b := pick[0], pick[1]
			if t.Rand().IntN(3) > 0 {
				last[a] = buffers[a].advance(q, last[a])
			} else {
				// Half of the target stays, so that no earlier mistake is overwritten.
				copy(buffers[a].want, buffers[b].want[items/2:])
				last[a] = eventOf(t, func(e *cl.Event) error {
					return cl.EnqueueCopyBuffer(q, buffers[b].buffer.Mem(), buffers[a].buffer.Mem(), 2*items, 0, 2*items,
						[]cl.Event{last[a], last[b]}, e)
				})
				last[b] = last[a]
			}
			all = append(all, last[a])
		}
		openGate(t, gate, all...)
		utest.Call(t, cl.WaitForEvents(all...))
		for _, l := range buffers {
			l.check("a buffer at the end of the graph")
		}
	}
}
