package translate

import (
	"fmt"
	"slices"
	"strings"
)

// wrappers are the nodes that stand for their last child.
var wrappers = []string{"ParenExpr", "ConstantExpr", "ExprWithCleanups", "MaterializeTemporaryExpr",
	"CXXBindTemporaryExpr", "SubstNonTypeTemplateParmExpr"}

func isCast(n *node) bool { return strings.HasSuffix(n.Kind, "CastExpr") }

// bare strips parentheses and the implicit conversions.
func bare(n *node) *node {
	for len(n.Inner) > 0 && (slices.Contains(wrappers, n.Kind) || n.Kind == "ImplicitCastExpr") {
		n = n.Last()
	}
	return n
}

// uncast strips the explicit conversions too.
func uncast(n *node) *node {
	for n = bare(n); isCast(n); {
		n = bare(n.Last())
	}
	return n
}

// user returns the nearest node above that bare would not strip.
func user(n *node) *node {
	for n = n.Parent; slices.Contains(wrappers, n.Kind) || n.Kind == "ImplicitCastExpr"; {
		n = n.Parent
	}
	return n
}

func isCall(n *node) bool { return strings.HasSuffix(n.Kind, "CallExpr") }

func hasCall(n *node) bool { return n.Has(isCall) }

func isAssignment(n *node) bool {
	return n.Kind == "CompoundAssignOperator" || n.Opcode == "=" || n.Opcode == "++" || n.Opcode == "--"
}

func hasEffect(n *node) bool {
	return n.Has(func(m *node) bool {
		return isCall(m) || isAssignment(m) || m.Kind == "CXXConstructExpr" && len(m.Inner) > 0
	})
}

// repeatable gives up on an argument that a translation evaluates twice, if that could be noticed.
func (x *translator) repeatable(n *node) {
	if n.Has(func(m *node) bool { return isAssignment(m) || m.Kind == "CallExpr" && x.calleeName(m) != "strlen" }) {
		giveUp("an argument with a call or an assignment in it must be computed beforehand")
	}
}

// mayFault reports whether evaluating an expression that C would not have evaluated could be noticed.
func mayFault(n *node) bool {
	return hasEffect(n) || n.Has(func(m *node) bool {
		return m.Kind == "ArraySubscriptExpr" || m.IsArrow || m.Kind == "UnaryOperator" && m.Opcode == "*" ||
			m.Kind == "BinaryOperator" && (strings.Contains("/%<<>>", m.Opcode) && len(m.Opcode) > 0 &&
				m.Opcode != "<" && m.Opcode != ">" && bare(m.Last()).Kind != "IntegerLiteral" ||
				strings.HasSuffix(m.Type.Plain(), "*"))
	})
}

// declOf returns the declaration that an expression names, if it is one of the source's.
func (x *translator) declOf(n *node) *node {
	n = bare(n)
	if n.Kind == "DeclRefExpr" {
		return x.decls[n.ReferencedDecl.ID]
	}
	return nil
}

// external returns the name of what an expression names, if the stand-ins or the system declare it.
func (x *translator) external(n *node) string {
	n = bare(n)
	if n.Kind != "DeclRefExpr" {
		return ""
	}
	decl := x.declOf(n)
	if decl == nil || isFunction(decl) && x.definition(decl) == nil || decl.StorageClass == "extern" && decl.Init == "" {
		return n.ReferencedDecl.Name
	}
	return ""
}

// expr translates an expression. What Go allows only as a statement is emitted before it.
func (x *translator) expr(n *node) value {
	x.depth++
	if x.depth > maxDepth {
		x.depth--
		giveUp("it is nested more than %d deep", maxDepth)
	}
	defer func() { x.depth-- }()
	if x.probing > 0 && (isCall(n) || isAssignment(n) || strings.HasPrefix(n.Kind, "CXXN") || n.Kind == "CXXConstructExpr") {
		giveUp("it is not constant")
	}
	switch n.Kind {
	case "IntegerLiteral", "FloatingLiteral", "ParenExpr", "UnaryOperator", "BinaryOperator":
		return x.namedByMacro(n, x.translate(n))
	}
	return x.translate(n)
}

func (x *translator) translate(n *node) value {
	if v, ok := x.enumeratorArgument(n); ok {
		return v
	}
	if slices.Contains(wrappers, n.Kind) {
		return x.expr(n.Last())
	}
	if isCast(n) {
		return x.castExpr(n)
	}
	switch n.Kind {
	case "IntegerLiteral":
		return x.integerLiteral(n)
	case "CharacterLiteral":
		return x.characterLiteral(n)
	case "FloatingLiteral":
		return x.floatingLiteral(n)
	case "StringLiteral":
		return stringLiteral(n)
	case "PredefinedExpr":
		return x.expr(n.Last())
	case "CXXBoolLiteralExpr":
		return truthLiteral(n.Value == "true")
	case "GNUNullExpr", "CXXNullPtrLiteralExpr":
		return nullOf(bytesType)
	case "UnaryExprOrTypeTraitExpr":
		return x.sizeOf(n)
	case "DeclRefExpr":
		return x.reference(n)
	case "CXXThisExpr":
		return primary("this", singlePointerTo(x.recordType(x.classOf(x.fn.decl))))
	case "MemberExpr":
		return x.member(n)
	case "ArraySubscriptExpr":
		return x.subscript(n)
	case "UnaryOperator":
		return x.unaryOperator(n)
	case "BinaryOperator":
		return x.binaryOperator(n)
	case "CompoundAssignOperator":
		return x.compoundAssign(n)
	case "ConditionalOperator":
		return x.conditional(n)
	case "CallExpr", "CXXMemberCallExpr", "CXXOperatorCallExpr":
		return x.call(n)
	case "CXXConstructExpr", "CXXTemporaryObjectExpr":
		return x.construct(n, x.typeOf(n))
	case "InitListExpr":
		return x.initial(n, x.typeOf(n))
	case "CompoundLiteralExpr", "CXXStdInitializerListExpr":
		return x.expr(n.Last())
	case "ImplicitValueInitExpr", "CXXScalarValueInitExpr":
		return zeroOf(x.typeOf(n))
	case "CXXNewExpr":
		return x.allocate(n)
	case "CXXDeleteExpr":
		return nothing
	}
	giveUp("%s has no translation", describe(n))
	return value{}
}

