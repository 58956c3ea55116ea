package eval

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A statement runs on a sorted list of a group's work-items, and returns those that come out at its end.

// jumps holds the work-items that have jumped, until the others have come to the same place.
type jumps struct {
	breaking, continuing []int32
	going                map[string][]int32 // by label
	returned             []uint64           // each work-item's result
	function             *tree.Function
}

func merge(a, b []int32) []int32 {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	both := slices.Concat(a, b)
	slices.Sort(both)
	return both
}

// create starts the life of a variable.
func (m *machine) create(v *tree.Var, items []int32) *object {
	o := m.variables[v]
	if o == nil {
		o = m.newObject(v.Type, v.Qualifiers)
		m.variables[v] = o
	}
	m.setState(o, items, indeterminate)
	return o
}

func (m *machine) setState(o *object, items []int32, state cellState) {
	if o.stride == 0 {
		items = items[:1]
	}
	m.spend(len(items) * (o.size >> o.shift) / 8)
	for _, item := range items {
		fill(o.cells(item, 0, o.size), state)
	}
}

// leave ends the life of a block's variables.
func (m *machine) leave(block []*tree.Stmt, items []int32) {
	for _, s := range block {
		if o := m.variables[s.Var]; s.Kind == tree.Declare && o != nil {
			m.setState(o, items, dead)
		}
	}
}

// body runs a function whose parameters have their values, and returns its result for each work-item of the group.
func (m *machine) body(f *tree.Function, items []int32) []uint64 {
	outer := m.jumps
	m.jumps = jumps{function: f, returned: make([]uint64, m.size*lanesOf(f.Result))}
	if left := m.block(f.Body, items); len(left) > 0 && f.Result.Class != tree.Void {
		m.fail(Uninitialised)
	}
	returned := m.returned
	m.jumps = outer
	return returned
}

func (m *machine) block(block []*tree.Stmt, items []int32) []int32 {
	if len(items) == 0 {
		return nil
	}
	defer m.leave(block, items)
	for _, s := range block {
		items = m.statement(s, items)
	}
	return items
}

func (m *machine) statement(s *tree.Stmt, items []int32) []int32 {
	if s.Kind == tree.Label {
		items = merge(items, m.going[s.Text])
		delete(m.going, s.Text)
	}
	if len(items) == 0 {
		return nil
	}
	if m.options.Trace {
		m.result.Executed[s] = true
	}
	m.stmt, m.expr = s, nil
	defer m.release(len(m.scratch))
	switch s.Kind {
	case tree.Declare:
		m.declare(s, items)
	case tree.Assign:
		m.assign(s, items)
	case tree.Evaluate:
		m.value(s.Value, items)
	case tree.If:
		yes, no := m.decide(s.Value, items)
		return merge(m.block(s.Body, yes), m.block(s.Else, no))
	case tree.For, tree.While, tree.Do:
		return m.loop(s, items)
	case tree.Switch:
		return m.selection(s, items)
	case tree.Break, tree.Continue, tree.Goto, tree.Return:
		m.jump(s, items)
		return nil
	}
	return items
}

// release frees the values that were made since the scratch memory had a length.
func (m *machine) release(length int) { m.scratch = m.scratch[:length] }

func (m *machine) jump(s *tree.Stmt, items []int32) {
	switch {
	case s.Kind == tree.Break:
		m.breaking = merge(m.breaking, items)
	case s.Kind == tree.Continue:
		m.continuing = merge(m.continuing, items)
	case s.Kind == tree.Goto:
		if m.going == nil {
			m.going = map[string][]int32{}
		}
		m.going[s.Text] = merge(m.going[s.Text], items)
	case s.Value != nil:
		value, n := m.valueAs(m.function.Result, s.Value, items), lanesOf(m.function.Result)
		for i, item := range items {
			copy(m.returned[int(item)*n:], value[i*n:][:n])
		}
	}
}

// decide splits work-items by a scalar condition.
func (m *machine) decide(condition *tree.Expr, items []int32) (yes, no []int32) {
	defer m.release(len(m.scratch))
	return partition(condition.Type, m.value(condition, items), items)
}

func partition(t tree.Type, condition []uint64, items []int32) (yes, no []int32) {
	var count int
	for _, lane := range condition {
		count += int(one(isTrue(t.Kind, lane)))
	}
	switch count {
	case len(items):
		return items, nil
	case 0:
		return nil, items
	}
	both := make([]int32, len(items))
	yes, no = both[:0:count], both[count:count]
	for i, item := range items {
		if isTrue(t.Kind, condition[i]) {
			yes = append(yes, item)
		} else {
			no = append(no, item)
		}
	}
	return yes, no
}

