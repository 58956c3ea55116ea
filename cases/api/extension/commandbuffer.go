package extension

import (
	"time"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/query"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func registerCommandBuffers() {
	for name, body := range map[string]func(*utest.T){
		"copy": recordedCopy, "copy_rect": recordedRectangle, "fill": recordedFill, "kernel": recordedKernel,
		"svm": recordedSVM, "in_order": inOrder, "sync_points": syncPoints, "barriers": barriers, "empty": emptyBuffer,
		"event": bufferEvent, "wait_list": waitList, "other_queue": otherQueue, "back_to_back": backToBack,
		"released": releasedObjects, "info": bufferInfo, "errors": bufferErrors, "recording_errors": recordingErrors,
		"empty_wait_list": emptyWaitList,
	} {
		register("command_buffer/"+name, body, commandBuffers)
	}
	register("command_buffer/images", recordedImages, commandBuffers, utest.Images)
	register("command_buffer/image_buffer", recordedImageBuffer, commandBuffers, utest.Images)
	register("command_buffer/sampler", recordedSampler, commandBuffers, utest.Images)
	register("command_buffer/printf", recordedPrintf, commandBuffers, utest.CVersion(1, 2))
}

// chain records kernels and copies that pass values to and fro between two buffers. order places each command.
func chain(r *recorder, order func() clext.Recording) {
	const rounds = 50
	t := r.t
	a, b := newMirrored(t), newMirrored(t)
	var effects []func()
	for round := range rounds {
		src, dst := a, b
		if round%2 == 1 {
			src, dst = b, a
		}
		effects = append(effects, r.advance(order(), src))
		utest.Call(t, r.CopyBuffer(order(), src.Mem(), dst.Mem(), 0, 4*round, 2*items))
		effects = append(effects, func() { copy(dst.model[round:], src.model[:items/2]) })
	}
	r.replay(inTurn(effects), a, b)
}

func inOrder(t *utest.T) {
	flags := queueFlags(t, 0)
	if revision(t) < clext.AnyQueueSince || flags&cl.QueueOutOfOrderExecModeEnable != 0 {
		t.Skipf("needs cl_khr_command_buffer 0.9.7, from which an in-order queue orders the commands")
	}
	chain(newRecorder(t, 0), func() clext.Recording { return clext.Recording{} })
}

func onEachQueue(t *utest.T, check func(*recorder)) {
	requireKnown(t, clext.CommandBuffers)
	t.IndependentPart("in_order", func() { check(newRecorder(t, 0)) })
	t.IndependentPart("out_of_order", func() { check(newRecorder(t, cl.QueueOutOfOrderExecModeEnable)) })
}

func syncPoints(t *utest.T) { onEachQueue(t, func(r *recorder) { chain(r, r.next) }) }

func barriers(t *utest.T) {
	onEachQueue(t, func(r *recorder) {
		chain(r, func() clext.Recording {
			utest.Call(t, r.Barrier(clext.Recording{}))
			return clext.Recording{}
		})
	})
}

// enqueued runs a finalized buffer, and returns its event.
func (r *recorder) enqueued(queues []cl.Queue, wait ...cl.Event) cl.Event {
	var event cl.Event
	utest.Finish(r.t)
	utest.Call(r.t, r.Enqueue(queues, wait, &event))
	return utest.Own(r.t, event)
}

func emptyBuffer(t *utest.T) {
	r := newRecorder(t, 0)
	r.finalize()
	event := r.enqueued(nil)
	utest.Call(t, cl.WaitForEvents(event))
	utest.Equal(t, "the event's status", utest.Must(cl.Info(event, cl.EventCommandExecutionStatus)), cl.Complete)
}

