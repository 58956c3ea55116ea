package api

import (
	"sync"

	"github.com/oclutest/oclutest/utest/cl"
)

// Every transfer is one of the four in this file, whatever its objects. Each takes the function that makes its call.

// transferMemory returns the host's memory for a box, with some more after it.
func (r *runner) transferMemory(v *view, b box) []byte {
	const alignment, margin = 128, 16
	past := 0
	if r.now.has(unaligned) {
		past = max(1, v.Format.Size())
	}
	return r.hostMemory(b.paddedEnd()+margin, alignment, past)
}

func (c *call) readsToHost(kind cl.CommandType, v *view, source, inHost box, enqueue func(r *runner, host cl.Arg)) {
	require(v.hostReads())
	c.uses(v, false)
	c.work += inHost.paddedEnd()
	e := c.enqueues(kind)
	c.blocks(true)
	c.run = func(r *runner) {
		host, want := r.transferMemory(v, inHost), v.memory.load(source)
		fill(host, []byte{poison})
		enqueue(r, cl.Slice(host))
		e.whenDone = sync.OnceFunc(func() {
			r.compare(c, host, inHost, want)
			r.checkUntouched(c, host, inHost)
		})
	}
}

func (c *call) writesFromHost(kind cl.CommandType, v *view, target, inHost box, enqueue func(r *runner, host cl.Arg)) {
	require(v.hostWrites())
	c.uses(v, true)
	c.work += inHost.paddedEnd()
	e := c.enqueues(kind)
	c.blocks(false)
	c.run = func(r *runner) {
		host := r.transferMemory(v, inHost)
		fillData(host, int(c.ID))
		v.memory.store(target, values{data: inHost.pack(host)})
		enqueue(r, cl.Slice(host))
		e.whenDone = sync.OnceFunc(func() { overwrite(host) })
		if !c.has(nonBlocking) {
			e.whenDone()
		}
	}
}

func (c *call) copies(kind cl.CommandType, to *view, target box, from *view, source box, enqueue func(r *runner)) {
	if to == from {
		c.note("same-object")
		require(!target.span().overlaps(source.span()) || to.kind == imageView && !c.regionsOverlap())
	} else {
		require(distinct(to, from))
	}
	c.uses(from, false)
	c.uses(to, true)
	c.submits(kind, enqueue, func() { to.memory.store(target, from.memory.load(source)) })
}

// submits plans a command that a queue or a command buffer may take. effect does to the model's contents what it does.
func (c *call) submits(kind cl.CommandType, enqueue func(r *runner), effect func()) {
	if c.Into != 0 {
		c.records(effect)
		c.run = enqueue
		return
	}
	c.enqueues(kind)
	c.run = func(r *runner) {
		enqueue(r)
		effect()
	}
}

// regionsOverlap reports whether the step's two regions of one image share a pixel.
func (s Step) regionsOverlap() bool {
	for i, size := range s.extent() {
		if !(span{s.At.Origin[i], size}).overlaps(span{s.Other.Origin[i], size}) {
			return false
		}
	}
	return true
}

func (c *call) fills(kind cl.CommandType, v *view, target box, pattern []byte, enqueue func(r *runner)) {
	c.uses(v, true)
	c.submits(kind, enqueue, func() {
		data := make([]byte, target.size())
		fill(data, pattern)
		v.memory.store(target, values{data: data})
	})
}
