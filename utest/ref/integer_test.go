package ref

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"golang.org/x/exp/constraints"
	"pgregory.net/rapid"
)

func bigInt[T constraints.Integer](x T) *big.Int {
	if x < 0 {
		return big.NewInt(int64(x))
	}
	return new(big.Int).SetUint64(uint64(x))
}

func clamped[T constraints.Integer](x *big.Int) *big.Int {
	if low := bigInt(MinOf[T]()); x.Cmp(low) < 0 {
		return low
	}
	if high := bigInt(MaxOf[T]()); x.Cmp(high) > 0 {
		return high
	}
	return x
}

// integers favours the neighbourhood of each power of two, where carries and saturation begin.
func integers[T constraints.Integer]() *rapid.Generator[T] {
	return rapid.Custom(func(t *rapid.T) T {
		return T(rapid.Int64Range(-1, 1).Draw(t, "sign"))<<rapid.IntRange(0, BitSize[T]()-1).Draw(t, "shift") +
			T(rapid.OneOf(rapid.Int64Range(-2, 2), rapid.Int64()).Draw(t, "offset"))
	})
}

func agreesWithBig[T, U constraints.Integer](size uint) func(*rapid.T) {
	z := func() *big.Int { return new(big.Int) }
	modulus := z().Lsh(big.NewInt(1), size)
	wrapped := func(x *big.Int) *big.Int { return bigInt(T(z().Mod(x, modulus).Uint64())) }
	binary := func(x *big.Int) string { return z().Add(z().Mod(x, modulus), modulus).Text(2)[1:] }
	return func(t *rapid.T) {
		for range 20 {
			x, y, w := integers[T]().Draw(t, "x"), integers[T]().Draw(t, "y"), integers[T]().Draw(t, "w")
			a, b, c := bigInt(x), bigInt(y), bigInt(w)
			total, gap, full, digits := z().Add(a, b), z().Sub(a, b), z().Mul(a, b), binary(a)
			turn := z().Mod(b, bigInt(size)).Int64()
			rotated, _ := z().SetString(digits[turn:]+digits[:turn], 2)
			for name, both := range map[string][2]*big.Int{
				"Abs":      {bigInt(Abs[T, U](x)), z().Abs(a)},
				"AbsDiff":  {bigInt(AbsDiff[T, U](x, y)), z().Abs(gap)},
				"AddSat":   {bigInt(AddSat(x, y)), clamped[T](total)},
				"SubSat":   {bigInt(SubSat(x, y)), clamped[T](gap)},
				"Hadd":     {bigInt(Hadd(x, y)), z().Rsh(total, 1)},
				"Rhadd":    {bigInt(Rhadd(x, y)), z().Rsh(z().Add(total, big.NewInt(1)), 1)},
				"MulHi":    {bigInt(MulHi(x, y)), z().Rsh(full, size)},
				"MadHi":    {bigInt(MadHi(x, y, w)), wrapped(z().Add(z().Rsh(full, size), c))},
				"MadSat":   {bigInt(MadSat(x, y, w)), clamped[T](z().Add(full, c))},
				"Rotate":   {bigInt(Rotate(x, y)), wrapped(rotated)},
				"Clz":      {bigInt(Clz(x)), bigInt(len(digits) - len(strings.TrimLeft(digits, "0")))},
				"Ctz":      {bigInt(Ctz(x)), bigInt(len(digits) - len(strings.TrimRight(digits, "0")))},
				"Popcount": {bigInt(Popcount(x)), bigInt(strings.Count(digits, "1"))},
				"to int8":  {bigInt(Saturate[int8](x)), clamped[int8](a)},
				"to int64": {bigInt(Saturate[int64](x)), clamped[int64](a)},
				"to U":     {bigInt(Saturate[U](x)), clamped[U](a)},
				"MaxOf":    {z().Sub(bigInt(MaxOf[T]()), bigInt(MinOf[T]())), z().Sub(modulus, big.NewInt(1))},
			} {
				if both[0].Cmp(both[1]) != 0 {
					t.Fatalf("%s of %d, %d, %d: got %v, want %v", name, x, y, w, both[0], both[1])
				}
			}

			value := float64(x) + float64(rapid.IntRange(-6, 6).Draw(t, "quarters"))/4
			mode := Rounding(rapid.IntRange(0, 3).Draw(t, "mode"))
			// Beside 2⁷⁰, a number of 71 bits has no room for a fraction.
			offset := big.NewFloat(math.Copysign(0x1p70, value))
			rounded := new(big.Float).SetPrec(71).SetMode(bigModes[mode]).Add(big.NewFloat(value), offset)
			whole, _ := rounded.Sub(rounded, offset).Int(nil)
			got, inRange := ToInt[T](value, mode)
			if want := clamped[T](whole); bigInt(got).Cmp(want) != 0 || inRange != (want.Cmp(whole) == 0) {
				t.Fatalf("ToInt(%x, %d) = %d, %t; it rounds to %v", value, mode, got, inRange, whole)
			}
		}
	}
}

func TestIntegerReferencesAgreeWithBig(t *testing.T) {
	for name, property := range map[string]func(*rapid.T){
		"int8": agreesWithBig[int8, uint8](8), "uint8": agreesWithBig[uint8, uint8](8),
		"int16": agreesWithBig[int16, uint16](16), "uint16": agreesWithBig[uint16, uint16](16),
		"int32": agreesWithBig[int32, uint32](32), "uint32": agreesWithBig[uint32, uint32](32),
		"int64": agreesWithBig[int64, uint64](64), "uint64": agreesWithBig[uint64, uint64](64),
	} {
		t.Run(name, rapid.MakeCheck(property))
	}
}

func TestNarrowOperandsKeepTheirSign(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		operand := rapid.Int32Range(-1<<23, 1<<23-1)
		x, y, z := operand.Draw(t, "x"), operand.Draw(t, "y"), rapid.Int32().Draw(t, "z")
		if got, want := Mad24(x^0x55<<24, y, z), int32(int64(x)*int64(y)+int64(z)); got != want {
			t.Fatalf("signed Mad24: got %d, want %d", got, want)
		}
		if got, want := Mul24(uint32(x), uint32(y)), uint32(x&0xffffff)*uint32(y&0xffffff); got != want {
			t.Fatalf("unsigned Mul24: got %d, want %d", got, want)
		}
		if got, want := Upsample[int32, uint32, int64](z, uint32(x)), int64(z)*(1<<32)+int64(uint32(x)); got != want {
			t.Fatalf("Upsample: got %d, want %d", got, want)
		}
	})
}
