package translate

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/clang"
)

// A binding is what a variable of the source became.
type binding struct {
	value
	failure string
}

func initializer(decl *node) *node {
	for _, child := range decl.Inner {
		if !strings.HasSuffix(child.Kind, "Attr") && !strings.HasSuffix(child.Kind, "Comment") {
			return child
		}
	}
	return nil
}

// isStatic reports whether a variable lasts as long as the program does.
func isStatic(decl *node) bool {
	return decl.Kind == "VarDecl" && (enclosingFunction(decl) == nil || decl.StorageClass == "static")
}

// demoteStatics makes an ordinary variable of each static number in a function that is constant in all but name.
func (x *translator) demoteStatics(function *node) {
	for n := range function.All() {
		if n.Kind == "VarDecl" && n.StorageClass == "static" && len(x.facts.changes[n]) == 0 && initializer(n) != nil &&
			x.constantOf(initializer(n)) != nil {
			n.StorageClass = ""
		}
	}
}

// variable returns the value that names a variable. It declares one of the file's on its first use.
func (x *translator) variable(decl *node) value {
	if x.probing > 0 {
		return x.probeVariable(decl)
	}
	b := x.bindings[decl]
	if b == nil && isStatic(decl) {
		b = x.declareStatic(decl)
	}
	switch {
	case b == nil:
		giveUp("it uses %s, whose declaration is not ported", decl.Name)
	case b.failure != "":
		giveUp("%s: %s", decl.Name, b.failure)
	case b.isConstant() && !isStatic(decl) && enclosingFunction(decl) != x.fn.decl:
		return x.probeVariable(decl)
	}
	return b.value
}

// probeVariable returns a variable's value as a literal, if it is a constant.
func (x *translator) probeVariable(decl *node) value {
	t := x.typeOf(decl)
	if init := initializer(decl); init != nil && decl.Kind == "VarDecl" && t.constant {
		k, known := x.constants[decl]
		if !known {
			k = x.constantOf(init)
			x.constants[decl] = k
		}
		switch {
		case k != nil && t.isNumber():
			return literal(convertConstant(k, t), t)
		case k != nil && t.kind == boolKind:
			return truthLiteral(constant.BoolVal(k))
		}
	}
	giveUp("%s is not constant", decl.Name)
	return value{}
}

// isText reports whether a variable is an array of char that holds a literal, and is only read as a string.
func (x *translator) isText(decl *node) bool {
	init := initializer(decl)
	if init == nil || bare(init).Kind != "StringLiteral" || x.typeOf(decl).kind != arrayKind || x.facts.charsAreData {
		return false
	}
	return !slices.ContainsFunc(x.refs[decl.ID], func(ref *node) bool {
		converted := ref
		for converted.Parent != user(ref) {
			converted = converted.Parent
		}
		return converted.Type.Plain() != "const char *" && user(ref).Kind != "UnaryExprOrTypeTraitExpr" &&
			x.calleeName(user(ref)) != "printf"
	})
}

var writtenLength = regexp.MustCompile(`^\w+\s*\[([\w\s*+]+)\]`)

// variableType returns the Go type of a variable or a parameter, which may say more than its C++ type.
func (x *translator) variableType(decl *node) *ctype {
	t := x.typeOf(decl)
	if named := x.facts.enumerated[decl]; named != nil && t.kind == intKind && t.size == named.size && !t.constant {
		return named
	}
	switch {
	case isThread(decl) && t.kind == arrayKind && !t.isVLA():
		t = arrayOf(threadType, t.n)
	case isThread(decl) && t.kind == intKind:
		return threadType
	case x.isText(decl):
		return stringType
	}
	if init := initializer(decl); decl.Kind == "VarDecl" && !t.reference && strings.HasSuffix(decl.Type.Plain(), "&") && init != nil {
		return goReference(t) // a copy would miss what is stored after the declaration
	}
	if decl.Kind == "ParmVarDecl" && t.kind == pointerKind && t.elem.kind != voidKind && x.onlyDereferenced(decl) {
		single := *t
		single.single = true
		return &single
	}
	at := decl.Loc.Spelled()
	text := x.source(at.File).Text
	if m := writtenLength.FindStringSubmatch(text[min(at.Offset, len(text)):]); m != nil && t.kind == arrayKind && !t.isVLA() {
		sized := *t
		sized.length = x.lengthAsWritten(m[1], t.n, decl)
		return &sized
	}
	return t
}

