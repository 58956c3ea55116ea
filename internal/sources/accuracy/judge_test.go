package accuracy

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/icd"
	"github.com/oclutest/oclutest/internal/sources/accuracy/screen"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// bothWays judges results with the screen and with the full reference alone, and returns the latter's tallies.
func bothWays[T uint32 | uint64](t *testing.T, s *subject, b batch, columns ...[]T) []tally {
	t.Helper()
	var results [][]byte
	for _, column := range columns {
		data := make([]byte, len(column)*s.result.Size())
		for i, bits := range column {
			s.result.Store(data[i*s.result.Size():], uint64(bits))
		}
		results = append(results, data)
	}
	near := func(got, want sample) bool {
		return got.ulp <= want.ulp && got.ulp >= want.ulp*(1-0x1p-40)-screen.Resolution
	}
	at := func(i int) input { return s.swept(b.first + uint64(i)) }
	screened, full := s.newJudge().stretch(b, at, results), (&judge{subject: s}).stretch(b, at, results)
	for w, got := range screened {
		want := full[w]
		if got.inputs != want.inputs || got.failures != want.failures || got.notes != want.notes ||
			!near(got.worst, want.worst) || !near(got.worstFailure, want.worstFailure) {
			t.Fatalf("%v from %#x, column %d:\nscreened %+v\nin full  %+v", s.Measurement, at(0)[0], w, got, want)
		}
	}
	return full
}

// around returns a batch of a sweep that holds some bits, or the nearest to them.
func around(m Measurement, centre uint32, size int) batch {
	half := uint32(size / 2)
	return batch{min(uint64(max(centre/m.Stride, half)-half), m.inputs()-uint64(size)), size}
}

var (
	flushing = check.ArithmeticOf(&cl.Caps{Single: cl.FPRoundToNearest | cl.FPInfNaN, Half: cl.FPRoundToNearest | cl.FPInfNaN}, "")
	embedded = check.ArithmeticOf(&cl.Caps{Embedded: true, Version: cl.MakeVersion(1, 2), Single: cl.FPRoundToZero, Half: cl.FPRoundToZero},
		"-cl-fp32-correctly-rounded-divide-sqrt")
)

// spoil plants one fault of a kind that drivers have.
func spoil(results []uint32, bound float64, rng *rand.Rand) {
	i := rng.IntN(len(results))
	switch steps := uint32(min(bound, 1<<20)); rng.IntN(11) {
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
	case 6:
		for j := range results {
			results[j] ^= 1 << 31
		}
	case 7: // flushed, and a little beyond the subnormals
		for j := range results {
			results[j] &= lo.Ternary[uint32](results[j]<<1 < 1<<24+64, 1<<31, math.MaxUint32)
		}
	case 8:
		for j := range results {
			results[j] = builtin.Pick(rng, results[j], rng.Uint32(), 0, 0x7f800000, 0xff800000, 0x7fc00000)
		}
	case 9:
		stuck := builtin.Pick[uint32](rng, 0, 1<<31, 0x3f800000, 0x7f800000, 0x7fc00000)
		for j := range results[i:] {
			results[i+j] = stuck
		}
	case 10: // in every other result, as where a function repeats
		for j := i % 2; j < len(results); j += 2 {
			results[j] = builtin.Pick(rand.New(rand.NewPCG(uint64(i), 0)), results[j]^1<<31, results[j]+steps+1, 0)
		}
	}
}

