package reduce

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A pruning is what is taken out of every candidate without asking the driver. That saves most questions, but a bug may
// need code that has no effect.
type pruning uint8

const (
	pruneNothing      pruning = iota
	pruneUnreferenced         // and the ends of buffers that no work-item touches
	pruneUnread               // variables that are only stored to, and empty branches
)

// choosePruning takes the most that the failure survives.
func (r *reducer) choosePruning() {
	for r.pruning = pruneUnread; r.pruning > pruneNothing; r.pruning-- {
		unchanged := r.start(func() []edit { return []edit{func() {}} })
		if unchanged == nil {
			return
		}
		pruned, err := reread(r.draft, r.draft.Text(""))
		if err != nil {
			continue
		}
		prune(pruned, r.pruning)
		if !costOf(pruned).less(r.cost) || len(r.try(unchanged, 1)) == 0 {
			return
		}
	}
}

// hasEffects reports whether an expression may do more than give its value.
func hasEffects(e *tree.Expr) bool {
	return e != nil && e.Op == tree.Call && (eval.HasEffects(e.Text) || !eval.IsBuiltin(e.Text))
}

func addNames(used map[string]bool, e *tree.Expr) {
	e.Walk(func(node *tree.Expr) bool {
		if node.Op == tree.Name || node.Op == tree.Call {
			used[node.Text] = true
		}
		return true
	})
}

// owner returns the variable for whose sake alone a statement is there, or "".
func owner(s *tree.Stmt, level pruning, own map[string]bool) string {
	switch {
	case hasEffects(s.Value):
	case s.Kind == tree.Declare:
		return s.Var.Name
	case s.Kind == tree.Assign && level == pruneUnread && s.Target.Root().Op == tree.Name && own[s.Target.Root().Text]:
		return s.Target.Root().Text
	}
	return ""
}

// pruneFunction returns the names that the function still uses.
func pruneFunction(f *tree.Function, level pruning) (used map[string]bool) {
	used, own := map[string]bool{}, map[string]bool{}
	tree.EachStmt(f.Body, func(s *tree.Stmt) {
		if s.Kind == tree.Declare && s.Var.Type.Class != tree.Pointer {
			own[s.Var.Name] = true
		}
	})
	for known := -1; known < len(used); {
		known = len(used)
		tree.EachStmt(f.Body, func(s *tree.Stmt) {
			if name := owner(s, level, own); name == "" || used[name] {
				addNames(used, s.Target)
				addNames(used, s.Value)
			}
			if s.Kind == tree.Goto {
				used[s.Text] = true
			}
		})
	}
	var again bool
	tree.EachStmt(f.Body, func(s *tree.Stmt) {
		name := owner(s, level, own)
		empty := (s.Kind == tree.If || s.Kind == tree.Switch) && len(tree.Flatten(slices.Concat(s.Body, s.Else))) == 0
		switch {
		case name != "" && !used[name], s.Kind == tree.Label && !used[s.Text], empty && level == pruneUnread:
			*s = tree.Stmt{}
			again = true
		case s.Kind == tree.Declare && !used[s.Var.Name]:
			*s = tree.Stmt{Kind: tree.Evaluate, Value: s.Value}
		}
	})
	if again {
		return pruneFunction(f, level)
	}
	return used
}

// prune takes what is not needed out of a test.
func prune(t *tree.Test, level pruning) {
	if level == pruneNothing {
		return
	}
	// A helper may lose parameters, and then its callers variables, so the callers come later.
	uses := map[*tree.Function]map[string]bool{}
	for _, f := range t.Functions {
		uses[f] = pruneFunction(f, level)
		for i := len(f.Params) - 1; i >= 0; i-- {
			param := f.Params[i]
			// A program test needs an output.
			onlyOutput := f == t.Kernel() && eval.IsOutput(param) && lo.CountBy(f.Params, eval.IsOutput) == 1
			if !uses[f][param.Name] && !onlyOutput {
				removeParameter(t.Program, f, i)
			}
		}
	}
	used := map[string]bool{t.Kernel().Name: true}
	for _, f := range slices.Backward(t.Functions) {
		for name := range uses[f] {
			used[name] = used[name] || used[f.Name]
		}
	}
	t.Functions = slices.DeleteFunc(t.Functions, func(f *tree.Function) bool { return !used[f.Name] })
	t.Constants = slices.DeleteFunc(tree.Flatten(t.Constants), func(s *tree.Stmt) bool { return !used[s.Var.Name] })
	pruneRecords(t.Program)
}

func removeParameter(p *tree.Program, f *tree.Function, i int) {
	f.Params = slices.Delete(f.Params, i, i+1)
	tree.EachExpr(p.Statements(), func(e *tree.Expr) {
		if e.Op == tree.Call && e.Text == f.Name && i < len(e.Args) {
			e.Args = slices.Delete(e.Args, i, i+1)
		}
	})
}

func pruneRecords(p *tree.Program) {
	for before := -1; before != len(p.Records); {
		before = len(p.Records)
		used := map[*tree.Record]bool{}
		p.EachVar(func(v *tree.Var) { used[v.Type.Innermost().Record] = true })
		for _, f := range p.Functions {
			used[f.Result.Record] = true
		}
		p.Records = slices.DeleteFunc(p.Records, func(r *tree.Record) bool { return !used[r] })
	}
}

// valuesPerElement is how many of an input's values one element takes.
func valuesPerElement(param *tree.Var) int {
	t := param.Type.Innermost()
	if t.Class == tree.Compound {
		return t.Size()
	}
	return t.Width
}

// trimBuffers cuts off what the kernel does not touch, and reports whether there was any.
func trimBuffers(t *tree.Test, result *eval.Result) (trimmed bool) {
	for i, param := range t.Kernel().Params {
		input, used := t.Inputs[param.Name], max(1, result.Args[i].Used)
		if used < input.Count {
			input.Count, trimmed = used, true
			input.Values = input.Values[:min(len(input.Values), used*valuesPerElement(param))]
			t.Inputs[param.Name] = input
		}
	}
	return trimmed
}
