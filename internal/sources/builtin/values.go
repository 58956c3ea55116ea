package builtin

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

func bitsOf(k cltype.Kind) uint64 { return uint64(8 * k.Size()) }

func masked(k cltype.Kind, values ...uint64) []uint64 {
	return lo.Uniq(lo.Map(values, func(v uint64, _ int) uint64 { return v & k.Mask() }))
}

// edgesOf returns the values that every lane of every width sees.
func edgesOf(o Operand) []uint64 {
	edges := cltype.Edges(o.Kind)
	if o.Kind.IsFloat() {
		edges = append(append(edges, Encode(o.Kind, 3, -3)...), o.Kind.Format().Bits(math.NaN())|o.Kind.TopBit())
	}
	return masked(o.Kind, append(edges, o.Edges...)...)
}

// coreOf returns the few edge values that every lane sees in every combination.
func coreOf(o Operand) []uint64 {
	k := o.Kind
	if f := k.Format(); k.IsFloat() {
		return Encode(k, 0, math.Copysign(0, -1), 1, -2.5, f.MinSubnormal(), -f.Max(), math.Inf(1), math.Inf(-1), math.NaN())
	}
	return masked(k, 0, 1, 3, k.Mask(), k.Mask()-6, bitsOf(k), k.TopBit(), k.TopBit()-1)
}

// landmarksOf spans a type: every binade of a float; every power of two, with its neighbours, and every shift count
// of an integer.
func landmarksOf(k cltype.Kind, rng *rand.Rand) (values []uint64) {
	if !k.IsFloat() {
		for n := range bitsOf(k) {
			p := uint64(1) << n
			values = append(values, p, p-1, p+1, -p, -p-1, -p+1, n, n+bitsOf(k), -n)
		}
		return slices.Repeat(masked(k, values...), 3)
	}
	d := Draw{rng, k.Format()}
	const enough = 4000
	for exp := d.LeastExp(); exp <= d.MaxExp(); exp++ {
		power := d.Bits(math.Ldexp(d.Sign(), exp))
		values = append(values, power-uint64(rng.IntN(2)))
		for range max(1, enough/(d.MaxExp()-d.LeastExp())/2) {
			x := d.Scaled(exp)
			values = append(values, d.Bits(x), d.Bits(math.Copysign(d.Scaled(exp), -x)))
		}
	}
	return values
}

// literalsOf lists the values that operand j takes as a literal or a uniform argument, the most telling first. A later
// operand gets those for which compilers have rewriting rules.
func literalsOf(o Operand, j int) []uint64 {
	k := o.Kind
	const pattern = 0x9e3779b97f4a7c15
	inf, negativeZero := math.Inf(1), math.Copysign(0, -1)
	switch f := k.Format(); {
	case len(o.Literals) > 0:
		return o.Literals
	case k.IsFloat() && j == 0:
		belowHalf := f.FromBits(f.Bits(0.5) - 1)
		return Encode(k, negativeZero, 2.5, math.NaN(), belowHalf, -inf, -1.5, f.Max(), f.MinSubnormal(), 1, 2, 100.75, 0)
	case k.IsFloat():
		return Encode(k, 2, negativeZero, 1, math.NaN(), 0, -1, inf, 3, 0.5)
	case j == 0:
		return masked(k, k.TopBit(), k.TopBit()-1, pattern, k.Mask(), 0, k.Mask()-6, 1, 0x81<<(bitsOf(k)/2-4), 100, 2, 5)
	}
	values := masked(k, k.Mask(), 7, k.TopBit()-1, 1, k.TopBit(), 0, 16, bitsOf(k)+1, k.Mask()-2)
	return slices.Concat(values[j-1:], values[:j-1])
}
