package tidy

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// useRange rewrites "for i := T(0); i < n; i++", where the body changes neither i nor n.
func useRange(f *file) {
	for loop := range all[*ast.ForStmt](f.syntax) {
		target, start := simpleStore(loop.Init)
		counter := f.local(target)
		test, _ := loop.Cond.(*ast.BinaryExpr)
		step, _ := loop.Post.(*ast.IncDecStmt)
		if counter == nil || loop.Init.(*ast.AssignStmt).Tok != token.DEFINE || !f.isZero(start) || test == nil || step == nil ||
			step.Tok != token.INC || f.local(step.X) != counter || f.changesIn(loop.Body, counter) {
			continue
		}
		if bound := f.rangeBound(loop, test, counter); bound != "" {
			f.plan(edit{offset(loop.Init.Pos()), offset(loop.Post.End()), counter.Name() + " := range " + bound})
		}
	}
}

// widenCounters gives the counter of "for i := uint32(0); uint64(i) < n; i++" the type in which it is compared, where
// nothing depends on its own. The two loops differ only where the first would never end.
func widenCounters(f *file) {
	for loop := range all[*ast.ForStmt](f.syntax) {
		target, start := simpleStore(loop.Init)
		counter, first := f.local(target), f.converted(start)
		test, _ := loop.Cond.(*ast.BinaryExpr)
		step, _ := loop.Post.(*ast.IncDecStmt)
		if counter == nil || loop.Init.(*ast.AssignStmt).Tok != token.DEFINE || first == nil || test == nil || step == nil {
			continue
		}
		_, isLiteral := first.(*ast.BasicLit)
		countsUp := isLiteral && test.Op == token.LSS && step.Tok == token.INC && f.local(step.X) == counter
		wide := f.info.TypeOf(test.X)
		if !countsUp || f.local(f.converted(test.X)) != counter || !isWide(counter.Type()) || !isWide(wide) || sizeOf(wide) <= sizeOf(counter.Type()) {
			continue
		}
		if !f.changesIn(loop.Body, counter) && !slices.ContainsFunc(f.usesIn(loop.Body, counter), f.needsItsType) {
			f.plan(replace(start, f.spell(wide)+"("+f.source(first)+")"))
		}
	}
}

func (f *file) changesIn(n ast.Node, v types.Object) bool {
	return f.escapes(v) || slices.ContainsFunc(f.usesIn(n, v), f.isChange)
}

// rangeBound returns what a counter may range over, or "".
func (f *file) rangeBound(loop *ast.ForStmt, test *ast.BinaryExpr, counter *types.Var) string {
	if !isInteger(counter.Type()) || f.local(f.unconverted(test.X)) != counter {
		return ""
	}
	if !f.isConstant(test.Y) {
		bound := f.local(test.Y)
		if test.Op != token.LSS || f.local(test.X) != counter || bound == nil || f.changesIn(loop, bound) {
			return ""
		}
		return bound.Name()
	}
	// No conversion of 32 bits or more changes a small count.
	const small = 1 << 30
	count, exact := constant.Int64Val(constant.ToInt(f.info.Types[test.Y].Value))
	if !exact || count < 0 || count > small || !isWide(counter.Type()) || !isWide(f.info.TypeOf(test.X)) || test.Op != token.LSS && test.Op != token.NEQ {
		return ""
	}
	bound := test.Y
	if inner := f.converted(bound); inner != nil && isWide(f.info.TypeOf(inner)) {
		bound = inner
	}
	if !f.isUntyped(bound) && types.Identical(f.info.TypeOf(bound), counter.Type()) {
		return f.source(bound)
	}
	return f.spell(counter.Type()) + "(" + f.source(bound) + ")"
}

func (f *file) unconverted(e ast.Expr) ast.Expr {
	if operand := f.converted(e); operand != nil {
		return operand
	}
	return e
}

// isWide reports whether a type is an integer of at least 32 bits.
func isWide(t types.Type) bool {
	basic, ok := t.(*types.Basic)
	return ok && slices.Contains([]types.BasicKind{types.Int, types.Int32, types.Uint32, types.Int64, types.Uint64}, basic.Kind())
}

