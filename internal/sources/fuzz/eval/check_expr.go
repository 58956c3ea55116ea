package eval

import (
	"slices"
	"strings"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A place describes the memory that an expression names.
type place struct {
	tree.Qualifiers
	exists   bool // or else the expression is only a value
	indirect bool // it is reached through a pointer
	repeated bool // it names a lane twice
	// hidden means that no pointer may point to it: a lane has no address, a packed field may be misaligned, and only an
	// access through its union may read a member as another type.
	hidden bool
}

// placeOf takes an expression that has been checked.
func placeOf(e *tree.Expr) place {
	switch {
	case e.Op == tree.Name:
		return place{Qualifiers: e.Var.Qualifiers, exists: true}
	case e.Op == tree.Index && e.Args[0].Type.Class == tree.Array:
		return placeOf(e.Args[0])
	case e.Op == tree.Index, e.Op == tree.Unary && e.Text == "*":
		return place{Qualifiers: decay(e.Args[0]).To, exists: true, indirect: true}
	case e.Op != tree.Member:
		return place{}
	}
	p, of := placeOf(e.Args[0]), e.Args[0].Type
	p.hidden = p.hidden || of.IsVector() || of.Record.Union || of.Record.Packed
	if of.IsVector() {
		lanes := slices.Sorted(slices.Values(tree.Lanes(of.Width, e.Text)))
		p.repeated = p.repeated || len(slices.Compact(lanes)) < e.Type.Width
	}
	return p
}

// decay returns the type of an expression's value, which for an array is a pointer.
func decay(e *tree.Expr) tree.Type {
	if e.Type.Class == tree.Array {
		return tree.PointerTo(*e.Type.Elem, placeOf(e).Qualifiers)
	}
	return e.Type
}

// value checks an operand.
func (c *checker) value(e *tree.Expr) tree.Type {
	t := c.expr(e)
	c.require(t.Class != tree.Void, "an operand has no value")
	if t.Class == tree.Array {
		p := placeOf(e)
		c.require(p.exists && !p.hidden && t.Elem.Class != tree.Array, "an array cannot be a pointer here")
	}
	return decay(e)
}

func (c *checker) expr(e *tree.Expr) tree.Type {
	e.Type = c.typeOf(e)
	c.use(e.Type)
	return e.Type
}

func (c *checker) typeOf(e *tree.Expr) tree.Type {
	switch e.Op {
	case tree.Literal:
		return e.Type
	case tree.Name:
		i := slices.IndexFunc(c.visible, func(v *tree.Var) bool { return v.Name == e.Text })
		c.require(i >= 0, "a name is not declared")
		e.Var = c.visible[i]
		return e.Var.Type
	case tree.Unary:
		return c.unary(e)
	case tree.Binary:
		_, result := c.operands(e.Text, c.value(e.Args[0]), c.value(e.Args[1]))
		return result
	case tree.Conditional:
		return c.conditional(c.value(e.Args[0]), c.value(e.Args[1]), c.value(e.Args[2]))
	case tree.Cast:
		c.cast(e.Type, c.value(e.Args[0]))
		return e.Type
	case tree.Compose:
		c.compose(e)
		return e.Type
	case tree.Call:
		return c.call(e)
	case tree.Index:
		of, index := c.expr(e.Args[0]), c.value(e.Args[1])
		c.require(of.Class == tree.Pointer || of.Class == tree.Array && placeOf(e.Args[0]).exists, "an index of what is no array")
		c.require(index.IsScalar() && index.IsInteger(), "an index is no integer")
		return *of.Elem
	case tree.Member:
		return c.member(e)
	}
	c.require(false, "a list or a string is an operand")
	return tree.Type{}
}

func (c *checker) unary(e *tree.Expr) tree.Type {
	x := e.Args[0]
	if e.Text == "&" {
		t := c.expr(x)
		p := placeOf(x)
		c.require(p.exists && !p.hidden && isData(t) && t.Class != tree.Array, "& of what may have no pointer")
		return tree.PointerTo(t, p.Qualifiers)
	}
	t := c.value(x)
	if e.Text == "*" {
		c.require(t.Class == tree.Pointer, "* of what is no pointer")
		return *t.Elem
	}
	c.require(t.IsInteger() || t.IsFloat() && e.Text == "-", "an operator does not take its operand")
	if e.Text == "!" {
		return t.Truth()
	}
	return t.Promoted()
}

// commonType applies the usual arithmetic conversions. Beside a vector, a scalar must have the kind of its lanes.
func commonType(x, y tree.Type) (common tree.Type, ok bool) {
	switch {
	case !x.IsArithmetic() || !y.IsArithmetic():
		return common, false
	case x.IsVector():
		return x, y == x || y == x.Wide(1)
	case y.IsVector():
		return y, x == y.Wide(1)
	}
	x, y = x.Promoted(), y.Promoted()
	if x.Kind > y.Kind || x.Kind == y.Kind && x.Class == tree.Size { // the kinds are in the order of their ranks
		return x, true
	}
	return y, true
}

func isComparison(op string) bool {
	return op == "<" || op == "<=" || op == ">" || op == ">=" || op == "==" || op == "!="
}

// operandTypes returns the type in which a binary operator works, and that of its result.
func operandTypes(op string, x, y tree.Type) (common, result tree.Type, ok bool) {
	if x.Class == tree.Pointer {
		if isComparison(op) {
			return x, tree.Int, x.Equal(y)
		}
		return x, x, (op == "+" || op == "-") && y.IsScalar() && y.IsInteger()
	}
	common, ok = commonType(x, y)
	switch {
	case op == "<<" || op == ">>":
		return x.Promoted(), x.Promoted(), ok && common.IsInteger() && x.Width >= y.Width
	case op == "&&" || op == "||":
		return common, common.Truth(), ok && common.IsInteger()
	case isComparison(op):
		return common, common.Truth(), ok
	}
	return common, common, ok && (common.IsInteger() || op == "+" || op == "-" || op == "*")
}

func (c *checker) operands(op string, x, y tree.Type) (common, result tree.Type) {
	common, result, ok := operandTypes(op, x, y)
	c.require(ok, "an operator does not take its operands")
	return common, result
}

func (c *checker) conditional(condition, x, y tree.Type) tree.Type {
	c.require(condition.IsInteger(), "the condition of ?: is no integer")
	if condition.IsVector() {
		c.require(x == y && x.IsVector() && x.Signed() == condition.Signed(), "the vectors of ?: differ in shape")
		return x
	}
	if !x.IsArithmetic() {
		c.require(x.Equal(y), "the operands of ?: differ in type")
		return x
	}
	common, ok := commonType(x, y)
	c.require(ok, "the operands of ?: differ in type")
	return common
}

func (c *checker) cast(to, from tree.Type) {
	if to.Class != tree.Pointer {
		c.require(to.IsScalar() && from.IsScalar(), "a cast of what is no scalar")
		return
	}
	// A buffer of bytes has no type of its own, so one view of each part breaks no rule of aliasing. No generator writes
	// this, and no cut can make it.
	bytes := from.Class == tree.Pointer && *from.Elem == tree.Scalar(cltype.Uchar)
	c.require(bytes && to.To == from.To && to.To.Space == tree.Global && to.Elem.Class == tree.Number, "a cast of a pointer")
}

func (c *checker) compose(e *tree.Expr) {
	var lanes int
	for _, arg := range e.Args {
		t := c.value(arg)
		c.require(t.Class == tree.Number && (t.Kind == e.Type.Kind || t.Width == 1), "a vector's lanes have another type")
		lanes += t.Width
	}
	c.require(lanes == e.Type.Width || lanes == 1, "a vector has too few or too many lanes")
}

func (c *checker) member(e *tree.Expr) tree.Type {
	of := c.expr(e.Args[0])
	if of.IsVector() {
		lanes := tree.Lanes(of.Width, e.Text)
		c.require(lanes != nil, "a vector has no such lanes")
		return of.Wide(len(lanes))
	}
	c.require(of.Class == tree.Compound && placeOf(e.Args[0]).exists, "a field of what is no variable")
	i := fieldIndex(of.Record, e.Text)
	c.require(i >= 0, "a struct has no such field")
	return of.Record.Fields[i].Type
}

func (c *checker) requireAssignable(to, from tree.Type) {
	var ok bool
	switch {
	case to.IsScalar():
		ok = from.IsScalar()
	case to.IsVector():
		ok = from == to || from == to.Wide(1)
	case to.Class == tree.Compound:
		ok = from == to
	case to.Class == tree.Pointer && from.Class == tree.Pointer:
		space := to.To.Space == from.To.Space || to.To.Space == tree.Generic && from.To.Space != tree.Constant
		qualifiers := (to.To.Const || !from.To.Const) && (to.To.Volatile || !from.To.Volatile)
		ok = space && qualifiers && to.Elem.Equal(*from.Elem)
	}
	c.require(ok, "a value has the wrong type")
}

func (c *checker) call(e *tree.Expr) tree.Type {
	f := c.defined[e.Text]
	if f == nil {
		return c.builtinCall(e)
	}
	c.require(len(e.Args) == len(f.Params), "a call has too few or too many arguments")
	for i, arg := range e.Args {
		c.requireAssignable(f.Params[i].Type, c.value(arg))
	}
	if c.effects[f] {
		c.hasEffects(e)
	}
	return f.Result
}

func (c *checker) hasEffects(call *tree.Expr) {
	c.require(call == c.sole, "a call with effects is an operand")
	c.effects[c.function] = true
}

func (c *checker) builtinCall(e *tree.Expr) tree.Type {
	b := lookUp(e.Text)
	c.require(b != nil, "there is no such function")
	var args []tree.Type
	if b.syntax != nil {
		c.require(b.syntax(e.Args), "a built-in does not take its arguments")
	}
	for _, arg := range e.Args[min(b.unchecked, len(e.Args)):] {
		args = append(args, c.value(arg))
	}
	result, ok := b.signature(args)
	c.require(ok, "a built-in does not take its arguments")
	if b.effects {
		c.hasEffects(e)
	}
	c.shares = c.shares || b.syncs || strings.HasPrefix(e.Text, "atom")
	c.needs.Version = max(c.needs.Version, b.version)
	if b.feature != "" {
		add(&c.needs.Features, b.feature)
	}
	if b.extension != "" {
		add(&c.needs.Extensions, b.extension)
	}
	if b.definition != "" {
		add(&c.needs.Library, b.definition)
	}
	return result
}
