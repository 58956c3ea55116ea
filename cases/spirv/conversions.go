package spirv

import (
	"math"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/cases/internal/spvasm"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/ref"
	"github.com/oclutest/oclutest/utest/spec"
)

// A mode is a value of the decoration FPRoundingMode.
type mode struct {
	name      string
	rounding  ref.Rounding
	toInteger func(float64) float64
}

var modes = [...]mode{
	{"RTE", ref.ToNearestEven, math.RoundToEven}, {"RTZ", ref.TowardZero, math.Trunc},
	{"RTP", ref.TowardPositive, math.Ceil}, {"RTN", ref.TowardNegative, math.Floor},
}

func registerConversions() {
	rounding := spec.Environment("_rounding_modes_for_conversions")
	for _, m := range modes {
		moduleCase{
			name: "rounding/" + strings.ToLower(m.name), checks: "conversions between float and int or uint follow the decoration FPRoundingMode " + m.name,
			files: []string{"rounding"}, rule: rounding, needs: needs(version10),
		}.register(m.check)
	}
	moduleCase{
		name: "rounding/double", checks: "OpFConvert from double to float follows each FPRoundingMode",
		files: []string{"rounding_double"}, rule: rounding, needs: needs(version10, utest.FP64),
	}.register(func(t *utest.T) {
		for _, m := range modes {
			t.IndependentPart(strings.ToLower(m.name), func() {
				m.build(t, "rounding_double")
				check(t, integers(t), 0, m.floatOfInt)
			})
		}
	})
	moduleCase{
		name: "saturation", checks: "conversions with the decoration SaturatedConversion, OpSatConvertSToU and OpSatConvertUToS clamp, and turn NaN into 0",
		files: []string{"saturation"}, rule: spec.Environment("_out_of_range_conversions"), needs: needs(version10),
	}.register(saturation)
	moduleCase{
		name: "decoration_group", checks: "conversions round and saturate by decorations that OpGroupDecorate gives them",
		files: []string{"decoration_group"}, rule: rounding, needs: needs(version10),
	}.register(func(t *utest.T) {
		build(t, spvasm.Text(t, "decoration_group"))
		check(t, anyFloats(t), 0, func(x uint32) uint32 {
			up := math.Ceil(asFloat(x))
			return clamp(up, math.MinInt32, math.MaxInt32) + clamp(up, 0, math.MaxUint32)
		})
	})
}

func asFloat(x uint32) float64 { return float64(math.Float32frombits(x)) }

func floatBits(x float64) uint32 { return math.Float32bits(float32(x)) }

// quarters returns floats with the fractions 0, ¼, ½ and ¾, from a least one on.
func quarters(least float64) func(*utest.T) []uint32 {
	return func(t *utest.T) []uint32 {
		return lo.Times(items, func(i int) uint32 {
			if i >= items/2 {
				i = t.Rand().IntN(1 << 22)
			}
			return floatBits(least + float64(float64(i)/4))
		})
	}
}

// integers returns words of every length and both signs. Those that need 25 or 26 bits are often ties as floats.
func integers(t *utest.T) []uint32 {
	words := []uint32{0, 127, 128, 255, 256, 32767, 32768, 1<<24 + 1, 1<<24 + 3, math.MaxInt32, 1 << 31, 0xffff7fff, 0xffff8000, math.MaxUint32}
	for i := 0; len(words) < items; i++ {
		x := t.Rand().Uint32() >> (i % 32)
		words = append(words, x, -x)
	}
	return words
}

// anyFloats returns normal floats in and beyond the range of each integer, and those that are not finite if the build
// options allow them.
func anyFloats(t *utest.T) (words []uint32) {
	arithmetic := batch.Arithmetic(t)
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, 0.5, -0.5, 127.5, 128, -128.5, -129, 65535.5, 65536, 1 << 31, -1 << 31, 1 << 32, 1e30} {
		words = append(words, floatBits(batch.Admitted(arithmetic, x)))
	}
	for i := 0; len(words) < items; i++ {
		x := math.Ldexp(1+t.Rand().Float64(), i%36)
		words = append(words, floatBits(x), floatBits(-x))
	}
	return words
}

func (m mode) build(t *utest.T, file string) {
	build(t, strings.ReplaceAll(spvasm.Text(t, file), "RTE", m.name))
}

func (m mode) floatOf(x float64) uint32 { return floatBits(ref.Float.Round(ref.Exact(x), m.rounding)) }

func (m mode) floatOfInt(x uint32) uint32 { return m.floatOf(float64(int32(x))) }

func (m mode) check(t *utest.T) {
	integerOf := func(x uint32) uint32 { return uint32(int64(m.toInteger(asFloat(x)))) }
	m.build(t, "rounding")
	checkChoices(t, []choice{
		{"float_to_int", quarters(-16), integerOf},
		{"float_to_uint", quarters(0), integerOf},
		{"int_to_float", integers, m.floatOfInt},
		{"uint_to_float", integers, func(x uint32) uint32 { return m.floatOf(float64(x)) }},
	})
}

// clamp returns the low 32 bits of the nearest integer in a range, toward zero.
func clamp(x, least, most float64) uint32 {
	if math.IsNaN(x) {
		return 0
	}
	return uint32(int64(min(max(x, least), most)))
}

func saturation(t *utest.T) {
	signed := func(x uint32) float64 { return float64(int32(x)) }
	unsigned := func(x uint32) float64 { return float64(x) }
	// The module widens a narrow result with zeros, so the mask is the width of the range.
	to := func(value func(uint32) float64, least, most float64) func(uint32) uint32 {
		return func(x uint32) uint32 { return clamp(value(x), least, most) & uint32(most-least) }
	}
	build(t, spvasm.Text(t, "saturation"))
	checkChoices(t, []choice{
		{"float_to_int", anyFloats, to(asFloat, math.MinInt32, math.MaxInt32)},
		{"float_to_uint", anyFloats, to(asFloat, 0, math.MaxUint32)},
		{"float_to_char", anyFloats, to(asFloat, math.MinInt8, math.MaxInt8)},
		{"float_to_ushort", anyFloats, to(asFloat, 0, math.MaxUint16)},
		{"int_to_short", integers, to(signed, math.MinInt16, math.MaxInt16)},
		{"uint_to_uchar", integers, to(unsigned, 0, math.MaxUint8)},
		{"int_to_uchar", integers, to(signed, 0, math.MaxUint8)},
		{"uint_to_short", integers, to(unsigned, math.MinInt16, math.MaxInt16)},
	})
}
