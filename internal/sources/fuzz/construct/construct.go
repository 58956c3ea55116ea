// Package construct names what a kernel is made of. The few constructs that are left in a reduced kernel are its bug's
// signature: failures with one signature are one finding, and the hunt steers round a bug by writing no kernel that has
// all of its signature.
package construct

import (
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/oclutest/oclutest/internal/sources/fuzz/eval"
	"github.com/oclutest/oclutest/internal/sources/fuzz/tree"
)

// A rank says how likely a construct is to be the cause of a failure, if a reduced kernel still has it.
type rank uint8

const (
	typed     rank = iota // a built-in function or an array with its type; only ever a detail
	operation             // an operator or a conversion on a type; every kernel has some
	common                // a branch, a loop, an array
	option                // of the build, which may only keep the optimiser from hiding a bug
	notable               // a built-in function, a union
	launch                // its shape, by which a compiler may lay out the loops between barriers
	jump
	barrierPlace // a barrier in a branch, a loop or a function
)

// A Site is a place where a construct is.
type Site struct {
	Stmt *tree.Stmt // nil for a build option, the launch or a parameter
	Expr *tree.Expr // nil for a statement
}

// A Set holds the constructs of a kernel, by name.
type Set map[string]*Uses

// Uses are the places of one construct.
type Uses struct {
	Sites []Site
	rank  rank
}

// HasAll reports whether the kernel has every construct of a signature.
func (s Set) HasAll(signature []string) bool {
	return len(signature) > 0 && !slices.ContainsFunc(signature, func(name string) bool { return s[name] == nil })
}

// HasAny reports whether the kernel has every construct of one of some signatures.
func (s Set) HasAny(signatures [][]string) bool { return slices.ContainsFunc(signatures, s.HasAll) }

// Signature returns the constructs that a reduced kernel's failure is put down to, in order.
func (s Set) Signature() []string {
	of := func(ranks ...rank) []string {
		return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool {
			return !slices.Contains(ranks, s[name].rank) || s.implied(name)
		})
	}
	switch {
	case s[ManyBarriers] != nil:
		return []string{ManyBarriers}
	// With a jump or a launch that it needs, a bug shows at several places of a barrier, and is not the bug of any place.
	case s[Barrier] != nil && len(of(jump, launch)) > 0:
		return slices.Sorted(slices.Values(append(of(jump, launch), Barrier)))
	case len(of(barrierPlace)) > 0:
		return of(barrierPlace)
	case s[Barrier] != nil && len(of(notable, common)) > 1:
		return of(notable, common)
	case s[Barrier] != nil:
		return of(notable, option, operation)
	case len(of(notable, jump)) > 0:
		return of(notable, jump)
	}
	return of(option, common, operation)
}

// Details returns a few more of a reduced kernel's constructs, in order. Its bug may need them too.
func (s Set) Details() []string {
	const most = 5
	if s[ManyBarriers] != nil { // each such kernel may take minutes, so none is worth another try
		return nil
	}
	signature := s.Signature()
	rest := slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool {
		return slices.Contains(signature, name) || s.implied(name) || name == Barrier
	})
	slices.SortStableFunc(rest, func(a, b string) int { return int(s[b].rank) - int(s[a].rank) })
	return slices.Sorted(slices.Values(rest[:min(most, len(rest))]))
}

// implied reports whether a longer name says the same and more: barrier-in-if-in-loop implies barrier-in-loop.
func (s Set) implied(name string) bool {
	place, ok := strings.CutPrefix(name, Barrier+"-in-")
	if !ok || strings.Contains(place, "-in-") {
		return false
	}
	for other := range s {
		if strings.HasPrefix(other, name+"-in-") || strings.HasPrefix(other, Barrier+"-in-") && strings.HasSuffix(other, "-in-"+place) && other != name {
			return true
		}
	}
	return false
}

