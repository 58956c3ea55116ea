package tidy

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// The rules of this file split, join and remove assertions, so that each is of one thing that can fail.

// assertions returns the statements that call utest.Assert.
func (f *file) assertions() (list []ast.Stmt) {
	for s := range all[*ast.ExprStmt](f.syntax) {
		if f.asserted(s) != nil && f.isListed(s) {
			list = append(list, s)
		}
	}
	return list
}

// asserted returns the condition of a statement that calls utest.Assert, or nil.
func (f *file) asserted(s ast.Stmt) ast.Expr {
	if call := f.callOf(s, "utest.Assert"); call != nil {
		return ast.Unparen(call.Args[1])
	}
	return nil
}

// splitAssertions makes an assertion of each side of &&, so that a failure names the side.
func splitAssertions(f *file) {
	for _, s := range f.assertions() {
		if both, ok := f.asserted(s).(*ast.BinaryExpr); ok && both.Op == token.LAND {
			f.plan(replace(s, fmt.Sprintf("utest.Assert(t, %s)\nutest.Assert(t, %s)", f.source(both.X), f.source(both.Y))))
		}
	}
}

// mustBeSuccess returns x of an assertion that x == cl.Success, or nil.
func (f *file) mustBeSuccess(s ast.Stmt) ast.Expr {
	if test, ok := f.asserted(s).(*ast.BinaryExpr); ok && test.Op == token.EQL && f.source(test.Y) == "cl.Success" {
		return test.X
	} else if ok && test.Op == token.EQL && f.source(test.X) == "cl.Success" {
		return test.Y
	}
	return nil
}

// checkStatuses joins a call with the assertion that it succeeded. A failure then names the call and its status.
func checkStatuses(f *file) {
	succeeds := func(status ast.Expr) string {
		return fmt.Sprintf("legacy.Succeeds(t, %s)", f.source(f.callOf(status, "legacy.Status").Args[0]))
	}
	for _, s := range f.assertions() {
		status := f.mustBeSuccess(s)
		if f.callOf(status, "legacy.Status") != nil {
			f.plan(replace(s, succeeds(status)))
			continue
		}
		v := f.local(status)
		if v == nil || !f.isDeadAfter(v, s) {
			continue
		}
		// Only assertions on other things, such as the new handle, may come between the two.
		list := statementsOf(f.parent[s])
		i := slices.Index(list, s) - 1
		for i >= 0 && f.asserted(list[i]) != nil && !f.mentions(list[i], v) {
			i--
		}
		if i < 0 {
			continue
		}
		target, value := simpleStore(list[i])
		uses := f.usesIn(list[i], v)
		switch {
		case f.local(target) == v && f.callOf(value, "legacy.Status") != nil:
			call := succeeds(value)
			if list[i].(*ast.AssignStmt).Tok == token.DEFINE {
				call = "var " + v.Name() + " cl.Status\n" + call
			}
			f.plan(replace(list[i], call), replace(s, merged))
		case len(uses) == 1 && f.storesStatus(f.parent[uses[0]]) != nil && enclosing[ast.Stmt](f, uses[0]) == list[i] && f.checksMore(s):
			f.plan(f.mustCreate(f.storesStatus(f.parent[uses[0]])), replace(s, merged))
		}
	}
}

// checkHandles joins a call that creates something with the assertion that it did, if nothing reads its status.
func checkHandles(f *file) {
	for s := range all[*ast.AssignStmt](f.syntax) {
		target, value := simpleStore(s)
		call, _ := value.(*ast.CallExpr)
		next := f.following(s)
		if call == nil || len(call.Args) != 1 || f.storesStatus(call.Args[0]) == nil || len(next) == 0 {
			continue
		}
		test, _ := f.asserted(next[0]).(*ast.BinaryExpr)
		if test == nil || test.Op != token.NEQ || f.object(target) == nil || f.object(test.X) != f.object(target) || !f.isZero(test.Y) {
			continue
		}
		isUnread := f.isZero(call.Args[0])
		if address, ok := call.Args[0].(*ast.UnaryExpr); ok && f.local(address.X) != nil {
			isUnread = f.isDeadAfter(f.local(address.X), s)
		}
		if isUnread && f.checksMore(next[0]) {
			f.plan(f.mustCreate(call), replace(next[0], merged))
		}
	}
}

// mustCreate returns the edit that turns legacy.Created(call).WithStatus(…) into utest.Must(call).
func (f *file) mustCreate(withStatus *ast.CallExpr) edit {
	created := withStatus.Fun.(*ast.SelectorExpr).X.(*ast.CallExpr)
	return replace(withStatus, "utest.Must("+f.source(created.Args[0])+")")
}

