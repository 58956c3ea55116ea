package accuracy

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/utest/cl"
)

// landmarks returns the bits of operands at which conversions change their ways: ties, and the limits of each type.
func landmarks(k cltype.Kind) (bits []uint32) {
	sizes := []float64{0, 0x1p7, 0x1p8, 0x1p11, 0x1p15, 65504, 65520, 0x1p16, 0x1p24, 0x1.000001p28, 0x1p31}
	if k == cltype.Float {
		sizes = append(sizes, 0x1p-126, 0x1p-25, 0x1p-24, 0x3p-25, 0x1p-14, 0.5, 1, 2.5, 127.5, 255.5, 0x1p32, 0x1p63, 0x1p64, math.Inf(1))
	}
	for _, x := range sizes {
		if k == cltype.Float {
			bits = append(bits, math.Float32bits(float32(x)), math.Float32bits(float32(-x)))
		} else {
			bits = append(bits, uint32(x), -uint32(x))
		}
	}
	return bits
}

func TestTheScreenOfEachConversionAgreesWithTheFullReference(t *testing.T) {
	finite := check.ArithmeticOf(&cl.Caps{}, "-cl-fast-relaxed-math")
	rng := rand.New(rand.NewPCG(7, 8))
	for _, m := range lo.Must(Request{Functions: []string{"convert_*", "vstore_*"}, Widths: "1", Stride: 1}.Measurements()) {
		var failures uint64
		for _, centre := range append(landmarks(m.Kind), rng.Uint32(), rng.Uint32(), rng.Uint32()) {
			m.Stride = builtin.Pick[uint32](rng, 1, 1, 1, 251, 1<<20+1)
			s, b := m.on(builtin.Pick(rng, check.Arithmetic{}, check.Arithmetic{}, flushing, embedded, finite)), around(m, centre, 200)
			right := lo.Times(b.size, func(i int) uint64 { return s.form.Want([]uint64{s.swept(b.first + uint64(i))[0]}, 0).Bits })
			wrong := slices.Clone(right)
			wrong[0]++
			for i := rng.IntN(b.size); i < b.size; i += builtin.Pick(rng, 1, 1, 1, 20) {
				wrong[i] = builtin.Pick(rng, 0, 0, 0, wrong[i]+1, wrong[i]^s.result.TopBit(), s.result.Mask())
			}
			tallies := bothWays(t, s, b, right, wrong, right)
			if tallies[0].failures > 0 {
				t.Fatalf("%v from %#x: right results fail", m, centre)
			}
			failures += tallies[1].failures
		}
		if failures == 0 {
			t.Errorf("%v: no planted fault was found", m)
		}
	}
}

// A wrong prediction would clear a driver that is wrong in the same way, which no comparison of verdicts is likely to meet.
func TestEachPredictionIsTheReference(t *testing.T) {
	for _, m := range lo.Must(Request{Functions: []string{"convert_*", "vstore_*"}, Widths: "1", Stride: 1}.Measurements()) {
		var batches []batch
		add := func(first uint32, size uint64) {
			for _, first := range []uint64{uint64(first), uint64(first + 63)} {
				batches = append(batches, batch{first, int(min(size, 1<<32-first))})
			}
		}
		for _, centre := range landmarks(m.Kind) {
			add(centre-64, 65)
		}
		for binade := range uint32(512) {
			add(binade<<23+binade*16001, 3)
		}
		s := m.on(check.Arithmetic{})
		j := s.newJudge()
		for _, b := range batches {
			for from, to := range j.judgedRuns(b) {
				run, data := batch{b.first + uint64(from), to - from}, make([]byte, (to-from)*s.result.Size())
				for i := range run.size {
					s.result.Store(data[i*s.result.Size():], s.form.Want([]uint64{run.first + uint64(i)}, 0).Bits)
				}
				if picks := j.screen.Pick(j.sweepOf(run), [][]byte{data}); len(picks) > 1 {
					t.Fatalf("%v: the prediction for %#x is not the reference", m, run.first+uint64(picks[1].Index))
				}
			}
		}
	}
}

func TestAWrongConversionUnderFastMathsIsNotRight(t *testing.T) {
	s := Measurement{Function: "vstore_half_rtz", Kind: cltype.Float, Stride: 1}.on(check.ArithmeticOf(&cl.Caps{}, "-cl-fast-relaxed-math"))
	in := input{uint64(math.Float32bits(1.3))}
	want := s.form.Want(s.operands(&in), 0)
	if _, got := s.verdict(&in, &want, want.Bits+1); got != unadvised {
		t.Errorf("the outcome is %v", got)
	}
}

