package api

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerRectangle, "api") }

func registerRectangle() {
	utest.Register("api/buffer/rect_interleaved", interleavedRects, utest.Needs(openCL11))
	utest.Register("api/buffer/rect_at_end", rectAtEnd, utest.Needs(openCL11))
}

// A side is where a rectangle lies in one of the two memories. A pitch of zero means that it is tightly packed.
type side struct {
	origin     [3]int
	row, slice int
}

func (s side) offset(region [3]int, y, z int) int {
	row := cmp.Or(s.row, region[0])
	slice := cmp.Or(s.slice, region[1]*row)
	return (s.origin[2]+z)*slice + (s.origin[1]+y)*row + s.origin[0]
}

func rectOf(region [3]int, first, other side) cl.Rect {
	return cl.Rect{
		Region: region,
		Origin: first.origin, RowPitch: first.row, SlicePitch: first.slice,
		OtherOrigin: other.origin, OtherRowPitch: other.row, OtherSlicePitch: other.slice,
	}
}

func copyRectCPU(region [3]int, src []byte, from side, dst []byte, to side) {
	for z := range region[2] {
		for y := range region[1] {
			copy(dst[to.offset(region, y, z):], src[from.offset(region, y, z):][:region[0]])
		}
	}
}

// drawRect returns a region and two places for it. The largest ends within 5 slices of 10 rows of 40 bytes.
func drawRect(t *utest.T) (region [3]int, first, other side) {
	r := t.Rand()
	region = [3]int{1 + r.IntN(24), 1 + r.IntN(5), 1 + r.IntN(3)}
	draw := func() (s side) {
		row := region[0]
		if r.IntN(4) > 0 {
			s.origin[0] = r.IntN(9)
			row += s.origin[0] + r.IntN(9)
			s.row = row
		}
		if r.IntN(4) > 0 {
			s.origin[1] = r.IntN(3)
			s.slice = row * (s.origin[1] + region[1] + r.IntN(4))
		}
		s.origin[2] = r.IntN(3)
		return s
	}
	return region, draw(), draw()
}

func readRect(t *utest.T, m, _ *mirror) string {
	region, inBuffer, onHost := drawRect(t)
	rect, got := rectOf(region, inBuffer, onHost), randomBytes(t, mirrorSize)
	want := slices.Clone(got)
	copyRectCPU(region, m.want, inBuffer, want, onHost)
	complete(t, func(blocking bool, e *cl.Event) error {
		return cl.EnqueueReadBufferRect(t.Queue(), m.mem, blocking, rect, got, nil, e)
	})
	what := fmt.Sprintf("a read of %+v", rect)
	utest.Compare(t, "the host's memory after "+what, got, want)
	return what
}

func writeRect(t *utest.T, m, _ *mirror) string {
	region, inBuffer, onHost := drawRect(t)
	rect, data := rectOf(region, inBuffer, onHost), randomBytes(t, mirrorSize)
	copyRectCPU(region, data, onHost, m.want, inBuffer)
	utest.Call(t, cl.EnqueueWriteBufferRect(t.Queue(), m.mem, coin(t), rect, data, nil, nil))
	return fmt.Sprintf("a write of %+v", rect)
}

func copyRectBetween(t *utest.T, region [3]int, src *mirror, from side, dst *mirror, to side) string {
	rect := rectOf(region, from, to)
	copyRectCPU(region, src.want, from, dst.want, to)
	if err := cl.EnqueueCopyBufferRect(t.Queue(), src.mem, dst.mem, rect, nil, nil); err != nil {
		t.Fatalf("%v, for %+v", err, rect)
	}
	return fmt.Sprintf("a copy of %+v", rect)
}

func copyRect(t *utest.T, m, other *mirror) string {
	region, from, to := drawRect(t)
	return copyRectBetween(t, region, other, from, m, to)
}

// interleavedRects copies within one buffer between rectangles that share no byte, though their extents overlap.
func interleavedRects(t *utest.T) {
	region := [3]int{8, 4, 3}
	for axis, name := range []string{"beside", "below", "behind"} {
		t.Part(name, func() {
			m := storage{}.create(t)
			from, to := side{row: 16, slice: 128}, side{row: 16, slice: 128}
			to.origin[axis] = region[axis]
			m.verify(t, copyRectBetween(t, region, m, from, m, to))
		})
	}
}

// rectAtEnd moves a rectangle whose last byte is the buffer's last, so that its last row and slice are not whole.
func rectAtEnd(t *utest.T) {
	region, at := [3]int{5, 3, 2}, side{origin: [3]int{2, 1, 1}, row: 16, slice: 96}
	size := at.offset(region, region[1]-1, region[2]-1) + region[0]
	m, other := storage{}.sized(t, size), storage{}.sized(t, size)
	t.Part("copy", func() { m.verify(t, copyRectBetween(t, region, other, at, m, at)) })
	t.Part("read", func() {
		got, want := make([]byte, size), make([]byte, size)
		copyRectCPU(region, other.want, at, want, at)
		utest.Call(t, cl.EnqueueReadBufferRect(t.Queue(), other.mem, true, rectOf(region, at, at), got, nil, nil))
		utest.Compare(t, "the host's memory", got, want)
	})
	t.Part("write", func() {
		data := randomBytes(t, size)
		copyRectCPU(region, data, at, other.want, at)
		utest.Call(t, cl.EnqueueWriteBufferRect(t.Queue(), other.mem, true, rectOf(region, at, at), data, nil, nil))
		other.verify(t, "the write")
	})
}
