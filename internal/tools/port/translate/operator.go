package translate

import (
	"go/constant"
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"
)

func (x *translator) binaryOperator(n *node) value {
	left, right := n.Inner[0], n.Inner[1]
	switch n.Opcode {
	case "=":
		return x.assign(left, right)
	case ",":
		x.effects(left)
		return x.expr(right)
	case "&&", "||":
		return x.logical(n)
	}
	if v, ok := x.arrayLength(n); ok {
		return v
	}
	if v, ok := x.genericComparison(n); ok {
		return v
	}
	a, b := x.expr(left), x.expr(right)
	switch {
	case precedence[n.Opcode] == comparePrec:
		return x.compare(a, n.Opcode, b)
	case isAddress(a) && isAddress(b):
		return x.distance(a, b)
	case isAddress(a):
		return x.advance(a, n.Opcode, x.asInt(b))
	case isAddress(b):
		return x.advance(b, n.Opcode, x.asInt(a))
	}
	return x.binary(n.Opcode, a, b, x.typeOf(n))
}

func isAddress(v value) bool { return v.typ.kind == pointerKind || v.typ.kind == stringKind }

// arrayLength recognises sizeof(a) / sizeof(a[0]).
func (x *translator) arrayLength(n *node) (value, bool) {
	if n.Opcode != "/" || bare(n.Inner[0]).Kind != "UnaryExprOrTypeTraitExpr" {
		return value{}, false
	}
	size, _ := x.constantInt(n.Inner[1])
	return x.lengthOf(bare(n.Inner[0]), size)
}

// lengthOf translates sizeof(a) to len(a), if a is an array whose elements have a size.
func (x *translator) lengthOf(whole *node, size int) (value, bool) {
	if whole.Kind != "UnaryExprOrTypeTraitExpr" || whole.Name != "sizeof" || len(whole.Inner) == 0 || x.probing > 0 {
		return value{}, false
	}
	if decl := x.declOf(whole.Inner[0]); decl != nil && decl.Kind == "VarDecl" && !x.isText(decl) {
		if t := x.typeOf(decl); t.kind == arrayKind && !t.isVLA() && t.elem.size == size {
			v := primaryf(goInt, "len(%v)", x.variable(decl))
			v.typ, v.exact = sizeType, constant.MakeInt64(int64(t.n))
			return v, true
		}
	}
	return value{}, false
}

func (x *translator) logical(n *node) value {
	a := x.expr(n.Inner[0]).truth()
	if a.isConstant() && constant.BoolVal(a.exact) == (n.Opcode == "||") {
		return a
	}
	b := x.isolated(n.Inner[1], boolType)
	switch {
	case a.isConstant(), a.text == b.text && !hasCall(n):
		return b
	case b.isConstant() && constant.BoolVal(b.exact) == (n.Opcode == "&&"):
		return a
	}
	return infix(a, n.Opcode, b, boolType)
}

// binary applies an arithmetic or bitwise operator to values that C has converted to a type.
func (x *translator) binary(op string, a, b value, t *ctype) value {
	if !t.isNumber() {
		giveUp("the operator %s on a %v has no translation", op, t)
	}
	if op == "<<" || op == ">>" {
		return shift(a, op, b, t)
	}
	if t.kind == floatKind && a.isConstant() && b.isConstant() {
		return foldFloat(a, op, b, t)
	}
	if (op == "/" || op == "%") && t.kind == intKind && b.isConstant() && constant.Sign(b.inC()) == 0 {
		giveUp("it divides by zero")
	}
	if op == "*" && t.kind == intKind && (a.text == "1" || b.text == "1") && !x.isGeneric() { // sizeof(char), as a rule
		return lo.Ternary(a.text == "1", b, a)
	}
	// Extending two operands and then combining their bits is the same as the other way round.
	rep, shared := t, sharedRep(a, b)
	if shared != nil && shared.kind == intKind && (isBitwise(op) || shared.name == goInt.name && onlyGrows(op, a, b)) {
		rep = shared
	}
	p, q := a.to(rep), b.to(rep)
	v := infix(p, op, q, rep)
	v.typ = t
	if p.isConstant() && q.isConstant() {
		if p.rep == nil && q.rep == nil {
			v.rep = nil
		}
		return foldInteger(p, op, q, v)
	}
	if t.kind == intKind && op != "/" && op != "%" {
		p, q = narrowest(a), narrowest(b)
		shared = sharedRep(p, q)
		if shared != nil && shared.kind == intKind && shared.size < t.size {
			narrow := infix(p, op, q, shared)
			v.narrow = &narrow
		}
	}
	return v
}

// onlyGrows reports whether an operator on sizes that Go keeps in an int gives what it does on size_t.
func onlyGrows(op string, a, b value) bool {
	return op != "-" && a.typ.size == goInt.size && b.typ.size == goInt.size
}

func narrowest(v value) value {
	if v.narrow != nil {
		return *v.narrow
	}
	return v
}

// sharedRep returns a Go type that both operands have already, or nil.
func sharedRep(a, b value) *ctype {
	adopts := func(c, other value) bool {
		return c.rep == nil && c.isConstant() && other.rep != nil && other.rep.kind == c.typ.kind &&
			fits(c.inC(), other.rep) && equal(convertConstant(c.exact, other.rep), c.inC())
	}
	switch {
	case same(a.rep, b.rep), adopts(b, a):
		return a.rep
	case adopts(a, b):
		return b.rep
	}
	return nil
}

