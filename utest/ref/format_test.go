package ref

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

var bigModes = [...]big.RoundingMode{
	ToNearestEven: big.ToNearestEven, TowardZero: big.ToZero,
	TowardPositive: big.ToPositiveInf, TowardNegative: big.ToNegativeInf,
}

// roundBig rounds a finite x other than zero, by way of math/big.
func roundBig(f Format, x *big.Float, mode Rounding) float64 {
	z := new(big.Float).SetPrec(uint(f.Precision())).SetMode(bigModes[mode])
	sign := float64(x.Sign())
	// Beside the least normal value, a subnormal one is rounded at the right bit.
	offset := 0.0
	if x.MantExp(nil) <= f.MinExp() {
		offset = math.Copysign(f.MinNormal(), sign)
	}
	y, _ := z.Add(x, big.NewFloat(offset)).Float64()
	if math.Abs(y) > f.Max() {
		y = math.Inf(1)
		if mode == TowardZero || mode == TowardPositive && sign < 0 || mode == TowardNegative && sign > 0 {
			y = f.Max()
		}
	}
	return math.Copysign(y-offset, sign)
}

func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func TestErrorFollowsTheSpecificationsULP(t *testing.T) {
	inf := math.Inf(1)
	for _, c := range []struct {
		why    string
		format Format
		got    float64
		want   Real
		ulps   float64
	}{
		{"within a binade", Float, 1.5 + 0x3p-23, Exact(1.5), 3},
		{"a power of two has the ulp below it", Float, 1 + 0x1p-23, one, 2},
		{"just above one, the ulp above", Float, 1 + 0x1p-23, Add(1, 0x1p-300), 1},
		{"just below one", Double, 1, Sub(1, 0x1p-55), 0.25},
		{"the least normal value", Half, 0x1p-14 + 0x1p-24, Exact(0x1p-14), 1},
		{"between subnormal doubles", Double, 0x1p-1074, Ldexp(1.25, -1074), 0.25},
		{"at zero", Float, -0x1p-148, Real{}, 2},
		{"zero's sign is ignored", Float, math.Copysign(0, -1), Real{}, 0},
		{"overflow within the bound", Float, inf, Exact(math.MaxFloat32), 1},
		{"overflow of a double", Double, -inf, Sub(-math.MaxFloat64, 0x1p970), 0.5},
		{"true overflow", Half, inf, Exact(1e6), 0},
		{"a missed overflow", Half, 65504, Exact(65504 + 320), 10},
		{"the wrong infinity", Half, -inf, Exact(1e6), inf},
		{"infinity for zero", Double, inf, Real{}, inf},
		{"finite for infinite", Float, math.MaxFloat32, Exact(inf), inf},
		{"NaN for a number", Float, math.NaN(), one, inf},
		{"a number for NaN", Float, 1, nan(), inf},
		{"NaN for NaN", Float, math.NaN(), nan(), 0},
	} {
		if got := c.format.Error(c.got, c.want); got != c.ulps {
			t.Errorf("%s: %v.Error(%x, %v) = %g, want %g", c.why, c.format, c.got, c.want, got, c.ulps)
		}
	}
}

func TestEveryHalfSurvivesItsEncodingAndHasItsNeighbour(t *testing.T) {
	for b := range uint64(0x7c00) {
		x, next := Half.FromBits(b), Half.FromBits(b+1)
		if Half.Bits(x) != b || Half.Bits(-x) != b|0x8000 || Half.IsSubnormal(x) != (0 < b && b < 0x400) {
			t.Fatalf("%#x decodes to %x and encodes to %#x", b, x, Half.Bits(x))
		}
		if Half.Nextafter(x, 1e9).Float64() != next || Half.Nextafter(-next, 1).Float64() != -x {
			t.Fatalf("%x and %x are not neighbours", x, next)
		}
		if past := math.Nextafter((x+next)/2, next); Half.Bits(past) != b+1 {
			t.Fatalf("%x, just past a tie, encodes to %#x", past, Half.Bits(past))
		}
	}
}

func TestIntegersConvertWithOneRounding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.Int64().Draw(t, "high")<<rapid.IntRange(0, 62).Draw(t, "shift") | 1
		f, mode := Format(rapid.IntRange(0, 2).Draw(t, "format")), Rounding(rapid.IntRange(0, 3).Draw(t, "mode"))
		if got, want := f.Round(ExactInt(n), mode), roundBig(f, new(big.Float).SetInt64(n), mode); got != want {
			t.Fatalf("signed: got %x, want %x", got, want)
		}
		u := uint64(n)
		if got, want := f.Round(ExactInt(u), mode), roundBig(f, new(big.Float).SetUint64(u), mode); got != want {
			t.Fatalf("unsigned: got %x, want %x", got, want)
		}
	})
}

func TestFunctionsThatMPFRLacks(t *testing.T) {
	inf, nan, minusZero := math.Inf(1), math.NaN(), math.Copysign(0, -1)
	first := func(r, _ Real) Real { return r }
	second := func(_, r Real) Real { return r }
	fraction, exp := Frexp(-0x3p-1074)
	for i, c := range []struct {
		got  Real
		want float64
	}{
		{first(Float.Fract(-0x1p-100)), 1 - 0x1p-24}, {first(Half.Fract(-0x1p-20)), 1 - 0x1p-11},
		{first(Double.Fract(-0x1p-100)), 1 - 0x1p-53}, {first(Float.Fract(-1.25)), 0.75},
		{second(Float.Fract(-1.25)), -2}, {first(Float.Fract(-inf)), minusZero}, {second(Float.Fract(-inf)), -inf},
		{first(Float.Fract(minusZero)), minusZero}, {first(Float.Fract(-3)), 0}, {first(Float.Fract(nan)), nan},
		{second(Modf(-0.5)), minusZero}, {fraction, -0.75}, {ExactInt(exp), -1072},
		{Fmax(nan, 1), 1}, {Fmax(1, nan), 1}, {Fmax(1, 2), 2}, {Fmin(nan, 1), 1}, {Fmin(2, 1), 1}, {Fmin(nan, nan), nan},
		{Maxmag(-3, 2), -3}, {Maxmag(-2, 2), 2}, {Maxmag(nan, -2), -2}, {Minmag(-3, 2), 2}, {Minmag(2, -2), -2},
		{Logb(0x1p-1074), -1074}, {Logb(0), -inf}, {ExactInt(Ilogb(-7)), 2}, {ExactInt(Ilogb(0)), math.MinInt32},
		{Float.Nextafter(minusZero, 1), 0x1p-149}, {Float.Nextafter(-0x1p-149, 1), minusZero},
		{Float.Nextafter(inf, 0), math.MaxFloat32}, {Double.Nextafter(0, minusZero), minusZero}, {Copysign(2, -inf), -2},
	} {
		if !same(c.got.Float64(), c.want) {
			t.Errorf("entry %d: got %v, want %x", i, c.got, c.want)
		}
	}
}

func TestUnderflowIsJudgedBeforeRounding(t *testing.T) {
	if !Float.Underflows(Sub(0x1p-126, 0x1p-300)) || Float.Underflows(Exact(-0x1p-126)) || Float.Underflows(Real{}) {
		t.Error("only values between zero and the least normal one underflow")
	}
}
