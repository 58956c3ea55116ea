package loadstore

import (
	"math"
	"slices"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/column"
	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
)

// The number of edge values is a prime below that of the work-items, so every lane of every width meets them all.
const (
	edgeCount = 61
	edgeItems = 64
)

// roundings has the suffixes in the order of the kernel's switch: none, and then that of each ref.Rounding.
var roundings = append([]string{""}, builtin.RoundingSuffixes...)

// A sample holds values and what a function must make of them. Halves in memory are held as ushort, since the
// device's arithmetic on half, which may flush, has no bearing on them.
type sample struct {
	from, to column.Column
	rounding int
	flushes  func(from uint64) bool // whether a zero of either sign is right too; may be nil
	// options has what the build options allow besides. It has no subnormals to flush, since flushes says that.
	options check.Arithmetic
}

// allows reports whether a half or a float that is not the expected one is right all the same.
func (s sample) allows(from, got, want uint64) bool {
	if s.flushes == nil {
		return false
	}
	kind := s.to.Kind
	if kind == cltype.Ushort {
		kind = cltype.Half
	}
	w := check.Tolerance{}.Want(kind, want)
	w.OrZero = s.flushes(from)
	return s.options.Accepts(kind, &w, got)
}

// samples returns a sample for each rounding mode that the function has.
func (f function) samples(t *utest.T, kind cltype.Kind, from column.Column) (samples []sample) {
	arithmetic := batch.Arithmetic(t)
	options := check.Arithmetic{Finite: arithmetic.Finite, UnsignedZeros: arithmetic.UnsignedZeros}
	switch {
	case !f.halves:
		return []sample{{from: from, to: from}}
	case !f.stores:
		to := column.Of(kind, from.Len(), func(i int) uint64 { return ref.Float.Bits(ref.Half.FromBits(from.At(i))) })

		flushes := func(from uint64) bool { return arithmetic.MayFlushHalfInMemory(cltype.Half.Value(from)) }
		return []sample{{from: from, to: to, flushes: flushes, options: options}}
	}
	flushes := func(from uint64) bool { return builtin.StoreMayFlush(arithmetic, kind, from) }
	rounded := map[ref.Rounding]column.Column{}
	for i, suffix := range roundings {
		mode := builtin.DefaultStoreRounding(arithmetic)
		if suffix != "" {
			mode = ref.Rounding(slices.Index(builtin.RoundingSuffixes, suffix))
		}
		if _, done := rounded[mode]; !done {
			store, in := builtin.StoreHalf(arithmetic, kind, mode), make([]uint64, 1)
			rounded[mode] = column.Of(cltype.Ushort, from.Len(), func(i int) uint64 {
				in[0] = from.At(i)
				return store.Want(in, 0).Bits
			})
		}
		samples = append(samples, sample{from, rounded[mode], i, flushes, options})
	}
	return samples
}

// edges returns a few values for every address space and alignment.
func (f function) edges(t *utest.T, kind cltype.Kind) column.Column {
	stored := kind
	if f.halves && !f.stores {
		kind, stored = cltype.Half, cltype.Ushort
	}
	edges := cltype.Edges(kind)
	if f.halves && f.stores {
		tiny, tie := ref.Half.MinSubnormal(), float64(ref.Half.Epsilon()/2)
		belowNormal := ref.Half.MinNormal() - float64(tiny/2)
		for _, x := range []float64{tiny / 2, 1.5 * tiny, belowNormal, 1 + tie, 1 + float64(3*tie), 65519, 65520, 65536} {
			edges = append(edges, kind.Format().Bits(x), kind.Format().Bits(-x))
		}
	}
	return column.Of(stored, edgeCount, func(i int) uint64 {
		if i < len(edges) {
			return edges[i]
		}
		return cltype.Random(kind, t.Rand())
	})
}

// sweep returns every half for a load. For a store it returns every half, every point halfway between two, and the
// neighbours of both in the source's type: those of a double are lost if it is rounded to float first.
func (f function) sweep(t *utest.T, kind cltype.Kind) column.Column {
	if !f.stores {
		return column.Of(cltype.Ushort, 1<<16, func(i int) uint64 { return uint64(i) })
	}
	const halfInfinity = 0x7c00
	format := kind.Format()
	var magnitudes []uint64
	around := func(x float64) {
		bits := format.Bits(x)
		magnitudes = append(magnitudes, max(bits, 1)-1, bits, bits+1)
	}
	for h := range uint64(halfInfinity) {
		x, next := ref.Half.FromBits(h), min(ref.Half.FromBits(h+1), 1<<16)
		around(x)
		around((x + next) / 2)
	}
	// Every binade of the source, and past infinity a NaN whose only payload is a bit that a half has no room for.
	for x := format.MinSubnormal(); x <= format.Max(); x *= 2 {
		around(x)
	}
	around(math.Inf(1))
	for range 2048 {
		magnitudes = append(magnitudes, cltype.Random(kind, t.Rand()))
	}
	// Neighbouring lanes get unrelated values.
	values := column.Of(kind, 2*len(magnitudes), func(i int) uint64 { return magnitudes[i/2] ^ uint64(i%2)*kind.TopBit() })
	t.Rand().Shuffle(values.Len(), func(i, j int) {
		a, b := values.At(i), values.At(j)
		values.Set(i, b)
		values.Set(j, a)
	})
	return values
}
