package translate

import (
	"fmt"
	"strconv"
	"strings"
)

type kind int

const (
	voidKind kind = iota
	boolKind
	intKind
	floatKind
	handleKind // an OpenCL object, or anything else that is opaque and may be null
	stringKind
	pointerKind
	arrayKind
	vectorKind // std::vector
	recordKind
	funcKind
)

const pointerSize = 8

// A ctype is a C++ type together with the Go type that stands for it.
type ctype struct {
	kind        kind
	name        string // in Go, where that does not follow from elem
	size, align int
	signed      bool
	constant    bool

	elem      *ctype // also a function's result
	n         int
	length    string // how the source wrote n; for an array whose length is not constant, all that is known of it
	single    bool   // a pointer that is *T in Go, not []T
	reference bool
	params    []*ctype
	record    *record
}

func integer(size int, signed bool) *ctype {
	name := fmt.Sprint("int", 8*size)
	if !signed {
		name = "u" + name
	}
	return &ctype{kind: intKind, name: name, size: size, align: size, signed: signed}
}

func handle(name string) *ctype {
	return &ctype{kind: handleKind, name: name, size: pointerSize, align: pointerSize}
}

func pointerTo(elem *ctype) *ctype {
	return &ctype{kind: pointerKind, elem: elem, size: pointerSize, align: pointerSize}
}

func singlePointerTo(elem *ctype) *ctype {
	p := pointerTo(elem)
	p.single = true
	return p
}

func arrayOf(elem *ctype, n int) *ctype {
	return &ctype{kind: arrayKind, elem: elem, n: n, size: n * elem.size, align: elem.align}
}

var (
	voidType   = &ctype{kind: voidKind, name: "byte", size: 1, align: 1}
	boolType   = &ctype{kind: boolKind, name: "bool", size: 1, align: 1}
	charType   = integer(1, true)
	byteType   = integer(1, false)
	intType    = integer(4, true)
	uintType   = integer(4, false)
	longType   = integer(8, true)
	sizeType   = integer(8, false)
	goInt      = longType.named("int")
	floatType  = &ctype{kind: floatKind, name: "float32", size: 4, align: 4, signed: true}
	doubleType = &ctype{kind: floatKind, name: "float64", size: 8, align: 8, signed: true}
	stringType = &ctype{kind: stringKind, name: "string", size: pointerSize, align: pointerSize}
	statusType = intType.named("cl.Status")
	memType    = handle("cl.Mem")
	bytesType  = pointerTo(voidType)
	charsType  = pointerTo(charType)
)

// named returns the type under another name in Go.
func (t *ctype) named(name string) *ctype {
	renamed := *t
	renamed.name = name
	return &renamed
}

// String returns the Go type.
func (t *ctype) String() string { return t.spell(true) }

func (t *ctype) spell(asWritten bool) string {
	switch {
	case t.kind == recordKind:
		return t.record.goName()
	case t.kind == voidKind && !asWritten:
		return byteType.name
	case t.name != "":
		return t.name
	case t.kind == funcKind:
		params := []string{"*utest.T"}
		for _, p := range t.params {
			params = append(params, p.spell(asWritten))
		}
		return fmt.Sprintf("func(%s)%s", strings.Join(params, ", "), t.elem.asResult())
	case t.single:
		return "*" + t.elem.spell(asWritten)
	case t.isSlice():
		return "[]" + t.elem.spell(asWritten)
	case asWritten && t.length != "":
		return "[" + t.length + "]" + t.elem.spell(asWritten)
	}
	return "[" + strconv.Itoa(t.n) + "]" + t.elem.spell(asWritten)
}

func (t *ctype) asResult() string {
	if t.kind == voidKind {
		return ""
	}
	return " " + t.String()
}

// same reports whether two types are one in Go.
func same(a, b *ctype) bool { return a != nil && b != nil && a.spell(false) == b.spell(false) }

func (t *ctype) isNumber() bool { return t.kind == intKind || t.kind == floatKind }

func (t *ctype) isVLA() bool { return t.kind == arrayKind && t.n < 0 }

func (t *ctype) isSlice() bool {
	return t.kind == pointerKind && !t.single || t.kind == vectorKind || t.isVLA()
}

// holds reports whether t has every value of another type of its kind.
func (t *ctype) holds(other *ctype) bool {
	switch {
	case other.kind == boolKind:
		return t.kind == intKind
	case t.kind != other.kind || !t.isNumber():
		return false
	case t.signed == other.signed:
		return t.size >= other.size
	}
	return t.signed && t.size > other.size
}

// madeOf reports whether each scalar in the type passes a test.
func (t *ctype) madeOf(test func(*ctype) bool) bool {
	switch {
	case t.kind == arrayKind && !t.isVLA():
		return t.elem.madeOf(test)
	case t.kind == recordKind:
		for _, f := range t.record.fields {
			if !f.typ.madeOf(test) {
				return false
			}
		}
		return t.size > 0
	}
	return test(t)
}

// isPlain reports whether the type has the same bytes in Go as in C.
func (t *ctype) isPlain() bool {
	return t.madeOf(func(s *ctype) bool { return s.kind <= floatKind || s.isObject() })
}

// isObject reports whether the type is one of the binding's handles.
func (t *ctype) isObject() bool { return t.kind == handleKind && strings.HasPrefix(t.name, "cl.") }

// fitsDevice reports whether the type can be a utest.Buffer's element.
func (t *ctype) fitsDevice() bool {
	return t.madeOf(func(s *ctype) bool { return s.kind == voidKind || s.isNumber() && s.name != goInt.name })
}

// zero returns the type's zero value in Go.
func (t *ctype) zero() string {
	switch {
	case t.kind == boolKind:
		return "false"
	case t.kind == stringKind:
		return `""`
	case t.isNumber() || t.isObject():
		return "0"
	case t.kind == recordKind || t.kind == arrayKind && !t.isVLA():
		return t.String() + "{}"
	}
	return "nil"
}
