package progtest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/progtest/testfile"
	"github.com/oclutest/oclutest/utest/cl"
)

var ieee check.Arithmetic

func TestAnULPIsTheStepAwayFromZero(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, kind := range cltype.Floats {
		wants := cltype.Edges(kind)
		for range 5000 {
			wants = append(wants, cltype.Random(kind, rng))
		}
		one, none := rule{Strict, kind, testfile.Tolerance{Float: 1, ULP: true}}, rule{kind: kind}
		for _, want := range wants {
			if w := math.Abs(kind.Format().FromBits(want)); !(w < kind.Format().Max()) {
				continue
			}
			if !one.accepts(ieee, want+1, want) || one.accepts(ieee, want+2, want) || none.accepts(ieee, want+1, want) {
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
				if poison := r.poison(want); r.accepts(ieee, poison, want) || poison > kind.Mask() {
					t.Errorf("%v: the poison %#x passes for %s", kind, poison, kind.Text(want))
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
