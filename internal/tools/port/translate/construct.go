package translate

import (
	"go/constant"
	"slices"
	"strings"
)

// initial translates the value that an object or a parameter of a type starts with.
func (x *translator) initial(n *node, t *ctype) value {
	inner := bare(n)
	switch {
	case t.reference:
		return x.bindReference(n, t)
	case inner.Kind == "InitListExpr" && (t.kind == arrayKind || t.kind == recordKind):
		return x.composite(inner, t)
	case inner.Kind == "InitListExpr" && len(inner.Inner) == 0, inner.Kind == "ImplicitValueInitExpr":
		return zeroOf(t)
	case inner.Kind == "InitListExpr":
		return x.initial(inner.Inner[0], t)
	case inner.Kind == "StringLiteral" && t.kind == arrayKind:
		return characters(stringLiteral(inner), t)
	}
	return x.expr(n)
}

// characters returns an array of char that begins with a string.
func characters(text value, t *ctype) value {
	length := len(constant.StringVal(text.exact))
	if length == 0 {
		return zeroOf(t)
	}
	chars := text.to(pointerTo(t.elem))
	if length+1 < t.n {
		return primaryf(t, "%v(legacy.Resize(%v, %d, 0))", t, chars, t.n)
	}
	return primaryf(t, "%v(%v)", t, chars)
}

func (x *translator) bindReference(n *node, t *ctype) value {
	v := x.expr(n)
	for m := n; ; m = m.Last() {
		if m.Kind == "MaterializeTemporaryExpr" {
			return primaryf(t, "new(%v)", v.typedAs(t.elem))
		}
		if m == bare(m) {
			return x.address(v).to(t)
		}
	}
}

func (x *translator) composite(list *node, t *ctype) value {
	if t.kind == arrayKind && t.name != "" && len(list.Inner) == 1 && bare(list.Inner[0]).Kind == "InitListExpr" {
		list = bare(list.Inner[0]) // a vector is a union that begins with an array
	}
	if len(list.Filler) > 0 && list.Filler[0].Kind == "CXXConstructExpr" {
		giveUp("a partial list of objects with a constructor has no translation")
	}
	var items []string
	for i, item := range list.Inner {
		key, itemType := "", t.elem
		if t.kind == recordKind {
			f := t.record.fields[i]
			key, itemType = f.name+": ", f.typ
			if t.record.decl == nil && bare(item).Kind == "InitListExpr" && len(item.Inner) > 0 {
				item = item.Inner[0]
			}
		}
		text := x.initial(item, itemType).to(itemType).text
		switch {
		case t.kind == recordKind && text == itemType.zero():
			continue
		case t.kind == recordKind && (t.record.union || t.record.hasBitFields()):
			return x.assembled(list, t)
		case t.kind == arrayKind && strings.HasPrefix(text, itemType.String()+"{"):
			text = strings.TrimPrefix(text, itemType.String())
		}
		items = append(items, key+text)
	}
	if t.kind == arrayKind && !slices.ContainsFunc(items, func(s string) bool { return s != t.elem.zero() }) {
		items = nil
	}
	return primaryf(t, "%v{%s}", t, wrapList(items))
}

// assembled builds a union or a set of bit-fields member by member.
func (x *translator) assembled(list *node, t *ctype) value {
	object := primary(x.freshName("initial"), t)
	x.emitf("var %v %v", object, t)
	for i, item := range list.Inner {
		f := t.record.fields[i]
		if list.Field != nil {
			f = t.record.fields[slices.IndexFunc(t.record.fields, func(f *field) bool { return f.cName == list.Field.Name })]
		}
		x.store(x.fieldOf(object, f), x.initial(item, f.typ))
	}
	return object
}

// wrapList joins the items of a composite literal, on several lines if they are many.
func wrapList(items []string) string {
	const width = 90
	if text := strings.Join(items, ", "); len(text) <= width {
		return text
	}
	var text strings.Builder
	used := width
	for _, item := range items {
		used += len(item) + 2
		if used > width || item[0] == '{' {
			text.WriteByte('\n')
			used = len(item)
		}
		text.WriteString(item + ", ")
	}
	return text.String() + "\n"
}

// written returns the arguments of a call or a construction, less those left to their defaults.
func written(args []*node) []*node {
	return slices.DeleteFunc(slices.Clone(args), func(n *node) bool { return n.Kind == "CXXDefaultArgExpr" })
}

