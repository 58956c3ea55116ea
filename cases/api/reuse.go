package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func init() { utest.RegisterLazily(registerReuse, "api") }

// A driver may remember what it worked out for an object's first use. These cases use one again, with one thing changed.
func registerReuse() {
	kernel, generated := withKernel(advanceKernel()), withKernel(utest.GeneratedKernel())
	declare("reuse/one_argument", changeEachArgument, "clSetKernelArg",
		"each of up to 255 arguments is changed in turn between pending launches, and a clone has them all", generated)
	declare("reuse/pointer", changePointer, "clSetKernelArg",
		"a pointer argument is in turn a buffer, its sub-buffers, shared virtual memory, and new buffers in the place of released ones", kernel)
	declare("reuse/contents", changeContents, "clEnqueueNDRangeKernel",
		"a kernel whose arguments are not set again sees each kind of change to its buffer, on either of two queues", kernel)
	declare("reuse/same_transfer", repeatTransfers, "_buffer_objects", "a transfer that is made again with the same arguments moves the new data")
	declare("reuse/lists", overwriteLists, "clEnqueueNDRangeKernel",
		"a pending command has its own copy of its sizes, offsets and origins", kernel)
	declare("buffer/alignment", bufferAlignment, "clCreateBuffer",
		"a kernel's pointer to a buffer that the driver allocated is aligned for the largest type", generated)
}

// launchAndRead enqueues one work-item and a read of the word that it stores, and waits for neither.
func launchAndRead(t *utest.T, kernel cl.Kernel, dst cl.Mem, got []uint32, wait ...cl.Event) {
	utest.Call(t, cl.EnqueueNDRangeKernel(t.Queue(), kernel, nil, []int{1}, nil, wait, nil))
	utest.Call(t, cl.EnqueueReadBuffer(t.Queue(), dst, false, 0, got[:1], nil, nil))
}

func changeEachArgument(t *utest.T) {
	words := randomWords(t, min(255, t.Caps().MaxParameterSize/8)-1)
	createFoldKernel(t, len(words), "uint a%d", "a%d")
	dst, gate := newBuffer(t, 0, 4, nil), utest.CreateUserEvent(t)
	utest.SetArg(t, 0, dst)
	for i, w := range words {
		utest.SetArg(t, 1+i, w)
	}
	got, want := make([]uint32, len(words)), make([]uint32, len(words))
	for i := range words {
		words[i] ^= 1 << t.Rand().IntN(32)
		utest.SetArg(t, 1+i, words[i])
		want[i] = fold(words)
		launchAndRead(t, t.Kernel(), dst, got[i:], gate)
	}
	utest.SetUserEventStatus(t, gate, cl.Complete)
	utest.Finish(t)
	utest.Compare(t, "the fold after each argument's change", got, want)
	if t.Has(openCL21) {
		t.IndependentPart("clone", func() {
			clone := utest.Own(t, utest.Must(cl.CloneKernel(t.Kernel())))
			for i := range words {
				utest.SetArg(t, 1+i, uint32(0))
			}
			utest.UseKernel(t, clone)
			launchOnce(t, "the fold of the clone's arguments", 0, fold(words))
		})
	}
}

func changePointer(t *utest.T) {
	utest.CreateKernel(t, "api/advance")
	key := t.Rand().Uint32()
	utest.SetArg(t, 1, key)
	launch := func(want []byte) {
		utest.Call(t, cl.EnqueueNDRangeKernel(t.Queue(), t.Kernel(), nil, []int{items}, nil, nil, nil))
		batch.Advance(utest.View[uint32](want)[:items], key)
	}
	use := func(m *mirror, what string) {
		utest.SetArg(t, 0, m.mem)
		launch(m.want)
		m.verify(t, "a launch on "+what)
	}
	stride := max(mirrorSize, t.Caps().BaseAddressAlign)
	parent, other := storage{}.sized(t, 3*stride), storage{}.sized(t, 3*stride)
	t.IndependentPart("sub_buffers", func() {
		for i, m := range []*mirror{
			parent, parent.window(t, stride, mirrorSize), parent.window(t, 2*stride, mirrorSize),
			other.window(t, 2*stride, mirrorSize), other, parent,
		} {
			use(m, fmt.Sprint("relative ", i))
		}
	})
	// A new buffer is likely to get the handle, and the memory, of the one that has just gone.
	t.IndependentPart("new_buffers", func() {
		for i := range 40 {
			m := &mirror{want: randomBytes(t, mirrorSize+i%2*page)}
			m.mem = utest.Must(cl.CreateBuffer(t.Context(), cl.MemCopyHostPtr, len(m.want), m.want))
			use(m, fmt.Sprint("new buffer ", i))
			utest.Call(t, m.mem.Release())
		}
	})
	if hasSVM(t) {
		t.IndependentPart("svm", func() {
			memory, want, got := newSVM(t, 2*mirrorSize), randomBytes(t, 2*mirrorSize), make([]byte, 2*mirrorSize)
			utest.Call(t, cl.EnqueueSVMMemcpy(t.Queue(), true, memory, want, nil, nil))
			for _, offsets := range [][]int{{0, mirrorSize}, {4}} {
				for _, offset := range offsets {
					utest.Call(t, cl.SetKernelArgSVMPointer(t.Kernel(), 0, memory[offset:]))
					launch(want[offset:])
				}
				use(parent, "a buffer after shared virtual memory")
			}
			utest.Call(t, cl.EnqueueSVMMemcpy(t.Queue(), true, got, memory, nil, nil))
			utest.Compare(t, "the shared virtual memory", got, want)
		})
	}
}

