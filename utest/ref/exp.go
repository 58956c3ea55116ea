package ref

import (
	"math"
	"math/big"
	"sync"
)

// Below these magnitudes the first two terms of a Taylor series are all that a Real can hold: tiny where the series
// has every power, small where it has every other. Adding the two as Reals keeps the result on the right side of the
// first, which decides the ulp when that is a power of two.
const (
	tiny  = 0x1p-60
	small = 0x1p-30
)

// twoTerms returns x + c·x³.
func twoTerms(x Real, c float64) Real {
	if x.IsZero() {
		return x
	}
	return x.Add(x.Mul(x).Mul(x).Mul(Exact(c)))
}

const expSteps = 256

// powersOfTwo holds 2^(i/expSteps).
var powersOfTwo = sync.OnceValue(func() *[expSteps]pair {
	var table [expSteps]pair
	ln := bigLog(2, 1)
	step, power := bigExp(ln.Quo(ln, big.NewFloat(expSteps))), bigFloat(1, tableBits)
	for i := range table {
		table[i] = toPair(power)
		power.Mul(power, step)
	}
	return &table
})

// expSeries is (eʳ-1)/r, for |r| ≤ ln 2/512.
var expSeries = series(5, 9, func(k int64) *big.Rat { return inverseFactorial(k + 1) })

// exp returns eᵗ.
func exp(t Real) Real {
	switch {
	case t.IsNaN():
		return t
	case t.IsInf():
		return Exact(max(t.m.hi, 0))
	case t.exp < -60:
		return one.Add(t)
	case t.exp >= 18:
		return Real{one.m, int(math.Copysign(farExponent, t.m.hi))}
	}
	x := t.pair()
	steps := math.RoundToEven(x.hi * (expSteps / math.Ln2))
	r := x.sub(ln2.times(steps / expSteps))
	n := int(steps)
	power := powersOfTwo()[n&(expSteps-1)]
	return scaled(power.add(power.mul(r).mul(expSeries().at(r))), n>>8)
}

// Exp returns eˣ.
func Exp(x float64) Real { return exp(Exact(x)) }

// Exp2 returns 2ˣ.
func Exp2(x float64) Real {
	if math.Abs(x) < farExponent {
		whole := math.RoundToEven(x)
		return exp(Exact(x - whole).Mul(ln2.real())).Scale(int(whole))
	}
	return Exp(x)
}

// Exp10 returns 10ˣ.
func Exp10(x float64) Real {
	y := exp(Exact(x).Mul(ln10.real()))
	if isInteger(x) {
		return y.settled()
	}
	return y
}

// Expm1 returns eˣ-1.
func Expm1(x float64) Real {
	r := Exact(x)
	switch size := math.Abs(x); {
	case x == 0:
		return r
	case size < tiny:
		return r.Add(r.Mul(r).Scale(-1))
	case size < 0x1p-10:
		return expSeries().at(pair{x, 0}).times(x).real()
	}
	return exp(r).Sub(one)
}

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) Real {
	if math.Abs(x) < small || !finite(x) {
		return twoTerms(Exact(x), 1.0/6)
	}
	// With u = eˣ-1 the two exponentials add instead of cancelling.
	u := Expm1(math.Abs(x))
	return u.Add(u.Div(u.Add(one))).Scale(-1).withSign(x)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) Real {
	if r := Exact(x); math.Abs(x) < small {
		return one.Add(r.Mul(r).Scale(-1))
	}
	e := Exp(math.Abs(x))
	return e.Add(one.Div(e)).Scale(-1)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) Real {
	size, two := math.Abs(x), Exact(2)
	if size < small {
		return twoTerms(Exact(x), -1.0/3)
	}
	u := Expm1(size + size)
	if size > 1 {
		return one.Sub(two.Div(u.Add(two))).withSign(x)
	}
	return u.Div(u.Add(two)).withSign(x)
}
