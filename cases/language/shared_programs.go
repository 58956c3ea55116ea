package language

import (
	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

func init() { utest.RegisterLazily(registerSharedPrograms, "language") }

// These have their kernels in the files of beignet's cases, whose builds they share.
func registerSharedPrograms() {
	batch.Irreducible("language/control_flow/switch_into_loop", "switch_into_loop", switchIntoLoop)

	floats := batch.Program{File: "compiler/floats"}
	floats.Variant("language/constants/double", "double_constants", batch.MathConstants[float64](ref.Double), utest.Needs(utest.FP64))

	vectors := batch.Program{File: "compiler/vectors", Prefix: "language/swizzle/"}
	batch.Binary(vectors, "shuffle_by_large_constants", func(a, b cl.Vec4[uint8]) cl.Vec8[uint8] {
		return cl.Vec8[uint8]{a[1], a[3], a[0], a[2], b[0], a[1], b[3], a[2]}
	})
}

func switchIntoLoop(_ uint32, a, b []int32) uint32 {
	hash := uint32(b[0])
	for left := a[0] & 15; left >= 0; left-- {
		hash = batch.Fold(hash, uint32(left%3+1))
	}
	return hash
}
