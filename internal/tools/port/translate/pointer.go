package translate

import (
	"go/constant"
	"slices"
)

// A pointer is a slice from the element that it points at to the end of its object. One that only ever points at a
// whole object is a Go pointer.

func isZero(v value) bool { return v.isConstant() && constant.Sign(v.inC()) == 0 }

func (x *translator) decay(array value) value {
	switch {
	case array.rep.kind == stringKind:
		return array
	case array.rep.isSlice():
		array.typ, array.rep, array.via, array.rest = pointerTo(array.rep.elem), pointerTo(array.rep.elem), nil, nil
		return array
	}
	p := primary(array.receiver()+"[:]", pointerTo(array.rep.elem))
	p.array = &array
	return p
}

// elements returns a pointer as a slice of the elements that it has in C++.
func elements(p value) value {
	switch {
	case p.null:
		giveUp("it uses a null pointer")
	case p.typ.kind == stringKind:
		return p.to(charsType)
	case p.typ.kind != pointerKind:
		giveUp("a %v cannot be used as a pointer", p.typ)
	case p.rep.kind == pointerKind && p.rep.elem.kind == p.typ.elem.kind && p.rep.elem.name != p.typ.elem.name &&
		p.rep.elem.size == p.typ.elem.size && (p.rep.elem.name == goInt.name || p.rep.elem.holds(p.typ.elem)):
		return p.to(pointerTo(p.rep.elem)) // the same numbers under another name
	}
	return p.to(pointerTo(p.typ.elem))
}

// indexable returns the text to put before an index or a slice's bounds.
func indexable(slice value) string {
	if slice.array != nil {
		return slice.array.receiver()
	}
	return slice.operand(primaryPrec)
}

func (x *translator) index(p, i value) value {
	slice := elements(p)
	if i.isConstant() && (constant.Sign(i.inC()) < 0 || slice.array != nil && slice.array.rep.n == 0) {
		giveUp("an index is before the start of a pointer")
	}
	v := primaryf(slice.rep.elem, "%s[%v]", indexable(slice), i)
	tail := slice
	if row := slice.array; row != nil && row.rest != nil && row.rep.name == "" && row.rep.isPlain() {
		tail = row.rest.to(slice.rep) // &a[i][j] may run on into the next row
	}
	if !isZero(i) {
		tail = primaryf(slice.rep, "%s[%v:]", indexable(tail), i)
	}
	element := v
	tail.first, tail.typ = &element, pointerTo(v.rep)
	v.rest = &tail
	return v
}

func (x *translator) deref(p value) value {
	switch {
	case p.typ.kind == funcKind:
		return p
	case p.rep == nil || !p.rep.single || p.typ.kind != pointerKind:
		return x.index(p, integerLiteral(0, intType))
	case p.target != nil && same(p.rep.elem, p.typ.elem):
		return *p.target
	case p.typ.elem.size > p.rep.elem.size:
		giveUp("it reads a %v from a smaller %v", p.typ.elem, p.rep.elem)
	}
	p = p.to(singlePointerTo(p.typ.elem))
	v := prefixed("*", p, p.rep.elem)
	v.via = &p
	return v
}

// pointee is deref for a value whose address will not be taken again, so that &a[i] gives a[i].
func (x *translator) pointee(p value) value {
	if p.first != nil && same(p.rep.elem, p.first.rep) {
		return *p.first
	}
	return x.deref(p)
}

func (x *translator) address(v value) value {
	switch {
	case v.typ.kind == funcKind:
		return v
	case v.rest != nil:
		return *v.rest
	case v.store != nil && !v.temporary:
		giveUp("the address of %v has no translation", v)
	}
	p := prefixed("&", v, singlePointerTo(v.typ))
	switch {
	case v.isConstant() || v.null || v.temporary:
		p = primaryf(singlePointerTo(v.typ), "new(%v)", v.typed())
	case v.via != nil:
		p = *v.via
	default:
		p.rep = singlePointerTo(v.rep)
	}
	p.typ, p.target = pointerTo(v.typ), &v
	return p
}

func (x *translator) advance(p value, op string, n value) value {
	if op != "+" || n.isConstant() && constant.Sign(n.inC()) < 0 {
		giveUp("a pointer moves backwards")
	}
	return *x.index(p, n).rest
}

// distance is p - q: both end where their object does.
func (x *translator) distance(p, q value) value {
	v := infix(primaryf(goInt, "len(%v)", elements(q)), "-", primaryf(goInt, "len(%v)", elements(p)), goInt)
	return v.converted(longType)
}

