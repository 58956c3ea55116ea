package api

import (
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/utest/cl"
)

const (
	outOfOrder Form = "out-of-order"
	profiling  Form = "profiling"
)

func planQueue(c *call) {
	q := &queue{}
	if c.has(outOfOrder) {
		q.flags |= cl.QueueOutOfOrderExecModeEnable
	}
	if c.has(profiling) {
		q.flags |= cl.QueueProfilingEnable
	}
	require(q.flags&^c.m.QueueFlags == 0 && (!c.has(withProperties) || c.m.since(2, 0)))
	c.work += 32 << 10 // a driver may start threads for it
	c.makes(q, "CommandQueue")
	c.then(func() { c.m.queues = append(c.m.queues, q) })
	c.run = func(r *runner) { r.createQueue(q, c.has(withProperties)) }
}

func (r *runner) createQueue(q *queue, withProperties bool) {
	if withProperties {
		properties := lend(r, uint64(cl.QueueProperties), uint64(q.flags), 0)
		q.handle = r.create("clCreateCommandQueueWithProperties", cl.Word(r.context), cl.Word(r.device), properties)
	} else {
		q.handle = r.create("clCreateCommandQueue", cl.Word(r.context), cl.Word(r.device), cl.Word(q.flags))
	}
}

func planFlush(c *call) {
	q := c.queue()
	c.impliesFlush(q)
	c.run = func(r *runner) { r.call("clFlush", cl.Word(q.handle)) }
}

// last returns the commands of a queue that the others all come before.
func (q *queue) last() (commands []*command) {
	var covered bitset
	for _, e := range slices.Backward(q.commands) {
		if !covered.has(e.index) {
			commands = append(commands, e)
			covered.addAll(e.through)
		}
		if q.inOrder() {
			break
		}
	}
	return commands
}

func planFinish(c *call) {
	q := c.queue()
	for _, e := range q.last() {
		c.awaits(e)
	}
	c.impliesFlush(q)
	c.run = func(r *runner) { r.call("clFinish", cl.Word(q.handle)) }
}

// synchronizes plans a marker or a barrier, which without a wait list waits for all that is before it in its queue.
func (c *call) synchronizes(kind cl.CommandType) *command {
	e := c.enqueues(kind)
	if len(c.waitList) == 0 {
		c.work += len(e.queue.commands)
		for _, earlier := range e.queue.last() {
			e.follow(earlier)
		}
	}
	return e
}

func planMarker(c *call) {
	e := c.synchronizes(cl.CommandMarker)
	c.run = func(r *runner) { r.enqueue("clEnqueueMarkerWithWaitList") }
	if c.has(deprecated) {
		require(len(c.waitList) == 0)
		e.hasEvent = true
		c.run = func(r *runner) { r.call("clEnqueueMarker", cl.Word(e.queue.handle), cl.Pointer(&e.handle)) }
	}
}

func planBarrier(c *call) {
	if c.Into != 0 {
		planRecordedBarrier(c)
		return
	}
	e := c.synchronizes(cl.CommandBarrier)
	if !c.has(deprecated) {
		c.run = func(r *runner) { r.enqueue("clEnqueueBarrierWithWaitList") }
		return
	}
	require(len(c.waitList) == 0)
	e.released = true // it has no event
	c.run = func(r *runner) { r.call("clEnqueueBarrier", cl.Word(e.queue.handle)) }
}

// planQueueWait is OpenCL 1.1's barrier with a wait list.
func planQueueWait(c *call) {
	e := c.enqueues(cl.CommandBarrier)
	require(len(c.waitList) > 0 && c.has(deprecated))
	e.released = true // it has no event
	c.run = func(r *runner) {
		r.call("clEnqueueWaitForEvents", cl.Word(e.queue.handle), cl.Word(len(c.waitList)), lend(r, handles(c.waitList)...))
	}
}

// planWait waits for the events in Wait, and for On.
func planWait(c *call) {
	events := lo.Map(c.m.withRepetitions(c.Wait), func(id ID, _ int) *command { return c.event(id) })
	if c.On != 0 {
		events = lo.Union(events, []*command{c.event(c.On)})
	}
	require(len(events) > 0)
	c.noteCount("events", len(events))
	c.work += 64 * len(events)
	for _, e := range events {
		c.awaits(e)
	}
	c.run = func(r *runner) { r.call("clWaitForEvents", cl.Word(len(events)), lend(r, handles(events)...)) }
}

