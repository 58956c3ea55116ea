package loadstore

import (
	"bytes"
	"fmt"

	"github.com/oclutest/oclutest/cases/internal/column"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/sys"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// GROUP_SIZE and COPY_SIZE in access.h
const (
	groupSize = 16
	copySize  = 48
)

// groupSizeOn returns a work-group that the device allows, and whose copies of the widest type take no more than half of
// its local memory.
func groupSizeOn(caps *cl.Caps) int {
	size := groupSize
	for size > 1 && (uint64(size*copySize*8) > caps.LocalMemory/2 || size > caps.MaxWorkGroupSize) {
		size /= 2
	}
	return size
}

// An access is one launch, in which each work-item loads or stores one vector. access.h describes the layout.
type access struct {
	function function
	data     sample // repeated as often as needed
	width    int
	space    space
	shift    int
	items    int
	host     []byte // if not nil, the memory that the buffer uses
}

func (a access) String() string {
	name := a.function.name + cltype.Suffix(a.width) + roundings[a.data.rounding]
	return fmt.Sprintf("%s at a %v pointer + %d", name, a.space, a.shift)
}

// cell returns the type of the memory that is accessed, and cells its length.
func (a access) cell() cltype.Kind {
	if a.function.stores {
		return a.data.to.Kind
	}
	return a.data.from.Kind
}

func (a access) cells() int { return a.place(a.items-1) + a.function.stride(a.width) }

// place returns the index of the first element that a work-item accesses.
func (a access) place(item int) int {
	if a.function.stores {
		item = 2*item + item%2
	}
	return a.shift + item*a.function.stride(a.width)
}

// repeat returns the values of all the work-items, one after another.
func (a access) repeat(values column.Column) column.Column {
	all := column.New(values.Kind, a.items*a.width)
	for rest := all.Bytes; len(rest) > 0; {
		rest = rest[copy(rest, values.Bytes):]
	}
	return all
}

// spread returns memory that has each work-item's values in their place, and a pattern elsewhere.
func (a access) spread(values column.Column) column.Column {
	size := values.Kind.Size()
	memory := column.Column{Kind: values.Kind, Bytes: bytes.Repeat([]byte{0x3b}, a.cells()*size)}
	for i := range a.items {
		copy(memory.Bytes[a.place(i)*size:], values.Bytes[i*a.width*size:][:a.width*size])
	}
	return memory
}

func (a access) upload(t *utest.T, memory column.Column, flags cl.MemFlag) column.Buffer {
	if a.host != nil {
		copy(a.host, memory.Bytes)
		memory.Bytes, flags = a.host, flags|cl.MemUseHostPtr
	}
	return memory.Upload(t, flags)
}

func (a access) launch(t *utest.T, first, second, third any) {
	utest.SetArgs(t, first, second, third, a.space, int32(a.width), int32(a.function.stride(a.width)), int32(a.shift))
	utest.NDRange(t, utest.Range{a.items}, utest.Range{groupSizeOn(t.Caps())})
}

func (a access) check(t *utest.T) {
	if a.function.stores {
		a.store(t)
	} else {
		a.load(t)
	}
}

// checkWithin makes the access in as many launches as it takes for no buffer to have more than limit bytes.
func (a access) checkWithin(t *utest.T, limit uint64) {
	all := a.data
	all.from, all.to = a.repeat(all.from), a.repeat(all.to)
	total, group := a.items, groupSizeOn(t.Caps())
	// The loads of two neighbours share a copy, so a launch has an even number.
	for least := max(2, group); a.items > least && a.bytes() > limit; {
		a.items = (a.items/2 + least - 1) / least * least
	}
	for first := 0; first < total; first += a.items {
		a.items = min(a.items, total-first)
		a.data.from, a.data.to = all.from.Slice(first*a.width, a.items*a.width), all.to.Slice(first*a.width, a.items*a.width)
		a.check(t)
	}
}

// bytes returns the size of the launch's largest buffer.
func (a access) bytes() uint64 {
	values := a.items * a.width * max(a.data.from.Kind.Size(), a.data.to.Kind.Size())
	return uint64(max(values, a.cells()*a.cell().Size()))
}

func (a access) load(t *utest.T) {
	from, want := a.repeat(a.data.from), a.repeat(a.data.to)
	memory, out := a.upload(t, a.spread(from), cl.MemReadOnly), want.Complement().Upload(t, cl.MemWriteOnly)
	defer memory.Release()
	defer out.Release()
	fixed := memory
	if a.space != constant { // the memory may be larger than a constant buffer can be
		fixed = from.Slice(0, 1).Upload(t, cl.MemReadOnly)
		defer fixed.Release()
	}
	a.launch(t, memory.Arg, fixed.Arg, out.Arg)
	got := out.Read()
	column.Comparison{
		What: a.String(), Got: got, Want: want,
		Ignore: func(i int) bool { return a.data.allows(from.At(i), got.At(i), want.At(i)) },
		Origin: func(i int) string {
			return fmt.Sprintf("lane %d at offset %d, where memory holds %s", i%a.width, i/a.width, from.Kind.Text(from.At(i)))
		},
	}.Check(t)
}

func (a access) store(t *utest.T) {
	from, to := a.repeat(a.data.from), a.repeat(a.data.to)
	memory, in := a.upload(t, a.spread(to.Complement()), cl.MemReadWrite), from.Upload(t, cl.MemReadOnly)
	defer memory.Release()
	defer in.Release()
	a.launch(t, memory.Arg, in.Arg, int32(a.data.rounding))
	got, want, stride := memory.Read(), a.spread(to), a.function.stride(a.width)
	// locate returns the work-item nearest an element of the memory, and which of its lanes that is.
	locate := func(at int) (item, lane int) {
		item = min(max(0, at-a.shift)/(2*stride), a.items-1)
		return item, at - a.place(item)
	}
	column.Comparison{
		What: a.String(), Got: got, Want: want,
		Ignore: func(at int) bool {
			item, lane := locate(at)
			if lane < 0 || lane >= a.width {
				return lane == a.width && stride > a.width // vstorea_half3 writes a half3, whose fourth lane is undefined
			}
			return a.data.allows(from.At(item*a.width+lane), got.At(at), want.At(at))
		},
		Origin: func(at int) string {
			item, lane := locate(at)
			if lane < 0 || lane >= a.width {
				return "nothing: no call should write there"
			}
			return fmt.Sprintf("lane %d, which is %s", lane, from.Kind.Text(from.At(item*a.width+lane)))
		},
	}.Check(t)
}

// lastPage returns a page after which any access faults. That shows on a driver that uses host memory in place.
func lastPage(t *utest.T) []byte {
	page, free, err := sys.GuardedPage()
	utest.Call(t, err)
	t.Cleanup(func() { utest.Call(t, free()) })
	return page
}
