package image

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerTransfer, "api/image", "api/sampler") }

func registerTransfer() {
	for _, k := range hostKinds {
		for name, check := range map[string]func(*modelledImage){
			"host_read":          func(m *modelledImage) { m.eachTransfer(m.hostRead, false) },
			"host_read_pitched":  func(m *modelledImage) { m.eachTransfer(m.hostRead, true) },
			"host_write":         func(m *modelledImage) { m.eachTransfer(m.hostWrite, false) },
			"host_write_pitched": func(m *modelledImage) { m.eachTransfer(m.hostWrite, true) },
			"copy_to_buffer":     (*modelledImage).copyToBuffer,
			"copy_from_buffer":   (*modelledImage).copyFromBuffer,
			"copy_within":        (*modelledImage).copyWithin,
			"fill":               (*modelledImage).fill,
			"map":                (*modelledImage).mapBoxes,
		} {
			k.register("api/image/"+name, func(t *utest.T) {
				// The flags limit only kernels, so the host may write these.
				k.eachFormat(t, func(c *texel.Codec) {
					m := k.plain(t, cl.MemReadOnly, c)
					defer m.release()
					check(m)
				})
			})
		}
		for _, from := range hostKinds {
			k.register("api/image/copy/"+from.name, func(t *utest.T) { copyBetween(t, from, k) })
		}
	}
	// The layers of a 1D array are a slice pitch apart, whatever the row pitch is.
	image1DArray.register("api/image/slice_pitch", func(t *utest.T) {
		c := texel.For(texel.RGBA8)
		m := image1DArray.model(t, c, image1DArray.extent, c.Plain)
		p := m.padded(m.Extent)
		p.slice *= 2
		m.createPitched(cl.MemReadOnly, p)
		m.agrees("an image made with the pitches %v", p)
	})
}

// eachTransfer makes a blocking and a non-blocking transfer of each box.
func (m *modelledImage) eachTransfer(transfer func(b box, p pitches, blocking bool), pitched bool) {
	for _, b := range m.boxes() {
		var p pitches
		if pitched {
			p = m.padded(b.region)
		}
		transfer(b, p, true)
		transfer(b, pitches{row: p.row}, false)
	}
}

func (m *modelledImage) hostRead(b box, p pitches, blocking bool) {
	t := m.t
	what := fmt.Sprintf("clEnqueueReadImage of %v with the pitches %v", b, p)
	// The tail shows a read that runs past its region.
	got := bytes.Repeat([]byte{texel.Gap}, len(m.export(b, p))+64)
	utest.Call(t, cl.EnqueueReadImage(t.Queue(), m.mem(), blocking, b.origin, b.region, p.row, p.slice, got, nil, nil))
	if !blocking {
		utest.Finish(t)
	}
	if !m.holds(what, got, b, p) {
		return
	}
	dy, dz := m.steps(p, b.region)
	blank := bytes.Repeat([]byte{texel.Gap}, b.region[0]*m.Size)
	for y, z := range b.rows() {
		copy(got[y*dy+z*dz:], blank)
	}
	stray := len(got) - bytes.Count(got, blank[:1])
	utest.Expectf(t, stray == 0, "%s changed %d bytes of the host's memory outside the region", what, stray)
}

func (m *modelledImage) hostWrite(b box, p pitches, blocking bool) {
	m.repaint(b)
	data := m.export(b, p)
	utest.Call(m.t, cl.EnqueueWriteImage(m.t.Queue(), m.mem(), blocking, b.origin, b.region, p.row, p.slice, data, nil, nil))
	if blocking { // the memory is the host's again
		clear(data)
	}
	m.agrees("after clEnqueueWriteImage of %v with the pitches %v", b, p)
}

// amid returns pixels with others on both sides, and the offset of the first.
func (m *modelledImage) amid(pixels []byte) (data []byte, offset int) {
	before, after := m.Plain(m.t.Rand(), 5), m.Plain(m.t.Rand(), 5)
	return append(append(before, pixels...), after...), 5 * m.Size
}

func (m *modelledImage) copyToBuffer() {
	t := m.t
	for _, b := range m.boxes() {
		want, offset := m.amid(m.export(b, pitches{}))
		before := bytes.Clone(want)
		for i := range b.pixels() * m.Size {
			before[offset+i] ^= 0xff
		}
		buffer := utest.CreateBufferFrom(t, cl.MemReadWrite, before, utest.NoGuards)
		utest.Call(t, cl.EnqueueCopyImageToBuffer(t.Queue(), m.mem(), buffer.Mem(), b.origin, b.region, offset, nil, nil))
		what := fmt.Sprintf("the bytes after clEnqueueCopyImageToBuffer of %v to offset %d", b, offset)
		if !utest.Compare(t, what, m.ClearPadding(utest.ReadBuffer(t, buffer)), want) {
			t.ReplaceWorker() // the buffer has no guard zones, so the pixels may be in the driver's heap
		}
		utest.ReleaseBuffer(t, buffer)
	}
}

func (m *modelledImage) copyFromBuffer() {
	t := m.t
	for _, b := range m.boxes() {
		m.repaint(b)
		data, offset := m.amid(m.export(b, pitches{}))
		buffer := utest.CreateBufferFrom(t, cl.MemReadWrite, data, utest.NoGuards)
		utest.Call(t, cl.EnqueueCopyBufferToImage(t.Queue(), buffer.Mem(), m.mem(), offset, b.origin, b.region, nil, nil))
		m.agrees("after clEnqueueCopyBufferToImage of %v from offset %d", b, offset)
		utest.ReleaseBuffer(t, buffer)
	}
}

