// Package printf holds the cases of printf in kernels.
package printf

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// An element is a scalar type of OpenCL C. Of an integer, the conversion decides the signedness.
type element struct {
	cltype.Kind
	scalar, vector string // its length modifiers
}

var (
	char   = element{Kind: cltype.Char, scalar: "hh", vector: "hh"}
	short  = element{Kind: cltype.Short, scalar: "h", vector: "h"}
	word   = element{Kind: cltype.Int, vector: "hl"}
	long   = element{Kind: cltype.Long, scalar: "l", vector: "l"}
	half   = element{Kind: cltype.Half, vector: "h"}
	float  = element{Kind: cltype.Float, vector: "hl"}
	double = element{Kind: cltype.Double, vector: "l"}
)

var verbNames = map[byte]string{
	'd': "decimal", 'i': "integer", 'u': "unsigned", 'o': "octal", 'x': "hex", 'X': "upper_hex", 'f': "fixed",
	'F': "upper_fixed", 'e': "exponent", 'E': "upper_exponent", 'g': "general", 'G': "upper_general", 'a': "hex_float",
	'A': "upper_hex_float",
}

// A style is the flags, width and precision of a conversion.
type style struct {
	name             string
	flags            string
	width, precision int
}

var (
	plain     = style{"plain", "", 0, -1}
	width     = style{"width", "", 14, -1}
	left      = style{"left", "-", 14, -1}
	zeros     = style{"zeros", "0", 14, -1}
	plus      = style{"plus", "+", 0, -1}
	precise   = style{"precision", "", 0, 3}
	alternate = style{"alternate", "#", 0, -1}

	few = []style{plain, zeros, precise}
	all = []style{
		plain, width, left, zeros, plus, precise, alternate,
		{"narrow", "", 2, -1},
		{"space", " ", 0, -1},
		{"precision_0", "", 0, 0},
		{"precision_8", "", 0, 8},
		{"left_over_zeros", "0-", 14, -1},
		{"plus_over_space", " +0", 14, 4},
		{"alternate_zeros", "#0", 14, -1},
		{"alternate_precision_0", "#", 0, 0},
	}
)

type statement struct {
	part string
	conversion
}

// scalars crosses conversions with styles, but for those that the specification leaves undefined.
func (e element) scalars(verbs string, styles ...style) (list []statement) {
	for _, verb := range []byte(verbs) {
		for _, s := range styles {
			if !strings.Contains(s.flags, "#") || !strings.ContainsRune("diu", rune(verb)) {
				list = append(list, statement{
					verbNames[verb] + "/" + s.name, conversion{s.flags, s.width, s.precision, 0, e.scalar, verb},
				})
			}
		}
	}
	return list
}

// vectors prints each width plainly, and four lanes in some styles, which apply to every lane.
func (e element) vectors() (list []statement) {
	verbs := lo.Ternary(e.IsFloat(), "fe", "dx")
	for _, lanes := range cltype.VectorWidths {
		list = append(list, statement{fmt.Sprint(lanes), conversion{"", 0, -1, lanes, e.vector, verbs[0]}})
	}
	for _, s := range append(e.scalars(verbs[:1], left, plus, precise), e.scalars(verbs[1:], alternate)...) {
		s.lanes, s.length = 4, e.vector
		list = append(list, s)
	}
	return list
}

// A sweep is a kernel that prints each of some values with each of some statements.
type sweep struct {
	name       string
	element    element
	values     func(element, *rand.Rand) []uint64
	statements func(element) []statement
}

func scalars(verbs string, styles ...style) func(element) []statement {
	return func(e element) []statement { return e.scalars(verbs, styles...) }
}

// everyStyle tries some verbs in all styles, and a variant of theirs in a few.
func everyStyle(verbs, variant string) func(element) []statement {
	return func(e element) []statement {
		return append(e.scalars(verbs, all...), e.scalars(variant, plain, alternate)...)
	}
}

