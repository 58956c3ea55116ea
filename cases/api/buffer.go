package api

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/hostapi"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerBuffer, "api") }

func registerBuffer() {
	for name, body := range map[string]func(*utest.T){
		"buffer/info":           bufferInfo,
		"buffer/sizes":          bufferSizes,
		"buffer/host_access":    hostAccess,
		"buffer/several_maps":   severalMaps,
		"buffer/destructor":     bufferDestructors,
		"buffer/read_into_host": readIntoHostPointer,
		"sub_buffer/info":       subBufferInfo,
		"sub_buffer/siblings":   siblings,
		"sub_buffer/overlap":    overlappingSubBuffers,
		"sub_buffer/orphan":     orphanedSubBuffer,
	} {
		utest.Register("api/"+name, body, utest.Needs(openCL12), utest.Group("api/buffer"))
	}
	utest.Register("api/buffer/with_properties", bufferWithProperties, utest.Needs(openCL30))
}

func (m *mirror) checkInfo(t *utest.T, origin int) {
	answers(t, "CL_MEM_TYPE", m.mem, cl.MemType, cl.MemObjectBuffer)
	answers(t, "CL_MEM_SIZE", m.mem, cl.MemSize, len(m.want))
	answers(t, "CL_MEM_CONTEXT", m.mem, cl.MemContext, t.Context())
	answers(t, "CL_MEM_OFFSET", m.mem, cl.MemOffset, origin)
	answers(t, "CL_MEM_ASSOCIATED_MEMOBJECT", m.mem, cl.MemAssociatedMemobject, lo.FromPtr(m.parent).mem)
	answers(t, "CL_MEM_HOST_PTR", m.mem, cl.MemHostPtr, hostapi.AddressOf(m.host))
	answers(t, "CL_MEM_MAP_COUNT", m.mem, cl.MemMapCount, 0)
	counted(t, "CL_MEM_REFERENCE_COUNT", m.mem, cl.MemReferenceCount)
	if t.Has(openCL20) {
		answers(t, "CL_MEM_USES_SVM_POINTER", m.mem, cl.MemUsesSVMPointer, false)
	}
	if t.Has(openCL30) {
		answers(t, "CL_MEM_PROPERTIES", m.mem, cl.MemProperties, []cl.Property{})
	}
}

func bufferInfo(t *utest.T) {
	for _, flags := range []cl.MemFlag{
		cl.MemReadWrite, cl.MemReadOnly | cl.MemCopyHostPtr | cl.MemHostNoAccess,
		cl.MemWriteOnly | cl.MemAllocHostPtr, cl.MemReadWrite | cl.MemUseHostPtr | cl.MemHostReadOnly,
	} {
		m := storage{flags: flags}.sized(t, 1+t.Rand().IntN(1000))
		answers(t, "CL_MEM_FLAGS", m.mem, cl.MemFlags, flags)
		m.checkInfo(t, 0)
	}
}

func subBufferInfo(t *utest.T) {
	origin := 2 * t.Caps().BaseAddressAlign
	for _, flags := range []cl.MemFlag{
		cl.MemReadOnly | cl.MemCopyHostPtr | cl.MemHostReadOnly, cl.MemReadWrite | cl.MemUseHostPtr,
	} {
		sub := storage{flags: flags}.sized(t, origin+100).window(t, origin, 77)
		// It inherits all its parent's flags, but only those of access are promised in the answer.
		answers(t, "CL_MEM_FLAGS", sub.mem, cl.MemFlags, flags, flags&^(cl.MemCopyHostPtr|cl.MemUseHostPtr))
		sub.checkInfo(t, origin)
	}
	narrowed := cl.MemReadOnly | cl.MemHostNoAccess
	sub := newSubBuffer(t, newBuffer(t, cl.MemReadWrite, 64, nil), narrowed, 0, 64)
	answers(t, "narrowed_flags", sub, cl.MemFlags, narrowed)
}

func bufferWithProperties(t *utest.T) {
	for name, list := range map[string][]cl.Property{"null": nil, "empty": {}} {
		data := []byte(t.Name())
		m := utest.Own(t, utest.Must(cl.CreateBufferWithProperties(t.Context(), list, cl.MemCopyHostPtr, len(data), data)))
		checkMem(t, "the buffer", t.Queue(), m, data)
		answers(t, name, m, cl.MemProperties, lo.Ternary(list == nil, []cl.Property{}, []cl.Property{0}))
	}
}

// bufferSizes passes buffers of odd sizes through a write, a copy and a read. Drivers split the large ones.
func bufferSizes(t *utest.T) {
	for _, size := range []int{1, 3, 127, page - 1, page + 1, 64*kb + 1, 4*mb + 3} {
		if uint64(size) > t.Caps().MaxAllocation {
			t.Logf("%d bytes are left out; the device allows %d", size, t.Caps().MaxAllocation)
			continue
		}
		src, dst := storage{}.sized(t, size), storage{}.sized(t, size)
		dst.verify(t, copyBetween(t, src, dst, 0, 0, size))
		dst.verify(t, copyBetween(t, src, dst, size/2, size/3, size-size/2))
	}
}