func (m *modelledImage) copyFrom(src *modelledImage, from box, to [3]int) {
	m.put(box{to, from.region}, src.export(from, pitches{}))
	utest.Call(m.t, cl.EnqueueCopyImage(m.t.Queue(), src.mem(), m.mem(), from.origin, to, from.region, nil, nil))
	m.agrees("after clEnqueueCopyImage of %v to %v", from, to)
}

// copyWithin copies between boxes of one image that touch along one axis, and so do not overlap.
func (m *modelledImage) copyWithin() {
	for axis, size := range m.Extent {
		if size > 1 {
			from, to := m.whole(), [3]int{}
			from.region[axis], to[axis] = size/2, size/2
			m.copyFrom(m, from, to)
		}
	}
}

func copyBetween(t *utest.T, from, to kind) {
	listed := to.formats(t, cl.MemReadOnly)
	takes := func(c *texel.Codec) bool { return (from == to || from.typical(c)) && slices.Contains(listed, c.Format) }
	from.sweep(t, cl.MemReadOnly, takes, func(c *texel.Codec) {
		src := from.plain(t, cl.MemReadOnly, c)
		defer src.release()
		dst := to.plain(t, cl.MemReadOnly, c)
		defer dst.release()
		a, b := src.inner(), dst.inner()
		for axis := range a.region {
			a.region[axis] = min(a.region[axis], b.region[axis])
		}
		layersAsRows := (from == image1DArray) != (to == image1DArray) && a.region[1] > 1
		if layersAsRows {
			a.region[1] = 1
		}
		dst.copyFrom(src, a, b.origin)
		if from == to {
			dst.copyFrom(src, src.whole(), [3]int{})
		}
		// Some drivers take the layers for slices. That stays inside the other image only if it has slices.
		if layersAsRows && from.sliced() && to.sliced() {
			t.Advisory(`clEnqueueCopyImage takes any two types "provided that the dimensions of the subregions are the same", `+
				"and a layer may not count as a row", func() {
				dst.copyFrom(src, box{region: [3]int{a.region[0], 2, 1}}, [3]int{})
			})
		}
	})
}

// fill uses only colours that need no rule of rounding or saturation, since the specification gives a fill none.
func (m *modelledImage) fill() {
	boxes := m.boxes()
	slices.Reverse(boxes)
	for _, b := range append(boxes, m.inner(), m.inner(), m.inner()) {
		pixel := m.Plain(m.t.Rand(), 1)
		c := m.Unambiguous(pixel)
		utest.Call(m.t, buffersOfClass[m.Class].fill(m.t, m.mem(), c, b))
		m.put(b, bytes.Repeat(pixel, b.pixels()))
		if m.IsSRGB() {
			m.allowOneStep(b)
		}
		m.agrees("after clEnqueueFillImage of %v with %.9g", b, c)
	}
}

// allowOneStep has the model follow the image wherever a byte of a filled box is off by one, and notes that.
func (m *modelledImage) allowOneStep(b box) {
	filled := m.Image
	filled.Data = m.ClearPadding(utest.ReadImage(m.t, m.device))
	var off int
	for y, z := range b.rows() {
		want, got := m.row(b, y, z), filled.At([3]int{b.origin[0], b.origin[1] + y, b.origin[2] + z})
		got = got[:len(want)]
		for i := range want {
			if difference := int(got[i]) - int(want[i]); difference == 1 || difference == -1 {
				want[i] = got[i]
				off++
			}
		}
	}
	m.t.Advisory("clEnqueueFillImage does not say how precisely a colour is converted to sRGB", func() {
		utest.Expectf(m.t, off == 0, "a fill is one step off the nearest sRGB value")
	})
}

func (m *modelledImage) mapBoxes() {
	for _, b := range m.boxes() {
		m.mapBox(b, cl.MapRead, true)
		m.mapBox(b, cl.MapWrite, false)
		m.mapBox(b, cl.MapWriteInvalidateRegion, true)
		m.agrees("after writing to a mapping of %v", b)
	}
}

// mapBox maps a box and checks it. If the flags allow, it gives the box new pixels. It returns the mapping, which is
// no longer valid.
func (m *modelledImage) mapBox(b box, flags cl.MapFlags, blocking bool) cl.MappedImage {
	t := m.t
	mapping := utest.Must(cl.EnqueueMapImage(t.Queue(), m.mem(), blocking, flags, b.origin, b.region, nil, nil))
	defer func() { utest.Call(t, cl.EnqueueUnmapMemObject(t.Queue(), m.mem(), mapping.Data, nil, nil)) }()
	if !blocking {
		utest.Finish(t)
	}
	dy, dz := m.checkMapping(mapping, b, flags)
	if flags != cl.MapRead {
		m.repaint(b)
		m.copyTo(mapping.Data, b, dy, dz)
	}
	return mapping
}

// checkMapping checks the pitches of a box's mapping and, unless they are undefined, its pixels. It returns the steps
// from row to row and from slice to slice.
func (m *modelledImage) checkMapping(mapping cl.MappedImage, b box, flags cl.MapFlags) (dy, dz int) {
	what := fmt.Sprintf("clEnqueueMapImage of %v with the flags %d", b, flags)
	p := pitches{mapping.RowPitch, mapping.SlicePitch}
	if !m.kind.sliced() {
		p.slice = 0 // api/image/map_pitch checks that it was
	}
	dy, dz = m.steps(p, b.region)
	// A 1D image has no second row, so its row pitch does not matter.
	utest.Assertf(m.t, (p.row > 0 || m.Axes == 1) && (p.slice > 0) == m.kind.sliced() &&
		dy >= b.region[0]*m.Size && dz >= dy*b.region[1], "%s: the region does not fit the pitches %v", what, p)
	if flags != cl.MapWriteInvalidateRegion {
		m.holds(what, mapping.Data, b, p)
	}
	return dy, dz
}
