package translate

import "strings"

// A std::vector is a slice and a std::string is a string.

func (x *translator) constructContainer(args []*node, t *ctype) value {
	if len(args) == 0 {
		return zeroOf(t)
	}
	if list := bare(args[0]); list.Kind == "CXXStdInitializerListExpr" && t.kind == vectorKind {
		var items []string
		for _, item := range bare(list.Last()).Inner {
			items = append(items, x.initial(item, t.elem).to(t.elem).text)
		}
		return primaryf(t, "%v{%s}", t, wrapList(items))
	}
	first := x.expr(args[0])
	switch {
	case t.kind == stringKind && len(args) == 1:
		return first.to(t)
	case t.kind == stringKind && len(args) == 2 && isAddress(first) && x.typeOf(args[1]).kind == intKind:
		return primaryf(t, "string(%v)", x.prefix(first.to(bytesType), args[1]))
	case t.kind == stringKind:
	case first.typ.kind == vectorKind:
		return x.cloned(first)
	case first.typ.kind == intKind:
		return x.resized(nullOf(t), t, first.cast(goInt).to(goInt), args[1:])
	case first.typ.kind == pointerKind && len(args) == 2 && same(first.typ.elem, t.elem) && !hasEffect(args[0]):
		return x.cloned(x.between(args[0], args[1]).cast(t))
	}
	giveUp("this constructor of %v has no translation", t)
	return value{}
}

func holdsVector(t *ctype) bool {
	return !t.madeOf(func(s *ctype) bool { return s.kind != vectorKind })
}

func (x *translator) cloned(v value) value {
	if holdsVector(v.rep.elem) {
		giveUp("it copies a std::vector of vectors")
	}
	return primaryf(v.rep, "slices.Clone(%v)", v)
}

func (x *translator) resized(v value, t *ctype, n value, fill []*node) value {
	switch {
	case len(fill) == 0 && x.hasConstructor(t.elem), len(fill) > 0 && holdsVector(t.elem):
		giveUp("a std::vector of such elements has no translation")
	case len(fill) > 0:
		return primaryf(t, "legacy.Resize[%v](%v, %v, %v)", t.elem, v, n, x.expr(fill[0]).to(t.elem))
	case v.null:
		return primaryf(t, "make(%v, %v)", t, n)
	}
	return primaryf(t, "legacy.Resize(%v, %v, %s)", v, n, t.elem.zero())
}

// between returns the elements from one pointer or iterator up to another.
func (x *translator) between(from, to *node) value {
	strip := func(n *node) *node {
		for n = bare(n); n.Kind == "CXXConstructExpr" && len(n.Inner) == 1; {
			n = bare(n.Inner[0])
		}
		return n
	}
	first, last := elements(x.expr(strip(from))), elements(x.expr(strip(to)))
	if bound, ok := strings.CutPrefix(last.text, indexable(first)+"["); ok && strings.HasSuffix(bound, ":]") {
		return primaryf(first.rep, "%s[:%s]", indexable(first), strings.TrimSuffix(bound, ":]"))
	}
	return primaryf(first.rep, "%s[:%v]", indexable(first), x.distance(last, first))
}

func (x *translator) containerMethod(object value, name string, args []*node) value {
	t := object.rep
	if t == nil || t.kind != vectorKind && t.kind != stringKind {
		giveUp("%s has no translation", name)
	}
	length := primaryf(goInt, "len(%v)", object)
	switch {
	case name == "size" || name == "length":
		return length.cast(sizeType)
	case name == "empty":
		return comparison(length, "==", integerLiteral(0, goInt))
	case name == "clear":
		x.store(object, zeroOf(t))
	case name == "reserve":
	case t.kind == stringKind && (name == "c_str" || name == "data" || name == "str" && len(args) == 0):
		return object
	case t.kind == stringKind && name == "append" && len(args) == 1:
		x.emitf("%v += %v", object, x.text(args[0]))
	case t.kind == stringKind:
		giveUp("std::string's %s has no translation", name)
	default:
		return x.vectorMethod(object, name, args)
	}
	return nothing
}

func (x *translator) vectorMethod(object value, name string, args []*node) value {
	t, items, length := object.rep, x.decay(object), primaryf(goInt, "len(%v)", object)
	last := infix(length, "-", integerLiteral(1, goInt), goInt)
	switch name {
	case "data", "begin":
		return items
	case "end":
		return x.advance(items, "+", length)
	case "front":
		return x.deref(items)
	case "back":
		return x.index(items, last)
	case "at":
		return x.index(items, x.expr(widened(args[0])))
	case "push_back":
		x.emitf("%v = append(%[1]v, %v)", object, x.copied(args[0], t.elem).to(t.elem))
	case "pop_back":
		x.emitf("%v = %s[:%v]", object, indexable(items), last)
	case "resize":
		x.store(object, x.resized(object, t, x.size(args[0]), args[1:]))
	default:
		giveUp("std::vector's %s has no translation", name)
	}
	return nothing
}

// text returns a string, an array of char or one char as a Go string.
func (x *translator) text(n *node) value {
	v := x.expr(n)
	if v.typ.kind == intKind {
		return primaryf(stringType, "string([]byte{%v})", v.cast(byteType).to(byteType))
	}
	return v.to(stringType)
}

// libraryOperator translates an operator that the compiler or the standard library defines on a class.
func (x *translator) libraryOperator(n *node, op string, args []*node) value {
	if op == "<<" && x.stream(n) {
		return nothing
	}
	isString := func(n *node) bool {
		return strings.Contains(n.Type.Plain(), "basic_string<") && x.typeOf(n).kind == stringKind
	}
	strung := len(args) == 2 && (isString(args[0]) || isString(args[1]))
	switch {
	case op == "=":
		t := x.typeOf(args[0])
		v := x.copied(args[1], t)
		target := x.place(args[0])
		x.store(target, v)
		if x.isUnused(n) {
			return nothing
		}
		return target
	case op == "[]" && strung:
		return primaryf(byteType, "%s[%v]", x.expr(args[0]).operand(primaryPrec), x.expr(widened(args[1]))).cast(charType)
	case op == "[]" && x.typeOf(args[0]).kind == vectorKind:
		return x.index(x.decay(x.expr(args[0])), x.expr(widened(args[1])))
	case op == "+=" && strung:
		x.emitf("%v += %v", x.expr(args[0]), x.text(args[1]))
		return nothing
	case op == "+" && strung:
		return infix(x.text(args[0]), op, x.text(args[1]), stringType)
	case precedence[op] == comparePrec && strung:
		return comparison(x.text(args[0]), op, x.text(args[1]))
	case (op == "==" || op == "!=") && x.typeOf(args[0]).kind == vectorKind && x.typeOf(args[0]).elem.isNumber():
		v := primaryf(boolType, "slices.Equal(%v, %v)", x.expr(args[0]), x.expr(args[1]))
		if op == "!=" {
			return v.not()
		}
		return v
	}
	giveUp("operator%s on a %s has no translation", op, args[0].Type.QualType)
	return value{}
}
