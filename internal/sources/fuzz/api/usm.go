package api

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

// The forms of an allocation of Intel's unified shared memory, which without one is the device's.
const (
	hostUSM   Form = "host-usm"
	sharedUSM Form = "shared-usm"
)

func (r *runner) usm() clext.USM {
	return clext.USM{Platform: r.platform(), Context: r.context, Device: r.device}
}

// planUSMAlloc allocates Size bytes, aligned to 2^Count, or to the widest type if that is 1.
func planUSMAlloc(c *call) {
	v, alignment := c.allocatesBlock(usmView)
	switch {
	case c.has(hostUSM):
		require(!c.has(sharedUSM))
		v.usmType = clext.HostMemory
	case c.has(sharedUSM):
		v.usmType = clext.SharedMemory
	default:
		v.usmType = clext.DeviceMemory
		c.note("device-usm")
	}
	require(c.m.USM.Has(v.usmType) && alignment <= cltype.Largest(c.m.Int64).Size())
	c.run = func(r *runner) {
		memory, err := r.usm().Alloc(v.usmType, nil, v.size, alignment)
		r.must(err)
		r.allocated(v, memory, v.alignment)
	}
}

// points notes an address in unified shared memory from which a driver must find the allocation.
func (c *call) points(v *view, offset int) {
	if v.kind == usmView && offset > 0 {
		c.note("inner-pointer")
	}
}

// bytesAt returns a range of a block.
func (v *view) bytesAt(b box) []byte { return v.memory.host[b.offset:][:b.size()] }

func (r *runner) memcpy(to, from []byte) {
	r.enqueueWith(func(q cl.Queue, wait []cl.Event, event *cl.Event) error {
		return r.usm().Memcpy(q, !r.now.has(nonBlocking), to, from, wait, event)
	})
}

func planReadUSM(c *call) {
	v, source := c.blockRange(usmView, c.On, c.At)
	c.readsToHost(clext.CommandMemcpy, v, source, line(0, c.length()), func(r *runner, host cl.Arg) {
		r.memcpy(host.Bytes(), v.bytesAt(source))
	})
}

func planWriteUSM(c *call) {
	v, target := c.blockRange(usmView, c.On, c.At)
	c.writesFromHost(clext.CommandMemcpy, v, target, line(0, c.length()), func(r *runner, host cl.Arg) {
		r.memcpy(v.bytesAt(target), host.Bytes())
	})
}

func planCopyUSM(c *call) {
	to, target := c.blockRange(usmView, c.On, c.At)
	from, source := c.blockRange(usmView, c.From, c.Other)
	c.copies(clext.CommandMemcpy, to, target, from, source, func(r *runner) { r.memcpy(to.bytesAt(target), from.bytesAt(source)) })
	c.blocks(false)
}

// planFillUSM fills with a pattern of 2^Count bytes, to which the address must be aligned.
func planFillUSM(c *call) {
	v := c.view(c.On, usmView)
	pattern, s := c.pattern()
	require(len(pattern) <= v.alignment)
	target := c.within(v, line(s.offset, s.size))
	c.points(v, s.offset)
	c.fills(clext.CommandMemFill, v, target, pattern, func(r *runner) {
		r.enqueueWith(func(q cl.Queue, wait []cl.Event, event *cl.Event) error {
			return r.usm().Fill(q, v.bytesAt(target), lendSlice(r, pattern), wait, event)
		})
	})
}

// users returns the commands that the others which use a memory all come before.
func (m *memory) users() []*command {
	return lo.Map(m.accesses, func(a access, _ int) *command { return a.by })
}

// rivalsOfHost returns the commands that must have ended before the host touches a block. On a device without concurrent
// access to its type, those are all.
func (m *model) rivalsOfHost(v *view) []*command {
	if m.USM.Concurrent(v.usmType) {
		return v.memory.users()
	}
	return lo.FlatMap(m.queues, func(q *queue, _ int) []*command { return q.last() })
}

// planTouchUSM has the host read some of a host or a shared allocation, and then write it.
func planTouchUSM(c *call) {
	v, region := c.blockRange(usmView, c.On, c.At)
	require(v.usmType != clext.DeviceMemory)
	for _, e := range c.m.rivalsOfHost(v) {
		require(c.m.done.has(e.index))
	}
	c.hostTouches(v, region)
}

func planFreeUSM(c *call) { c.freesIdle(c.view(c.On, usmView)) }

// planBlockingFreeUSM frees On while commands may be using it. Those have ended when the call returns. It need not
// flush them, and may wait for any other command too.
func planBlockingFreeUSM(c *call) {
	v := c.view(c.On, usmView)
	for _, e := range v.memory.users() {
		if !c.m.done.has(e.index) {
			c.flushFor(e)
			c.awaits(e)
		}
	}
	c.blocksOn.addAll(c.m.holding)
	c.frees(v)
	c.run = func(r *runner) {
		v.handle = 0
		r.must(r.usm().BlockingFree(v.memory.host))
	}
}