func TestByDefaultANarrowingConversionMeetsItsLimits(t *testing.T) {
	m := lo.Must(Request{Functions: []string{"convert_char_sat"}, Types: "int", Widths: "1"}.Measurements())[0]
	inputs := make([]input, 1000)
	m.on(check.Arithmetic{}).generate(inputs, 0, rand.New(rand.NewPCG(1, 2)))
	if !lo.Every(inputs, []input{{127}, {128}}) {
		t.Errorf("%v tries no operand at the limit of char", m)
	}
}

func TestPlantedFaultsInConversionsAreFound(t *testing.T) {
	s := pocl.Session(t, nil)
	for _, fault := range []struct {
		function string
		from     cltype.Kind
		old, new string // in the kernel of width 3
	}{
		{"convert_int_rte", cltype.Float, "convert_int3_rte(", "convert_int3_rtz("},
		{"convert_long_sat", cltype.Float, "convert_long3_sat(", "convert_long3("},
		{"convert_uchar_sat", cltype.Int, "convert_uchar3_sat(", "convert_uchar3("},
		{"convert_ushort", cltype.Uint, "convert_ushort3(", "convert_ushort3_sat("},
		{"convert_float_rtn", cltype.Int, "convert_float3_rtn(", "convert_float3_rtz("},
		{"convert_double", cltype.Uint, "as_uint3(", "as_int3("},
		{"vstore_half_rtp", cltype.Float, "vstore_half3_rtp(", "vstore_half3_rte("},
	} {
		m := Measurement{Function: fault.function, Kind: fault.from, Widths: []int{1, 3}, Stride: 65521}
		r := runChunk(s, m, 0, harness.Setup{Watch: plant.Replace(fault.old, fault.new)})
		if !slices.Equal(r.Parts, []string{"3"}) || r.Accuracy[0].Worst.ULP != 0 || r.Accuracy[1].Worst.ULP < 1 {
			t.Errorf("%v: %s, in parts %v: %s", m, r.Status, r.Parts, r.Message)
		}
	}
}

func TestUnspecifiedResultsAreNeitherJudgedNorCounted(t *testing.T) {
	for _, c := range []struct {
		function string
		from     cltype.Kind
		inputs   int
	}{
		{"convert_char", cltype.Int, 256},
		{"convert_uchar", cltype.Int, 1 << 32},
		{"convert_int", cltype.Uint, 1 << 31},
		{"convert_uchar_rtn", cltype.Float, int(math.Float32bits(256)) + 1}, // and -0
		{"convert_uchar_sat", cltype.Float, 1 << 32},
		{"half_sin", cltype.Float, 2 * (int(math.Float32bits(1<<16)) + 1<<23)}, // and the NaNs
	} {
		inputs := 0
		for from, to := range (Measurement{Function: c.function, Kind: c.from, Stride: 1}).on(check.Arithmetic{}).newJudge().judgedRuns(batch{0, 1 << 32}) {
			inputs += to - from
		}
		if inputs != c.inputs {
			t.Errorf("%s of %v has %d inputs, want %d", c.function, c.from, inputs, c.inputs)
		}
	}
}

func TestASaturatedNaNMustBeZeroOnlyFromOpenCL31(t *testing.T) {
	m := Measurement{Function: "convert_int_sat", Kind: cltype.Float, Widths: []int{1}, Stride: 65521}
	bug := plant.Prelude("int planted(float x) { return isnan(x) ? 7 : convert_int_sat(x); }\n#undef convert_int_sat\n#define convert_int_sat planted")
	for minor, status := range []result.Status{result.Pass, result.Fail} {
		s := pocl.Session(t, nil)
		s.Caps.Version = cl.MakeVersion(3, minor)
		r := runChunk(s, m, 0, harness.Setup{Watch: bug})
		if said := r.Message + strings.Join(r.Notes, ""); r.Status != status || !strings.Contains(said, "257 of 65552") {
			t.Errorf("OpenCL 3.%d: %s: %s", minor, r.Status, said)
		}
	}
}

func TestAGlobTakesInConversionsOnlyIfItBeginsAsTheyDo(t *testing.T) {
	for pattern, want := range map[string]int{"*": 0, "c*": 0, "*half*": 0, "convert_*": 3 * 5 * (2*8 + 3), "vstore*": 5, "convert_int_sat": 3} {
		all := lo.Must(Request{Functions: []string{pattern}, Widths: "1"}.Measurements())
		if got := lo.CountBy(all, func(m Measurement) bool { return namesConversions(m.Function) }); got != want {
			t.Errorf("%q takes in %d conversions, want %d", pattern, got, want)
		}
	}
}
