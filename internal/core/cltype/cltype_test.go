package cltype

import (
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/oclutest/oclutest/utest/cl"
)

func TestWhatEachToleranceAccepts(t *testing.T) {
	nan, inf, minusZero := float32(math.NaN()), float32(math.Inf(1)), float32(math.Copysign(0, -1))
	for _, c := range []struct {
		rule      Tolerance
		got, want float32
		accepted  bool
	}{
		{Tolerance{}, minusZero, 0, false},
		{Tolerance{}, -nan, nan, true},
		{Tolerance{Absolute, 0.1}, 1.05, 1, true},
		{Tolerance{Absolute, 0.1}, 1000, 1, false},
		{Tolerance{Absolute, 1e300}, 1, nan, false},
		{Tolerance{Absolute, 1e300}, nan, 1, false},
		{Tolerance{ULP, 1e30}, math.MaxFloat32, inf, false},
		{Tolerance{ULP, 2}, 1.5 + 0x2p-23, 1.5, true},
		{Tolerance{ULP, 2}, 1.5 + 0x3p-23, 1.5, false},
	} {
		if c.rule.Accepts(Float, uint64(math.Float32bits(c.got)), uint64(math.Float32bits(c.want))) != c.accepted {
			t.Errorf("%v for %v%v: accepted is not %v", c.got, c.want, c.rule, c.accepted)
		}
	}
}

func TestAroundFindsTheEdgesOfATolerance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, bound := rapid.Int16().Draw(t, "want"), rapid.IntRange(0, 70000).Draw(t, "bound")
		rule, bits := Tolerance{Absolute, float64(bound)}, uint64(uint16(want))
		got := Around(Short, bits, func(v uint64) bool { return rule.Accepts(Short, v, bits) })
		if int(int16(got.Low)) != max(int(want)-bound, math.MinInt16) || int(int16(got.High)) != min(int(want)+bound, math.MaxInt16) {
			t.Fatalf("%d to %d", int16(got.Low), int16(got.High))
		}
	})
}

func TestALayoutLeavesOutPaddingAndRefusesWhatADeviceWouldMisread(t *testing.T) {
	l, err := LayoutOf(reflect.TypeFor[struct {
		A int32
		_ [12]byte
		V cl.Vec3[float32]
	}]())
	if err != nil || l.Size != 32 || len(l.Lanes) != 4 || l.Lanes[3] != (Lane{Float, 24, ".V[2]"}) {
		t.Errorf("%+v, %v", l, err)
	}
	for _, refused := range []reflect.Type{reflect.TypeFor[int](), reflect.TypeFor[*int32](), reflect.TypeFor[struct {
		A int32
		V cl.Vec4[float32]
	}]()} {
		if _, err := LayoutOf(refused); err == nil {
			t.Errorf("%v has a layout", refused)
		}
	}
}
