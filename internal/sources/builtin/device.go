package builtin

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/cl"
	"github.com/oclutest/oclutest/utest/ref"
)

// A Device holds what a verdict depends on. The zero value has the full profile and all of IEEE 754.
type Device struct {
	Embedded bool
	lacks    [cltype.Double + 1]cl.FPConfig
}

// DeviceOf describes a device, for programs built with some options.
func DeviceOf(caps *cl.Caps, options string) Device {
	d := Device{Embedded: caps.Embedded}
	for k, config := range map[cltype.Kind]cl.FPConfig{
		cltype.Half: caps.Half, cltype.Float: caps.Single, cltype.Double: caps.Double,
	} {
		if config != 0 {
			d.lacks[k] = ^config
		}
		if slices.Contains(strings.Fields(options), "-cl-denorms-are-zero") {
			d.lacks[k] |= cl.FPDenorm
		}
	}
	return d
}

// Lacks reports whether the device's arithmetic on a floating-point type is without a capability.
func (d Device) Lacks(k cltype.Kind, capability cl.FPConfig) bool { return d.lacks[k]&capability != 0 }

// Flushes reports whether a form's subnormals of some type may become zeros.
func (d Device) Flushes(f *Form, k cltype.Kind) bool {
	return k.IsFloat() && (f.HalfPrecision || d.Lacks(k, cl.FPDenorm))
}

// Rounded wants r in the default rounding mode. Where that is toward zero, the math functions may still round to
// nearest, so both pass.
func (d Device) Rounded(k cltype.Kind, r ref.Real) Want {
	w := RoundedTo(k, r, ref.ToNearestEven)
	if d.Lacks(k, cl.FPRoundToNearest) {
		return w.OrBits(k, RoundedTo(k, r, ref.TowardZero).Bits)
	}
	return w
}

// Accepts is the verdict on one result. want is f.Want(in, result), which a caller can keep for all widths.
//
// Where subnormals are flushed, four results conform: the usual one, the one for operands that were flushed, and a
// zero for either if it is subnormal. A zero that comes of flushing has either sign.
func (d Device) Accepts(f *Form, in []uint64, result int, want *Want, got uint64) bool {
	k := f.resultKind(result)
	conforms := func(w *Want) bool {
		return w.allows(k, got) || got&^k.TopBit() == 0 && d.Flushes(f, k) && w.mayUnderflow(k.Format())
	}
	if conforms(want) {
		return true
	}
	if want.Rule == SameBits && k.IsFloat() { // moving a value is no arithmetic
		return false
	}
	flushable := d.flushable(f, in)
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
			return conforms(&w) || k.IsFloat() && (got|w.Bits)&^k.TopBit() == 0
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

// flushable lists the subnormals of an input that the device may take for zeros.
func (d Device) flushable(f *Form, in []uint64) (lanes []flushableLane) {
	for j, o := range f.Operands {
		if !d.Flushes(f, o.Kind) {
			continue
		}
		for i, bits := range f.operand(in, j) {
			if o.Kind.Format().IsSubnormal(o.Kind.Format().FromBits(bits)) {
				lanes = append(lanes, flushableLane{f.start(j) + i, o.Kind.TopBit()})
			}
		}
	}
	return lanes
}
