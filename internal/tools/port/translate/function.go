package translate

import (
	"fmt"
	"strings"
)

// A function is one of the source's, translated or on its way.
type function struct {
	decl    *node
	name    string
	params  []*ctype
	result  *ctype
	needsT  bool
	done    bool
	failure string // why it cannot even be called
	head    string
	preface string // a line that fails its case
	body    []string
	effects effects
	chunk   *chunk

	lines      []string
	statement  *node
	unused     *node  // the expression whose value is thrown away
	lastCall   string // the latest text that Go allows as a statement
	names      map[string]bool
	visible    map[string]*binding
	comments   *comments
	slots      *slots
	state      map[string]value // what stands for globals, locals and program
	undeclared []value
	mappedAt   map[*node]map[int]bool
	required   map[string]bool // the requirements that it has stated
	formats    []string        // those with which its latest kernel prints
}

func newFunction(decl *node) *function {
	f := &function{decl: decl, names: map[string]bool{}, visible: map[string]*binding{}, comments: &comments{}, required: map[string]bool{}}
	if decl != nil {
		for n := range decl.All() {
			f.names[n.Name] = true
			if n.ReferencedDecl != nil && n.ReferencedDecl.Kind != "VarDecl" {
				f.names[n.ReferencedDecl.Name] = true
			}
		}
	}
	return f
}

// t returns the name of the case's state, which the current function must then take.
func (x *translator) t() string {
	x.notConstant()
	x.fn.needsT = true
	return "t"
}

// notConstant gives up if only an expression's constant value is wanted.
func (x *translator) notConstant() {
	if x.probing > 0 {
		giveUp("it is not constant")
	}
}

func (x *translator) definition(decl *node) *node {
	if bodyOf(decl) != nil {
		return decl
	}
	if decl.MangledName == "" {
		return nil
	}
	return x.bodies[decl.MangledName]
}

// classOf returns the record that a function is a member of, or nil.
func (x *translator) classOf(decl *node) *node {
	if decl.Kind == "FunctionDecl" {
		return nil
	}
	for _, candidate := range x.decls {
		if candidate == decl || decl.MangledName != "" && candidate.MangledName == decl.MangledName {
			for n := candidate.Parent; n != nil; n = n.Parent {
				if isRecord(n) {
					return n
				}
			}
		}
	}
	return nil
}

func isMethod(decl *node) bool { return decl.Kind == "CXXMethodDecl" && decl.StorageClass != "static" }

var operatorNames = strings.NewReplacer("operator", "", "==", "equal", "!=", "unequal", "<=", "at_most", ">=", "at_least",
	"[]", "at", "()", "call", "<", "less", ">", "greater", "=", "assign", "+", "plus", "-", "minus", "*", "times",
	"/", "over", "%", "modulo", "&", "and", "|", "or", "^", "xor", "!", "not", "~", "complement")

func (x *translator) functionName(decl *node) string {
	name := decl.Name
	if rest, ok := strings.CutPrefix(name, "operator"); ok && notInName().MatchString(rest) {
		name = operatorNames.Replace(name)
	}
	name = x.instanceName(name, decl, 0)
	switch class := x.classOf(decl); {
	case decl.Kind == "CXXConstructorDecl":
		return x.packageName("new_"+x.recordType(class).String(), false)
	case isMethod(decl):
		prefix := x.recordType(class).String() + "."
		for name = localName(name); x.declared[prefix+name]; {
			name += "_"
		}
		x.declared[prefix+name] = true
		return name
	}
	return x.packageName(name, name == decl.Name)
}

// function translates a function on its first use.
func (x *translator) function(decl *node) *function {
	decl = x.definition(decl)
	f := x.functions[decl]
	if f == nil {
		f = newFunction(decl)
		x.functions[decl] = f
		outer := x.fn
		x.fn, f.statement = f, decl
		f.needsT = x.facts.addressTaken[decl] || x.facts.registered[decl]
		f.failure = x.fixes.broken[decl.Seq]
		if f.failure == "" {
			f.failure = try(func() { x.translateFunction(f) })
		}
		x.fn, f.done, x.finished = outer, true, append(x.finished, f)
	}
	if f.failure != "" {
		giveUp("%s: %s", decl.Name, f.failure)
	}
	f.needsT = f.needsT || !f.done // a recursive call is written before that is known
	x.fn.effects.calls = append(x.fn.effects.calls, f)
	return f
}

