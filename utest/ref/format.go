package ref

import (
	"math"

	"github.com/x448/float16"
)

// A Format is an IEEE 754 binary format. Its values travel as float64, which holds each of them exactly.
type Format uint8

// The formats.
const (
	Half Format = iota
	Float
	Double
)

var formats = [...]struct {
	name                    string
	size, precision, maxExp int
}{
	Half:   {"half", 16, 11, 15},
	Float:  {"float", 32, 24, 127},
	Double: {"double", 64, 53, 1023},
}

// A Rounding is an IEEE 754 rounding mode.
type Rounding uint8

// The rounding modes.
const (
	ToNearestEven Rounding = iota
	TowardZero
	TowardPositive
	TowardNegative
)

// String returns "half", "float" or "double".
func (f Format) String() string { return formats[f].name }

// Size returns the number of bits in an encoded value.
func (f Format) Size() int { return formats[f].size }

// Precision returns the number of significant bits, the hidden one included.
func (f Format) Precision() int { return formats[f].precision }

// MaxExp returns the exponent of the largest power of two in f.
func (f Format) MaxExp() int { return formats[f].maxExp }

// MinExp returns the exponent of the smallest normal value.
func (f Format) MinExp() int { return 1 - f.MaxExp() }

// Epsilon returns the distance from 1 to the next value.
func (f Format) Epsilon() float64 { return pow2(1 - f.Precision()) }

// Max returns the largest finite value.
func (f Format) Max() float64 { return float64((2 - f.Epsilon()) * pow2(f.MaxExp())) }

// MinNormal returns the smallest positive normal value.
func (f Format) MinNormal() float64 { return pow2(f.MinExp()) }

// MinSubnormal returns the smallest positive value.
func (f Format) MinSubnormal() float64 { return float64(f.MinNormal() * f.Epsilon()) }

// IsSubnormal reports whether x is not zero and smaller in magnitude than every normal value.
func (f Format) IsSubnormal(x float64) bool { return x != 0 && math.Abs(x) < f.MinNormal() }

// Underflows reports whether r is subnormal before rounding, so that a device without subnormals may flush it.
func (f Format) Underflows(r Real) bool { return ordinary(r.m.hi) && r.binade() < f.MinExp() }

// Bits returns the encoding of the value nearest x.
func (f Format) Bits(x float64) uint64 {
	switch f {
	case Half:
		// Rounding to float first could land on a tie that x was not.
		return uint64(float16.Fromfloat32(float32(f.Round(Exact(x), ToNearestEven))).Bits())
	case Float:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// FromBits returns the value that the low [Format.Size] bits of b encode.
func (f Format) FromBits(b uint64) float64 {
	switch f {
	case Half:
		return float64(float16.Frombits(uint16(b)).Float32())
	case Float:
		return float64(math.Float32frombits(uint32(b)))
	}
	return math.Float64frombits(b)
}

// Round returns r rounded to f.
func (f Format) Round(r Real, mode Rounding) float64 {
	if !ordinary(r.m.hi) {
		return r.m.hi
	}
	sign, binade := r.m.hi, r.binade()
	outward := mode == TowardPositive && sign > 0 || mode == TowardNegative && sign < 0
	if binade > f.MaxExp() {
		if outward || mode == ToNearestEven {
			return math.Copysign(math.Inf(1), sign)
		}
		return math.Copysign(f.Max(), sign)
	}

	// Count |r| in steps of 2^step: n whole ones, then part+m.lo of another.
	step := max(binade, f.MinExp()) - f.Precision() + 1
	m := r.Abs().m.scale(pow2(max(r.exp-step, -4)))
	n := math.Floor(m.hi)
	part := m.hi - n
	if part == 0 && m.lo < 0 {
		n, part = n-1, 1
	}
	if mode == ToNearestEven {
		past := (part - 0.5) + m.lo
		outward = past > 0 || past == 0 && uint64(n)&1 == 1
	}
	if outward && (part != 0 || m.lo != 0) {
		n++
	}
	x := ldexp(n, step)
	if x > f.Max() {
		x = math.Inf(1)
	}
	return math.Copysign(x, sign)
}

// ULP returns the unit in the last place at r: the gap between the two finite values of f that are nearest r. At a
// power of two that is the gap below it.
func (f Format) ULP(r Real) float64 {
	if r.IsNaN() {
		return math.NaN()
	}
	return ldexp(1, f.ulpExp(r))
}

func (f Format) ulpExp(r Real) int {
	binade := r.binade()
	switch {
	case r.IsZero():
		binade = f.MinExp()
	case r.IsInf():
		binade = f.MaxExp()
	case math.Abs(r.m.hi) == 1 && r.m.lo == 0:
		binade--
	}
	return min(max(binade, f.MinExp()), f.MaxExp()) - f.Precision() + 1
}

// Error returns how far got is from want, in units of [Format.ULP] at want. It is never negative or NaN, and it ignores
// the sign of a zero.
//
// If want is NaN or an infinity, or got is NaN, the error is 0 when they match and +Inf otherwise. An infinite got for
// a finite want stands for every value from the power of two after [Format.Max] on, so a result may overflow within a
// function's bound.
func (f Format) Error(got float64, want Real) float64 {
	if math.IsNaN(got) || !finite(want.m.hi) {
		if got == want.m.hi || math.IsNaN(got) && want.IsNaN() {
			return 0
		}
		return math.Inf(1)
	}
	value := Exact(got)
	if value.IsInf() {
		if want.Signbit() != value.Signbit() {
			return math.Inf(1)
		}
		if want.binade() > f.MaxExp() {
			return 0
		}
		value = Real{pair{math.Copysign(1, got), 0}, f.MaxExp() + 1}
	}
	off := value.Sub(want)
	return ldexp(math.Abs(off.m.hi), off.exp-f.ulpExp(want))
}
