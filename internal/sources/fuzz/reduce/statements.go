package reduce

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

func splice(blocks ...[]*tree.Stmt) tree.Stmt { return tree.Stmt{Body: slices.Concat(blocks...)} }

// replace returns the edit that puts other statements in the place of one.
func (r *reducer) replace(s *tree.Stmt, blocks ...[]*tree.Stmt) edit {
	return func() { set(r, s, splice(blocks...)) }
}

func all(edits ...edit) edit {
	return func() {
		for _, e := range edits {
			e()
		}
	}
}

// eachBlock calls visit for each list of statements, the outer ones first.
func (r *reducer) eachBlock(visit func(block []*tree.Stmt)) {
	for _, f := range slices.Backward(r.draft.Functions) {
		visit(f.Body)
		tree.EachStmt(f.Body, func(s *tree.Stmt) {
			visit(s.Body)
			visit(s.Else)
		})
	}
}

// introduces reports whether a statement gives a name or a label, which others may need. It goes with its last use.
func introduces(s *tree.Stmt) bool {
	return s.Kind == tree.Declare || s.Kind == tree.Label || s.Kind == tree.Case
}

// deleteOutermost deletes the statements at the top of each function, the last first.
func (r *reducer) deleteOutermost() (edits []edit) {
	for _, f := range slices.Backward(r.draft.Functions) {
		for i, s := range slices.Backward(f.Body) {
			givesResult := f.Result.Class != tree.Void && i == len(f.Body)-1
			if !introduces(s) && !givesResult {
				edits = append(edits, r.replace(s))
			}
		}
	}
	return edits
}

// deleteNested deletes the statements in branches and loops. The largest come first, as the least text is the quickest
// to compile.
func (r *reducer) deleteNested() []edit {
	var nested []*tree.Stmt
	sizes := map[*tree.Stmt]int{}
	tree.EachStmt(r.draft.Statements(), func(s *tree.Stmt) {
		inside := slices.Concat(s.Body, s.Else)
		nested = append(nested, inside...)
		tree.EachStmt(inside, func(*tree.Stmt) { sizes[s]++ })
	})
	nested = slices.DeleteFunc(nested, introduces)
	slices.SortStableFunc(nested, func(a, b *tree.Stmt) int { return sizes[b] - sizes[a] })
	return lo.Map(nested, func(s *tree.Stmt, _ int) edit { return r.replace(s) })
}

// deleteDeclarations deletes what the other passes leave.
func (r *reducer) deleteDeclarations() (edits []edit) {
	tree.EachStmt(r.draft.Statements(), func(s *tree.Stmt) {
		if introduces(s) {
			edits = append(edits, r.replace(s))
		}
		if s.Kind == tree.Declare && s.Value != nil {
			edits = append(edits, func() { set(r, &s.Value, nil) })
		}
		for _, step := range s.Step {
			edits = append(edits, r.replace(step))
		}
	})
	return edits
}

// unwrapStatements takes statements out of their branches and loops, and writes control flow in its plainest form.
func (r *reducer) unwrapStatements() (edits []edit) {
	r.eachBlock(func(block []*tree.Stmt) {
		for i, s := range block {
			switch {
			case s.Kind == tree.If:
				edits = append(edits, r.unwrapBranch(s, block[i+1:])...)
			case s.Kind == tree.Switch:
				edits = append(edits, r.unwrapSwitch(s)...)
			case s.IsLoop():
				edits = append(edits, r.unwrapLoop(s)...)
			case s.Kind == tree.Assign && s.Text != "=" && s.Value != nil:
				edits = append(edits, func() { set(r, &s.Text, "=") })
			case s.Kind == tree.Evaluate && construct.BuiltinName(s.Value.Text) == "atomic":
				edits = append(edits, r.plainStores(s)...)
			case s.Kind == tree.Goto, s.Kind == tree.Continue, s.Kind == tree.Break:
				edits = append(edits, func() { set(r, s, tree.Stmt{Kind: tree.Return}) })
			}
		}
	})
	return edits
}