func bufferEvent(t *utest.T) {
	r, m := newRecorder(t, cl.QueueProfilingEnable), newMirrored(t)
	effect := r.advance(r.next(), m)
	r.finalize()
	event := r.enqueued(nil)
	utest.Call(t, cl.WaitForEvents(event))
	effect()
	m.check(t, "the buffer when the event is complete")
	query.Answers(t, "CL_EVENT_COMMAND_TYPE", event, cl.EventCommandType, clext.CommandCommandBuffer)
	query.Answers(t, "CL_EVENT_COMMAND_QUEUE", event, cl.EventCommandQueue, r.queue)
	query.Answers(t, "CL_EVENT_CONTEXT", event, cl.EventContext, t.Context())
	query.Answers(t, "CL_EVENT_COMMAND_EXECUTION_STATUS", event, cl.EventCommandExecutionStatus, cl.Complete)
	t.Part("CL_PROFILING_COMMAND", func() {
		at := func(q cl.Query[cl.Profiling, uint64]) uint64 { return query.Ask(t, cl.Profiling(event), q) }
		queued, submitted := at(cl.ProfilingCommandQueued), at(cl.ProfilingCommandSubmit)
		started, ended := at(cl.ProfilingCommandStart), at(cl.ProfilingCommandEnd)
		utest.Expectf(t, queued <= submitted && submitted <= started && started <= ended,
			"it was queued at %d, submitted at %d, started at %d and ended at %d", queued, submitted, started, ended)
	})
}

// heldBack enqueues a finalized buffer behind a user event, and checks that it does not start.
func (r *recorder) heldBack() (gate, event cl.Event) {
	gate = utest.CreateUserEvent(r.t)
	event = r.enqueued(nil, gate)
	utest.Call(r.t, cl.Flush(r.queue))
	time.Sleep(20 * time.Millisecond)
	status := utest.Must(cl.Info(event, cl.EventCommandExecutionStatus))
	utest.Expectf(r.t, status > cl.Running, "the status is %d before the event in the wait list is complete", status)
	return gate, event
}

func emptyWaitList(t *utest.T) {
	onEachQueue(t, func(r *recorder) {
		r.finalize()
		gate, event := r.heldBack()
		utest.SetUserEventStatus(t, gate, cl.Complete)
		utest.Call(t, cl.WaitForEvents(event))
	})
}

// waitList changes the input while the command buffer is held back, so one that has not waited gives another result.
func waitList(t *utest.T) {
	onEachQueue(t, func(r *recorder) {
		m := newMirrored(t)
		effect := r.advance(r.next(), m)
		r.finalize()
		gate, event := r.heldBack()
		m.renew(t)
		utest.SetUserEventStatus(t, gate, cl.Complete)
		utest.Call(t, cl.WaitForEvents(event))
		effect()
		m.check(t, "the buffer")
	})
}

func otherQueue(t *utest.T) {
	r, m := newRecorder(t, 0), newMirrored(t)
	effect := r.advance(r.next(), m)
	r.finalize()
	other := newQueue(t, 0)
	event := r.enqueued([]cl.Queue{other})
	utest.Call(t, cl.Finish(other))
	effect()
	m.check(t, "the buffer after a run on another queue")
	query.Answers(t, "CL_EVENT_COMMAND_QUEUE", event, cl.EventCommandQueue, other)
	r.run()
	effect()
	m.check(t, "the buffer after a run on the first queue")
}

// backToBack enqueues a buffer while it is pending, between ordinary commands. Until 0.9.8 that took a flag.
func backToBack(t *utest.T) {
	limits := commandBufferLimits(t)
	if !limits.MayPend(limits.Simultaneous) {
		t.Skipf("needs simultaneous use of command buffers")
	}
	var properties []uint64
	if limits.Simultaneous {
		properties = []uint64{clext.CommandBufferFlags, clext.SimultaneousUse}
	}
	r, m := newRecorder(t, 0, properties...), newMirrored(t)
	effect := inTurn([]func(){r.advance(r.next(), m), r.advance(r.next(), m)})
	r.finalize()
	gate := utest.CreateUserEvent(t)
	last := gate
	for key := range uint32(8) {
		event := r.enqueued(nil, last)
		effect()
		utest.SetArg(t, 1, key)
		utest.NDRange(t, utest.Range{items}, nil, utest.OnQueue(r.queue), utest.After(event), utest.Signal(&last))
		batch.Advance(m.model, key)
	}
	utest.SetUserEventStatus(t, gate, cl.Complete)
	utest.Call(t, cl.Finish(r.queue))
	m.check(t, "the buffer")
}

