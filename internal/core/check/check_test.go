package check

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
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
		{Tolerance{Measure: Absolute, Bound: 0.1}, 1.05, 1, true},
		{Tolerance{Measure: Absolute, Bound: 0.1}, 1000, 1, false},
		{Tolerance{Measure: Absolute, Bound: 1e300}, 1, nan, false},
		{Tolerance{Measure: Absolute, Bound: 1e300}, nan, 1, false},
		{Tolerance{Measure: ULP, Bound: 1e30}, math.MaxFloat32, inf, false},
		{Tolerance{Measure: Absolute, Bound: 2}, inf, math.MaxFloat32, false},
		{Tolerance{Measure: ULP, Bound: 2}, 1.5 + 0x2p-23, 1.5, true},
		{Tolerance{Measure: ULP, Bound: 2}, 1.5 + 0x3p-23, 1.5, false},
		{Tolerance{Measure: Relative, Bound: 0.25}, -1250, -1000, true},
		{Tolerance{Measure: Relative, Bound: 0.25}, -749, -1000, false},
		{Tolerance{Measure: Relative, Bound: 0.25}, 1e-30, 0, false},
		{Tolerance{Measure: Relative, Bound: 0.25}, minusZero, 0, true},
		{Tolerance{Measure: Relative, Bound: 0.25}, math.MaxFloat32, inf, false},
		{Tolerance{Measure: Relative, Bound: 1e300}, nan, math.MaxFloat32, false},
		{Tolerance{Measure: Relative, Bound: 0.25, Floor: 1}, 1, 0, true},
		{Tolerance{Measure: Relative, Bound: 0.25, Floor: 1}, 1.5, 0, false},
		{Tolerance{Measure: Relative, Bound: 0.25, Floor: 1}, 125, 100, true},
		{Tolerance{Measure: Relative, Bound: 0.25, Floor: 1}, 126, 100, false},
	} {
		w := c.rule.Want(cltype.Float, uint64(math.Float32bits(c.want)))
		if w.Allows(cltype.Float, uint64(math.Float32bits(c.got))) != c.accepted {
			t.Errorf("%v for %v%v: accepted is not %v", c.got, c.want, c.rule, c.accepted)
		}
	}
}

func TestARelativeToleranceOfIntegersCountsWholeSteps(t *testing.T) {
	w := Tolerance{Measure: Relative, Bound: 0.1}.Want(cltype.Char, 0x100-25)
	for got, accepted := range map[uint64]bool{0x100 - 27: true, 0x100 - 28: false, 0x100 - 23: true, 0x100 - 22: false, w.Poison(cltype.Char): false} {
		if w.Allows(cltype.Char, got) != accepted {
			t.Errorf("%d for -25: accepted is not %v", int8(got), accepted)
		}
	}
}

func TestAnswersEndAtTheEdgesOfATolerance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, bound := rapid.Int16().Draw(t, "want"), rapid.IntRange(0, 70000).Draw(t, "bound")
		w := Tolerance{Measure: Absolute, Bound: float64(bound)}.Want(cltype.Short, uint64(uint16(want)))
		got := AnswersOf(cltype.Short, &w, func(v uint64) bool { return w.Allows(cltype.Short, v) }).Intervals[0]
		if int(int16(got.Low)) != max(int(want)-bound, math.MinInt16) || int(int16(got.High)) != min(int(want)+bound, math.MaxInt16) {
			t.Fatalf("%d to %d", int16(got.Low), int16(got.High))
		}
	})
}

func TestAnswersHoldAFlushedZeroAndNothingBetween(t *testing.T) {
	const k, subnormal = cltype.Float, 100
	w, flushing := Tolerance{}.Want(k, subnormal), Arithmetic{}.Flushing()
	answers := AnswersOf(k, &w, func(v uint64) bool { return flushing.Accepts(k, &w, v) })
	for bits, right := range map[uint64]bool{subnormal: true, 0: true, k.TopBit(): true, 1: false, subnormal + 1: false} {
		if answers.Hold(k, bits) != right {
			t.Errorf("%#x: held is not %v by %v", bits, right, answers)
		}
	}
}

