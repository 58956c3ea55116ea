package tidy

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"
)

// A file is a type-checked text, and the edits that a rule has planned for it.
type file struct {
	job    *Job
	text   string
	fset   *token.FileSet
	syntax *ast.File

	pkg       *types.Package
	info      *types.Info
	parent    map[ast.Node]ast.Node
	uses      map[types.Object][]*ast.Ident // in order, without the declaration
	unused    []*ast.Ident                  // the variables that Go refuses since nothing reads them
	functions map[string]*ast.FuncDecl
	flows     map[*ast.FuncDecl]*flow
	edits     []edit
	broken    bool
}

// An edit replaces the text from one offset up to another.
type edit struct {
	from, to int
	text     string
}

func load(text string, job *Job) *file {
	f := &file{
		job: job, text: text, parent: map[ast.Node]ast.Node{}, uses: map[types.Object][]*ast.Ident{}, flows: map[*ast.FuncDecl]*flow{},
		functions: map[string]*ast.FuncDecl{},
		info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		},
	}
	f.fset = token.NewFileSet()
	var err error
	if f.syntax, err = parser.ParseFile(f.fset, "", text, parser.SkipObjectResolution); err != nil {
		f.broken = true
		return f
	}
	unused := map[token.Pos]bool{}
	config := types.Config{Importer: job.Importer, Error: func(err error) {
		found, _ := errors.AsType[types.Error](err)
		unused[found.Pos] = strings.HasPrefix(found.Msg, "declared and not used")
		f.broken = f.broken || isFatal(found)
	}}
	f.pkg, _ = config.Check("main", f.fset, []*ast.File{f.syntax}, f.info) // each error has been seen above
	ast.PreorderStack(f.syntax, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 {
			f.parent[n] = stack[len(stack)-1]
		}
		if function, ok := n.(*ast.FuncDecl); ok && function.Recv == nil {
			f.functions[function.Name.Name] = function
		}
		if name, ok := n.(*ast.Ident); ok && f.info.Uses[name] != nil {
			f.uses[f.info.Uses[name]] = append(f.uses[f.info.Uses[name]], name)
		} else if ok && unused[name.Pos()] {
			f.unused = append(f.unused, name)
		}
		return true
	})
	return f
}

// isFatal reports whether an error is more than one of those which are mended last.
func isFatal(err types.Error) bool {
	return !strings.HasPrefix(err.Msg, "declared and not used") && !strings.HasSuffix(err.Msg, "imported and not used")
}

// accepts reports whether Go would accept a function in the file.
func (f *file) accepts(function string) bool {
	text := "package main\n" + f.source(f.syntax.Decls[0]) + "\n" + function
	syntax, err := parser.ParseFile(f.fset, "", text, parser.SkipObjectResolution)
	ok := err == nil
	config := types.Config{Importer: f.job.Importer, Error: func(err error) {
		found, _ := errors.AsType[types.Error](err)
		ok = ok && !isFatal(found)
	}}
	if ok {
		_ = types.NewChecker(&config, f.fset, f.pkg, nil).Files([]*ast.File{syntax}) // each error has been seen above
	}
	return ok
}

// offset relies on the file being the first of its set.
func offset(p token.Pos) int { return int(p) - 1 }

func (f *file) between(from, to token.Pos) string { return f.text[offset(from):offset(to)] }

// source returns a node's text.
func (f *file) source(n ast.Node) string { return f.between(n.Pos(), n.End()) }

func replace(n ast.Node, text string) edit { return edit{offset(n.Pos()), offset(n.End()), text} }

func insert(at token.Pos, text string) edit { return edit{offset(at), offset(at), text} }

// plan adds the edits of one change, unless one of them touches a change that is planned already. That one is found
// again in the next round.
func (f *file) plan(edits ...edit) (planned bool) {
	place := func(e edit) (int, bool) {
		i, _ := slices.BinarySearchFunc(f.edits, e, func(a, b edit) int { return a.from - b.from })
		return i, i > 0 && f.edits[i-1].to > e.from || i < len(f.edits) && (f.edits[i].from < e.to || f.edits[i].from == e.from)
	}
	if slices.ContainsFunc(edits, func(e edit) bool { _, touches := place(e); return touches }) {
		return false
	}
	for _, e := range edits {
		i, _ := place(e)
		f.edits = slices.Insert(f.edits, i, e)
	}
	return true
}

// edited returns a part of the text with edits that lie in it.
func (f *file) edited(from, to int, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var text strings.Builder
	for _, e := range edits {
		if e.from >= from { // and not inside the one before
			text.WriteString(f.text[from:e.from] + e.text)
			from = e.to
		}
	}
	return text.String() + f.text[from:to]
}

// apply returns the file with the planned edits, or nil if there are none or Go refuses them.
func (f *file) apply() *file {
	edits := f.edits
	f.edits = nil
	if len(edits) == 0 {
		return nil
	}
	if next := load(f.edited(0, len(f.text), edits), f.job); !next.broken {
		return next
	}
	return nil
}

// all yields the nodes of one type in a tree.
func all[N ast.Node](root ast.Node) iter.Seq[N] {
	return func(yield func(N) bool) {
		for n := range ast.Preorder(root) {
			if found, ok := n.(N); ok && !yield(found) {
				return
			}
		}
	}
}

