package api

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

const fineGrain Form = "fine-grain"

// planSVMAlloc allocates Size bytes, aligned to 2^Count, or as the driver likes if that is 1.
func planSVMAlloc(c *call) {
	require(c.m.SVM&cl.DeviceSVMCoarseGrainBuffer != 0)
	v, alignment := c.allocatesBlock(svmView)
	if c.has(fineGrain) {
		require(c.m.SVM&cl.DeviceSVMFineGrainBuffer != 0)
		v.flags |= cl.MemSVMFineGrainBuffer
	}
	c.run = func(r *runner) {
		memory, err := cl.SVMAlloc(r.context, v.flags, v.size, alignment)
		if err == nil && memory == nil {
			err = &cl.CallError{Call: "clSVMAlloc", Err: cl.MemObjectAllocationFailure}
		}
		r.must(err)
		r.allocated(v, memory, alignment)
	}
}

// allocatesBlock makes a block of Size bytes. It returns the alignment for the call too: 2^Count, or zero if that is 1.
func (c *call) allocatesBlock(kind viewKind) (v *view, alignment int) {
	const widestType = 7 // long16; a driver may refuse more
	require(c.Count <= widestType && c.Count != 1)
	v = c.allocates(kind, c.length())
	v.alignment = cltype.Largest(c.m.Int64).Size()
	if c.Count > 0 {
		c.note("alignment")
		alignment = 1 << c.Count
		v.alignment = alignment
	}
	c.makes(v, "")
	return v, alignment
}

// allocated gives a block its memory, and checks an alignment that is not zero.
func (r *runner) allocated(v *view, memory []byte, alignment int) {
	v.memory.host, v.handle = memory, cl.Slice(memory).Value()
	if alignment > 0 && v.handle%uintptr(alignment) != 0 {
		r.wrong(r.now, "the address", "one that is less aligned", fmt.Sprint("a multiple of ", alignment))
	}
}

// free frees a block that no command is using.
func (r *runner) free(v *view) error {
	v.handle = 0
	if v.kind == usmView {
		return r.usm().Free(v.memory.host)
	}
	return cl.SVMFree(r.context, v.memory.host)
}

// address passes a place in shared virtual memory.
func (v *view) address(b box) cl.Arg { return cl.Slice(v.memory.host[b.offset:]) }

func (c *call) svmRange(id ID, p Place) (*view, box) { return c.blockRange(svmView, id, p) }

func (c *call) blockRange(kind viewKind, id ID, p Place) (*view, box) {
	v := c.view(id, kind)
	c.points(v, p.Origin[0])
	return v, c.within(v, line(p.Origin[0], c.length()))
}

func planReadSVM(c *call) {
	v, source := c.svmRange(c.On, c.At)
	c.readsToHost(cl.CommandSVMMemcpy, v, source, line(0, c.length()), func(r *runner, host cl.Arg) {
		r.enqueue("clEnqueueSVMMemcpy", c.blocking(), host, v.address(source), cl.Word(c.length()))
	})
}

func planWriteSVM(c *call) {
	v, target := c.svmRange(c.On, c.At)
	c.writesFromHost(cl.CommandSVMMemcpy, v, target, line(0, c.length()), func(r *runner, host cl.Arg) {
		r.enqueue("clEnqueueSVMMemcpy", c.blocking(), v.address(target), host, cl.Word(c.length()))
	})
}

func planCopySVM(c *call) {
	to, target := c.svmRange(c.On, c.At)
	from, source := c.svmRange(c.From, c.Other)
	c.copies(cl.CommandSVMMemcpy, to, target, from, source, func(r *runner) {
		args := []cl.Arg{c.blocking(), to.address(target), from.address(source), cl.Word(c.length())}
		if c.recorded != nil {
			args = args[1:]
		}
		r.enqueue("clEnqueueSVMMemcpy", args...)
	})
	c.blocks(false)
}

// planFillSVM fills with a pattern of 2^Count bytes, to which the address must be aligned.
func planFillSVM(c *call) {
	v := c.view(c.On, svmView)
	pattern, s := c.pattern()
	require(len(pattern) <= v.alignment)
	target := c.within(v, line(s.offset, s.size))
	c.fills(cl.CommandSVMMemfill, v, target, pattern, func(r *runner) {
		r.enqueue("clEnqueueSVMMemFill", v.address(target), lend(r, pattern...), cl.Word(len(pattern)), cl.Word(s.size))
	})
}