// hostAccess sends data through buffers that bar the host in each way. Kernels, copies and fills are not barred.
func hostAccess(t *utest.T) {
	in := newBuffer(t, cl.MemHostWriteOnly, mirrorSize, nil)
	hidden := &mirror{mem: newBuffer(t, cl.MemHostNoAccess, mirrorSize, nil), want: randomBytes(t, mirrorSize)}
	out := &mirror{mem: newBuffer(t, cl.MemHostReadOnly, mirrorSize, nil), want: make([]byte, mirrorSize)}
	utest.Call(t, cl.EnqueueWriteBuffer(t.Queue(), in, true, 0, hidden.want, nil, nil))
	utest.Call(t, cl.EnqueueCopyBuffer(t.Queue(), in, hidden.mem, 0, 0, mirrorSize, nil, nil))
	fillRange(t, hidden, nil)
	advanceMirror(t, hidden, nil)
	out.verify(t, copyBetween(t, hidden, out, 0, 0, mirrorSize))
}

// severalMaps holds maps at once: those for reading may overlap, and those for writing may touch.
func severalMaps(t *utest.T) {
	const size = 100
	for _, kind := range []struct {
		name   string
		flags  cl.MapFlags
		stride int
	}{{"read", cl.MapRead, size / 3}, {"same_range", cl.MapRead, 0}, {"write", cl.MapWrite, size}} {
		t.Part(kind.name, func() {
			m := storage{}.create(t)
			maps := lo.Times(5, func(i int) []byte {
				return utest.Must(cl.EnqueueMapBuffer(t.Queue(), m.mem, true, kind.flags, i*kind.stride, size, nil, nil))
			})
			for _, i := range t.Rand().Perm(len(maps)) {
				want := m.want[i*kind.stride:][:size]
				utest.Compare(t, fmt.Sprint("map ", i), maps[i], want)
				if kind.flags == cl.MapWrite {
					copy(want, randomBytes(t, size))
					copy(maps[i], want)
				}
				utest.Call(t, cl.EnqueueUnmapMemObject(t.Queue(), m.mem, maps[i], nil, nil))
				utest.Finish(t)
			}
			m.verify(t, "the last unmap")
		})
	}
}

func bufferDestructors(t *utest.T) {
	m := utest.Must(cl.CreateBuffer(t.Context(), cl.MemReadWrite, 64, nil))
	destroyedInReverse(t, 3, m, cl.SetMemObjectDestructorCallback, m.Release)
}

// readIntoHostPointer brings a buffer's own host memory up to date with a read, and the buffer with a write.
func readIntoHostPointer(t *utest.T) {
	m := storage{flags: cl.MemUseHostPtr}.create(t)
	advanceMirror(t, m, nil)
	utest.Call(t, cl.EnqueueReadBuffer(t.Queue(), m.mem, true, 0, m.host, nil, nil))
	utest.Compare(t, "host_ptr after a read into it", m.host, m.want)
	slices.Reverse(m.want)
	copy(m.host, m.want)
	utest.Call(t, cl.EnqueueWriteBuffer(t.Queue(), m.mem, true, 0, m.host, nil, nil))
	m.verify(t, "a write from host_ptr and "+advanceMirror(t, m, nil))
}

// takeTurns sends commands to the members of a family in turn. Each must see what was done through the others.
func takeTurns(t *utest.T, family ...*mirror) {
	source := storage{}.create(t)
	for range 4 {
		for _, m := range family {
			x := linearTransfers[t.Rand().IntN(len(linearTransfers))]
			x.run(t, m, source)
			advanceMirror(t, m, nil)
		}
		for i, m := range family {
			m.verify(t, fmt.Sprintf("commands on each relative (this is number %d)", i))
		}
	}
}

func siblings(t *utest.T) {
	stride := max(mirrorSize, t.Caps().BaseAddressAlign)
	parent := storage{}.sized(t, 2*stride+mirrorSize)
	subs := lo.Times(3, func(i int) *mirror { return parent.window(t, i*stride, mirrorSize) })
	subs[2].verify(t, copyBetween(t, subs[0], subs[2], 0, 0, mirrorSize))
	takeTurns(t, subs...)
}

// overlappingSubBuffers is defined because one in-order queue never uses two of them at once.
func overlappingSubBuffers(t *utest.T) {
	align := t.Caps().BaseAddressAlign
	parent := storage{}.sized(t, align+mirrorSize)
	takeTurns(t, parent.window(t, 0, mirrorSize), parent, parent.window(t, align, mirrorSize))
}

// orphanedSubBuffer releases a parent, which lives on until its sub-buffers have gone.
func orphanedSubBuffer(t *utest.T) {
	origin := t.Caps().BaseAddressAlign
	data := randomBytes(t, origin+mirrorSize)
	parent := utest.Must(cl.CreateBuffer(t.Context(), cl.MemCopyHostPtr, len(data), data))
	sub := &mirror{mem: newSubBuffer(t, parent, 0, origin, mirrorSize), want: data[origin:]}
	destroyed := make(chan cl.Mem, 1)
	utest.Call(t, cl.SetMemObjectDestructorCallback(parent, func(m cl.Mem) { destroyed <- m }))
	utest.Call(t, parent.Release())
	sub.verify(t, advanceMirror(t, sub, nil))
	utest.Expectf(t, len(destroyed) == 0, "the parent's destructor ran while it had a sub-buffer")
}