// enclosing returns the nearest node of a type above another, or nil.
func enclosing[N ast.Node](f *file, n ast.Node) (found N) {
	for n = f.parent[n]; n != nil; n = f.parent[n] {
		if found, ok := n.(N); ok {
			return found
		}
	}
	return found
}

func contains(outer, inner ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// statementsOf returns the statements of a block or a case.
func statementsOf(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	}
	return nil
}

// isListed reports whether a statement is one of a block's, and not part of a loop's head.
func (f *file) isListed(s ast.Stmt) bool { return statementsOf(f.parent[s]) != nil }

// following returns the statements after one in its block.
func (f *file) following(s ast.Stmt) []ast.Stmt {
	list := statementsOf(f.parent[s])
	i, found := slices.BinarySearchFunc(list, s, func(a, b ast.Stmt) int { return int(a.Pos() - b.Pos()) })
	if !found {
		return nil
	}
	return list[i+1:]
}

// object returns what an expression names, if it is a name.
func (f *file) object(e ast.Expr) types.Object {
	if name, ok := e.(*ast.Ident); ok {
		return f.info.ObjectOf(name)
	}
	return nil
}

// usesIn returns the uses of an object inside a node.
func (f *file) usesIn(n ast.Node, object types.Object) []*ast.Ident {
	uses := f.uses[object]
	at := func(p token.Pos) int {
		i, _ := slices.BinarySearchFunc(uses, p, func(use *ast.Ident, p token.Pos) int { return int(use.Pos() - p) })
		return i
	}
	return uses[at(n.Pos()):at(n.End())]
}

func (f *file) mentions(n ast.Node, object types.Object) bool { return len(f.usesIn(n, object)) > 0 }

// hasName reports whether a name occurs in a tree, other than after a dot.
func (f *file) hasName(root ast.Node, name string) bool {
	for id := range all[*ast.Ident](root) {
		if selector, ok := f.parent[id].(*ast.SelectorExpr); id.Name == name && (!ok || selector.Sel != id) {
			return true
		}
	}
	return false
}

// callOf returns a node as a call of a function, which is named as the text does, without type arguments; or nil.
func (f *file) callOf(n ast.Node, function string) *ast.CallExpr {
	if statement, ok := n.(*ast.ExprStmt); ok {
		n = statement.X
	}
	if call, ok := n.(*ast.CallExpr); ok && f.callee(call) == function {
		return call
	}
	return nil
}

func (f *file) callee(call *ast.CallExpr) string {
	name, _, _ := strings.Cut(f.source(call.Fun), "[")
	return name
}

// converted returns the operand of a conversion to a number, or nil.
func (f *file) converted(n ast.Node) ast.Expr {
	if call, ok := n.(*ast.CallExpr); ok && f.info.Types[call.Fun].IsType() && isNumber(f.info.TypeOf(call)) {
		return call.Args[0]
	}
	return nil
}

func isNumber(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	_, isParameter := t.(*types.TypeParam)
	return isParameter || ok && basic.Info()&types.IsNumeric != 0
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

func sizeOf(t types.Type) int64 { return types.SizesFor("gc", "amd64").Sizeof(t) }

func (f *file) isConstant(e ast.Expr) bool { return f.info.Types[e].Value != nil }

// isUntyped reports whether an expression is a constant that takes its type from where it stands.
func (f *file) isUntyped(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BasicLit:
		return true
	case *ast.ParenExpr:
		return f.isUntyped(e.X)
	case *ast.UnaryExpr:
		return f.isUntyped(e.X)
	case *ast.BinaryExpr:
		return f.isUntyped(e.X) && f.isUntyped(e.Y)
	case *ast.SelectorExpr:
		return f.isUntyped(e.Sel)
	}
	constant, ok := f.object(e).(*types.Const)
	if !ok {
		return false
	}
	basic, ok := constant.Type().(*types.Basic)
	return ok && basic.Info()&types.IsUntyped != 0
}

var pureFunctions = []string{
	"len", "make", "new", "min", "max", "legacy.Abs", "legacy.If", "legacy.Int", "legacy.View", "legacy.Ptr", "legacy.ULP",
	"legacy.GoString", "legacy.CString", "legacy.Fpclassify", "legacy.SizeOf", "legacy.Address", "legacy.Same", "legacy.HalfValue",
	"fmt.Sprintf", "t.Context", "t.Device", "t.Platform",
}

// isPure reports whether evaluating an expression changes nothing.
func (f *file) isPure(e ast.Expr) bool {
	for call := range all[*ast.CallExpr](e) {
		name := f.callee(call)
		if !f.info.Types[call.Fun].IsType() && !slices.Contains(pureFunctions, name) && !strings.HasPrefix(name, "math.") {
			return false
		}
	}
	return true
}

// spell writes a type as the file would.
func (f *file) spell(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == f.pkg {
			return ""
		}
		return p.Name()
	})
}

// operand returns an expression's text for the place of a name or a call, in parentheses if that place needs them.
func (f *file) operand(e, place ast.Expr) string {
	_, isBinary := e.(*ast.BinaryExpr)
	_, isUnary := e.(*ast.UnaryExpr)
	switch f.parent[place].(type) {
	case *ast.BinaryExpr, *ast.UnaryExpr, *ast.SelectorExpr:
		if isBinary || isUnary {
			return "(" + f.source(e) + ")"
		}
	}
	return f.source(e)
}