// Barrier is the construct of any call that all of a group's work-items must reach.
const Barrier = "barrier"

// ManyBarriers is the construct of a kernel with more than mostBarriers in branches. A compiler that copies the code after
// each may never finish, which says nothing against a kernel that has a few.
const (
	ManyBarriers = "barriers-in-many-branches"
	mostBarriers = 6
)

// AnyDimension is the construct of a work-item function whose argument may be past the three dimensions.
const AnyDimension = "any-dimension"

// IsAboutBarriers reports whether a construct is a barrier, or a place of one.
func IsAboutBarriers(name string) bool { return strings.HasPrefix(name, Barrier) }

type finder struct {
	set      Set
	function *tree.Function
	kernel   bool
	stmt     *tree.Stmt
	around   []string              // the sorts of the statements round stmt, the outermost first
	barriers map[string][][]string // for each function, what is round each of its barriers
	optional int                   // how many of the kernel's barriers are in a branch
}

// Of returns the constructs of a test, which [eval.Check] must have accepted.
func Of(t *tree.Test) Set {
	f := &finder{set: Set{}, barriers: map[string][][]string{}}
	for _, text := range t.Options {
		if !strings.HasPrefix(text, "-cl-std") {
			f.add(strings.TrimPrefix(text, "-"), option, nil)
		}
	}
	if len(t.Launch.Local) > 1 {
		f.add("dimensions", launch, nil)
	}
	for _, s := range t.Constants {
		f.stmt = s
		f.add("constant", notable, nil)
		f.variable(s.Var)
	}
	for _, function := range t.Functions {
		f.function, f.kernel, f.stmt = function, function == t.Kernel(), nil
		for _, attribute := range function.Attributes {
			name, _, _ := strings.Cut(attribute, "(")
			f.add(name, notable, nil)
		}
		for _, param := range function.Params {
			f.parameter(param)
		}
		f.block(function.Body)
	}
	return f.set
}

func (f *finder) add(name string, r rank, e *tree.Expr) {
	if f.set[name] == nil {
		f.set[name] = &Uses{rank: r}
	}
	f.set[name].Sites = append(f.set[name].Sites, Site{f.stmt, e})
}

func (f *finder) parameter(v *tree.Var) {
	switch {
	case v.Type.Class == tree.Compound && f.kernel:
		f.add("struct-argument", notable, nil)
	case v.Type.Class == tree.Compound:
		f.add("struct-parameter", notable, nil)
	case v.Restrict:
		f.add("restrict", notable, nil)
	}
	if f.kernel && v.Type.To.Space == tree.Constant {
		f.add("constant-argument", notable, nil)
	}
	f.variable(v)
}

func (f *finder) variable(v *tree.Var) {
	t := v.Type
	switch {
	case v.Volatile || t.To.Volatile:
		f.add("volatile", notable, nil)
	case t.Class == tree.Bool:
		f.add("bool", common, nil)
	case t.Class == tree.Pointer && t.To.Space == tree.Generic:
		f.add("generic", notable, nil)
	case t.Class == tree.Array && v.Space == tree.Private:
		f.add("array", common, nil)
		f.add("array."+typeName(t.Innermost()), typed, nil)
	}
	if t.Class != tree.Number && v.Space != tree.Local && holdsThreeLanes(t) { // their room is that of four
		f.add("three-lane-member", notable, nil)
	}
	if inner := t.Innermost(); inner.Class == tree.Compound {
		f.record(inner.Record)
	}
}

func holdsThreeLanes(t tree.Type) bool {
	switch t.Class {
	case tree.Array:
		return holdsThreeLanes(*t.Elem)
	case tree.Compound:
		return slices.ContainsFunc(t.Record.Fields, func(field *tree.Var) bool { return holdsThreeLanes(field.Type) })
	}
	return t.IsVector() && t.Width == 3
}

