package tree

import (
	"fmt"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// A Class is a sort of type.
type Class uint8

// The classes.
const (
	Void     Class = iota
	Number         // a scalar or a vector
	Bool           // held as a uchar
	Size           // size_t, held as a ulong although its width depends on the device
	Array          // of Len Elems
	Pointer        // to an Elem
	Compound       // a struct or a union
)

// A Space is an address space.
type Space uint8

// The address spaces.
const (
	Private Space = iota
	Global
	Local
	Constant
	Generic
)

var spaceNames = []string{"private", "global", "local", "constant", "generic"}

func (s Space) String() string { return spaceNames[s] }

// Qualifiers describe where a variable is, or what a pointer points to.
type Qualifiers struct {
	Space           Space
	Const, Volatile bool
}

// ReadOnly reports whether a store is forbidden.
func (q Qualifiers) ReadOnly() bool { return q.Const || q.Space == Constant }

// A Type is a type of OpenCL C. The zero value is void.
type Type struct {
	Class  Class
	Kind   cltype.Kind
	To     Qualifiers // of a pointer's target
	Width  int
	Len    int
	Elem   *Type
	Record *Record
}

// A Record defines a struct or a union.
type Record struct {
	Name   string
	Union  bool
	Packed bool
	Fields []*Var
}

// The types that the language itself refers to.
var (
	Int      = Type{Class: Number, Kind: cltype.Int, Width: 1}
	Uint     = Type{Class: Number, Kind: cltype.Uint, Width: 1}
	BoolType = Type{Class: Bool, Kind: cltype.Uchar, Width: 1}
	SizeType = Type{Class: Size, Kind: cltype.Ulong, Width: 1}
)

// Scalar returns the scalar type of a kind.
func Scalar(k cltype.Kind) Type { return Vector(k, 1) }

// Vector returns the type with so many lanes of a kind.
func Vector(k cltype.Kind, width int) Type { return Type{Class: Number, Kind: k, Width: width} }

// ArrayOf returns the type of an array.
func ArrayOf(elem Type, n int) Type { return Type{Class: Array, Elem: &elem, Len: n} }

// PointerTo returns the type of a pointer.
func PointerTo(elem Type, to Qualifiers) Type { return Type{Class: Pointer, Elem: &elem, To: to} }

// Type returns the type that the record defines.
func (r *Record) Type() Type { return Type{Class: Compound, Record: r} }

// With returns the type of t's width and another kind.
func (t Type) With(k cltype.Kind) Type { return Vector(k, t.Width) }

// Wide returns the type of t's kind and another width.
func (t Type) Wide(width int) Type { return Vector(t.Kind, width) }

// Signed returns the signed integer type of t's size and width.
func (t Type) Signed() Type { return t.With(t.Kind.AsSigned()) }

// Unsigned returns the unsigned integer type of t's size and width.
func (t Type) Unsigned() Type { return t.With(t.Kind.AsUnsigned()) }

// IsArithmetic reports whether t is a scalar or a vector, bool and size_t included.
func (t Type) IsArithmetic() bool { return t.Class == Number || t.Class == Bool || t.Class == Size }

// IsScalar reports whether t is arithmetic and has one lane.
func (t Type) IsScalar() bool { return t.IsArithmetic() && t.Width == 1 }

// IsVector reports whether t has several lanes.
func (t Type) IsVector() bool { return t.Class == Number && t.Width > 1 }

// IsInteger reports whether t is arithmetic and not floating-point.
func (t Type) IsInteger() bool { return t.IsArithmetic() && !t.Kind.IsFloat() }

// IsFloat reports whether t is a floating-point scalar or vector.
func (t Type) IsFloat() bool { return t.Class == Number && t.Kind.IsFloat() }

// Promoted returns the type that an operator sees. Small scalars become int; vectors never change.
func (t Type) Promoted() Type {
	if t.IsScalar() && t.Kind < cltype.Int {
		return Int
	}
	return t
}

// Truth returns the type of a comparison of two values of t.
func (t Type) Truth() Type {
	if t.IsVector() {
		return t.Signed()
	}
	return Int
}

// Equal reports whether two types are the same.
func (t Type) Equal(u Type) bool {
	if t.Elem != nil && u.Elem != nil {
		return t.Class == u.Class && t.Len == u.Len && t.To == u.To && t.Elem.Equal(*u.Elem)
	}
	return t == u
}

// Innermost returns the type that is left under all arrays and pointers.
func (t Type) Innermost() Type {
	for t.Elem != nil {
		t = *t.Elem
	}
	return t
}

// Plain returns a number's type as the rest of the project knows it.
func (t Type) Plain() cltype.Type { return t.Kind.Vector(t.Width) }

// PointerSize is the room of a pointer in the evaluator. No pointer is stored where its size on a device could matter.
const PointerSize = 16

// Size is in bytes.
func (t Type) Size() int {
	switch t.Class {
	case Array:
		return t.Len * t.Elem.Size()
	case Pointer:
		return PointerSize
	case Compound:
		var end int
		for i, offset := range t.Record.Offsets() {
			end = max(end, offset+t.Record.Fields[i].Type.Size())
		}
		return roundUp(end, t.Align())
	}
	return t.Plain().Size()
}

// Align is in bytes.
func (t Type) Align() int {
	switch {
	case t.Class == Array:
		return t.Elem.Align()
	case t.Class != Compound:
		return t.Size()
	case t.Record.Packed:
		return 1
	}
	align := 1
	for _, f := range t.Record.Fields {
		align = max(align, f.Type.Align())
	}
	return align
}

// Offsets returns where each field starts.
func (r *Record) Offsets() []int {
	offsets := make([]int, len(r.Fields))
	if r.Union {
		return offsets
	}
	var end int
	for i, f := range r.Fields {
		if !r.Packed {
			end = roundUp(end, f.Type.Align())
		}
		offsets[i] = end
		end += f.Type.Size()
	}
	return offsets
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// String returns the type as a cast would name it.
func (t Type) String() string {
	switch t.Class {
	case Void:
		return "void"
	case Bool:
		return "bool"
	case Size:
		return "size_t"
	case Array:
		return fmt.Sprintf("%v[%d]", t.Elem, t.Len)
	case Pointer:
		return t.To.prefix(true) + t.Elem.String() + " *"
	case Compound:
		return t.Record.Name
	}
	return t.Plain().String()
}

// prefix names private memory only for a pointer's target, which without a name is generic from OpenCL C 2.0 on.
func (q Qualifiers) prefix(target bool) (text string) {
	if q.Space != Generic && (target || q.Space != Private) {
		text = q.Space.String() + " "
	}
	if q.Const {
		text += "const "
	}
	if q.Volatile {
		text += "volatile "
	}
	return text
}
