package tidy

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The translation of OCL_ASSERT is utest.Assert, which can say only that it failed. This file makes each one say what
// was compared, and where.

// comparisons names package legacy's assertion for each operator.
var comparisons = map[token.Token]string{
	token.EQL: "Equal", token.NEQ: "NotEqual", token.LSS: "Less", token.LEQ: "AtMost", token.GTR: "Greater", token.GEQ: "AtLeast",
}

// mirrored gives the operator that compares the same two operands the other way round.
var mirrored = map[token.Token]token.Token{
	token.EQL: token.EQL, token.NEQ: token.NEQ, token.LSS: token.GTR, token.LEQ: token.GEQ, token.GTR: token.LSS, token.GEQ: token.LEQ,
}

// A message is a format and its operands.
type message struct {
	format   string
	operands []string
	shown    []string // what it shows already
}

func (m *message) show(name string) {
	if !slices.Contains(m.shown, name) {
		m.shown = append(m.shown, name)
		m.format += ", " + strings.ReplaceAll(name, "%", "%%") + "=%v"
		m.operands = append(m.operands, name)
	}
}

func (m *message) String() string {
	return strings.Join(append([]string{strconv.Quote(m.format)}, m.operands...), ", ")
}

func wordAssertions(f *file) {
	for call := range all[*ast.CallExpr](f.syntax) {
		name := f.callee(call)
		if name != "utest.Assert" && name != "utest.Assertf" {
			continue
		}
		condition := ast.Unparen(call.Args[1])
		if name == "utest.Assert" && f.source(condition) == "false" {
			f.plan(replace(call, "t.Fatalf("+f.whyReached(call).String()+")"))
			continue
		}
		if f.isConstant(condition) && name == "utest.Assertf" {
			continue
		}
		m := message{format: f.prose(condition)}
		for _, operand := range call.Args[min(3, len(call.Args)):] {
			m.shown = append(m.shown, f.source(f.unconverted(operand)))
		}
		f.showIndexes(&m, call, condition)
		text := f.comparison(condition)
		if text == "" {
			f.showOperands(&m, condition)
		}
		if name == "utest.Assertf" {
			words, _ := strconv.Unquote(f.source(call.Args[2]))
			m.format += ": " + words
			m.operands = append(m.operands, each(call.Args[3:], func(e ast.Expr) string { return f.source(e) })...)
		}
		if text == "" {
			text = "utest.Assertf(t, " + f.source(condition)
		}
		f.plan(replace(call, text+", "+m.String()+")"))
	}
}

// whyReached words an assertion that always fails, by the test that led to it.
func (f *file) whyReached(call ast.Node) *message {
	branch := enclosing[*ast.IfStmt](f, call)
	if branch == nil {
		return &message{format: "this line must not be reached"}
	}
	condition := branch.Cond
	if checked := f.callOf(condition, "legacy.Checked"); checked != nil {
		condition = checked.Args[1]
	}
	m := &message{format: f.prose(condition)}
	if !contains(branch.Body, call) {
		m.format = "not " + m.format
	}
	f.showIndexes(m, call, condition)
	if f.isPure(condition) {
		f.showOperands(m, condition)
	}
	return m
}

// comparison returns the start of the call that asserts a condition and shows both of its sides, or "".
func (f *file) comparison(condition ast.Expr) string {
	if same := f.callOf(condition, "bytes.Equal"); same != nil {
		got, want := same.Args[0], same.Args[1]
		a, b := f.callOf(got, "legacy.View"), f.callOf(want, "legacy.View")
		if a != nil && b != nil && types.Identical(f.info.TypeOf(a.Args[0]), f.info.TypeOf(b.Args[0])) {
			got, want = a.Args[0], b.Args[0]
		}
		return fmt.Sprintf("legacy.SameBits(t, %s, %s", f.source(got), f.source(want))
	}
	test, ok := condition.(*ast.BinaryExpr)
	if !ok || comparisons[test.Op] == "" || f.info.Types[test.Y].IsNil() || f.isConstant(test) {
		return ""
	}
	got, op, want := ast.Unparen(test.X), test.Op, ast.Unparen(test.Y)
	if f.isConstant(got) || f.likeAResult(want) > f.likeAResult(got) {
		got, op, want = want, mirrored[op], got
	}
	if distance := f.callOf(f.unconverted(got), "legacy.Abs"); distance != nil && op == token.LSS && isFloat(f.info.TypeOf(distance)) && isFloat(f.info.TypeOf(got)) {
		if difference, ok := distance.Args[0].(*ast.BinaryExpr); ok && difference.Op == token.SUB {
			a, b, bound := ast.Unparen(difference.X), ast.Unparen(difference.Y), f.source(want)
			if f.likeAResult(b) > f.likeAResult(a) {
				a, b = b, a
			}
			if typeName := f.spell(f.info.TypeOf(got)); f.isUntyped(want) && (typeName != "float64" || !strings.ContainsAny(bound, ".-")) {
				bound = typeName + "(" + bound + ")"
			}
			return fmt.Sprintf("legacy.Near(t, %s, %s, %s", f.source(a), f.source(b), bound)
		}
	}
	return fmt.Sprintf("legacy.%s(t, %s, %s", comparisons[op], f.source(got), f.source(want))
}

func isFloat(t types.Type) bool {
	basic, ok := t.(*types.Basic)
	return ok && basic.Info()&types.IsFloat != 0
}