func changeContents(t *utest.T) {
	queues := []cl.Queue{t.Queue(), newQueue(t, 0)}
	for _, s := range storages {
		t.IndependentPart(s.name, func() {
			m, other, key := s.create(t), s.create(t), t.Rand().Uint32()
			utest.CreateKernel(t, "api/advance")
			kernel := t.Kernel()
			utest.SetArgs(t, m.mem, key)
			for i, x := range slices.Repeat(linearTransfers, 3) {
				change, q := x.run(t, m, other), queues[i/len(linearTransfers)%2]
				utest.Finish(t)
				utest.Call(t, cl.EnqueueNDRangeKernel(q, kernel, nil, []int{items}, nil, nil, nil))
				batch.Advance(utest.View[uint32](m.want), key)
				utest.Call(t, cl.Finish(q))
				m.verify(t, change+" and the launch")
			}
		})
	}
}

func repeatTransfers(t *utest.T) {
	q, src, dst := t.Queue(), storage{}.create(t), storage{}.create(t)
	host, got, pattern := make([]byte, mirrorSize), make([]byte, mirrorSize), make([]byte, 16)
	for round := range 3 {
		copy(host, randomBytes(t, mirrorSize))
		utest.Call(t, cl.EnqueueWriteBuffer(q, src.mem, true, 0, host, nil, nil))
		utest.Call(t, cl.EnqueueCopyBuffer(q, src.mem, dst.mem, 0, 0, mirrorSize, nil, nil))
		// The pattern changes only once, so that the same fill also comes twice, around a write.
		pattern[len(pattern)-1] = byte(min(round, 1))
		utest.Call(t, cl.EnqueueFillBuffer(q, dst.mem, pattern, 64, 128, nil, nil))
		want := slices.Clone(host)
		repeatInto(want[64:][:128], pattern)
		for range 2 {
			clear(got)
			utest.Call(t, cl.EnqueueReadBuffer(q, dst.mem, true, 0, got, nil, nil))
			utest.Compare(t, fmt.Sprint("the read in round ", round), got, want)
		}
		mapped := utest.Must(cl.EnqueueMapBuffer(q, dst.mem, true, cl.MapRead, 0, mirrorSize, nil, nil))
		utest.Compare(t, fmt.Sprint("the map in round ", round), mapped, want)
		utest.Call(t, cl.EnqueueUnmapMemObject(q, dst.mem, mapped, nil, nil))
	}
}

func overwriteLists(t *utest.T) {
	m, other, gate, key := storage{}.create(t), storage{}.create(t), utest.CreateUserEvent(t), t.Rand().Uint32()
	utest.CreateKernel(t, "api/advance")
	utest.SetArgs(t, m.mem, key)
	offset, global := []int{items / 4}, []int{items / 2}
	utest.Call(t, cl.EnqueueNDRangeKernel(t.Queue(), t.Kernel(), offset, global, nil, []cl.Event{gate}, nil))
	batch.Advance(utest.View[uint32](m.want)[items/4:][:items/2], key)
	offset[0], global[0] = 0, items

	from, to, region := side{[3]int{1, 2, 3}, 16, 128}, side{[3]int{3, 1, 2}, 16, 128}, [3]int{9, 4, 2}
	utest.Call(t, cl.Call("clEnqueueCopyBufferRect", cl.Word(t.Queue()), cl.Word(other.mem), cl.Word(m.mem),
		cl.Pointer(&from.origin), cl.Pointer(&to.origin), cl.Pointer(&region),
		cl.Word(from.row), cl.Word(from.slice), cl.Word(to.row), cl.Word(to.slice), cl.Arg{}, cl.Arg{}, cl.Arg{}))
	copyRectCPU(region, other.want, from, m.want, to)
	from.origin, to.origin, region = [3]int{}, [3]int{}, [3]int{1, 1, 1}

	utest.SetUserEventStatus(t, gate, cl.Complete)
	m.verify(t, "a launch and a copy whose lists were overwritten")
}

// bufferAlignment leaves out the host's own memory, whose alignment is the application's to give.
func bufferAlignment(t *utest.T) {
	largest := lo.Ternary(t.Has(utest.Int64), "long16", "int16")
	utest.CreateKernelFromSource(t, strings.ReplaceAll(`
kernel void misalignment(global uint *dst, global T *first, constant T *second) {
  // Without volatile, a compiler may take the alignment for granted.
  volatile size_t addresses[2] = {(size_t)first, (size_t)second};
  dst[0] = addresses[0] % sizeof(T);
  dst[1] = addresses[1] % sizeof(T);
}
`, "T", largest), "misalignment", "")
	for _, s := range storages {
		if s.flags&cl.MemUseHostPtr != 0 {
			continue
		}
		t.IndependentPart(s.name, func() {
			// An allocator's blocks are often aligned by chance, so there are many.
			for i := range 24 {
				origin := lo.Ternary(s.nested, t.Caps().BaseAddressAlign, 0)
				m := s.sized(t, origin+128+24*i)
				if s.nested {
					m = m.window(t, origin, 128)
				}
				utest.SetArg(t, 1, m.mem)
				utest.SetArg(t, 2, m.mem)
				launchOnce(t, "the global and the constant address, modulo the size of "+largest, 0, 0, 0)
			}
		})
	}
}
