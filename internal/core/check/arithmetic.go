package check

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/clstd"
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// Arithmetic is what a verdict needs to know of a device. The zero value has the full profile, all of IEEE 754 and
// the latest version.
type Arithmetic struct {
	Embedded bool

	// These come of the build options.
	Unsafe              bool // -cl-unsafe-math-optimizations
	RelaxedBounds       bool // the program is OpenCL C 2.0 or later, so that the specification bounds its errors under Unsafe
	Finite              bool // a program may take it that no operand or result is NaN or infinite
	UnsignedZeros       bool // the sign of a zero means nothing
	RoundsDivideAndSqrt bool // on float, correctly
	MadEnable           bool // -cl-mad-enable: a*b + c may become mad, whatever FP_CONTRACT says

	version cl.Version

	lacks [cltype.Double + 1]cl.FPConfig
}

// ArithmeticOf describes a device, for programs that are built with some options.
func ArithmeticOf(caps *cl.Caps, options string) Arithmetic {
	a := Arithmetic{Embedded: caps.Embedded, version: caps.Version}
	configs := map[cltype.Kind]cl.FPConfig{cltype.Half: caps.Half, cltype.Float: caps.Single, cltype.Double: caps.Double}
	for k, config := range configs {
		if config != 0 {
			a.lacks[k] = ^config
		}
	}
	words := strings.Fields(options)
	has := func(option string) bool { return slices.Contains(words, option) }
	a.Unsafe = has("-cl-unsafe-math-optimizations") || has("-cl-fast-relaxed-math")
	a.RelaxedBounds = clstd.Since20(options)
	a.Finite = a.Unsafe || has("-cl-finite-math-only") // the first may "assume that arguments and results are valid"
	a.UnsignedZeros = a.Unsafe || has("-cl-no-signed-zeros")
	a.RoundsDivideAndSqrt = !a.Unsafe && has("-cl-fp32-correctly-rounded-divide-sqrt")
	a.MadEnable = has("-cl-mad-enable")
	if a.Unsafe || has("-cl-denorms-are-zero") {
		a.lacks[cltype.Float] |= cl.FPDenorm
		a.lacks[cltype.Double] |= cl.FPDenorm
	}
	return a
}

// Lacks reports whether the device's arithmetic on a floating-point type is without a capability.
func (a Arithmetic) Lacks(k cltype.Kind, capability cl.FPConfig) bool {
	return a.lacks[k]&capability != 0
}

// Before reports whether the device is of an earlier version of OpenCL than this.
func (a Arithmetic) Before(major, minor int) bool {
	return a.version != 0 && a.version < cl.MakeVersion(major, minor)
}

// Flushing returns the same arithmetic without the subnormals of any type.
func (a Arithmetic) Flushing() Arithmetic {
	for _, k := range cltype.Floats {
		a.lacks[k] |= cl.FPDenorm
	}
	return a
}

// KeepingSubnormals returns the same arithmetic with the subnormals of one type.
func (a Arithmetic) KeepingSubnormals(k cltype.Kind) Arithmetic {
	a.lacks[k] &^= cl.FPDenorm
	return a
}

// Flushes reports whether the subnormals of a type may become zeros.
func (a Arithmetic) Flushes(k cltype.Kind) bool { return a.Lacks(k, cl.FPDenorm) }

// MayFlush reports whether an operand is a subnormal that the device may take for a zero of either sign.
func (a Arithmetic) MayFlush(k cltype.Kind, bits uint64) bool {
	return a.Flushes(k) && k.IsSubnormal(bits)
}

// MayFlushHalfInMemory reports whether vload_half and vstore_half may turn a subnormal half into zero.
func (a Arithmetic) MayFlushHalfInMemory(x float64) bool {
	return a.Embedded && ref.Half.IsSubnormal(x)
}

// MayFlushResult reports whether a zero passes for w, since some right answer is a subnormal that the device may flush.
func (a Arithmetic) MayFlushResult(k cltype.Kind, w *Want) bool {
	return a.Flushes(k) && w.mayUnderflow(k.Format())
}

// AllExcluded is the reason for the skip of a case that has no input but those that [Arithmetic.Excludes].
const AllExcluded = "needs NaN or infinities, which the build options rule out"

// Excludes reports whether a value is a NaN or an infinity that the program may take never to occur.
func (a Arithmetic) Excludes(k cltype.Kind, bits uint64) bool {
	return a.Finite && k.IsFloat() && !k.IsFinite(bits)
}

// ExcludesAny reports whether some elements have a lane that [Arithmetic.Excludes].
func (a Arithmetic) ExcludesAny(layout *cltype.Layout, elements []byte) bool {
	if !a.Finite || layout.Size == 0 {
		return false
	}
	for element := range slices.Chunk(elements, layout.Size) {
		for _, lane := range layout.Lanes {
			if a.Excludes(lane.Kind, lane.Kind.Load(element[lane.Offset:])) {
				return true
			}
		}
	}
	return false
}

// Admit returns an input as it is, or if that is excluded, a number of the same sign from 1 to 2.
func (a Arithmetic) Admit(k cltype.Kind, bits uint64) uint64 {
	if a.Excludes(k, bits) {
		return bits &^ (k.TopBit() >> 1)
	}
	return bits
}

// Accepts is the verdict on one result. An answer that is excluded goes unchecked. Where subnormals are flushed, a zero
// of either sign passes for an answer that is subnormal before rounding. The caller tries the answers for flushed operands
// too: see [Arithmetic.MayFlush].
func (a Arithmetic) Accepts(k cltype.Kind, w *Want, got uint64) bool {
	if w.Allows(k, got) || a.Excludes(k, w.Best(k)) {
		return true
	}
	return k.IsFloatZero(got) && (a.MayFlushResult(k, w) || a.UnsignedZeros && w.Allows(k, got^k.TopBit()))
}

// mayUnderflow reports whether some right answer is subnormal before rounding.
func (w *Want) mayUnderflow(f ref.Format) bool {
	if w.Rule == WithinULP && f.Error(f.MinNormal(), w.Real.Abs()) < w.Bound {
		return true
	}
	return w.Rule != SameBits && f.Underflows(w.Real)
}

// Rounded wants r in the default rounding mode. Where that is toward zero, the math functions may still round to
// nearest, so both pass.
func (a Arithmetic) Rounded(k cltype.Kind, r ref.Real) Want {
	w := RoundedTo(k, r, ref.ToNearestEven)
	if a.Lacks(k, cl.FPRoundToNearest) {
		return w.OrBits(k, RoundedTo(k, r, ref.TowardZero).Bits)
	}
	return w
}
