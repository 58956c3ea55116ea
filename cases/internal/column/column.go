// Package column holds arrays of scalars whose type is a value, so that one table and one judge serve every type.
package column

import (
	"math"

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
func (c Column) IsNaN(i int) bool {
	return c.Kind.IsFloat() && math.IsNaN(c.Kind.Format().FromBits(c.At(i)))
}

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
	Release func()
}

// Upload creates a buffer that holds the column.
func (c Column) Upload(t *utest.T, flags cl.MemFlag) Buffer { return types[c.Kind].upload(t, c, flags) }

// Compare is [utest.Compare]. If that fails and explain is not nil, it is asked about the first difference.
func Compare(t *utest.T, what string, got, want Column, explain func(i int) string) bool {
	if types[want.Kind].compare(t, what, got, want) {
		return true
	}
	for i := 0; explain != nil && i < min(got.Len(), want.Len()); i++ {
		if got.At(i) != want.At(i) && (!got.IsNaN(i) || !want.IsNaN(i)) {
			t.Errorf("%s[%d]: %s", what, i, explain(i))
			break
		}
	}
	return false
}

// Needs returns what a device must have for a kernel to use some types.
func Needs(kinds ...cltype.Kind) (needs []utest.Requirement) {
	for _, kind := range kinds {
		needs = append(needs, types[kind].needs...)
	}
	return needs
}

type goType struct {
	upload  func(*utest.T, Column, cl.MemFlag) Buffer
	compare func(t *utest.T, what string, got, want Column) bool
	needs   []utest.Requirement
}

var types = [...]goType{
	cltype.Char: typeOf[int8](), cltype.Uchar: typeOf[uint8](),
	cltype.Short: typeOf[int16](), cltype.Ushort: typeOf[uint16](),
	cltype.Int: typeOf[int32](), cltype.Uint: typeOf[uint32](),
	cltype.Long: typeOf[int64](utest.Int64), cltype.Ulong: typeOf[uint64](utest.Int64),
	cltype.Half: typeOf[cl.Half](utest.FP16), cltype.Float: typeOf[float32](), cltype.Double: typeOf[float64](utest.FP64),
}

func typeOf[E cl.Scalar](needs ...utest.Requirement) goType {
	return goType{
		needs: needs,
		upload: func(t *utest.T, c Column, flags cl.MemFlag) Buffer {
			b := utest.CreateBufferFrom(t, flags, utest.View[E](c.Bytes))
			return Buffer{
				Arg: b, Mem: b.Mem(),
				Read:    func() Column { return Column{c.Kind, utest.View[byte](utest.ReadBuffer(t, b))} },
				Release: func() { utest.ReleaseBuffer(t, b) },
			}
		},
		compare: func(t *utest.T, what string, got, want Column) bool {
			return utest.Compare(t, what, utest.View[E](got.Bytes), utest.View[E](want.Bytes))
		},
	}
}
