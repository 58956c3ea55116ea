// Package atomics checks the atomic functions. The calls on a cell pass if some order of them explains every value
// that they returned and the value that they left.
package atomics

import (
	"math/rand/v2"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// An operation is what a function does to a cell, whatever it is called.
type operation struct {
	// apply returns the cell's next value. Bits beyond the type's are dropped.
	apply func(k cltype.Kind, old, x uint64) uint64
	// contend returns the operand of call i of n on a cell, such that as many calls as possible change it: an update
	// that changes nothing cannot be seen to be lost. If it is nil, any operand will do.
	contend func(k cltype.Kind, i, n int, rng *rand.Rand) uint64
	start   func(k cltype.Kind) uint64 // the cell's value before such calls; if nil, any

	commutes bool // the final value does not depend on the order
	compares bool // the cell changes only if it holds the call's guess
	blind    bool // the call stores, and then returns what a load finds
	alone    bool // it is not atomic
}

func arithmetic(sign int) operation {
	return operation{commutes: true, apply: func(k cltype.Kind, old, x uint64) uint64 {
		if f := k.Format(); k.IsFloat() {
			return f.Bits(f.FromBits(old) + float64(float64(sign)*f.FromBits(x)))
		}
		return old + uint64(sign)*x
	}}
}

func step(by int) operation {
	return operation{
		commutes: true,
		apply:    func(_ cltype.Kind, old, _ uint64) uint64 { return old + uint64(by) },
		// The count passes zero, and so carries through every bit.
		start: func(cltype.Kind) uint64 { return uint64(-5 * by) },
	}
}

// extreme is min or max. The operands sweep the type's range, from the end at which the cell starts.
func extreme(least bool) operation {
	at := func(k cltype.Kind, rank uint64) uint64 {
		if least {
			rank = ^rank & k.Mask()
		}
		if k.IsFloat() {
			return k.Format().Bits(float64(rank>>(8*k.Size()-20)|1) - 1<<19)
		}
		return k.FromRank(rank)
	}
	return operation{
		commutes: true,
		apply: func(k cltype.Kind, old, x uint64) uint64 {
			if k.Rank(x) < k.Rank(old) == least {
				return x
			}
			return old
		},
		contend: func(k cltype.Kind, i, n int, rng *rand.Rand) uint64 {
			stride := k.Mask() / uint64(n)
			return at(k, uint64(i)*stride+rng.Uint64N(stride))
		},
		start: func(k cltype.Kind) uint64 { return at(k, 0) },
	}
}

// bitwise is and or or. Each call has a bit of its own, while they last.
func bitwise(apply func(old, x uint64) uint64, identity uint64) operation {
	return operation{
		commutes: true,
		apply:    func(_ cltype.Kind, old, x uint64) uint64 { return apply(old, x) },
		contend:  func(k cltype.Kind, i, _ int, _ *rand.Rand) uint64 { return identity ^ 1<<(5*i%(8*k.Size())) },
		start:    func(cltype.Kind) uint64 { return identity },
	}
}

func replace(_ cltype.Kind, _, x uint64) uint64 { return x }

var (
	add, sub    = arithmetic(1), arithmetic(-1)
	inc, dec    = step(1), step(-1)
	least, most = extreme(true), extreme(false)

	and = bitwise(func(old, x uint64) uint64 { return old & x }, ^uint64(0))
	or  = bitwise(func(old, x uint64) uint64 { return old | x }, 0)
	xor = operation{commutes: true, apply: func(_ cltype.Kind, old, x uint64) uint64 { return old ^ x }}

	exchange        = operation{apply: replace}
	compareExchange = operation{apply: replace, compares: true}
	load            = operation{apply: func(_ cltype.Kind, old, _ uint64) uint64 { return old }}
	store           = operation{apply: replace, blind: true}
	initialize      = operation{apply: replace, blind: true, alone: true}
)

// draw returns any value that the operation treats exactly. In arithmetic on floats those are small odd integers,
// whose sums need no rounding in any order.
func (op operation) draw(k cltype.Kind, rng *rand.Rand) uint64 {
	switch f := k.Format(); {
	case !k.IsFloat():
		return rng.Uint64() & k.Mask()
	case op.commutes:
		return f.Bits(float64(2*rng.IntN(32) - 31))
	default:
		return f.Bits(rng.NormFloat64())
	}
}

// edges leaves out subnormals, which a device may flush.
func (op operation) edges(k cltype.Kind) (edges []uint64) {
	if k.IsFloat() && op.commutes {
		return nil
	}
	for _, bits := range cltype.Edges(k) {
		if !k.IsFloat() || !k.Format().IsSubnormal(k.Format().FromBits(bits)) {
			edges = append(edges, bits)
		}
	}
	return edges
}
