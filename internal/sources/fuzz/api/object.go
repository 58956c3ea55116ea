package api

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/cl"
)

// An ownContext is one that the sequence makes, and so may release. Otherwise it uses its worker's.
type ownContext struct{ reference }

func planContext(c *call) {
	require(len(c.m.calls) == 0)
	context := &ownContext{}
	c.makes(context, "Context")
	c.then(func() { c.m.context = context })
	c.run = func(r *runner) {
		context.handle = r.createContext()
		r.open(cl.Context(context.handle))
	}
}

func (r *runner) createContext() uintptr {
	properties := lend(r, cl.ContextPlatform, cl.Property(r.platform()), 0)
	return r.create("clCreateContext", properties, cl.Word(1), lend(r, r.device), cl.Arg{}, cl.Arg{})
}

// planRelease releases On, even if commands that use it have yet to run.
func planRelease(c *call) {
	o := find[object](c.m, c.On)
	require(o.ref().noun != "" && c.m.mayRelease() && !c.m.isKept(o))
	c.note("release-" + nounOf(o))
	switch o := o.(type) {
	case *view:
		require(len(o.memory.mappings) == 0)
	case *queue:
		// Only their events can then say when its commands have ended.
		for _, e := range o.commands {
			require(c.m.done.has(e.index) || !e.released)
		}
		c.impliesFlush(o)
	case *kernel:
		c.then(func() { o.program.kernels-- })
	case *ownContext:
		// A block of shared memory is freed through its context.
		require(!c.m.constructs["svm-alloc"] && !c.m.constructs["usm-alloc"])
	}
	c.then(func() { o.ref().released = true })
	c.run = func(r *runner) { r.must(release(o)) }
}

// nouns has the word in a construct for each noun of a reference.
var nouns = map[string]string{
	"MemObject": "memory", "CommandQueue": "queue", "Context": "context", "Sampler": "sampler", "Program": "program", "Kernel": "kernel",
	"CommandBufferKHR": "command-buffer",
}

func nounOf(o object) string { return nouns[o.ref().noun] }

// hold counts the sequence's references to a view, and to those that it is made from.
func (v *view) hold(change int32) {
	for ; v != nil; v = v.parent {
		v.holders.Add(change)
	}
}

func release(o object) error {
	if v, ok := o.(*view); ok && v.handle != 0 {
		v.hold(-1)
	}
	return o.ref().release()
}

func planReleaseEvent(c *call) {
	e := c.event(c.On)
	ended := c.m.done.has(e.index)
	switch {
	case e.queue == nil:
		require(!c.m.unset.has(e.index) && (ended || !c.m.setByCallback.has(e.index)))
	case e.queue.released:
		require(ended)
	}
	c.then(func() { e.released = true })
	c.run = func(r *runner) {
		if e.setter != nil {
			r.await(e.setter, patience) // whose call may still be using the last reference
		}
		r.must(e.release())
	}
}

// retains takes Count more references, and gives them up.
func (c *call) retains(ref *reference) {
	n := max(1, c.Count)
	c.noteCount("references", n)
	c.work += 1024 * n
	c.run = func(r *runner) {
		for _, verb := range []string{"clRetain", "clRelease"} {
			for range n {
				r.must(ref.call(verb, ref.handle))
			}
		}
	}
}

func planRetain(c *call) {
	o := find[object](c.m, c.On)
	require(o.ref().noun != "" && c.m.mayRelease())
	c.retains(o.ref())
}

func planRetainEvent(c *call) { c.retains(c.event(c.On).ref()) }

// planQuery asks On about all that the model knows.
func planQuery(c *call) {
	o := find[object](c.m, c.On)
	require(o.ref().noun != "")
	c.note("query-" + nounOf(o))
	switch o := o.(type) {
	case *view:
		c.run = o.query
	case *program:
		c.run = o.query()
	case *kernel:
		c.run = o.query
	case *commandBuffer:
		c.run = o.query(c.m)
	case *queue:
		c.run = func(r *runner) {
			expect(r, cl.Queue(o.handle), cl.QueueContext, r.context)
			expect(r, cl.Queue(o.handle), cl.QueueDevice, r.device)
			expect(r, cl.Queue(o.handle), cl.QueueProperties, o.flags)
		}
	case *sampler:
		c.run = func(r *runner) {
			expect(r, cl.Sampler(o.handle), cl.SamplerContext, r.context)
			expect(r, cl.Sampler(o.handle), cl.SamplerNormalizedCoords, o.normalized)
			expect(r, cl.Sampler(o.handle), cl.SamplerAddressingMode, o.addressing)
			expect(r, cl.Sampler(o.handle), cl.SamplerFilterMode, cl.FilterNearest)
		}
	case *ownContext:
		c.run = func(r *runner) { expect(r, r.context, cl.ContextNumDevices, 1) }
	}
}

func (v *view) query(r *runner) {
	m := cl.Mem(v.handle)
	expect(r, m, cl.MemContext, r.context)
	if v.parent == nil {
		expect(r, m, cl.MemFlags, v.flags)
		expect(r, m, cl.MemAssociatedMemobject, 0)
	} else if v.parent.handle != 0 {
		expect(r, m, cl.MemAssociatedMemobject, cl.Mem(v.parent.handle))
	}
	if v.kind == imageView {
		v.queryImage(r)
		return
	}
	expect(r, m, cl.MemType, cl.MemObjectBuffer)
	expect(r, m, cl.MemSize, v.size)
	expect(r, m, cl.MemOffset, v.offset)
	if v.flags&cl.MemUseHostPtr != 0 {
		r.checkInPlace(v, ask(r, m, cl.MemHostPtr), v.offset)
	}
}

func (v *view) queryImage(r *runner) {
	image := cl.Image(v.handle)
	expect(r, cl.Mem(image), cl.MemType, v.Type)
	expect(r, image, cl.ImageFormat, v.Format)
	expect(r, image, cl.ImageElementSize, v.Format.Size())
	expect(r, image, cl.ImageWidth, v.extent[0])
	if v.Type == cl.MemObjectImage2D || hasSlices(v.Type) {
		expect(r, image, cl.ImageHeight, v.extent[1])
	}
	switch v.Type {
	case cl.MemObjectImage3D:
		expect(r, image, cl.ImageDepth, v.extent[2])
	case cl.MemObjectImage1DArray, cl.MemObjectImage2DArray:
		expect(r, image, cl.ImageArraySize, lo.Ternary(hasSlices(v.Type), v.extent[2], v.extent[1]))
	}
}

func planQueryEvent(c *call) {
	e := c.event(c.On)
	c.run = func(r *runner) {
		event := cl.Event(e.handle)
		expect(r, event, cl.EventContext, r.context)
		// OpenCL 3.0 was the first to name the type of this command.
		if e.kind != cl.CommandSVMMigrateMem || r.m.since(3, 0) {
			expect(r, event, cl.EventCommandType, e.kind)
		}
		if e.queue == nil {
			expect(r, event, cl.EventCommandQueue, 0)
		} else if e.queue.handle != 0 {
			expect(r, event, cl.EventCommandQueue, cl.Queue(e.queue.handle))
		}
	}
}
