package api

import (
	"slices"

	"github.com/oclutest/oclutest/utest/cl"
)

// planBuffer makes one of Size bytes.
func planBuffer(c *call) {
	v := c.allocates(bufferView, c.length())
	v.flags |= c.hostFlags()
	require(!c.has(withProperties) || c.m.since(3, 0))
	if !c.has(noData) {
		c.work = v.size
	}
	c.makes(v, "MemObject")
	c.run = func(r *runner) {
		r.createFromHost(v, line(0, v.size), line(0, v.size), func(host cl.Arg) uintptr {
			if c.has(withProperties) {
				return r.create("clCreateBufferWithProperties", cl.Word(r.context), lend[uint64](r, 0), cl.Word(v.flags), cl.Word(v.size), host)
			}
			return r.create("clCreateBuffer", cl.Word(r.context), cl.Word(v.flags), cl.Word(v.size), host)
		})
	}
}

// planSubBuffer makes one of Size bytes of From.
func planSubBuffer(c *call) {
	parent := c.view(c.From, bufferView)
	origin := c.At.Origin[0] - c.At.Origin[0]%c.m.Alignment
	require(parent.parent == nil)
	v, flags := c.derives(bufferView, parent, span{origin, c.length()})
	c.noteBytes("offset", origin)
	c.makes(v, "MemObject")
	c.run = func(r *runner) {
		const region = 0x1220 // CL_BUFFER_CREATE_TYPE_REGION
		v.handle = r.create("clCreateSubBuffer", parent.arg(), cl.Word(flags), cl.Word(region), lend(r, origin, v.size))
	}
}

func planReadBuffer(c *call) {
	v := c.view(c.On, bufferView)
	c.readsToHost(cl.CommandReadBuffer, v, c.within(v, line(c.At.Origin[0], c.length())), line(0, c.length()), func(r *runner, host cl.Arg) {
		r.enqueue("clEnqueueReadBuffer", v.arg(), c.blocking(), cl.Word(c.At.Origin[0]), cl.Word(c.length()), host)
	})
}

func planWriteBuffer(c *call) {
	v := c.view(c.On, bufferView)
	c.writesFromHost(cl.CommandWriteBuffer, v, c.within(v, line(c.At.Origin[0], c.length())), line(0, c.length()), func(r *runner, host cl.Arg) {
		r.enqueue("clEnqueueWriteBuffer", v.arg(), c.blocking(), cl.Word(c.At.Origin[0]), cl.Word(c.length()), host)
	})
}

func planCopyBuffer(c *call) {
	to, from := c.view(c.On, bufferView), c.view(c.From, bufferView)
	target, source := c.within(to, line(c.At.Origin[0], c.length())), c.within(from, line(c.Other.Origin[0], c.length()))
	c.copies(cl.CommandCopyBuffer, to, target, from, source, func(r *runner) {
		r.enqueue("clEnqueueCopyBuffer", from.arg(), to.arg(), cl.Word(c.Other.Origin[0]), cl.Word(c.At.Origin[0]), cl.Word(c.length()))
	})
}

// planFillBuffer fills with a pattern of 2^Count bytes.
func planFillBuffer(c *call) {
	v := c.view(c.On, bufferView)
	pattern, s := c.pattern()
	c.fills(cl.CommandFillBuffer, v, c.within(v, line(s.offset, s.size)), pattern, func(r *runner) {
		r.enqueue("clEnqueueFillBuffer", v.arg(), lend(r, pattern...), cl.Word(len(pattern)), cl.Word(s.offset), cl.Word(s.size))
	})
}

// pattern returns that of a fill, and the step's range cut to whole patterns.
func (c *call) pattern() ([]byte, span) {
	require(c.Count <= 7)
	size := 1 << c.Count
	c.noteCount("pattern", size)
	return newData(size, int(c.ID)), span{c.At.Origin[0] / size * size, max(1, c.length()/size) * size}
}

// rect returns the box of a rectangular transfer in a buffer.
func (c *call) rect(v *view, p Place) box {
	b := boxAt(p, c.extent(), 1)
	if b.paddedEnd() > v.size {
		c.note("padding-past-end")
	}
	return c.within(v, b)
}

// pitches returns the arguments for a place's pitches, which are zero where that means the same.
func (c *call) pitches(p Place, b box) []cl.Arg {
	args := []cl.Arg{{}, {}}
	if p.Padding[0] > 0 || c.has(explicitPitch) {
		args[0] = cl.Word(b.rowPitch)
	}
	if p.Padding[1] > 0 || c.has(explicitPitch) {
		args[1] = cl.Word(b.slicePitch)
	}
	return args
}

