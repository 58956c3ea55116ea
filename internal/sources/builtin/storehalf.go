package builtin

import (
	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// DefaultStoreRounding returns the mode of a vstore_half that names none.
func DefaultStoreRounding(d check.Arithmetic) ref.Rounding {
	if d.Embedded && d.Lacks(cltype.Float, cl.FPRoundToNearest) {
		return ref.TowardZero
	}
	return ref.ToNearestEven
}

// StoreMayFlush reports whether vstore_half may store a zero of either sign for an operand.
func StoreMayFlush(d check.Arithmetic, from cltype.Kind, bits uint64) bool {
	return d.MayFlush(from, bits) || d.MayFlushHalfInMemory(from.Value(bits))
}

// StoreHalf returns the conversion that vstore_half makes.
func StoreHalf(d check.Arithmetic, from cltype.Kind, mode ref.Rounding) *Form {
	f := Conversion{To: cltype.Half, From: from, Mode: mode}.Form(d, Spelling{})
	f.InMemory = true
	rounded := f.Want
	f.Want = func(in []uint64, result int) check.Want {
		w := rounded(in, result)
		w.OrZero = StoreMayFlush(d, from, in[0])
		return w
	}
	return f
}
