package extension

import (
	"github.com/oclutest/oclutest/cases/internal/grouping"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// noSuchName is no property and no query.
const noSuchName = 0x7fff

func finalized(t *utest.T) *recorder {
	r := newRecorder(t, 0)
	utest.Call(t, r.Barrier(r.next()))
	r.finalize()
	return r
}

func bufferErrors(t *utest.T) {
	queue, null := newQueue(t, 0), clext.CommandBuffer{Platform: t.Platform()}
	create := func(queues []cl.Queue, properties ...uint64) func() error {
		return func() error {
			b, err := clext.CreateCommandBuffer(t.Platform(), queues, properties)
			if err == nil {
				utest.Own(t, b)
			}
			return err
		}
	}
	one := []cl.Queue{queue}
	refuses(t, "create/no_queues", create(nil), cl.InvalidValue)
	refuses(t, "create/null_queue", create([]cl.Queue{0}), cl.InvalidCommandQueue)
	refuses(t, "create/unknown_property", create(one, noSuchName, 1), cl.InvalidValue, cl.InvalidProperty)
	refuses(t, "create/unknown_flag", create(one, clext.CommandBufferFlags, 1<<30), cl.InvalidValue)
	refuses(t, "create/repeated_property", create(one, clext.CommandBufferFlags, 0, clext.CommandBufferFlags, 0), cl.InvalidValue)

	refuses(t, "retain/null", null.Retain, clext.InvalidCommandBuffer)
	refuses(t, "release/null", null.Release, clext.InvalidCommandBuffer)
	refuses(t, "finalize/null", null.Finalize, clext.InvalidCommandBuffer)
	refuses(t, "finalize/twice", func() error { return finalized(t).Finalize() }, cl.InvalidOperation)

	enqueue := func(queues []cl.Queue, wait ...cl.Event) error { return finalized(t).Enqueue(queues, wait, nil) }
	refuses(t, "enqueue/null", func() error { return null.Enqueue(nil, nil, nil) }, clext.InvalidCommandBuffer)
	refuses(t, "enqueue/not_finalized", func() error { return newRecorder(t, 0).Enqueue(nil, nil, nil) }, cl.InvalidOperation)
	refuses(t, "enqueue/two_queues", func() error { return enqueue([]cl.Queue{queue, queue}) }, cl.InvalidValue)
	refuses(t, "enqueue/null_queue", func() error { return enqueue([]cl.Queue{0}) }, cl.InvalidCommandQueue)
	refuses(t, "enqueue/null_in_wait_list", func() error { return enqueue(nil, 0) }, cl.InvalidEventWaitList)
	refuses(t, "enqueue/queue_of_another_context", func() error {
		_, foreign := otherContextQueue(t, queueFlags(t, 0))
		return enqueue([]cl.Queue{foreign})
	}, foreignQueueStatuses(t)...)
	refuses(t, "enqueue/event_of_another_context", func() error {
		context, _ := otherContextQueue(t, 0)
		event := utest.Own(t, utest.Must(cl.CreateUserEvent(context)))
		utest.SetUserEventStatus(t, event, cl.Complete)
		return enqueue(nil, event)
	}, cl.InvalidContext)

	ask := func(b clext.CommandBuffer, q cl.Query[cl.ExtensionObject, uint32], size int) error {
		_, err := cl.InfoInto(b.Object(), q, make([]byte, 8)[:size])
		return err
	}
	refuses(t, "info/null", func() error { return ask(null, clext.CommandBufferState, 4) }, clext.InvalidCommandBuffer)
	refuses(t, "info/unknown_query", func() error { return ask(finalized(t).CommandBuffer, noSuchName, 4) }, cl.InvalidValue)
	refuses(t, "info/too_small", func() error { return ask(finalized(t).CommandBuffer, clext.CommandBufferState, 3) }, cl.InvalidValue)
}

// foreignQueueStatuses allows for the revisions before 0.9.7, in which a queue of another context is also "incompatible".
func foreignQueueStatuses(t *utest.T) []cl.Status {
	if revision(t) < clext.AnyQueueSince {
		return []cl.Status{cl.InvalidContext, clext.IncompatibleCommandQueue}
	}
	return []cl.Status{cl.InvalidContext}
}

// recordingErrors makes the mistakes that all the recording calls share in each of four, and then some of their own.
func recordingErrors(t *utest.T) {
	requireKnown(t, clext.CommandBuffers)
	a, b, pattern := newMirrored(t, utest.NoGuards).Mem(), newMirrored(t, utest.NoGuards).Mem(), make([]byte, 4)
	utest.CreateKernel(t, "api/advance")
	utest.SetArgs(t, a, uint32(1))
	kernel, none := t.Kernel(), clext.Recording{}
	fresh := func() clext.CommandBuffer { return newRecorder(t, 0).CommandBuffer }
	for _, c := range []struct {
		name   string
		record func(clext.CommandBuffer, clext.Recording) error
	}{
		{"barrier", clext.CommandBuffer.Barrier},
		{"copy", func(in clext.CommandBuffer, r clext.Recording) error { return in.CopyBuffer(r, a, b, 0, 0, 4) }},
		{"fill", func(in clext.CommandBuffer, r clext.Recording) error { return in.FillBuffer(r, a, pattern, 0, 4) }},
		{"kernel", func(in clext.CommandBuffer, r clext.Recording) error {
			return in.NDRangeKernel(r, kernel, nil, []int{items}, nil)
		}},
	} {
		with := func(r clext.Recording) func() error { return func() error { return c.record(fresh(), r) } }
		t.IndependentPart(c.name+"/none", func() { utest.Call(t, c.record(fresh(), none)) })
		refuses(t, c.name+"/null", func() error { return c.record(clext.CommandBuffer{Platform: t.Platform()}, none) }, clext.InvalidCommandBuffer)
		refuses(t, c.name+"/finalized", func() error { return c.record(finalized(t).CommandBuffer, none) }, cl.InvalidOperation)
		refuses(t, c.name+"/unknown_sync_point", with(clext.Recording{Wait: []clext.SyncPoint{12345}}), clext.InvalidSyncPointWaitList)
		refuses(t, c.name+"/unknown_property", with(clext.Recording{Properties: []uint64{noSuchName, 1}}), cl.InvalidValue)
		refuses(t, c.name+"/another_queue", func() error { return c.record(fresh(), clext.Recording{Queue: newQueue(t, 0)}) }, cl.InvalidCommandQueue)
		if c.name != "kernel" || !t.Has(mutableDispatch) {
			refuses(t, c.name+"/mutable_handle", with(clext.Recording{Handle: new(uintptr)}), cl.InvalidValue)
		}
	}

	foreign := func() cl.Mem {
		context, _ := otherContextQueue(t, 0)
		return utest.Own(t, utest.Must(cl.CreateBuffer(context, cl.MemReadWrite, 4*items, nil)))
	}
	refuses(t, "barrier/count_without_sync_points", func() error {
		return fresh().Call("clCommandBarrierWithWaitListKHR", cl.Arg{}, cl.Arg{}, cl.Word(1), cl.Arg{}, cl.Arg{}, cl.Arg{})
	}, clext.InvalidSyncPointWaitList)
	refuses(t, "copy/null_buffer", func() error { return fresh().CopyBuffer(none, 0, b, 0, 0, 4) }, cl.InvalidMemObject)
	refuses(t, "copy/beyond_the_end", func() error { return fresh().CopyBuffer(none, a, b, 0, 4, 4*items) }, cl.InvalidValue)
	refuses(t, "copy/overlap", func() error { return fresh().CopyBuffer(none, a, a, 0, 4, 8) }, cl.MemCopyOverlap)
	refuses(t, "copy/buffer_of_another_context", func() error { return fresh().CopyBuffer(none, a, foreign(), 0, 0, 4) }, cl.InvalidContext)
	refuses(t, "fill/odd_pattern", func() error { return fresh().FillBuffer(none, a, pattern[:3], 0, 6) }, cl.InvalidValue)
	refuses(t, "fill/beyond_the_end", func() error { return fresh().FillBuffer(none, a, pattern, 4, 4*items) }, cl.InvalidValue)
	refuses(t, "fill/buffer_of_another_context", func() error { return fresh().FillBuffer(none, foreign(), pattern, 0, 4) }, cl.InvalidContext)
	refuses(t, "kernel/null_kernel", func() error { return fresh().NDRangeKernel(none, 0, nil, []int{items}, nil) }, cl.InvalidKernel)
	refuses(t, "kernel/local_size_does_not_divide", func() error {
		grouping.RequireUniform(t)
		return fresh().NDRangeKernel(none, kernel, nil, []int{3}, []int{2})
	}, cl.InvalidWorkGroupSize, cl.InvalidWorkItemSize)
	refuses(t, "kernel/unset_arguments", func() error {
		bare := utest.Own(t, utest.Must(cl.CreateKernel(t.Program(), "advance")))
		var fixed clext.Recording
		if t.Has(mutableDispatch) { // from its revision 0.9.5, arguments that can be updated may be set later
			fixed.Properties = []uint64{clext.UpdatableFields, 0}
		}
		return fresh().NDRangeKernel(fixed, bare, nil, []int{items}, nil)
	}, cl.InvalidKernelArgs)
}
