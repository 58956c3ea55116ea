package ref

import (
	"flag"
	"math"
	"math/rand/v2"
)

var samples = flag.Int("samples", 3000, "random inputs for each reference")

func bothSigns(xs ...float64) []float64 {
	for _, x := range xs {
		xs = append(xs, -x)
	}
	return xs
}

// crossed are the edge values that functions of several operands take in every combination.
var crossed = bothSigns(0, 0x1p-1074, 0x1p-1022, 0x1p-149, 0x1p-53, 0.5, 1-0x1p-53, 1, 1+0x1p-52, 1.5, 2, 3, 8, 1023,
	0x1p53-1, 0x1p53, 0x1p600, math.MaxFloat64, math.Inf(1), math.NaN())

// edges returns the inputs at which some reference changes method, overflows or cancels, with their neighbours.
func edges() []float64 {
	centres := append([]float64{
		6381956970095103 * 0x1p797, // the double nearest a multiple of π/2
		709.782712893384, 710.4758600739439, 745.1332191019412, 308.25471555991675, 171.6243769563027, 177.5, 183.5,
		26.55, 27.3, 1000, 1074, 1e22, 1e23, 1e300, 2.556348163871691e305, 1.4616321449683623,
		// zeros of lgamma
		2.4570247382208006, 2.7476826467274127, 3.14358088834998, 3.955294284858598, 4.039361839740537,
		4.991544640560048, 5.0082181683225935, 5.998607480080875, 6.001385294453155, 9.999999724426629,
	}, crossed...)
	for i := 1.0; i <= 100; i++ {
		centres = append(centres, i/4, i*(math.Pi/4))
	}
	for e := -1074; e <= 1023; e++ {
		if -70 <= e && e <= 70 || e%37 == 0 {
			centres = append(centres, math.Ldexp(1, e))
		}
		if -52 <= e && e < 0 {
			centres = append(centres, 1+pow2(e), 1-pow2(e), 2+pow2(e), 2.4570247382208006+pow2(e))
		}
	}
	var xs []float64
	for _, x := range centres {
		xs = append(xs, x, math.Nextafter(x, 0), math.Nextafter(x, math.Inf(1)))
	}
	return bothSigns(xs...)
}

// draw returns a double from a mixture that reaches every binade but favours those where functions vary.
func draw(r *rand.Rand) float64 {
	x := math.Float64frombits(r.Uint64()&^(0x7ff<<52) | 1023<<52)
	switch r.IntN(8) {
	case 0:
		return math.Float64frombits(r.Uint64())
	case 1:
		return float64(math.Float32frombits(r.Uint32()))
	case 2:
		return ldexp(x, r.IntN(130)-65)
	case 3:
		return 1 + ldexp(x, -r.IntN(53))
	case 4:
		return math.Round(ldexp(x, r.IntN(12))) / 4
	}
	return ldexp(x, r.IntN(16)-6)
}

// inputs returns the operands to try, the same on every host.
func inputs(arity, random int) [][]float64 {
	all := [][]float64{nil}
	values := map[int][]float64{1: edges(), 2: crossed, 3: bothSigns(0, 0x1p-1074, 1, 3, math.MaxFloat64, math.Inf(1))}
	for range arity {
		var longer [][]float64
		for _, prefix := range all {
			for _, x := range values[arity] {
				longer = append(longer, append([]float64{x}, prefix...))
			}
		}
		all = longer
	}
	r := rand.New(rand.NewPCG(1, uint64(arity)))
	for i := range random * arity {
		x := []float64{draw(r), draw(r), draw(r)}[:arity]
		switch {
		case arity == 2 && i%4 == 0: // a power that stays in range
			x[1] = Exact(float64(r.IntN(1480) - 740)).Div(Log(math.Abs(x[0]))).Float64()
		case arity == 3 && i%3 == 0: // a sum that cancels
			x[2] = -float64(x[0] * x[1])
		case arity == 3 && i%3 == 1: // a product just off half an ulp of the addend
			e := pow2(-27 - r.IntN(25))
			x[0], x[1] = 1+e, float64((1-e)*Double.ULP(Exact(x[2])))/2
		}
		all = append(all, x)
	}
	return all
}
