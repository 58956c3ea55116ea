// Package check decides whether a value from the device is right, and records one that is not.
//
// A [Want] is the set of right answers for one scalar. [Arithmetic] adds what a particular device may do besides, which
// is to flush subnormals. A [Mismatch] is the record of the wrong values of one comparison. Every comparator of the
// project is a loop over these.
package check

import (
	"cmp"
	"fmt"
	"math"
	"math/big"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest/ref"
)

// A Rule is how a result is judged.
type Rule uint8

// The rules.
const (
	SameBits    Rule = iota // an integer, or a float that is only moved
	Rounded                 // the correctly rounded value, with its sign; any NaN for a NaN
	WithinULP               // no farther than Bound, in the specification's ulp
	WithinGaps              // likewise, where an ulp is the gap away from zero, as program tests count
	Within                  // no farther than Bound
	WithinSteps             // an integer that is no farther than Steps
	InRange                 // from Low to High
	Unbounded               // any value that was stored, since the specification gives no bound
	Unspecified             // any value
)

// A Want is what the specification allows of one result.
type Want struct {
	Rule       Rule
	Special    bool     // one of the specification's special values
	NoOverflow bool     // an infinity does not pass for a finite number, however large
	SignedZero bool     // one zero does not pass for the other, however wide the bound
	OrZero     bool     // a zero passes too, on any device
	Bits       uint64   // the best answer
	Real       ref.Real // the unrounded answer of a floating-point result
	Bound      float64
	Steps      uint64
	Low, High  float64
	Or         *Alternative
	Advisory   string // if not empty, why a wrong result is a note and not a failure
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

// Exactly wants a value that a floating-point type holds.
func Exactly(k cltype.Kind, x float64) Want {
	return Want{Rule: Rounded, Real: ref.Exact(x), Bits: k.Format().Bits(x)}
}

// Near wants r, under one of the rules WithinULP, Within and Unbounded.
func Near(k cltype.Kind, r ref.Real, rule Rule, bound float64) Want {
	return Want{Rule: rule, Real: r, Bound: bound, Bits: k.Format().Bits(r.Float64())}
}

// Between wants a number from low to high. Where those are one value, a zero must have its sign, and a NaN stands for
// any NaN.
func Between(k cltype.Kind, low, high float64) Want {
	w := Want{Rule: InRange, Low: low, High: high}
	switch {
	case k == cltype.Ulong && low >= 1<<63:
		w.Bits, _ = ref.ToInt[uint64](low, ref.TowardPositive)
	case !k.IsFloat():
		least, _ := ref.ToInt[int64](low, ref.TowardPositive)
		w.Bits = uint64(least)
	case low < high:
		w.Bits = k.Format().Bits(float64(low/2) + float64(high/2))
	default:
		w = Exactly(k, low)
	}
	return w
}

// SpecialIf marks one of the specification's special values.
func (w Want) SpecialIf(special bool) Want {
	w.Special = special
	return w
}

// OrBits accepts one more answer.
func (w Want) OrBits(k cltype.Kind, other uint64) Want {
	other &= k.Mask()
	if other != w.Best(k) {
		w.Or = &Alternative{k.Text(other), func(got uint64) bool { return got == other }}
	}
	return w
}

// EitherZero lets a zero have either sign.
func (w Want) EitherZero(k cltype.Kind) Want {
	if k.IsFloatZero(w.Bits) {
		return w.OrBits(k, w.Bits^k.TopBit())
	}
	return w
}

// Best returns the bits of the best answer.
func (w *Want) Best(k cltype.Kind) uint64 { return w.Bits & k.Mask() }

// IsFinite reports whether x is neither an infinity nor NaN.
func IsFinite(x float64) bool { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// IsSpecial reports whether x is a zero, an infinity or NaN.
func IsSpecial(x float64) bool { return x == 0 || !IsFinite(x) }

// Error returns how far got is from the unrounded answer: in ulp, or as a difference where the rule's bound is one.
// It is infinite where there is no measure.
func (w *Want) Error(k cltype.Kind, got uint64) float64 {
	best := w.Best(k)
	switch {
	case w.Rule == Unspecified, w.Rule == SameBits && got == best:
		return 0
	case w.Rule == SameBits, w.NoOverflow && k.IsFinite(best) && !k.IsFinite(got), w.Rule == InRange && k.IsNaN(got):
		return math.Inf(1)
	case w.Rule == WithinSteps:
		return float64(steps(k, got, best))
	}
	x := k.Value(got)
	switch {
	case w.Rule == InRange && x < w.Low:
		return w.Low - x
	case w.Rule == InRange && x > w.High:
		return x - w.High
	case w.Rule == InRange:
		return 0
	case w.Rule == Within && k.IsFinite(got) && !w.Real.IsNaN():
		return ref.Exact(x).Sub(w.Real).Abs().Float64()
	case w.Rule == WithinGaps && k.IsFinite(got) && k.IsFinite(best):
		return math.Abs(x-k.Value(best)) / Gap(k, k.Value(best))
	}
	return k.Format().Error(x, w.Real)
}

// compareInteger orders an integer and a bound exactly, though a float64 cannot hold every 64-bit value.
func compareInteger(k cltype.Kind, bits uint64, bound float64) int {
	if order := cmp.Compare(k.Value(bits), bound); order != 0 || k.Size() < 8 {
		return order
	}
	exact := new(big.Float).SetUint64(bits)
	if k.IsSigned() {
		exact.SetInt64(k.Signed(bits))
	}
	return exact.Cmp(big.NewFloat(bound))
}

// steps is the distance between two integers.
func steps(k cltype.Kind, a, b uint64) uint64 {
	a, b = k.Rank(a), k.Rank(b)
	return max(a, b) - min(a, b)
}

// Gap is the distance from a finite value to its neighbour away from zero, were there no overflow.
func Gap(k cltype.Kind, x float64) float64 {
	f := k.Format()
	return math.Ldexp(1, max(math.Ilogb(x), f.MinExp())-f.Precision()+1)
}

// Allows judges a result as on a device with subnormals. [Arithmetic.Accepts] is the verdict on any device.
func (w *Want) Allows(k cltype.Kind, got uint64) bool {
	best := w.Best(k)
	switch {
	case w.Rule == Unbounded && k.IsNaN(best): // an operand's NaN may have any payload
		return got != poisonNaN(k)
	case w.Rule == Unbounded: // arithmetic on the poison makes it quiet
		return got&^k.QuietBit() != poisonNaN(k)
	case w.Rule == Unspecified, w.OrZero && k.IsFloatZero(got), w.Or != nil && w.Or.Accepts(got):
		return true
	case w.Rule == InRange && !k.IsFloat():
		return compareInteger(k, got, w.Low) >= 0 && compareInteger(k, got, w.High) <= 0
	case w.Rule == InRange:
		return w.Error(k, got) == 0
	case got == best:
		return true
	case w.Rule == SameBits: // a device need not support signalling NaNs
		return k.IsNaN(best) && best&k.QuietBit() == 0 && k.IsNaN(got)
	case w.Rule == Rounded:
		return k.IsNaN(best) && k.IsNaN(got)
	case w.Rule == WithinSteps:
		return steps(k, got, best) <= w.Steps
	case w.SignedZero && k.IsFloatZero(got) && k.IsFloatZero(best):
		return false
	}
	return w.Error(k, got) <= w.Bound
}

// ValueText shows a result. A NaN has its bits shown where they matter.
func (w *Want) ValueText(k cltype.Kind, bits uint64) string {
	if w.Rule == SameBits && k.IsNaN(bits) {
		return fmt.Sprintf("NaN (%#x)", bits)
	}
	return k.Text(bits)
}

// Text says what is wanted.
func (w *Want) Text(k cltype.Kind) string {
	text := w.ValueText(k, w.Best(k))
	hasBound := w.Bound > 0 && !w.Real.IsNaN() && !w.Real.IsInf()
	if hasBound && !w.Real.Sub(ref.Exact(k.Value(w.Best(k)))).IsZero() {
		text = w.Real.String() // the bound is about the unrounded value
	}
	switch {
	case w.Rule == Unbounded:
		text = "a stored value, ideally " + text
	case w.Rule == InRange && w.Low < w.High:
		text = fmt.Sprintf("%.10g to %.10g", w.Low, w.High)
	case w.Rule == WithinSteps:
		text += fmt.Sprintf(" ± %d", w.Steps)
	case w.Rule == Within && hasBound:
		text += fmt.Sprintf(" ± %.5g", w.Bound)
	case hasBound:
		text += fmt.Sprintf(" ± %.5g ulp", w.Bound)
	}
	if w.OrZero {
		text += ", or 0"
	}
	if w.Or != nil {
		text += ", or " + w.Or.Text
	}
	return text
}
