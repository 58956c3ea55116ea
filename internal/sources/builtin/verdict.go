package builtin

import (
	"slices"

	"github.com/oclutest/oclutest/internal/core/check"
	"github.com/oclutest/oclutest/internal/core/cltype"
)

// Arithmetic returns the device's arithmetic as it is for this form.
func (f *Form) Arithmetic(a check.Arithmetic) check.Arithmetic {
	if f.HalfPrecision {
		return a.Flushing()
	}
	if f.InMemory {
		return a.KeepingSubnormals(cltype.Half)
	}
	return a
}

// Accepts is the verdict on one result. want is f.Want(in, result), which a caller can keep for all widths.
func (f *Form) Accepts(a check.Arithmetic, in []uint64, result int, want *check.Want, got uint64) bool {
	return f.conforms(a, in, result, want, got) || f.returnsFlushedOperand(a, in, result, want, got)
}

// unflushedOperand is why returnsFlushedOperand makes a note and not a failure.
const unflushedOperand = "a device that flushes takes a subnormal operand for zero, and Edge Case Behavior in Flush To Zero " +
	"Mode does not plainly forbid it to return that operand for a zero"

// returnsFlushedOperand reports whether a zero would be right, and got is an operand that the device takes for one. That
// is what comes of comparing operands and choosing one, as fmin does.
func (f *Form) returnsFlushedOperand(a check.Arithmetic, in []uint64, result int, want *check.Want, got uint64) bool {
	return f.Arithmetic(a).MayFlush(f.resultKind(result), got) && slices.Contains(in, got) && f.conforms(a, in, result, want, 0)
}

// conforms goes by the letter of the specification. Where subnormals are flushed, four results conform: the usual one,
// the one for operands that were flushed, and a zero for either if it is subnormal. A zero that comes of flushing has
// either sign.
func (f *Form) conforms(a check.Arithmetic, in []uint64, result int, want *check.Want, got uint64) bool {
	a, k := f.Arithmetic(a), f.resultKind(result)
	if a.Accepts(k, want, got) {
		return true
	}
	// Moving a value is no arithmetic, and flushing does not excuse a result that was never stored.
	if want.Rule == check.SameBits && k.IsFloat() || want.Rule == check.Unbounded {
		return false
	}
	flushable := f.flushable(a, in)
	if len(flushable) == 0 {
		return false
	}
	flushed := slices.Clone(in)
	var try func(rest []flushableLane) bool
	try = func(rest []flushableLane) bool {
		if len(rest) == 0 {
			if !f.defines(flushed) {
				return true
			}
			w := f.Want(flushed, result)
			return a.Accepts(k, &w, got) || k.IsFloatZero(got|w.Bits)
		}
		return slices.ContainsFunc([]uint64{0, rest[0].sign, in[rest[0].index]}, func(bits uint64) bool {
			flushed[rest[0].index] = bits
			return try(rest[1:])
		})
	}
	return try(flushable)
}

type flushableLane struct {
	index int
	sign  uint64
}

// flushable lists the lanes of an input that the device may take for a zero of either sign.
func (f *Form) flushable(a check.Arithmetic, in []uint64) (lanes []flushableLane) {
	a = f.Arithmetic(a)
	for j, o := range f.Operands {
		for i, bits := range f.operand(in, j) {
			if a.MayFlush(o.Kind, bits) || a.UnsignedZeros && o.Kind.IsFloatZero(bits) {
				lanes = append(lanes, flushableLane{f.start(j) + i, o.Kind.TopBit()})
			}
		}
	}
	return lanes
}

// MayFlushOperand reports whether an input has a subnormal that the device may take for zero.
func (f *Form) MayFlushOperand(a check.Arithmetic, in []uint64) bool {
	return len(f.flushable(a, in)) > 0
}
