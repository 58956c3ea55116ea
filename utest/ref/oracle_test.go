package ref

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/big"
	"testing"

	"github.com/oclutest/oclutest/internal/testenv/mpfr"
)

// tolerance is in ulp of a double, a hundredth of what the package promises.
const tolerance = 1e-4

type oracle func(o *mpfr.Oracle, x []float64) *big.Float

type reference struct {
	name  string
	arity int
	eval  func(x []float64) Real
	want  oracle // by default, MPFR's function of the same name
	// rounds is set where rounding the reference must give the correctly rounded result.
	rounds bool
}

func unary(name string, f func(float64) Real) reference {
	return reference{name: name, arity: 1, eval: func(x []float64) Real { return f(x[0]) }}
}

func dyadic(name string, f func(x, y float64) Real) reference {
	return reference{name: name, arity: 2, eval: func(x []float64) Real { return f(x[0], x[1]) }}
}

func withInt(name string, f func(float64, int32) Real) reference {
	n := func(y float64) int32 { n, _ := ToInt[int32](y, TowardZero); return n }
	return dyadic(name, func(x, y float64) Real { return f(x, n(y)) }).
		against(func(o *mpfr.Oracle, x []float64) *big.Float { return o.CallInt(name, x[0], int64(n(x[1]))) })
}

func (r reference) against(want oracle) reference { r.want = want; return r }

func (r reference) exact() reference { r.rounds = true; return r }

func timesPi(power int, factor int64) oracle {
	return func(o *mpfr.Oracle, x []float64) *big.Float {
		y := o.CallInt(map[int]string{1: "div_si", -1: "mul_si"}[power], x[0], factor)
		switch {
		case y == nil:
			return nil
		case power > 0:
			return y.Mul(y, o.Call("const_pi"))
		}
		return y.Quo(y, o.Call("const_pi"))
	}
}

var references = []reference{
	unary("exp", Exp), unary("exp2", Exp2), unary("exp10", Exp10), unary("expm1", Expm1),
	unary("log", Log), unary("log2", Log2), unary("log10", Log10), unary("log1p", Log1p),
	unary("sin", Sin), unary("cos", Cos), unary("tan", Tan),
	unary("sinpi", Sinpi), unary("cospi", Cospi), unary("tanpi", Tanpi),
	unary("asin", Asin), unary("acos", Acos), unary("atan", Atan), dyadic("atan2", Atan2),
	unary("asinpi", Asinpi), unary("acospi", Acospi), unary("atanpi", Atanpi), dyadic("atan2pi", Atan2pi),
	unary("sinh", Sinh), unary("cosh", Cosh), unary("tanh", Tanh),
	unary("asinh", Asinh), unary("acosh", Acosh), unary("atanh", Atanh),
	unary("erf", Erf), unary("erfc", Erfc), unary("gamma", Tgamma),
	unary("lgamma", Lgamma).against(func(o *mpfr.Oracle, x []float64) *big.Float {
		y, _ := o.Lgamma(x[0])
		return y
	}),
	dyadic("pow", Pow), withInt("pow_si", Pown), withInt("rootn_si", Rootn),
	dyadic("powr", Powr).against(func(o *mpfr.Oracle, x []float64) *big.Float {
		if math.IsNaN(x[1]) { // MPFR 4.2.0 gives 1 for powr(1, NaN)
			return nil
		}
		return o.Call("powr", x...)
	}),
	unary("cbrt", Cbrt), dyadic("hypot", Hypot), unary("sqrt", Sqrt).exact(),
	unary("rec_sqrt", Rsqrt).against(func(o *mpfr.Oracle, x []float64) *big.Float {
		if x[0] == 0 { // MPFR departs from IEEE 754 at -0
			return o.Call("div", 1, x[0])
		}
		return o.Call("rec_sqrt", x...)
	}),
	unary("degrees", Degrees).against(timesPi(-1, 180)), unary("radians", Radians).against(timesPi(1, 180)),
	dyadic("add", Add).exact(), dyadic("sub", Sub).exact(), dyadic("mul", Mul).exact(), dyadic("div", Div).exact(),
	{name: "fma", arity: 3, eval: func(x []float64) Real { return Fma(x[0], x[1], x[2]) }, rounds: true},
	dyadic("dim", Fdim).exact(), dyadic("fmod", Fmod).exact(), dyadic("remainder", Remainder).exact(),
	withInt("mul_2si", Ldexp).exact(), unary("abs", Fabs).exact(),
	unary("rint_ceil", Ceil).exact(), unary("rint_floor", Floor).exact(), unary("rint_trunc", Trunc).exact(),
	unary("rint_roundeven", Rint).exact(), unary("rint_round", Round).exact(),
	unary("frac", func(x float64) Real { fraction, _ := Modf(x); return fraction }).exact(),
}