func shift(a value, op string, count value, t *ctype) value {
	if count.rep != nil && count.rep.kind == boolKind {
		count = count.to(intType)
	}
	if !count.isConstant() {
		// An untyped constant would take its type from wherever the result goes.
		return infix(a.typedAs(t), op, count, t)
	}
	// C leaves a count past the width undefined, and Go's tools refuse it. x86 takes its low bits.
	if low := constant.BinaryOp(count.inC(), token.AND, constant.MakeInt64(int64(8*t.size-1))); !equal(low, count.inC()) {
		count = literal(low, intType)
	}
	a = a.to(t)
	v := infix(a, op, count, t)
	if a.isConstant() {
		v.rep = a.rep
		return foldInteger(a, op, count, v)
	}
	return v
}

func (x *translator) compare(a value, op string, b value) value {
	switch {
	case a.null && b.null:
		return truthLiteral(op == "==")
	case a.null:
		return x.compare(b, op, a)
	case b.null:
		return comparison(a, op, b.to(a.rep))
	case isAddress(a):
		return x.comparePointers(a, op, b)
	case a.isConstant() && b.isConstant():
		return truthLiteral(constant.Compare(a.inC(), operatorTokens[op], b.inC()))
	}
	if v, ok := compareSign(a, op, b); ok {
		return v
	}
	t := a.typ
	shared := sharedRep(a, b)
	if t.kind == floatKind && x.isGeneric() {
		shared = nil // the copies for integers compare in C's type
	}
	if shared != nil && (shared.kind != boolKind || op == "==" || op == "!=") {
		t = shared
	} else if t.kind == boolKind {
		t = intType
	}
	return comparison(a.to(t), op, b.to(t))
}

// compareSign simplifies a comparison with zero of a truth value, or of a number that is known by its truth.
func compareSign(a value, op string, b value) (value, bool) {
	if a.isConstant() {
		a, b = b, a
	}
	known := a.opposite != nil || a.rep != nil && a.rep.kind == boolKind
	if !known || !b.isConstant() || constant.Sign(b.inC()) != 0 || op != "==" && op != "!=" {
		return value{}, false
	}
	if op == "==" {
		return a.truth().not(), true
	}
	return a.truth(), true
}

func (x *translator) unaryOperator(n *node) value {
	operand := n.Inner[0]
	switch n.Opcode {
	case "++", "--":
		return x.increment(n)
	case "&":
		return x.address(x.expr(operand))
	case "*":
		return x.deref(x.expr(operand))
	case "!":
		return x.expr(operand).truth().not()
	case "+", "__extension__":
		return x.expr(operand)
	case "-", "~":
		return negate(n.Opcode, x.expr(operand), x.typeOf(n))
	}
	giveUp("the operator %s has no translation", n.Opcode)
	return value{}
}

func negate(op string, v value, t *ctype) value {
	op, v = strings.ReplaceAll(op, "~", "^"), v.to(t)
	result := prefixed(op, v, t)
	if !v.isConstant() {
		return result
	}
	result.rep, result.exact = v.rep, constant.UnaryOp(operatorTokens[op], v.exact, 0)
	switch {
	case t.kind == floatKind && toFloat(v.exact, t) == 0:
		return floatLiteral(math.Copysign(0, -1), t)
	case t.kind == intKind && !fits(result.exact, t):
		return literal(convertConstant(result.exact, t), t)
	}
	return result
}

func (x *translator) conditional(n *node) value {
	condition := x.expr(n.Inner[0]).truth()
	if condition.isConstant() {
		return x.expr(lo.Ternary(constant.BoolVal(condition.exact), n.Inner[1], n.Inner[2]))
	}
	t := x.valueType(n)
	if n.ValueCategory == "lvalue" && !isRead(n) && x.typeOf(n).kind != arrayKind && t.kind != stringKind {
		p := primary(x.freshName("chosen"), singlePointerTo(t))
		x.emitf("var %v %v", p, p.rep)
		x.branch(condition, n, func(arm *node) { x.store(p, x.address(x.expr(arm))) })
		return x.deref(p)
	}
	if slices.ContainsFunc(n.Inner[1:], mayFault) {
		result := primary(x.freshName("chosen"), t)
		x.emitf("var %v %v", result, t)
		x.branch(condition, n, func(arm *node) { x.emitf("%v = %v", result, x.expr(arm).to(t)) })
		return result
	}
	a, b := x.expr(n.Inner[1]).to(t), x.expr(n.Inner[2]).to(t)
	if t.kind == intKind && a.rep != nil {
		for pick, ops := range map[string][]string{"min": {"<", "<="}, "max": {">", ">="}} {
			if slices.Contains(ops, condition.op) && condition.text == infix(a, condition.op, b, t).text {
				return primaryf(t, "%s(%v, %v)", pick, a, b)
			}
		}
	}
	if a.rep == nil && b.rep == nil {
		return primaryf(t, "legacy.If[%v](%v, %v, %v)", t, condition, a, b)
	}
	return primaryf(t, "legacy.If(%v, %v, %v)", condition, a, b)
}

// valueType returns the type in which to hold an expression's value.
func (x *translator) valueType(n *node) *ctype {
	t := x.typeOf(n)
	if t.kind == arrayKind && t.name == "" {
		return x.pointerType(t.elem)
	}
	return t
}

// branch writes a conditional expression as an if statement.
func (x *translator) branch(condition value, n *node, arm func(*node)) {
	x.emitf("if %v {", condition)
	x.emit(x.capture(func() { arm(n.Inner[1]) })...)
	x.emit("} else {")
	x.emit(x.capture(func() { arm(n.Inner[2]) })...)
	x.emit("}")
}
