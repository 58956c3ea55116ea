package extension

import (
	"github.com/oclutest/oclutest/internal/core/clext"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func (a allocator) errors() {
	t, q := a.t, a.t.Queue()
	alloc := func(size, alignment int, properties ...uint64) func() error {
		return func() error {
			memory, err := a.Alloc(a.typ, properties, size, alignment)
			if err == nil {
				a.keep(memory)
			}
			return err
		}
	}
	refuses(t, "alloc/size_0", alloc(0, 0), cl.InvalidBufferSize)
	refuses(t, "alloc/too_large", alloc(int(t.Caps().MaxAllocation)+1, 0), cl.InvalidBufferSize)
	refuses(t, "alloc/odd_alignment", alloc(64, 24), cl.InvalidValue)
	refuses(t, "alloc/unknown_property", alloc(64, 0, noSuchName, 1), cl.InvalidProperty)
	refuses(t, "alloc/repeated_property", alloc(64, 0, clext.AllocFlags, 0, clext.AllocFlags, 0), cl.InvalidProperty)
	refuses(t, "alloc/two_placements", alloc(64, 0, clext.AllocFlags, clext.PlaceOnDevice|clext.PlaceOnHost), cl.InvalidProperty)

	memory, pattern := a.keep(utest.Must(a.Alloc(a.typ, nil, 4*items, 0))), make([]byte, 8)
	t.IndependentPart("free/null", func() { utest.Call(t, a.Free(nil)) })
	refuses(t, "free/inner_pointer", func() error {
		other := utest.Must(a.Alloc(a.typ, nil, 256, 0))
		// A driver that hands the pointer on to the C library then fails in the same way each time.
		utest.Call(t, a.Fill(q, other, pattern, nil, nil))
		utest.Finish(t)
		err := a.Free(other[128:])
		if err == nil {
			t.ReplaceWorker()
		} else {
			a.keep(other)
		}
		return err
	}, cl.InvalidValue)
	refuses(t, "memcpy/overlap", func() error { return a.Memcpy(q, true, memory[4:12], memory[:8], nil, nil) }, cl.MemCopyOverlap)
	refuses(t, "memcpy/null_source", func() error { return a.Memcpy(q, true, memory, nil, nil, nil) }, cl.InvalidValue)
	refuses(t, "memcpy/null_destination", func() error { return a.Memcpy(q, true, nil, memory, nil, nil) }, cl.InvalidValue)
	refuses(t, "fill/odd_pattern", func() error { return a.Fill(q, memory[:48], pattern[:3], nil, nil) }, cl.InvalidValue)
	refuses(t, "fill/part_of_a_pattern", func() error { return a.Fill(q, memory[:12], pattern, nil, nil) }, cl.InvalidValue)
	refuses(t, "fill/misaligned", func() error { return a.Fill(q, memory[4:20], pattern, nil, nil) }, cl.InvalidValue)
	refuses(t, "argument/index", func() error {
		utest.CreateKernel(t, "api/advance")
		return a.SetKernelArg(t.Kernel(), 2, memory)
	}, cl.InvalidArgIndex)
	refuses(t, "info/unknown_query", func() error {
		_, err := cl.Info(a.Object(memory), cl.Query[cl.ExtensionObject, uint64](noSuchName))
		return err
	}, cl.InvalidValue)
}
