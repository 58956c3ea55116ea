package harness

import (
	"bytes"
	"fmt"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

// memory is what the harness keeps of a buffer or an image.
type memory struct {
	Mem    cl.Mem
	Layout *cltype.Layout
	// Ignored, if set, reports whether the specification leaves open the value of the scalar at a byte offset. A
	// self-check plants no fault there.
	Ignored func(offset int) bool

	c       *Case
	flags   cl.MemFlag
	noun    string // "buffer" or "image"
	created Site
	mapped  []byte
	seen    []byte // what the host last mapped or read, from the start
	asSeen  []byte // for a reproducer, a copy of that before the host could change it
	known   []byte // in a self-check, what the host last knew it to hold
}

func (m *memory) String() string { return fmt.Sprintf("the %s (%s)", m.noun, m.c.line(m.created)) }

func (m *memory) see(data []byte) {
	m.seen = data
	if m.c.WantsEvidence() {
		m.asSeen = bytes.Clone(data)
	}
}

// Live returns the handle, and stops a case that uses it after its release.
func (m *memory) Live() cl.Mem {
	if m.Mem == 0 {
		Stopf("%v has been released", m)
	}
	return m.Mem
}

// mapFlags asks for all the access that the host has.
func (m *memory) mapFlags() cl.MapFlags {
	switch {
	case m.flags&cl.MemHostNoAccess != 0:
		Stopf("%v cannot be mapped: it has CL_MEM_HOST_NO_ACCESS", m)
	case m.flags&cl.MemHostReadOnly != 0:
		return cl.MapRead
	case m.flags&cl.MemHostWriteOnly != 0:
		return cl.MapWrite
	}
	return cl.MapRead | cl.MapWrite
}

// mustAllow stops a case whose transfer the object's own flags forbid, since the driver would be right to refuse it.
func (m *memory) mustAllow(access cl.MapFlags) {
	if m.flags&cl.MemHostNoAccess != 0 || m.mapFlags()&access == 0 {
		Stopf("the host cannot make this transfer: %v has the flags %#x", m, uint64(m.flags))
	}
}

func (m *memory) mustBeUnmapped() {
	if m.mapped != nil {
		Stopf("%v is still mapped: unmap it first", m)
	}
}

// memories lists the buffers and images that the case holds now.
func (c *Case) memories() (all []*memory) {
	c.update(func() {
		for _, b := range c.buffers {
			all = append(all, &b.memory)
		}
		for _, m := range c.images {
			all = append(all, &m.memory)
		}
	})
	return all
}

// Expected is what a kernel should leave in a memory object.
type Expected struct {
	Layout    *cltype.Layout
	Want      []byte
	Tolerance check.Tolerance
}

// Expect tells the harness what a case will return, so that a new buffer of that type and size gets the best poison.
func (c *Case) Expect(e Expected) { c.update(func() { c.expected = append(c.expected, e) }) }

// poison fills data with what no kernel should leave there. want may be nil.
func (c *Case) poison(data []byte, layout *cltype.Layout, want []byte) {
	e, known := lo.Find(locked(c, func() []Expected { return c.expected }), func(e Expected) bool {
		return e.Layout == layout && len(e.Want) == len(data)
	})
	if want != nil {
		e.Want, known = want, true
	}
	if known {
		check.FillPoison(data, e.Want, layout, e.Tolerance)
	} else {
		c.fillPattern(data)
	}
}

// fillPattern takes nothing from the case's generator, whose numbers are the author's.
func (c *Case) fillPattern(data []byte) { check.FillPattern(data, c.session.Rand(c.name+" poison")) }
