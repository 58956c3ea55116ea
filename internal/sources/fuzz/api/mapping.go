package api

import (
	"fmt"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/utest/cl"
)

// The forms of a map, which without one is for reading.
const (
	mapReadWrite  Form = "map-read-write"
	mapWrite      Form = "map-write"
	mapInvalidate Form = "map-invalidate"
)

// A mapping is a region that the host has mapped. It counts as released once it is unmapped.
type mapping struct {
	reference
	view    *view
	region  box // in the memory
	flags   cl.MapFlags
	command *command

	// In a run:
	host   []byte
	inHost box
}

func (m *mapping) writes() bool { return m.flags != cl.MapRead }

func (c *call) mapFlags() cl.MapFlags {
	require(len(lo.Intersect(c.Forms, []Form{mapReadWrite, mapWrite, mapInvalidate})) <= 1)
	switch {
	case c.has(mapReadWrite):
		return cl.MapRead | cl.MapWrite
	case c.has(mapWrite):
		return cl.MapWrite
	case c.has(mapInvalidate):
		return cl.MapWriteInvalidateRegion
	}
	return cl.MapRead
}

// maps plans a map, whose enqueue function fills in where the host finds the region.
func (c *call) maps(kind cl.CommandType, v *view, region box, enqueue func(r *runner, m *mapping)) {
	m := &mapping{view: v, region: region, flags: c.mapFlags()}
	require(m.flags&cl.MapRead == 0 || v.hostReads())
	require(!m.writes() || v.hostWrites())
	for _, other := range v.memory.mappings {
		overlaps := other.region.span().overlaps(region.span())
		require(!m.writes() && !other.writes() || !overlaps && (other.view == v || distinct(other.view, v)))
		// clEnqueueSVMUnmap takes only an address, which could not tell two such mappings apart.
		require(!overlaps || v.kind != svmView && other.view.kind != svmView)
	}
	c.noteCount("mappings", len(v.memory.mappings)+1)
	c.work += 8 * len(v.memory.mappings)
	c.touches(v, m.writes())
	m.command = c.enqueues(kind)
	c.blocks(true)
	c.makes(m, "")
	c.then(func() { v.memory.mappings = append(v.memory.mappings, m) })
	c.run = func(r *runner) {
		enqueue(r, m)
		if m.flags != cl.MapWriteInvalidateRegion {
			want := v.memory.load(region)
			m.command.whenDone = sync.OnceFunc(func() { r.compare(c, m.host, m.inHost, want) })
		}
	}
}

// checkInPlace checks the address of a mapping of CL_MEM_USE_HOST_PTR memory.
func (r *runner) checkInPlace(v *view, address uintptr, offset int) {
	if v.flags&cl.MemUseHostPtr == 0 {
		return
	}
	if got := int(address - cl.Slice(v.memory.host).Value()); got != offset {
		// Any other address differs from run to run.
		text := lo.Ternary(got >= 0 && got < len(v.memory.host), fmt.Sprint("host_ptr + ", got), "one outside the host's memory")
		r.wrong(r.now, "the address", text, fmt.Sprint("host_ptr + ", offset))
	}
}

func planMapBuffer(c *call) {
	v := c.view(c.On, bufferView)
	region := c.within(v, line(c.At.Origin[0], c.length()))
	c.maps(cl.CommandMapBuffer, v, region, func(r *runner, m *mapping) {
		args := r.commandArgs(v.arg(), c.blocking(), cl.Word(m.flags), cl.Word(c.At.Origin[0]), cl.Word(c.length()))
		address := r.create("clEnqueueMapBuffer", args...)
		m.host, m.inHost = icd.Memory[byte](address, c.length()), line(0, c.length())
		r.checkInPlace(v, address, region.offset)
	})
}

func planMapImage(c *call) {
	v := c.view(c.On, imageView)
	region := c.region(v, c.At)
	c.maps(cl.CommandMapImage, v, region, func(r *runner, m *mapping) {
		b := box{extent: region.extent}
		args := r.commandArgs(v.arg(), c.blocking(), cl.Word(m.flags), c.At.arg(r), c.regionArg(r), cl.Pointer(&b.rowPitch), cl.Pointer(&b.slicePitch))
		address := r.create("clEnqueueMapImage", args...)
		if v.Type == cl.MemObjectImage1DArray {
			b.rowPitch = b.slicePitch // its second coordinate counts slices
		}
		if b.extent[1] > 1 && b.rowPitch < b.extent[0] || b.extent[2] > 1 && b.slicePitch < (b.extent[1]-1)*b.rowPitch+b.extent[0] {
			r.wrong(c, "the pitches", fmt.Sprint(b.rowPitch, " and ", b.slicePitch), "room for the region")
			r.stopIfFailed()
		}
		m.host, m.inHost = icd.Memory[byte](address, b.span().size), b
		// The promise is made of an image that is created with the flag, and perhaps not of one that inherits it.
		if v.parent == nil {
			r.checkInPlace(v, address, regionOf(v.inHost, v.Format.Size(), c.At.Origin, c.extent()).offset)
		}
	})
}

// partWritten is a form of an unmap: the host changes only the last half of each row.
const partWritten Form = "part-written"

// planUnmap has the host use the mapping On for the last time, and unmaps it.
func planUnmap(c *call) {
	m := find[*mapping](c.m, c.On)
	v := m.view
	require(c.m.done.has(m.command.index))
	require(!c.has(partWritten) || m.flags&cl.MapWrite != 0)
	c.touches(v, m.writes())
	c.work += m.region.size()
	c.enqueues(lo.Ternary(v.kind == svmView, cl.CommandSVMUnmap, cl.CommandUnmapMemObject))
	c.then(func() { m.released, v.memory.mappings = true, lo.Without(v.memory.mappings, m) })
	c.run = func(r *runner) {
		if m.writes() {
			m.write(c)
		} else {
			r.compare(c, m.host, m.inHost, v.memory.load(m.region))
		}
		if v.kind == svmView {
			r.enqueue("clEnqueueSVMUnmap", cl.Slice(m.host))
		} else {
			r.enqueue("clEnqueueUnmapMemObject", v.arg(), cl.Slice(m.host))
		}
	}
}

func (m *mapping) write(c *call) {
	region, inHost := m.region, m.inHost
	if c.has(partWritten) {
		kept := region.extent[0] / 2
		region.offset, inHost.offset = region.offset+kept, inHost.offset+kept
		region.extent[0] -= kept
		inHost.extent = region.extent
	}
	data := newData(region.size(), int(c.ID))
	for packed, offset := range inHost.rows() {
		copy(m.host[offset:], data[packed:][:region.extent[0]])
	}
	m.view.memory.store(region, values{data: data})
}
