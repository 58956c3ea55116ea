package reduce

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
	"github.com/oclutest/oclutest/utest/ref"
)

// A retyping changes every number's type throughout a test.
type retyping struct {
	change func(tree.Type) tree.Type
	lane   int // the first of those that a narrower vector keeps
	before map[*tree.Expr]tree.Type
}

func (c retyping) apply(t tree.Type) tree.Type {
	switch {
	case t.Elem != nil:
		t.Elem = new(c.apply(*t.Elem))
	case t.Class == tree.Number:
		return c.change(t)
	}
	return t
}

// narrowTypes makes all the vectors of one width narrower, and all the numbers of one size ints or floats. After one of
// its edits is kept, the nodes' types are out of date, so the others do nothing.
func (r *reducer) narrowTypes() (edits []edit) {
	widths, kinds := map[int]bool{}, map[cltype.Kind]bool{}
	tree.EachExpr(r.draft.Statements(), func(e *tree.Expr) {
		if t := e.Type.Innermost(); t.Class == tree.Number {
			widths[t.Width], kinds[t.Kind] = true, true
		}
	})
	var done bool
	add := func(c retyping) {
		edits = append(edits, func() {
			if !done {
				set(r, &done, true)
				r.retype(c)
			}
		})
	}
	for _, from := range slices.Backward(slices.Sorted(maps.Keys(widths))) {
		for _, to := range lo.Uniq([]int{1, 2, cltype.Room(from) / 2}) {
			for lane := 0; 0 < to && to < from && lane < from && lane < 4*to; lane += to {
				add(retyping{lane: lane, change: func(t tree.Type) tree.Type {
					if t.Width == from {
						return t.Wide(to)
					}
					return t
				}})
			}
		}
	}
	for _, from := range slices.Sorted(maps.Keys(kinds)) {
		for _, to := range []cltype.Kind{cltype.Int, cltype.Float} {
			add(retyping{change: func(t tree.Type) tree.Type {
				switch {
				case from.IsFloat() && t.Kind == from:
					return t.With(to)
				case from.IsFloat() || t.IsFloat() || t.Kind.Size() != from.Size():
					return t
				case t.Kind.IsSigned():
					return t.With(cltype.Int)
				}
				return t.With(cltype.Uint)
			}})
		}
	}
	return edits
}

func recast(from, to cltype.Kind, bits uint64) uint64 {
	switch {
	case from == to:
		return bits
	case to.IsFloat():
		return to.Format().Bits(from.Value(bits))
	case from.IsFloat():
		n, inRange := ref.ToInt[int64](from.Value(bits), ref.TowardZero)
		if !inRange {
			n = math.MinInt64 // which is 0 in a narrower type
		}
		return uint64(n) & to.Mask()
	case from.IsSigned():
		return uint64(from.Signed(bits)) & to.Mask()
	}
	return bits & to.Mask()
}

func (r *reducer) retype(c retyping) {
	inputs := maps.Clone(r.draft.Inputs)
	for _, param := range r.draft.Kernel().Params {
		from, input := param.Type.Innermost(), inputs[param.Name]
		if to := c.apply(from); to != from && len(input.Values) > 0 {
			old := input.Values
			input.Values = lo.Times(max(1, input.Count)*to.Width, func(i int) uint64 {
				return recast(from.Kind, to.Kind, old[(i/to.Width*from.Width+(c.lane+i%to.Width)%from.Width)%len(old)])
			})
			inputs[param.Name] = input
		}
	}
	set(r, &r.draft.Inputs, inputs)
	r.draft.EachVar(func(v *tree.Var) { set(r, &v.Type, c.apply(v.Type)) })
	for _, f := range r.draft.Functions {
		set(r, &f.Result, c.apply(f.Result))
	}
	var nodes []*tree.Expr
	c.before = map[*tree.Expr]tree.Type{}
	tree.EachExpr(r.draft.Statements(), func(e *tree.Expr) {
		nodes = append(nodes, e)
		c.before[e] = e.Type
	})
	for _, e := range slices.Backward(nodes) { // an operand before its operator, which may copy it
		if changed := c.expr(e); changed != nil {
			set(r, e, *changed)
		}
	}
}

// expr returns what a node becomes, or nil if it stays as it is.
func (c retyping) expr(e *tree.Expr) *tree.Expr {
	to := c.apply(e.Type)
	switch {
	case e.Op == tree.Literal && to != e.Type:
		return tree.Value(to, recast(e.Type.Kind, to.Kind, e.Bits))
	case e.Op == tree.Compose && to.Width < e.Type.Width && len(e.Args) == e.Type.Width:
		return tree.Make(to, lo.Times(to.Width, func(i int) *tree.Expr { return e.Args[(c.lane+i)%len(e.Args)] })...)
	case e.Op == tree.Compose && to.Width < e.Type.Width:
		return tree.Make(to, e.Args[0])
	case e.Op == tree.Cast, e.Op == tree.Compose:
		return tree.Make(to, e.Args...)
	case e.Op == tree.Call && eval.IsConversion(e.Text):
		return tree.CallOf(strings.Replace(e.Text, e.Type.String(), to.String(), 1), e.Args...)
	case e.Op == tree.Call && (e.Text == "any" || e.Text == "all") && c.apply(c.before[e.Args[0]]).IsScalar():
		return e.Args[0]
	case e.Op != tree.Member || !c.before[e.Args[0]].IsVector():
		return nil
	}
	old := c.before[e.Args[0]]
	of := c.apply(old)
	switch {
	case of.IsScalar() && to.IsScalar():
		return e.Args[0]
	case of.IsScalar():
		return tree.Make(to, e.Args[0])
	}
	lanes := tree.Lanes(old.Width, e.Text)
	return tree.Select(e.Args[0], tree.Selector(of.Width, lo.Times(to.Width, func(i int) int {
		return lanes[(c.lane+i)%len(lanes)] % of.Width
	})))
}
