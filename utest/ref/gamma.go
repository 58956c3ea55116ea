package ref

import (
	"math"
	"math/big"
)

// lgammaSeries is ln Γ(1+t)/t = -γ + ζ(2)·t/2 - ζ(3)·t²/3 + ζ(4)·t³/4 - …, for |t| below nearRoot.
var lgammaSeries = polynomial{
	head: []pair{eulerGamma.neg()},
	tail: []float64{math.Pi * math.Pi / 12, -1.2020569031595943 / 3, math.Pi * math.Pi * math.Pi * math.Pi / 360},
}

const nearRoot = 0x1p-20

// From stirlingFrom on, stirlingSeries is good to 2⁻¹⁰⁰.
const stirlingFrom = 20

// bernoulli holds B₂, B₄, … as fractions.
var bernoulli = [...][2]int64{
	{1, 6}, {-1, 30}, {1, 42}, {-1, 30}, {5, 66}, {-691, 2730}, {7, 6}, {-3617, 510}, {43867, 798}, {-174611, 330},
	{854513, 138}, {-236364091, 2730}, {8553103, 6}, {-23749461029, 870},
}

// stirlingSeries is z times the correction to Stirling's formula, as a polynomial in 1/z².
var stirlingSeries = series(5, len(bernoulli), func(k int64) *big.Rat {
	return big.NewRat(bernoulli[k][0], bernoulli[k][1]*(2*k+2)*(2*k+1))
})

// stirling returns ln Γ(z), for z ≥ stirlingFrom.
func stirling(z Real) Real {
	y := z.Sub(Exact(0.5)).Mul(log(z)).Sub(z)
	if z.exp > 120 {
		return y
	}
	inverse := one.m.div(z.pair())
	return y.Add(stirlingSeries().at(inverse.mul(inverse)).mul(inverse).add(lnRootTwoPi).real())
}

// gammaParts splits Γ(x) into e^exponent/divisor, for a finite x that is not a pole.
func gammaParts(x float64) (exponent, divisor Real) {
	switch {
	case x >= stirlingFrom:
		return stirling(Exact(x)), one
	case x < -stirlingFrom:
		// Γ(x)·Γ(1-x) = π/sin(πx)
		return stirling(Sub(1, x)).Neg(), Sinpi(x).Div(pi.real())
	}
	// Γ(x+n) = Γ(x)·x·(x+1)·…·(x+n-1)
	rising, n := one.m, 1.0
	for ; x+n < stirlingFrom; n++ {
		rising = rising.mul(sum(x, n))
	}
	return stirling(Add(x, n)), rising.real().Mul(Exact(x))
}

func isPole(x float64) bool { return x <= 0 && x == math.Trunc(x) }

// Tgamma returns Γ(x).
func Tgamma(x float64) Real {
	switch {
	case math.Abs(x) < tiny:
		return Div(1, x).Sub(eulerGamma.real())
	case isPole(x):
		return nan()
	case !finite(x):
		return Exact(x)
	}
	exponent, divisor := gammaParts(x)
	return exp(exponent).Div(divisor).settled()
}

// Lgamma returns ln|Γ(x)|.
func Lgamma(x float64) Real {
	y, _ := LgammaR(x)
	return y
}

// LgammaR returns ln|Γ(x)| and the sign of Γ(x): 1, -1, or 0 where it has none (a pole, -Inf or NaN).
func LgammaR(x float64) (y Real, sign int32) {
	switch {
	case math.IsNaN(x):
		return nan(), 0
	case isPole(x):
		return infinity(1), 0
	case math.IsInf(x, 1):
		return infinity(1), 1
	case x == 1, x == 2:
		return Real{}, 1
	case math.Abs(x-1) < nearRoot:
		return lgammaSeries.at(pair{x - 1, 0}).times(x - 1).real(), 1
	case math.Abs(x-2) < nearRoot:
		return Lgamma(x - 1).Add(Log(x - 1)), 1
	case math.Abs(x) < tiny:
		return Log(math.Abs(x)).Neg().Sub(Mul(x, eulerGamma.hi)), int32(math.Copysign(1, x))
	}
	exponent, divisor := gammaParts(x)
	y = exponent.Sub(log(divisor.Abs()))
	if y.exp < -26 || y.IsZero() {
		y = lgammaNearZero(x)
	}
	return y, int32(math.Copysign(1, divisor.m.hi))
}

// lgammaNearZero serves where |Γ(x)| is so near 1 that a pair would cancel to nothing; such an x lies between -20 and 0.
// It integrates Euler's integral up to N, which gives Nˣ·e⁻ᴺ·Σ Nᵏ/(x·(x+1)·…·(x+k)) and leaves out about e⁻ᴺ.
func lgammaNearZero(x float64) Real {
	const log2N = 7
	n, z := bigFloat(1<<log2N, tableBits), bigFloat(x, tableBits)
	exponent := bigLog(2, 1)
	exponent.Sub(n, exponent.Mul(exponent.Mul(exponent, z), big.NewFloat(log2N)))

	term := new(big.Float).Quo(big.NewFloat(1), z)
	total, step := new(big.Float).Set(term), big.NewFloat(1)
	for !negligible(term, total) {
		total.Add(total, term.Quo(term.Mul(term, n), z.Add(z, step)))
	}
	total.Quo(total.Abs(total), bigExp(exponent))
	return log1p(toPair(total.Sub(total, step)).real())
}
