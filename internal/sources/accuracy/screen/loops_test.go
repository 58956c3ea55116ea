package screen

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/samber/lo"
)

// bothWays returns what f gives with this processor's vectors, if it has any, and without.
func bothWays[V any](f func() V) (vectors, plain V) {
	defer func(had bool) { hasVectors = had }(hasVectors)
	vectors, hasVectors = f(), false
	return vectors, f()
}

func TestVectorsComputeWhatPlainLoopsDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func(int) float64 { return 2*rng.Float64() - 1 }
	multiples := &turns{cos: [block]float64(lo.Times(block, random)), sin: [block]float64(lo.Times(block, random))}
	for _, n := range append(lo.Range(20), block-1, block) {
		p, a, b := polynomial(lo.Times(len(nodes), random)), random(0), random(0)
		vectors, plain := bothWays(func() []float64 {
			want := make([]float64, 2*n+2) // with a gap after each, which must stay zero
			p.fill(a, b/block, want[:n])
			multiples.combine(a, b, want[n+1:][:n])
			divide(want[n+1:][:n], lo.Times(n, func(i int) float64 { return float64(i + 1) }))
			return want
		})
		if diff := cmp.Diff(plain, vectors, cmpopts.EquateApprox(0, 0x1p-42), cmpopts.EquateNaNs()); diff != "" {
			t.Fatalf("%d values:\n%s", n, diff)
		}
	}
}

func TestTheFirstErrorAboveTheLimitIsFound(t *testing.T) {
	const n = 11
	for i := range n {
		for _, wrong := range []struct {
			got  float32
			want float64
		}{
			{-3, -3 - 0x3p-22}, {3, -3}, {0x3p-149, 0x1p-200}, {1 + 0x1p-22, 1}, {float32(math.NaN()), 3}, {3, math.NaN()}, {float32(math.Inf(1)), 3},
		} {
			got, want := lo.Times(n, func(int) float32 { return -3 }), lo.Times(n, func(int) float64 { return -3 + 0x2p-22 })
			got[i], want[i] = wrong.got, wrong.want
			if vectors, plain := bothWays(func() int { return firstAbove(got, want, 2) }); vectors != i || plain != i {
				t.Errorf("%v at %d is found at %d with vectors and at %d without", wrong, i, vectors, plain)
			}
		}
	}
}
