package tidy

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// A flow is the control flow of a function.
type flow struct {
	*cfg.CFG
	at      map[ast.Node]point // of each simple statement and condition
	after   map[ast.Stmt]point // the end of each loop
	hasGoto bool
}

// A point is the place before one of a block's nodes.
type point struct {
	block *cfg.Block
	index int
}

func (f *file) flowOf(function *ast.FuncDecl) *flow {
	if f.flows[function] == nil {
		g := &flow{CFG: cfg.New(function.Body, func(*ast.CallExpr) bool { return true }), at: map[ast.Node]point{}, after: map[ast.Stmt]point{}}
		for _, block := range g.Blocks {
			for i, n := range block.Nodes {
				g.at[n] = point{block, i}
			}
			if block.Kind == cfg.KindForDone {
				g.after[block.Stmt] = point{block, 0}
			}
			g.hasGoto = g.hasGoto || block.Kind == cfg.KindLabel
		}
		f.flows[function] = g
	}
	return f.flows[function]
}

// local returns the variable of a function that an expression names, or nil.
func (f *file) local(e ast.Expr) *types.Var {
	if v, ok := f.object(e).(*types.Var); ok && !v.IsField() && v.Parent() != f.pkg.Scope() && v.Name() != "_" {
		return v
	}
	return nil
}

// isStore reports whether a use of a variable replaces all of its value.
func (f *file) isStore(use *ast.Ident) bool {
	switch above := f.parent[use].(type) {
	case *ast.AssignStmt:
		return (above.Tok == token.ASSIGN || above.Tok == token.DEFINE) && slices.Contains(above.Lhs, ast.Expr(use))
	case *ast.UnaryExpr:
		return f.storesStatus(above) != nil
	}
	return false
}

// storesStatus returns the call of WithStatus that a node is the argument of, or nil.
func (f *file) storesStatus(address ast.Node) *ast.CallExpr {
	if call, ok := f.parent[address].(*ast.CallExpr); ok {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "WithStatus" {
			return call
		}
	}
	return nil
}

// isChange reports whether a use of a variable assigns to all of it, perhaps from its old value.
func (f *file) isChange(use *ast.Ident) bool {
	assignment, ok := f.parent[use].(*ast.AssignStmt)
	_, steps := f.parent[use].(*ast.IncDecStmt)
	return steps || f.isStore(use) || ok && slices.Contains(assignment.Lhs, ast.Expr(use))
}

// escapes reports whether a variable may be reached other than by its name, where the control flow does not show it.
func (f *file) escapes(v types.Object) bool {
	return slices.ContainsFunc(f.uses[v], func(use *ast.Ident) bool {
		if literal := enclosing[*ast.FuncLit](f, use); literal != nil && (v.Pos() < literal.Pos() || f.isChange(use)) {
			return true
		}
		for part := ast.Expr(use); ; {
			switch above := f.parent[part].(type) {
			case *ast.UnaryExpr:
				return above.Op == token.AND && f.storesStatus(above) == nil
			case *ast.SliceExpr:
				return above.X == part && isArray(f.info.TypeOf(part))
			case *ast.IndexExpr:
				if above.X != part || !isArray(f.info.TypeOf(part)) {
					return false
				}
				part = above
			case *ast.SelectorExpr:
				if _, isStruct := f.info.TypeOf(part).Underlying().(*types.Struct); !isStruct {
					return false
				}
				if _, isMethod := f.info.Uses[above.Sel].(*types.Func); isMethod {
					return true
				}
				part = above
			default:
				return false
			}
		}
	})
}

func isArray(t types.Type) bool {
	_, ok := t.Underlying().(*types.Array)
	return ok
}

// isLive reports whether the value that a variable has at a point may be read.
func (f *file) isLive(v types.Object, from point) bool {
	seen := map[*cfg.Block]bool{}
	for pending := []point{from}; len(pending) > 0; pending = pending[1:] {
		p, stored := pending[0], false
		for _, n := range p.block.Nodes[p.index:] {
			uses := f.usesIn(n, v)
			if slices.ContainsFunc(uses, func(use *ast.Ident) bool { return !f.isStore(use) }) {
				return true
			}
			// A store inside && or || may not happen.
			stored = n.Pos() <= v.Pos() && v.Pos() < n.End() ||
				slices.ContainsFunc(uses, func(use *ast.Ident) bool { return enclosing[*ast.BinaryExpr](f, use) == nil })
			if stored {
				break
			}
		}
		for _, next := range p.block.Succs {
			if !stored && !seen[next] {
				seen[next], pending = true, append(pending, point{next, 0})
			}
		}
	}
	return false
}

// isDeadAfter reports whether nothing reads the value that a variable has after a simple statement, or after a loop.
func (f *file) isDeadAfter(v *types.Var, s ast.Stmt) bool {
	g := f.flowOf(enclosing[*ast.FuncDecl](f, s))
	p, ok := g.at[s]
	p.index++
	if !ok {
		p, ok = g.after[s]
	}
	return ok && !f.escapes(v) && !f.isLive(v, p)
}

// simpleStore returns the two sides of a statement such as a = b or a := b.
func simpleStore(n ast.Node) (target, value ast.Expr) {
	if s, ok := n.(*ast.AssignStmt); ok && len(s.Lhs) == 1 && (s.Tok == token.ASSIGN || s.Tok == token.DEFINE) {
		return s.Lhs[0], s.Rhs[0]
	}
	return nil, nil
}
