package extension

import (
	"sync"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

var commandBuffers = utest.Extension(clext.CommandBuffers.Name)

// A recorder is a command buffer with a queue of its own.
type recorder struct {
	clext.CommandBuffer
	t     *utest.T
	queue cl.Queue
	last  *clext.SyncPoint

	release func() // does nothing the second time
}

func revision(t *utest.T) cl.Version { return t.Caps().ExtensionVersions[clext.CommandBuffers.Name] }

func commandBufferLimits(t *utest.T) clext.CommandBufferLimits {
	requireKnown(t, clext.CommandBuffers)
	return utest.Must(clext.CommandBufferLimitsOf(t.Device(), t.Caps()))
}

// queueFlags adds those that the device requires for command buffers, and skips if it does not allow the order. Every
// device must allow profiling.
func queueFlags(t *utest.T, flags cl.QueueFlags) cl.QueueFlags {
	limits := commandBufferLimits(t)
	if !limits.Allow(limits.Required | flags&cl.QueueOutOfOrderExecModeEnable) {
		t.Skipf("needs command buffers on out-of-order queues")
	}
	return flags | limits.Required
}

func newQueue(t *utest.T, flags cl.QueueFlags) cl.Queue {
	return utest.Own(t, utest.Must(cl.CreateCommandQueue(t.Context(), t.Device(), queueFlags(t, flags))))
}

func newRecorder(t *utest.T, flags cl.QueueFlags, properties ...uint64) *recorder {
	queue := newQueue(t, flags)
	buffer := utest.Must(clext.CreateCommandBuffer(t.Platform(), []cl.Queue{queue}, properties))
	r := &recorder{CommandBuffer: buffer, t: t, queue: queue, release: sync.OnceFunc(func() { utest.Call(t, buffer.Release()) })}
	t.Cleanup(r.release)
	return r
}

// NDRangeKernel has the command buffer released before all that the case has made so far, since a recorded kernel's
// arguments must outlive it.
func (r *recorder) NDRangeKernel(recording clext.Recording, k cl.Kernel, offset, global, local []int) error {
	r.t.Cleanup(r.release)
	return r.CommandBuffer.NDRangeKernel(recording, k, offset, global, local)
}

// Update does the same for new arguments.
func (r *recorder) Update(updates ...clext.Update) error {
	r.t.Cleanup(r.release)
	return r.CommandBuffer.Update(updates...)
}

// next puts a command after the one before. Until 0.9.7 nothing said that an in-order queue does so by itself.
func (r *recorder) next() clext.Recording {
	recording := clext.Recording{Point: new(clext.SyncPoint)}
	if r.last != nil {
		recording.Wait = []clext.SyncPoint{*r.last}
	}
	r.last = recording.Point
	return recording
}

// advance records that kernel on a buffer, and returns its effect on the model.
func (r *recorder) advance(recording clext.Recording, m mirrored) func() {
	key := r.t.Rand().Uint32()
	utest.CreateKernel(r.t, "api/advance")
	utest.SetArgs(r.t, m.Buffer, key)
	utest.Call(r.t, r.NDRangeKernel(recording, r.t.Kernel(), nil, []int{items}, nil))
	return func() { batch.Advance(m.model, key) }
}

func (r *recorder) finalize() { utest.Call(r.t, r.Finalize()) }

// run waits for the case's own queue, and then runs the buffer to its end.
func (r *recorder) run() {
	utest.Finish(r.t)
	utest.Call(r.t, r.Enqueue(nil, nil, nil))
	utest.Call(r.t, cl.Finish(r.queue))
}

// replay finalizes the buffer, which must have done nothing yet, and runs it twice on new contents.
func (r *recorder) replay(effect func(), buffers ...mirrored) {
	r.t.Helper()
	r.finalize()
	utest.Call(r.t, cl.Finish(r.queue))
	for _, m := range buffers {
		m.check(r.t, "a buffer after the recording alone")
	}
	for _, when := range []string{"first", "second"} {
		for _, m := range buffers {
			m.renew(r.t)
		}
		r.run()
		effect()
		for _, m := range buffers {
			m.check(r.t, "a buffer after the "+when+" run")
		}
	}
}

func inTurn(effects []func()) func() {
	return func() {
		for _, effect := range effects {
			effect()
		}
	}
}
