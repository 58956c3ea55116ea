package api

import (
	"slices"
	"sync/atomic"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest/cl"
)

// order is the part of the model that knows what happens before what.
type order struct {
	queues   []*queue
	commands []*command
	events   map[ID]*command

	unset         bitset // the user events that the host has yet to set
	holding       bitset // those that some command has waited for
	setByCallback bitset
	done          bitset // the commands whose effects the host may rely on
	complete      bitset // those whose status must be CL_COMPLETE too. A blocking call does not promise that of its own.
}

type queue struct {
	reference
	flags    cl.QueueFlags
	commands []*command
	flushed  int      // how many of those
	barrier  *command // what the next command follows; in an in-order queue, that is the last one
}

func (q *queue) inOrder() bool { return q.flags&cl.QueueOutOfOrderExecModeEnable == 0 }

// A command is one in a queue, or a user event.
type command struct {
	reference
	index    int
	kind     cl.CommandType
	queue    *queue // nil for a user event
	position int    // in the queue
	hasEvent bool
	follows  []*command // directly
	through  bitset     // itself, and all that must end before it starts

	// In a run:
	whenDone func()      // checks or overwrites the host's memory
	isSet    atomic.Bool // of a user event: the call that sets it has begun
	setter   *callback   // of a user event that a callback sets
}

// An access is a command's use of some memory. It covers the whole of the object that the command names, since a driver
// may move an object as a whole.
type access struct {
	view   *view // nil for what only stands for memory
	memory *memory
	span
	writes bool
	by     *command
}

func (a access) conflictsWith(other access) bool {
	return a.memory == other.memory && (a.writes || other.writes) && a.overlaps(other.span)
}

// ordering is the part of a call that says how it is ordered.
type ordering struct {
	command  *command // that it enqueues
	accesses []access
	waitList []*command
	flushes  []*queue // before it

	awaited     bitset // what has ended when it returns
	blocksOn    bitset // what it may wait for
	setByThread []*command
	// What the host learns from it:
	nowDone, nowComplete []*command
}

func (m *model) commandsIn(set bitset) []*command {
	return lo.Map(set.members(), func(i, _ int) *command { return m.commands[i] })
}

// event returns a command whose event the sequence still holds, and has it return one.
func (c *call) event(id ID) *command {
	e := c.m.events[c.m.resolve(id)]
	require(e != nil)
	return c.eventOf(e)
}

func (c *call) eventOf(e *command) *command {
	require(!e.released)
	c.then(func() { e.hasEvent = true })
	return e
}

func (c *call) queue() *queue {
	if c.Queue == 0 {
		return c.m.firstQueue
	}
	return find[*queue](c.m, c.Queue)
}

func (c *call) newCommand(kind cl.CommandType) *command {
	c.command = &command{reference: reference{id: c.ID, noun: "Event"}, index: len(c.m.commands), kind: kind, hasEvent: c.has(withEvent)}
	c.command.through.add(c.command.index)
	return c.command
}

// enqueues makes the call a command in the step's queue. It must have declared its accesses.
func (c *call) enqueues(kind cl.CommandType) *command {
	e, q := c.newCommand(kind), c.queue()
	e.queue, e.position = q, len(q.commands)
	if q.barrier != nil {
		e.follow(q.barrier)
	}
	for _, id := range c.m.withRepetitions(c.Wait) {
		c.waitFor(c.event(id))
	}
	for _, a := range c.accesses {
		for _, earlier := range slices.Backward(a.memory.accesses) {
			if a.conflictsWith(earlier) && !e.through.has(earlier.by.index) && !c.m.done.has(earlier.by.index) {
				c.waitFor(c.eventOf(earlier.by))
			}
		}
	}
	if len(c.waitList) > 0 {
		c.note("wait-list")
	}
	c.noteCount("events", len(c.waitList))
	c.work += 64 * len(c.waitList)
	return e
}

func (e *command) follow(earlier *command) {
	e.follows = append(e.follows, earlier)
	e.through.addAll(earlier.through)
}

func (c *call) waitFor(earlier *command) {
	c.waitList = append(c.waitList, earlier)
	c.command.follow(earlier)
	if earlier.queue != c.command.queue {
		c.flushFor(earlier)
	}
}

// flushFor sees to it that a command will start without another call on its queue.
func (c *call) flushFor(e *command) {
	if q := e.queue; q != nil && e.position >= q.flushed && !slices.Contains(c.flushes, q) {
		c.flushes = append(c.flushes, q)
	}
}

// flushes notes that the call flushes a queue by itself.
func (c *call) impliesFlush(q *queue) { c.then(func() { q.flushed = len(q.commands) }) }

// awaits notes that the call returns only when a command has ended.
func (c *call) awaits(e *command) {
	c.awaited.addAll(e.through)
	c.blocksOn.addAll(e.through)
}

// blocks makes a blocking command of the call's, unless it has the form that says otherwise. One that only takes the
// host's data may return as soon as it has a copy.
func (c *call) blocks(givesData bool) {
	if c.has(nonBlocking) || c.recorded != nil {
		return
	}
	if c.command.kind == clext.CommandMemcpy { // its text promises the command's end, and no flush
		c.awaits(c.command)
		return
	}
	c.impliesFlush(c.command.queue)
	c.blocksOn.addAll(c.command.through)
	if givesData {
		c.awaits(c.command)
	}
}

// planOrder finds the user events that must be set for the call to return. Nothing obliges a driver to run one command
// ahead of another that is held back, even in another queue, so those that hold any command are among them.
func (c *call) planOrder() {
	if c.blocksOn != nil {
		c.blocksOn.addAll(c.m.holding)
	}
	c.setByThread = c.m.commandsIn(c.blocksOn.common(c.m.unset))
	require(c.has(setByThread) == (len(c.setByThread) > 0))
}

func (c *call) acceptOrder() {
	m := c.m
	for _, q := range c.flushes {
		q.flushed = len(q.commands)
	}
	e := c.command
	if e != nil {
		m.commands, m.events[e.id] = append(m.commands, e), e
	}
	if e != nil && e.queue != nil {
		m.holding.addAll(e.through.common(m.unset))
		e.queue.commands = append(e.queue.commands, e)
		if e.queue.inOrder() || e.kind == cl.CommandBarrier {
			e.queue.barrier = e
		}
	}
	for _, a := range c.accesses {
		a.by = e
		// Whatever would conflict with these conflicts with the new one, which follows them.
		a.memory.accesses = slices.DeleteFunc(a.memory.accesses, func(earlier access) bool {
			return m.done.has(earlier.by.index) || e.through.has(earlier.by.index) && a.contains(earlier.span) && (a.writes || !earlier.writes)
		})
		a.memory.accesses = append(a.memory.accesses, a)
	}
	if len(c.setByThread) > 0 {
		m.unset = m.unset.without(c.blocksOn)
	}
	c.nowDone = m.commandsIn(c.awaited.without(m.done))
	m.done.addAll(c.awaited)
	c.nowComplete = lo.Without(m.commandsIn(c.awaited.without(m.complete)), e)
	for _, ended := range c.nowComplete {
		m.complete.add(ended.index)
	}
}

// mayRelease reports whether every user event is known to be set. Until then, nothing but an event may be released.
func (m *model) mayRelease() bool {
	return m.unset.isEmpty() && m.setByCallback.without(m.done).isEmpty()
}