func planMapSVM(c *call) {
	v, region := c.svmRange(c.On, c.At)
	c.maps(cl.CommandSVMMap, v, region, func(r *runner, m *mapping) {
		m.host, m.inHost = v.memory.host[region.offset:][:c.length()], line(0, c.length())
		r.enqueue("clEnqueueSVMMap", c.blocking(), cl.Word(m.flags), cl.Slice(m.host), cl.Word(c.length()))
	})
}

// requireIdle refuses a call unless the host knows that no command is using a view's memory.
func (c *call) requireIdle(v *view) {
	require(len(v.memory.mappings) == 0)
	for _, a := range v.memory.accesses {
		require(c.m.done.has(a.by.index))
	}
}

// planTouchSVM has the host read some fine-grained memory without a map, and then write it.
func planTouchSVM(c *call) {
	v, region := c.svmRange(c.On, c.At)
	require(v.flags&cl.MemSVMFineGrainBuffer != 0)
	c.hostTouches(v, region)
}

// hostTouches has the host read some of a block with its own loads, and then write it.
func (c *call) hostTouches(v *view, region box) {
	c.requireIdle(v)
	c.run = func(r *runner) {
		r.compare(c, v.memory.host, region, v.memory.load(region))
		data := newData(region.size(), int(c.ID))
		copy(v.memory.host[region.offset:], data)
		v.memory.store(region, values{data: data})
	}
}

func addresses(views []*view) (all []uintptr) {
	for _, v := range views {
		all = append(all, v.handle)
	}
	return all
}

func planMigrateSVM(c *call) {
	require(c.m.since(2, 1))
	views := c.listed(svmView)
	c.enqueues(cl.CommandSVMMigrateMem)
	c.run = func(r *runner) {
		var sizes []int
		for _, v := range views {
			sizes = append(sizes, v.size)
			if c.has(contentsDropped) {
				v.memory.undefine(v.span)
			}
		}
		r.enqueue("clEnqueueSVMMigrateMem", cl.Word(len(views)), lend(r, addresses(views)...), lend(r, sizes...), cl.Word(c.migrationFlags()))
	}
}

// frees notes the end of a block. One that a buffer has shown is kept until the sequence ends, since
// nothing says when the driver has done with that buffer.
func (c *call) frees(v *view) {
	require(!v.memory.underBuffer && !c.m.isKept(v))
	c.then(func() { v.released = true })
}

func planFreeSVM(c *call) { c.freesIdle(c.view(c.On, svmView)) }

func (c *call) freesIdle(v *view) {
	require(c.m.mayRelease())
	c.requireIdle(v)
	c.frees(v)
	c.run = func(r *runner) { r.must(r.free(v)) }
}

func planEnqueueFreeSVM(c *call) {
	require(c.m.mayRelease())
	views := c.listed(svmView)
	for _, v := range views {
		c.frees(v)
	}
	c.enqueues(cl.CommandSVMFree)
	c.run = func(r *runner) {
		r.enqueue("clEnqueueSVMFree", cl.Word(len(views)), lend(r, addresses(views)...), cl.Arg{}, cl.Arg{})
		for _, v := range views {
			v.handle = 0
		}
	}
}

// planBufferOverSVM makes a buffer whose storage is the first Size bytes of From.
func planBufferOverSVM(c *call) {
	svm := c.view(c.From, svmView)
	c.requireIdle(svm)
	require(c.length() <= svm.size && !svm.memory.underBuffer && svm.alignment >= c.m.Alignment)
	v := &view{kind: bufferView, memory: svm.memory, span: span{0, c.length()}, flags: svm.flags&kernelAccess | cl.MemUseHostPtr}
	c.makes(v, "MemObject")
	c.then(func() { svm.memory.underBuffer = true })
	c.run = func(r *runner) {
		v.handle = r.create("clCreateBuffer", cl.Word(r.context), cl.Word(v.flags), cl.Word(v.size), cl.Slice(svm.memory.host))
	}
}
