package loadstore

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"syscall"

	"github.com/oclutest/oclutest/cases/internal/column"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

const groupSize = 16 // GROUP_SIZE in access.h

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
	width := ""
	if a.width > 1 {
		width = strconv.Itoa(a.width)
	}
	return fmt.Sprintf("%s%s%s at a %v pointer + %d", a.function.name, width, roundings[a.data.rounding].suffix, a.space, a.shift)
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
	utest.NDRange(t, utest.Range{a.items}, utest.Range{groupSize})
}

func (a access) check(t *utest.T) {
	if a.function.stores {
		a.store(t)
	} else {
		a.load(t)
	}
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
	if !bytes.Equal(got.Bytes, want.Bytes) {
		for i := range want.Len() {
			a.data.concede(from.At(i), got, want, i)
		}
	}
	column.Compare(t, a.String(), got, want, func(i int) string {
		return fmt.Sprintf("lane %d at offset %d, where memory holds %s", i%a.width, i/a.width, from.Kind.Text(from.At(i)))
	})
}

func (a access) store(t *utest.T) {
	from, to := a.repeat(a.data.from), a.repeat(a.data.to)
	memory, in := a.upload(t, a.spread(to.Complement()), cl.MemReadWrite), from.Upload(t, cl.MemReadOnly)
	defer memory.Release()
	defer in.Release()
	a.launch(t, memory.Arg, in.Arg, int32(a.data.rounding))
	got, want, stride := memory.Read(), a.spread(to), a.function.stride(a.width)
	for i := range a.items {
		start := a.place(i)
		if !bytes.Equal(got.Slice(start, stride).Bytes, want.Slice(start, stride).Bytes) {
			for lane := range a.width {
				a.data.concede(from.At(i*a.width+lane), got, want, start+lane)
			}
			if stride > a.width { // vstorea_half3 writes a half3, whose fourth lane is undefined
				want.Set(start+a.width, got.At(start+a.width))
			}
		}
	}
	column.Compare(t, a.String(), got, want, func(at int) string {
		item := max(0, at-a.shift) / (2 * stride)
		if lane := at - a.place(item); lane >= 0 && lane < a.width {
			return fmt.Sprintf("lane %d, which is %s", lane, from.Kind.Text(from.At(item*a.width+lane)))
		}
		return "no call should write there"
	})
}

// lastPage returns a page after which any access faults. That shows on a driver that uses host memory in place.
func lastPage(t *utest.T) []byte {
	size := os.Getpagesize()
	pages := utest.Must(syscall.Mmap(-1, 0, 2*size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON))
	t.Cleanup(func() { utest.Call(t, syscall.Munmap(pages)) })
	utest.Call(t, syscall.Mprotect(pages[size:], syscall.PROT_NONE))
	return pages[:size]
}
