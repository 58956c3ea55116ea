package translate

import (
	"fmt"
	"go/constant"
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/tools/port/tidy"
)

// emit adds lines to the current function. Each is marked with its statement, so that an error in it can be traced.
func (x *translator) emit(lines ...string) {
	for _, line := range lines {
		if line != "" && !strings.HasPrefix(line, markStart) && !strings.HasPrefix(line, "//") {
			line = mark(x.fn.statement) + line
		}
		x.fn.lines = append(x.fn.lines, line)
	}
}

func (x *translator) emitf(format string, args ...any) { x.emit(fmt.Sprintf(format, args...)) }

// capture returns the lines that f emits.
func (x *translator) capture(f func()) []string {
	fn := x.fn
	outer := fn.lines
	defer func() { fn.lines = outer }()
	fn.lines = nil
	f()
	return fn.lines
}

// block translates the body of a function, a branch or a loop, without braces.
func (x *translator) block(n *node) {
	if n.Kind == "CompoundStmt" {
		x.statements(n.Inner)
		x.emit(x.fn.comments.before(x.fn.comments.end(n), false)...)
	} else {
		x.statements([]*node{n})
	}

}

func (x *translator) statements(list []*node) {
	reachable := true
	for _, n := range list {
		reachable = reachable || n.Kind == "LabelStmt"
		if !reachable {
			continue
		}
		x.emit(x.fn.comments.above(n, len(x.fn.lines) > 0)...)
		count := len(x.fn.lines)
		x.statement(n)
		if len(x.fn.lines) == count {
			x.emit(mark(n) + tidy.Dropped) // which takes the comments on it along
		}
		if len(x.fn.lines) > count && !strings.HasPrefix(x.fn.lines[len(x.fn.lines)-1], "//") {
			x.fn.lines[len(x.fn.lines)-1] += x.fn.comments.trailing(n)
		}
		reachable = !x.terminates(n)
	}
}

// terminates reports whether control never passes from a statement to the next.
func (x *translator) terminates(n *node) bool {
	switch n.Kind {
	case "ReturnStmt", "BreakStmt", "ContinueStmt", "GotoStmt":
		return true
	case "CompoundStmt":
		return slices.ContainsFunc(n.Inner, x.terminates) && len(n.Children("LabelStmt")) == 0
	case "IfStmt":
		if live, known := x.liveBranch(n); known {
			return live != nil && x.terminates(live)
		}
		return n.HasElse && x.terminates(n.Last()) && x.terminates(n.Inner[len(n.Inner)-2])
	}
	return false
}

// statement translates a statement, or else leaves it as a comment that fails the case.
func (x *translator) statement(n *node) {
	outer, effects := x.fn.statement, x.fn.effects
	x.fn.statement = n
	defer func() { x.fn.statement = outer }()
	why := x.fixes.broken[n.Seq]
	if why == "" {
		var lines []string
		why = try(func() { lines = x.capture(func() { x.translateStatement(n) }) })
		if why == "" {
			x.emit(lines...)
			return
		}
	}
	x.fn.effects, x.absorbed[n] = effects, true
	problem := x.problemAt(n, why)
	x.fn.effects.problems = append(x.fn.effects.problems, problem)
	x.emit(x.quote(n)...)
	x.emitf("legacy.NotPorted(%q)", problem.String())
	for _, decl := range n.Children("VarDecl") {
		// What follows can still be translated if the variable is there.
		delete(x.bindings, decl)
		try(func() {
			if t, name := x.variableType(decl), localName(decl.Name); !isStatic(decl) && name != "" && !x.fixes.hopeless[n.Seq] {
				x.bind(decl, name, t)
				x.emit(fmt.Sprintf("var %s %v", name, t), "_ = "+name)
			}
		})
	}
}

func (x *translator) translateStatement(n *node) {
	switch n.Kind {
	case "NullStmt":
	case "AttributedStmt":
		x.translateStatement(n.Last())
	case "CompoundStmt":
		x.nested(n)
	case "DeclStmt":
		x.declareLocals(n)
	case "IfStmt":
		x.ifStatement(n)
	case "SwitchStmt":
		x.switchStatement(n)
	case "ForStmt":
		x.forLoop(n)
	case "WhileStmt":
		x.whileLoop(n)
	case "DoStmt":
		x.doLoop(n)
	case "CXXForRangeStmt":
		x.rangeLoop(n)
	case "ReturnStmt":
		x.returnStatement(n)
	case "BreakStmt":
		x.emit("break")
	case "ContinueStmt":
		x.emit("continue")
	case "GotoStmt", "LabelStmt":
		x.jump(n)
	default:
		if strings.HasSuffix(n.Kind, "Stmt") {
			giveUp("%s has no translation", describe(n))
		}
		x.effects(n)
	}
}

// nested translates a statement in place, with braces only if it declares something.
func (x *translator) nested(n *node) {
	lines := x.capture(func() { x.block(n) })
	if len(n.Children("DeclStmt")) > 0 || n.Kind == "DeclStmt" {
		lines = slices.Concat([]string{"{"}, lines, []string{"}"})
	}
	x.emit(lines...)
}

func (x *translator) jump(n *node) {
	for other := range x.fn.decl.All() {
		if n.Kind == "GotoStmt" && other.DeclID == n.TargetLabelDeclID {
			x.emit("goto " + localName(other.Name))
			return
		}
		if other.Kind == "GotoStmt" && other.TargetLabelDeclID == n.DeclID && x.fixes.broken[other.Seq] == "" {
			x.emit(localName(n.Name) + ":")
			break
		}
	}
	x.statement(n.Last())
}

