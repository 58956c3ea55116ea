package api

import (
	"slices"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.HelperFile() }

// mirrorSize lets the kernel in advance.cl cover a whole mirror.
const mirrorSize = 4 * items

// A mirror is a buffer and the bytes that it must hold.
type mirror struct {
	mem  cl.Mem
	want []byte
	host []byte // the memory behind CL_MEM_USE_HOST_PTR

	parent *mirror // of a sub-buffer, whose want and host are windows on the parent's
}

// A storage is a way to give a buffer its memory. Drivers take a different path for each.
type storage struct {
	name   string
	flags  cl.MemFlag
	skew   int // of the host's memory from a page; a kernel needs only the alignment of its elements
	nested bool
}

var storages = []storage{
	{name: "device"},
	{name: "copy_host_ptr", flags: cl.MemCopyHostPtr},
	{name: "alloc_host_ptr", flags: cl.MemAllocHostPtr},
	{name: "alloc_copy_host_ptr", flags: cl.MemAllocHostPtr | cl.MemCopyHostPtr},
	{name: "use_host_ptr", flags: cl.MemUseHostPtr},
	{name: "use_host_ptr_unaligned", flags: cl.MemUseHostPtr, skew: 4},
	{name: "sub_buffer", flags: cl.MemCopyHostPtr, nested: true},
	{name: "sub_buffer_of_host_ptr", flags: cl.MemUseHostPtr, nested: true},
}

func (s storage) create(t *utest.T) *mirror {
	if !s.nested {
		return s.sized(t, mirrorSize)
	}
	origin := 3 * t.Caps().BaseAddressAlign
	return s.sized(t, 2*origin+mirrorSize).window(t, origin, mirrorSize)
}

func (s storage) sized(t *utest.T, size int) *mirror {
	m := &mirror{want: randomBytes(t, size)}
	switch {
	case s.flags&cl.MemUseHostPtr != 0:
		m.host = hostMemory(t, size, s.skew)
		copy(m.host, m.want)
		m.mem = newBuffer(t, s.flags, size, m.host)
	case s.flags&cl.MemCopyHostPtr != 0:
		// The driver must have its copy by the time the call returns.
		initial := slices.Clone(m.want)
		m.mem = newBuffer(t, s.flags, size, initial)
		clear(initial)
	default:
		m.mem = newBuffer(t, s.flags, size, nil)
		utest.Call(t, cl.EnqueueWriteBuffer(t.Queue(), m.mem, true, 0, m.want, nil, nil))
	}
	return m
}

// window makes a sub-buffer.
func (m *mirror) window(t *utest.T, origin, size int) *mirror {
	sub := &mirror{mem: newSubBuffer(t, m.mem, 0, origin, size), want: m.want[origin:][:size], parent: m}
	if m.host != nil {
		sub.host = m.host[origin:][:size]
	}
	return sub
}

// verify ends the case at a difference, since all that follows would differ too.
func (m *mirror) verify(t *utest.T, after string) {
	right := checkMem(t, "the buffer after "+after, t.Queue(), m.mem, m.want)
	if right && m.parent != nil {
		right = checkMem(t, "the parent after "+after, t.Queue(), m.parent.mem, m.parent.want)
	}
	if !right {
		t.Fatalf("no later command was tried")
	}
}

// span draws a range of a mirror, in multiples of unit. Short ranges, and those that touch an end, are the likeliest.
func span(t *utest.T, unit int) (offset, size int) {
	units := mirrorSize / unit
	n := 1 + t.Rand().IntN(min(units, []int{4, 33, 300, units}[t.Rand().IntN(4)]))
	return unit * position(t, units-n), unit * n
}

// position draws a number from 0 to most, and often one of those two.
func position(t *utest.T, most int) int {
	anywhere := t.Rand().IntN(most + 1)
	return []int{0, most, anywhere, anywhere, anywhere}[t.Rand().IntN(5)]
}
