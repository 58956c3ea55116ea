package atomics

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oclutest/oclutest/cases/internal/plant"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/testenv/clitest"
	"github.com/oclutest/oclutest/kernels"
)

func TestMain(m *testing.M) { clitest.Main(m, kernels.FS) }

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
	plant.Try(t, "atomics/legacy.cl", []plant.Fault{
		{Name: "none", Case: "builtin/atomic_add/int", Output: `SUCCESS`},
		{
			Name: "an update is lost", Code: "#undef atomic_add\n#define atomic_add(p, x) atomic_sub(p, " + once + " ? 0 : -(x))",
			Case: "builtin/atomic_add/int", Output: `FAILED.*\[global\].*an update was lost.*\[local\]`,
		},
		{
			Name: "an unused update is lost", Code: "#undef atomic_inc\n#define atomic_inc(p) atomic_add(p, form != DISCARDED || j != 77)",
			Case: "builtin/atomic_inc/int", Output: `FAILED.*results unused`,
		},
	}...)
	plant.Try(t, "atomics/flag.cl", []plant.Fault{
		{Name: "none with flags", Case: "builtin/atomic_flag_clear/atomic_flag", Output: `SUCCESS`},
		{
			Name: "a flag has two winners", Case: "builtin/atomic_flag_test_and_set/atomic_flag", Output: `FAILED.*winners`,
			Code: "#undef atomic_flag_test_and_set\n#define atomic_flag_test_and_set(p) " +
				"(atomic_flag_test_and_set_explicit(p, memory_order_seq_cst) && (mine != 9 || turn != 3))",
		},
	}...)
}
