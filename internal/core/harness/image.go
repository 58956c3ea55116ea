package harness

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
)

// Image is an image that the harness releases. The host sees its pixels tightly packed, so where the driver's mapping
// has gaps, what is mapped is a copy without them.
type Image struct {
	memory
	Region [3]int
	Pixel  int // its size in bytes

	kind      cl.MemObjectType
	writeOnly bool
	mapping   pitched
}

// ImageSpec describes an image to create.
type ImageSpec struct {
	Flags  cl.MemFlag
	Format cl.Format
	Desc   cl.ImageDesc
	Layout *cltype.Layout
	Data   []byte // the contents, at the pitches of Desc; with cl.MemUseHostPtr, the memory itself
}

// pitched is memory that holds pixels, with the bytes from one value of the second and third coordinate to the next.
type pitched struct {
	data       []byte
	row, slice int
}

func (m *Image) packed(data []byte, region [3]int) pitched {
	return pitched{data, region[0] * m.Pixel, region[0] * region[1] * m.Pixel}
}

// withPitches takes pitches as the API gives them: zero means packed, and the rows of a 1D array are slices.
func (m *Image) withPitches(data []byte, row, slice int) pitched {
	row = cmp.Or(row, m.Region[0]*m.Pixel)
	if m.kind == cl.MemObjectImage1DArray {
		row = cmp.Or(slice, row)
	}
	if m.kind != cl.MemObjectImage3D && m.kind != cl.MemObjectImage2DArray {
		slice = 0
	}
	return pitched{data, row, cmp.Or(slice, row*m.Region[1])}
}

func (m *Image) copyPixels(dst, src pitched, region [3]int) {
	for z := range region[2] {
		for y := range region[1] {
			copy(dst.data[z*dst.slice+y*dst.row:], src.data[z*src.slice+y*src.row:][:region[0]*m.Pixel])
		}
	}
}

// Size returns the bytes in a region, tightly packed.
func (m *Image) Size(region [3]int) int { return region[0] * region[1] * region[2] * m.Pixel }

func (m *Image) pack(src pitched, region [3]int) []byte {
	data := make([]byte, m.Size(region))
	m.copyPixels(m.packed(data, region), src, region)
	return data
}

// NewImage creates an image that lasts until the case ends.
func (c *Case) NewImage(spec ImageSpec) *Image {
	m := &Image{
		memory: memory{Layout: spec.Layout, c: c, flags: spec.Flags, noun: "image", created: here()},
		Region: spec.Desc.Region(), Pixel: spec.Format.Size(), kind: spec.Desc.Type,
		writeOnly: spec.Flags&cl.MemWriteOnly != 0,
	}
	if imageLimits[m.kind] == nil || slices.Min(m.Region[:]) <= 0 || m.Pixel == 0 {
		Stopf("there is no image of the type %v with %v pixels in the format %v", m.kind, m.Region, spec.Format)
	}
	c.requireImage(m, spec)
	host := m.withPitches(spec.Data, spec.Desc.RowPitch, spec.Desc.SlicePitch)
	if spec.Desc.Buffer != 0 && spec.Data != nil {
		Stopf("an image of a buffer takes its pixels from there, and cannot have data too")
	} else if spec.Desc.Buffer == 0 {
		size := host.slice * m.Region[2]
		if host.data == nil {
			host.data = make([]byte, size)
			c.poison(host.data, spec.Layout, nil)
		} else if len(host.data) < size {
			Stopf("the image takes %d bytes, and its data has %d", size, len(host.data))
		}
		if spec.Flags&cl.MemUseHostPtr == 0 {
			spec.Flags |= cl.MemCopyHostPtr
		}
	}
	var err error
	m.Mem, err = cl.CreateImage(c.Context(), spec.Flags, spec.Format, spec.Desc, host.data)
	Must(err)
	if c.InSelfCheck() && host.data != nil {
		m.known = m.pack(host, m.Region)
	}
	c.update(func() { c.images = append(c.images, m) })
	c.Cleanup(m.Release)
	return m
}

