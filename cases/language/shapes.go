package language

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// A shape is a type of OpenCL C, with what the specification says of its layout.
type shape struct {
	specifier, suffix string // what stands before a member's name, and after it
	leaves            []leaf
	align             int // the least that its size and its address are multiples of
}

// A leaf is a scalar or a vector inside a shape.
type leaf struct {
	path  string
	kind  cltype.Kind
	lanes int
	align int  // of its offset
	tight bool // no padding may come before it
}

func (l leaf) size() int { return l.kind.Size() * cltype.Room(l.lanes) }

// A built-in type is aligned to its size, and three lanes count as four.
func vector(kind cltype.Kind, lanes int) shape {
	l := leaf{kind: kind, lanes: lanes}
	l.align = l.size()
	return shape{kind.String() + lo.Ternary(lanes == 1, "", fmt.Sprint(lanes)), "", []leaf{l}, l.align}
}

func scalar(kind cltype.Kind) shape { return vector(kind, 1) }

func (s shape) under(prefix string) []leaf {
	return lo.Map(s.leaves, func(l leaf, _ int) leaf {
		l.path = prefix + l.path
		return l
	})
}

func array(n int, of shape) shape {
	s := shape{of.specifier, fmt.Sprintf("[%d]%s", n, of.suffix), nil, of.align}
	for i := range n {
		leaves := of.under(fmt.Sprintf("[%d]", i))
		leaves[0].tight = i > 0 && !strings.HasPrefix(of.specifier, "struct")
		s.leaves = append(s.leaves, leaves...)
	}
	return s
}

func structOf(members ...shape) shape {
	s := shape{specifier: "struct {"}
	for i, m := range members {
		name := string(rune('a' + i))
		s.specifier += fmt.Sprintf(" %s %s%s;", m.specifier, name, m.suffix)
		s.leaves, s.align = append(s.leaves, m.under("."+name)...), max(s.align, m.align)
	}
	s.specifier += " }"
	s.leaves[0].align = s.align
	return s
}

// packed is for a struct of scalars, vectors and their arrays.
func packed(s shape) shape {
	s.specifier, s.leaves, s.align = s.specifier+" __attribute__((packed))", s.under(""), 1
	for i := range s.leaves {
		s.leaves[i].align, s.leaves[i].tight = 1, i > 0
	}
	return s
}

// aligned gives the attribute to a struct's type, or else to a member.
func aligned(n int, s shape) shape {
	attribute := fmt.Sprintf(" __attribute__((aligned(%d)))", n)
	if strings.HasPrefix(s.specifier, "struct") {
		s.specifier += attribute
	} else {
		s.suffix += attribute
	}
	s.leaves, s.align = s.under(""), n
	s.leaves[0].align = n
	return s
}

// shapeNames are listed apart from the table, which is built only when a case runs.
var shapeNames = []string{
	"one_byte", "three_bytes", "padded", "two_floats", "float_and_int", "three_floats", "long_after_char", "doubles",
	"halves", "vectors", "three_lanes", "wide_vector", "nested", "arrays", "large", "packed", "packed_inside",
	"aligned_member", "aligned_type",
}

// shapes are small and large, uniform and mixed, since calling conventions tell those apart.
func shapes() map[string]shape {
	char, short, integer := scalar(cltype.Char), scalar(cltype.Short), scalar(cltype.Int)
	long, float, double := scalar(cltype.Long), scalar(cltype.Float), scalar(cltype.Double)
	return map[string]shape{
		"one_byte":        structOf(char),
		"three_bytes":     structOf(char, scalar(cltype.Uchar), char),
		"padded":          structOf(char, integer, short, char),
		"two_floats":      structOf(float, float),
		"float_and_int":   structOf(float, integer, float, short),
		"three_floats":    structOf(array(3, float)),
		"long_after_char": structOf(char, long),
		"doubles":         structOf(float, double, char, vector(cltype.Double, 2)),
		"halves":          structOf(char, scalar(cltype.Half), vector(cltype.Half, 3), float),
		"vectors":         structOf(char, vector(cltype.Char, 2), short, vector(cltype.Int, 4), char, vector(cltype.Float, 8)),
		"three_lanes":     structOf(vector(cltype.Char, 3), char, vector(cltype.Float, 3), float, array(2, vector(cltype.Short, 3))),
		"wide_vector":     structOf(char, vector(cltype.Long, 16), char),
		"nested":          structOf(char, structOf(short, structOf(char, integer), char), char, structOf(vector(cltype.Float, 2), char)),
		"arrays":          structOf(array(3, char), array(2, array(3, short)), array(2, structOf(integer, char)), char),
		"large":           structOf(char, array(24, integer), short),
		"packed":          packed(structOf(char, integer, short, array(2, float), char, vector(cltype.Short, 4))),
		"packed_inside":   structOf(char, packed(structOf(char, long, short)), integer),
		"aligned_member":  structOf(char, aligned(8, char), aligned(32, array(3, short)), char),
		"aligned_type":    structOf(char, aligned(64, structOf(short, char)), char),
	}
}
