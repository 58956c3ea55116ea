package generate

import (
	"math/bits"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// Pointers, copies, and the loops over arrays that vectorisers and unrollers want.

// findPart returns a variable or a part of one that suits, or nil if a few tries find none.
func (s scope) findPart(root, suits func(*variable) bool) *variable {
	for range 8 {
		v := s.find(root)
		if v == nil {
			return nil
		}
		if v = s.anyPart(v); suits(v) {
			return v
		}
	}
	return nil
}

func anyVariable(*variable) bool { return true }

// addressable reports whether a pointer may point to a variable, or to the first element of an array.
func addressable(v *variable) bool {
	t := v.typ
	if t.Class == tree.Array {
		t = *t.Elem
	}
	return !v.hidden && !v.uniform && v.below == 0 && (t.Class == tree.Number || t.Class == tree.Compound)
}

// address returns a pointer to an addressable variable.
func address(v *variable) *tree.Expr {
	switch {
	case v.typ.Class == tree.Array:
		return v.ref.Clone()
	case v.ref.Op == tree.Unary:
		return v.ref.Args[0].Clone()
	}
	return tree.Prefix("&", v.ref.Clone())
}

// through returns the declaration of a pointer to a variable, and the variable as that pointer names it.
func (g *generator) through(v *variable, generic bool) (*tree.Var, *variable) {
	alias := *v
	alias.Const = alias.Const || !v.writable && v.Space != tree.Constant
	if generic && v.Space != tree.Constant {
		alias.Space = tree.Generic
	}
	name, elem := g.name("p"), v.typ
	alias.ref = tree.Prefix("*", tree.Ref(name))
	if elem.Class == tree.Array {
		alias.ref, elem = tree.Ref(name), *elem.Elem
	}
	return &tree.Var{Name: name, Type: tree.PointerTo(elem, alias.Qualifiers)}, &alias
}

// pointer declares one that points to either of two places.
func (s *scope) pointer() block {
	v := s.findPart(anyVariable, addressable)
	if v == nil {
		return nil
	}
	generic := s.sometimes("generic", 2)
	declared, alias := s.through(v, generic)
	other := s.findPart(anyVariable, func(w *variable) bool {
		space := w.Space == v.Space || alias.Space == tree.Generic && w.Space != tree.Constant
		same := w.typ.Equal(v.typ) && w.length == nil && v.length == nil && w.Const == v.Const && w.Volatile == v.Volatile
		return addressable(w) && space && same && w.writable == v.writable && (w.shared == v.shared || w.shared == nil)
	})
	b := block{{Kind: tree.Declare, Var: declared, Value: address(v)}}
	if other != nil {
		b = append(b, tree.Stmts("if ($0) $1 = $2;", s.test(0), declared.Name, address(other))...)
	}
	*s = s.with(alias)
	return b
}

// copy assigns a struct or a number as a whole, or swaps two.
func (s *scope) copy(swap bool) block {
	whole := func(v *variable) bool { return v.typ.Class == tree.Compound || v.typ.Class == tree.Number && swap }
	from := s.findPart(func(v *variable) bool { return !swap || mayWrite(v) }, whole)
	if from == nil {
		return nil
	}
	// In a union, the two might overlap in part.
	to := s.findPart(mayWrite, func(v *variable) bool { return v.typ.Equal(from.typ) && !v.hidden })
	switch {
	case to == nil:
		return s.declare(from.typ, from.ref.Clone(), false)
	case swap:
		return tree.Stmts("$0 $1 = $2; $2 = $3; $3 = $1;", from.typ, s.name("t"), from.ref, to.ref)
	}
	return tree.Stmts("$0 = $1;", to.ref, from.ref)
}

func (s scope) vstore() block {
	width := pick(s.rng, cltype.VectorWidths...)
	array := s.findPart(mayWrite, func(v *variable) bool { return holdsScalars(v, width) })
	if array == nil {
		return nil
	}
	index, pointer := s.vectorPlace(array, width)
	return tree.Stmts("$0($1, $2, $3);", "vstore"+cltype.Suffix(width), s.expression(array.typ.Elem.Wide(width), 1), index, pointer)
}

// findArray returns an array of numbers with at least so many elements.
func (s scope) findArray(least int, root func(*variable) bool) *variable {
	suits := func(v *variable) bool {
		return v.typ.Class == tree.Array && v.typ.Elem.Class == tree.Number && v.length == nil && v.typ.Len >= least
	}
	if v := s.find(func(v *variable) bool { return root(v) && suits(v) }); v != nil {
		return v
	}
	return s.findPart(root, suits)
}

func element(array *variable, index *tree.Expr) *variable {
	v := *array
	v.ref, v.typ = tree.At(array.ref.Clone(), index), *array.typ.Elem
	return &v
}

// tripCount returns a count of at most n, which the compiler knows, or only the work-group, or only the work-item.
func (s scope) tripCount(n int) (name string, declaration block) {
	count := tree.Integer(n)
	if !s.oneIn(3) {
		decider := pick(s.rng, s, s.uniformOnly())
		count = tree.Expression("$0 - $1", n, s.modulo(decider.unsignedIndex(), min(n, pick(s.rng, 2, 4, n))))
	}
	name = s.name("n")
	return name, tree.Stmts("int $0 = $1;", name, count)
}

// arrayLoop maps, reduces or searches the elements of a few arrays, at indices that are linear in its counter.
func (s scope) arrayLoop() block {
	first := s.findArray(2, anyVariable)
	if first == nil {
		return nil
	}
	n := s.mostTrips(first.typ.Len - s.rng.IntN(2))
	count, before := s.tripCount(n)
	i := s.name("i")
	at := func(array *variable) *variable {
		slack := array.typ.Len - n
		form := pick(s.rng, "$0", "$0", "$0", "$0 + $1", "$0 + $1", "$2 - $0")
		if slack >= n && s.oneIn(3) {
			form = pick(s.rng, "2 * $0", "2 * $0 + 1")
		}
		return element(array, tree.Expression(form, i, s.rng.IntN(min(slack, 4)+1), n-1))
	}
	t := pick(s.rng, tree.Int, tree.Int, tree.Uint)
	inside := s.only(func(v *variable) bool { return v.typ.IsArithmetic() && s.oneIn(3) })
	inside = inside.with(&variable{ref: tree.Ref(i), typ: t, below: n}, at(first))
	for range s.rng.IntN(3) {
		if other := s.findArray(n, anyVariable); other != nil {
			inside = inside.with(at(other))
		}
	}
	operand := func(t tree.Type) *tree.Expr { return inside.expression(t, s.rng.IntN(s.depth+1)) }
	var body block
	for range 1 + s.rng.IntN(2) {
		var b block
		if target := s.findArray(n, mayWrite); target != nil && s.oneIn(2) {
			b = s.updateOf(at(target), operand)
		} else {
			b = s.accumulate(operand)
		}
		switch {
		case s.oneIn(4):
			b = tree.Stmts("if ($0) { $1 }", inside.test(0), b)
		case s.sometimes("break", 8):
			b = tree.Stmts("if ($0) break; $1", inside.test(0), b)
		}
		body = append(body, b...)
	}
	form := pick(s.rng, loopForms[0], loopForms[0], loopForms[3], loopForms[4])
	return append(before, s.unrolled(tree.Stmts(form, t, i, count, body))...)
}

// combiner returns an associative operation on a type, which leaves a floating-point number on its grid.
func (g *generator) combiner(t tree.Type) func(x, y *tree.Expr) *tree.Expr {
	name := g.allowed("min", "max")
	switch {
	case t.IsFloat():
		name = pick(g.rng, "fmin", "fmax")
	case name == "" || g.oneIn(2):
		op := pick(g.rng, "+", "+", "^", "|", "*")
		return func(x, y *tree.Expr) *tree.Expr { return narrowed(t, tree.Infix(x, op, y)) }
	}
	return func(x, y *tree.Expr) *tree.Expr { return tree.CallOf(name, x, y) }
}

// accumulate is a step of a reduction.
func (s scope) accumulate(operand func(tree.Type) *tree.Expr) block {
	v := s.find(func(v *variable) bool { return mayWrite(v) && v.typ.Class == tree.Number })
	if v == nil {
		return s.update(operand)
	}
	return tree.Stmts("$0 = $1;", v.ref, s.combiner(v.typ)(v.ref, operand(v.typ)))
}

// pointerWalk is a loop whose counter is a pointer.
func (s scope) pointerWalk() block {
	array := s.findArray(2, anyVariable)
	if array == nil || !addressable(array) {
		return nil
	}
	count, before := s.tripCount(s.mostTrips(array.typ.Len))
	p, alias := s.through(array, false)
	alias.ref, alias.typ = tree.Prefix("*", tree.Ref(p.Name)), *array.typ.Elem
	inside := s.only(func(v *variable) bool { return v.typ.IsArithmetic() }).with(alias)
	body := append(inside.assignment(), s.absorb(alias)...)
	form := "for ($0 $1 = $2; $1 $3 $2 + $4; $1++) { $5 }"
	// An index in the array's name might change as the loop runs.
	start := &tree.Var{Name: s.name("p"), Type: p.Type}
	before = append(before, &tree.Stmt{Kind: tree.Declare, Var: start, Value: address(array)})
	return append(before, tree.Stmts(form, p.Type, p.Name, start.Name, pick(s.rng, "<", "!="), count, body)...)
}

// dotProduct sums products in a type that is wide enough, which a compiler may contract or do with special instructions.
func (s scope) dotProduct() block {
	x := s.findArray(2, anyVariable)
	if x == nil {
		return nil
	}
	y := s.findArray(2, func(v *variable) bool { return v.typ.Innermost() == *x.typ.Elem })
	if y == nil || *y.typ.Elem != *x.typ.Elem {
		y = x
	}
	elem, n := *x.typ.Elem, s.mostTrips(min(x.typ.Len, y.typ.Len))
	t := elem.With(max(elem.Kind, cltype.Int))
	var total grid
	if elem.IsFloat() {
		total = home(t.Kind).times(home(t.Kind))
		n = min(n, 1<<(t.Kind.Format().Precision()-total.high+total.low))
		total.high += bits.Len(uint(n - 1))
	}
	count, before := s.tripCount(n)
	i, sum := s.name("i"), &variable{ref: tree.Ref(s.name("v")), typ: t}
	a, b := s.convert(t, elem, element(x, tree.Ref(i)).ref), s.convert(t, elem, element(y, tree.Expression("$0 - $1", n-1, i)).ref)
	step := "$0 = $0 + $1 * $2;"
	if t.IsFloat() && s.sometimes("fma", 2) {
		step = "$0 = fma($1, $2, $0);"
	}
	before = append(before, tree.Stmts("$0 $1 = $2;", t, sum.ref.Text, tree.Value(t, 0))...)
	loop := s.unrolled(tree.Stmts(loopForms[0], tree.Int, i, count, tree.Stmts(step, sum.ref, a, b)))
	if t.IsFloat() {
		loop = append(loop, tree.Stmts("$0 = $1;", sum.ref, s.settle(t, bounded{sum.ref, total}, home(t.Kind)))...)
	}
	return tree.Stmts("$0 $1 $2", before, loop, s.absorb(sum))
}