// rectArgs returns the origins, the region and the pitches of a rectangular transfer.
func (c *call) rectArgs(r *runner, first, second Place) []cl.Arg {
	extent := c.extent()
	return slices.Concat([]cl.Arg{lend(r, first.Origin[:]...), lend(r, second.Origin[:]...), lend(r, extent[:]...)},
		c.pitches(first, boxAt(first, extent, 1)), c.pitches(second, boxAt(second, extent, 1)))
}

func (c *call) hostRect(name string, v *view) func(*runner, cl.Arg) {
	return func(r *runner, host cl.Arg) {
		r.enqueue(name, slices.Concat([]cl.Arg{v.arg(), c.blocking()}, c.rectArgs(r, c.At, c.Other), []cl.Arg{host})...)
	}
}

func planReadRect(c *call) {
	v := c.view(c.On, bufferView)
	c.readsToHost(cl.CommandReadBufferRect, v, c.rect(v, c.At), boxAt(c.Other, c.extent(), 1), c.hostRect("clEnqueueReadBufferRect", v))
}

func planWriteRect(c *call) {
	v := c.view(c.On, bufferView)
	c.writesFromHost(cl.CommandWriteBufferRect, v, c.rect(v, c.At), boxAt(c.Other, c.extent(), 1), c.hostRect("clEnqueueWriteBufferRect", v))
}

func planCopyRect(c *call) {
	to, from := c.view(c.On, bufferView), c.view(c.From, bufferView)
	require(to.memory != from.memory || c.At.Padding == c.Other.Padding)
	c.copies(cl.CommandCopyBufferRect, to, c.rect(to, c.At), from, c.rect(from, c.Other), func(r *runner) {
		r.enqueue("clEnqueueCopyBufferRect", append([]cl.Arg{from.arg(), to.arg()}, c.rectArgs(r, c.Other, c.At)...)...)
	})
}

const (
	toHost          Form = "to-host"
	contentsDropped Form = "contents-dropped"
)

func (c *call) migrationFlags() (flags cl.MigrationFlags) {
	if c.has(toHost) {
		flags |= cl.MigrateMemObjectHost
	}
	if c.has(contentsDropped) {
		flags |= cl.MigrateMemObjectContentUndefined
	}
	return flags
}

// listed returns the views in the step's list, and declares that the command changes them.
func (c *call) listed(kinds ...viewKind) (views []*view) {
	for _, id := range c.m.withRepetitions(c.List) {
		v := c.view(id, kinds...)
		for _, earlier := range views {
			require(distinct(v, earlier))
		}
		c.uses(v, true)
		c.work += v.size + len(views)
		views = append(views, v)
	}
	require(len(views) > 0)
	c.noteCount("objects", len(views))
	return views
}

func planMigrate(c *call) {
	views := c.listed(bufferView, imageView)
	c.enqueues(cl.CommandMigrateMemObjects)
	c.run = func(r *runner) {
		var list []uintptr
		for _, v := range views {
			list = append(list, v.handle)
			if c.has(contentsDropped) {
				v.memory.undefine(v.span)
			}
		}
		r.enqueue("clEnqueueMigrateMemObjects", cl.Word(len(list)), lend(r, list...), cl.Word(c.migrationFlags()))
	}
}

// planNativeKernel adds another number to the bytes of each buffer in the list.
func planNativeKernel(c *call) {
	require(c.m.NativeCalls)
	views := c.listed(bufferView)
	for _, v := range views {
		require(v.kernelReads() && v.kernelWrites())
	}
	c.enqueues(cl.CommandNativeKernel)
	change := func(memory [][]byte) {
		for i, data := range memory {
			for j := range data {
				data[j] += byte(2*i + 1)
			}
		}
	}
	c.run = func(r *runner) {
		var buffers []cl.Mem
		var contents []values
		var data [][]byte
		for i, v := range views {
			buffers, contents = append(buffers, cl.Mem(v.handle)), append(contents, v.memory.load(line(v.offset, v.size)))
			data = append(data, contents[i].data)
		}
		change(data)
		for i, v := range views {
			v.memory.store(line(v.offset, v.size), contents[i])
		}
		r.enqueueWith(func(q cl.Queue, wait []cl.Event, event *cl.Event) error {
			return cl.EnqueueNativeKernel(q, change, buffers, wait, event)
		})
	}
}
