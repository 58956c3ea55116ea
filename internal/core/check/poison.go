package check

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// poisonNaN is a signalling NaN whose payload no arithmetic makes.
func poisonNaN(k cltype.Kind) uint64 { return k.Infinity() | 0x5a5a5a5a5a5a5a5a&(k.QuietBit()-1) }

// farFrom returns a value that no likely tolerance takes for another. For a float that is a NaN, so that a kernel which
// reads its output before it has written there fails too. For an integer, every byte differs.
func farFrom(k cltype.Kind, bits uint64) uint64 {
	complement := ^bits & k.Mask()
	switch {
	case k.IsNaN(bits):
		return complement
	case k.IsFloat():
		return poisonNaN(k)
	case steps(k, bits, complement) < k.TopBit()/2:
		return complement ^ k.TopBit()/2 // the complement of 0 is its neighbour
	}
	return complement
}

// Poison returns what a result should hold before the kernel runs: a value that w refuses, if there is one.
func (w *Want) Poison(k cltype.Kind) uint64 {
	far := farFrom(k, w.Best(k))
	switch {
	case w.Rule == Unspecified, !w.Allows(k, far):
		return far
	case k.IsFloat() && far != poisonNaN(k):
		return poisonNaN(k)
	case k.IsFloat():
		return ^w.Bits & k.Mask()
	case k.Rank(w.Best(k)) < k.TopBit():
		return k.FromRank(k.Mask())
	}
	return k.FromRank(0)
}

// IsPoison reports whether a wrong value is what the result held before the kernel ran.
func (w *Want) IsPoison(k cltype.Kind, got uint64) bool {
	return got == ^w.Bits&k.Mask() || got == farFrom(k, w.Best(k)) || got == w.Poison(k)
}

// FillPoison fills data with the poison of the elements in want.
func FillPoison(data, want []byte, layout *cltype.Layout, tolerance Tolerance) {
	for i := range data {
		data[i] = ^want[i]
	}

	for start := 0; start < len(data); start += layout.Size {
		for _, lane := range layout.Lanes {
			at := start + lane.Offset
			bits := lane.Kind.Load(want[at:])
			poison := farFrom(lane.Kind, bits)
			if tolerance.Measure != Exact {
				w := tolerance.Want(lane.Kind, bits)
				poison = w.Poison(lane.Kind)
			}
			lane.Kind.Store(data[at:], poison)
		}
	}
}

// FillPattern fills data with poison for results that are not known yet.
func FillPattern(data []byte, rng *rand.Rand) {
	// A period that is prime in words lines up with no stride.
	var period [8 * 509]byte
	for i := 0; i < min(len(period), len(data)); i += 8 {
		// No byte is 0 or 0xff, the commonest right answers.
		binary.LittleEndian.PutUint64(period[i:], rng.Uint64()&^0x0202020202020202|0x0404040404040404)
	}
	for len(data) > 0 {
		data = data[copy(data, period[:]):]
	}
}
