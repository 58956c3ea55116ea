package translate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// effects are what a function does that decides whether its case can be trusted.
type effects struct {
	asserts, launches, readsBack, builds bool

	calls    []*function
	problems []Problem
	files    []File
}

// allEffects returns the effects of a function together with those of all that it calls.
func allEffects(root *function) (all effects) {
	seen := map[*function]bool{root: true}
	for queue := []*function{root}; len(queue) > 0; queue = queue[1:] {
		d := queue[0].effects
		all.asserts, all.launches = all.asserts || d.asserts, all.launches || d.launches
		all.readsBack, all.builds = all.readsBack || d.readsBack, all.builds || d.builds
		all.problems, all.files = append(all.problems, d.problems...), append(all.files, d.files...)
		for _, callee := range d.calls {
			if !seen[callee] {
				seen[callee], queue = true, append(queue, callee)
			}
		}
	}
	return all
}

func (x *translator) isAssertion(n *node) bool {
	name := x.calleeName(n)
	return n.Kind == "CallExpr" && (strings.HasPrefix(name, "utest_assert") || name == "utest_check_image")
}

// does reports whether a statement, or a function that it calls, has a node that passes a test.
func (x *translator) does(n *node, test func(*node) bool) bool {
	return n.Has(func(m *node) bool {
		if decl := x.declOf(m); m.Kind == "DeclRefExpr" && decl != nil && isFunction(decl) && x.definition(decl) != nil {
			return slices.ContainsFunc(x.reachable(x.definition(decl)), func(f *node) bool { return f.Has(test) })
		}
		return test(m)
	})
}

func (x *translator) asserts(n *node) bool { return x.does(n, x.isAssertion) }

// noteTiming counts an assertion on measured times as one on results: such a test is of when a launch ends.
func (x *translator) noteTiming(condition *node) {
	isTime := func(n *node) bool { return n.Name == "tv_sec" || x.calleeName(n) == "time_subtract" }
	holdsTime := func(n *node) bool {
		decl := x.declOf(n)
		return decl != nil && decl.Kind == "VarDecl" &&
			(decl.Has(isTime) || slices.ContainsFunc(x.facts.changes[decl], func(ref *node) bool { return user(ref).Opcode == "=" && user(ref).Has(isTime) }))
	}
	if condition.Has(isTime) || condition.Has(holdsTime) {
		x.fn.effects.readsBack = true
	}
}

// failureIn returns the assertion that a branch always fails, if it has one.
func (x *translator) failureIn(branch *node) *node {
	for _, n := range flatten(branch) {
		n = bare(n)
		if x.isAssertion(n) {
			if k, ok := x.constantInt(n.Inner[1]); ok && k == 0 {
				return n
			}
		}
	}
	return nil
}

// skipsCase translates "if (the device lacks something) return;" as a skip, which in beignet counted as a pass.
func (x *translator) skipsCase(n *node) bool {
	_, test, then, otherwise := ifParts(n)
	list := flatten(then)
	if otherwise != nil || len(list) == 0 || list[len(list)-1].Kind != "ReturnStmt" || x.asserts(then) {
		return false
	}
	if requirements, ok := x.lacking(test); ok {
		x.require(requirements...)
		x.absorbed[list[len(list)-1]] = true
		return true
	}
	var words []string
	for m := range then.All() {
		if m.Kind == "StringLiteral" {
			words = append(words, strings.TrimSpace(colour.ReplaceAllString(x.literalText(m), "")))
		}
	}
	said := strings.Join(words, " ")
	saysSo := strings.Contains(strings.ToLower(said), "skip") || test.Has(func(m *node) bool { return features[x.calleeName(m)] != "" })
	if !saysSo && !x.returnsEarly(n) {
		return false
	}
	file, line, _ := x.whereIs(n)
	if said == "" || strings.Contains(said, "%") {
		said = "the original returns " + strings.Trim(x.source(file).LineText(line), " \t\r{")
	}
	x.emitf("if %v {", x.expr(test).truth())
	x.statements(list[:len(list)-1])
	x.absorbed[list[len(list)-1]] = true
	x.emitf("%s.Skipf(%q)", x.t(), strings.ReplaceAll(said, "%", "%%"))
	x.emit("}")
	return true
}

// guardsCase translates "if (the device has something) { all of the test }" as a requirement.
func (x *translator) guardsCase(n *node) bool {
	_, test, then, otherwise := ifParts(n)
	requirement, body := features[x.calleeName(test)], bodyOf(x.fn.decl)
	if requirement == "" || !x.facts.registered[x.fn.decl] || n.Parent != body || !x.asserts(then) ||
		otherwise != nil && x.asserts(otherwise) ||
		slices.ContainsFunc(body.Inner, func(other *node) bool { return other != n && x.asserts(other) }) {
		return false
	}
	x.require(requirement)
	x.nested(then)
	return true
}

