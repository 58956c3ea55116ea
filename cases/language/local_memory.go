package language

import (
	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// groupSize is GROUP_SIZE of the kernels.
const groupSize = 48

func init() { utest.RegisterLazily(registerLocalMemory, "language") }

func registerLocalMemory() {
	p := batch.Language("local_memory")
	// The embedded profile promises only 1 KB.
	roomy := utest.Needs(utest.Condition("8 KB of local memory", func(c *cl.Caps) bool { return c.LocalMemory >= 8<<10 }))
	p.Case("declared_variables", func(t *utest.T) { mixedVariables(t) }, roomy)
	p.Case("arguments", func(t *utest.T) {
		// The second launch moves all but the first argument.
		for _, extra := range []int{1, 35} {
			mixedVariables(t, utest.Local[uint8](groupSize+extra), utest.Local[cl.Vec16[uint32]](groupSize),
				utest.Local[uint16](groupSize+extra), utest.Local[cl.Vec3[uint32]](groupSize))
		}
	}, roomy)
	p.Case("neighbouring_bytes", func(t *utest.T) { mirrored(t, batch.Values[uint8](t, 8*groupSize)) })
	p.Case("structs_in_two_dimensions", func(t *utest.T) { mirrored(t, batch.Words(t, 8*groupSize)) })
	p.Case("chosen_by_condition", func(t *utest.T) {
		mirrored(t, batch.Words(t, 8*groupSize), utest.Local[uint32](groupSize))
	})
	p.Case("groups_are_separate", func(t *utest.T) { mirrored(t, batch.Words(t, 256*groupSize)) })
	p.Case("nearly_all", nearlyAllLocalMemory, roomy)
}

// reverseEach reverses each run of size elements.
func reverseEach[E any](in []E, size int) []E {
	return lo.Times(len(in), func(i int) E { return in[i-i%size+size-1-i%size] })
}

func mirrored[E any](t *utest.T, in []E, locals ...any) {
	args := append([]any{batch.Input(t, in)}, locals...)
	batch.Check(t, batch.Grid{Global: len(in), Local: groupSize}, reverseEach(in, groupSize), args...)
}

func mixedVariables(t *utest.T, locals ...any) {
	in := batch.Words(t, 8*groupSize)
	want := lo.Map(reverseEach(in, groupSize), func(x uint32, id int) cl.Vec4[uint32] {
		return cl.Vec4[uint32]{x &^ 0xff00, ^in[id], 3, 0}
	})
	batch.Check(t, batch.Grid{Global: len(in), Local: groupSize}, want, append([]any{batch.Input(t, in)}, locals...)...)
}

func nearlyAllLocalMemory(t *utest.T) {
	// A driver may keep some for itself. The cap is for those that report all of the host's memory.
	const spare, most, groups = 1 << 10, 4 << 20, 4
	count := uint32(min(t.Caps().LocalMemory, most)-spare) / 4
	want := lo.Times(groups*groupSize, func(id int) (hash uint32) {
		for i := uint32(groupSize - 1 - id%groupSize); i < count; i += groupSize {
			hash = batch.Fold(hash, i*i+uint32(id/groupSize))
		}
		return hash
	})
	batch.Check(t, batch.Grid{Global: len(want), Local: groupSize}, want, utest.Local[uint32](int(count)), count)
}