func (x *translator) comparePointers(p value, op string, q value) value {
	if op != "==" && op != "!=" {
		return comparison(primaryf(goInt, "len(%v)", elements(q)), op, primaryf(goInt, "len(%v)", elements(p)))
	}
	if p.rep.kind == stringKind || q.rep.kind == stringKind {
		giveUp("it compares the addresses of strings")
	}
	v := primaryf(boolType, "legacy.Same(%v, %v)", elements(p), elements(q))
	if op == "!=" {
		return v.not()
	}
	return v
}

// asInt returns an index or a count in whatever integer type it has.
func (x *translator) asInt(v value) value {
	if v.rep != nil && v.rep.kind == boolKind {
		return v.to(goInt)
	}
	return v
}

// widened strips the conversions to 64 bits, which do not change an index or a size that is valid.
func widened(n *node) *node {
	for len(n.Inner) == 1 {
		wide := n.Type.Plain() == "unsigned long" || n.Type.Plain() == "long"
		if n.Kind != "ParenExpr" && (n.Kind != "ImplicitCastExpr" || n.CastKind != "IntegralCast" || !wide) ||
			n.Range.Begin.SpellingLoc != nil && n.Kind == "ParenExpr" {
			break
		}
		n = n.Inner[0]
	}
	return n
}

// size translates a size_t to a Go int.
func (x *translator) size(n *node) value { return x.product(x.factors(n), 1) }

// factors splits a product of size_t.
func (x *translator) factors(n *node) []*node {
	n = widened(n)
	if n.Kind == "BinaryOperator" && n.Opcode == "*" && n.Type.Plain() == "unsigned long" {
		return append(x.factors(n.Inner[0]), x.factors(n.Inner[1])...)
	}
	return []*node{n}
}

func (x *translator) product(factors []*node, times int) value {
	var terms []value
	for _, factor := range factors {
		terms = append(terms, x.expr(factor).cast(goInt).to(goInt))
	}
	if times != 1 || len(terms) == 0 {
		terms = append(terms, integerLiteral(uint64(times), goInt))
	}
	v := terms[0]
	for _, term := range terms[1:] {
		v = x.binary("*", v, term, goInt)
	}
	return v
}

// divisibleFactor returns the index of a constant factor that is a multiple of size, or -1. It prefers a sizeof.
func (x *translator) divisibleFactor(factors []*node, size int) int {
	best := -1
	for i, factor := range slices.Backward(factors) {
		if k, ok := x.constantInt(factor); ok && k%size == 0 {
			if bare(factor).Kind == "UnaryExprOrTypeTraitExpr" {
				return i
			}
			best = i
		}
	}
	return best
}

// divides reports whether a count of bytes is known to be a whole number of elements.
func (x *translator) divides(elem *ctype, bytes *node) bool {
	if k, ok := x.constantInt(bytes); ok {
		return k%elem.size == 0
	}
	return elem.size == 1 || x.divisibleFactor(x.factors(bytes), elem.size) >= 0
}

// count turns a count of bytes into one of elements, rounded up.
func (x *translator) count(elem *ctype, bytes *node) value {
	if length, ok := x.lengthOf(bare(bytes), elem.size); ok {
		return length.cast(goInt)
	}
	factors := x.factors(bytes)
	i := x.divisibleFactor(factors, elem.size)
	if i >= 0 && bare(factors[i]).Kind == "UnaryExprOrTypeTraitExpr" {
		k, _ := x.constantInt(factors[i])
		return x.product(slices.Delete(factors, i, i+1), k/elem.size)
	}
	v := x.product(factors, 1)
	if elem.size == 1 {
		return v
	}
	if !x.divides(elem, bytes) {
		v = x.binary("+", v, integerLiteral(uint64(elem.size-1), goInt), goInt)
	}
	return x.binary("/", v, integerLiteral(uint64(elem.size), goInt), goInt)
}

// asSlice returns a pointer as a slice of the elements that it has in Go.
func asSlice(p value) value {
	if p.rep != nil && p.rep.kind == pointerKind {
		return p.to(pointerTo(p.rep.elem))
	}
	return p.to(charsType)
}

// prefix returns the elements in a slice's first bytes.
func (x *translator) prefix(slice value, bytes *node) value {
	count := x.count(slice.rep.elem, bytes)
	if slice.array != nil && count.isConstant() && equal(count.exact, constant.MakeInt64(int64(slice.array.rep.n))) {
		return slice
	}
	return primaryf(slice.rep, "%s[:%v]", indexable(slice), count)
}

// memory returns the first bytes at a pointer: as its own elements if they are a whole number of them.
func (x *translator) memory(p value, bytes *node) value {
	slice := asSlice(p)
	if !x.divides(slice.rep.elem, bytes) {
		slice = slice.to(bytesType)
	}
	return x.prefix(slice, bytes)
}
