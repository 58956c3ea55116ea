package ref

import "math"

// erfSwitch is where the series for erf gives way to the continued fraction for erfc. Below it 1-erf loses 16 bits.
const erfSwitch = 3

// gaussian returns 2x·e^(-x²)/√π, a factor of both expansions.
func gaussian(x float64) Real { return exp(Mul(x, -x)).Mul(Exact(x)).Mul(twoOverRootPi.real()) }

// erfSeries sums 1 + 2x²/3 + (2x²)²/(3·5) + …, whose terms are all positive.
func erfSeries(x float64) Real {
	ratio := product(x, x+x)
	total, term := pair{1, 0}, pair{1, 0}
	for k := 3.0; term.hi > total.hi*0x1p-92; k += 2 {
		term = term.mul(ratio.div(pair{k, 0}))
		total = total.add(term)
	}
	return gaussian(x).Mul(total.real())
}

// erfcFraction evaluates 1/(2x²+1 - 1·2/(2x²+5 - 3·4/(2x²+9 - …))) from the inside out, for x ≥ erfSwitch.
func erfcFraction(x float64) Real {
	switch {
	case math.IsInf(x, 0):
		return Real{}
	case x > 1000:
		return Real{one.m, -farExponent}
	}
	base := product(x, x+x)
	var tail pair
	for k := 7 + int(500/base.hi); k > 0; k-- {
		tail = pair{float64(2 * k * (2*k - 1)), 0}.div(base.plus(float64(4*k + 1)).sub(tail))
	}
	return gaussian(x).Div(base.plus(1).sub(tail).real())
}

// Erf returns the error function of x.
func Erf(x float64) Real {
	size := math.Abs(x)
	switch {
	case size > 10 && finite(x):
		// The gap to 1 is under 2⁻¹⁴⁸: only its sign counts.
		return Sub(1, 0x1p-200).withSign(x)
	case size >= erfSwitch:
		return one.Sub(erfcFraction(size)).withSign(x)
	case size < small:
		return twoTerms(Exact(x), -1.0/3).Mul(twoOverRootPi.real())
	}
	return erfSeries(x)
}

// Erfc returns 1-erf(x).
func Erfc(x float64) Real {
	if x >= erfSwitch {
		return erfcFraction(x)
	}
	return one.Sub(Erf(x))
}
