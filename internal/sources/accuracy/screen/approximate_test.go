package screen

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest/ref"
)

func screenOf(name string) *mathScreen {
	m := builtin.LookupMath(name)
	if m == nil {
		m = builtin.LookupMath("half_" + name)
	}
	f := Function{Name: m.Name, Ref: func(x float64) ref.Real { return m.Ref.Eval(ref.Float, builtin.Point{x}) }}
	return &mathScreen{Function: f, shape: shapes[name]}
}

// draw returns a run inside one binade, most often one of those in which functions have their features.
func draw(rng *rand.Rand) (sweep Sweep, n int) {
	exponent := uint32(rng.IntN(255))
	if rng.IntN(4) != 0 {
		exponent = uint32(120 + rng.IntN(16))
	}
	n, sweep.Stride = shortest<<rng.IntN(12), 1+rng.Uint32N(1<<rng.IntN(8))
	sweep.First = rng.Uint32N(2)<<31 | exponent<<23 | rng.Uint32N(1<<23-uint32(n)*sweep.Stride)
	return sweep, n
}

func TestApproximationsStayWithinTheTolerance(t *testing.T) {
	for name, shape := range shapes {
		s, rng, made := screenOf(name), rand.New(rand.NewPCG(1, 2)), 0
		for range 400 {
			var n int
			s.sweep, n = draw(rng)
			approximate := s.approximation(0, n)
			if approximate == nil {
				continue
			}
			made++
			from := rng.IntN(n)
			want := s.want[:min(block, n-from)]
			approximate(s.sweep.At(from), want)
			for range 20 {
				i := rng.IntN(len(want))
				x := s.sweep.At(from + i)
				if exact := s.Ref(x).Float64(); !math.IsNaN(want[i]) && !(math.Abs(want[i]-exact) <= tolerance*max(math.Abs(exact), minNormal)) {
					t.Fatalf("%s(%x) is %x, and is approximated as %x", name, x, exact, want[i])
				}
			}
		}
		if (shape.reach != nil || shape.direct != nil) && made < 40 {
			t.Errorf("%s: only %d runs had an approximation", name, made)
		}
	}
}

func TestWhatIsCalledMonotonicIs(t *testing.T) {
	for name, shape := range shapes {
		s, rng := screenOf(name), rand.New(rand.NewPCG(3, 4))
		for binade := range uint32(512) {
			sweep := Sweep{binade<<23 + 1 + rng.Uint32N(1<<19), 1<<19 - 1}
			if !shape.monotonic(sweep.At(0)) {
				continue
			}
			var rises, falls bool
			for i, last := 1, s.Ref(sweep.At(0)); i < 16; i++ {
				y := s.Ref(sweep.At(i))
				order := ref.Exact(y.Float64()).Cmp(ref.Exact(last.Float64()))
				rises, falls = rises || order > 0, falls || order < 0
				if rises && falls || y.IsNaN() != last.IsNaN() {
					t.Fatalf("%s turns near %x", name, sweep.At(i))
				}
				last = y
			}
		}
	}
}

func TestAFitRefusesWhatItCannotFollow(t *testing.T) {
	for name, f := range map[string]func(float64) float64{
		"a sixth power":    func(t float64) float64 { return 1 + 0x1p-32*math.Pow(t, 6) },
		"a seventh power":  func(t float64) float64 { return 1 + 0x1p-32*math.Pow(t, 7) },
		"a change of sign": func(t float64) float64 { return t + 0.5 },
		"an overflow":      func(t float64) float64 { return math.MaxFloat32 + 0x1p100*t },
		"next to nothing":  func(float64) float64 { return 0x1p-700 },
	} {
		if _, ok := fit(f); ok {
			t.Errorf("%s was fitted", name)
		}
	}
}
