package batch

import (
	"reflect"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

func layoutOf[E any]() *cltype.Layout { return utest.Must(cltype.LayoutOf(reflect.TypeFor[E]())) }

// KindOf returns the type of the first scalar in E.
func KindOf[E any]() cltype.Kind { return layoutOf[E]().Lanes[0].Kind }

// Values draws n elements. About one scalar in eight is an edge value of its type.
func Values[E any](t *utest.T, n int) []E {
	values, layout, rng := make([]E, n), layoutOf[E](), t.Rand()
	data := utest.View[byte](values)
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
			lane.Kind.Store(data[i*layout.Size+lane.Offset:], bits)
		}
	}
	return values
}

// Words draws n values of 32 random bits. They are nearly always distinct, so one in the wrong place shows.
func Words(t *utest.T, n int) []uint32 {
	return lo.Times(n, func(int) uint32 { return t.Rand().Uint32() })
}

// Fold is FOLD of language/shapes.cl: a running hash, which depends on each value and on their order.
func Fold(hash uint32, values ...uint32) uint32 {
	for _, v := range values {
		hash = hash*31 + v
	}
	return hash
}

// Requirements returns what a device needs in order to have these types.
func Requirements(kinds ...cltype.Kind) (needs []utest.Requirement) {
	for _, k := range kinds {
		switch k {
		case cltype.Long, cltype.Ulong:
			needs = append(needs, utest.Int64)
		case cltype.Half:
			needs = append(needs, utest.FP16)
		case cltype.Double:
			needs = append(needs, utest.FP64)
		}
	}
	return needs
}

// Guard wraps source text so that a device without one of its types never sees it.
func Guard(text string, kinds ...cltype.Kind) string {
	macros := map[cltype.Kind]string{
		cltype.Long: "HAS_LONG", cltype.Ulong: "HAS_LONG", cltype.Half: "cl_khr_fp16", cltype.Double: "HAS_DOUBLE",
	}
	for _, macro := range lo.Uniq(lo.Map(kinds, func(k cltype.Kind, _ int) string { return macros[k] })) {
		if macro != "" {
			text = "#ifdef " + macro + "\n" + text + "#endif\n"
		}
	}
	return text
}

// IEEE requires what the full profile does of float: rounding to nearest, infinities and NaN.
var IEEE = utest.Condition("the full profile's floating point", func(c *cl.Caps) bool { return !c.Embedded })
