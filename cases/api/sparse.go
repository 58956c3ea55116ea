package api

import (
	"fmt"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerSparse, "api") }

// A driver may keep a pitch or an origin in too few bits, on one side of a transfer only. These rectangles are small, and
// each has one large number.
func registerSparse() {
	declare("size/sparse_rect", sparseRects, "clEnqueueReadBufferRect",
		"a rectangle is read, written and copied with each pitch and each origin, on either side, at up to 17 MiB", copiesOf(4, sparseSize))
}

const sparseSize = 35 * mb

// A sparseRect has a large pitch or origin on one of its sides.
type sparseRect struct {
	region   [3]int
	from, to side
}

// sparseRectsIn returns rectangles whose last slices fit whole in memories of a size.
func sparseRectsIn(t *utest.T, size int) (rects []sparseRect) {
	const row, slice = 32, 128
	// The origins vary, so that no transfer finds its bytes already in place.
	near := func() side { return side{[3]int{t.Rand().IntN(16), t.Rand().IntN(2), t.Rand().IntN(16)}, row, slice} }
	for far := page + page/16; 2*far+page <= size; far *= 16 {
		x := t.Rand().IntN(16)
		for _, shape := range []struct {
			slices int
			at     side
		}{
			{1, side{[3]int{x, 0, 0}, far, 0}},
			{2, side{[3]int{x, 1, 0}, row, far}},
			{2, side{[3]int{far + x, 0, 0}, row, slice}},
			{2, side{[3]int{x, far / row, 0}, row, slice}},
			{2, side{[3]int{x, 0, far / slice}, row, slice}},
		} {
			region := [3]int{13, 2, shape.slices}
			rects = append(rects, sparseRect{region, shape.at, near()}, sparseRect{region, near(), shape.at})
		}
	}
	return rects
}

// rows returns the bytes of the rectangle's destination, row after row.
func (r sparseRect) rows(read func(offset int, row []byte)) (data []byte) {
	for z := range r.region[2] {
		for y := range r.region[1] {
			row := make([]byte, r.region[0])
			read(r.to.offset(r.region, y, z), row)
			data = append(data, row...)
		}
	}
	return data
}

func sparseRects(t *utest.T) {
	q, size := t.Queue(), int(min(sparseSize, t.Caps().MaxAllocation))
	src, dst, host := storage{}.sized(t, size), newBuffer(t, 0, size, nil), make([]byte, size)
	inHost := func(offset int, row []byte) { copy(row, host[offset:]) }
	inBuffer := func(offset int, row []byte) { utest.Call(t, cl.EnqueueReadBuffer(q, dst, true, offset, row, nil, nil)) }
	for _, form := range []struct {
		name     string
		transfer func(r sparseRect) error
		read     func(offset int, row []byte)
	}{
		{"read", func(r sparseRect) error {
			return cl.EnqueueReadBufferRect(q, src.mem, true, rectOf(r.region, r.from, r.to), host, nil, nil)
		}, inHost},
		{"write", func(r sparseRect) error {
			return cl.EnqueueWriteBufferRect(q, dst, true, rectOf(r.region, r.to, r.from), src.want, nil, nil)
		}, inBuffer},
		{"copy", func(r sparseRect) error {
			return cl.EnqueueCopyBufferRect(q, src.mem, dst, rectOf(r.region, r.from, r.to), nil, nil)
		}, inBuffer},
	} {
		t.IndependentPart(form.name, func() {
			for _, r := range sparseRectsIn(t, size) {
				utest.Call(t, form.transfer(r))
				packed := make([]byte, r.region[0]*r.region[1]*r.region[2])
				copyRectCPU(r.region, src.want, r.from, packed, side{})
				utest.Compare(t, fmt.Sprintf("the rows after a %s of %+v", form.name, r), r.rows(form.read), packed)
			}
		})
	}
}
