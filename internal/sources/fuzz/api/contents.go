package api

import (
	"bytes"
	"encoding/binary"
	"iter"
)

// A span is a range of bytes.
type span struct{ offset, size int }

func (s span) end() int { return s.offset + s.size }

func (s span) overlaps(other span) bool { return s.offset < other.end() && other.offset < s.end() }

func (s span) contains(other span) bool { return s.offset <= other.offset && other.end() <= s.end() }

// A box is some rows of bytes. Every transfer is from one box to another.
type box struct {
	offset               int
	extent               [3]int // the bytes of a row, the rows, and the slices
	rowPitch, slicePitch int
}

func line(offset, size int) box { return box{offset, [3]int{size, 1, 1}, size, size} }

// boxAt lays out a region whose first dimension has units of some bytes.
func boxAt(p Place, extent [3]int, unit int) box {
	b := box{extent: [3]int{extent[0] * unit, extent[1], extent[2]}, rowPitch: (extent[0] + p.Padding[0]) * unit}
	b.slicePitch = (extent[1] + p.Padding[1]) * b.rowPitch
	b.offset = p.Origin[0]*unit + p.Origin[1]*b.rowPitch + p.Origin[2]*b.slicePitch
	return b
}

func (b box) size() int { return volume(b.extent) }

// span is from the first byte to the last.
func (b box) span() span {
	return span{b.offset, (b.extent[2]-1)*b.slicePitch + (b.extent[1]-1)*b.rowPitch + b.extent[0]}
}

// paddedEnd includes the padding of the last row and slice.
func (b box) paddedEnd() int { return b.offset + b.extent[2]*b.slicePitch }

// rows yields where each row is when they are packed, and where it is in the box.
func (b box) rows() iter.Seq2[int, int] {
	return func(yield func(packed, offset int) bool) {
		for z := range b.extent[2] {
			for y := range b.extent[1] {
				if !yield((z*b.extent[1]+y)*b.extent[0], b.offset+z*b.slicePitch+y*b.rowPitch) {
					return
				}
			}
		}
	}
}

// pack returns the rows of a box in the host's memory, without what is between them.
func (b box) pack(host []byte) []byte {
	if b.span().size == b.size() {
		return host[b.offset:][:b.size()]
	}
	data := make([]byte, b.size())
	for packed, offset := range b.rows() {
		copy(data[packed:], host[offset:][:b.extent[0]])
	}
	return data
}

// values are some bytes, of which the specification may leave some undefined.
type values struct {
	data      []byte
	undefined []byte // not zero for each that is; nil if none is
}

func (v *values) undefine(offset, size int) {
	if v.undefined == nil {
		v.undefined = make([]byte, len(v.data))
	}
	fill(v.undefined[offset:][:size], []byte{1})
}

func (v values) isDefined(offset, size int) bool {
	return v.undefined == nil || bytes.IndexByte(v.undefined[offset:][:size], 1) < 0
}

// copyFrom copies some bytes with what is known of them.
func (v *values) copyFrom(offset int, source values, from, size int) {
	copy(v.data[offset:], source.data[from:][:size])
	if !source.isDefined(from, size) {
		v.undefine(offset, 0)
		copy(v.undefined[offset:], source.undefined[from:][:size])
	} else if v.undefined != nil {
		clear(v.undefined[offset:][:size])
	}
}

// A memory is an allocation, which several objects may show.
type memory struct {
	size     int
	accesses []access   // that a later command may have to wait for
	mappings []*mapping // that have not been unmapped
	// underBuffer is set for shared virtual memory that is the storage of a buffer.
	underBuffer bool

	// In a run. A page that was never written is absent, so a buffer of gigabytes costs only what is used of it.
	pages map[int]*values
	host  []byte // of CL_MEM_USE_HOST_PTR, or the shared virtual memory
}

const pageSize = 16 << 10

// pieces calls f for each part of a box that is in one row and one page.
func (b box) pieces(f func(packed, page, offset, size int)) {
	if b.span().size == b.size() {
		b = line(b.offset, b.size())
	}
	for packed, offset := range b.rows() {
		for end := offset + b.extent[0]; offset < end; {
			size := min(end-offset, pageSize-offset%pageSize)
			f(packed, offset/pageSize, offset%pageSize, size)
			packed, offset = packed+size, offset+size
		}
	}
}

func (m *memory) load(b box) values {
	v := values{data: make([]byte, b.size())}
	b.pieces(func(packed, page, offset, size int) {
		if p := m.pages[page]; p != nil {
			v.copyFrom(packed, *p, offset, size)
		} else {
			v.undefine(packed, size)
		}
	})
	return v
}

func (m *memory) store(b box, v values) {
	if m.pages == nil {
		m.pages = map[int]*values{}
	}
	b.pieces(func(packed, page, offset, size int) {
		p := m.pages[page]
		if p == nil {
			p = &values{data: make([]byte, min(pageSize, m.size-page*pageSize))}
			if size < len(p.data) {
				p.undefine(0, len(p.data))
			}
			m.pages[page] = p
		}
		p.copyFrom(offset, v, packed, size)
	})
}

func (m *memory) undefine(s span) {
	for page, p := range m.pages {
		from, to := max(0, s.offset-page*pageSize), min(len(p.data), s.end()-page*pageSize)
		if from < to {
			p.undefine(from, to-from)
		}
	}
}

// fill repeats a pattern.
func fill(data, pattern []byte) {
	for n := copy(data, pattern); n < len(data); {
		n += copy(data[n:], data[:n])
	}
}

// fillData writes bytes that differ from seed to seed, and do not repeat at any distance.
func fillData(data []byte, seed int) {
	const golden = 0x9E3779B97F4A7C15
	x := (uint64(seed) + 1) * 0xD1342543DE82EF95
	for ; len(data) >= 8; data = data[8:] {
		x += golden
		binary.LittleEndian.PutUint64(data, x^x>>29)
	}
	x += golden
	copy(data, binary.LittleEndian.AppendUint64(nil, x^x>>29))
}

func newData(size, seed int) []byte {
	data := make([]byte, size)
	fillData(data, seed)
	return data
}
