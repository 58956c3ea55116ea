package image

import (
	"fmt"
	"math"

	"github.com/oclutest/oclutest/cases/internal/texel"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// A readout is the colours that a kernel left in a buffer.
type readout struct {
	colors  []color
	mem     cl.Mem
	first   int // the index of colors[0] in the buffer
	release func()
}

// slice returns n of the colours, which leave the buffer to the case's end.
func (r readout) slice(from, n int) readout {
	return readout{r.colors[from:][:n], r.mem, r.first + from, func() {}}
}

var laneKinds = map[texel.Class]cltype.Kind{texel.Float: cltype.Float, texel.Signed: cltype.Int, texel.Unsigned: cltype.Uint}

// judgeReadout is judge for colours that were read from the image. It gives the repro command the first wrong lane,
// and releases the buffer.
func (m *twin) judgeReadout(what string, got readout, want func(i int) texel.Ranges, describe func(i int) string) {
	defer got.release()
	if judge(m.t, what, got.colors, want, describe) {
		return
	}
	kind := laneKinds[m.Class]
	for i, c := range got.colors {
		for lane, r := range want(i) {
			if !r.Holds(c[lane]) {
				(*harness.Case)(m.t).Witness(harness.Witness{
					Result: harness.Span{Mem: got.mem, Offset: (len(c)*(got.first+i) + lane) * kind.Size(), Size: kind.Size()},
					Kind:   kind, Accept: intervals(kind, r), NaN: math.IsNaN(r.Lo),
					Summary: fmt.Sprintf("%s %s, lane %d of %v", what, describe(i), lane, want(i)),
				})
				return
			}
		}
	}
}

// intervals returns the values of a type that a range holds.
func intervals(kind cltype.Kind, r texel.Range) (held []cltype.Interval) {
	switch {
	case !kind.IsFloat():
		return []cltype.Interval{{Low: uint64(int64(r.Lo)) & kind.Mask(), High: uint64(int64(r.Hi)) & kind.Mask()}}
	case math.IsNaN(r.Lo):
		return nil
	}
	bits := func(x float64, inward ref.Rounding) uint64 {
		return ref.Float.Bits(ref.Float.Round(ref.Exact(x), inward))
	}
	held = []cltype.Interval{{Low: bits(r.Lo, ref.TowardPositive), High: bits(r.Hi, ref.TowardNegative)}}
	for _, zero := range []uint64{0, kind.TopBit()} {
		if r.Holds(ref.Float.FromBits(zero)) {
			held = append(held, cltype.Interval{Low: zero, High: zero})
		}
	}
	return held
}
