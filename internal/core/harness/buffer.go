package harness

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

// Buffer is a buffer that the harness releases, with or without guard zones.
type Buffer struct {
	Mem    cl.Mem
	Size   int
	Layout *cltype.Layout

	c       *Case
	created site
	name    string
	part    string
	guards  guards
	mapped  []byte
	seen    []byte // what the host last mapped or read
	poison  []byte // in a case that is watched, what a buffer without data began with
	known   []byte // in a self-check, what the host last knew the buffer to hold
}

// BufferSpec describes a buffer to create.
type BufferSpec struct {
	Flags    cl.MemFlag
	Layout   *cltype.Layout
	Size     int
	Data     []byte // the contents; with cl.MemUseHostPtr, the memory itself
	Want     []byte // without Data: what a kernel should leave there, whose complement is the poison
	NoGuards bool
	Name     string // what a report of an overrun calls the buffer
}

type expectation struct {
	layout *cltype.Layout
	want   []byte
}

// Expect tells the harness what a case will return, so that a new buffer of that type and size gets the best poison.
func (c *Case) Expect(layout *cltype.Layout, want []byte) {
	c.update(func() { c.expected = append(c.expected, expectation{layout, want}) })
}

// Poison fills data with what no kernel should leave there: the complement of want or, where that is nil, a pattern.
// The pattern takes nothing from the case's generator, whose numbers are the author's.
func (c *Case) Poison(data, want []byte) {
	if want != nil {
		for i := range data {
			data[i] = ^want[i]
		}
		return
	}
	rng := c.session.Rand(c.name + " poison")
	// A period that is prime in words lines up with no stride.
	var period [8 * 509]byte
	for i := 0; i < min(len(period), len(data)); i += 8 {
		// No byte is 0 or 0xff, the commonest right answers.
		binary.LittleEndian.PutUint64(period[i:], rng.Uint64()&^0x0202020202020202|0x0404040404040404)
	}
	for len(data) > 0 {
		data = data[copy(data, period[:]):]
	}
}

func (c *Case) fill(data []byte, spec BufferSpec) {
	if spec.Data != nil {
		copy(data, spec.Data)
		return
	}
	for _, e := range locked(c, func() []expectation { return c.expected }) {
		if spec.Want == nil && e.layout == spec.Layout && len(e.want) == spec.Size {
			spec.Want = e.want
		}
	}
	c.Poison(data, spec.Want)
}

// NewBuffer creates a buffer that lasts until the case ends.
func (c *Case) NewBuffer(spec BufferSpec) *Buffer {
	if limit := c.session.Caps.MaxAllocation; limit != 0 && uint64(spec.Size) > limit {
		Skipf("needs a buffer of %d bytes; the device allows %d", spec.Size, limit)
	}
	b := &Buffer{Size: spec.Size, Layout: spec.Layout, c: c, created: here(), name: spec.Name, part: c.CurrentPart()}
	contents := b.createGuarded(spec)
	if b.Mem == 0 {
		if contents = spec.Data; contents == nil {
			contents = make([]byte, spec.Size)
			c.fill(contents, spec)
		}
		if spec.Flags&cl.MemUseHostPtr == 0 {
			spec.Flags |= cl.MemCopyHostPtr
		}
		var err error
		b.Mem, err = cl.CreateBuffer(c.Context(), spec.Flags, spec.Size, contents)
		c.Must(err)
	}
	b.remember(contents)
	if c.setup.Watch != nil && spec.Data == nil {
		b.poison = bytes.Clone(contents)
	}
	c.update(func() { c.buffers = append(c.buffers, b) })
	c.Cleanup(b.Release)
	return b
}

func (b *Buffer) remember(contents []byte) {
	if b.c.OnTrial() {
		b.known = bytes.Clone(contents)
	}
}

func (b *Buffer) received(data []byte) []byte {
	b.c.Tamper(b.Mem, b.Layout, data, b.known)
	b.remember(data)
	b.seen = data
	return data
}

// Live returns the buffer's handle, and stops a case that uses it after its release.
func (b *Buffer) Live() cl.Mem {
	if b.Mem == 0 {
		Stopf("the buffer (%s) has been released", b.created)
	}
	return b.Mem
}

// Map maps the whole buffer for reading and writing, unless it is mapped already.
func (b *Buffer) Map() []byte {
	if b.mapped == nil {
		data, err := cl.EnqueueMapBuffer(b.c.Queue(), b.Live(), true, cl.MapRead|cl.MapWrite, 0, b.Size, nil, nil)
		b.c.Must(err)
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

func (b *Buffer) mustBeUnmapped() {
	if b.mapped != nil {
		Stopf("the buffer (%s) is still mapped: unmap it first", b.created)
	}
}

// Read copies the start of the buffer into dst.
func (b *Buffer) Read(dst []byte) {
	b.mustBeUnmapped()
	b.c.Must(cl.EnqueueReadBuffer(b.c.Queue(), b.Live(), true, 0, dst, nil, nil))
	b.received(dst)
}

// Write copies src to the start of the buffer.
func (b *Buffer) Write(src []byte) {
	b.mustBeUnmapped()
	if len(src) > b.Size {
		Stopf("%d bytes do not fit the buffer of %d (%s)", len(src), b.Size, b.created)
	}
	b.c.Must(cl.EnqueueWriteBuffer(b.c.Queue(), b.Live(), true, 0, src, nil, nil))
	copy(b.known, src)
}

// Release checks the guard zones and releases the buffer. A second call does nothing.
func (b *Buffer) Release() {
	if b.Mem == 0 {
		return
	}
	c := b.c
	c.Tidy(b.Unmap())
	for _, damage := range b.checkGuards() {
		c.session.tainted = true
		c.FailPart(b.part, fmt.Sprintf("%s%s of %d elements (%d bytes) was overrun: %s",
			b.created.prefix(), cmp.Or(b.name, "a buffer"), b.Size/b.Layout.Size, b.Size, damage))
	}
	c.Tidy(b.Mem.Release())
	if b.guards.parent != 0 {
		c.Tidy(b.guards.parent.Release())
	}
	b.Mem, b.seen, b.known = 0, nil, nil
	c.update(func() { c.buffers = slices.DeleteFunc(c.buffers, func(other *Buffer) bool { return other == b }) })
}
