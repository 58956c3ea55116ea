package synth

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/cases/internal/batch"
	"github.com/oclutest/oclutest/internal/core/cltype"
)

// A jump is a break, continue or goto that a work-item has taken and that has not yet reached its target.
type jump uint8

const (
	none jump = iota
	breaking
	continuing
	leaving
)

// A stmt runs on the work-items of a group that reach it, in lockstep, so a barrier needs no more than order.
type stmt struct {
	text string
	run  func(items []*item)
}

// A place is a scope for statements.
type place struct {
	scope
	together bool   // a barrier may stand here: either all the work-items of a group get here, or none
	jumps    []jump // those that may stand here
	own      []jump // those of them that some work-items may take alone, because they pass no barrier
}

// apart returns the place inside a branch that only some work-items take.
func (p place) apart() place {
	p.together, p.jumps = false, p.own
	return p
}

// decider returns the scope for a branch's condition, and the place inside the branch.
func (p place) decider() (scope, place) {
	if p.together && !p.oneIn(4) {
		return p.uniformOnly(), p
	}
	return p.scope, p.apart()
}

func running(items []*item) []*item {
	return lo.Filter(items, func(it *item, _ int) bool { return it.jump == none })
}

func sequence(statements ...stmt) stmt {
	text := strings.Join(lo.Map(statements, func(s stmt, _ int) string { return s.text }), "")
	return stmt{text, func(items []*item) {
		for _, s := range statements {
			s.run(running(items))
		}
	}}
}

func braces(s stmt) string { return "{\n" + batch.Indent(s.text) + "}" }

func (p place) block(depth int) stmt {
	return sequence(lo.Times(1+p.rng.IntN(3), func(int) stmt { return p.statement(depth) })...)
}

func (p place) statement(depth int) stmt {
	switch n := p.rng.IntN(10); {
	case depth > 0 && n < 3:
		return p.branch(depth - 1)
	case depth > 0 && n < 6:
		return p.loop(depth - 1)
	case depth > 0 && n < 7:
		return p.selection(depth - 1)
	case p.oneIn(4):
		return p.escape()
	case p.together && !p.oneIn(3):
		return p.exchange()
	}
	return p.assignment(1, false)
}

func (s scope) target() variable {
	return pick(s.rng, lo.Filter(s.visible, func(v variable, _ int) bool { return v.writable })...)
}

// assignment updates a variable or some of its lanes. With fromItself, it reads no other variable.
func (s scope) assignment(depth int, fromItself bool) stmt {
	v := s.target()
	if fromItself {
		s.visible = []variable{v}
	}
	old, lanes := v.expr, lo.Range(v.Lanes)
	if v.Lanes > 1 && !s.oneIn(3) {
		count := pick(s.rng, lo.Filter(cltype.Widths, func(n, _ int) bool { return n <= v.Lanes })...)
		lanes = s.rng.Perm(v.Lanes)[:count]
		old = swizzle(old, lanes)
	}
	// Each form keeps something of the old value, so that an early error still shows in the end.
	op, operand := pick(s.rng, "+", "-", "^"), s.expression(old.Type, depth)
	value := wrapping(old, op, operand)
	text := fmt.Sprintf("%s = %s;\n", old.text, value.text)
	if op == "^" || modular(old.Type) == old.Type {
		text = fmt.Sprintf("%s %s= %s;\n", old.text, op, operand.text)
	}
	if len(lanes) > 1 && s.oneIn(4) {
		value = swizzle(v.expr, lo.Map(s.rng.Perm(len(lanes)), func(i, _ int) int { return lanes[i] }))
		text = fmt.Sprintf("%s = %s;\n", old.text, value.text)
	}
	return stmt{text, func(items []*item) {
		for _, it := range items {
			result := value.eval(it)
			for i, lane := range lanes {
				it.vars[v.index][lane] = result[i]
			}
		}
	}}
}

func split(items []*item, condition expr) (yes, no []*item) {
	return lo.FilterReject(items, func(it *item, _ int) bool { return condition.eval(it)[0] != 0 })
}

func (p place) branch(depth int) stmt {
	decider, inside := p.decider()
	condition, then, otherwise := decider.test(1), inside.block(depth), sequence()
	text := fmt.Sprintf("if (%s) %s", condition.text, braces(then))
	if p.oneIn(2) {
		otherwise = inside.block(depth)
		text += " else " + braces(otherwise)
	}
	return stmt{text + "\n", func(items []*item) {
		yes, no := split(items, condition)
		then.run(yes)
		otherwise.run(no)
	}}
}

