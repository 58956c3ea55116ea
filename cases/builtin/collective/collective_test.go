package collective

import (
	"strings"
	"testing"

	"github.com/oclutest/oclutest/cases/internal/plant"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/registry"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS) }

// PoCL 3.1 has no sub-groups, so these tests bring their own. They are legal, and like no real driver's: three to a
// work-group, interleaved, with their lanes in reverse, and smaller than the largest size.
const emulation = `
#define ITEMS (uint)(get_local_size(0) * get_local_size(1) * get_local_size(2))
#define LINEAR (uint)(get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2)))
#define get_sub_group_size() (ITEMS / 3)
#define get_max_sub_group_size() 32u
#define get_sub_group_id() (LINEAR % 3)
#define get_sub_group_local_id() (ITEMS / 3 - 1 - LINEAR / 3)
int operand(global const int *xs, uint lane) {
  uint linear = (ITEMS / 3 - 1 - lane) * 3 + get_sub_group_id(), row = linear / get_local_size(0);
  return xs[16 * (get_group_id(0) * get_local_size(0) + linear % get_local_size(0) + get_global_size(0) * row)];
}
int greatest(global const int *xs, int best, uint end) {
  for (uint lane = 0; lane < end; lane++) best = max(best, operand(xs, lane));
  return best;
}
#undef sub_group_reduce_max
#undef sub_group_scan_inclusive_max
#undef sub_group_scan_exclusive_max
#undef sub_group_shuffle_xor
#define sub_group_reduce_max(x) greatest(xs, INT_MIN, size)
#define sub_group_scan_inclusive_max(x) greatest(xs, INT_MIN, lane + 1)
#define sub_group_scan_exclusive_max(x) greatest(xs, INT_MIN, lane)
#define sub_group_shuffle_xor(x, mask) ((lane ^ (mask)) < size ? operand(xs, lane ^ (mask)) : 12345)
`

func init() {
	fam := &family{
		scope: inSubGroup, needs: utest.Version(1, 0),
		functions: append(folds("sub_group", coreOperators[2:]), shuffles(move{"sub_group_shuffle_xor", "x", butterfly})...),
	}
	for _, f := range fam.functions {
		utest.Register("emulated/"+f.name, func(t *utest.T) { fam.check(t, cltype.Int, f) })
	}
}

func TestSubGroupsAreJudgedByTheirOwnLayout(t *testing.T) {
	wrong := func(right, wrong string) string { return strings.Replace(emulation, right, wrong, 1) }
	plant.Try(t, "collective/frame.h", []plant.Fault{
		{Name: "none", Code: emulation, Case: "emulated", Output: `(SUCCESS.*){4}`},
		{
			Name: "the identity is zero", Code: wrong("INT_MIN, size", "0, size"),
			Case: "emulated/sub_group_reduce_max", Output: `FAILED.*got +0\n.*x by lane: -`,
		},
		{
			Name: "two work-items have one lane", Code: wrong("1 - LINEAR / 3)", "1 - LINEAR / 6)"),
			Case: "emulated/sub_group_reduce_max", Output: `FAILED.*by the others' reports`,
		},
		{
			Name: "a mask is added", Code: wrong("operand(xs, lane ^ (mask))", "operand(xs, (lane + (mask)) % size)"),
			Case: "emulated/sub_group_shuffle_xor", Output: `FAILED.*\[literal\].*\[uniform\].*\[per_item\]`,
		},
		{
			Name: "one function does not build", Code: wrong("greatest(xs, INT_MIN, size)", "missing"),
			Case: "emulated", Output: `reduce_max\(\) +\[FAILED.*(SUCCESS.*){3}`,
		},
	}...)
}

func TestEveryAliasHasItsCase(t *testing.T) {
	if err := registry.Check(); err != nil {
		t.Error(err)
	}
}
