package ref

import "math"

// A pair is the unevaluated sum of two doubles, about 106 bits, with hi the double nearest the sum.
//
// Go may fuse x*y+z on some hosts, even across statements, unless a conversion rounds the product. Hence every inexact
// product in this package is either inside float64() or an explicit math.FMA.
type pair struct{ hi, lo float64 }

// sum returns a+b exactly.
func sum(a, b float64) pair {
	s := a + b
	fromB := s - a
	return pair{s, (a - (s - fromB)) + (b - fromB)}
}

// orderedSum returns a+b exactly, given that a is zero or no smaller in magnitude than b.
func orderedSum(a, b float64) pair {
	s := a + b
	return pair{s, b - (s - a)}
}

// product returns a*b exactly, unless it underflows.
func product(a, b float64) pair {
	p := float64(a * b)
	return pair{p, math.FMA(a, b, -p)}
}

func (a pair) neg() pair { return pair{-a.hi, -a.lo} }

// scale multiplies by a power of two.
func (a pair) scale(power float64) pair { return pair{float64(a.hi * power), float64(a.lo * power)} }

func (a pair) add(b pair) pair {
	s, t := sum(a.hi, b.hi), sum(a.lo, b.lo)
	s = sum(s.hi, s.lo+t.hi)
	return orderedSum(s.hi, s.lo+t.lo)
}

func (a pair) sub(b pair) pair { return a.add(b.neg()) }

func (a pair) plus(b float64) pair {
	s := sum(a.hi, b)
	return orderedSum(s.hi, s.lo+a.lo)
}

func (a pair) mul(b pair) pair {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, p.lo)))
}

func (a pair) times(b float64) pair {
	p := product(a.hi, b)
	return orderedSum(p.hi, math.FMA(a.lo, b, p.lo))
}

func (a pair) div(b pair) pair {
	q := float64(a.hi / b.hi)
	rest := math.FMA(-q, b.lo, math.FMA(-q, b.hi, a.hi)+a.lo)
	return orderedSum(q, float64(rest/b.hi))
}

func (a pair) sqrt() pair {
	if a.hi == 0 {
		return a
	}
	root := math.Sqrt(a.hi)
	step := (math.FMA(-root, root, a.hi) + a.lo) / (root + root)
	// Newton's step overshoots, and just below a power of four it would land on a tie.
	return orderedSum(root, float64(step*(1-0x1p-53)))
}

// A polynomial holds coefficients from the constant term up. The terms of the tail are small enough for plain doubles.
type polynomial struct {
	head []pair
	tail []float64
}

func (p polynomial) at(x pair) pair {
	var y pair
	for i := len(p.tail) - 1; i >= 0; i-- {
		y.hi = math.FMA(y.hi, x.hi, p.tail[i])
	}
	for i := len(p.head) - 1; i >= 0; i-- {
		// Each coefficient outweighs the terms after it, so nothing cancels.
		c, rest := p.head[i], product(y.hi, x.hi)
		s := orderedSum(c.hi, rest.hi)
		y = pair{s.hi, math.FMA(y.lo, x.hi, math.FMA(y.hi, x.lo, rest.lo+c.lo)) + s.lo}
	}
	return orderedSum(y.hi, y.lo)
}

// pow2 returns 2ⁿ for n from -1022 to 1023.
func pow2(n int) float64 { return math.Float64frombits(uint64(n+1023) << 52) }

// ldexp is math.Ldexp, made quick for the usual n.
func ldexp(x float64, n int) float64 {
	if -1022 <= n && n <= 1023 {
		return float64(x * pow2(n))
	}
	return math.Ldexp(x, n)
}
