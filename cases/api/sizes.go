package api

import (
	"fmt"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerSizes, "api") }

// Drivers split, stage or defer a transfer from some size on, and keep an offset in too few bits. So each form of
// transfer is made at sizes and offsets from 4 KiB up, in steps of 16.
func registerSizes() {
	for _, s := range storages {
		size := 4*mb + 256*kb + 3*page
		if s.name == "device" {
			size = 68*mb + 3*page
		}
		declare("size/"+s.name, func(t *utest.T) { transferAllSizes(t, s, size) }, "_buffer_objects",
			fmt.Sprintf("each form of transfer works at sizes and offsets up to %d MiB, in a buffer of the storage %s", size/mb, s.name),
			withKernel(advanceKernel()), copiesOf(6, size))
	}
	const size = 34*mb + 3*page
	declare("size/svm", func(t *utest.T) { shareAllSizes(t, size) }, "_shared_virtual_memory",
		"copies, fills and maps of shared virtual memory work at sizes and offsets up to 34 MiB",
		skipsWithout(sharedMemory), copiesOf(5, size))
}

// copiesOf declares the memory of a case that holds n times a size, or the largest allocation if that is less.
func copiesOf(n, size int) utest.Option {
	return utest.Memory(func(c *cl.Caps) uint64 { return uint64(n) * min(uint64(size), c.MaxAllocation) })
}

// An extent is a range of bytes.
type extent struct{ offset, size int }

func (e extent) String() string        { return fmt.Sprintf("%d bytes at %d", e.size, e.offset) }
func (e extent) of(data []byte) []byte { return data[e.offset:][:e.size] }

// inUnitsOf returns the part of the range that has whole units, counted from 0.
func (e extent) inUnitsOf(unit int) extent {
	start, end := (e.offset+unit-1)/unit*unit, (e.offset+e.size)/unit*unit
	return extent{start, end - start}
}

// extentsIn returns round and odd ranges of each magnitude, a short one at the far end, and the whole.
func extentsIn(total int) (extents []extent) {
	for size := page; 3*size <= total; size *= 16 {
		extents = append(extents, extent{size, size}, extent{size + size/2 + 5, size + size/4 + 13})
	}
	return append(extents, extent{total - 777, 777}, extent{0, total})
}

// A bulk is a large buffer under test, another that is only read, and host memory for one transfer.
type bulk struct {
	t        *utest.T
	m, other *mirror
	scratch  []byte
}

// sourceFor returns where in the other buffer a transfer takes its bytes, so that they differ from the last one's.
func (b *bulk) sourceFor(e extent) extent {
	return extent{b.t.Rand().IntN(len(b.other.want) - e.size + 1), e.size}
}

// fresh returns new bytes for a range, in memory that the caller may overwrite.
func (b *bulk) fresh(e extent) []byte {
	data := b.scratch[:e.size]
	copy(data, b.sourceFor(e).of(b.other.want))
	return data
}

// check reads a range, with a page on each side. The model then follows the buffer, so that a fault is reported once.
func (b *bulk) check(what string, e extent) {
	start := max(0, e.offset-page)
	around := extent{start, min(len(b.m.want), e.offset+e.size+page) - start}
	got := b.scratch[:around.size]
	clear(got)
	utest.Call(b.t, cl.EnqueueReadBuffer(b.t.Queue(), b.m.mem, true, around.offset, got, nil, nil))
	if !utest.Compare(b.t, fmt.Sprintf("from byte %d on, after %s of %v", start, what, e), got, around.of(b.m.want)) {
		copy(around.of(b.m.want), got)
	}
}

func transferAllSizes(t *utest.T, s storage, size int) {
	origin := 0
	if s.nested {
		origin = max(t.Caps().BaseAddressAlign, min(2*mb, int(t.Caps().MaxAllocation/4)/page*page))
	}
	size = min(size, int(t.Caps().MaxAllocation)-origin-page) / page * page
	// The spare page lets a transfer of the whole take its bytes from several places.
	b := &bulk{t: t, m: s.sized(t, origin+size), other: storage{flags: cl.MemCopyHostPtr}.sized(t, size+page), scratch: make([]byte, size)}
	if s.nested {
		b.m = b.m.window(t, origin, size)
	}
	t.Part("create", func() { b.check("the creation", extent{0, size}) })
	for _, form := range []struct {
		name string
		run  func(extent)
	}{
		{"read", b.read}, {"write", b.write}, {"held_write", b.heldWrite}, {"copy", b.copy}, {"copy_within", b.copyWithin},
		{"fill", b.fill}, {"map", b.mapping}, {"kernel", b.kernel},
		{"read_rect", b.inShapes(b.readRect)}, {"write_rect", b.inShapes(b.writeRect)}, {"copy_rect", b.inShapes(b.copyRect)},
	} {
		t.IndependentPart(form.name, func() {
			for _, e := range extentsIn(size) {
				form.run(e)
			}
		})
	}
	t.Part("migrate", func() { b.check(migrate(t, b.m, b.other), extent{0, size}) })
}