func (f *finder) record(r *tree.Record) {
	switch {
	case r.Union:
		f.add("union", notable, nil)
	case r.Packed:
		f.add("packed", notable, nil)
	default:
		f.add("struct", common, nil)
	}
	for _, field := range r.Fields {
		if inner := field.Type.Innermost(); inner.Class == tree.Compound {
			f.record(inner.Record)
		}
	}
}

func (f *finder) inside(sort string, blocks ...[]*tree.Stmt) {
	f.add(sort, common, nil)
	f.around = append(f.around, sort)
	for _, block := range blocks {
		f.block(block)
	}
	f.around = f.around[:len(f.around)-1]
}

func (f *finder) block(block []*tree.Stmt) {
	for _, s := range block {
		f.statement(s)
	}
}

func (f *finder) statement(s *tree.Stmt) {
	f.stmt = s
	s.Target.Walk(f.expression)
	s.Value.Walk(f.expression)
	switch s.Kind {
	case tree.Declare:
		f.variable(s.Var)
	case tree.Assign:
		if op := strings.TrimSuffix(s.Text, "="); op != "" && s.Value != nil {
			f.operation(operatorNames[op], s.Target.Type, nil)
		}
	case tree.If:
		f.inside("if", s.Body, s.Else)
	case tree.Switch:
		f.inside("switch", s.Body)
	case tree.For, tree.While, tree.Do:
		f.loop(s)
	case tree.Break:
		target, _, _ := lo.FindLastIndexOf(f.around, func(sort string) bool { return sort != "if" })
		if target == "loop" {
			f.add("break", jump, nil)
		}
	case tree.Continue:
		f.add("continue", jump, nil)
	case tree.Goto:
		f.add("goto", jump, nil)
	case tree.Return:
		if len(f.around) > 0 {
			f.add("return", jump, nil)
		}
	}
}

func (f *finder) loop(s *tree.Stmt) {
	if s.Text != "" {
		f.add("unroll", notable, nil)
	}
	if s.Value != nil && s.Value.Op == tree.Binary && s.Value.Args[0].Type.Class == tree.Pointer {
		f.add("pointer-walk", notable, nil)
	}
	endless := s.Value == nil || s.Value.Op == tree.Literal && s.Value.Bits != 0
	tree.EachStmt(s.Body, func(inner *tree.Stmt) {
		endless = endless && inner.Kind != tree.Break && inner.Kind != tree.Goto && inner.Kind != tree.Return
	})
	if endless {
		f.add("endless-loop", jump, nil)
	}
	f.inside("loop", s.Init, s.Body, s.Step)
}

var operatorNames = map[string]string{
	"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem", "&": "and", "|": "or", "^": "xor", "<<": "shl", ">>": "shr",
	"<": "compare", "<=": "compare", ">": "compare", ">=": "compare", "==": "compare", "!=": "compare",
	"&&": "logic", "||": "logic", "!": "logic", "~": "not",
}

// typeName gives one name to all the vectors of a kind.
func typeName(t tree.Type) string {
	if t.Class == tree.Compound {
		return "struct"
	}
	if t.IsVector() {
		return t.Kind.String() + "n"
	}
	return t.Kind.String()
}

func (f *finder) operation(name string, t tree.Type, e *tree.Expr) {
	if t.Class == tree.Number {
		f.add(name+"."+typeName(t), operation, e)
	}
	if t.IsVector() && (name == "div" || name == "rem") { // no processor has an instruction for it
		f.add("vector-division", notable, e)
	}
}

