package tree

// Walk calls visit for e and then, if that returns true, for each node under it. e may be nil.
func (e *Expr) Walk(visit func(*Expr) bool) {
	if e != nil && visit(e) {
		for _, arg := range e.Args {
			arg.Walk(visit)
		}
	}
}

// Nodes counts e and the nodes under it. A value counts as one.
func (e *Expr) Nodes() (n int) {
	e.Walk(func(node *Expr) bool {
		n++
		return !node.IsValue()
	})
	return n
}

// Blocks returns the lists of statements directly under s.
func (s *Stmt) Blocks() [4][]*Stmt { return [...][]*Stmt{s.Init, s.Body, s.Else, s.Step} }

// Walk calls visit for each statement and then, if that returns true, for those under it.
func Walk(block []*Stmt, visit func(*Stmt) bool) {
	for _, s := range block {
		if visit(s) {
			for _, inner := range s.Blocks() {
				Walk(inner, visit)
			}
		}
	}
}

// EachStmt calls visit for every statement of a block, at any depth.
func EachStmt(block []*Stmt, visit func(*Stmt)) {
	Walk(block, func(s *Stmt) bool {
		visit(s)
		return true
	})
}

// EachExpr calls visit for every node of every expression in a block, the outer ones first.
func EachExpr(block []*Stmt, visit func(*Expr)) {
	all := func(e *Expr) bool {
		visit(e)
		return true
	}
	EachStmt(block, func(s *Stmt) {
		s.Target.Walk(all)
		s.Value.Walk(all)
	})
}

// Statements returns the declarations of the constants, and the bodies of the functions.
func (p *Program) Statements() []*Stmt {
	all := append([]*Stmt(nil), p.Constants...)
	for _, f := range p.Functions {
		all = append(all, f.Body...)
	}
	return all
}

// EachVar calls visit for every field, parameter and variable.
func (p *Program) EachVar(visit func(*Var)) {
	for _, r := range p.Records {
		for _, field := range r.Fields {
			visit(field)
		}
	}
	for _, f := range p.Functions {
		for _, param := range f.Params {
			visit(param)
		}
	}
	EachStmt(p.Statements(), func(s *Stmt) {
		if s.Kind == Declare {
			visit(s.Var)
		}
	})
}

// Flatten returns a block with the statements of each [Splice] in its place.
func Flatten(block []*Stmt) (flat []*Stmt) {
	for _, s := range block {
		if s.Kind == Splice {
			flat = append(flat, Flatten(s.Body)...)
		} else {
			flat = append(flat, s)
		}
	}
	return flat
}