func TestOnlyADeviceOrAnOptionWithoutSubnormalsFlushes(t *testing.T) {
	whole, lacking := &cl.Caps{Single: cl.FPDenorm | cl.FPInfNaN}, &cl.Caps{Single: cl.FPInfNaN}
	subnormal, normal := Tolerance{}.Want(cltype.Float, 1), Exactly(cltype.Float, 1)
	for name, c := range map[string]struct {
		Arithmetic
		flushes bool
	}{
		"with subnormals": {ArithmeticOf(whole, "-w"), false},
		"without them":    {ArithmeticOf(lacking, ""), true},
		"told to flush":   {ArithmeticOf(whole, "-w -cl-denorms-are-zero"), true},
	} {
		if c.Accepts(cltype.Float, &subnormal, 0) != c.flushes || c.Accepts(cltype.Float, &normal, 0) {
			t.Errorf("%s: a zero gets the wrong verdict", name)
		}
	}
}

func TestThePoisonIsBeyondTheTolerance(t *testing.T) {
	for _, k := range cltype.Kinds {
		for _, tolerance := range []Tolerance{{}, {Absolute, 1, 0}, {Absolute, 60, 0}, {ULP, 1e20, 0}, {Relative, 0.25, 1}} {
			for _, bits := range cltype.Edges(k) {
				if w := tolerance.Want(k, bits); w.Allows(k, w.Poison(k)) {
					t.Errorf("%v: the poison %#x passes for %s", k, w.Poison(k), w.Text(k))
				}
			}
		}
	}
}

func TestARangeOfIntegersIsExact(t *testing.T) {
	w := Between(cltype.Long, 1<<60, 1<<60)
	if !w.Allows(cltype.Long, 1<<60) || w.Allows(cltype.Long, 1<<60+1) || w.Allows(cltype.Long, 1<<60-1) {
		t.Error("a neighbour passes, or the value does not")
	}
}

func TestTheBestOfARangeBeyondLongIsInsideIt(t *testing.T) {
	w := Between(cltype.Ulong, 3<<62, math.Inf(1))
	if best := w.Best(cltype.Ulong); best != 3<<62 {
		t.Errorf("the best answer is %#x", best)
	}
}

func TestArithmeticOnAFloatsPoisonDoesNotPass(t *testing.T) {
	for _, w := range []Want{Exactly(cltype.Float, 1e6), Near(cltype.Float, ref.Exact(1), Unbounded, 0)} {
		if sum := w.Poison(cltype.Float) | cltype.Float.QuietBit(); !cltype.Float.IsNaN(sum) || w.Allows(cltype.Float, sum) {
			t.Errorf("%#x passes for %s", sum, w.Text(cltype.Float))
		}
	}
}

func TestFiniteMathsLeavesOnlyNaNAndInfinitiesUnchecked(t *testing.T) {
	caps := &cl.Caps{}
	usual, finite := ArithmeticOf(caps, ""), ArithmeticOf(caps, "-cl-finite-math-only")
	for _, k := range cltype.Floats {
		for _, bits := range cltype.Edges(k) {
			want, wrong := Tolerance{}.Want(k, bits), k.Format().Bits(-12.25)
			if usual.Accepts(k, &want, wrong) || finite.Accepts(k, &want, wrong) == k.IsFinite(bits) {
				t.Errorf("%v: a wrong answer for %s gets the wrong verdict", k, k.Text(bits))
			}
			admitted := finite.Admit(k, bits)
			if usual.Admit(k, bits) != bits || !k.IsFinite(admitted) || k.IsFinite(bits) && admitted != bits {
				t.Errorf("%v: %s is admitted as %s", k, k.Text(bits), k.Text(admitted))
			}
		}
		if one := Exactly(k, 1); finite.Accepts(k, &one, k.Infinity()) {
			t.Errorf("%v: an infinity passes for 1", k)
		}
	}
}

func TestOneWrongByteIsNotCalledUnwritten(t *testing.T) {
	for _, c := range []struct {
		kind        cltype.Kind
		wrong, want int
	}{{cltype.Uchar, 1, 0}, {cltype.Uchar, 2, 2}, {cltype.Uint, 1, 1}} {
		m, want := Mismatch{Total: 64}, Tolerance{}.Want(c.kind, 7)
		for range c.wrong {
			m.Count(c.kind, 205, &want, true)
		}
		if got := m.Failure().Unwritten; got != c.want {
			t.Errorf("of %d wrong values of %v, %d are unwritten; want %d", c.wrong, c.kind, got, c.want)
		}
	}
}
