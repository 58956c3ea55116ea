package screen

import "github.com/oclutest/oclutest/utest/ref"

// A wave is a circular function. Neighbouring floats may be many periods apart, but they are evenly spaced, so the
// formulas for the sum of two angles lead from one to the next.
type wave struct {
	sin, cos func(float64) ref.Real
	part     part
	from     float64 // the magnitude below which a polynomial serves
}

// A turn is the cosine and the sine of an angle.
type turn struct{ cos, sin float64 }

func (w *wave) turn(x float64) turn { return turn{w.cos(x).Float64(), w.sin(x).Float64()} }

// turns holds the multiples of an angle.
type turns struct{ cos, sin, spare [block]float64 }

// A part fills want with a circular function of start plus each multiple.
type part func(multiples *turns, start turn, want []float64)

func (t *turns) sines(start turn, want []float64)   { t.combine(start.sin, start.cos, want) }
func (t *turns) cosines(start turn, want []float64) { t.combine(start.cos, -start.sin, want) }

func (t *turns) tangents(start turn, want []float64) {
	t.sines(start, want)
	t.cosines(start, t.spare[:len(want)])
	divide(want, t.spare[:len(want)])
}

// A sum of two angles is off by under 2⁻⁵¹ more than its terms were, and a value is a sum of at most eleven: under 2⁻⁴⁷
// in all. That is within the tolerance of a sine or a cosine as large as this, and of their quotient.
const smallestPart = 0x1p-8

// rotation fills in the first n multiples of a step, and approximates with them.
func (w *wave) rotation(step float64, t *turns, n int) approximation {
	t.cos[0], t.sin[0] = 1, 0
	for known := 1; known < n; known *= 2 {
		jump := w.turn(float64(known) * step)
		for i := range min(known, n-known) {
			t.cos[known+i], t.sin[known+i] = t.cos[i]*jump.cos-t.sin[i]*jump.sin, t.sin[i]*jump.cos+t.cos[i]*jump.sin
		}
	}
	return func(x float64, want []float64) { w.part(t, w.turn(x), want) }
}
