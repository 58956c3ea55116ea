package cltype

import (
	"math"
	"math/rand/v2"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest/ref"
)

// Edges returns the values of a type at which implementations tend to go wrong.
func Edges(k Kind) []uint64 {
	if k.IsFloat() {
		return floatEdges(k)
	}
	width := uint64(8 * k.Size())
	var edges []uint64
	// Each of these, its neighbours and their negations: the limits, shift counts, and the carry between the halves.
	for _, centre := range []uint64{0, 2, width, 2 * width, 1 << (width / 2), k.TopBit() / 2, k.TopBit() - 1} {
		for _, v := range []uint64{centre, centre + 1, centre - 1} {
			edges = append(edges, v&k.Mask(), -v&k.Mask())
		}
	}
	return lo.Uniq(append(edges, 0x5555555555555555&k.Mask(), 0xaaaaaaaaaaaaaaaa&k.Mask()))
}

func floatEdges(k Kind) []uint64 {
	f := k.Format()
	bits := func(x float64) uint64 { return f.Bits(f.Round(ref.Exact(x), ref.ToNearestEven)) }
	whole := math.Ldexp(1, f.Precision()-1) // from here on, every value is an integer
	var edges []uint64
	for _, magnitude := range []uint64{
		0, 1, bits(f.MinNormal()) - 1, bits(f.MinNormal()), bits(0.5) - 1, bits(0.5), bits(1) - 1, bits(1), bits(1) + 1,
		bits(1.5), bits(2), bits(2.5), bits(math.Pi), bits(255.5), bits(whole) - 1, bits(whole) + 1, bits(1 << 31),
		bits(f.Max()), bits(math.Inf(1)),
	} {
		edges = append(edges, magnitude, magnitude|k.TopBit())
	}
	return lo.Uniq(append(edges, f.Bits(math.NaN())))
}

// Random draws a value: half the time any bits, and otherwise one of moderate size, which any bits seldom are.
func Random(k Kind, rng *rand.Rand) uint64 {
	bits := rng.Uint64()
	switch {
	case k.IsFloat():
		f := k.Format()
		if x := f.FromBits(bits & k.Mask()); rng.IntN(2) == 0 && !math.IsNaN(x) {
			return bits & k.Mask()
		}
		return f.Bits(f.Round(ref.Exact(math.Ldexp(rng.NormFloat64(), rng.IntN(16)-6)), ref.ToNearestEven))
	case rng.IntN(2) == 0:
		return bits & k.Mask()
	}
	return uint64(int64(bits)>>(63-rng.IntN(8*k.Size()))) & k.Mask()
}
