package atomics

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/testenv/plant"
)

// explained tries every order.
func explained(value, final uint64, updates []update) bool {
	for i, u := range updates {
		if u.found == value && explained(u.left, final, slices.Delete(slices.Clone(updates), i, i+1)) {
			return true
		}
	}
	return len(updates) == 0 && value == final
}

func TestAHistoryPassesExactlyIfSomeOrderExplainsIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	verdicts := map[bool]int{}
	for range 50000 {
		h := history{kind: cltype.Uint, initial: rng.Uint64N(3), final: rng.Uint64N(3)}
		for range rng.IntN(7) {
			h.updates = append(h.updates, update{found: rng.Uint64N(3), left: rng.Uint64N(3)})
		}
		want := explained(h.initial, h.final, h.updates)
		if err := h.check(false); (err == nil) != want {
			t.Fatalf("%+v: got %v, but that an order explains it is %v", h, err, want)
		}
		verdicts[want]++
	}
	if verdicts[true] < 1000 || verdicts[false] < 1000 {
		t.Errorf("too few of one verdict: %v", verdicts)
	}
}

func TestWrongAtomicsFail(t *testing.T) {
	// Each is wrong only under contention, in one call, so that the test does not depend on timing.
	const once = "(rounds > 1 && j == 77)"
	plant.Check(t, map[string]plant.Fault{
		"an update is lost": {
			Case: "builtin/atomic_add/int", Says: "[global]…an update was lost…[local]",
			Bug: plant.Define("atomic_add(p, x) atomic_sub(p, " + once + " ? 0 : -(x))"),
		},
		"an unused update is lost": {
			Case: "builtin/atomic_inc/int", Says: "results unused",
			Bug: plant.Define("atomic_inc(p) atomic_add(p, form != DISCARDED || j != 77)"),
		},
		"a flag has two winners": {
			Case: "builtin/atomic_flag_test_and_set/atomic_flag", Says: "winners",
			Bug: plant.Define("atomic_flag_test_and_set(p) " +
				"(atomic_flag_test_and_set_explicit(p, memory_order_seq_cst) && (mine != 9 || turn != 3))"),
		},
	})
}