// checksMore reports whether a function asserts something after one of its statements, or each caller does after its call.
// A case must check something, so its last assertion stays.
func (f *file) checksMore(s ast.Stmt) bool {
	if f.checksAfter(s) {
		return true
	}
	calls, _ := f.callsOf(enclosing[*ast.FuncDecl](f, s))
	return len(calls) > 0 && lo.EveryBy(calls, func(call *ast.CallExpr) bool { return f.checksAfter(call) })
}

func (f *file) checksAfter(n ast.Node) bool {
	function := enclosing[*ast.FuncDecl](f, n)
	if function == nil {
		return false
	}
	for call := range all[*ast.CallExpr](function) {
		if name := f.callee(call); call.Pos() > n.End() && (strings.HasPrefix(name, "utest.Assert") || name == "legacy.Succeeds" || name == "legacy.Checked") {
			return true
		}
	}
	return false
}

// dropSureAssertions removes the checks of what cannot fail in Go, such as an allocation.
func dropSureAssertions(f *file) {
	for _, s := range f.assertions() {
		if f.isSure(s, f.asserted(s)) && f.checksMore(s) {
			f.plan(replace(s, Dropped))
		}
	}
	for s := range all[*ast.IfStmt](f.syntax) {
		if test, ok := s.Cond.(*ast.BinaryExpr); ok && test.Op == token.EQL && s.Else == nil && f.isListed(s) && f.isAllocated(s, test) {
			f.plan(replace(s, f.marksIn(s)+Dropped))
		}
	}
}

// storedBefore returns the value that the statement before another gives to the variable on the left of a test.
func (f *file) storedBefore(s ast.Stmt, test *ast.BinaryExpr) (value ast.Expr, isZero bool) {
	list, v := statementsOf(f.parent[s]), f.local(test.X)
	i := slices.Index(list, s) - 1
	if i < 0 || v == nil {
		return nil, false
	}
	if target, value := simpleStore(list[i]); f.local(target) == v {
		return value, f.isZero(value)
	}
	name := f.declaration(v, s)
	spec, _ := f.parent[name].(*ast.ValueSpec)
	return nil, spec != nil && len(spec.Values) == 0 && enclosing[ast.Stmt](f, name) == list[i]
}

func (f *file) isAllocated(s ast.Stmt, test *ast.BinaryExpr) bool {
	value, _ := f.storedBefore(s, test)
	if view := f.callOf(value, "legacy.View"); view != nil && f.callOf(view.Args[0], "legacy.Aligned") != nil {
		value = view.Args[0]
	}
	allocates := func(function string) bool { return f.callOf(value, function) != nil }
	return f.isZero(test.Y) && slices.ContainsFunc([]string{"make", "new", "legacy.Aligned"}, allocates)
}

func (f *file) isSure(s ast.Stmt, condition ast.Expr) bool {
	test, ok := condition.(*ast.BinaryExpr)
	if !ok {
		return f.source(condition) == "true"
	}
	_, isZero := f.storedBefore(s, test)
	return test.Op == token.EQL && isZero && f.isZero(test.Y) || test.Op == token.NEQ && f.isAllocated(s, test)
}

// mergeFailures makes one assertion of "if (wrong) { printf(…); OCL_ASSERT(0); }". The assertion shows the values, so
// the message must add no index that could be out of range when all is well.
func mergeFailures(f *file) {
	for s := range all[*ast.IfStmt](f.syntax) {
		checked := f.callOf(s.Cond, "legacy.Checked")
		if checked == nil || s.Else != nil || !f.isListed(s) || len(s.Body.List) != 2 || hasComment(f.source(s)) {
			continue
		}
		log, failure := f.callOf(s.Body.List[0], "t.Logf"), f.asserted(s.Body.List[1])
		if log == nil || failure == nil || f.source(failure) != "false" || !f.isPure(checked.Args[1]) {
			continue
		}
		safe := f.operandsOf(checked.Args[1])
		isSafe := func(e ast.Expr) bool {
			e = f.unconverted(e)
			return f.isConstant(e) || f.object(e) != nil || slices.Contains(safe, f.source(e))
		}
		if !slices.ContainsFunc(log.Args, func(e ast.Expr) bool { return !isSafe(e) }) {
			f.plan(replace(s, fmt.Sprintf("%sutest.Assertf(t, %s, %s)", f.marksIn(s), f.negated(checked.Args[1]), f.between(log.Lparen+1, log.Rparen))))
		}
	}
}
