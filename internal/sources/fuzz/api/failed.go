package api

import (
	"bytes"
	"slices"
	"time"

	"github.com/oclutest/oclutest/internal/core/clcall"
	"github.com/oclutest/oclutest/utest/cl"
)

const (
	failedBefore Form = "failed-before" // the commands are enqueued
	withCallback Form = "with-callback"
)

// planFailedEvent has a chain of Count reads wait for a user event that is set to an error. That leaves the context in
// any state, so it has one of its own. None of the reads may run, and each callback that was set before the error must.
func planFailedEvent(c *call) {
	require(!c.has(failedBefore) || !c.has(withCallback))
	require(c.m.mayRelease()) // that context and its objects
	c.noteCount("chain", c.Count)
	c.work += 1 << 20
	c.run = func(r *runner) {
		context := cl.Context(r.createContext())
		defer releaseAfterFailure(context)
		q := cl.Queue(r.create("clCreateCommandQueue", cl.Word(context), cl.Word(r.device), cl.Word(0)))
		defer releaseAfterFailure(q)
		buffer := cl.Mem(r.create("clCreateBuffer", cl.Word(context), cl.Word(cl.MemCopyHostPtr), cl.Word(4), lend[byte](r, 1, 2, 3, 4)))
		defer releaseAfterFailure(buffer)
		r.failChain(c, context, q, buffer)
	}
}

func (r *runner) failChain(c *call, context cl.Context, q cl.Queue, buffer cl.Mem) {
	const failure cl.ExecutionStatus = -1000
	user := cl.Event(r.create("clCreateUserEvent", cl.Word(context)))
	defer releaseAfterFailure(user)
	if c.has(failedBefore) {
		r.must(cl.SetUserEventStatus(user, failure))
	}
	host := r.hostMemory(4, 4, 0)
	fill(host, []byte{poison})
	var owed []*callback
	// The specification terminates only what waits for the user event itself. What is enqueued after a command has been
	// terminated is implementation-defined.
	reads := max(1, c.Count)
	if c.has(failedBefore) {
		reads = 1
	}
	last := user
	for range reads {
		var read cl.Event
		waits := slices.Compact([]cl.Event{user, last})
		if cl.Call("clEnqueueReadBuffer", cl.Word(q), cl.Word(buffer), cl.Word(0), cl.Word(0), cl.Word(len(host)), cl.Slice(host),
			cl.Word(len(waits)), cl.Slice(waits), cl.Pointer(&read)) != nil {
			break // a driver may refuse what can never run
		}
		defer releaseAfterFailure(read)
		last = read
		if !c.has(withCallback) {
			continue
		}
		b := r.expectCallback(ofEvent)
		owed = append(owed, b)
		r.must(cl.SetEventCallback(read, cl.Complete, func(_ cl.Event, status cl.ExecutionStatus) {
			defer close(b.called)
			if status >= 0 {
				r.wrong(c, "the callback's status", clcall.AnswerText(status), "an error")
			}
		}))
	}
	// The statuses of the flush and the wait may be any.
	if c.has(failedBefore) {
		_ = cl.Flush(q) // nothing says that such a read ever ends
		time.Sleep(pause)
	} else {
		r.must(cl.SetUserEventStatus(user, failure))
		_ = cl.WaitForEvents(last)
	}
	if !bytes.Equal(host, []byte{poison, poison, poison, poison}) {
		r.wrong(c, "a read that waits for a failed event", "its data", "it not to run")
	}
	for _, b := range owed {
		r.await(b, patience)
	}
}

// releaseAfterFailure ignores the status: once a command has failed, what calls on its context do is implementation-defined.
func releaseAfterFailure(object interface{ Release() error }) { _ = object.Release() }