// plainStores replaces an atomic function by a store to its counter, or to a new output.
func (r *reducer) plainStores(s *tree.Stmt) []edit {
	args, value := s.Value.Args, tree.Integer(1)
	if len(args) > 1 {
		value = args[len(args)-1]
	}
	target := tree.Prefix("*", args[0])
	if args[0].Op == tree.Unary {
		target = args[0].Args[0]
	}
	out := &tree.Var{Name: r.fresh("out"), Type: tree.PointerTo(s.Value.Type, tree.Qualifiers{Space: tree.Global})}
	addOutput := r.addParameter(out, tree.Input{Count: r.draft.Launch.Items(), Values: []uint64{0}})
	return []edit{
		r.replace(s, tree.Stmts("$0 += $1;", target, value)),
		all(addOutput, r.replace(s, tree.Stmts("$0[$1] += $2;", out.Name, r.itemIndex(), value))),
	}
}

var opposites = map[string]string{"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}

func not(e *tree.Expr) *tree.Expr {
	if e.Op == tree.Binary && opposites[e.Text] != "" {
		return tree.Infix(e.Args[0], opposites[e.Text], e.Args[1])
	}
	return tree.Prefix("!", e)
}

func branch(condition *tree.Expr, body []*tree.Stmt) tree.Stmt {
	return tree.Stmt{Kind: tree.If, Value: condition, Body: body}
}

// moved returns new nodes for some statements, and the edit that deletes the old ones.
func (r *reducer) moved(block []*tree.Stmt) (copies []*tree.Stmt, remove edit) {
	var edits []edit
	for _, s := range block {
		copies, edits = append(copies, new(*s)), append(edits, r.replace(s))
	}
	return copies, all(edits...)
}

func isJump(s *tree.Stmt) bool {
	return s.Kind == tree.Break || s.Kind == tree.Continue || s.Kind == tree.Goto || s.Kind == tree.Return
}

func (r *reducer) unwrapBranch(s *tree.Stmt, rest []*tree.Stmt) []edit {
	edits := []edit{r.replace(s, s.Body)}
	if len(s.Else) > 0 {
		condition, otherwise := not(s.Value), s.Else
		return append(edits, r.replace(s, s.Else), func() { set(r, s, branch(condition, otherwise)) }, r.replace(s, s.Body, s.Else))
	}
	// A jump over some statements is a branch round them.
	if len(s.Body) == 1 && isJump(s.Body[0]) {
		if label := slices.IndexFunc(rest, func(s *tree.Stmt) bool { return s.Kind == tree.Label }); label >= 0 {
			rest = rest[:label]
		}
		condition := not(s.Value)
		skipped, remove := r.moved(rest)
		edits = append(edits, all(remove, func() { set(r, s, branch(condition, skipped)) }))
	}
	return edits
}

// dropJumps returns the edit that deletes the breaks and the continues of a loop or a switch.
func (r *reducer) dropJumps(body []*tree.Stmt) edit {
	var edits []edit
	tree.Walk(body, func(s *tree.Stmt) bool {
		if s.Kind == tree.Break || s.Kind == tree.Continue {
			edits = append(edits, r.replace(s))
		}
		return !s.IsLoop() && s.Kind != tree.Switch
	})
	return all(edits...)
}

func (r *reducer) unwrapSwitch(s *tree.Stmt) (edits []edit) {
	for i, label := range s.Body {
		if label.Kind != tree.Case {
			continue
		}
		arm := s.Body[i+1:]
		if end := slices.IndexFunc(arm, func(s *tree.Stmt) bool { return s.Kind == tree.Break }); end >= 0 {
			arm = arm[:end]
		}
		arm = slices.DeleteFunc(slices.Clone(arm), func(s *tree.Stmt) bool { return s.Kind == tree.Case })
		edits = append(edits, all(r.dropJumps(arm), r.replace(s, arm)), r.replace(label))
		if label.Value != nil {
			condition := tree.Infix(s.Value, "==", label.Value)
			edits = append(edits, all(r.dropJumps(arm), func() { set(r, s, branch(condition, arm)) }))
		}
	}
	return edits
}

func (r *reducer) unwrapLoop(s *tree.Stmt) []edit {
	edits := []edit{all(r.dropJumps(s.Body), r.replace(s, s.Init, s.Body)), func() { set(r, &s.Text, "") }}
	if s.Value != nil {
		edits = append(edits, all(r.dropJumps(s.Body), r.replace(s, s.Init, []*tree.Stmt{new(branch(s.Value, s.Body))})))
	}
	if len(s.Body) > 0 && s.Body[0].Kind == tree.If && len(s.Body[0].Body) == 1 && s.Body[0].Body[0].Kind == tree.Break {
		condition := not(s.Body[0].Value)
		edits = append(edits, all(r.replace(s.Body[0]), func() { set(r, &s.Value, condition) }))
	}
	// The plainest loops. The old counter stays, for what reads it, until that is cut too.
	for _, count := range []*tree.Expr{tree.Integer(2), tree.Ref("limit"), tree.Expression("get_local_id(0)")} {
		plain := tree.Stmts("for (int $0 = 0; $0 < $1; $0++) { $2 }", r.fresh("i"), count, s.Body)
		steps := []edit{r.replace(s, s.Init, plain)}
		for _, inner := range s.Body {
			if inner.Kind == tree.Assign && inner.Value == nil {
				steps = append(steps, r.replace(inner))
			}
		}
		edits = append(edits, all(steps...))
	}
	return edits
}

// cloneRenamed returns a deep copy of some statements, with other names.
func cloneRenamed(block []*tree.Stmt, names map[string]string) (clones []*tree.Stmt) {
	rename := func(e *tree.Expr) *tree.Expr {
		if e == nil {
			return nil
		}
		e = e.Clone()
		e.Walk(func(node *tree.Expr) bool {
			if node.Op == tree.Name && names[node.Text] != "" {
				node.Text = names[node.Text]
			}
			return true
		})
		return e
	}
	for _, s := range block {
		clone := *s
		clone.Target, clone.Value = rename(s.Target), rename(s.Value)
		clone.Init, clone.Step = cloneRenamed(s.Init, names), cloneRenamed(s.Step, names)
		clone.Body, clone.Else = cloneRenamed(s.Body, names), cloneRenamed(s.Else, names)
		switch s.Kind {
		case tree.Declare:
			clone.Var = new(*s.Var)
			clone.Var.Name = names[s.Var.Name]
		case tree.Label, tree.Goto:
			clone.Text = names[s.Text]
		}
		clones = append(clones, &clone)
	}
	return clones
}

// inlineCalls puts a helper's body before the statement that calls it.
func (r *reducer) inlineCalls() (edits []edit) {
	r.eachBlock(func(block []*tree.Stmt) {
		for _, s := range block {
			s.Value.Walk(func(e *tree.Expr) bool {
				if f := r.draft.Function(e.Text); e.Op == tree.Call && f != nil {
					edits = append(edits, r.inline(s, e, f))
				}
				return true
			})
		}
	})
	for _, f := range r.draft.Functions {
		edits = append(edits, func() { set(r, &f.Attributes, nil) }, func() { set(r, &f.Static, false) })
		voided := []edit{func() { set(r, &f.Result, tree.Type{}) }}
		tree.EachStmt(f.Body, func(s *tree.Stmt) {
			if s.Kind == tree.Return {
				voided = append(voided, func() { set(r, &s.Value, nil) })
			}
		})
		edits = append(edits, all(voided...))
	}
	return edits
}

func (r *reducer) inline(s *tree.Stmt, call *tree.Expr, f *tree.Function) edit {
	names := map[string]string{}
	var before []*tree.Stmt
	for i, param := range f.Params {
		v := *param
		v.Name = r.fresh("a")
		names[param.Name] = v.Name
		before = append(before, &tree.Stmt{Kind: tree.Declare, Var: &v, Value: call.Args[i]})
	}
	tree.EachStmt(f.Body, func(inner *tree.Stmt) {
		switch inner.Kind {
		case tree.Declare:
			names[inner.Var.Name] = r.fresh("v")
		case tree.Label:
			names[inner.Text] = r.fresh("label")
		}
	})
	body := cloneRenamed(f.Body, names)
	var result *tree.Expr
	if last := len(body) - 1; last >= 0 && body[last].Kind == tree.Return {
		body, result = body[:last], body[last].Value
	}
	tree.EachStmt(body, func(inner *tree.Stmt) {
		if inner.Kind == tree.Return {
			inner.Value = nil
		}
	})
	return func() {
		if result == nil || s.Kind == tree.Evaluate && s.Value == call {
			set(r, s, splice(before, body))
			return
		}
		set(r, call, *result)
		set(r, s, splice(before, body, []*tree.Stmt{new(*s)}))
	}
}

// itemIndex returns the place of a work-item's element in a buffer.
func (r *reducer) itemIndex() *tree.Expr {
	l := r.draft.Launch
	global := l.Global()
	var index *tree.Expr
	for d := len(global) - 1; d >= 0; d-- {
		id := tree.Expression("get_global_id($0)", d)
		if l.Offset[d] > 0 {
			id = tree.Expression("$0 - $1", id, l.Offset[d])
		}
		switch {
		case global[d] == 1:
		case index == nil:
			index = id
		default:
			index = tree.Expression("$0 * $1 + $2", index, global[d], id)
		}
	}
	return cmp.Or(index, tree.Integer(0))
}

// addParameter returns the edit that gives the kernel another buffer.
func (r *reducer) addParameter(v *tree.Var, input tree.Input) edit {
	r.draft.Inputs[v.Name] = input
	kernel := r.draft.Kernel()
	return func() { set(r, &kernel.Params, append(slices.Clip(kernel.Params), v)) }
}

// observeEarlier makes an output of a value on the way, in place of all the others. The first value that is wrong needs
// the least code.
func (r *reducer) observeEarlier() (edits []edit) {
	kernel := r.draft.Kernel()
	var dropOutputs []edit
	tree.EachStmt(kernel.Body, func(s *tree.Stmt) {
		if s.Kind == tree.Assign && s.Target.Root().Op == tree.Name && slices.Contains(kernel.Params, s.Target.Root().Var) && eval.IsOutput(s.Target.Root().Var) {
			dropOutputs = append(dropOutputs, r.replace(s))
		}
	})
	tree.Walk(kernel.Body, func(s *tree.Stmt) bool {
		if !r.traced.Executed[s] || s.Kind == tree.Case {
			return false
		}
		s.Value.Walk(func(e *tree.Expr) bool {
			if r.traced.Values[e] == nil || e.Type.Class != tree.Number || e.Nodes() < 3 && e.Op != tree.Call || e.Op == tree.Index {
				return e.Op != tree.Index
			}
			out := &tree.Var{Name: r.fresh("out"), Type: tree.PointerTo(e.Type, tree.Qualifiers{Space: tree.Global})}
			store := tree.Stmts("$0[$1] = $2;", out.Name, r.itemIndex(), e)
			observe := all(r.addParameter(out, tree.Input{Count: r.draft.Launch.Items(), Values: []uint64{0}}), all(dropOutputs...))
			edits = append(edits, all(observe, func() { set(r, s, splice(store, []*tree.Stmt{new(*s)})) }))
			return true
		})
		return s.Kind != tree.For
	})
	return edits
}
