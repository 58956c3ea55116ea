package batch

import (
	"errors"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A BranchModel gives a work-item's result. a and b start at its own values.
type BranchModel func(id uint32, a, b []int32) uint32

// BySigns returns the body of a case that checks a model under each kind of divergence.
func BySigns(model BranchModel) func(*utest.T) {
	return func(t *utest.T) {
		EachDivergence(t, func(id int, a, b []int32) uint32 { return model(uint32(id), a[id:], b[id:]) })
	}
}

// EachDivergence has the work-items all take one side of a branch, all the other, and split in several ways. Hardware
// that runs them in lockstep has other code for each.
func EachDivergence(t *utest.T, model func(id int, a, b []int32) uint32) {
	for _, pattern := range []struct {
		name     string
		negative func(id, operand int) bool
	}{
		{"none", func(_, _ int) bool { return false }},
		{"all", func(_, _ int) bool { return true }},
		{"runs", func(id, operand int) bool { return id>>(3+operand)&1 != 0 }},
		{"one", func(id, _ int) bool { return id%64 == 37 }},
		{"random", func(_, _ int) bool { return t.Rand().IntN(2) == 0 }},
	} {
		draw := func(operand int) []int32 {
			return lo.Times(Items+1, func(id int) int32 {
				return t.Rand().Int32() ^ lo.Ternary[int32](pattern.negative(id, operand), -1, 0)
			})
		}
		a, b := draw(0), draw(1)
		t.Part(pattern.name, func() {
			want := lo.Times(Items, func(id int) uint32 { return model(id, a, b) })
			Check(t, Standard, want, Input(t, a), Input(t, b))
		})
	}
}

// Irreducible registers a case whose program may be refused: "whether or not irreducible control flow is illegal is
// implementation defined". A program that builds must be right.
func Irreducible(name, kernel string, model BranchModel) {
	utest.Helper()
	const file = "compiler/irreducible"
	utest.Register(name, func(t *utest.T) {
		if _, err := utest.BuildProgram(t, utest.Source(t, file), ""); errors.Is(err, cl.BuildProgramFailure) {
			t.Logf("%v", err)
			t.Skipf("needs a compiler that accepts irreducible control flow")
		}
		utest.CreateKernelFromFile(t, file, kernel)
		BySigns(model)(t)
	}, utest.Group(file), usesKernel(file, kernel, "a compiler that accepts irreducible control flow"))
}
