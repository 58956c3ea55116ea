package screen

import "math"

// A direct approximation computes each value by itself, in doubles. It serves where steps or poles are too close for a polynomial.
type direct struct {
	at    func(x float64) float64
	below float64 // the operand below which it serves
}

// negligible is far less than the margin, even of a subnormal, and yet far from a double's own limits.
const negligible = 0x1p-600

// fill leaves zeros and infinities to the full reference, which knows their signs.
func (d *direct) fill(first, step float64, want []float64) {
	x := first
	for i := range want {
		y := d.at(x)
		if y == 0 || math.Abs(y) > math.MaxFloat32 {
			y = math.NaN()
		}
		want[i] = y
		x += step // exact, since every operand is a float
	}
}

// vanishingGamma is Γ(x) for x below -64, where it is under 2⁻²⁷⁰ at every float that is not a pole.
func vanishingGamma(x float64) float64 {
	if x == math.Floor(x) {
		return math.NaN()
	}
	return negligible
}

// reflectedLgamma is ln|Γ(x)| for x below -32, from Γ(x)·Γ(1-x) = π/sin(πx). There the second term is much the larger.
func reflectedLgamma(x float64) float64 {
	mirrored, _ := math.Lgamma(1 - x)
	return math.Log(math.Pi/math.Abs(math.Sin(math.Pi*(x-math.RoundToEven(x))))) - mirrored
}
