package legacy

import (
	"math"
	"testing"
)

func TestTheEdgesOfCsFunctions(t *testing.T) {
	var infinite, positive bool
	var whole float64
	for what, holds := range map[string]bool{
		"the ULP of 1":                 ULP(-1.5) == 0x1p-23,
		"the ULP of 0":                 ULP(0) == 0x1p-149,
		"fabs of -0":                   !math.Signbit(Abs(math.Copysign(0, -1))),
		"fmax of a NaN":                Fmax(math.NaN(), 1) == 1 && Fmax(1, math.NaN()) == 1,
		"modf of an infinity":          Modf(math.Inf(-1), &whole) == 0 && math.IsInf(whole, -1),
		"fmaf rounds once":             Fmaf(1+0x1p-12, 1+0x1p-12, 0x1p-80) == 1+0x1p-11+0x1p-23,
		"a half's infinity":            HalfToFloat(0xfc00, &infinite, &positive) == 0xff800000 && infinite && !positive,
		"an aligned block":             Address(Aligned(4096, 10))%4096 == 0 && len(Aligned(64, 10)) == 10,
		"a string ends at a zero":      GoString([]int8{'a', 0, 'b'}) == "a",
		"output of the formats":        consistsOf("a 1\n5%\na -2\n", []string{"a %d\n", "%v2hd%%\n"}),
		"output of another format":     !consistsOf("b 1\n", []string{"a %d\n"}),
		"a conversion left as it is":   !consistsOf("a %d\n", []string{"a %d\n"}),
		"no output":                    !consistsOf("", []string{"a %d\n"}) && consistsOf("", []string{""}),
		"traits":                       IsSigned[float32]() && !IsSigned[uint8]() && IsInteger[int64]() && !IsInteger[float64](),
		"an end is not the last place": !Same([]int{1}, []int{1}[1:]),
	} {
		if !holds {
			t.Error(what)
		}
	}
}
