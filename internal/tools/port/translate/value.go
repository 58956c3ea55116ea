package translate

import (
	"fmt"
	"go/constant"
	"strings"
)

// Go's levels of precedence.
const (
	orPrec = iota + 1
	andPrec
	comparePrec
	addPrec
	mulPrec
	unaryPrec
	primaryPrec
)

// A value is a translated expression.
//
// A conversion that cannot change a value is put off: typ changes and rep does not. It is written only where Go needs
// it, which keeps C's promotions out of comparisons and indexes.
type value struct {
	text string
	prec int
	op   string // the outermost binary operator
	typ  *ctype // the type in C++
	rep  *ctype // the type of text in Go; nil for an untyped constant and for null

	exact     constant.Value // what Go makes of a constant's text, which for a float is not yet rounded to typ
	null      bool
	temporary bool // it is a call in Go, and has no address

	before   *value // the integer that it was converted from, which has the same low bits
	narrow   *value // the same low bits, computed without C's promotions
	opposite *value // of a truth value, where that is more than a ! before it

	target *value             // what a pointer points at, if that is one whole object
	array  *value             // what a pointer is the start of
	via    *value             // the Go pointer through which an object is reached
	first  *value             // the element that a slice begins at
	rest   *value             // the slice that begins at an element
	store  func(value) string // the statement that assigns to it, if that is not a plain assignment
}

func primary(text string, t *ctype) value {
	return value{text: text, prec: primaryPrec, typ: t, rep: t}
}

func primaryf(t *ctype, format string, args ...any) value {
	return primary(fmt.Sprintf(format, args...), t)
}

func prefixed(op string, v value, t *ctype) value {
	operand := v.operand(unaryPrec)
	if strings.HasPrefix(operand, op) && op != "*" || op == "&" && operand[0] == '^' {
		operand = "(" + operand + ")"
	}
	return value{text: op + operand, prec: unaryPrec, typ: t, rep: t}
}

var precedence = map[string]int{
	"||": orPrec, "&&": andPrec, "+": addPrec, "-": addPrec, "|": addPrec, "^": addPrec,
	"==": comparePrec, "!=": comparePrec, "<": comparePrec, "<=": comparePrec, ">": comparePrec, ">=": comparePrec,
	"*": mulPrec, "/": mulPrec, "%": mulPrec, "<<": mulPrec, ">>": mulPrec, "&": mulPrec,
}

func isBitwise(op string) bool {
	return op == "&" || op == "|" || op == "^" || op == "<<" || op == ">>"
}

func infix(a value, op string, b value, t *ctype) value {
	prec := precedence[op]
	side := func(v value, least int) string {
		// Go ranks the bitwise operators differently from C, so a mix of them is spelled out.
		if prec > comparePrec && v.op != op && (isBitwise(op) || isBitwise(v.op)) {
			least = unaryPrec
		}
		return v.operand(least)
	}
	left := prec
	if prec == comparePrec {
		left++
	}
	return value{text: side(a, left) + " " + op + " " + side(b, prec+1), prec: prec, op: op, typ: t, rep: t}
}

// String returns the Go text.
func (v value) String() string { return v.text }

// operand returns the text, in parentheses unless it binds at least so tightly.
func (v value) operand(prec int) string {
	if v.prec < prec {
		return "(" + v.text + ")"
	}
	return v.text
}

// receiver returns the text to put before a selector, or an array's index.
func (v value) receiver() string {
	if v.via != nil && (v.rep.kind == recordKind || v.rep.kind == arrayKind && !v.rep.isVLA()) {
		return v.via.operand(primaryPrec)
	}
	return v.operand(primaryPrec)
}

func (v value) isConstant() bool { return v.exact != nil }

// converted writes a Go conversion.
func (v value) converted(t *ctype) value {
	if v.before != nil && t.kind == intKind && t.size <= v.rep.size {
		if same(v.before.rep, t) {
			return primary(v.before.operand(primaryPrec), t)
		}
		v = *v.before
	}
	c := primaryf(t, "%v(%v)", t, v)
	if t.kind == intKind && v.rep != nil && v.rep.kind == intKind && !v.isConstant() {
		c.before = &v
	}
	if v.isConstant() {
		c.exact = convertConstant(v.exact, t)
	}
	return c
}

// typed returns the value with the Go type of its C++ type, as := and a generic function need it.
func (v value) typed() value { return v.typedAs(v.typ) }

func (v value) typedAs(t *ctype) value {
	v = v.to(t)
	switch {
	case v.rep != nil:
		return v
	case v.null:
		return primaryf(t, "(%v)(%v)", t, v)
	case same(t, doubleType) && v.exact.Kind() == constant.Float:
		return v
	}
	return v.converted(t)
}

