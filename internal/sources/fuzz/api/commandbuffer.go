package api

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest/cl"
)

// The forms of a command buffer, and of its submission.
const (
	simultaneous Form = "simultaneous"
	mutable      Form = "mutable"
	namesQueue   Form = "names-queue" // though that is the one that it was made for
)

type commandBuffer struct {
	reference
	queue                            *queue
	simultaneous, mutable, finalized bool

	commands []*recorded
	barrier  *recorded // what the next command follows

	submissions bitset
	itself      *memory // stands for the command buffer, so that its submissions are ordered
	// keeps counts the uses of the objects that its commands need and do not retain. One that an update has replaced stays,
	// with no uses.
	keeps map[object]int
}

func (b *commandBuffer) binding() clext.CommandBuffer {
	return clext.CommandBuffer{Platform: b.platform, Handle: b.handle}
}

func planCommandBuffer(c *call) {
	limits := c.m.CommandBuffers
	b := &commandBuffer{queue: c.queue(), simultaneous: c.has(simultaneous), mutable: c.has(mutable), itself: &memory{}, keeps: map[object]int{}}
	require(limits.Allow(b.queue.flags) && (limits.Simultaneous || !b.simultaneous) && (limits.Mutable || !b.mutable))
	var flags uint64
	if b.simultaneous {
		flags |= clext.SimultaneousUse
	}
	if b.mutable {
		flags |= clext.Mutable
	}
	var properties []uint64
	if flags != 0 {
		properties = []uint64{clext.CommandBufferFlags, flags}
	}
	c.work += 4 << 10
	c.makes(b, "CommandBufferKHR")
	c.then(func() { c.m.commandBuffers = append(c.m.commandBuffers, b) })
	c.run = func(r *runner) {
		made, err := clext.CreateCommandBuffer(r.platform(), lendSlice(r, []cl.Queue{cl.Queue(b.queue.handle)}), properties)
		r.returned(err)
		b.platform, b.handle = made.Platform, made.Handle
	}
}

func planFinalize(c *call) {
	b := find[*commandBuffer](c.m, c.On)
	require(!b.finalized)
	c.then(func() { b.finalized = true })
	c.run = func(r *runner) { r.must(b.binding().Finalize()) }
}

// isPending reports whether a submission of a command buffer may not have ended.
func (m *model) isPending(b *commandBuffer) bool { return !b.submissions.without(m.done).isEmpty() }

func (m *model) mayPend(b *commandBuffer) bool { return m.CommandBuffers.MayPend(b.simultaneous) }

// mayRunOn reports whether a command buffer may be enqueued on a queue.
func (m *model) mayRunOn(b *commandBuffer, q *queue) bool {
	return m.CommandBuffers.Allow(q.flags) && (q.flags == b.queue.flags || m.CommandBuffers.Revision >= clext.AnyQueueSince)
}

// isKept reports whether a command buffer may still use an object that it need not retain. It retains what its
// commands refer to, so one that has none need not retain its queue.
func (m *model) isKept(o object) bool {
	return slices.ContainsFunc(m.commandBuffers, func(b *commandBuffer) bool {
		if o == object(b.queue) {
			return !b.released && (!b.finalized || len(b.commands) == 0)
		}
		uses, used := b.keeps[o]
		return uses > 0 && !b.released || used && m.isPending(b)
	})
}

// planEnqueueCommandBuffer runs On, as its commands now are, on the step's queue.
func planEnqueueCommandBuffer(c *call) {
	b, q := find[*commandBuffer](c.m, c.On), c.queue()
	require(b.finalized && c.m.mayRunOn(b, q))
	if c.m.isPending(b) {
		require(c.m.mayPend(b))
		c.note("while-pending")
	}
	if q != b.queue {
		c.note("other-queue")
	}
	if len(b.commands) == 0 {
		c.note("no-commands")
	}
	var effects []func()
	for _, command := range b.commands {
		for _, a := range command.accesses {
			c.uses(a.view, a.writes)
		}
		effects = append(effects, command.effect)
		c.work += command.work
	}
	c.accesses = lo.Uniq(c.accesses)
	if !b.simultaneous {
		c.accesses = append(c.accesses, access{memory: b.itself, span: span{0, 1}, writes: true})
	}
	e := c.enqueues(clext.CommandCommandBuffer)
	c.noteCount("submissions", len(b.submissions.members())+1)
	c.then(func() { b.submissions.add(e.index) })
	c.run = func(r *runner) {
		for _, effect := range effects {
			effect()
		}
		r.enqueueWith(func(on cl.Queue, wait []cl.Event, event *cl.Event) error {
			if q == b.queue && !c.has(namesQueue) {
				return b.binding().Enqueue(nil, wait, event)
			}
			return b.binding().Enqueue(lendSlice(r, []cl.Queue{on}), wait, event)
		})
	}
}

// query returns the check of the command buffer as it is at this point of the plan.
func (b *commandBuffer) query(m *model) func(*runner) {
	state := lo.Ternary[uint32](b.finalized, clext.StateExecutable, clext.StateRecording)
	stateIsKnown := !m.isPending(b) || m.CommandBuffers.Revision >= clext.NeverPendingSince
	return func(r *runner) {
		object := b.binding().Object()
		expect(r, object, clext.CommandBufferContext, r.context)
		expect(r, object, clext.CommandBufferNumQueues, 1)
		if stateIsKnown {
			expect(r, object, clext.CommandBufferState, state)
		}
	}
}
