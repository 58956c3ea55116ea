package eval

import (
	"encoding/binary"
	"math/bits"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A cellState says what the smallest part of an object holds.
type cellState uint8

const (
	dead          cellState = iota // the variable's declaration has not been passed, or its block has been left
	indeterminate                  // as after a declaration without a value, or in padding
	written
	given // by the host
)

// An object is a variable or a buffer. A private one has a copy for each work-item of a group.
type object struct {
	id        uint64
	space     tree.Space
	size      int
	stride    int // between the work-items' copies, or 0 if they share one
	shift     int // a cell has 1<<shift bytes
	data      []byte
	states    []cellState
	histories []history // of each cell, if work-items could race on it

	end       int  // of the last byte that was accessed
	givenRead bool // the kernel has read something that the host gave it
}

// An access is a way to use memory. Those of one way commute, except for writes.
type access uint8

const (
	noAccess access = iota
	read
	write
	atomicAdd
	atomicMin
	atomicMax
	atomicAnd
	atomicOr
	atomicXor
)

// users sums up some accesses. They race if they come from several parties and do not commute.
type users struct {
	party   int32
	several bool
	way     access // write, if they differ
}

func (u *users) add(party int32, way access) (race bool) {
	if u.way == noAccess {
		*u = users{party: party, way: way}
		return false
	}
	u.several = u.several || u.party != party
	if u.way != way {
		u.way = write
	}
	return u.several && u.way == write
}

// A history holds who has used a cell: the work-items since the last barrier that fences it, and the groups ever.
type history struct {
	epoch         int32
	items, groups users
}

func (m *machine) newObject(t tree.Type, q tree.Qualifiers) *object {
	o := &object{id: uint64(len(m.objects)), space: q.Space, size: t.Size()}
	inner := t
	for inner.Class == tree.Array {
		inner = *inner.Elem
	}
	switch {
	case inner.Class == tree.Pointer:
		o.shift = 3
	// A buffer of bytes, or a struct, is read in pieces of several sizes.
	case inner.Class != tree.Compound:
		o.shift = bits.TrailingZeros(uint(inner.Kind.Size()))
	}
	total := o.size
	if q.Space == tree.Private {
		o.stride = o.size
		total *= m.size
	}
	m.spend(total / 8)
	o.data, o.states = make([]byte, total), make([]cellState, total>>o.shift)
	if q.Space != tree.Private && !q.ReadOnly() {
		o.histories = make([]history, len(o.states))
	}
	m.objects = append(m.objects, o)
	return o
}

func (o *object) cells(item int32, offset, size int) []cellState {
	start := int(item)*o.stride + offset
	return o.states[start>>o.shift : (start+size)>>o.shift]
}

func (o *object) bytes(item int32, offset int) []byte { return o.data[int(item)*o.stride+offset:] }

func fill(cells []cellState, state cellState) {
	for i := range cells {
		cells[i] = state
	}
}

// A pointer is an object, an offset in it, and the bounds of the array that the offset must stay in. As a value it has
// two lanes.
type pointer struct {
	*object
	offset    int
	low, high int
}

const pointerLanes = tree.PointerSize / 8

func (p pointer) put(lanes []uint64) {
	lanes[0], lanes[1] = p.id<<32|uint64(p.offset), uint64(p.low)<<32|uint64(p.high)
}

func (m *machine) pointer(lanes []uint64) pointer {
	return pointer{m.objects[lanes[0]>>32], int(uint32(lanes[0])), int(lanes[1] >> 32), int(uint32(lanes[1]))}
}

func (o *object) whole() pointer { return pointer{object: o, high: o.size} }

// part returns a pointer to some bytes after p, and to nothing else.
func (p pointer) part(offset, size int) pointer {
	start := p.offset + offset
	return pointer{p.object, start, start, start + size}
}

// advance moves a pointer by a lane's number of elements, at most to the end of its array.
func (m *machine) advance(p pointer, by tree.Type, n uint64, size int) pointer {
	steps := int64(n)
	if steps > maxObject || steps < -maxObject || steps < 0 && !by.Kind.IsSigned() {
		m.fail(OutOfBounds)
	}
	p.offset += int(steps) * size
	if p.offset < p.low || p.offset > p.high {
		m.fail(OutOfBounds)
	}
	return p
}

func (m *machine) requireRoom(p pointer, size int) {
	if p.offset+size > p.high {
		m.fail(OutOfBounds)
	}
}

// touch notes a work-item's access.
func (m *machine) touch(p pointer, item int32, size int, way access) {
	m.requireRoom(p, size)
	p.end = max(p.end, p.offset+size)
	if p.histories == nil {
		return
	}
	epoch := m.epochs[p.space]
	histories := p.histories[p.offset>>p.shift : (p.offset+size)>>p.shift]
	for i := range histories {
		h := &histories[i]
		if h.epoch != epoch {
			h.epoch, h.items = epoch, users{}
		}
		if h.items.add(item, way) || p.space == tree.Global && h.groups.add(int32(m.group), way) {
			m.fail(Race)
		}
	}
}

// lanesOf returns how many lanes a value of a type has. A struct has one for each byte.
func lanesOf(t tree.Type) int {
	switch t.Class {
	case tree.Pointer, tree.Array:
		return pointerLanes
	case tree.Compound:
		return t.Size()
	}
	return t.Width
}

// openByte is the lane of a struct's byte that is indeterminate.
const openByte = 1 << 8

// A shape says what each byte of a struct is for.
type shape struct {
	used     []bool // it is no padding
	required []bool // it is part of a scalar outside any union
}

func (m *machine) shapeOf(t tree.Type) *shape {
	if s := m.shapes[t.Record]; s != nil {
		return s
	}
	s := &shape{make([]bool, t.Size()), make([]bool, t.Size())}
	s.add(t, 0, true)
	m.shapes[t.Record] = s
	return s
}

func (s *shape) add(t tree.Type, start int, required bool) {
	switch {
	case t.Class == tree.Number:
		for i := range t.Width * t.Kind.Size() {
			s.used[start+i], s.required[start+i] = true, required
		}
	case t.Class == tree.Compound && t.Record.Union:
		for _, f := range t.Record.Fields {
			s.add(f.Type, start, false)
		}
	default:
		for i := range members(t) {
			inner, offset := member(t, i)
			s.add(inner, start+offset, required)
		}
	}
}

func (m *machine) requireValue(p pointer, cells []cellState) {
	for _, state := range cells {
		if state < written {
			m.fail(Uninitialised)
		}
		p.givenRead = p.givenRead || state == given
	}
}

// load reads a work-item's value into lanes.
func (m *machine) load(p pointer, item int32, t *tree.Type, lanes []uint64) {
	from := p.bytes(item, p.offset)
	switch t.Class {
	case tree.Pointer:
		m.requireValue(p, p.cells(item, p.offset, tree.PointerSize))
		lanes[0], lanes[1] = binary.NativeEndian.Uint64(from), binary.NativeEndian.Uint64(from[8:])
	case tree.Compound:
		m.touch(p, item, len(lanes), read)
		s := m.shapeOf(*t)
		for i, state := range p.cells(item, p.offset, len(lanes)) {
			lanes[i] = uint64(from[i])
			if state == dead || state == indeterminate && s.required[i] {
				m.fail(Uninitialised)
			}
			if state == indeterminate || !s.used[i] {
				lanes[i] = openByte
			}
		}
	default:
		k, size := t.Kind, t.Kind.Size()
		m.touch(p, item, cltype.Room(t.Width)*size, read)
		m.requireValue(p, p.cells(item, p.offset, t.Width*size))
		for i := range lanes {
			lanes[i] = fromBits(k, k.Load(from[i*size:]))
			if k.IsFloat() {
				lanes[i] = m.judge(exactLane(k, lanes[i]))
			}
		}
	}
}

// store writes a work-item's value.
func (m *machine) store(p pointer, item int32, t *tree.Type, lanes []uint64) {
	size := len(lanes)
	if t.Class != tree.Compound {
		size = t.Size()
	}
	m.touch(p, item, size, write)
	to, cells := p.bytes(item, p.offset), p.cells(item, p.offset, size)
	if cells[0] == dead {
		m.fail(OutOfBounds)
	}
	fill(cells, written)
	switch t.Class {
	case tree.Pointer:
		binary.NativeEndian.PutUint64(to, lanes[0])
		binary.NativeEndian.PutUint64(to[8:], lanes[1])
	case tree.Compound:
		for i, lane := range lanes {
			to[i] = byte(lane)
			if lane == openByte {
				cells[i] = indeterminate
			}
		}
	default:
		for i, lane := range lanes {
			t.Kind.Store(to[i*t.Kind.Size():], toBits(t.Kind, lane))
		}
		fill(cells[len(lanes)*t.Kind.Size()>>p.shift:], indeterminate)
	}
}

// storeLanes writes some lanes of a vector. A device may read and write all of it to do so.
func (m *machine) storeLanes(p pointer, item int32, vector tree.Type, which []int, lanes []uint64) {
	m.touch(p, item, vector.Size(), write)
	scalar, size := vector.Wide(1), vector.Kind.Size()
	for i, lane := range which {
		m.store(p.part(lane*size, size), item, &scalar, lanes[i:i+1])
	}
	fill(p.cells(item, p.offset+vector.Width*size, vector.Size()-vector.Width*size), indeterminate)
}

// blurPadding makes indeterminate what a store to a member leaves so: the padding of its struct, and the bytes of its
// union that it does not cover (C99 6.2.6.1). Only a union could show either.
func (m *machine) blurPadding(p pointer, item int32, union, field tree.Type) {
	s := &shape{make([]bool, union.Size()), make([]bool, union.Size())}
	s.add(field, 0, false)
	m.touch(p, item, len(s.used), write)
	cells := p.cells(item, p.offset, len(s.used))
	for i, used := range s.used {
		if !used && cells[i] != dead {
			cells[i] = indeterminate
		}
	}
}