// to returns the value in a form that Go can assign to a type. The value must be one that the type has; see cast.
func (v value) to(t *ctype) value {
	switch {
	case v.null && t.kind != voidKind:
		return value{text: t.zero(), prec: primaryPrec, typ: t, null: true}
	case v.rep == nil && v.isConstant() && t.isNumber(), same(v.rep, t):
		return v
	case v.rep == nil || v.text == "":
	case v.rep.kind == boolKind && t.isNumber():
		if v.isConstant() {
			return literal(convertConstant(v.exact, t), t)
		}
		return primaryf(t, "legacy.Int[%v](%v)", t, v)
	case v.rep.isNumber() && t.isNumber() && v.isConstant() && !fits(v.exact, t):
		return literal(convertConstant(v.exact, t), t)
	case v.rep.isNumber() && t.isNumber(), v.rep.isObject() && (t.isObject() || t.kind == intKind):
		return v.converted(t)
	case v.rep.kind == handleKind && strings.HasPrefix(v.rep.name, "*utest.") && same(t, memType):
		return primary(v.text+".Mem()", t)
	case v.rep.kind == stringKind && t.kind == pointerKind:
		return primaryf(charsType, "legacy.CString(%v)", v).to(t)
	case v.rep.kind == pointerKind && t.kind == stringKind:
		return primaryf(t, "legacy.GoString(%v)", v.to(charsType))
	case v.rep.kind == pointerKind && t.kind == pointerKind:
		return v.repointed(t)
	case v.rep.kind == arrayKind && t.kind == arrayKind && same(v.rep.elem, t.elem) && v.rep.n == t.n:
		return v.converted(t)
	}
	giveUp("there is no conversion from %v to %v", v.typ, t)
	return value{}
}

// repointed changes a pointer's element type, or its form between *T and []T.
func (v value) repointed(t *ctype) value {
	from := v.rep.elem
	reinterprets := !same(from, t.elem)
	if reinterprets && (!from.isPlain() || !t.elem.isPlain()) {
		giveUp("Go cannot view a %v as a %v", from, t.elem)
	}
	switch {
	case t.single && v.rep.single:
		return primaryf(t, "legacy.As[%v](%v)", t.elem, v)
	case t.single && reinterprets:
		return v.to(pointerTo(t.elem)).to(t)
	case t.single && v.first != nil:
		return prefixed("&", *v.first, t)
	case t.single && v.array != nil:
		return prefixed("&", primary(v.array.receiver()+"[0]", from), t)
	case t.single:
		return prefixed("&", primary(v.operand(primaryPrec)+"[0]", from), t)
	case v.rep.single && v.target != nil && v.target.rep.kind == arrayKind && reinterprets:
		return primary(v.target.receiver()+"[:]", pointerTo(from.elem)).to(t)
	case v.rep.single:
		return primaryf(pointerTo(from), "legacy.Ptr(%v)", v).to(t)
	}
	return primaryf(t, "legacy.View[%v](%v)", t.elem, v)
}

// cast converts a value as C does.
func (v value) cast(t *ctype) value {
	switch {
	case t.kind == boolKind:
		return v.truth()
	case !t.isNumber():
	case v.isConstant():
		return v.castConstant(t)
	case v.rep == nil:
		return literal(constant.MakeInt64(0), t)
	case v.rep.kind == pointerKind:
		return primaryf(sizeType, "legacy.Address(%v)", v.to(pointerTo(v.rep.elem))).cast(t)
	case v.narrow != nil && t.kind == intKind && t.size <= v.narrow.rep.size:
		return v.narrow.cast(t)
	case v.rep.kind == handleKind:
		return v.to(v.typ).converted(t)
	case v.rep.name == goInt.name && t.kind == intKind && t.size == goInt.size:
		// A size or a pitch, which is never negative.
	case !t.holds(v.rep):
		return v.to(t)
	}
	v.typ, v.narrow = t, nil
	return v
}

// truth converts a value to bool.
func (v value) truth() value {
	switch {
	case v.null:
		return truthLiteral(false)
	case v.rep != nil && v.rep.kind == boolKind:
		v.typ = boolType
		return v
	case v.isConstant() && v.exact.Kind() == constant.String:
		return truthLiteral(true)
	case v.isConstant():
		return truthLiteral(constant.Sign(v.inC()) != 0)
	case v.opposite != nil:
		return v.opposite.not()
	}
	if same(v.rep, statusType) {
		return comparison(v, "!=", primary("cl.Success", v.rep))
	}
	return comparison(v, "!=", primary(v.rep.zero(), v.rep))
}

func truthLiteral(b bool) value {
	v := primary(fmt.Sprint(b), boolType)
	v.exact = constant.MakeBool(b)
	return v
}

var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}

// comparison compares two values that Go can compare as they are.
func comparison(a value, op string, b value) value {
	c := infix(a, op, b, boolType)
	// With a NaN, a < b and a >= b are both false.
	if op == "==" || op == "!=" || a.typ.kind != floatKind && b.typ.kind != floatKind {
		opposite := infix(a, opposites[op], b, boolType)
		c.opposite = &opposite
	}
	return c
}

func (v value) not() value {
	if v.isConstant() {
		return truthLiteral(!constant.BoolVal(v.exact))
	}
	n := prefixed("!", v, boolType)
	if v.opposite != nil {
		n = *v.opposite
	}
	v.opposite = nil
	n.opposite = &v
	return n
}