func (f *finder) expression(e *tree.Expr) bool {
	switch {
	case e.IsValue():
		return false
	case e.Op == tree.Unary && e.Text == "&":
		f.add("pointer", common, e)
	case e.Op == tree.Unary && e.Text == "-":
		f.operation("negate", e.Args[0].Type, e)
	case e.Op == tree.Unary && e.Text != "*", e.Op == tree.Binary:
		f.operation(operatorNames[e.Text], lo.Ternary(e.Args[0].Type.IsScalar() && e.Type.IsVector(), e.Type, e.Args[0].Type), e)
	case e.Op == tree.Conditional:
		f.operation("choose", e.Type, e)
	case e.Op == tree.Cast && e.Args[0].Type.Class != tree.Size:
		f.operation("convert", e.Type, e)
	case e.Op == tree.Compose:
		f.operation("compose", e.Type, e)
	case e.Op == tree.Member && e.Args[0].Type.IsVector():
		f.operation("swizzle", e.Args[0].Type, e)
	case e.Op == tree.Call:
		f.call(e)
	}
	return true
}

// families give one name to the variants of a built-in, by how their names start.
var families = [][2]string{
	{"vload", "vload"}, {"vstore", "vstore"}, {"atom", "atomic"}, {"is", "relational"}, {"work_group_barrier", Barrier},
	{"work_group_reduce", "work_group_reduce"}, {"work_group_scan", "work_group_scan"},
}

// BuiltinName returns the construct of a built-in function, or "" for one that every kernel uses.
func BuiltinName(function string) string {
	switch {
	case strings.HasPrefix(function, "get_"), strings.HasPrefix(function, "as_"):
		return ""
	case strings.HasPrefix(function, "convert_") && strings.Contains(function, "_sat"):
		return "convert_sat"
	case strings.HasPrefix(function, "convert_") && strings.Contains(function, "_rt"):
		return "convert_rounded"
	case strings.HasPrefix(function, "convert_"):
		return ""
	}
	for _, family := range families {
		if strings.HasPrefix(function, family[0]) {
			return family[1]
		}
	}
	return function
}

func (f *finder) call(e *tree.Expr) {
	if !eval.IsBuiltin(e.Text) {
		f.add("function", common, e)
		for _, around := range f.barriers[e.Text] {
			f.barrier(e, around)
			f.add(Barrier+"-in-function", common, e)
		}
		return
	}
	if eval.Syncs(e.Text) {
		f.barrier(e, nil)
	}
	if strings.HasPrefix(e.Text, "get_") && len(e.Args) == 1 {
		f.workItemFunction(e)
	} else if name := BuiltinName(e.Text); name != "" {
		f.add(name, notable, e)
		if len(e.Args) > 0 && e.Args[0].Type.Class == tree.Number {
			f.add(name+"."+e.Args[0].Type.Kind.String(), typed, e)
		}
	} else if strings.HasPrefix(e.Text, "convert_") {
		f.operation("convert", e.Type, e)
		f.add("convert_"+e.Type.Kind.String()+"."+e.Args[0].Type.Kind.String(), typed, e)
	}
}

func (f *finder) workItemFunction(e *tree.Expr) {
	switch dimension := e.Args[0]; {
	case dimension.Op != tree.Literal || dimension.Bits > 2:
		f.add(AnyDimension, notable, e)
	case dimension.Bits > 0 || e.Text != "get_global_id" && e.Text != "get_local_id":
		f.add(e.Text, operation, e)
	}
}

// barrier notes a barrier that is inside some statements of a function that is called here.
func (f *finder) barrier(e *tree.Expr, within []string) {
	around := slices.Concat(f.around, within)
	f.barriers[f.function.Name] = append(f.barriers[f.function.Name], around)
	f.add(Barrier, notable, e)
	if f.kernel && lo.Some(around, []string{"if", "switch"}) {
		f.optional++
		if f.optional > mostBarriers {
			f.add(ManyBarriers, barrierPlace, e)
		}
	}
	for i, inner := range around {
		// To a compiler, a switch round a barrier is one more branch.
		name := Barrier + "-in-" + strings.Replace(inner, "switch", "if", 1)
		f.add(name, barrierPlace, e)
		for _, outer := range around[:i] {
			f.add(name+"-in-"+strings.Replace(outer, "switch", "if", 1), barrierPlace, e)
		}
	}
}
