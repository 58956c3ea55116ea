package translate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

func (x *translator) loopBody(head string, body *node) {
	x.emit(strings.TrimSpace("for "+head) + " {")
	x.emit(x.capture(func() { x.block(body) })...)
	x.emit("}")
}

// loopCondition returns a loop's condition, or "" for one that always holds.
func (x *translator) loopCondition(n *node) string {
	if n.Kind == "" {
		return ""
	}
	if v := x.isolated(n, boolType); v.text != "true" {
		return v.text
	}
	return ""
}

func (x *translator) whileLoop(n *node) {
	if len(n.Inner) != 2 {
		giveUp("a declaration in a loop's condition has no translation")
	}
	x.loopBody(x.loopCondition(n.Inner[0]), n.Inner[1])
}

func (x *translator) doLoop(n *node) {
	body, test := n.Inner[0], n.Inner[1]
	jumps := body.Has(func(m *node) bool { return m.Kind == "BreakStmt" || m.Kind == "ContinueStmt" })
	if k, ok := x.constantInt(test); ok && k == 0 && !jumps {
		x.nested(body)
		return
	}
	again := x.freshName("again")
	x.loopBody(again+" := true; "+again+"; "+again+" = "+x.isolated(test, boolType).text, body)
}

func (x *translator) forLoop(n *node) {
	init, declared, test, step, body := n.Inner[0], n.Inner[1], n.Inner[2], n.Inner[3], n.Inner[4]
	if declared.Kind != "" {
		giveUp("a declaration in a loop's condition has no translation")
	}
	if head, ok := x.countingLoop(n); ok {
		x.loopBody(head, body)
		return
	}
	first := ""
	before := x.capture(func() {
		if decls := init.Children("VarDecl"); len(decls) == 1 && initializer(decls[0]) != nil && x.typeOf(decls[0]).isNumber() {
			t, name := x.variableType(decls[0]), localName(decls[0].Name)
			x.emitf("%s := %v", name, x.initial(initializer(decls[0]), t).typedAs(t))
			x.bind(decls[0], name, t)
		} else if init.Kind != "" {
			x.translateStatement(init)
		}
	})
	if len(before) == 1 && isSimple(before[0]) {
		first, before = unmarked(before[0]), nil
	}
	condition, next := x.loopCondition(test), ""
	if step.Kind != "" {
		next = oneStatement(x.capture(func() { x.effects(step) }))
	}
	if first != "" || next != "" {
		condition = first + "; " + condition + "; " + next
	}
	if len(before) > 0 && init.Kind == "DeclStmt" {
		before = append([]string{"{"}, before...)
		defer x.emit("}")
	}
	x.emit(before...)
	x.loopBody(condition, body)
}

func isSimple(line string) bool {
	line = unmarked(line)
	return !strings.HasPrefix(line, "var ") && !strings.HasPrefix(line, "const ") && !strings.Contains(line, "{")
}

func oneStatement(lines []string) string {
	switch {
	case len(lines) == 0:
		return ""
	case len(lines) == 1 && isSimple(lines[0]):
		return unmarked(lines[0])
	case simultaneous(lines) != "":
		return simultaneous(lines)
	}
	return "func() { " + unmarked(strings.ReplaceAll(strings.Join(lines, "; "), "{;", "{")) + " }()"
}

var simpleStep = regexp.MustCompile(`^(\w+)(?:(\+|-)[+-]| ([-+]?)= (!?\w+))$`)

// simultaneous writes steps such as i++, j += 2 as one assignment. It returns "" unless none depends on another.
func simultaneous(lines []string) string {
	var targets, values []string
	for _, line := range lines {
		m := simpleStep.FindStringSubmatch(unmarked(line))
		if m == nil || slices.Contains(targets, m[1]) || slices.Contains(targets, strings.TrimPrefix(m[4], "!")) {
			return ""
		}
		value := cmp.Or(m[4], "1")
		if op := m[2] + m[3]; op != "" {
			value = m[1] + op + value
		}
		targets, values = append(targets, m[1]), append(values, value)
	}
	return strings.Join(targets, ", ") + " = " + strings.Join(values, ", ")
}

// countingLoop recognises for (T i = 0; i < n; i++), where nothing else changes i or n.
func (x *translator) countingLoop(n *node) (string, bool) {
	decls, test, step := n.Inner[0].Children("VarDecl"), n.Inner[2], n.Inner[3]
	if len(decls) != 1 || initializer(decls[0]) == nil || test.Opcode != "<" || step.Opcode != "++" {
		return "", false
	}
	counter, t := decls[0], x.typeOf(decls[0])
	start, known := x.constantInt(initializer(counter))
	if !known || start != 0 || t.kind != intKind || x.declOf(test.Inner[0]) != counter || x.declOf(step.Inner[0]) != counter ||
		len(x.facts.changes[counter]) != 1 {
		return "", false
	}
	if limit, ok := x.constantInt(test.Inner[1]); ok {
		if limit < 0 || !fits(x.constantOf(test.Inner[1]), t) {
			return "", false
		}
	} else if bound := x.declOf(test.Inner[1]); bound == nil || isStatic(bound) || len(x.facts.changes[bound]) > 0 ||
		!same(x.typeOf(bound), t) {
		return "", false
	}
	bound, name := x.expr(test.Inner[1]).cast(t), localName(counter.Name)
	x.bind(counter, name, t)
	if x.fixes.unread[unread{n.Seq, name}] {
		return "range " + bound.text, true
	}
	return name + " := range " + bound.typedAs(t).text, true
}

func (x *translator) rangeLoop(n *node) {
	statements := n.Children("DeclStmt")
	element := statements[len(statements)-1].Inner[0]
	first := slices.IndexFunc(statements, func(s *node) bool { return strings.HasPrefix(s.Inner[0].Name, "__range") })
	if first != 0 {
		giveUp("this form of for has no translation")
	}
	list := x.expr(initializer(statements[0].Inner[0]))
	if list.rep == nil || list.rep.kind != arrayKind && list.rep.kind != vectorKind {
		giveUp("a loop over a %v has no translation", list.typ)
	}
	name, items := localName(element.Name), x.decay(list)
	if strings.HasSuffix(element.Type.Plain(), "&") && !strings.HasPrefix(element.Type.Plain(), "const ") {
		i := primary(x.freshName("i"), goInt)
		x.bindings[element] = &binding{value: x.index(items, i)}
		x.loopBody(i.text+" := range "+indexable(items), n.Last())
		return
	}
	if !strings.HasSuffix(element.Type.Plain(), "&") && !same(x.typeOf(element), list.rep.elem) {
		giveUp("a loop that converts its elements has no translation")
	}
	x.bind(element, name, list.rep.elem)
	if x.fixes.unread[unread{n.Seq, name}] {
		x.loopBody("range "+indexable(items), n.Last())
		return
	}
	x.loopBody("_, "+name+" := range "+items.text, n.Last())
}