func (m *Image) knownFrom(origin [3]int) pitched {
	p := m.packed(m.known, m.Region)
	p.data = p.data[origin[0]*m.Pixel+origin[1]*p.row+origin[2]*p.slice:]
	return p
}

func (m *Image) remember(origin, region [3]int, data []byte) {
	if m.known != nil {
		m.copyPixels(m.knownFrom(origin), m.packed(data, region), region)
	} else if m.c.InSelfCheck() && region == m.Region {
		m.known = bytes.Clone(data)
	}
}

func (m *Image) received(origin, region [3]int, data []byte) []byte {
	var before []byte
	if m.known != nil {
		before = m.pack(m.knownFrom(origin), region)
	}
	m.c.InjectFault(m.Layout, data, before, m.Ignored)
	m.remember(origin, region, data)
	if region == m.Region {
		m.see(data)
	}
	return data
}

// Map maps the whole image for reading and writing, unless it is mapped already.
func (m *Image) Map() []byte {
	if m.mapped != nil {
		return m.mapped
	}
	mapping, err := cl.EnqueueMapImage(m.c.Queue(), m.Live(), true, m.mapFlags(), [3]int{}, m.Region, nil, nil)
	Must(err)
	m.mapping = m.withPitches(mapping.Data, mapping.RowPitch, mapping.SlicePitch)
	data := mapping.Data
	if len(data) < m.Size(m.Region) {
		m.c.Stop(Failuref("clEnqueueMapImage: a row pitch of %d and a slice pitch of %d are too small for %v pixels of %d bytes",
			mapping.RowPitch, mapping.SlicePitch, m.Region, m.Pixel))
	}
	if len(data) > m.Size(m.Region) {
		data = m.pack(m.mapping, m.Region)
	}
	m.mapped = m.received([3]int{}, m.Region, data)
	m.c.SetMapped(m.Mem, true)
	return m.mapped
}

// Unmap undoes Map, if that is needed.
func (m *Image) Unmap() error {
	if m.mapped == nil {
		return nil
	}
	if len(m.mapped) != len(m.mapping.data) {
		m.copyPixels(m.mapping, m.packed(m.mapped, m.Region), m.Region)
	}
	m.remember([3]int{}, m.Region, m.mapped)
	m.mapped, m.seen = nil, nil
	m.c.SetMapped(m.Mem, false)
	return cl.EnqueueUnmapMemObject(m.c.Queue(), m.Mem, m.mapping.data, nil, nil)
}

func (m *Image) checkTransfer(origin, region [3]int) {
	m.mustBeUnmapped()
	for i, size := range m.Region {
		if origin[i] < 0 || region[i] <= 0 || region[i] > size-origin[i] {
			Stopf("a region of %v pixels at %v is not inside %v, which has %v", region, origin, m, m.Region)
		}
	}
}

// Read returns a copy of a region.
func (m *Image) Read(origin, region [3]int) []byte {
	m.checkTransfer(origin, region)
	m.mustAllow(cl.MapRead)
	data := make([]byte, m.Size(region))
	Must(cl.EnqueueReadImage(m.c.Queue(), m.Live(), true, origin, region, 0, 0, data, nil, nil))
	return m.received(origin, region, data)
}

// Write copies the start of src to a region.
func (m *Image) Write(origin, region [3]int, src []byte) {
	m.checkTransfer(origin, region)
	m.mustAllow(cl.MapWrite)
	if len(src) < m.Size(region) {
		Stopf("%v pixels of %v take %d bytes, and the data has %d", region, m, m.Size(region), len(src))
	}
	Must(cl.EnqueueWriteImage(m.c.Queue(), m.Live(), true, origin, region, 0, 0, src, nil, nil))
	m.remember(origin, region, src)
}

// Release releases the image. A second call does nothing.
func (m *Image) Release() {
	if m.Mem == 0 {
		return
	}
	c := m.c
	c.ReportCleanupError(m.Unmap())
	c.ReportCleanupError(m.Mem.Release())
	m.Mem, m.seen, m.known = 0, nil, nil
	c.update(func() { c.images = slices.DeleteFunc(c.images, func(other *Image) bool { return other == m }) })
}