var identifier = regexp.MustCompile(`\b[A-Za-z_]\w*`)

// lengthAsWritten returns the Go for an array's length, which the dump gives as a number. It returns "" unless the
// text is made of constants and macros, and has that value.
func (x *translator) lengthAsWritten(text string, n int, decl *node) string {
	if !identifier.MatchString(text) {
		return ""
	}
	file := decl.Loc.Spelled().File
	names := map[string]func() string{}
	numbers := identifier.ReplaceAllStringFunc(text, func(name string) string {
		if b := x.fn.visible[name]; b != nil && b.isConstant() && b.rep == nil && b.typ.kind == intKind {
			names[name] = func() string { return b.text }
			return b.exact.ExactString()
		}
		for _, begin := range slices.Sorted(maps.Keys(x.source(file).Defines)) {
			d := x.source(file).Defines[begin]
			if body := x.source(file).Text[begin:d.End]; d.Name == name && plainInteger(body) != nil {
				at := &clang.Loc{File: file, Offset: begin}
				names[name] = func() string { return x.macroConstant(name, untyped(body, plainInteger(body), intType), at, decl) }
				return "(" + body + ")"
			}
		}
		return name
	})
	if k := plainInteger(numbers); k == nil || !equal(k, constant.MakeInt64(int64(n))) {
		return ""
	}
	return identifier.ReplaceAllStringFunc(strings.TrimSpace(text), func(name string) string { return names[name]() })
}

// plainInteger returns the value of sums and products of numbers, which mean the same in C and in Go, or nil.
func plainInteger(text string) constant.Value {
	if strings.Trim(text, "0123456789*+() \t") != "" {
		return nil
	}
	result, _ := types.Eval(token.NewFileSet(), nil, token.NoPos, text)
	return result.Value
}

func (x *translator) onlyDereferenced(param *node) bool {
	if x.facts.addressTaken[enclosingFunction(param)] {
		return false
	}
	for _, ref := range x.refs[param.ID] {
		if u := user(ref); !u.IsArrow && (u.Kind != "UnaryOperator" || u.Opcode != "*" || user(u).Opcode == "&") {
			return false
		}
	}
	return len(x.refs[param.ID]) > 0
}

// bind makes a name stand for a variable of a type.
func (x *translator) bind(decl *node, name string, t *ctype) *binding {
	b := &binding{value: primary(name, t)}
	if t.reference {
		b.value = x.deref(b.value)
	}
	x.bindings[decl], x.fn.visible[decl.Name] = b, b
	return b
}

// define returns the Go declaration of a variable, and binds its name.
func (x *translator) define(decl *node, name string) string {
	t, init := x.variableType(decl), initializer(decl)
	if t.isVLA() {
		defer x.bind(decl, name, t)
		return fmt.Sprintf("%s := make(%v, %s)", name, t, x.variableLength(t.length))
	}
	var v value
	if init != nil {
		v = x.initial(init, t)
	}
	b := x.bind(decl, name, t)
	isConst := t.constant || t.kind == stringKind && (len(x.facts.changes[decl]) == 0 || x.isText(decl))
	switch {
	case init == nil || (v.null || v.text == t.zero()) && !t.constant:
		return fmt.Sprintf("var %s %v", name, t)
	case isConst && v.isConstant() && !t.reference:
		b.exact, b.rep = v.exact, v.rep
		return fmt.Sprintf("const %s = %v", name, v)
	case isStatic(decl) && v.rep == nil:
		return fmt.Sprintf("var %s %v = %v", name, t, v.to(t))
	case isStatic(decl):
		return fmt.Sprintf("var %s = %v", name, v.to(t))
	}
	return fmt.Sprintf("%s := %v", name, v.typedAs(t))
}

