package tidy

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// The rules of this file remove the pointers that C needs for a string or a handle, and Go does not.

// definedBy returns the variable and the call of a statement "v := function(…)", if nothing changes that variable.
func (f *file) definedBy(n ast.Node, function string) (*types.Var, *ast.CallExpr) {
	target, value := simpleStore(n)
	v, call := f.local(target), f.callOf(value, function)
	if v == nil || call == nil || n.(*ast.AssignStmt).Tok != token.DEFINE || f.changesIn(f.syntax, v) {
		return nil, nil
	}
	return v, call
}

// keepStrings leaves a string as it is, where it is made a C string only to be turned back.
func keepStrings(f *file) {
	for s := range all[*ast.AssignStmt](f.syntax) {
		v, call := f.definedBy(s, "legacy.CString")
		isOther := func(use *ast.Ident) bool { return f.callOf(f.parent[use], "legacy.GoString") == nil }
		if v == nil || slices.ContainsFunc(f.uses[v], isOther) {
			continue
		}
		edits := []edit{replace(call, f.source(call.Args[0]))}
		for _, use := range f.uses[v] {
			edits = append(edits, replace(f.parent[use], v.Name()))
		}
		f.plan(edits...)
	}
}

// dropIndirection makes a plain variable of "p := new(T)", where every use is *p.
func dropIndirection(f *file) {
	for s := range all[*ast.AssignStmt](f.syntax) {
		v, call := f.definedBy(s, "new")
		isOther := func(use *ast.Ident) bool { _, ok := f.parent[use].(*ast.StarExpr); return !ok }
		if v == nil || !f.isListed(s) || !f.info.Types[call.Args[0]].IsType() || slices.ContainsFunc(f.uses[v], isOther) {
			continue
		}
		edits := []edit{replace(s, "var "+v.Name()+" "+f.source(call.Args[0]))}
		for _, use := range f.uses[v] {
			pointee := f.parent[use]
			if parentheses, ok := f.parent[pointee].(*ast.ParenExpr); ok {
				pointee = parentheses
			}
			edits = append(edits, replace(pointee, v.Name()))
		}
		f.plan(edits...)
	}
}

// dropNullGuards removes the test round the unmapping of a buffer whose creation must have succeeded.
func dropNullGuards(f *file) {
	for s := range all[*ast.IfStmt](f.syntax) {
		test, ok := s.Cond.(*ast.BinaryExpr)
		if !ok || test.Op != token.NEQ || !f.isZero(test.Y) || f.local(test.X) == nil || s.Else != nil || len(s.Body.List) != 1 {
			continue
		}
		v, must := f.definedBy(f.parent[f.declaration(f.local(test.X), s)], "utest.Must")
		if v != nil && f.callOf(must.Args[0], "cl.CreateBuffer") != nil && f.isListed(s) && f.callOf(s.Body.List[0], "utest.Call") != nil &&
			!hasComment(f.source(s)) {
			f.plan(replace(s, f.marksIn(s)+f.source(s.Body.List[0])))
		}
	}
}
