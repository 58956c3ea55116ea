package api

import (
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/utest/cl"
)

// A callback is one that the driver owes.
type callback struct {
	by     *call
	of     callbackKind
	called chan struct{}
}

type callbackKind uint8

const (
	ofEvent callbackKind = iota
	ofMemory
	ofRecordedMemory
	ofBuild
)

func (r *runner) expectCallback(of callbackKind) *callback {
	b := &callback{r.now, of, make(chan struct{})}
	r.callbacks = append(r.callbacks, b)
	return b
}

func (b *callback) wasCalled() bool {
	select {
	case <-b.called:
		return true
	default:
		return false
	}
}

func (r *runner) await(b *callback, limit time.Duration) {
	select {
	case <-b.called:
	case <-time.After(limit):
		r.wrong(b.by, "the callback", "no call", "one")
	}
	r.stopIfFailed()
}

func (r *runner) awaitCallbacks(of callbackKind) {
	for _, b := range r.callbacks {
		if b.of == of {
			r.await(b, patience)
		}
	}
}

// noteKeptMemory notes a destructor that does not come for an object that a command buffer has referred to. That is no
// failure: the specification says only that a command buffer "should" let go of it.
func (r *runner) noteKeptMemory() {
	limit := time.After(patience / 16)
	for _, b := range r.callbacks {
		if b.of != ofRecordedMemory {
			continue
		}
		select {
		case <-b.called:
		case <-limit:
			r.c.Note(b.by.about("no call yet; a command buffer that is released should let go of its objects"))
			return
		}
	}
}

// The forms of an event's callback, which without one is for CL_COMPLETE.
const (
	whenSubmitted Form = "when-submitted"
	whenRunning   Form = "when-running"
	usesResult    Form = "uses-result" // it checks what the command has read, or overwrites what that has written from
)

// whenever plans a callback on an event, and returns the function that sets it.
func (c *call) whenever(e *command, when cl.ExecutionStatus) func(r *runner, f func()) *callback {
	var unset []*command
	if when == cl.Complete {
		unset = c.m.commandsIn(e.through.common(c.m.unset))
	}
	return func(r *runner, f func()) *callback {
		b, event := r.expectCallback(ofEvent), cl.Event(e.handle)
		r.must(cl.SetEventCallback(event, when, func(got cl.Event, status cl.ExecutionStatus) {
			defer close(b.called)
			switch {
			case got != event:
				r.wrong(c, "the callback's event", "another", e.id.String())
			case status != when:
				r.wrong(c, "the callback's status", clcall.AnswerText(status), clcall.AnswerText(when))
			case slices.ContainsFunc(unset, func(user *command) bool { return !user.isSet.Load() }):
				r.wrong(c, "the callback", "a call while "+e.id.String()+" waits for a user event", "none yet")
			}
			f()
		}))
		return b
	}
}

func planCallback(c *call) {
	e, when := c.event(c.On), cl.Complete
	require(len(c.Forms) <= 1)
	switch {
	case c.has(whenSubmitted):
		when = cl.Submitted
	case c.has(whenRunning):
		when = cl.Running
	}
	require(when == cl.Complete || e.queue != nil)
	set := c.whenever(e, when)
	c.run = func(r *runner) {
		if c.has(usesResult) && e.whenDone != nil {
			set(r, e.whenDone)
		} else {
			set(r, func() {})
		}
	}
}

// planEventSetByCallback makes a user event, which a callback sets when From is complete.
func planEventSetByCallback(c *call) {
	earlier, e := c.event(c.From), c.newUserEvent()
	e.follow(earlier)
	c.flushFor(earlier)
	set := c.whenever(earlier, cl.Complete)
	c.then(func() { c.m.setByCallback.add(e.index) })
	c.run = func(r *runner) {
		e.handle = r.create("clCreateUserEvent", cl.Word(r.context))
		e.setter = set(r, func() { r.setAside(e) })
	}
}

// planDestructor sets a callback on On, which must come after those that are set later, and after the release of each
// object that shows On's memory through it. The one that comes last overwrites the memory of CL_MEM_USE_HOST_PTR.
func planDestructor(c *call) {
	v := c.view(c.On, bufferView, imageView)
	c.run = func(r *runner) {
		b, before := r.expectCallback(lo.Ternary(v.recorded, ofRecordedMemory, ofMemory)), v.destructors
		v.destructors = append(v.destructors, b)
		r.must(cl.SetMemObjectDestructorCallback(cl.Mem(v.handle), func(cl.Mem) {
			defer close(b.called)
			switch {
			case v.holders.Load() > 0:
				r.wrong(c, "the callback", "a call while "+v.id.String()+" or an object made from it is held", "none yet")
			case len(before) > 0 && before[len(before)-1].wasCalled():
				r.wrong(c, "the callback", "a call after one that was set earlier", "the reverse order")
			case len(before) == 0 && v.parent == nil && !v.memory.underBuffer:
				overwrite(v.memory.host)
			}
		}))
	}
}