var lengthToken = regexp.MustCompile(`^(?:([A-Za-z_]\w*)((?:(?:\.|->)\w+)*)|\d+|[-+*/() ])[UL]*`)

// variableLength translates the length of an array that is not constant, which the dump gives only as text.
func (x *translator) variableLength(text string) string {
	var length strings.Builder
	for rest := text; rest != ""; {
		m := lengthToken.FindStringSubmatch(rest)
		if m == nil || m[1] != "" && x.fn.visible[m[1]] == nil {
			giveUp("the length %s has no translation", text)
		}
		rest = rest[len(m[0]):]
		switch {
		case m[1] == "":
			length.WriteString(strings.TrimRight(m[0], "UL"))
		case m[2] == "" && x.fn.visible[m[1]].isConstant():
			length.WriteString(x.fn.visible[m[1]].to(goInt).text)
		default:
			fmt.Fprintf(&length, "int(%s%s)", x.fn.visible[m[1]].receiver(), strings.ReplaceAll(m[2], "->", "."))
		}
	}
	return length.String()
}

var plainVar = regexp.MustCompile(`^var ([\w, ]+) (\S+)$`)

// declareLocals translates a declaration. Variables of one type share a line, as they did.
func (x *translator) declareLocals(statement *node) {
	var lines []string
	for _, line := range x.capture(func() {
		for _, decl := range statement.Inner {
			x.declareLocal(decl)
		}
	}) {
		if len(lines) > 0 {
			previous, next := plainVar.FindStringSubmatch(unmarked(lines[len(lines)-1])), plainVar.FindStringSubmatch(unmarked(line))
			if previous != nil && next != nil && previous[2] == next[2] {
				lines[len(lines)-1] = "var " + previous[1] + ", " + next[1] + " " + next[2]
				continue
			}
		}
		lines = append(lines, line)
	}
	x.emit(lines...)
}

func (x *translator) declareLocal(decl *node) {
	if decl.Kind != "VarDecl" || isStatic(decl) || decl.StorageClass == "extern" {
		return // a type or a static variable goes to the top level when it is used
	}
	init := initializer(decl)
	if len(x.refs[decl.ID]) == 0 && (init == nil || !hasEffect(init)) && !x.mentioned(decl) && !x.hasConstructor(x.typeOf(decl)) {
		return
	}
	name := localName(decl.Name)
	if decl.Name == "" {
		name = x.freshName("unnamed")
	}
	x.emit(x.define(decl, name))
	x.markRead(name)
}

// mentioned reports whether a variable is worth declaring although no expression names it: it may be an array's length.
func (x *translator) mentioned(decl *node) bool {
	at := decl.Loc.Spelled()
	if !x.typeOf(decl).isNumber() || enclosingFunction(decl) == nil {
		return false
	}
	text := x.source(at.File).Text
	end := min(len(text), max(at.Offset, enclosingFunction(decl).Range.End.Spelled().Offset))
	return strings.Count(text[min(end, at.Offset):end], decl.Name) > 1
}

func (x *translator) declareStatic(decl *node) *binding {
	name, own := decl.Name, enclosingFunction(decl) == nil
	if !own {
		name = x.instanceName(enclosingFunction(decl).Name, enclosingFunction(decl), 0) + "_" + name
	}
	outer := x.fn
	defer func() { x.fn = outer }()
	x.fn = newFunction(nil)
	x.fn.statement = decl
	var text string
	why := x.fixes.broken[decl.Seq]
	if why == "" {
		why = try(func() {
			lines := x.capture(func() { text = x.define(decl, x.packageName(name, own && !x.isHidden(decl))) })
			if len(lines) > 0 || x.fn.needsT {
				giveUp("its initial value is not a plain expression")
			}
		})
	}
	if why != "" {
		x.bindings[decl] = &binding{failure: why}
	} else {
		x.addChunk(decl, text)
	}
	outer.visible[decl.Name] = x.bindings[decl]
	return x.bindings[decl]
}
