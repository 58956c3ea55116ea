package cltype

import (
	"slices"
	"strconv"
	"strings"
)

// The numbers of lanes that a type may have. Append only to a copy.
var (
	Widths       = []int{1, 2, 3, 4, 8, 16}
	ScalarWidth  = Widths[:1:1]
	VectorWidths = Widths[1:]
	// EvenWidths are those that shuffle takes.
	EvenWidths = slices.DeleteFunc(slices.Clone(Widths), func(width int) bool { return width%2 == 1 })
)

// Suffix returns what a width adds to the name of a type or a function: nothing for a scalar.
func Suffix(width int) string {
	if width == 1 {
		return ""
	}
	return strconv.Itoa(width)
}

// Room is how many lanes a vector takes in memory: three take the room of four.
func Room(width int) int {
	if width == 3 {
		return 4
	}
	return width
}

// A Type is a scalar or a vector type. A scalar has the width 1.
type Type struct {
	Kind  Kind
	Width int
}

// Vector returns the type with so many lanes of k.
func (k Kind) Vector(width int) Type { return Type{k, width} }

// Named returns the type of a name such as "float4".
func Named(name string) (Type, bool) {
	for _, k := range Kinds {
		suffix, ok := strings.CutPrefix(name, k.String())
		if i := slices.IndexFunc(Widths, func(width int) bool { return Suffix(width) == suffix }); ok && i >= 0 {
			return Type{k, Widths[i]}, true
		}
	}
	return Type{}, false
}

// String returns the type's name in OpenCL C.
func (t Type) String() string { return t.Kind.String() + Suffix(t.Width) }

// Size is in bytes, and is the type's alignment too.
func (t Type) Size() int { return Room(t.Width) * t.Kind.Size() }

// Offset returns where in memory the nth lane of an array lies, counting across its elements.
func (t Type) Offset(n int) int { return n/t.Width*t.Size() + n%t.Width*t.Kind.Size() }

// Layout lists the type's lanes.
func (t Type) Layout() *Layout {
	layout := &Layout{Size: t.Size(), Lanes: make([]Lane, t.Width)}
	for i := range layout.Lanes {
		layout.Lanes[i] = Lane{Kind: t.Kind, Offset: t.Offset(i)}
	}
	return layout
}

// Largest returns long16, or int16 for a device without long.
func Largest(hasLong bool) Type {
	if hasLong {
		return Long.Vector(16)
	}
	return Int.Vector(16)
}
