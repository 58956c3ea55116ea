package language

import (
	"fmt"
	"slices"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

var asyncCopy = batch.Language("async_copy")

func init() { utest.RegisterLazily(registerAsyncCopy, "language") }

func registerAsyncCopy() {
	for _, register := range []func(){
		copiesOf[int8], copiesOf[uint8], copiesOf[int16], copiesOf[uint16], copiesOf[int32], copiesOf[uint32],
		copiesOf[int64], copiesOf[uint64], copiesOf[cl.Half], copiesOf[float32], copiesOf[float64],
	} {
		register()
	}
	asyncCopy.Case("shared_event", reverseTiles(utest.Range{16}))
	asyncCopy.Case("pipelined", reverseTiles(utest.Range{16}))
	asyncCopy.Case("in_three_dimensions", reverseTiles(utest.Range{2, 3, 4}))
}

const (
	tileGroups = 4
	tileCount  = 21 // COUNT of the kernels
)

// A copyForm has the strides of a kernel's copies, in and out.
type copyForm struct {
	name            string
	gather, scatter int
}

func copiesOf[E cl.Scalar]() {
	kind := batch.KindOf[E]()
	needs := append(batch.Requirements(kind), utest.Condition("16 KB of local memory", func(c *cl.Caps) bool {
		return c.LocalMemory >= 16<<10
	}))
	for _, form := range []copyForm{{"plain", 1, 1}, {"strided", 3, 2}} {
		asyncCopy.Variant(fmt.Sprintf("%s/%v", form.name, kind), fmt.Sprintf("%s_%v", form.name, kind), func(t *utest.T) {
			utest.SetArg(t, 0, uint32(tileCount))
			checks := []func(){
				bindCopy[E](t, form, 0), bindCopy[cl.Vec2[E]](t, form, 1), bindCopy[cl.Vec3[E]](t, form, 2),
				bindCopy[cl.Vec4[E]](t, form, 3), bindCopy[cl.Vec8[E]](t, form, 4), bindCopy[cl.Vec16[E]](t, form, 5),
			}
			batch.Grid{Global: 16 * tileGroups, Local: 16}.Launch(t)
			for i, check := range checks {
				t.Part(fmt.Sprint(cltype.Widths[i]), check)
			}
		}, utest.Needs(needs...))
	}
}

// bindCopy sets the k-th pair of buffers, and returns their check. What lies between the strides must stay.
func bindCopy[V any](t *utest.T, form copyForm, k int) func() {
	const n = tileGroups * tileCount
	in, before := batch.Values[V](t, n*form.gather), batch.Values[V](t, n*form.scatter)
	want := slices.Clone(before)
	for i := range n {
		want[i*form.scatter] = in[(i-i%tileCount+tileCount-1-i%tileCount)*form.gather]
	}
	out := batch.Mutable(t, before)
	utest.SetArg(t, 1+2*k, batch.Input(t, in))
	utest.SetArg(t, 2+2*k, out)
	return func() { utest.CheckBuffer(t, "out", out, want) }
}

func reverseTiles(local utest.Range) func(*utest.T) {
	return func(t *utest.T) {
		global := slices.Clone(local)
		global[0] *= tileGroups
		for _, count := range []int{3, 24, 203} {
			in := batch.Words(t, tileGroups*count)
			want := reverseEach(in, count)
			out := utest.CreateOutput(t, want)
			utest.SetArgs(t, batch.Input(t, in), uint32(count), utest.Local[uint32](count), out)
			utest.NDRange(t, global, local)
			utest.CheckBuffer(t, fmt.Sprintf("out, in tiles of %d", count), out, want)
		}
	}
}
