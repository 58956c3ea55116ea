package builtin

import (
	"fmt"
	"math"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/ref"
)

// A Rule is how a result is judged.
type Rule uint8

// The rules.
const (
	SameBits    Rule = iota // an integer, or a float that is only moved
	Rounded                 // the correctly rounded value, with its sign; any NaN for a NaN
	WithinULP               // no farther than Bound, in ulp
	Within                  // no farther than Bound
	Unbounded               // any value, since the specification gives no bound; the error is still measured
	Unspecified             // any value
)

// A Want is what the specification allows of one result.
type Want struct {
	Rule    Rule
	Special bool     // one of the specification's special values
	Bits    uint64   // the best answer
	Real    ref.Real // the unrounded answer, under the rules from Rounded to Unbounded
	Bound   float64
	Or      *Alternative
}

// An Alternative is a set of further right answers.
type Alternative struct {
	Text    string // follows "or"
	Accepts func(got uint64) bool
}

// Bits wants exactly these bits. Those beyond the result's size are ignored.
func Bits(bits uint64) Want { return Want{Bits: bits} }

// Anything is a result that the specification leaves open.
func Anything() Want { return Want{Rule: Unspecified} }

// RoundedTo wants r, correctly rounded in a mode.
func RoundedTo(k cltype.Kind, r ref.Real, mode ref.Rounding) Want {
	return Want{Rule: Rounded, Real: r, Bits: k.Format().Bits(k.Format().Round(r, mode))}
}

// Exactly wants a value that the type holds.
func Exactly(k cltype.Kind, x float64) Want {
	return Want{Rule: Rounded, Real: ref.Exact(x), Bits: k.Format().Bits(x)}
}

// Near wants r, under one of the rules from WithinULP to Unbounded.
func Near(k cltype.Kind, r ref.Real, rule Rule, bound float64) Want {
	return Want{Rule: rule, Real: r, Bound: bound, Bits: k.Format().Bits(r.Float64())}
}

// SpecialIf marks one of the specification's special values.
func (w Want) SpecialIf(special bool) Want {
	w.Special = special
	return w
}

// OrBits accepts one more answer.
func (w Want) OrBits(k cltype.Kind, other uint64) Want {
	if other &= k.Mask(); other != w.Bits&k.Mask() {
		w.Or = &Alternative{k.Text(other), func(got uint64) bool { return got == other }}
	}
	return w
}

// EitherZero lets a zero have either sign.
func (w Want) EitherZero(k cltype.Kind) Want {
	if w.Bits&^k.TopBit() == 0 {
		return w.OrBits(k, w.Bits^k.TopBit())
	}
	return w
}

// IsSpecial reports whether x is a zero, an infinity or NaN.
func IsSpecial(x float64) bool { return x == 0 || x-x != 0 }

// QuietBit is the bit that makes a NaN quiet.
func QuietBit(k cltype.Kind) uint64 { return 1 << (k.Format().Precision() - 2) }

func infinityBits(k cltype.Kind) uint64 { return k.TopBit() - 2*QuietBit(k) }

// IsNaN reports whether bits are those of a NaN.
func IsNaN(k cltype.Kind, bits uint64) bool {
	return k.IsFloat() && bits&^k.TopBit() > infinityBits(k)
}

// Error returns how far got is from the unrounded answer: in ulp, or under the rule Within as a difference.
func (w *Want) Error(k cltype.Kind, got uint64) float64 {
	switch {
	case w.Rule == Unspecified, w.Rule == SameBits && got == w.Bits&k.Mask():
		return 0
	case w.Rule == SameBits:
		return math.Inf(1)
	}
	x := k.Format().FromBits(got)
	if w.Rule == Within && x-x == 0 && !w.Real.IsNaN() {
		return ref.Exact(x).Sub(w.Real).Abs().Float64()
	}
	return k.Format().Error(x, w.Real)
}

// allows judges a result as on a device with subnormals.
func (w *Want) allows(k cltype.Kind, got uint64) bool {
	best := w.Bits & k.Mask()
	switch {
	case w.Rule >= Unbounded, got == best, w.Or != nil && w.Or.Accepts(got):
		return true
	case w.Rule == SameBits: // a device need not support signalling NaNs
		return IsNaN(k, best) && best&QuietBit(k) == 0 && IsNaN(k, got)
	case w.Rule == Rounded:
		return IsNaN(k, best) && IsNaN(k, got)
	}
	return w.Error(k, got) <= w.Bound
}

// mayUnderflow reports whether some right answer is subnormal before rounding.
func (w *Want) mayUnderflow(f ref.Format) bool {
	return w.Rule != SameBits && f.Underflows(w.Real) ||
		w.Rule == WithinULP && f.Error(f.MinNormal(), w.Real.Abs()) < w.Bound
}

// ValueText shows a result. A NaN has its bits shown where they matter.
func (w *Want) ValueText(k cltype.Kind, bits uint64) string {
	if w.Rule == SameBits && IsNaN(k, bits) {
		return fmt.Sprintf("NaN (%#x)", bits)
	}
	return k.Text(bits)
}

// Text says what is wanted.
func (w *Want) Text(k cltype.Kind) string {
	text := w.ValueText(k, w.Bits&k.Mask())
	if w.Rule == Unbounded {
		text = "a stored value, ideally " + text
	}
	if (w.Rule == WithinULP || w.Rule == Within) && !w.Real.IsNaN() && !w.Real.IsInf() {
		text = fmt.Sprintf("%v ± %.5g", w.Real, w.Bound)
		if w.Rule == WithinULP {
			text += " ulp"
		}
	}
	if w.Or != nil {
		text += ", or " + w.Or.Text
	}
	return text
}