// read does not block, since check does.
func (b *bulk) read(e extent) {
	got := b.scratch[:e.size]
	clear(got)
	utest.Call(b.t, cl.WaitForEvents(eventOf(b.t, func(event *cl.Event) error {
		return cl.EnqueueReadBuffer(b.t.Queue(), b.m.mem, false, e.offset, got, nil, event)
	})))
	utest.Compare(b.t, fmt.Sprint("a read of ", e), got, e.of(b.m.want))
}

func (b *bulk) write(e extent) {
	data := b.sourceFor(e).of(b.other.want)
	copy(e.of(b.m.want), data)
	utest.Call(b.t, cl.EnqueueWriteBuffer(b.t.Queue(), b.m.mem, false, e.offset, data, nil, nil))
	b.check("a write", e)
}

// heldWrite overwrites the source of a blocking write when the call returns. The write could not start at first.
func (b *bulk) heldWrite(e extent) {
	data, gate := b.fresh(e), newTimedGate(b.t)
	copy(e.of(b.m.want), data)
	gate.start()
	utest.Call(b.t, cl.EnqueueWriteBuffer(b.t.Queue(), b.m.mem, true, e.offset, data, []cl.Event{gate.Event}, nil))
	clear(data)
	gate.wait()
	b.check("a blocking write", e)
}

func (b *bulk) copy(e extent) {
	copyBetween(b.t, b.other, b.m, b.sourceFor(e).offset, e.offset, e.size)
	b.check("a copy", e)
}

func (b *bulk) copyWithin(e extent) {
	copyBetween(b.t, b.m, b.m, e.offset, e.offset+e.size/2, e.size/2)
	b.check("a copy of the first half to the second", e)
}

// fill overwrites its pattern before the command can start.
func (b *bulk) fill(e extent) {
	for _, length := range []int{1 << b.t.Rand().IntN(7), 128} {
		filled, pattern, gate := e.inUnitsOf(length), randomBytes(b.t, length), utest.CreateUserEvent(b.t)
		repeatInto(filled.of(b.m.want), pattern)
		utest.Call(b.t, cl.EnqueueFillBuffer(b.t.Queue(), b.m.mem, pattern, filled.offset, filled.size, []cl.Event{gate}, nil))
		clear(pattern)
		utest.SetUserEventStatus(b.t, gate, cl.Complete)
		b.check(fmt.Sprintf("a fill with a pattern of %d bytes", length), filled)
	}
	b.copy(e) // among equal bytes, a later transfer could take the wrong ones unnoticed
}

func repeatInto(data, pattern []byte) {
	for done := copy(data, pattern); done < len(data); {
		done += copy(data[done:], data[:done])
	}
}

func (b *bulk) mapping(e extent) {
	for _, flags := range []cl.MapFlags{cl.MapRead, cl.MapWrite, cl.MapWriteInvalidateRegion} {
		mapped := utest.Must(cl.EnqueueMapBuffer(b.t.Queue(), b.m.mem, true, flags, e.offset, e.size, nil, nil))
		what := fmt.Sprintf("a map with the flags %d", flags)
		if b.m.host != nil {
			utest.Equal(b.t, what+": its offset from host_ptr", int(hostapi.AddressOf(mapped)-hostapi.AddressOf(b.m.host)), e.offset)
		}
		if flags != cl.MapWriteInvalidateRegion {
			utest.Compare(b.t, fmt.Sprint(what, " of ", e), mapped, e.of(b.m.want))
		}
		if flags != cl.MapRead {
			copy(mapped, b.sourceFor(e).of(b.other.want))
			copy(e.of(b.m.want), mapped)
		}
		utest.Call(b.t, cl.EnqueueUnmapMemObject(b.t.Queue(), b.m.mem, mapped, nil, nil))
		if flags != cl.MapRead {
			b.check(what, e)
		}
	}
}

func (b *bulk) kernel(e extent) {
	utest.CreateKernel(b.t, "api/advance")
	group, key := min(64, kernelLimit(b.t), b.t.Caps().MaxWorkItemSizes[0]), b.t.Rand().Uint32()
	e = e.inUnitsOf(4 * group)
	utest.SetArgs(b.t, b.m.mem, key)
	utest.NDRange(b.t, utest.Range{e.size / 4}, utest.Range{group}, utest.Offset(e.offset/4))
	batch.Advance(utest.View[uint32](e.of(b.m.want)), key)
	b.check("a kernel", e)
}

