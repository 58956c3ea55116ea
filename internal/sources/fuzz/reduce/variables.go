package reduce

import (
	"slices"
	"strconv"
	"strings"

	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// substitute puts a copy of a value in the place of each use of a name. The uses are those that there are now.
func (r *reducer) substitute(block []*tree.Stmt, name string, value *tree.Expr) {
	var uses []*tree.Expr
	tree.EachExpr(block, func(e *tree.Expr) {
		if e.Op == tree.Name && e.Text == name {
			uses = append(uses, e)
		}
	})
	for _, e := range uses {
		set(r, e, *value.Clone())
	}
	tree.EachExpr(block, func(e *tree.Expr) {
		if e.Op == tree.Unary && e.Text == "*" && e.Args[0].Op == tree.Unary && e.Args[0].Text == "&" {
			set(r, e, *e.Args[0].Args[0])
		}
	})
}

// typed returns a declaration's value with the variable's type.
func typed(s *tree.Stmt) *tree.Expr {
	if t := s.Var.Type; t.IsArithmetic() && s.Value.Type != t {
		return tree.Make(t, s.Value)
	}
	return s.Value
}

func assigns(s *tree.Stmt, name string) bool {
	return s.Kind == tree.Assign && s.Target.Op == tree.Name && s.Target.Text == name
}

// inlineVariables replaces each that keeps its first value by that.
func (r *reducer) inlineVariables() (edits []edit) {
	for _, f := range r.draft.Functions {
		changed, uses := map[string]bool{}, map[string]int{}
		tree.EachStmt(f.Body, func(s *tree.Stmt) {
			if s.Kind == tree.Assign && (s.Target.Op == tree.Name || s.Target.Root().Type.Class != tree.Pointer) {
				changed[s.Target.Root().Text] = true
			}
		})
		tree.EachExpr(f.Body, func(e *tree.Expr) { uses[e.Text]++ })
		tree.EachStmt(f.Body, func(s *tree.Stmt) {
			if s.Kind != tree.Declare || s.Value == nil || s.Value.Op == tree.List || changed[s.Var.Name] || hasEffects(s.Value) {
				return
			}
			if name, value := s.Var.Name, typed(s); uses[name] == 1 || value.Nodes() <= 3 {
				edits = append(edits, all(r.replace(s), func() { r.substitute(f.Body, name, value) }))
			}
		})
	}
	return edits
}

// simplifyVariables merges a declaration with the first store, and takes the qualifiers and the structure from each.
func (r *reducer) simplifyVariables() (edits []edit) {
	r.eachBlock(func(block []*tree.Stmt) {
		for i, s := range block {
			if s.Kind != tree.Declare || s.Value == nil || s.Value.Op == tree.List {
				continue
			}
			if j := slices.IndexFunc(block[i:], func(later *tree.Stmt) bool { return assigns(later, s.Var.Name) }); j > 0 {
				edits = append(edits, r.merge(s, block[i+1:i+j+1]))
			}
		}
	})
	for _, f := range r.draft.Functions {
		tree.EachStmt(f.Body, func(s *tree.Stmt) {
			if s.Kind == tree.Declare && (s.Var.Type.Class == tree.Array || s.Var.Type.Class == tree.Compound) {
				edits = append(edits, r.flatten(f, s)...)
			}
		})
	}
	kernel := r.draft.Kernel()
	for _, param := range kernel.Params {
		if param.Type.To.Space == tree.Local {
			array := &tree.Var{Name: param.Name, Type: tree.ArrayOf(*param.Type.Elem, r.draft.Inputs[param.Name].Count), Qualifiers: param.Type.To}
			edits = append(edits, func() {
				set(r, &kernel.Params, slices.DeleteFunc(slices.Clone(kernel.Params), func(v *tree.Var) bool { return v == param }))
				set(r, &kernel.Body, append([]*tree.Stmt{{Kind: tree.Declare, Var: array}}, kernel.Body...))
			})
		}
	}
	for _, s := range r.draft.Constants {
		private := &tree.Stmt{Kind: tree.Declare, Var: &tree.Var{Name: s.Var.Name, Type: s.Var.Type}, Value: s.Value}
		edits = append(edits, all(r.replace(s), func() { set(r, &kernel.Body, append([]*tree.Stmt{private}, kernel.Body...)) }))
	}
	var plain []edit
	r.draft.EachVar(func(v *tree.Var) {
		plain = append(plain, func() {
			set(r, &v.Volatile, false)
			set(r, &v.Type.To.Volatile, false)
			set(r, &v.Restrict, false)
		})
		if v.Type.IsScalar() {
			edits = append(edits, func() { set(r, &v.Type, tree.Int) }, func() { set(r, &v.Type, tree.Uint) })
		}
		switch v.Type.To.Space {
		case tree.Generic:
			for _, space := range []tree.Space{tree.Private, tree.Local, tree.Global} {
				edits = append(edits, func() { set(r, &v.Type.To.Space, space) })
			}
		case tree.Constant:
			edits = append(edits, func() { set(r, &v.Type.To, tree.Qualifiers{Space: tree.Global, Const: true}) })
		}
	})
	return slices.Concat([]edit{all(plain...)}, plain, edits)
}

// merge moves a declaration down to the store that ends a block.
func (r *reducer) merge(declaration *tree.Stmt, block []*tree.Stmt) edit {
	v, first, store := declaration.Var, typed(declaration), block[len(block)-1]
	return func() {
		if !assigns(store, v.Name) || store.Value == nil {
			return
		}
		value := store.Value
		if store.Text != "=" {
			value = tree.Infix(tree.Ref(v.Name), strings.TrimSuffix(store.Text, "="), value)
		}
		set(r, store, tree.Stmt{Kind: tree.Declare, Var: v, Value: value})
		r.substitute(block, v.Name, first)
		set(r, declaration, tree.Stmt{})
	}
}

// flatten returns the edits that make a variable one of its own elements or fields, and that shorten an array.
func (r *reducer) flatten(f *tree.Function, s *tree.Stmt) (edits []edit) {
	v := s.Var
	var accesses []*tree.Expr
	tree.EachExpr(f.Body, func(e *tree.Expr) {
		if (e.Op == tree.Index || e.Op == tree.Member) && e.Args[0].Var == v {
			accesses = append(accesses, e)
		}
	})
	if len(accesses) == 0 {
		return nil
	}
	inner := accesses[0].Type
	values := []*tree.Expr{zero(inner)}
	if s.Value != nil && s.Value.Op == tree.List {
		values = append(values, slices.DeleteFunc(slices.Clone(s.Value.Args), func(e *tree.Expr) bool { return !e.Type.Equal(inner) })...)
	}
	for _, value := range values[:min(len(values), 3)] {
		edits = append(edits, func() {
			set(r, v, tree.Var{Name: v.Name, Type: inner})
			set(r, &s.Value, value)
			for _, e := range accesses {
				set(r, e, *tree.Ref(v.Name))
			}
		})
	}
	for _, n := range []int{1, 2, r.draft.Launch.GroupSize(), 4} {
		if v.Type.Class == tree.Array && n < v.Type.Len {
			edits = append(edits, func() {
				set(r, &v.Type.Len, n)
				if s.Value != nil && s.Value.Op == tree.List {
					set(r, &s.Value.Args, s.Value.Args[:min(n, len(s.Value.Args))])
				}
			})
		}
	}
	return edits
}

// simplifyRecords takes fields out of structs, and makes plain structs of the others.
func (r *reducer) simplifyRecords() (edits []edit) {
	for _, record := range r.draft.Records {
		var lists []*tree.Expr
		tree.EachExpr(r.draft.Statements(), func(e *tree.Expr) {
			if e.Op == tree.List && e.Type.Record == record {
				lists = append(lists, e)
			}
		})
		for _, field := range record.Fields {
			edits = append(edits, func() { r.removeField(record, field, lists) })
		}
		edits = append(edits, func() { set(r, &record.Packed, false) }, func() { set(r, &record.Union, false) })
	}
	return edits
}

func (r *reducer) removeField(record *tree.Record, field *tree.Var, lists []*tree.Expr) {
	i := slices.Index(record.Fields, field)
	if len(record.Fields) == 1 {
		return
	}
	set(r, &record.Fields, slices.Delete(slices.Clone(record.Fields), i, i+1))
	for _, list := range lists {
		switch {
		case i >= len(list.Args):
		case len(list.Args) == 1:
			set(r, &list.Args, zero(record.Type()).Args)
		default:
			set(r, &list.Args, slices.Delete(slices.Clone(list.Args), i, i+1))
		}
	}
}

// rename numbers the names afresh, and leaves the number out where it can.
func (r *reducer) rename() []edit {
	names, counts := map[string]string{}, map[string]int{}
	short := func(name string) string {
		if names[name] == "" {
			prefix := strings.TrimRight(name, "_0123456789")
			counts[prefix]++
			names[name] = prefix
			if counts[prefix] > 1 {
				names[name] += strconv.Itoa(counts[prefix])
			}
		}
		return names[name]
	}
	return []edit{func() {
		for _, record := range r.draft.Records {
			set(r, &record.Name, short(record.Name))
		}
		for _, f := range r.draft.Functions {
			set(r, &f.Name, short(f.Name))
			for _, param := range f.Params {
				set(r, &param.Name, short(param.Name))
			}
		}
		tree.EachStmt(r.draft.Statements(), func(s *tree.Stmt) {
			switch s.Kind {
			case tree.Declare:
				set(r, &s.Var.Name, short(s.Var.Name))
			case tree.Label, tree.Goto:
				set(r, &s.Text, short(s.Text))
			}
		})
		tree.EachExpr(r.draft.Statements(), func(e *tree.Expr) {
			if (e.Op == tree.Name || e.Op == tree.Call && !eval.IsBuiltin(e.Text)) && names[e.Text] != "" {
				set(r, &e.Text, names[e.Text])
			}
		})
		inputs := map[string]tree.Input{}
		for old, name := range names {
			if input, ok := r.draft.Inputs[old]; ok {
				inputs[name] = input
			}
		}
		set(r, &r.draft.Inputs, inputs)
	}}
}
