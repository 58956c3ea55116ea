// Package mpfr calls GNU MPFR 4.2 or later, the oracle that tests hold the references against.
package mpfr

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"sync"
	"testing"

	"github.com/ebitengine/purego"
)

// Results are rounded away from zero, so one that is just above a power of two stays above it.
const awayFromZero = 4

// A Precision is a number of bits.
type Precision uint

// The useful precisions.
const (
	Ample Precision = 192  // beyond any reference
	Exact Precision = 3328 // holds x·y+z for any doubles
)

// number has the layout of mpfr_t on a 64-bit host.
type number struct {
	_ int64
	_ int32
	_ int64
	_ uintptr
}

var library = sync.OnceValues(func() (uintptr, error) {
	return purego.Dlopen("libmpfr.so.6", purego.RTLD_NOW|purego.RTLD_LOCAL)
})

// An Oracle evaluates MPFR's functions, named without their prefix. A result is nil where it is NaN.
// One goroutine may use it at a time.
type Oracle struct {
	t        testing.TB
	bits     Precision
	bound    map[string]any
	result   *number
	operands [3]*number
}

// Open returns an Oracle, or fails the test if MPFR is not installed.
func Open(t testing.TB, bits Precision) *Oracle {
	o := &Oracle{t: t, bits: bits, bound: map[string]any{}}
	o.result = o.allocate()
	for i := range o.operands {
		o.operands[i] = o.allocate()
	}
	return o
}

func bind[F any](o *Oracle, name string) F {
	f, ok := o.bound[name].(F)
	if ok {
		return f
	}
	handle, err := library()
	if err == nil {
		handle, err = purego.Dlsym(handle, "mpfr_"+name)
	}
	if err != nil {
		o.t.Fatalf("these tests need MPFR 4.2 or later (Debian: libmpfr6): %v", err)
	}
	purego.RegisterFunc(&f, handle)
	o.bound[name] = f
	return f
}

func (o *Oracle) allocate() *number {
	n := new(number)
	bind[func(*number, int64)](o, "init2")(n, int64(o.bits))
	o.t.Cleanup(func() { bind[func(*number)](o, "clear")(n) })
	return n
}

func (o *Oracle) set(operands ...float64) (x, y, z *number) {
	for i, value := range operands {
		bind[func(*number, float64, int32)](o, "set_d")(o.operands[i], value, awayFromZero)
	}
	return o.operands[0], o.operands[1], o.operands[2]
}

func (o *Oracle) read() *big.Float {
	var text [Exact/4 + 8]byte
	var exp int64
	bind[func(*byte, *int64, int32, uint64, *number, int32)](o, "get_str")(
		&text[0], &exp, 16, uint64(o.bits/4+1), o.result, awayFromZero)
	digits, _, _ := bytes.Cut(text[:], []byte{0})
	digits, negative := bytes.CutPrefix(digits, []byte("-"))
	z := new(big.Float).SetPrec(uint(o.bits))
	switch string(digits) {
	case "@NaN@":
		return nil
	case "@Inf@":
		z.SetFloat64(math.Inf(1))
	default:
		if _, _, err := z.Parse(fmt.Sprintf("0x.%sp0", digits), 0); err != nil {
			o.t.Fatal(err)
		}
		z.SetMantExp(z, 4*int(exp))
	}
	if negative {
		z.Neg(z)
	}
	return z
}

// Call evaluates a function of up to three numbers.
func (o *Oracle) Call(name string, operands ...float64) *big.Float {
	switch x, y, z := o.set(operands...); len(operands) {
	case 0:
		bind[func(*number, int32)](o, name)(o.result, awayFromZero)
	case 1:
		bind[func(_, _ *number, _ int32)](o, name)(o.result, x, awayFromZero)
	case 2:
		bind[func(_, _, _ *number, _ int32)](o, name)(o.result, x, y, awayFromZero)
	default:
		bind[func(_, _, _, _ *number, _ int32)](o, name)(o.result, x, y, z, awayFromZero)
	}
	return o.read()
}

// CallInt evaluates a function of a number and a long.
func (o *Oracle) CallInt(name string, operand float64, n int64) *big.Float {
	x, _, _ := o.set(operand)
	bind[func(_, _ *number, _ int64, _ int32)](o, name)(o.result, x, n, awayFromZero)
	return o.read()
}

// Lgamma returns ln|Γ(x)| and the sign of Γ(x).
func (o *Oracle) Lgamma(operand float64) (y *big.Float, sign int32) {
	x, _, _ := o.set(operand)
	bind[func(*number, *int32, *number, int32)](o, "lgamma")(o.result, &sign, x, awayFromZero)
	return o.read(), sign
}

// Quotient returns the low bits of the quotient that remquo gives.
func (o *Oracle) Quotient(dividend, divisor float64) (quotient int64) {
	x, y, _ := o.set(dividend, divisor)
	bind[func(_ *number, _ *int64, _, _ *number, _ int32)](o, "remquo")(o.result, &quotient, x, y, awayFromZero)
	return quotient
}
