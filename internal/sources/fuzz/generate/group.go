package generate

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// What the work-items of a group do together. Each idiom leaves a shared array as it found it: with each cell in the
// hands of its own work-item.

func (a *shared) cell(index *tree.Expr) *variable {
	return &variable{ref: tree.At(tree.Ref(a.name), index), typ: a.elem, Qualifiers: a.Qualifiers, shared: a}
}

func (a *shared) own() *variable {
	v := a.cell(tree.Ref("lid"))
	v.writable = true
	return v
}

func (s *scope) share(a *shared) {
	*s = s.with(a.own())
	s.arrays = append(slices.Clip(s.arrays), a)
}

// barrier fences at least some address spaces.
func (g *generator) barrier(spaces ...tree.Space) block {
	flags := pick(g.rng, "CLK_LOCAL_MEM_FENCE", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE")
	if len(spaces) > 0 {
		flags = "CLK_" + strings.ToUpper(spaces[0].String()) + "_MEM_FENCE"
	}
	if g.oneIn(6) {
		flags = "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"
	}
	if g.version >= 20 && g.oneIn(4) {
		return tree.Stmts("work_group_barrier(" + flags + ");")
	}
	return tree.Stmts("barrier(" + flags + ");")
}

// reading returns the scope between two barriers in which every work-item may read all of an array, and none write it.
func (s scope) reading(a *shared) scope {
	s.arrays = lo.Without(s.arrays, a)
	s = s.only(func(v *variable) bool { return v.shared != a })
	all := a.cell(nil)
	all.ref, all.typ, all.length = tree.Ref(a.name), tree.ArrayOf(a.elem, s.launch.GroupSize()), tree.Expression("(uint)size")
	s.jumps = lo.Map(s.jumps, func(j jump, _ int) jump {
		j.deadOnly = true
		return j
	})
	return s.with(all)
}

func (s *scope) synchronised(feature string, depth int) block {
	switch feature {
	case "barrier":
		return s.barrier()
	case "collective":
		return s.collective()
	case "sub-group":
		return s.subGroup()
	}
	if len(s.arrays) == 0 {
		return nil
	}
	a := pick(s.rng, s.arrays...)
	switch {
	case feature == "exchange":
		return s.exchange(a, depth)
	case feature == "tile":
		return s.tile(a)
	case a.elem.Class != tree.Number:
		return nil
	case feature == "broadcast":
		return s.broadcast(a)
	case s.repeats*4 > s.maxRepeats:
		return nil
	case feature == "reduction":
		return s.reduction(a)
	}
	return s.scan(a)
}

// fill changes a work-item's own cell.
func (s scope) fill(a *shared) block {
	return s.updateOf(s.number(a.own()), func(t tree.Type) *tree.Expr { return s.expression(t, 1) })
}

// receive uses a cell, in a time of reading.
func (s scope) receive(a *shared, index *tree.Expr) block {
	reading := s.reading(a)
	return reading.absorb(reading.number(a.cell(index)))
}

func (s scope) exchange(a *shared, depth int) block {
	neighbour := tree.Expression(pick(s.rng, "(lid + $0) % size", "size - 1 - lid", "lid / 2", "0", "(lid ^ 1) % size"), 1+s.rng.IntN(5))
	uses := s.receive(a, neighbour)
	if s.oneIn(4) {
		uses = tree.Stmts("if (lid > 0) { $0 }", s.receive(a, tree.Expression("lid - 1")))
	}
	if s.oneIn(3) {
		uses = append(uses, s.reading(a).block(depth)...)
	}
	return slices.Concat(s.fill(a), s.barrier(a.Space), uses, s.barrier(a.Space))
}

// tile loads an array again and again, and each time every work-item reads much of it.
func (s scope) tile(a *shared) block {
	tiles := s.mostTrips(3)
	s.repeats *= tiles
	i, j := s.name("i"), s.name("i")
	inside := s.with(&variable{ref: tree.Ref(i), typ: tree.Int, uniform: true, below: tiles})
	count := tree.Expression("1 + $0", s.modulo(s.uniformOnly().only(func(v *variable) bool { return !v.writable }).unsignedIndex(), tiles))
	return tree.Stmts("for (int $0 = 0; $0 < $1; $0++) { $2 $3 for (int $4 = 0; $4 < size && $4 < $5; $4++) { $6 } $7 }",
		i, count, inside.fill(a), s.barrier(a.Space), j, s.mostTrips(8), inside.receive(a, tree.Ref(j)), s.barrier(a.Space))
}

// broadcast has one work-item store for all.
func (s scope) broadcast(a *shared) block {
	cell := tree.Expression(pick(s.rng, "0", "size - 1", "size / 2"))
	return tree.Stmts("$0 if (lid == 0) $1 = $2; $3 $4 $5",
		s.barrier(a.Space), a.cell(cell).ref, s.expression(a.elem, 1), s.barrier(a.Space), s.receive(a, cell), s.barrier(a.Space))
}

// reduction is a tree of steps with halving strides, or with doubling ones.
func (s scope) reduction(a *shared) block {
	d := s.name("d")
	own := a.own().ref
	step := tree.Stmts("$0 = $1;", own, s.combiner(a.elem)(own, a.cell(tree.Expression("lid + $0", d)).ref))
	form := pick(s.rng,
		"for (uint $0 = $1; $0 > 0; $0 >>= 1) { if (lid < $0 && lid + $0 < size) { $2 } $3 }",
		"for (uint $0 = 1; $0 < size; $0 *= 2) { if (lid % (2 * $0) == 0 && lid + $0 < size) { $2 } $3 }")
	half := 1 << bits.Len(uint(s.launch.GroupSize()-1)) / 2
	return slices.Concat(s.fill(a), s.barrier(a.Space), s.unrolled(tree.Stmts(form, d, half, step, s.barrier(a.Space))),
		s.receive(a, tree.Integer(0)), s.barrier(a.Space))
}

func (s scope) scan(a *shared) block {
	d, x := s.name("d"), s.name("t")
	sum := s.combiner(a.elem)(tree.Ref(x), a.cell(tree.Expression("lid - $0", d)).ref)
	loop := tree.Stmts("for (uint $0 = 1; $0 < size; $0 <<= 1) { $1 $2 $3 = $4; if (lid >= $0) $3 = $5; $6 $4 = $3; }",
		d, s.barrier(a.Space), a.elem, x, a.own().ref, sum, s.barrier(a.Space))
	return slices.Concat(s.fill(a), loop, s.absorb(a.own()))
}

// A counter is memory that only atomic functions of one kind update, so that their order cannot matter.
type counter struct {
	name      string
	typ       tree.Type
	operation string
}

const countersPerBuffer = 3

func (g *generator) newCounter() counter {
	c := counter{g.name("total"), tree.Uint, pick(g.rng, "add", "add", "min", "max", "and", "or", "xor")}
	if g.sometimes("long", 3) && g.has("atomic64") {
		c.typ = tree.Scalar(cltype.Ulong)
	}
	if c.operation != "add" && g.oneIn(2) {
		c.typ = c.typ.Signed()
	}
	return c
}

func atomicName(t tree.Type, operation string) string {
	if t.Kind.Size() == 8 {
		return "atom_" + operation
	}
	return "atomic_" + operation
}

func (s scope) count(c counter, pointer *tree.Expr) block {
	operation := c.operation
	if operation == "add" {
		operation = pick(s.rng, "add", "add", "sub", "inc", "dec")
	}
	if operation == "inc" || operation == "dec" {
		return tree.Stmts("$0($1);", atomicName(c.typ, operation), pointer)
	}
	return tree.Stmts("$0($1, $2);", atomicName(c.typ, operation), pointer, s.expression(c.typ, 1))
}

func (s *scope) atomic() block {
	own, _ := lo.Find(s.arrays, func(a *shared) bool { return a.elem == tree.Uint })
	switch {
	case own != nil && s.oneIn(2): // no other work-item comes between, so the result may be used
		form := pick(s.rng, "atomic_xchg($0, $1)", "atomic_add($0, $1)", "atomic_max($0, $1)", "atomic_cmpxchg($0, $2, $1)")
		call := tree.Expression(form, address(own.own()), s.expression(tree.Uint, 1), pick(s.rng, own.own().ref, s.literal(tree.Uint)))
		return s.declare(tree.Uint, call, false)
	case s.function != nil:
		return nil
	case s.together && s.oneIn(2):
		c := s.newCounter()
		update := s.count(c, tree.Prefix("&", tree.Ref(c.name)))
		if s.oneIn(2) {
			update = tree.Stmts("if ($0) { $1 }", s.test(0), update)
		}
		return s.localTotal(c, update)
	}
	if len(s.counters) < 2 {
		c := s.newCounter()
		s.counters = append(s.counters, c)
		s.buffer(c.name, c.typ, tree.Qualifiers{Space: tree.Global}, countersPerBuffer)
	}
	c := pick(s.rng, s.counters...)
	return s.count(c, tree.Expression("&$0[$1]", c.name, s.below(countersPerBuffer)))
}

// localTotal sets a counter in local memory, lets all the work-items update it, and then has all use it.
func (s scope) localTotal(c counter, update block) block {
	s.locals = append(s.locals, tree.Stmts("local $0 $1;", c.typ, c.name)...)
	total := &variable{ref: tree.Ref(c.name), typ: c.typ}
	return tree.Stmts("if (lid == 0) $0 = $1; $2 $3 $4 $5 $6",
		c.name, s.literal(c.typ), s.barrier(tree.Local), update, s.barrier(tree.Local), s.absorb(total), s.barrier(tree.Local))
}

func (s *scope) collective() block {
	t := tree.Scalar(pick(s.rng, cltype.Int, cltype.Uint, max(cltype.Int, s.integerKind())))
	if len(s.launch.Local) == 1 && s.oneIn(4) {
		from := tree.Expression("$0 % (uint)size", s.uniformOnly().unsignedIndex())
		return s.declare(t, tree.CallOf("work_group_broadcast", s.expression(t, 1), from), true)
	}
	form, operation := pick(s.rng, "reduce", "scan_inclusive", "scan_exclusive"), pick(s.rng, "add", "min", "max")
	if operation == "add" {
		t = t.Unsigned()
	}
	return s.declare(t, tree.CallOf("work_group_"+form+"_"+operation, s.expression(t, 1)), form == "reduce")
}

func (s *scope) subGroup() block {
	x := s.expression(tree.Uint, 1)
	a, _ := lo.Find(s.arrays, func(a *shared) bool { return a.elem == tree.Uint && a.Qualifiers == tree.Qualifiers{Space: tree.Local} })
	switch {
	case a != nil && s.oneIn(3):
		return s.declare(tree.Uint, tree.Expression("$0($1 + lid, $2, (uint)lid)", eval.SubGroupExchange, a.name, x), false)
	case s.function == nil && s.oneIn(3):
		c := counter{name: s.name("total"), typ: tree.Uint}
		return s.localTotal(c, tree.Stmts("$0(&$1, $2);", pick(s.rng, eval.SubGroupAtomics...), c.name, x))
	}
	return s.declare(tree.Uint, tree.CallOf(pick(s.rng, eval.SubGroupIdentities...), x), false)
}