// likeAResult ranks the sides of a comparison, to find the one that the test got. That reads a mapped buffer; if both do,
// it is a plain element, and of a buffer that the host never fills.
func (f *file) likeAResult(e ast.Expr) int {
	element, isElement := f.unconverted(e).(*ast.IndexExpr)
	isFilled := func(use *ast.Ident) bool {
		target, _ := simpleStore(f.parent[f.parent[use]])
		return target != nil && target == f.parent[use]
	}
	switch {
	case !f.isFromDevice(e):
		return 0
	case !isElement:
		return 1
	case slices.ContainsFunc(f.uses[f.object(element.X)], isFilled):
		return 2
	}
	return 3
}

// isFromDevice reports whether an expression reads a mapped buffer.
func (f *file) isFromDevice(e ast.Expr) bool {
	for name := range all[*ast.Ident](e) {
		v := f.local(name)
		if v == nil {
			continue
		}
		_, value := simpleStore(f.parent[f.declaration(v, name)])
		if madeUpName.MatchString(v.Name()) || value != nil && (strings.Contains(f.source(value), "utest.Map") || f.isFromDevice(value)) {
			return true
		}
	}
	return false
}

var (
	spaces    = regexp.MustCompile(`\s+`)
	qualifier = regexp.MustCompile(`\b(?:legacy|math|utest|bytes|strings)\.`)
)

// prose returns an expression as a format for a person: without Go's conversions, and on one line.
func (f *file) prose(e ast.Expr) string {
	var edits []edit
	for call := range all[*ast.CallExpr](e) {
		operand := f.converted(call)
		if f.callOf(call, "legacy.View") != nil || f.callOf(call, "legacy.GoString") != nil || f.callOf(call, "legacy.Status") != nil {
			operand = call.Args[0]
		}
		if strings.HasPrefix(f.callee(call), "cl.") && operand == nil && !f.isPure(call) {
			edits = append(edits, edit{offset(call.Lparen + 1), offset(call.Rparen), "…"})
		}
		if operand == nil {
			continue
		}
		if f.operand(operand, call) != f.source(operand) {
			edits = append(edits, replace(call.Fun, ""))
		} else {
			edits = append(edits, edit{offset(call.Pos()), offset(operand.Pos()), ""}, edit{offset(operand.End()), offset(call.End()), ""})
		}
	}
	text := f.edited(offset(e.Pos()), offset(e.End()), edits)
	text = qualifier.ReplaceAllString(spaces.ReplaceAllString(withoutMarkers(text), " "), "")
	const longest = 72
	if letters := []rune(text); len(letters) > longest {
		text = string(letters[:longest-1]) + "…"
	}
	return strings.ReplaceAll(text, "%", "%%")
}

// showIndexes adds the counters of the loops around an assertion, and the variables in its indexes.
func (f *file) showIndexes(m *message, at ast.Node, condition ast.Expr) {
	var indexes []*types.Var
	for n := f.parent[at]; n != nil; n = f.parent[n] {
		var counter ast.Expr
		switch loop := n.(type) {
		case *ast.RangeStmt:
			counter = loop.Key
		case *ast.ForStmt:
			if counter, _ = simpleStore(loop.Init); counter == nil && loop.Post != nil {
				counter = firstName(loop.Post)
			}
		}
		if v := f.local(counter); v != nil && isNumber(v.Type()) {
			indexes = slices.Insert(indexes, 0, v)
		}
	}
	for element := range all[*ast.IndexExpr](condition) {
		for name := range all[*ast.Ident](element.Index) {
			if v := f.local(name); v != nil && isNumber(v.Type()) && v.Pos() < condition.Pos() {
				indexes = append(indexes, v)
			}
		}
	}
	for _, v := range indexes {
		// An inner variable may hide a counter.
		if _, visible := f.pkg.Scope().Innermost(at.Pos()).LookupParent(v.Name(), at.Pos()); visible == v {
			m.show(v.Name())
		}
	}
}

func firstName(n ast.Node) ast.Expr {
	for name := range all[*ast.Ident](n) {
		return name
	}
	return nil
}

func (f *file) showOperands(m *message, condition ast.Expr) {
	const most = 4
	operands := f.operandsOf(condition)
	for _, operand := range operands[:min(most, len(operands))] {
		m.show(operand)
	}
}

// operandsOf returns the numbers that a condition reads. An element or a field counts only if it is read whatever the
// condition's value, since && and || may be what keeps its index in range.
func (f *file) operandsOf(condition ast.Expr) (operands []string) {
	var visit func(n ast.Node, always bool)
	visit = func(n ast.Node, always bool) {
		ast.Inspect(n, func(n ast.Node) bool {
			switch e := n.(type) {
			case *ast.FuncLit:
				return false
			case *ast.BinaryExpr:
				visit(e.X, always)
				visit(e.Y, always && e.Op != token.LAND && e.Op != token.LOR)
				return false
			case *ast.Ident, *ast.IndexExpr, *ast.SelectorExpr, *ast.StarExpr:
				operand := e.(ast.Expr)
				_, isName := e.(*ast.Ident)
				if value := f.info.Types[operand]; value.IsValue() && value.Value == nil && isNumber(value.Type) && (always || isName) &&
					f.isPure(operand) && !slices.Contains(operands, f.source(e)) {
					operands = append(operands, f.source(e))
				}
				return false
			}
			return true
		})
	}
	visit(condition, true)
	return operands
}
