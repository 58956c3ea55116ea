package api

import (
	"slices"
	"sync/atomic"

	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest/cl"
)

// A view is an object that shows some of a memory: a buffer, a sub-buffer, an image, or a block of shared virtual
// or unified shared memory.
type view struct {
	reference
	kind   viewKind
	memory *memory
	span              // in the memory
	flags  cl.MemFlag // with those that it inherits
	parent *view
	// recorded is set if a command buffer has referred to it, or to an object that is made from it.
	recorded bool

	alignment int // of a block: what its address is sure to be a multiple of
	usmType   clext.MemoryType

	// Of an image:
	ImageKind
	extent [3]int // in pixels, as a transfer counts them
	pixels box    // in the memory
	inHost box    // in the memory of CL_MEM_USE_HOST_PTR

	// In a run:
	destructors []*callback
	holders     atomic.Int32 // see hold
}

type viewKind uint8

const (
	bufferView viewKind = iota
	imageView
	svmView
	usmView
)

// isBlock reports whether calls take an address in such a view, and not a handle.
func (k viewKind) isBlock() bool { return k == svmView || k == usmView }

// String is as in the names of operations.
func (k viewKind) String() string {
	switch k {
	case imageView:
		return "image"
	case svmView:
		return "svm"
	case usmView:
		return "usm"
	}
	return "buffer"
}

func (v *view) hostReads() bool  { return v.flags&(cl.MemHostWriteOnly|cl.MemHostNoAccess) == 0 }
func (v *view) hostWrites() bool { return v.flags&(cl.MemHostReadOnly|cl.MemHostNoAccess) == 0 }

func (v *view) kernelReads() bool  { return v.flags&cl.MemWriteOnly == 0 }
func (v *view) kernelWrites() bool { return v.flags&cl.MemReadOnly == 0 }

func (v *view) arg() cl.Arg { return cl.Word(v.handle) }

func (c *call) view(id ID, kinds ...viewKind) *view {
	v := find[*view](c.m, id)
	require(slices.Contains(kinds, v.kind))
	return v
}

// within moves a box of a view's into its memory.
func (c *call) within(v *view, b box) box {
	require(b.span().end() <= v.size)
	b.offset += v.offset
	c.moves(b)
	return b
}

// moves counts the work for a box.
func (c *call) moves(b box) {
	const forEachRow = 32
	c.work += b.size() + forEachRow*b.extent[1]*b.extent[2]
	c.noteBytes("bytes", b.size())
	c.noteBytes("offset", b.offset)
	c.noteCount("rows", b.extent[1])
	c.noteCount("slices", b.extent[2])
}

// touches declares an access of the call's command.
func (c *call) touches(v *view, writes bool) {
	c.accesses = append(c.accesses, access{view: v, memory: v.memory, span: v.span, writes: writes})
}

// uses is touches for any command but a map or an unmap. No part of the memory may be mapped for writing, nor for
// reading if the command writes.
func (c *call) uses(v *view, writes bool) {
	for _, mapped := range v.memory.mappings {
		require(!writes && !mapped.writes())
	}
	c.touches(v, writes)
}

// distinct reports whether one command may write one view and use another, in any place.
func distinct(a, b *view) bool { return a.memory != b.memory || !a.overlaps(b.span) }

const (
	kernelAccess = cl.MemReadWrite | cl.MemReadOnly | cl.MemWriteOnly
	hostAccess   = cl.MemHostReadOnly | cl.MemHostWriteOnly | cl.MemHostNoAccess
)

// accessForms are those of every object in memory.
var accessForms = []Form{readOnly, writeOnly, hostReadOnly, hostWriteOnly, hostNoAccess}

// accessFlags returns the step's limits on the kernels' access and on the host's.
func (c *call) accessFlags() (flags cl.MemFlag) {
	for i, flag := range []cl.MemFlag{cl.MemReadOnly, cl.MemWriteOnly, cl.MemHostReadOnly, cl.MemHostWriteOnly, cl.MemHostNoAccess} {
		if c.has(accessForms[i]) {
			require(flag&kernelAccess == 0 || flags&kernelAccess == 0)
			require(flag&hostAccess == 0 || flags&hostAccess == 0)
			flags |= flag
		}
	}
	return flags
}

// allocates makes a view of a new memory.
func (c *call) allocates(kind viewKind, size int) *view {
	require(size <= c.m.Allocation)
	v := &view{kind: kind, memory: &memory{size: size}, span: span{0, size}, flags: c.accessFlags()}
	if v.flags&kernelAccess == 0 {
		v.flags |= cl.MemReadWrite
	}
	c.allocated = size
	c.noteBytes("size", size)
	return v
}

// hostFlags returns the flags that say where a new object's memory and its contents come from.
func (c *call) hostFlags() (flags cl.MemFlag) {
	if c.has(useHostPtr) {
		require(!c.has(allocHostPtr) && !c.has(noData))
		return cl.MemUseHostPtr
	}
	if c.has(allocHostPtr) {
		flags = cl.MemAllocHostPtr
	}
	if !c.has(noData) {
		flags |= cl.MemCopyHostPtr
	}
	return flags
}

// derives makes a view of some of a buffer. It returns the flags for the call too, which may only narrow the parent's.
func (c *call) derives(kind viewKind, parent *view, s span) (v *view, own cl.MemFlag) {
	require(s.end() <= parent.size)
	own = c.accessFlags()
	v = &view{kind: kind, memory: parent.memory, span: span{parent.offset + s.offset, s.size}, flags: parent.flags, parent: parent}
	if own&kernelAccess != 0 {
		require(parent.flags&(cl.MemReadWrite|own&kernelAccess) != 0)
		v.flags = v.flags&^kernelAccess | own&kernelAccess
	}
	if own&hostAccess != 0 {
		require(parent.flags&hostAccess&^own == 0 || own&cl.MemHostNoAccess != 0)
		v.flags = v.flags&^hostAccess | own&hostAccess
	}
	return v, own
}

// createFromHost creates an object whose first contents, if it has any, are a box of the host's memory.
func (r *runner) createFromHost(v *view, inHost, inMemory box, create func(host cl.Arg) uintptr) {
	if v.flags&(cl.MemUseHostPtr|cl.MemCopyHostPtr) == 0 {
		v.handle = create(cl.Arg{})
		return
	}
	// Memory that a kernel uses in place must be aligned to the widest pixel.
	const page, widestPixel = 4096, 16
	past := 0
	if r.now.has(unaligned) {
		past = widestPixel
	}
	host := r.hostMemory(inHost.paddedEnd(), page, past)
	fillData(host, int(v.id))
	v.memory.store(inMemory, values{data: inHost.pack(host)})
	v.handle = create(cl.Slice(host))
	if v.flags&cl.MemCopyHostPtr != 0 {
		overwrite(host)
		return
	}
	v.memory.host = host
}
