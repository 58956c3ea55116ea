package harness

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest/cl"
)

// Buffer is a buffer that the harness releases, with or without guard zones.
type Buffer struct {
	memory
	Size int

	name, at string
	part     string
	guards   guards
	poison   []byte // in a case that is watched, what a buffer without data began with
}

// BufferSpec describes a buffer to create.
type BufferSpec struct {
	Flags    cl.MemFlag
	Layout   *cltype.Layout
	Size     int
	Data     []byte // the contents; with cl.MemUseHostPtr, the memory itself
	Want     []byte // without Data: what a kernel should leave there, which decides the poison
	NoGuards bool
	Name     string // what a report of an overrun calls the buffer
	At       string // and where it says that it was made, if that is no line of Go
}

func (c *Case) fill(data []byte, spec BufferSpec) {
	if spec.Data != nil {
		copy(data, spec.Data)
	} else {
		c.poison(data, spec.Layout, spec.Want)
	}
}

// NewBuffer creates a buffer that lasts until the case ends.
func (c *Case) NewBuffer(spec BufferSpec) *Buffer {
	c.RequireAllocation("a buffer", spec.Size)
	b := &Buffer{
		memory: memory{Layout: spec.Layout, c: c, flags: spec.Flags, noun: "buffer", created: here()},
		Size:   spec.Size, name: cmp.Or(spec.Name, "a buffer"), at: spec.At, part: c.CurrentPart(),
	}
	contents, unguarded := b.createGuarded(spec)
	if b.Mem == 0 {
		contents = spec.Data
		if contents == nil {
			contents = make([]byte, spec.Size)
			c.fill(contents, spec)
		}
		if spec.Flags&cl.MemUseHostPtr == 0 {
			spec.Flags |= cl.MemCopyHostPtr
		}
		var err error
		b.Mem, err = cl.CreateBuffer(c.Context(), spec.Flags, spec.Size, contents)
		Must(err)
	}
	b.remember(contents)
	if c.setup.Watch != nil && spec.Data == nil {
		b.poison = bytes.Clone(contents)
	}
	c.update(func() { c.buffers = append(c.buffers, b) })
	c.Cleanup(b.Release)
	// The plain buffer has shown that the fault was not in the case's flags.
	MustDo("giving a buffer its guard zones", unguarded)
	return b
}

func (b *Buffer) remember(contents []byte) {
	if b.c.InSelfCheck() {
		b.known = bytes.Clone(contents)
	}
}

func (b *Buffer) received(data []byte) []byte {
	b.c.InjectFault(b.Layout, data, b.known, b.Ignored)
	b.remember(data)
	b.see(data)
	return data
}

// Map maps the whole buffer for reading and writing, unless it is mapped already.
func (b *Buffer) Map() []byte {
	if b.mapped == nil {
		data, err := cl.EnqueueMapBuffer(b.c.Queue(), b.Live(), true, b.mapFlags(), 0, b.Size, nil, nil)
		Must(err)
		b.mapped = b.received(data)
		b.c.SetMapped(b.Mem, true)
	}
	return b.mapped
}

// Unmap undoes Map, if that is needed.
func (b *Buffer) Unmap() error {
	if b.mapped == nil {
		return nil
	}
	data := b.mapped
	b.remember(data)
	b.mapped, b.seen = nil, nil
	b.c.SetMapped(b.Mem, false)
	return cl.EnqueueUnmapMemObject(b.c.Queue(), b.Mem, data, nil, nil)
}

// Read copies the start of the buffer into dst.
func (b *Buffer) Read(dst []byte) {
	b.mustBeUnmapped()
	b.mustAllow(cl.MapRead)
	Must(cl.EnqueueReadBuffer(b.c.Queue(), b.Live(), true, 0, dst, nil, nil))
	b.received(dst)
}

// Write copies src to the start of the buffer.
func (b *Buffer) Write(src []byte) {
	b.mustBeUnmapped()
	b.mustAllow(cl.MapWrite)
	if len(src) > b.Size {
		Stopf("%d bytes do not fit the %d of %v", len(src), b.Size, b)
	}
	Must(cl.EnqueueWriteBuffer(b.c.Queue(), b.Live(), true, 0, src, nil, nil))
	copy(b.known, src)
}

// Release checks the guard zones and releases the buffer. A second call does nothing.
func (b *Buffer) Release() {
	if b.Mem == 0 {
		return
	}
	c := b.c
	c.ReportCleanupError(b.Unmap())
	for _, damage := range b.checkGuards() {
		c.session.tainted = true
		c.Record(result.Failure{
			Kind: result.Overrun, Part: b.part, At: cmp.Or(b.at, c.line(b.created)),
			Text: fmt.Sprintf("%s of %d elements (%d bytes) was overrun: %s", b.name, b.Size/b.Layout.Size, b.Size, damage.text),
		})
		c.Sight(damage.first)
	}
	c.ReportCleanupError(b.Mem.Release())
	if b.guards.parent != 0 {
		c.ReportCleanupError(b.guards.parent.Release())
	}
	b.Mem, b.seen, b.known = 0, nil, nil
	c.update(func() { c.buffers = slices.DeleteFunc(c.buffers, func(other *Buffer) bool { return other == b }) })
}
