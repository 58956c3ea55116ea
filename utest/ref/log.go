package ref

import (
	"math"
	"math/big"
	"sync"
)

const logSteps = 128

// logarithms holds ln(i/logSteps), from 3/4 to 3/2.
var logarithms = sync.OnceValue(func() *[logSteps*3/2 + 1]pair {
	var table [logSteps*3/2 + 1]pair
	ln := bigLog(3, 4)
	for i := logSteps * 3 / 4; i < len(table); i++ {
		if i == logSteps {
			ln.SetInt64(0)
		}
		table[i] = toPair(ln)
		ln.Add(ln, bigLog(float64(i+1), float64(i)))
	}
	return &table
})

// arctanSeries is atanh(t)/t as a polynomial in t², and so atan(t)/t in -t², for |t| ≤ 1/128.
var arctanSeries = series(4, 7, func(k int64) *big.Rat { return big.NewRat(1, 2*k+1) })

// logRatio returns ln((c+d)/c), for a d that is small beside c.
func logRatio(c float64, d pair) pair {
	t := d.div(d.plus(c + c))
	return arctanSeries().at(t.mul(t)).mul(t).scale(2)
}

// logParts splits ln(x) into twos·ln 2 + rest. The rest has full relative precision near x = 1; for an x that has no
// finite logarithm, it is the result.
func logParts(x Real) (twos float64, rest pair) {
	switch {
	case x.IsZero():
		return 0, pair{math.Inf(-1), 0}
	case x.Signbit():
		return 0, pair{math.NaN(), 0}
	case !finite(x.m.hi):
		return 0, x.m
	case x.m.hi >= 1.5:
		x = Real{x.m.scale(0.5), x.exp + 1}
	}
	i := int(math.FMA(x.m.hi, logSteps, 0.5))
	c := float64(float64(i) / logSteps)
	return float64(x.exp), logarithms()[i].add(logRatio(c, sum(x.m.hi-c, x.m.lo)))
}

// log returns ln(x).
func log(x Real) Real {
	twos, rest := logParts(x)
	if twos == 0 {
		return rest.real()
	}
	return ln2.times(twos).add(rest).real()
}

// log1p returns ln(1+x).
func log1p(x Real) Real {
	switch {
	case x.IsZero():
		return x
	case x.exp < -60:
		return x.Sub(x.Mul(x).Scale(-1))
	case x.exp < -8:
		return logRatio(1, x.pair()).real()
	}
	return log(x.Add(one))
}

// Log returns the natural logarithm of x.
func Log(x float64) Real { return log(Exact(x)) }

// Log2 returns the binary logarithm of x.
func Log2(x float64) Real {
	twos, rest := logParts(Exact(x))
	return rest.real().Div(ln2.real()).Add(Exact(twos))
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) Real { return Log(x).Div(ln10.real()).settled() }

// Log1p returns ln(1+x).
func Log1p(x float64) Real { return log1p(Exact(x)) }

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x float64) Real {
	switch {
	case !finite(x):
		return Exact(x)
	case math.Abs(x) < small:
		return twoTerms(Exact(x), -1.0/6)
	}
	// x + √(x²+1) - 1, with the subtraction done by algebra.
	r := Fabs(x)
	square := r.Mul(r)
	return log1p(r.Add(square.Div(square.Add(one).Sqrt().Add(one)))).withSign(x)
}

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x float64) Real {
	if x < 1 {
		return nan()
	}
	excess := Sub(x, 1)
	return log1p(excess.Add(excess.Mul(Add(x, 1)).Sqrt()))
}

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x float64) Real {
	size := math.Abs(x)
	switch {
	case size > 1:
		return nan()
	case size < small:
		return twoTerms(Exact(x), 1.0/3)
	}
	return log1p(Exact(size + size).Div(Sub(1, size))).Scale(-1).withSign(x)
}
