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
	reach  func(x float64) float64
	wave   *wave
	direct *direct
	// repeatsEveryTwo marks a function whose value is the same at x and x+2, in sign too where it is zero.
	repeatsEveryTwo bool
	// keepsIntegers marks one that returns an integer as it is.
	keepsIntegers bool
}

func always(float64) bool { return true }

func outside(low, high float64) func(float64) bool {
	return func(x float64) bool { return math.Abs(x) < low || math.Abs(x) >= high }
}

var (
	algebraic   = shape{monotonic: always, reach: math.Abs}
	branchAtOne = shape{monotonic: always, reach: func(x float64) float64 { return min(math.Abs(x), math.Abs(math.Abs(x)-1)) }}
	exponential = shape{monotonic: always, reach: func(x float64) float64 { return min(math.Abs(x), 1) }}
	gaussian    = shape{monotonic: always, reach: func(x float64) float64 { return min(math.Abs(x), 1/math.Abs(x)) }}
)

// whole is the shape of a function that rounds to an integer.
func whole(round func(float64) float64) shape {
	return shape{monotonic: always, direct: &direct{round, 0x1p23}, keepsIntegers: true}
}

// gamma has a pole at each integer up to 0, which every float below -2²³ is, and a minimum between 1 and 2.
func gamma(growth func(x float64) float64, amongPoles *direct) shape {
	return shape{
		direct:    amongPoles,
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
	return shape{monotonic: outside(1, math.Inf(1)), reach: halfOf, wave: &wave{ref.Sin, ref.Cos, p, 1}}
}

// From 2²⁴ on every float is a whole number of turns.
func halfTurns(p part) shape {
	return shape{monotonic: outside(0.25, 0x1p24), reach: halfOf, wave: &wave{ref.Sinpi, ref.Cospi, p, 0.25}, repeatsEveryTwo: true}
}

var shapes = map[string]shape{
	"ceil": whole(math.Ceil), "floor": whole(math.Floor), "rint": whole(math.RoundToEven),
	"round": whole(math.Round), "trunc": whole(math.Trunc), "logb": {monotonic: always, direct: &direct{math.Logb, math.Inf(1)}},

	"asinh": algebraic, "atan": algebraic, "atanpi": algebraic, "cbrt": algebraic, "degrees": algebraic, "fabs": algebraic,
	"log": algebraic, "log10": algebraic, "log2": algebraic, "radians": algebraic, "recip": algebraic,
	"rsqrt": algebraic, "sqrt": algebraic,

	"acos": branchAtOne, "acosh": branchAtOne, "acospi": branchAtOne, "asin": branchAtOne, "asinpi": branchAtOne,
	"atanh": branchAtOne, "log1p": branchAtOne,

	"cosh": exponential, "exp": exponential, "exp10": exponential, "exp2": exponential, "expm1": exponential,
	"sinh": exponential, "tanh": exponential, "erf": gaussian, "erfc": gaussian,

	"tgamma": gamma(exponential.reach, &direct{vanishingGamma, -64}), "lgamma": gamma(algebraic.reach, &direct{reflectedLgamma, -32}),

	"sin": radians((*turns).sines), "cos": radians((*turns).cosines), "tan": radians((*turns).tangents),
	"sinpi": halfTurns((*turns).sines), "cospi": halfTurns((*turns).cosines), "tanpi": halfTurns((*turns).tangents),
}

func shapeOf(function string) (shape, bool) {
	s, ok := shapes[strings.TrimPrefix(strings.TrimPrefix(function, "half_"), "native_")]
	return s, ok
}