// releasedObjects lets go of a kernel and a copy's source once they are recorded, and of the command buffer once it is
// enqueued. A kernel's arguments are the application's to keep.
func releasedObjects(t *utest.T) {
	queue, dst := newQueue(t, 0), newMirrored(t)
	r := &recorder{t: t, queue: queue, CommandBuffer: utest.Must(clext.CreateCommandBuffer(t.Platform(), []cl.Queue{queue}, nil))}
	data, key := make([]uint32, items), t.Rand().Uint32()
	for i := range data {
		data[i] = key * uint32(i)
	}
	src := utest.Must(cl.CreateBuffer(t.Context(), cl.MemCopyHostPtr, 4*items, bytesOf(data)))
	utest.CreateKernel(t, "api/advance")
	kernel := utest.Must(cl.CreateKernel(t.Program(), "advance"))
	utest.Call(t, cl.SetKernelArg(kernel, 0, dst.Mem()))
	utest.Call(t, cl.SetKernelArg(kernel, 1, key))
	utest.Call(t, r.CopyBuffer(r.next(), src, dst.Mem(), 0, 0, 4*items))
	utest.Call(t, r.CommandBuffer.NDRangeKernel(r.next(), kernel, nil, []int{items}, nil))
	utest.Call(t, src.Release())
	utest.Call(t, kernel.Release())
	r.finalize()
	newMirrored(t, utest.NoGuards) // likely to take the source's memory, if that is free
	r.enqueued(nil)
	utest.Call(t, r.Release())
	utest.Call(t, cl.Finish(queue))
	batch.Advance(data, key)
	utest.CheckBuffer(t, "the buffer", dst.Buffer, data)
}

func bufferInfo(t *utest.T) {
	r := newRecorder(t, 0, clext.CommandBufferFlags, 0)
	b := r.Object()
	query.Answers(t, "CL_COMMAND_BUFFER_NUM_QUEUES_KHR", b, clext.CommandBufferNumQueues, 1)
	query.Answers(t, "CL_COMMAND_BUFFER_QUEUES_KHR", b, clext.CommandBufferQueues, []cl.Queue{r.queue})
	query.Answers(t, "CL_COMMAND_BUFFER_CONTEXT_KHR", b, clext.CommandBufferContext, t.Context())
	query.Answers(t, "CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR/given", b, clext.CommandBufferProperties, []uint64{clext.CommandBufferFlags, 0, 0})
	query.Answers(t, "CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR/null", newRecorder(t, 0).Object(), clext.CommandBufferProperties, []uint64{}, []uint64{0})
	utest.Call(t, r.Retain())
	utest.Call(t, r.Release())
	query.Satisfies(t, "CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR", b, clext.CommandBufferReferenceCount, "at least 1", func(n uint32) bool { return n >= 1 })
	query.Answers(t, "CL_COMMAND_BUFFER_STATE_KHR/recording", b, clext.CommandBufferState, clext.StateRecording)
	r.finalize()
	query.Answers(t, "CL_COMMAND_BUFFER_STATE_KHR/executable", b, clext.CommandBufferState, clext.StateExecutable)
	if revision(t) >= clext.SupportedQueuesSince {
		query.Satisfies(t, "CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR", t.Device(), clext.DeviceCommandBufferSupportedQueues,
			"at least CL_QUEUE_PROFILING_ENABLE", func(flags cl.QueueFlags) bool { return flags&cl.QueueProfilingEnable != 0 })
	}
}