// countInInt turns "range int32(n)" into "range n", where nothing depends on the counter's type.
func countInInt(f *file) {
	for loop := range all[*ast.RangeStmt](f.syntax) {
		counter, bound := f.local(loop.Key), f.converted(loop.X)
		if counter == nil || bound == nil || !f.isConstant(bound) || !f.isUntyped(bound) && f.spell(f.info.TypeOf(bound)) != "int" {
			continue
		}
		if !slices.ContainsFunc(f.uses[counter], f.needsItsType) {
			f.plan(replace(loop.X, f.source(bound)))
		}
	}
}

// needsItsType reports whether a use of a counter is more than an index, a conversion or a comparison with a constant.
func (f *file) needsItsType(use *ast.Ident) bool {
	if f.converted(f.parent[use]) != nil {
		return false
	}
	for e := ast.Expr(use); ; {
		switch above := f.parent[e].(type) {
		case *ast.IndexExpr, *ast.SliceExpr:
			return false
		case *ast.ParenExpr:
			e = above
		case *ast.BinaryExpr:
			other := above.X
			if other == e {
				other = above.Y
			}
			switch {
			case above.Y == e && (above.Op == token.SHL || above.Op == token.SHR):
				return e != use
			case !f.isUntyped(other):
				return true
			case comparisons[above.Op] != "":
				remainder, ok := e.(*ast.BinaryExpr)
				return e != use && (!ok || remainder.X != use || remainder.Op != token.REM)
			case above.Op == token.SUB:
				_, isIndex := f.parent[above].(*ast.IndexExpr) // where a difference below zero panics in any type
				return !isIndex
			case !slices.Contains([]token.Token{token.ADD, token.MUL, token.QUO, token.REM}, above.Op):
				return true
			}
			e = above
		default:
			return true
		}
	}
}

// straighten shortens what Go would say more directly: a value that is named only to be returned, a branch that is
// empty, and an else after a return.
func straighten(f *file) {
	for s := range all[*ast.AssignStmt](f.syntax) {
		target, value := simpleStore(s)
		if next := f.following(s); s.Tok == token.DEFINE && f.local(target) != nil && len(next) > 0 {
			if result, ok := next[0].(*ast.ReturnStmt); ok && f.source(result) == "return "+f.source(target) {
				if operand := f.converted(value); operand != nil && f.isUntyped(operand) {
					value = operand
				}
				f.plan(replace(s, merged), replace(result, "return "+f.source(value)))
			}
		}
	}
	for s := range all[*ast.IfStmt](f.syntax) {
		otherwise, ok := s.Else.(*ast.BlockStmt)
		switch {
		case !ok:
		case isBlank(f.source(s.Body)):
			f.plan(edit{offset(s.Cond.Pos()), offset(otherwise.Pos()), f.negated(s.Cond) + " "})
		case isBlank(f.source(otherwise)):
			f.plan(edit{offset(s.Body.End()), offset(otherwise.End()), "\n" + f.between(otherwise.Lbrace+1, otherwise.Rbrace)})
		case f.isListed(s) && len(s.Body.List) > 0 && len(otherwise.List) == 1 && isReturn(s.Body.List[len(s.Body.List)-1]) && isReturn(otherwise.List[0]):
			f.plan(edit{offset(s.Body.End()), offset(otherwise.End()), f.between(otherwise.Lbrace+1, otherwise.Rbrace)})
		}
	}
}

func isReturn(s ast.Stmt) bool {
	_, ok := s.(*ast.ReturnStmt)
	return ok
}

// isBlank reports whether a block's text holds neither statements nor comments.
func isBlank(block string) bool {
	return len(spaces.ReplaceAllString(withoutMarkers(block), "")) == len("{}")
}

var opposites = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.LEQ: token.GTR, token.GTR: token.LEQ, token.GEQ: token.LSS,
}

func (f *file) negated(condition ast.Expr) string {
	switch e := ast.Unparen(condition).(type) {
	case *ast.UnaryExpr:
		return f.source(ast.Unparen(e.X))
	case *ast.BinaryExpr:
		// With a NaN, a < b and a >= b are both false.
		if e.Op == token.EQL || e.Op == token.NEQ || opposites[e.Op] != 0 && isInteger(f.info.TypeOf(e.X)) {
			return f.source(e.X) + " " + opposites[e.Op].String() + " " + f.source(e.Y)
		}
		return "!(" + f.source(e) + ")"
	}
	return "!" + f.source(condition)
}
