package collective

import (
	"strings"
	"testing"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/testenv/plant"
	"github.com/oclutest/oclutest/internal/testenv/pocl"
	"github.com/oclutest/oclutest/kernels"
	"github.com/oclutest/oclutest/utest"
)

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

func miscompiled(right, wrong string) plant.Bug {
	return plant.Prelude(strings.Replace(emulation, right, wrong, 1))
}

func TestSubGroupsAreJudgedByTheirOwnLayout(t *testing.T) {
	sound := plant.Prelude(emulation)
	plant.Check(t, map[string]plant.Fault{
		"the identity is zero": {
			Case: "emulated/sub_group_reduce_max", Says: "x by lane: -…got   0\n",
			Sound: sound, Bug: miscompiled("INT_MIN, size", "0, size"),
		},
		"two work-items have one lane": {
			Case: "emulated/sub_group_reduce_max", Says: "by the others' reports",
			Sound: sound, Bug: miscompiled("1 - LINEAR / 3)", "1 - LINEAR / 6)"),
		},
		"a mask is added": {
			Case: "emulated/sub_group_shuffle_xor", Says: "[literal]…[uniform]…[per_item]",
			Sound: sound, Bug: miscompiled("operand(xs, lane ^ (mask))", "operand(xs, (lane + (mask)) % size)"),
		},
	})
}

func TestAWrongSizeDoesNotHideOtherFunctions(t *testing.T) {
	oversized := strings.NewReplacer("get_sub_group_size() (ITEMS / 3)", "get_sub_group_size() 32u", "INT_MIN, size", "INT_MIN, ITEMS / 3").Replace(emulation)
	plant.Check(t, map[string]plant.Fault{
		"the identity is zero": {
			Case: "emulated/sub_group_reduce_max", Says: "x by lane: -…got   0\n",
			Sound: plant.Prelude(oversized), Bug: plant.Prelude(strings.Replace(oversized, "INT_MIN, ITEMS", "0, ITEMS", 1)),
		},
	})
	if r := plant.Run(pocl.Session(t, kernels.FS), "emulated/sub_group_reduce_max", plant.Prelude(oversized)); r.Status != result.Pass {
		t.Errorf("got %v, want a pass: %s", r.Status, r.Message)
	}
}

func TestAFunctionThatDoesNotBuildFailsAlone(t *testing.T) {
	session, bug := pocl.Session(t, kernels.FS), miscompiled("greatest(xs, INT_MIN, size)", "missing")
	for function, want := range map[string]result.Status{
		"reduce_max": result.Fail, "scan_inclusive_max": result.Pass, "scan_exclusive_max": result.Pass, "shuffle_xor": result.Pass,
	} {
		if r := plant.Run(session, "emulated/sub_group_"+function, bug); r.Status != want {
			t.Errorf("%s: got %v, want %v: %s", function, r.Status, want, r.Message)
		}
	}
}
