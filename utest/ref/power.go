package ref

import "math"

func isInteger(x float64) bool { return finite(x) && x == math.Trunc(x) }

func isOdd(x float64) bool { return math.Abs(x) < 0x1p53 && isInteger(x) && int64(x)&1 == 1 }

// power returns |x|ʸ, as e^(y·ln|x|). The arithmetic of infinities gives the special cases of powr.
func power(x float64, y Real) Real {
	t := Log(math.Abs(x)).Mul(y)
	if t.exp < -20 {
		return exp(t)
	}
	return exp(t).settled()
}

// Pow returns xʸ.
func Pow(x, y float64) Real {
	switch {
	case y == 0, x == 1, x == -1 && math.IsInf(y, 0):
		return one
	case x < 0 && finite(x) && y != math.Trunc(y):
		return nan()
	case isOdd(y):
		return power(x, Exact(y)).withSign(x)
	}
	return power(x, Exact(y))
}

// Pown returns xⁿ.
func Pown(x float64, n int32) Real { return Pow(x, float64(n)) }

// Powr returns e^(y·ln x): unlike [Pow], NaN for a negative x, 0⁰, ∞⁰ and 1^∞.
func Powr(x, y float64) Real {
	if x < 0 {
		return nan()
	}
	return power(x, Exact(y))
}

// Rootn returns the n-th root of x.
func Rootn(x float64, n int32) Real {
	odd := n&1 == 1
	if n == 0 || x < 0 && !odd {
		return nan()
	}
	root := power(x, Div(1, float64(n)))
	if odd {
		return root.withSign(x)
	}
	return root
}

// Cbrt returns the cube root of x.
func Cbrt(x float64) Real { return Rootn(x, 3) }

// Sqrt returns the square root of x.
func Sqrt(x float64) Real { return Exact(x).Sqrt() }

// Rsqrt returns 1/√x, which is -Inf for -0.
func Rsqrt(x float64) Real { return one.Div(Sqrt(x)) }

// Hypot returns √(x²+y²).
func Hypot(x, y float64) Real {
	if math.IsInf(x, 0) || math.IsInf(y, 0) {
		return infinity(1)
	}
	return Mul(x, x).Add(Mul(y, y)).Sqrt()
}