func (x *translator) literalText(n *node) string {
	text, _ := x.constantString(n)
	return text
}

// returnsEarly reports whether a statement of a case's own function comes before its launches and some of its checks.
func (x *translator) returnsEarly(n *node) bool {
	body := bodyOf(x.fn.decl)
	i := slices.IndexFunc(body.Inner, n.Within)
	return x.facts.registered[x.fn.decl] && !isLoop(body.Inner[i]) &&
		!slices.ContainsFunc(body.Inner[:i+1], func(s *node) bool { return x.does(s, x.isLaunch) }) &&
		slices.ContainsFunc(body.Inner[i+1:], func(s *node) bool { return x.asserts(s) || x.does(s, x.isLaunch) })
}

// lacking returns the requirements of which a condition says that one is not met.
func (x *translator) lacking(test *node) ([]string, bool) {
	test = bare(test)
	switch {
	case test.Opcode == "||":
		first, firstOK := x.lacking(test.Inner[0])
		second, secondOK := x.lacking(test.Inner[1])
		return append(first, second...), firstOK && secondOK
	case test.Opcode == "!", test.Opcode == "==" && x.allNull(test.Inner[1:]):
		requirement, ok := features[x.calleeName(test.Inner[0])]
		return []string{requirement}, ok
	}
	return nil, false
}

// register translates a case, and returns the statement that registers it.
func (x *translator) register(stub *node) string {
	call := bare(bodyOf(stub).Inner[0])
	decl, args := x.facts.callees[stub][0], call.Inner[1:]
	c := Case{Name: x.literalText(args[0])}
	for i := 2; x.TakenCases[c.Name] || slices.ContainsFunc(x.out.Cases, func(other Case) bool { return other.Name == c.Name }); i++ {
		c.Renamed, c.Name = x.literalText(args[0]), fmt.Sprint(x.literalText(args[0]), "_", i)
	}
	benchmark := x.calleeName(call) == "utest_benchmark"
	var f *function
	why := try(func() {
		f = x.function(decl)
		if len(f.params) > 0 || benchmark && !f.result.isNumber() {
			giveUp("%s has the wrong type for a case", decl.Name)
		}
	})
	var body string
	switch {
	case why != "":
		c.Problems = []Problem{x.problemAt(decl, why)}
		body, benchmark = fmt.Sprintf("func(*utest.T) { legacy.NotPorted(%q) }", c.Problems[0].String()), false
	case benchmark && !same(f.result, doubleType):
		body = fmt.Sprintf("func(t *utest.T) float64 { return float64(%s(t)) }", f.name)
	case !benchmark && f.result.kind != voidKind:
		body = fmt.Sprintf("func(t *utest.T) { %s(t) }", f.name)
	default:
		body = f.name
	}
	if why == "" {
		x.judge(&c, f, benchmark)
	}
	x.out.Cases = append(x.out.Cases, c)
	arguments := []string{fmt.Sprintf("%q", c.Name), body}
	if len(x.facts.stubs) > 1 {
		arguments = append(arguments, x.family)
	} else if c.Name != x.stem {
		arguments = append(arguments, fmt.Sprintf("utest.Family(%q)", x.stem))
	}
	if issue, _ := x.constantInt(args[1]); issue != 0 {
		arguments = append(arguments, "utest.WithIssue()")
	}
	if c.BuildOnly {
		arguments = append(arguments, "utest.BuildOnly()")
	}
	if benchmark {
		return "utest.RegisterBenchmark(" + strings.Join(slices.Insert(arguments, 1, fmt.Sprintf("%q", x.literalText(args[1]))), ", ") + ")"
	}
	return "utest.Register(" + strings.Join(arguments, ", ") + ")"
}

// judge finds what a case lacks, and makes it fail until a person has seen to that.
func (x *translator) judge(c *Case, f *function, benchmark bool) {
	all := allEffects(f)
	x.out.Files = append(x.out.Files, all.files...)
	c.Launches, c.Problems = all.launches, all.problems
	slices.SortStableFunc(c.Problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	why := ""
	switch {
	case len(c.Problems) > 0:
		// The statements may be on a path that this device does not take.
		f.preface = fmt.Sprintf("legacy.NotPorted(%q) // remove this line last", c.Problems[0].String())
		return
	case benchmark:
	case all.launches && !all.asserts:
		why = "launches a kernel and asserts nothing"
	case all.launches && !all.readsBack:
		why = "launches a kernel and asserts nothing about its results"
	case !all.asserts && all.builds:
		c.BuildOnly = true
	case !all.asserts:
		why = "asserts nothing"
	}
	if why != "" {
		c.Problems = []Problem{x.problemAt(f.decl, f.decl.Name+" "+why)}
		f.preface = fmt.Sprintf("t.Errorf(%q)", "not ported yet: the original "+why+"; add a check, and remove this line")
	}
}