func (x *translator) construct(n *node, t *ctype) value {
	switch {
	case n.Elidable:
		return x.expr(n.Inner[0])
	case strings.Contains(n.Type.Plain(), "stringstream") && len(written(n.Inner)) > 0:
		giveUp("a string stream with a first value has no translation")
	case t.kind == vectorKind || t.kind == stringKind:
		return x.constructContainer(written(n.Inner), t)
	case t.kind == arrayKind && t.name == "":
		return x.constructEach(n, t)
	case t.kind == recordKind && t.record.decl != nil:
		for ctor := range t.record.decl.All() {
			if ctor.Kind == "CXXConstructorDecl" && !ctor.IsImplicit && ctor.Type.QualType == n.CtorType.QualType &&
				x.definition(ctor) != nil {
				return x.invoke(x.function(ctor), "", n.Inner)
			}
		}
	}
	if len(n.Inner) == 0 {
		return x.defaultObject(t)
	}
	return x.copied(n.Inner[0], t)
}

// copied translates a copy that no function of the source's makes.
func (x *translator) copied(n *node, t *ctype) value {
	if holdsVector(t) && bare(n).ValueCategory == "lvalue" {
		if t.kind == vectorKind {
			return x.cloned(x.expr(n))
		}
		giveUp("it copies a struct that holds a std::vector")
	}
	return x.expr(n)
}

// defaultObject returns an object of a type whose default constructor the compiler wrote.
func (x *translator) defaultObject(t *ctype) value {
	if t.kind != recordKind || t.record.decl == nil {
		return zeroOf(t)
	}
	var items []string
	for _, f := range t.record.fields {
		if init := initializer(f.decl); init != nil && !f.decl.IsBitfield {
			items = append(items, f.name+": "+x.initial(init, f.typ).to(f.typ).text)
		} else if x.hasConstructor(f.typ) {
			giveUp("the member %s has a constructor", f.cName)
		}
	}
	return primaryf(t, "%v{%s}", t, wrapList(items))
}

// hasConstructor reports whether Go's zero value may differ from a new object of a type.
func (x *translator) hasConstructor(t *ctype) bool {
	if t.kind == arrayKind {
		return x.hasConstructor(t.elem)
	}
	return t.kind == recordKind && t.record.decl != nil && slices.ContainsFunc(t.record.decl.Inner, func(m *node) bool {
		return m.Kind == "CXXConstructorDecl" && !m.IsImplicit || m.Kind == "FieldDecl" && !m.IsBitfield && initializer(m) != nil
	})
}

func (x *translator) constructEach(n *node, t *ctype) value {
	element := x.construct(n, t.elem)
	if element.text == t.elem.zero() {
		return zeroOf(t)
	}
	return primaryf(t, "func() (a %v) {\nfor i := range a {\na[i] = %v\n}\nreturn a\n}()", t, element)
}

// allocate translates new.
func (x *translator) allocate(n *node) value {
	t := x.typeOf(n)
	if n.IsPlacement || t.kind != pointerKind || n.IsArray && (x.hasConstructor(t.elem) || n.Last().Kind == "InitListExpr") {
		giveUp("this form of new has no translation")
	}
	switch {
	case n.IsArray:
		return primaryf(t, "make(%v, %v)", t, x.size(n.Inner[0]))
	case len(n.Inner) > 0:
		return primaryf(t, "%v{%v}", t, x.initial(n.Last(), t.elem).to(t.elem))
	}
	return primaryf(t, "make(%v, 1)", t)
}

// allocation translates malloc and its kin, as a slice of the elements that the result is cast to.
func (x *translator) allocation(n *node, t *ctype) (value, bool) {
	call := uncast(n)
	if call.Kind != "CallExpr" || t.kind != pointerKind || t.elem.size == 0 {
		return value{}, false
	}
	switch args := call.Inner[1:]; x.external(call.Inner[0]) {
	case "malloc", "alloca", "__builtin_alloca":
		return primaryf(t, "make(%v, %v)", t, x.count(t.elem, args[0])), true
	case "calloc":
		if x.divides(t.elem, args[1]) {
			count := x.count(t.elem, args[1])
			if count.text == "1" {
				return primaryf(t, "make(%v, %v)", t, x.size(args[0])), true
			}
			return primaryf(t, "make(%v, %v)", t, x.binary("*", x.size(args[0]), count, goInt)), true
		}
		return primaryf(bytesType, "make([]byte, %v)", x.binary("*", x.size(args[0]), x.size(args[1]), goInt)).cast(t), true
	case "realloc":
		return primaryf(t, "legacy.Resize(%v, %v, %s)", x.expr(args[0]).to(t), x.count(t.elem, args[1]), t.elem.zero()), true
	}
	return value{}, false
}