func TestTheScreenAgreesWithTheFullReference(t *testing.T) {
	// Ends of domains, zeros, extremes, poles, and where results overflow, underflow or stop changing.
	features := []float32{
		0, 0x1p-130, 0x1p-126, 0x1p-24, 0x1p-12, 0.5, 1, math.Pi / 2, 2, math.Pi, 9.01, 10.05, 32, 35.04, 64, 87.33, 88.72, 103.97,
		5000, 0x1p16, 0x1.4p20, 0x1p22, 0x1p23, 0x1p24, 0x1p126, math.MaxFloat32,
	}
	for _, m := range builtin.MathFunctions() {
		if m.Ref.Arity != 1 {
			continue
		}
		rng := rand.New(rand.NewPCG(5, 6))
		var failures uint64
		for round := range 3 * len(features) {
			measurement := Measurement{Function: m.Name, Kind: cltype.Float, Stride: builtin.Pick[uint32](rng, 1, 1, 8, 251, 20011)}
			s := measurement.on(builtin.Pick(rng, check.Arithmetic{}, check.Arithmetic{}, flushing, embedded))
			centre := rng.Uint32()
			if round < 2*len(features) {
				centre = math.Float32bits(features[round/2]) | uint32(round)<<31
			}
			b := around(measurement, centre, 1500)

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
			bothWays(t, s, b, wrong)
			failures += bothWays(t, s, b, right, wrong, right)[1].failures
		}
		if _, bounded := m.Bound(check.Arithmetic{}, cltype.Float); bounded && failures == 0 {
			t.Errorf("%s: no planted fault was found", m.Name)
		}
	}
}

func TestTheScreenSparesNearlyAllResultsTheReference(t *testing.T) {
	for _, name := range []string{"exp", "log", "sin", "sqrt"} {
		s, row := Measurement{Function: name, Kind: cltype.Float, Stride: 8}.on(check.Arithmetic{}), builtin.LookupMath(name)
		sieve, results, picked := s.newJudge().screen, make([]float32, 1<<12), 0
		const windows = 128
		for window := range uint32(windows) {
			sweep := screen.Sweep{First: window<<25 + 0x912345, Stride: s.Stride}
			for i := range results {
				results[i] = float32(row.Ref.Eval(ref.Float, builtin.Point{sweep.At(i)}).Float64())
			}
			picked += len(sieve.Pick(sweep, [][]byte{icd.View[byte](results)}))
		}
		if picked > windows*len(results)/100 {
			t.Errorf("%s: %d of %d results need the full reference", name, picked, windows*len(results))
		}
	}
}

// picks returns how many results of a run the screen leaves to the full reference, if the driver's are the right ones after a change.
func picks(m Measurement, first uint32, size int, change func(right uint64) uint64) int {
	s, b := m.on(flushing), batch{uint64(first), size}
	data := make([]byte, size*s.result.Size())
	for i := range size {
		s.result.Store(data[i*s.result.Size():], change(s.form.Want([]uint64{b.first + uint64(i)}, 0).Bits))
	}
	j := s.newJudge()
	return len(j.screen.Pick(j.sweepOf(b), [][]byte{data}))
}

func TestTheScreenSparesAwkwardRunsTheReference(t *testing.T) {
	same := func(bits uint64) uint64 { return bits }
	negated := func(bits uint64) uint64 { return bits ^ 1<<31 }
	var calls int
	zero := func(uint64) uint64 { return 0 }
	for _, run := range []struct {
		function string
		from     float32
		change   func(uint64) uint64
	}{
		{"fabs", -3, same}, {"ceil", 0x1p21, same}, {"round", -0x1p40, same}, {"logb", 0x1p-140, same},
		{"sin", 0x1p-130, same}, {"exp", -95, same}, {"half_recip", 0x1p127, zero},
		{"lgamma", -5000, same}, {"tgamma", -5000, same},
		{"sinpi", 0x1p22, same}, {"tanpi", 0x1p23, negated}, {"tanpi", 0x1p60, negated},
		{"log", 3, negated}, {"log", -3, func(uint64) uint64 { return rand.Uint64() }}, {"native_sin", 0x1p60, zero},
		{"native_cos", 0x1p-20, func(bits uint64) uint64 { calls++; return bits - uint64(calls/5000) }},
		{"convert_int_rte", 0x1p22, same}, {"convert_half_rtp", 0x1p-20, zero},
	} {
		const size = 1 << 13
		m := Measurement{Function: run.function, Kind: cltype.Float, Stride: 1}
		if n := picks(m, math.Float32bits(run.from), size, run.change); n > size/100 {
			t.Errorf("%s from %x: %d of %d results need the full reference", run.function, run.from, n, size)
		}
	}
}
