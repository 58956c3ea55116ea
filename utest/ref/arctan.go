package ref

import (
	"math"
	"sync"
)

const atanSteps = 64

// arctangents holds atan(i/atanSteps), from 0 to 1.
var arctangents = sync.OnceValue(func() *[atanSteps + 1]pair {
	var table [atanSteps + 1]pair
	total := bigFloat(0, tableBits)
	for i := range table {
		table[i] = toPair(total)
		// atan(a) - atan(b) = atan((a-b)/(1+ab))
		total.Add(total, bigArctan(circular, atanSteps, float64(atanSteps*atanSteps+i*(i+1)), tableBits))
	}
	return &table
})

// atan returns the arctangent of an x from 0 to 1.
func atan(x Real) Real {
	if x.exp < -30 {
		return twoTerms(x, -1.0/3)
	}
	p := x.pair()
	i := int(math.FMA(p.hi, atanSteps, 0.5))
	c := float64(float64(i) / atanSteps)
	t := p.plus(-c).div(p.times(c).plus(1))
	return arctangents()[i].add(arctanSeries().at(t.mul(t).neg()).mul(t)).real()
}

// A bearing is halfTurns·π + rest radians. The two stay apart so that a whole eighth of a turn is exact in half turns.
type bearing struct {
	halfTurns float64
	rest      Real
}

// direction returns the bearing of the point (x, y).
func direction(y, x Real) bearing {
	if y.IsNaN() || x.IsNaN() {
		return bearing{0, nan()}
	}
	var b bearing
	switch order := y.Abs().Cmp(x.Abs()); {
	case y.IsZero():
	case order < 0:
		b = bearing{0, atan(y.Div(x).Abs())}
	case order > 0:
		b = bearing{0.5, atan(x.Div(y).Abs()).Neg()}
	default:
		b.halfTurns = 0.25
	}
	if x.Signbit() {
		b = bearing{1 - b.halfTurns, b.rest.Neg()}
	}
	if y.Signbit() {
		b = bearing{-b.halfTurns, b.rest.Neg()}
	}
	return b
}

func (b bearing) inRadians() Real { return Exact(b.halfTurns).Mul(pi.real()).Add(b.rest) }

func (b bearing) inHalfTurns() Real { return Exact(b.halfTurns).Add(b.rest.Div(pi.real())) }

// leg returns √(1-x²), the other side of a right triangle in the unit circle.
func leg(x float64) Real { return Sub(1, x).Mul(Add(1, x)).Sqrt() }

// Asin returns the arcsine of x.
func Asin(x float64) Real {
	if math.Abs(x) < small {
		return twoTerms(Exact(x), 1.0/6)
	}
	return direction(Exact(x), leg(x)).inRadians()
}

// Acos returns the arccosine of x.
func Acos(x float64) Real { return direction(leg(x), Exact(x)).inRadians() }

// Atan returns the arctangent of x.
func Atan(x float64) Real { return Atan2(x, 1) }

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) Real { return direction(Exact(y), Exact(x)).inRadians() }

// Asinpi returns asin(x)/π.
func Asinpi(x float64) Real { return direction(Exact(x), leg(x)).inHalfTurns() }

// Acospi returns acos(x)/π.
func Acospi(x float64) Real { return direction(leg(x), Exact(x)).inHalfTurns() }

// Atanpi returns atan(x)/π.
func Atanpi(x float64) Real { return Atan2pi(x, 1) }

// Atan2pi returns atan2(y, x)/π.
func Atan2pi(y, x float64) Real { return direction(Exact(y), Exact(x)).inHalfTurns() }
