package accuracy

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/sources/accuracy/screen"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/cl"
)

// bothWays judges results with the screen and with the full reference alone, and returns the latter's tallies.
func bothWays(t *testing.T, s *subject, b batch, columns ...[]uint32) []tally {
	t.Helper()
	var results [][]byte
	for _, column := range columns {
		results = append(results, icd.View[byte](column))
	}
	at := func(i int) input { return s.swept(b.first + uint64(i)) }
	screened, full := s.newJudge().stretch(b, at, results), (&judge{subject: s}).stretch(b, at, results)
	for w, got := range screened {
		want := full[w]
		if got.inputs != want.inputs || got.failures != want.failures || want.failures > 0 && got.worstFailure != want.worstFailure ||
			got.worst.ulp > want.worst.ulp || got.worst.ulp < want.worst.ulp*(1-0x1p-40)-screen.Resolution {
			t.Fatalf("%v from %#x, column %d:\nscreened %+v\nin full  %+v", s.Measurement, at(0)[0], w, got, want)
		}
	}
	return full
}

// spoil plants one fault of a kind that drivers have.
func spoil(results []uint32, bound float64, rng *rand.Rand) {
	i := rng.IntN(len(results))
	switch steps := uint32(min(bound, 1<<20)); rng.IntN(6) {
	case 0:
		results[i] += steps // on either side of the bound, as the rounding falls
	case 1:
		results[i] -= steps + 1
	case 2:
		results[i] ^= 1 << 31
	case 3:
		results[i] = builtin.Pick[uint32](rng, 0, 1<<31, 0x7f800000, 0x7fc00000)
	case 4: // stuck
		for j := range results {
			results[j] = results[i]
		}
	case 5:
		for j := range results {
			results[j] += rng.Uint32N(2*steps+1) - steps
		}
	}
}

func TestTheScreenAgreesWithTheFullReference(t *testing.T) {
	flushing := check.ArithmeticOf(&cl.Caps{Single: cl.FPRoundToNearest | cl.FPInfNaN}, "")
	// Ends of domains, zeros, extremes, poles, and where results overflow, underflow or stop changing.
	features := []float32{0, 0x1p-126, 0x1p-24, 0x1p-12, 0.5, 1, math.Pi / 2, 2, math.Pi, 9.01, 10.05, 35.04, 87.33, 88.72, 103.97, 0x1p16, 0x1p23, math.MaxFloat32}
	for _, m := range builtin.MathFunctions() {
		if m.Ref.Arity != 1 {
			continue
		}
		rng := rand.New(rand.NewPCG(5, 6))
		var failures uint64
		for round := range 3 * len(features) {
			measurement := Measurement{Function: m.Name, Kind: cltype.Float, Stride: builtin.Pick[uint32](rng, 1, 1, 8, 251, 20011)}
			s, b := measurement.on(builtin.Pick(rng, check.Arithmetic{}, check.Arithmetic{}, flushing)), batch{size: 1500}
			centre := rng.Uint32()
			if round < 2*len(features) {
				centre = math.Float32bits(features[round/2]) | uint32(round)<<31
			}
			b.first = min(uint64(max(centre/measurement.Stride, 700)-700), measurement.inputs()-uint64(b.size))

			right, wrong := make([]uint32, b.size), make([]uint32, b.size)
			for i := range right {
				in := s.swept(b.first + uint64(i))
				right[i] = uint32(s.form.Want(in[:1], 0).Bits)
			}
			copy(wrong, right)
			spoil(wrong, s.bound, rng)
			if bothWays(t, s, b, right)[0].failures > 0 {
				t.Fatalf("%v from %#x: correctly rounded results fail", measurement, centre)
			}
			failures += bothWays(t, s, b, right, wrong, right)[1].failures
		}
		if _, bounded := m.Bound(check.Arithmetic{}, cltype.Float); bounded && failures == 0 {
			t.Errorf("%s: no planted fault was found", m.Name)
		}
	}
}

func TestTheScreenSparesNearlyAllResultsTheReference(t *testing.T) {
	for _, name := range []string{"exp", "log", "sin", "sqrt"} {
		s := Measurement{Function: name, Kind: cltype.Float, Stride: 8}.on(check.Arithmetic{})
		sieve, results, picked := s.newJudge().screen, make([]float32, 1<<12), 0
		const windows = 128
		for window := range uint32(windows) {
			sweep := screen.Sweep{First: window<<25 + 0x912345, Stride: s.Stride}
			for i := range results {
				results[i] = float32(sieve.Ref(sweep.At(i)).Float64())
			}
			picked += len(sieve.Pick(sweep, [][]float32{results}))
		}
		if picked > windows*len(results)/100 {
			t.Errorf("%s: %d of %d results need the full reference", name, picked, windows*len(results))
		}
	}
}