// nothing is the value of what has been emitted whole, or needs no Go at all.
var nothing = value{typ: voidType, rep: voidType}

func nullOf(t *ctype) value { return value{text: "nil", prec: primaryPrec, typ: t, null: true} }

func zeroOf(t *ctype) value {
	switch {
	case t.isNumber():
		return integerLiteral(0, intType).cast(t)
	case t.kind == boolKind:
		return truthLiteral(false)
	case t.kind == recordKind || t.kind == arrayKind || t.kind == stringKind:
		return primary(t.zero(), t)
	}
	return nullOf(t)
}

var descriptions = map[string]string{
	"LambdaExpr": "a lambda", "CXXTryStmt": "try", "CXXThrowExpr": "throw", "GCCAsmStmt": "assembly",
	"StmtExpr": "a statement in an expression", "VAArgExpr": "va_arg", "OffsetOfExpr": "offsetof",
	"CaseStmt": "a case label inside another statement",
}

func describe(n *node) string {
	if text, ok := descriptions[n.Kind]; ok {
		return text
	}
	return fmt.Sprintf("clang's %s", n.Kind)
}

func (x *translator) subscript(n *node) value {
	if v, ok := x.slotElement(n); ok {
		return v
	}
	base, i := x.expr(n.Inner[0]), x.expr(widened(n.Inner[1]))
	if isAddress(i) {
		base, i = i, base
	}
	if i.narrow != nil && i.narrow.rep.size >= intType.size {
		i = *i.narrow // an index that is valid fits
	}
	return x.index(base, x.asInt(i))
}

func (x *translator) reference(n *node) value {
	if name := x.external(n); name != "" {
		if v, ok := x.trait(n); ok {
			return v
		}
		return x.harnessVariable(name)
	}
	switch decl := x.declOf(n); {
	case decl.Kind == "EnumConstantDecl":
		return x.enumerator(decl)
	case isFunction(decl) && x.probing == 0:
		return x.functionValue(decl)
	case decl.Kind == "VarDecl" || decl.Kind == "ParmVarDecl":
		return x.variable(decl)
	}
	giveUp("%s has no translation", n.ReferencedDecl.Name)
	return value{}
}

func (x *translator) castExpr(n *node) value {
	operand := n.Last()
	switch n.CastKind {
	case "LValueToRValue", "NoOp", "FunctionToPointerDecay", "BuiltinFnToFnPtr", "ConstructorConversion",
		"UserDefinedConversion":
		return x.expr(operand)
	case "ArrayToPointerDecay":
		return x.decay(x.expr(operand))
	case "NullToPointer":
		t := bytesType // the null of a type with no translation may still go to a function that has one
		try(func() { t = x.typeOf(n) })
		return nullOf(t)
	case "ToVoid":
		x.effects(operand)
		return nothing
	case "IntegralToBoolean", "FloatingToBoolean", "PointerToBoolean":
		return x.expr(operand).truth()
	case "FloatingCast":
		// <cfloat> writes some of its limits as long double.
		if inner := bare(operand); inner.Kind == "FloatingLiteral" && inner.Type.Plain() == "long double" {
			inner.Type.QualType = "double"
		}
		fallthrough
	case "IntegralCast", "IntegralToFloating", "FloatingToIntegral", "PointerToIntegral":
		return x.expr(operand).cast(x.typeOf(n))
	case "LValueBitCast":
		p := x.address(x.expr(operand))
		return x.deref(p.cast(pointerTo(x.typeOf(n))))
	case "BitCast":
		t := x.typeOf(n)
		if v, ok := x.allocation(operand, t); ok {
			return v
		}
		v := x.expr(operand)
		if v.rep != nil && (v.rep.kind == handleKind) != (t.kind == handleKind) {
			giveUp("there is no conversion from %v to %v", v.typ, t)
		}
		return v.cast(t)
	}
	giveUp("the conversion %s has no translation", n.CastKind)
	return value{}
}

// isolated translates an expression that C may evaluate any number of times, so that nothing can come before it.
func (x *translator) isolated(n *node, t *ctype) value {
	var v value
	lines := x.capture(func() { v = x.expr(n).cast(t) })
	if len(lines) == 0 {
		return v
	}
	return primaryf(t, "func() %v {\n%s\nreturn %v\n}()", t, strings.Join(lines, "\n"), v.to(t))
}