func (x *translator) returnStatement(n *node) {
	result := x.fn.result
	switch {
	case x.fn.decl.Kind == "CXXConstructorDecl":
		x.emit("return *this")
	case len(n.Inner) == 0:
		x.emit("return")
	case result.kind == voidKind:
		x.effects(n.Inner[0])
		x.emit("return")
	default:
		x.emitf("return %v", x.initial(n.Inner[0], result).to(result))
	}
}

// ifParts returns an if statement's declarations, condition and branches.
func ifParts(n *node) (declarations []*node, condition, then, otherwise *node) {
	parts := n.Inner
	if n.HasElse {
		otherwise, parts = n.Last(), parts[:len(parts)-1]
	}
	return parts[:len(parts)-2], parts[len(parts)-2], parts[len(parts)-1], otherwise
}

// liveBranch returns the branch that a constant condition takes: one on a template's argument, as a rule.
func (x *translator) liveBranch(n *node) (live *node, known bool) {
	declarations, condition, then, otherwise := ifParts(n)
	k := x.constantOf(condition)
	if k == nil || len(declarations) > 0 {
		return nil, false
	}
	if constant.BoolVal(k) {
		return then, true
	}
	return otherwise, true
}

func (x *translator) ifStatement(n *node) {
	declarations, test, then, otherwise := ifParts(n)
	if live, known := x.liveBranch(n); known {
		if live != then {
			x.fn.comments.before(x.fn.comments.end(then), false)
		}
		if live != nil {
			x.nested(live)
		}
		x.fn.comments.before(x.fn.comments.end(n), false)
		return
	}
	if len(declarations) > 0 {
		x.emit("{")
		defer x.emit("}")
		x.statements(declarations)
	}
	if x.skipsCase(n) || x.guardsCase(n) {
		return
	}
	condition := x.expr(test).truth()
	if failure := x.failureIn(then); failure != nil || otherwise != nil && x.failureIn(otherwise) != nil && !x.asserts(then) {
		// A test that asserts only once it has seen an error must count as having checked something.
		if otherwise == nil && x.calleeName(failure) == "utest_assert" && len(flatten(then)) == 1 {
			x.absorbed[then] = true
			x.assert(condition.not())
			return
		}
		condition = primaryf(boolType, "legacy.Checked(%s, %v)", x.t(), condition)
	}
	x.emitf("if %v {", condition)
	x.emit(x.capture(func() { x.block(then) })...)
	if otherwise == nil {
		x.emit("}")
		return
	}
	lines := x.capture(func() { x.block(otherwise) })
	if otherwise.Kind == "IfStmt" && len(lines) > 0 && strings.HasPrefix(lines[0], mark(otherwise)+"if ") {
		lines[0] = mark(otherwise) + "} else " + strings.TrimPrefix(lines[0], mark(otherwise))
		x.emit(lines...)
		return
	}
	x.emit(slices.Concat([]string{"} else {"}, lines, []string{"}"})...)
}

// flatten returns the statements of a branch.
func flatten(n *node) (list []*node) {
	if n.Kind != "CompoundStmt" && n.Kind != "NullStmt" {
		return []*node{n}
	}
	for _, child := range n.Inner {
		list = append(list, flatten(child)...)
	}
	return list
}

type clause struct {
	labels []*node // nil stands for default
	body   []*node
}

func (x *translator) switchStatement(n *node) {
	if len(n.Inner) != 2 || n.Last().Kind != "CompoundStmt" {
		giveUp("this form of switch has no translation")
	}
	var clauses []*clause
	for _, s := range n.Last().Inner {
		for s.Kind == "CaseStmt" || s.Kind == "DefaultStmt" {
			if len(clauses) == 0 || len(clauses[len(clauses)-1].body) > 0 {
				clauses = append(clauses, &clause{})
			}
			var label *node
			if c := clauses[len(clauses)-1]; s.Kind == "CaseStmt" && len(s.Inner) != 2 {
				giveUp("a range of cases has no translation")
			} else {
				if s.Kind == "CaseStmt" {
					label = s.Inner[0]
				}
				c.labels, s = append(c.labels, label), s.Last()
			}
		}
		if len(clauses) == 0 {
			giveUp("a statement before the first case has no translation")
		}
		clauses[len(clauses)-1].body = append(clauses[len(clauses)-1].body, s)
	}
	subject := x.expr(n.Inner[0]).typed()
	x.emitf("switch %v {", subject)
	for i, c := range clauses {
		x.clause(c, subject.typ, i == len(clauses)-1)
	}
	x.emit("}")
}

func (x *translator) clause(c *clause, t *ctype, last bool) {
	if slices.Contains(c.labels, nil) {
		x.emit("default:")
	} else {
		var labels []string
		for _, label := range c.labels {
			labels = append(labels, x.expr(label).to(t).text)
		}
		x.emitf("case %s:", strings.Join(labels, ", "))
	}
	body := c.body
	if body[0].Kind == "CompoundStmt" && len(body) == 1 {
		body = body[0].Inner
	}
	end := slices.IndexFunc(body, x.terminates)
	if end >= 0 && body[end].Kind == "BreakStmt" {
		x.absorbed[body[end]] = true
		body = body[:end]
	}
	x.emit(x.capture(func() { x.statements(body) })...)
	if end < 0 && !last {
		x.emit("fallthrough")
	}
}
