package reduce

import (
	"math/bits"
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// become returns the edit that gives a node the contents which another has at that time.
func (r *reducer) become(e, other *tree.Expr) edit { return func() { set(r, e, *other) } }

// eachOperand calls visit for every expression but the target of a store, the outer ones first. inKernel says where it is.
func (r *reducer) eachOperand(visit func(e *tree.Expr, inKernel bool)) {
	for _, f := range slices.Backward(r.draft.Functions) {
		operands := func(e *tree.Expr) bool {
			visit(e, f == r.draft.Kernel())
			return !e.IsValue()
		}
		tree.EachStmt(f.Body, func(s *tree.Stmt) {
			if s.Kind != tree.Case {
				s.Value.Walk(operands)
			}
			for place := s.Target; place != nil && len(place.Args) > 0; place = place.Args[0] {
				if place.Op == tree.Index {
					place.Args[1].Walk(operands)
				}
			}
		})
	}
}

// valueOf returns a value of a type, of which only a number has literals.
func valueOf(t tree.Type, lanes ...uint64) *tree.Expr {
	if t.Class != tree.Number {
		t = tree.Int
	}
	return tree.Value(t, lanes...)
}

// simplifyExpressions replaces each by a value, by one of its operands, or by a load of what it computed.
func (r *reducer) simplifyExpressions() (edits []edit) {
	r.eachOperand(func(e *tree.Expr, inKernel bool) {
		switch {
		case e.IsValue(), e.Op == tree.String:
			return
		case e.Op == tree.List:
			edits = append(edits, r.become(e, zero(e.Type)))
			return
		case !e.Type.IsArithmetic():
			for _, arg := range e.Args {
				if e.Type.Class != tree.Void || e.Op == tree.Binary { // the flags of a barrier have no type
					edits = append(edits, r.become(e, arg))
				}
			}
			if e.Text == "work_group_barrier" {
				edits = append(edits, func() { set(r, &e.Text, "barrier") })
			}
			return
		}
		seen := r.traced.Values[e]
		if seen == nil {
			edits = append(edits, r.become(e, valueOf(e.Type, 0)))
		} else {
			edits = append(edits, r.become(e, valueOf(e.Type, seen.First...)))
		}
		if e.Type.IsScalar() && e.Nodes() > 3 {
			edits = append(edits, r.become(e, tree.Expression("get_local_id(0)")), r.become(e, tree.Ref("limit")))
		}
		for _, inner := range operandsOf(e) {
			edits = append(edits, r.become(e, inner))
		}
		if e.Op == tree.Call && construct.BuiltinName(e.Text) != "" { // any function of its operands may do
			for _, arg := range operandsOf(e) {
				edits = append(edits, r.become(e, tree.Infix(arg, "+", tree.Value(tree.Scalar(arg.Type.Kind), recast(cltype.Int, arg.Type.Kind, 1)))))
			}
		}
		if seen != nil && inKernel && e.Type.Class == tree.Number && (e.Nodes() > 3 || e.Op == tree.Call) {
			edits = append(edits, r.load(e, seen.ByItem, seen.First, seen.Varies))
			if e.Op == tree.Call && e.Type.IsInteger() && construct.BuiltinName(e.Text) != "" {
				edits = append(edits, all(r.load(e, seen.ByItem, seen.First, seen.Varies), r.mask(e, seen.ByItem, seen.First)))
			}
		}
	})
	return edits
}

// operandsOf returns what could stand for an expression: the nearest nodes under it with its type, and for a scalar
// its scalar operands too.
func operandsOf(e *tree.Expr) (found []*tree.Expr) {
	for _, arg := range e.Args {
		arg.Walk(func(inner *tree.Expr) bool {
			suits := inner.Type == e.Type || inner.Type.IsScalar() && e.Type.IsScalar()
			if suits && !inner.IsValue() {
				found = append(found, inner)
			}
			return !suits
		})
	}
	return found
}

// load returns the edit that makes an expression an input of the kernel. Unlike a literal, that cannot be folded.
func (r *reducer) load(e *tree.Expr, byItem [][]uint64, first []uint64, varies bool) edit {
	v := &tree.Var{Name: r.fresh("in"), Type: e.Type}
	if !varies && e.Type.Kind != cltype.Half {
		return all(r.addParameter(v, tree.Input{Values: first}), r.become(e, tree.Ref(v.Name)))
	}
	v.Type = tree.PointerTo(e.Type, tree.Qualifiers{Space: tree.Global, Const: true})
	input := tree.Input{Count: len(byItem)}
	for _, lanes := range byItem {
		if lanes == nil {
			lanes = first
		}
		input.Values = append(input.Values, lanes...)
	}
	return all(r.addParameter(v, input), r.become(e, tree.At(tree.Ref(v.Name), r.itemIndex())))
}

// mask returns the edit that keeps only as many bits of an expression as its values have. A bug may need a built-in
// for no more than that it tells the compiler their range.
func (r *reducer) mask(e *tree.Expr, byItem [][]uint64, first []uint64) edit {
	largest := slices.Max(append(slices.Concat(byItem...), first...))
	mask := tree.Value(e.Type, (1<<max(3, bits.Len64(largest))-1)&e.Type.Kind.Mask())
	return func() { set(r, e, *tree.Infix(new(*e), "&", mask)) }
}

// simplifyValues makes literals small, and a vector's lanes alike.
func (r *reducer) simplifyValues() (edits []edit) {
	visit := func(e *tree.Expr) {
		switch {
		case e.Op == tree.List && len(e.Args) > 1:
			edits = append(edits, func() { set(r, &e.Args, e.Args[:min(1, len(e.Args))]) })
		case e.Op == tree.Compose && e.IsValue() && len(e.Args) > 1:
			edits = append(edits, func() { set(r, &e.Args, e.Args[:min(1, len(e.Args))]) })
		case e.Op == tree.Cast && e.IsValue():
			edits = append(edits, r.become(e, e.Args[0]))
		case e.Op == tree.Literal && e.Type.IsFloat():
			edits = append(edits, r.become(e, tree.Value(e.Type, e.Type.Kind.Format().Bits(1))))
		case e.Op == tree.Literal && e.Bits > 16:
			edits = append(edits, r.become(e, tree.Value(e.Type, 1)))
		}
	}
	tree.EachExpr(r.draft.Statements(), visit)
	return edits
}
