package generate

import (
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// Signed arithmetic and conversions are written as if they could not overflow, which leaves a compiler free to reason
// about them. Those that do for the kernel's inputs are rewritten at the end; see wrapOverflows.

// expression returns an expression of exactly a type.
func (s scope) expression(t tree.Type, depth int) *tree.Expr {
	switch {
	case t.Class == tree.Bool:
		return s.test(depth)
	case t.IsFloat():
		return s.settle(t, s.float(t, depth), home(t.Kind))
	case depth == 0:
		return s.leaf(t)
	}
	e, ok := choose(s.generator, integerFeatures, func(name string) (*tree.Expr, bool) {
		e := s.integer(name, t, depth-1)
		return e, e != nil
	})
	if !ok {
		return s.leaf(t)
	}
	return e
}

// operand is an expression or a literal, since compilers have other rules for those.
func (s scope) operand(t tree.Type, depth int) *tree.Expr {
	if s.oneIn(4) {
		return s.literal(t)
	}
	return s.expression(t, s.rng.IntN(depth+1))
}

var workItemFunctions = []string{
	"get_local_size", "get_num_groups", "get_global_size", "get_global_offset", "get_group_id", "get_local_id", "get_global_id",
}

// read returns a number that the scope has, of a type near t if there is one.
func (s scope) read(t tree.Type) (*tree.Expr, tree.Type) {
	if len(s.vars) == 0 {
		return s.literal(t), t
	}
	if s.sometimes("work-item", 16) && !s.isPure() {
		functions := workItemFunctions
		if s.uniform {
			functions = functions[:len(functions)-2]
		}
		return tree.Make(tree.Uint, tree.CallOf(pick(s.rng, functions...), tree.Integer(pick(s.rng, 0, 0, 1, 1, 2, 2, 3)))), tree.Uint
	}
	var root, v *variable
	for range 3 {
		// A compiler folds x ^ x and its like, which hides any error in x.
		other := s.find(func(v *variable) bool { return v != s.lastRead })
		if other == nil || s.oneIn(16) {
			other = s.find(anyVariable)
		}
		root, v = other, s.number(other)
		if v.typ.Kind.Size() == t.Kind.Size() && v.typ.IsFloat() == t.IsFloat() {
			break
		}
	}
	s.lastRead = root
	if v.typ.Class != tree.Number {
		return tree.Make(tree.Uint, v.ref.Clone()), tree.Uint
	}
	return v.ref.Clone(), v.typ
}

func (s scope) leaf(t tree.Type) *tree.Expr {
	e, from := s.read(t)
	e, from = s.rearrange(e, from, t.Width), from.Wide(t.Width)
	if from.IsFloat() {
		return s.toInteger(t, from, bounded{e, home(from.Kind)})
	}
	return s.convert(t, from, e)
}

// rearrange returns so many lanes of a value.
func (s scope) rearrange(e *tree.Expr, from tree.Type, width int) *tree.Expr {
	switch {
	case from.Width == width && (width == 1 || !s.sometimes("swizzle", 3)):
		return e
	case from.Width == 1:
		return tree.Make(from.Wide(width), e)
	case from.Width == 2*width && s.oneIn(2):
		return tree.Select(e, pick(s.rng, tree.Halves...))
	}
	return tree.Select(e, tree.Selector(from.Width, lo.Times(width, func(int) int { return s.rng.IntN(from.Width) })))
}

// convert goes between two types of one width.
func (g *generator) convert(to, from tree.Type, e *tree.Expr) *tree.Expr {
	switch {
	case to == from:
		return e
	case to.IsScalar() && !g.oneIn(4):
		return tree.Make(to, e)
	}
	return tree.CallOf("convert_"+to.String(), e)
}

// narrowed returns the result of an operator on a type, which for a small scalar is an int.
func narrowed(t tree.Type, e *tree.Expr) *tree.Expr {
	if t.Promoted() != t {
		return tree.Make(t, e)
	}
	return e
}

func splat(t tree.Type, n int) *tree.Expr { return tree.Value(t, uint64(n)) }

func as(t tree.Type, e *tree.Expr) *tree.Expr { return tree.CallOf("as_"+t.String(), e) }

// plainBuiltins take any operands of one integer type, and so many of them.
var plainBuiltins = map[string]int{
	"abs": 1, "clz": 1, "ctz": 1, "popcount": 1, "abs_diff": 2, "add_sat": 2, "sub_sat": 2, "hadd": 2, "rhadd": 2, "mul_hi": 2,
	"rotate": 2, "min": 2, "max": 2, "mad_hi": 3, "mad_sat": 3, "bitselect": 3,
}

var integerFeatures = named(
	"arithmetic", "bitwise", "shift", "divide", "unary", "choose", "select", "truth", "convert", "convert_sat", "widened", "mixed",
	"pattern", "swizzle", "compose", "shuffle", "shuffle2", "clamp", "mul24", "mad24", "upsample", "from-float", "float-bits",
	"pure-function", "vload", "abs", "clz", "ctz", "popcount", "abs_diff", "add_sat", "sub_sat", "hadd", "rhadd", "mul_hi", "rotate",
	"min", "max", "mad_hi", "mad_sat", "bitselect",
)

// integer returns an operation whose operands have a depth, or nil if the feature has none of this type.
func (s scope) integer(feature string, t tree.Type, depth int) *tree.Expr {
	switch feature {
	case "arithmetic":
		return s.infix(t, pick(s.rng, "+", "-", "*", "+", "-"), depth)
	case "bitwise":
		return s.infix(t, pick(s.rng, "&", "|", "^", "^"), depth)
	case "shift":
		count := splat(t.Wide(1), s.rng.IntN(8*t.Kind.Size()+2))
		if s.oneIn(2) {
			count = s.operand(t, depth)
		}
		return narrowed(t, tree.Infix(s.expression(t, depth), pick(s.rng, "<<", ">>"), count))
	case "divide":
		return narrowed(t, tree.Infix(s.expression(t, depth), pick(s.rng, "/", "%"), s.divisor(t, depth)))
	case "unary":
		return narrowed(t, tree.Prefix(pick(s.rng, "~", "-"), s.expression(t, depth)))
	case "choose", "select":
		return s.selection(feature, t, s.expression(t, depth), s.operand(t, depth), depth)
	case "truth":
		compared := t.With(s.anyKind())
		truth := s.convert(t, compared.Truth(), s.condition(compared, depth))
		return narrowed(t, tree.Infix(s.expression(t, depth), pick(s.rng, "+", "-", "^"), truth))
	case "convert":
		from := t.With(s.integerKind())
		return s.convert(t, from, s.expression(from, depth))
	case "convert_sat":
		return tree.CallOf("convert_"+t.String()+"_sat", s.expression(t.With(s.integerKind()), depth))
	case "widened":
		return s.widened(t, depth)
	case "mixed":
		return s.mixed(t, depth)
	case "pattern":
		return s.pattern(t, depth)
	case "swizzle", "compose", "shuffle", "shuffle2":
		return s.reshaped(feature, t, depth, s.expression)
	case "from-float", "float-bits":
		return s.fromFloat(feature == "float-bits", t, depth)
	case "pure-function":
		return s.pureCall(t, depth)
	case "vload":
		return s.vload(t)
	}
	return s.builtin(feature, t, depth)
}

func (s scope) infix(t tree.Type, op string, depth int) *tree.Expr {
	other := t
	if s.oneIn(4) { // an operator widens a scalar to the vector beside it
		other = t.Wide(1)
	}
	x, y := s.expression(t, depth), s.operand(other, depth)
	if s.oneIn(4) {
		x, y = y, x
	}
	return narrowed(t, tree.Infix(x, op, y))
}

func (s scope) builtin(name string, t tree.Type, depth int) *tree.Expr {
	switch name {
	case "clamp":
		low := s.rng.IntN(60)
		if t.Kind.IsSigned() {
			low -= 40
		}
		bound := t.Wide(pick(s.rng, 1, t.Width))
		return tree.CallOf(name, s.expression(t, depth), splat(bound, low), splat(bound, low+s.rng.IntN(60)))
	case "mul24", "mad24":
		if t.Kind.Size() != 4 {
			return nil
		}
		bits := 1 + s.rng.IntN(22) // the product must fit
		args := []*tree.Expr{
			tree.Infix(s.expression(t, depth), ">>", splat(t, 32-bits)),
			tree.Infix(s.expression(t, depth), ">>", splat(t, max(bits+1, 9))),
		}
		if name == "mad24" {
			args = append(args, s.operand(t, depth))
		}
		return tree.CallOf(name, args...)
	case "upsample":
		if t.Kind.Size() == 1 {
			return nil
		}
		return tree.CallOf(name, s.expression(halved(t), depth), s.operand(halved(t).Unsigned(), depth))
	}
	args := lo.Times(plainBuiltins[name], func(int) *tree.Expr { return s.operand(t, depth) })
	args[s.rng.IntN(len(args))] = s.expression(t, depth)
	if strings.HasPrefix(name, "abs") && t.Kind.IsSigned() {
		return as(t, tree.CallOf(name, args...))
	}
	return tree.CallOf(name, args...)
}

// halved relies on the kinds' coming in pairs of one size.
func halved(t tree.Type) tree.Type { return t.With(t.Kind - 2) }

// divisor is neither 0 nor -1.
func (s scope) divisor(t tree.Type, depth int) *tree.Expr {
	if s.oneIn(2) {
		k := t.Kind
		lanes := lo.Times(pick(s.rng, 1, 1, t.Width), func(int) uint64 {
			return pick(s.rng, 1, 2, 3, 5, 7, 10, 16, 100, 2+s.rng.Uint64N(k.Mask()-2), k.Mask()-2, k.Mask()-7, k.TopBit())
		})
		return tree.Value(t, lanes...)
	}
	mask := tree.Value(t, t.Kind.Mask()>>(1+s.rng.IntN(8*t.Kind.Size()-2)))
	return tree.Expression("($0 & $1) | $2", s.expression(t, depth/2), mask, splat(t, 1))
}

// widened is arithmetic that cannot overflow, and that a compiler may do in a narrower type.
func (s scope) widened(t tree.Type, depth int) *tree.Expr {
	if t.Kind.Size() == 1 {
		return nil
	}
	operand := func() *tree.Expr { return s.convert(t, halved(t), s.expression(halved(t), depth)) }
	e := tree.Infix(operand(), pick(s.rng, "+", "-", "*"), operand())
	if s.oneIn(2) {
		e = tree.Infix(e, ">>", splat(t, pick(s.rng, 1, 4*t.Kind.Size())))
	}
	return narrowed(t, e)
}

// mixed leaves the operands' types to the usual arithmetic conversions.
func (s scope) mixed(t tree.Type, depth int) *tree.Expr {
	if t.IsVector() {
		return nil
	}
	x, y := s.expression(tree.Scalar(s.integerKind()), depth), s.operand(tree.Scalar(s.integerKind()), depth)
	return tree.Make(t, tree.Infix(x, pick(s.rng, "+", "-", "*", "^", "|", "<", ">=", ">>"), y))
}

// patterns are what optimisers look for, and turn into one instruction. $0 and $1 are operands, $2 is a count of bits,
// $3 the width less that, $4 a mask of so many bits, $5 zero, $6 one, $7 all ones and $8 the width less one.
var patterns = []string{
	"($0 << $2) | ($0 >> $3)", "($0 << $2) | ($1 >> $3)", "($0 >> $3) & $4", "($0 << $2) >> $2", "($0 & ~$4) | ($1 & $4)",
	"$0 < $5 ? -$0 : $0", "$0 < $1 ? $0 : $1", "$0 > $1 ? $0 - $1 : $1 - $0", "$0 > $1 ? $0 - $1 : $5", "$0 + $1 < $0 ? $7 : $0 + $1",
	"($0 & $1) + (($0 ^ $1) >> $6)", "($0 + $1 + $6) >> $6", "$0 & ($0 - $6)", "$0 & -$0", "($0 ^ ($0 >> $8)) - ($0 >> $8)",
	"$0 > $4 ? $4 : ($0 < $5 ? $5 : $0)", "($0 + $4) & ~$4", "$0 * $4 + $1", "$0 == $5 ? $1 : $0", "($0 | $1) - ($0 & $1)",
	"$0 - $0 / $4 * $4", "~$0 & $1",
}

func (s scope) pattern(t tree.Type, depth int) *tree.Expr {
	width := 8 * t.Kind.Size()
	bits := 1 + s.rng.IntN(width-2)
	depth = min(depth, 1) // the operands are written twice
	return narrowed(t, tree.Expression(pick(s.rng, patterns...), s.expression(t, depth), s.operand(t, depth), splat(t, bits),
		splat(t, width-bits), tree.Value(t, 1<<bits-1), splat(t, 0), splat(t, 1), splat(t, -1), splat(t, width-1)))
}

// reshaped moves lanes. It suits any kind.
func (s scope) reshaped(feature string, t tree.Type, depth int, draw func(tree.Type, int) *tree.Expr) *tree.Expr {
	from := t.Wide(s.anyWidth())
	switch {
	case feature == "swizzle" && from.IsVector():
		return s.rearrange(draw(from, depth), from, t.Width)
	case feature == "swizzle" || t.IsScalar():
		return nil
	case feature == "compose" && t.Width <= 4 && s.oneIn(2):
		return tree.Make(t, lo.Times(t.Width, func(int) *tree.Expr { return draw(t.Wide(1), depth/2) })...)
	case feature == "compose":
		return tree.Make(t, draw(t.Wide(t.Width/2), depth), draw(t.Wide(t.Width-t.Width/2), s.rng.IntN(depth+1)))
	case t.Width == 3 || from.Width == 3 || from.Width == 1 || t.Kind.Size() == 8 && !s.on("long"):
		return nil
	}
	args := []*tree.Expr{draw(from, depth)}
	if feature == "shuffle2" {
		args = append(args, draw(from, depth/2))
	}
	return tree.CallOf(feature, append(args, s.operand(t.Unsigned(), depth/2))...)
}

// selection chooses between two values, with ?: or with select.
func (s scope) selection(feature string, t tree.Type, x, y *tree.Expr, depth int) *tree.Expr {
	switch {
	case feature == "select" && t.IsScalar():
		return tree.CallOf(feature, x, y, tree.Make(t.Signed(), s.test(depth/2)))
	case feature == "select" && s.oneIn(3):
		return tree.CallOf(feature, x, y, s.expression(t.Unsigned(), depth/2))
	case feature == "select":
		return tree.CallOf(feature, x, y, s.condition(t, depth/2))
	case t.IsScalar() || s.oneIn(4):
		return narrowed(t, tree.Choose(s.test(depth/2), x, y))
	}
	return tree.Choose(s.condition(t, depth/2), x, y)
}

// condition compares values of a type.
func (s scope) condition(t tree.Type, depth int) *tree.Expr {
	switch {
	case depth > 0 && s.sometimes("logic", 4):
		return tree.Infix(s.condition(t, depth-1), pick(s.rng, "&&", "||"), s.condition(t, depth-1))
	case s.sometimes("logic", 10):
		return tree.Prefix("!", s.condition(t, depth))
	case t.IsInteger() && s.oneIn(3):
		return tree.Infix(tree.Infix(s.expression(t, depth), "&", splat(t, 1+s.rng.IntN(4))), pick(s.rng, "==", "!="), splat(t, 0))
	case t.IsFloat() && s.sometimes("relational", 2):
		name := pick(s.rng, "isequal", "isnotequal", "isless", "islessequal", "isgreater", "isgreaterequal")
		return tree.CallOf(name, s.expression(t, depth), s.operand(t, depth))
	}
	return tree.Infix(s.expression(t, depth), pick(s.rng, "<", "<=", ">", ">=", "<", ">", "!=", "=="), s.operand(t, depth))
}

// test returns a condition that is an int.
func (s scope) test(depth int) *tree.Expr {
	t := s.anyType()
	if name := s.allowed("any", "all"); name != "" && t.IsVector() {
		return tree.CallOf(name, s.condition(t, depth))
	}
	return s.condition(t.Wide(1), depth)
}

// vectorPlace returns a pointer into an array of scalars at which so many fit, and an index for vload or vstore.
func (s scope) vectorPlace(array *variable, width int) (index, pointer *tree.Expr) {
	start := s.rng.IntN(array.typ.Len - width + 1)
	return s.below((array.typ.Len - start) / width), tree.Infix(array.ref.Clone(), "+", tree.Integer(start))
}

func holdsScalars(v *variable, width int) bool {
	return v.typ.Class == tree.Array && v.typ.Elem.IsScalar() && v.typ.Len >= width && v.length == nil && !v.hidden && !v.Volatile
}

func (s scope) vload(t tree.Type) *tree.Expr {
	array := s.find(func(v *variable) bool { return holdsScalars(v, t.Width) && v.typ.Elem.IsInteger() })
	if array == nil || t.IsScalar() {
		return nil
	}
	index, pointer := s.vectorPlace(array, t.Width)
	return s.convert(t, array.typ.Elem.Wide(t.Width), tree.CallOf("vload"+cltype.Suffix(t.Width), index, pointer))
}
