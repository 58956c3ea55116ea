package generate

import (
	"slices"
	"strconv"
	"sync"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A variable is memory that a kernel may name: v, *p or tile[lid].
type variable struct {
	ref *tree.Expr
	typ tree.Type
	tree.Qualifiers
	writable bool
	uniform  bool // it is equal in all the work-items of a group, though a compiler may not see that

	below  int        // for a counter: it is at least 0 and less than this
	length *tree.Expr // for an array whose length depends on the launch
	shared *shared    // the memory of the work-group that it is part of
	hidden bool       // it is in a union or a packed struct, so no pointer may point to it
}

// Shared is an array that a work-group shares, with a cell for each work-item. Between two statements of one block,
// each work-item uses only its own cell, unless all of them only read.
type shared struct {
	name string
	elem tree.Type
	tree.Qualifiers
}

// A jump is a break, a continue, a goto or a return.
type jump struct {
	kind  tree.StmtKind
	label string
	// alone means that some work-items may take it without the others, since it passes no barrier.
	alone bool
	// deadOnly means that none may take it, since it passes a barrier that ends a time of reading.
	deadOnly bool
}

// A scope is a place in a function, with what may be written there. A change to a copy leaves the original as it was.
type scope struct {
	*generator
	function *helper // nil in the kernel
	vars     []*variable
	arrays   []*shared // those whose cells the work-items own now
	jumps    []jump

	together bool // all the work-items of a group come here or none, so a barrier may stand here
	dead     bool // none comes here
	uniform  bool // an expression must be equal in all of them
	repeats  int  // how often a work-item may come here
}

func (g *generator) name(prefix string) string {
	g.names++
	return prefix + strconv.Itoa(g.names)
}

func (s scope) with(vars ...*variable) scope {
	s.vars = append(slices.Clip(s.vars), vars...)
	return s
}

func (s scope) only(keep func(*variable) bool) scope {
	s.vars = lo.Filter(s.vars, func(v *variable, _ int) bool { return keep(v) })
	return s
}

// uniformOnly returns the scope of an expression that is equal throughout a work-group.
func (s scope) uniformOnly() scope {
	s = s.only(func(v *variable) bool { return v.uniform })
	s.uniform = true
	return s
}

// apart returns the scope inside a branch that only some work-items take.
func (s scope) apart() scope {
	if s.dead {
		return s
	}
	s.together = false
	return s
}

func (s scope) withJumps(jumps ...jump) scope {
	s.jumps = slices.DeleteFunc(slices.Clone(s.jumps), func(old jump) bool {
		return old.kind != tree.Goto && slices.ContainsFunc(jumps, func(j jump) bool { return j.kind == old.kind })
	})
	s.jumps = append(s.jumps, jumps...)
	return s
}

// mayWrite reports whether any value may be stored in a variable here.
func mayWrite(v *variable) bool { return v.writable && !v.uniform }

// find returns a variable that suits, or nil. It leans to the latest, which are those of the innermost block.
func (s scope) find(suits func(*variable) bool) *variable {
	found := s.only(suits).vars
	if len(found) == 0 {
		return nil
	}
	return found[max(s.rng.IntN(len(found)), s.rng.IntN(len(found)))]
}

// part returns an element or a field of a variable.
func (s scope) part(v *variable) *variable {
	inner := *v
	inner.length, inner.below = nil, 0
	if v.typ.Class == tree.Array {
		inner.ref, inner.typ = tree.At(v.ref.Clone(), s.index(v)), *v.typ.Elem
		return &inner
	}
	r := v.typ.Record
	field := pick(s.rng, r.Fields...)
	inner.ref, inner.typ = tree.Select(v.ref.Clone(), field.Name), field.Type
	inner.hidden = v.hidden || r.Union || r.Packed
	return &inner
}

// number returns a scalar or a vector in a variable.
func (s scope) number(v *variable) *variable {
	for !v.typ.IsArithmetic() {
		v = s.part(v)
	}
	return v
}

// anyPart returns a variable, or something at any depth in it.
func (s scope) anyPart(v *variable) *variable {
	for !v.typ.IsArithmetic() && s.oneIn(2) {
		v = s.part(v)
	}
	return v
}

func (s scope) index(array *variable) *tree.Expr {
	if array.length != nil {
		return tree.Infix(s.unsignedIndex(), "%", array.length.Clone())
	}
	return s.below(array.typ.Len)
}

// below returns an integer that is at least 0 and less than n.
func (s scope) below(n int) *tree.Expr {
	counter := s.find(func(v *variable) bool { return v.below > 0 && v.below <= n })
	switch {
	case counter != nil && !s.oneIn(4):
		return counter.ref.Clone()
	case n == 1 || s.oneIn(3):
		return tree.Integer(s.rng.IntN(n))
	}
	return s.modulo(s.unsignedIndex(), n)
}

func (s scope) modulo(e *tree.Expr, n int) *tree.Expr {
	if n&(n-1) == 0 && s.oneIn(2) {
		return tree.Infix(e, "&", tree.Integer(n-1))
	}
	return tree.Infix(e, "%", tree.Integer(n))
}

// unsignedIndex returns a uint that reads no array, so that indices do not nest without end.
func (s scope) unsignedIndex() *tree.Expr {
	return s.only(func(v *variable) bool { return v.typ.IsInteger() }).expression(tree.Uint, s.rng.IntN(4)/3)
}

func (g *generator) anyKind() cltype.Kind {
	if g.oneIn(3) || g.theme&floats != 0 && g.oneIn(2) {
		if name := g.allowed("float", "float", "double", "half"); name != "" {
			t, _ := cltype.Named(name)
			return t.Kind
		}
	}
	return g.integerKind()
}

func (g *generator) integerKind() cltype.Kind {
	k := pick(g.rng, cltype.Integers...)
	if k.AsSigned() != cltype.Int && !g.on(k.AsSigned().String()) {
		return pick(g.rng, cltype.Int, cltype.Uint)
	}
	return k
}

func (g *generator) anyWidth() int { return pick(g.rng, g.widths...) }

func (g *generator) anyType() tree.Type { return tree.Vector(g.anyKind(), g.anyWidth()) }

// maxAggregate is the size of the largest struct or private array, in bytes.
const maxAggregate = 512

// dataType returns a number's type, or that of an array or a struct.
func (g *generator) dataType(depth int) tree.Type {
	if depth == 0 || g.oneIn(3) {
		return g.anyType()
	}
	t, ok := choose(g, named("array", "struct", "union"), func(name string) (tree.Type, bool) {
		if name == "array" {
			return tree.ArrayOf(g.dataType(depth-1), pick(g.rng, 1, 2, 3, 4, 4, 5, 8)), true
		}
		return g.recordType(name == "union", depth), true
	})
	if !ok || t.Size() > maxAggregate {
		return g.anyType()
	}
	return t
}

func (g *generator) recordType(union bool, depth int) tree.Type {
	if len(g.records) > 0 && g.oneIn(2) {
		return pick(g.rng, g.records...).Type()
	}
	var fields []tree.Type
	if union {
		size := pick(g.rng, 4, 8, 16, 16, 32)
		fields = lo.Times(2+g.rng.IntN(2), func(int) tree.Type { return g.filling(size) })
	} else {
		fields = lo.Times(1+g.rng.IntN(4), func(int) tree.Type { return g.dataType(depth - 1) })
	}
	r := g.newRecord(fields)
	r.Union, r.Packed = union, !union && g.sometimes("packed", 2)
	return r.Type()
}

func (g *generator) newRecord(fields []tree.Type) *tree.Record {
	r := &tree.Record{Name: g.name("S")}
	for i, t := range fields {
		r.Fields = append(r.Fields, &tree.Var{Name: tree.FieldPrefix + strconv.Itoa(i), Type: t})
	}
	g.records = append(g.records, r)
	return r
}

// filling returns a type of integers with exactly a size and no padding, so that a store to it defines a whole union.
func (g *generator) filling(size int) tree.Type {
	k := pick(g.rng, cltype.Char, cltype.Uchar, cltype.Ushort, cltype.Int, cltype.Uint, g.integerKind())
	if k.Size() > size || size/k.Size() > 16 {
		k = cltype.Uint
	}
	n := size / k.Size()
	if n == 1 || g.sometimes("vector", 2) {
		return tree.Vector(k, n)
	}
	return tree.ArrayOf(tree.Scalar(k), n)
}

// lanes draws the bits of n scalars of a kind.
func (g *generator) lanes(k cltype.Kind, n int) []uint64 {
	small := g.sometimes("small-inputs", 1) && !g.oneIn(4)
	return lo.Times(n, func(int) uint64 {
		switch {
		case k.IsFloat():
			return g.floatLane(k)
		case small && k.IsSigned():
			return uint64(g.rng.IntN(21)-10) & k.Mask()
		case small || g.oneIn(8):
			return g.rng.Uint64N(20)
		case g.oneIn(4):
			return pick(g.rng, integerEdges()[k]...)
		}
		return cltype.Random(k, g.rng)
	})
}

func (g *generator) literal(t tree.Type) *tree.Expr {
	if g.oneIn(2) {
		return tree.Value(t, g.lanes(t.Kind, 1)...)
	}
	return tree.Value(t, g.lanes(t.Kind, t.Width)...)
}

var integerEdges = sync.OnceValue(func() [][]uint64 {
	return lo.Map(cltype.Integers, func(k cltype.Kind, _ int) []uint64 { return cltype.Edges(k) })
})