var sweeps = []sweep{
	{"int", word, integers, everyStyle("d", "i")},
	{"uint", word, integers, everyStyle("uox", "X")},
	{"char", char, integers, scalars("duox", plain, zeros)},
	{"short", short, integers, scalars("duox", plain, zeros)},
	{"long", long, integers, scalars("duox", plain, zeros)},
	{"fixed", float, moderate, everyStyle("f", "F")},
	{"exponent", float, wide, everyStyle("e", "E")},
	{"general", float, wide, everyStyle("g", "G")},
	{"general_carry", float, carrying, scalars("gG", plain, zeros, precise)},
	{"hex_float", float, wide, scalars("aA", plain, left, plus, precise)},
	{"not_finite", float, notFinite, scalars("fFeGa", plain, plus, zeros)},
	{"double", double, wide, scalars("ega", plain, style{"precision_12", "", 0, 12})},
	{"double_fixed", double, moderate, scalars("f", few...)},
	{"vector/char", char, integers, element.vectors},
	{"vector/short", short, integers, element.vectors},
	{"vector/int", word, integers, element.vectors},
	{"vector/long", long, integers, element.vectors},
	{"vector/half", half, moderate, element.vectors},
	{"vector/float", float, moderate, element.vectors},
	{"vector/double", double, moderate, element.vectors},
}

// The embedded profile promises a buffer of only 1 KB for the output, and no long.
var fullProfile = utest.Condition("the full profile", func(c *cl.Caps) bool { return !c.Embedded })

func init() { utest.RegisterLazily(registerSweep, "language/printf") }

func registerSweep() {
	for _, s := range sweeps {
		utest.Register("language/printf/"+s.name, s.run, utest.Group("language/printf"),
			utest.Needs(utest.CVersion(1, 2), fullProfile), utest.Needs(utest.Type(s.element.String())))
	}
}

const randomValues = 16

func integers(e element, rng *rand.Rand) []uint64 {
	top := uint64(1) << (8*e.Size() - 1)
	values := []uint64{0, 1, 7, 8, 10, 42, 100, top - 1, top, top + 1, math.MaxUint64 - 41, math.MaxUint64}
	for range randomValues {
		values = append(values, uint64(int64(rng.Uint64())>>(64-1-rng.IntN(8*e.Size()))))
	}
	return values
}

// moderate returns values of which %f prints no more digits than a double has.
func moderate(e element, rng *rand.Rand) []uint64 {
	// Among them are ties, values that carry into another digit, and those where %g changes its style.
	values := []float64{
		0, math.Copysign(0, -1), 1, -1, 0.5, 2.5, -0.1, 0.0625, 0.75, 1.0 / 3, 9.9999995, 99.9996, 100, 1234.5678, 0.0001,
		0.00012345, -65504,
	}
	spread := 12
	if e.Size() > 2 {
		values, spread = append(values, 0.00001, 0.000099999997, 1e-7, 100000, 999999.4, 1e6, 1234567.891), 24
	}
	for range randomValues {
		values = append(values, math.Ldexp(float64(1-2*rng.IntN(2))*(1+float64(rng.Float64())), rng.IntN(2*spread)-spread))
	}
	return e.bits(values...)
}

func wide(e element, rng *rand.Rand) []uint64 {
	return append(moderate(e, rng), e.bits(1e10, -1e30, 1e-30, e.Format().Max()/3, e.Format().MinNormal())...)
}

// carrying returns values that %g rounds up into its other style. With the # flag, the C library under most drivers
// misprints them, so that they have a sweep without it.
func carrying(e element, _ *rand.Rand) []uint64 {
	return e.bits(999999.5, 999999.75, -999.75, 0.000099999997)
}

func notFinite(e element, _ *rand.Rand) []uint64 {
	return e.bits(math.Inf(1), math.Inf(-1), math.NaN())
}

func (e element) bits(values ...float64) []uint64 {
	return lo.Map(values, func(x float64, _ int) uint64 { return e.Format().Bits(x) })
}
