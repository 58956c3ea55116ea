package translate

import (
	"go/constant"
	"strings"
)

// effects translates an expression whose value is not used.
func (x *translator) effects(n *node) {
	n = bare(n)
	switch {
	case n.Opcode == ",":
		x.effects(n.Inner[0])
		x.effects(n.Inner[1])
	case n.CastKind == "ToVoid":
		x.effects(n.Last())
	case n.Kind == "ConditionalOperator":
		x.branch(x.expr(n.Inner[0]).truth(), n, x.effects)
	case n.Opcode == "++" || n.Opcode == "--":
		x.step(n, x.place(n.Inner[0]))
	case isAssignment(n) || hasEffect(n) || n.Kind == "CXXThrowExpr" || n.Kind == "StmtExpr":
		outer := x.fn.unused
		x.fn.unused = n
		defer func() { x.fn.unused = outer }()
		x.discard(n, x.expr(n))
	}
}

func (x *translator) discard(n *node, v value) {
	switch {
	case v.text == "" || v.isConstant() || v.null || isAssignment(n):
	case isCall(n) && x.fn.lastCall == v.text:
		x.emit(v.text)
	case isCall(n) && v.via != nil && x.fn.lastCall == v.via.text:
		x.emit(v.via.text)
	default:
		x.emitf("_ = %v", v)
	}
}

// isUnused reports whether the value of an expression is thrown away.
func (x *translator) isUnused(n *node) bool { return x.fn.unused == n }

// place translates an expression that is assigned to, such that its text may be written more than once.
func (x *translator) place(n *node) value {
	v := x.expr(n)
	if !hasCall(n) || v.store != nil || !strings.Contains(v.text, "(") {
		return v
	}
	p := primary(x.freshName("place"), singlePointerTo(v.rep))
	x.emitf("%v := &%s", p, v.operand(unaryPrec))
	return x.deref(p)
}

func (x *translator) store(target, v value) {
	switch {
	case target.store != nil:
		x.emit(target.store(v))
	case target.rep == nil || target.isConstant():
		giveUp("it assigns to a constant")
	case v.to(target.rep).text != target.text:
		x.emitf("%v = %v", target, v.to(target.rep))
	}
}

func (x *translator) assign(left, right *node) value {
	if v, ok := x.assignSlot(left, right); ok {
		return v
	}
	whole := x.isUnused(user(left))
	if choice := bare(right); choice.Kind == "ConditionalOperator" && whole && !hasEffect(left) && mayFault(choice) &&
		x.constantOf(choice.Inner[0]) == nil && right.Type.Plain() == choice.Type.Plain() {
		x.branch(x.expr(choice.Inner[0]).truth(), choice, func(arm *node) { x.store(x.expr(left), x.expr(arm)) })
		return nothing
	}
	v := x.expr(right)
	if whole {
		x.store(x.expr(left), v)
		return nothing
	}
	target := x.place(left)
	x.store(target, v)
	return target
}

func (x *translator) compoundAssign(n *node) value {
	op, computed := strings.TrimSuffix(n.Opcode, "="), x.typeNamed(n.ComputeResultType.Plain(), n)
	operand := x.expr(n.Inner[1])
	target := x.place(n.Inner[0])
	x.update(target, op, operand, computed)
	return target
}

// update is target op= operand, computed in a type.
func (x *translator) update(target value, op string, operand value, computed *ctype) {
	t := target.rep
	if isAddress(target) {
		x.store(target, x.advance(target, op, x.asInt(operand)))
		return
	}
	result := x.binary(op, target.cast(computed), operand, computed)
	wraps := t.kind == intKind && computed.kind == intKind && strings.Contains("+-*&|^", op)
	switch {
	case target.store != nil:
	case op == "<<" || op == ">>":
		limit := constant.MakeInt64(int64(8 * t.size))
		if t.kind == intKind && (!operand.isConstant() || constant.Sign(operand.inC()) >= 0 &&
			constant.Sign(compute(limit, "-", operand.inC())) > 0) {
			x.emitf("%v %s= %v", target, op, x.asInt(operand))
			return
		}
	case x.isGeneric() && (op == "/" || op == "%"):
		// The copies for small types must compute in int, and all are written alike.
	case wraps || same(t, computed):
		x.emitf("%v %s= %v", target, op, operand.cast(t).to(t))
		return
	}
	x.store(target, result.cast(t))
}

func (x *translator) step(n *node, target value) {
	if target.rep != nil && target.rep.isNumber() && target.store == nil {
		x.emit(target.text + n.Opcode)
		return
	}
	computed := target.typ
	if computed.size < intType.size {
		computed = intType
	}
	x.update(target, n.Opcode[:1], integerLiteral(1, intType), computed)
}

func (x *translator) increment(n *node) value {
	target := x.place(n.Inner[0])
	result := target
	if n.IsPostfix {
		result = primary(x.freshName("old"), target.rep)
		x.emitf("%v := %v", result, target)
	}
	x.step(n, target)
	return result
}
