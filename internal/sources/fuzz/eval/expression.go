package eval

import (
	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// value returns the lanes of an expression for each of some work-items in turn.
func (m *machine) value(e *tree.Expr, items []int32) []uint64 {
	if len(items) == 0 {
		return nil
	}
	outer := m.expr
	m.expr = e
	value := m.compute(e, items)
	m.expr = outer
	if m.options.Trace && e.Type.IsArithmetic() {
		m.trace(e, items, value)
	}
	return value
}

// valueAs is value with an implicit conversion. That has no node of its own, and so cannot be wrapped.
func (m *machine) valueAs(t tree.Type, e *tree.Expr, items []int32) []uint64 {
	value, outer := m.value(e, items), m.expr
	m.expr = nil
	value = m.convert(e.Type, t, value, len(items))
	m.expr = outer
	return value
}

func (m *machine) repeat(lanes []uint64, times int) []uint64 {
	value := m.lanes(times * len(lanes))
	for done := copy(value, lanes); done < len(value); done *= 2 {
		copy(value[done:], value[:done])
	}
	return value
}

func (m *machine) compute(e *tree.Expr, items []int32) []uint64 {
	n := len(items)
	switch {
	case e.Op == tree.Literal:
		lane := fromBits(e.Type.Kind, e.Bits)
		if e.Type.IsFloat() {
			lane = m.judge(exactLane(e.Type.Kind, lane))
		}
		return m.repeat([]uint64{lane}, n)
	case n > 1 && e.IsValue() && !m.options.Trace:
		return m.repeat(m.compute(e, items[:1]), n)
	case e.Op == tree.Member && e.Args[0].Type.IsVector():
		return m.swizzle(e, items)
	case e.Op == tree.Name, e.Op == tree.Index, e.Op == tree.Member, e.Op == tree.Unary && e.Text == "*":
		return m.contents(e, items)
	case e.Op == tree.Unary:
		return m.unary(e, items)
	case e.Op == tree.Binary && (e.Text == "&&" || e.Text == "||") && e.Type.IsScalar():
		return m.shortCircuit(e, items)
	case e.Op == tree.Binary:
		x, y := e.Args[0], e.Args[1]
		return m.binary(e.Text, decay(x), decay(y), m.value(x, items), m.value(y, items), n)
	case e.Op == tree.Conditional:
		return m.conditional(e, items)
	case e.Op == tree.Cast:
		return m.cast(e, items)
	case e.Op == tree.Compose:
		return m.compose(e, items)
	}
	if f := m.Function(e.Text); f != nil {
		return m.call(f, e.Args, items)
	}
	return lookUp(e.Text).run(m, e, items)
}

// address returns a pointer to what an expression names, for each work-item.
func (m *machine) address(e *tree.Expr, items []int32, storing bool) []uint64 {
	if e.Op == tree.Name {
		var lanes [pointerLanes]uint64
		m.object(e.Var).whole().put(lanes[:])
		return m.repeat(lanes[:], len(items))
	}
	of, size := e.Args[0], e.Type.Size()
	var addresses, indices []uint64
	if e.Op == tree.Member || e.Op == tree.Index && of.Type.Class == tree.Array {
		addresses = m.address(of, items, storing)
	} else {
		addresses = m.value(of, items)
	}
	var offset int
	switch e.Op {
	case tree.Member:
		_, offset = member(of.Type, fieldIndex(of.Type.Record, e.Text))
	case tree.Index:
		indices = m.value(e.Args[1], items)
	}
	ofSize := of.Type.Size()
	for i, item := range items {
		p := m.pointer(addresses[i*pointerLanes:])
		switch e.Op {
		case tree.Member:
			if storing && of.Type.Record.Union {
				m.blurPadding(p, item, of.Type, e.Type)
			}
			p = p.part(offset, size)
		case tree.Index:
			if of.Type.Class == tree.Array {
				p = p.part(0, ofSize)
			}
			p = m.advance(p, e.Args[1].Type, indices[i], size)
		}
		m.requireRoom(p, size)
		p.put(addresses[i*pointerLanes:])
	}
	return addresses
}

func (m *machine) object(v *tree.Var) *object {
	o := m.variables[v]
	if o == nil { // a jump has passed its declaration
		m.fail(Uninitialised)
	}
	return o
}

// contents reads what an expression names. The value of an array is a pointer to its first element.
func (m *machine) contents(e *tree.Expr, items []int32) []uint64 {
	n := lanesOf(e.Type)
	value := m.lanes(n * len(items))
	if e.Op == tree.Name && e.Type.Class != tree.Array {
		p := m.object(e.Var).whole()
		for i, item := range items {
			m.load(p, item, &e.Type, value[i*n:][:n])
		}
		return value
	}
	addresses, size := m.address(e, items, false), e.Type.Size()
	for i, item := range items {
		p := m.pointer(addresses[i*pointerLanes:])
		if e.Type.Class == tree.Array {
			p.part(0, size).put(value[i*n:])
		} else {
			m.load(p, item, &e.Type, value[i*n:][:n])
		}
	}
	return value
}

func (m *machine) swizzle(e *tree.Expr, items []int32) []uint64 {
	width := e.Args[0].Type.Width
	from, lanes := m.value(e.Args[0], items), tree.Lanes(width, e.Text)
	value := m.lanes(len(items) * len(lanes))
	for i := range items {
		for j, lane := range lanes {
			value[i*len(lanes)+j] = from[i*width+lane]
		}
	}
	return value
}

// convert applies an implicit conversion or a cast to the values of n work-items.
func (m *machine) convert(from, to tree.Type, value []uint64, n int) []uint64 {
	if from == to || !to.IsArithmetic() {
		return value
	}
	converted := m.lanes(n * to.Width)
	for i, lane := range value {
		lane = m.judge(convertLane(&from, &to, lane))
		if from.Width == to.Width {
			converted[i] = lane
			continue
		}
		for j := range to.Width {
			converted[i*to.Width+j] = lane
		}
	}
	return converted
}

// lanewise applies a function to each lane of up to three operands of one width.
func (m *machine) lanewise(f laneFunc, k cltype.Kind, operands ...[]uint64) []uint64 {
	x := operands[0]
	y, z := operands[min(1, len(operands)-1)], operands[len(operands)-1]
	value := m.lanes(len(x))
	for i := range value {
		value[i] = m.judge(f(k, x[i], y[i], z[i]))
	}
	return value
}

// asTruth turns 1 into all ones if a type is a vector.
func asTruth(t tree.Type, value []uint64) []uint64 {
	if t.IsVector() {
		for i := range value {
			value[i] = -value[i]
		}
	}
	return value
}

func (m *machine) requireSmall(value []uint64, limit uint64) {
	for _, lane := range value {
		if lane >= limit {
			m.fail(Unspecified)
		}
	}
}

func (m *machine) unary(e *tree.Expr, items []int32) []uint64 {
	if e.Text == "&" {
		return m.address(e.Args[0], items, false)
	}
	x := m.value(e.Args[0], items) // promotion keeps a lane as it is
	value := m.lanewise(func(k cltype.Kind, x, _, _ uint64) (uint64, Rule) {
		switch e.Text {
		case "!":
			return one(x == 0), ""
		case "~":
			return wrap(k, ^x), ""
		}
		return difference(k, 0, x, 0)
	}, e.Type.Kind, x)
	if e.Type.Class == tree.Size {
		m.requireSmall(value, sizeLimit)
	}
	if e.Text == "!" {
		return asTruth(e.Type, value)
	}
	return value
}

func (m *machine) binary(op string, xType, yType tree.Type, x, y []uint64, n int) []uint64 {
	common, result, _ := operandTypes(op, xType, yType)
	if common.Class == tree.Pointer {
		return m.pointerOperator(op, xType, yType, x, y, n)
	}
	shift := op == "<<" || op == ">>"
	if !shift || common.IsVector() {
		y = m.convert(yType, common, y, n)
	}
	value := m.lanewise(operator(op), common.Kind, m.convert(xType, common, x, n), y)
	if common.Class == tree.Size {
		m.requireSmall(value, sizeLimit)
	}
	if common.Class == tree.Size && shift {
		m.requireSmall(y, 32)
	}
	if isComparison(op) || op == "&&" || op == "||" {
		return asTruth(result, value)
	}
	return value
}

func (m *machine) pointerOperator(op string, xType, yType tree.Type, x, y []uint64, n int) []uint64 {
	if isComparison(op) {
		value, compare := m.lanes(n), operator(op)
		for i := range value {
			p, q := m.pointer(x[i*pointerLanes:]), m.pointer(y[i*pointerLanes:])
			if p.object != q.object || p.low != q.low {
				m.fail(Unspecified)
			}
			value[i] = m.judge(compare(cltype.Ulong, uint64(p.offset), uint64(q.offset), 0))
		}
		return value
	}
	value, size := m.lanes(n*pointerLanes), xType.Elem.Size()
	if op == "-" {
		size = -size
	}
	for i := range n {
		m.advance(m.pointer(x[i*pointerLanes:]), yType, y[i], size).put(value[i*pointerLanes:])
	}
	return value
}

func (m *machine) shortCircuit(e *tree.Expr, items []int32) []uint64 {
	x, and := m.value(e.Args[0], items), e.Text == "&&"
	undecided, no := partition(e.Args[0].Type, x, items)
	if !and {
		undecided = no
	}
	y, value := m.value(e.Args[1], undecided), m.lanes(len(items))
	for i := range items {
		value[i] = one(x[i] != 0)
		if (x[i] != 0) == and {
			value[i], y = one(y[0] != 0), y[1:]
		}
	}
	return value
}

func topBitSet(k cltype.Kind, lane uint64) bool { return lane&k.TopBit() != 0 }

func (m *machine) conditional(e *tree.Expr, items []int32) []uint64 {
	test := e.Args[0].Type
	condition, n := m.value(e.Args[0], items), lanesOf(e.Type)
	value := m.lanes(n * len(items))
	if e.Type.IsVector() { // both operands may be evaluated
		x, y := m.valueAs(e.Type, e.Args[1], items), m.valueAs(e.Type, e.Args[2], items)
		for i := range value {
			value[i] = y[i]
			if test.IsVector() && topBitSet(test.Kind, condition[i]) || test.IsScalar() && condition[i/n] != 0 {
				value[i] = x[i]
			}
		}
		return value
	}
	yes, no := partition(test, condition, items)
	x, y := m.valueAs(e.Type, e.Args[1], yes), m.valueAs(e.Type, e.Args[2], no)
	for i := range items {
		if condition[i] != 0 {
			x = x[copy(value[i*n:], x[:n]):]
		} else {
			y = y[copy(value[i*n:], y[:n]):]
		}
	}
	return value
}

func (m *machine) cast(e *tree.Expr, items []int32) []uint64 {
	value := m.value(e.Args[0], items)
	if e.Type.Class == tree.Pointer {
		for i := range items {
			if m.pointer(value[i*pointerLanes:]).offset%e.Type.Elem.Align() != 0 {
				m.fail(Unspecified)
			}
		}
	}
	return m.convert(e.Args[0].Type, e.Type, value, len(items))
}

func (m *machine) compose(e *tree.Expr, items []int32) []uint64 {
	if len(e.Args) == 1 {
		return m.valueAs(e.Type, e.Args[0], items)
	}
	width := e.Type.Width
	value := m.lanes(width * len(items))
	var start int
	for _, arg := range e.Args {
		n := arg.Type.Width
		part := m.valueAs(e.Type.Wide(n), arg, items)
		for i := range items {
			copy(value[i*width+start:], part[i*n:][:n])
		}
		start += n
	}
	return value
}

func (m *machine) call(f *tree.Function, args []*tree.Expr, items []int32) []uint64 {
	values := make([][]uint64, len(args))
	for i, arg := range args {
		values[i] = m.valueAs(f.Params[i].Type, arg, items)
	}
	for i, param := range f.Params {
		o, n := m.create(param, items), lanesOf(param.Type)
		for j, item := range items {
			m.store(o.whole(), item, &param.Type, values[i][j*n:][:n])
		}
	}
	stmt, expr := m.stmt, m.expr
	returned, n := m.body(f, items), lanesOf(f.Result)
	m.stmt, m.expr = stmt, expr
	value := m.lanes(n * len(items))
	for i, item := range items {
		copy(value[i*n:], returned[int(item)*n:][:n])
	}
	return value
}
