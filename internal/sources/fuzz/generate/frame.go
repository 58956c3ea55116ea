package generate

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// The frame of a kernel: how its variables get their first values, and how their last ones come out.

var readOnlyGlobal = tree.Qualifiers{Space: tree.Global, Const: true}

// parameter adds one to the kernel.
func (g *generator) parameter(name string, t tree.Type, input tree.Input) {
	mayBeShared := !t.To.Const && t.To.Space != tree.Constant && slices.ContainsFunc(named("barrier", "atomic", "collective", "sub-group"), g.on)
	restrict := t.Class == tree.Pointer && g.sometimes("restrict", 2) && !mayBeShared
	g.params = append(slices.Clip(g.params), &tree.Var{Name: name, Type: t, Restrict: restrict})
	g.inputs[name] = input
}

// values draws the contents of so many elements. Only a struct of integers may hold any bytes.
func (g *generator) values(elem tree.Type, count int) []uint64 {
	const period = 67 // a prime, so that no stride meets the same value again and again
	if elem.Class == tree.Compound {
		return lo.Times(min(count, 5)*elem.Size(), func(int) uint64 { return g.rng.Uint64N(256) })
	}
	return g.lanes(elem.Kind, min(count, period)*elem.Width)
}

func (g *generator) buffer(name string, elem tree.Type, q tree.Qualifiers, count int) {
	g.parameter(name, tree.PointerTo(elem, q), tree.Input{Count: count, Values: g.values(elem, count)})
}

// linear returns a work-item's or a group's number, from a function that gives its coordinates and one for their counts.
func (g *generator) linear(id, count string) *tree.Expr {
	last := len(g.launch.Local) - 1
	e := tree.CallOf(id, tree.Integer(last))
	for d := last - 1; d >= 0; d-- {
		e = tree.Expression("$0 * $1($2) + $3($2)", e, count, d, id)
	}
	return e
}

// groupIDs declares lid, the work-item's number in its group, and size, the group's size.
func (s *scope) groupIDs() block {
	size := tree.Expression("get_local_size(0)")
	for d := 1; d < len(s.launch.Local); d++ {
		size = tree.Expression("$0 * get_local_size($1)", size, d)
	}
	*s = s.with(&variable{ref: tree.Ref("lid"), typ: s.idType, hidden: true}, &variable{ref: tree.Ref("size"), typ: s.idType, uniform: true})
	return tree.Stmts("$0 lid = $1; $0 size = $2;", s.idType, s.linear("get_local_id", "get_local_size"), size)
}

func (s *scope) prologue() block {
	items := s.launch.Items()
	b := s.groupIDs()
	id := tree.Expression("($0) * size + lid", s.linear("get_group_id", "get_num_groups"))
	switch {
	case len(s.launch.Local) > 1:
	case s.launch.Offset[0] != 0:
		id = tree.Expression("get_global_id(0) - get_global_offset(0)")
	case !s.oneIn(4):
		id = tree.Expression("get_global_id(0)")
	}
	b = append(b, tree.Stmts("$0 id = $1;", s.idType, id)...)
	s.parameter("limit", tree.Uint, tree.Input{Values: []uint64{uint64(items + s.rng.IntN(3))}})
	s.parameter("positive", tree.PointerTo(tree.Int, readOnlyGlobal), tree.Input{Count: items, Values: []uint64{1, 7, 2}})

	b = append(b, s.uniformInputs()...)
	b = append(b, s.tables()...)
	inputs := 2 + s.rng.IntN(3)
	if s.theme&paths != 0 {
		inputs /= 2
	}
	for range inputs {
		t, name := s.anyType(), s.name("in")
		s.buffer(name, t, readOnlyGlobal, items)
		b = append(b, s.declare(t, tree.Expression("$0[id]", name), false)...)
	}
	b = append(b, s.workArrays()...)
	for range s.rng.IntN(3) {
		if s.theme&memory != 0 || s.oneIn(2) {
			b = append(b, s.declaration()...)
		}
	}
	return append(b, s.sharedArrays()...)
}

