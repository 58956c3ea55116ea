package reduce

import (
	"math/bits"
	"slices"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/construct"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A cost says how much there is to read in a test. Every accepted cut lowers it, so a reduction ends. It also prefers
// the plainest of several ways to write a thing, so that one bug comes out with one signature.
type cost struct{ code, launch, data int }

func (c cost) less(d cost) bool {
	return slices.Compare([]int{c.code, c.launch, c.data}, []int{d.code, d.launch, d.data}) < 0
}

var statementCosts = map[tree.StmtKind]int{
	tree.If: 12, tree.For: 24, tree.While: 26, tree.Do: 28, tree.Switch: 30,
	tree.Break: 20, tree.Continue: 20, tree.Return: 20, tree.Goto: 24,
}

func typeCost(t tree.Type) int {
	switch t.Class {
	case tree.Void:
		return 0
	case tree.Array, tree.Pointer:
		return 4 + qualifiersCost(t.To) + typeCost(*t.Elem)
	case tree.Compound:
		return 6
	}
	n := bits.Len(uint(t.Width - 1))
	if t.Kind != cltype.Int && t.Kind != cltype.Uint && t.Kind != cltype.Float || t.Class != tree.Number {
		n++
	}
	if t.IsFloat() {
		n++
	}
	return n
}

func qualifiersCost(q tree.Qualifiers) (n int) {
	if q.Volatile {
		n++
	}
	if q.Space == tree.Generic || q.Space == tree.Constant {
		n++
	}
	return n
}

func (c *cost) addExpr(e *tree.Expr) bool {
	switch e.Op {
	case tree.Literal:
		c.code++
		c.data += valueCost(e.Type.Kind, e.Bits)
	case tree.Cast, tree.Compose:
		c.code += 1 + typeCost(e.Type)
	case tree.Call:
		c.code += 3
		if construct.BuiltinName(e.Text) != "" { // it would be part of the signature
			c.code += 16
		}
		c.data += len(e.Text)
	default:
		c.code += 2
		c.data += len(e.Text)
	}
	return true
}

func valueCost(k cltype.Kind, value uint64) int {
	switch {
	case k.IsFloat():
		return len(tree.FloatText(k.Value(value))) + min(1, bits.Len64(value))
	case k.IsSigned() && k.Signed(value) < 0:
		return 1 + bits.Len64(-uint64(k.Signed(value)))
	}
	return bits.Len64(value)
}

func costOf(t *tree.Test) (c cost) {
	const perOption, perDefinition, perStatement = 10, 20, 8
	c.code = perOption*len(t.Options) + perDefinition*(len(t.Records)+len(t.Constants)+len(t.Functions))
	for _, r := range t.Records {
		if r.Packed || r.Union {
			c.code++
		}
	}
	for _, f := range t.Functions {
		c.code += len(f.Attributes) + typeCost(f.Result)
		if f.Static {
			c.code++
		}
	}
	t.EachVar(func(v *tree.Var) {
		c.code += 2 + typeCost(v.Type) + qualifiersCost(v.Qualifiers)
		if v.Restrict {
			c.code++
		}
		c.data += len(v.Name) + v.Type.Len
	})
	tree.EachStmt(t.Statements(), func(s *tree.Stmt) {
		c.code += max(perStatement, statementCosts[s.Kind])
		if s.IsLoop() && s.Text != "" || s.Kind == tree.Assign && s.Text != "=" && s.Value != nil {
			c.code++
		}
		if len(s.Else) > 0 {
			c.code += perStatement
		}
		s.Target.Walk(c.addExpr)
		s.Value.Walk(c.addExpr)
	})
	c.launch = 4*t.Launch.Items() + len(t.Launch.Local) + min(1, slices.Max(t.Launch.Offset))
	for _, param := range t.Kernel().Params {
		if param.Type.To.Space == tree.Local { // piglit gives such an argument too little memory
			c.code += 2 * perStatement
		}
		k := param.Type.Innermost().Kind
		for _, value := range t.Inputs[param.Name].Values {
			c.data += 1 + valueCost(k, value)
		}
	}
	return c
}
