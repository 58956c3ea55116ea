package image

import (
	"bytes"
	"math/rand/v2"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerLarge, "api/image", "api/sampler") }

// These images are over 128 MiB, or as wide as 8191 pixels, where drivers switch to other layouts and other ways to
// transfer. Touching that much memory is the cost, so the cases make few images, and kernels work on scattered rows.
func registerLarge() {
	utest.Register("api/image/large/copy", copyLarge, images, largeImages(6))
	utest.Register("api/image/large/fill", fillLarge, images, largeImages(3))
	utest.Register("api/image/large/transfer", transferLarge, images)
}

var largeExtent = [3]int{4096, 2056, 1}

// largeImages declares the memory of a case that holds so many copies of the pixels: in models, images and maps.
func largeImages(n int) utest.Option {
	return utest.Memory(func(c *cl.Caps) uint64 {
		return uint64(n) * min(uint64(16*largeExtent[0]*largeExtent[1]), c.MaxAllocation)
	})
}

// large returns a model whose pixels repeat with a period that no row or page divides.
func (k kind) large(t *utest.T, format cl.Format, extent [3]int) *modelledImage {
	c := texel.For(format)
	if size := uint64(extent[0] * extent[1] * extent[2] * c.Size); size > t.Caps().MaxAllocation {
		t.Skipf("needs an image of %d bytes; the device allows %d", size, t.Caps().MaxAllocation)
	}
	return k.model(t, c, extent, func(rng *rand.Rand, n int) []byte {
		const period = 10007
		return bytes.Repeat(c.Plain(rng, period), n/period+1)[:n*c.Size]
	})
}

func (m *modelledImage) band(y, rows int) box {
	return box{[3]int{0, y, 0}, [3]int{m.Extent[0], rows, 1}}
}

// patch is a small box that starts at no round address.
var patch = box{[3]int{2045, 1531, 0}, [3]int{8, 8, 1}}

// launchRows runs the current kernel on some rows, which are its argument at an index.
func launchRows(t *utest.T, index int, rows []int32) {
	utest.SetArg(t, index, utest.CreateBufferFrom(t, cl.MemReadOnly, rows))
	utest.NDRange(t, utest.Range{largeExtent[0], len(rows)}, utest.Range{groupSize, 1})
}

// copyLarge copies both ways between an image of the driver's and one on the host's memory. Each source gets its
// pixels at creation, by a write, through a mapped band and through a mapped patch.
func copyLarge(t *utest.T) {
	own, hosted := image2D.large(t, rgba32, largeExtent).create(cl.MemReadWrite), image2D.large(t, rgba32, largeExtent)
	host := hosted.createPitched(cl.MemReadWrite|cl.MemUseHostPtr, pitches{})
	utest.CreateKernelFromFile(t, "image/copy", "copy_rows")
	send := func(src, dst *modelledImage, rows ...int32) {
		written := src.band(512, 8)
		src.repaint(written)
		utest.WriteImageRegion(t, src.device, written.origin, written.region, src.export(written, pitches{}))
		src.mapBox(src.band(1024, 8), cl.MapWrite, true)
		src.mapBox(patch, cl.MapWrite, true)
		utest.SetArgs(t, src.device, dst.device)
		launchRows(t, 2, rows)
		for _, y := range rows {
			row := src.band(int(y), 1)
			dst.put(row, src.row(row, 0, 0))
		}
	}
	send(own, hosted, 0, 511, 512, 1024, 1535, 2048, 2055)
	send(hosted, own, 1, 519, 1031, 1536, 2047, 2054)
	own.agreesMapped("the driver's image")
	hosted.agreesMapped("the image on the host's memory")
	hosted.mapsTo(host, hosted.whole(), pitches{})
	hosted.mapsTo(host, patch, pitches{})
}

func fillLarge(t *utest.T) {
	m := image2D.large(t, rgba32, largeExtent).create(cl.MemWriteOnly)
	newColor := func() ([]byte, color) {
		pixel := m.Plain(t.Rand(), 1)
		return pixel, m.Value(pixel)
	}
	pixel, c := newColor()
	filled := box{[3]int{1, 1020, 0}, [3]int{largeExtent[0] - 2, 1035, 1}}
	utest.Call(t, buffersOfClass[m.Class].fill(t, m.mem(), c, filled))
	row := bytes.Repeat(pixel, largeExtent[0])
	for y, z := range filled.rows() {
		copy(m.row(filled, y, z), row)
	}

	pixel, c = newColor()
	utest.CreateKernelFromFile(t, "image/paint", "paint_rows")
	utest.SetArgs(t, m.device, lanes[uint32]{}.narrow(c, 0))
	rows := []int32{0, 1023, 1024, 2047, 2048, 2055}
	launchRows(t, 2, rows)
	for _, y := range rows {
		m.put(m.band(int(y), 1), bytes.Repeat(pixel, largeExtent[0]))
	}
	m.agreesMapped("the mapped image")
	m.hostRead(m.band(1010, 30), pitches{}, true)
}

// transferLarge writes and reads rows whose length is not a power of two.
func transferLarge(t *utest.T) {
	try := func(k kind, extent [3]int) {
		t.IndependentPart(k.name, func() {
			m := k.large(t, texel.RGBA8, extent)
			m.device = utest.CreateImage[byte](t, cl.MemReadOnly, m.Format, k.desc(extent))
			defer m.release()
			utest.WriteImage(t, m.device, m.Data)
			m.agrees("after clEnqueueWriteImage")
		})
	}
	try(image2D, [3]int{8191, 1025, 1})
	try(image3D, [3]int{2047, 1025, 2})
}
