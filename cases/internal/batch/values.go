package batch

import (
	"math"
	"reflect"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

func layoutOf[E any]() *cltype.Layout { return utest.Must(cltype.LayoutOf(reflect.TypeFor[E]())) }

// KindOf returns the type of the first scalar in E.
func KindOf[E any]() cltype.Kind { return layoutOf[E]().Lanes[0].Kind }

// Arithmetic describes the device, under the build options of the run and of the current kernel.
func Arithmetic(t *utest.T) check.Arithmetic { return check.ArithmeticOf(t.Caps(), t.BuildOptions()) }

// RequireNonFinite skips a case of NaN or infinities under finite-only maths.
func RequireNonFinite(t *utest.T) {
	if Arithmetic(t).Finite {
		t.Skipf(check.AllExcluded)
	}
}

// RequireSafeMaths skips a case whose results are integers that depend on how each floating-point operation is rounded.
func RequireSafeMaths(t *utest.T) {
	if a := Arithmetic(t); a.Unsafe || a.MadEnable {
		t.Skipf("needs arithmetic that the build options do not relax")
	}
}

// Admitted returns x, or a finite number for a value that the build options rule out.
func Admitted(a check.Arithmetic, x float64) float64 {
	return math.Float64frombits(a.Admit(cltype.Double, math.Float64bits(x)))
}

// Values draws n elements. About one scalar in eight is an edge value of its type. None is a subnormal that
// the device may take for zero, or a value that the build options rule out.
func Values[E any](t *utest.T, n int) []E {
	values, layout, rng := make([]E, n), layoutOf[E](), t.Rand()
	data := utest.View[byte](values)
	arithmetic := Arithmetic(t)
	edges := map[cltype.Kind][]uint64{}
	for _, lane := range layout.Lanes {
		if edges[lane.Kind] == nil {
			edges[lane.Kind] = cltype.Edges(lane.Kind)
		}
		for i := range n {
			bits := cltype.Random(lane.Kind, rng)
			if choices := edges[lane.Kind]; rng.IntN(8) == 0 {
				bits = choices[rng.IntN(len(choices))]
			}
			if arithmetic.MayFlush(lane.Kind, bits) {
				bits |= lane.Kind.Format().Bits(lane.Kind.Format().MinNormal())
			}
			lane.Kind.Store(data[i*layout.Size+lane.Offset:], arithmetic.Admit(lane.Kind, bits))
		}
	}
	return values
}

// Words draws n values of 32 random bits. They are nearly always distinct, so one in the wrong place shows.
func Words(t *utest.T, n int) []uint32 {
	return lo.Times(n, func(int) uint32 { return t.Rand().Uint32() })
}

// Advance is the reference of the kernel in api/advance.cl.
func Advance(data []uint32, key uint32) {
	for i := range data {
		data[i] = Fold(data[i], key)
	}
}

// LargestType returns the size of the device's largest type.
func LargestType(t *utest.T) int { return cltype.Largest(t.Has(utest.Int64)).Size() }

// Fold is FOLD of language/shapes.cl: a running hash, which depends on each value and on their order.
func Fold(hash uint32, values ...uint32) uint32 {
	for _, v := range values {
		hash = hash*31 + v
	}
	return hash
}

// Requirements returns what a device needs in order to have these types.
func Requirements(kinds ...cltype.Kind) []utest.Requirement {
	return lo.Map(kinds, func(k cltype.Kind, _ int) utest.Requirement { return utest.Type(k.String()) })
}

// Guard wraps source text so that a device without one of its types never sees it.
func Guard(text string, kinds ...cltype.Kind) string {
	for _, feature := range lo.Uniq(lo.Map(kinds, func(k cltype.Kind, _ int) *cltype.Feature { return k.Feature() })) {
		if feature != nil {
			text = "#ifdef " + feature.Macro + "\n" + text + "#endif\n"
		}
	}
	return text
}

// IEEE requires what the full profile does of float: rounding to nearest, infinities and NaN.
var IEEE = utest.Condition("the full profile's floating point", func(c *cl.Caps) bool { return !c.Embedded })

// MathConstants returns the body of a case that checks the limits and the mathematical constants of a type.
func MathConstants[F float32 | float64](f ref.Format) func(*utest.T) {
	return func(t *utest.T) {
		inf := F(math.Inf(1))
		want := []F{
			F(f.Max()), inf, inf, F(math.NaN()), F(f.Max()), F(f.MinNormal()), F(f.Epsilon()),
			math.E, math.Log2E, math.Log10E, math.Ln2, math.Ln10, math.Pi, math.Pi / 2,
			math.Pi / 4, 1 / math.Pi, 2 / math.Pi, 2 / math.SqrtPi, math.Sqrt2, 1 / math.Sqrt2,
		}
		Check(t, Grid{Global: len(want)}, want)
	}
}

// SubGroups requires sub-groups, in any of the ways that a device may have them.
var SubGroups = utest.AnyOf(
	utest.Feature("__opencl_c_subgroups"), utest.Extension("cl_khr_subgroups"), utest.Extension("cl_intel_subgroups"),
)
