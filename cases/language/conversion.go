package language

import (
	"fmt"
	mathbits "math/bits"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
)

func init() { utest.RegisterLazily(registerConversion, "language") }

func registerConversion() {
	p := batch.Language("conversion")
	kinds := lo.Without(lo.RangeFrom(cltype.Char, int(cltype.Double)+1), cltype.Half)
	for _, from := range kinds {
		for _, to := range lo.Without(kinds, from) {
			needs := batch.Requirements(from, to)
			if to == cltype.Float {
				needs = append(needs, batch.IEEE)
			}
			p.Variant(fmt.Sprintf("%v/%v", from, to), "from_"+from.String(), func(t *utest.T) { checkImplicit(t, from, to) },
				utest.Needs(needs...))
		}
	}
}

func valueOf(k cltype.Kind, bits uint64) ref.Real {
	switch {
	case k.IsFloat():
		return ref.Exact(k.Format().FromBits(bits))
	case k.IsSigned():
		return ref.ExactInt(k.Signed(bits))
	}
	return ref.ExactInt(bits)
}

// converted returns the result of an implicit conversion, and whether C defines it.
func converted(from, to cltype.Kind, bits uint64) (result uint64, defined bool) {
	x := valueOf(from, bits)
	switch {
	case to.IsFloat():
		// A device may flush a subnormal operand, and then the result is a zero.
		tiny := from.IsFloat() && from.Format().IsSubnormal(x.Float64())
		return to.Format().Bits(to.Format().Round(x, ref.ToNearestEven)), !tiny && !to.Format().Underflows(x)
	case from.IsFloat() && to.IsSigned():
		n, inRange := ref.ToInt[int64](x.Float64(), ref.TowardZero)
		result, defined = uint64(n), inRange
	case from.IsFloat():
		result, defined = ref.ToInt[uint64](x.Float64(), ref.TowardZero)
	default:
		result = bits
		if from.IsSigned() {
			result = uint64(from.Signed(bits))
		}
		// An unsigned type wraps. What a signed one makes of a value beyond it is implementation-defined.
		return result & to.Mask(), !to.IsSigned() || valueOf(to, result&to.Mask()).Cmp(x) == 0
	}
	result &= to.Mask()
	return result, defined && valueOf(to, result).Cmp(ref.Trunc(x.Float64())) == 0
}

func checkImplicit(t *utest.T, from, to cltype.Kind) {
	const n = 2048
	// Each edge comes twice, so that one of the two goes to a work-item that takes part.
	pending := lo.FlatMap(cltype.Edges(from), func(bits uint64, _ int) []uint64 { return []uint64{bits, bits} })
	in, before := make([]byte, n*from.Size()), batch.Values[uint8](t, n*to.Size())
	want := slices.Clone(before)
	for id := 0; id < n; {
		bits := drawToConvert(t, from, to)
		if len(pending) > 0 {
			bits, pending = pending[0], pending[1:]
		}
		if result, defined := converted(from, to, bits); defined {
			from.Store(in[id*from.Size():], bits)
			if id%7 != 3 {
				to.Store(want[id*to.Size():], result)
			}
			id++
		}
	}
	out := batch.Mutable(t, before)
	batch.Grid{Global: n}.Launch(t, batch.Input(t, in), int32(to), out)
	got := utest.ReadBuffer(t, out)
	if compareAs[to](t, "out", got, want) {
		return
	}
	for id := range n {
		if g, w := to.Load(got[id*to.Size():]), to.Load(want[id*to.Size():]); to.Text(g) != to.Text(w) {
			t.Logf("the operand of [%d] is %s", id, from.Text(from.Load(in[id*from.Size():])))
			break
		}
	}
}

func drawToConvert(t *utest.T, from, to cltype.Kind) uint64 {
	bits := cltype.Random(from, t.Rand())
	switch {
	case from.IsFloat() && !to.IsFloat(): // over the whole range of the result
		return from.Format().Bits(valueOf(to, cltype.Random(to, t.Rand())).Float64() + float64(t.Rand().Float64()) - 0.5)
	case to.IsFloat() && t.Rand().IntN(2) == 0:
		// At a tie or next to one, where rounding twice goes wrong.
		significant := mathbits.Len64(bits)
		if from.IsFloat() {
			significant = from.Format().Precision()
		}
		if cut := significant - to.Format().Precision(); cut > 1 {
			return (bits>>cut<<cut | 1<<(cut-1) + t.Rand().Uint64N(3) - 1) & from.Mask()
		}
	}
	return bits
}
