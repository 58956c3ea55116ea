package builtin

import (
	"math"
	"time"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	engine "github.com/oclutest/oclutest/internal/sources/builtin"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
)

func registerMath() {
	for _, m := range engine.MathFunctions() {
		if m.Operator == "" {
			registerOne("builtin/"+m.Name, m.Kinds(), m.Form)
		} else {
			registerOne("operator/"+m.Name, m.Kinds(), func(d device, k kind) *form { return also(m.Form(d, k), compound(m.Operator)) })
		}
	}
	register("builtin/ilogb", cltype.Floats, ilogb)
	registerOne("builtin/nan", cltype.Floats, nan)
	for name, describe := range map[string]func(device, kind) *form{
		"fract": fract, "frexp": frexp, "lgamma_r": lgammaR, "modf": modf, "remquo": remquo, "sincos": sincos,
	} {
		forms := func(d device, k kind) []*form { return throughPointers(name, describe(d, k)) }
		// Each width is compiled for three address spaces, and Mesa takes 20 s over one call of sincos(float16).
		register("builtin/"+name, cltype.Floats, forms, utest.Timeout(10*time.Minute))
	}
}

func ilogb(_ device, k kind) []*form {
	exponent := lanewise("ilogb($0)", cltype.Int, []kind{k}, func(in []uint64) want {
		x := value(k, in[0])
		w := check.Bits(uint64(ref.Ilogb(x))).SpecialIf(check.IsSpecial(x))
		switch {
		case x == 0:
			return w.OrBits(cltype.Int, 1<<31+1)
		case math.IsNaN(x):
			return w.OrBits(cltype.Int, 1<<31)
		}
		return w
	})
	// Of the two values that each may be, the macros say which.
	macros := lanewise("ilogb($0) == FP_ILOGB0 or FP_ILOGBNAN", cltype.Int, []kind{k},
		func([]uint64) want { return check.Bits(1).SpecialIf(true) })
	macros.Spellings[0].Code = "r = ilogb($0) == ($0 == 0 ? FP_ILOGB0 : FP_ILOGBNAN);"
	macros.Defined = func(in []uint64) bool { return value(k, in[0]) == 0 || k.IsNaN(in[0]) }
	return []*form{exponent, at(cltype.ScalarWidth, macros)}
}

func nan(_ device, k kind) *form {
	quiet := check.Bits(k.Format().Bits(math.Inf(1)) | k.QuietBit())
	quiet.Or = &check.Alternative{Text: "any quiet NaN", Accepts: func(got uint64) bool { return got&quiet.Bits == quiet.Bits }}
	return lanewise("nan($0)", k, []kind{k.AsUnsigned()}, func([]uint64) want { return quiet }).Named("code")
}

// throughPointers spells a function for a pointer into each address space.
func throughPointers(name string, f *form) []*form {
	call := engine.CallOf(name, len(f.Operands))
	call = call[:len(call)-1] + ", $p)"
	f.Spellings = lo.Map([]string{"private", "global", "local"}, func(space string, _ int) spelling {
		return spelling{Call: call, Pointer: space}
	})
	generic := *f
	generic.Spellings, generic.Latest, generic.NoLiterals = []spelling{{Call: call, Pointer: "generic"}}, true, true
	generic.Needs = []utest.Requirement{utest.Feature("__opencl_c_generic_address_space")}

	return []*form{f, &generic}
}

// withSecond adds a result to a form.
func withSecond(f *form, name string, k kind, second func(in []uint64) want) *form {
	first := f.Want
	f.Results = append(f.Results, engine.Result{Name: name, Kind: k})
	f.Want = func(in []uint64, result int) want {
		if result == 0 {
			return first(in, 0)
		}
		return second(in)
	}
	return f
}

// splitting is a function that returns a fraction, and stores the whole part.
func splitting(d device, k kind, split func(float64) (fraction, whole ref.Real)) *form {
	part := func(i int) func(in []uint64) want {
		return func(in []uint64) want {
			x := value(k, in[0])
			fraction, whole := split(x)
			return d.Rounded(k, [...]ref.Real{fraction, whole}[i]).SpecialIf(check.IsSpecial(x))
		}
	}
	return withSecond(lanewise("", k, []kind{k}, part(0)).DrawFrom(engine.Quarters), "the whole part", k, part(1))
}

func fract(d device, k kind) *form { return splitting(d, k, k.Format().Fract) }

func modf(d device, k kind) *form { return splitting(d, k, ref.Modf) }

func frexp(d device, k kind) *form {
	f := lanewise("", k, []kind{k}, func(in []uint64) want {
		fraction, _ := ref.Frexp(value(k, in[0]))
		return d.Rounded(k, fraction).SpecialIf(check.IsSpecial(value(k, in[0])))
	})
	return withSecond(f, "the exponent", cltype.Int, func(in []uint64) want {
		_, exp := ref.Frexp(value(k, in[0]))
		return check.Bits(uint64(exp)).SpecialIf(check.IsSpecial(value(k, in[0])))
	})
}

func sincos(d device, k kind) *form {
	cos := engine.LookupMath("cos").Form(d, k)
	sin := engine.LookupMath("sin").Form(d, k)
	sin.Costly = true
	return withSecond(sin, "the cosine", k, func(in []uint64) want { return cos.Want(in, 0) })
}

func lgammaR(d device, k kind) *form {
	lgamma := engine.LookupMath("lgamma").Form(d, k)
	lgamma.Costly = true
	return withSecond(lgamma, "the sign", cltype.Int, func(in []uint64) want {
		x := value(k, in[0])
		if !check.IsFinite(x) {
			return check.Anything()
		}
		_, sign := ref.LgammaR(x)
		return check.Bits(uint64(sign)).SpecialIf(sign == 0)
	})
}

// remquo may store more of the quotient than the seven bits that it must.
func remquo(d device, k kind) *form {
	return withSecond(engine.LookupMath("remainder").Form(d, k), "the quotient", cltype.Int, func(in []uint64) want {
		x, y := value(k, in[0]), value(k, in[1])
		rest, quotient := ref.Remquo(x, y)
		w := check.Bits(uint64(quotient)).SpecialIf(check.IsSpecial(x) || check.IsSpecial(y))
		if rest.IsNaN() {
			return w
		}
		sign := lo.Ternary[int64](math.Signbit(x) != math.Signbit(y), -1, 1)
		w.Or = &check.Alternative{Text: "more bits of it", Accepts: func(got uint64) bool {
			size := sign * cltype.Int.Signed(got)
			return size >= 0 && size%128 == sign*int64(quotient)
		}}
		return w
	})
}