// uniformInputs are what branches round a barrier may depend on: an argument, or what all the work-items load alike.
func (s *scope) uniformInputs() (b block) {
	for i := range 1 + s.rng.IntN(3) {
		t, name := pick(s.rng, tree.Uint, tree.Int, s.anyType()), s.name("u")
		if t.Kind == cltype.Half { // not every compiler takes one as an argument
			t = tree.Uint
		}
		s.parameter(name, t, tree.Input{Values: s.values(t, 1)})
		if i == 0 || s.oneIn(2) {
			*s = s.with(&variable{ref: tree.Ref(name), typ: t, uniform: true})
		} else {
			b = append(b, s.declare(t, tree.Expression("$0 + $1", name, s.convert(t.Wide(1), tree.Uint, tree.Expression("(uint)lid / limit"))), true)...)
		}
	}
	if s.oneIn(3) {
		name := s.name("same")
		s.parameter(name, tree.PointerTo(tree.Uint, readOnlyGlobal), tree.Input{Count: s.launch.Items(), Values: s.values(tree.Uint, 1)})
		b = append(b, s.declare(tree.Uint, tree.Expression("$0[id]", name), true)...)
	}
	return b
}

// integerRecord returns a struct of integers that a program test can pass by value.
func (g *generator) integerRecord() tree.Type {
	for {
		fields := lo.Times(1+g.rng.IntN(4), func(int) tree.Type {
			t := tree.Vector(g.integerKind(), pick(g.rng, 1, 1, g.anyWidth()))
			if g.oneIn(4) {
				return tree.ArrayOf(t, 2+g.rng.IntN(3))
			}
			return t
		})
		r := g.newRecord(fields)
		r.Packed = g.sometimes("packed", 2)
		if _, fits := eval.Carrier(r.Type()); fits {
			return r.Type()
		}
		g.records = g.records[:len(g.records)-1]
	}
}

// tables are the arrays and structs that the kernel is given.
func (s *scope) tables() (b block) {
	if s.on("struct-argument") {
		t, name := s.integerRecord(), s.name("s")
		s.parameter(name, t, tree.Input{Values: s.values(t, 1)})
		*s = s.with(&variable{ref: tree.Ref(name), typ: t, writable: s.oneIn(2)})
	}
	if s.on("struct-buffer") {
		s.table(s.integerRecord(), 1+s.rng.IntN(4))
	}
	if s.on("constant") {
		t := s.dataType(2)
		v := &tree.Var{Name: s.name("c"), Type: t, Qualifiers: tree.Qualifiers{Space: tree.Constant}}
		s.constants = append(s.constants, &tree.Stmt{Kind: tree.Declare, Var: v, Value: s.initialiser(t, s.literal)})
		*s = s.with(&variable{ref: tree.Ref(v.Name), typ: t, Qualifiers: v.Qualifiers})
	}
	if s.on("array-loop") || s.on("vload") {
		for range 1 + s.rng.IntN(2) {
			s.table(s.loopElement(), s.loopLength())
		}
	}
	return b
}

func (g *generator) loopElement() tree.Type {
	return tree.Vector(g.anyKind(), pick(g.rng, 1, 1, 1, g.anyWidth()))
}

func (g *generator) loopLength() int {
	return min(pick(g.rng, 4, 8, 9, 16, 19, 32, 35, 70), max(4, g.maxRepeats))
}

func (s *scope) table(elem tree.Type, n int) {
	q, name := readOnlyGlobal, s.name("table")
	if s.sometimes("constant", 2) {
		q = tree.Qualifiers{Space: tree.Constant}
	}
	s.buffer(name, elem, q, n)
	*s = s.with(&variable{ref: tree.Ref(name), typ: tree.ArrayOf(elem, n), Qualifiers: q})
}

// workArrays are what loops work on: a private array, or a work-item's row of a buffer.
func (s *scope) workArrays() (b block) {
	if !s.on("array-loop") {
		return nil
	}
	for range 1 + s.rng.IntN(2) {
		elem, n := s.loopElement(), s.loopLength()
		t := tree.ArrayOf(elem, n)
		if s.oneIn(2) || t.Size() > maxAggregate {
			name, row, q := s.name("rows"), s.name("row"), tree.Qualifiers{Space: tree.Global}
			s.buffer(name, elem, q, n*s.launch.Items())
			b = append(b, tree.Stmts("global $0 *$1 = $2 + id * $3;", elem, row, name, n)...)
			*s = s.with(&variable{ref: tree.Ref(row), typ: t, Qualifiers: q, writable: true})
			continue
		}
		i := &variable{ref: tree.Ref(s.name("i")), typ: tree.Int, below: n}
		value := s.with(i, i).expression(elem, 1)
		declaration := s.declare(t, nil, false)
		b = slices.Concat(b, declaration, tree.Stmts(loopForms[0], tree.Int, i.ref.Text, n, tree.Stmts("$0[$1] = $2;", declaration[0].Var.Name, i.ref, value)))
	}
	return b
}