func (m *machine) loop(s *tree.Stmt, items []int32) (finished []int32) {
	defer m.leave(s.Init, items)
	for _, init := range s.Init {
		m.statement(init, items)
	}
	breaking, continuing := m.breaking, m.continuing
	m.breaking = nil
	for first := true; len(items) > 0; first = false {
		const overhead = 16 // keeps an empty loop within the budget
		m.spend(len(items) + overhead)
		if s.Value != nil && (s.Kind != tree.Do || !first) {
			var leaving []int32
			m.stmt = s
			items, leaving = m.decide(s.Value, items)
			finished = merge(finished, leaving)
		}
		m.continuing = nil
		items = m.block(s.Body, items)
		items = m.block(s.Step, merge(items, m.continuing))
	}
	finished = merge(finished, m.breaking)
	m.breaking, m.continuing = breaking, continuing
	return finished
}

func (m *machine) selection(s *tree.Stmt, items []int32) []int32 {
	entries := map[*tree.Stmt][]int32{} // nil stands for no case
	for i, key := range m.value(s.Value, items) {
		entry := caseOf(s, key)
		entries[entry] = append(entries[entry], items[i])
	}
	// Work-items that meet by falling through have not entered the same branch, as a barrier asks.
	if len(entries) > 1 {
		m.split++
		defer func() { m.split-- }()
	}
	defer m.leave(s.Body, items)
	breaking := m.breaking
	m.breaking = nil
	var inside []int32
	for _, inner := range s.Body {
		inside = m.statement(inner, merge(inside, entries[inner]))
	}
	inside = merge(merge(inside, m.breaking), entries[nil])
	m.breaking = breaking
	return inside
}

func caseOf(selection *tree.Stmt, key uint64) (otherwise *tree.Stmt) {
	for _, s := range selection.Body {
		switch {
		case s.Kind != tree.Case:
		case s.Value == nil:
			otherwise = s
		case caseValue(s) == key:
			return s
		}
	}
	return otherwise
}

func (m *machine) declare(s *tree.Stmt, items []int32) {
	o := m.create(s.Var, items)
	if s.Value != nil {
		m.initialise(o.whole(), s.Var.Type, s.Value, items)
	}
}

// initialise gives part of a variable its first value, or zero if e is nil.
func (m *machine) initialise(p pointer, t tree.Type, e *tree.Expr, items []int32) {
	if e != nil && e.Op != tree.List || t.Class == tree.Number {
		n := lanesOf(t)
		var value []uint64
		if e != nil {
			value = m.valueAs(t, e, items)
		} else {
			value = m.lanes(n * len(items))
			clear(value)
		}
		for i, item := range items {
			m.store(p, item, &t, value[i*n:][:n])
		}
		return
	}
	for i := range members(t) {
		inner, offset := member(t, i)
		var arg *tree.Expr
		if e != nil && i < len(e.Args) {
			arg = e.Args[i]
		}
		m.initialise(p.part(offset, inner.Size()), inner, arg, items)
	}
}

func (m *machine) assign(s *tree.Stmt, items []int32) {
	t := s.Target.Type
	var value []uint64
	if s.Text == "=" {
		value = m.valueAs(t, s.Value, items)
	} else {
		op, operand := strings.TrimSuffix(s.Text, "="), s.Value
		if operand == nil {
			op, operand = op[:1], tree.Integer(1)
			if t.IsVector() {
				operand = tree.Value(t, 1)
			}
		}
		x, y := m.value(s.Target, items), m.value(operand, items)
		m.expr = nil
		_, result, _ := operandTypes(op, t, operand.Type)
		value = m.convert(result, t, m.binary(op, t, operand.Type, x, y, len(items)), len(items))
	}
	m.storeTo(s.Target, value, items)
}

func (m *machine) storeTo(target *tree.Expr, value []uint64, items []int32) {
	n := lanesOf(target.Type)
	var which []int // of a vector's lanes, if not all are meant
	for target.Op == tree.Member && target.Args[0].Type.IsVector() {
		selected := tree.Lanes(target.Args[0].Type.Width, target.Text)
		for i := range which {
			which[i] = selected[which[i]]
		}
		if which == nil {
			which = selected
		}
		target = target.Args[0]
	}
	addresses := m.address(target, items, true)
	m.expr = nil
	for i, item := range items {
		p := m.pointer(addresses[i*pointerLanes:])
		if which != nil {
			m.storeLanes(p, item, target.Type, which, value[i*n:][:n])
		} else {
			m.store(p, item, &target.Type, value[i*n:][:n])
		}
	}
}
