package check

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// poisonNaN is a signalling NaN whose payload no arithmetic makes.
func poisonNaN(k cltype.Kind) uint64 { return k.Infinity() | 0x5a5a5a5a5a5a5a5a&(k.QuietBit()-1) }

// Poison returns what a result should hold before the kernel runs: a value that w refuses, if there is one. For a float
// that is a NaN, so that a kernel which reads its output before it has written there fails too.
func (w *Want) Poison(k cltype.Kind) uint64 {
	complement := ^w.Bits & k.Mask()
	switch {
	case k.IsFloat() && !w.Allows(k, poisonNaN(k)):
		return poisonNaN(k)
	case k.IsFloat(), w.Rule == Unspecified, !w.Allows(k, complement):
		return complement
	case k.Rank(w.Best(k)) < k.TopBit():
		return k.FromRank(k.Mask())
	}
	return k.FromRank(0)
}

// IsPoison reports whether a wrong value is what the result held before the kernel ran.
func (w *Want) IsPoison(k cltype.Kind, got uint64) bool {
	return got == ^w.Bits&k.Mask() || got == w.Poison(k)
}

// FillPoison fills data with the poison of the elements in want.
func FillPoison(data, want []byte, layout *cltype.Layout, tolerance Tolerance) {
	for i := range data {
		data[i] = ^want[i]
	}
	if tolerance.Measure == Exact {
		return
	}
	for start := 0; start < len(data); start += layout.Size {
		for _, lane := range layout.Lanes {
			at := start + lane.Offset
			w := tolerance.Want(lane.Kind, lane.Kind.Load(want[at:]))
			lane.Kind.Store(data[at:], w.Poison(lane.Kind))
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
