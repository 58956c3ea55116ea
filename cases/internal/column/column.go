// Package column holds arrays of scalars whose type is a value, so that one table and one judge serve every type.
package column

import (
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/utest"
	"github.com/oclutest/oclutest/utest/cl"
)

// A Column is an array of scalars, as the device stores them.
type Column struct {
	Kind  cltype.Kind
	Bytes []byte
}

// New returns n zeros.
func New(kind cltype.Kind, n int) Column { return Column{kind, make([]byte, n*kind.Size())} }

// Of returns the n scalars whose bits a function gives.
func Of(kind cltype.Kind, n int, bits func(i int) uint64) Column {
	c := New(kind, n)
	for i := range n {
		c.Set(i, bits(i))
	}
	return c
}

// Len returns the number of scalars.
func (c Column) Len() int { return len(c.Bytes) / c.Kind.Size() }

// At returns the bits of a scalar.
func (c Column) At(i int) uint64 { return c.Kind.Load(c.Bytes[i*c.Kind.Size():]) }

// Set replaces a scalar with the low bits of a value.
func (c Column) Set(i int, bits uint64) { c.Kind.Store(c.Bytes[i*c.Kind.Size():], bits) }

// IsNaN reports whether a scalar is a NaN.
func (c Column) IsNaN(i int) bool { return c.Kind.IsNaN(c.At(i)) }

// Slice returns n scalars from start, in the same memory.
func (c Column) Slice(start, n int) Column {
	return Column{c.Kind, c.Bytes[start*c.Kind.Size():][:n*c.Kind.Size()]}
}

// Complement returns a column in which every bit is wrong.
func (c Column) Complement() Column {
	other := New(c.Kind, c.Len())
	for i, b := range c.Bytes {
		other.Bytes[i] = ^b
	}
	return other
}

// A Buffer is a column on the device.
type Buffer struct {
	Arg     any // for [utest.SetArg]
	Mem     cl.Mem
	Read    func() Column
	Ignore  func(ignored func(i int) bool) // see [utest.IgnoreLanes]
	Release func()
}

// Upload creates a buffer that holds the column.
func (c Column) Upload(t *utest.T, flags cl.MemFlag) Buffer {
	t.Helper()
	return goTypes[c.Kind].upload(t, c, flags)
}

// Compare is [utest.Compare].
func Compare(t *utest.T, what string, got, want Column) bool {
	t.Helper()
	return Comparison{What: what, Got: got, Want: want}.Check(t)
}

// A Comparison is [utest.Comparison].
type Comparison struct {
	What      string
	Got, Want Column
	Ignore    func(i int) bool   // whether a scalar may differ; may be nil
	Origin    func(i int) string // what a scalar was made from; may be nil
}

// Check compares, and lets the case go on.
func (c Comparison) Check(t *utest.T) bool {
	t.Helper()
	return goTypes[c.Want.Kind].check(t, c)
}

// A goType calls the generic helpers with the Go type of one kind.
type goType interface {
	upload(*utest.T, Column, cl.MemFlag) Buffer
	check(*utest.T, Comparison) bool
}

var goTypes = [...]goType{
	cltype.Char: typed[int8]{}, cltype.Uchar: typed[uint8]{}, cltype.Short: typed[int16]{}, cltype.Ushort: typed[uint16]{},
	cltype.Int: typed[int32]{}, cltype.Uint: typed[uint32]{}, cltype.Long: typed[int64]{}, cltype.Ulong: typed[uint64]{},
	cltype.Half: typed[cl.Half]{}, cltype.Float: typed[float32]{}, cltype.Double: typed[float64]{},
}

type typed[E cl.Scalar] struct{}

func (typed[E]) upload(t *utest.T, c Column, flags cl.MemFlag) Buffer {
	t.Helper()
	b := utest.CreateBufferFrom(t, flags, utest.View[E](c.Bytes))
	return Buffer{
		Arg: b, Mem: b.Mem(),
		Read: func() Column {
			t.Helper()
			return Column{c.Kind, utest.View[byte](utest.ReadBuffer(t, b))}
		},
		Ignore:  func(ignored func(int) bool) { utest.IgnoreLanes(t, b, func(i, _ int) bool { return ignored(i) }) },
		Release: func() { utest.ReleaseBuffer(t, b) },
	}
}

func (typed[E]) check(t *utest.T, c Comparison) bool {
	t.Helper()
	comparison := utest.Comparison[E]{What: c.What, Got: utest.View[E](c.Got.Bytes), Want: utest.View[E](c.Want.Bytes)}
	if c.Ignore != nil {
		comparison.Ignore = func(i, _ int) bool { return c.Ignore(i) }
	}
	if c.Origin != nil {
		comparison.Inputs = func(i int) []utest.Input { return []utest.Input{{Name: "from", Value: c.Origin(i)}} }
	}
	return comparison.Check(t)
}
