package screen

import (
	"math"
	"slices"

	"github.com/oclutest/oclutest/utest/ref"
)

// An approximation fills want with the function's values at x and the inputs after it. Each is NaN, or else is neither zero
// nor beyond the largest float, and is within the margin.
type approximation func(x float64, want []float64)

// approximation returns one for a run of inputs inside a binade, or nil.
func (s *mathScreen) approximation(from, to int) approximation {
	first, last := s.sweep.At(from), s.sweep.At(to-1)
	step := s.sweep.At(from+1) - first
	if w := s.shape.wave; w != nil && math.Abs(first) >= w.from {
		return w.rotation(step, &s.turns, min(block, to-from))
	}
	if s.shape.keepsIntegers && math.Abs(first) >= 0x1p23 {
		identity := polynomial{1: 1}
		return func(x float64, want []float64) { identity.fill(x, step, want) }
	}
	if d := s.shape.direct; d != nil && first < d.below {
		return func(x float64, want []float64) { d.fill(x, step, want) }
	}
	middle, radius := (first+last)/2, (last-first)/2
	// This close, each term of the Taylor series is far below the last, so the first two that the polynomial lacks
	// are nearly all of its error. The probes measure those.
	if s.shape.reach == nil || !(32*math.Abs(radius) <= s.shape.reach(middle)) {
		return nil
	}
	p, ok := fit(func(t float64) float64 { return s.Ref(middle + t*radius).Float64() })
	if !ok || s.inDoubt(from, &p, -1) || s.inDoubt(to-1, &p, 1) {
		return nil
	}
	return func(x float64, want []float64) { p.fill((x-middle)/radius, step/radius, want) }
}

// inDoubt reports whether a polynomial's value at t cannot settle the i-th results. Such results come in long runs, as where they are
// flushed or the function tends to 1, and those are better settled by their ends.
func (s *mathScreen) inDoubt(i int, p *polynomial, t float64) bool {
	var want [1]float64
	p.fill(t, 0, want[:])
	return slices.ContainsFunc(s.columns, func(c contest) bool {
		_, sure := carefulError(c.got[i], want[0])
		return !sure
	})
}

// The nodes are Chebyshev's, rounded so that the inputs at them are exact. The probes are at extremes of the error.
var (
	nodes  = [...]float64{-62.0 / 64, -45.0 / 64, -17.0 / 64, 17.0 / 64, 45.0 / 64, 62.0 / 64}
	probes = [...]float64{-1, 0, 1}
)

// A polynomial holds its coefficients from the constant term up.
type polynomial [len(nodes)]float64

// fit interpolates f from -1 to 1, and reports whether that is within the tolerance.
func fit(f func(t float64) float64) (p polynomial, ok bool) {
	var probed [len(probes)]float64
	least, most := math.Inf(1), 0.0
	for i, t := range probes {
		probed[i] = f(t)
		size := probed[i] * math.Copysign(1, probed[0])
		least, most = min(least, size), max(most, size)
	}
	if !(least >= negligible && most <= ref.Float.Max()) {
		return p, false
	}

	// Newton's divided differences, then his form multiplied out.
	for i, t := range nodes {
		p[i] = f(t)
	}
	for order := 1; order < len(p); order++ {
		for i := len(p) - 1; i >= order; i-- {
			p[i] = (p[i] - p[i-1]) / (nodes[i] - nodes[i-order])
		}
	}
	for k := len(p) - 2; k >= 0; k-- {
		for i := k; i < len(p)-1; i++ {
			p[i] -= nodes[k] * p[i+1]
		}
	}

	var fitted [len(probes)]float64
	p.fill(probes[0], probes[1]-probes[0], fitted[:])
	var residual float64
	for i := range probes {
		residual = max(residual, math.Abs(fitted[i]-probed[i]))
	}
	const safety, rounding = 4, 0x1p-45
	return p, safety*residual+rounding*most <= tolerance*least
}