func (s *scope) sharedArrays() (b block) {
	size := s.launch.GroupSize()
	room := s.target.LocalMemory / 4 // a driver may need some itself
	for range 1 + s.rng.IntN(2) {
		if !s.on("local-memory") && !s.on("barrier") || s.theme&paths != 0 && !s.on("exchange") {
			break
		}
		a := &shared{name: s.name("tile"), elem: pick(s.rng, tree.Uint, s.anyType(), s.dataType(2))}
		a.Space, a.Volatile = tree.Local, a.elem.Class == tree.Number && s.sometimes("volatile", 3)
		switch {
		case a.elem.Class == tree.Array || a.elem.Size()*size > room:
			continue
		case a.elem.Class == tree.Number && s.sometimes("global-memory", 2):
			a.Space = tree.Global
			name := s.name("board")
			s.buffer(name, a.elem, tree.Qualifiers{Space: tree.Global}, s.launch.Items())
			b = append(b, tree.Stmts("$0 $1 = $2 + (id - lid);", tree.PointerTo(a.elem, a.Qualifiers), a.name, name)...)
		case s.sometimes("local-argument", 2):
			s.parameter(a.name, tree.PointerTo(a.elem, a.Qualifiers), tree.Input{Count: size})
		default:
			s.locals = append(s.locals, &tree.Stmt{Kind: tree.Declare, Var: &tree.Var{Name: a.name, Type: tree.ArrayOf(a.elem, size), Qualifiers: a.Qualifiers}})
		}
		first := s.initialiser(a.elem, func(t tree.Type) *tree.Expr { return s.expression(t, 0) })
		if first.Op == tree.List {
			name := s.name("t")
			b = append(b, &tree.Stmt{Kind: tree.Declare, Var: &tree.Var{Name: name, Type: a.elem}, Value: first})
			first = tree.Ref(name)
		}
		b = append(b, tree.Stmts("$0 = $1;", a.own().ref, first)...)
		s.share(a)
	}
	return b
}

// maxOutputs keeps a kernel's arguments within the 256 bytes that every device allows.
const maxOutputs = 10

// epilogue stores each number in a buffer of its own, so that a failure says which is wrong, and a hash of the rest.
func (s scope) epilogue() (b block) {
	var outputs int
	store := func(t tree.Type, value *tree.Expr) {
		name := s.name("out")
		s.parameter(name, tree.PointerTo(t, tree.Qualifiers{Space: tree.Global}), tree.Input{Count: s.launch.Items(), Values: []uint64{0}})
		b = append(b, tree.Stmts("$0[id] = $1;", name, value)...)
		outputs++
	}
	var hashed block
	for _, v := range slices.Backward(s.vars) {
		switch {
		case !v.writable || v.Space == tree.Global:
		case v.typ.Class == tree.Number && outputs < maxOutputs:
			store(v.typ, v.ref)
		default:
			hashed = append(hashed, s.hash(v.ref, v.typ)...)
		}
	}
	if hashed != nil {
		b = append(b, tree.Stmts("uint hash = 0; $0", hashed)...)
		store(tree.Uint, tree.Ref("hash"))
	}
	return b
}

// hash folds a variable into the one of that name. Of a wide vector it takes only some lanes.
func (s scope) hash(e *tree.Expr, t tree.Type) (b block) {
	switch {
	case t.Class == tree.Array:
		i := s.name("i")
		return tree.Stmts(loopForms[0], tree.Int, i, t.Len, s.hash(tree.At(e, tree.Ref(i)), *t.Elem))
	case t.Class == tree.Compound && t.Record.Union:
		field := pick(s.rng, t.Record.Fields...)
		return s.hash(tree.Select(e, field.Name), field.Type)
	case t.Class == tree.Compound:
		for _, field := range t.Record.Fields {
			b = append(b, s.hash(tree.Select(e, field.Name), field.Type)...)
		}
		return b
	case t.IsVector():
		for _, lane := range s.rng.Perm(t.Width)[:min(t.Width, 3)] {
			b = append(b, s.hash(tree.Select(e, tree.Selector(t.Width, []int{lane})), t.Wide(1))...)
		}
		return b
	case t.IsFloat():
		e = tree.Expression("(int)($0 * $1)", e, floatValue(t, math.Ldexp(1, -home(t.Kind).low)))
	case t.Kind.Size() == 8:
		e = tree.Expression("$0 ^ ($0 >> 32)", e)
	}
	return tree.Stmts("hash = hash * 31 + (uint)$0;", e)
}