// disagreement says how got differs from want, or returns "".
func disagreement(got Real, want *big.Float, rounds bool) string {
	switch {
	case got.IsNaN() != (want == nil):
		return "only one is NaN"
	case want == nil:
		return ""
	case got.Signbit() != want.Signbit():
		return "the signs differ"
	}
	// Far out of range, it is enough to be out on the same side. MPFR itself overflows at 2^(2^30).
	switch exp := want.MantExp(nil); {
	case (exp > 2000 || want.IsInf()) && got.exp >= 2000, exp < -2000 && got.exp < -2000:
		return ""
	case want.IsInf() != got.IsInf(), (want.Sign() == 0) != got.IsZero():
		return "only one is infinite or zero"
	case !ordinary(got.m.hi):
		return ""
	}
	off := new(big.Float).Sub(got.bigFloat(), want)
	if ulps, _ := off.SetMantExp(off, 53-want.MantExp(nil)).Float64(); math.Abs(ulps) > tolerance {
		return fmt.Sprintf("off by %.3g ulp", ulps)
	}
	binade := want.MantExp(nil) - 1
	if want.MinPrec() == 1 {
		binade--
	}
	if Double.ULP(got) != math.Ldexp(1, min(max(binade, -1022), 1023)-52) {
		return "they lie on different sides of a power of two"
	}
	for f := Half; rounds && f <= Double; f++ {
		for mode := range bigModes {
			g, w := f.Round(got, Rounding(mode)), roundBig(f, want, Rounding(mode))
			if math.Float64bits(g) != math.Float64bits(w) {
				return fmt.Sprintf("as %v in mode %d it rounds to %x, not %x", f, mode, g, w)
			}
		}
	}
	return ""
}

func (r reference) disagreements(t *testing.T) []string {
	o := mpfr.Open(t, map[bool]mpfr.Precision{false: mpfr.Ample, true: mpfr.Exact}[r.rounds])
	if r.want == nil {
		r.want = func(o *mpfr.Oracle, x []float64) *big.Float { return o.Call(r.name, x...) }
	}
	var found []string
	for _, x := range inputs(r.arity, *samples) {
		got, want := r.eval(x), r.want(o, x)
		if why := disagreement(got, want, r.rounds); why != "" {
			found = append(found, fmt.Sprintf("%s%x = %v, MPFR has %.20x: %s", r.name, x, got, want, why))
		}
	}
	return found
}

func TestReferencesAgreeWithMPFR(t *testing.T) {
	for _, r := range references {
		t.Run(r.name, func(t *testing.T) {
			found := r.disagreements(t)
			for _, line := range found[:min(len(found), 4)] {
				t.Errorf("%s (one of %d)", line, len(found))
			}
		})
	}
}

func TestOracleCatchesPlantedFaults(t *testing.T) {
	for fault, r := range map[string]reference{
		"only a double's precision": unary("exp", func(x float64) Real { return Real{pair{Exp(x).m.hi, 0}, Exp(x).exp} }),
		"the sign of zero":          unary("cbrt", func(x float64) Real { return Cbrt(x).Add(Real{}) }),
		"the side of a power of 2":  unary("cosh", func(x float64) Real { return Cosh(x).settled() }),
		"a false tie": {name: "fma", arity: 3, rounds: true, eval: func(x []float64) Real {
			return Fma(x[0], x[1], x[2]).settled()
		}},
	} {
		if len(r.disagreements(t)) == 0 {
			t.Errorf("%s went unnoticed in %s", fault, r.name)
		}
	}
}

func TestSecondResultsAgreeWithMPFR(t *testing.T) {
	o := mpfr.Open(t, mpfr.Ample)
	for _, x := range inputs(2, *samples) {
		rest, got := Remquo(x[0], x[1])
		if want := o.Quotient(x[0], x[1]) % 128; !rest.IsNaN() && int64(got) != want || rest.IsNaN() && got != 0 {
			t.Fatalf("remquo%x has the quotient %d, MPFR %d", x, got, want)
		}
	}
	for _, x := range edges() {
		_, got := LgammaR(x)
		_, want := o.Lgamma(x)
		if isPole(x) || math.IsNaN(x) {
			want = 0
		}
		if got != want {
			t.Fatalf("lgamma_r(%x) has the sign %d, want %d", x, got, want)
		}
	}
}

func TestConstantsAgreeWithMPFR(t *testing.T) {
	o := mpfr.Open(t, mpfr.Ample)
	rootPi := o.Call("gamma", 0.5)
	lnRootPi, _ := o.Lgamma(0.5)
	halfLn2 := o.Call("const_log2")
	for got, want := range map[pair]*big.Float{
		pi: o.Call("const_pi"), ln2: o.Call("const_log2"), ln10: o.Call("log", 10),
		eulerGamma:    o.Call("const_euler"),
		twoOverRootPi: rootPi.Quo(big.NewFloat(2), rootPi),
		lnRootTwoPi:   lnRootPi.Add(lnRootPi, halfLn2.SetMantExp(halfLn2, -1)),
	} {
		if got != toPair(want) {
			t.Errorf("got %x, want %x", got, toPair(want))
		}
	}
}

// A failure on one architecture alone means that the compiler fused a product there: see fusion_test.go at the root.
func TestBitsAreTheSameOnEveryHost(t *testing.T) {
	digest := fnv.New64a()
	for _, r := range references {
		for _, x := range inputs(r.arity, 500) {
			if y := r.eval(x); !y.IsNaN() {
				if err := binary.Write(digest, binary.LittleEndian, []float64{y.m.hi, y.m.lo, float64(y.exp)}); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if got, want := digest.Sum64(), uint64(0x1e952cf97653e0d4); got != want {
		t.Errorf("the digest of all results is %#x, want %#x", got, want)
	}
}

func BenchmarkReferences(b *testing.B) {
	for _, r := range references {
		all := inputs(r.arity, 4096)
		all = all[len(all)-4096:]
		b.Run(r.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				r.eval(all[i%len(all)])
			}
		})
	}
}
