package api

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest/cl"
)

// recordable are the operations that a command buffer takes. Each is planned as it is for a queue.
var recordable = []string{
	"copy-buffer", "fill-buffer", "copy-rect", "copy-image", "copy-image-to-buffer", "copy-buffer-to-image", "fill-image",
	"copy-svm", "fill-svm", "launch", "barrier",
}

// queueForms are those that a recorded command cannot have. For such a command, withEvent asks for a sync-point.
var queueForms = []Form{nonBlocking, setByThread, deprecated, asTask, withoutLaunch}

func (s Step) isRecordable() bool {
	return slices.Contains(recordable, s.Op) && s.Queue == 0 && !lo.Some(s.Forms, queueForms)
}

// mostRecorded is for one command buffer, whose order takes time with its square.
const mostRecorded = 600

// A recorded command is one in a command buffer. Its handle is that of a mutable command.
type recorded struct {
	reference
	buffer   *commandBuffer
	index    int
	through  bitset // in its buffer: itself, and all that must end before it starts
	waitList []*recorded
	hasPoint bool
	action

	point clext.SyncPoint // in a run
}

// An action is what a recorded command does in each submission. An update replaces it.
type action struct {
	accesses []access
	work     int
	effect   func() // on the model's contents
	launch   *launch
}

// kept returns the objects that must outlive the command: a kernel's arguments, and blocks of shared memory.
func (a action) kept() (objects []object) {
	for _, used := range a.accesses {
		if used.view.kind.isBlock() {
			objects = append(objects, used.view)
		}
	}
	if a.launch != nil {
		for _, s := range a.launch.settings {
			objects = append(objects, s.object)
		}
	}
	return lo.Compact(objects)
}

func (b *commandBuffer) keep(a action, change int) {
	for _, o := range a.kept() {
		b.keeps[o] += change
	}
}

func (a action) conflictsWith(other action) bool {
	return slices.ContainsFunc(a.accesses, func(one access) bool { return slices.ContainsFunc(other.accesses, one.conflictsWith) })
}

// defers takes from the call the accesses that it has declared, which are those of later submissions.
func (c *call) defers(effect func()) action {
	a := action{accesses: lo.Uniq(c.accesses), work: c.work + 256, effect: effect}
	c.accesses = nil
	c.then(func() {
		for _, used := range a.accesses {
			for v := used.view; v != nil; v = v.parent {
				v.recorded = true
			}
		}
	})
	return a
}

// records makes the call a command of the buffer Into, with the sync-points that order it.
func (c *call) records(effect func()) *recorded {
	b := find[*commandBuffer](c.m, c.Into)
	require(!b.finalized && len(b.commands) < mostRecorded)
	command := &recorded{buffer: b, index: len(b.commands), hasPoint: c.has(withEvent), action: c.defers(effect)}
	command.through.add(command.index)
	if b.barrier != nil {
		command.through.addAll(b.barrier.through)
	}
	waitFor := func(earlier *recorded) {
		require(earlier.buffer == b)
		command.waitList = append(command.waitList, earlier)
		command.through.addAll(earlier.through)
		c.then(func() { earlier.hasPoint = true })
	}
	for _, id := range c.m.withRepetitions(c.Wait) {
		waitFor(find[*recorded](c.m, id))
	}
	for _, earlier := range slices.Backward(b.commands) {
		if !command.through.has(earlier.index) && command.conflictsWith(earlier.action) {
			waitFor(earlier)
		}
	}
	c.note(recordedPrefix + c.Op)
	if len(command.waitList) > 0 {
		c.note("sync-point")
	}
	c.noteCount("sync-points", len(command.waitList))
	c.noteCount("commands", command.index+1)
	c.work += 16 * len(b.commands)
	c.makes(command, "")
	c.recorded = command
	c.then(func() {
		b.commands = append(b.commands, command)
		b.keep(command.action, 1)
		if c.Op == "barrier" || b.queue.inOrder() && c.m.CommandBuffers.Revision >= clext.AnyQueueSince {
			b.barrier = command
		}
	})
	return command
}

// record makes the current call, which would otherwise have been one of an entry point.
func (r *runner) record(enqueue string, args []cl.Arg) {
	command := r.now.recorded
	wait := lo.Map(command.waitList, func(earlier *recorded, _ int) clext.SyncPoint { return earlier.point })
	recording := clext.Recording{Wait: lendSlice(r, wait)}
	if command.hasPoint {
		recording.Point = &command.point
	}
	if command.isMutable() {
		recording.Properties, recording.Handle = []uint64{clext.UpdatableFields, uint64(clext.Arguments)}, &command.handle
	}
	r.returned(command.buffer.binding().RecordAs(enqueue, recording, args...))
}

// planRecordedBarrier plans one that without a wait list waits for all that is before it in its command buffer.
func planRecordedBarrier(c *call) {
	command := c.records(func() {})
	if len(command.waitList) == 0 {
		for i := range command.index {
			command.through.add(i)
		}
	}
	c.run = func(r *runner) { r.enqueue("clEnqueueBarrierWithWaitList") }
}

func (l *launch) record() {
	require(l.kernel.code.Output.Kind != printfParam)
	l.records(l.store).launch = l
	// The command buffer retains the kernel, and nothing says when it lets go. So the program is never built again.
	l.then(func() { l.kernel.program.kernels++ })
}

func (command *recorded) isMutable() bool { return command.launch != nil && command.buffer.mutable }

// planUpdate gives the recorded launch From other arguments, which the step has as a launch would. The range stays.
func planUpdate(c *call) {
	command := find[*recorded](c.m, c.From)
	b, before := command.buffer, command.launch
	require(command.isMutable() && b.finalized && !b.released)
	if c.m.isPending(b) {
		require(c.m.mayPend(b))
		c.blocksOn.addAll(b.submissions) // nothing says that the call does not wait
		c.note("update-while-pending")
	}
	c.Size, c.Launch.Local, c.Launch.Offset = before.Size, before.Launch.Local, before.Launch.Offset
	if before.has(noLocalSize) {
		c.set(noLocalSize)
	}
	l := c.launches(before.kernel)
	changed := l.changedFrom(before.settings)
	require(len(changed) > 0 && slices.Equal(l.indirect, before.indirect))
	for _, i := range changed { // an update has no list for unified shared memory
		require(!l.settings[i].is(usmView) && !before.settings[i].is(usmView))
	}
	updated := c.defers(l.store)
	updated.launch = l
	for _, other := range b.commands { // the sync-points cannot change
		ordered := command.through.has(other.index) || other.through.has(command.index)
		require(ordered || !updated.conflictsWith(other.action))
	}
	c.then(func() {
		b.keep(command.action, -1)
		b.keep(updated, 1)
		command.action = updated
	})
	c.run = func(r *runner) {
		u := clext.Update{Command: command.handle, Dimensions: l.dimensions}
		for _, i := range changed {
			if pointer := l.settings[i].pointer(); pointer != nil {
				u.SVMArgs = append(u.SVMArgs, clext.ArgumentAt(uint32(i), 0, pointer))
				continue
			}
			size, data := l.settings[i].value(r)
			u.Args = append(u.Args, clext.ArgumentAt(uint32(i), size, data))
		}
		r.returned(b.binding().Update(u))
	}
}
