package synth

import (
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
)

// A scope is where a piece of a kernel is being written.
type scope struct {
	*writer
	visible []variable
}

// A writer holds what the pieces of one kernel share.
type writer struct {
	rng    *rand.Rand
	widths []int
	probes [6]item // work-items with arbitrary values in every variable
}

type variable struct {
	expr
	index    int
	uniform  bool // equal in all the work-items of a group
	writable bool
}

func (w *writer) declare(name string, t Type) variable {
	index := len(w.probes[0].vars)
	for i := range w.probes {
		w.probes[i].vars = append(w.probes[i].vars, t.Draw(w.rng))
	}
	return variable{expr: expr{t, name, func(it *item) Value { return it.vars[index] }}, index: index}
}

func (w *writer) oneIn(n int) bool { return w.rng.IntN(n) == 0 }

func (w *writer) anyKind() cltype.Kind { return cltype.Kind(w.rng.IntN(int(cltype.Ulong) + 1)) }

func (w *writer) anyType() Type { return Type{w.anyKind(), pick(w.rng, w.widths...)} }

// varied draws again while an expression looks constant. The compiler would fold it, and hide its operands' errors.
func (w *writer) varied(atLeast int, draw func() expr) (e expr) {
	for range 6 {
		e = draw()
		seen := map[Value]bool{}
		for i := range w.probes {
			seen[e.eval(&w.probes[i])] = true
		}
		if len(seen) >= atLeast {
			break
		}
	}
	return e
}

func (s scope) uniformOnly() scope {
	s.visible = lo.Filter(s.visible, func(v variable, _ int) bool { return v.uniform })
	return s
}

func (s scope) rearranged(e expr, lanes int) expr {
	if e.Lanes == lanes && (lanes == 1 || s.oneIn(2)) {
		return e
	}
	return swizzle(e, lo.Times(lanes, func(int) int { return s.rng.IntN(e.Lanes) }))
}

func (s scope) leaf(t Type) expr {
	v := pick(s.rng, s.visible...)
	for tries := 0; tries < 3 && v.Kind.Size() != t.Kind.Size(); tries++ {
		v = pick(s.rng, s.visible...)
	}
	return convert(t, s.rearranged(v.expr, t.Lanes))
}

func (s scope) constant(t Type) expr {
	if s.oneIn(2) {
		return splat(t, t.Draw(s.rng)[0])
	}
	return literal(t, t.Draw(s.rng))
}

// operand is an expression or a literal, since compilers have other rules for those.
func (s scope) operand(t Type, depth int) expr {
	if s.oneIn(4) {
		return s.constant(t)
	}
	return s.expression(t, s.rng.IntN(depth+1))
}

func (s scope) expression(t Type, depth int) expr {
	if depth == 0 {
		return s.leaf(t)
	}
	return s.varied(4, func() expr { return s.operation(t, depth-1) })
}

func (s scope) operation(t Type, depth int) expr {
	main := func() expr { return s.expression(t, depth) }
	other := func() expr { return s.operand(t, depth) }
	// An operator widens a scalar to the vector beside it.
	otherOrScalar := func() expr { return s.operand(t.wide(lo.Ternary(s.oneIn(4), 1, t.Lanes)), depth) }
	switch n := s.rng.IntN(20); {
	case n < 4:
		return wrapping(main(), pick(s.rng, "+", "-", "*", "+", "-", "&", "|", "^"), otherOrScalar())
	case n < 6:
		return shift(main(), s.oneIn(2), otherOrScalar())
	case n < 7:
		return divide(main(), s.oneIn(2), s.divisor(t, depth))
	case n < 8:
		return operate(t, "(~%s)", func(x, _, _ uint64) uint64 { return ^x }, main())
	case n < 10:
		return choose(s.conditionFor(t, depth), main(), other())
	case n < 11:
		return wrapping(main(), pick(s.rng, "+", "-", "^"), convert(t, s.condition(t.with(s.anyKind()), depth)))
	case n < 15:
		b := pick(s.rng, builtins[t.Kind]()...)
		operands := append(lo.Times(b.arity-1, func(int) expr { return other() }), main())
		s.rng.Shuffle(b.arity, func(i, j int) { operands[i], operands[j] = operands[j], operands[i] })
		return b.call(operands...)
	case n < 16:
		return convert(t, s.expression(t.with(s.anyKind()), depth))
	case n < 17:
		return saturate(t, s.expression(t.with(s.anyKind()), depth))
	case n < 18 && t.Kind.Size() > 1:
		// Operands of half the size cannot overflow, so this is signed arithmetic that a compiler may reason about.
		widened := func() expr { return convert(t, s.expression(t.halved(), depth)) }
		return infix(widened(), pick(s.rng, "+", "-", "*"), widened())
	}
	return s.reshaped(t, depth)
}

func (s scope) divisor(t Type, depth int) expr {
	if s.oneIn(2) {
		return splat(t, pick[uint64](s.rng, 2, 3, 7, 10, 16, 100, t.Kind.Mask()-2, t.Kind.Mask()-7, t.Kind.TopBit()))
	}
	positive := infix(s.expression(t, depth/2), "&", splat(t, t.Kind.Mask()>>(1+s.rng.IntN(6))))
	return infix(positive, "|", splat(t, 1))
}

func (s scope) reshaped(t Type, depth int) expr {
	powerOfTwo := func(n int) bool { return slices.Contains(cltype.EvenWidths, n) }
	from := t.wide(pick(s.rng, s.widths...))
	switch {
	case powerOfTwo(t.Lanes) && powerOfTwo(from.Lanes) && s.oneIn(3):
		return shuffle(s.expression(from, depth), s.operand(t.unsigned(), depth))
	case t.Lanes > 1 && s.oneIn(2):
		return join(s.expression(t.wide(t.Lanes/2), depth), s.operand(t.wide(t.Lanes-t.Lanes/2), depth))
	}
	return s.rearranged(s.expression(from, depth), t.Lanes)
}

// condition compares values of a type.
func (s scope) condition(t Type, depth int) expr {
	return s.varied(2, func() expr {
		switch n := s.rng.IntN(6); {
		case n == 0 && depth > 0:
			return logical(s.condition(t, depth-1), s.oneIn(2), s.condition(t, depth-1))
		case n < 3:
			bits := infix(s.expression(t, depth), "&", splat(t, pick[uint64](s.rng, 1, 2, 3, 4)))
			return compare(bits, pick(s.rng, "==", "!="), splat(t, 0))
		}
		return compare(s.expression(t, depth), pick(s.rng, "<", "<=", ">", ">="), s.operand(t, depth))
	})
}

// test is a scalar condition.
func (s scope) test(depth int) expr {
	return s.varied(2, func() expr {
		c := s.condition(s.anyType(), depth)
		if c.Lanes > 1 {
			return reduce(s.oneIn(2), c)
		}
		return c
	})
}

// conditionFor returns a condition that can choose between values of a type.
func (s scope) conditionFor(t Type, depth int) expr {
	if t.Lanes == 1 || s.oneIn(4) {
		return s.test(depth / 2)
	}
	return s.condition(pick(s.rng, t.signed(), t.unsigned()), depth/2)
}

// below returns a uint that is less than n.
func (s scope) below(n uint64) expr {
	return s.varied(2, func() expr { return divide(s.expression(uintType, s.rng.IntN(2)), true, splat(uintType, n)) })
}