func (x *translator) translateFunction(f *function) {
	decl := f.decl
	if strings.Contains(decl.Type.Plain(), "...") {
		giveUp("a variadic function has no translation")
	}
	signature := decl.Type.Plain()
	f.result = x.typeNamed(signature[:indexOutside(unnamedType.ReplaceAllStringFunc(
		strings.ReplaceAll(signature, "(anonymous namespace)", strings.Repeat("_", len("(anonymous namespace)"))),
		func(s string) string { return strings.Repeat("_", len(s)) }), "(")], decl)
	if f.result.kind == funcKind {
		giveUp("a function that returns a function has no translation")
	}
	var params []string
	for _, param := range decl.Children("ParmVarDecl") {
		t, name := x.variableType(param), localName(param.Name)
		if name == "" {
			name = "_"
		}
		x.bind(param, name, t)
		if last := len(params) - 1; last >= 0 && same(f.params[last], t) {
			params[last] = strings.TrimSuffix(params[last], " "+t.String())
		}
		f.params, params = append(f.params, t), append(params, name+" "+t.String())
	}
	receiver, result := "", f.result.asResult()
	if decl.Kind == "CXXConstructorDecl" {
		f.result = x.recordType(x.classOf(decl))
		result = f.result.asResult()
	} else if isMethod(decl) {
		receiver = fmt.Sprintf("(this *%v) ", x.recordType(x.classOf(decl)))
	}
	f.name, f.comments, f.slots = x.functionName(decl), x.commentsOf(bodyOf(decl)), x.slotsOf(decl)
	f.body = x.capture(func() { x.functionBody(decl) })
	if f.needsT {
		params = append([]string{"t *utest.T"}, params...)
	}
	f.head = fmt.Sprintf("func %s%s(%s)%s {", receiver, f.name, strings.Join(params, ", "), result)
}

func (x *translator) functionBody(decl *node) {
	isConstructor := decl.Kind == "CXXConstructorDecl"
	if isConstructor {
		x.emitf("this := new(%v)", x.fn.result)
		for _, init := range decl.Children("CXXCtorInitializer") {
			x.initializeMember(init)
		}
	}
	x.declareGlobals()
	x.block(bodyOf(decl))
	if isConstructor {
		x.emit("return *this")
	} else if x.fixes.endless[decl.Seq] {
		x.emit(`panic("the end of a function that returns a value")`)
	}
}

func (x *translator) initializeMember(init *node) {
	for _, f := range x.fn.result.record.fields {
		if init.AnyInit != nil && init.AnyInit.Name == f.cName {
			from := init.Last()
			if from.Kind == "CXXDefaultInitExpr" {
				from = initializer(f.decl)
			}
			if v := x.initial(from, f.typ).to(f.typ); v.text != f.typ.zero() {
				x.store(x.fieldOf(primary("this", x.fn.result), f), v)
			}
			return
		}
	}
	giveUp("a constructor that calls another has no translation")
}

func (x *translator) functionValue(decl *node) value {
	f := x.function(decl)
	return primary(f.name, &ctype{kind: funcKind, elem: f.result, params: f.params, size: pointerSize})
}

// invoke writes a call of one of the source's functions.
func (x *translator) invoke(f *function, receiver string, args []*node) value {
	var texts []string
	if f.needsT {
		texts = append(texts, x.t())
	}
	for i, arg := range args {
		if arg.Kind == "CXXDefaultArgExpr" && f.decl != nil {
			arg = initializer(f.decl.Children("ParmVarDecl")[i])
		}
		if arg == nil {
			giveUp("a default argument of %s has no translation", f.name)
		}
		texts = append(texts, x.initial(arg, f.params[i]).to(f.params[i]).text)
	}
	v := x.called(f.result, "%s%s(%s)", receiver, f.name, strings.Join(texts, ", "))
	if f.result.reference {
		return x.deref(v)
	}
	return v
}

// called returns a Go call, which may stand as a statement.
func (x *translator) called(t *ctype, format string, args ...any) value {
	v := primaryf(t, format, args...)
	x.fn.lastCall = v.text
	return v
}

func (x *translator) call(n *node) value {
	callee, args := bare(n.Inner[0]), n.Inner[1:]
	decl := x.declOf(callee)
	switch {
	case n.Kind == "CXXMemberCallExpr":
		return x.methodCall(callee, args)
	case n.Kind == "CXXOperatorCallExpr" && x.external(callee) != "":
		return x.libraryOperator(n, strings.TrimPrefix(x.external(callee), "operator"), args)
	case x.external(callee) != "":
		v := x.libraryCall(n, x.external(callee), args)
		if v.text == "" && n.Type.Plain() != "void" && !x.isUnused(n) {
			giveUp("the result of %s has no translation", x.external(callee))
		}
		return v
	case decl != nil && isMethod(decl):
		return x.invoke(x.function(decl), x.expr(args[0]).receiver()+".", args[1:])
	case decl != nil && isFunction(decl):
		return x.invoke(x.function(decl), "", args)
	}
	pointer := x.expr(callee)
	if pointer.rep == nil || pointer.rep.kind != funcKind {
		giveUp("this call has no translation")
	}
	return x.invoke(&function{name: pointer.operand(primaryPrec), params: pointer.rep.params, result: pointer.rep.elem,
		needsT: true}, "", args)
}

func (x *translator) methodCall(member *node, args []*node) value {
	if member.Kind != "MemberExpr" {
		giveUp("a pointer to a member has no translation")
	}
	object := x.expr(member.Inner[0])
	if member.IsArrow {
		object = x.deref(object)
	}
	if decl := x.decls[member.ReferencedMemberDecl]; decl != nil && x.definition(decl) != nil {
		if !member.IsArrow && bare(member.Inner[0]).ValueCategory != "lvalue" {
			object = x.deref(primaryf(singlePointerTo(object.rep), "new(%v)", object)) // a method needs an address
		}
		return x.invoke(x.function(decl), object.receiver()+".", args)
	}
	return x.containerMethod(object, member.Name, written(args))
}
