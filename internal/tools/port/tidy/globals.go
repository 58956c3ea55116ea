package tidy

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// All the files of a suite share one package, where C++ gave each its own names. The rules of this file move what they
// can out of the package, and into the functions that use it.

// usersOf returns the function around each use of an object. It has nil for a use outside any.
func (f *file) usersOf(object types.Object) []*ast.FuncDecl {
	return lo.Uniq(lo.Map(f.uses[object], func(use *ast.Ident, _ int) *ast.FuncDecl { return enclosing[*ast.FuncDecl](f, use) }))
}

// callsOf returns the calls of a function. It reports false if the function is also used as a value.
func (f *file) callsOf(function *ast.FuncDecl) (calls []*ast.CallExpr, ok bool) {
	for _, use := range f.uses[f.object(function.Name)] {
		callee := ast.Expr(use)
		switch above := f.parent[use].(type) {
		case *ast.IndexExpr, *ast.IndexListExpr:
			callee = above.(ast.Expr)
		}
		call, isCall := f.parent[callee].(*ast.CallExpr)
		if !isCall || call.Fun != callee {
			return nil, false
		}
		calls = append(calls, call)
	}
	return calls, function.Recv == nil
}

// isCase reports whether a function is used by its registration alone.
func (f *file) isCase(function *ast.FuncDecl) bool {
	uses := f.uses[f.object(function.Name)]
	return len(uses) == 1 && f.callOf(f.parent[uses[0]], "utest.Register") != nil
}

// startsAfresh reports whether a function cannot tell a variable of the package from one of its own.
func (f *file) startsAfresh(function *ast.FuncDecl, v types.Object) bool {
	return f.isCase(function) || !f.escapes(v) && !f.isLive(v, point{f.flowOf(function).Blocks[0], 0})
}

// withComments widens an edit of a whole line to the comments above it and after it, and returns those.
func (f *file) withComments(e edit) (wide edit, above, after string) {
	end := e.to + strings.IndexByte(f.text[e.to:], '\n')
	start := strings.LastIndexByte(f.text[:e.from], '\n') + 1

	for start > 0 {
		previous := strings.LastIndexByte(f.text[:start-1], '\n') + 1
		if !strings.HasPrefix(f.text[previous:], "//") {
			break
		}
		start = previous
	}
	return edit{start, end, ""}, f.text[start:e.from], f.text[e.to:end]
}

// localize moves a declaration into the only function that uses it, if it is a variable without a value, or has had to
// change its name.
func localize(f *file) {
	moved := map[*ast.FuncDecl][]string{}
	var edits []edit
	for _, decl := range f.syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok == token.IMPORT || len(group.Specs) != 1 {
			continue
		}
		name, isEmpty := declaredBy(group.Specs[0])
		object, users := f.object(name), f.usersOf(f.object(name))
		wanted := cmp.Or(f.job.Wanted[name.Name], name.Name)
		if len(users) != 1 || users[0] == nil || !contains(users[0].Body, f.uses[object][0]) || wanted == name.Name && !isEmpty ||
			group.Tok == token.VAR && !f.startsAfresh(users[0], object) || f.clashes(group, users[0], name, wanted) {
			continue
		}
		removal, above, after := f.withComments(replace(group, ""))
		edits = append(edits, removal)
		moved[users[0]] = append(moved[users[0]], above+f.edited(offset(group.Pos()), offset(group.End()), []edit{replace(name, wanted)})+after)
		for _, use := range f.uses[object] {
			edits = append(edits, replace(use, wanted))
		}
	}
	for function, declarations := range moved {
		edits = append(edits, insert(function.Body.Lbrace+1, "\n"+strings.Join(declarations, "\n")))
	}
	f.plan(edits...)
}

func declaredBy(spec ast.Spec) (name *ast.Ident, isEmptyVariable bool) {
	if value, ok := spec.(*ast.ValueSpec); ok {
		return value.Names[0], len(value.Values) == 0
	}
	return spec.(*ast.TypeSpec).Name, false
}

// clashes reports whether a declaration would mean something else in a function, under the name that it wants.
func (f *file) clashes(decl ast.Decl, function *ast.FuncDecl, name *ast.Ident, wanted string) bool {
	for _, parameter := range function.Type.Params.List {
		if slices.ContainsFunc(parameter.Names, func(p *ast.Ident) bool { return f.hasName(decl, p.Name) }) {
			return true
		}
	}
	for other := range all[*ast.Ident](function) {
		field, _ := f.object(other).(*types.Var)
		if other.Name == wanted && f.object(other) != f.object(name) && (field == nil || !field.IsField()) {
			return true
		}
	}
	return false
}

// passBuffers makes a buffer that one case creates, and other functions use, a variable of that case and their parameter.
func passBuffers(f *file) {
	for _, name := range f.pkg.Scope().Names() {
		v, ok := f.pkg.Scope().Lookup(name).(*types.Var)
		if ok && strings.HasPrefix(f.spell(v.Type()), "*utest.") && !f.escapes(v) {
			f.passBuffer(v)
		}
	}
}

func (f *file) passBuffer(v *types.Var) {
	creators := lo.Uniq(lo.FilterMap(f.uses[v], func(use *ast.Ident, _ int) (*ast.FuncDecl, bool) {
		return enclosing[*ast.FuncDecl](f, use), f.isChange(use)
	}))
	if len(creators) != 1 || creators[0] == nil || !f.isCase(creators[0]) || len(f.usersOf(v)) == 1 {
		return
	}
	name := cmp.Or(f.job.Wanted[v.Name()], v.Name())
	var edits []edit
	takers := lo.Without(f.usersOf(v), creators[0])
	for i := 0; i < len(takers); i++ {
		if takers[i] == nil {
			return
		}
		calls, ok := f.callsOf(takers[i])
		if !ok || len(takers[i].Type.Params.List) == 0 || name != v.Name() && f.hasName(takers[i], name) {
			return
		}
		edits = append(edits, insert(takers[i].Type.Params.Closing, ", "+name+" "+f.spell(v.Type())))
		for _, call := range calls {
			edits = append(edits, insert(call.Rparen, ", "+name))
			if caller := enclosing[*ast.FuncDecl](f, call); caller != creators[0] && !slices.Contains(takers, caller) {
				takers = append(takers, caller)
			}
		}
	}
	for _, use := range f.uses[v] {
		edits = append(edits, replace(use, name))
	}
	for spec := range all[*ast.ValueSpec](f.syntax) {
		if f.object(spec.Names[0]) == v {
			edits = append(edits, replace(f.parent[spec], merged))
		}
	}
	f.plan(append(edits, insert(creators[0].Body.Lbrace+1, "\nvar "+name+" "+f.spell(v.Type())))...)
}