func (p place) escape() stmt {
	decider, inside := p.decider()
	if len(inside.jumps) == 0 {
		return p.assignment(1, false)
	}
	j, condition := pick(p.rng, inside.jumps...), decider.test(0)
	if j == leaving { // seldom, or the rest of the kernel would hardly run
		condition = logical(condition, true, compare(decider.below(4), "==", splat(uintType, 0)))
	}
	word := map[jump]string{breaking: "break", continuing: "continue", leaving: "goto done"}[j]
	return stmt{fmt.Sprintf("if (%s) %s;\n", condition.text, word), func(items []*item) {
		yes, _ := split(items, condition)
		for _, it := range yes {
			it.jump = j
		}
	}}
}

func (p place) loop(depth int) stmt {
	decider, inside := p.decider()
	bound := decider.below(4)
	if p.oneIn(4) {
		bound = splat(uintType, 2+p.rng.Uint64N(2))
	}
	counter := p.declare(fmt.Sprint("i", len(p.probes[0].vars)), uintType)
	counter.uniform = inside.together
	inside.visible = append(slices.Clip(inside.visible), counter)
	mine := []jump{breaking, continuing}
	inside.jumps, inside.own = lo.Union(inside.jumps, mine), lo.Without(inside.own, mine...)
	if !inside.together {
		inside.own = inside.jumps
	}
	body := inside.block(depth)
	text := fmt.Sprintf("for (uint %[1]s = 0, %[1]s_end = %s; %[1]s < %[1]s_end; %[1]s++) %[3]s\n",
		counter.text, bound.text, braces(body))
	return stmt{text, func(items []*item) {
		ends := lo.SliceToMap(items, func(it *item) (*item, uint64) { return it, bound.eval(it)[0] })
		for i, inside := uint64(0), items; len(inside) > 0; i++ {
			inside = lo.Filter(inside, func(it *item, _ int) bool { return it.jump == none && i < ends[it] })
			for _, it := range inside {
				it.vars[counter.index] = Value{i}
			}
			body.run(inside)
			land(inside, continuing)
		}
		land(items, breaking)
	}}
}

func land(items []*item, j jump) {
	for _, it := range items {
		if it.jump == j {
			it.jump = none
		}
	}
}

// selection is a switch, some of whose arms fall through.
func (p place) selection(depth int) stmt {
	decider, inside := p.decider()
	inside.jumps, inside.own = lo.Without(inside.jumps, breaking), lo.Without(inside.own, breaking)
	key, labels := decider.below(5), p.rng.Perm(5)[:3]
	arms := lo.Times(len(labels), func(int) stmt { return inside.statement(depth) })
	fallsThrough := lo.Times(len(labels), func(int) bool { return p.oneIn(3) })
	var text string
	for i, arm := range arms {
		text += fmt.Sprintf("case %d:\n", labels[i]) + batch.Indent(arm.text+lo.Ternary(fallsThrough[i], "", "break;\n"))
	}
	return stmt{fmt.Sprintf("switch (%s) {\n%s}\n", key.text, text), func(items []*item) {
		byKey := lo.GroupBy(items, func(it *item) int { return int(key.eval(it)[0]) })
		var inside []*item
		for i, arm := range arms {
			inside = append(running(inside), byKey[labels[i]]...)
			arm.run(inside)
			if !fallsThrough[i] {
				inside = nil
			}
		}
	}}
}

// exchange gives each work-item a value of another's, through local memory.
func (p place) exchange() stmt {
	v, step := p.target(), 1+p.rng.IntN(GroupSize-1)
	sent := p.expression(uintType, p.rng.IntN(2))
	var shared [GroupSize]Value
	received := expr{uintType, fmt.Sprintf("shared[(LID + %d) %% SIZE]", step), func(it *item) Value {
		return shared[(it.local+step)%GroupSize]
	}}
	value := wrapping(v.expr, "+", convert(v.wide(1), received))
	const barrier = "barrier(CLK_LOCAL_MEM_FENCE);\n"
	text := fmt.Sprintf("shared[LID] = %s;\n%s%s = %s;\n%[2]s", sent.text, barrier, v.text, value.text)
	return stmt{text, func(items []*item) {
		if len(items) != 0 && len(items) != GroupSize {
			panic("synth: only some work-items reach a barrier")
		}
		for _, it := range items {
			shared[it.local] = sent.eval(it)
		}
		for _, it := range items {
			it.vars[v.index] = value.eval(it)
		}
	}}
}
