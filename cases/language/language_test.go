package language

import (
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/testenv/plant"
)

func TestEachKindOfCaseNoticesAPlantedFault(t *testing.T) {
	bugs := map[string]plant.Bug{
		"language/barrier/in_loop":           plant.Define("barrier(flags)"),
		"language/untaken/return_in_loop":    plant.Define("barrier(flags)"),
		"language/extremes/many_options":     plant.Replace("GENERATOR_296", "GENERATOR_295"),
		"language/random/barrier/00":         plant.Define("barrier(flags)"),
		"language/random/control_flow/00":    plant.Define("continue break"),
		"language/layout/packed":             plant.Define("packed unused"),
		"language/combination/float":         plant.Define("fma(x, y, z) ((x) * (y) + (z))"),
		"language/aliasing/load_after_store": plant.Replace("uint *p,", "uint *restrict p,"),
		"language/async_copy/strided/int":    plant.Replace("from, COUNT, SCATTER,", "from, COUNT, 1,"),
		"language/conversion/ulong/float":    plant.Replace("= in[ID];", "= (double)in[ID];"),
	}
	plant.Check(t, lo.MapValues(bugs, func(bug plant.Bug, name string) plant.Fault { return plant.Fault{Case: name, Bug: bug} }))
}

func TestALayoutMayHaveMorePaddingButNotLess(t *testing.T) {
	plain := structOf(scalar(cltype.Char), vector(cltype.Int, 3), array(2, scalar(cltype.Short)))
	for _, c := range []struct {
		s       shape
		size    int
		offsets []int
		problem string
	}{
		{plain, 48, []int{0, 16, 32, 34}, ""},
		{plain, 64, []int{0, 32, 50, 52}, ""},
		{plain, 48, []int{0, 4, 32, 34}, ".b is not aligned"},
		{plain, 32, []int{0, 16, 28, 30}, ".c[0] does not come after"},
		{plain, 48, []int{0, 16, 32, 36}, ".c[1] has padding"},
		{plain, 36, []int{0, 16, 32, 34}, "the size"},
		{packed(plain), 21, []int{0, 1, 17, 19}, ""},
		{packed(plain), 24, []int{0, 1, 17, 19}, "the size"},
	} {
		if got := c.s.judge(c.size, c.offsets); !strings.HasPrefix(got, c.problem) || (got == "") != (c.problem == "") {
			t.Errorf("%s, %d bytes, at %v: got %q, want %q", c.s.specifier, c.size, c.offsets, got, c.problem)
		}
	}
}

func TestSelectorsFollowTheSpecification(t *testing.T) {
	for _, c := range []struct {
		width    int
		selector string
		want     []int
	}{
		{4, "wzyx", []int{3, 2, 1, 0}}, {8, "even.hi", []int{4, 6}}, {8, "odd.lo", []int{1, 3}},
		{3, "even", []int{0, 2}}, {16, "SaF", []int{10, 15}},
	} {
		if got := selected(c.width, c.selector); !slices.Equal(got, c.want) {
			t.Errorf("width %d, .%s: got %v, want %v", c.width, c.selector, got, c.want)
		}
	}
}
