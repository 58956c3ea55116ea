package image

import (
	"bytes"
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.HelperFile() }

// A modelledImage is an image on the device with the host's model of what it should hold.
type modelledImage struct {
	texel.Image
	t      *utest.T
	kind   kind
	device *utest.Image[byte]
	buffer *utest.Buffer[byte] // under a 1D image buffer
}

var (
	rgba32 = cl.Format{Order: cl.RGBA, Type: cl.UnsignedInt32}
)

// model returns the pixels alone, with no image on the device yet. pixels is [texel.Codec.Plain] or [texel.Codec.Hard].
func (k kind) model(t *utest.T, c *texel.Codec, extent [3]int, pixels func(*rand.Rand, int) []byte) *modelledImage {
	m := &modelledImage{Image: texel.Image{Codec: c, Extent: extent, Axes: k.axes}, t: t, kind: k}
	m.Data = pixels(t.Rand(), m.Pixels())
	return m
}

// create gives the model an image that holds a copy of its pixels.
func (m *modelledImage) create(flags cl.MemFlag) *modelledImage {
	desc, data := m.kind.desc(m.Extent), m.Data
	if m.kind == image1DBuffer {
		m.buffer = utest.CreateBufferFrom(m.t, flags, data, utest.NoGuards)
		desc.Buffer, data = m.buffer.Mem(), nil
	}
	m.device = utest.CreateImageFrom(m.t, flags, m.Format, desc, data)
	return m
}

// plain returns a model of the kind's usual size.
func (k kind) plain(t *utest.T, flags cl.MemFlag, c *texel.Codec) *modelledImage {
	return k.model(t, c, k.extent, c.Plain).create(flags)
}

// sized returns a model of plain pixels in one format.
func (k kind) sized(t *utest.T, flags cl.MemFlag, format cl.Format, extent [3]int) *modelledImage {
	c := texel.For(format)
	return k.model(t, c, extent, c.Plain).create(flags)
}

func (m *modelledImage) mem() cl.Mem { return m.device.Mem() }

func (m *modelledImage) release() {
	utest.ReleaseImage(m.t, m.device)
	if m.buffer != nil {
		utest.ReleaseBuffer(m.t, m.buffer)
	}
}

// A box is the origin and the region of a transfer.
type box struct{ origin, region [3]int }

func (b box) String() string { return fmt.Sprintf("%v pixels at %v", b.region, b.origin) }

func (b box) pixels() int { return b.region[0] * b.region[1] * b.region[2] }

// rows yields the y and z of each row, counted from the origin.
func (b box) rows() iter.Seq2[int, int] {
	return func(yield func(y, z int) bool) {
		for row := range b.region[1] * b.region[2] {
			if !yield(row%b.region[1], row/b.region[1]) {
				return
			}
		}
	}
}

func (m *modelledImage) whole() box { return box{region: m.Extent} }

// inner returns a random box that has at least two pixels, and a margin, along each axis that the image has.
func (m *modelledImage) inner() box {
	b := m.whole()
	for axis, size := range m.Extent {
		if size > 1 {
			b.region[axis] = 2 + m.t.Rand().IntN(size-3)
			b.origin[axis] = 1 + m.t.Rand().IntN(size-b.region[axis]-1)
		}
	}
	return b
}

// boxes returns an inner box, the last pixel and the whole image.
func (m *modelledImage) boxes() []box {
	e := m.Extent
	return []box{m.inner(), {[3]int{e[0] - 1, e[1] - 1, e[2] - 1}, [3]int{1, 1, 1}}, m.whole()}
}

// row returns the model's memory for a row of a box.
func (m *modelledImage) row(b box, y, z int) []byte {
	return m.At([3]int{b.origin[0], b.origin[1] + y, b.origin[2] + z})[:b.region[0]*m.Size]
}

// pitches lay out a box in the host's memory, as the API takes them. Zero means tightly packed.
type pitches struct{ row, slice int }

// padded returns pitches that leave gaps after each row and each slice.
func (m *modelledImage) padded(region [3]int) pitches {
	p := pitches{row: (region[0] + 3) * m.Size}
	if m.kind == image1DArray {
		p.slice = p.row // in a transfer, drivers step from layer to layer by the row pitch
	} else if m.kind.sliced() {
		p.slice = (region[1] + 2) * p.row
	}
	return p
}

// steps returns the bytes from one y to the next, and from one z to the next.
func (m *modelledImage) steps(p pitches, region [3]int) (y, z int) {
	y = p.row
	if y == 0 {
		y = region[0] * m.Size
	}
	if m.kind == image1DArray && p.slice != 0 {
		y = p.slice
	}
	z = p.slice
	if z == 0 || m.kind == image1DArray {
		z = y * region[1]
	}
	return y, z
}

// export lays out a box of the model.
func (m *modelledImage) export(b box, p pitches) []byte {
	dy, dz := m.steps(p, b.region)
	data := bytes.Repeat([]byte{texel.Gap}, dz*b.region[2])
	m.copyTo(data, b, dy, dz)
	return data
}

func (m *modelledImage) copyTo(data []byte, b box, dy, dz int) {
	for y, z := range b.rows() {
		copy(data[y*dy+z*dz:], m.row(b, y, z))
	}
}

// put stores tightly packed pixels in a box of the model.
func (m *modelledImage) put(b box, pixels []byte) {
	for y, z := range b.rows() {
		pixels = pixels[copy(m.row(b, y, z), pixels):]
	}
}

// repaint gives a box of the model new pixels.
func (m *modelledImage) repaint(b box) { m.put(b, m.Plain(m.t.Rand(), b.pixels())) }

// holds checks that memory holds a box of the model.
func (m *modelledImage) holds(what string, data []byte, b box, p pitches) bool {
	dy, dz := m.steps(p, b.region)
	var wrong int
	var first string
	var firstGot, firstWant []byte
	for y, z := range b.rows() {
		want := m.row(b, y, z)
		got := data[y*dy+z*dz:][:len(want)]
		if bytes.Equal(got, want) {
			continue
		}
		cleared := m.ClearPadding(bytes.Clone(got))
		for x := range b.region[0] {
			if g, w := cleared[x*m.Size:][:m.Size], want[x*m.Size:][:m.Size]; !bytes.Equal(g, w) {
				wrong++
				if wrong == 1 {
					first = fmt.Sprintf("%v:\n  got   % x\n  want  % x", [3]int{b.origin[0] + x, b.origin[1] + y, b.origin[2] + z}, g, w)
					firstGot, firstWant = got[x*m.Size:][:m.Size], w
				}
			}
		}
	}
	if wrong > 0 {
		m.t.ReplaceWorker() // a driver that misplaces pixels may have put some in its own heap
	}
	if !utest.Expectf(m.t, wrong == 0, "%s: %d of %d pixels are wrong; the first is %s", what, wrong, b.pixels(), first) && !m.IsPadded() {
		utest.Blame(m.t, firstGot, firstWant)
	}
	return wrong == 0
}

// agrees reads the whole image and checks it against the model. The model then follows the image, so that one fault
// is reported once.
func (m *modelledImage) agrees(format string, args ...any) {
	if got := utest.ReadImage(m.t, m.device); !m.holds(fmt.Sprintf(format, args...), got, m.whole(), pitches{}) {
		copy(m.Data, m.ClearPadding(got))
	}
}

// agreesMapped checks the whole image through a mapping.
func (m *modelledImage) agreesMapped(what string) {
	defer utest.UnmapImage(m.t, m.device)
	m.holds(what, utest.MapImage(m.t, m.device), m.whole(), pitches{})
}
