package screen

import (
	"math"
	"strings"

	"github.com/oclutest/oclutest/utest/ref"
)

// A shape holds the facts about a function that make an approximation of it safe.
type shape struct {
	// monotonic reports whether the function is monotonic, where it is defined, in the whole binade of x.
	monotonic func(x float64) bool
	// reach is a distance from x within which the function has no singularity, even in the complex plane, and neither
	// oscillates nor grows manyfold. It is nil for a function with steps.
	reach func(x float64) float64
	wave  *wave
}

func always(float64) bool { return true }

func outside(low, high float64) func(float64) bool {
	return func(x float64) bool { return math.Abs(x) < low || math.Abs(x) >= high }
}

var (
	steps       = shape{monotonic: always}
	algebraic   = shape{monotonic: always, reach: math.Abs}
	branchAtOne = shape{monotonic: always, reach: func(x float64) float64 { return min(math.Abs(x), math.Abs(math.Abs(x)-1)) }}
	exponential = shape{monotonic: always, reach: func(x float64) float64 { return min(math.Abs(x), 1) }}
	gaussian    = shape{monotonic: always, reach: func(x float64) float64 { return min(math.Abs(x), 1/math.Abs(x)) }}
)

// gamma has a pole at each integer up to 0, which every float below -2²³ is, and a minimum between 1 and 2.
func gamma(growth func(x float64) float64) shape {
	return shape{
		monotonic: func(x float64) bool { return x >= 2 || outside(0.25, 0x1p23)(x) },
		reach: func(x float64) float64 {
			if x < 0 {
				return math.Abs(x - math.Round(x))
			}
			return growth(x)
		},
	}
}

func halfOf(x float64) float64 { return math.Abs(x) / 2 }

func radians(p part) shape {
	return shape{outside(1, math.Inf(1)), halfOf, &wave{ref.Sin, ref.Cos, p, 1}}
}

// From 2²⁴ on every float is a whole number of turns.
func halfTurns(p part) shape {
	return shape{outside(0.25, 0x1p24), halfOf, &wave{ref.Sinpi, ref.Cospi, p, 0.25}}
}

var shapes = map[string]shape{
	"ceil": steps, "floor": steps, "logb": steps, "rint": steps, "round": steps, "trunc": steps,

	"asinh": algebraic, "atan": algebraic, "atanpi": algebraic, "cbrt": algebraic, "degrees": algebraic,
	"log": algebraic, "log10": algebraic, "log2": algebraic, "radians": algebraic, "recip": algebraic,
	"rsqrt": algebraic, "sqrt": algebraic,

	"acos": branchAtOne, "acosh": branchAtOne, "acospi": branchAtOne, "asin": branchAtOne, "asinpi": branchAtOne,
	"atanh": branchAtOne, "log1p": branchAtOne,

	"cosh": exponential, "exp": exponential, "exp10": exponential, "exp2": exponential, "expm1": exponential,
	"sinh": exponential, "tanh": exponential, "erf": gaussian, "erfc": gaussian,

	"tgamma": gamma(exponential.reach), "lgamma": gamma(algebraic.reach),

	"sin": radians((*turns).sines), "cos": radians((*turns).cosines), "tan": radians((*turns).tangents),
	"sinpi": halfTurns((*turns).sines), "cospi": halfTurns((*turns).cosines), "tanpi": halfTurns((*turns).tangents),
}

func shapeOf(function string) (shape, bool) {
	s, ok := shapes[strings.TrimPrefix(strings.TrimPrefix(function, "half_"), "native_")]
	return s, ok
}
