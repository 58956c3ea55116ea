package collective

import (
	"math"
	"math/rand/v2"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/ref"
)

// values returns the operands of a work-group of n work-items: the first component of each, then any further ones.
type values func(kind cltype.Kind, group, n int, rng *rand.Rand) []uint64

// number returns the bits of an integer that the type can hold.
func number(kind cltype.Kind, v int64) uint64 {
	if kind.IsFloat() {
		return kind.Format().Bits(float64(v))
	}
	return uint64(v) & kind.Mask()
}

func truth(kind cltype.Kind, b bool) uint64 { return number(kind, lo.Ternary[int64](b, 1, 0)) }

// ordinary draws neither a subnormal, which a device may flush, nor a NaN, which min and max need not order.
func ordinary(kind cltype.Kind, edges []uint64, rng *rand.Rand) uint64 {
	for {
		bits := cltype.Random(kind, rng)
		if len(edges) > 0 && rng.IntN(4) == 0 {
			bits = edges[rng.IntN(len(edges))]
		}
		if !kind.IsFloat() {
			return bits
		}
		if x := kind.Format().FromBits(bits); !math.IsNaN(x) && !kind.Format().IsSubnormal(x) {
			return bits
		}
	}
}

// anything fills every component, with values that seldom repeat.
func anything(kind cltype.Kind, group, n int, rng *rand.Rand) []uint64 {
	edges := lo.Ternary(group == 0, cltype.Edges(kind), nil)
	return lo.Times(components*n, func(int) uint64 {
		if kind.IsFloat() || edges != nil {
			return ordinary(kind, edges, rng)
		}
		return rng.Uint64()
	})
}

// comparands has groups of one sign, which show a wrong identity, and mixed ones, which show a wrong signedness.
func comparands(kind cltype.Kind, group, n int, rng *rand.Rand) []uint64 {
	edges := lo.Ternary(group == 0, cltype.Edges(kind), nil)
	return lo.Times(n, func(int) uint64 {
		switch bits := ordinary(kind, edges, rng); group {
		case 1:
			return bits | kind.TopBit()
		case 2:
			return bits &^ kind.TopBit()
		default:
			return bits
		}
	})
}

// summands add up without overflow or rounding in any order, so the sum is exact. Unsigned ones wrap.
func summands(kind cltype.Kind, _, n int, rng *rand.Rand) []uint64 {
	limit := int64(kind.Mask()/2) / int64(n)
	if kind.IsFloat() {
		limit = 1 << kind.Format().Precision() / int64(n)
	}
	return lo.Times(n, func(int) uint64 {
		switch v := rng.Int64N(2*limit+1) - limit; {
		case kind.IsFloat():
			return kind.Format().Bits(float64(v) / 8)
		case kind.IsSigned():
			return number(kind, v)
		}
		return rng.Uint64()
	})
}

// factors are the same for products: odd if they wrap, and otherwise 1 or -1 but for a few threes.
func factors(kind cltype.Kind, _, n int, rng *rand.Rand) []uint64 {
	if !kind.IsFloat() && !kind.IsSigned() {
		return lo.Times(n, func(int) uint64 { return rng.Uint64() | 1 })
	}
	bits := 8*kind.Size() - 1
	if kind.IsFloat() {
		bits = kind.Format().Precision()
	}
	threes := int(float64(bits) / ref.Log2(3).Float64())
	return lo.Map(rng.Perm(n), func(rank, _ int) uint64 {
		return number(kind, lo.Ternary[int64](rank < threes, 3, 1)*(1-2*rng.Int64N(2)))
	})
}

// oneBitFrom differs from an identity in one bit, so that a fold does not soon stop changing.
func oneBitFrom(identity uint64) values {
	return func(kind cltype.Kind, _, n int, rng *rand.Rand) []uint64 {
		return lo.Times(n, func(int) uint64 { return identity ^ 1<<rng.IntN(8*kind.Size()) })
	}
}

// predicates has groups of one mind, groups with one dissenter, and mixed ones. Any value but zero is true.
func predicates(kind cltype.Kind, group, n int, rng *rand.Rand) []uint64 {
	odd, truths := rng.IntN(n), []uint64{1, 2, 1 << 8, 1 << 16, kind.TopBit(), kind.Mask()}
	return lo.Times(n, func(i int) uint64 {
		inEachGroup := [groupCount]bool{false, true, i == odd, i != odd, i != n-1, rng.IntN(2) == 0}
		return lo.Ternary(inEachGroup[group], truths[rng.IntN(len(truths))], 0)
	})
}

// nearlyEqual has groups of one value, and groups in which a few differ from it in one bit. Floats also meet the two
// zeros, which are equal, and NaN, which is not equal to itself.
func nearlyEqual(kind cltype.Kind, group, n int, rng *rand.Rand) []uint64 {
	usual := number(kind, 2+rng.Int64N(100))
	return lo.Times(n, func(int) uint64 {
		switch {
		case kind.IsFloat() && group == 0:
			return kind.TopBit() * rng.Uint64N(2)
		case kind.IsFloat() && group == 1:
			return kind.Format().Bits(math.NaN())
		case group > 2 && rng.IntN(12) == 0:
			return usual ^ lo.Ternary(group == 3, 1, kind.TopBit())
		}
		return usual
	})
}

// ballots gives all of a group the same uint4: dense, sparse or full.
func ballots(_ cltype.Kind, group, n int, rng *rand.Rand) (all []uint64) {
	for range 4 {
		a, b := rng.Uint64(), rng.Uint64()
		word := [...]uint64{a, a & b, math.MaxUint64}[group%3]
		all = append(all, lo.Times(n, func(int) uint64 { return word })...)
	}
	return all
}
