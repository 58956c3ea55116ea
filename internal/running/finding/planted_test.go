package finding_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	_ "github.com/oclutest/oclutest/cases"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/running/finding"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
)

func TestEachPlantedBuiltInIsOneFinding(t *testing.T) {
	session := pocl.Session(t, kernels.FS)
	run := func(macro string, names ...string) []*result.Result {
		return lo.Map(names, func(name string, _ int) *result.Result { return new(plant.Run(session, name, plant.Define(macro))) })
	}
	floats := run("fdim(x, y) fmax(x, y)", "builtin/fdim/float", "builtin/fdim/double")
	integers := run("mul24(x, y) (x + y)", "builtin/mul24/int", "builtin/mul24/uint")

	for want, results := range map[string][]*result.Result{
		"fdim-wrong-value: fdim is wrong on double and float":                                                    floats,
		"mul24-wrong-value: mul24 is wrong on int and uint":                                                      integers,
		"fdim-wrong-value: fdim is wrong on double and float; mul24-wrong-value: mul24 is wrong on int and uint": slices.Concat(floats, integers),
	} {
		got := lo.Map(finding.Group(results, seenOn{}), func(f result.Finding, _ int) string { return f.ID + ": " + f.Title })
		slices.Sort(got)
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q\nwant %q", got, want)
		}
	}
}

func TestAWrongSignOfZeroHidesNoWrongValueInItsPart(t *testing.T) {
	// The scalar keeps the sign of a zero, and the vectors that of an infinity.
	fault := plant.Define("fabs(x) ((sizeof(x) == 4 ? (x) == 0 : isinf(x)) ? (x) : copysign(x, (__typeof__(x))1))")
	r := plant.Run(pocl.Session(t, kernels.FS), "builtin/fabs/float", fault)
	special := r.FailuresIn("special")
	if len(special) != 1 || special[0].Kind != result.WrongValue || special[0].IsTrivial() {
		t.Errorf("got %v", special)
	}
}