// patience is how long a sequence waits for what must come without any call that blocks. Tests shorten it.
var patience = 4 * time.Second

// planPoll asks for the status of On until it is complete. That does not let the host rely on the command's effects.
func planPoll(c *call) {
	e := c.event(c.On)
	require(e.through.common(c.m.unset).isEmpty() && c.m.holding.common(c.m.unset).isEmpty())
	c.flushFor(e)
	c.run = func(r *runner) {
		event, before := cl.Event(e.handle), cl.Queued
		for start, nap := time.Now(), 20*time.Microsecond; time.Since(start) < patience; nap = min(2*nap, patience/100) {
			status := ask(r, event, cl.EventCommandExecutionStatus)
			if status < 0 || status > before {
				r.wrong(c, "the status of "+e.id.String(), clcall.AnswerText(status), clcall.AnswerText(before)+" or later")
			}
			if status <= cl.Complete {
				return
			}
			before = status
			time.Sleep(nap)
		}
		// A command that is merely slow is unlikely to end just now.
		start := time.Now()
		r.must(cl.WaitForEvents(event))
		if time.Since(start) < patience/100 {
			r.wrong(c, "the status of "+e.id.String()+", which is flushed", clcall.AnswerText(before)+" until it is waited for", "CL_COMPLETE")
		}
	}
}

func (c *call) newUserEvent() *command {
	require(c.m.context == nil || !c.m.context.released)
	e := c.newCommand(cl.CommandUser)
	e.hasEvent = true
	return e
}

func planUserEvent(c *call) {
	e := c.newUserEvent()
	c.then(func() { c.m.unset.add(e.index) })
	c.run = func(r *runner) { e.handle = r.create("clCreateUserEvent", cl.Word(r.context)) }
}

// planSetUserEvent first checks that nothing has ended which only On still holds back.
func planSetUserEvent(c *call) {
	e := c.event(c.On)
	require(c.m.unset.has(e.index))
	var self bitset
	self.add(e.index)
	others := c.m.unset.without(self)
	held := lo.Filter(c.m.commands[e.index:], func(later *command, _ int) bool {
		return later.through.has(e.index) && later.through.common(others).isEmpty()
	})
	for _, later := range held {
		if c.has(afterPause) {
			c.flushFor(later)
		}
	}
	c.then(func() { c.m.unset = others })
	c.run = func(r *runner) {
		if c.has(afterPause) && len(held) > 1 {
			time.Sleep(pause)
		}
		for _, later := range held {
			if later.handle != 0 {
				about := fmt.Sprintf("%v waits for %v, which is not yet set", later.id, e.id)
				expectAny(r, about, cl.Event(later.handle), cl.EventCommandExecutionStatus, cl.Queued, cl.Submitted, cl.Running)
			}
		}
		r.setAside(e)
	}
}

func (e *command) isProfiled() bool {
	return e.queue != nil && e.queue.flags&cl.QueueProfilingEnable != 0
}

// planProfile checks the order of the times of On, and that it started after the end of each command that it follows.
func planProfile(c *call) {
	e := c.event(c.On)
	require(e.isProfiled() && c.m.complete.has(e.index))
	require(e.kind != cl.CommandSVMFree || c.m.since(3, 0)) // before which it need not have any times
	type moment = cl.Query[cl.Profiling, uint64]
	moments := []moment{cl.ProfilingCommandQueued, cl.ProfilingCommandSubmit, cl.ProfilingCommandStart, cl.ProfilingCommandEnd}
	c.run = func(r *runner) {
		inOrder := func(first *command, earlier, later moment) {
			from, to := ask(r, cl.Profiling(first.handle), earlier), ask(r, cl.Profiling(e.handle), later)
			if to < from {
				r.wrong(c, fmt.Sprintf("%v of %v", later, e.id), fmt.Sprint(from-to, " ns earlier"), fmt.Sprintf("no earlier than %v of %v", earlier, first.id))
			}
		}
		for i := range moments[1:] {
			inOrder(e, moments[i], moments[i+1])
		}
		for _, earlier := range e.follows {
			if earlier.isProfiled() && earlier.handle != 0 && earlier.kind == cl.CommandNDRangeKernel && e.kind == earlier.kind {
				inOrder(earlier, cl.ProfilingCommandEnd, cl.ProfilingCommandStart)
			}
		}
	}
}