// inShapes makes a transfer of rectangles that fill a range: with long rows, with many rows, and with many slices.
func (b *bulk) inShapes(transfer func(e extent, region [3]int, at side)) func(extent) {
	const mostRows = 1<<16 + 3
	return func(e extent) {
		many := min(mostRows, e.size/64)
		shapes := [][2]int{{2, 2}, {many, 1}, {1, many}}
		if e.size > 2*mb { // one is enough at the sizes that take time
			shapes = [][2]int{shapes[e.offset%3]}
		}
		for _, shape := range shapes {
			row := e.size / (shape[0] * shape[1])
			slice := row * shape[0]
			// The origin is in all three coordinates, as far as the first row has room.
			at := side{origin: [3]int{e.offset % row, e.offset % slice / row, e.offset / slice}, row: row, slice: slice}
			transfer(e, [3]int{row - 3, shape[0], shape[1]}, at)
		}
	}
}

func (b *bulk) readRect(_ extent, region [3]int, at side) {
	got := b.scratch[:lo.Product(region[:])]
	clear(got)
	rect, want := rectOf(region, at, side{}), make([]byte, len(got))
	copyRectCPU(region, b.m.want, at, want, side{})
	utest.Call(b.t, cl.EnqueueReadBufferRect(b.t.Queue(), b.m.mem, true, rect, got, nil, nil))
	utest.Compare(b.t, fmt.Sprintf("a read of %+v", rect), got, want)
}

func (b *bulk) writeRect(e extent, region [3]int, at side) {
	data, onHost := b.fresh(e), side{row: at.row, slice: at.slice}
	rect := rectOf(region, at, onHost)
	copyRectCPU(region, data, onHost, b.m.want, at)
	utest.Call(b.t, cl.EnqueueWriteBufferRect(b.t.Queue(), b.m.mem, true, rect, data, nil, nil))
	clear(data)
	b.check(fmt.Sprintf("a write of %+v, in the range", rect), e)
}

func (b *bulk) copyRect(e extent, region [3]int, at side) {
	from := side{origin: [3]int{b.t.Rand().IntN(3), 0, e.offset / at.slice / 2}, row: at.row, slice: at.slice}
	b.check(copyRectBetween(b.t, region, b.other, from, b.m, at)+", in the range", e)
}

func shareAllSizes(t *utest.T, size int) {
	size = min(size, int(t.Caps().MaxAllocation)-page) / page * page
	q, memory, other := t.Queue(), newSVM(t, size), newSVM(t, size+page)
	b := &bulk{t: t, other: &mirror{want: randomBytes(t, size+page)}, scratch: make([]byte, size)}
	want := randomBytes(t, size)
	utest.Call(t, cl.EnqueueSVMMemcpy(q, true, memory, want, nil, nil))
	utest.Call(t, cl.EnqueueSVMMemcpy(q, true, other, b.other.want, nil, nil))
	for _, form := range []struct {
		name string
		run  func(extent)
	}{
		{"from_host", func(e extent) {
			data := b.fresh(e)
			copy(e.of(want), data)
			utest.Call(t, cl.EnqueueSVMMemcpy(q, true, e.of(memory), data, nil, nil))
			clear(data)
		}},
		{"fill", func(e extent) {
			pattern, gate := randomBytes(t, 1<<(e.size%8)), utest.CreateUserEvent(t)
			e = e.inUnitsOf(len(pattern))
			repeatInto(e.of(want), pattern)
			utest.Call(t, cl.EnqueueSVMMemFill(q, e.of(memory), pattern, []cl.Event{gate}, nil))
			clear(pattern)
			utest.SetUserEventStatus(t, gate, cl.Complete)
		}},
		{"copy", func(e extent) {
			from := b.sourceFor(e)
			copy(e.of(want), from.of(b.other.want))
			utest.Call(t, cl.EnqueueSVMMemcpy(q, false, e.of(memory), from.of(other), nil, nil))
		}},
		{"map", func(e extent) {
			utest.Call(t, cl.EnqueueSVMMap(q, true, cl.MapRead|cl.MapWrite, e.of(memory), nil, nil))
			utest.Compare(t, fmt.Sprint("a map of ", e), e.of(memory), e.of(want))
			copy(e.of(want), b.sourceFor(e).of(b.other.want))
			copy(e.of(memory), e.of(want))
			utest.Call(t, cl.EnqueueSVMUnmap(q, e.of(memory), nil, nil))
		}},
	} {
		t.IndependentPart(form.name, func() {
			for _, e := range extentsIn(size) {
				form.run(e)
				around := extent{e.offset / 2, min(size, e.offset+e.size+page) - e.offset/2}
				got := b.scratch[:around.size]
				clear(got)
				utest.Call(t, cl.EnqueueSVMMemcpy(q, true, got, around.of(memory), nil, nil))
				if !utest.Compare(t, fmt.Sprintf("from byte %d on, after a command on %v", around.offset, e), got, around.of(want)) {
					copy(around.of(want), got)
				}
			}
		})
	}
}
