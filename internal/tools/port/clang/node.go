package clang

import (
	"encoding/json"
	"iter"
)

// A Node is a declaration, a statement, an expression or a type in clang's dump. Most fields have the dump's names.
type Node struct {
	ID, Kind, Name, MangledName string

	Loc   Loc
	Range struct{ Begin, End Loc }

	Type, ArgType, CtorType, ComputeResultType, FixedUnderlyingType TypeName

	Value                                                        Scalar
	Opcode, CastKind, StorageClass, TagUsed, ValueCategory, Init string
	ReferencedMemberDecl, TargetLabelDeclID, DeclID              string

	IsPostfix, IsArrow, IsImplicit, IsBitfield, IsArray, IsPlacement bool
	HasElse, HasVar, HasInit, CompleteDefinition, Elidable, Virtual  bool

	ReferencedDecl, OwnedTagDecl, AnyInit, Field *Node
	Bases                                        []struct{}
	Inner                                        []*Node
	// Filler is the value of the elements that an initializer leaves out. The dump lists it before the others.
	Filler []*Node `json:"array_filler"`

	Parent *Node `json:"-"`
	// Seq numbers the nodes of a file in order. An ID does not tell them apart: template instances share nodes.
	Seq int `json:"-"`
}

// TypeName is a type as clang prints it.
type TypeName struct{ QualType, DesugaredQualType string }

// Plain returns the name without its outermost typedefs.
func (t TypeName) Plain() string {
	if t.DesugaredQualType != "" {
		return t.DesugaredQualType
	}
	return t.QualType
}

// Scalar is the text of a JSON string, number or truth value.
type Scalar string

// UnmarshalJSON implements json.Unmarshaler.
func (s *Scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = Scalar(data)
	return nil
}

// A Loc is the place of a token. One that came from a macro has two.
type Loc struct {
	Offset, TokLen, Col int
	File                string

	SpellingLoc, ExpansionLoc *Loc
}

// Spelled returns where the token's text is.
func (l *Loc) Spelled() *Loc {
	if l.SpellingLoc != nil {
		return l.SpellingLoc
	}
	return l
}

// Expanded returns where the outermost macro that made the token was used.
func (l *Loc) Expanded() *Loc {
	if l.ExpansionLoc != nil {
		return l.ExpansionLoc
	}
	return l
}

// All yields a node and all below it, in the order of the source.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Inner {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Has reports whether the node, or one below it, passes a test.
func (n *Node) Has(test func(*Node) bool) bool {
	return !n.walk(func(m *Node) bool { return !test(m) })
}

// Within reports whether the node is another, or lies below it.
func (n *Node) Within(ancestor *Node) bool {
	for n != nil && n != ancestor {
		n = n.Parent
	}
	return n != nil
}

// Children returns the node's children of one kind.
func (n *Node) Children(kind string) (found []*Node) {
	for _, child := range n.Inner {
		if child.Kind == kind {
			found = append(found, child)
		}
	}
	return found
}

// Last returns the last child.
func (n *Node) Last() *Node { return n.Inner[len(n.Inner)-1] }

// A linker completes nodes in the dump's order, in which a place names its file only when that has changed.
type linker struct {
	file string
	seq  int
}

func (k *linker) place(l *Loc) {
	switch {
	case l.SpellingLoc != nil && l.ExpansionLoc != nil:
		k.place(l.SpellingLoc)
		k.place(l.ExpansionLoc)
	case l.File != "":
		k.file = l.File
	case l.Col != 0:
		l.File = k.file
	}
}

func (k *linker) link(n, parent *Node) {
	k.seq++
	n.Parent, n.Seq = parent, k.seq
	k.place(&n.Loc)
	k.place(&n.Range.Begin)
	k.place(&n.Range.End)
	for _, list := range [][]*Node{n.Filler, n.Inner} {
		for _, child := range list {
			k.link(child, n)
		}
	}
	if len(n.Filler) > 0 {
		n.Filler, n.Inner = n.Filler[:1], append(n.Filler[1:], n.Inner...)
	}
}
