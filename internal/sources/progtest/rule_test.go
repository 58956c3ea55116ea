package progtest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
	"github.com/oclutest/oclutest/utest/cl"
)

var floatKinds = []cltype.Kind{cltype.Half, cltype.Float, cltype.Double}

func TestAnULPIsTheStepAwayFromZero(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, kind := range floatKinds {
		wants := cltype.Edges(kind)
		for range 5000 {
			wants = append(wants, cltype.Random(kind, rng))
		}
		one, none := rule{Strict, kind, testfile.Tolerance{Float: 1, ULP: true}}, rule{kind: kind}
		for _, want := range wants {
			if w := math.Abs(kind.Format().FromBits(want)); !(w < kind.Format().Max()) {
				continue
			}
			if !one.accepts(want+1, want) || one.accepts(want+2, want) || none.accepts(want+1, want) {
				t.Fatalf("%v: the bound is not one step from %s", kind, kind.Text(want))
			}
		}
	}
}

func TestThePoisonIsRefusedWhereAnyValueIs(t *testing.T) {
	for kind := range cltype.Double + 1 {
		tolerances := []testfile.Tolerance{{}, {Integer: 1}, {Integer: kind.TopBit() - 1}}
		if kind.IsFloat() {
			tolerances = []testfile.Tolerance{{}, {Float: 1e300}, {Float: 5, ULP: true}, {Float: 1 << 53, ULP: true}}
		}
		for _, tolerance := range tolerances {
			r := rule{Strict, kind, tolerance}
			for _, want := range cltype.Edges(kind) {
				if poison := r.poison(want); r.accepts(poison, want) || poison > kind.Mask() {
					t.Errorf("%v: the poison %#x passes for %s", kind, poison, r.text(want))
				}
			}
		}
	}
}

func TestASubnormalMayBeFlushedOnlyWhereTheDeviceLacksThem(t *testing.T) {
	s := session(t)
	caps := *s.Caps
	defer func() { *s.Caps = caps }()
	text := copyTest("float", "0", "1e-40", 4)
	expect(t, runOne(t, Strict, text), fail, "want")
	s.Caps.Single &^= cl.FPDenorm
	expect(t, runOne(t, Strict, text), pass)
	expect(t, runOne(t, Piglit, text), fail)
}
