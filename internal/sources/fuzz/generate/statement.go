package generate

import (
	"slices"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/core/cltype"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A block is some statements that belong together. Nil means that a feature has none for this place.
type block = []*tree.Stmt

var (
	simpleFeatures = named(
		"assign", "declare", "jump", "dead", "pointer", "copy", "swap", "vstore", "array-loop", "pointer-walk", "dot-product",
		"barrier", "exchange", "reduction", "scan", "tile", "broadcast", "atomic", "collective", "sub-group",
	)
	allFeatures = append(named("if", "loop", "switch", "skip", "guard", "function"), simpleFeatures...)
)

// statement writes one, with others nested in it to a depth, and adds what it declares to the scope.
func (s *scope) statement(depth int) block {
	features := allFeatures
	if depth <= 0 || s.written > s.size {
		features = simpleFeatures
	}
	s.written++
	b, _ := choose(s.generator, features, func(name string) (block, bool) {
		b := s.write(name, max(0, depth-1))
		return b, b != nil
	})
	return b
}

func (s *scope) write(feature string, depth int) block {
	// The evaluator takes any store through a pointer for an effect.
	if s.isPure() && slices.Contains(named("pointer", "pointer-walk", "vstore"), feature) {
		return nil
	}
	switch feature {
	case "assign":
		return s.assignment()
	case "declare":
		return s.declaration()
	case "if":
		return s.branch(depth)
	case "guard":
		return s.guard(depth)
	case "dead":
		return s.deadCode(depth)
	case "loop":
		return s.loop(depth)
	case "switch":
		return s.switchStatement(depth)
	case "skip":
		return s.skip(depth)
	case "jump":
		return s.jump()
	case "function":
		return s.call(depth)
	case "pointer":
		return s.pointer()
	case "copy", "swap":
		return s.copy(feature == "swap")
	case "vstore":
		return s.vstore()
	case "array-loop":
		return s.arrayLoop()
	case "pointer-walk":
		return s.pointerWalk()
	case "dot-product":
		return s.dotProduct()
	case "atomic":
		return s.atomic()
	}
	if !s.together {
		return nil
	}
	return s.synchronised(feature, depth)
}

// block writes a few statements. What they declare is used at the end, so that it lives across all of them.
func (s scope) block(depth int) (b block) {
	inner, most := s, 3
	if s.theme&paths != 0 {
		most = 2
	}
	for range 1 + s.rng.IntN(most) {
		b = append(b, inner.statement(depth)...)
	}
	if s.theme&paths != 0 { // or a work-item could take the wrong path, and leave no trace
		b = pick(s.rng, slices.Concat(s.assignment(), b), slices.Concat(b, s.assignment()))
	}
	for _, v := range inner.vars[len(s.vars):] {
		b = append(b, s.absorb(inner.number(v))...)
	}
	return b
}

// absorb makes a result depend on a number.
func (s scope) absorb(v *variable) block {
	return s.update(func(t tree.Type) *tree.Expr {
		return s.only(func(*variable) bool { return false }).with(v).expression(t, 0)
	})
}

func (s scope) assignment() block {
	if v := s.find(func(v *variable) bool { return v.uniform && v.writable }); v != nil && s.together && s.oneIn(6) {
		return s.updateOf(v, func(t tree.Type) *tree.Expr { return s.uniformOnly().expression(t, 1) })
	}
	return s.update(func(t tree.Type) *tree.Expr { return s.expression(t, s.depth) })
}

// update changes some number by an operand.
func (s scope) update(operand func(tree.Type) *tree.Expr) block {
	v := s.find(mayWrite)
	if v == nil {
		return nil
	}
	return s.updateOf(s.number(v), operand)
}

// updateOf mostly keeps something of the old value, so that an early error still shows in the end.
func (s scope) updateOf(v *variable, operand func(tree.Type) *tree.Expr) block {
	target, t := v.ref, v.typ
	if t.IsVector() && s.sometimes("swizzle", 2) {
		width := pick(s.rng, lo.Filter(cltype.Widths, func(n, _ int) bool { return n <= t.Width })...)
		target, t = tree.Select(target, tree.Selector(t.Width, s.rng.Perm(t.Width)[:width])), t.Wide(width)
	}
	switch op := pick(s.rng, "+", "-", "^"); {
	case s.oneIn(8):
		return tree.Stmts("$0 = $1;", target, operand(t))
	case t.Class == tree.Bool:
		return tree.Stmts("$0 ^= $1;", target, operand(t))
	case t.IsFloat():
		h := home(t.Kind)
		sum := bounded{tree.Infix(target, pick(s.rng, "+", "-"), operand(t)), h.plus(h)}
		return tree.Stmts("$0 = $1;", target, s.settle(t, sum, h))
	case op == "^" || !t.Kind.IsSigned() && !s.oneIn(4):
		return tree.Stmts("$0 $1 $2;", target, op+"=", operand(t))
	case s.oneIn(3):
		return tree.Stmts("$0 = $1;", target, narrowed(t, tree.Expression("$0 * $1 + $2", target, splat(t, 3), operand(t))))
	default:
		return tree.Stmts("$0 = $1;", target, narrowed(t, tree.Infix(target, op, operand(t))))
	}
}

// initialiser returns a value for any type. It may leave out the end of a list, which is then zero.
func (s scope) initialiser(t tree.Type, number func(tree.Type) *tree.Expr) *tree.Expr {
	var members []tree.Type
	switch {
	case t.IsArithmetic():
		return number(t)
	case t.Class == tree.Array:
		members = slices.Repeat([]tree.Type{*t.Elem}, t.Len)
	case t.Record.Union:
		members = []tree.Type{t.Record.Fields[0].Type}
	default:
		members = lo.Map(t.Record.Fields, func(f *tree.Var, _ int) tree.Type { return f.Type })
	}
	if s.oneIn(4) {
		members = members[:1+s.rng.IntN(len(members))]
	}
	return &tree.Expr{Op: tree.List, Args: lo.Map(members, func(m tree.Type, _ int) *tree.Expr { return s.initialiser(m, number) })}
}

// declare adds a private variable to the scope.
func (s *scope) declare(t tree.Type, value *tree.Expr, uniform bool) block {
	v := &tree.Var{Name: s.name("v"), Type: t, Qualifiers: tree.Qualifiers{Volatile: t.IsArithmetic() && s.sometimes("volatile", 4)}}
	*s = s.with(&variable{ref: tree.Ref(v.Name), typ: t, Qualifiers: v.Qualifiers, writable: true, uniform: uniform})
	return block{{Kind: tree.Declare, Var: v, Value: value}}
}

func (s *scope) declaration() block {
	t := s.dataType(2)
	switch {
	case s.sometimes("bool", 4):
		return s.declare(tree.BoolType, s.test(1), false)
	case t.IsArithmetic() && s.oneIn(4): // a GPU may compute it once for many work-items, with other instructions
		return s.declare(t, s.uniformOnly().expression(t, s.depth), true)
	case t.IsArithmetic():
		return s.declare(t, s.expression(t, s.depth), false)
	}
	return s.declare(t, s.initialiser(t, func(t tree.Type) *tree.Expr { return s.operand(t, 0) }), false)
}

// decider returns the scope for a branch's condition, and the scope inside the branch.
func (s scope) decider() (condition, inside scope) {
	apart := s.oneIn(4) || s.theme&paths != 0 && s.oneIn(4)
	if s.together && !apart {
		return s.uniformOnly(), s
	}
	return s, s.apart()
}

func (s scope) branch(depth int) block {
	decider, inside := s.decider()
	condition, then := decider.test(s.rng.IntN(2)), inside.block(depth)
	if s.oneIn(2) {
		return tree.Stmts("if ($0) { $1 }", condition, then)
	}
	return tree.Stmts("if ($0) { $1 } else { $2 }", condition, then, inside.block(depth))
}

// isPure reports whether this is a helper that has only its arguments, and so no lid, size or limit.
func (s scope) isPure() bool { return s.function != nil && s.function.pure }

// never returns a condition that no work-item meets, though most look as if some might. The argument limit is greater
// than any work-item's id.
func (s scope) never() *tree.Expr {
	forms := []string{"lid >= limit", "lid == size", "limit == 0", "lid + 1 > limit", "$0 && limit <= lid", "lid >= limit && $0"}
	if s.function == nil {
		forms = append(forms, "id >= limit", "positive[id] <= 0")
	}
	return tree.Expression(pick(s.rng, forms...), s.test(0))
}

// guard is a branch on the work-item's id: a range check that all pass, or work for only some.
func (s scope) guard(depth int) block {
	switch {
	case s.isPure():
		return nil
	case s.oneIn(2):
		return tree.Stmts("if ($0) { $1 }", tree.Expression(pick(s.rng, "lid < limit", "lid < size", "!$0"), s.never()), s.block(depth))
	}
	some := tree.Expression(pick(s.rng, "lid == 0", "lid < $0", "lid < size / 2", "(lid & 1) == 0", "lid + 1 < size"), 1+s.rng.IntN(4))
	return tree.Stmts("if ($0) { $1 }", some, s.apart().block(depth))
}

func (j jump) statement() *tree.Stmt { return &tree.Stmt{Kind: j.kind, Text: j.label} }

var jumpNames = map[tree.StmtKind]string{tree.Break: "break", tree.Continue: "continue", tree.Goto: "goto", tree.Return: "return"}

// anyJump returns one of the scope's jumps that the policy allows, or nil.
func (s scope) anyJump(suits func(jump) bool) block {
	jumps := lo.Filter(s.jumps, func(j jump, _ int) bool { return s.on(jumpNames[j.kind]) && (s.dead || suits(j)) })
	if len(jumps) == 0 {
		return nil
	}
	stmt := pick(s.rng, jumps...).statement()
	if stmt.Kind == tree.Return && s.function != nil && s.function.Result.Class != tree.Void {
		stmt.Value = s.result(s.function.Result)
	}
	return block{stmt}
}

func (s scope) jump() block {
	decider, inside := s.decider()
	taken := inside.anyJump(func(j jump) bool { return !j.deadOnly && (j.alone || inside.together) })
	if taken == nil {
		return nil
	}
	condition := decider.test(0)
	if taken[0].Kind == tree.Return { // seldom, or the rest would hardly run
		condition = tree.Expression("$0 && $1 % 4 == 1", condition, decider.unsignedIndex())
	}
	return tree.Stmts("if ($0) { $1 }", condition, taken)
}

// deadCode is a branch that the inputs never take. It may hold what would be invalid to execute.
func (s scope) deadCode(depth int) block {
	if s.isPure() {
		return nil
	}
	dead := s
	dead.dead, dead.together = true, s.on("barrier")
	var body block
	if s.oneIn(3) {
		body = dead.block(depth)
	}
	if s.sometimes("printf", 2) {
		body = append(body, tree.Stmts(`printf("error %d\n", $0);`, s.expression(tree.Int, 0))...)
	}
	end, _ := choose(s.generator, named("dead-jump", "barrier", "endless-loop"), func(name string) (block, bool) {
		switch name {
		case "barrier":
			return s.barrier(), true
		case "endless-loop":
			return tree.Stmts("for (;;) {}"), true
		}
		taken := dead.anyJump(nil)
		return taken, taken != nil
	})
	if body == nil && end == nil {
		end = dead.assignment()
	}
	return tree.Stmts("if ($0) { $1 $2 }", s.never(), body, end)
}

// skip is a goto over some statements, from which others may jump to the same label.
func (s scope) skip(depth int) block {
	if !s.on("goto") {
		return nil
	}
	decider, inside := s.decider()
	label := s.name("label")
	inside = inside.withJumps(jump{kind: tree.Goto, label: label, alone: !inside.together})
	return tree.Stmts("if ($0) goto $1; $2 $1:", decider.test(0), label, inside.block(depth))
}

// loopForms each run $3 with the counter $1, of the type $0, below the count $2. None lets a continue skip the step.
var loopForms = []string{
	"for ($0 $1 = 0; $1 < $2; $1++) { $3 }",
	"for ($0 $1 = 0; $1 < $2; $1++) { $3 }",
	"for ($0 $1 = 0; $1 != $2; $1 += 1) { $3 }",
	"for ($0 $1 = 0; $1 < $2; $1 += 2) { $3 }",
	"$0 $1 = $2; while ($1 > 0) { $1--; $3 }",
	"$0 $1 = $2 + 1; do { $1--; $3 } while ($1 > 0);",
	"$0 $1 = $2; for (;;) { if ($1 == 0) break; $1--; $3 }",
}

// mostTrips returns how often a loop here may repeat, at most n times.
func (s scope) mostTrips(n int) int { return max(1, min(n, s.maxRepeats/s.repeats)) }

func (s scope) counterType() tree.Type {
	if s.oneIn(5) {
		return tree.Scalar(s.integerKind())
	}
	return pick(s.rng, tree.Int, tree.Uint)
}

func (s scope) loop(depth int) block {
	decider, inside := s.decider()
	t, trips := s.counterType(), s.mostTrips(pick(s.rng, 2, 3, 3, 4, 9))
	var before block
	count := tree.Integer(trips)
	switch {
	case s.oneIn(4):
	case !inside.together && !s.isPure() && s.oneIn(2):
		count = tree.Expression("lid % $0", trips+1)
	default:
		count = tree.Ref(s.name("n"))
		before = tree.Stmts("$0 $1 = $2;", t, count.Text, s.modulo(decider.unsignedIndex(), trips+1))
	}
	counter := &variable{ref: tree.Ref(s.name("i")), typ: t, uniform: inside.together, below: trips + 1}
	inside = inside.with(counter).withJumps(jump{kind: tree.Break, alone: !inside.together}, jump{kind: tree.Continue, alone: !inside.together})
	inside.repeats *= trips
	body := inside.block(depth)
	if s.oneIn(4) { // or hardly any continue would be taken
		body = slices.Concat(inside.jump(), body)
	}
	return append(before, s.unrolled(tree.Stmts(pick(s.rng, loopForms...), t, counter.ref.Text, count, body))...)
}

// unrolled may give a hint to the loop that ends a block. A compiler that does not know it must ignore it.
func (g *generator) unrolled(b block) block {
	if g.sometimes("unroll", 2) {
		b[len(b)-1].Text = pick(g.rng, "unroll", "unroll 1", "unroll 2", "unroll 4")
	}
	return b
}

// switchStatement has dense or sparse cases, some of which share an arm or fall through, and a default anywhere. If
// its arms only set one number, a compiler makes a table of it.
func (s scope) switchStatement(depth int) block {
	decider, inside := s.decider()
	inside = inside.withJumps(jump{kind: tree.Break, alone: !inside.together})
	n := pick(s.rng, 2, 3, 4, 5, 8)
	if s.theme&paths != 0 {
		n = min(n, 3)
	}
	scale, start := pick(s.rng, 1, 1, 1, 2, 3, 100, 65537), pick(s.rng, 0, 0, 0, 1, -2, 1000)
	key := tree.Make(tree.Int, s.modulo(decider.unsignedIndex(), n+1))
	if scale != 1 || start != 0 {
		key = tree.Expression("$0 * $1 + $2", key, scale, tree.Integer(start))
	}
	if s.sometimes("long", 4) {
		key = tree.Make(tree.Scalar(cltype.Long), key)
	}
	var table *variable
	if v := s.find(mayWrite); v != nil && (n > 4 || s.oneIn(4)) {
		table = s.number(v)
	}
	var body block
	otherwise := s.rng.IntN(2 * n)
	for i, label := range s.rng.Perm(n + 1)[:n] {
		c := &tree.Stmt{Kind: tree.Case}
		if i != otherwise {
			c.Value = tree.Integer(label*scale + start)
		}
		body = append(body, c)
		switch {
		case s.oneIn(6):
			continue
		case table != nil && table.typ.Class == tree.Number:
			body = append(body, tree.Stmts("$0 = $1;", table.ref, s.literal(table.typ))...)
		default:
			arm := inside
			body = append(body, arm.statement(depth)...)
		}
		if !s.oneIn(4) {
			body = append(body, &tree.Stmt{Kind: tree.Break})
		}
	}
	return block{{Kind: tree.Switch, Value: key, Body: body}}
}
