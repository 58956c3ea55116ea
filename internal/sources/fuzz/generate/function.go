package generate

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A helper is a function that the kernel calls.
type helper struct {
	*tree.Function
	pure bool // it sees only its arguments' values, so any expression may call it

	// What a call of one that is not pure needs of its place.
	captured []*variable
	arrays   []*shared
	args     []*tree.Expr
	together bool
	dead     bool
	repeats  int
}

const maxHelpers = 4

func (g *generator) newHelper(result tree.Type) *helper {
	g.started++
	h := &helper{Function: &tree.Function{Name: g.name("f"), Result: result, Static: g.version >= 12 && g.oneIn(3)}}
	if attribute := g.allowed("noinline", "always_inline"); attribute != "" && !g.oneIn(3) {
		h.Attributes = []string{attribute}
	}
	return h
}

func (s scope) inside(h *helper) scope {
	return scope{generator: s.generator, function: h, dead: s.dead, repeats: s.repeats}
}

// byValue adds a parameter.
func (s *scope) byValue(t tree.Type, uniform bool) {
	param := &tree.Var{Name: s.name("a"), Type: t}
	s.function.Params = append(s.function.Params, param)
	*s = s.with(&variable{ref: tree.Ref(param.Name), typ: t, writable: true, uniform: uniform})
}

// result returns a value for a function to return. One that returns a struct has a parameter of that type.
func (s scope) result(t tree.Type) *tree.Expr {
	if t.Class == tree.Compound {
		return s.find(func(v *variable) bool { return v.typ.Equal(t) }).ref.Clone()
	}
	return s.expression(t, 1)
}

// finish writes a helper's body.
func (s scope) finish(depth int) {
	h := s.function
	s.jumps = []jump{{kind: tree.Return, alone: !s.together}}
	h.Body = append(h.Body, s.block(depth)...)
	if h.Result.Class != tree.Void {
		h.Body = append(h.Body, &tree.Stmt{Kind: tree.Return, Value: s.result(h.Result)})
	}
	s.helpers = append(s.helpers, h)
}

func (s scope) pureCall(t tree.Type, depth int) *tree.Expr {
	if s.repeats*4 > s.maxRepeats {
		return nil
	}
	h, ok := lo.Find(s.helpers, func(h *helper) bool { return h.pure && h.Result == t })
	if !ok {
		if s.started >= maxHelpers {
			return nil
		}
		h = s.newHelper(t)
		h.pure = true
		inside := s.inside(h)
		inside.dead, inside.repeats = false, s.maxRepeats/2 // a later call may be anywhere
		for range 1 + s.rng.IntN(4) {
			inside.byValue(s.anyType(), false)
		}
		inside.finish(1)
	}
	return tree.CallOf(h.Name, lo.Map(h.Params, func(p *tree.Var, _ int) *tree.Expr { return s.operand(p.Type, depth/2) })...)
}

// suits reports whether a helper that was written for another place is valid here too.
func (s scope) suits(h *helper) bool {
	return !h.pure && lo.Every(s.vars, h.captured) && lo.Every(s.arrays, h.arrays) &&
		(s.together || !h.together) && (s.dead || !h.dead) && s.repeats <= h.repeats
}

// call moves a block into a function, which gets some of the variables by value and some by pointer.
func (s *scope) call(depth int) block {
	if s.isPure() {
		return nil
	}
	h, ok := lo.Find(s.helpers, s.suits)
	if !ok || s.oneIn(2) {
		if s.started >= maxHelpers {
			return nil
		}
		h = s.outline(depth)
	}
	call := tree.CallOf(h.Name, h.args...).Clone()
	if h.Result.Class == tree.Void {
		return block{{Kind: tree.Evaluate, Value: call}}
	}
	return s.declare(h.Result, call, false)
}

func (s scope) outline(depth int) *helper {
	h := s.newHelper(tree.Type{})
	h.together, h.dead, h.repeats = s.together, s.dead, s.repeats
	inside := s.inside(h)
	inside.together = s.together
	h.Params, h.args = []*tree.Var{{Name: "limit", Type: tree.Uint}}, []*tree.Expr{tree.Ref("limit")}
	h.Body = inside.groupIDs()

	for _, array := range s.arrays {
		if s.oneIn(2) {
			h.Params = append(h.Params, &tree.Var{Name: array.name, Type: tree.PointerTo(array.elem, array.Qualifiers)})
			h.args, h.arrays = append(h.args, tree.Ref(array.name)), append(h.arrays, array)
			inside.share(array)
		}
	}
	for _, i := range s.rng.Perm(len(s.vars))[:min(len(s.vars), 2+s.rng.IntN(4))] {
		root := s.vars[i]
		if slices.Contains(h.arrays, root.shared) { // the helper may let the others read that cell
			continue
		}
		// An index would name variables that a later call may lack.
		v := s.only(func(*variable) bool { return false }).anyPart(root)
		switch {
		case addressable(v) && v.length == nil && (v.typ.Class == tree.Array || s.oneIn(2)):
			param, alias := s.through(v, s.sometimes("generic", 2))
			h.Params, h.args = append(h.Params, param), append(h.args, address(v))
			inside = inside.with(alias)
		case v.typ.Class == tree.Number || v.typ.Class == tree.Compound:
			inside.byValue(v.typ, v.uniform)
			h.args = append(h.args, v.ref)
		default:
			continue
		}
		h.captured = append(h.captured, root)
	}
	if v := inside.find(func(v *variable) bool { return v.typ.Class == tree.Compound }); v != nil && s.oneIn(2) {
		h.Result = v.typ
	} else if s.oneIn(2) {
		h.Result = s.anyType()
	}
	inside.finish(depth)
	return h
}
