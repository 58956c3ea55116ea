package tidy

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// The rules of this file remove what has no effect. C allows it, and freeing memory leaves much of it behind.

// dropBlankUses removes each "_ = x", so that Go says which variables are never read.
func dropBlankUses(f *file) {
	for s := range all[*ast.AssignStmt](f.syntax) {
		if target, value := simpleStore(s); target != nil && f.source(target) == "_" && f.local(value) != nil && f.isListed(s) {
			f.plan(replace(s, merged))
		}
	}
}

// keepUnusedVariables puts that back for those which no rule could remove.
func keepUnusedVariables(f *file) {
	for _, name := range f.unused {
		s := enclosing[ast.Stmt](f, name)
		at := s.End()
		if loop, ok := f.parent[s].(*ast.ForStmt); ok {
			at = loop.Body.Lbrace + 1
		} else if loop, ok := s.(*ast.RangeStmt); ok {
			at = loop.Body.Lbrace + 1
		}
		f.plan(insert(at, "\n_ = "+name.Name))
	}
}

// withoutName returns the edit that takes one name out of a declaration without values.
func (f *file) withoutName(name *ast.Ident, marker string) edit {
	spec := f.parent[name].(*ast.ValueSpec)
	decl := f.parent[spec].(*ast.GenDecl)
	switch {
	case len(spec.Names) > 1:
		var others []string
		for _, other := range spec.Names {
			if other != name {
				others = append(others, other.Name)
			}
		}
		return replace(spec, strings.Join(others, ", ")+" "+f.source(spec.Type))
	case len(decl.Specs) > 1:
		return replace(spec, marker)
	}
	return replace(decl, marker)
}

// zeroVariables returns the names in each "var a, b T" of the file's functions.
func (f *file) zeroVariables() (names []*ast.Ident) {
	for s := range all[*ast.DeclStmt](f.syntax) {
		for spec := range all[*ast.ValueSpec](s) {
			if len(spec.Values) == 0 && f.isListed(s) && !f.flowOf(enclosing[*ast.FuncDecl](f, s)).hasGoto {
				names = append(names, spec.Names...)
			}
		}
	}
	return names
}

func dropUnusedVariables(f *file) {
	for _, name := range f.unused {
		if len(f.uses[f.object(name)]) > 0 {
			continue
		}
		switch above := f.parent[name].(type) {
		case *ast.ValueSpec:
			f.plan(f.withoutName(name, Dropped))
		case *ast.RangeStmt:
			if above.Value == nil {
				f.plan(edit{offset(name.Pos()), offset(above.Range), ""})
			}
		}
	}
}

// forEffect returns the statement that evaluates an expression and drops its value.
func (f *file) forEffect(e ast.Expr) string {
	if f.isPure(e) {
		return Dropped
	}
	e = f.unconverted(e)
	if status := f.callOf(e, "legacy.Status"); status != nil {
		return "_ = " + f.source(status.Args[0])
	}
	if call, ok := e.(*ast.CallExpr); ok && !f.info.Types[call.Fun].IsType() && strings.Contains(f.callee(call), ".") {
		return f.source(e)
	}
	return "_ = " + f.source(e)
}

func dropDeadStores(f *file) {
	for s := range all[*ast.AssignStmt](f.syntax) {
		target, value := simpleStore(s)
		v := f.local(target)
		if v == nil || !f.isListed(s) || !f.isDeadAfter(v, s) {
			continue
		}
		switch {
		case s.Tok == token.ASSIGN || len(f.uses[v]) == 0:
			f.plan(replace(s, f.forEffect(value)))
		case f.isPure(value):
			f.plan(replace(s, "var "+v.Name()+" "+f.spell(v.Type())))
		}
	}
}

// isZero reports whether an expression is its type's zero value.
func (f *file) isZero(e ast.Expr) bool {
	literal, ok := e.(*ast.CompositeLit)
	if ok {
		_, isSlice := f.info.TypeOf(e).Underlying().(*types.Slice)
		return len(literal.Elts) == 0 && !isSlice
	}
	value := f.info.Types[e].Value
	return f.info.Types[e].IsNil() || value != nil && slices.Contains([]string{"0", "false", `""`}, value.ExactString())
}

// firstUse returns the statement of a variable's own block in which it is first used, or nil.
func (f *file) firstUse(name *ast.Ident) ast.Stmt {
	v := f.object(name)
	for _, s := range f.following(enclosing[ast.Stmt](f, name)) {
		if f.mentions(s, v) {
			return s
		}
	}
	return nil
}

// dropSecondZeroing removes the memset of an array or a struct that Go has only just zeroed.
func dropSecondZeroing(f *file) {
	for _, name := range f.zeroVariables() {
		s := f.firstUse(name)
		target, value := simpleStore(s)
		_, isLiteral := value.(*ast.CompositeLit)
		clearing := f.callOf(s, "clear")
		if isLiteral && f.object(target) == f.object(name) && f.isZero(value) || clearing != nil && f.source(clearing.Args[0]) == name.Name+"[:]" {
			f.plan(replace(s, merged))
		}
	}
}
